//! Buttons, sliders and fields. Each names its verb in `data-do`.

use super::mount::Mount;
use super::topics::EXTENSIONS;
use super::{address, closest};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement, HtmlSelectElement};

pub fn click(mount: &mut Mount, event: &Event) -> Option<()> {
    let button = closest(event, "button:not([aria-disabled])")?;
    operate(mount, &button, &button.get_attribute("value").unwrap_or_default())?;
    mount.settle();
    Some(())
}

fn operate(mount: &mut Mount, control: &Element, value: &str) -> Option<()> {
    let verb = control.get_attribute("data-do")?;
    mount.figure.begin(&verb);
    match EXTENSIONS.iter().flat_map(|it| it.verbs).find(|errand| errand.0.name == verb) {
        Some((_, errand)) => _ = errand(mount, value),
        None => mount.figure.act(&verb, value),
    }
    Some(())
}

/// Takes a field's text, if it is not what the figure put there.
pub fn take_text(mount: &mut Mount, field: &HtmlInputElement) -> Option<()> {
    let text =
        Some(field.value()).filter(|text| field.get_attribute("value").as_ref() != Some(text))?;
    let [verb, label] = ["data-do", "aria-label"].map(|name| field.get_attribute(name));
    mount.figure.type_text(&verb?, &label?, &text);
    Some(())
}

/// Sliders and fields act as they change.
pub fn input(mount: &mut Mount, event: &Event) -> Option<()> {
    let input: HtmlInputElement = closest(event, "[type=range], [type=text]")?.unchecked_into();
    if input.type_() == "range" {
        operate(mount, &input, &input.value())?;
        mount.refresh_soon();
        address::store_soon(mount);
    } else {
        take_text(mount, &input)?;
        mount.refresh();
        // A reload may follow any key, but a large table is too slow to store at each.
        match mount.stored.len() > address::LONGEST_LINK {
            true => address::store_soon(mount),
            false => address::store(mount),
        }
    }
    Some(())
}

/// Enter ends the typing, and so does leaving the field.
pub fn finish_typing(mount: &mut Mount, event: &Event) -> Option<()> {
    take_text(mount, closest(event, "[type=text]")?.unchecked_ref());
    mount.figure.is_typing().then(|| mount.settle())
}

pub fn change(mount: &mut Mount, event: &Event) -> Option<()> {
    if let Some(menu) = closest(event, "select").map(Element::unchecked_into::<HtmlSelectElement>) {
        operate(mount, &menu, &menu.value());
        mount.settle();
        // A choice that was refused goes back to the one that stands.
        menu.set_value(&menu.get_attribute("data-value")?);
        return Some(());
    }
    // A text area has the same `type` and `value` properties.
    let input: HtmlInputElement = closest(event, "input, textarea")?.unchecked_into();
    match input.type_().as_str() {
        "file" => return None,
        _ if input.matches("[type=text]") == Ok(true) => return finish_typing(mount, event),
        "textarea" => operate(mount, &input, &input.value())?,
        _ => {}
    }
    mount.settle();
    mount.figure.is_touched = false;
    // A thumb that was let go between two round values goes to the one in use.
    (input.type_() == "range").then(|| input.set_value(&input.default_value()))
}
