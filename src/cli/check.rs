//! `fogbench check`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::args::{self, DEFAULT_GAMES, DEFAULT_SEED, Who};
use super::entrants::ReadyBot;
use super::games::{Loaded, Roster};
use super::terminal::{self, counted};
use super::{Exit, config};
use crate::error::{Error, Kind, Result, excerpt};
use crate::game::player::{Concealer, Hunter, Side, duel};
use crate::game::referee::{Finish, Seat};
use crate::game::{Ending, Game, Stream};
use crate::outside::{self, Log};
use crate::run::seeds::RoundSeeds;
use crate::store::entrant::Entrant;

/// The hunts, and the boards, that a bot is asked for.
const TRIES: usize = 10;
/// A slow bot plays fewer hunts: none is begun after this long, once two are done.
const HUNTING_TIME: Duration = Duration::from_secs(5);

/// Test an outside bot step by step
///
/// The steps are the handshake, whole hunts, games against a rival, hiding, speed, and whether a
/// seed repeats the moves. A failure is shown with the last messages and the bot's stderr.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench check --bot 'exec:python3 bots/python/hunter.py'")]
pub(super) struct Args {
    #[command(flatten)]
    who: Who,
    /// Check the outside bots of this tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The seed from which the boards and the bot's seeds follow
    #[arg(long, default_value_t = DEFAULT_SEED, value_parser = args::seed)]
    seed: u64,
}

/// How a bot did in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    Passed,
    Declined,
    Failed,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let (named, request) = config::entrants(args.config.as_deref(), &args.who)?;
    let games = match named.is_empty() {
        true => DEFAULT_GAMES.map(String::from).to_vec(),
        false => named.clone(),
    };
    let mut grades: Vec<(String, Grade)> = Vec::new();
    for name in &games {
        let (spec, request) = request.for_game(name);
        let game = roster.load_as(name, &spec)?;
        for bot in request.bots.iter().filter(|bot| bot.command().is_some()) {
            grades.push((bot.label.clone(), game.check(bot, args.seed)?));
        }
    }
    if grades.is_empty() {
        return Err(Error::new(
            "there is no outside bot to check; name one, as in --bot 'exec:python3 my_bot.py'",
        ));
    }
    if grades.iter().any(|(_, grade)| *grade == Grade::Failed) {
        return Ok(Exit::BotBroke);
    }
    for (label, _) in grades.iter().filter(|(_, grade)| *grade == Grade::Declined) {
        if !named.is_empty() || !grades.contains(&(label.clone(), Grade::Passed)) {
            let label = excerpt(label);
            return Err(Error::new(format!(
                "`{label}` declined; name a --game that it plays"
            )));
        }
    }
    terminal::print("Passed.")?;
    Ok(Exit::Done)
}

/// Walks `entrant` through every step in one game.
pub(super) fn bot<G: Game>(loaded: &Loaded<G>, entrant: &Entrant, seed: u64) -> Result<Grade> {
    terminal::print(format_args!("{} in {}", entrant.label, loaded.name))?;
    let seats = (0..TRIES).map(|at| (RoundSeeds::of(seed, at as u64 / 2), Seat::BOTH[at % 2]));
    let tries = seats.map(|(seeds, seat)| {
        Ok(Try {
            board: loaded.game.draw(&mut Stream::new(seeds.target(seat)))?,
            seeker_seed: seeds.seeker(seat),
            hider_seed: seeds.target(seat),
        })
    });
    let mut exam = Exam {
        loaded,
        entrant,
        log: Arc::new(Log::traced()),
        tries: tries.collect::<Result<_>>()?,
        step: "handshake",
    };
    let Err(error) = exam.take() else {
        return Ok(Grade::Passed);
    };
    match error.kind() {
        Kind::Unsupported => exam.say("skip", error).map(|()| Grade::Declined),
        Kind::Plain => Err(error.within(format_args!("`{}`", excerpt(&entrant.label)))),
        Kind::BotBroke => {
            exam.say("FAIL", error.to_string().replace('\n', "\n  "))?;
            let exchange = exam.log.exchange();
            if !exchange.is_empty() {
                let lines = exchange.join("\n    ");
                terminal::print(format_args!("    The exchange ended:\n    {lines}"))?;
            }
            Ok(Grade::Failed)
        }
    }
}

