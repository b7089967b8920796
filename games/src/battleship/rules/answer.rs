//! The referee's answers, their text forms and their running digest.

use std::fmt;

use super::cells::bit_of;
use super::ruleset::Rules;
use crate::battleship::{Cells, Sunk};
use crate::{Cell, Result, bail, excerpt};

// In English, Hungarian, Polish and Russian, as `without_accents` leaves them.
const MISSES: &str = "miss m nemtalalt melle pudlo мимо промах";
const HITS: &str = "hit h talalt trafiony ранил ранен попал";
const SINKINGS: &str = "sunk s sullyedt elsullyedt zatopiony убил убит потопил потоплен";

/// What a shot found. It prints as `miss`, `hit`, `sunk` or `sunk 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship that has cells left.
    Hit,
    /// The last cell of a ship, with the ship's size under [`Sunk::Length`].
    Sunk(Option<u8>),
}

impl Answer {
    /// Reads an answer in any of the known languages. A size that the rules do not tell is dropped,
    /// and one that they do may be left out only if all ships have the same.
    pub(in crate::battleship) fn parse(text: &str, rules: &Rules) -> Result<Self> {
        let plain = without_accents(text);
        let plain = plain.trim_end_matches(['.', '!']);
        let (word, digits) = plain.split_at(plain.trim_end_matches(char::is_numeric).len());
        let shown = excerpt(text.trim());
        let sizes = || {
            let mut sizes: Vec<String> = rules.fleet.iter().map(usize::to_string).collect();
            sizes.dedup();
            sizes.join(", ")
        };
        let length = match (word, digits) {
            (word, "") if is_among(word, MISSES) => return Ok(Self::Miss),
            (word, "") if is_among(word, HITS) => return Ok(Self::Hit),
            (word, digits) if is_sinking(word) => digits,
            _ => {
                let size = match rules.sunk {
                    Sunk::Length => format!(" with the ship's size, as in sunk {}", rules.fleet[0]),
                    Sunk::Plain => String::new(),
                };
                bail!("`{shown}` is no answer; write miss, hit or sunk{size}");
            }
        };
        let largest = rules.fleet[0];
        let length = match length.parse() {
            Ok(length) if rules.fleet.contains(&length) => length,
            _ if !length.is_empty() => {
                bail!(
                    "`{shown}` names no ship of this fleet; the sizes are {}",
                    sizes()
                );
            }
            _ if rules.sunk == Sunk::Length && rules.fleet.last() != Some(&largest) => {
                bail!(
                    "`{shown}` lacks the ship's size, which sunk=length tells; write it as in \
                     sunk {largest}, or play with sunk=plain"
                );
            }
            _ => largest,
        };
        Ok(Self::sinking(rules.sunk, length))
    }

    /// The answer to the last cell of a ship of `length` cells.
    #[inline(always)]
    pub(in crate::battleship) fn sinking(sunk: Sunk, length: usize) -> Self {
        Self::Sunk((sunk == Sunk::Length).then_some(length as u8))
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// A word for a sinking, alone or after one for a hit, as in `talált, süllyedt`.
fn is_sinking(word: &str) -> bool {
    let after_hit = HITS.split(' ').filter_map(|hit| word.strip_prefix(hit));
    let mut after_hit = after_hit.map(|rest| rest.trim_start_matches([',', '-', '–']));
    is_among(word, SINKINGS) || after_hit.any(|rest| is_among(rest, SINKINGS))
}

/// `text` in lower case, without spaces, and without accents whether composed or combining.
fn without_accents(text: &str) -> String {
    let is_kept = |c: &char| !c.is_whitespace() && !('\u{300}'..='\u{36f}').contains(c);
    let plain = |c| match c {
        'á' => 'a',
        'é' => 'e',
        'ł' => 'l',
        'ü' | 'ű' | 'ú' => 'u',
        c => c,
    };
    let lower = text.to_lowercase();
    lower.chars().filter(is_kept).map(plain).collect()
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(None) => f.write_str("sunk"),
            Self::Sunk(Some(length)) => write!(f, "sunk {length}"),
        }
    }
}

/// The answers so far, as sets of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    misses: Cells,
    hits: Cells,
    ships_sunk: usize,
}

impl Notes {
    /// The cells that have been shot.
    #[inline(always)]
    pub fn fired(&self) -> Cells {
        self.misses | self.hits
    }

    /// The shots that found water.
    #[inline(always)]
    pub fn misses(&self) -> Cells {
        self.misses
    }

    /// The shots that found a ship, those that sank one among them.
    #[inline(always)]
    pub fn hits(&self) -> Cells {
        self.hits
    }

    /// The number of ships that have sunk.
    #[inline(always)]
    pub fn ships_sunk(&self) -> usize {
        self.ships_sunk
    }

    /// Adds `shots` at a board with these cells `occupied`, but none of their sinkings.
    #[inline(always)]
    pub(in crate::battleship) fn add_all(&mut self, shots: Cells, occupied: Cells) {
        self.misses |= shots - occupied;
        self.hits |= shots & occupied;
    }

    #[inline(always)]
    pub(in crate::battleship) fn was_fired(&self, cell: Cell) -> bool {
        self.misses.has_bit(bit_of(cell)) | self.hits.has_bit(bit_of(cell))
    }

    #[inline(always)]
    pub(in crate::battleship) fn add(&mut self, shot: Cell, answer: Answer) {
        let bit = bit_of(shot);
        if matches!(answer, Answer::Miss) {
            return self.misses.insert(bit);
        }
        self.hits |= Cells::at(bit);
        if matches!(answer, Answer::Sunk(_)) {
            self.ships_sunk += 1;
        }
    }
}
