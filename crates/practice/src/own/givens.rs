//! What a student needs in order to work a quantity out, and cannot read off the figure.

use figure::Figure;
use figure::values::write_numbers;
use math::number::exact;
use optim::{Rule, Schedule};
use topics::descent::{has_landscape, method, rate_symbol, setup};
use topics::kernels::polynomial;

/// Nobody works through more by hand.
const MOST_ROWS: usize = 12;

fn rows(figure: &Figure) -> Vec<Vec<String>> {
    let text = figure.written("data").or_else(|| figure.written("points")).unwrap_or_default();
    let rows = text.split(';').filter(|row| !row.is_empty());
    rows.map(|row| row.split(',').map(String::from).collect()).collect()
}

/// Whether the givens settle every number: nothing is drawn at random, and the rows can be listed.
pub fn is_workable(figure: &Figure) -> bool {
    let by_chance = ["rows", "noise", "batch", "test"].map(|key| figure.written(key).is_some());
    !by_chance.contains(&true) && rows(figure).len() <= MOST_ROWS
}

fn bracketed(numbers: &str) -> String {
    let numbers = numbers.replace('-', "−").replace("e−", "e-");
    if numbers.contains(',') { format!("({})", numbers.replace(',', ", ")) } else { numbers }
}

fn of_run(figure: &Figure) -> Vec<String> {
    let (method, symbol) = (method(figure), rate_symbol(figure));
    let mut givens = vec![
        format!("start {}", bracketed(&write_numbers(&setup(figure).start))),
        format!("{symbol} = {}", exact(method.rate.get())),
    ];
    if method.rule != Rule::Gd {
        let (rule, text) = (&method.rule, method.rule.text().trim().replace('\n', ", "));
        givens.push(if rule.is_newton() {
            rule.label().into()
        } else {
            format!("{} ({text})", rule.label())
        });
        let settings = rule.symbols().into_iter().zip(rule.values());
        givens.extend(settings.map(|(name, value)| format!("{name} = {}", exact(value))));
    }
    match &method.schedule {
        Schedule::None => {}
        Schedule::Backtracking(armijo) => givens.push(format!(
            "backtracking from {symbol}, with Armijo’s c = {} and a shrinking factor of {}",
            exact(armijo.share),
            exact(armijo.shrink)
        )),
        schedule => givens.push(match schedule.program() {
            Some(it) => format!(
                "the rate {} at step t = 1, …, T = {}",
                it.procedure.in_one_line(),
                method.steps
            ),
            None => "an exact line search".into(),
        }),
    }
    givens.extend(figure.written("constraints").map(|_| "each step is projected".into()));
    givens
}

fn of_rows(figure: &Figure) -> Vec<String> {
    let (rows, given) = (rows(figure), |key| figure.written(key));
    let listed = |label: Option<&str>| {
        let rows = rows.iter().filter(|row| row.get(2).map(String::as_str) == label);
        Vec::from_iter(rows.map(|row| bracketed(&row[..2].join(",")))).join(", ")
    };
    let mut givens = match (given("data"), given("points")) {
        (Some(_), _) => vec![
            format!("points {}", listed(None)),
            format!("model {}", given("model").unwrap_or("wx + b".into())),
            match (given("total"), given("model").as_deref() == Some("logistic")) {
                (Some(total), true) => format!("the {total} of the cross-entropies"),
                (None, true) => "the mean of the cross-entropies".into(),
                (Some(total), false) => format!("the {total} of the squared errors"),
                (None, false) => "half the mean of the squared errors".into(),
            },
        ],
        (_, Some(_)) => vec![
            format!("class +1 at {}", listed(Some("1"))),
            format!("class −1 at {}", listed(Some("-1"))),
            given("c").map_or("a hard margin".into(), |c| format!("C = {c}")),
        ],
        _ => Vec::new(),
    };
    givens.extend(given("scale").map(|scale| format!("features {scale}")));
    givens
}

/// A sentence, for a scene that is workable. It may hold what a teacher typed.
pub fn givens(figure: &Figure) -> String {
    let mut givens = of_rows(figure);
    if has_landscape(figure) {
        givens.extend(of_run(figure));
    }
    for key in ["constants", "constraints", "kernel", "gamma", "degree"] {
        givens.extend(
            figure.written(key).map(|value| format!("{key} {}", value.replace(':', " = "))),
        );
    }
    givens.extend(polynomial(figure).map(|it| format!("offset {}", exact(it.offset))));
    format!("Given: {}.", givens.join("; "))
}
