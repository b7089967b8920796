//! report.html: which charts it has, and in what order.

use std::path::Path;

use fogbench_games::printable;
use maud::{Markup, html};

use super::commands::{self, Replays};
use super::figure::Figure;
use super::numbers::counted;
use super::page::{self, command, figure, name};
use super::{cost, curves, hunts, maps, series, trouble, wins};
use crate::run::Mode;
use crate::store::{Entrant, GamePlan, GameTallies, Plan, RunKind};

/// The report of the run in `folder`, which its commands name as it is given here. `is_spec` tells
/// whether a game's name, which a config may choose freely, is a `--game` for its rules.
pub(crate) fn report(
    plan: &Plan,
    tallies: &[GameTallies],
    folder: Option<&Path>,
    is_spec: impl Fn(&GamePlan) -> bool,
) -> String {
    let title = match plan.command {
        RunKind::Tourney => "Tournament report",
        RunKind::Solo => "Solo report",
    };
    let games = plan.games.iter().zip(tallies).enumerate();
    let body = html! {
        header {
            h1 { (title) }
            p.aside { "fogbench " (plan.version) " · seed " (plan.seed) @if plan.fair { " · fair" } }
            @if plan.games.len() > 1 {
                nav {
                    @for (at, game) in plan.games.iter().enumerate() {
                        a href={ "#game" (at) } { (name(&game.name)) }
                    }
                }
            }
        }
        @for (at, (game_plan, game)) in games {
            section id={ "game" (at) } {
                (heading(game_plan, game))
                @if has_results(game) {
                    (charts(game, folder.map(|run| Replays::new(run, &game_plan.name)).as_ref(), at))
                }
                (trouble::absentees(game, true))
                @let rules = is_spec(game_plan).then_some(game_plan.name.as_str());
                @if has_own_code(game) {
                    p { "A program's own functions played here. That program repeats this with the seed above." }
                } @else if let Some(folder) = folder {
                    (repeat(&commands::repeat(plan, game_plan, game, rules, folder)))
                }
            }
        }
    };
    page::document(title, include_str!("assets/report.css"), body)
}

/// A game's name and rules, and how much of it was played.
pub(super) fn heading(planned: &GamePlan, game: &GameTallies) -> Markup {
    html! {
        h2 { (name(&planned.name)) }
        p.aside { (extent(game)) " · " code { (name(&planned.spec)) } }
        @if game.tally.rounds < planned.rounds {
            p.warning {
                "This game is unfinished: it stopped after " (game.tally.rounds) " of "
                (counted(planned.rounds, "round")) "."
            }
        }
    }
}

/// The rounds or boards that have been played.
fn played(game: &GameTallies) -> String {
    let (lineup, rounds) = (&game.lineup, game.tally.rounds);
    match lineup.mode {
        Mode::Tourney => {
            let pairs = lineup.pairings().count() as u64 / 2;
            let games = rounds.saturating_mul(pairs * lineup.pair_games());
            let series = lineup
                .series
                .map_or(String::new(), |games| format!(" of series of {games}"));
            format!(
                "{}{series}, {}",
                counted(rounds, "round"),
                counted(games, "game")
            )
        }
        Mode::Solo => counted(rounds, "round"),
        Mode::GivenBoards | Mode::Exact => counted(rounds, "board"),
    }
}

/// Whether there is anything to show in tables and charts.
pub(super) fn has_results(game: &GameTallies) -> bool {
    game.tally.rounds > 0 && !game.lineup.bots.is_empty()
}

pub(super) fn extent(game: &GameTallies) -> String {
    let bots = counted(game.lineup.bots.len() as u64, "bot");
    match game.lineup.mode {
        Mode::Exact => format!("{bots}, all {}", played(game)),
        _ => format!("{bots}, {}", played(game)),
    }
}

/// The standings of a tourney, or the shots of a solo run, as the terminal shows them.
pub(crate) fn summary(game: &GameTallies) -> String {
    let mut table = match game.lineup.mode {
        Mode::Tourney => wins::standings_table(game, &game.standings()),
        _ => hunts::solo_table(game),
    };
    let absent = Vec::from_iter(game.absentees().map(|row| row.bot)).join(", ");
    table
        .notes
        .extend((!absent.is_empty()).then(|| format!("Absent, and so unranked: {absent}")));
    for (bot, usage) in &game.tally.usage {
        let totals = usage
            .amounts()
            .map(|(name, total)| format!("{name} {total}"));
        table.notes.push(format!(
            "Usage of {bot}: {}",
            printable(&Vec::from_iter(totals).join(", "))
        ));
    }
    format!("{}: {}\n{}\n", game.lineup.game, played(game), table.text())
}

fn charts(game: &GameTallies, replays: Option<&Replays>, place: usize) -> Markup {
    let of_hunts = replays.filter(|_| game.lineup.series.is_none());
    let worst = of_hunts.and_then(|replays| trouble::worst_hunts(&hunts::by_shots(game), replays));
    html! {
        (trouble::failures(game, replays))
        @for figure in figures(game, place) { (figure.html()) }
        @if let Some(worst) = worst { (worst) }
    }
}

/// The tables and charts of a game with some rounds, which has this `place` in its page.
pub(super) fn figures(game: &GameTallies, place: usize) -> Vec<Figure> {
    let standings = game.standings();
    if game.lineup.series.is_some() {
        let learning = series::learning(game, &standings);
        return vec![
            wins::standings(game, &standings),
            wins::matrix(game, &standings),
            learning,
        ];
    }
    let bots = hunts::by_shots(game);
    let seekers = hunts::distinct(&game.lineup, &bots);
    let is_tourney = game.lineup.mode == Mode::Tourney;
    let [openings, hiding] = maps::maps(game, &seekers).unwrap_or_default();
    let charts = [
        is_tourney.then(|| wins::standings(game, &standings)),
        is_tourney.then(|| wins::matrix(game, &standings)),
        Some(hunts::shots(&bots)),
        Some(curves::curves(&seekers, &format!("curves{place}"))),
        Some(hunts::against_hiders(&bots)),
        // An exact run shares each move among many hunts, so its times are not a bot's cost.
        cost::chart(game, &standings, &bots).filter(|_| game.lineup.mode != Mode::Exact),
        openings,
        hiding,
    ];
    charts.into_iter().flatten().collect()
}

fn repeat(line: &str) -> Markup {
    let caption = "Run it, like any command above, in the folder where this report was made. With \
                   bots that repeat from their seed, it gives the same results on any machine.";
    let heading = "The command that repeats this";
    figure("repeat", heading, caption, command(line))
}

/// Whether a strategy played that no command can name, such as a Python function.
fn has_own_code(game: &GameTallies) -> bool {
    let recorded = game.lineup.profiles().filter(|profile| profile.is_outside);
    let mut specs = recorded.map(|profile| Entrant::unlabelled(&profile.spec));
    specs.any(|entrant| entrant.outside.is_none())
}
