//! The reader's own line, the empty band about it, and how that compares with the widest.

use super::{
    along_level, best::BEST, draw_level, fill_between, scale::SCALE, subgradient::SUBGRADIENT,
};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence, Shelf};
use crate::figure::{Figure, Grip, widgets};
use crate::paint::Tone;
use math::geometry::Xy;
use math::number::{self, short};
use maud::{Markup, html};
use models::svm::Line;

pub const LINE: Instrument = Instrument {
    name: "line",
    switch: Some((Shelf::View, "Your line")),
    needs: Needs::Classes,
    applies: |figure| !figure.shows(&SUBGRADIENT),
    markup,
    layers: &[("plane", draw)],
    ..BLANK
};

/// The line's score against the widest, with the button that reveals it.
pub const CONTEST: Instrument = Instrument {
    name: "contest",
    presence: Presence::Usual,
    needs: Needs::Classes,
    applies: |figure| figure.shows(&LINE),
    markup: contest,
    place: Place::Side,
    ..BLANK
};

/// The two points of the line that it is held by. They stay where the hand left them for as long
/// as the line passes through them.
fn anchors(figure: &Figure, line: Line) -> [Xy; 2] {
    let [x, y] = figure.scene.frame;
    let reach = 0.33 * x.width().min(y.width());
    let is_held = |at: &Xy| {
        (line.foot(*at, 0.0) - *at).length() < 0.03 * reach
            && x.padded(0.5, 0.5).contains(at.x)
            && y.contains(at.y)
    };
    let middle = line.foot(figure.frame_centre(), 0.0);
    let usual = [-reach, reach].map(|distance| middle + line.w.unit().perpendicular() * distance);
    (figure.scene.classifier.grips)
        .filter(|anchors| anchors.iter().all(is_held))
        .unwrap_or(usual)
        .map(|at| line.foot(at, 0.0))
}

/// Turns the line about its other anchor. ‖w‖ stays, and so does the positive side.
fn turn(figure: &mut Figure, index: usize, to: Xy) {
    let Some(line) = figure.own_line() else { return };
    let mut anchors = anchors(figure, line);
    anchors[index] = to;
    let normal = (anchors[1] - anchors[0]).unit().perpendicular();
    let w = normal * line.w.length().copysign(normal.dot(line.w));
    figure.scene.classifier.set_line(Line::through(to, w), to);
    figure.scene.classifier.grips = Some(anchors);
}

/// Where points cannot be added, a drag anywhere carries the line along.
pub fn press(figure: &mut Figure) -> Option<Grip> {
    let carry = |figure: &mut Figure, _, to: Xy| {
        if let Some(line) = figure.own_line() {
            figure.scene.classifier.set_line(Line::through(to, line.w), to);
        }
    };
    figure.shows(&LINE).then_some(Grip::new(0, carry))
}

fn markup(figure: &Figure) -> Markup {
    let Some(line) = figure.own_line() else {
        return html! { div.rows-4 { (widgets::note("With k = 0 every score is zero, and there is no line.")) } };
    };
    let (classes, functional) = (figure.classes(), figure.classes().functional_margin(line));
    let mut rows = vec![("Your line", Tone::Accent, figure.equation(line))];
    if figure.shows(&CONTEST) {
        let mistakes = classes.mistakes(line);
        rows.push((
            "Points in the wrong class",
            if mistakes > 0 { Tone::Warning } else { Tone::Ink },
            mistakes.to_string(),
        ));
    } else if figure.instruments().all(|instrument| instrument.place != Place::Twin) {
        rows.push(("‖w‖", Tone::Ink, short(line.w.length())));
        rows.push(("Least functional margin", Tone::Gold, short(functional)));
    }
    rows.push((
        if figure.shows(&CONTEST) { "Its margin" } else { "Least geometric margin" },
        Tone::Accent,
        short(functional / line.w.length()),
    ));
    widgets::readings(&rows)
}

fn contest(figure: &Figure) -> Markup {
    let margin = |line: Line| figure.classes().functional_margin(line) / line.w.length();
    let remark = match (figure.own_line().map(margin), figure.widest_line().map(margin)) {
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
            @if !figure.is_lab { (widgets::choice("Show the best line", "switch", BEST.name, figure.shows(&BEST))) }
            (widgets::button("Swap its sides", "k", &number::exact(-figure.scene.classifier.k)))
        }
    }
}

/// Tints each class's side, beyond the scores ±`edge`.
pub fn draw_sides(board: &mut Board, line: Line, edge: f64) {
    fill_between(board, line, [edge, f64::MAX], Tone::Theory.faded(0.06));
    fill_between(board, line, [f64::MIN, -edge], Tone::Violet.faded(0.06));
}

fn draw(figure: &Figure, board: &mut Board) {
    let Some(line) = figure.own_line() else { return };
    let classes = figure.classes();
    let functional = classes.functional_margin(line);
    draw_sides(board, line, if figure.shows(&SCALE) { 1.0 } else { functional.max(0.0) });
    if functional > 0.0 && !figure.shows(&SCALE) {
        fill_between(board, line, [-functional, functional], Tone::Accent.faded(0.11));
    }
    for (&at, &is_positive) in classes.points.iter().zip(&classes.is_positive) {
        if (line.score(at) >= 0.0) != is_positive && classes.points.len() <= super::plane::FEW {
            board.disc(at, 11.0, Tone::Warning.faded(0.28));
        }
    }
    draw_level(board, line, 0.0, Tone::Accent.pen(2.0));
    if let Some(foot) = along_level(board, line, 0.0, 0.5) {
        let (from, along) = (board.view.to_pixel(foot), board.view.heading(line.w));
        board.arrow(from, from + along * 38.0, Tone::Accent.pen(1.5));
        board.pixel_label(from + along * 34.0, along, "w", Tone::Accent);
    }
    for (index, at) in anchors(figure, line).into_iter().enumerate() {
        let label =
            format!("Handle {} of your line, at {}", index + 1, number::point(&[at.x, at.y]));
        board.offer(at, label, Grip::new(index, turn));
    }
}
