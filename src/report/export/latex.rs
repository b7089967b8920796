//! Tables as LaTeX, in which every name stays plain text.

use super::table::{Cell, Table};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{booktabs,graphicx}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\newsavebox{\sheet}
% Shrinks a table that would not fit the page.
\newcommand{\fitted}[1]{\sbox{\sheet}{#1}%
  \ifdim\wd\sheet>\linewidth\sbox{\sheet}{\resizebox{\linewidth}{!}{\usebox{\sheet}}}\fi
  \ifdim\ht\sheet>.4\textheight\sbox{\sheet}{\resizebox{!}{.4\textheight}{\usebox{\sheet}}}\fi
  \usebox{\sheet}}
\begin{document}
";

/// The table alone, for an `\input` under the author's own caption.
pub(super) fn tabular(table: &Table) -> String {
    let side = |is_right| if is_right { 'r' } else { 'l' };
    let sides = String::from_iter(table.is_right().into_iter().map(side));
    let line = |row: &Vec<Cell>| Vec::from_iter(row.iter().map(cell)).join(" & ") + " \\\\\n";
    let mut lines = table.rows.iter().map(line);
    let (head, body) = (lines.next().unwrap_or_default(), String::from_iter(lines));
    format!(
        "% {}\n% {}\n% It needs booktabs, and the T1 font encoding for some accents.\n\\begin{{tabular}}{{{sides}}}\n\
         \\toprule\n{head}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}%\n",
        table.heading, table.caption
    )
}

/// A whole document with all the `tables`.
pub(super) fn document(tables: &[Table]) -> String {
    let section = |table: &Table| {
        let [heading, caption] = [&table.heading, &table.caption].map(|text| escaped(text));
        let tabular = tabular(table);
        format!("\n\\subsection*{{{heading}}}\n\\fitted{{%\n{tabular}}}\n\n\\medskip\n{caption}\n")
    };
    let sections = String::from_iter(tables.iter().map(section));
    format!("{PREAMBLE}{sections}\\end{{document}}\n")
}

fn cell(cell: &Cell) -> String {
    let mut text = escaped(&cell.text);
    if cell.is_figure && cell.text != "-" {
        text = text.replace("{-}", "$-$");
    }
    match cell.is_italic {
        true => format!("\\textit{{{text}}}"),
        false => text,
    }
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"$\sim$".into(),
        '<' | '>' | '|' => format!("${letter}$"),
        '±' => r"$\pm$".into(),
        '"' => r"\texttt{\char34}".into(),
        // At the start of a row the first three would belong to the `\\` before it. The rest would
        // join into dashes and other signs.
        '[' | '*' | '(' | '-' | '`' | '\'' => format!("{{{letter}}}"),
        ' '..='~' => letter.into(),
        'À'..='ž' if !"ĦħĸĿŀŉŦŧ".contains(letter) => letter.into(),
        // pdfLaTeX stops at a letter that it has no font for, so there it shows as its number.
        _ => format!(
            r"\ifdefined\Umathcode {letter}\else{{[U+{:04X}]}}\fi{{}}",
            letter as u32
        ),
    };
    text.chars().map(escape).collect()
}
