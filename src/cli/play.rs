//! `fogbench play`

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::adviser::Adviser;
use super::allowance::Allowance;
use super::args::{self, DEFAULT_GAMES};
use super::entrants::ReadyBot;
use super::games::Loaded;
use super::prompt::Prompt;
use super::terminal::{self, counted};
use super::{Exit, drawing};
use crate::error::{Error, Kind, Result, excerpt};
use crate::game::player::{Concealer, Hunter};
use crate::game::referee::{Finish, Seat, judge};
use crate::game::{Ending, Game, Move, Stream, View};
use crate::run::seeds::RoundSeeds;
use crate::run::transcript;
use crate::store::text_file;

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
    pub game: String,
    /// Your rival, as NAME[:key=value,...] or exec:COMMAND [default: the strongest quick bot]
    #[arg(long)]
    bot: Option<String>,
    /// Your own board, as text or in a file [default: a random one]
    #[arg(long)]
    board: Option<String>,
    /// Who moves first [default: by lot]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    starter: Option<Starter>,
    /// The seed from which the boards and the lot follow [default: a new one each game]
    #[arg(long, value_parser = args::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    allowance: Allowance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Starter {
    Me,
    Bot,
}

/// The seats whose seeds the person and the bot get, whoever starts.
const PERSON: Seat = Seat::Starter;
const BOT: Seat = Seat::Second;

pub(super) fn run<G: Game>(loaded: &Loaded<G>, args: &Args) -> Result<Exit> {
    // With a fixed default, everybody would meet the same board in every game.
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let (game, seeds) = (&loaded.game, RoundSeeds::of(seed, 0));
    let own_board = match &args.board {
        Some(board) => read_board(game, board).map_err(|error| error.within("--board"))?,
        None => game.draw(&mut Stream::new(seeds.target(BOT)))?,
    };
    let bot = loaded.one_bot(args.bot.as_ref(), args.allowance)?;
    let hidden = Concealer::new(&bot.hider.prototype).hide(game, seeds.target(PERSON));
    let place = format!("`{}` made no board", excerpt(&bot.entrant.label));
    let hidden = hidden.map_err(|error| error.within(place).with_kind(Kind::BotBroke))?;
    let lot = [Starter::Me, Starter::Bot][Stream::new(seeds.seeker(PERSON)).below(2)];
    let starter = args.starter.unwrap_or(lot);
    let mut table = Table {
        loaded,
        hunter: Hunter::new(game, &bot.seeker.prototype),
        view: View::new(game),
        prompt: Prompt::default(),
        adviser: None,
        bot,
        own_board,
        hidden,
    };
    let label = &table.bot.entrant.label;
    let who = if starter == Starter::Me {
        "You start".to_owned()
    } else {
        format!("{label} starts")
    };
    let how = if args.starter.is_none() {
        " by lot"
    } else {
        ""
    };
    terminal::print(format_args!(
        "{}, seed {seed}: you against {label}. {who}{how}.",
        loaded.name
    ))?;
    terminal::print(format_args!(
        "The rules are {}\n{}",
        loaded.spec,
        table.help()
    ))?;
    let end = table.play(starter, seeds.seeker(BOT))?;
    table.conclude(end)
}

/// Reads a board that is given as text, or in a file on one line or with a line for each row.
fn read_board<G: Game>(game: &G, argument: &str) -> Result<G::Board> {
    let path = Path::new(argument);
    if !path.is_file() {
        let cure = |error| {
            Error::new(format!(
                "`{}` is no file, and no board: {error}",
                excerpt(argument)
            ))
        };
        return game.parse_board(argument).map_err(cure);
    }
    let text = text_file::read(path)?;
    let rows = text_file::meaningful_lines(&text).map(|(_, row)| row.trim_end_matches('/'));
    let rows: Vec<&str> = rows.collect();
    if rows.is_empty() {
        let cure = "it holds no board; write one as `fogbench boards` prints them";
        return Err(Error::file("use", path, cure));
    }
    game.parse_board(&rows.join("/"))
        .map_err(|error| error.within(path.display()))
}

struct Table<'a, G: Game> {
    loaded: &'a Loaded<G>,
    bot: ReadyBot<G>,
    hunter: Hunter<G>,
    /// The person's hunt.
    view: View<G>,
    own_board: G::Board,
    hidden: G::Board,
    prompt: Prompt,
    /// Prepared at the first hint.
    adviser: Option<Adviser<G>>,
}

enum End<G: Game> {
    Person(Finish<G>),
    Bot(Finish<G>),
    Abandoned,
}

