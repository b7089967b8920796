//! Every board's answer to every window, and how evenly a window splits a set of boards.

use std::sync::LazyLock;

use crate::Game;
use crate::lap::{Board, Lap};

/// Room for the 126 answers that six regions allow.
pub(crate) const CODES: usize = 128;
/// The units in one bit of [`weight`].
pub(crate) const BIT: f64 = 65536.0;

/// By the regions of four cells, three bits each, a number for the answer. The answers that `n`
/// regions allow come first.
static CODE_OF: LazyLock<[u8; 4096]> = LazyLock::new(|| {
    std::array::from_fn(|cells| {
        let mut regions = [0, 3, 6, 9].map(|shift| (cells >> shift & 7).min(5));
        regions.sort_unstable();
        // The rank of a multiset in the combinatorial number system.
        let [a, b, c, d] = regions;
        let rising = |from: usize, factors: usize| (from..from + factors).product::<usize>();
        (a + rising(b, 2) / 2 + rising(c, 3) / 6 + rising(d, 4) / 24) as u8
    })
});

static WEIGHTS: LazyLock<Vec<u64>> = LazyLock::new(|| (0..1024).map(weight).collect());

/// n log2 n: the information still missing, summed over n boards. Whole numbers keep ties exact.
pub(crate) fn weight(boards: u32) -> u64 {
    let boards = f64::from(boards.max(1));
    (boards * libm::log2(boards) * BIT) as u64
}

/// The number of answers that a window can have.
pub(crate) fn possible_answers(game: &Lap) -> usize {
    (game.regions()..game.regions() + 4).product::<usize>() / 24
}

/// How a window splits a set of boards.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    /// The sum of the parts' [`weight`]s: the less, the more entropy the answer has.
    pub left: u64,
    pub parts: u32,
    /// The window's place among the game's shots.
    pub window: u8,
}

/// The answers of a list of boards, a row for each.
pub(crate) struct AnswerTable {
    codes: Vec<u8>,
    windows: usize,
    /// The number of answers that a window can have.
    pub answers: usize,
    /// Scratch counts by window and answer, all 0 between calls.
    counts: Vec<[u32; CODES]>,
}

impl AnswerTable {
    pub fn new(game: &Lap, boards: &[Board]) -> Self {
        let size = game.size();
        let (width, area, code_of) = (size.width(), size.area(), &*CODE_OF);
        let corners = Vec::from_iter(game.shots().iter().map(|window| window.corner(size)));
        let windows = corners.len();
        let mut codes = vec![0; boards.len() * windows];
        for (board, codes) in boards.iter().zip(codes.chunks_exact_mut(windows)) {
            let labels = labels(board);
            // For all cells at once, those at the right edge too, since that takes vectors.
            let (mut columns, mut quads) = ([0u16; 129], [0u16; 128]);
            for ((column, &top), &bottom) in
                columns.iter_mut().zip(&labels).zip(&labels[width..area])
            {
                *column = u16::from(top | bottom << 3);
            }
            for (quad, pair) in quads[..area - width].iter_mut().zip(columns.windows(2)) {
                *quad = pair[0] | pair[1] << 6;
            }
            for (code, &corner) in codes.iter_mut().zip(&corners) {
                *code = code_of[usize::from(quads[corner % 128]) % 4096];
            }
        }
        Self {
            codes,
            windows,
            answers: possible_answers(game),
            counts: vec![[0; CODES]; windows],
        }
    }

    pub fn all_windows(&self) -> Vec<u8> {
        (0..self.windows as u8).collect()
    }

    pub fn code(&self, board: u32, window: u8) -> usize {
        usize::from(self.codes[board as usize * self.windows + usize::from(window)]) % CODES
    }

    /// Those of `windows` that split `boards`, the one with most entropy first.
    pub fn ranked(&mut self, boards: &[u32], windows: &[u8]) -> Vec<Score> {
        for &board in boards {
            let codes = &self.codes[board as usize * self.windows..][..self.windows];
            for window in windows.iter().map(|&window| usize::from(window)) {
                self.counts[window][usize::from(codes[window]) % CODES] += 1;
            }
        }
        let weights = &WEIGHTS[..];
        let score = |&window: &u8| {
            let (mut left, mut parts) = (0, 0);
            let at = usize::from(window);
            let mut collect = |code: usize| {
                let count = std::mem::take(&mut self.counts[at][code % CODES]);
                let known = weights.get(count as usize).copied();
                left += known.unwrap_or_else(|| weight(count));
                parts += u32::from(count > 0);
            };
            if boards.len() < self.answers {
                let code = |&board: &u32| self.codes[board as usize * self.windows + at].into();
                boards.iter().map(code).for_each(&mut collect);
            } else {
                (0..self.answers).for_each(&mut collect);
            }
            Score {
                left,
                parts,
                window,
            }
        };
        let mut scores = Vec::from_iter(windows.iter().map(score));
        scores.retain(|score| score.parts > 1);
        scores.sort_unstable_by_key(|score| score.left << 8 | u64::from(score.window));
        scores
    }
}

/// The region of each cell in reading order, worked out eight cells at a time.
#[inline(always)]
fn labels(board: &Board) -> [u8; 128] {
    let [_, one, two, three, four, five] = board.masks;
    let planes = [one | three | five, two | three, four | five].map(u128::to_le_bytes);
    let spread = |byte: u8| {
        let bits = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        (bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
    };
    let mut labels = [0; 128];
    let bytes = board.size.area().div_ceil(8);
    let chunks = labels.chunks_exact_mut(8).take(bytes);
    for (at, cells) in chunks.enumerate() {
        let [low, middle, high] = [0, 1, 2].map(|bit| spread(planes[bit][at]));
        cells.copy_from_slice(&(low | middle << 1 | high << 2).to_le_bytes());
    }
    labels
}
