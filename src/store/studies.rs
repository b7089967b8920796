//! What `exploit` and `analyse` found, and the files that hold it.

use std::io::Write;
use std::path::Path;

use fogbench_games::{Error, Phase, Result, Seat};

use super::cells::{self, number};
use super::tables::{estimate, text};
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
    /// The columns `seed` and `partial`.
    fn last_cells(&self) -> [String; 2] {
        [self.seed, self.is_partial.into()].map(|value| value.to_string())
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

impl From<Option<Estimate>> for Shots {
    /// A difference of means, which has no hunts of its own.
    fn from(mean: Option<Estimate>) -> Self {
        let solve_rate = None;
        Self { mean, solve_rate }
    }
}

/// The boards on which a seeker does worst.
#[derive(Clone, Debug)]
pub(crate) struct Weakness {
    pub subject: Subject,
    /// Whether every legal board was hunted.
    pub is_exact: bool,
    pub uses_chance: bool,
    pub hunts: u64,
    pub uniform: Shots,
    /// Each board with its shots, worst first. There is at least one.
    pub worst: Vec<(String, Shots)>,
}

impl Weakness {
    pub fn method(&self) -> &'static str {
        if self.is_exact { "exact" } else { "search" }
    }

    pub fn tables(&self) -> Vec<(&'static str, String)> {
        let Subject { game, bot, .. } = &self.subject;
        let (uniform, worst) = (self.uniform, self.worst[0].1);
        let row = [
            &[
                text(game),
                text(bot),
                self.method().into(),
                number(uniform.value()),
            ][..],
            &estimate(worst.mean),
            &[self.hunts.to_string()],
            &[uniform.solve_rate, worst.solve_rate].map(number),
            &self.subject.last_cells(),
        ];
        let columns = "game,bot,method,uniform_shots,worst_shots,worst_low,worst_high,hunts,\
                       uniform_solve_rate,worst_solve_rate,seed,partial";
        vec![("exploit.csv", csv(columns, [row.concat()]))]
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
pub(crate) struct Knowledge {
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

impl Knowledge {
    pub fn tables(&self) -> Vec<(&'static str, String)> {
        let names = [&self.subject.game, &self.hider, &self.subject.bot].map(|name| text(name));
        let means = [self.uniform, self.blind].map(|shots| number(shots.value()));
        let row = [
            &names[..],
            &[self.hunts.to_string()],
            &means,
            &estimate(self.informed.mean),
            &estimate(self.worth),
            &[self.uniform, self.blind, self.informed].map(|shots| number(shots.solve_rate)),
            &self.subject.last_cells(),
        ];
        let columns = "game,hider,bot,hunts,uniform_shots,blind_shots,informed_shots,informed_low,\
                       informed_high,worth,worth_low,worth_high,uniform_solve_rate,\
                       blind_solve_rate,informed_solve_rate,seed,partial";
        vec![("hider.csv", csv(columns, [row.concat()]))]
    }

    /// Each figure with its label.
    pub fn rows(&self) -> [(&'static str, Shots); 4] {
        [
            ("uniform boards", self.uniform),
            ("its boards, unknown", self.blind),
            ("its boards, known", self.informed),
            ("saved by knowing", self.worth.into()),
        ]
    }
}

/// The shots that a seeker's moves lost against a reference.
#[derive(Clone, Debug)]
pub(crate) struct Losses {
    pub subject: Subject,
    pub against: String,
    pub hunts: u64,
    /// The boards on which each move was played out.
    pub samples: u64,
    /// The game's phases, and then [`ALL_PHASES`].
    pub phases: Vec<PhaseLoss>,
    /// The seeker's mean shots, and the reference's on the same boards.
    pub shots: [f64; 2],
    /// The share of those hunts that each solved.
    pub solve_rates: [f64; 2],
    /// The difference of the two means.
    pub plain_gap: Option<Estimate>,
    /// The mean luck of a hunt.
    pub luck: Option<Estimate>,
    pub moves: Vec<JudgedMove>,
    /// Places in `moves`, each with its loss on new boards, worst first.
    pub worst: Vec<(usize, Estimate)>,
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
    pub round: u64,
    pub seat: Seat,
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
}

impl Losses {
    pub fn total(&self) -> Option<Estimate> {
        self.phases.last()?.lost
    }

    pub fn tables(&self) -> Vec<(&'static str, String)> {
        vec![self.totals(), self.each_move()]
    }

    pub fn totals(&self) -> (&'static str, String) {
        let row = |loss: &PhaseLoss| {
            let counted = [loss.phase.name.to_owned(), self.hunts.to_string()];
            let (lost, last) = (estimate(loss.lost), self.subject.last_cells());
            let solved = self.solve_rates.map(|rate| number(Some(rate)));
            [&self.names()[..], &counted, &lost, &solved, &last].concat()
        };
        let columns = "game,bot,against,phase,hunts,shots_lost,lost_low,lost_high,solve_rate,\
                       against_solve_rate,seed,partial";
        ("analysis.csv", csv(columns, self.phases.iter().map(row)))
    }

    fn each_move(&self) -> (&'static str, String) {
        let row = |judged: &JudgedMove| {
            let place =
                [judged.round, judged.seat as u64, judged.turn as u64].map(|n| n.to_string());
            let words = [judged.phase, &judged.played, &judged.answer, &judged.better].map(text);
            let figures =
                [judged.expected, judged.lost, judged.luck].map(|shots| number(Some(shots)));
            [&self.names()[..], &place, &words, &figures].concat()
        };
        let columns = "game,bot,against,round,seat,turn,phase,move,answer,reference_move,\
                       expected_shots,shots_lost,luck";
        ("moves.csv", csv(columns, self.moves.iter().map(row)))
    }

    fn names(&self) -> [String; 3] {
        [&self.subject.game, &self.subject.bot, &self.against].map(|name| text(name))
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

fn csv(columns: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let records = Vec::from_iter(rows.into_iter().flat_map(cells::record));
    format!("{columns}\n{}", String::from_utf8_lossy(&records))
}
