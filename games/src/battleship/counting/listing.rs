//! Lists the layouts that complete a remainder.

use super::clues::Remainder;
use super::tables::{Placement, Tables};
use crate::bits::Bits;

/// Calls `visit` with the ships of each way to complete `rest`, once each.
pub(crate) fn list<B: Bits>(
    tables: &Tables<B>,
    rest: &Remainder<B>,
    visit: &mut impl FnMut(&[&Placement<B>]),
) {
    place(tables, rest, tables.board, &mut Vec::new(), visit);
}

/// Equal ships that cover no hit go in reading order, so the next is anchored in `starts`.
fn place<'a, B: Bits>(
    tables: &'a Tables<B>,
    rest: &Remainder<B>,
    starts: B,
    ships: &mut Vec<&'a Placement<B>>,
    visit: &mut impl FnMut(&[&Placement<B>]),
) {
    if !rest.wounds.is_empty() {
        for class in rest.afloat.classes() {
            let through = &tables.classes[class].through[rest.wounds.first_index()];
            for ship in through.iter().filter(|ship| rest.admits(ship)) {
                ships.push(ship);
                place(tables, &rest.with(class, ship), starts, ships, visit);
                ships.pop();
            }
        }
        return;
    }
    let Some(class) = rest.afloat.largest() else {
        return visit(ships);
    };
    let is_last = rest.afloat.len() == 1;
    let has_twin = rest.afloat.count(class) > 1;
    for form in &tables.classes[class].forms {
        for anchor in (form.anchors_in(rest.free) & starts).iter() {
            let ship = &form.placements[anchor];
            ships.push(ship);
            if is_last {
                visit(ships);
            } else {
                let (later, anywhere) = (B::after(anchor), tables.board);
                let starts = if has_twin { later } else { anywhere };
                place(tables, &rest.with(class, ship), starts, ships, visit);
            }
            ships.pop();
        }
    }
}
