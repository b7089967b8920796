//! Reads answers as people say them.

use super::ruleset::Rules;
use crate::battleship::{Answer, Cells, Sunk};
use crate::{Cell, Result, bail, excerpt};

// In English, Hungarian, Polish and Russian, as `without_accents` leaves them.
const MISSES: &str = "miss m nemtalalt melle pudlo мимо промах";
const HITS: &str = "hit h talalt trafiony ранил ранен попал";
const SINKINGS: &str = "sunk s sullyedt elsullyedt zatopiony убил убит потопил потоплен";

/// Hasbro's names, which hold for this fleet.
const CLASSIC_FLEET: [usize; 5] = [5, 4, 3, 3, 2];
const CLASSIC_NAMES: [&str; 5] = ["carrier", "battleship", "cruiser", "submarine", "destroyer"];
const GAPS: [char; 7] = [',', '-', '–', ':', '+', '.', '/'];

/// Reads an answer in any of the known languages. A size or a sinking that the rules do not tell is
/// dropped. A size that they do may be left out only if it follows from the fleet or the ship.
pub(in crate::battleship) fn answer(text: &str, rules: &Rules) -> Result<Answer> {
    let (plain, shown) = (without_accents(text), excerpt(text.trim()));
    let plain = plain.trim_end_matches(['.', '!']);
    if is_among(plain, MISSES) {
        return Ok(Answer::Miss);
    }
    let (plain, ship) = split_ship(plain, rules);
    let (word, rest) = split_word(plain, rules);
    let is_hit = rest.is_empty() && is_among(word, HITS);
    if !is_hit && !is_sinking(word) {
        bail!("`{shown}` is no answer; write {}", forms(rules));
    } else if rules.is_named && ship.is_none_or(|ship| ship >= rules.fleet.len()) {
        bail!(
            "`{shown}` must name a ship from 0 to {}, since the rules say named=yes; write {}",
            rules.fleet.len() - 1,
            forms(rules)
        );
    } else if is_hit {
        return Ok(Answer::Hit.telling(ship, None));
    }
    let sizes = ship.map_or(&rules.fleet[..], |ship| &rules.fleet[ship..=ship]);
    if rules.sunk == Sunk::Cells {
        let is_ship = |cells: &Cells| {
            sizes.contains(&cells.len()) && rules.placements[cells.len()].contains(cells)
        };
        let Some(wreck) = cells(rest, rules).filter(is_ship) else {
            bail!(
                "`{shown}` must give the cells of the sunk ship, since the rules say sunk=cells; \
                 write {}",
                forms(rules)
            );
        };
        return Ok(Answer::Sunk(None).telling(ship, Some(wreck)));
    }
    let length = match rest.parse() {
        Ok(length) if sizes.contains(&length) => length,
        _ if !rest.is_empty() => {
            let mut sizes = Vec::from_iter(rules.fleet.iter().map(usize::to_string));
            sizes.dedup_by(|a, b| a == b && !rules.is_named);
            let sizes = sizes.join(", ");
            bail!("`{shown}` names no ship of this fleet; the sizes are {sizes}");
        }
        _ if rules.sunk == Sunk::Length && sizes.last() != sizes.first() => bail!(
            "`{shown}` lacks the ship's size, which sunk=length tells; write it as in sunk {}, or \
             play with sunk=plain",
            sizes[0]
        ),
        _ => sizes[0],
    };
    let plain = match rules.sunk {
        Sunk::None => Answer::Hit,
        sunk => Answer::sinking(sunk, length),
    };
    Ok(plain.telling(ship, None))
}

/// How answers are written under these rules, to follow "write".
fn forms(rules: &Rules) -> String {
    let largest = rules.placements[rules.fleet[0]][0];
    let sinking = rules.answer_on(largest, true, rules.is_named.then_some(0));
    match (rules.sunk, rules.is_named) {
        (Sunk::None, false) => "miss or hit".to_owned(),
        (Sunk::None, true) => "miss, or hit with the ship, as in hit ship 0".to_owned(),
        (_, true) => format!("miss, or hit or sunk as in hit ship 0 and {sinking}"),
        (Sunk::Plain, _) => "miss, hit or sunk".to_owned(),
        (Sunk::Length, _) => format!("miss, hit or sunk with the ship's size, as in {sinking}"),
        (Sunk::Cells, _) => format!("miss, hit or sunk with the ship's cells, as in {sinking}"),
    }
}

/// `text` without the ship that it names at its end, and that ship.
fn split_ship<'a>(text: &'a str, rules: &Rules) -> (&'a str, Option<usize>) {
    let by_name = (0..).zip(CLASSIC_NAMES).find_map(|(ship, name)| {
        (rules.fleet == CLASSIC_FLEET).then_some((text.strip_suffix(name)?, ship))
    });
    let by_number = || {
        let (rest, number) = text.rsplit_once("ship")?;
        Some((rest, number.parse().ok()?))
    };
    match by_name.or_else(by_number).filter(|_| rules.is_named) {
        Some((rest, ship)) => (rest.trim_end_matches(GAPS), Some(ship)),
        None => (text, None),
    }
}

/// The word with which `text` starts, and the size or the cells that follow.
fn split_word<'a>(text: &'a str, rules: &Rules) -> (&'a str, &'a str) {
    if rules.sunk != Sunk::Cells {
        return text.split_at(text.trim_end_matches(char::is_numeric).len());
    }
    // The last letter before the first digit is a column.
    let before_digit = text.find(char::is_numeric).map(|at| &text[..at]);
    let column = before_digit.and_then(|start| start.rfind(char::is_alphabetic));
    match column.map(|at| text.split_at(at)) {
        Some((word, cells)) if is_sinking(word.trim_end_matches(GAPS)) => {
            (word.trim_end_matches(GAPS), cells)
        }
        _ => (text.trim_end_matches(char::is_numeric), &text[..0]),
    }
}

/// The cells that `text` lists. Two in one row or column stand for those between them too.
fn cells(text: &str, rules: &Rules) -> Option<Cells> {
    let starts = Vec::from_iter(text.match_indices(char::is_alphabetic).map(|it| it.0));
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let listed = starts.iter().zip(ends).map(|(&start, end)| {
        let cell = text[start..end].trim_end_matches(GAPS).parse().ok();
        cell.filter(|&cell| rules.cells.contains(cell))
    });
    let mut listed: Vec<Cell> = listed.collect::<Option<_>>()?;
    listed.sort_unstable();
    Some(match listed[..] {
        [a, b] if a.x() == b.x() => (a.y()..=b.y()).map(|y| Cell::new(a.x(), y)).collect(),
        [a, b] if a.y() == b.y() => (a.x()..=b.x()).map(|x| Cell::new(x, a.y())).collect(),
        _ => listed.into_iter().collect(),
    })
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
