//! Reads a call's options one at a time, so that every message can name the option at fault.

use super::{Answer, numbers, refusal};
use analysis::landscape::grid::MAX_CELLS_A_SIDE;
use figure::values::quoted;
use formula::Objective;
use js_sys::{Object, Reflect};
use math::geometry::{Point, Range};
use optim::{Method, Rate, Rule, Schedule};
use serde::de::DeserializeOwned;
use topics::descent::setup::check_steps;
use wasm_bindgen::JsValue;

pub struct Options(JsValue);

impl Options {
    /// serde-wasm-bindgen never sees a name that it is not asked for, so they are listed here.
    pub fn new(options: JsValue, known: &[&str]) -> Answer<Self> {
        let listed = known.join(", ");
        let object = Object::try_from(&options)
            .ok_or_else(|| refusal(format!("Pass an object with the options {listed}.")))?;
        let mut names = Object::keys(object).into_iter().filter_map(|name| name.as_string());
        if let Some(name) = names.find(|name| !known.contains(&name.as_str())) {
            let name = quoted(&name);
            return Err(refusal(format!("Unknown option {name}. The options are {listed}.")));
        }
        Ok(Self(options))
    }

    /// None where the option is missing or null.
    pub fn raw(&self, name: &str) -> Option<JsValue> {
        Reflect::get(&self.0, &name.into()).ok().filter(|value| !value.is_null_or_undefined())
    }

    /// `form` says what the option must be.
    pub fn optional<T: DeserializeOwned>(&self, name: &str, form: &str) -> Answer<Option<T>> {
        let read = |value| serde_wasm_bindgen::from_value(value).map_err(|_| wrong(name, form));
        self.raw(name).map(read).transpose()
    }

    pub fn required<T: DeserializeOwned>(&self, name: &str, form: &str) -> Answer<T> {
        self.optional(name, form)?
            .ok_or_else(|| refusal(format!("The option {name} is missing. It must be {form}.")))
    }

    fn objective(&self) -> Answer<Objective> {
        let text: String = self.required("objective", "a formula in a string")?;
        let variables: Option<Vec<String>> = self.optional("variables", "an array of names")?;
        Objective::parse(&text, variables.as_deref()).map_err(|mistake| {
            let (error, [from, to]) = (refusal(mistake.message), mistake.span);
            let _ = Reflect::set(&error, &"span".into(), &numbers(&[from as f64, to as f64]));
            error
        })
    }

    /// An objective with a variable for each of `count` coordinates, though it be a constant.
    fn objective_over(&self, count: usize) -> Answer<Objective> {
        let objective = self.objective()?;
        if objective.dimension() > 0 || !(1..=2).contains(&count) {
            return Ok(objective);
        }
        Ok(Objective::parse(objective.text(), Some(&["x".into(), "y".into()][..count]))
            .unwrap_or(objective))
    }

    pub fn objective_at(&self, name: &str) -> Answer<(Objective, Point)> {
        const FORM: &str = "an array of finite numbers, one for each variable";
        let coordinates: Vec<f64> = self.required(name, FORM)?;
        let objective = self.objective_over(coordinates.len())?;
        check_count(name, "number", coordinates.len(), &objective)?;
        let point = Point::new(&coordinates);
        if point.is_finite() { Ok((objective, point)) } else { Err(wrong(name, FORM)) }
    }

    pub fn objective_in_window(&self) -> Answer<(Objective, Vec<Range>)> {
        const FORM: &str = "an array of [low, high] pairs, one for each variable";
        let pairs: Vec<Vec<f64>> = self.required("window", FORM)?;
        let objective = self.objective_over(pairs.len())?;
        let range = |pair: &Vec<f64>| match pair[..] {
            [low, high] => {
                Range::new(low, high).map_err(|cause| refusal(format!("In the window, {cause}.")))
            }
            _ => Err(wrong("window", FORM)),
        };
        let window: Vec<Range> = pairs.iter().map(range).collect::<Result<_, _>>()?;
        check_count("window", "pair", window.len(), &objective)?;
        Ok((objective, window))
    }

    /// The columns and rows of a grid.
    pub fn size(&self) -> Answer<[usize; 2]> {
        const FORM: &str =
            "[columns, rows], whole numbers from 1 to the limit of 4,096 cells a side";
        let size: Vec<f64> = self.optional("size", FORM)?.unwrap_or(vec![256.0; 2]);
        let [columns, rows] = size[..] else { return Err(wrong("size", FORM)) };
        let side = |cells| count(cells, MAX_CELLS_A_SIDE).filter(|&cells| cells > 0);
        side(columns).zip(side(rows)).map(Into::into).ok_or_else(|| wrong("size", FORM))
    }

    /// From `rate`, `steps` and `optimizer`.
    pub fn method(&self) -> Answer<Method> {
        let rate = Rate::new(self.required("rate", "a number above 0")?).map_err(refusal)?;
        let steps = check_steps(self.required("steps", "a whole number")?).map_err(refusal)?;
        Ok(Method { rule: self.rule()?, rate, schedule: Schedule::None, steps })
    }

    fn rule(&self) -> Answer<Rule> {
        let Some(optimizer) = self.raw("optimizer") else {
            return Ok(Rule::default());
        };
        // The name decides which other options there are.
        let name = Reflect::get(&optimizer, &"name".into()).ok().and_then(|name| name.as_string());
        let name = name.ok_or_else(|| {
            let names = Rule::NAMES.join(", ");
            refusal(format!("The option optimizer must be an object whose name is one of {names}."))
        })?;
        let mut rule = Rule::named(&name).map_err(refusal)?;
        let mut known = vec!["name"];
        known.extend(rule.settings().iter().map(|setting| setting.0));
        let settings = Self::new(optimizer, &known)?;
        for name in &known[1..] {
            if let Some(value) = settings.optional(name, "a number")? {
                rule = rule.with(name, value).map_err(refusal)?;
            }
        }
        Ok(rule)
    }
}

/// A whole number from 0 to `most`.
pub fn count(value: f64, most: usize) -> Option<usize> {
    (value.fract() == 0.0 && (0.0..=most as f64).contains(&value)).then_some(value as usize)
}

pub fn wrong(name: &str, form: &str) -> JsValue {
    refusal(format!("The option {name} must be {form}."))
}

fn check_count(name: &str, item: &str, count: usize, objective: &Objective) -> Answer<()> {
    if count == objective.dimension() {
        return Ok(());
    }
    let (needed, names) = (objective.dimension(), objective.variables().join(", "));
    Err(refusal(format!(
        "The option {name} needs one {item} for each variable ({names}), so {needed}, but has {count}."
    )))
}
