//! `--resume`: the stored plan fills in whatever the command line leaves open.

use std::path::Path;

use super::args::RunArgs;
use super::setup::{Particulars, Request};
use super::terminal;
use crate::error::{Error, Result};
use crate::store::entrant::Entrant;
use crate::store::folder::RunFolder;
use crate::store::layout::BOARDS_FILE;
use crate::store::plan::{GamePlan, Plan};
pub(super) use crate::store::shell::path_word;
use crate::store::{difference, layout};

/// What a command line and its config ask for.
#[derive(Clone)]
pub(super) struct Wish {
    pub args: RunArgs,
    pub request: Request,
    pub summary_only: bool,
}

/// The folder of the run to go on with, if `wish` is to resume one.
pub(super) fn folder_of(wish: &Wish) -> Result<Option<&Path>> {
    let Some(out) = wish.args.out.as_deref().filter(|_| wish.args.resume) else {
        return Ok(None);
    };
    if layout::holds_run(out) {
        return Ok(Some(out));
    }
    let out = out.display();
    if wish.args.who.games.is_empty() && wish.request.bots.is_empty() {
        return Err(Error::new(format!(
            "{out} holds no run to resume; check the path, or start one without --resume"
        )));
    }
    // So that one command line serves a job that is started again and again.
    terminal::tell(format_args!("{out} holds no run yet, so it starts now"));
    Ok(None)
}

/// The plan of the run in `out`, which `wish` may go on with.
pub(super) fn stored_plan(out: &Path, wish: &Wish) -> Result<Plan> {
    let plan = Plan::read_to_continue(out)?;
    let fault = if plan.exact {
        "is from `solo --exact`, which cannot be resumed; run it again in another --out".to_owned()
    } else if plan.command != wish.request.kind {
        let command = plan.command.word();
        format!("is from `fogbench {command}`; resume it with that command")
    } else if wish.args.rounds.is_some() && plan.games.iter().any(|game| game.boards.is_some()) {
        format!("has one round for each board in its {BOARDS_FILE}; leave out --rounds")
    } else if layout::awaits_merge(out) && wish.args.shard.is_none() {
        "is in shards; name one with --shard I/N, or join them with `fogbench merge`".to_owned()
    } else {
        return Ok(plan);
    };
    Err(Error::new(format!("the run in {} {fault}", out.display())))
}

/// The request that sets up `game` as it was in the run of `plan` in `folder`.
pub(super) fn request(plan: &Plan, game: &GamePlan, folder: &Path) -> Request {
    Request {
        hiders: game.hiders.clone(),
        boards: game.boards.as_ref().map(|_| folder.join(BOARDS_FILE)),
        each_hunt: plan.each_hunt,
        ..Request::new(plan.command, game.bots.clone(), Some(game.rounds))
    }
}

impl Wish {
    /// This wish, with all that it leaves open as in the run `stored` in `folder`.
    pub fn filled_in(&self, stored: &Plan, folder: &Path) -> Self {
        let mut wish = self.clone();
        wish.summary_only |= stored.summary_only;
        wish.args.how.seed.get_or_insert(stored.seed);
        if wish.args.who.games.is_empty() {
            wish.args.who.games = stored.games.iter().map(|g| g.name.clone()).collect();
        }
        let choose = |given: Vec<Entrant>, stored: Vec<Entrant>| {
            let mut entrants = if given.is_empty() { stored } else { given };
            self.args.who.allowance.impose(&mut entrants);
            entrants
        };
        // The first that fits a game's name counts, so these come before the config's.
        for game in &stored.games {
            let (_, given) = self.request.for_game(&game.name);
            let kept = request(stored, game, folder);
            wish.request.each_hunt |= kept.each_hunt;
            wish.request.boards = wish.request.boards.or(kept.boards);
            let particulars = Particulars {
                name: game.name.clone(),
                spec: self.own_spec(&game.name).unwrap_or(&game.spec).clone(),
                rounds: given.rounds.or(kept.rounds),
                bots: choose(given.bots, kept.bots),
                hiders: choose(given.hiders, kept.hiders),
            };
            wish.request.particulars.insert(0, particulars);
        }
        wish
    }

    /// Writes each spec in `plan` that came from `stored` as it stands there. A later release
    /// may spell it with further options, and the fingerprints tell if it plays otherwise.
    pub fn keep_spellings(&self, plan: &mut Plan, stored: &Plan) {
        let games = plan.games.iter_mut().zip(&stored.games);
        for (game, stored) in games.filter(|(game, stored)| game.name == stored.name) {
            if self.own_spec(&game.name).is_none() {
                game.spec.clone_from(&stored.spec);
            }
            let (_, given) = self.request.for_game(&game.name);
            for (given, entrants, stored) in [
                (given.bots, &mut game.bots, &stored.bots),
                (given.hiders, &mut game.hiders, &stored.hiders),
            ] {
                for (entrant, stored) in
                    entrants.iter_mut().zip(stored).filter(|_| given.is_empty())
                {
                    entrant.spec.clone_from(&stored.spec);
                    entrant.hider_label.clone_from(&stored.hider_label);
                }
            }
        }
    }

    /// The spec that the config gives to the game called `name`.
    fn own_spec(&self, name: &str) -> Option<&String> {
        let mut games = self.request.particulars.iter();
        games.find(|game| game.name == name).map(|game| &game.spec)
    }
}

/// `stored`, with the rounds of `asked` where those are more. Any other difference is refused.
pub(super) fn extended(folder: &RunFolder, stored: &Plan, asked: &Plan) -> Result<Plan> {
    let mut plan = stored.clone();
    for (game, asked) in plan.games.iter_mut().zip(&asked.games) {
        if game.boards.is_none() {
            game.rounds = game.rounds.max(asked.rounds);
        }
    }
    let asked = Plan {
        format: stored.format,
        version: stored.version.clone(),
        ..asked.clone()
    };
    difference::refuse_any(folder.path(), &plan, &asked).map(|()| plan)
}

/// The command that goes on with the run of `wish` in `out`.
pub(super) fn command(wish: &Wish, out: &Path) -> String {
    let mut command = format!("fogbench {} --resume", wish.request.kind.word());
    if let Some(shard) = wish.args.shard {
        command += &format!(" --shard {shard}");
    }
    if wish.args.keep_going {
        command += " --keep-going";
    }
    format!("{command} --out {}", path_word(out))
}
