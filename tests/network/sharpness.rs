//! Lanczos's eigenvalues against a dense solver's, and the edge of stability.

use super::problems::{Problem, assert_close, dense_hessian, method};
use downhill::network::{Activation, Criterion, Network, NetworkLoss, Trainer};
use nalgebra::DVector;
use std::rc::Rc;

fn descending(loss: &NetworkLoss, at: &[f64]) -> Vec<f64> {
    let mut values = dense_hessian(loss, at).symmetric_eigenvalues().as_slice().to_vec();
    values.sort_by(|a, b| b.total_cmp(a));
    values
}

fn check(loss: &NetworkLoss, at: &[f64], count: usize, name: &str) {
    let (hessian, expected) = (dense_hessian(loss, at), descending(loss, at));
    let found = loss.sharpness(at, count, None, 1e-9).unwrap();
    let values = Vec::from_iter(found.iter().map(|it| it.0));
    assert_close(&values, &expected[..count.min(at.len())], 1e-9, name);
    let vectors = Vec::from_iter(found.into_iter().map(|it| DVector::from(it.1)));
    for (index, vector) in vectors.iter().enumerate() {
        let residual = (&hessian * vector - vector * values[index]).norm();
        assert!(residual <= 1e-8 * hessian.norm(), "{name}: {residual}");
        for (other, earlier) in vectors[..=index].iter().enumerate() {
            assert_close(&[vector.dot(earlier)], &[f64::from(other == index)], 1e-12, name);
        }
    }
}

/// Least squares whose Hessian has these on its diagonal, then 1 for the bias, and nothing else.
fn diagonal(curvatures: &[f64]) -> (NetworkLoss, Vec<f64>) {
    let count = curvatures.len();
    let mut inputs = vec![0.0; 2 * count * count];
    for (row, inputs) in inputs.chunks_mut(count).enumerate() {
        inputs[row / 2] = [1.0, -1.0][row % 2] * (curvatures[row / 2] * count as f64).sqrt();
    }
    let network = Network { widths: vec![count, 1], activation: Activation::Linear };
    let loss = NetworkLoss::new(network, Criterion::Squared, &inputs, &vec![0.0; 2 * count], 0.0);
    (loss, vec![0.0; count + 1])
}

#[test]
fn eigenpairs_agree_with_a_dense_solver() {
    for seed in 0..200 {
        let (problem, at) = Problem::seeded(seed, 6);
        let count = if at.len() < 50 { at.len() + 2 } else { seed as usize % 7 };
        check(&problem.loss(), &at, count, &format!("seed {seed}"));
    }
}

#[test]
fn rows_too_many_to_keep_give_the_same() {
    let problem = Problem::of(&[2, 3, 3], Activation::Tanh, Criterion::CrossEntropy, 70_001);
    check(&problem.loss(), &problem.network.drawn(1), 2, "many rows");
}

#[test]
fn repeated_eigenvalues_are_all_counted() {
    let (loss, at) = diagonal(&[5.0, 2.0, 5.0, 0.0, 5.0, 2.0, 1.0, 0.0]);
    (0..11).for_each(|count| check(&loss, &at, count, "repeats"));
    // Equal units can be swapped, which repeats eigenvalues.
    let problem = Problem::of(&[2, 6, 1], Activation::Tanh, Criterion::Squared, 30);
    check(&problem.loss(), &[0.3; 25], 25, "equal weights");
    check(&problem.loss(), &[0.0; 25], 25, "zero weights");
}

#[test]
fn a_zero_hessian_has_zero_eigenvalues() {
    let problem = Problem::of(&[2, 1], Activation::Linear, Criterion::CrossEntropy, 9);
    let at = [0.0, 0.0, 1e4];
    assert_eq!(dense_hessian(&problem.loss(), &at).norm(), 0.0);
    check(&problem.loss(), &at, 3, "zero");
}

