//! A few round ticks: those of x below the plot, those of y just inside it.

use super::{Align, Mark, Sketch, Tone, labels};
use math::geometry::{Range, Viewport, round_step, xy};
use math::number;

/// The height of the strip under a plot that holds the x axis.
pub const FOOT: f64 = 24.0;
pub const TICK_SIZE: f64 = 11.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Plain,
    Whole,
    Degrees,
    /// The axis holds logarithms, and the ticks say 10ⁿ.
    Powers,
}

pub fn text_width(text: &str) -> f64 {
    labels::width(text, TICK_SIZE)
}

pub fn ticks(range: Range, count: f64, scale: Scale) -> Vec<(f64, String)> {
    let least = if scale == Scale::Plain { 0.0 } else { 1.0 };
    let step = if scale == Scale::Degrees {
        90.0
    } else {
        round_step(range.width() / count.max(3.0)).max(least)
    };
    let text = |value: f64| match scale {
        Scale::Degrees => format!("{}°", number::short(value)),
        Scale::Powers if (-2.0..=3.0).contains(&value) => number::short(10f64.powf(value)),
        Scale::Powers => format!("10{}", number::superscript(value as i32)),
        _ => number::significant(
            value,
            ((value / step).abs().log10() + 2.5).clamp(4.0, 15.0) as usize,
        ),
    };
    range.multiples(step).into_iter().map(|value| (value, text(value))).collect()
}

/// Small plots get their ticks closer, so that there are always enough to read a scale from.
fn vertical_count(view: Viewport) -> f64 {
    (view.size.y / 42.0).max((view.size.y / 24.0).min(6.0))
}

/// The view with room at its left for the ticks of y, so that no line runs through them.
pub fn with_gutter(view: Viewport, scale: Scale) -> Viewport {
    let ticks = ticks(view.y, vertical_count(view), scale);
    let widest = ticks.iter().map(|tick| text_width(&tick.1)).fold(26.0, f64::max);
    let gutter = (widest + 12.0).min(view.size.x / 2.0);
    Viewport { x: view.x.padded(gutter / (view.size.x - gutter), 0.03), ..view }
}

pub fn horizontal(sketch: &mut Sketch, name: &str, scale: Scale) {
    let (view, ink) = (sketch.view, Tone::Muted.faded(0.55));
    let (right, floor) = (view.size.x, view.size.y);
    sketch.push(Mark::Line { points: vec![xy(0.0, floor), view.size], ink, width: 1.0 });
    sketch.text(xy(right - 1.0, floor + 14.0), name, Tone::Ink, labels::SIZE, Align::Right);
    let mut free = Range::repaired(-8.0, right - labels::width(name, labels::SIZE) - 8.0);
    for (value, text) in ticks(view.x, right / 56.0, scale) {
        let (x, half) = (view.x.share(value) * right, text_width(&text) / 2.0);
        let is_before_first_step = scale == Scale::Whole && value < 0.0;
        if x - half > free.low() + 8.0 && x + half < free.high() && !is_before_first_step {
            sketch.push(Mark::Line {
                points: vec![xy(x, floor), xy(x, floor + 4.0)],
                ink,
                width: 1.0,
            });
            sketch.text(xy(x, floor + 14.0), &text, Tone::Muted, TICK_SIZE, Align::Centre);
            free = Range::repaired(x + half, free.high());
        }
    }
}

/// `rules` are faint lines across the plot, for plots whose heights are to be read off.
pub fn vertical(sketch: &mut Sketch, name: &str, scale: Scale, has_rules: bool) {
    let view = sketch.view;
    let clear_of_name = if name.is_empty() { 6.0 } else { 27.0 };
    for (value, text) in ticks(view.y, vertical_count(view), scale) {
        let y = view.to_pixel(xy(0.0, value)).y;
        if (clear_of_name..view.size.y - 6.0).contains(&y) {
            sketch.text(xy(6.0, y), &text, Tone::Muted, TICK_SIZE, Align::Left);
            // A tick beside a number would read as a minus sign.
            if has_rules {
                let ends = [xy(text_width(&text) + 11.0, y), xy(view.size.x, y)];
                sketch.pixel_line(&ends, Tone::Rule.faded(0.7).pen(1.0));
            }
        }
    }
    sketch.text(xy(6.0, 11.0), name, Tone::Ink, labels::SIZE, Align::Left);
}

/// Both axes on plain scales.
pub fn plain(sketch: &mut Sketch, [x_name, y_name]: [&str; 2], has_rules: bool) {
    vertical(sketch, y_name, Scale::Plain, has_rules);
    horizontal(sketch, x_name, Scale::Plain);
}
