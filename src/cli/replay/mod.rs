//! `fogbench replay`

mod audit;
mod rerun;

use std::path::PathBuf;

use self::rerun::Rerun;
use super::games::{Loaded, Roster};
use super::terminal::{self, counted};
use super::{Exit, drawing};
use crate::error::{Error, Result, excerpt};
use crate::game::Game;
use crate::game::referee::Seat;
use crate::report;
use crate::report::story::{Hunt, Story};
use crate::run::lineup::{Lineup, Mode};
use crate::store::lookup::StoredRound;
use crate::store::tallies::GameTallies;
use crate::store::{disk, folder};

/// Show one game or one hunt of a run, move by move
///
/// Built-in bots play it again from the run's seed. Outside bots are never started: their moves
/// come from the run folder.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench replay results/published --round 7 --bot density --bot parity
  fogbench replay results/published --game lap --bot entropy --seat 1 --html hunt.html")]
pub(super) struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The round, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    round: u64,
    /// A bot's label in the run: two for a game, the starter first, or one for a whole hunt
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// The game, as the run names it [default: the first with these bots]
    #[arg(long)]
    game: Option<String>,
    /// With one bot, the hider whose board it hunts [default: the run's first]
    #[arg(long)]
    hider: Option<String>,
    /// With one bot, which of the round's two hunts: 0 or 1 [default: 0]
    #[arg(long, value_parser = seat)]
    seat: Option<Seat>,
    /// Write a page with step buttons and the chances at each move
    #[arg(long, value_name = "FILE", value_parser = page)]
    html: Option<PathBuf>,
}

/// The page replaces any file of its name, so a slip must not be able to name a result.
fn page(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_page = ending == "html" || ending == "htm";
    is_page
        .then_some(path)
        .ok_or("give a file name that ends in .html")
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "0" | "starter" => Ok(Seat::Starter),
        "1" | "second" => Ok(Seat::Second),
        _ => Err("give 0 for the starter's seat or 1 for the second"),
    }
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let (plan, results) = folder::read(&args.folder)?;
    if args.bots.is_empty() {
        return Err(no_bot_named(&results));
    }
    let round = StoredRound {
        folder: &args.folder,
        plan: &plan,
        game: game_of(args, &results)?,
        number: args.round,
    };
    let game = &plan.games[round.game];
    roster
        .load_as(&game.name, &game.spec)?
        .replay(args, round, &results[round.game])
}

fn no_bot_named(results: &[GameTallies]) -> Error {
    let lines = results.iter().map(|GameTallies { lineup, .. }| {
        let labels: Vec<String> = lineup.bots.iter().map(|bot| excerpt(&bot.label)).collect();
        format!("\n  in {}: {}", excerpt(&lineup.game), labels.join(", "))
    });
    Error::new(format!(
        "name one --bot for a hunt, or two for a game of a tourney; the run's bots are{}",
        lines.collect::<String>()
    ))
}

fn game_of(args: &Args, results: &[GameTallies]) -> Result<usize> {
    let mut lineups = results.iter().map(|game| &game.lineup);
    match &args.game {
        Some(name) => place_of("game", name, lineups.map(|lineup| &lineup.game)),
        None => Ok(lineups
            .position(|lineup| bots_of(args, lineup).is_ok())
            .unwrap_or(0)),
    }
}

fn bots_of(args: &Args, lineup: &Lineup) -> Result<Vec<usize>> {
    let place = |label: &String| place_of("bot", label, lineup.bots.iter().map(|bot| &bot.label));
    args.bots.iter().map(place).collect()
}

fn place_of<'a>(
    noun: &str,
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize> {
    let wanted = name.trim().to_lowercase();
    let found = names
        .clone()
        .position(|known| known.to_lowercase() == wanted);
    found.ok_or_else(|| Error::unknown(noun, name, names.map(|known| excerpt(known))))
}

