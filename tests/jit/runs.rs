//! Holds generated modules, run by an interpreter, to the answers of the tape evaluators.

use analysis::jit::{Fate, Job, PartialTile, Rates, Recipe, Starts, Tile, TileInput, Tracking};
use formula::Objective;
use math::geometry::Range;
use optim::{MAX_STEPS, Method, Rate, Rule, Run, Schedule};
use wasmi::{Engine, Linker, Module, Store};

type Import = (&'static str, fn(f64) -> f64);

#[rustfmt::skip]
const MATH: [Import; 16] = [
    ("cbrt", f64::cbrt), ("expm1", f64::exp_m1), ("log", f64::ln), ("log1p", f64::ln_1p),
    ("sin", f64::sin), ("cos", f64::cos), ("tan", f64::tan), ("asin", f64::asin),
    ("acos", f64::acos), ("atan", f64::atan), ("sinh", f64::sinh), ("cosh", f64::cosh),
    ("tanh", f64::tanh), ("asinh", f64::asinh), ("acosh", f64::acosh), ("atanh", f64::atanh),
];

/// Between them, their values and derivatives use every operator.
#[rustfmt::skip]
const FORMULAS: &[&str] = &[
    "x^2/10 + 3y^2 - x y", "(x^2 + y - 11)^2/50 + (x + y^2 - 7)^2/50", "x^20 + y^2", "x/y", "-x + 7",
    "x^y", "x^1.5 + 2^y", "sqrt(x) + cbrt(y)", "hypot(x, y)", "abs(x) + relu(y)",
    "min(x, y) + max(x, 2y)", "relu(x) - relu(-x) + y^2", "relu(x) + log1p(exp(-abs(x))) + y",
    "exp(x) + expm1(y)", "ln(exp(x) + exp(y))", "exp(-x^2 - y^2)", "exp(x)/exp(y)",
    "x ln(x) + log1p(y)", "sin(x) + cos(y)", "x sin(x y)", "tan(x) + atan(y)", "asin(x) + acos(y)",
    "sinh(x) + cosh(y)", "tanh(x) + asinh(y)", "acosh(x) + atanh(y)", "sigmoid(x) + softplus(y)",
    "1/(1 + exp(-x)) + y^2", "x + 1/0",
];

/// Kinks, edges of domains, and arguments that underflow or overflow on the way.
const AWKWARD: [f64; 12] =
    [0.0, 1.0, -1.0, 0.3, -0.7, 2.5, 1e-310, 1e-170, 40.0, 709.9, -800.0, 3e7];

const TRACKING: Tracking = Tracking { settle: 1e-3, escape: 1e9, tail: 3 };

fn job(formula: &str, rule: Rule, rate: f64, steps: usize, starts: Starts) -> Job {
    let names = ["x".to_string(), "y".to_string()];
    let objective = Objective::parse(formula, Some(&names[..starts.0.len()])).unwrap();
    let method = Method { rule, rate: Rate::new(rate).unwrap(), schedule: Schedule::None, steps };
    Job { objective, method, starts, rates: None, tracking: None }
}

fn grid(size: &[usize]) -> Starts {
    Starts::grid(&[Range::new(-2.1, 2.3).unwrap(); 2], size)
}

fn by_jit(job: &Job) -> Tile {
    let recipe = Recipe::of(job).expect("it can be compiled");
    let engine = Engine::default();
    let (mut store, mut linker) = (Store::new(&engine, ()), Linker::new(&engine));
    linker.func_wrap("Math", "pow", f64::powf).unwrap();
    for (name, function) in MATH {
        linker.func_wrap("Math", name, move |x: f64| function(x)).unwrap();
    }
    let module = Module::new(&engine, recipe.compile()).unwrap();
    let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
    let memory = instance.get_memory(&store, "memory").unwrap();
    let run = instance.get_typed_func::<(), ()>(&store, "run").unwrap();
    let (mut whole, size) = (Tile::default(), job.tile_size(Some(&recipe)));
    for first in (0..job.count()).step_by(size) {
        let runs = first..job.count().min(first + size);
        let batch = TileInput::new(job, &recipe, runs.clone());
        let input: Vec<u8> = batch.numbers.iter().flat_map(|x| x.to_le_bytes()).collect();
        memory.write(&mut store, 0, &input).unwrap();
        run.call(&mut store, ()).unwrap();
        let bytes = &memory.data(&store)[input.len()..][..8 * batch.output_length];
        let output: Vec<f64> = bytes.as_chunks().0.iter().map(|&x| f64::from_le_bytes(x)).collect();
        whole.append(PartialTile::read(job, runs, &output).finish(job));
    }
    whole
}

fn by_tape(job: &Job) -> Tile {
    PartialTile::blank(job, 0..job.count()).finish(job)
}

/// Returns the module's tile.
fn assert_agree(job: &Job, tolerance: f64) -> Tile {
    let (compiled, tape) = (by_jit(job), by_tape(job));
    let place = |run| format!("{:?} {:?} from {:?}", job.objective, job.method, job.start(run));
    for (found, expected) in [(&compiled.ends, &tape.ends), (&compiled.tails, &tape.tails)] {
        assert_eq!(found.len(), expected.len());
        for (index, (a, b)) in found.iter().zip(expected).enumerate() {
            let is_close = (a - b).abs() <= tolerance * (1.0 + b.abs()) || a.is_nan() && b.is_nan();
            assert!(is_close, "{a} is not {b} for {}", place(index * job.count() / found.len()));
        }
    }
    assert_eq!(compiled.fates.len(), tape.fates.len());
    for (run, (found, expected)) in compiled.fates.iter().zip(&tape.fates).enumerate() {
        assert_eq!(found, expected, "{}", place(run));
    }
    compiled
}

#[test]
fn every_operator_under_every_rule() {
    for formula in FORMULAS {
        for rule in Rule::ALL {
            let mut job = job(formula, rule, 0.07, 4, grid(&[5, 4]));
            assert_agree(&job, 1e-9);
            job.tracking = Some(TRACKING);
            assert_agree(&job, 1e-9);
        }
    }
}

#[test]
fn every_operator_at_awkward_points() {
    for formula in FORMULAS {
        for steps in [0, 1] {
            let job = job(formula, Rule::Gd, 0.25, steps, Starts(vec![AWKWARD.into(); 2]));
            assert_agree(&Job { tracking: Some(TRACKING), ..job }, 1e-13);
        }
    }
}

#[test]
fn polynomials_agree_to_the_bit_even_in_chaos() {
    for rule in Rule::ALL {
        for (schedule, ..) in Schedule::ALL {
            let mut job = job("x^4 - 2x^2 + x y/3 + y^2", rule.clone(), 0.45, 70, grid(&[7, 3]));
            (job.method.schedule, job.tracking) = (schedule, Some(TRACKING));
            if job.method.searches() {
                assert!(Recipe::of(&job).is_none());
            } else {
                assert_eq!(assert_agree(&job, 0.0).runs_by_tape, 0);
            }
        }
    }
}

#[test]
fn common_trouble_needs_no_second_run() {
    for (formula, rate) in
        [("ln(x) + sqrt(y)", 0.1), ("x^4 + exp(y^2)", 1.0), ("abs(x) + relu(y)", 0.5)]
    {
        let mut job = job(formula, Rule::Gd, rate, 40, grid(&[9, 9]));
        job.tracking = Some(TRACKING);
        assert_eq!(assert_agree(&job, 1e-9).runs_by_tape, 0, "{formula}");
    }
}

#[test]
fn a_run_is_judged_by_the_step_of_its_own_rule() {
    // A plain step from here would be flung far, but RMSProp's has length 10 and leaves the domain.
    let rule = Rule::named("rmsprop").unwrap();
    let job = job("exp(x^2) + ln(y)", rule, 1.0, 5, Starts::at(&[9.0, 2.0]));
    let tile = assert_agree(&Job { tracking: Some(TRACKING), ..job }, 1e-9);
    assert_eq!(tile.fates, [Fate::Undefined { step: 1 }]);
}

#[test]
fn sine_cosine_and_exp_are_good_to_a_few_ulp() {
    let spread = |reach: f64| (0..3000).map(move |n| reach * (f64::from(n) * 0.618_034).sin());
    let near_zeros = (1..3000).map(|n| f64::from(n * n / 5) * std::f64::consts::FRAC_PI_2);
    let angles =
        [1e-9, 2.0, 50.0, 2.9e6, 1e9, 1e300].into_iter().flat_map(spread).chain(near_zeros);
    let angles: Vec<f64> = angles.chain([0.0]).collect();
    let exponents: Vec<f64> = [1e-9, 1.0, 709.0].into_iter().flat_map(spread).collect();
    let underflows = (0..400).map(|n| -708.0 - 0.1 * f64::from(n)).chain([-1e300]).collect();
    let cases: [(Import, Vec<f64>); 4] = [
        (("sin", f64::sin), angles.clone()),
        (("cos", f64::cos), angles),
        (("exp", f64::exp), exponents),
        (("exp", f64::exp), underflows),
    ];
    for ((name, function), arguments) in cases {
        // From y = 0 the step along y is f(x). The sine keeps the value from overflowing after it.
        let starts = Starts(vec![arguments.clone(), vec![0.0]]);
        let tile = by_jit(&job(&format!("-sin(y) {name}(x)"), Rule::Gd, 1.0, 1, starts));
        assert_eq!(tile.runs_by_tape, 0);
        for (x, end) in arguments.iter().zip(tile.ends.chunks(2)) {
            let ulps = (end[1] + 0.0).to_bits().abs_diff((function(*x) + 0.0).to_bits());
            assert!(ulps <= 3, "{name}({x}) is {ulps} ulp out");
        }
    }
}

#[test]
fn each_run_has_its_own_start_and_rate() {
    for schedule in [Schedule::None, Schedule::Sqrt] {
        let mut job = job("x^2 + cos(x)", Rule::Gd, 1.0, 20, grid(&[67]));
        job.rates = Some(Rates(
            (0..70).map(|i| Rate::new(0.6 * (f64::from(i) + 0.5) / 70.0).unwrap()).collect(),
        ));
        job.method.schedule = schedule;
        let tile = assert_agree(&job, 1e-12);
        let run = 67 * 69 + 5;
        let method = Method { rate: Rate::new(0.6 * 69.5 / 70.0).unwrap(), ..job.method.clone() };
        let single = Run::of(&job.objective, job.start(5), &method);
        assert!((tile.ends[run] - single.iterates[20][0]).abs() < 1e-12);
    }
}

#[test]
fn fates_and_tails_show_a_period_doubling() {
    let mut job = job("x^4 - 2x^2", Rule::Gd, 1.0, 2000, Starts::at(&[0.5]));
    job.rates = Some(Rates([0.1, 0.28, 3.0].map(|rate| Rate::new(rate).unwrap()).into()));
    job.tracking = Some(Tracking { tail: 4, ..TRACKING });
    let Tile { fates, tails, .. } = assert_agree(&job, 0.0);
    assert!(matches!(fates[..], [Fate::Settled { .. }, Fate::Moving, Fate::Escaped { step: 3 }]));
    assert_eq!(tails[..4], [1.0; 4]);
    assert!((tails[4] - tails[6]).abs() < 1e-9 && (tails[4] - tails[5]).abs() > 0.1);
    assert!(tails[8..].iter().all(|x| x.is_nan()));
}

#[test]
fn a_block_at_rest_skips_ahead_to_the_same_answer() {
    for (formula, rate) in [
        ("(x - 1)^2 + (y - 2)^2", 0.4),
        ("x^2 + y^2", 50.0),
        ("x^2 + y^2", 1.0),
        ("ln(x) + y^2", 0.3),
    ] {
        let job = job(formula, Rule::Gd, rate, 300, grid(&[4, 4]));
        assert_agree(&Job { tracking: Some(TRACKING), ..job }, 0.0);
    }
}

#[test]
fn the_largest_batch_fits_in_memory() {
    let job = job("x^2 + y^2", Rule::named("adam").unwrap(), 0.1, MAX_STEPS, grid(&[2, 1]));
    let job = Job { tracking: Some(Tracking { tail: usize::MAX, ..TRACKING }), ..job };
    assert_eq!(assert_agree(&job, 0.0).tails.len(), 2 * 2 * 1024);
}

#[test]
fn long_formulas_compile_up_to_a_limit() {
    let sum = |terms| (1..=terms).map(|n| format!("sin({n}x y)")).collect::<Vec<_>>().join("+");
    assert_agree(&job(&sum(300), Rule::Gd, 1e-6, 1, grid(&[2, 2])), 1e-12);
    assert!(Recipe::of(&job(&sum(700), Rule::Gd, 1e-6, 1, grid(&[2, 2]))).is_none());
}

#[test]
fn a_module_serves_every_rate_and_number_of_steps() {
    let recipe = |rule, rate, steps| Recipe::of(&job("x^2", rule, rate, steps, grid(&[3])));
    assert!(recipe(Rule::Gd, 0.1, 5) == recipe(Rule::Gd, 0.2, 9));
    assert!(recipe(Rule::Gd, 0.1, 5) != recipe(Rule::Newton, 0.1, 5));
}

#[test]
fn a_module_does_not_serve_another_value_of_a_constant() {
    let recipe = |a: f64| {
        let objective = Objective::with_constants("a x^2 + y^2", None, &|_| a).unwrap();
        Recipe::of(&Job { objective, ..job("x", Rule::Gd, 0.1, 5, grid(&[3, 3])) })
    };
    assert!(recipe(2.0) == recipe(2.0));
    assert!(recipe(2.0) != recipe(3.0));
}

#[test]
fn newton_is_undefined_at_a_singular_hessian_unless_it_has_arrived_or_run_off() {
    let fates = |formula| {
        let job = job(formula, Rule::Newton, 1.0, 2000, Starts::at(&[1.3, 0.9]));
        let tile = assert_agree(&Job { tracking: Some(TRACKING), ..job }, 1e-9);
        assert_eq!(tile.runs_by_tape, 0, "{formula}");
        (tile.fates[0], tile.ends[0].hypot(tile.ends[1]))
    };
    for formula in ["(x + y - 2)^2", "x + y^2", "cos(x - y)", "abs(x) + y^2"] {
        assert_eq!(fates(formula).0, Fate::Undefined { step: 0 }, "{formula}");
    }
    // Each step takes a third off both coordinates: 1.3 × (2/3)¹⁵ / 3 is the first under 0.001.
    assert!(matches!(fates("x^4 + y^4"), (Fate::Settled { step: 15 }, ..1e-60)));
    assert!(matches!(fates("(x^2 + y^2 - 1)^2"), (Fate::Settled { .. }, 0.999_999..1.000_001)));
    assert!(matches!(fates("exp(x) + y^2").0, Fate::Escaped { .. }));
}

#[test]
fn typed_rules_and_schedules_agree_with_the_stepper() {
    let texts = [
        "d = θ - p; p = θ; θ = θ - αg + 0.3d",
        "a = b; b = g; θ = θ - α(a + b)/2",
        "g = max(-1, min(g, 1)); r = α/sqrt(t); θ -= r g",
        "v = (t - 1)/(t + 2) v + g; θ = θ - α v*0.5^floor(t/4) cos(θ)^2",
        "c = 0.3; θ = c",
    ];
    let own = texts.map(|text| Rule::typed(text, &Rule::Gd).unwrap());
    let shipped = optim::SHIPPED.iter().map(|it| Rule::named(it.0.name).unwrap());
    for rule in shipped.chain(own) {
        for formula in ["x^4/4 - x^2 + x y/3 + y^2", "sin(x) + ln(y + 2)", "x^20 + y^2"] {
            for schedule in [Schedule::None, Schedule::typed("α/(1 + α t)").unwrap()] {
                let mut job = job(formula, rule.clone(), 0.07, 12, grid(&[5, 4]));
                (job.method.schedule, job.tracking) = (schedule, Some(TRACKING));
                if formula.starts_with("x^20") && !rule.is_adaptive() {
                    job.tracking = None;
                }
                assert_agree(&job, 1e-9);
            }
        }
    }
}
