//! On random scenes, no verdict contradicts the steps on show. `AUDIT=10` tries ten times as many.

use crate::verdict::support::story::Story;
use crate::verdict::support::{LANDSCAPES, check_message, random_formula, samples};
use analysis::verdict::Verdict;
use optim::{Method, Rate, Rule, Schedule};
use proptest::prelude::*;
use proptest::sample::select;

#[test]
fn no_verdict_contradicts_the_steps_on_show() {
    let formulas =
        prop_oneof![2 => select(LANDSCAPES).prop_map(String::from), 1 => random_formula()];
    let starts = prop_oneof![
        prop::array::uniform3(-3.0..3.0),
        prop::array::uniform3((-3..=3).prop_map(f64::from))
    ];
    let rules = prop_oneof![Just(Rule::Gd), select(&Rule::ALL[..])];
    let decays =
        prop_oneof![2 => Just(Schedule::None), 1 => select(Schedule::ALL.map(|it| it.0).to_vec())];
    let rates = prop_oneof![
        (-3.0..0.5).prop_map(|power| 10_f64.powf(power)),
        select(&[0.1, 0.4, 0.5, 1.0][..])
    ];
    let lengths = select(&[1, 5, 20, 30, 200, 2000, 30_000][..]);
    for (formula, start, rule, schedule, rate, steps) in
        samples(2000, (formulas, starts, rules, decays, rates, lengths))
    {
        let method = Method { rule, rate: Rate::new(rate).unwrap(), schedule, steps };
        let story = Story::of(&formula, &start, method.clone());
        let Verdict { outcome, message } = &story.verdict;
        check_message(*outcome, message);
        assert_eq!(story.fault(), None, "{formula} from {start:?}, {method:?}: {message}");
    }
}
