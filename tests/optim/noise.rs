//! Noise in the slopes, against its own definition and the floor's formula.

use formula::Objective;
use math::geometry::Point;
use optim::{MAX_STEPS, Method, Noise, Rate, Run, Runner};
use std::rc::Rc;

fn run(formula: &str, start: &[f64], rate: f64, noise: f64, seed: u32) -> Run {
    let (loss, method) = (
        Objective::parse(formula, None).unwrap(),
        Method::plain(Rate::new(rate).unwrap()).with_steps(MAX_STEPS),
    );
    Runner::new(Rc::new(loss), Point::new(start), &method, None)
        .with_noise(Some(Noise::new(noise, seed)))
        .finish()
}

fn mean(run: &Run, of: impl Fn(&Point) -> f64) -> f64 {
    run.iterates[1000..].iter().map(of).sum::<f64>() / (run.iterates.len() - 1000) as f64
}

#[test]
fn the_variance_settles_where_its_formula_says() {
    for (curvature, rate, noise, variance) in
        [(2.0, 0.1, 1.0, 1.0 / 36.0), (1.0, 1.5, 2.0, 12.0), (8.0, 0.05, 0.3, 0.0045 / 12.8)]
    {
        let seen =
            mean(&run(&format!("{curvature} w^2/2"), &[1.0], rate, noise, 7), |at| at[0] * at[0]);
        assert!((seen / variance - 1.0).abs() < 0.03, "{seen} for {variance}");
    }
}

#[test]
fn each_slope_s_noise_is_normal_and_its_own() {
    // At this rate each iterate is minus its step's noise.
    let draws = run("(x^2 + y^2)/2", &[0.0, 0.0], 1.0, 1.0, 3);
    for (moment, expected, slack) in
        [(1, 0.0, 0.01), (2, 1.0, 0.015), (3, 0.0, 0.04), (4, 3.0, 0.09)]
    {
        assert!(
            (0..2).all(|axis| (mean(&draws, |at| at[axis].powi(moment)) - expected).abs() < slack),
            "{moment}"
        );
    }
    assert!(mean(&draws, |at| at[0] * at[1]).abs() < 0.01);
}

#[test]
fn a_seed_gives_one_run() {
    let of = |seed| run("w^2", &[1.0], 0.1, 1.0, seed);
    assert!(of(1) == of(1) && of(1) != of(2));
}
