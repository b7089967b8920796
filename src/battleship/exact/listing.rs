//! Lists the layouts that complete a remainder.

use super::bits::Bits;
use super::chart::Chart;
use super::evidence::Remainder;

/// Calls `visit` with the ships of each way to complete `rest`, once each.
pub(super) fn list<B: Bits>(chart: &Chart<B>, rest: &Remainder<B>, visit: &mut impl FnMut(&[B])) {
    place(chart, rest, chart.board, &mut Vec::new(), visit);
}

/// Equal ships that cover no hit go in reading order, so the next is anchored in `starts`.
fn place<B: Bits>(
    chart: &Chart<B>,
    rest: &Remainder<B>,
    starts: B,
    ships: &mut Vec<B>,
    visit: &mut impl FnMut(&[B]),
) {
    if !rest.wounds.is_empty() {
        for kind in rest.afloat.kinds() {
            let through = &chart.kinds[kind].through[rest.wounds.lowest()];
            for ship in through.iter().filter(|ship| rest.admits(ship)) {
                ships.push(ship.cells);
                place(chart, &rest.with(kind, ship), starts, ships, visit);
                ships.pop();
            }
        }
        return;
    }
    let Some(kind) = rest.afloat.largest() else {
        return visit(ships);
    };
    let is_last = rest.afloat.len() == 1;
    let has_twin = rest.afloat.count(kind) > 1;
    for form in &chart.kinds[kind].forms {
        for anchor in (form.anchors_in(rest.free) & starts).iter() {
            let ship = &form.placements[anchor];
            ships.push(ship.cells);
            if is_last {
                visit(ships);
            } else {
                let starts = if has_twin {
                    B::after(anchor)
                } else {
                    chart.board
                };
                place(chart, &rest.with(kind, ship), starts, ships, visit);
            }
            ships.pop();
        }
    }
}
