//! The geometry that the figures draw.

use math::geometry::{Xy, xy};
use models::svm::{closest_pair, hull};

const SQUARE: [Xy; 4] = [xy(0.0, 0.0), xy(2.0, 0.0), xy(2.0, 2.0), xy(0.0, 2.0)];

#[test]
fn a_hull_keeps_only_corners() {
    let grid: Vec<Xy> = (0..18).map(|i| xy(f64::from(i % 3), f64::from(i / 3 % 3))).collect();
    assert_eq!(hull(&grid), SQUARE);
    assert_eq!(hull(&grid[..3]), SQUARE[..2]);
    assert_eq!(hull(&[SQUARE[2], xy(f64::NAN, 0.0), SQUARE[2]]), [SQUARE[2]]);
    assert_eq!(hull(&[]), []);
}

#[test]
fn the_closest_pair_may_end_on_an_edge() {
    let segment = [xy(3.0, 0.5), xy(5.0, 4.0)];
    assert_eq!(closest_pair(&SQUARE, &segment), Some([xy(2.0, 0.5), segment[0]]));
}

#[test]
fn hulls_that_meet_have_no_closest_pair() {
    for other in [&[xy(1.0, 1.0)][..], &[xy(2.0, 1.0)], &[xy(-1.0, 1.0), xy(3.0, 1.0)], &[]] {
        assert_eq!(closest_pair(&SQUARE, other), None);
    }
}
