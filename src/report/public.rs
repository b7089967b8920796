//! public.html: who won, with nothing that a contest must keep to itself. It is built from a few
//! charts that are known to be safe, so that a new chart in the report does not appear here.

use maud::html;

use super::discretion::Discretion;
use super::page;
use super::run::{figures, has_results, heading};
use super::trouble;
use crate::store::{GameTallies, Plan};

const SAFE: [&str; 5] = ["standings", "pairs", "shots", "curves", "learning"];

pub(crate) fn public(plan: &Plan, tallies: &[GameTallies]) -> String {
    let discretion = Discretion::of(plan, tallies);
    let tallies = Vec::from_iter(tallies.iter().map(|game| discretion.tallies(game)));
    let body = html! {
        header {
            h1 { "Leaderboard" }
            p.aside { "fogbench " (plan.version) @if plan.fair { " · fair" } }
        }
        @for (at, (game_plan, game)) in plan.games.iter().zip(&tallies).enumerate() {
            section {
                (heading(game_plan, game))
                @if has_results(game) {
                    @for figure in figures(game, at).iter().filter(|it| SAFE.contains(&it.class)) {
                        (figure.html())
                    }
                }
                (trouble::absentees(game, false))
            }
        }
    };
    page::document("Leaderboard", include_str!("assets/report.css"), body)
}
