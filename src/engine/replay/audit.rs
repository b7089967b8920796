//! Checks a replay against what the run wrote down, since a built-in bot may have changed since.

use fogbench_games::{Ending, Game, Hunt, Result, Role, Verdict, excerpt};

use super::rerun::{HuntKey, Rerun};
use crate::engine::prepare::fingerprints;
use crate::run::Mode;
use crate::run::field::Field;
use crate::store::bots::fingerprint::Fingerprint;
use crate::store::tables::rows::RowFile;

impl<G: Game> Rerun<'_, G> {
    /// The warnings about a game that has now come to `verdict`.
    pub fn audit_game(&self, keys: [HuntKey; 2], verdict: Verdict) -> Result<Vec<String>> {
        let labels = keys.map(|key| self.label(key.bot));
        let number = keys[0].number_cell();
        let wanted = [
            ("starter", labels[0]),
            ("second", labels[1]),
            ("number", &number),
        ];
        let row = self.round.find(RowFile::SeriesGames, &wanted)?;
        let [first, second] = verdict.shots.map(|shots| shots.to_string());
        let winner = labels[verdict.winner as usize];
        let now = [winner, verdict.ending.word(), &first, &second];
        let columns = ["winner", "ending", "starter_shots", "second_shots"];
        let then = row.as_ref().map(|row| columns.map(|name| row.get(name)));
        let difference = then.filter(|then| *then != now).map(|then| {
            let [winner, ending, first, second] = then.map(excerpt);
            format!("games.csv has a win for `{winner}` ({ending}) at {first} shots to {second}")
        });
        self.warnings(difference, &keys)
    }

    /// The warnings about a whole hunt, which is `None` if the hider has now failed.
    pub fn audit_hunt(&self, key: HuntKey, hunt: Option<&Hunt<G>>) -> Result<Vec<String>> {
        let seeker = self.lineup().bots[key.bot].seeker;
        let worst = &self.round.tallies.tally.hunts[seeker][key.hider].worst;
        let now = hunt.map(|hunt| (hunt.ending() == Ending::Solved, hunt.turns.len() as u32));
        let place = (self.round.number, key.seat);
        let listed = worst.iter().find(|then| (then.round, then.seat) == place);
        let listed = listed.filter(|then| now != Some((then.solved, then.shots)));
        let listed = listed.map(|then| {
            let ending = if then.solved { "solved" } else { "unsolved" };
            format!("the run has it {ending} after {} shots", then.shots)
        });
        self.warnings(listed, &[key])
    }

    /// The warning for a `difference` from the record, or else for each changed strategy.
    fn warnings(&self, difference: Option<String>, keys: &[HuntKey]) -> Result<Vec<String>> {
        if let Some(difference) = difference {
            return Ok(vec![format!(
                "this is not the recorded result, so a bot has changed since the run: {difference}"
            )]);
        }
        let mut warnings = Vec::new();
        for &key in keys {
            // A failed board leaves no moves, but an outside bot is not there to be probed.
            let is_outside = |it: &HuntKey| self.is_outside(*it);
            if is_outside(&key)
                || key.rival.is_some() && keys.iter().any(is_outside)
                || self.stored(key)?.is_some()
            {
                continue;
            }
            for name in self.changed_strategies(key)? {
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

    /// The names of the seeker and the hider of `key`, if they have changed.
    fn changed_strategies(&self, key: HuntKey) -> Result<Vec<&str>> {
        let lineup = self.lineup();
        let mut field = Field::new(&self.game.game, &lineup.game, Mode::Solo);
        let first_user = lineup.bots_with_seeker(lineup.bots[key.bot].seeker).next();
        let seeker = first_user.map_or("", |bot| &bot.label);
        field.add_bot(seeker, self.seeker(key.bot)?, None);
        let mut probed = vec![(Role::Seeker, seeker)];
        if lineup.mode != Mode::GivenBoards {
            let hider = &lineup.hiders[key.hider].name;
            field.add_hider(hider, self.hider(key.hider)?);
            probed.push((Role::Hider, hider));
        }
        let stored = &self.round.plan.games[self.round.game];
        let changed = probed.into_iter().filter(|&(role, name)| {
            let change = |then: &Fingerprint| match fingerprints::probed(&field, role, 0, name) {
                Ok(now) => then.change(&now).is_some(),
                Err(_) => true,
            };
            stored.fingerprint(role, name).is_some_and(change)
        });
        Ok(changed.map(|(_, name)| name).collect())
    }
}
