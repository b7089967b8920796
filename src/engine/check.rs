//! Tests an outside bot step by step.

use std::fmt::Display;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use fogbench_games::{
    Ending, Error, ErrorKind, HuntText, Result, RoundSeeds, Seat, UNIFORM, excerpt, unsolved_cost,
};

use super::abilities::AnyGame;
use super::check::Grade::{Failed, Passed, Skipped, Warned};
use super::prepare::field::PreparedGame;
use super::request::{Request, draw_seed};
use crate::clock;
use crate::outside::Megabytes;
use crate::report::numbers::counted;
use crate::run::any_field::TextSeeker;
use crate::run::{Batch, TextHider, memory};
use crate::store::Entrant;

/// The hunts, and the boards, that a bot is asked for.
const TRIES: usize = 10;
/// A slow bot plays fewer hunts: none is begun after this long, once two are done.
const HUNTING_TIME: Duration = Duration::from_secs(5);

/// In the output, a step and a [`Grade`] go by these names in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Handshake,
    Hunts,
    Forgets,
    Watching,
    Hiding,
    Speed,
    Memory,
    Repeats,
}

/// How a bot did at one step, or in a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Passed,
    Warned,
    Skipped,
    Failed,
}

/// Told how each step went, and in what way.
type OnStep<'a> = &'a dyn Fn(Step, Grade, &dyn Display) -> Result<()>;

/// Walks `bot` through every step in `game`. It is skipped if it declines the game. The grade comes
/// with the last lines to and from the bot.
pub(crate) fn bot(
    game: &mut dyn AnyGame,
    bot: &Entrant,
    (seed, is_wary): (u64, bool),
    on_step: OnStep<'_>,
) -> Result<(Grade, Vec<String>)> {
    let (logs, step) = (game.examine(is_wary), Step::Handshake);
    let mut exam = Exam {
        game,
        bot,
        seed,
        step,
        on_step,
        times: Vec::new(),
    };
    let Err(error) = exam.take() else {
        return Ok((Passed, logs.exchange()));
    };
    let grade = match error.kind() {
        ErrorKind::Unsupported => Skipped,
        ErrorKind::BotBroke => Failed,
        _ => return Err(error),
    };
    exam.say(grade, error).map(|()| (grade, logs.exchange()))
}

struct Exam<'a> {
    game: &'a dyn AnyGame,
    bot: &'a Entrant,
    seed: u64,
    step: Step,
    on_step: OnStep<'a>,
    /// The time that each move has taken.
    times: Vec<Duration>,
}

