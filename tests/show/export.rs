//! The report's tables and charts as files. `.ci/checks/70-paper.sh` compiles the LaTeX.

use std::fs;

use fogbench::Tournament;

use crate::common::{Scratch, number, snapshot};

const LABEL: &str = r"[a]_<b>|&\c{%}";

fn names(scratch: &Scratch, folder: &str) -> String {
    let names = snapshot(&scratch.path(folder)).into_keys();
    Vec::from_iter(names.map(|name| name.display().to_string())).join(" ")
}

#[test]
fn every_table_and_chart_is_exported_with_the_runs_figures_and_its_labels_as_text() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "tourney --game torpedo --bot '{LABEL}=density' --bot random --rounds 50 --out run"
    ));
    let before = snapshot(&scratch.path("run"));
    scratch.ok("report run --export for/paper");
    assert!(before == snapshot(&scratch.path("run")));
    assert_eq!(
        names(&scratch, "for/paper").replace("torpedo-", ""),
        "tables.tex cost.svg curves.svg hiders.md hiders.tex hiding.svg openings.svg pairs.md \
         pairs.tex shots.md shots.svg shots.tex standings.md standings.svg standings.tex"
    );
    let read = |name: &str| scratch.read(&format!("for/paper/torpedo-{name}"));
    let rate = 100.0 * number(&scratch.csv("run/standings.csv")[0], "win_rate");
    let markdown = format!(r"| 1 | \[a\]\_\<b\>\|\&\\c{{%}} | {rate:.1}% |");
    let latex = format!(r"1 & {{[}}a]\_$<$b$>$$|$\&\textbackslash{{}}c\{{\%\}} & {rate:.1}\% &");
    for (file, row) in [("standings.md", markdown), ("standings.tex", latex)] {
        assert!(read(file).contains(&row), "{}", read(file));
    }
    for chart in ["standings", "shots", "curves", "cost", "openings"] {
        let text = read(&format!("{chart}.svg"));
        let svg = roxmltree::Document::parse(&text).unwrap();
        let shown = svg.descendants().filter(|node| node.has_tag_name("text"));
        assert!(
            shown
                .filter_map(|node| node.text())
                .any(|text| text.contains(LABEL))
        );
        assert!(!text.contains("var("), "{chart} needs the page's style");
    }
    scratch.write("taken", "");
    scratch.refused("report run --export taken", "taken");
}

#[test]
fn a_program_exports_many_curves_with_no_run_folder() {
    let (scratch, sweep) = (
        Scratch::new(),
        "parity:blunder=0|0.1|0.2|0.3|0.4|0.5|0.6|0.7",
    );
    let results = Tournament::new()
        .game("torpedo")
        .bot(sweep)
        .rounds(5)
        .solo();
    let paths = results.unwrap().export(scratch.path("paper")).unwrap();
    assert!(!names(&scratch, "paper").contains("standings"));
    let curves = paths
        .iter()
        .find(|path| path.ends_with("torpedo-curves.svg"));
    let curves = fs::read_to_string(curves.unwrap()).unwrap();
    assert_eq!(curves.matches("<path ").count(), 8);
    assert_eq!(curves.matches("<use ").count(), 16);
}

#[test]
fn latex_loads_the_t1_encoding_only_where_it_does_not_read_unicode() {
    let scratch = Scratch::new();
    scratch.ok("solo --game torpedo --bot 'Łukasz Erdős=random' --rounds 2 --out run");
    scratch.ok("report run --export paper");
    let paper = scratch.read("paper/tables.tex");
    assert!(paper.contains("Łukasz Erdős"));
    assert_eq!(paper.matches("fontenc").count(), 1);
    assert!(paper.contains(r"\ifdefined\Umathcode\else\usepackage[T1]{fontenc}\fi"));
}

#[test]
fn whiskers_reach_the_ends_of_an_interval_that_is_far_wider_than_the_means() {
    let scratch = Scratch::new();
    scratch.ok("solo --game classic --bot parity --rounds 2 --seed 1 --out run");
    scratch.ok("report run --export paper");
    let text = scratch.read("paper/classic-shots.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let of_class = |class| {
        let nodes = svg.descendants();
        nodes.filter(move |node| node.attribute("class") == Some(class))
    };
    let last_tick = of_class("tick").next_back().unwrap();
    let axis_end: f64 = last_tick.text().unwrap().parse().unwrap();
    let (whisker, row) = (
        of_class("whisker").next().unwrap(),
        scratch.csv("run/solo.csv"),
    );
    assert!(number(&row[0], "shots_high") > 1.2 * number(&row[0], "mean_shots"));
    for (end, column) in [("x1", "shots_low"), ("x2", "shots_high")] {
        let place = whisker.attribute(end).unwrap().trim_end_matches('%');
        let shots = place.parse::<f64>().unwrap() / 100.0 * axis_end;
        assert!((shots - number(&row[0], column)).abs() < 0.05, "{column}");
    }
}
