//! Brings back a game or a hunt of a stored run: from the seed, or from an outside bot's record.
//! Strategies come from the catalogue alone, which cannot start a command.

use crate::cli::games::Loaded;
use crate::cli::solo;
use crate::cli::terminal::counted;
use crate::error::{Error, Result, excerpt};
use crate::game::catalogue::{PreparedHider, PreparedSeeker};
use crate::game::player::{Concealer, Hunter, Side, duel};
use crate::game::referee::{Finish, Seat, Verdict};
use crate::game::{Ending, Game, View};
use crate::report::story::{Hunt, Story};
use crate::run::batch::Failure;
use crate::run::lineup::Mode;
use crate::run::seeds::RoundSeeds;
use crate::run::transcript;
use crate::store::layout::BOARDS_FILE;
use crate::store::lookup::{StoredRound, StoredRow};
use crate::store::rows::RowFile;
use crate::store::tallies::GameTallies;

pub(super) struct Rerun<'a, G: Game> {
    pub loaded: &'a Loaded<G>,
    pub round: StoredRound<'a>,
    pub results: &'a GameTallies,
}

/// Names one hunt of the round, by places in the lineup.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub bot: usize,
    pub hider: usize,
    pub seat: Seat,
    /// The other bot, if the two played turn by turn.
    pub rival: Option<usize>,
}

/// Something that takes a board, or why the hider made none.
type OrNoBoard<T> = std::result::Result<T, String>;

