//! The step that each row would take alone, the batch's mean of them, and the mean of them all.
//!
//! A batch of B of the n rows misses the whole mean by s√((n − B)/(B(n − 1))) in the root mean
//! square, where s is that of one row.

use super::Sampling;
use crate::descent::{MAP, ON_LANDSCAPE, focus, objective, per_objective, setup};
use figure::prelude::*;
use std::rc::Rc;

pub static FAN: Instrument = Instrument {
    name: "fan",
    switch: Some((
        Shelf::Theory,
        "Rows’ slopes",
        "The step that each row asks for, and their means",
    )),
    applies: |figure| {
        let sampling = Sampling::of(figure);
        (2..=MOST_ROWS).contains(&sampling.rows) && !sampling.is_summed
    },
    is_outcome: true,
    is_listed: true,
    order: Order::Late,
    markup,
    layers: &[(&MAP, draw)],
    ..ON_LANDSCAPE
};

const MOST_ROWS: usize = 5000;
const MOST_DRAWN: usize = 200;

pub struct Fan {
    gradients: Vec<Xy>,
    mean: Xy,
    /// s.
    pub spread: f64,
}

impl Fan {
    /// At the present iterate. None where some row has no slope.
    pub fn of(figure: &Figure) -> Option<Rc<Self>> {
        let (focus, rows) = (focus(figure), Sampling::of(figure).rows);
        let fan = per_objective(figure, focus.at, &|| {
            let gradients = Vec::from_iter(
                (0..rows).map(|row| Xy::of(&objective(figure).gradient_over(&focus.at, &[row]))),
            );
            let mean = Xy::of(&focus.gradient);
            let squares: f64 = gradients.iter().map(|&it| (it - mean).dot(it - mean)).sum();
            Self { gradients, mean, spread: (squares / rows as f64).sqrt() }
        });
        fan.spread.is_finite().then_some(fan)
    }

    pub fn typical_miss(&self, figure: &Figure) -> f64 {
        let (rows, size) = (self.gradients.len() as f64, Sampling::of(figure).size);
        size.map_or(0.0, |size| self.spread * ((rows / size as f64 - 1.0) / (rows - 1.0)).sqrt())
    }

    /// The rows of the present step, and their mean gradient. None where it sees them all.
    fn batch(&self, figure: &Figure) -> Option<(Vec<usize>, Xy)> {
        let rows = Sampling::of(figure).batches()?.rows_at(focus(figure).step).to_vec();
        let mean = rows.iter().fold(Xy::default(), |sum, &row| sum + self.gradients[row])
            * (rows.len() as f64).recip();
        Some((rows, mean))
    }
}

fn markup(figure: &Figure) -> Markup {
    let Some(fan) = Fan::of(figure) else {
        return widgets::note("Some row has no slope at this point.");
    };
    let (size, taken) = fan
        .batch(figure)
        .map_or((fan.gradients.len(), fan.mean), |(rows, mean)| (rows.len(), mean));
    let (tone, way) = match taken.dot(fan.mean) {
        _ if fan.mean.length() <= 1e-9 * fan.spread => (Tone::Muted, "from level ground"),
        ..0.0 => (Tone::Warning, "uphill"),
        _ => (Tone::Theory, "downhill"),
    };
    widgets::readings(&[
        ("Length of the whole gradient", Tone::Ink, significant(fan.mean.length(), 3)),
        (
            &format!(
                "Typical error of {}",
                values::counted(Sampling::of(figure).size.unwrap_or(size), "row")
            ),
            Tone::Violet,
            significant(fan.typical_miss(figure), 3),
        ),
        ("This batch’s error", Tone::Theory, significant((taken - fan.mean).length(), 3)),
        ("Its step sets off", tone, way.into()),
    ])
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(fan) = Fan::of(figure) else { return };
    let (view, from, batch) = (overlay.view, Xy::of(&focus(figure).at), fan.batch(figure));
    let tip = |gradient: Xy| from - gradient * setup(figure).rate.get();
    let spoke = |overlay: &mut Overlay, gradient: Xy, ink: Ink, radius| {
        overlay.line(&[from, tip(gradient)], ink.pen(1.0));
        overlay.disc(tip(gradient), radius, ink);
    };
    for &gradient in fan.gradients.iter().step_by(fan.gradients.len().div_ceil(MOST_DRAWN)) {
        spoke(overlay, gradient, Tone::Muted.faded(0.45), 2.0);
    }
    for &row in batch.iter().flat_map(|it| &it.0).take(MOST_DRAWN) {
        spoke(overlay, fan.gradients[row], Tone::Theory.faded(0.75), 3.0);
    }
    let means = [(fan.mean, "all rows", Tone::Ink)]
        .into_iter()
        .chain(batch.map(|it| (it.1, "batch", Tone::Theory)));
    for (gradient, name, tone) in means {
        let [tail, head] = [from, tip(gradient)].map(|at| view.to_pixel(at));
        if (head - tail).length() > 8.0 {
            overlay.arrow(tail, head, tone.pen(2.4));
            overlay.label(tip(gradient), head - tail, name, tone);
        }
    }
}
