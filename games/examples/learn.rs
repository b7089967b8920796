//! Prints the table that the shipped `minimax` has for a preset, learned anew.

use fogbench_games::battleship::{Battleship, learn};
use fogbench_games::{Error, Game, Result};

fn main() -> Result<()> {
    let preset = std::env::args().nth(1);
    let preset = preset.ok_or_else(|| Error::new("name a preset, such as torpedo"))?;
    println!("{}", learn(&Battleship::from_spec(&preset)?)?);
    Ok(())
}
