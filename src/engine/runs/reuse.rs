//! Decides what a run takes from an earlier one: the hunts and boards of the outside and slow
//! strategies that have not changed.

use std::path::Path;
use std::sync::Arc;

use super::sameness::{PLAYS_DIFFERENTLY, Side, check_same};
use crate::engine::events::Monitor;
use crate::engine::prepare::field::PreparedGame;
use crate::engine::request::{DEFAULT_SEED, Request};
use crate::error::{Error, Result, excerpt};
use crate::run::reuse::{Reuse, is_costly};
use crate::run::{Purpose, SeedKey};
use crate::store::earlier::EarlierRun;

/// Opens the run that `request` reuses, if its seeds are the request's. A fair request that names
/// no seed takes that run's secret one.
pub(super) fn open(request: &mut Request) -> Result<Option<Arc<EarlierRun>>> {
    let Some(folder) = &request.reuse else {
        return Ok(None);
    };
    let earlier = EarlierRun::open(folder).map_err(|error| refusal(folder, error))?;
    let (is_fair, seed) = (earlier.plan.fair, earlier.plan.seed);
    request.seed = request.seed.or(request.fair.then_some(seed));
    let fault = match (is_fair, request.fair) {
        (true, false) => "it was played with --fair, which draws other boards; add --fair".into(),
        (false, true) => "it was played without --fair, and so on other boards".into(),
        _ if request.seed.unwrap_or(DEFAULT_SEED) == seed => return Ok(Some(Arc::new(earlier))),
        (true, _) => "it has another seed; leave out --seed, and its own is taken".into(),
        (false, _) => format!("it has another seed, and so other boards; give --seed {seed}"),
    };
    Err(refusal(folder, fault))
}

fn refusal(folder: &Path, why: impl std::fmt::Display) -> Error {
    Error::file("reuse", folder, why).followed_by("Without --reuse every hunt is played")
}

/// Hands each of `games`, whose fingerprints are taken, what `earlier` has for it.
pub(super) fn attach(
    earlier: &Arc<EarlierRun>,
    games: &[PreparedGame],
    monitor: &Monitor,
) -> Result<()> {
    let stored = &earlier.plan.games;
    let counterpart = |game: &PreparedGame| {
        let now = &game.plan;
        let alike = (0..stored.len()).filter(|&at| {
            // The seeds of a fair run follow from the game's name.
            let has_seeds = !earlier.plan.fair || stored[at].name == now.name;
            has_seeds && (&stored[at].spec, stored[at].draw) == (&now.spec, now.draw)
        });
        alike.min_by_key(|&at| stored[at].name != now.name)
    };
    if games.iter().all(|game| counterpart(game).is_none()) {
        let played = stored.iter().map(|game| excerpt(&game.name));
        let played = Vec::from_iter(played).join(", ");
        let fault =
            format!("it has other games or rules, or an older board draw; it played {played}");
        return Err(refusal(&earlier.folder, fault));
    }
    for game in games {
        let (name, folder) = (&game.plan.name, earlier.folder.display());
        match counterpart(game) {
            Some(at) => Pair::new(earlier, at, game).attach(monitor),
            None => monitor.notice(format_args!(
                "{folder} has no {name}, so all of it is played"
            )),
        }
    }
    Ok(())
}

/// One game, then and now.
struct Pair<'a> {
    earlier: &'a Arc<EarlierRun>,
    /// Its place in the earlier run.
    at: usize,
    game: &'a PreparedGame,
    then: Side<'a>,
    now: Side<'a>,
}

impl<'a> Pair<'a> {
    fn new(earlier: &'a Arc<EarlierRun>, at: usize, game: &'a PreparedGame) -> Self {
        let side = |plan, lineup| Side { plan, lineup };
        Self {
            earlier,
            at,
            game,
            then: side(&earlier.plan.games[at], &earlier.tallies(at).lineup),
            now: side(&game.plan, game.field.lineup()),
        }
    }

