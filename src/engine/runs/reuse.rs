//! Decides what a run takes from an earlier one: the hunts and boards of the outside and slow
//! strategies that have not changed.

use std::path::Path;
use std::sync::Arc;

use fogbench_games::{Error, Result, Role, excerpt};

use crate::engine::events::Monitor;
use crate::engine::prepare::field::PreparedGame;
use crate::engine::prepare::program::settings_key;
use crate::engine::request::Request;
use crate::run::reuse::{Reuse, is_worth_reading};
use crate::run::{Lineup, Purpose};
use crate::store::bots::bot_files;
use crate::store::bots::fingerprint::PLAYS_DIFFERENTLY;
use crate::store::runs::earlier::EarlierRun;
use crate::store::runs::shown;
use crate::store::{Entrant, GamePlan};

/// Opens the run that `request` reuses, and has the request play on its boards.
pub(super) fn open(request: &mut Request) -> Result<Option<Arc<EarlierRun>>> {
    let Some(folder) = &request.reuse else {
        return Ok(None);
    };
    let earlier = EarlierRun::open(folder).map_err(|error| refusal(folder, error))?;
    let (is_fair, seed) = (earlier.plan.fair, earlier.plan.seed);
    let fault = if request.series.or(earlier.plan.series).is_some() {
        "series have no hunts that could serve again"
    } else if shown::were_shown(folder) {
        "feedback pages, its own or those of a run that reused it, have shown its boards"
    } else if request.fair && !is_fair {
        "it was played without --fair, and so on other boards"
    } else if *request.seed.get_or_insert(seed) != seed {
        "it has another seed; leave out --seed, and its own is taken"
    } else {
        (request.fair, request.shares_boards) = (is_fair, !is_fair);
        return Ok(Some(Arc::new(earlier)));
    };
    Err(refusal(folder, fault))
}

/// Whether the shared boards of `earlier`, which did no harm there, would give one of the bots of
/// `games` a sight of a board.
pub(super) fn would_spoil(earlier: &EarlierRun, request: &Request, games: &[PreparedGame]) -> bool {
    let then = (0..earlier.plan.games.len()).map(|at| &earlier.tallies(at).lineup);
    let mut now = games.iter().map(|game| game.field.lineup());
    let is_exposed = now.any(Lineup::repeats_boards) && !then.clone().any(Lineup::repeats_boards);
    let is_guessable = request.is_contest && !then.clone().any(Lineup::may_remember);
    !earlier.plan.fair && request.stored.is_none() && (is_exposed || is_guessable)
}

fn refusal(folder: &Path, why: impl std::fmt::Display) -> Error {
    Error::file("reuse", folder, why).followed_by("Without --reuse every hunt is played")
}

/// The place in `earlier` of the game with the rules and the boards of `now`.
pub(super) fn counterpart(earlier: &EarlierRun, now: &GamePlan) -> Option<usize> {
    let stored = &earlier.plan.games;
    let alike = (0..stored.len()).filter(|&at| {
        // The seeds of a fair run follow from the game's name.
        let has_seeds = !earlier.plan.fair || stored[at].name == now.name;
        has_seeds && (&stored[at].spec, stored[at].draw) == (&now.spec, now.draw)
    });
    alike.min_by_key(|&at| stored[at].name != now.name)
}

/// Hands each of `games`, whose fingerprints are taken, what `earlier` has for it.
pub(super) fn attach(
    earlier: &Arc<EarlierRun>,
    games: &[PreparedGame],
    monitor: &Monitor,
) -> Result<()> {
    let stored = &earlier.plan.games;
    let counterpart = |game: &PreparedGame| counterpart(earlier, &game.plan);
    if games.iter().all(|game| counterpart(game).is_none()) {
        let played = stored.iter().map(|game| excerpt(&game.name));
        let played = Vec::from_iter(played).join(", ");
        let fault =
            format!("it has other games or rules, or an older board draw; it played {played}");
        return Err(refusal(&earlier.folder, fault));
    }
    for game in games {
        let (name, folder) = (&game.plan.name, earlier.folder.display());
        let Some(at) = counterpart(game) else {
            monitor.notice(format!("{folder} has no {name}, so all of it is played"));
            continue;
        };
        let side = |plan, lineup| Side { plan, lineup };
        let pair = Pair {
            earlier,
            at,
            game,
            then: side(&stored[at], &earlier.tallies(at).lineup),
            now: side(&game.plan, game.field.lineup()),
        };
        pair.attach(monitor);
    }
    Ok(())
}

