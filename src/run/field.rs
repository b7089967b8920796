//! One game with its prepared strategies, ready to be played by any number of workers.

use std::sync::OnceLock;

use fogbench_games::{Game, PreparedHider, PreparedSeeker, Profile};

use super::lineup::{Bot, Lineup, MapShape, Mode, NamedHider};
use super::reuse::Reuse;
use crate::cancel::CancelHandle;

/// A game and the strategies behind its [`Lineup`], in the same order.
pub(crate) struct Field<G: Game> {
    pub game: G,
    pub lineup: Lineup,
    pub seekers: Vec<PreparedSeeker<G>>,
    pub hiders: Vec<PreparedHider<G>>,
    /// The boards of [`Mode::GivenBoards`], which stand in for the lineup's one hider.
    pub given_boards: Vec<G::Board>,
    /// Whether to write down every hunt, not only those of outside bots.
    pub records_each_hunt: bool,
    /// Whether to write down those of slow seekers, for a later run to reuse.
    pub records_slow_hunts: bool,
    /// What is taken from an earlier run. It is set once the fingerprints are known.
    pub reuse: OnceLock<Reuse>,
    /// Its outside bots watch this while they wait for a reply.
    pub abandoned: CancelHandle,
}

impl<G: Game> Field<G> {
    /// A field with nobody in it yet, for the game that the user calls `name`.
    pub fn new(game: &G, name: &str, mode: Mode) -> Self {
        let map = game.extras().picture.map(|grid| MapShape {
            width: grid.size().width(),
            height: grid.size().height(),
            mark_meaning: grid.mark_meaning().to_owned(),
        });
        Self {
            game: game.clone(),
            lineup: Lineup {
                game: name.to_owned(),
                mode,
                map,
                most_shots: game.shots().len(),
                shots: (!G::IS_BUILT_IN).then(|| game.shots().len()),
                ..Lineup::default()
            },
            seekers: Vec::new(),
            hiders: Vec::new(),
            given_boards: Vec::new(),
            records_each_hunt: false,
            records_slow_hunts: false,
            reuse: OnceLock::new(),
            abandoned: CancelHandle::new(),
        }
    }

    /// Enters a bot. Bots with the same seeker share its hunts.
    pub fn add_bot(&mut self, label: &str, seeker: PreparedSeeker<G>, hider: Option<usize>) {
        let seekers = &mut self.lineup.seekers;
        let known = seekers.iter().position(|known| *known == seeker.profile);
        let seeker = known.unwrap_or_else(|| {
            seekers.push(seeker.profile.clone());
            self.seekers.push(seeker);
            seekers.len() - 1
        });
        self.lineup.bots.push(Bot {
            label: label.to_owned(),
            seeker,
            hider,
        });
    }

    /// Enters a hider, unless it is already in under any name, and returns its place.
    pub fn add_hider(&mut self, name: &str, hider: PreparedHider<G>) -> usize {
        let hiders = &mut self.lineup.hiders;
        let known = hiders.iter().position(|old| old.profile == hider.profile);
        known.unwrap_or_else(|| {
            hiders.push(NamedHider {
                name: name.to_owned(),
                profile: hider.profile.clone(),
            });
            self.hiders.push(hider);
            hiders.len() - 1
        })
    }

    /// Has the seekers hunt `boards`, one a round, in place of any hider's.
    pub fn give_boards(&mut self, boards: Vec<G::Board>) {
        const NAME: &str = "boards";
        self.given_boards = boards;
        self.hiders.clear();
        self.lineup.hiders = vec![NamedHider {
            name: NAME.to_owned(),
            profile: Profile {
                spec: NAME.to_owned(),
                ..Profile::default()
            },
        }];
    }
}
