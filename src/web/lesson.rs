//! A lesson page's own controls: worked examples that set a figure, its captions, and answers.

use super::{closest, document, find, matches_media};
use crate::practice::recognise;
use crate::scene::{link, values};
use std::cell::RefCell;
use std::iter::successors;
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
    #[wasm_bindgen(method, getter)]
    fn scene(this: &DownhillFigure) -> Option<String>;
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
        "input" => withdraw_feedback(event),
        "scenechange" => follow_scene(event),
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

fn templates(parent: &Element) -> Vec<Element> {
    successors(find(parent, ":scope > template"), Element::next_element_sibling).collect()
}

/// A figure holds a template for each of its captions, with the settings that it is true of.
fn follow_scene(event: &Event) -> Option<()> {
    let figure: DownhillFigure = closest(event, "downhill-figure")?.unchecked_into();
    let (frame, scene) = (figure.closest("figure").ok()??, link::read(&figure.scene()?));
    let value = |key: &str| scene.iter().find(|it| it.0 == key).map_or("", |it| &it.1);
    let holds = |template: &Element| {
        let conditions = link::read(&template.get_attribute("data-for").unwrap_or_default());
        conditions.iter().all(|(key, wanted)| value(key) == wanted)
    };
    let text = templates(&frame).into_iter().find(holds)?.inner_html();
    let caption = find(&frame, "figcaption")?;
    (caption.inner_html() != text).then(|| caption.set_inner_html(&text))
}

/// A form holds a template of feedback for the right answer, for each slip, and for anything else.
fn check_answer(event: &Event) -> Option<()> {
    let form = closest(event, "form.answer")?;
    let (templates, feedback) = (templates(&form), find(&form, ".feedback")?);
    let given =
        |selector| Some(find(&form, selector)?.unchecked_into::<HtmlInputElement>().value());
    let known = templates.iter().filter_map(|template| template.get_attribute("data-for"));
    let recognised = match given("[type=text]") {
        Some(typed) => {
            recognise(&typed, &known.flat_map(|it| values::number(&it)).collect::<Vec<_>>())
        }
        None => given(":checked")
            .map(|choice| known.into_iter().position(|it| it == choice))
            .ok_or("Choose one of the answers.".into()),
    };
    let outcome = match recognised {
        Ok(index) => {
            feedback.set_inner_html(&templates[index.unwrap_or(templates.len() - 1)].inner_html());
            if index == Some(0) { "right" } else { "wrong" }
        }
        Err(message) => {
            feedback.set_text_content(Some(&message));
            "open"
        }
    };
    form.set_attribute("data-outcome", outcome).ok()
}

fn withdraw_feedback(event: &Event) -> Option<()> {
    let form = closest(event, "form.answer")?;
    find(&form, ".feedback")?.set_text_content(None);
    form.remove_attribute("data-outcome").ok()
}
