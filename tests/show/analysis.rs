//! The page of `analyse`.

use super::{SMALL_LAP, assert_has};
use crate::common::Scratch;

#[test]
fn a_seeker_that_beats_the_reference_is_said_to_gain() {
    let scratch = Scratch::new();
    let said = scratch.ok(
        "analyse --game classic:size=4x4,fleet=3 --bot density --against random --rounds 4 \
         --samples 16 --seed 1 --out o",
    );
    let page = scratch.read("o/report.html");
    assert_has(&page, "It gains <b>");
    assert!(
        !page.contains("<b>-") && !said.contains("loses -"),
        "{said}"
    );
}

#[test]
fn a_worst_move_in_lap_shows_the_answers_and_two_marks_that_differ_in_their_lines() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "analyse --game {SMALL_LAP} --bot random --rounds 6 --samples 16 --seed 1 --out o"
    ));
    let page = scratch.read("o/report.html");
    assert_has(&page, "<text class=\"answer\"");
    let is_dashed = |class: &str| {
        assert_has(&page, &format!("<g class=\"{class}\">"));
        let mut rules = page
            .lines()
            .filter(|line| line.starts_with(&format!(".{class}")));
        rules.any(|rule| rule.contains("stroke-dasharray"))
    };
    assert!(is_dashed("better") && !is_dashed("latest"));
}
