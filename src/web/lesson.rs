//! A lesson page's own controls: worked examples that set a figure, and typed answers.

use super::{closest, document, find, matches_media};
use crate::practice;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, HtmlElement, HtmlInputElement, ScrollBehavior, ScrollIntoViewOptions,
    ScrollLogicalPosition,
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Element)]
    type DownhillFigure;
    #[wasm_bindgen(method)]
    fn demonstrate(this: &DownhillFigure, changes: &str);
}

thread_local! {
    /// The button of the example that took the reader away from the text, and its figure.
    static ORIGIN: RefCell<Option<[Element; 2]>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = lessonEvent)]
pub fn lesson_event(event: &Event) {
    match event.type_().as_str() {
        "click" => show_example(event).or_else(|| go_back(event)),
        "submit" => check_answer(event),
        _ => offer_way_back(),
    };
}

fn show_example(event: &Event) -> Option<()> {
    let button = closest(event, "button[data-figure]")?;
    let frame = document().get_element_by_id(&button.get_attribute("data-figure")?)?;
    let figure: DownhillFigure = find(&frame, "downhill-figure")?.unchecked_into();
    ORIGIN.set(Some([button.clone(), frame]));
    figure.demonstrate(&button.get_attribute("data-scene")?);
    let is_taller_than_screen =
        f64::from(figure.client_height()) > super::window().inner_height().ok()?.as_f64()?;
    let options = ScrollIntoViewOptions::new();
    options.set_block(if is_taller_than_screen {
        ScrollLogicalPosition::Start
    } else {
        ScrollLogicalPosition::Nearest
    });
    options.set_behavior(if matches_media("(prefers-reduced-motion: reduce)") {
        ScrollBehavior::Auto
    } else {
        ScrollBehavior::Smooth
    });
    figure.scroll_into_view_with_scroll_into_view_options(&options);
    Some(())
}

/// An example may be screens away from its figure. While that is in sight and its button is not,
/// another button leads back.
fn offer_way_back() -> Option<()> {
    let height = super::window().inner_height().ok()?.as_f64()?;
    let is_in_sight = |element: &Element| {
        let bounds = element.get_bounding_client_rect();
        bounds.bottom() > 0.0 && bounds.top() < height
    };
    let is_away = ORIGIN.with_borrow(|origin| {
        origin.as_ref().is_some_and(|[button, figure]| is_in_sight(figure) && !is_in_sight(button))
    });
    if !is_away {
        ORIGIN.set(None);
    }
    document()
        .query_selector(".return")
        .ok()??
        .toggle_attribute_with_force("hidden", !is_away)
        .ok()
        .map(drop)
}

fn go_back(event: &Event) -> Option<()> {
    closest(event, ".return")?;
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Center);
    let [button, _] = ORIGIN.take()?;
    let origin: HtmlElement = button.unchecked_into();
    origin.scroll_into_view_with_scroll_into_view_options(&options);
    origin.focus().ok()?;
    offer_way_back()
}

/// A form holds a template of feedback for the right answer, for each slip, and for anything else.
fn check_answer(event: &Event) -> Option<()> {
    let form = closest(event, "form.answer")?;
    let input: HtmlInputElement = find(&form, "input")?.unchecked_into();
    let templates = std::iter::successors(find(&form, "template"), Element::next_element_sibling);
    let templates: Vec<Element> = templates.collect();
    let expected: Vec<String> =
        templates.iter().filter_map(|template| template.get_attribute("data-for")).collect();
    let (feedback, outcome) =
        (find(&form, ".feedback")?, practice::recognise(&input.value(), &expected));
    match &outcome {
        Ok(index) => {
            feedback.set_inner_html(&templates.get(index.unwrap_or(expected.len()))?.inner_html())
        }
        Err(message) => feedback.set_text_content(Some(message)),
    }
    form.set_attribute("data-outcome", if outcome == Ok(Some(0)) { "right" } else { "wrong" }).ok()
}
