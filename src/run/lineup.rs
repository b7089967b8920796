//! Who plays in one game of a run: all that tallies and tables need to know of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::game::{Profile, Seat};

/// What a round consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Two hunts for each seeker and hider, and two games for each pair of bots.
    Tourney,
    /// Two hunts for each seeker and hider.
    Solo,
    /// One hunt for each seeker, on the user's board with the round's number.
    GivenBoards,
    /// One hunt for each seeker on every legal board, found by walking its decision tree.
    Exact,
}

/// A name in the tables, with its places in the lineup's lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bot {
    pub label: String,
    pub seeker: usize,
    /// `None` outside a tourney, where a bot's own hider plays no part.
    pub hider: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct NamedHider {
    pub name: String,
    pub profile: Profile,
}

/// The shape and meaning of a game's heat maps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MapShape {
    pub width: usize,
    pub height: usize,
    /// Completes "cells that".
    pub mark_meaning: String,
}

/// The bots of one game, and the distinct seekers and hiders that they are made of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    /// The game as the user typed it.
    pub game: String,
    pub mode: Mode,
    pub bots: Vec<Bot>,
    pub seekers: Vec<Profile>,
    /// In a tourney the first is `uniform`, on whose boards shots are counted.
    pub hiders: Vec<NamedHider>,
    pub map: Option<MapShape>,
    /// Whether every hider, and every game that is played turn by turn, has seeds of its own.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_fair: bool,
    #[serde(default, skip_serializing_if = "Absent::is_empty")]
    pub absent: Absent,
    /// The bot whose Elo is 0. It changes no sum, so only the plan stores it.
    #[serde(skip)]
    pub anchor: Option<usize>,
}

/// By label, why each bot that was entered takes no part.
pub(crate) type Absent = BTreeMap<String, String>;

impl Lineup {
    /// The seats that hunt in each round.
    pub fn seats(&self) -> &'static [Seat] {
        match self.mode {
            Mode::GivenBoards | Mode::Exact => &[Seat::Starter],
            _ => &Seat::BOTH,
        }
    }

    /// The number of bots that meet in games: all in a tourney, else none.
    pub fn rivals(&self) -> usize {
        if self.mode == Mode::Tourney {
            self.bots.len()
        } else {
            0
        }
    }

    /// Every (starter, second) that plays a game in each round, in the order of games.csv.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let rivals = self.rivals();
        (0..rivals).flat_map(move |a| (a + 1..rivals).flat_map(move |b| [(a, b), (b, a)]))
    }

    /// Makes the first of `labels` that plays here the anchor.
    pub fn set_anchor(&mut self, labels: &[String]) {
        let place = |label: &String| {
            let is_named = |bot: &Bot| bot.label.to_lowercase() == label.to_lowercase();
            self.bots.iter().position(is_named)
        };
        self.anchor = labels.iter().find_map(place);
    }

    pub fn anchor_label(&self) -> Option<&str> {
        self.anchor.map(|bot| self.bots[bot].label.as_str())
    }

    /// The bots that use `seeker`.
    pub fn bots_with_seeker(&self, seeker: usize) -> impl Iterator<Item = &Bot> {
        self.bots.iter().filter(move |bot| bot.seeker == seeker)
    }

    /// The place of the first of them.
    pub fn first_bot_with(&self, seeker: usize) -> usize {
        let first = self.bots.iter().position(|bot| bot.seeker == seeker);
        first.unwrap_or_default()
    }

    /// The hider of `bot` in a tourney.
    pub fn hider_of(&self, bot: usize) -> usize {
        self.bots[bot].hider.unwrap_or(0)
    }

    /// Whether the game of these two bots must be played turn by turn, not derived from hunts.
    pub fn needs_match(&self, bots: [usize; 2]) -> bool {
        let watches = |bot: usize| self.seekers[self.bots[bot].seeker].watches_rival;
        bots.into_iter().any(watches)
    }

    /// Whether this hunt involves another program, and so can be shown again only from a record.
    pub fn is_outside(&self, seeker: usize, hider: usize) -> bool {
        self.seekers[seeker].is_outside || self.hiders[hider].profile.is_outside
    }

    /// Whether `seeker` hunts the boards of `hider`. In a fair tourney no program hunts its own.
    pub fn meets(&self, seeker: usize, hider: usize) -> bool {
        let (seeker, hider) = (&self.seekers[seeker], &self.hiders[hider].profile);
        let is_own = seeker.is_outside && seeker.spec == hider.spec;
        !(self.is_fair && self.mode == Mode::Tourney && is_own)
    }

    /// Whether any seeker or hider is another program.
    pub fn has_outside(&self) -> bool {
        self.profiles().any(|profile| profile.is_outside)
    }

    /// Whether any seeker wants many hunts at once.
    pub fn has_batched(&self) -> bool {
        self.seekers.iter().any(|seeker| seeker.is_batched)
    }

    /// The number of different outside programs.
    pub fn programs(&self) -> usize {
        let outside = self.profiles().filter(|profile| profile.is_outside);
        BTreeSet::from_iter(outside.map(|profile| &profile.spec)).len()
    }

    /// Every seeker's and hider's profile.
    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        let hiders = self.hiders.iter().map(|hider| &hider.profile);
        self.seekers.iter().chain(hiders)
    }
}
