//! The reader's own line, the empty band about it, and how that compares with the widest.

use super::best::{BEST, equation_of};
use super::drawing::{along_level, draw_level, fill_between, frame_centre};
use super::plane::PLANE;
use super::problem::{classes, own_line, widest_line};
use super::scale::SCALE;
use super::subgradient::SUBGRADIENT;
use super::{ON_LINES, classifier, classifier_mut};
use crate::descent::frame;
use figure::prelude::*;
use models::svm::Line;

pub static LINE: Instrument = Instrument {
    name: "line",
    switch: Some((Shelf::View, "Your line", "A line to drag, and its margin")),
    applies: |figure| !figure.shows(&SUBGRADIENT),
    markup,
    layers: &[(&PLANE, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(super::legends::own_line),
    ],
    ..ON_LINES
};

/// The line's score against the widest, with the button that reveals it.
pub static CONTEST: Instrument = Instrument {
    name: "contest",
    is_listed: true,
    is_outcome: true,
    presence: Presence::Usual,
    applies: |figure| figure.shows(&LINE),
    markup: contest,

    ..ON_LINES
};

/// The two points of the line that it is held by. They stay where the hand left them for as long
/// as the line passes through them.
fn anchors(figure: &Figure, line: Line) -> [Xy; 2] {
    let [x, y] = frame(figure);
    let reach = 0.33 * x.width().min(y.width());
    let is_held = |at: &Xy| {
        (line.foot(*at, 0.0) - *at).length() < 0.03 * reach
            && x.padded(0.5, 0.5).contains(at.x)
            && y.contains(at.y)
    };
    let middle = line.foot(frame_centre(figure), 0.0);
    let usual = [-reach, reach].map(|distance| middle + line.w.unit().perpendicular() * distance);
    let held = classifier(figure).handles.filter(|anchors| anchors.iter().all(is_held));
    held.unwrap_or(usual).map(|at| line.foot(at, 0.0))
}

/// Turns the line about its other anchor. ‖w‖ stays, and so does the positive side.
fn turn(figure: &mut Figure, index: usize, to: Xy) {
    let Some(line) = own_line(figure) else { return };
    let mut anchors = anchors(figure, line);
    anchors[index] = to;
    let normal = (anchors[1] - anchors[0]).unit().perpendicular();
    let w = normal * line.w.length().copysign(normal.dot(line.w));
    classifier_mut(figure).set_line(Line::through(to, w), to);
    classifier_mut(figure).handles = Some(anchors);
}

/// Where points cannot be added, a drag anywhere carries the line along.
pub fn press(figure: &mut Figure) -> Option<Drag> {
    let carry = |figure: &mut Figure, _, to: Xy| {
        if let Some(line) = own_line(figure) {
            classifier_mut(figure).set_line(Line::through(to, line.w), to);
        }
    };
    figure.shows(&LINE).then_some(Drag::new(0, carry))
}

fn markup(figure: &Figure) -> Markup {
    let Some(line) = own_line(figure) else {
        return html! { div.rows-4 { (widgets::note("With k = 0 every score is zero, and there is no line.")) } };
    };
    let (classes, functional) = (classes(figure), classes(figure).functional_margin(line));
    let mut rows = vec![("Your line", Tone::Accent, equation_of(figure, line))];
    if figure.shows(&CONTEST) {
        let mistakes = classes.mistakes(line);
        let tone = if mistakes > 0 { Tone::Warning } else { Tone::Ink };
        rows.push(("Points in the wrong class", tone, mistakes.to_string()));
    } else if figure.shown().iter().all(|instrument| instrument.place != Place::Twin) {
        rows.push(("‖w‖", Tone::Ink, short(line.w.length())));
        rows.push(("Least functional margin", Tone::Gold, short(functional)));
    }
    let name = if figure.shows(&CONTEST) { "Its margin" } else { "Least geometric margin" };
    rows.push((name, Tone::Accent, short(functional / line.w.length())));
    widgets::readings(&rows)
}

fn contest(figure: &Figure) -> Markup {
    let margin = |line: Line| classes(figure).functional_margin(line) / line.w.length();
    let remark = match (own_line(figure).map(margin), widest_line(figure).map(margin)) {
        (_, None) => "No line separates two classes here.".into(),
        (Some(own), Some(widest)) if own >= widest * (1.0 - 1e-9) => {
            "This is the widest margin there is.".into()
        }
        (Some(own), Some(widest)) if own > 0.0 => {
            format!("That is {}% of the widest margin there is.", (100.0 * own / widest).floor())
        }
        _ => "Your line does not separate the classes yet.".to_string(),
    };
    html! {
        p.remark { (remark) }
        div.row {
            @if !figure.is_lab() { (figure.choice("Show the best line", &figure::tools::SWITCH, BEST.name, figure.shows(&BEST))) }
            (figure.button("Swap its sides", &classifier::K, &exact(-classifier(figure).k)))
        }
    }
}

/// Tints each class's side, beyond the scores ±`edge`.
pub fn draw_sides(overlay: &mut Overlay, line: Line, edge: f64) {
    fill_between(overlay, line, [edge, f64::MAX], Tone::Theory.faded(0.06));
    fill_between(overlay, line, [f64::MIN, -edge], Tone::Violet.faded(0.06));
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(line) = own_line(figure) else { return };
    let classes = classes(figure);
    let functional = classes.functional_margin(line);
    draw_sides(overlay, line, if figure.shows(&SCALE) { 1.0 } else { functional.max(0.0) });
    if functional > 0.0 && !figure.shows(&SCALE) {
        fill_between(overlay, line, [-functional, functional], Tone::Accent.faded(0.11));
    }
    for (&at, &is_positive) in classes.points.iter().zip(&classes.is_positive) {
        if (line.score(at) >= 0.0) != is_positive && classes.points.len() <= super::plane::FEW {
            overlay.disc(at, 11.0, Tone::Warning.faded(0.28));
        }
    }
    draw_level(overlay, line, 0.0, Tone::Accent.pen(2.0));
    if let Some(foot) = along_level(overlay, line, 0.0, 0.5) {
        let (from, along) = (overlay.view.to_pixel(foot), overlay.view.heading(line.w));
        overlay.arrow(from, from + along * 38.0, Tone::Accent.pen(1.5));
        overlay.pixel_label(from + along * 34.0, along, "w", Tone::Accent);
    }
    for (index, at) in anchors(figure, line).into_iter().enumerate() {
        let label =
            format!("Handle {} of your line, at {}", index + 1, number::point(&[at.x, at.y]));
        overlay.handle(at, label, Drag::new(index, turn));
    }
}
