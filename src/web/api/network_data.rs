//! Reads the rows and targets of a network's call. A size is checked before anything is copied.

use super::options::{Options, wrong};
use super::{Answer, refusal};
use data::table::MAX_ROWS;
use js_sys::Reflect;
use network::{MAX_CLASSES, MAX_FEATURES};
use wasm_bindgen::prelude::*;

// These take a whole list in one call, which is several times quicker than a call for each number.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = Number, js_name = isFinite)]
    static IS_FINITE: JsValue;

    #[wasm_bindgen(catch, js_namespace = ["Array", "prototype", "every"], js_name = call)]
    fn every(list: &JsValue, test: &JsValue) -> Result<bool, JsValue>;

    #[wasm_bindgen(catch, js_namespace = ["Float64Array", "prototype", "set"], js_name = call)]
    fn copy(to: &mut [f64], list: &JsValue) -> Result<(), JsValue>;
}

/// An array or a typed array.
pub struct List {
    items: JsValue,
    pub length: usize,
}

impl List {
    pub fn of(items: Option<JsValue>) -> Option<Self> {
        thread_local!(static LENGTH: JsValue = "length".into());
        let items = items.filter(JsValue::is_object)?;
        let length = LENGTH.with(|name| Reflect::get(&items, name)).ok()?.as_f64()? as usize;
        Some(Self { items, length })
    }

    pub fn get(&self, index: usize) -> Option<JsValue> {
        Reflect::get_u32(&self.items, index as u32).ok()
    }

    /// Appends its items to `numbers`. A refusal calls it by its `name`.
    pub fn read_into(&self, numbers: &mut Vec<f64>, name: &dyn Fn() -> String) -> Answer<()> {
        let first = numbers.len();
        numbers.resize(first + self.length, 0.0);
        if IS_FINITE.with(|test| every(&self.items, test))? {
            copy(&mut numbers[first..], &self.items)?;
            // `every` passes over a hole, which is copied as NaN.
            if numbers[first..].iter().all(|it| it.is_finite()) {
                return Ok(());
            }
        }
        let is_fine =
            |&index: &usize| self.get(index).and_then(|it| it.as_f64()).is_some_and(f64::is_finite);
        let index = (0..self.length).take_while(is_fine).count();
        Err(refusal(format!("The value {}[{index}] must be a finite number.", name())))
    }
}

/// The options `x` and `y`, of sizes that agree and are within the limits.
pub struct Table {
    x: List,
    y: List,
    pub features: usize,
}

impl Table {
    pub fn of(options: &Options) -> Answer<Self> {
        const ROWS: &str = "an array of one or more rows, each an array of numbers";
        let x = List::of(options.raw("x")).ok_or_else(|| wrong("x", ROWS))?;
        let rows = x.length;
        if rows > MAX_ROWS {
            return Err(refusal(format!("A network takes at most 200,000 rows, not {rows}.")));
        }
        let first = List::of(x.get(0)).filter(|_| rows > 0);
        let features = first.ok_or_else(|| wrong("x", ROWS))?.length;
        if !(1..=MAX_FEATURES).contains(&features) {
            let message = format!("A network takes 1 to {MAX_FEATURES} features, not {features}.");
            return Err(refusal(message));
        }
        let y = List::of(options.raw("y"))
            .ok_or_else(|| wrong("y", "an array with a target for each row"))?;
        if y.length != rows {
            let message =
                format!("x and y must have the same length, not {rows} and {}.", y.length);
            return Err(refusal(message));
        }
        Ok(Self { x, y, features })
    }

    /// One row after another.
    pub fn inputs(&self) -> Answer<Vec<f64>> {
        let mut inputs = Vec::with_capacity(self.x.length * self.features);
        for index in 0..self.x.length {
            let row = List::of(self.x.get(index)).filter(|row| row.length == self.features);
            let row = row.ok_or_else(|| {
                let features = self.features;
                refusal(format!(
                    "Every row needs as many features as x[0], so {features}, and x[{index}] does not fit."
                ))
            })?;
            row.read_into(&mut inputs, &|| format!("x[{index}]"))?;
        }
        Ok(inputs)
    }

    pub fn numbers(&self) -> Answer<Vec<f64>> {
        let mut targets = Vec::with_capacity(self.y.length);
        self.y.read_into(&mut targets, &|| "y".into())?;
        Ok(targets)
    }

    /// Each label's place among the sorted labels, and how many of those there are.
    pub fn classes(&self) -> Answer<(Vec<f64>, usize)> {
        let (mut seen, mut places) = (Vec::<JsValue>::new(), Vec::with_capacity(self.y.length));
        for index in 0..self.y.length {
            let label = self.y.get(index).unwrap_or_default();
            let place = seen.iter().position(|it| *it == label).unwrap_or(seen.len());
            if place == seen.len() {
                check_new_label(&label, index, &seen)?;
                seen.push(label);
            }
            places.push(place);
        }
        if seen.len() < 2 {
            return Err(refusal("Cross-entropy needs two classes or more, and y has only one."));
        }
        let rank = |label: &JsValue| seen.iter().filter(|it| it.lt(label)).count() as f64;
        let ranks: Vec<f64> = seen.iter().map(rank).collect();
        Ok((places.iter().map(|&place| ranks[place]).collect(), seen.len()))
    }
}

fn check_new_label(label: &JsValue, index: usize, seen: &[JsValue]) -> Answer<()> {
    let is_number = label.as_f64().is_some_and(f64::is_finite) || label.is_bigint();
    let is_label = is_number || label.is_string() || label.as_bool().is_some();
    if !is_label || seen.first().is_some_and(|first| first.js_typeof() != label.js_typeof()) {
        return Err(refusal(format!(
            "The labels must be all numbers, all strings or all booleans, and y[{index}] does not fit."
        )));
    }
    if seen.len() == MAX_CLASSES {
        return Err(refusal(format!(
            "A network takes at most {MAX_CLASSES} classes, and y[{index}] is one more. To fit \
             numbers, use the loss squared."
        )));
    }
    Ok(())
}
