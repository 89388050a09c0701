//! Reads a call's options one at a time, so that every message can name the option at fault.

use super::{Answer, numbers, refusal};
use analysis::constrained::Feasible;
use analysis::landscape::grid::MAX_CELLS_A_SIDE;
use figure::Refusal;
use figure::values::quoted;
use formula::{FormulaError, Objective};
use js_sys::{Object, Reflect};
use math::geometry::{Point, Range};
use optim::{Method, Noise, Rate, Rule};
use serde::de::DeserializeOwned;
use topics::descent::setup::check_steps;
use topics::rules::read_schedule;
use wasm_bindgen::{JsCast, JsValue};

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
        let objective = Objective::parse(&text, variables.as_deref())
            .map_err(|mistake| placed(mistake.into()))?;
        if variables.is_some() {
            return Ok(objective);
        }
        self.read_constraints(&|text| objective.sharing_letters(text, &|_, _| None))
    }

    pub const CONSTRAINTS: &str = "an array of strings, such as [\"x + y >= 2\"]";

    /// The constraints are read as one text. The error of a mistake has the `index` of its string.
    fn read_constraints<T>(&self, read: &dyn Fn(&str) -> Result<T, FormulaError>) -> Answer<T> {
        let list: Vec<String> =
            self.optional("constraints", Self::CONSTRAINTS)?.unwrap_or_default();
        read(&list.join(";")).map_err(|FormulaError { message, mut span }| {
            let mut index = 0;
            while let Some(length) = list[..list.len() - 1]
                .get(index)
                .map(|it| it.encode_utf16().count() + 1)
                .filter(|&it| it <= span[0])
            {
                (span, index) = (span.map(|end| end - length), index + 1);
            }
            let message = format!("Constraint {}: {message}", index + 1);
            let error = placed(FormulaError { message, span }.into());
            let _ = Reflect::set(&error, &"index".into(), &index.into());
            error
        })
    }

    pub fn feasible(&self, objective: &Objective) -> Answer<Feasible> {
        if !(1..=2).contains(&objective.dimension()) {
            let names = objective.variables().join(", ");
            return Err(refusal(format!(
                "Constraints are for one or two variables, and there are {}: {names}.",
                objective.dimension()
            )));
        }
        self.read_constraints(&|text| Feasible::read(text, objective))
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

    /// From `rate`, `steps`, `optimizer` and `schedule`.
    pub fn method(&self) -> Answer<Method> {
        let rate = Rate::new(self.required("rate", "a number above 0")?).map_err(refusal)?;
        let steps = check_steps(self.required("steps", "a whole number")?).map_err(refusal)?;
        let schedule: Option<String> =
            self.optional("schedule", "a name or a formula in a string")?;
        let schedule = read_schedule(schedule.as_deref().unwrap_or("none")).map_err(placed)?;
        Method { rule: self.rule()?, rate, schedule, steps }.checked().map_err(refusal)
    }

    /// From `noise` and `seed`.
    pub fn noise(&self) -> Answer<Option<Noise>> {
        let deviation =
            Noise::checked(self.optional("noise", "a number, 0 or more")?.unwrap_or(0.0))
                .map_err(refusal)?;
        let seed = self.seed()?;
        Ok((deviation > 0.0).then(|| Noise::new(deviation, seed)))
    }

    pub fn seed(&self) -> Answer<u32> {
        const FORM: &str = "a whole number from 0 to 4,294,967,295";
        let seed = count(self.optional("seed", FORM)?.unwrap_or(0.0), u32::MAX as usize);
        seed.map(|seed| seed as u32).ok_or_else(|| wrong("seed", FORM))
    }

    fn rule(&self) -> Answer<Rule> {
        let Some(optimizer) = self.raw("optimizer") else {
            return Ok(Rule::default());
        };
        // The name decides which other options there are.
        let name = Reflect::get(&optimizer, &"name".into()).ok().and_then(|name| name.as_string());
        let name = name.ok_or_else(|| {
            let names = Vec::from_iter(Rule::choices().iter().map(|it| it.0)).join(", ");
            refusal(format!(
                "The option optimizer must be an object whose name is one of {names}, or typed."
            ))
        })?;
        let (own, mut known) = (Self(optimizer.clone()), vec!["name".to_string()]);
        let mut rule = if name == "typed" {
            known.push("rule".into());
            let text: String = own.required("rule", "the rule’s text, such as \"θ = θ - α g\"")?;
            Rule::typed(&text, &Rule::Gd).map_err(|mistake| placed(mistake.into()))?
        } else {
            Rule::named(&name).map_err(refusal)?
        };
        // A setting may also go by its symbol.
        let given = Object::keys(optimizer.unchecked_ref::<Object>())
            .into_iter()
            .filter_map(|name| name.as_string());
        let settings = Vec::from_iter(
            given.filter(|name| !known.contains(name) && rule.setting_index(name).is_some()),
        );
        known.extend(
            rule.settings()
                .into_iter()
                .map(|setting| setting.0)
                .filter(|name| !settings.contains(name)),
        );
        Self::new(optimizer, &Vec::from_iter(known.iter().chain(&settings).map(String::as_str)))?;
        for name in &settings {
            if let Some(value) = own.optional(name, "a number")? {
                rule = rule.with(name, value).map_err(refusal)?;
            }
        }
        Ok(rule)
    }
}

/// An error, with the `span` of any mistake in a formula.
fn placed(Refusal { message, span, .. }: Refusal) -> JsValue {
    let error = refusal(message);
    if let Some([from, to]) = span {
        let _ = Reflect::set(&error, &"span".into(), &numbers(&[from as f64, to as f64]));
    }
    error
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
