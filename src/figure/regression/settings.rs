//! The lab's switches for the units, the held-out rows and the batches.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::scene::study::SCALINGS;
use math::number::{exact, short};
use maud::{Markup, html};

pub const SETTINGS: Instrument = Instrument {
    name: "study",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: super::import::applies,
    place: Place::Head,
    markup,
    ..BLANK
};

/// The usual choices, and the present one if a link gave another.
fn options(usual: &[(&str, &str)], present: &str, label: String) -> Vec<(String, String)> {
    let mut options: Vec<(String, String)> =
        usual.iter().map(|it| (it.0.into(), it.1.into())).collect();
    options.extend(usual.iter().all(|it| it.0 != present).then(|| (present.into(), label)));
    options
}

fn markup(figure: &Figure) -> Markup {
    const SHARES: [(&str, &str); 4] =
        [("0", "none"), ("0.1", "10%"), ("0.25", "25%"), ("0.5", "50%")];
    const BATCHES: [(&str, &str); 5] = [
        ("all", "all rows"),
        ("128", "128 rows"),
        ("32", "32 rows"),
        ("8", "8 rows"),
        ("1", "one row"),
    ];
    let study = figure.scene.study();
    let (share, batch) =
        (exact(study.test_share), study.batch.map_or("all".into(), |size| size.to_string()));
    html! {
        div.row {
            span.modes role="group" aria-label="Units of the features" {
                @for (scaling, name, label) in SCALINGS { (widgets::choice(label, "scale", name, scaling == study.scaling)) }
            }
            (widgets::menu("Held out", "test", &options(&SHARES, &share, format!("{}%", short(100.0 * study.test_share))), &share))
            @if !figure.scene.is_classifier() { (widgets::menu("Batch", "batch", &options(&BATCHES, &batch, format!("{batch} rows")), &batch)) }
            @if study.test_share > 0.0 || study.batch.is_some() { label { "Seed" (widgets::field("Seed", "seed", &study.seed.to_string())) } }
        }
    }
}
