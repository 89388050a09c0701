//! Tiny, huge and missing numbers.

use super::problems::Problem;
use downhill::math::loss::Loss;
use downhill::network::{Activation, Criterion, Network, NetworkLoss};

fn activate(activation: Activation, sums: &[f64]) -> Vec<f64> {
    Network { widths: vec![1, 1, 1], activation }.outputs(&[1.0, 0.0, 1.0, 0.0], sums).remove(0)
}

/// The cross-entropy of one row with these scores, and its slopes in them.
fn entropy(scores: &[f64], class: usize) -> (f64, Vec<f64>) {
    let network = Network { widths: vec![1, scores.len()], activation: Activation::Linear };
    let loss = NetworkLoss::new(network, Criterion::CrossEntropy, &[0.0], &[class as f64], 0.0);
    let at = [&vec![0.0; scores.len()], scores].concat();
    let mut gradient = at.clone();
    (loss.value_and_gradient(&at, &mut gradient), gradient.split_off(scores.len()))
}

#[track_caller]
fn assert_digits(found: f64, expected: f64) {
    let error = (found - expected).abs();
    assert!(error <= 4.0 * f64::EPSILON * expected.abs(), "{found:e} for {expected:e}");
}

#[test]
fn activations_keep_their_relative_accuracy() {
    let sizes = (0..40_000)
        .map(|i| f64::from(i) * 1e-3)
        .chain((-3000..28).map(|i| 10_f64.powf(f64::from(i) / 10.0)));
    let sums = Vec::from_iter(sizes.flat_map(|size| [size, -size]));
    let (tanhs, sigmoids) =
        (activate(Activation::Tanh, &sums), activate(Activation::Sigmoid, &sums));
    for ((z, &tanh), sigmoid) in sums.iter().zip(&tanhs).zip(sigmoids) {
        assert_digits(tanh, z.tanh());
        assert_digits(sigmoid, 1.0 / (1.0 + (-z).exp()));
        assert!(tanh.abs() <= 1.0 && sigmoid <= 1.0);
    }
    assert!(tanhs.chunks(2).all(|pair| pair[0] == -pair[1]));
    let huge = [1e300, -1e300, f64::INFINITY, f64::NEG_INFINITY];
    assert_eq!(activate(Activation::Tanh, &huge), [1.0, -1.0, 1.0, -1.0]);
    assert_eq!(activate(Activation::Sigmoid, &huge), [1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn cross_entropy_keeps_its_digits_for_huge_scores() {
    for z in [0.0_f64, 1.0, 30.0, 100.0, 700.0, 1e4, 1e300] {
        let small = (-z).exp();
        for (right, wrong) in [
            (entropy(&[z], 1), entropy(&[z], 0)),
            (entropy(&[-z], 0), entropy(&[-z], 1)),
            (entropy(&[z, 0.0, -2e300], 0), entropy(&[z, 0.0, -2e300], 1)),
        ] {
            assert_digits(right.0, small.ln_1p());
            assert_digits(right.1[0].abs(), small / (1.0 + small));
            assert_digits(wrong.0, z + small.ln_1p());
            assert_digits(wrong.1[0].abs(), 1.0 / (1.0 + small));
        }
    }
    assert_digits(entropy(&[1e300; 20], 7).0, 20_f64.ln());
    let problem = Problem::of(&[1, 20], Activation::Linear, Criterion::CrossEntropy, 1001);
    assert_digits(problem.loss().value(&[0.0; 40]), 20_f64.ln());
}

#[test]
fn nan_and_overflow_are_not_hidden() {
    let kinds =
        [(Criterion::Squared, 1), (Criterion::CrossEntropy, 1), (Criterion::CrossEntropy, 3)];
    for (criterion, outputs) in kinds {
        for (activation, name) in Activation::ALL {
            let problem = Problem::of(&[2, 3, outputs], activation, criterion, 5);
            for index in 0..problem.network.weight_count() {
                let mut at = problem.network.drawn(1);
                at[index] = f64::NAN;
                assert!(problem.loss().value(&at).is_nan(), "{name}, weight {index}");
                assert_eq!(problem.loss().sharpness(&at, 1, None, 1e-6), None);
            }
        }
        // Even where the score that overflows is on the side of the truth.
        let network = Network { widths: vec![1, outputs], activation: Activation::Linear };
        for (input, target) in [(1e300, 0.0), (1e300, 1.0), (-1e300, 0.0), (-1e300, 1.0)] {
            let loss = NetworkLoss::new(network.clone(), criterion, &[input], &[target], 0.0);
            let mut at = vec![0.0; 2 * outputs];
            at[0] = 1e300;
            assert_eq!(loss.value(&at), f64::INFINITY);
            assert_eq!(loss.sharpness(&at, 1, None, 1e-6), None);
        }
    }
}
