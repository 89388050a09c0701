//! Values, gradients and Hessian products of seeded problems, against dual numbers.

use super::problems::{Problem, assert_close, draw};
use downhill::math::loss::Loss;
use downhill::math::random::{Random, Stream};
use downhill::network::{Activation, Criterion};
use num_dual::HyperDual64;

/// The slope along `axis`, and the second derivative along it and `direction`.
fn by_duals(problem: &Problem, at: &[f64], axis: usize, direction: &[f64]) -> [f64; 2] {
    let dual = |i: usize| HyperDual64::new(at[i], f64::from(i == axis), direction[i], 0.0);
    let loss = problem.plain_loss(&Vec::from_iter((0..at.len()).map(dual)));
    [loss.eps1, loss.eps1eps2]
}

fn check(problem: &Problem, at: &[f64], stride: usize, name: &str) {
    let direction = draw(&mut Random::new(at.len() as u32, Stream::Noise), at.len(), 1.0);
    let (loss, mut gradient, mut product) = (problem.loss(), at.to_vec(), at.to_vec());
    let value = loss.value_and_gradient(at, &mut gradient);
    loss.hessian_product(at, &direction, &mut product);
    assert_eq!(value, loss.value(at), "{name}");
    assert_close(&[value], &[problem.plain_loss(at)], 1e-13, name);
    for axis in (0..at.len()).step_by(stride) {
        let expected = by_duals(problem, at, axis, &direction);
        assert_close(&[gradient[axis], product[axis]], &expected, 1e-12, name);
    }
}

#[test]
fn gradients_and_hessian_products_agree_with_dual_numbers() {
    for seed in 0..200 {
        let (problem, at) = Problem::seeded(seed, 9);
        check(&problem, &at, 1, &format!("seed {seed}"));
    }
}

#[test]
fn so_do_those_of_the_largest_network() {
    let widths = [64, 64, 64, 64, 64, 64, 64, 20];
    let problem = Problem::of(&widths, Activation::Tanh, Criterion::CrossEntropy, 11);
    let at = Vec::from_iter(problem.network.drawn(1).iter().map(|it| 2.0 * it));
    check(&problem, &at, 211, "the largest");
}

#[test]
fn a_batch_has_the_gradient_of_its_rows_alone() {
    for seed in 0..100 {
        let (problem, at) = Problem::seeded(seed, 9);
        let mut rows = Random::new(seed, Stream::Noise).permutation(problem.targets.len());
        rows.truncate(1 + seed as usize);
        let (loss, mut found, mut expected) = (problem.loss(), at.clone(), at.clone());
        // Nothing of an earlier pass may be left over.
        loss.value_and_gradient(&vec![f64::NAN; at.len()], &mut found);
        loss.batch_gradient(&at, &rows, &mut found);
        problem.with_rows(&rows).loss().value_and_gradient(&at, &mut expected);
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn every_unit_has_its_plain_value() {
    for seed in 0..100 {
        let (problem, at) = Problem::seeded(seed, 9);
        let layers = problem.network.activations(&at, &problem.inputs);
        assert_eq!(layers.last(), Some(&problem.network.outputs(&at, &problem.inputs)));
        for row in 0..problem.targets.len() {
            let found = Vec::from_iter(layers.iter().flatten().map(|unit| unit[row]));
            assert_close(&found, &problem.plain_layers(&at, row).concat(), 1e-13, "values");
        }
    }
}
