//! The JavaScript API. `www/downhill.d.ts` gives its types.

mod constrained;
mod fates;
mod fits;
mod landscape;
mod network_data;
mod networks;
mod options;
mod runs;
mod scenes;
mod svm;
mod tables;

use js_sys::{Array, Object, Reflect};
use math::geometry::Point;
use wasm_bindgen::JsValue;

/// What a call gives, or the error that it rejects with.
type Answer<T = JsValue> = Result<T, JsValue>;

fn refusal(message: impl AsRef<str>) -> JsValue {
    js_sys::Error::new(message.as_ref()).into()
}

fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

fn array<T>(items: &[T], convert: impl Fn(&T) -> JsValue) -> JsValue {
    items.iter().map(convert).collect::<Array>().into()
}

fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

fn numbers(values: &[f64]) -> JsValue {
    array(values, |&value| (value + 0.0).into())
}

fn points(points: &[Point]) -> JsValue {
    array(points, |point| numbers(point))
}
