//! The settings of a scene's run, and their keys. The topic `rules` has those of the rule and the schedule.

use super::{defaults, dimension, has_points, objective, pins, problem};
use figure::prelude::*;
use optim::{MAX_STEPS, Method, Rate, Rule, Schedule};

#[derive(Clone)]
pub struct Setup {
    pub start: Point,
    pub rate: Rate,
    pub rule: Rule,
    pub schedule: Schedule,
    pub steps: usize,
    /// The iterate under inspection. Without one the whole run shows.
    pub step: Option<usize>,
    pub pins: Vec<pins::Pin>,
    pub is_loss_log: bool,
    pub is_eta: bool,
    /// What the reader chose outlives a change of formula. A default does not.
    pub chosen_start: Option<Point>,
    pub is_rate_chosen: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            start: Point::zero(1),
            rate: defaults::usual_rate(),
            rule: Rule::Gd,
            schedule: Schedule::None,
            steps: 30,
            step: None,
            pins: Vec::new(),
            is_loss_log: false,
            is_eta: false,
            chosen_start: None,
            is_rate_chosen: false,
        }
    }
}

impl Setup {
    pub fn choose_start(&mut self, start: Point) {
        (self.start, self.chosen_start) = (start, Some(start));
    }

    pub fn choose_rate(&mut self, rate: Rate) {
        (self.rate, self.is_rate_chosen) = (rate, true);
    }
}

pub fn setup(scene: &Scene) -> &Setup {
    scene.part()
}

pub fn setup_mut(scene: &mut Scene) -> &mut Setup {
    scene.part_mut()
}

pub fn method(scene: &Scene) -> Method {
    let Setup { rule, rate, schedule, steps, .. } = setup(scene);
    Method { rule: rule.clone(), rate: *rate, schedule: schedule.clone(), steps: *steps }
}

/// α, or the η of a textbook.
pub fn rate_symbol(scene: &Scene) -> &'static str {
    if setup(scene).is_eta { "η" } else { "α" }
}

/// Our own `text` with the scene's symbol for each α.
pub fn with_rate_symbol(scene: &Scene, text: &str) -> String {
    text.replace('α', rate_symbol(scene))
}

/// In a key, stands for all of the scene's method but its rate.
pub fn method_at_any_rate(scene: &Scene) -> Method {
    Method { rate: defaults::usual_rate(), ..method(scene) }
}

pub static START: Key = Key::new("start", Phase::Run, read_start, |scene| {
    problem(scene).descends_objective().then(|| values::write_numbers(&setup(scene).start))
});

pub static RATE: Key = Key::new(
    "rate",
    Phase::Run,
    |scene, text| Ok(Rate::new(values::number(text)?).map(|it| setup_mut(scene).choose_rate(it))?),
    |scene| Some(exact(setup(scene).rate.get())),
);

pub static AUTO: Key = Key::new("auto", Phase::Run, read_auto, write_auto);

pub static STEPS: Key = Key::new(
    "steps",
    Phase::Run,
    |scene, text| store(&mut setup_mut(scene).steps, check_steps(values::number(text)?)?),
    |scene| Some(setup(scene).steps.to_string()),
);

pub static STEP: Key = Key::new(
    "step",
    Phase::Run,
    |scene, text| store(&mut setup_mut(scene).step, Some(check_steps(values::number(text)?)?)),
    |scene| setup(scene).step.map(|step| step.to_string()),
);

pub static LOSS: Key = Key::new(
    "loss",
    Phase::View,
    |scene, text| {
        store(&mut setup_mut(scene).is_loss_log, values::one_of(&["linear", "log"], text)? == 1)
    },
    |scene| setup(scene).is_loss_log.then(|| "log".into()),
);

fn read_start(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let names = objective(scene).variables().join(" and ");
    let start = Point::new(&values::exactly(dimension(scene), &names, text)?);
    setup_mut(scene).choose_start(start);
    Ok(())
}

fn read_auto(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    for word in values::words(text) {
        match values::one_of(&["start", "rate"], &word)? {
            0 => setup_mut(scene).chosen_start = None,
            _ => setup_mut(scene).is_rate_chosen = false,
        }
    }
    Ok(())
}

fn write_auto(scene: &Scene) -> Option<String> {
    let Setup { start, chosen_start, is_rate_chosen, .. } = *setup(scene);
    match (!problem(scene).descends_objective() || chosen_start == Some(start), is_rate_chosen) {
        (true, true) => None,
        (true, false) => Some("rate".into()),
        (false, true) => Some("start".into()),
        (false, false) => Some("start,rate".into()),
    }
}

pub fn check_steps(steps: f64) -> Result<usize, String> {
    if steps > MAX_STEPS as f64 {
        Err("The limit is 100,000 steps.".into())
    } else if steps >= 0.0 && steps.fract() == 0.0 {
        Ok(steps as usize)
    } else {
        Err("The number of steps must be a whole number, 0 or more.".into())
    }
}

/// The rows, the steps and the pinned runs may each be within their own limits, and together take
/// minutes. An error has the most steps that there is time for. One run of a formula always has all.
pub fn check_work(scene: &Scene) -> Result<(), (usize, String)> {
    /// In the units of `Objective::cost`, for every step of every run.
    const MOST_WORK: usize = 200_000_000;
    let Setup { steps, pins, .. } = setup(scene);
    let most = MOST_WORK / (objective(scene).cost().max(1) * (1 + pins.len()));
    if *steps <= most || pins.is_empty() && !has_points(scene) {
        return Ok(());
    }
    let limit = "The limit for a figure's runs together is 200 million operations";
    Err((most, format!("{limit}, which here is {most} steps.")))
}
