//! The seeker that draws each shot by lot: a cell's chance of being drawn follows from its chance
//! of a ship, and from the [traits](super::traits) of its surroundings.

use std::sync::Arc;

use super::odds::Odds;
use super::traits::{Policy, Site, Survey, Target};
use super::weights::Factors;
use crate::battleship::Battleship;
use crate::battleship::counting::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::search::cover::Matching;
use crate::bits::Bits;
use crate::{Stream, View};

/// The power of the level weights by which it reckons. In full they make it neglect the middle.
const LEVELLING: f32 = 0.6;

#[derive(Clone)]
pub(super) struct Mixer {
    eyes: any_width!(Eyes),
    pub policy: Arc<Policy>,
    /// The latest position.
    pub survey: Survey,
}

#[derive(Clone)]
struct Eyes<B> {
    odds: Odds<B>,
    sites: Vec<Site<B>>,
    matching: Matching<B>,
}

impl<B: Bits> Eyes<B> {
    fn new(odds: Odds<B>) -> Self {
        let site = |&cell| Site::new(odds.tables(), cell);
        Self {
            sites: odds.tables().cells.iter().map(site).collect(),
            odds,
            matching: Matching::EMPTY,
        }
    }
}

impl Mixer {
    pub fn new(game: &Battleship, factors: &Factors, policy: Policy) -> Self {
        let level = factors.level(game).into_iter();
        let weights = Vec::from_iter(level.map(|weight| libm::powf(weight, LEVELLING)));
        Self {
            eyes: at_width!(game, Eyes::new(Odds::new(game, factors, &weights))),
            policy: Arc::new(policy),
            survey: Survey::default(),
        }
    }

    /// Draws one of the survey's targets, unless no cell seems able to hold a ship.
    pub fn draw(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<&Target> {
        each_width!(&mut self.eyes, Eyes { odds, sites, matching } => {
            odds.update(view.turns());
            self.survey.take(odds, sites, matching)?;
        });
        self.survey.weigh(&self.policy);
        let mut left = stream.fraction() as f32;
        let is_drawn = |target: &&Target| {
            left -= target.share;
            left < 0.0
        };
        // Rounding may leave a little over.
        let targets = &self.survey.targets;
        let likeliest = || targets.iter().max_by(|a, b| a.share.total_cmp(&b.share));
        targets.iter().find(is_drawn).or_else(likeliest)
    }
}
