//! The contract that every seeker and hider must keep, as a test.

use super::matches::{Match, Seat};
use super::referee;
use crate::rules::ending::{Ending, Finish};
use crate::strategy::instance::{HiderInstance, SeekerInstance};
use crate::strategy::roles::Role;
use crate::strategy::{catalogue::Catalogue, declaration::UNIFORM};
use crate::{Error, Game, Result, Strategy, Turn, View, bail};

/// Tests, on a few boards of `game`, what every tournament relies on. A hider's boards are legal
/// and follow from the seed alone. A seeker makes only legal moves, remembers nothing of earlier
/// hunts, and copes with shots that it did not choose and, if it watches, with a rival.
/// Call it from a test of your own bot.
///
/// # Errors
/// A broken rule is of the kind [`BotBroke`](crate::ErrorKind::BotBroke), and a strategy that
/// refuses these rules gives its own error.
pub fn check_contract<G: Game>(game: &G, strategy: &Strategy<G>) -> Result<()> {
    check(game, strategy, 0).map(drop)
}

/// The same from `first_seed` on. It returns how the hunts ended, for a wrong claim is no breach.
pub fn check<G: Game>(game: &G, strategy: &Strategy<G>, first_seed: u64) -> Result<Vec<Ending>> {
    let (info, mut catalogue) = (&strategy.info, Catalogue::new([]));
    let mut uniform = HiderInstance::new(&catalogue.hider(game, &UNIFORM.parse()?)?);
    catalogue.add(strategy.clone());
    let mut endings = Vec::new();
    let breach = |seed| move |error: Error| error.broke(format!("`{}`, seed {seed}", info.name));
    if info.role == Role::Hider {
        let hider = catalogue.hider(game, &info.name.parse()?)?;
        let mut used = HiderInstance::new(&hider);
        for seed in first_seed..first_seed + 3 {
            check_hider(game, [&mut used, &mut HiderInstance::new(&hider)], seed)
                .map_err(breach(seed))?;
        }
        return Ok(endings);
    }
    let seeker = |options: &str| -> Result<_> {
        let spec = format!("{}{options}", info.name).parse()?;
        Ok(SeekerInstance::new(&catalogue.seeker(game, &spec)?.0))
    };
    let (mut used, mut blundering) = (seeker("")?, seeker(":blunder=0.4")?);
    for seed in first_seed..first_seed + if info.is_slow { 1 } else { 3 } {
        let mut hunts = Hunts {
            board: uniform.hide(game, !seed)?,
            view: View::new(game),
            endings: &mut endings,
            seed,
        };
        // Prepared anew, so that it shares no cache with the one that has played.
        let checked = hunts.check(&mut used, &mut seeker("")?, &mut blundering);
        checked.map_err(breach(seed))?;
        if used.watches_rival() {
            let mut play = Match::with_targets(game, [hunts.board, uniform.hide(game, seed)?]);
            play.play_out([&mut used, &mut blundering], [seed, !seed], || true);
            let mut finishes = Seat::BOTH.iter().filter_map(|&seat| play.finish(seat));
            if let Some(error) = finishes.find_map(Finish::failure) {
                return Err(breach(seed)(error.clone().within("against a rival")));
            }
        }
    }
    Ok(endings)
}

fn check_hider<G: Game>(game: &G, hiders: [&mut HiderInstance<G>; 2], seed: u64) -> Result<()> {
    let [used, fresh] = hiders.map(|hider| hider.hide(game, seed));
    let (board, text) = (used?, fresh?.to_string());
    game.check_board(&board)?;
    if board.to_string() != text {
        bail!("it made {board} and then {text}");
    } else if game.parse_board(&text)?.to_string() != text {
        bail!("{text} is read back as another board");
    }
    Ok(())
}

/// The hunts of one board.
struct Hunts<'a, G: Game> {
    board: G::Board,
    seed: u64,
    view: View<G>,
    endings: &'a mut Vec<Ending>,
}

impl<G: Game> Hunts<'_, G> {
    fn check(
        &mut self,
        used: &mut SeekerInstance<G>,
        fresh: &mut SeekerInstance<G>,
        blundering: &mut SeekerInstance<G>,
    ) -> Result<()> {
        // Handed half of another's hunt at once, as `advise` does.
        let turns = self.whole(blundering)?;
        self.view = View::after(self.view.game(), &turns[..turns.len() / 2])?;
        used.begin(self.seed);
        let finish = loop {
            let choice = used.choose(&self.view);
            if let Some(finish) = referee::judge(&self.board, &mut self.view, choice) {
                break finish;
            }
        };
        self.accept(finish)?;
        let turns = self.whole(used)?;
        // Move by move, so that nothing is taken from its queue.
        let finish = fresh.hunt_while(&self.board, &mut self.view, self.seed, &mut || true);
        finish.map_or(Ok(()), |finish| self.accept(finish))?;
        if turns != self.view.turns() {
            bail!(
                "its moves depend on an earlier hunt, which `begin` must forget, or it does not go on \
                 to choose the shots that it has `queued`"
            );
        }
        Ok(())
    }

    fn whole(&mut self, seeker: &mut SeekerInstance<G>) -> Result<Vec<Turn<G>>> {
        let finish = seeker.hunt(&self.board, &mut self.view, self.seed);
        self.accept(finish).map(|()| self.view.turns().to_vec())
    }

    fn accept(&mut self, finish: Finish<G>) -> Result<()> {
        self.endings.push(finish.ending());
        match finish {
            Finish::Forfeit(error) => Err(error.within(format_args!("after {:?}", self.view))),
            _ => Ok(()),
        }
    }
}
