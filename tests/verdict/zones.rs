//! The colours of the learning-rate slider.

use analysis::verdict::{Outcome, Verdict, thresholds};
use analysis::zones::Zone::{Direct, Diverging, Oscillating, Overshooting, Undefined};
use analysis::zones::{Band, Zone, Zones};
use formula::Objective;
use math::geometry::Point;
use optim::Rate;

const LINE_FIT: &str = "((w + b - 3)^2 + (2w + b - 5)^2)/4";

fn parse(formula: &str) -> Objective {
    Objective::parse(formula, None).unwrap()
}

/// The finished bands, having checked that they cover the track at every stage on the way.
fn bands(formula: &str, start: &[f64], highest_rate: f64) -> Vec<Band> {
    let objective = parse(formula);
    let mut zones = Zones::under(
        &objective,
        Point::new(start),
        &optim::Method::plain(optim::Rate::new(1.0).unwrap()),
        highest_rate,
    )
    .unwrap();
    for _ in 0..1000 {
        let finished = zones.refine(&objective, Outcome::of);
        let bands = zones.bands();
        assert_eq!((bands[0].from, bands[bands.len() - 1].to), (0.0, highest_rate));
        assert!(bands.iter().all(|band| band.from < band.to));
        assert!(bands.windows(2).all(|two| two[0].to == two[1].from && two[0].zone != two[1].zone));
        if finished {
            return bands;
        }
    }
    panic!("the zones of {formula} are never finished");
}

/// Checks each band's zone and upper end, to within `tolerance`.
#[track_caller]
fn assert_bands(bands: &[Band], expected: &[(Zone, f64)], tolerance: f64) {
    assert_eq!(bands.len(), expected.len(), "{bands:?}");
    for (band, &(zone, to)) in bands.iter().zip(expected) {
        assert!(band.zone == zone && (band.to - to).abs() <= tolerance, "{bands:?}");
    }
}

#[test]
fn the_bowl_has_exact_borders() {
    let expected = [(Direct, 0.5), (Overshooting, 1.0), (Diverging, 1.2)];
    assert_bands(&bands("(w-3)^2", &[0.0], 1.2), &expected, 0.0);
    assert_bands(&bands("(w-3)^2", &[0.0], 0.3), &[(Direct, 0.3)], 0.0);
}

#[test]
fn the_line_fit_has_its_borders_at_the_thresholds() {
    let beta = (7.0 + 3.0 * 5_f64.sqrt()) / 4.0;
    let expected = [(Direct, 1.0 / beta), (Overshooting, 2.0 / beta), (Diverging, 1.0)];
    assert_bands(&bands(LINE_FIT, &[0.0, 0.0], 1.0), &expected, 1e-15);
}

#[test]
fn a_start_on_the_valley_floor_never_feels_the_walls() {
    let expected = [(Direct, 0.5), (Overshooting, 1.0), (Diverging, 1.2)];
    assert_bands(&bands("x^2 + 10y^2", &[1.0, 0.0], 1.2), &expected, 0.0);
}

#[test]
fn only_convex_quadratics_with_a_minimum_have_thresholds() {
    assert_eq!(thresholds(&parse("(w-3)^2")), Some([0.5, 1.0]));
    assert_eq!(thresholds(&parse("(x + y - 2)^2")), Some([0.25, 0.5]));
    for formula in ["u^2 + 4uv + v^2", "-w^2", "w^4", "exp(w)", "2w", "x^2 + y", "0w + 7"] {
        assert_eq!(thresholds(&parse(formula)), None, "{formula}");
    }
}

#[test]
fn a_slider_on_a_threshold_gets_the_exact_verdict() {
    for formula in ["(w-3)^2", "49(w-0.1)^2/2", "1e-12*0.3(w-3)^2", "7e15w^2 - w", LINE_FIT] {
        let objective = parse(formula);
        let start = (0..objective.dimension()).map(|_| -1.3).collect();
        let verdict = |rate| Verdict::of(&objective, start, Rate::new(rate).unwrap());
        let [first, second] = thresholds(&objective).unwrap();
        assert_eq!(verdict(first).outcome.zone(), Direct, "{formula}");
        assert_eq!(verdict(first).message.contains("one step"), formula != LINE_FIT);
        assert_eq!(verdict(first * (1.0 + 1e-13)).outcome.zone(), Overshooting, "{formula}");
        assert_eq!(verdict(second * (1.0 - 1e-13)).outcome.zone(), Overshooting, "{formula}");
        assert_eq!(verdict(second).outcome, Outcome::Oscillates { period: Some(2) }, "{formula}");
        assert_eq!(verdict(second * (1.0 + 1e-13)).outcome.zone(), Diverging, "{formula}");
    }
}

#[test]
fn a_saddle_diverges_at_every_rate() {
    assert_bands(&bands("u^2 + 4uv + v^2", &[1.0, -0.9], 1.0), &[(Diverging, 1.0)], 0.0);
}

#[test]
fn other_objectives_take_their_borders_from_verdicts() {
    // The first step on w⁴ multiplies w by 1 − 4αw².
    let quartic = [(Direct, 1.0 / 16.0), (Overshooting, 1.0 / 8.0), (Diverging, 0.21)];
    assert_bands(&bands("w^4", &[2.0], 0.21), &quartic, 3e-4);
    let log_cosh = [(Direct, 1.0), (Overshooting, 2.0), (Oscillating, 3.0)];
    assert_bands(&bands("ln(cosh(w))", &[1.0], 3.0), &log_cosh, 3e-3);
    assert_bands(&bands("sqrt(w)", &[1.0], 1.0), &[(Undefined, 1.0)], 0.0);
}
