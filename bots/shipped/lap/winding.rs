//! Hides convoluted shapes: random boards that strongly favour long borders.

use fogbench::lap::{Board, Lap};
use fogbench::{Hider, Result, Setting, Strategy, Stream};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Convoluted shapes with long borders";
    let bias = "Each cut edge doubles a board's chance this many times";
    Strategy::hider("winding", summary, |_, options| {
        let bias = options.get("bias")?;
        Ok(Winding { bias })
    })
    .setting(Setting::whole("bias", bias, 1..=8, 3))
}

#[derive(Clone)]
struct Winding {
    bias: i32,
}

impl Hider<Lap> for Winding {
    fn hide(&mut self, game: &Lap, stream: &mut Stream) -> Result<Board> {
        Ok(game.draw_biased(self.bias, stream))
    }
}
