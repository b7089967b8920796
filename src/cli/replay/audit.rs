//! Checks a replay against what the run wrote down, since a built-in bot may have changed since.

use super::rerun::{Rerun, Slot};
use crate::error::{Result, excerpt};
use crate::game::referee::Verdict;
use crate::game::{Ending, Game};
use crate::report::story::Hunt;
use crate::run::field::{AnyField, Field};
use crate::run::lineup::Mode;
use crate::run::probe::Subject;
use crate::run::transcript;
use crate::store::fingerprint::{ProbedAs, probe_digest};
use crate::store::rows::RowFile;

impl<G: Game> Rerun<'_, G> {
    /// The warnings about a game that has now come to `verdict`.
    pub fn audit_game(&self, slots: [Slot; 2], verdict: Verdict) -> Result<Vec<String>> {
        let labels = slots.map(|slot| self.label(slot.bot));
        let row = self.round.find(
            RowFile::Games,
            &[("starter", labels[0]), ("second", labels[1])],
        )?;
        let [first, second] = verdict.shots.map(|shots| shots.to_string());
        let now = [
            labels[verdict.winner as usize],
            verdict.ending.word(),
            &first,
            &second,
        ];
        let difference = row.and_then(|row| {
            let then =
                ["winner", "ending", "starter_shots", "second_shots"].map(|column| row.get(column));
            let [winner, ending, first, second] = then.map(excerpt);
            (then != now).then(|| {
                format!(
                    "games.csv has a win for `{winner}` ({ending}) at {first} shots to {second}"
                )
            })
        });
        self.warnings(difference, &slots)
    }

    /// The warnings about a whole hunt, which is `None` if the hider has now failed.
    pub fn audit_hunt(&self, slot: Slot, hunt: Option<&Hunt<G>>) -> Result<Vec<String>> {
        let difference = self.row(RowFile::Hunts, slot)?.and_then(|row| {
            let is_same = hunt.is_some_and(|hunt| {
                let moves = transcript::write(&hunt.turns, hunt.claim.as_ref());
                row.get("board") == hunt.board.to_string() && row.get("moves") == moves
            });
            let shots = excerpt(row.get("shots"));
            (!is_same).then(|| format!("hunts.csv has other moves, with {shots} shots"))
        });
        let seeker = self.results.lineup.bots[slot.bot].seeker;
        let mut worst = self.results.tally.hunts[seeker][slot.hider].worst.iter();
        let now = hunt.map(|hunt| (hunt.ending == Ending::Solved, hunt.turns.len() as u32));
        let listed = worst.find(|then| (then.round, then.seat) == (self.round.number, slot.seat));
        let listed = listed
            .filter(|then| now != Some((then.solved, then.shots)))
            .map(|then| {
                let ending = if then.solved { "solved" } else { "unsolved" };
                format!("the run has it {ending} after {} shots", then.shots)
            });
        self.warnings(difference.or(listed), &[slot])
    }

    /// The warning for a `difference` from the record, or else for each changed strategy.
    fn warnings(&self, difference: Option<String>, slots: &[Slot]) -> Result<Vec<String>> {
        if let Some(difference) = difference {
            return Ok(vec![format!(
                "this is not the recorded result, so a bot has changed since the run: {difference}"
            )]);
        }
        let is_recorded = |slot: &Slot| match slot.rival {
            Some(_) => slots.iter().any(|&slot| self.is_outside(slot)),
            None => self.is_outside(*slot),
        };
        let mut warnings = Vec::new();
        for &slot in slots.iter().filter(|slot| !is_recorded(slot)) {
            for name in self.changed_strategies(slot)? {
                let name = excerpt(name);
                warnings.push(format!(
                    "`{name}` has changed since the run, so these may not be the moves that were \
                     played"
                ));
            }
        }
        warnings.dedup();
        Ok(warnings)
    }

    /// The names of the seeker and the hider of `slot`, if they play their probes differently now.
    fn changed_strategies(&self, slot: Slot) -> Result<Vec<&str>> {
        let lineup = &self.results.lineup;
        let mut field = Field::new(&self.loaded.game, &lineup.game, Mode::Solo);
        let first_user = lineup.bots_with_seeker(lineup.bots[slot.bot].seeker).next();
        let seeker = first_user.map_or("", |bot| &bot.label);
        field.add_bot(seeker, self.seeker(slot.bot)?, None);
        let mut subjects = vec![(ProbedAs::Seeker, seeker, Subject::Seeker(0))];
        if lineup.mode != Mode::GivenBoards {
            let hider = &lineup.hiders[slot.hider].name;
            subjects.push((
                ProbedAs::Hider,
                hider,
                Subject::Hider(field.add_hider(hider, self.hider(slot.hider)?)),
            ));
        }
        let stored = &self.round.plan.games[self.round.game].fingerprints;
        let changed = subjects.into_iter().filter(|&(ref role, name, subject)| {
            let print = stored
                .iter()
                .find(|print| print.role == *role && print.name == name);
            let then = print.and_then(|print| print.probe.as_ref());
            then.is_some_and(|then| probe_digest(field.probe(subject)).as_ref() != Some(then))
        });
        Ok(changed.map(|(_, name, _)| name).collect())
    }
}
