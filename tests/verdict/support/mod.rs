//! Objectives and checks that the property tests of verdicts share.

pub mod long_run;
pub mod story;

use analysis::verdict::Outcome;
use optim::Rule;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub const LANDSCAPES: &[&str] = &[
    "x^4",
    "x^3",
    "x^3 - 3x",
    "x^4 - 2x^2",
    "x^4 - 3x^2 + x",
    "exp(x) - 2x",
    "ln(cosh(x))",
    "x^2 + 3sin(2x)",
    "x ln(x)",
    "x + 1/x",
    "sqrt(x)",
    "abs(x - 0.3) + x^2",
    "relu(x)^2",
    "-exp(-x^2)",
    "x^2/(1 + x^2)",
    "ln(1 + x^2)",
    "sqrt(1 + x^2)",
    "x^2 + 4xy + y^2",
    "(1 - x)^2 + 100(y - x^2)^2",
    "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
    "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
    "20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)",
    "(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2",
    "(x^2 + y^2 - 1)^2",
    "(xy - 1)^2",
    "x^3 - 3xy^2",
    "x^2 + y^4",
    "sin(x)cos(y)",
    "abs(x) + 2abs(y)",
    "softplus(x + y) + softplus(-x) + softplus(x - 2y)",
    "(x + 2y - 7)^2 + (2x + y - 5)^2",
    "(x - y)^2 + (y - z)^4 + cos(z)",
];

/// A sum of a few terms, each a simple function of a simple argument.
pub fn random_formula() -> impl Strategy<Value = String> {
    let shapes = [
        "(_)",
        "(_)^2",
        "(_)^2",
        "(_)^3",
        "(_)^4",
        "sin(_)",
        "cos(_)",
        "exp(_)",
        "tanh(_)",
        "softplus(_)",
        "abs(_)",
        "relu(_)",
        "exp(-(_)^2)",
        "ln(1 + (_)^2)",
        "sqrt(1 + (_)^2)",
    ];
    let arguments = ["x", "x - 1", "2x + 0.5", "-x", "y", "y + 1", "x + y", "x - 2y", "xy"];
    let weights = [1.0, 1.0, 2.0, 0.5, 0.1, 3.0, -1.0, -0.3];
    let pick = |items: &[&'static str]| prop::sample::select(items.to_vec());
    let term = (prop::sample::select(weights.to_vec()), pick(&shapes), pick(&arguments))
        .prop_map(|(weight, shape, inner)| format!("({weight})*{}", shape.replace('_', inner)));
    prop::collection::vec(term, 1..=3).prop_map(|terms| terms.join(" + "))
}

/// The same `count` values every time, or `AUDIT` times as many, or others by `SEED`.
pub fn samples<S: Strategy>(count: usize, from: S) -> Vec<S::Value> {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (count, rng_seed) =
        (count * setting("AUDIT", 1), RngSeed::Fixed(setting("SEED", 2) as u64));
    let mut dice = TestRunner::new(Config { rng_seed, ..Config::default() });
    (0..count).map(|_| from.new_tree(&mut dice).unwrap().current()).collect()
}

pub fn with_any_settings() -> BoxedStrategy<Rule> {
    let shares = prop::array::uniform2(select(&[0.0, 0.3, 0.5, 0.9, 0.99][..]));
    let set = |(rule, [first, second], eps): (Rule, [f64; 2], f64)| {
        rule.settings().into_iter().fold(rule, |rule, (name, _)| {
            let value = match &*name {
                "eps" => eps,
                "beta2" => second,
                _ => first,
            };
            rule.with(&name, value).unwrap()
        })
    };
    (select(Vec::from(Rule::ALL)), shares, select(&[1e-8, 1e-3, 0.1, 1.0][..]))
        .prop_map(set)
        .boxed()
}

#[track_caller]
pub fn check_message(outcome: Outcome, message: &str) {
    let limit = if message.starts_with("After ") { 180 } else { 150 };
    assert!(message.chars().count() < limit && message.contains(outcome.kind()), "{message}");
    for stem in ["converg", "oscillat", "diverg"] {
        let applies = usize::from(outcome.kind().starts_with(stem));
        assert_eq!(message.matches(stem).count(), applies, "{message}");
    }
    assert!(!["NaN", "inf", "∞"].iter().any(|word| message.contains(word)), "{message}");
}

pub fn any_magnitude() -> impl Strategy<Value = f64> {
    prop_oneof![-4.0..2.0, -30.0..30.0, -300.0..300.0].prop_map(|power| 10_f64.powf(power))
}