impl<G: Game> Rerun<'_, G> {
    pub fn lone_hunt(&self, bot: usize, hider: usize, seat: Seat) -> Result<Story<G>> {
        let slot = Slot {
            bot,
            hider,
            seat,
            rival: None,
        };
        let (seeker, hider) = (self.label(bot), &self.results.lineup.hiders[hider].name);
        let (result, hunts) = match self.hunt(slot)? {
            Ok(hunt) => (format!("{seeker} {}.", deed(&hunt)), vec![hunt]),
            Err(reason) => (format!("{hider} made no legal board: {reason}"), Vec::new()),
        };
        Ok(Story {
            title: format!("{seeker} hunts a board of {hider}"),
            setting: format!("{}, seat {}", self.setting(), seat as u8),
            warnings: self.audit_hunt(slot, hunts.first())?,
            hunts,
            result,
        })
    }

    /// The game between `bots`, the starter first.
    pub fn game(&self, bots: [usize; 2]) -> Result<Story<G>> {
        let lineup = &self.results.lineup;
        let slots = Seat::BOTH.map(|seat| {
            let rival = bots[seat.other() as usize];
            Slot {
                bot: bots[seat as usize],
                hider: lineup.hider_of(rival),
                seat,
                rival: lineup.needs_duel(bots).then_some(rival),
            }
        });
        let is_outside = slots.iter().any(|&slot| self.is_outside(slot));
        let sides = match (lineup.needs_duel(bots), is_outside) {
            (true, false) => self.duel(slots)?,
            (true, true) => self.recorded_duel(slots)?,
            (false, _) => [self.hunt(slots[0])?, self.hunt(slots[1])?],
        };
        let failed = |seat, reason| {
            (
                Verdict::failed_board(seat),
                Vec::new(),
                format!("made no legal board: {reason}"),
            )
        };
        // The board that the second shoots at is the starter's, which is judged first.
        let (verdict, hunts, deed) = match sides {
            [_, Err(reason)] => failed(Seat::Starter, reason),
            [Err(reason), _] => failed(Seat::Second, reason),
            [Ok(starter), Ok(second)] => decide([starter, second]),
        };
        let [winner, loser] =
            [verdict.winner, verdict.winner.other()].map(|seat| self.label(bots[seat as usize]));
        let doer = if verdict.ending == Ending::Solved {
            "it"
        } else {
            loser
        };
        Ok(Story {
            title: format!("{} against {}", self.label(bots[0]), self.label(bots[1])),
            setting: format!("{}; {} starts", self.setting(), self.label(bots[0])),
            result: format!("{winner} wins: {doer} {deed}."),
            warnings: self.audit_game(slots, verdict)?,
            hunts,
        })
    }

    fn setting(&self) -> String {
        let (game, StoredRound { number, plan, .. }) = (&self.results.lineup.game, self.round);
        format!("{game}, seed {}, round {number}", plan.seed)
    }

    pub fn label(&self, bot: usize) -> &str {
        &self.results.lineup.bots[bot].label
    }

    pub fn is_outside(&self, slot: Slot) -> bool {
        let lineup = &self.results.lineup;
        lineup.is_outside(lineup.bots[slot.bot].seeker, slot.hider)
    }

    fn seeds(&self) -> RoundSeeds {
        RoundSeeds::of(self.round.plan.seed, self.round.number)
    }

    pub fn seeker(&self, bot: usize) -> Result<PreparedSeeker<G>> {
        let Loaded {
            game, catalogue, ..
        } = self.loaded;
        let lineup = &self.results.lineup;
        let prepared =
            catalogue.seeker(game, &lineup.seekers[lineup.bots[bot].seeker].spec.parse()?);
        Ok(prepared.map_err(|error| absent(self.label(bot), error))?.0)
    }

    pub fn hider(&self, hider: usize) -> Result<PreparedHider<G>> {
        let Loaded {
            game, catalogue, ..
        } = self.loaded;
        let hider = &self.results.lineup.hiders[hider];
        let prepared = catalogue.hider(game, &hider.profile.spec.parse()?);
        prepared.map_err(|error| absent(&hider.name, error))
    }

    /// A whole hunt, as if there were no rival.
    fn hunt(&self, slot: Slot) -> Result<OrNoBoard<Hunt<G>>> {
        if let Some(hunt) = self.recorded(slot)? {
            return Ok(Ok(hunt));
        }
        let board = match self.board(slot)? {
            Ok(_) if self.is_outside(slot) => return Err(self.unrecorded()),
            Ok(board) => board,
            Err(reason) => return Ok(Err(reason)),
        };
        let mut hunter = Hunter::new(&self.loaded.game, &self.seeker(slot.bot)?.prototype);
        let finish = hunter.hunt(&board, self.seeds().seeker(slot.seat));
        Ok(Ok(self.played(slot, board, &hunter.view, Some(finish))))
    }

    fn duel(&self, slots: [Slot; 2]) -> Result<[OrNoBoard<Hunt<G>>; 2]> {
        let boards = match [self.board(slots[0])?, self.board(slots[1])?] {
            [Ok(first), Ok(second)] => [first, second],
            _ => return self.without_duel(slots),
        };
        let seekers = [self.seeker(slots[0].bot)?, self.seeker(slots[1].bot)?];
        let mut hunters = [0, 1].map(|at| Hunter::new(&self.loaded.game, &seekers[at].prototype));
        let [starter, second] = &mut hunters;
        let (_, ender, finish) = duel([(0, starter), (1, second)].map(|(at, hunter)| Side {
            hunter,
            board: &boards[1 - at],
            seed: self.seeds().seeker(slots[at].seat),
            watches_rival: seekers[at].profile.watches_rival,
        }));
        Ok([0, 1].map(|at| {
            let finish = (at == ender as usize).then(|| finish.clone());
            Ok(self.played(slots[at], boards[at].clone(), &hunters[at].view, finish))
        }))
    }

    fn recorded_duel(&self, slots: [Slot; 2]) -> Result<[OrNoBoard<Hunt<G>>; 2]> {
        match [self.recorded(slots[0])?, self.recorded(slots[1])?] {
            [Some(starter), Some(second)] => Ok([Ok(starter), Ok(second)]),
            _ => self.without_duel(slots),
        }
    }

    /// The sides of a game that was not played turn by turn, as only a failed board excuses.
    fn without_duel(&self, slots: [Slot; 2]) -> Result<[OrNoBoard<Hunt<G>>; 2]> {
        let [starter, second] = slots.map(|slot| {
            self.hunt(Slot {
                rival: None,
                ..slot
            })
        });
        match [starter?, second?] {
            [Ok(_), Ok(_)] => Err(self.unrecorded()),
            sides => Ok(sides),
        }
    }

    fn board(&self, slot: Slot) -> Result<OrNoBoard<G::Board>> {
        let (game, lineup) = (&self.loaded.game, &self.results.lineup);
        if lineup.mode == Mode::GivenBoards {
            let path = self.round.folder.join(BOARDS_FILE);
            let board = solo::read_boards(game, &path)?
                .into_iter()
                .nth(self.round.number as usize);
            return board
                .map(Ok)
                .ok_or_else(|| Error::file("use", &path, "it has lost boards"));
        }
        if lineup.hiders[slot.hider].profile.is_outside {
            return self.failed_outside_board(slot).map(Err);
        }
        self.round.plan.games[self.round.game].check_draw::<G>()?;
        let mut concealer = Concealer::new(&self.hider(slot.hider)?.prototype);
        Ok(concealer
            .hide(game, self.seeds().target(slot.seat))
            .map_err(|error| error.to_string()))
    }

    /// Why an outside hider has no board on record.
    fn failed_outside_board(&self, slot: Slot) -> Result<String> {
        let lineup = &self.results.lineup;
        let owner = lineup.bots.iter().find(|bot| bot.hider == Some(slot.hider));
        let name = owner.map_or(&lineup.hiders[slot.hider].name, |bot| &bot.label);
        let listed = self.reason(name, |failure| {
            failure.turn == 0 && failure.seat == slot.seat.other()
        });
        let failures = self.results.tally.failures.get(name);
        let has_unlisted = failures.is_some_and(|all| all.count > all.listed.len() as u64);
        let unlisted =
            has_unlisted.then(|| "it failed too often for each reason to be kept".to_owned());
        listed.or(unlisted).ok_or_else(|| self.unrecorded())
    }

    /// The reason for the listed failure of `name` in this round that `is_wanted`.
    fn reason(&self, name: &str, is_wanted: impl Fn(&Failure) -> bool) -> Option<String> {
        let mut listed = self.results.tally.failures.get(name)?.listed.iter();
        let failure =
            listed.find(|failure| failure.round == self.round.number && is_wanted(failure));
        failure.map(|failure| failure.reason.clone())
    }

    /// The row of `slot` in hunts.csv or recorded.csv.
    pub fn row(&self, log: RowFile, slot: Slot) -> Result<Option<StoredRow>> {
        let seat = (slot.seat as u8).to_string();
        let wanted = [
            ("seat", seat.as_str()),
            ("bot", self.label(slot.bot)),
            ("hider", &self.results.lineup.hiders[slot.hider].name),
            ("rival", slot.rival.map_or("", |rival| self.label(rival))),
        ];
        self.round.find(log, &wanted)
    }

    fn recorded(&self, slot: Slot) -> Result<Option<Hunt<G>>> {
        let Some(row) = self.row(RowFile::Recorded, slot)? else {
            return Ok(None);
        };
        let path = self.round.folder.join(RowFile::Recorded.name());
        let within = |error: Error| {
            error.within(format_args!(
                "{}, round {}",
                path.display(),
                self.round.number
            ))
        };
        self.read_hunt(slot, &row).map(Some).map_err(within)
    }

    fn read_hunt(&self, slot: Slot, row: &StoredRow) -> Result<Hunt<G>> {
        let game = &self.loaded.game;
        let (board, moves) = (
            game.parse_board(row.get("board"))?,
            transcript::read(game, row.get("moves"))?,
        );
        let mut view = View::new(game);
        moves
            .turns
            .iter()
            .try_for_each(|turn| view.fire(&board, turn.shot))?;
        if view.turns() != moves.turns {
            return Err(Error::new(
                "the board does not give these answers, so the file is damaged",
            ));
        }
        let (hider, rival) = (
            &self.results.lineup.hiders[slot.hider].name,
            slot.rival.map(|rival| self.label(rival)),
        );
        let is_this = |failure: &Failure| {
            (
                failure.seat,
                failure.hider.as_ref(),
                failure.rival.as_deref(),
            ) == (slot.seat, Some(hider), rival)
        };
        Ok(Hunt {
            claim: moves.claim,
            ending: Ending::from_word(row.get("ending"))?,
            reason: self.reason(self.label(slot.bot), is_this),
            ..self.played(slot, board, &view, None)
        })
    }

    fn played(
        &self,
        slot: Slot,
        board: G::Board,
        view: &View<G>,
        finish: Option<Finish<G>>,
    ) -> Hunt<G> {
        let ending = finish.as_ref().map_or(Ending::Unfinished, Finish::ending);
        let (claim, reason) = match finish {
            Some(Finish::Claim { board, .. }) => (Some(*board), None),
            Some(Finish::Forfeit(error)) => (None, Some(error.to_string())),
            _ => (None, None),
        };
        Hunt {
            seeker: self.label(slot.bot).to_owned(),
            hider: self.results.lineup.hiders[slot.hider].name.clone(),
            board,
            turns: view.turns().to_vec(),
            claim,
            ending,
            reason,
        }
    }

    fn unrecorded(&self) -> Error {
        Error::new(format!(
            "{} lacks these moves, and an outside bot is never started for a replay; \
             restore the file",
            self.round.folder.join(RowFile::Recorded.name()).display()
        ))
    }
}

