//! One entrant's page: how its bot did and what went wrong, with no word of a rival or the seed.

use std::collections::HashSet;

use maud::{Markup, html};

use super::discretion::Discretion;
use super::hunts::UNSOLVED;
use super::numbers::{counted, decimal, percent, span};
use super::page::{self, figure, name};
use crate::store::{GameTallies, Matchup};

/// The most different reasons for failures that are listed.
const REASONS: usize = 10;

/// What is to be told of one game beyond its tallies.
pub(crate) struct Feedback<'a> {
    pub game: &'a GameTallies,
    /// Its worst hunts, each as a line about it and a replay in text.
    pub worst: Vec<(String, String)>,
    pub log: String,
}

pub(crate) fn feedback(label: &str, games: &[Feedback<'_>], discretion: &Discretion) -> String {
    let shown = discretion.name(label);
    let body = html! {
        header { h1 { "Feedback for " (name(&shown)) } }
        @for Feedback { game, worst, log } in games {
            section {
                h2 { (name(&game.lineup.game)) }
                @if let Some(reason) = game.lineup.absent.get(label) {
                    p.warning { "It took no part: " samp { (discretion.text(reason)) } }
                }
                (result(game, label))
                (failures(game, label, discretion))
                @if !worst.is_empty() { (hunts(worst)) }
                @if !log.is_empty() {
                    (figure("log", "Log", "What it wrote to stderr.", html! { pre { (discretion.text(log)) } }))
                }
            }
        }
    };
    let title = format!("Feedback for {shown}");
    page::document(&title, include_str!("assets/report.css"), body)
}

fn result(game: &GameTallies, label: &str) -> Markup {
    let standings = game.standings();
    let line = standings.iter().find(|line| line.label == label);
    let line = line.filter(|line| line.games > 0);
    let matchup = game.matchups().find(|row| row.bot == label);
    html! {
        @if let Some(line) = line {
            p {
                b { "Rank " (line.rank) " of " (standings.len()) "." } " It won "
                (percent(line.win_rate.map(|rate| rate.value))) " of " (counted(line.games, "game"))
                " (95% interval " (span(line.win_rate, 100.0, 1)) ")."
            }
        }
        @if let Some(Matchup { hunts, shots, .. }) = matchup.filter(|row| row.hunts.total() > 0) {
            p {
                "It solved " (percent(hunts.solved_share())) " of " (counted(hunts.total(), "board"))
                ", in " (decimal(shots.mean(), 2)) " shots on average. "
                @if hunts.solved_count() < hunts.total() { (UNSOLVED) }
            }
        }
    }
}

/// The first failure for each reason.
fn failures(game: &GameTallies, label: &str, discretion: &Discretion) -> Markup {
    let Some(failures) = game.tally.failures.get(label) else {
        return html! {};
    };
    let mut reasons = HashSet::new();
    let listed = failures.listed.iter();
    let firsts = listed.filter(|it| reasons.insert(&it.reason));
    let content = html! {
        @for failure in firsts.take(REASONS) {
            p.warning { "First " (failure.moment()) ": " samp { (discretion.text(&failure.reason)) } }
        }
    };
    let caption = html! { "It failed " (counted(failures.count, "time")) ". A bot that keeps "
    "failing is benched: it then loses without being asked." };
    figure("failures", "Failures", caption, content)
}

fn hunts(worst: &[(String, String)]) -> Markup {
    let content = html! {
        @for (line, replay) in worst {
            details open { summary { (line) } pre { (replay) } }
        }
    };
    let caption = html! { "Unsolved hunts come first, then the longest. In Battleship, # is a ship that was not hit." };
    figure("worst", "Worst hunts", caption, content)
}
