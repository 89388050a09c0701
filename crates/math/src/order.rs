//! Sorting by a number.
//!
//! Each use of the standard sort puts some 6 KB of its own into the module. These share one.

/// The indices of `keys`, from the least key to the greatest, in the order of [`f64::total_cmp`].
/// Equal keys keep their order.
pub fn ascending(keys: &[f64]) -> Vec<usize> {
    // With the other bits of a negative number flipped, doubles compare as integers do.
    let rank =
        |key: &f64| (key.to_bits() as i64) ^ if key.is_sign_negative() { i64::MAX } else { 0 };
    let mut pairs: Vec<(i64, usize)> = keys.iter().map(rank).zip(0..).collect();
    pairs.sort_unstable();
    pairs.iter().map(|pair| pair.1).collect()
}

/// From least to greatest.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    ascending(values).iter().map(|&index| values[index]).collect()
}

/// From the least `key` to the greatest. Items with equal keys keep their order.
pub fn sorted_by<T: Clone>(items: &[T], key: &dyn Fn(&T) -> f64) -> Vec<T> {
    let keys: Vec<f64> = items.iter().map(key).collect();
    ascending(&keys).iter().map(|&index| items[index].clone()).collect()
}

/// The value that sorting would put at `place`. Those before it in `values` are then no greater.
/// With a NaN among them it is any value. The plain comparison is much quicker than the total one.
pub fn select(values: &mut [f64], place: usize) -> f64 {
    *values
        .select_nth_unstable_by(place, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal))
        .1
}
