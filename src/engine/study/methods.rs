//! The methods of [`Tournament`] that study a seeker.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

use fogbench_games::{ErrorKind, Result, bail};

use super::context::Studied;
use super::findings::{Analysis, Exploit, HiderExploit};
use super::stored_hunts;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::abilities::AnyGame;
use crate::engine::input::config;
use crate::engine::request::{Destination, Request};
use crate::engine::tournament::Tournament;
use crate::store::RunFolder;
use crate::store::runs::layout;
use crate::store::tables::studies;

impl Tournament {
    /// Has [`exploit`](Self::exploit) search, with a budget of this many hunts.
    pub fn hunts(self, hunts: u64) -> Self {
        self.set("hunts", hunts.to_string())
    }

    /// Sets the seeker that [`analyse`](Self::analyse) measures against, written like a bot.
    pub fn against(self, spec: impl AsRef<str>) -> Self {
        self.set("against", spec.as_ref())
    }

    /// Has [`analyse`](Self::analyse) judge the hunts in a run's folder, a saved game or a list of
    /// moves. The one [`bot`](Self::bot) is then a label there, and is not started.
    pub fn stored(mut self, path: impl Into<PathBuf>) -> Self {
        self.request.study.stored = Some(path.into());
        self
    }

    /// Sets the number of boards on which [`analyse`](Self::analyse) plays each move out.
    pub fn samples(self, boards: u64) -> Self {
        self.set("samples", boards.to_string())
    }

    /// Finds the boards on which one bot does worst in one game, as `fogbench exploit` does.
    /// With [`exact`](Self::exact) it hunts every legal board, or refuses.
    ///
    /// ```
    /// let tiny = fogbench::Tournament::new().game("classic:size=4x1,fleet=2");
    /// let found = tiny.bot("density").exploit()?;
    /// assert!(found.is_exact() && found.worst_shots() > found.uniform_shots());
    /// # Ok::<(), fogbench::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run), but any failure of the bot is one, and names the board. So is a
    /// bot that does better on a board that it has seen. Whatever was finished by then is in the
    /// folder, and in the error's [`findings`](crate::Error::findings).
    pub fn exploit(&self) -> Result<Exploit> {
        whole(self.study(|game, request| game.exploit(request))?, Exploit)
    }

    /// Measures what knowing one [`hider`](Self::hider) is worth, as `fogbench exploit --hider` does:
    /// to one bot that takes `prior=`, or else to `posterior` or `entropy`.
    ///
    /// # Errors
    /// As for [`exploit`](Self::exploit).
    pub fn exploit_hider(&self) -> Result<HiderExploit> {
        let studied = self.study(|game, request| game.exploit_hider(request))?;
        whole(studied, HiderExploit)
    }

    /// Finds the shots that each move of one bot loses against a reference seeker, as
    /// `fogbench analyse` does.
    ///
    /// ```
    /// let torpedo = fogbench::Tournament::new().game("torpedo").rounds(10).samples(20);
    /// let found = torpedo.bot("random").against("density").analyse()?;
    /// assert!(*found.lost_interval().start() > 5.0);
    /// # Ok::<(), fogbench::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exploit`](Self::exploit).
    pub fn analyse(&self) -> Result<Analysis> {
        whole(self.study(|game, request| game.analyse(request))?, Analysis)
    }

    /// Refuses its one bot if that does better on a board that it has seen, as the studies do.
    #[doc(hidden)]
    pub fn check_forgets(&self) -> Result<()> {
        self.study(|game, request| game.check_forgets(request))
    }

    /// Does the `work` in the one game that is named, or else in the first default game that suits.
    pub(crate) fn study<T>(&self, work: fn(&dyn AnyGame, &Request) -> Result<T>) -> Result<T> {
        if self.request.reuse.is_some() || !self.request.anchors.is_empty() {
            bail!("`reuse` and `anchor` are for a run, not a study; leave them out");
        }
        let mut request = config::apply(self.checked()?, None, &self.registry)?;
        stored_hunts::settle_game(&mut request)?;
        match &request.out {
            Destination::Nowhere => {}
            Destination::Dated => studies::check_writable(Path::new(layout::DATED_RUNS))?,
            Destination::Folder(out) => {
                RunFolder::check_free(out).and_then(|()| studies::check_writable(out))?;
            }
        }
        let in_game = |name: &str| {
            let game = self.registry.load_as(name, request.game(name).spec())?;
            work(&*game, &request)
        };
        match request.game_names()[..] {
            [name] => in_game(name),
            [] => {
                let [first, second] = DEFAULT_GAMES;
                let is_refusal = |error: &crate::Error| error.kind() == ErrorKind::Unsupported;
                match in_game(first) {
                    Err(refusal) if is_refusal(&refusal) => in_game(second)
                        .map_err(|error| if is_refusal(&error) { refusal } else { error }),
                    found => found,
                }
            }
            _ => bail!("a study takes one game at a time; name it with --game"),
        }
    }
}

/// The `findings` of a study that ended well, or else its error with them in it.
fn whole<T, F>(mut studied: Studied<T>, findings: fn(Studied<T>) -> F) -> Result<F>
where
    F: Any + Send + Sync + RefUnwindSafe,
{
    match studied.error.take() {
        Some(error) => Err(error.with_findings(findings(studied))),
        None => Ok(findings(studied)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::mean_of;

    /// One long analysis stands for 1,000 short ones, since each would pay for `posterior`'s openings.
    #[test]
    #[ignore = "takes two minutes"]
    fn the_interval_covers_the_exact_gap_of_torpedo_95_times_in_100() {
        let pair = Tournament::new()
            .game("torpedo")
            .bot("posterior")
            .against("density");
        let moves = pair
            .rounds(10_000)
            .samples(4)
            .analyse()
            .unwrap()
            .0
            .found
            .moves;
        let hunts = moves.chunk_by(|_, next| next.turn > 1);
        let totals = Vec::from_iter(hunts.map(|hunt| hunt.iter().map(|it| it.lost).sum::<f64>()));
        let intervals = totals.chunks(20).filter_map(mean_of);
        let covered = intervals
            .filter(|it| (it.low..=it.high).contains(&(23.7049 - 23.6483)))
            .count();
        assert!((930..=970).contains(&covered), "{covered} of 1000");
    }
}
