//! What the hand can move on the plot of the data: the line, and the points.

use super::data::FEW;
use super::{model, regression};
use crate::dataset::{
    Points, add_point, data_settings, move_point, points, remove_point, select, selected,
};
use crate::descent::{focus, frame, pause_at, setup_mut};
use figure::prelude::*;
use models::regression::Model;

/// Where across the plot the line's two handles sit.
const HANDLE_SHARES: [f64; 2] = [0.2, 0.88];
/// More halos than this would leave a finger no room to scroll.
const MOST_HALOS: usize = 5;

pub fn pairs(scene: &Scene) -> &[Xy] {
    if let Points::Pairs(pairs) = points(scene) { pairs } else { &[] }
}

pub fn is_editable(figure: &Figure) -> bool {
    pairs(figure).len() <= FEW && data_settings(figure).keeps_rows()
}

/// Why a click adds no point, if it adds none.
pub fn why_closed(figure: &Figure) -> Option<&'static str> {
    match pairs(figure).len() {
        FEW.. => Some("Points can be added by hand while there are fewer than 60."),
        _ if !is_editable(figure) => Some("To add or move points, hold out none."),
        _ => None,
    }
}

/// The slope and intercept on show, in the data's own units. None unless the model is a line.
fn line(figure: &Figure) -> Option<[f64; 2]> {
    let (rows, at) = (regression(figure)?, focus(figure).at);
    (*model(figure) == Model::Line).then(|| rows.axis.original_line([at[0], at[1]]))
}

pub fn offer_handles(figure: &Figure, overlay: &mut Overlay) {
    for (index, [w, b]) in line(figure).into_iter().cycle().take(2).enumerate() {
        let x = overlay.view.x.at(HANDLE_SHARES[index]);
        let label =
            format!("{} end of the line, at height {}", ["Left", "Right"][index], short(w * x + b));
        overlay.handle(xy(x, w * x + b), label, Drag::new(index, tilt_line));
    }
    for (index, &point) in pairs(figure).iter().enumerate().filter(|_| is_editable(figure)) {
        let is_selected = selected(figure) == Some(index);
        let has_halo = pairs(figure).len() <= MOST_HALOS || is_selected;
        if has_halo {
            let is_selected = is_selected && figure.is_lab();
            overlay.disc(point, 12.0, Tone::Accent.faded(if is_selected { 0.4 } else { 0.16 }));
        }
        if overlay.view.contains(point) {
            let label =
                format!("Data point {}, at {}", index + 1, number::point(&[point.x, point.y]));
            overlay.hold(Handle { at: point, label, drag: point_drag(index), has_halo });
        }
    }
}

/// In the lab a press adds a point. In a lesson it takes hold of the line.
pub fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    if !figure.is_lab() || why_closed(figure).is_some() {
        return Some(Drag::new(0, |figure, _, to| {
            line(figure).into_iter().for_each(|[w, _]| set_line(figure, w, to))
        }));
    }
    let index = pairs(figure).len();
    add_point(figure, settled(figure, at), false);
    Some(point_drag(index))
}

/// Sets the line with slope `w` through a point, in numbers as round as the picture allows.
fn set_line(figure: &mut Figure, w: f64, through: Xy) {
    let ([x, y], Some(rows)) = (frame(figure), regression(figure)) else { return };
    let w = snap(w, round_step(y.width() / x.width() / 400.0));
    let line = Point::new(
        &rows.axis.scaled_line([w, snap(through.y - w * through.x, round_step(y.width() / 400.0))]),
    );
    if line.is_finite() {
        setup_mut(figure).choose_start(line);
        pause_at(figure, None);
    }
}

fn tilt_line(figure: &mut Figure, index: usize, to: Xy) {
    let (Some([w, b]), range) = (line(figure), frame(figure)[0]) else { return };
    let [held, pivot] = [index, 1 - index].map(|end| range.at(HANDLE_SHARES[end]));
    set_line(figure, (to.y - w * pivot - b) / (held - pivot), xy(pivot, w * pivot + b));
}

/// A logistic model's points lie at 0 or 1.
fn settled(figure: &Figure, at: Xy) -> Xy {
    if *model(figure) == Model::Logistic { xy(at.x, f64::from(at.y > 0.5)) } else { at }
}

fn point_drag(index: usize) -> Drag {
    Drag {
        index,
        move_to: |figure, index, to| move_point(figure, index, settled(figure, to)),
        tap: |figure, index, _| select(figure, Some(index)),
        key: |figure, index, key| {
            let deletes = figure.is_lab() && matches!(key, "Delete" | "Backspace");
            deletes.then(|| remove_point(figure, index)).is_some()
        },
    }
}
