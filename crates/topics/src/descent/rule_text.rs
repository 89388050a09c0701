//! Update rules and schedules, as a scene writes them.

use figure::values;
use optim::{Rule, Schedule};

/// A rule's name, with or without all its settings in brackets.
pub fn read_rule(text: &str) -> Result<Rule, String> {
    let (name, settings) = text.split_once('(').unwrap_or((text, ""));
    let name = name.trim().to_ascii_lowercase();
    let rule = Rule::ALL[values::one_of(&Rule::NAMES, &name)?];
    let (known, given) = (rule.settings(), values::numbers(settings.trim_end_matches(')'))?);
    if given.len() > known.len() {
        return Err(format!("{} has too many settings.", values::quoted(text)));
    }
    known.iter().zip(given).try_fold(rule, |rule, (setting, value)| rule.with(setting.0, value))
}

pub fn write_rule(rule: Rule) -> String {
    let settings: Vec<f64> = rule.settings().iter().map(|setting| setting.1).collect();
    match Rule::ALL.contains(&rule) {
        true => rule.name().into(),
        false => format!("{}({})", rule.name(), values::write_numbers(&settings)),
    }
}

pub fn read_schedule(text: &str) -> Result<Schedule, String> {
    Ok(Schedule::ALL[values::one_of(&Schedule::ALL.map(|it| it.1), text)?].0)
}
