//! A figure as markup: a box for each instrument, in the places that the style sheet lays out.

use crate::{Figure, Instrument, Place};
use maud::{PreEscaped, html};

impl Figure {
    /// A box for each instrument, holding its entry of [`Figure::markups`] if given.
    pub fn skeleton(&self, parts: &[(&str, String)]) -> String {
        let instruments = self.instruments();
        let group = |place: Place, class: &str| {
            html! {
                div class=(class) {
                    @for (index, instrument) in instruments.iter().enumerate().filter(|it| it.1.place == place) {
                        div data-part=(instrument.name) { (PreEscaped(parts.get(index).map_or("", |part| &part.1))) }
                    }
                }
            }
        };
        let markup = html! {
            (group(Place::Head, "head"))
            div.column { (group(Place::Stage, "stage")) (group(Place::Main, "main")) (group(Place::Foot, "foot")) }
            div.column { (group(Place::Twin, "twin")) (group(Place::Side, "side")) }
        };
        markup.into_string()
    }

    /// Each instrument's name and markup, which is empty while it is not shown.
    pub fn markups(&self) -> Vec<(&'static str, String)> {
        let markup = |instrument: &Instrument| match instrument.locked_by {
            _ if !self.shows(instrument) => html! {},
            Some(key) if self.is_locked(key) => {
                html! { fieldset disabled { ((instrument.markup)(self)) } }
            }
            _ => (instrument.markup)(self),
        };
        self.instruments().into_iter().map(|it| (it.name, markup(it).into_string())).collect()
    }

    /// The CSS classes that choose the layout. `:has()` could do without them, but a browser would
    /// weigh it again at every move.
    pub fn css_classes(&self) -> String {
        let shown = self.shown();
        let fills = |place| shown.iter().any(|instrument| instrument.place == place);
        let own = [
            ("twinned", fills(Place::Twin)),
            ("no-main", !fills(Place::Main)),
            ("no-side", !fills(Place::Side)),
            ("no-foot", !fills(Place::Foot)),
            ("lab", self.is_from_lab()),
            ("panning", self.is_panning()),
            ("typing", self.is_typing()),
        ];
        let own = own.into_iter().filter_map(|(class, holds)| holds.then_some(class));
        let classes = own.chain(shown.iter().filter_map(|instrument| instrument.class));
        classes.fold("figure".into(), |all, class| all + " " + class)
    }
}
