//! The pieces of markup that instruments share. A control names its verb in `data-do`.

use super::Figure;
use crate::paint::Tone;
use math::number::{self, short};
use maud::{Markup, html};

/// Where a plot is drawn. Its description says what it shows now. One that `is_worked` takes the
/// arrow keys.
pub fn plot(description: &str, is_worked: bool) -> Markup {
    html! {
        div.plot data-keep role=(if is_worked { "application" } else { "img" })
            tabindex="0" aria-label=(description) {}
    }
}

pub const CROSS: &str = "m4.5 4.5 7 7m0-7-7 7";
const ROWS_A_PAGE: usize = 50;

pub fn undo(figure: &Figure) -> Markup {
    icon("Undo", "undo", "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", figure.can_undo())
}

pub fn button(label: &str, verb: &str, value: &str) -> Markup {
    html! { button type="button" data-do=(verb) value=(value) { (label) } }
}

/// One of several choices, or a switch.
pub fn choice(label: &str, verb: &str, value: &str, is_chosen: bool) -> Markup {
    html! {
        button type="button" data-do=(verb) value=(value)
            aria-pressed=(if is_chosen { "true" } else { "false" }) { (label) }
    }
}

/// A button drawn as an SVG path on a grid of 16. A disabled one keeps the focus it has.
pub fn icon(label: &str, verb: &str, path: &str, is_enabled: bool) -> Markup {
    icon_with(label, verb, None, path, is_enabled)
}

/// An [`icon`] whose verb takes a value.
pub fn icon_with(
    label: &str,
    verb: &str,
    value: Option<&str>,
    path: &str,
    is_enabled: bool,
) -> Markup {
    html! {
        button.icon type="button" data-do=(verb) value=[value] aria-label=(label) title=(label)
            aria-disabled=[(!is_enabled).then_some("true")] {
            svg viewBox="0 0 16 16" aria-hidden="true" { path d=(path) {} }
        }
    }
}

/// Text that is applied as it is typed.
pub fn field(label: &str, verb: &str, value: &str) -> Markup {
    text_input("field", label, verb, value, None)
}

/// A draft finds its field by the first three attributes, in this order.
pub fn text_input(class: &str, label: &str, verb: &str, value: &str, hint: Option<&str>) -> Markup {
    html! {
        input class=(class) type="text" data-do=(verb) value=(value) aria-label=(label) placeholder=[hint]
            autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done";
    }
}

/// Opens a table or a scene file.
pub fn file_picker(label: &str) -> Markup {
    html! { label.picker { (label) input type="file"; } }
}

/// `options` are values with their labels.
pub fn menu<T: AsRef<str>>(label: &str, verb: &str, options: &[(T, T)], chosen: &str) -> Markup {
    html! {
        label {
            (label)
            select data-do=(verb) data-value=(chosen) aria-label=(label) {
                @for (value, text) in options {
                    option value=(value.as_ref()) selected[value.as_ref() == chosen] { (text.as_ref()) }
                }
            }
        }
    }
}

/// `scale` is the lowest value, the highest and the step.
pub fn slider(label: &str, verb: &str, scale: [f64; 3], value: f64, reading: &str) -> Markup {
    let [low, high, step] = scale.map(number::exact);
    html! {
        label.slider {
            span { (label) }
            input type="range" data-do=(verb) min=(low) max=(high) step=(step)
                value=(number::exact(value)) aria-label=(label) aria-valuetext=(reading);
            b aria-hidden="true" { (reading) }
        }
    }
}

/// A name, the colour of its mark, and its value.
pub type Reading<'a> = (&'a str, Tone, String);

pub fn readings(rows: &[Reading]) -> Markup {
    html! {
        dl.readings {
            @for (name, tone, value) in rows { div { dt { (name) } dd class=(tone.class()) { (value) } } }
        }
    }
}

pub fn title(text: &str) -> Markup {
    html! { p.title { (text) } }
}

/// A sentence or two, with room kept for it so that nothing jumps as it changes.
pub fn note(text: &str) -> Markup {
    html! { p.note { (text) } }
}

/// A table whose first column names the rows.
pub fn table(headings: &[String], rows: &[Vec<String>], current: Option<usize>) -> Markup {
    html! {
        table {
            thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
            tbody {
                @for (index, row) in rows.iter().enumerate() {
                    tr aria-current=[(current == Some(index)).then_some("true")] {
                        @for cell in row { td { (cell) } }
                    }
                }
            }
        }
    }
}

/// A number as a factor in a product, where a negative one needs brackets.
pub fn factor(value: f64) -> String {
    if value < 0.0 { format!("({})", short(value)) } else { short(value) }
}

impl Figure {
    /// A button that opens `content`, which is made only while it is open.
    pub(super) fn fold(&self, name: &str, label: &str, content: &dyn Fn() -> Markup) -> Markup {
        let is_open = self.unfolded.iter().any(|open| open == name);
        html! {
            button.fold type="button" data-do="fold" value=(name)
                aria-expanded=(if is_open { "true" } else { "false" }) { (label) }
            @if is_open { (content()) }
        }
    }

    /// Which of a table's `count` rows to show, and the buttons that turn its pages.
    pub(super) fn paged(&self, count: usize) -> (std::ops::Range<usize>, Markup) {
        let last = count.saturating_sub(1) / ROWS_A_PAGE * ROWS_A_PAGE;
        let first = self.first_table_row.min(last);
        let turns = [
            ("First", 0),
            ("Earlier", first.saturating_sub(ROWS_A_PAGE)),
            ("Later", first + ROWS_A_PAGE),
            ("Last", last),
        ];
        let buttons = html! { @if last > 0 { @for (label, row) in turns { (button(label, "page", &row.to_string())) } } };
        (first..count.min(first + ROWS_A_PAGE), buttons)
    }

    /// What the instrument `name` has to say about the last button pressed.
    pub(super) fn notice_from(&self, name: &str) -> Option<&str> {
        self.notice.as_ref().filter(|notice| notice.0 == name).map(|notice| notice.1.as_str())
    }
}
