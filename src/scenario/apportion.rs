//! Percentages that have to add up.

/// Divides a total in proportion, into parts of `1 / parts_per_unit` that add up exactly. All zero counts as all equal.
pub(crate) fn apportion(total: f64, proportions: &[f64], parts_per_unit: f64) -> Vec<f64> {
    let sum: f64 = proportions.iter().sum();
    let (mut fraction, mut dealt) = (0.0, 0.0);
    let share = |proportion: &f64| {
        fraction += if sum > 0.0 { proportion / sum } else { 1.0 / proportions.len() as f64 };
        let so_far = (total * parts_per_unit * fraction).round();
        (so_far - std::mem::replace(&mut dealt, so_far)) / parts_per_unit
    };
    proportions.iter().map(share).collect()
}
