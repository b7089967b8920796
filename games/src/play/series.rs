//! The games of a series, between two bots that may remember.

use super::matches::{Match, Seat};
use crate::strategy::instance::{HiderInstance, SeekerInstance};
use crate::{Ending, Error, Game, Memory, PreparedHider, PreparedSeeker, Remark, Result, View};

/// One bot's own copies of its seeker and its hider, for one series.
pub struct Side<G: Game> {
    pub seeker: SeekerInstance<G>,
    /// `None` where the seeker hides too, so that one memory serves both.
    hider: Option<HiderInstance<G>>,
    games: u32,
    /// A panic between two games, which forfeits the next.
    lapse: Option<Error>,
}

/// The seeds of one side in one game.
#[derive(Clone, Copy)]
pub struct SideSeeds {
    pub hider: u64,
    pub seeker: u64,
}

impl<G: Game> Side<G> {
    /// A bot that remembers nothing yet, at the start of a series of so many `games`.
    pub fn new(seeker: &PreparedSeeker<G>, hider: &PreparedHider<G>, games: u32) -> Self {
        let mut instance = SeekerInstance::new(seeker);
        let is_one = seeker.profile.author == hider.profile.author && instance.learns();
        let mut side = Self {
            seeker: instance,
            hider: (!is_one).then(|| HiderInstance::new(hider)),
            games,
            lapse: None,
        };
        side.forget();
        side
    }

    /// Plays the next game, with the starter first in both lists, for as long as `goes_on` says.
    /// An error names the seat that made no board.
    pub fn play(
        game: &G,
        mut sides: [&mut Self; 2],
        seeds: [SideSeeds; 2],
        goes_on: impl Fn() -> bool,
    ) -> Result<Match<G>, (Seat, Error)> {
        let mut board_of = |seat: Seat| {
            let side = &mut *sides[seat as usize];
            let board = side.hide(game, seeds[seat as usize].hider);
            board
                .inspect_err(|_| side.forget())
                .map_err(|it| (seat, it))
        };
        let of_starter = board_of(Seat::Starter)?;
        let mut play = Match::with_targets(game, [board_of(Seat::Second)?, of_starter]);
        let seekers = sides.each_mut().map(|side| &mut side.seeker);
        play.play_out(seekers, seeds.map(|seeds| seeds.seeker), goes_on);
        let Some(winner) = play.winner() else {
            return Ok(play);
        };
        for (seat, side) in Seat::BOTH.into_iter().zip(sides) {
            if play.ending(seat) == Ending::Forfeit {
                side.forget();
            } else {
                play.show_rival(seat);
                side.learn(play.view(seat), seat == winner);
            }
        }
        Ok(play)
    }

    /// Its legal board for the next game.
    pub fn hide(&mut self, game: &G, seed: u64) -> Result<G::Board> {
        self.lapse.take().map_or(Ok(()), Err)?;
        match &mut self.hider {
            Some(hider) => hider.hide(game, seed),
            None => self.seeker.hide(game, seed),
        }
    }

    /// Tells it of a game that is over, in a `view` that shows the rival.
    pub fn learn(&mut self, view: &View<G>, won: bool) {
        self.remind(&|memory| memory.hear(view, won));
    }

    /// What it has said in the latest game.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        let of_hider = self.hider.iter_mut().flat_map(HiderInstance::take_remarks);
        of_hider.chain(self.seeker.take_remarks()).collect()
    }

    fn forget(&mut self) {
        let games = self.games;
        self.remind(&|memory| memory.open(games));
    }

    fn remind(&mut self, tell: &dyn Fn(&mut dyn Memory<G>)) {
        let hider = self.hider.as_mut().map_or(Ok(()), |it| it.remind(tell));
        self.lapse = self.seeker.remind(tell).and(hider).err();
    }
}
