//! Upper bounds on the placements that are left for a ship, however the ships before it lie.

use crate::battleship::rules::ruleset::Rules;
use crate::battleship::rules::shapes::Form;
use crate::battleship::{Cells, Touch};

/// The most layouts of the earlier ships that are tried one by one for an exact bound.
const MOST_LAYOUTS: usize = 25_000;

/// Whether the fleet needs more 2x2 blocks than the board has, where no two ships can share one.
pub(crate) fn lacks_blocks(rules: &Rules) -> bool {
    let most_in_block = |length| if rules.is_straight(length) { 2 } else { 4 };
    let needed = rules.fleet.iter().map(|&n| n.div_ceil(most_in_block(n)));
    let blocks = rules.size.width().div_ceil(2) * rules.size.height().div_ceil(2);
    rules.touch == Touch::None && needed.sum::<usize>() > blocks
}

/// A bound for each ship of the fleet. Zero proves that the fleet cannot fit.
pub(crate) fn bounds(rules: &Rules) -> Vec<usize> {
    // Widened by this margin to the right and below, the ships of a legal layout never overlap,
    // and they lie on a board that is wider by the same margin.
    let margin = match rules.touch {
        Touch::Any => (0, 0),
        Touch::Corners => (1, 0),
        Touch::None => (1, 1),
    };
    let mut area = (rules.size.width() + margin.0) * (rules.size.height() + margin.1);
    let mut layouts: usize = 1;
    let mut bounds: Vec<usize> = Vec::new();
    for (at, &length) in rules.fleet.iter().enumerate() {
        let forms = &rules.forms[length];
        let most = |form| most_within(rules, form, area, margin);
        let mut bound = forms.iter().map(most).sum();
        if layouts <= MOST_LAYOUTS && rules.is_straight(length) {
            bound = most_left(rules, &rules.fleet[..at], length, rules.cells);
        }
        if at > 0 && rules.fleet[at - 1] == length {
            bound = bound.min(bounds[at - 1].saturating_sub(1));
        }
        let widened = |form: &Form| {
            length + margin.0 * form.height + margin.1 * form.width + margin.0 * margin.1
        };
        let least = forms.iter().map(widened).min().unwrap_or(usize::MAX);
        bounds.push(if least <= area { bound } else { 0 });
        area = area.saturating_sub(least);
        layouts = layouts.saturating_mul(rules.placements[length].len());
    }
    bounds
}

/// A bound on the placements of `form` that lie, with their margin, within any `area` cells.
///
/// Placements whose corners use `rows` rows and `columns` columns number at most `rows * columns`.
/// For a ship that fills a rectangle, they cover their corners and a fringe beyond each of those
/// rows and columns, so the fringe must fit in the area too.
fn most_within(rules: &Rules, form: &Form, area: usize, margin: (usize, usize)) -> usize {
    let is_rectangle = form.bits.len() == form.width * form.height;
    let (across, down) = match is_rectangle {
        true => (form.width + margin.0 - 1, form.height + margin.1 - 1),
        false => margin,
    };
    let mut most = 0;
    for rows in 1..=rules.size.height() + 1 - form.height {
        for columns in 1..=rules.size.width() + 1 - form.width {
            let fringe = across * rows + down * (columns + across);
            most = most.max((rows * columns).min(area.saturating_sub(fringe)));
        }
    }
    most
}

/// The most placements of a straight ship that any layout of `earlier` ships leaves in `free`.
fn most_left(rules: &Rules, earlier: &[usize], length: usize, free: Cells) -> usize {
    let Some((&first, rest)) = earlier.split_first() else {
        let [across, down] = straight_starts(free, length);
        return across.len() + down.len();
    };
    let ships = rules.placements[first].iter();
    let fitting = ships.filter(|ship| ship.is_within(free));
    let left = fitting.map(|&ship| most_left(rules, rest, length, free - rules.berth(ship)));
    left.max().unwrap_or(0)
}

/// The first cells of the placements of a straight ship within `free`: across, and down.
#[inline(always)]
pub(crate) fn straight_starts(free: Cells, length: usize) -> [Cells; 2] {
    match length {
        1 => [free, Cells::EMPTY],
        _ => free.run_starts(length),
    }
}
