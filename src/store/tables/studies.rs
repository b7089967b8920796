//! What `exploit` and `analyse` found, and the files that hold it.

use std::io::Write;
use std::path::Path;
use std::slice;

use fogbench_games::{Bits, Error, Phase, Result, Seat};

use super::records::{Columns, Records};
use crate::stats::Estimate;

pub(crate) const WORST_FILE: &str = "worst.txt";
/// What marks the findings of a study that was stopped.
pub(crate) const PARTIAL: &str =
    "Partial: the study was stopped, and this is what it had finished.";
/// The phase that stands for the whole hunt.
pub(crate) const ALL_PHASES: Phase = Phase {
    name: "all",
    meaning: "in the whole hunt",
};

/// Who was studied, and where.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub game: String,
    /// The game's canonical spec.
    pub rules: String,
    pub bot: String,
    pub seed: u64,
    /// Whether the study was stopped before its end.
    pub is_partial: bool,
}

impl Subject {
    /// Adds the columns `seed` and `partial`, which come last.
    fn close<R>(&self, columns: Columns<'_, R>) -> Records {
        columns
            .seed(self.seed)
            .whole("partial", &|_| self.is_partial.into())
            .done()
    }
}

/// A mean of shots in which unsolved hunts are charged, with the share of the hunts that were solved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shots {
    pub mean: Option<Estimate>,
    pub solve_rate: Option<f64>,
}

impl Shots {
    pub fn value(self) -> Option<f64> {
        self.mean.map(|mean| mean.value)
    }
}

/// The boards on which a seeker does worst.
#[derive(Clone, Debug)]
pub(crate) struct WorstBoards {
    pub subject: Subject,
    /// Whether every legal board was hunted.
    pub is_exact: bool,
    pub uses_chance: bool,
    pub hunts: u64,
    pub uniform: Shots,
    /// Each board with its shots, worst first. There is at least one.
    pub worst: Vec<(String, Shots)>,
}

impl WorstBoards {
    pub fn records(&self) -> Vec<Records> {
        let columns = Columns::of("exploit", slice::from_ref(self))
            .text("game", &|it| &it.subject.game)
            .text("bot", &|it| &it.subject.bot)
            .text("method", &|it| if it.is_exact { "exact" } else { "search" })
            .number("uniform_shots", &|it| it.uniform.value())
            .estimate("worst_shots", "worst", &|it| it.worst[0].1.mean)
            .whole("hunts", &|it| it.hunts)
            .number("uniform_solve_rate", &|it| it.uniform.solve_rate)
            .number("worst_solve_rate", &|it| it.worst[0].1.solve_rate);
        vec![self.subject.close(columns)]
    }

    /// The text of [`WORST_FILE`], in which a comment gives each board's shots.
    pub fn boards(&self) -> String {
        let places = if self.uses_chance { 2 } else { 0 };
        let line = |(board, shots): &(String, Shots)| match shots.value().zip(shots.solve_rate) {
            Some((mean, 1.0)) => format!("{board}  # {mean:.places$} shots\n"),
            Some((mean, rate)) => {
                let solved = (100.0 * rate).floor();
                format!("{board}  # {mean:.places$} shots, {solved}% solved\n")
            }
            None => format!("{board}  # not measured\n"),
        };
        let mark = self.subject.is_partial.then(|| format!("# {PARTIAL}\n"));
        mark.into_iter()
            .chain(self.worst.iter().map(line))
            .collect()
    }
}

/// What knowing a hider is worth to a seeker.
#[derive(Clone, Debug)]
pub(crate) struct HiderWorth {
    pub subject: Subject,
    pub hider: String,
    pub hunts: u64,
    /// The seeker's shots on uniform boards, and on the hider's before and after it knows that.
    pub uniform: Shots,
    pub blind: Shots,
    pub informed: Shots,
    /// The difference of the last two, board by board.
    pub worth: Option<Estimate>,
}

impl HiderWorth {
    pub fn records(&self) -> Vec<Records> {
        let columns = Columns::of("hider", slice::from_ref(self))
            .text("game", &|it| &it.subject.game)
            .text("hider", &|it| &it.hider)
            .text("bot", &|it| &it.subject.bot)
            .whole("hunts", &|it| it.hunts)
            .number("uniform_shots", &|it| it.uniform.value())
            .number("blind_shots", &|it| it.blind.value())
            .estimate("informed_shots", "informed", &|it| it.informed.mean)
            .estimate("worth", "worth", &|it| it.worth)
            .number("uniform_solve_rate", &|it| it.uniform.solve_rate)
            .number("blind_solve_rate", &|it| it.blind.solve_rate)
            .number("informed_solve_rate", &|it| it.informed.solve_rate);
        vec![self.subject.close(columns)]
    }
}