impl Exam<'_> {
    fn take(&mut self) -> Result<()> {
        clock::take_peak_memory();
        let started = self.handshake()?;
        self.step = Step::Hunts;
        if started.greetings[0].costly {
            return self.take_briefly(&started);
        }
        let hunts = match started.greetings[0].seeks {
            true => self.hunts(&mut started.field.seeker(0))?,
            false => self.say(Skipped, "it only hides").map(|()| Vec::new())?,
        };
        if started.field.lineup().seekers[0].watches_rival {
            self.step = Step::Watching;
            self.watch()?;
        }
        self.step = Step::Hiding;
        let boards = self.hide(&started)?;
        self.step = Step::Speed;
        self.speed()?;
        self.step = Step::Memory;
        self.memory()?;
        self.step = Step::Repeats;
        drop(started);
        let Some(difference) = self.first_difference(&hunts, &boards)? else {
            return self.say(Passed, "a new process does the same from the same seeds");
        };
        let cure = "runs will not repeat unless it draws all chance from \"seed\" and forgets \
                    each hunt at turn 1";
        self.say(Warned, format_args!("{difference}; {cure}"))
    }

    /// One hunt and one board, since each is paid for.
    fn take_briefly(&mut self, started: &PreparedGame) -> Result<()> {
        if started.greetings[0].seeks {
            let hunt = self.hunt(&mut started.field.seeker(0), 0)?;
            let shots = counted(hunt.shots.into(), "shot");
            self.say(
                Passed,
                format!("only one, as it is costly: {} after {shots}", hunt.ending),
            )?;
        }
        self.step = Step::Hiding;
        if started.greetings[0].hides {
            let hider = started.field.lineup().hider_of(0);
            self.say(Passed, self.board(&mut started.field.hider(hider), 0)?)?;
        }
        Ok(())
    }

    fn say(&self, grade: Grade, text: impl Display) -> Result<()> {
        (self.on_step)(self.step, grade, &text)
    }

    fn start(&self, bots: Vec<Entrant>) -> Result<PreparedGame> {
        self.game.prepare(&Request::between(bots, Vec::new()))
    }

    fn handshake(&self) -> Result<PreparedGame> {
        let clock = Instant::now();
        let started = self.start(vec![self.bot.clone()])?;
        let greeting = &started.greetings[0];
        let mut traits = vec![format!("`{}`", greeting.name)];
        traits.extend(greeting.version.iter().map(|v| format!("version {v}")));
        traits.extend(greeting.main_file.iter().map(|f| format!("main file {f}")));
        let flags = [
            (greeting.hides, "hides"),
            (greeting.watches_rival, "watches the rival"),
            (greeting.wants_end, "wants `end`"),
            (greeting.costly, "costly"),
        ];
        traits.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
        traits.push(format!("ready in {:.0?}", clock.elapsed()));
        self.say(Passed, traits.join(", ")).map(|()| started)
    }

    fn hunts(&mut self, seeker: &mut TextSeeker<'_>) -> Result<Vec<HuntText>> {
        let (clock, mut hunts) = (Instant::now(), Vec::new());
        while hunts.len() < 2 || (hunts.len() < TRIES && clock.elapsed() < HUNTING_TIME) {
            hunts.push(self.hunt(seeker, hunts.len())?);
        }
        let solved = hunts.iter().filter(|h| h.ending == Ending::Solved).count();
        let mean = f64::from(hunts.iter().map(|hunt| hunt.shots).sum::<u32>()) / hunts.len() as f64;
        let played = counted(hunts.len() as u64, "hunt");
        let text = format!("{played} of legal moves, {solved} solved, {mean:.1} shots on average");
        self.say(Passed, text)?;
        self.step = Step::Forgets;
        self.forgets(seeker).map(|()| hunts)
    }

    fn forgets(&self, seeker: &mut TextSeeker<'_>) -> Result<()> {
        let (clock, unsolved) = (Instant::now(), unsolved_cost(self.game.most_shots()));
        let is_late = || clock.elapsed() > HUNTING_TIME;
        let cure = "have it forget each board when the hunt ends, or `exploit`, `tune`, \
                    `analyse --against` and runs with the hider `listed` refuse it";
        match memory::uniform_gain(seeker, draw_seed()?, unsolved, is_late)? {
            Some(gain) => self.say(Warned, format_args!("no, {gain}; {cure}")),
            None => self.say(Passed, "it plays a board no better the second time"),
        }
    }

    fn hunt(&mut self, seeker: &mut TextSeeker<'_>, at: usize) -> Result<HuntText> {
        let (board_seed, seed) = RoundSeeds::of_hunt(self.seed, at as u64);
        let mut moments = Vec::new();
        let hunt = seeker(board_seed, seed, &mut || {
            moments.push(Instant::now());
            true
        })?;
        moments.push(Instant::now());
        self.times
            .extend(moments.windows(2).map(|two| two[1] - two[0]));
        let place = format!("hunt {}, turn {}", at + 1, hunt.shots + 1);
        match hunt.failure {
            Some(error) => Err(error.broke(place)),
            None => Ok(hunt),
        }
    }

    /// Plays a round against a copy of the bot, on boards that cannot fail.
    fn watch(&self) -> Result<()> {
        let mut bot = self.bot.clone();
        bot.hider_program = None;
        if let Some(settings) = &mut bot.outside {
            settings.hider = Some(UNIFORM.to_owned());
        }
        let field = self.start(vec![bot.clone(), bot])?.field;
        let mut worker = field.worker(self.seed);
        let round = worker.play_batch(0..1, &AtomicBool::new(false));
        let round = round.map(Batch::unless_short).transpose()?;
        // The last, since the exchange that is shown ends with it.
        match round.and_then(|mut round| round.failures.pop()) {
            None => self.say(Passed, "a whole game against a copy of itself"),
            Some((_, failure)) => Err(Error::new(failure.reason).broke(match failure.seat {
                Seat::Starter => "as the starter",
                Seat::Second => "in the second seat",
            })),
        }
    }

    fn hide(&self, started: &PreparedGame) -> Result<Vec<String>> {
        let (lineup, at) = (started.field.lineup(), started.field.lineup().hider_of(0));
        if !lineup.hiders[at].profile.is_outside {
            let text = format!("it leaves that to `{}`", excerpt(&lineup.hiders[at].name));
            return self.say(Skipped, text).map(|()| Vec::new());
        }
        let mut hider = started.field.hider(at);
        let boards = (0..TRIES).map(|at| self.board(&mut hider, at));
        let boards = boards.collect::<Result<Vec<_>>>()?;
        let text = format!("{TRIES} legal boards, such as {}", boards[0]);
        self.say(Passed, text).map(|()| boards)
    }

    fn board(&self, hider: &mut TextHider<'_>, at: usize) -> Result<String> {
        hider(RoundSeeds::of_hunt(self.seed, at as u64).0)
            .map_err(|error| error.broke(format!("board {}", at + 1)))
    }

    fn speed(&self) -> Result<()> {
        if self.times.is_empty() {
            return self.say(Skipped, "it makes no moves");
        }
        let mean = self.times.iter().sum::<Duration>() / self.times.len() as u32;
        let slowest = self.times.iter().copied().max().unwrap_or_default();
        let limit = self.bot.settings().limits.allowance()?.for_move.time;
        let text = format!("{mean:.1?} a move, the slowest {slowest:.1?} of {limit:.0?} allowed");
        match slowest > limit / 2 {
            true => self.say(Warned, text + "; a longer --move-time would be safer"),
            false => self.say(Passed, text),
        }
    }

    fn memory(&self) -> Result<()> {
        let peak = Megabytes::holding(clock::take_peak_memory());
        let limit = self.bot.settings().limits.allowance()?.memory;
        let text = format!("{peak} at the peak, of {limit} allowed");
        match peak.0 {
            0 => self.say(Skipped, "this system does not show it"),
            peak if peak > limit.0 / 2 => self.say(Warned, text + "; more --memory would be safer"),
            _ => self.say(Passed, text),
        }
    }

    /// Has a new process do everything again in reverse order, which also shows up a bot that
    /// carries something over from one hunt to the next.
    fn first_difference(
        &mut self,
        hunts: &[HuntText],
        boards: &[String],
    ) -> Result<Option<String>> {
        let field = self.start(vec![self.bot.clone()])?.field;
        let mut seeker = field.seeker(0);
        for (at, first) in hunts.iter().enumerate().rev() {
            let again = self.hunt(&mut seeker, at)?;
            let mut pairs = (1..).zip(first.steps().zip(again.steps()));
            if let Some((turn, (first, again))) = pairs.find(|(_, pair)| pair.0 != pair.1) {
                let hunt = at + 1;
                let text =
                    format!("in hunt {hunt}, turn {turn}, it played {first} and then {again}");
                return Ok(Some(text));
            }
        }
        let mut hider = field.hider(field.lineup().hider_of(0));
        for (at, first) in boards.iter().enumerate().rev() {
            let again = self.board(&mut hider, at)?;
            if again != *first {
                return Ok(Some(format!("one seed made {first} and then {again}")));
            }
        }
        Ok(None)
    }
}
