//! Ticks and lines.

use figure::paint::axes::{Scale, ticks};
use figure::paint::polyline::{STRAY, dashes, thinned};
use math::geometry::{Range, Xy, xy};

#[test]
fn ticks_on_a_narrow_range_differ() {
    let ticks = ticks(Range::new(3.0, 3.00000003).unwrap(), 3.0, Scale::Plain);
    let texts: Vec<&str> = ticks.iter().map(|tick| tick.1.as_str()).collect();
    assert_eq!(texts[..3], ["3", "3.00000001", "3.00000002"]);
}

#[test]
fn thinning_keeps_corners_and_turns_back() {
    let line = [0.0, 1.0, 2.0, 3.0, 1.0]
        .map(|x| xy(x, 0.0))
        .into_iter()
        .chain([xy(1.0, 2.0), xy(1.0, 4.0)]);
    assert_eq!(thinned(line.collect()), [xy(0.0, 0.0), xy(3.0, 0.0), xy(1.0, 0.0), xy(1.0, 4.0)]);
}

#[test]
fn a_thinned_circle_is_still_round() {
    let circle =
        thinned((0..=3600).map(|tenth| Xy::at_degrees(f64::from(tenth) / 10.0) * 200.0).collect());
    assert!(circle.len() < 400);
    assert!(circle.windows(2).all(|ends| ends[0].towards(ends[1], 0.5).length() > 200.0 - STRAY));
}

#[test]
fn dashes_carry_on_round_a_corner() {
    let dashes = dashes(&[xy(0.0, 0.0), xy(10.0, 0.0), xy(10.0, 5.0)]);
    let round_the_corner = vec![xy(9.0, 0.0), xy(10.0, 0.0), xy(10.0, 3.0)];
    assert_eq!(dashes, [vec![xy(0.0, 0.0), xy(4.0, 0.0)], round_the_corner]);
}
