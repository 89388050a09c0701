//! A chord to drag, the gap between it and the objective, and what that shows about convexity.

use crate::figure::board::Board;
use crate::figure::frame::tools::TOOLS;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Plot, Presence, Shelf};
use crate::figure::margin::weights::WEIGHTS;
use crate::figure::surface::curve::draw_profile;
use crate::figure::{Figure, Grip, widgets};
use crate::paint::{Shape, Tone, axes};
use analysis::landscape::convexity::{self, Chord, Proof};
use analysis::landscape::profile::Profile;
use math::geometry::{Point, Range, Viewport, Xy, round_step, snap, xy};
use math::number::{self, short};
use maud::{Markup, html};
use std::rc::Rc;

pub const CHORD: Instrument = Instrument {
    name: "chord",
    switch: Some((Shelf::Shape, "Chord")),
    needs: Needs::Nothing,
    applies: |figure| figure.scene.has_landscape() || figure.shows(&WEIGHTS),
    markup,
    layers: &[("curve", draw_on_curve), ("map", draw_on_map), ("weights", draw_on_map)],
    actions: &[("find-chord", |figure, _, _| search(figure))],
    ..BLANK
};

/// In two variables, the objective along the chord gets a plot of its own.
pub const SECTION: Instrument = Instrument {
    name: "section",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| figure.scene.dimension() == 2 && figure.shows(&CHORD),
    place: Place::Twin,
    markup: |figure| {
        let [from, to] = values(figure).map(short);
        widgets::plot(
            &format!("The objective along the chord, from {from} to {to}. {}", claim(figure).1),
            false,
        )
    },
    plot: Some(Plot::framed_by(|figure, size| Viewport {
        x: Range::repaired(-0.16, 1.08),
        y: profile(figure).heights.padded(0.2, 0.2),
        size,
    })),
    layers: &[("section", draw_section)],
    ..BLANK
};

/// An end's name, which must not be a variable's too.
fn name(figure: &Figure, index: usize) -> &'static str {
    let is_taken =
        figure.scene.objective().variables().iter().any(|name| name == "a" || name == "b");
    (if is_taken { ["p", "q"] } else { ["a", "b"] })[index]
}

fn ends(figure: &Figure) -> [Point; 2] {
    let round =
        |(range, share): (&Range, f64)| snap(range.at(share), round_step(range.width() / 30.0));
    let usual = |shares: [f64; 2]| figure.scene.window.iter().zip(shares).map(round).collect();
    figure.scene.chord.unwrap_or_else(|| [usual([0.2, 0.3]), usual([0.7, 0.75])])
}

fn values(figure: &Figure) -> [f64; 2] {
    ends(figure).map(|end| figure.scene.objective().value(&end))
}

/// The objective against s, from one end to the other.
fn profile(figure: &Figure) -> Rc<Profile> {
    let [a, b] = ends(figure);
    figure.remember(CHORD.name, &[&a, &b], &|| {
        Profile::along(figure.scene.objective(), a, b - a, Range::repaired(0.0, 1.0))
    })
}

/// The heights of the chord and of the objective at the share s.
fn heights(figure: &Figure) -> [f64; 2] {
    let ([a, b], [from, to], s) = (ends(figure), values(figure), figure.scene.share);
    [(1.0 - s) * from + s * to, figure.scene.objective().value(&(a * (1.0 - s) + b * s))]
}

fn move_end(figure: &mut Figure, index: usize, to: Xy) {
    let mut ends = ends(figure);
    ends[index] = figure.point_under(to);
    figure.scene.chord = Some(ends);
}

/// A press takes the nearer end.
pub fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    let distances = ends(figure).map(|end| (end - figure.point_under(at)).norm());
    let index = figure.shows(&CHORD).then_some(usize::from(distances[1] < distances[0]))?;
    move_end(figure, index, at);
    Some(Grip::new(index, move_end))
}

fn search(figure: &mut Figure) {
    let objective = figure.scene.objective();
    match convexity::violating_chord(objective, &figure.visible_window()) {
        Some(ends) => {
            figure.scene.share = snap(Chord::test(objective, ends).worst_share, 0.01);
            figure.scene.chord = Some(ends);
        }
        None => figure.notice = Some((CHORD.name, "No violation found in this view.".into())),
    }
}

