//! How far a sampled chance may be off.

/// Half the width of a 95% interval about a `share` of so many independent `samples`. Two are added
/// on each side (Agresti and Coull, 1998), so that a share of 0 is not taken for certain.
pub(crate) fn margin_of_share(share: f64, samples: f64) -> f64 {
    let centre = (share * samples + 2.0) / (samples + 4.0);
    let spread = 1.96 * (centre * (1.0 - centre) / (samples + 4.0)).sqrt();
    spread + (centre - share).abs()
}
