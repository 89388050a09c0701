//! Changes an element's contents to match new markup, keeping the nodes that can stay. A control
//! in the reader's hand keeps its focus, its caret and its drag.

use super::create;
use figure::{Edit, edits};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement, HtmlTemplateElement, Node};

/// As [`morph`], for an element that holds the markup `shown`.
pub fn patch(parent: &Element, shown: &str, markup: &str) {
    let is_patched = edits(shown, markup)
        .is_some_and(|edits| edits.iter().all(|edit| make(parent, edit).is_some()));
    if !is_patched {
        morph(parent, markup);
    }
}

/// None where the node is not as it was left, as on a page that the browser has translated.
fn make(parent: &Node, edit: &Edit) -> Option<()> {
    let child = |node: Node, &index: &u32| {
        (0..index).try_fold(node.first_child()?, |it, _| it.next_sibling())
    };
    let node = edit.path.iter().try_fold(parent.clone(), child)?;
    let Some(name) = edit.attribute else {
        return (node.node_type() == Node::TEXT_NODE)
            .then(|| node.set_node_value(Some(edit.value)));
    };
    let element = node.dyn_ref::<Element>().filter(|element| element.has_attribute(name))?;
    element.set_attribute(name, edit.value).ok()?;
    // An option that changes its value changes which of them its menu should show.
    let menu = node.parent_element().filter(|parent| parent.has_type::<HtmlSelectElement>());
    show_value(menu.as_ref().unwrap_or(element), name == "value");
    Some(())
}

pub fn morph(parent: &Element, markup: &str) {
    let template: HtmlTemplateElement = create("template");
    template.set_inner_html(markup);
    morph_children(parent, &template.content());
}

fn morph_children(parent: &Node, model: &Node) {
    let (mut present, mut wanted) = (parent.first_child(), model.first_child());
    while let Some(new) = wanted {
        wanted = new.next_sibling();
        let Some(old) = present else {
            let _ = parent.append_child(&new);
            continue;
        };
        present = old.next_sibling();
        if old.is_equal_node(Some(&new)) {
            continue;
        }
        match (old.dyn_ref::<Element>(), new.dyn_ref::<Element>()) {
            (None, None) => old.set_node_value(new.node_value().as_deref()),
            (Some(old), Some(new)) if is_same_part(old, new) => morph_element(old, new),
            _ => drop(parent.replace_child(&new, &old)),
        }
    }
    while let Some(old) = present {
        present = old.next_sibling();
        let _ = parent.remove_child(&old);
    }
}

fn is_same_part(old: &Element, new: &Element) -> bool {
    old.tag_name() == new.tag_name()
        && old.get_attribute("data-keep") == new.get_attribute("data-keep")
}

/// A plot's children are its canvases and handles, which are not markup. Any such element is
/// replaced whole when the attribute's value changes.
fn is_kept(element: &Element) -> bool {
    element.has_attribute("data-keep")
}

fn morph_element(old: &Element, new: &Element) {
    let old_value = old.get_attribute("value");
    let names = |element: &Element| {
        element.get_attribute_names().to_vec().into_iter().filter_map(|name| name.as_string())
    };
    for name in names(old).filter(|name| !new.has_attribute(name)) {
        let _ = old.remove_attribute(&name);
    }
    for name in names(new) {
        if let Some(value) = new
            .get_attribute(&name)
            .filter(|value| old.get_attribute(&name).as_ref() != Some(value))
        {
            let _ = old.set_attribute(&name, &value);
        }
    }
    if !is_kept(old) {
        morph_children(old, new);
    }
    show_value(old, old.get_attribute("value") != old_value);
}

/// Makes a control show what its attributes say. Text that the figure has not read yet stays until
/// the value behind it `is_new`.
fn show_value(control: &Element, is_new: bool) {
    // A text area has the same `type` and `value` properties.
    let input: &HtmlInputElement = control.unchecked_ref();
    if control.matches("input, textarea") == Ok(true)
        && let Some(value) = input.get_attribute("value")
        && (is_new || input.type_() == "range")
        && input.value() != value
    {
        input.set_value(&value);
    }
    if let Some(menu) = control.dyn_ref::<HtmlSelectElement>()
        && let Some(value) = menu.get_attribute("data-value")
    {
        menu.set_value(&value);
    }
}
