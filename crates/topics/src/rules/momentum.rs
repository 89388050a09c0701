//! The slider for μ, whose track shows what each value does at the present rate.

use super::keys::OPTIMIZER;
use super::settings::TYPE;
use crate::descent::panels::rate::has_verdicts;
use crate::descent::panels::track::Track;
use crate::descent::{ON_RULES, WITH_PATH, method, objective, per_objective, setup};
use analysis::zones::Zones;
use figure::prelude::*;
use optim::Method;
use std::rc::Rc;

pub static MOMENTUM: Instrument = Instrument {
    name: "mu",
    presence: WITH_PATH,
    applies: |figure| {
        !setup(figure).rule.is_direct() && setup(figure).rule.setting_index("momentum") == Some(0)
    },
    place: Place::Knobs,
    locked_by: Some(&OPTIMIZER),
    markup,
    work: |figure| track(figure).refine(figure),
    ..ON_RULES
};

pub const HIGHEST_MOMENTUM: f64 = 0.99;

fn track(figure: &Figure) -> Rc<Track> {
    let (start, method) = (setup(figure).start, method(figure));
    let at_any_momentum =
        method.rule.with_nth(0, 0.5).map(|rule| Method { rule, ..method.clone() });
    per_objective(figure, (start, has_verdicts(figure), at_any_momentum), &|| {
        let zones = Zones::over_first_setting(start, &method, HIGHEST_MOMENTUM)
            .filter(|_| has_verdicts(figure));
        let track = Track::new(zones);
        // On a quadratic nearly every verdict has a closed form, so the track keeps up with the rate.
        for _ in 0..if objective(figure).is_quadratic() { 24 } else { 0 } {
            track.refine(figure);
        }
        track
    })
}

fn markup(figure: &Figure) -> Markup {
    let rule = &setup(figure).rule;
    let momentum = rule.values()[0];
    html! {
        div.row.setting {
            span.title { "Momentum " var { "μ" } }
            (figure.field(&format!("{} momentum", rule.label()), &TYPE.at(0), &exact(momentum)))
        }
        div.track.low {
            svg aria-hidden="true" { (track(figure).markup(HIGHEST_MOMENTUM)) }
            input type="range" data-do=(TYPE.at(0).name()) aria-label="Momentum" aria-valuetext=(exact(momentum))
                min="0" max=(exact(HIGHEST_MOMENTUM)) step="0.01" value=(exact(snap(momentum.clamp(0.0, HIGHEST_MOMENTUM), 0.01)));
        }
    }
}