fn absent(name: &str, error: Error) -> Error {
    error.within(format_args!(
        "`{}` can be replayed only by a fogbench that has it",
        excerpt(name)
    ))
}

/// Ends the game between two hunts, and returns them with what the deciding side did.
fn decide<G: Game>(mut hunts: [Hunt<G>; 2]) -> (Verdict, Vec<Hunt<G>>, String) {
    let [starter, second] = hunts.each_ref().map(Hunt::outcome);
    let ended_by = |seat, ending| Verdict::ended_by(seat, ending, [starter.shots, second.shots]);
    let verdict = match (starter.ending, second.ending) {
        (ending, Ending::Unfinished) => ended_by(Seat::Starter, ending),
        (Ending::Unfinished, ending) => ended_by(Seat::Second, ending),
        _ => Verdict::between(starter, second),
    };
    let waiter = if verdict.ending == Ending::Solved {
        verdict.winner.other()
    } else {
        verdict.winner
    };
    hunts[waiter as usize].cut_short(verdict.shots[waiter as usize]);
    (hunts[0].hider, hunts[1].hider) = (hunts[1].seeker.clone(), hunts[0].seeker.clone());
    let deed = deed(&hunts[waiter.other() as usize]);
    (verdict, hunts.into(), deed)
}

/// How `hunt` ended, to follow its seeker's name.
fn deed<G: Game>(hunt: &Hunt<G>) -> String {
    let shots = counted(hunt.turns.len() as u64, "shot");
    match (hunt.ending, &hunt.reason) {
        (Ending::Solved, _) => format!("solved the board in {shots}"),
        (Ending::WrongClaim, _) => format!("made a wrong claim after {shots}"),
        (Ending::Forfeit, Some(reason)) => format!("forfeited after {shots}: {reason}"),
        (Ending::Forfeit, None) => format!("forfeited after {shots}"),
        (Ending::Unfinished, _) => format!("stopped after {shots}"),
    }
}
