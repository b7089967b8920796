//! The results of a run, as rows with the columns of its CSV files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};

use crate::report;
use crate::stats::Estimate;
use crate::store::files::{disk, seal};
use crate::store::runs::folder;
use crate::store::tables::records::Records;
use crate::store::tables::summaries;
use crate::store::{Absentee, GameTallies, Matchup, Pairing, Plan, Standing};

/// What a tournament or a solo run found. Its rows hold the figures of the command's CSV files; a
/// rate or an interval that no round defines yet is NaN.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) games: Vec<GameTallies>,
    plan: Plan,
    folder: Option<PathBuf>,
    /// Why fewer rounds were played than asked for: a cancel, or a bot that kept failing.
    pub(crate) stop: Option<Error>,
    /// Whether the request forgives broken bots.
    pub(crate) keep_going: bool,
    pub(super) reused: u64,
}

impl Results {
    pub(super) fn new(plan: &Plan, games: Vec<GameTallies>, folder: Option<&Path>) -> Self {
        Self {
            games,
            plan: plan.clone(),
            folder: folder.map(Path::to_owned),
            stop: None,
            keep_going: plan.contest,
            reused: 0,
        }
    }

    /// Reads the run that is stored in `folder`, as far as it has been played. No bot is started.
    ///
    /// # Errors
    /// If the folder holds no run, or a damaged one.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let (plan, games) = folder::read(folder.as_ref())?;
        Ok(Self::new(&plan, games, Some(folder.as_ref())))
    }

    /// Where the run is stored, if anywhere.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The seed that repeats the run, given or drawn. That of a contest is a secret.
    pub fn seed(&self) -> u64 {
        self.plan.seed
    }

    /// Whether they are of all the rounds of the run, which a shard's are not.
    pub(crate) fn is_finished(&self) -> bool {
        let mut games = self.plan.games.iter().zip(&self.games);
        games.all(|(planned, game)| game.tally.rounds == planned.rounds)
    }

    /// How many hunts this call [took from an earlier run](crate::Tournament::reuse). A game that
    /// is played turn by turn counts as two.
    pub fn reused_hunts(&self) -> u64 {
        self.reused
    }

    /// The rows of standings.csv: game by game, the best bot first. A solo run has none.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        self.games.iter().flat_map(GameTallies::standings).collect()
    }

    /// The rows of pairs.csv: each bot against each rival. A solo run has none.
    pub fn pairings(&self) -> Vec<Pairing<'_>> {
        self.games.iter().flat_map(GameTallies::pairings).collect()
    }

    /// The rows of solo.csv: each bot's hunts of each hider's boards.
    pub fn matchups(&self) -> Vec<Matchup<'_>> {
        self.games.iter().flat_map(GameTallies::matchups).collect()
    }

    /// The rows of each CSV file that sums the run up, whether or not it was written.
    pub fn records(&self) -> Vec<Records> {
        summaries::all(self.plan.command, &self.games)
    }

    /// The page of the run's report. It offers commands only if the run has a folder.
    pub fn report(&self) -> String {
        report::report(&self.plan, &self.games, self.folder(), |_| false)
    }

    /// Writes the report's tables as Markdown and LaTeX, and its charts as SVG, into `folder`.
    /// Returns their paths.
    ///
    /// # Errors
    /// If no round has been played, or a file cannot be written. So is a file of such a name that
    /// is not an earlier export, unedited.
    pub fn export(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = folder.as_ref();
        let files = report::export::files(&self.plan, &self.games)?.into_iter();
        let files = Vec::from_iter(files.map(|(name, text)| (folder.join(name), text)));
        disk::create_folder(folder)?;
        seal::write_all(&files)?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// The bots that `keep_going` left out of a game, because they could not start or declined it.
    pub fn absentees(&self) -> Vec<Absentee<'_>> {
        self.games.iter().flat_map(GameTallies::absentees).collect()
    }

    /// The earliest failure of a bot, in the first game that has one. An absence comes first.
    pub fn first_failure(&self) -> Option<Error> {
        self.games.iter().find_map(|game| {
            let absence = game.absentees().next().map(|row| {
                Error::new(row.reason)
                    .broke(format_args!("`{}` is absent from {}", row.bot, row.game))
            });
            absence.or_else(|| Some(game.tally.first_failure(&game.lineup)?.1))
        })
    }
}

