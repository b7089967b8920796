//! The best mixtures in a game of two sides and a table of costs, by the simplex method.
//!
//! It is our own because a game has many best mixtures, and a bot must keep the one that it was
//! released with.

const TINY: f64 = 1e-11;

/// One side picks a column and pays, the other picks a row.
pub(crate) struct Mixtures {
    /// The mean cost if both mix as well as they can.
    pub value: f64,
    pub rows: Vec<f64>,
    pub columns: Vec<f64>,
}

/// Solves the game with these `columns` of costs, none of them below 0. There must be one.
pub(crate) fn solve_zero_sum(columns: &[Vec<f64>]) -> Mixtures {
    // With every cost raised by 1, the largest sum of x under `costs · x <= 1` is 1 / value.
    let (count, rows) = (columns.len(), columns[0].len());
    let line = |row: usize| {
        let costs = columns.iter().map(|column| column[row] + 1.0);
        let slack = (0..rows).map(|other| f64::from(other == row));
        Vec::from_iter(costs.chain(slack).chain([1.0]))
    };
    let (mut table, end) = (Vec::from_iter((0..rows).map(line)), count + rows);
    let mut gains = Vec::from_iter((0..=end).map(|at| f64::from(at < count)));
    let mut basis = Vec::from_iter(count..end);
    // Any step leaves a valid mixture of columns, so the limit only guards against a cycle.
    for _ in 0..50 * end {
        let entering = (0..end).max_by(|&a, &b| gains[a].total_cmp(&gains[b]));
        let Some(entering) = entering.filter(|&at| gains[at] > TINY) else {
            break;
        };
        let room = |row: usize| (table[row][end] + TINY) / table[row][entering];
        let limiting = (0..rows).filter(|&row| table[row][entering] > 1e3 * TINY);
        let Some(leaving) = limiting.min_by(|&a, &b| room(a).total_cmp(&room(b))) else {
            break;
        };
        let scale = table[leaving][entering];
        let pivot = Vec::from_iter(table[leaving].iter().map(|cell| cell / scale));
        for line in table.iter_mut().chain([&mut gains]) {
            let factor = line[entering];
            for (cell, pivot) in line.iter_mut().zip(&pivot) {
                *cell -= factor * pivot;
            }
        }
        (table[leaving], basis[leaving]) = (pivot, entering);
    }
    let (sum, mut shares) = (-gains[end], vec![0.0; end]);
    for (line, at) in table.iter().zip(basis) {
        shares[at] = line[end].max(0.0) / sum;
    }
    shares.truncate(count);
    let row_share = |gain: &f64| (-gain).max(0.0) / sum;
    Mixtures {
        value: 1.0 / sum - 1.0,
        rows: gains[count..end].iter().map(row_share).collect(),
        columns: shares,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_makes_the_other_indifferent_and_drops_what_is_worse() {
        let best = solve_zero_sum(&[
            vec![3.0, 0.0, 0.0],
            vec![0.0, 1.0, 0.5],
            vec![4.0, 4.0, 4.0],
        ]);
        let found = [&[best.value][..], &best.rows, &best.columns].concat();
        let known = [0.75, 0.25, 0.75, 0.0, 0.25, 0.75, 0.0];
        assert!(
            found.iter().zip(known).all(|(a, b)| (a - b).abs() < 1e-9),
            "{found:?}"
        );
    }
}