#[test]
fn the_scale_of_the_hessian_does_not_matter() {
    for size in [1e200, 1e300] {
        let (loss, at) = diagonal(&[size, 3.0 * size, 2.0 * size]);
        let found = loss.sharpness(&at, 2, None, 1e-9).unwrap();
        assert_close(&[found[0].0 / size, found[1].0 / size], &[3.0, 2.0], 1e-9, "huge");
    }
    let loss = Problem::of(&[3, 1], Activation::Linear, Criterion::CrossEntropy, 9).loss();
    let top = |bias: f64| loss.sharpness(&[0.0, 0.0, 0.0, bias], 1, None, 1e-9).unwrap()[0].0;
    assert_close(&[top(600.0) * 600_f64.exp()], &[4.0 * top(0.0)], 1e-9, "tiny");
}

/// With this many weights a basis holds one vector, so no search can settle.
#[test]
fn a_search_that_does_not_settle_gives_no_value() {
    let problem = Problem::of(&[2048, 2048, 1], Activation::Tanh, Criterion::Squared, 2);
    let at = problem.network.drawn(0);
    assert_eq!(problem.loss().sharpness(&at, 1, None, 1e-6).map(|pairs| pairs[0].0), None);
}

#[test]
fn a_guess_cannot_hide_an_eigenvalue_that_has_crossed_over() {
    for (lead, tolerance) in [(1e-1, 1e-2), (1.1e-2, 1e-2), (1.1e-3, 1e-3), (1e-5, 1e-6)] {
        for place in 1..64 {
            let mut curvatures = Vec::from_iter((0..64).map(|i| 3.0 / f64::from(i + 1)));
            (curvatures[0], curvatures[place]) = (20.0, 20.0 * (1.0 + lead));
            let (loss, at) = diagonal(&curvatures);
            let mut guess = at.clone();
            guess[0] = 1.0;
            let found = loss.sharpness(&at, 1, Some(&guess), tolerance).unwrap()[0].0;
            assert_close(&[found], &[curvatures[place]], tolerance, "crossed");
        }
    }
    let (loss, at) = diagonal(&[2.0, 3.0]);
    for guess in [&[0.0; 3][..], &[f64::NAN; 3], &[1e308; 3], &[1.0]] {
        assert_close(
            &[loss.sharpness(&at, 1, Some(guess), 1e-9).unwrap()[0].0],
            &[3.0],
            1e-9,
            "bad",
        );
    }
}

/// 200 points on two spirals of 1¼ turns and radius 2, and two layers of 16 tanh units.
fn spirals() -> NetworkLoss {
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for share in (1..=100).map(|i| f64::from(i) / 100.0) {
        let (sin, cos) = (2.5 * std::f64::consts::PI * share).sin_cos();
        for side in [1.0, -1.0] {
            inputs.extend([cos, sin].map(|it| (2e4 * side * share * it).round() / 1e4));
            targets.push(side);
        }
    }
    let network = Network { widths: vec![2, 16, 16, 1], activation: Activation::Tanh };
    NetworkLoss::new(network, Criterion::Squared, &inputs, &targets, 0.0)
}

#[test]
fn sharpness_climbs_to_two_over_the_rate_and_stays() {
    let loss = Rc::new(spirals());
    let sharpness = |at: &[f64]| loss.sharpness(at, 1, None, 1e-4).unwrap()[0].0;
    // A spike can throw a run below the edge for thousands of steps, as it does seed 2 at 0.2.
    for (seed, rate) in [(0, 0.1), (0, 0.2), (1, 0.1), (1, 0.2), (2, 0.1)] {
        let start = loss.network().drawn(seed);
        assert!(sharpness(&start) < 4.0);
        let mut trainer = Trainer::new(loss.clone(), start, &method("gd", rate, 6000), None);
        let (mut losses, mut shares) = (Vec::new(), Vec::new());
        for step in (4000..=6000).step_by(100) {
            assert_eq!(trainer.advance(step, &mut losses), None);
            shares.push(sharpness(&trainer.stepper.state.at) * rate / 2.0);
        }
        shares.sort_by(f64::total_cmp);
        assert!((shares[10] - 1.0).abs() < 0.03, "seed {seed} at {rate}: {shares:?}");
        assert!(losses.windows(2).any(|it| it[1] > it[0]) && losses[5999] < 0.2 * losses[0]);
    }
}
