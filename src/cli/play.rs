//! `fogbench play`

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use fogbench_games::written::moves;
use fogbench_games::{Ending, Error, Result, Seat, bail};

use super::args::LimitArgs;
use super::exit::Exit;
use super::prompt::Prompt;
use super::terminal;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::input::values;
use crate::engine::registry::Registry;
use crate::engine::text_match::{AnyMatch, Briefing, Seating};
use crate::report::numbers::counted;
use crate::store::saved_game;

const SAVING: &str = "The game is saved, and will be after every move.";

/// Play against a bot in the terminal
///
/// Type a shot such as B-2 or b2, or in LAP FG-5,6 or F5. `hint` shows the chances and a strong
/// bot's choice. A mistake is asked again, and never costs the turn.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench play
  fogbench play --game lap:size=4x4 --bot entropy:blunder=0.5 --board 1122/1122/3344/3344")]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    #[arg(long, default_value = DEFAULT_GAMES[0])]
    game: String,
    /// Your rival, as NAME[:key=value,...] or exec:COMMAND [default: the strongest that answers at once]
    #[arg(long)]
    bot: Option<String>,
    /// Your own board, as text or in a file [default: a random one]
    #[arg(long)]
    board: Option<String>,
    /// Who moves first [default: by lot]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    starter: Option<Starter>,
    /// The seed from which the boards and the lot follow [default: a new one each game]
    #[arg(long, value_parser = values::seed)]
    seed: Option<u64>,
    /// Keep the game in this new file, for `fogbench replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Starter {
    Me,
    Bot,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    // With a fixed default, everybody would meet the same board in every game.
    let any_seed = || RandomState::new().hash_one(()) % 1_000_000_000;
    let seed = args.seed.unwrap_or_else(any_seed);
    let game = registry.load(&args.game)?;
    let play = &mut *game.text_match(&Seating {
        bot: args.limits.bot(args.bot.as_deref())?,
        board: args.board.as_deref(),
        person: args.starter.map(|starter| match starter {
            Starter::Me => Seat::Starter,
            Starter::Bot => Seat::Second,
        }),
        seed,
    })?;
    let file = args.save.as_deref().map(|path| start_saving(play, path));
    let mut file = file.transpose()?;
    let briefing = play.briefing().clone();
    let (bot, person, rules) = (&briefing.bot, &briefing.person, &briefing.rules);
    let who = match person {
        Seat::Starter => "You start".to_owned(),
        Seat::Second => format!("{bot} starts"),
    };
    let (name, how) = (args.game.trim(), args.starter.map_or(" by lot", |_| ""));
    terminal::print(format_args!(
        "{name}, seed {seed}: you against {bot}. {who}{how}."
    ))?;
    terminal::print(format_args!("The rules are {rules}\n{}", help(&briefing)))?;
    let mut prompt = Prompt::new();
    while let Some(seat) = play.mover() {
        let fired = play.hunt(seat).shots as usize;
        if seat != *person {
            play.step()
                .map_err(|why| why.within("the game is left unfinished"))?;
        } else if !person_moves(play, fired + 1, &mut prompt, &mut file)? {
            break;
        }
        let hunt = play.hunt(seat);
        if let Some(turn) = hunt.steps().take(hunt.shots as usize).nth(fired) {
            let mover = if seat == *person { "You" } else { bot };
            terminal::print(format_args!("{mover}: {turn}"))?;
        }
        // After every move, so that neither Ctrl-C nor a closed window loses the game.
        if let Some(Err(error)) = file
            .as_ref()
            .map(|path| saved_game::write(&play.saved(), path))
        {
            terminal::tell(format_args!("warning: {error}; type save and another file"));
        }
    }
    let exit = conclude(play, &briefing)?;
    if let Some(path) = file {
        saved_game::write(&play.saved(), &path)?;
        terminal::print(format_args!(
            "The game is saved in {}, for `fogbench replay`.",
            path.display()
        ))?;
    }
    Ok(exit)
}

fn start_saving(play: &dyn AnyMatch, path: &Path) -> Result<PathBuf> {
    if path.exists() {
        let path = path.display();
        bail!("{path} exists already; save the game under another name");
    }
    saved_game::write(&play.saved(), path).map(|()| path.to_owned())
}