/// One game in one run.
#[derive(Clone, Copy)]
struct Side<'a> {
    plan: &'a GamePlan,
    lineup: &'a Lineup,
}

impl<'a> Side<'a> {
    fn program(self, role: Role, at: usize) -> Option<&'a Entrant> {
        self.plan.strategy(self.lineup, role, at).1
    }

    /// The spec and the settings of a strategy.
    fn key(self, role: Role, at: usize) -> String {
        let built_in = || self.lineup.profile(role, at).spec.clone();
        self.program(role, at).map_or_else(built_in, settings_key)
    }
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

impl Pair<'_> {
    fn attach(&self, monitor: &Monitor) {
        let (then, now) = (self.then.lineup, self.now.lineup);
        let bots = Vec::from_iter((0..now.bots.len()).map(|bot| self.earlier_bot(bot)));
        self.announce(&bots, monitor);
        let timing = &self.earlier.tallies(self.at).timing;
        let bots = Vec::from_iter(bots.into_iter().map(Result::ok));
        let cost = |bot: &Option<usize>| bot.map(|bot| timing[then.bots[bot].seeker]);
        let hiders = (0..now.hiders.len()).map(|new| {
            let key = self.now.key(Role::Hider, new);
            let alike =
                (0..then.hiders.len()).filter(|&old| self.then.key(Role::Hider, old) == key);
            alike.min_by_key(|&old| then.hiders[old].name != now.hiders[new].name)
        });
        let hiders = Vec::from_iter(hiders);
        let takes_boards = hiders.iter().enumerate().map(|(new, old)| {
            old.is_some_and(|old| {
                let has_seeds = !now.is_fair || then.hiders[old].name == now.hiders[new].name;
                is_worth_reading(&now.hiders[new].profile)
                    && has_seeds
                    && self.hides_alike(old, new)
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

    /// Why the strategy with the place `new` cannot be taken for the one that had the place `old`.
    fn doubt(&self, role: Role, old: usize, new: usize) -> Option<String> {
        let [then, now] = [(self.then, old), (self.now, new)].map(|(side, at)| {
            let (name, program) = side.plan.strategy(side.lineup, role, at);
            let version = program.and_then(Entrant::version);
            Some((side.plan.fingerprint(role, name)?, version))
        });
        let Some(((then, old_version), (now, version))) = then.zip(now) else {
            return Some("it has no fingerprint".to_owned());
        };
        // The script of a bot that has been added beside it is none of its own.
        let mut now = now.clone();
        let program = self.now.program(role, new);
        let own = program.map(Entrant::named_files).unwrap_or_default();
        let is_own = |file: &String| own.iter().any(|own| bot_files::key(own) == *file);
        let programs = self.now.plan.entrants().flat_map(Entrant::programs);
        for script in programs.flat_map(Entrant::named_files) {
            let file = bot_files::key(&script);
            if !then.files.contains_key(&file) && !is_own(&file) {
                now.ignores.insert(file);
            }
        }
        let raised = (old_version != version).then(|| "its version has changed".to_owned());
        then.doubt(&now, version.is_some()).or(raised)
    }

    fn hides_alike(&self, old: usize, new: usize) -> bool {
        let seeker = |side: Side<'_>, at| Some(side.lineup.bots[side.lineup.owner_of(at)?].seeker);
        // A stored run may have the files of a hider only in the fingerprint of its bot.
        let name = &self.then.lineup.hiders[old].name;
        let print = self.then.plan.fingerprint(Role::Hider, name);
        let lacks_files = self.then.program(Role::Hider, old).is_some()
            && print.is_some_and(|print| print.covers.is_none());
        let owners = seeker(self.then, old).zip(seeker(self.now, new));
        let owners = owners.filter(|_| lacks_files);
        self.doubt(Role::Hider, old, new).is_none()
            && owners.is_none_or(|(old, new)| self.doubt(Role::Seeker, old, new).is_none())
    }

    /// The earlier bot whose moves stand for those of `bot`, or why there is none.
    fn earlier_bot(&self, bot: usize) -> Result<usize, String> {
        let (then, now) = (self.then.lineup, self.now.lineup);
        let seeker = now.bots[bot].seeker;
        let (profile, key) = (&now.seekers[seeker], self.now.key(Role::Seeker, seeker));
        let is_namesake = |old: usize| then.bots[old].label == now.bots[bot].label;
        let alike = (0..then.bots.len()).filter(|&old| {
            let seeker = then.bots[old].seeker;
            // The seeds of a fair game follow from the labels.
            (is_namesake(old) || !now.is_fair)
                && then.seekers[seeker].watches_rival == profile.watches_rival
                && self.then.key(Role::Seeker, seeker) == key
        });
        let Some(old) = alike.min_by_key(|&old| !is_namesake(old)) else {
            return Err(match (0..then.bots.len()).any(is_namesake) {
                true => "its spec or its settings have changed".into(),
                false => "it is new".into(),
            });
        };
        if let Some(doubt) = self.doubt(Role::Seeker, then.bots[old].seeker, seeker) {
            return Err(doubt);
        }
        let is_program = self.now.program(Role::Seeker, seeker).is_some();
        if profile.is_slow && !profile.is_outside && !self.earlier.has_slow_hunts() {
            Err("that run did not keep its hunts".into())
        } else if is_worth_reading(profile) && !is_program && !self.repeats_a_hunt(old, bot) {
            Err(PLAYS_DIFFERENTLY.into())
        } else {
            Ok(old)
        }
    }

    /// Whether `bot` plays the first stored hunt of `old` again. The probe of a slow bot or a
    /// function may stop before the endgame.
    fn repeats_a_hunt(&self, old: usize, bot: usize) -> bool {
        let mut records = self.earlier.records(self.at, 0..1).into_iter();
        let first = records.find(|record| record.bot == old && record.rival.is_none());
        first.is_some_and(|record| {
            let seeds = Purpose::Hunts.key(self.earlier.plan.seed, self.now.lineup);
            let seeker = self.now.lineup.bots[bot].seeker;
            let seed = seeds.round(0).seeker(record.seat);
            self.game.field.moves(seeker, &record.hunt.board, seed) == Some(record.hunt.moves)
        })
    }

    /// Says of each outside or slow bot whether its hunts are reused.
    fn announce(&self, bots: &[Result<usize, String>], monitor: &Monitor) {
        let (now, folder) = (self.now.lineup, self.earlier.folder.display());
        let (mut reused, mut played) = (Vec::new(), String::new());
        for (bot, found) in now.bots.iter().zip(bots) {
            match (is_worth_reading(&now.seekers[bot.seeker]), found) {
                (false, _) => {}
                (true, Ok(_)) => reused.push(format!("`{}`", bot.label)),
                (true, Err(why)) => played += &format!("\n  `{}` is played: {why}", bot.label),
            }
        }
        let whose = match reused.is_empty() {
            true => {
                "nothing to reuse; it keeps the hunts of outside and slow bots alone".to_owned()
            }
            false => format!("the hunts of {}", reused.join(", ")),
        };
        let game = &now.game;
        let text = format!("In {game}, {folder} has {whose}{played}");
        monitor.notice(text);
    }
}
