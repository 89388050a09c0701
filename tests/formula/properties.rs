//! Seeded properties of random formulas, with dual numbers as the independent method.

use formula::Objective;
use num_dual::{DualNum, HyperDual64};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

type Dual = HyperDual64;

/// Text with `#` for each operand, and the same operation on dual numbers.
type Rule = (&'static str, fn(Dual, Dual) -> Dual);

const RULES: &[Rule] = &[
    ("# + #", |a, b| a + b),
    ("# - #", |a, b| a - b),
    ("##", |a, b| a * b),
    ("#/#", |a, b| a / b),
    ("#^#", |a, b| (a.ln() * b).exp()),
    ("max(#, #)", |a, b| if a.re > b.re { a } else { b }),
    ("min(#, #)", |a, b| if a.re < b.re { a } else { b }),
    ("hypot(#, #)", |a, b| (a * a + b * b).sqrt()),
    ("log(#, #)", |a, b| a.ln() / b.ln()),
    ("#/(1 + e^#)", |a, b| a / (b.exp() + 1.0)),
    ("-#", |a, _| -a),
    ("1 - #", |a, _| -a + 1.0),
    ("#²", |a, _| a * a),
    ("#^5", |a, _| a * a * a * a * a),
    ("#^-3", |a, _| (a * a * a).recip()),
    ("#^1.5", |a, _| a * a.sqrt()),
    ("|#|", |a, _| if a.re > 0.0 { a } else { -a }),
    ("relu#", |a, _| if a.re > 0.0 { a } else { Dual::from(0.0) }),
    ("sqrt#", |a, _| a.sqrt()),
    ("cbrt#", |a, _| a.cbrt()),
    ("exp#", |a, _| a.exp()),
    ("expm1#", |a, _| a.exp_m1()),
    ("ln#", |a, _| a.ln()),
    ("ln(1 + #)", |a, _| a.ln_1p()),
    ("sin#", |a, _| a.sin()),
    ("cos#", |a, _| a.cos()),
    ("tan#", |a, _| a.tan()),
    ("cot#", |a, _| a.tan().recip()),
    ("sec#", |a, _| a.cos().recip()),
    ("asin#", |a, _| a.asin()),
    ("acos#", |a, _| a.acos()),
    ("atan#", |a, _| a.atan()),
    ("sinh#", |a, _| a.sinh()),
    ("cosh#", |a, _| a.cosh()),
    ("tanh#", |a, _| a.tanh()),
    ("asinh#", |a, _| a.asinh()),
    ("acosh#", |a, _| a.acosh()),
    ("atanh#", |a, _| a.atanh()),
    ("sigmoid#", |a, _| ((-a).exp() + 1.0).recip()),
    ("softplus#", |a, _| a.exp().ln_1p()),
];

/// Pieces of formulas in every notation, to be strung together at random.
const FRAGMENTS: &str = r"x y w_1 θ e pi 2 0 .5 1e3 + - * / ^ ( ) [ ] { } | , = : . _ ² ⁻ ₁ ½ √ 𝑥 é $ # \
    sin log max f lambda def np. .abs() \frac \sqrt \left \right \mathrm \begin \log_ => f(x)=";

#[derive(Clone, Debug)]
enum Tree {
    Number(f64),
    Variable(usize),
    Apply(usize, Box<[Tree; 2]>),
}

impl Tree {
    fn text(&self) -> String {
        match self {
            Self::Number(value) => value.to_string(),
            Self::Variable(index) => ["x", "y"][*index].into(),
            Self::Apply(rule, operands) => {
                operands.iter().fold(RULES[*rule].0.into(), |text, it| {
                    text.replacen('#', &format!("({})", it.text()), 1)
                })
            }
        }
    }

    /// `None` where a step is undefined, extreme or at a kink, as dual numbers are no guide there.
    fn dual(&self, at: [Dual; 2]) -> Option<Dual> {
        match self {
            Self::Number(value) => Some((*value).into()),
            Self::Variable(index) => Some(at[*index]),
            Self::Apply(rule, operands) => {
                let (text, apply) = RULES[*rule];
                let a = operands[0].dual(at)?;
                let b =
                    if text.matches('#').count() == 2 { operands[1].dual(at)? } else { a + 1.0 };
                let result = apply(a, b);
                let parts = [result.re, result.eps1, result.eps2, result.eps1eps2];
                let moderate = parts.iter().all(|part| part.abs() < 1e3);
                let on_edge = text.starts_with('a') && (a.re.abs() - 1.0).abs() < 1e-9;
                let on_kink = a.re.abs() < 1e-3 || (a.re - b.re).abs() < 1e-9;
                (moderate && !on_edge && !on_kink).then_some(result)
            }
        }
    }

    fn objective(&self) -> Objective {
        Objective::parse(&format!("f(x, y) = {}", self.text()), None).unwrap()
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![
        1 => select(&[0.0, 0.3, 1.0, 2.0, -1.5][..]).prop_map(Tree::Number),
        3 => (0..2usize).prop_map(Tree::Variable),
    ];
    leaf.prop_recursive(4, 24, 2, |inner| {
        let rule = prop_oneof![0..4usize, 0..RULES.len()];
        (rule, [inner.clone(), inner]).prop_map(|(rule, it)| Tree::Apply(rule, Box::new(it)))
    })
}

fn points() -> impl Strategy<Value = [f64; 2]> {
    [-2.5..2.5, -2.5..2.5]
}

fn awkward_points() -> impl Strategy<Value = [f64; 2]> {
    let special = &[0.0, 1.0, -1.0, 800.0, -800.0, 1e-200, 1e200, f64::INFINITY, f64::NAN][..];
    let coordinate = || prop_oneof![-2.5..2.5, select(special)];
    [coordinate(), coordinate()]
}

fn same(a: f64, b: f64) -> bool {
    a == b || a.is_nan() && b.is_nan()
}

proptest! {
    #![proptest_config(Config {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1847),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn derivatives_agree_with_dual_numbers(tree in trees(), at in points()) {
        // Multiplying and dividing by e⁸⁰⁰ sends the same formula through the unbounded arithmetic.
        let detour = format!("f(x, y) = ({}) e^800 / e^800", tree.text());
        for objective in [tree.objective(), Objective::parse(&detour, None).unwrap()] {
            let ((value, gradient), hessian) = (objective.value_and_gradient(&at), objective.hessian(&at));
            for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let seeded = |k| Dual::new(at[k], f64::from(k == i), f64::from(k == j), 0.0);
                let Some(dual) = tree.dual([0, 1].map(seeded)) else { continue };
                let pairs = [(value, dual.re), (gradient[i], dual.eps1), (hessian[i][j], dual.eps1eps2)];
                for (found, expected) in pairs {
                    let close = (found - expected).abs() <= 1e-8 * (1.0 + expected.abs());
                    prop_assert!(close, "{}: {found}, not {expected}", objective.text());
                }
            }
        }
    }

    #[test]
    fn printing_then_parsing_changes_nothing(tree in trees(), at in points()) {
        let first = tree.objective();
        let second = Objective::parse(&first.plain(), None).unwrap();
        prop_assert_eq!(first.mathml(), second.mathml());
        prop_assert_eq!(first.variables(), second.variables());
        prop_assert!(same(first.value(&at), second.value(&at)));
    }

    #[test]
    fn a_batch_equals_single_points(tree in trees(), at in prop::collection::vec(awkward_points(), 0..140)) {
        let objective = tree.objective();
        let (xs, ys): (Vec<f64>, Vec<f64>) = at.iter().map(|&[x, y]| (x, y)).unzip();
        let mut values = vec![0.0; at.len()];
        objective.values(&[&xs, &ys], &mut values);
        for (point, value) in at.iter().zip(values) {
            prop_assert!(same(value, objective.value(point)), "{} at {point:?}", tree.text());
        }
    }

    #[test]
    fn a_grid_equals_single_points(tree in trees(), at in prop::collection::vec(awkward_points(), 1..80)) {
        let objective = tree.objective();
        let (xs, ys): (Vec<f64>, Vec<f64>) = at.iter().map(|&[x, y]| (x, y)).unzip();
        for (index, value) in objective.values_on_grid(&xs, &ys).into_iter().enumerate() {
            let point = [xs[index % xs.len()], ys[index / xs.len()]];
            prop_assert!(same(value, objective.value(&point)), "{} at {point:?}", tree.text());
        }
    }

    #[test]
    fn proved_facts_hold(tree in trees(), a in points(), b in points(), far in awkward_points()) {
        let objective = tree.objective();
        if objective.is_total() && far.iter().all(|x| x.is_finite()) {
            let defined = !objective.value(&far).is_nan() || objective.overflows_at(&far);
            prop_assert!(defined, "{}", tree.text());
            prop_assert!(objective.has_kinks() || !objective.kink_at(&far), "{}", tree.text());
        }
        if objective.is_convex_by_rules() {
            let chord = 0.5 * (objective.value(&a) + objective.value(&b));
            let middle = objective.value(&[0, 1].map(|k| 0.5 * (a[k] + b[k])));
            prop_assert!(middle <= chord + 1e-9 * (1.0 + chord.abs()), "{}", tree.text());
        }
        prop_assert!(objective.rounding(&far).value > 0.0);
    }

    #[test]
    fn any_text_is_read_or_refused(
        pieces in prop::collection::vec(select(FRAGMENTS.split(' ').collect::<Vec<_>>()), 0..9),
        noise in prop::collection::vec(any::<char>(), 0..6),
    ) {
        for text in [pieces.concat(), pieces.join(" "), noise.iter().collect()] {
            match Objective::parse(&text, None) {
                Ok(objective) => {
                    let again = Objective::parse(&objective.plain(), None);
                    prop_assert_eq!(again.map(|it| it.mathml()), Ok(objective.mathml()), "{}", text);
                }
                Err(error) => {
                    let [from, to] = error.span;
                    prop_assert!(from <= to && to <= text.encode_utf16().count(), "{}", text);
                }
            }
        }
    }
}
