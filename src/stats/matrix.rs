//! The little linear algebra that ratings need.

/// A square matrix, by row.
pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn from_fn(size: usize, entry: impl Fn(usize, usize) -> f64) -> Matrix {
    let row = |i| (0..size).map(|j| entry(i, j)).collect();
    (0..size).map(row).collect()
}

/// The sum over all pairs i < j of `weight(i, j)` (eᵢ − eⱼ)(eᵢ − eⱼ)ᵀ, for a symmetric weight.
pub(super) fn laplacian(size: usize, weight: impl Fn(usize, usize) -> f64) -> Matrix {
    let mut matrix = from_fn(size, |i, j| if i == j { 0.0 } else { -weight(i, j) });
    for (i, row) in matrix.iter_mut().enumerate() {
        row[i] = -row.iter().sum::<f64>();
    }
    matrix
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// The inverse of a positive definite matrix, by Gauss-Jordan elimination in place.
pub(super) fn inverse(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::replace(&mut row[k], 0.0);
            for (entry, above) in row.iter_mut().zip(&pivot_row) {
                *entry -= factor * above;
            }
        }
        matrix[k] = pivot_row;
    }
    matrix
}
