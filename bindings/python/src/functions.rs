//! Python functions as seekers and hiders.
//!
//! The engine's workers hand each call to the thread that started the run. So Ctrl-C reaches a
//! bot's own code, and whatever a library keeps for that thread holds there.

use std::collections::HashSet;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use fogbench::{
    CancelHandle, Ending, Error, Hider, Learning, Move, Result, Seeker, Strategy, Stream, View,
};
use pyo3::prelude::*;

use crate::games::{Gridded, ShotChoice};
use crate::positions::{Batch, Positions, plain_turns};
use crate::shared::Shared;
use crate::work::{interrupted_by, lock};

/// An exception that leaves a call ends the run. A bot's own have been turned into text by then.
pub type Call = Box<dyn FnOnce(Python<'_>, &CancelHandle) -> PyResult<()> + Send>;

/// The way to the thread that started the run.
#[derive(Clone)]
pub struct Caller {
    /// `None` on that thread itself.
    pub calls: Option<Sender<Call>>,
    /// With one worker, all that the process does during a call is the bot's, its own threads too.
    pub has_one_worker: bool,
}

impl Caller {
    pub fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let Some(calls) = &self.calls else {
            return Python::attach(work).map_err(interrupted_by);
        };
        let (reply, replied) = mpsc::sync_channel(1);
        let clock: fn() -> Duration = match self.has_one_worker {
            true => || ProcessTime::now().as_duration(),
            false => || ThreadTime::now().as_duration(),
        };
        let _ = calls.send(Box::new(move |py, cancel| {
            let before = clock();
            // The run is stopped before the worker hears, or it would store a forfeit.
            let result = work(py).inspect_err(|_| cancel.cancel())?;
            let _ = reply.send((result, clock().saturating_sub(before)));
            Ok(())
        }));
        let stopped = |_| Error::new("the run was stopped");
        let (result, time) = replied.recv().map_err(stopped)?;
        fogbench::charge_cpu(time);
        Ok(result)
    }
}

/// A `fogbench._players.Player`.
#[derive(Clone, FromPyObject)]
pub struct Player {
    name: String,
    version: String,
    seeks: bool,
    hides: bool,
    watches_rival: bool,
    pub is_batched: bool,
}

/// What a player's method returns: its result, or the text of what went wrong.
type Outcome<T> = (Option<T>, Option<String>);

fn unless_failed<T>((result, failure): Outcome<T>) -> Result<T> {
    result.ok_or_else(|| Error::new(failure.unwrap_or_default()))
}

/// A move as a player returns it.
#[derive(FromPyObject)]
enum Reply {
    Action(i64),
    Claim(String),
    Cell(i64, i64),
}

impl Reply {
    fn of<G: Gridded>(self, game: &G) -> Result<Move<G>> {
        match self {
            Self::Action(action) => game.numbered_shot(action).map(Move::Shot),
            Self::Cell(x, y) => ShotChoice::Cell(x, y).of(game).map(Move::Shot),
            Self::Claim(board) => game
                .parse_board(&board)
                .map(Move::claim)
                .map_err(|error| Error::new(format!("its claim is not a legal board: {error}"))),
        }
    }
}

/// The seeker and the hider that `player` brings to the game `G`.
pub fn strategies<G: Gridded>(
    player: &Bound<'_, PyAny>,
    caller: &Caller,
    wrap: fn(Batch<G>) -> Positions,
) -> PyResult<Vec<Strategy<G>>> {
    let traits = player.extract::<Player>()?;
    let object = Arc::new(player.clone().unbind());
    let (name, caller) = (interned(traits.name.clone()), caller.clone());
    let kept = traits.clone();
    let prepare = move |game: &G, _: &_| {
        Function::new(&object, &kept, game, caller.clone(), wrap).map(Learning::new)
    };
    let mut seeker = Strategy::seeker(name, "A Python function", prepare.clone());
    if traits.watches_rival {
        seeker = seeker.watches_rival();
    }
    if traits.is_batched {
        seeker = seeker.batched();
    }
    let hider = Strategy::hider(name, "A Python function", prepare);
    let roles = [
        traits.seeks.then_some(seeker),
        traits.hides.then_some(hider),
    ];
    let declare = |role: Strategy<G>| role.recorded().version(&traits.version);
    Ok(roles.into_iter().flatten().map(declare).collect())
}

/// A strategy's name must live for ever, so each is kept once.
fn interned(name: String) -> &'static str {
    static NAMES: LazyLock<Mutex<HashSet<&'static str>>> = LazyLock::new(Mutex::default);
    let mut names = lock(&NAMES);
    let known = names.get(name.as_str()).copied();
    let name = known.unwrap_or_else(|| name.leak());
    names.insert(name);
    name
}

/// A player in one game.
#[derive(Clone)]
pub struct Function<G: Gridded> {
    /// A `fogbench._players.Seat`.
    seat: Arc<Py<PyAny>>,
    caller: Caller,
    /// What the views of a batched player share.
    batches: Option<Arc<Shared<G>>>,
    wrap: fn(Batch<G>) -> Positions,
    hunt: Option<Told>,
    watches_rival: bool,
    is_in_series: bool,
    /// How its last hunt ended. In a series that is told once the winner is known.
    ending: Ending,
}

/// A `fogbot.Hunt`, with how many of its own and of the rival's turns it holds.
#[derive(Clone)]
struct Told {
    hunt: Arc<Py<PyAny>>,
    turns: [usize; 2],
}

