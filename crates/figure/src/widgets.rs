//! The pieces of markup that instruments share. Controls are made by the figure, which knows what is
//! locked and what is being typed.

use crate::paint::Tone;
use crate::{Control, Figure, Kept, Verb};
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

/// An SVG path on a grid of 16.
pub fn glyph(path: &str) -> Markup {
    html! { svg viewBox="0 0 16 16" aria-hidden="true" { path d=(path) {} } }
}

/// Opens a table or a scene file.
pub fn file_picker(label: &str) -> Markup {
    html! { label.picker { (label) input type="file"; } }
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
    fn is_disabled(&self, control: &dyn Control) -> bool {
        control.key().is_some_and(|key| self.is_locked(key))
    }

    pub fn button(&self, label: &str, control: &dyn Control, value: &str) -> Markup {
        html! {
            button type="button" data-do=(control.name()) disabled[self.is_disabled(control)] value=(value) { (label) }
        }
    }

    /// One that cannot be used just now keeps the focus it has.
    pub fn button_if(&self, label: &str, verb: &Verb, is_enabled: bool) -> Markup {
        html! { button type="button" data-do=(verb.name) disabled[self.is_disabled(verb)] aria-disabled=[(!is_enabled).then_some(true)] { (label) } }
    }

    /// One of several choices, or a switch.
    pub fn choice(&self, label: &str, control: &dyn Control, value: &str, is_on: bool) -> Markup {
        html! {
            button type="button" data-do=(control.name()) disabled[self.is_disabled(control)]
                value=(value) aria-pressed=(is_on) { (label) }
        }
    }

    /// As [`Self::button_if`], drawn as a [`glyph`].
    pub fn icon(&self, label: &str, control: &dyn Control, path: &str, is_enabled: bool) -> Markup {
        html! {
            button.icon type="button" data-do=(control.name()) disabled[self.is_disabled(control)] aria-label=(label) title=(label)
                aria-disabled=[(!is_enabled).then_some(true)] { (glyph(path)) }
        }
    }

    /// Text that is applied as it is typed.
    pub fn field(&self, label: &str, control: &dyn Control, value: &str) -> Markup {
        self.text_input("field", label, control, value, None)
    }

    pub fn text_input(
        &self,
        class: &str,
        label: &str,
        control: &dyn Control,
        value: &str,
        hint: Option<&str>,
    ) -> Markup {
        let name = control.name();
        let draft = self.drafts.iter().find(|draft| draft.control == name);
        html! {
            input class=(class) type="text" data-do=(name) disabled[self.is_disabled(control)]
                value=(draft.map_or(value, |draft| &draft.text))
                aria-invalid=[draft.and_then(|draft| draft.refusal.as_ref()).map(|_| true)]
                aria-label=(label) placeholder=[hint]
                autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done";
        }
    }

    /// A [field](Self::field) of several lines. The host finds it by the same attributes.
    pub fn text_area(&self, label: &str, control: &dyn Control, value: &str) -> Markup {
        let name = control.name();
        let draft = self.drafts.iter().find(|draft| draft.control == name);
        let text = draft.map_or(value, |draft| &draft.text);
        html! {
           textarea.lines type="text" data-do=(name) disabled[self.is_disabled(control)] value=(text)
               rows=(text.split('\n').count().clamp(3, 9)) aria-label=(label)
               aria-invalid=[draft.and_then(|draft| draft.refusal.as_ref()).map(|_| true)]
               autocomplete="off" autocapitalize="off" spellcheck="false" { (text) }
        }
    }

    /// `options` are values with their labels.
    pub fn menu<T: AsRef<str>>(
        &self,
        label: &str,
        control: &dyn Control,
        options: &[(T, T)],
        chosen: &str,
    ) -> Markup {
        html! {
            label {
                (label)
                select data-do=(control.name()) disabled[self.is_disabled(control)] data-value=(chosen) aria-label=(label) {
                    @for (value, text) in options {
                        option value=(value.as_ref()) selected[value.as_ref() == chosen] { (text.as_ref()) }
                    }
                }
            }
        }
    }

    /// `scale` is the lowest value, the highest and the step.
    pub fn slider(
        &self,
        label: &str,
        control: &dyn Control,
        scale: [f64; 3],
        value: f64,
        reading: &str,
    ) -> Markup {
        let [low, high, step] = scale.map(number::exact);
        html! {
            label.slider {
                span { (label) }
                input type="range" data-do=(control.name()) disabled[self.is_disabled(control)]
                    min=(low) max=(high) step=(step)
                    value=(number::exact(value)) aria-label=(label) aria-valuetext=(reading);
                b aria-hidden="true" { (reading) }
            }
        }
    }

    /// A button that opens `content`, which is made only while it is open.
    pub fn fold(&self, name: &str, label: &str, content: &dyn Fn() -> Markup) -> Markup {
        let is_open = self.is_unfolded(name);
        html! {
            button.fold type="button" data-do=(FOLD.name) value=(name) aria-expanded=(is_open) { (label) }
            @if is_open { (content()) }
        }
    }

    pub fn is_unfolded(&self, name: &str) -> bool {
        self.unfolded.iter().any(|open| open == name)
    }

    pub fn set_unfolded(&mut self, name: &str, is_open: bool) {
        self.unfolded.retain(|open| open != name);
        self.unfolded.extend(is_open.then(|| name.into()));
    }

    pub fn fold_all(&mut self) {
        self.unfolded.clear();
    }

    /// Which of a table's `count` rows to show, and the buttons that turn its pages.
    pub fn paged(&self, count: usize) -> (std::ops::Range<usize>, Markup) {
        let last = count.saturating_sub(1) / ROWS_A_PAGE * ROWS_A_PAGE;
        let first = self.transient.get::<FirstRow>().0.min(last);
        let turns = [
            ("First", 0),
            ("Earlier", first.saturating_sub(ROWS_A_PAGE)),
            ("Later", first + ROWS_A_PAGE),
            ("Last", last),
        ];
        let buttons = html! { @if last > 0 { @for (label, row) in turns { (self.button(label, &PAGE, &row.to_string())) } } };
        (first..count.min(first + ROWS_A_PAGE), buttons)
    }
}

/// Opens or closes the fold that its value names.
pub static FOLD: Verb =
    Verb::new("fold", |figure, _, name| figure.set_unfolded(name, !figure.is_unfolded(name)));

const ROWS_A_PAGE: usize = 50;

/// Of the page of a table that is on show. Past the end, it is the last page.
#[derive(Default)]
pub struct FirstRow(pub usize);

fn turn_to(figure: &mut Figure, row: &str) {
    figure.transient.edit::<FirstRow>().0 = row.parse().unwrap_or(0);
}

pub(crate) static PAGE: Verb = Verb::new("page", |figure, _, row| turn_to(figure, row));
pub(crate) const KEPT_ROW: Kept = Kept {
    name: "row",
    write: |figure| Some(figure.transient.get::<FirstRow>().0.to_string()),
    read: turn_to,
};
