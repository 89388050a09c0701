//! Reads a call's options one at a time, so that every message can name the option at fault.

use super::{numbers, refusal};
use crate::scene::values::quoted;
use analysis::landscape::grid::MAX_CELLS_A_SIDE;
use formula::Objective;
use js_sys::{Object, Reflect};
use math::geometry::{Point, Range};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub struct Options(JsValue);

impl Options {
    /// serde-wasm-bindgen never sees a name that it is not asked for, so they are listed here.
    pub fn new(options: JsValue, known: &[&str]) -> Result<Self, JsValue> {
        let listed = known.join(", ");
        let object = Object::try_from(&options)
            .ok_or_else(|| refusal(format!("Pass an object with the options {listed}.")))?;
        match Object::keys(object)
            .iter()
            .filter_map(|name| name.as_string())
            .find(|name| !known.contains(&name.as_str()))
        {
            Some(name) => {
                Err(refusal(format!("Unknown option {}. The options are {listed}.", quoted(&name))))
            }
            None => Ok(Self(options)),
        }
    }

    /// None where the option is missing or null.
    pub fn raw(&self, name: &str) -> Option<JsValue> {
        Reflect::get(&self.0, &name.into()).ok().filter(|value| !value.is_null_or_undefined())
    }

    /// `form` says what the option must be.
    pub fn optional<T: DeserializeOwned>(
        &self,
        name: &str,
        form: &str,
    ) -> Result<Option<T>, JsValue> {
        let read = |value| serde_wasm_bindgen::from_value(value).map_err(|_| wrong(name, form));
        self.raw(name).map(read).transpose()
    }

    pub fn required<T: DeserializeOwned>(&self, name: &str, form: &str) -> Result<T, JsValue> {
        self.optional(name, form)?
            .ok_or_else(|| refusal(format!("The option {name} is missing. It must be {form}.")))
    }

    pub fn objective(&self) -> Result<Objective, JsValue> {
        let text: String = self.required("objective", "a formula in a string")?;
        let variables: Option<Vec<String>> = self.optional("variables", "an array of names")?;
        Objective::parse(&text, variables.as_deref()).map_err(|mistake| {
            let error = refusal(mistake.message);
            let _ =
                Reflect::set(&error, &"span".into(), &numbers(&mistake.span.map(|end| end as f64)));
            error
        })
    }

    /// An objective with a variable for each of `count` coordinates, though it be a constant.
    pub fn objective_over(&self, count: usize) -> Result<Objective, JsValue> {
        let objective = self.objective()?;
        if objective.dimension() > 0 || !(1..=2).contains(&count) {
            return Ok(objective);
        }
        Ok(Objective::parse(objective.text(), Some(&["x".into(), "y".into()][..count]))
            .unwrap_or(objective))
    }

    pub fn objective_at(&self, name: &str) -> Result<(Objective, Point), JsValue> {
        const FORM: &str = "an array of finite numbers, one for each variable";
        let coordinates: Vec<f64> = self.required(name, FORM)?;
        let objective = self.objective_over(coordinates.len())?;
        check_count(name, "number", coordinates.len(), &objective)?;
        let point = Some(Point::new(&coordinates))
            .filter(Point::is_finite)
            .ok_or_else(|| wrong(name, FORM))?;
        Ok((objective, point))
    }

    pub fn objective_in_window(&self) -> Result<(Objective, Vec<Range>), JsValue> {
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
    pub fn size(&self) -> Result<[usize; 2], JsValue> {
        const FORM: &str =
            "[columns, rows], whole numbers from 1 to the limit of 4,096 cells a side";
        let size: Vec<f64> = self.optional("size", FORM)?.unwrap_or(vec![256.0; 2]);
        let size: Vec<usize> =
            size.iter().map(|&side| count(side, MAX_CELLS_A_SIDE).unwrap_or(0)).collect();
        let size = size.try_into().ok().filter(|size: &[usize; 2]| !size.contains(&0));
        size.ok_or_else(|| wrong("size", FORM))
    }
}

/// A whole number from 0 to `most`.
pub fn count(value: f64, most: usize) -> Option<usize> {
    (value.fract() == 0.0 && (0.0..=most as f64).contains(&value)).then_some(value as usize)
}

pub fn wrong(name: &str, form: &str) -> JsValue {
    refusal(format!("The option {name} must be {form}."))
}

fn check_count(name: &str, item: &str, count: usize, objective: &Objective) -> Result<(), JsValue> {
    if count == objective.dimension() {
        return Ok(());
    }
    let (needed, names) = (objective.dimension(), objective.variables().join(", "));
    Err(refusal(format!(
        "The option {name} needs one {item} for each variable ({names}), so {needed}, but has {count}."
    )))
}
