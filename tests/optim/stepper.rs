//! Runs made in slices, runs that repeat, why they stop, and losses that are not formulas.

use formula::Objective;
use math::geometry::Point;
use math::loss::Loss;
use optim::batches::Batches;
use optim::{MAX_STEPS, Method, Rate, Rule, Run, Runner, Schedule, Stepper, Stop};
use std::cell::Cell;
use std::rc::Rc;

fn method(rule: Rule, rate: f64, schedule: Schedule, steps: usize) -> Method {
    Method { rule, rate: Rate::new(rate).unwrap(), schedule, steps }
}

fn every_method(rate: f64, steps: usize) -> impl Iterator<Item = Method> {
    let of_rule = move |rule: Rule| {
        Schedule::ALL.map(|(schedule, ..)| method(rule.clone(), rate, schedule, steps))
    };
    Rule::ALL.into_iter().flat_map(of_rule)
}

fn parse(formula: &str) -> Rc<Objective> {
    Rc::new(Objective::parse(formula, None).unwrap())
}

fn bits(run: &Run) -> Vec<u64> {
    let coordinates = run.iterates.iter().flat_map(|at| at.iter());
    coordinates.chain(&run.values).map(|x| x.to_bits()).collect()
}

/// Σ(θᵢ − 1)²/2, whose batches pull towards the number of their first row instead.
#[derive(Default)]
struct Bowl {
    evaluations: Cell<usize>,
}

impl Loss for Bowl {
    fn value(&self, at: &[f64]) -> f64 {
        self.evaluations.set(self.evaluations.get() + 1);
        at.iter().map(|x| (x - 1.0).powi(2) / 2.0).sum()
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        self.batch_gradient(at, &[1], gradient);
        self.value(at)
    }

    fn batch_gradient(&self, at: &[f64], rows: &[usize], gradient: &mut [f64]) {
        gradient.iter_mut().zip(at).for_each(|(slope, x)| *slope = x - rows[0] as f64);
    }

    fn cost(&self) -> usize {
        1000
    }
}

#[test]
fn a_run_made_in_slices_equals_the_run_made_at_once() {
    let start = Point::new(&[1.0, -2.0]);
    let losses: [(Rc<dyn Loss>, _); 2] = [
        (parse("x^4 + xy + 3y^2 + sin(x)"), None),
        (Rc::new(Bowl::default()), Some(Batches::new(7, 2, 1))),
    ];
    for (loss, batches) in losses {
        for method in every_method(0.2, 700) {
            let runner = || Runner::new(loss.clone(), start, &method, batches.clone());
            let whole = runner().finish();
            for work in [0, 300, 20_000] {
                let mut sliced = runner();
                while !sliced.advance(work) {
                    assert!(whole.iterates.starts_with(&sliced.run().iterates));
                    assert_eq!(sliced.stop(), None);
                }
                assert!(sliced.advance(work));
                assert_eq!(bits(sliced.run()), bits(&whole), "{method:?}");
            }
        }
    }
}

#[test]
fn rows_that_are_copied_equal_rows_that_are_stepped() {
    for formula in ["(w - 3)^2", "abs(w)", "w^4 - w^2 + sin(w)/3", "-w^3", "relu(w - 5)"] {
        for (rate, start) in [(0.1, -0.0), (0.5, 0.7), (1.0, 0.7)] {
            let (objective, start) = (parse(formula), Point::new(&[start]));
            for method in every_method(rate, 1000) {
                let mut stepper = Stepper::new(start, &method);
                let run = Run::of(&objective, start, &method);
                for at in run.iterates {
                    assert_eq!(at[0].to_bits(), stepper.state.at[0].to_bits(), "{method:?}");
                    if stepper.step == 1000 {
                        let kept = run.stepper.as_ref().unwrap();
                        assert_eq!((&kept.state, kept.step), (&stepper.state, 1000));
                    }
                    _ = stepper.step(&*objective);
                }
            }
        }
    }
}

#[test]
fn work_counts_the_trials_of_backtracking_and_ends_once_a_run_repeats() {
    let (bowl, start) = (Rc::new(Bowl::default()), Point::new(&[5.0]));
    let method = method(Rule::Gd, 1536.0, Schedule::BACKTRACKING, MAX_STEPS);
    let mut runner = Runner::new(bowl.clone(), start, &method, None);
    // Each step is a gradient and 11 trials.
    assert!(!runner.advance(30 * bowl.cost()));
    assert_eq!((runner.run().values.len(), bowl.evaluations.get()), (3, 36));
    assert_eq!(runner.finish().values.len(), MAX_STEPS + 1);
    assert!(bowl.evaluations.get() < 1000);
}

#[test]
fn a_run_says_why_it_stopped() {
    for (formula, rule, stop) in [
        ("w^2/4", Rule::Gd, Stop::Finished),
        ("ln(w)", Rule::Gd, Stop::Undefined),
        ("w^4", Rule::Gd, Stop::Overflow),
        ("sqrt(w - 2)", Rule::Gd, Stop::NoSlope),
        ("2w", Rule::Newton, Stop::Singular),
    ] {
        let method = method(rule, 1.0, Schedule::None, 100);
        let mut runner = Runner::new(parse(formula), Point::new(&[2.0]), &method, None);
        assert!(runner.advance(usize::MAX));
        assert_eq!(runner.stop(), Some(stop), "{formula}");
    }
}

#[test]
fn a_run_in_batches_takes_their_gradients_and_the_whole_loss_s_values() {
    let (mut batches, method) = (Batches::new(9, 1, 4), method(Rule::Gd, 1.0, Schedule::None, 30));
    let bowl = Rc::new(Bowl::default());
    let run =
        Runner::new(bowl.clone(), Point::new(&[0.0]), &method, Some(batches.clone())).finish();
    for step in 0..30 {
        let row = batches.rows_at(step)[0] as f64;
        assert_eq!((run.iterates[step + 1][0], run.values[step + 1]), (row, bowl.value(&[row])));
    }
}

#[test]
fn thousands_of_parameters_each_move_as_one_alone() {
    let start: Vec<f64> = (0..5000).map(|i| f64::from(i % 9)).collect();
    for method in
        every_method(0.1, 20).filter(|method| method.rule != Rule::Newton && !method.is_exact())
    {
        let mut many = Stepper::new(start.clone(), &method);
        let mut one = Stepper::new(Point::new(&start[4999..]), &method);
        for _ in 0..20 {
            many.step(&Bowl::default()).unwrap();
            one.step(&Bowl::default()).unwrap();
        }
        assert_eq!(many.state.at[4999], one.state.at[0], "{method:?}");
    }
}
