//! Ranges, clipping and numbers of 32 digits.

use math::geometry::clip::{line, polygon, segment};
use math::geometry::precise::Precise;
use math::geometry::{Range, Xy, round_step, xy};

#[test]
fn refuses_what_cannot_be_drawn() {
    for (low, high) in [(1.0, 1.0), (2.0, 1.0), (0.0, f64::INFINITY), (f64::NAN, 1.0)] {
        assert!(Range::new(low, high).is_err());
        let repaired = Range::repaired(low, high);
        assert_eq!(Range::new(repaired.low(), repaired.high()), Ok(repaired));
    }
}

#[test]
fn multiples_are_the_doubles_people_type() {
    let range = Range::new(-0.1, 0.35).unwrap();
    assert_eq!(range.multiples(round_step(0.07)), [-0.1, 0.0, 0.1, 0.2, 0.3]);
}

const SIZE: Xy = xy(100.0, 100.0);

#[test]
fn a_line_from_far_away_keeps_its_slope() {
    let [entry, end] = segment(xy(2e200, 1e200), xy(50.0, 50.0), SIZE).unwrap();
    assert!((entry - xy(100.0, 75.0)).length() < 1e-9);
    assert_eq!(end, xy(50.0, 50.0));
}

#[test]
fn an_undefined_point_breaks_a_line() {
    let points = [1.0, 2.0, f64::NAN, 4.0, 5.0].map(|x| xy(x, 1.0));
    assert_eq!(line(&points, SIZE), [&points[..2], &points[3..]]);
}

#[test]
fn a_polygon_is_cut_at_the_edge() {
    let cut = polygon(&[xy(50.0, 0.0), xy(150.0, 0.0), xy(50.0, 100.0)], SIZE);
    assert_eq!(cut, [xy(50.0, 0.0), xy(100.0, 0.0), xy(100.0, 50.0), xy(50.0, 100.0)]);
}

#[test]
fn keeps_the_digits_that_a_double_drops() {
    let (one, tiny) = (Precise::of(1.0), Precise::of(2f64.powi(-40)));
    assert_eq!(((one + tiny) * (one - tiny) - one).rounded(), -(2f64.powi(-80)));
    let third = one / Precise::of(3.0);
    assert!((third + third + third - one).rounded().abs() < 1e-31);
}
