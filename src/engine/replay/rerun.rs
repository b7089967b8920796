//! Brings back a game or a hunt of a stored run: from the seed, or from an outside bot's record.
//! Strategies come from the catalogue alone, which cannot start a command.

use fogbench_games::written::moves;
use fogbench_games::{
    Ending, Error, Finish, Game, HiderInstance, Match, PreparedHider, PreparedSeeker, Result, Seat,
    SeekerInstance, View, bail, excerpt,
};

use crate::engine::prepare::bots::ConfiguredGame;
use crate::report::story::Hunt;
use crate::run::{Failure, Lineup, Mode, Purpose, RoundSeeds, SeedKey};
use crate::store::lookup::StoredRow;
use crate::store::rows::RowFile;
use crate::store::{BOARDS_FILE, StoredRound, text_file};

/// Stands for the reason of a failure that the run has counted but not listed.
const UNLISTED: &str = "it failed too often for each reason to be kept";

pub(crate) struct Rerun<'a, G: Game> {
    pub game: &'a ConfiguredGame<G>,
    pub round: StoredRound<'a>,
}

/// Names one hunt of the round, by places in the lineup.
#[derive(Clone, Copy)]
pub(crate) struct HuntKey {
    pub bot: usize,
    pub hider: usize,
    pub seat: Seat,
    /// The other bot, if the two played turn by turn.
    pub rival: Option<usize>,
}

/// Something that takes a board, or why the hider made none.
pub(super) type OrNoBoard<T> = std::result::Result<T, String>;

/// Both sides of a game, or the seat that made no board and why.
pub(super) type Sides<T> = std::result::Result<[T; 2], (Seat, String)>;

/// The board that the second shoots at is the starter's, which is judged first.
fn judged<T>([starter, second]: [OrNoBoard<T>; 2]) -> Sides<T> {
    let second = second.map_err(|reason| (Seat::Starter, reason))?;
    Ok([starter.map_err(|reason| (Seat::Second, reason))?, second])
}

