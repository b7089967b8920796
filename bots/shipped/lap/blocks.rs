//! Hides simple shapes: random boards that strongly favour short borders.

use fogbench::lap::{Board, Lap};
use fogbench::{Hider, Result, Setting, Strategy, Stream};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Simple shapes with short borders";
    let bias = "Each cut edge halves a board's chance this many times";
    Strategy::hider("blocks", summary, |_, options| {
        let bias = options.get("bias")?;
        Ok(Blocks { bias })
    })
    .setting(Setting::whole("bias", bias, 1..=8, 4))
}

#[derive(Clone)]
struct Blocks {
    bias: i32,
}

impl Hider<Lap> for Blocks {
    fn hide(&mut self, game: &Lap, stream: &mut Stream) -> Result<Board> {
        Ok(game.draw_biased(-self.bias, stream))
    }
}