pub(super) fn value(estimate: Option<Estimate>) -> f64 {
    estimate.map_or(f64::NAN, |estimate| estimate.value)
}

pub(super) fn bounds(estimate: Option<Estimate>) -> RangeInclusive<f64> {
    estimate.map_or(f64::NAN..=f64::NAN, |estimate| estimate.low..=estimate.high)
}

/// Declares each column as a documented method, so that the fields stay free to change.
macro_rules! columns {
    ($row:ident: $type:ident { $($(#[$doc:meta])* $name:ident: $of:ty = $value:expr;)* }) => {
        impl<'a> $type<'a> {
            $($(#[$doc])* pub fn $name(&self) -> $of {
                let $row = self;
                $value
            })*
        }
    };
}

pub(super) use columns;

columns!(row: Standing {
    /// The game's name.
    game: &'a str = row.game;
    /// The bot's label.
    bot: &'a str = row.label;
    /// From 1; bots with equal wins share a rank.
    rank: usize = row.rank;
    /// The games that it played.
    games: u64 = row.games;
    /// The games that it won.
    wins: u64 = row.wins;
    /// The games that it lost by a failure.
    forfeits: u64 = row.forfeits;
    /// The share of its games that it won.
    win_rate: f64 = value(row.win_rate);
    /// The 95% interval of that share.
    win_interval: RangeInclusive<f64> = bounds(row.win_rate);
    /// Its rating: above the [anchor](crate::Tournament::anchor), or else about a mean of 0 over
    /// the bots of this game.
    elo: f64 = value(row.elo);
    /// The 95% interval of that rating.
    elo_interval: RangeInclusive<f64> = bounds(row.elo);
    /// Its mean shots on uniform boards. An unsolved hunt counts as one more than all the shots.
    mean_shots: Option<f64> = row.shots.mean();
    /// The share of those boards that it solved.
    solved_rate: f64 = row.hunts.solved_share().unwrap_or(f64::NAN);
});

columns!(row: Absentee {
    /// The game's name.
    game: &'a str = row.game;
    /// The bot's label.
    bot: &'a str = row.bot;
    /// Why it took no part.
    reason: &'a str = row.reason;
});

columns!(row: Pairing {
    /// The game's name.
    game: &'a str = row.game;
    /// The bot's label.
    bot: &'a str = row.bot;
    /// The rival's label.
    rival: &'a str = row.rival;
    /// The games between the two.
    games: u64 = row.games;
    /// Those that the bot won.
    wins: u64 = row.wins;
    /// Those that it won as the starter.
    wins_as_starter: u64 = row.wins_as_starter;
    /// The share that it won.
    win_rate: f64 = value(row.win_rate);
    /// The 95% interval of that share.
    win_interval: RangeInclusive<f64> = bounds(row.win_rate);
});

columns!(row: Matchup {
    /// The game's name.
    game: &'a str = row.game;
    /// The bot's label.
    bot: &'a str = row.bot;
    /// The hider's name.
    hider: &'a str = row.hider;
    /// The boards that were hunted.
    hunts: u64 = row.hunts.total();
    /// Those that were solved.
    solved: u64 = row.hunts.solved_count();
    /// The mean shots, where an unsolved hunt counts as one more than all the shots there are.
    mean_shots: Option<f64> = row.shots.mean();
    /// The 95% interval of that mean.
    shots_interval: RangeInclusive<f64> = bounds(row.interval);
    /// By number of shots, the hunts that were solved with that many, as in shots.csv.
    histogram: &'a [u64] = &row.hunts.solved;
});
