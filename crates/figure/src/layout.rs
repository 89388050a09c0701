//! A figure as markup: a box for each instrument, in the places that the style sheets lay out.

use crate::{Figure, Instrument, Kept, Place, Verb, widgets};
use maud::{PreEscaped, html};

/// The name of the plot that has all the plots' room.
#[derive(Default)]
struct Enlarged(String);

/// Enlarges the plot that its value names. With no name, the plots share the room again.
pub static ENLARGE: Verb = Verb::new("enlarge", |figure, _, name| enlarge(figure, name));

pub(crate) const KEPT_ENLARGED: Kept =
    Kept { name: "enlarged", write: |figure| Some(figure.enlarged()?.name.into()), read: enlarge };

/// A plot that has gone does not come back enlarged.
pub(crate) fn forget_absent_plot(figure: &mut Figure) {
    if figure.enlarged().is_none() {
        enlarge(figure, "");
    }
}

pub fn enlarge(figure: &mut Figure, name: &str) {
    figure.lasting.edit::<Enlarged>().0 = name.into();
}

impl Figure {
    /// A box for each instrument, holding its entry of [`Figure::markups`] if given.
    pub fn skeleton(&self, parts: &[(&str, String)]) -> String {
        let instruments = self.instruments();
        let boxes = |class: &str, belongs: &dyn Fn(&Instrument) -> bool| {
            html! {
                div class=(class) {
                    @for (index, instrument) in instruments.iter().enumerate().filter(|it| belongs(it.1)) {
                        div data-part=(instrument.name) { (PreEscaped(parts.get(index).map_or("", |part| &part.1))) }
                    }
                }
            }
        };
        let group = |class, place| boxes(class, &|it| it.place == place);
        let side = |class, is_plot| {
            boxes(class, &|it| it.place == Place::Side && it.plot.is_some() == is_plot)
        };
        let markup = html! {
            (group("head", Place::Head))
            (group("stage", Place::Stage))
            div.dock { (group("knobs", Place::Knobs)) (group("steering", Place::Steering)) (group("says", Place::Verdict)) }
            div.aside {
                (group("lead", Place::Lead))
                div.plots { (group("twin", Place::Twin)) (side("side", true)) }
                (side("readouts", false))
            }
            (group("foot", Place::Foot))
            div.panel {
                div.controls { (group("problem", Place::Problem)) (group("options", Place::Panel)) }
                (group("tray", Place::Tray))
            }
        };
        markup.into_string()
    }

    fn enlarged(&self) -> Option<&'static Instrument> {
        let name = Some(&self.lasting.get::<Enlarged>().0).filter(|name| !name.is_empty())?;
        self.instrument(name).filter(|it| it.plot.is_some() && self.shows(it))
    }

    /// The instruments on show, but for the plots that an enlarged one has displaced.
    pub fn placed(&self) -> Vec<&'static Instrument> {
        let (mut shown, enlarged) = (self.shown(), self.enlarged());
        shown.retain(|&it| it.plot.is_none() || enlarged.is_none_or(|large| large == it));
        shown
    }

    /// Each instrument's name and markup, which is empty while it has no place on the page.
    pub fn markups(&self) -> Vec<(&'static str, String)> {
        let (placed, is_enlarged) = (self.placed(), self.enlarged().is_some());
        let markup = |instrument: &'static Instrument| {
            let is_locked = instrument.locked_by.is_some_and(|key| self.is_locked(key));
            html! {
                @if placed.contains(&instrument) {
                    @if is_locked { fieldset disabled { ((instrument.markup)(self)) } } @else { ((instrument.markup)(self)) }
                    @if instrument.plot.is_some() && self.is_from_lab() {
                        @let (verb, name, path) = match is_enlarged {
                            true => ("Shrink", "", "M13 7H9V3m0 4 4.5-4.5M3 9h4v4m0-4-4.5 4.5"),
                            false => ("Enlarge", instrument.name, "M9.5 3H13v3.5M13 3 9 7M3 9.5V13h3.5M3 13l4-4"),
                        };
                        @let label = format!("{verb} the {} plot", instrument.plot_title().to_ascii_lowercase());
                        button.icon.enlarge type="button" data-do=(ENLARGE.name) value=(name) aria-label=(label) title=(label) { (widgets::glyph(path)) }
                    }
                }
            }
        };
        self.instruments().into_iter().map(|it| (it.name, markup(it).into_string())).collect()
    }

    /// The CSS classes that choose the layout. `:has()` could do without them, but a browser would
    /// weigh it again at every move.
    pub fn css_classes(&self) -> String {
        let placed = self.placed();
        let fills = |place| placed.iter().any(|instrument| instrument.place == place);
        let has_other_plot = placed.iter().any(|it| it.plot.is_some() && it.place != Place::Stage);
        let has_aside =
            has_other_plot || fills(Place::Lead) || placed.iter().any(|it| it.is_listed);
        let own = [
            ("twinned", fills(Place::Twin)),
            (
                "columned",
                self.is_lab() && [Place::Stage, Place::Twin, Place::Side].into_iter().all(fills),
            ),
            ("enlarged", self.enlarged().is_some()),
            ("no-stage", !fills(Place::Stage)),
            ("no-other-plot", !has_other_plot),
            ("no-aside", !has_aside),
            ("no-knobs", !fills(Place::Knobs)),
            ("no-steering", !fills(Place::Steering)),
            ("no-verdict", !fills(Place::Verdict)),
            ("lab", self.is_from_lab()),
            ("panelled", self.has_panel()),
            ("panning", self.is_panning()),
            ("typing", self.is_typing()),
        ];
        let own = own.into_iter().filter_map(|(class, holds)| holds.then_some(class));
        let classes = own.chain(placed.iter().filter_map(|instrument| instrument.class));
        classes.fold("figure".into(), |all, class| all + " " + class)
    }
}