/// A claim, and the evidence for it.
fn claim(figure: &Figure) -> (Tone, &'static str, &'static str) {
    let objective = figure.scene.objective();
    let chord = Chord::test(objective, ends(figure));
    match (convexity::proof(objective), figure.notice_from(CHORD.name)) {
        _ if !values(figure).iter().all(|value| value.is_finite()) => {
            (Tone::Muted, "No test.", "The objective has no value at an end of this chord.")
        }
        _ if chord.violates => (
            Tone::Warning,
            "Not convex.",
            "The objective rises above this chord, and one such chord settles it.",
        ),
        _ if !chord.is_defined => (
            Tone::Warning,
            "Not convex.",
            "The objective has a value at both ends but not all the way between, and a convex function has no such hole.",
        ),
        (Some(Proof::Eigenvalues), _) => (
            Tone::Theory,
            "Convex.",
            "It is a quadratic with no negative eigenvalue, so every chord passes.",
        ),
        (Some(Proof::Rules), _) => (
            Tone::Theory,
            "Convex.",
            "It is built from convex pieces in ways that keep convexity, so every chord passes.",
        ),
        (None, Some(_)) => (
            Tone::Ink,
            "No violation found in this view.",
            "A search can miss one, so this is no proof.",
        ),
        (None, None) => {
            (Tone::Ink, "This chord passes.", "That proves nothing yet: every chord must.")
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let ([chord, value], share) = (heights(figure), figure.scene.share);
    let gap = if (chord - value).abs() <= 1e-13 * chord.abs().max(value.abs()) {
        0.0
    } else {
        chord - value
    };
    let (tone, claim, evidence) = claim(figure);
    html! {
        (widgets::slider("Position s", "s", [0.0, 1.0, 0.01], share, &short(share)))
        (widgets::readings(&[
            ("Chord", Tone::Accent, short(chord)),
            ("Objective", Tone::Curve, short(value)),
            ("Gap", if gap < 0.0 { Tone::Warning } else { Tone::Theory }, short(gap)),
        ]))
        p.note.claim aria-live="off" { b class=(tone.class()) { (claim) } " " (evidence) }
        @if figure.shows(&TOOLS) { div.row { (widgets::button("Find a violating chord", "find-chord", "")) } }
    }
}

/// Draws the chord and its gap on a plot where the share s lies at `position(s)`.
fn draw_gap(figure: &Figure, board: &mut Board, position: &dyn Fn(f64) -> f64) {
    let [from, to] = values(figure);
    let on_chord = |s: f64| xy(position(s), (1.0 - s) * from + s * to);
    let is_above = |at: &Xy| at.y > on_chord(at.x).y;
    for piece in profile(figure).curve.split(|at| !at.is_finite()) {
        for stretch in piece.chunk_by(|a, b| is_above(a) == is_above(b)) {
            let mut corners: Vec<Xy> = stretch.iter().map(|at| xy(position(at.x), at.y)).collect();
            corners.extend([stretch[stretch.len() - 1], stretch[0]].map(|at| on_chord(at.x)));
            board.area(
                &corners,
                if is_above(&stretch[0]) {
                    Tone::Warning.faded(0.3)
                } else {
                    Tone::Theory.faded(0.2)
                },
            );
        }
    }
    board.line(&[on_chord(0.0), on_chord(1.0)], Tone::Accent.pen(2.0));
    let (marks, x) = (heights(figure), position(figure.scene.share));
    let [upper, lower] = marks.map(|height| xy(x, height));
    let is_violated = marks[1] - marks[0] > 1e-9 * board.view.y.width();
    board.line(&[upper, lower], if is_violated { Tone::Warning } else { Tone::Theory }.pen(1.5));
    board.symbol(lower, Shape::Circle, 3.5, Tone::Curve);
    board.symbol(upper, Shape::Circle, 3.5, Tone::Accent);
    if is_violated {
        board.label(lower, xy(0.0, -1.0), "above the chord", Tone::Warning);
    }
}

fn draw_ends(figure: &Figure, board: &mut Board) {
    for (index, (end, value)) in ends(figure).iter().zip(values(figure)).enumerate() {
        let at = figure.place(end, if value.is_finite() { value } else { board.view.y.centre() });
        let label = format!("End {} of the chord, at {}", name(figure, index), number::point(end));
        board.offer(at, label, Grip::new(index, move_end));
        let pixel = board.view.handle_pixel(at) - xy(0.0, 5.0);
        board.urgent_label(
            pixel,
            xy(0.0, -1.0),
            &format!("{} = {}", name(figure, index), number::point(end)),
            Tone::Accent,
        );
    }
}

fn draw_on_curve(figure: &Figure, board: &mut Board) {
    let [a, b] = ends(figure);
    draw_gap(figure, board, &|s| a[0] + s * (b[0] - a[0]));
    draw_ends(figure, board);
}

fn draw_on_map(figure: &Figure, board: &mut Board) {
    let [a, b] = ends(figure).map(|end| Xy::of(&end));
    board.line(&[a, b], Tone::Accent.pen(2.0));
    board.symbol(a.towards(b, figure.scene.share), Shape::Circle, 3.5, Tone::Accent);
    draw_ends(figure, board);
}

fn draw_section(figure: &Figure, board: &mut Board) {
    axes::plain(board, ["s", &figure.letter()], true);
    draw_profile(board, &profile(figure));
    draw_gap(figure, board, &|s| s);
    for (index, value) in values(figure).into_iter().enumerate() {
        board.symbol(xy(index as f64, value), Shape::Circle, 4.5, Tone::Accent);
        board.label(xy(index as f64, value), xy(0.0, -1.0), name(figure, index), Tone::Accent);
    }
}
