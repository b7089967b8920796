//! Answers about all the legal boards of a game.

use super::bits::{Bits, any_width, at_width, each_width};
use super::chart::Chart;
use super::evidence::Remainder;
use super::listing::list;
use super::reckoner::Reckoner;
use super::sweep;
use crate::battleship::{Battleship, Board};
use crate::error::Result;
use crate::game::extras::Counting;

impl Counting<Self> for Battleship {
    fn count(&self) -> Result<u128> {
        let reckoner: any_width!(Reckoner) = at_width!(self, Reckoner::new(self));
        match each_width!(reckoner, reckoner => reckoner.all_layouts()) {
            Some(layouts) => Ok(layouts.into()),
            None => sweep::count(self),
        }
    }

    fn for_each_board(&self, visit: &mut dyn FnMut(&Board)) -> Result<()> {
        let chart: any_width!(Chart) = at_width!(self, Chart::new(self));
        each_width!(&chart, chart => each_layout(chart, &mut |ships| {
            visit(&Board::new(chart.size, ships.iter().map(|&ship| chart.unpack(ship))));
        }));
        Ok(())
    }
}

fn each_layout<B: Bits>(chart: &Chart<B>, visit: &mut impl FnMut(&[B])) {
    let everything = Remainder {
        free: chart.board,
        wounds: B::NONE,
        afloat: chart.fleet,
    };
    list(chart, &everything, visit);
}
