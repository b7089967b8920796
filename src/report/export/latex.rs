//! Tables as LaTeX, in which every name stays plain text.

use crate::report::table::{Cell, Table};

const PREAMBLE: &str = r"\documentclass{article}
% The engines that read Unicode have their own encoding, and lose letters under this one.
\ifdefined\Umathcode\else\usepackage[T1]{fontenc}\fi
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
pub(super) fn tabular(table: &Table, heading: &str, caption: &str) -> String {
    let sides = String::from_iter(table.columns.iter().map(|it| if it.1 { 'r' } else { 'l' }));
    let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let head = line(table.headings().iter().map(|text| escaped(text)).collect());
    let row = |row: &Vec<Cell>| {
        let cells = row.iter().zip(&table.columns);
        line(cells.map(|(it, column)| cell(it, column.1)).collect())
    };
    let body = String::from_iter(table.rows.iter().map(row));
    format!(
        "% {heading}\n% {caption}\n% It needs booktabs, and under pdfLaTeX the T1 font encoding.\n\
         \\begin{{tabular}}{{{sides}}}\n\\toprule\n{head}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}%\n"
    )
}

/// A `tabular` as a part of the [`document`].
pub(super) fn section(tabular: &str, heading: &str, caption: &str) -> String {
    let [heading, caption] = [heading, caption].map(escaped);
    format!("\n\\subsection*{{{heading}}}\n\\fitted{{%\n{tabular}}}\n\n\\medskip\n{caption}\n")
}

pub(super) fn document(sections: &str) -> String {
    format!("{PREAMBLE}{sections}\\end{{document}}\n")
}

fn cell(cell: &Cell, is_figure: bool) -> String {
    let mut text = escaped(&cell.plain());
    if is_figure && cell.text != "-" {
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
