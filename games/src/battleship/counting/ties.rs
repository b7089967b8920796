//! What answers tell beyond miss, hit and sunk: which hits lie on one ship, and of what size.

use super::tables::Tables;
use crate::Turn;
use crate::battleship::{Answer, Battleship, Sunk};
use crate::bits::Bits;

/// All that the answer to a hit tells of its ship. Two answers in one position are the same
/// exactly when these are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct News<B> {
    is_sunk: bool,
    /// 0 if it is not told.
    size: usize,
    /// All the ship's hits, or none if they are not told.
    hits: B,
}

/// The options that say what an answer tells.
#[derive(Clone, Copy)]
pub(crate) struct Telling {
    pub sunk: Sunk,
    pub is_named: bool,
}

impl Telling {
    /// Of a shot on `ship` that brings the hits to `hits`.
    #[inline(always)]
    pub fn news<B: Bits>(self, ship: B, hits: B) -> News<B> {
        let is_sunk = (self.sunk != Sunk::None) & ship.is_within(hits);
        let tells_hits = self.is_named | (is_sunk & (self.sunk == Sunk::Cells));
        let tells_size = tells_hits | (is_sunk & (self.sunk == Sunk::Length));
        News {
            is_sunk,
            size: ship.len() * usize::from(tells_size),
            hits: (ship & hits).only_if(tells_hits),
        }
    }
}

/// The latest news of each ship whose hits have been told.
#[derive(Clone)]
pub(crate) struct Ties<B> {
    /// With its name, if that is told.
    ships: Vec<(Option<usize>, News<B>)>,
    /// The hits of all of them.
    tied: B,
    /// Whether a ship can have sunk without a word.
    pub hides_sinkings: bool,
}

impl<B: Bits> Ties<B> {
    /// `None` where answers are plain, so that those rules pay nothing.
    pub fn needed(tables: &Tables<B>) -> Option<Self> {
        (!tables.is_plain).then(|| Self::new(tables))
    }

    pub fn new(tables: &Tables<B>) -> Self {
        Self {
            ships: Vec::new(),
            tied: B::NONE,
            hides_sinkings: tables.telling.sunk == Sunk::None,
        }
    }

    /// Takes in a turn, and returns its news unless it is a miss.
    pub fn add(&mut self, tables: &Tables<B>, turn: &Turn<Battleship>) -> Option<News<B>> {
        let (is_sunk, size) = match turn.answer.plain() {
            Answer::Miss => return None,
            Answer::Sunk(size) => (true, size.map_or(0, usize::from)),
            _ => (false, 0),
        };
        let (name, wreck) = (turn.answer.ship(), turn.answer.wreck());
        let mut news = News {
            is_sunk,
            size: *name.and_then(|at| tables.sizes.get(at)).unwrap_or(&size),
            hits: B::NONE,
        };
        if name.is_some() || wreck.is_some() {
            let cells = wreck.unwrap_or_default().iter().chain([turn.shot]);
            news.hits = B::of(cells.filter_map(|cell| tables.size.index_of(cell)));
            let is_same = |ship: &(_, _)| name.is_some() && ship.0 == name;
            if let Some(at) = self.ships.iter().position(is_same) {
                news.hits = news.hits | self.ships.swap_remove(at).1.hits;
            }
            self.tied = self.tied | news.hits;
            self.ships.push((name, news));
        }
        Some(news)
    }

    /// Whether a ship on these cells holds all or none of each told ship's hits, and has its size.
    pub fn allow(&self, ship: B) -> bool {
        let own = ship & self.tied;
        let mut met = self.ships.iter().filter(|(_, told)| told.hits.meets(own));
        met.all(|(_, told)| told.hits == own && told.size == ship.len())
    }
}