pub(super) fn show<G: Game>(
    loaded: &Loaded<G>,
    args: &Args,
    round: StoredRound,
    results: &GameTallies,
) -> Result<Exit> {
    let story = story(
        args,
        &Rerun {
            loaded,
            round,
            results,
        },
    )?;
    for warning in &story.warnings {
        terminal::tell(format_args!("warning: {warning}"));
    }
    match &args.html {
        None => terminal::print(as_text(&loaded.game, &story))?,
        Some(path) => {
            disk::write_whole(path, report::replay(&loaded.game, &story).as_bytes())?;
            terminal::print(format_args!("The replay is {}", path.display()))?;
        }
    }
    Ok(Exit::Done)
}

fn story<G: Game>(args: &Args, rerun: &Rerun<G>) -> Result<Story<G>> {
    let (lineup, rounds) = (&rerun.results.lineup, rerun.results.tally.rounds);
    let refuse = |why: &str| Err(Error::new(why));
    if lineup.mode == Mode::Exact {
        return refuse(
            "a run with --exact keeps no single hunts; sample some with `fogbench solo --rounds`",
        );
    } else if args.round >= rounds {
        let (round, game, rounds) = (args.round, excerpt(&lineup.game), counted(rounds, "round"));
        return refuse(&format!(
            "there is no round {round}: {game} has {rounds}, counted from 0"
        ));
    }
    match bots_of(args, lineup)?[..] {
        [bot] => {
            let seat = args.seat.unwrap_or(Seat::Starter);
            if !lineup.seats().contains(&seat) {
                return refuse("each of your own boards is hunted once; leave out --seat");
            }
            let hiders = lineup.hiders.iter().map(|hider| &hider.name);
            let hider = args
                .hider
                .as_ref()
                .map_or(Ok(0), |name| place_of("hider", name, hiders))?;
            rerun.lone_hunt(bot, hider, seat)
        }
        [_, _] if lineup.mode != Mode::Tourney => {
            refuse("a solo run has hunts but no games; name one --bot")
        }
        [_, _] if args.hider.is_some() || args.seat.is_some() => refuse(
            "--hider and --seat choose a hunt of one --bot; in a game the first --bot starts",
        ),
        [starter, second] if starter != second => rerun.game([starter, second]),
        _ => refuse("name one --bot for a hunt, or two different ones for a game"),
    }
}

fn as_text<G: Game>(game: &G, story: &Story<G>) -> String {
    let mut parts = vec![format!("{}\n{}", story.title, story.setting)];
    let moves: Vec<Vec<String>> = story.hunts.iter().map(Hunt::moves).collect();
    if let Some(turns) = moves.iter().map(Vec::len).max() {
        let row = |turn: usize| {
            let cells = moves
                .iter()
                .map(|own| own.get(turn).cloned().unwrap_or_default());
            [(turn + 1).to_string()].into_iter().chain(cells).collect()
        };
        // A label can start with the mark that sets a column right, so all get a space first.
        let seekers: Vec<String> = story
            .hunts
            .iter()
            .map(|hunt| format!(" {}", hunt.seeker))
            .collect();
        let headings: Vec<&str> = [">turn"]
            .into_iter()
            .chain(seekers.iter().map(String::as_str))
            .collect();
        let indented = |cells: Vec<String>| cells.iter().map(|cell| format!(" {cell}")).collect();
        parts.push(terminal::table(
            &headings,
            (0..turns).map(row).map(indented),
        ));
        let boards = story.hunts.iter().flat_map(|hunt| {
            let title = format!("Board of {}", hunt.hider);
            let claim = hunt.claim.as_ref().map(|claim| {
                drawing::board(game, &format!("Claim of {}", hunt.seeker), claim, &[])
            });
            [drawing::board(game, &title, &hunt.board, &hunt.turns)]
                .into_iter()
                .chain(claim)
        });
        let turns = story.hunts.iter().flat_map(|hunt| &hunt.turns);
        parts.push(drawing::side_by_side(boards) + &drawing::key(game, turns));
    }
    parts.push(story.result.clone());
    parts.join("\n\n")
}
