//! Sorting by a number.

use math::order::{ascending, sorted, sorted_by};

#[test]
fn agrees_with_the_standard_sort() {
    let values = [2.0, f64::NAN, -1.0, 0.0, f64::INFINITY, -0.0, -3.5, 5e-324, -f64::NAN, -1e300];
    let mut expected = values.to_vec();
    expected.sort_by(f64::total_cmp);
    let bits = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
    assert_eq!(bits(&sorted(&values)), bits(&expected));
}

#[test]
fn equal_keys_keep_their_order() {
    assert_eq!(ascending(&[1.0, -2.0, 1.0, -2.0]), [1, 3, 0, 2]);
    assert_eq!(sorted_by(&["bb", "c", "aa"], &|word| word.len() as f64), ["c", "bb", "aa"]);
}
