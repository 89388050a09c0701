//! The runs of a scene that has batches or noise, and what each of a race's costs.

use super::keys::{COUNTS, NOISE, ORDER, ORDERS, settings};
use super::{Sampling, judge};
use crate::dataset::{BATCH, data_settings};
use crate::descent::panels::race;
use crate::descent::pins::Chance;
use crate::descent::{
    Launcher, ON_LANDSCAPE, Runs, bowl, cursor, focus, has_landscape, has_points, objective,
    present_step, problem, run, run_stop,
};
use crate::export::python;
use crate::regression::{DATA_PLOT, regression};
use analysis::verdict::Verdict;
use figure::prelude::*;
use optim::Run;
use std::rc::Rc;

pub static NEXT_ROWS: Instrument = Instrument {
    name: "next-rows",
    presence: Presence::Usual,
    place: Place::Nowhere,
    layers: &[(&DATA_PLOT, draw_batch)],
    ..ON_LANDSCAPE
};

pub static IN_PINS: Chance =
    Chance { keys: &[&BATCH, &ORDER, &NOISE], settings: pinned_settings, words, launcher };

pub struct Sampled;

impl Runs for Sampled {
    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        launcher(figure, 0, figure)
    }

    fn is_ordinary(&self, _: &Scene) -> bool {
        false
    }

    fn judge(&self, figure: &Figure, run: &Run) -> Verdict {
        judge::verdict(figure, run)
    }

    fn advice(&self, figure: &Figure) -> Option<String> {
        problem(figure).advice(figure)
    }

    fn floor(&self, figure: &Figure) -> Option<(f64, f64)> {
        bowl(figure).map(|bowl| (bowl.value, 4.0 * objective(figure).rounding(&bowl.at).value))
    }

    /// The gradient that the step takes beside the true one, and where it leads.
    fn describe_step(&self, figure: &Figure) -> Option<Markup> {
        let (sampling, focus) = (Sampling::of(figure), focus(figure));
        let mut taken = sampling.batches().map_or(focus.gradient, |mut it| {
            let rows = it.rows_at(focus.step).to_vec();
            objective(figure).gradient_over(&focus.at, &rows) * it.weight(rows.len())
        });
        if let Some(mut noise) = sampling.noise() {
            (0..focus.step).for_each(|_| noise.add_to(&mut Point::zero(taken.len())));
            noise.add_to(&mut taken);
        }
        let no_next =
            if run_stop(figure).is_ok() { "the run has ended" } else { "not worked out yet" };
        let next = run(figure).iterates.get(focus.step + 1).map(|next| number::point(next));
        let names = match sampling.noise > 0.0 {
            true => ["Gradient with its noise", "The true gradient"],
            false => ["Gradient on this batch", "On all the rows"],
        };
        Some(widgets::readings(&[
            (names[0], Tone::Theory, number::point(&taken)),
            (names[1], Tone::Ink, number::point(&focus.gradient)),
            ("Next iterate", Tone::Accent, next.unwrap_or(no_next.into())),
        ]))
    }
}

fn launcher(figure: &Figure, nth: usize, own: &Scene) -> Rc<Launcher> {
    let (loss, sampling) = (super::sampling::loss(figure), Sampling::of(own));
    figure.remember_nth(nth, (Same(loss.clone()), sampling), &|| {
        let loss = loss.clone();
        Launcher::new(move |start, method| sampling.runner(&loss, start, method))
    })
}

/// A fit has its own script.
pub fn script(figure: &Figure) -> Option<Result<String, String>> {
    (!has_points(figure) && settings(figure).noise > 0.0)
        .then(|| python::run(figure, String::new()))
}

fn pinned_settings(scene: &Scene) -> Vec<Setting> {
    let (own, mut all) = (settings(scene), Vec::new());
    if Sampling::of(scene).rows > 0 {
        all.push((
            BATCH.name,
            data_settings(scene).batch.map_or("all".into(), |size| size.to_string()),
        ));
        all.extend(
            Sampling::of(scene)
                .size
                .map(|_| (ORDER.name, ORDERS[usize::from(own.is_unshuffled)].into())),
        );
    }
    all.extend(has_landscape(scene).then(|| (NOISE.name, exact(own.noise))));
    all.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn words(scene: &Scene) -> Vec<String> {
    let Sampling { size, is_shuffled, noise, .. } = Sampling::of(scene);
    vec![
        size.map_or("all rows".into(), |size| values::counted(size, "row")),
        if is_shuffled || size.is_none() { "" } else { "not shuffled" }.into(),
        if noise > 0.0 { format!("noise {}", short(noise)) } else { "no noise".into() },
    ]
}

/// The rows or the epochs that a step of each entrant takes, on average over an epoch.
pub fn count(figure: &Figure) -> Option<(&'static str, Vec<f64>)> {
    let (count, rows) = (settings(figure).count, Sampling::of(figure).rows);
    let epoch = if count == 1 { rows as f64 } else { 1.0 };
    let cost = |scene: &Scene| epoch / Sampling::of(scene).steps_per_epoch() as f64;
    (count > 0 && rows > 0)
        .then(|| (COUNTS[count][2], race::scenes(figure).iter().map(cost).collect()))
}

/// Marks the rows that the next step will see.
fn draw_batch(figure: &Figure, overlay: &mut Overlay) {
    let has_step = cursor(figure).is_some() || figure.shows(&super::fan::FAN);
    let Some((rows, mut batches)) =
        regression(figure).zip(has_step.then(|| Sampling::of(figure).batches()).flatten())
    else {
        return;
    };
    for &row in batches.rows_at(present_step(figure)).iter().take(256) {
        overlay.disc(rows.training[row], 7.0, Tone::Theory.faded(0.45));
    }
}
