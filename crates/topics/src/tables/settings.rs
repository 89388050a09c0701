//! The lab's switches for the units, the held-out rows and the form of the loss.

use crate::dataset;
use crate::dataset::{SCALINGS, data_settings};
use crate::descent::has_points;
use crate::regression::{TOTAL, TOTALS, regression};
use figure::prelude::*;
use models::regression::Model;

pub static SETTINGS: Instrument = Instrument {
    name: "study",
    presence: Presence::Usual,
    applies: |figure| figure.has_panel() && has_points(figure),
    place: Place::Problem,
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
    let settings = data_settings(figure);
    let share = exact(settings.test_share);
    html! {
        div.row {
            span.modes role="group" aria-label="Units of the features" {
                @for (scaling, name, label) in SCALINGS { (figure.choice(label, &dataset::SCALE, name, scaling == settings.scaling)) }
            }
            (figure.menu("Held out", &dataset::TEST, &options(&SHARES, &share, format!("{}%", short(100.0 * settings.test_share))), &share))
            @if let Some(fit) = regression(figure) {
                @let totals = TOTALS.map(|it| (it.1, it.2));
                @let skipped = usize::from(fit.model == Model::Logistic);
                (figure.menu("Loss is", &TOTAL, &totals[skipped..], totals[skipped.max(fit.total as usize)].0))
            }
            @if settings.test_share > 0.0 { label { "Seed" (figure.field("Seed", &dataset::SEED, &settings.seed.to_string())) } }
        }
    }
}
