//! Reads the options that choose a method of descent.

use super::options::Options;
use super::refusal;
use crate::scene::check_steps;
use js_sys::Reflect;
use optim::{Method, Rate, Rule, Schedule};
use wasm_bindgen::JsValue;

impl Options {
    /// From `rate`, `steps` and `optimizer`.
    pub fn method(&self) -> Result<Method, JsValue> {
        let rate = Rate::new(self.required("rate", "a number above 0")?).map_err(refusal)?;
        let steps = check_steps(self.required("steps", "a whole number")?).map_err(refusal)?;
        Ok(Method { rule: self.rule()?, rate, decay: Schedule::None, steps })
    }

    pub fn rule(&self) -> Result<Rule, JsValue> {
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
