//! Buttons, sliders and fields. Each names its verb in `data-do`.

use super::mount::Mount;
use super::{address, closest, export, files, lecture};
use crate::IS_FULL;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement, HtmlSelectElement};

pub fn click(mount: &mut Mount, event: &Event) -> Option<()> {
    let button = closest(event, "button:not([aria-disabled])")?;
    let value = button.get_attribute("value").unwrap_or_default();
    if IS_FULL && let Some(format) = button.get_attribute("data-export") {
        return export::export(mount, &format, &value);
    }
    if IS_FULL && button.matches("[data-full-screen], [data-do^=present].primary") == Ok(true) {
        lecture::fill_screen(mount);
    }
    if IS_FULL && button.has_attribute("data-save") {
        return files::save_scene(mount);
    }
    if IS_FULL && button.has_attribute("data-copy") {
        return address::copy(mount);
    }
    mount.figure.act(&button.get_attribute("data-do")?, &value);
    mount.settle();
    Some(())
}

/// Sliders and the formula act as they change.
pub fn input(mount: &mut Mount, event: &Event) -> Option<()> {
    let input: HtmlInputElement = closest(event, "[type=range], [data-live]")?.unchecked_into();
    mount.figure.act(&input.get_attribute("data-do")?, &input.value());
    if input.type_() == "range" {
        mount.refresh_soon()
    } else {
        mount.refresh()
    }
    address::store_soon(mount);
    Some(())
}

/// Other fields act on Enter, or when they are left.
pub fn change(mount: &mut Mount, event: &Event) -> Option<()> {
    if let Some(menu) = closest(event, "select").map(Element::unchecked_into::<HtmlSelectElement>) {
        mount.figure.act(&menu.get_attribute("data-do")?, &menu.value());
        mount.settle();
        // A choice that was refused goes back to the one that stands.
        menu.set_value(&menu.get_attribute("data-value")?);
        return Some(());
    }
    // A text area has the same `type` and `value` properties.
    let input: HtmlInputElement = closest(event, "input, textarea")?.unchecked_into();
    if mount.figure.is_lab() && input.type_() == "file" {
        return files::pick(mount, &input);
    }
    if input.type_() != "range" && !input.has_attribute("data-live") {
        mount.figure.act(&input.get_attribute("data-do")?, &input.value());
    }
    mount.settle();
    Some(())
}
