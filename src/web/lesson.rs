//! A lesson page's own controls: worked examples that set a figure, and typed answers.

use super::{closest, document, find, listen, matches_media};
use crate::practice;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, HtmlInputElement, ScrollBehavior, ScrollIntoViewOptions, ScrollLogicalPosition,
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Element)]
    type DownhillFigure;
    #[wasm_bindgen(method)]
    fn demonstrate(this: &DownhillFigure, changes: &str);
}

#[wasm_bindgen(js_name = runLesson)]
pub fn run_lesson(article: &Element) {
    listen(article, "click", Box::new(|event| _ = show_example(event))).forget();
    listen(article, "submit", Box::new(|event| _ = check_answer(event))).forget();
}

fn show_example(event: &Event) -> Option<()> {
    let button = closest(event, "button[data-figure]")?;
    let frame = document().get_element_by_id(&button.get_attribute("data-figure")?)?;
    let figure: DownhillFigure = find(&frame, "downhill-figure")?.unchecked_into();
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

/// A form holds a template of feedback for the right answer, for each slip, and for anything else.
fn check_answer(event: &Event) -> Option<()> {
    let form = closest(event, "form.answer")?;
    event.prevent_default();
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