    fn attach(&self, monitor: &Monitor) {
        let (then, now) = (self.then.lineup, self.now.lineup);
        let bots = Vec::from_iter((0..now.bots.len()).map(|bot| self.earlier_bot(bot)));
        self.announce(&bots, monitor);
        let timing = &self.earlier.tallies(self.at).timing;
        let bots = Vec::from_iter(bots.into_iter().map(Result::ok));
        let cost = |bot: &Option<usize>| bot.map(|bot| timing[then.bots[bot].seeker]);
        let hiders = now.hiders.iter().map(|hider| {
            let mut hiders = then.hiders.iter();
            hiders.position(|old| old.profile.spec == hider.profile.spec)
        });
        let hiders = Vec::from_iter(hiders);
        let takes_boards = hiders.iter().enumerate().map(|(new, old)| {
            old.is_some_and(|old| {
                let has_seeds = !now.is_fair || then.hiders[old].name == now.hiders[new].name;
                let same = check_same(self.then.hider_traits(old), self.now.hider_traits(new));
                is_costly(&now.hiders[new].profile) && has_seeds && same.is_ok()
            })
        });
        let (earlier, at) = (Arc::clone(self.earlier), self.at);
        self.game.field.reuse().get_or_init(|| Reuse {
            archive: Box::new(move |rounds| earlier.records(at, rounds)),
            costs: Vec::from_iter(bots.iter().map(|bot| cost(bot).unwrap_or_default())),
            bots,
            takes_boards: takes_boards.collect(),
            hiders: hiders.clone(),
            taken: 0.into(),
        });
    }

    /// The earlier bot whose moves stand for those of `bot`, or why there is none.
    fn earlier_bot(&self, bot: usize) -> Result<usize, &'static str> {
        let (then, now) = (self.then.lineup, self.now.lineup);
        let profile = &now.seekers[now.bots[bot].seeker];
        let is_namesake = |old: usize| then.bots[old].label == now.bots[bot].label;
        let alike = (0..then.bots.len()).filter(|&old| {
            let old_profile = &then.seekers[then.bots[old].seeker];
            // The seeds of a fair game follow from the labels.
            (old_profile.spec == profile.spec && old_profile.watches_rival == profile.watches_rival)
                && (is_namesake(old) || !now.is_fair)
        });
        let Some(old) = alike.min_by_key(|&old| !is_namesake(old)) else {
            return Err(match (0..then.bots.len()).any(is_namesake) {
                true => "its spec or its settings have changed",
                false => "it is new",
            });
        };
        check_same(self.then.seeker_traits(old), self.now.seeker_traits(bot))?;
        let is_program = self
            .now
            .first_sharer(bot)
            .is_some_and(|e| e.outside.is_some());
        if profile.is_slow && !profile.is_outside && !self.earlier.has_slow_hunts() {
            Err("that run did not keep its hunts")
        } else if is_costly(profile) && !is_program && !self.repeats_a_hunt(old, bot) {
            Err(PLAYS_DIFFERENTLY)
        } else {
            Ok(old)
        }
    }

    /// Whether `bot` plays the first stored hunt of `old` again. Code in this process has no file
    /// or version to show a change, and its probe may stop before the endgame.
    fn repeats_a_hunt(&self, old: usize, bot: usize) -> bool {
        let mut records = self.earlier.records(self.at, 0..1).into_iter();
        let first = records.find(|record| record.bot == old && record.rival.is_none());
        first.is_some_and(|record| {
            let seeds = SeedKey::new(self.earlier.plan.seed, self.now.lineup, Purpose::Hunts);
            let (seeker, seed) = (
                self.now.lineup.bots[bot].seeker,
                seeds.round(0).seeker(record.seat),
            );
            self.game.field.moves(seeker, &record.board, seed) == Some(record.moves)
        })
    }

    /// Says of each outside or slow bot whether its hunts are reused.
    fn announce(&self, bots: &[Result<usize, &str>], monitor: &Monitor) {
        let (now, folder) = (self.now.lineup, self.earlier.folder.display());
        let (mut reused, mut played) = (Vec::new(), String::new());
        for (bot, found) in now.bots.iter().zip(bots) {
            match (is_costly(&now.seekers[bot.seeker]), found) {
                (false, _) => {}
                (true, Ok(_)) => reused.push(format!("`{}`", bot.label)),
                (true, Err(why)) => played += &format!("\n  `{}` is played: {why}", bot.label),
            }
        }
        let whose = match reused.is_empty() {
            true => "no unchanged outside or slow bot".to_owned(),
            false => reused.join(", "),
        };
        monitor.notice(format_args!(
            "In {}, {folder} has the hunts of {whose}{played}",
            now.game
        ));
    }
}
