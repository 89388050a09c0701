//! What the hand can move on the plot of the data: the line, and the points.

use super::data::FEW;
use crate::figure::board::Board;
use crate::figure::{Figure, Grip, Handle};
use crate::paint::Tone;
use crate::scene::{Source, link};
use math::geometry::{Point, Xy, round_step, snap, xy};
use math::number::{self, short};
use models::regression::Model;

/// Where across the plot the line's two handles sit.
const HANDLE_SHARES: [f64; 2] = [0.2, 0.88];
/// More halos than this would leave a finger no room to scroll.
const MOST_HALOS: usize = 5;

fn points(figure: &Figure) -> &[Xy] {
    if let Source::Data(points) = figure.scene.source() { points } else { &[] }
}

pub fn is_editable(figure: &Figure) -> bool {
    points(figure).len() <= FEW && figure.scene.study().keeps_rows()
}

/// Why a click adds no point, if it adds none.
pub fn why_closed(figure: &Figure) -> Option<&'static str> {
    match points(figure).len() {
        FEW.. => Some("Points can be added by hand while there are fewer than 60."),
        _ if !is_editable(figure) => Some("To add or move points, hold out none."),
        _ => None,
    }
}

/// The slope and intercept on show, in the data's own units. None unless the model is a line.
fn line(figure: &Figure) -> Option<[f64; 2]> {
    let (rows, at) = (figure.scene.regression()?, figure.focus().at);
    (figure.scene.study().model == Model::Line).then(|| rows.axis.original_line([at[0], at[1]]))
}

pub fn offer_handles(figure: &Figure, board: &mut Board) {
    for (index, [w, b]) in line(figure).into_iter().cycle().take(2).enumerate() {
        let x = board.view.x.at(HANDLE_SHARES[index]);
        let label =
            format!("{} end of the line, at height {}", ["Left", "Right"][index], short(w * x + b));
        board.offer(xy(x, w * x + b), label, Grip::new(index, tilt_line));
    }
    for (index, &point) in points(figure).iter().enumerate().filter(|_| is_editable(figure)) {
        let is_selected = figure.selected == Some(index);
        let has_halo = points(figure).len() <= MOST_HALOS || is_selected;
        if has_halo {
            let is_selected = is_selected && figure.is_lab;
            board.disc(point, 12.0, Tone::Accent.faded(if is_selected { 0.4 } else { 0.16 }));
        }
        if board.view.contains(point) {
            let label =
                format!("Data point {}, at {}", index + 1, number::point(&[point.x, point.y]));
            board.add(Handle { at: point, label, grip: grip(index), has_halo });
        }
    }
}

/// In the lab a press adds a point. In a lesson it takes hold of the line.
pub fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    if !figure.is_lab || why_closed(figure).is_some() {
        return Some(Grip::new(0, |figure, _, to| {
            line(figure).into_iter().for_each(|[w, _]| set_line(figure, w, to))
        }));
    }
    let (index, at) = (points(figure).len(), settled(figure, at));
    change(figure, &|points| points.push(at));
    figure.selected = Some(index);
    Some(grip(index))
}

/// Sets the line with slope `w` through a point, in numbers as round as the picture allows.
fn set_line(figure: &mut Figure, w: f64, through: Xy) {
    let ([x, y], Some(rows)) = (figure.scene.frame, figure.scene.regression()) else { return };
    let w = snap(w, round_step(y.width() / x.width() / 400.0));
    let line = Point::new(
        &rows.axis.scaled_line([w, snap(through.y - w * through.x, round_step(y.width() / 400.0))]),
    );
    if line.is_finite() {
        figure.scene.choose_start(line);
        figure.pause_at(None);
    }
}

fn tilt_line(figure: &mut Figure, index: usize, to: Xy) {
    let (Some([w, b]), range) = (line(figure), figure.scene.frame[0]) else { return };
    let [held, pivot] = [index, 1 - index].map(|end| range.at(HANDLE_SHARES[end]));
    set_line(figure, (to.y - w * pivot - b) / (held - pivot), xy(pivot, w * pivot + b));
}

/// A logistic model's points lie at 0 or 1.
fn settled(figure: &Figure, at: Xy) -> Xy {
    if figure.scene.study().model == Model::Logistic { xy(at.x, f64::from(at.y > 0.5)) } else { at }
}

fn change(figure: &mut Figure, edit: &dyn Fn(&mut Vec<Xy>)) {
    let mut points = points(figure).to_vec();
    edit(&mut points);
    if let Err(problem) = figure.scene.set_source(Source::Data(points)) {
        figure.refuse(problem.message);
    }
}

pub fn remove(figure: &mut Figure, index: usize) {
    change(figure, &|points| {
        _ = points.drain(index.min(points.len())..(index + 1).min(points.len()))
    });
    figure.selected = None;
}

/// The model and the view stay, for the points that are to come. None of those is held out.
pub fn clear(figure: &mut Figure, key: &str) {
    figure.scene.origin = None;
    figure.apply(&link::read(&format!("{key}=&test=0&names=")));
    figure.selected = None;
}

fn grip(index: usize) -> Grip {
    let drag = |figure: &mut Figure, index: usize, to: Xy| {
        let to = settled(figure, to);
        figure.selected = Some(index);
        change(figure, &|points| points.get_mut(index).into_iter().for_each(|point| *point = to));
    };
    let key = |figure: &mut Figure, index, key: &str| {
        (figure.is_lab && matches!(key, "Delete" | "Backspace"))
            .then(|| remove(figure, index))
            .is_some()
    };
    Grip { index, drag, key, tap: |figure, index, _| figure.selected = Some(index) }
}
