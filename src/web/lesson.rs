//! A lesson page's own controls: worked examples that set a figure, its captions, and answers.

use super::{closest, document, find, matches_media, window};
use figure::{link, values};
use practice::recognise;
use std::cell::RefCell;
use std::iter::successors;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, HtmlElement, HtmlInputElement, ScrollBehavior, ScrollIntoViewOptions,
    ScrollLogicalPosition, Storage,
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
        "submit" => closest(event, "form.answer").and_then(|form| check_answer(&form)),
        "input" => note_answer(event),
        "load" => recall_answers(),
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
        f64::from(figure.client_height()) > window().inner_height().ok()?.as_f64()?;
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
    let height = window().inner_height().ok()?.as_f64()?;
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
    let value = |key: &str| link::value(&scene, key).unwrap_or_default();
    let holds = |template: &Element| {
        let conditions = link::read(&template.get_attribute("data-for").unwrap_or_default());
        conditions.iter().all(|(key, wanted)| value(key) == wanted)
    };
    let text = templates(&frame).into_iter().find(holds)?.inner_html();
    let caption = find(&frame, "figcaption")?;
    (caption.inner_html() != text).then(|| caption.set_inner_html(&text))
}

/// A form holds a template of feedback for the right answer, for each slip, and for anything else.
fn check_answer(form: &Element) -> Option<()> {
    let (templates, feedback) = (templates(form), find(form, ".feedback")?);
    if let Some(input) = answer_in(form) {
        keep_answer(&input, true);
        form.set_attribute("data-checked", &input.value()).ok()?;
    }
    let given = |selector| Some(find(form, selector)?.unchecked_into::<HtmlInputElement>().value());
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

/// Keeps an answer or a prediction that has changed, and withdraws the feedback on the last one.
/// Typing that waited for the module to load may arrive after the check that followed it.
fn note_answer(event: &Event) -> Option<()> {
    let group = closest(event, ".answer, .predict")?;
    let is_new =
        |input: &HtmlInputElement| group.get_attribute("data-checked") != Some(input.value());
    keep_answer(&answer_in(&group).filter(is_new)?, false);
    find(&group, ".feedback")?.set_text_content(None);
    group.remove_attribute("data-checked").and(group.remove_attribute("data-outcome")).ok()
}

fn answer_in(group: &Element) -> Option<HtmlInputElement> {
    find(group, "[type=text], :checked").map(Element::unchecked_into)
}

/// Where the tab keeps an answer through a reload.
fn place_of(input: &HtmlInputElement) -> Option<(Storage, String)> {
    let key = format!("downhill.{}.{}", window().location().pathname().ok()?, input.name());
    Some((window().session_storage().ok()??, key))
}

fn keep_answer(input: &HtmlInputElement, is_checked: bool) -> Option<()> {
    let (storage, key) = place_of(input)?;
    storage.set_item(&key, &format!("{is_checked} {}", input.value())).ok()
}

/// Whatever the reader has entered since the page opened stays.
fn recall_answers() -> Option<()> {
    let recall = |input: HtmlInputElement| {
        let (storage, key) = place_of(&input)?;
        let (kept, group) = (storage.get_item(&key).ok()??, input.closest("form, fieldset").ok()??);
        let (is_checked, answer) = kept.split_once(' ')?;
        match (input.type_().as_str(), input.value().as_str()) {
            ("text", "") => input.set_value(answer),
            ("radio", own) if own == answer && find(&group, ":checked").is_none() => {
                input.set_checked(true)
            }
            _ => return None,
        }
        (is_checked == "true").then(|| check_answer(&group))?
    };
    let inputs = document().query_selector_all(".answer input, .predict input").ok()?;
    for input in (0..inputs.length()).filter_map(|index| inputs.get(index)) {
        recall(input.unchecked_into());
    }
    Some(())
}
