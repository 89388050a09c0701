//! Training: slices, checkpoints, batches, searches and breakdowns.

use super::problems::{Problem, assert_close, dense_hessian, method};
use downhill::math::geometry::Point;
use downhill::math::loss::Loss;
use downhill::network::{Activation, Criterion, Trained, Trainer};
use downhill::optim::batches::Batches;
use downhill::optim::{Method, Rule, Runner, Schedule, Stepper, Stop};
use nalgebra::DVector;
use std::rc::Rc;

/// Every rule under every schedule that it takes.
fn methods(steps: usize) -> Vec<Method> {
    let typed = Rule::typed("v = 0.5v + tanh(g); θ = θ - αv/t^0.1", &Rule::Gd).unwrap();
    let rules = Rule::choices().into_iter().map(|it| Rule::named(it.0).unwrap()).chain([typed]);
    let schedules = Schedule::ALL.map(|it| it.0).into_iter();
    let schedules = schedules.chain([Schedule::typed("α exp(-t/T)").unwrap()]);
    let with = |rule: Rule| {
        schedules.clone().map(move |schedule| Method {
            rule: rule.clone(),
            schedule,
            ..method("gd", 0.05, steps)
        })
    };
    rules.flat_map(with).filter_map(|it| it.checked().ok()).collect()
}

fn trainer(problem: &Problem, method: &Method, batch: Option<usize>) -> Trainer {
    let batches = batch.map(|size| Batches::new(problem.targets.len(), size, 3));
    Trainer::new(problem.loss().into(), problem.network.drawn(1), method, batches)
}

#[test]
fn slices_and_checkpoints_change_no_bit() {
    let problem = Problem {
        decay: 0.01,
        ..Problem::of(&[2, 3, 3], Activation::Tanh, Criterion::CrossEntropy, 23)
    };
    for method in methods(30) {
        for batch in [None, Some(5)] {
            let whole = trainer(&problem, &method, batch).finish();
            assert_eq!((whole.stop, whole.losses.len()), (Stop::Finished, 31), "{method:?}");
            let (mut first, mut second) =
                (trainer(&problem, &method, batch), trainer(&problem, &method, batch));
            let mut losses = Vec::new();
            second.advance(19, &mut Vec::new());
            for until in [0, 1, 1, 2, 7, 20, 30] {
                assert_eq!(first.advance(until, &mut losses), None);
                assert_eq!((first.stepper.step, losses.len()), (until, until));
                (second.stepper.state, second.stepper.step) = (first.stepper.state.clone(), until);
                std::mem::swap(&mut first, &mut second);
            }
            assert_eq!(first.advance(usize::MAX, &mut losses), Some(Stop::Finished));
            assert_eq!(first.stepper.step, 30);
            assert_eq!(
                (losses, first.stepper.state.at),
                (whole.losses, whole.weights),
                "{method:?}"
            );
        }
    }
}

#[test]
fn its_steps_are_those_of_any_other_run() {
    let problem = Problem::of(&[1, 2, 1], Activation::Tanh, Criterion::Squared, 23);
    let start = Point::new(&problem.network.drawn(1));
    for method in methods(20).iter().filter(|it| !it.rule.is_newton()) {
        for batch in [None, Some(5)] {
            let batches = batch.map(|size| Batches::new(23, size, 3));
            let run = Runner::new(Rc::new(problem.loss()), start, method, batches).finish();
            let trained = trainer(&problem, method, batch).finish();
            assert_eq!(trained.weights, run.iterates.last().unwrap()[..], "{method:?}");
            assert!(batch.is_some() || trained.losses == run.values);
        }
    }
}

#[test]
fn a_rule_moves_many_weights_as_it_does_a_few() {
    for width in [1, 5, 8, 16, 17] {
        let problem = Problem::of(&[1, width, 1], Activation::Tanh, Criterion::Squared, 9);
        for method in methods(8).iter().filter(|it| !it.rule.is_newton()) {
            let mut stepper = Stepper::new(problem.network.drawn(1), method);
            (0..8).for_each(|_| assert!(stepper.step(&problem.loss()).is_ok()));
            assert_eq!(
                trainer(&problem, method, None).finish().weights,
                stepper.state.at,
                "{method:?}"
            );
        }
    }
}

