//! Speaks fogbench's bot protocol, so that main.rs is only its strategy.

// A bot need not use all that is on offer.
#![allow(dead_code, unused_macros)]

use std::io::{self, Write};

// Stdout belongs to the protocol, so `print!` and `println!` go to the bot's log.
macro_rules! print {
    ($($text:tt)*) => { eprint!($($text)*) };
}
macro_rules! println {
    ($($text:tt)*) => { eprintln!($($text)*) };
}

/// (x, y) from (0, 0) at the top left. A LAP window is its top-left cell.
pub type Cell = (usize, usize);

pub enum Move {
    Shot(Cell),
    /// Names the whole board, as in "1122/1122/3344/3344".
    Claim(String),
}

/// A shot with its answer.
#[derive(Clone, Debug)]
pub struct Turn {
    pub shot: Cell,
    /// In Battleship: "miss", "hit" or "sunk".
    pub answer: String,
    /// The size of the ship that sank, if the rules tell it.
    pub length: Option<usize>,
    /// Under named=yes, the struck ship's place in the fleet.
    pub ship: Option<usize>,
    /// Under sunk=cells, the cells of the ship that sank.
    pub cells: Vec<Cell>,
    /// In LAP: the count of the window's cells in each region.
    pub counts: Vec<usize>,
}

/// What the bot knows in one search of one board. Each hunt has a new one.
#[derive(Clone, Debug, Default)]
pub struct Hunt {
    /// "battleship" or "lap".
    pub game: String,
    pub width: usize,
    pub height: usize,
    /// In LAP.
    pub regions: usize,
    /// In Battleship: the ships' sizes, largest first.
    pub fleet: Vec<usize>,
    /// In Battleship: "any", "corners" or "none".
    pub touch: String,
    /// In Battleship: "straight" or "bent".
    pub shape: String,
    pub turns: Vec<Turn>,
    random: u64,
}

impl Hunt {
    /// The shots that may still be fired, row by row.
    pub fn open_shots(&self) -> Vec<Cell> {
        let margin = usize::from(self.game == "lap");
        (0..self.height - margin)
            .flat_map(|y| (0..self.width - margin).map(move |x| (x, y)))
            .filter(|&cell| self.turns.iter().all(|turn| turn.shot != cell))
            .collect()
    }

    /// A random item. Draw all chance from this, and a run repeats from its seed.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        let product = self.random.wrapping_mul(6364136223846793005);
        self.random = product.wrapping_add(1442695040888963407);
        items[(self.random >> 33) as usize % items.len()].clone()
    }
}

/// Plays until the input ends. `choose` makes each move.
pub fn run(name: &str, mut choose: impl FnMut(&mut Hunt) -> Move) {
    let (mut fresh, mut hunt) = (Hunt::default(), Hunt::default());
    for line in io::stdin().lines().map_while(Result::ok) {
        let reply = match (field(&line, "type"), field(&line, "game")) {
            ("hello", "battleship" | "lap") => {
                fresh = read_hello(&line);
                format!(r#"{{"name":"{name}"}}"#)
            }
            ("hello", _) => r#"{"unsupported":"it plays only battleship and lap"}"#.into(),
            ("move", _) => {
                if field(&line, "turn") == "1" {
                    hunt = fresh.clone();
                    hunt.random = field(&line, "seed").parse().unwrap_or(0);
                }
                hunt.turns.extend(read_turn(field(&line, "last")));
                match choose(&mut hunt) {
                    Move::Shot((x, y)) => format!(r#"{{"shot":[{x},{y}]}}"#),
                    Move::Claim(board) => format!(r#"{{"claim":"{board}"}}"#),
                }
            }
            _ => continue,
        };
        let mut replies = io::stdout();
        if writeln!(replies, "{reply}").and(replies.flush()).is_err() {
            return;
        }
    }
}

fn read_hello(json: &str) -> Hunt {
    let rule = |key| field(field(json, "rules"), key);
    Hunt {
        game: field(json, "game").into(),
        width: rule("width").parse().unwrap_or(0),
        height: rule("height").parse().unwrap_or(0),
        regions: rule("regions").parse().unwrap_or(0),
        fleet: numbers(rule("fleet")),
        touch: rule("touch").into(),
        shape: rule("shape").into(),
        ..Hunt::default()
    }
}

fn read_turn(json: &str) -> Option<Turn> {
    let [x, y] = numbers(field(json, "shot")).try_into().ok()?;
    let wreck = numbers(field(json, "cells"));
    Some(Turn {
        shot: (x, y),
        answer: field(json, "answer").into(),
        length: field(json, "length").parse().ok(),
        ship: field(json, "ship").parse().ok(),
        cells: wreck.chunks(2).map(|cell| (cell[0], cell[1])).collect(),
        counts: numbers(field(json, "answer")),
    })
}

/// The text of a field of a JSON object, without a string's quotes, or "" if there is none.
fn field<'a>(json: &'a str, key: &str) -> &'a str {
    let (mut depth, mut start) = (0, 0);
    let (mut is_quoted, mut is_escaped, mut is_wanted) = (false, false, false);
    for (i, c) in json.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ':' | ',' | '}' if depth == 1 => {
                let text = json[start..i].trim().trim_matches('"');
                if is_wanted {
                    return text;
                }
                (is_wanted, start) = (c == ':' && text == key, i + 1);
            }
            '{' if depth == 0 => (depth, start) = (1, i + 1),
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
    }
    ""
}

fn numbers(json: &str) -> Vec<usize> {
    let words = json.split(|c: char| !c.is_ascii_digit());
    words.filter_map(|word| word.parse().ok()).collect()
}