impl<G: Gridded> Function<G> {
    pub fn new(
        player: &Arc<Py<PyAny>>,
        traits: &Player,
        game: &G,
        caller: Caller,
        wrap: fn(Batch<G>) -> Positions,
    ) -> Result<Self> {
        let (player, rules) = (Arc::clone(player), game.clone());
        let meet = move |py: Python<'_>| {
            let rules = rules.named_rules(py)?;
            player.call_method1(py, "meet", rules)?.extract(py)
        };
        let seat = unless_failed(caller.ask(meet)?);
        let seat = seat.map_err(|why| Error::unsupported(why.to_string()))?;
        let batches = traits.is_batched.then(|| Shared::new(game.clone()));
        Ok(Self {
            seat: Arc::new(seat),
            caller,
            batches: batches.transpose()?,
            wrap,
            hunt: None,
            watches_rival: traits.watches_rival,
            is_in_series: false,
            ending: Ending::Unfinished,
        })
    }

    /// Calls the seat's `method` with the hunt, the turns that it lacks, and how it ended.
    fn tell<T>(
        &mut self,
        method: &'static str,
        view: &View<G>,
        seed: u64,
        won: Option<bool>,
    ) -> Result<T>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error: Into<PyErr>> + Send + 'static,
    {
        let (rival, end) = (
            view.rival().filter(|_| self.watches_rival),
            (self.ending.to_string(), won),
        );
        let rival_turns = rival.map_or(&[][..], |rival| rival.view().turns());
        let all = [view.turns(), rival_turns];
        let told = self.hunt.as_ref().map_or([0, 0], |told| told.turns);
        let [own, theirs] = [0, 1].map(|side| all[side][told[side]..].to_vec());
        let known = self.hunt.take().map(|told| told.hunt);
        let opening = rival
            .filter(|_| known.is_none())
            .map(|rival| (rival.own_board().to_string(), rival.i_start()));
        let (seat, game) = (Arc::clone(&self.seat), view.game().clone());
        let (hunt, outcome) = self.caller.ask(move |py| {
            let hunt = match known {
                Some(hunt) => hunt,
                None => Arc::new(seat.call_method1(py, "begin", (seed, opening))?),
            };
            let own = plain_turns(py, &game, &own)?;
            let theirs = plain_turns(py, &game, &theirs)?;
            let outcome = seat.call_method1(py, method, (&*hunt, own, theirs, end))?;
            Ok((hunt, outcome.extract::<Outcome<T>>(py)?))
        })?;
        let turns = all.map(<[_]>::len);
        self.hunt = Some(Told { hunt, turns });
        unless_failed(outcome)
    }

    fn tell_end(&mut self, view: &View<G>, won: Option<bool>) {
        if self.hunt.is_some() {
            // The hunt is decided, so the player itself warns of a failure here.
            let _ = self.tell::<bool>("end", view, 0, won);
        }
    }

    /// The moves of a batched player. Like the environment, this claims a board that is proved.
    fn moves(&self, views: &[&View<G>]) -> Result<Vec<Result<Move<G>>>> {
        let Some(shared) = &self.batches else {
            return Err(Error::new("it is not batched"));
        };
        let (mut claims, mut open) = (Vec::new(), Vec::new());
        for &view in views {
            let claim = G::final_claim(&mut G::Proof::default(), view)?;
            open.extend(claim.is_none().then(|| view.clone()));
            claims.push(claim);
        }
        let mut replies = Vec::new();
        if !open.is_empty() {
            let seat = Arc::clone(&self.seat);
            let batch = ((self.wrap)(Batch::new(shared, open)),);
            let choose =
                move |py: Python<'_>| seat.call_method1(py, "choose_all", batch)?.extract(py);
            replies = unless_failed::<Vec<Reply>>(self.caller.ask(choose)?)?;
        }
        let mut replies = replies.into_iter();
        let choice = |claim: Option<G::Board>| match claim {
            Some(board) => Some(Ok(Move::claim(board))),
            None => Some(replies.next()?.of(&shared.game)),
        };
        Ok(claims.into_iter().filter_map(choice).collect())
    }
}

impl<G: Gridded> Seeker<G> for Function<G> {
    fn begin(&mut self) {
        self.hunt = None;
    }

    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        if self.batches.is_some() {
            let choice = self.moves(&[view])?.pop();
            return choice.ok_or_else(|| Error::new("it made no move"))?;
        }
        let reply: Reply = self.tell("choose", view, stream.seed(), None)?;
        reply.of(view.game())
    }

    fn choose_all(&mut self, hunts: &mut [(&View<G>, &mut Stream)]) -> Vec<Result<Move<G>>> {
        let moves = self.moves(&Vec::from_iter(hunts.iter().map(|(view, _)| *view)));
        moves.unwrap_or_else(|error| vec![Err(error); hunts.len()])
    }

    fn end(&mut self, view: &View<G>, ending: Ending) {
        self.ending = ending;
        if !self.is_in_series || ending == Ending::Forfeit {
            self.tell_end(view, self.is_in_series.then_some(false));
        }
    }
}

impl<G: Gridded> fogbench::Player<G> for Function<G> {
    fn begin_series(&mut self, _: u32) {
        let seat = Arc::clone(&self.seat);
        // That fails only once the run is stopped.
        if let Ok(seat) = self
            .caller
            .ask(move |py| seat.call_method0(py, "for_series"))
        {
            (self.seat, self.is_in_series) = (Arc::new(seat), true);
        }
    }

    fn learn(&mut self, view: &View<G>, won: bool) {
        self.tell_end(view, Some(won));
    }
}

impl<G: Gridded> Hider<G> for Function<G> {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        let (seat, seed) = (Arc::clone(&self.seat), stream.seed());
        let hide = move |py: Python<'_>| seat.call_method1(py, "hide", (seed,))?.extract(py);
        let board = game.parse_board(&unless_failed::<String>(self.caller.ask(hide)?)?);
        board.map_err(|error| Error::new(format!("its board is not legal: {error}")))
    }
}