/// The shots that a seeker's moves lost against a reference.
#[derive(Clone, Debug)]
pub(crate) struct MoveLosses {
    pub subject: Subject,
    pub against: String,
    pub hunts: u64,
    /// The boards on which each move was played out.
    pub samples: u64,
    /// The game's phases, and then [`ALL_PHASES`].
    pub phases: Vec<PhaseLoss>,
    /// The seeker's mean shots, and the reference's on the same boards. This and the next two are
    /// only of hunts that ran to their own end, with no rival to cut them short.
    pub shots: Option<[f64; 2]>,
    /// The share of those hunts that each solved.
    pub solve_rates: Option<[f64; 2]>,
    /// The difference of the two means.
    pub plain_gap: Option<Estimate>,
    /// The mean luck of a hunt.
    pub luck: Option<Estimate>,
    pub moves: Vec<JudgedMove>,
    /// Places in `moves`, each with its loss on new boards, worst first.
    pub worst: Vec<(usize, Estimate)>,
    /// For stored hunts, or those of a costly bot.
    pub grades: Vec<Grade>,
}

/// One figure of a bot's play, beside what a random shot and the best play would make of it.
#[derive(Clone, Debug)]
pub(crate) struct Grade {
    /// The heading that it stands under.
    pub topic: &'static str,
    /// Its name in files.
    pub measure: String,
    pub meaning: String,
    pub value: f64,
    pub interval: Option<Estimate>,
    pub random: Option<f64>,
    pub reference: Option<f64>,
}

/// Which hunt of a run a move is of.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub round: u64,
    pub seat: Seat,
    pub hider: String,
    /// Empty unless the game was played turn by turn.
    pub rival: String,
    /// The game, in a series.
    pub number: Option<u32>,
}

impl Place {
    /// That of a hunt with no rival in round 0.
    pub fn first(seat: Seat, hider: &str) -> Self {
        Self {
            round: 0,
            seat,
            hider: hider.to_owned(),
            rival: String::new(),
            number: None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PhaseLoss {
    pub phase: Phase,
    /// The mean moves of a hunt in this phase.
    pub moves: f64,
    /// The mean shots that they lost together.
    pub lost: Option<Estimate>,
}

#[derive(Clone, Debug)]
pub(crate) struct JudgedMove {
    pub place: Place,
    /// From 1.
    pub turn: usize,
    pub phase: &'static str,
    pub played: String,
    /// Empty for a claim or a forfeit.
    pub answer: String,
    pub better: String,
    pub expected: f64,
    pub lost: f64,
    pub luck: f64,
    pub random_lost: Option<f64>,
    pub bits: Option<Bits>,
}

impl MoveLosses {
    pub fn total(&self) -> Option<Estimate> {
        self.phases.last()?.lost
    }

    pub fn records(&self) -> Vec<Records> {
        let totals = self
            .named(Columns::of("analysis", &self.phases))
            .text("phase", &|row| row.phase.name)
            .whole("hunts", &|_| self.hunts)
            .estimate("shots_lost", "lost", &|row| row.lost)
            .number("solve_rate", &|_| self.solve_rates.map(|rates| rates[0]))
            .number("against_solve_rate", &|_| {
                self.solve_rates.map(|rates| rates[1])
            });
        let moves = self
            .named(Columns::of("moves", &self.moves))
            .whole("round", &|row| row.place.round)
            .whole("seat", &|row| row.place.seat as u64)
            .whole("turn", &|row| row.turn as u64)
            .text("phase", &|row| row.phase)
            .text("move", &|row| &row.played)
            .text("answer", &|row| &row.answer)
            .text("reference_move", &|row| &row.better)
            .number("expected_shots", &|row| Some(row.expected))
            .number("shots_lost", &|row| Some(row.lost))
            .number("luck", &|row| Some(row.luck))
            .only_if(!self.grades.is_empty())
            .text("hider", &|row| &row.place.hider)
            .text("rival", &|row| &row.place.rival)
            .optional("number", &|row| row.place.number.map(u64::from))
            .number("random_lost", &|row| row.random_lost)
            .number("bits", &|row| Some(row.bits?.played))
            .number("best_bits", &|row| Some(row.bits?.best));
        let grades = self
            .named(Columns::of("grades", &self.grades))
            .text("measure", &|row| &row.measure)
            .number("value", &|row| Some(row.value))
            .bounds("value", &|row| row.interval)
            .number("random", &|row| row.random)
            .number("reference", &|row| row.reference);
        let mut all = vec![self.subject.close(totals), moves.done()];
        all.extend((!self.grades.is_empty()).then(|| grades.done()));
        all
    }

    fn named<'a, R>(&'a self, columns: Columns<'a, R>) -> Columns<'a, R> {
        columns
            .text("game", &|_| &self.subject.game)
            .text("bot", &|_| &self.subject.bot)
            .text("against", &|_| &self.against)
    }
}

/// The name of the page that replays the `rank`th worst board or move, from 0.
pub(crate) fn replay_file(rank: usize) -> String {
    format!("replay-{}.html", rank + 1)
}

/// Refuses a `folder` that could not be made or written to. It makes nothing, so nothing is left
/// behind however the study ends.
pub(crate) fn check_writable(folder: &Path) -> Result<()> {
    let exists = |path: &&Path| path.symlink_metadata().is_ok();
    let nearest = folder.ancestors().find(exists).unwrap_or(Path::new("."));
    let tried = tempfile::tempfile_in(nearest).and_then(|mut file| file.write_all(b"\n"));
    // Without the name of the temporary file, which would only puzzle.
    let cause = |error: std::io::Error| format!("{}; choose another --out", error.kind());
    tried.map_err(|error| Error::file("write results to", folder, cause(error)))
}
