//! Brings back a game or a hunt of a stored run: from its stored moves, or else from the seed.
//! Strategies come from the catalogue alone, which cannot start a command.

use fogbench_games::{
    Ending, Error, Finish, Game, HiderInstance, Hunt, HuntText, Match, PreparedHider,
    PreparedSeeker, Result, RoundSeeds, Seat, SeekerInstance, Side, View, bail, excerpt,
};

use crate::engine::prepare::bots::ConfiguredGame;
use crate::run::series::Series;
use crate::run::{Failure, Lineup, Mode, Purpose};
use crate::store::files::text_file;
use crate::store::tables::rows::RowFile;
use crate::store::{BOARDS_FILE, StoredRound};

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
    /// Which game of their series, if they played one.
    pub number: Option<u32>,
}

impl HuntKey {
    /// That number as a file has it.
    pub fn number_cell(&self) -> String {
        self.number
            .map_or(String::new(), |number| number.to_string())
    }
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
        purpose
            .key(self.round.plan.seed, self.lineup())
            .round(self.round.number)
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
        if keys[0].rival.is_none() {
            return Ok(judged([self.hunt(keys[0])?, self.hunt(keys[1])?]));
        }
        match [self.stored(keys[0])?, self.stored(keys[1])?] {
            [Some(starter), Some(second)] => Ok(Ok([starter, second])),
            _ if keys.iter().any(|&key| self.is_outside(key)) => self.without_match(keys),
            _ if keys[0].number.is_some() => self.play_series(keys),
            _ => self.play_match(keys),
        }
    }

    /// A whole hunt, as if there were no rival.
    pub fn hunt(&self, key: HuntKey) -> Result<OrNoBoard<Hunt<G>>> {
        let lineup = self.lineup();
        if !lineup.meets(lineup.bots[key.bot].seeker, key.hider) {
            bail!("in a fair run no bot of yours hunts its own boards; name another --hider");
        } else if let Some(hunt) = self.stored(key)? {
            return Ok(Ok(hunt));
        }
        let board = match self.board(key)? {
            Ok(_) if self.is_outside(key) => return Err(self.unrecorded()),
            Ok(board) => board,
            Err(reason) => return Ok(Err(reason)),
        };
        let (mut view, seed) = (View::new(&self.game.game), self.seeker_seed(key));
        let finish = SeekerInstance::new(&self.seeker(key.bot)?).hunt(&board, &mut view, seed);
        Ok(Ok(self.named(key, Hunt::new(&board, &view, Some(&finish)))))
    }

    fn play_match(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        let boards = match judged([self.board(keys[0])?, self.board(keys[1])?]) {
            Ok(boards) => boards,
            Err(failure) => return Ok(Err(failure)),
        };
        let mut play = Match::with_targets(&self.game.game, boards);
        let mut starter = SeekerInstance::new(&self.seeker(keys[0].bot)?);
        let mut second = SeekerInstance::new(&self.seeker(keys[1].bot)?);
        let seeds = keys.map(|key| self.seeker_seed(key));
        play.play_out([&mut starter, &mut second], seeds, || true);
        Ok(Ok(keys.map(|key| self.named(key, play.hunt(key.seat)))))
    }

    /// Plays their series again from its start, since each game rests on the earlier ones.
    fn play_series(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        let (lineup, plan) = (self.lineup(), self.round.plan);
        plan.games[self.round.game].check_draw::<G>()?;
        let series = Series::new(lineup, self.round.number, keys.map(|key| key.bot));
        let side = |bot| -> Result<_> {
            let (seeker, hider) = (self.seeker(bot)?, self.hider(lineup.hider_of(bot))?);
            Ok(Side::new(&seeker, &hider, lineup.pair_games() as u32))
        };
        let mut sides = [side(series.bots[0])?, side(series.bots[1])?];
        let mut play = |number| {
            series.play(
                (&self.game.game, lineup, plan.seed),
                &mut sides,
                number,
                || true,
            )
        };
        let number = keys[0].number.unwrap_or_default();
        (0..number).for_each(|earlier| drop(play(earlier)));
        Ok(match play(number) {
            Ok(play) => Ok(keys.map(|key| self.named(key, play.hunt(key.seat)))),
            Err((seat, error)) => Err((seat, error.to_string())),
        })
    }

    /// The sides of a game that was not played turn by turn, as only a failed board excuses.
    fn without_match(&self, keys: [HuntKey; 2]) -> Result<Sides<Hunt<G>>> {
        let failure = |key: HuntKey| match self.lineup().is_fair {
            _ if key.number.is_some() => Ok(self.failed_outside_board(key).map_or(Ok(()), Err)),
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
        let listed = self.reason(name, key, |failure| {
            (failure.turn, failure.seat, failure.rival.as_deref()) == (0, key.seat.other(), rival)
        });
        let failures = self.round.tallies.tally.failures.get(name);
        let has_unlisted = failures.is_some_and(|all| all.count > all.listed.len() as u64);
        let unlisted = has_unlisted.then(|| UNLISTED.to_owned());
        listed.or(unlisted).ok_or_else(|| self.unrecorded())
    }

    /// The reason for the listed failure of `name` in the round and game of `key` that `is_wanted`.
    fn reason(
        &self,
        name: &str,
        key: HuntKey,
        is_wanted: impl Fn(&Failure) -> bool,
    ) -> Option<String> {
        let mut listed = self.round.tallies.tally.failures.get(name)?.listed.iter();
        let failure = listed.find(|failure| {
            (failure.round, failure.number) == (self.round.number, key.number) && is_wanted(failure)
        });
        failure.map(|failure| failure.reason.clone())
    }

    /// The hunt of `key`, if any file has its moves.
    pub fn stored(&self, key: HuntKey) -> Result<Option<Hunt<G>>> {
        let (seat, number) = ((key.seat as u8).to_string(), key.number_cell());
        let wanted = [
            ("seat", seat.as_str()),
            ("bot", self.label(key.bot)),
            ("hider", self.hider_name(key)),
            ("rival", key.rival.map_or("", |rival| self.label(rival))),
            ("number", &number),
        ];
        // With or without the last column, that reads any recorded.csv.
        for file in [RowFile::SeriesRecorded, RowFile::Slow, RowFile::Hunts] {
            if let Some(row) = self.round.find(file, &wanted)? {
                let (path, round) = (self.round.folder.join(file.name()), self.round.number);
                let place = format!("{}, round {round}", path.display());
                let hunt = row.hunt().and_then(|hunt| self.read(key, &hunt));
                return hunt.map(Some).map_err(|error| error.within(place));
            }
        }
        Ok(None)
    }

    /// The hunt of `key` whose text is `stored`.
    pub fn read(&self, key: HuntKey, stored: &HuntText) -> Result<Hunt<G>> {
        let game = &self.game.game;
        let mut hunt = Hunt::read(game, &game.parse_board(&stored.board)?, &stored.moves)?;
        let (hider, rival) = (self.hider_name(key), key.rival.map(|it| self.label(it)));
        let is_this = |failure: &Failure| {
            let against = (failure.hider.as_ref(), failure.rival.as_deref());
            failure.seat == key.seat && against == (Some(hider), rival)
        };
        if stored.ending == Ending::Forfeit {
            let reason = self.reason(self.label(key.bot), key, is_this);
            let error = Error::new(reason.as_deref().unwrap_or(UNLISTED));
            hunt.finish = Some(Finish::Forfeit(error));
        } else if stored.ending != hunt.ending() {
            let ending = stored.ending;
            bail!("these moves do not end as `{ending}`, so the file is damaged");
        }
        Ok(self.named(key, hunt).with_remarks(stored.remarks.clone()))
    }

    fn named(&self, key: HuntKey, hunt: Hunt<G>) -> Hunt<G> {
        hunt.named(self.label(key.bot), self.hider_name(key))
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