#[test]
fn with_batches_only_the_first_and_last_losses_see_every_row() {
    let problem = Problem::of(&[2, 4, 1], Activation::Relu, Criterion::Squared, 23);
    let (mut trainer, mut batches) =
        (trainer(&problem, &method("adam", 0.1, 12), Some(5)), Batches::new(23, 5, 3));
    let mut losses = Vec::new();
    for step in 0..=12 {
        let seen =
            if step % 12 == 0 { problem.clone() } else { problem.with_rows(batches.rows_at(step)) };
        let expected = seen.loss().value(&trainer.stepper.state.at);
        trainer.advance(step + 1, &mut losses);
        assert_eq!(losses[step], expected);
    }
}

#[test]
fn newton_solves_with_the_whole_hessian() {
    for widths in [&[1, 1][..], &[3, 4, 1], &[2, 8, 8, 1]] {
        let problem = Problem {
            decay: 0.01,
            ..Problem::of(widths, Activation::Tanh, Criterion::Squared, 99)
        };
        let (loss, start) = (problem.loss(), problem.network.drawn(1));
        let mut gradient = start.clone();
        loss.value_and_gradient(&start, &mut gradient);
        let direction = dense_hessian(&loss, &start).lu().solve(&DVector::from(gradient)).unwrap();
        let expected = DVector::from(start) - direction * 0.5;
        let trained = trainer(&problem, &method("newton", 0.5, 1), None).finish();
        assert_close(&trained.weights, expected.as_slice(), 1e-9, "a step");
    }
}

#[test]
fn newton_fits_features_in_unlike_units_at_once() {
    let mut problem = Problem::of(&[3, 1], Activation::Linear, Criterion::Squared, 50);
    let least = trainer(&problem, &method("newton", 1.0, 1), None).finish().losses[1];
    for row in problem.inputs.chunks_mut(3) {
        (row[0], row[1], row[2]) = (2000.0 + 5.0 * row[0], 1e-9 * row[1], 1e9 * row[2]);
    }
    let trained = trainer(&problem, &method("newton", 1.0, 2), None).finish();
    assert_close(&trained.losses[2..], &[least], 1e-9, "the least loss");
}

#[test]
fn newton_stops_at_a_singular_hessian_and_refuses_too_many_weights() {
    let newton = method("newton", 1.0, 5);
    for rows in [1, 7, 50, 333, 5000] {
        // Adding the same to every score changes no chance.
        let softmax = Problem::of(&[4, 3], Activation::Linear, Criterion::CrossEntropy, rows);
        let mut twins = Problem::of(&[3, 1], Activation::Linear, Criterion::Squared, rows);
        twins.inputs.chunks_mut(3).for_each(|row| row[2] = 0.3 * row[0] + row[1]);
        for problem in [softmax, twins] {
            let Trained { weights, losses, stop } = trainer(&problem, &newton, None).finish();
            assert_eq!(
                (stop, losses.len(), weights),
                (Stop::Singular, 1, problem.network.drawn(1))
            );
        }
    }
    let large = Problem::of(&[2, 32, 1], Activation::Tanh, Criterion::Squared, 9);
    assert!(large.network.check_method(&newton).unwrap_err().contains("at most 128 weights"));
    assert_eq!(large.network.check_method(&method("adam", 1.0, 5)), Ok(()));
    assert_eq!(trainer(&large, &newton, None).finish().stop, Stop::Singular);
}

#[test]
fn a_run_that_overflows_keeps_its_finite_part() {
    let problem = Problem::of(&[2, 1], Activation::Linear, Criterion::Squared, 40);
    let mut lengths = Vec::new();
    for rate in (0..700).map(|i| 2.5 + f64::from(i) * 0.003).chain([1e100, 1e308]) {
        let Trained { weights, losses, stop } =
            trainer(&problem, &method("gd", rate, 5000), None).finish();
        assert_eq!(stop, Stop::Overflow);
        assert!(losses.iter().all(|it| it.is_finite()));
        assert_eq!(losses.last(), Some(&problem.loss().value(&weights)));
        lengths.push(losses.len());
    }
    assert!([1, 255, 256, 257].iter().all(|it| lengths.contains(it)), "{lengths:?}");
    let no_step = Method {
        rule: Rule::typed("θ = θ - α sqrt(3 - t)", &Rule::Gd).unwrap(),
        ..method("gd", 0.1, 9)
    };
    let trained = trainer(&problem, &no_step, None).finish();
    assert_eq!((trained.stop, trained.losses.len()), (Stop::NoStep, 4));
}