impl<G: Game> Rerun<'_, G> {
    pub fn lineup(&self) -> &Lineup {
        &self.round.tallies.lineup
    }

    pub fn label(&self, bot: usize) -> &str {
        &self.lineup().bots[bot].label
    }

    pub fn hider_name(&self, key: HuntKey) -> &String {
        &self.lineup().hiders[key.hider].name
    }

    pub fn is_outside(&self, key: HuntKey) -> bool {
        let lineup = self.lineup();
        lineup.is_outside(lineup.bots[key.bot].seeker, key.hider)
    }

    /// The seeds of the game that `key` is a side of, or else those for the `lone` purpose.
    fn seeds(&self, key: HuntKey, lone: Purpose) -> RoundSeeds {
        let purpose = match (key.rival, key.seat) {
            (None, _) => lone,
            (Some(rival), Seat::Starter) => Purpose::Match([key.bot, rival]),
            (Some(rival), Seat::Second) => Purpose::Match([rival, key.bot]),
        };
        SeedKey::new(self.round.plan.seed, self.lineup(), purpose).round(self.round.number)
    }

    fn seeker_seed(&self, key: HuntKey) -> u64 {
        self.seeds(key, Purpose::Hunts).seeker(key.seat)
    }

    pub fn seeker(&self, bot: usize) -> Result<PreparedSeeker<G>> {
        let lineup = self.lineup();
        let spec = lineup.seekers[lineup.bots[bot].seeker].spec.parse()?;
        let prepared = self.game.catalogue.seeker(&self.game.game, &spec);
        Ok(prepared.map_err(|error| absent(self.label(bot), error))?.0)
    }

    pub fn hider(&self, hider: usize) -> Result<PreparedHider<G>> {
        let hider = &self.lineup().hiders[hider];
        let prepared = self.game.built_in_hider(&hider.profile.spec);
        prepared.map_err(|error| absent(&hider.name, error))
    }

    /// The two hunts of a game, whole unless it was played turn by turn.
    pub fn sides(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        match (keys[0].rival, keys.iter().any(|&key| self.is_outside(key))) {
            (Some(_), false) => self.play_match(keys),
            (Some(_), true) => self.recorded_match(keys),
            (None, _) => Ok(judged([self.hunt(keys[0])?, self.hunt(keys[1])?])),
        }
    }

    /// A whole hunt, as if there were no rival.
    pub fn hunt(&self, key: HuntKey) -> Result<OrNoBoard<Hunt<G>>> {
        if !self
            .lineup()
            .meets(self.lineup().bots[key.bot].seeker, key.hider)
        {
            bail!("in a fair run no bot of yours hunts its own boards; name another --hider");
        } else if let Some(hunt) = self.recorded(key)? {
            return Ok(Ok(hunt));
        }
        let board = match self.board(key)? {
            Ok(_) if self.is_outside(key) => return Err(self.unrecorded()),
            Ok(board) => board,
            Err(reason) => return Ok(Err(reason)),
        };
        let (mut view, seed) = (View::new(&self.game.game), self.seeker_seed(key));
        let finish = SeekerInstance::new(&self.seeker(key.bot)?).hunt(&board, &mut view, seed);
        Ok(Ok(self.played(key, board, &view, Some(finish))))
    }

    fn play_match(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        let boards = match judged([self.board(keys[0])?, self.board(keys[1])?]) {
            Ok(boards) => boards,
            Err(failure) => return Ok(Err(failure)),
        };
        let mut play = Match::with_targets(&self.game.game, boards);
        let seeker = |key: HuntKey| {
            self.seeker(key.bot)
                .map(|ready| SeekerInstance::new(&ready))
        };
        let seeds = keys.map(|key| self.seeker_seed(key));
        let seekers = [&mut seeker(keys[0])?, &mut seeker(keys[1])?];
        play.play_out(seekers, seeds, || true);
        Ok(Ok(keys.map(|key| {
            let board = play.target(key.seat).clone();
            let finish = play.finish(key.seat).cloned();
            self.played(key, board, play.view(key.seat), finish)
        })))
    }

    fn recorded_match(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        match [self.recorded(keys[0])?, self.recorded(keys[1])?] {
            [Some(starter), Some(second)] => Ok(Ok([starter, second])),
            _ => self.without_match(keys),
        }
    }

    /// The sides of a game that was not played turn by turn, as only a failed board excuses.
    fn without_match(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        let failure = |key: HuntKey| match self.lineup().is_fair {
            // An outside hider's board is on record only as a part of the game.
            true => Ok(self.board(key).map_or(Ok(()), |board| board.map(drop))),
            false => Ok::<_, Error>(self.hunt(HuntKey { rival: None, ..key })?.map(drop)),
        };
        match judged([failure(keys[0])?, failure(keys[1])?]) {
            Ok(_) => Err(self.unrecorded()),
            Err(failure) => Ok(Err(failure)),
        }
    }

    fn board(&self, key: HuntKey) -> Result<OrNoBoard<G::Board>> {
        let (game, lineup) = (&self.game.game, self.lineup());
        if lineup.mode == Mode::GivenBoards {
            let path = self.round.folder.join(BOARDS_FILE);
            let boards = text_file::read_boards(game, &path)?;
            let board = boards.into_iter().nth(self.round.number as usize).map(Ok);
            return board.ok_or_else(|| Error::file("use", &path, "it has lost boards"));
        }
        if lineup.hiders[key.hider].profile.is_outside {
            return self.failed_outside_board(key).map(Err);
        }
        self.round.plan.games[self.round.game].check_draw::<G>()?;
        let mut hider = HiderInstance::new(&self.hider(key.hider)?);
        let seeds = self.seeds(key, Purpose::Boards(key.hider));
        let board = hider.hide(game, seeds.target(key.seat));
        Ok(board.map_err(|error| error.to_string()))
    }

    /// Why an outside hider has no board on record.
    fn failed_outside_board(&self, key: HuntKey) -> Result<String> {
        let lineup = self.lineup();
        let owner = lineup.bots.iter().find(|bot| bot.hider == Some(key.hider));
        let owner = key.rival.map(|rival| &lineup.bots[rival]).or(owner);
        let name = owner.map_or(&lineup.hiders[key.hider].name, |bot| &bot.label);
        let rival = key.rival.map(|_| self.label(key.bot));
        let listed = self.reason(name, |failure| {
            (failure.turn, failure.seat, failure.rival.as_deref()) == (0, key.seat.other(), rival)
        });
        let failures = self.round.tallies.tally.failures.get(name);
        let has_unlisted = failures.is_some_and(|all| all.count > all.listed.len() as u64);
        let unlisted = has_unlisted.then(|| UNLISTED.to_owned());
        listed.or(unlisted).ok_or_else(|| self.unrecorded())
    }

    /// The reason for the listed failure of `name` in this round that `is_wanted`.
    fn reason(&self, name: &str, is_wanted: impl Fn(&Failure) -> bool) -> Option<String> {
        let mut listed = self.round.tallies.tally.failures.get(name)?.listed.iter();
        let failure =
            listed.find(|failure| failure.round == self.round.number && is_wanted(failure));
        failure.map(|failure| failure.reason.clone())
    }

    /// The row of `key` in hunts.csv or recorded.csv.
    pub fn row(&self, file: RowFile, key: HuntKey) -> Result<Option<StoredRow>> {
        let seat = (key.seat as u8).to_string();
        let wanted = [
            ("seat", seat.as_str()),
            ("bot", self.label(key.bot)),
            ("hider", self.hider_name(key)),
            ("rival", key.rival.map_or("", |rival| self.label(rival))),
        ];
        self.round.find(file, &wanted)
    }

    fn recorded(&self, key: HuntKey) -> Result<Option<Hunt<G>>> {
        let Some(row) = self.row(RowFile::Recorded, key)? else {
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
        self.read_hunt(key, &row).map(Some).map_err(within)
    }

    fn read_hunt(&self, key: HuntKey, row: &StoredRow) -> Result<Hunt<G>> {
        let game = &self.game.game;
        let board = game.parse_board(row.get("board"))?;
        let moves = moves::read(game, row.get("moves"))?;
        let mut view = View::new(game);
        for turn in &moves.turns {
            view.fire(&board, turn.shot)?;
        }
        if view.turns() != moves.turns {
            bail!("the board does not give these answers, so the file is damaged");
        }
        let hider = self.hider_name(key);
        let rival = key.rival.map(|rival| self.label(rival));
        let is_this = |failure: &Failure| {
            let against = (failure.hider.as_ref(), failure.rival.as_deref());
            failure.seat == key.seat && against == (Some(hider), rival)
        };
        let finish = match (Ending::from_word(row.get("ending"))?, moves.claim) {
            (Ending::Unfinished, _) => None,
            (Ending::Forfeit, _) => {
                let reason = self.reason(self.label(key.bot), is_this);
                Some(Finish::Forfeit(Error::new(
                    reason.unwrap_or(UNLISTED.to_owned()),
                )))
            }
            (ending, Some(claim)) => Some(Finish::Claim {
                board: Box::new(claim),
                right: ending == Ending::Solved,
            }),
            (_, None) => Some(Finish::LastShot),
        };
        Ok(self.played(key, board, &view, finish))
    }

    fn played(
        &self,
        key: HuntKey,
        board: G::Board,
        view: &View<G>,
        finish: Option<Finish<G>>,
    ) -> Hunt<G> {
        Hunt {
            seeker: self.label(key.bot).to_owned(),
            hider: self.hider_name(key).clone(),
            board,
            turns: view.turns().to_vec(),
            finish,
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
