//! How far the rate's slider runs. It holds still while a reader works, so it depends on what was
//! done before, and the scene has to carry it.

use super::{defaults, method, objective, problem, setup, setup_mut};
use figure::prelude::*;
use formula::Objective;
use optim::{Method, Rule};
use std::rc::{Rc, Weak};

/// No slider is made longer than this, whatever its value.
pub const LONGEST: f64 = 1e300;

#[derive(Clone, Default)]
struct Slider {
    top: f64,
    /// What `top` was fitted to. While that stands, a link need not give it.
    fitted_to: Option<(Weak<Objective>, Circumstances)>,
}

type Circumstances = (Point, Method, Option<f64>);

fn circumstances(scene: &Scene) -> Circumstances {
    (setup(scene).start, method(scene), problem(scene).steepness(scene))
}

pub static TOP: Key = Key::new("top", Phase::Run, read, |scene| {
    let is_fitted = scene.part::<Slider>().fitted_to.as_ref().is_some_and(|(to, then)| {
        to.as_ptr() == Rc::as_ptr(objective(scene)) && *then == circumstances(scene)
    });
    (!is_fitted).then(|| exact(top_rate(scene)))
});

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let top = Some(values::number(text)?).filter(|top| (1e-301..=10.0 * LONGEST).contains(top));
    let top = top.ok_or("The slider ends at a rate above 0.")?;
    store(scene.part_mut(), Slider { top, fitted_to: None })
}

/// The far end of the slider.
pub fn top_rate(scene: &Scene) -> f64 {
    scene.part::<Slider>().top
}

fn fit(scene: &mut Scene) {
    let fitted_to = Some((Rc::downgrade(objective(scene)), circumstances(scene)));
    *scene.part_mut() = Slider { top: defaults::highest_rate(scene), fitted_to };
}

/// `before` is None for a new problem.
pub(super) fn follow(scene: &mut Scene, change: &Change, before: Option<&Scene>) {
    let (now, top) = (setup(scene), top_rate(scene));
    let is_lost = !(0.1 * top..=top).contains(&now.rate.get());
    let is_outdated = match before.map(setup) {
        _ if change.took(&TOP) => now.rate.get() > top && top < LONGEST,
        Some(before) => now.rule.name() != before.rule.name() || now.rate != before.rate && is_lost,
        None => true,
    };
    if is_outdated {
        fit(scene);
    }
}

/// Suits the rate to the scene again, unless the reader chose it.
pub fn renew_automatic_rate(scene: &mut Scene) {
    if !setup(scene).is_rate_chosen {
        setup_mut(scene).rate = defaults::suited_rate(scene);
        fit(scene);
    }
}

/// Takes a rate that suits the present rule, if the rate meant something else under `old`: it
/// multiplies a slope, is a distance, or is a share of Newton's step. A chosen rate stays unless it
/// is a thousand times out.
pub fn suit_rate_to_rule(scene: &mut Scene, old: &Rule) {
    let meaning = |rule: &Rule| (rule.is_newton(), rule.is_adaptive());
    let (setup::Setup { rate, is_rate_chosen, .. }, new) =
        (setup(scene).clone(), meaning(&setup(scene).rule));
    if meaning(old) != new {
        let suited = defaults::suited_rate(scene);
        let is_usable = (1e-3..=1e3).contains(&(rate.get() / suited.get()));
        if !(is_rate_chosen && is_usable) || old.is_newton() || new.0 {
            (setup_mut(scene).rate, setup_mut(scene).is_rate_chosen) = (suited, false);
            fit(scene);
        }
    }
}