struct Try<G: Game> {
    board: G::Board,
    seeker_seed: u64,
    hider_seed: u64,
}

/// A hunt as the bot played it.
struct Played {
    /// Each shot, and the claim.
    moves: Vec<String>,
    shots: usize,
    is_solved: bool,
    times: Vec<Duration>,
}

struct Exam<'a, G: Game> {
    loaded: &'a Loaded<G>,
    entrant: &'a Entrant,
    log: Arc<Log>,
    tries: Vec<Try<G>>,
    step: &'static str,
}

impl<G: Game> Exam<'_, G> {
    fn take(&mut self) -> Result<()> {
        let bot = self.handshake()?;
        self.step = "hunts";
        let hunts = self.hunts(&bot)?;
        if bot.seeker.profile.watches_rival {
            self.step = "watching";
            self.watch(&bot)?;
        }
        self.step = "hiding";
        let boards = self.hide(&bot)?;
        self.step = "speed";
        self.speed(&hunts)?;
        self.step = "repeats";
        drop(bot);
        match self.first_difference(&hunts, &boards)? {
            None => self.say("ok", "a new process does the same from the same seeds"),
            Some(difference) => self.say(
                "warn",
                format_args!(
                    "{difference}; runs will not repeat unless it draws all chance from \"seed\" \
                     and forgets each hunt at turn 1"
                ),
            ),
        }
    }

    fn say(&self, mark: &str, text: impl std::fmt::Display) -> Result<()> {
        terminal::print(format_args!("  {mark:<4}  {:<9}  {text}", self.step))
    }

    fn handshake(&self) -> Result<ReadyBot<G>> {
        let clock = Instant::now();
        let started = self.loaded.start(self.entrant, Arc::clone(&self.log))?;
        let greeting = &started.program.greeting;
        let mut traits = vec![format!("`{}`", greeting.name)];
        traits.extend(greeting.version.iter().map(|v| format!("version {v}")));
        let flags = [
            (greeting.hides, "hides"),
            (greeting.watches_rival, "watches the rival"),
            (greeting.wants_end, "wants `end`"),
        ];
        traits.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
        traits.push(format!("ready in {:.0?}", clock.elapsed()));
        let bot = self.loaded.outside_bot(&started)?;
        self.say("ok", traits.join(", ")).map(|()| bot)
    }

    fn hunts(&self, bot: &ReadyBot<G>) -> Result<Vec<Played>> {
        let mut hunter = Hunter::new(&self.loaded.game, &bot.seeker.prototype);
        let (clock, mut hunts) = (Instant::now(), Vec::new());
        while hunts.len() < 2 || (hunts.len() < TRIES && clock.elapsed() < HUNTING_TIME) {
            hunts.push(self.hunt(&mut hunter, hunts.len())?);
        }
        let solved = hunts.iter().filter(|hunt| hunt.is_solved).count();
        let mean = hunts.iter().map(|hunt| hunt.shots).sum::<usize>() as f64 / hunts.len() as f64;
        let played = counted(hunts.len() as u64, "hunt");
        let text = format!("{played} of legal moves, {solved} solved, {mean:.1} shots on average");
        self.say("ok", text).map(|()| hunts)
    }

    fn hunt(&self, hunter: &mut Hunter<G>, at: usize) -> Result<Played> {
        let mut times = Vec::new();
        hunter.begin(self.tries[at].seeker_seed)?;
        let finish = loop {
            let clock = Instant::now();
            let finish = hunter.step(&self.tries[at].board);
            times.push(clock.elapsed());
            if let Some(finish) = finish {
                break finish;
            }
        };
        let turns = hunter.view.turns();
        let mut moves: Vec<String> = turns.iter().map(|turn| turn.shot.to_string()).collect();
        let shots = moves.len();
        match &finish {
            Finish::Forfeit(error) => {
                return Err(broke(error, format!("hunt {}, turn {}", at + 1, shots + 1)));
            }
            Finish::Claim { board, .. } => moves.push(format!("claim {board}")),
            Finish::LastShot => {}
        }
        hunter.end(finish.ending())?;
        Ok(Played {
            moves,
            shots,
            is_solved: finish.ending() == Ending::Solved,
            times,
        })
    }

    fn watch(&self, bot: &ReadyBot<G>) -> Result<()> {
        let hunter = |_| Hunter::new(&self.loaded.game, &bot.seeker.prototype);
        let [starter, second] = &mut Seat::BOTH.map(hunter);
        let sides = [(0, starter), (1, second)].map(|(at, hunter)| Side {
            hunter,
            board: &self.tries[1 - at].board,
            seed: self.tries[at].seeker_seed,
            watches_rival: true,
        });
        match duel(sides) {
            (_, Seat::Starter, Finish::Forfeit(error)) => Err(broke(&error, "as the starter")),
            (_, Seat::Second, Finish::Forfeit(error)) => Err(broke(&error, "in the second seat")),
            _ => self.say("ok", "a whole game against a copy of itself"),
        }
    }

    fn hide(&self, bot: &ReadyBot<G>) -> Result<Vec<String>> {
        if !bot.hider.profile.is_outside {
            let text = format!("it leaves that to `{}`", bot.hider_name);
            return self.say("skip", text).map(|()| Vec::new());
        }
        let mut concealer = Concealer::new(&bot.hider.prototype);
        let boards = (0..TRIES).map(|at| self.board(&mut concealer, at));
        let boards = boards.collect::<Result<Vec<_>>>()?;
        let first = &boards[0];
        self.say("ok", format_args!("{TRIES} legal boards, such as {first}"))?;
        Ok(boards)
    }

    fn board(&self, concealer: &mut Concealer<G>, at: usize) -> Result<String> {
        let board = concealer.hide(&self.loaded.game, self.tries[at].hider_seed);
        let board = board.map_err(|error| broke(&error, format!("board {}", at + 1)));
        Ok(board?.to_string())
    }

    fn speed(&self, hunts: &[Played]) -> Result<()> {
        let times: Vec<Duration> = hunts.iter().flat_map(|h| h.times.clone()).collect();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let slowest = times.into_iter().max().unwrap_or_default();
        let limit = self.entrant.move_time.map(Duration::from_secs_f64);
        let limit = limit.unwrap_or(outside::MOVE_TIME);
        let text = format!("{mean:.1?} a move, the slowest {slowest:.1?} of {limit:.0?} allowed");
        match slowest > limit / 2 {
            true => self.say("warn", text + "; a longer --move-time would be safer"),
            false => self.say("ok", text),
        }
    }

    /// Has a new process do everything again in reverse order, which also shows up a bot that
    /// carries something over from one hunt to the next.
    fn first_difference(&self, hunts: &[Played], boards: &[String]) -> Result<Option<String>> {
        let started = self.loaded.start(self.entrant, Arc::clone(&self.log))?;
        let bot = self.loaded.outside_bot(&started)?;
        let mut hunter = Hunter::new(&self.loaded.game, &bot.seeker.prototype);
        for (at, first) in hunts.iter().enumerate().rev() {
            let again = self.hunt(&mut hunter, at)?;
            let mut pairs = (1..).zip(first.moves.iter().zip(&again.moves));
            if let Some((turn, (first, again))) = pairs.find(|(_, pair)| pair.0 != pair.1) {
                let hunt = at + 1;
                let text =
                    format!("in hunt {hunt}, turn {turn}, it chose {first} and then {again}");
                return Ok(Some(text));
            }
        }
        let mut concealer = Concealer::new(&bot.hider.prototype);
        for (at, first) in boards.iter().enumerate().rev() {
            let again = self.board(&mut concealer, at)?;
            if again != *first {
                return Ok(Some(format!("one seed made {first} and then {again}")));
            }
        }
        Ok(None)
    }
}

fn broke(error: &Error, place: impl std::fmt::Display) -> Error {
    error.clone().within(place).with_kind(Kind::BotBroke)
}
