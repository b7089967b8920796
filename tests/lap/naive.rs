//! The rules once more, as plainly as possible, on a label for each cell.

use fogbench::lap::{Board, Claims, Lap, Window};
use fogbench::{Game, View};

pub type Labels = Vec<usize>;

pub fn labels_of(board: &Board) -> Labels {
    let text = board.to_string();
    text.chars()
        .filter_map(|c| c.to_digit(10))
        .map(|digit| digit as usize - 1)
        .collect()
}

pub fn board_of(game: &Lap, labels: &[usize]) -> fogbench::Result<Board> {
    game.board(|cell| labels[cell.y() * game.size().width() + cell.x()])
}

fn are_neighbours(game: &Lap, a: usize, b: usize) -> bool {
    let width = game.size().width();
    (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width) == 1
}

fn is_connected(game: &Lap, cells: &[usize]) -> bool {
    let (mut reached, mut others) = (vec![cells[0]], cells[1..].to_vec());
    while let Some(cell) = reached.pop() {
        reached.extend(others.extract_if(.., |other| are_neighbours(game, cell, *other)));
    }
    others.is_empty()
}

pub fn is_legal(game: &Lap, labels: &[usize]) -> bool {
    (0..game.regions()).all(|region| {
        let cells: Vec<usize> = (0..labels.len())
            .filter(|&at| labels[at] == region)
            .collect();
        cells.len() * game.regions() == labels.len() && is_connected(game, &cells)
    })
}

pub fn answer(game: &Lap, labels: &[usize], window: Window) -> Vec<u8> {
    let (corner, width) = (window.top_left(), game.size().width());
    let mut counts = vec![0; game.regions()];
    for offset in [0, 1, width, width + 1] {
        counts[labels[corner.y() * width + corner.x() + offset]] += 1;
    }
    counts
}

pub fn cut_edges(game: &Lap, labels: &[usize]) -> usize {
    let pairs = (0..labels.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs
        .filter(|&(a, b)| labels[a] != labels[b] && are_neighbours(game, a, b))
        .count()
}

/// The same division, labelled in reading order.
pub fn division(labels: &[usize]) -> Labels {
    let mut order = Vec::new();
    let rank = |label: &usize| {
        order
            .iter()
            .position(|seen| seen == label)
            .unwrap_or_else(|| {
                order.push(*label);
                order.len() - 1
            })
    };
    labels.iter().map(rank).collect()
}

/// The division with its labels in every order.
pub fn labellings(game: &Lap, labels: &[usize]) -> Vec<Labels> {
    let mut orders = vec![Vec::new()];
    for label in 0..game.regions() {
        let insertions = |order: &Vec<usize>| -> Vec<Labels> {
            (0..=label)
                .map(|at| [&order[..at], &[label], &order[at..]].concat())
                .collect()
        };
        orders = orders.iter().flat_map(insertions).collect();
    }
    let relabel = |order: &Vec<usize>| labels.iter().map(|&label| order[label]).collect();
    orders.iter().map(relabel).collect()
}

pub fn is_right(game: &Lap, board: &[usize], claim: &[usize]) -> bool {
    let answers_alike = |claim: &Labels| {
        let mut windows = game.shots().iter();
        windows.all(|&window| answer(game, claim, window) == answer(game, board, window))
    };
    division(board) == division(claim)
        || game.claims() == Claims::Fair && labellings(game, claim).iter().any(answers_alike)
}

/// Every division: each region is any connected choice of free cells that has the first of them.
pub fn divisions(game: &Lap) -> Vec<Labels> {
    fn choose(
        game: &Lap,
        labels: &mut Labels,
        region: usize,
        mine: &mut Vec<usize>,
        all: &mut Vec<Labels>,
    ) {
        let is_free = |labels: &Labels, at: usize| labels[at] == usize::MAX;
        if region == game.regions() {
            all.push(labels.clone());
        } else if mine.len() == game.region_cells() {
            if is_connected(game, mine) {
                choose(game, labels, region + 1, &mut Vec::new(), all);
            }
        } else {
            let later = mine.last().map_or(0, |last| last + 1)..labels.len();
            let free: Vec<usize> = later.filter(|&at| is_free(labels, at)).collect();
            let wanted = game.region_cells() - mine.len();
            let choices = if mine.is_empty() {
                1
            } else {
                (free.len() + 1).saturating_sub(wanted)
            };
            for &cell in free.iter().take(choices) {
                labels[cell] = region;
                mine.push(cell);
                choose(game, labels, region, mine, all);
                mine.pop();
                labels[cell] = usize::MAX;
            }
        }
    }
    let (mut labels, mut all) = (vec![usize::MAX; game.size().area()], Vec::new());
    choose(game, &mut labels, 0, &mut Vec::new(), &mut all);
    all
}

pub fn boards(game: &Lap) -> Vec<Labels> {
    divisions(game)
        .iter()
        .flat_map(|division| labellings(game, division))
        .collect()
}

pub fn fits(view: &View<Lap>, labels: &[usize]) -> bool {
    let mut turns = view.turns().iter();
    turns.all(|turn| answer(view.game(), labels, turn.shot) == turn.answer.counts())
}

/// Whether no shot could improve a claim about `boards`.
pub fn is_decided(game: &Lap, boards: &[Labels]) -> bool {
    let agree = |&window: &Window| {
        boards
            .iter()
            .all(|board| answer(game, board, window) == answer(game, &boards[0], window))
    };
    boards.iter().all(|board| is_right(game, board, &boards[0])) || game.shots().iter().all(agree)
}
