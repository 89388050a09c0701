//! Update rules and schedules, as a scene and its pins write them.

use crate::descent::pins::MethodParts;
use crate::descent::{method, setup, setup_mut};
use figure::prelude::*;
use optim::{Armijo, Rule, Schedule};

/// The text of a reader's own rule. It is read before `optimizer`, which may then give its constants.
pub static RULE: Key = Key {
    written_by: Some(&OPTIMIZER),
    ..Key::new(
        "rule",
        Phase::Run,
        |scene, text| set_rule(scene, read_text(text, &setup(scene).rule)?),
        |scene| setup(scene).rule.is_own().then(|| setup(scene).rule.text().into()),
    )
    .of_formula()
};
pub static OPTIMIZER: Key = Key::new(
    "optimizer",
    Phase::Run,
    |scene, text| set_rule(scene, read_rule(text, &setup(scene).rule)?),
    |scene| Some(&setup(scene).rule).filter(|&rule| *rule != Rule::Gd).map(write_rule),
);
/// The key of each setting that a built-in rule may have. `optimizer` writes them all.
pub static SETTINGS: [Key; 5] = [
    setting("momentum", |scene, text| read_setting(scene, "momentum", text)),
    setting("decay", |scene, text| read_setting(scene, "decay", text)),
    setting("beta1", |scene, text| read_setting(scene, "beta1", text)),
    setting("beta2", |scene, text| read_setting(scene, "beta2", text)),
    setting("eps", |scene, text| read_setting(scene, "eps", text)),
];
pub static SCHEDULE: Key = Key::new(
    "schedule",
    Phase::Run,
    |scene, text| {
        setup_mut(scene).schedule = read_schedule(text)?;
        check(scene)
    },
    |scene| Some(&setup(scene).schedule).filter(|&it| *it != Schedule::None).map(write_schedule),
)
.of_formula();
pub static SYMBOL: Key = Key::new(
    "symbol",
    Phase::View,
    |scene, text| {
        store(&mut setup_mut(scene).is_eta, values::one_of(&["alpha", "eta"], text)? == 1)
    },
    |scene| setup(scene).is_eta.then(|| "eta".into()),
);

pub static IN_PINS: MethodParts = MethodParts { read: read_part, write: write_parts };

const fn setting(name: &'static str, read: fn(&mut Scene, &str) -> Result<(), Refusal>) -> Key {
    Key { written_by: Some(&OPTIMIZER), ..Key::new(name, Phase::Run, read, |_| None) }
}

fn read_setting(scene: &mut Scene, name: &str, text: &str) -> Result<(), Refusal> {
    set_rule(scene, setup(scene).rule.with(name, values::number(text)?)?)
}

fn set_rule(scene: &mut Scene, rule: Rule) -> Result<(), Refusal> {
    setup_mut(scene).rule = rule;
    check(scene)
}

/// The rule and the schedule are taken only if they go together.
fn check(scene: &Scene) -> Result<(), Refusal> {
    Ok(method(scene).checked().map(drop)?)
}

/// A rule on one line is kept with a line for each assignment, as its field shows it.
fn read_text(text: &str, earlier: &Rule) -> Result<Rule, Refusal> {
    Rule::typed(text, earlier)?;
    let lines = text.split(';').map(str::trim).filter(|line| !line.is_empty());
    let tidy = if text.contains(['\n', '\r', '#']) {
        text.trim().replace("\r\n", "\n").replace('\r', "\n")
    } else {
        Vec::from_iter(lines).join("\n")
    };
    Ok(Rule::typed(&tidy, earlier)?)
}

/// A name, and the numbers in any brackets after it.
fn call(text: &str) -> (String, Result<Vec<f64>, String>) {
    let (name, settings) = text.split_once('(').unwrap_or((text, ""));
    (name.trim().to_ascii_lowercase(), values::numbers(settings.trim().trim_end_matches(')')))
}