impl<G: Game> Table<'_, G> {
    fn play(&mut self, starter: Starter, seed: u64) -> Result<End<G>> {
        if let Err(error) = self.hunter.begin(seed) {
            return Ok(End::Bot(Finish::Forfeit(error)));
        }
        if self.bot.seeker.profile.watches_rival {
            self.hunter
                .view
                .meet_rival(self.hidden.clone(), starter == Starter::Bot);
        }
        let mut is_bots_turn = starter == Starter::Bot;
        loop {
            let end = if is_bots_turn {
                self.bot_moves()?
            } else {
                self.person_moves()?
            };
            if let Some(end) = end {
                return Ok(end);
            }
            is_bots_turn = !is_bots_turn;
        }
    }

    fn bot_moves(&mut self) -> Result<Option<End<G>>> {
        let finish = self.hunter.step(&self.own_board);
        if let (None | Some(Finish::LastShot), Some(turn)) =
            (&finish, self.hunter.view.turns().last())
        {
            terminal::print(format_args!("{}: {turn}", self.bot.entrant.label))?;
        }
        Ok(finish.map(End::Bot))
    }

    fn person_moves(&mut self) -> Result<Option<End<G>>> {
        let target = drawing::answers(&self.loaded.game, "Your shots", self.view.turns());
        self.draw(target)?;
        let Some(choice) = self.ask()? else {
            return Ok(Some(End::Abandoned));
        };
        let finish = judge(&self.hidden, &mut self.view, Ok(choice));
        if let (None | Some(Finish::LastShot), Some(turn)) = (&finish, self.view.turns().last()) {
            terminal::print(format_args!("You: {turn}"))?;
            self.hunter.view.record_rival(turn.shot, turn.answer)?;
        }
        Ok(finish.map(End::Person))
    }

    /// Asks until it gets a legal move, or the person leaves.
    fn ask(&mut self) -> Result<Option<Move<G>>> {
        let question = format!("Your move {}:", self.view.turns().len() + 1);
        while let Some(line) = self.prompt.ask(&question)? {
            match line.to_lowercase().as_str() {
                "quit" | "exit" | "q" => break,
                "help" | "?" => terminal::print(self.help())?,
                "hint" => match self.hint() {
                    Ok(hint) => terminal::print(hint)?,
                    Err(error) => self.prompt.complain(error),
                },
                _ => match self.legal_move(&line) {
                    Ok(choice) => return Ok(Some(choice)),
                    Err(error) => self
                        .prompt
                        .complain(Error::new(format!("{error}. Try again."))),
                },
            }
        }
        Ok(None)
    }

    fn legal_move(&self, line: &str) -> Result<Move<G>> {
        let game = &self.loaded.game;
        match transcript::claimed(line) {
            Some(board) if self.has_claims() => game.parse_board(board).map(Move::claim),
            Some(_) => Err(Error::new("this game has no claims, only shots")),
            None => {
                let shot = game.parse_shot(line)?;
                // A trial on a copy, so that the referee words the refusal.
                self.view
                    .clone()
                    .fire(&self.hidden, shot)
                    .map(|()| Move::Shot(shot))
            }
        }
    }

    fn has_claims(&self) -> bool {
        self.loaded
            .game
            .judge_claim(&self.own_board, &self.own_board)
            .is_some()
    }

    fn hint(&mut self) -> Result<String> {
        let adviser = match &mut self.adviser {
            Some(adviser) => adviser,
            none => none.insert(Adviser::new(
                &self.loaded.game,
                &self.loaded.strongest_bot()?,
                args::DEFAULT_SEED,
            )),
        };
        let (text, shot) = adviser.advise(&self.view);
        shot.map(|_| text)
    }

    fn help(&self) -> String {
        let example = self
            .loaded
            .game
            .shots()
            .first()
            .map(|shot| format!(" such as {shot}"));
        let claim = match self.has_claims() {
            true => format!(
                "\nTo win, type claim and the rival's board. A wrong claim loses. \
                 Yours is written\n{}",
                self.own_board
            ),
            false => String::new(),
        };
        format!(
            "Type a shot{}, or hint, help or quit.{claim}",
            example.unwrap_or_default()
        )
    }

    /// Prints the drawing of the bot's board beside the person's own.
    fn draw(&self, target: String) -> Result<()> {
        let (game, shots) = (&self.loaded.game, self.hunter.view.turns());
        let own = drawing::board(game, "Your board", &self.own_board, shots);
        let key = drawing::key(game, shots.iter().chain(self.view.turns()));
        terminal::print(format_args!(
            "\n{}{key}\n",
            drawing::side_by_side([target, own])
        ))
    }

    fn conclude(&mut self, end: End<G>) -> Result<Exit> {
        let ending = match &end {
            End::Bot(finish) => finish.ending(),
            _ => Ending::Unfinished,
        };
        // The game is decided, so a failure in the bot's farewell changes nothing.
        let _ = self.hunter.end(ending);
        self.draw(drawing::board(
            &self.loaded.game,
            "The rival's board",
            &self.hidden,
            self.view.turns(),
        ))?;
        let label = &self.bot.entrant.label;
        let [mine, theirs] =
            [&self.view, &self.hunter.view].map(|view| counted(view.turns().len() as u64, "shot"));
        terminal::print(match end {
            End::Abandoned => format!("The game is left unfinished after {mine}."),
            End::Person(finish) if finish.ending() == Ending::Solved => {
                format!("You win, in {mine}.")
            }
            End::Person(_) => format!("Your claim is wrong, so {label} wins."),
            End::Bot(Finish::LastShot) => format!("{label} wins, in {theirs}."),
            End::Bot(Finish::Claim { board, right: true }) => {
                format!("{label} rightly claims {board} and wins, in {theirs}.")
            }
            End::Bot(Finish::Claim { board, .. }) => {
                format!("{label} wrongly claims {board}. You win.")
            }
            End::Bot(Finish::Forfeit(error)) => format!("{label} forfeits: {error}\nYou win."),
        })?;
        Ok(if ending == Ending::Forfeit {
            Exit::BotBroke
        } else {
            Exit::Done
        })
    }
}
