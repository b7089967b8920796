//! Failing never improves a figure.

use super::{SHELL_BOT, TINY, shell_bot};
use crate::common::{Scratch, number};

#[test]
fn a_bot_that_forfeits_its_long_hunts_is_charged_more_than_all_the_shots() {
    let scratch = Scratch::new();
    scratch.write("steady/main.sh", SHELL_BOT);
    scratch.write("quitter/main.sh", shell_bot("[ $cell -lt 7 ] || cell=0"));
    let bots = "--bot quitter=dir:quitter --bot steady=dir:steady";
    scratch.ok(&format!(
        "solo {TINY} {bots} --rounds 12 --seed 1 --each-hunt --keep-going --out o"
    ));
    let hunts = scratch.csv("o/hunts.csv");
    let charged = hunts.iter().filter(|hunt| hunt["bot"] == "quitter");
    let charged = charged.map(|hunt| match &*hunt["ending"] {
        "solved" => number(hunt, "shots"),
        _ => 10.0,
    });
    let (mean, rows) = (charged.sum::<f64>() / 24.0, scratch.csv("o/solo.csv"));
    assert!((number(&rows[0], "mean_shots") - mean).abs() < 1e-6);
    assert!(mean > number(&rows[1], "mean_shots"));
    scratch.ok("report o --export paper");
    let files = crate::common::snapshot(&scratch.path("paper"));
    let (_, table) = files
        .iter()
        .find(|(name, _)| name.to_string_lossy().ends_with("shots.md"))
        .unwrap();
    let table = String::from_utf8_lossy(table);
    assert!(table.contains(&format!("{mean:.2}")) && table.find("steady") < table.find("quitter"));
}

#[test]
fn a_wrong_claim_is_no_short_hunt() {
    let scratch = Scratch::new();
    let guess = r#"read -r hello; echo '{"name":"guess"}'
        while read -r move; do echo '{"claim":"1122/1122/3344/3344"}'; done"#;
    scratch.write("guess/main.sh", guess);
    let field = "--game lap:size=4x4 --bot guess=dir:guess --bot sweep --rounds 10 --seed 1";
    scratch.ok(&format!("tourney {field} --out o"));
    // There are nine windows.
    let last = &scratch.csv("o/standings.csv")[1];
    assert_eq!((&*last["bot"], number(last, "mean_shots")), ("guess", 10.0));
    let said = scratch.run(&format!("compare {field}")).stdout;
    assert!(
        said.contains("10.000 against") && said.contains("0.0% against"),
        "{said}"
    );
}