/// A rule's name, with or without its settings in brackets. `typed` is a copy of `present`'s text.
fn read_rule(text: &str, present: &Rule) -> Result<Rule, Refusal> {
    let (name, given) = call(text);
    let names = Vec::from_iter(Rule::choices().iter().map(|it| it.0).chain(["typed"]));
    let rule = match names[values::one_of(&names, &name)?] {
        "typed" if present.is_newton() => {
            return Err("Newton’s method needs the Hessian, which a typed rule cannot read.".into());
        }
        "typed" => Rule::typed(present.text(), present)?,
        name => Rule::named(name)?,
    };
    let given = given?;
    if given.len() > rule.values().len() {
        return Err(format!("{} has too many settings.", values::quoted(text)).into());
    }
    Ok(given
        .into_iter()
        .enumerate()
        .try_fold(rule, |rule, (index, value)| rule.with_nth(index, value))?)
}

pub fn write_rule(rule: &Rule) -> String {
    let is_usual = rule.values().is_empty() || Rule::named(rule.name()).as_ref() == Ok(rule);
    if is_usual {
        rule.name().into()
    } else {
        format!("{}({})", rule.name(), values::write_numbers(&rule.values()))
    }
}

/// A schedule by its name. None for any other text.
fn named_schedule(text: &str) -> Option<Result<Schedule, String>> {
    let (name, given) = call(text);
    let (schedule, ..) = Schedule::ALL.into_iter().find(|it| it.1 == name)?;
    let Schedule::Backtracking(usual) = schedule else {
        // `sqrt(t)` begins a formula.
        return (!text.contains('(')).then_some(Ok(schedule));
    };
    let armijo = given.and_then(|given| match given[..] {
        [] => Ok(usual),
        [share] => Armijo::new(share, usual.shrink),
        [share, shrink] => Armijo::new(share, shrink),
        _ => Err("Backtracking has two constants: the share c, and the shrinking factor.".into()),
    });
    Some(armijo.map(Schedule::Backtracking))
}

/// A name, or a formula in α, t and T.
pub fn read_schedule(text: &str) -> Result<Schedule, Refusal> {
    if let Some(named) = named_schedule(text) {
        return Ok(named?);
    }
    let is_word = text.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
    Schedule::typed(text).map_err(|error| match is_word {
        true => {
            let names = Schedule::ALL.map(|it| it.1).join(", ");
            format!(
                "A schedule is one of {names}, or a formula such as α/(1 + 0.1t), not {}.",
                values::quoted(text)
            )
            .into()
        }
        false => error.into(),
    })
}

pub fn write_schedule(schedule: &Schedule) -> String {
    match schedule {
        Schedule::Backtracking(armijo) if *armijo != Armijo::USUAL => {
            format!("backtracking({})", values::write_numbers(&[armijo.share, armijo.shrink]))
        }
        Schedule::Typed(_) => schedule.label(""),
        _ => schedule.name().into(),
    }
}

fn read_part(text: &str, (rule, schedule): &mut (Rule, Schedule)) -> Result<(), String> {
    let inside = |name: &str| text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
    let read = match (named_schedule(text), inside("schedule"), inside("rule")) {
        (Some(named), ..) => return named.map(|it| *schedule = it),
        (_, Some(formula), _) => read_schedule(formula).map(|it| *schedule = it),
        (_, _, Some(lines)) => read_text(lines, rule).map(|it| *rule = it),
        _ => read_rule(text, rule).map(|it| *rule = it),
    };
    read.map_err(|refusal| refusal.message)
}

fn write_parts(rule: &Rule, schedule: &Schedule) -> Vec<String> {
    let mut parts = Vec::from_iter(
        rule.is_own().then(|| format!("rule({})", rule.program().procedure.in_one_line())),
    );
    parts.push(write_rule(rule));
    match schedule {
        Schedule::None => {}
        Schedule::Typed(_) => parts.push(format!("schedule({})", write_schedule(schedule))),
        _ => parts.push(write_schedule(schedule)),
    }
    parts
}