/// Asks until the person has made a legal move, and says so; or until the person leaves.
fn person_moves(
    play: &mut dyn AnyMatch,
    number: usize,
    prompt: &mut Prompt,
    file: &mut Option<PathBuf>,
) -> Result<bool> {
    terminal::print(format_args!("\n{}\n", play.drawing()))?;
    while let Some(mut line) = prompt.ask(&format!("Your move {number}:"))? {
        if let (Some(""), Some(rows)) = (moves::claimed(&line), play.briefing().claim_rows) {
            match claim_by_rows(play, rows, prompt)? {
                Some(instead) => line = instead,
                None => continue,
            }
        }
        let typed = prompt.typed.clone();
        let (word, rest) = match line.split_once(char::is_whitespace) {
            Some((word, _)) => (word, argument(&typed)),
            None => (line.as_str(), ""),
        };
        match (word.to_lowercase().as_str(), rest) {
            ("quit" | "exit" | "q", "") => break,
            ("help" | "?", "") => terminal::print(help(play.briefing()))?,
            ("hint", "") => match play.hint() {
                Ok(hint) => terminal::print(hint)?,
                Err(error) => prompt.complain(error),
            },
            ("save", "") => prompt.complain(Error::new("name a file, as in save my-game.toml")),
            ("save", name) if file.as_deref() == Some(Path::new(name)) => terminal::print(SAVING)?,
            ("save", name) => match start_saving(play, Path::new(name)) {
                Ok(path) => terminal::print(SAVING).map(|()| *file = Some(path))?,
                Err(error) => prompt.complain(error),
            },
            _ => match play.play(&line) {
                Ok(echoes) => return echoes.iter().try_for_each(terminal::print).map(|()| true),
                Err(error) => prompt.complain(Error::new(format!("{error}. Try again."))),
            },
        }
    }
    Ok(false)
}

/// Asks for the rows of a claim. Returns the line that they amount to, or `None` if it is given up.
fn claim_by_rows(
    play: &dyn AnyMatch,
    height: usize,
    prompt: &mut Prompt,
) -> Result<Option<String>> {
    terminal::print(format_args!(
        "Type the {height} rows from the top. Also: undo, cancel."
    ))?;
    let (mut lines, mut counts) = (Vec::new(), Vec::new());
    while let rows = counts.iter().sum::<usize>()
        && rows < height
    {
        let line = prompt.ask(&format!("Row {}:", rows + 1))?;
        let line = line.unwrap_or_else(|| "quit".to_owned());
        match line.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(Some(line)),
            "cancel" => return Ok(None),
            "undo" | "u" => drop((lines.pop(), counts.pop())),
            _ => match play.rows_in(&line) {
                Ok(0) => {}
                Ok(count) => {
                    lines.push(line.trim_end_matches('/').to_owned());
                    counts.push(count);
                }
                Err(error) => {
                    prompt.complain(Error::new(format!("{error}. Type it again, or cancel.")))
                }
            },
        }
    }
    Ok(Some(format!("claim {}", lines.join("/"))))
}

fn help(briefing: &Briefing) -> String {
    let example = briefing.example_shot.as_ref();
    let shot = example.map(|shot| format!(" such as {shot}"));
    let claim = briefing.example_claim.as_ref().map(|board| {
        format!(
            "\nTo win, type claim and the rival's board, or claim alone to give it row by row.\n\
             A wrong claim loses. Yours is written\n{board}"
        )
    });
    let legend = briefing.legend.as_ref().map(|legend| format!("\n{legend}"));
    let [shot, claim, legend] = [shot, claim, legend].map(Option::unwrap_or_default);
    format!("Type a shot{shot}, or hint, save FILE, help or quit.{claim}{legend}")
}

fn conclude(play: &mut dyn AnyMatch, Briefing { bot, person, .. }: &Briefing) -> Result<Exit> {
    terminal::print(format_args!("\n{}\n", play.leave()))?;
    let [own, rival] = [*person, person.other()].map(|seat| play.hunt(seat));
    let [mine, theirs] = [&own, &rival].map(|hunt| counted(hunt.shots.into(), "shot"));
    let claim = rival.steps().last().and_then(moves::claimed);
    terminal::print(match (own.ending, rival.ending, claim, &rival.failure) {
        (Ending::Solved, ..) => format!("You win, in {mine}."),
        (Ending::WrongClaim, ..) => format!("Your claim is wrong, so {bot} wins."),
        (.., Some(error)) => format!("{bot} forfeits: {error}\nYou win."),
        (_, Ending::Resigned, ..) => format!("{bot} resigns. You win."),
        (_, Ending::Solved, None, _) => format!("{bot} wins, in {theirs}."),
        (_, Ending::Solved, Some(board), _) => {
            format!("{bot} rightly claims {board} and wins, in {theirs}.")
        }
        (_, _, Some(board), _) => format!("{bot} wrongly claims {board}. You win."),
        _ => format!("The game is left unfinished after {mine}."),
    })?;
    Ok(rival.failure.map_or(Exit::Done, |_| Exit::BotBroke))
}

/// What follows the first word of a `typed` line. In a file's name, a `#` starts no comment.
fn argument(typed: &str) -> &str {
    let (_, rest) = typed.split_once(char::is_whitespace).unwrap_or_default();
    let rest = rest.trim();
    if let Some(quoted) = rest.strip_prefix(['"', '\'']) {
        let end = quoted.rfind(&rest[..1]);
        return &quoted[..end.unwrap_or(quoted.len())];
    }
    let stands_apart = |&at: &usize| {
        rest[..at].ends_with(char::is_whitespace) || rest[at + 1..].starts_with(char::is_whitespace)
    };
    let comment = rest.match_indices('#').map(|(at, _)| at).find(stands_apart);
    rest[..comment.unwrap_or(rest.len())].trim_end()
}
