//! public.html: who won, with nothing that a contest must keep to itself. It is built from a few
//! charts that are known to be safe, so that a new chart in the report does not appear here.

use maud::html;

use super::page::{self, name};
use super::run::{extent, unfinished};
use super::{curves, hunts, trouble, wins};
use crate::run::Mode;
use crate::store::{Entrant, GameTallies, Plan};

pub(crate) fn public(plan: &Plan, tallies: &[GameTallies]) -> String {
    let mut commands = Vec::new();
    let tallies = Vec::from_iter(
        tallies
            .iter()
            .map(|game| without_commands(game, &mut commands)),
    );
    let body = html! {
        header {
            h1 { "Leaderboard" }
            p.aside { "fogbench " (plan.version) @if plan.fair { " · fair" } }
        }
        @for (at, (game_plan, game)) in plan.games.iter().zip(&tallies).enumerate() {
            section {
                h2 { (name(&game_plan.name)) }
                p.aside { (extent(game)) " · " code { (name(&game_plan.spec)) } }
                (unfinished(game_plan, game))
                @if game.tally.rounds > 0 && !game.lineup.bots.is_empty() {
                    @let (standings, bots) = (game.standings(), hunts::by_shots(game));
                    @if game.lineup.mode == Mode::Tourney {
                        (wins::standings(game, &standings))
                        (wins::matrix(game, &standings))
                    }
                    (hunts::shots(&bots))
                    (curves::curves(&hunts::distinct(&game.lineup, &bots), &format!("curves{at}")))
                }
                (trouble::absentees(game, false))
            }
        }
    };
    page::document("Leaderboard", include_str!("assets/report.css"), body)
}

/// `game` with a number for each name that is a command or a path, by its place in `commands`.
fn without_commands(game: &GameTallies, commands: &mut Vec<String>) -> GameTallies {
    let mut conceal = |name: &mut String| {
        let text = name.to_lowercase();
        if text.contains(Entrant::EXEC) || text.contains(Entrant::DIR) {
            let known = commands.iter().position(|command| command == name);
            let at = known.unwrap_or(commands.len());
            commands.extend(known.is_none().then(|| name.clone()));
            *name = format!("unnamed {}", at + 1);
        }
    };
    let mut game = game.clone();
    let lineup = &mut game.lineup;
    lineup
        .bots
        .iter_mut()
        .for_each(|bot| conceal(&mut bot.label));
    lineup
        .hiders
        .iter_mut()
        .for_each(|hider| conceal(&mut hider.name));
    for (mut label, _) in std::mem::take(&mut lineup.absent) {
        conceal(&mut label);
        lineup.absent.insert(label, String::new());
    }
    game
}
