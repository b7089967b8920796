//! Who plays in one game of a run: all that tallies and tables need to know of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use fogbench_games::{Profile, Role, Seat};
use serde::{Deserialize, Serialize};

use crate::limits;

/// What a round consists of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Two hunts for each seeker and hider, and two games for each pair of bots.
    #[default]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    /// The game as the user typed it.
    pub game: String,
    pub mode: Mode,
    pub bots: Vec<Bot>,
    pub seekers: Vec<Profile>,
    /// In a tourney the first is `uniform`, on whose boards shots are counted.
    pub hiders: Vec<NamedHider>,
    pub map: Option<MapShape>,
    /// All the shots that the game has. An unsolved hunt is charged one more.
    #[serde(skip)]
    pub most_shots: usize,
    /// The same as it is stored, for a game that another fogbench may not know.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shots: Option<usize>,
    /// Whether every hider, and every game that is played turn by turn, has seeds of its own.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_fair: bool,
    #[serde(default, skip_serializing_if = "Absent::is_empty")]
    pub absent: Absent,
    /// The bots in this process that do not hunt their hider's boards, since they may recall them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_hiders: Vec<String>,
    /// In a tourney of series, the games of each. A round is then one series for each pair.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<u32>,
    /// A seeker and a hider that do not meet, in a study that has no use for those hunts.
    #[serde(skip)]
    pub unneeded: Option<[usize; 2]>,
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
        match self.mode {
            Mode::Tourney => self.bots.len(),
            _ => 0,
        }
    }

    /// Every (starter, second) that plays a game in each round, in the order of games.csv.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let rivals = self.rivals();
        (0..rivals).flat_map(move |a| (a + 1..rivals).flat_map(move |b| [(a, b), (b, a)]))
    }

    /// The games that each pair of bots plays in a round.
    pub fn pair_games(&self) -> u64 {
        self.series.map_or(2, u64::from)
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

    /// The place of the first bot that hides with `hider`.
    pub fn owner_of(&self, hider: usize) -> Option<usize> {
        self.bots.iter().position(|bot| bot.hider == Some(hider))
    }

    /// The labels of the bots that hide with `hider`, or else its own name.
    pub fn answerable_for(&self, hider: usize) -> Vec<&String> {
        let owners = self.bots.iter().filter(|bot| bot.hider == Some(hider));
        let own = self
            .owner_of(hider)
            .is_none()
            .then_some(&self.hiders[hider].name);
        owners.map(|bot| &bot.label).chain(own).collect()
    }

    pub fn profile(&self, role: Role, at: usize) -> &Profile {
        match role {
            Role::Seeker => &self.seekers[at],
            Role::Hider => &self.hiders[at].profile,
        }
    }

    /// The hider of `bot` in a tourney.
    pub fn hider_of(&self, bot: usize) -> usize {
        self.bots[bot].hider.unwrap_or(0)
    }

    /// Whether the game of these two bots must be played turn by turn, not derived from hunts.
    pub fn needs_match(&self, bots: [usize; 2]) -> bool {
        let watches = |bot: usize| self.seekers[self.bots[bot].seeker].watches_rival;
        self.series.is_some() || bots.into_iter().any(watches)
    }

    /// Whether this hunt involves another program, and so can be shown again only from a record.
    pub fn is_outside(&self, seeker: usize, hider: usize) -> bool {
        self.seekers[seeker].is_outside || self.hiders[hider].profile.is_outside
    }

    /// Whether the games of these two bots involve one.
    pub fn is_outside_game(&self, bots: [usize; 2]) -> bool {
        let is_outside = |bot: usize| self.is_outside(self.bots[bot].seeker, self.hider_of(bot));
        bots.into_iter().any(is_outside)
    }

    /// Whether `seeker` has whole hunts on the boards of `hider`. In a fair tourney, only a shipped
    /// bot hunts its own.
    pub fn meets(&self, seeker: usize, hider: usize) -> bool {
        let profile = &self.seekers[seeker];
        let is_one_program = profile.is_outside && profile.spec == self.hiders[hider].profile.spec;
        let owns = |bot: &Bot| bot.hider == Some(hider) && self.own_hiders.contains(&bot.label);
        let is_own = is_one_program || self.bots_with_seeker(seeker).any(owns);
        self.series.is_none()
            && !(self.is_fair && self.mode == Mode::Tourney && is_own)
            && self.unneeded != Some([seeker, hider])
    }

    /// The bots that fit [`own_hiders`](Self::own_hiders): no game needs those hunts.
    pub fn with_own_hiders(&self) -> impl Iterator<Item = &Bot> {
        self.bots.iter().filter(|bot| {
            let sharers = self.bots.iter();
            let sharers = sharers.filter(|it| it.seeker == bot.seeker || it.hider == bot.hider);
            let is_added = |hider: usize| hider > 0 && self.hiders[hider].profile.is_added;
            self.seekers[bot.seeker].is_added
                && bot.hider.is_some_and(is_added)
                && sharers.count() == 1
        })
    }

    /// Whether anyone who was entered may remember a board.
    pub fn may_remember(&self) -> bool {
        self.profiles().any(Profile::may_remember) || !self.absent.is_empty()
    }

    /// Whether such a bot meets a board twice: in a game played turn by turn, or as its hider.
    pub fn repeats_boards(&self) -> bool {
        let has_watcher = self.seekers.iter().any(|seeker| seeker.watches_rival);
        let hides = self.hiders.iter().any(|hider| hider.profile.may_remember());
        !self.is_fair && self.mode == Mode::Tourney && self.may_remember() && (has_watcher || hides)
    }

    /// Whether any seeker or hider is another program.
    pub fn has_outside(&self) -> bool {
        self.profiles().any(|profile| profile.is_outside)
    }

    /// If a costly bot plays, the rounds in which none has more hunts or boards than it may unasked.
    pub fn affordable_rounds(&self) -> Option<u64> {
        let games = |bot: usize| {
            let rivals = (0..self.rivals()).filter(|&it| it != bot && self.needs_match([bot, it]));
            rivals.count() as u64 * self.pair_games()
        };
        let tasks = self.bots.iter().enumerate().filter_map(|(at, bot)| {
            let hiders = (0..self.hiders.len()).filter(|&it| self.meets(bot.seeker, it));
            let hunts = (hiders.count() * self.seats().len()) as u64;
            self.seekers[bot.seeker]
                .is_costly
                .then(|| hunts + games(at))
        });
        let hiders = (0..self.hiders.len()).filter(|&at| self.hiders[at].profile.is_costly);
        let boards = hiders.map(|at| 2 + self.owner_of(at).map_or(0, games));
        Some(limits::COSTLY_HUNTS / tasks.chain(boards).max()?.max(1))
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
