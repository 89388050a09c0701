//! The lab's switches for the units, the held-out rows and the batches.

use crate::dataset;
use crate::dataset::{SCALINGS, data_settings};
use crate::regression::regression;
use figure::prelude::*;

pub static SETTINGS: Instrument = Instrument {
    name: "study",
    presence: Presence::Usual,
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
    let settings = data_settings(figure);
    let (share, batch) =
        (exact(settings.test_share), settings.batch.map_or("all".into(), |size| size.to_string()));
    html! {
        div.row {
            span.modes role="group" aria-label="Units of the features" {
                @for (scaling, name, label) in SCALINGS { (figure.choice(label, &dataset::SCALE, name, scaling == settings.scaling)) }
            }
            (figure.menu("Held out", &dataset::TEST, &options(&SHARES, &share, format!("{}%", short(100.0 * settings.test_share))), &share))
            @if regression(figure).is_some() { (figure.menu("Batch", &dataset::BATCH, &options(&BATCHES, &batch, format!("{batch} rows")), &batch)) }
            @if settings.test_share > 0.0 || settings.batch.is_some() { label { "Seed" (figure.field("Seed", &dataset::SEED, &settings.seed.to_string())) } }
        }
    }
}
