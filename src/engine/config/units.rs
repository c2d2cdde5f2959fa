//! The units that Hadoop allows after an amount, such as `G` and `Gi`.

pub(super) const MEBIBYTE: i128 = 1 << 20;

/// An amount in multiples of `base`, cut toward zero. One without a unit is in those already.
pub(super) fn in_multiples_of(base: i128, amount: i64, unit: &str) -> Option<i64> {
    if unit.is_empty() {
        return Some(amount);
    }
    let power = |units: &[&str]| units.iter().zip(1..).find_map(|(known, power)| (*known == unit).then_some(power));
    let decimal = power(&["k", "M", "G", "T", "P"]).map(|power| (1000_i128.pow(power), 1));
    let binary = power(&["Ki", "Mi", "Gi", "Ti", "Pi"]).map(|power| (1024_i128.pow(power), 1));
    let fraction = power(&["m", "u", "n", "p"]).map(|power| (1, 1000_i128.pow(power)));
    let (numerator, denominator) = decimal.or(binary).or(fraction)?;
    (i128::from(amount) * numerator / (denominator * base)).try_into().ok()
}
