//! The batch size, the noise and the seed, and what the loss plot counts.

use super::Sampling;
use super::keys::{COUNT, COUNTS, NOISE, ORDER, ORDERS, settings};
use crate::dataset::{BATCH, SEED, data_settings};
use crate::descent::panels::loss::LOSS;
use crate::descent::panels::race;
use crate::descent::{ON_RULES, has_landscape};
use figure::Role;
use figure::prelude::*;

/// Outside the lab's panel, which has its own place for [`choices`].
pub static CONTROLS: Instrument = Instrument {
    name: "batching",
    presence: Presence::OnSlideWith(&[&BATCH, &NOISE]),
    applies: |figure| !figure.has_panel(),
    place: Place::Knobs,
    markup: choices,
    verbs: &[&SLIDE_BATCH, &REDRAW],
    ..ON_RULES
};

/// A part of the choices that a lesson may hide.
pub static SHUFFLING: Instrument = Instrument { name: "shuffling", ..PART };

pub static COUNTING: Instrument = Instrument {
    name: "counting",
    class: Some("charted"),
    presence: Presence::Usual,
    applies: |figure| {
        let is_wanted = settings(figure).count > 0
            || figure.role == Role::Lab
                && race::scenes(figure).iter().any(|it| Sampling::of(it).size.is_some());
        figure.shows(&LOSS)
            && Sampling::of(figure).rows > 0
            && (is_wanted || figure.show.contains(&&COUNTING))
    },
    order: Order::Early,
    markup: |figure| {
        html! {
            div.row role="group" aria-label="What the loss plot counts" {
                span.note { "Count" }
                @for (index, [name, label, _]) in COUNTS.iter().enumerate() { (figure.choice(label, &COUNT, name, settings(figure).count == index)) }
            }
        }
    },
    ..ON_RULES
};

static SLIDE_BATCH: Verb = Verb::new("slide-batch", |figure, _, position| {
    let size = sizes(figure).get(position.parse().unwrap_or(0)).copied();
    figure.set(&BATCH, &size.map_or("all".into(), |size| size.to_string()));
})
.locked_by(&BATCH);
static REDRAW: Verb = Verb::new("redraw", |figure, _, _| {
    figure.set(&SEED, &data_settings(figure).seed.wrapping_add(1).to_string())
})
.locked_by(&SEED);

/// The slider's sizes, before all the rows: the powers of two.
fn sizes(scene: &Scene) -> Vec<usize> {
    let rows = Sampling::of(scene).rows;
    (0..20).map(|power| 1 << power).take_while(|&size| size < rows).collect()
}

pub fn choices(figure: &Figure) -> Markup {
    let (sampling, sizes) = (Sampling::of(figure), sizes(figure));
    let size = data_settings(figure).batch.map_or("all".into(), |size| size.to_string());
    let position = sampling.size.map_or(sizes.len(), |size| size.ilog2() as usize);
    // The slider holds its length for any noise that it can give.
    let most_noise = if sampling.noise <= 3.0 { 3.0 } else { round_step(sampling.noise) };
    let has_noise =
        has_landscape(figure) && (sampling.rows == 0 || sampling.noise > 0.0 || figure.has_panel());
    html! {
        div.row.sampling {
            @if sampling.rows > 0 {
                div.row.constant {
                    (figure.slider("Batch", &SLIDE_BATCH, [0.0, sizes.len() as f64, 1.0], position as f64, &size))
                    (figure.field("Batch size", &BATCH, &size))
                }
            }
            @if has_noise {
                div.row.constant {
                    (figure.slider("Noise σ", &NOISE, [0.0, most_noise, round_step(most_noise / 300.0)], sampling.noise, &exact(sampling.noise)))
                    (figure.field("Noise", &NOISE, &exact(sampling.noise)))
                }
            }
            @if sampling.size.is_some() && figure.shows(&SHUFFLING) {
                (figure.choice("Shuffle", &ORDER, ORDERS[usize::from(sampling.is_shuffled)], sampling.is_shuffled))
            }
            @if !sampling.is_exact() || !figure.has_panel() { (figure.button_if("New draw", &REDRAW, sampling.is_random())) }
            @if figure.has_panel() && sampling.is_random() && data_settings(figure).keeps_rows() {
                label { "Seed" (figure.field("Seed", &SEED, &sampling.seed.to_string())) }
            }
        }
    }
}
