//! The options of the game, and their text forms.

use std::fmt;
use std::str::FromStr;

use crate::rules::setting::word_option;
use crate::{Error, Result, Setting, Size, bail, excerpt};

pub(crate) use crate::limits::{
    BATTLESHIP_SIDE as LONGEST_SIDE, BENT_SHIP_CELLS as LARGEST_BENT, SHIPS as MOST_SHIPS,
};

word_option! {
    /// How close two ships may lie.
    Touch {
        /// They may lie side by side.
        Any = "any",
        /// They may meet at a corner, but share no edge.
        Corners = "corners",
        /// They may not even meet at a corner.
        None = "none",
    }
}

word_option! {
    /// The forms that a ship may take.
    Shape {
        /// One row or column.
        Straight = "straight",
        /// Any cells that are joined along edges.
        Bent = "bent",
    }
}

word_option! {
    /// What the answer to a sinking shot tells.
    Sunk {
        /// That a ship sank, and its size.
        Length = "length",
        /// Only that a ship sank.
        Plain = "plain",
        /// Nothing: it is a hit like any other.
        None = "none",
        /// That a ship sank, and all its cells.
        Cells = "cells",
    }
}

word_option! {
    /// Who shoots after a hit or a sinking.
    Hit {
        /// The rival, as after a miss.
        Pass = "pass",
        /// The same player.
        Again = "again",
    }
}

/// The sizes of the ships, largest first, written `5+4+3+3+2`.
pub(crate) struct Fleet(pub Vec<usize>);

impl FromStr for Fleet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let size = |part: &str| {
            let size = part.trim().parse().ok();
            size.filter(|size| (1..=LONGEST_SIDE).contains(size))
        };
        let Some(mut sizes) = text.split('+').map(size).collect::<Option<Vec<_>>>() else {
            bail!(
                "`{}` is no fleet; join ship sizes from 1 to {LONGEST_SIDE} with `+`, as in 4+3+3",
                excerpt(text)
            );
        };
        if sizes.len() > MOST_SHIPS {
            bail!(
                "the fleet has {} ships; the most is {MOST_SHIPS}",
                sizes.len()
            );
        }
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self(sizes))
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes: Vec<String> = self.0.iter().map(usize::to_string).collect();
        f.write_str(&sizes.join("+"))
    }
}

pub(crate) fn parse_size(text: &str) -> Result<Size> {
    Size::parse(text, 1..=LONGEST_SIDE as u8)
}

pub(crate) fn settings() -> Vec<Setting> {
    let sizes = format!("WxH, sides 1 to {LONGEST_SIDE}");
    let fleets = format!("up to {MOST_SHIPS} sizes, joined by +");
    vec![
        Setting::custom("size", "The board", &sizes, "10x10", parse_size),
        Setting::custom("fleet", "The ships", &fleets, "5+4+3+3+2", Fleet::from_str),
        Setting::choice("touch", "Where ships may touch", Touch::WORDS),
        Setting::choice("shape", "Whether ships may bend", Shape::WORDS),
        Setting::choice("sunk", "What a sinking tells", Sunk::WORDS),
        Setting::choice("hit", "Whether a hit earns another shot", Hit::WORDS).optional(),
        Setting::choice("named", "Whether a hit tells which ship", &["no", "yes"]).optional(),
        Setting::choice("shots", "The shots in a turn", &["one", "salvo"]).optional(),
    ]
}

pub(crate) fn presets() -> Vec<(&'static str, &'static str)> {
    vec![
        (
            "torpedo",
            "size=6x6,fleet=3+2+1+1+1+1+1,touch=corners,shape=bent,sunk=plain",
        ),
        (
            "classic",
            "size=10x10,fleet=5+4+3+3+2,touch=any,shape=straight,sunk=length",
        ),
        (
            "russian",
            "size=10x10,fleet=4+3+3+2+2+2+1+1+1+1,touch=none,shape=straight,sunk=plain",
        ),
        (
            "hasbro",
            "size=10x10,fleet=5+4+3+3+2,touch=any,shape=straight,sunk=length,named=yes",
        ),
        (
            "salvo",
            "size=10x10,fleet=5+4+3+3+2,touch=any,shape=straight,sunk=length,shots=salvo",
        ),
        (
            "popgym",
            "size=10x10,fleet=4+3+3+2,touch=any,shape=straight,sunk=none",
        ),
    ]
}
