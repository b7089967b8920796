//! Where bots did badly: their failures and their worst hunts, each with the command that shows it.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::commands::Replays;
use super::hunts::BotMatchups;
use super::numbers::counted;
use super::page::{command, figure, name};
use crate::run::tally::WorstHunt;
use crate::store::GameTallies;

/// How many of a bot's worst hunts are listed, over all hiders.
const LISTED: usize = 5;

/// The bots that took no part, each with its reason if it is to be told.
pub(super) fn absentees(game: &GameTallies, tells_why: bool) -> Markup {
    let content = html! {
        ul {
            @for row in game.absentees() {
                li { (name(row.bot)) @if tells_why { ": " samp { (row.reason) } } }
            }
        }
    };
    let caption = "These bots could not start, or declined the game. They have no rank, and no \
                   part in the others' figures.";
    html! { @if !game.lineup.absent.is_empty() { (figure("absent", "Absent", caption, content)) } }
}

/// Each bot that failed, with its first failure.
pub(super) fn failures(game: &GameTallies, replays: Option<&Replays>) -> Markup {
    html! {
        @for (label, failures) in &game.tally.failures {
            @if let Some(first) = failures.listed.first() {
                div.warning {
                    p {
                        (name(label)) " failed " (counted(failures.count, "time"))
                        ", first in round " (first.round) ": " samp { (first.reason) }
                    }
                    @if let Some(line) = replays.and_then(|replays| replays.failure(label, first)) { (command(&line)) }
                }
            }
        }
    }
}

/// Each bot's worst hunts, unless the run kept none.
pub(super) fn worst_hunts(bots: &[BotMatchups], replays: &Replays) -> Option<Markup> {
    let lists = Vec::from_iter(bots.iter().map(|bot| (bot.against[0].bot, worst(bot))));
    let content = html! {
        @for (bot, hunts) in &lists {
            @if let Some((_, first)) = hunts.first() {
                details open[bots.len() <= 2] {
                    summary { (name(bot)) " " small { "worst: " (result(first)) } }
                    ol {
                        @for (hider, hunt) in hunts {
                            li {
                                b { (result(hunt)) } " against " (name(hider))
                                ", round " (hunt.round)
                                (command(&replays.hunt(hunt.round, bot, hider, hunt.seat)))
                            }
                        }
                    }
                }
            }
        }
    };
    let caption = html! {
        "Unsolved hunts come first, then the longest. Each command shows one move by move; add "
        code { "--html FILE" } " for a page."
    };
    let has_any = lists.iter().any(|(_, hunts)| !hunts.is_empty());
    has_any.then(|| figure("worst", "Worst hunts", caption, content))
}

fn worst<'a>(bot: &BotMatchups<'a>) -> Vec<(&'a str, &'a WorstHunt)> {
    let mut hunts = Vec::new();
    for matchup in &bot.against {
        hunts.extend(matchup.hunts.worst.iter().map(|hunt| (matchup.hider, hunt)));
    }
    hunts.sort_by_key(|(_, hunt)| (hunt.solved, Reverse(hunt.shots)));
    hunts.truncate(LISTED);
    hunts
}

pub(crate) fn result(hunt: &WorstHunt) -> String {
    let outcome = if hunt.solved { "" } else { "unsolved after " };
    format!("{outcome}{}", counted(hunt.shots.into(), "shot"))
}
