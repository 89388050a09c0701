//! Changes an element's contents to match new markup, keeping the nodes that can stay. A control
//! in the reader's hand keeps its focus, its caret and its drag.

use super::create;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement, HtmlTemplateElement, Node};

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
    old.tag_name() == new.tag_name() && is_kept(old) == is_kept(new)
}

/// A plot's children are its canvases and handles, which are not markup.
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
    // Half-typed text stays until the value behind it changes.
    if let (Some(input), Some(value)) =
        (old.dyn_ref::<HtmlInputElement>(), new.get_attribute("value"))
        && (Some(&value) != old_value.as_ref() || input.type_() == "range")
        && input.value() != value
    {
        input.set_value(&value);
    }
    if !is_kept(old) {
        morph_children(old, new);
    }
    if let (Some(menu), Some(value)) =
        (old.dyn_ref::<HtmlSelectElement>(), new.get_attribute("data-value"))
    {
        menu.set_value(&value);
    }
}
