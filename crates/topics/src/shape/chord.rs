//! A chord to drag, the gap between it and the objective, and what that shows about convexity.

use super::ON_SHAPE;
use crate::descent::defaults::is_new_problem;
use crate::descent::panels::verdict::hides_verdict;
use crate::descent::plots::curve::draw_profile;
use crate::descent::plots::{Contours, Press};
use crate::descent::{
    CURVE, MAP, dimension, has_landscape, letter, objective, on_plot, per_objective, point_under,
    visible_window, window,
};
use analysis::landscape::convexity::{self, Chord, Proof};
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use std::rc::Rc;

pub static CHORD: Instrument = Instrument {
    name: "chord",
    is_listed: true,
    switch: Some((Shelf::Shape, "Chord", "A straight line between two points, to test convexity")),
    needs: |figure| has_landscape(figure) || !figure.offers::<Contours>().is_empty(),
    locked_by: Some(&ENDS),
    offers: &[&Press(press)],
    markup,
    layers: &[(&CURVE, draw_on_curve), (&MAP, draw_on_map)],
    verbs: &[&SEARCH],
    ..ON_SHAPE
};

static SEARCH: Verb = Verb::new("find-chord", |figure, _, _| search(figure));

/// In two variables, the objective along the chord gets a plot of its own.
pub static SECTION: Instrument = Instrument {
    name: "section",
    presence: Presence::Usual,
    needs: |figure| figure.shows(&CHORD),
    applies: |figure| dimension(figure) == 2,
    place: Place::Twin,
    markup: |figure| {
        let [from, to] = values(figure).map(short);
        let (_, claim, _) = claim(figure);
        widgets::plot(
            &format!("The objective along the chord, from {from} to {to}. {claim}"),
            false,
        )
    },
    plot: Some(Plot::framed_by(|figure, size| Viewport {
        x: Range::repaired(-0.16, 1.08),
        y: profile(figure).heights.padded(0.2, 0.2),
        size,
    })),
    layers: &[(&SECTION, draw_section)],
    ..ON_SHAPE
};

/// What the chord adds to a scene.
#[derive(Clone)]
struct Placing {
    ends: Option<[Point; 2]>,
    /// The position s along it.
    share: f64,
}

impl Default for Placing {
    fn default() -> Self {
        Self { ends: None, share: 0.5 }
    }
}

pub(super) static ENDS: Key = Key::new("chord", Phase::View, read_ends, |scene| {
    scene.part::<Placing>().ends.map(|[a, b]| values::write_numbers(&[&a[..], &b[..]].concat()))
});

pub(super) static SHARE: Key = Key::new(
    "s",
    Phase::View,
    |scene, text| match values::number(text)? {
        share @ 0.0..=1.0 => store(&mut scene.part_mut::<Placing>().share, share),
        _ => Err("The position along a chord runs from 0 to 1.".into()),
    },
    |scene| values::unless_usual(scene.part::<Placing>().share, 0.5),
);

fn read_ends(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let ends = values::exactly(2 * dimension(scene), "one end, then the other", text)?;
    let (a, b) = ends.split_at(dimension(scene));
    store(&mut scene.part_mut::<Placing>().ends, Some([Point::new(a), Point::new(b)]))
}

pub(super) fn follow(scene: &mut Scene, change: &mut Change) {
    if is_new_problem(scene, change) && !change.took(&ENDS) {
        scene.part_mut::<Placing>().ends = None;
    }
}

/// An end's name, which must not be a variable's too.
fn name(figure: &Figure, index: usize) -> &'static str {
    let is_taken = objective(figure).variables().iter().any(|name| name == "a" || name == "b");
    (if is_taken { ["p", "q"] } else { ["a", "b"] })[index]
}

fn ends(figure: &Figure) -> [Point; 2] {
    let round =
        |(range, share): (&Range, f64)| snap(range.at(share), round_step(range.width() / 30.0));
    let usual = |shares: [f64; 2]| window(figure).iter().zip(shares).map(round).collect();
    figure.part::<Placing>().ends.unwrap_or_else(|| [usual([0.2, 0.3]), usual([0.7, 0.75])])
}

fn values(figure: &Figure) -> [f64; 2] {
    ends(figure).map(|end| objective(figure).value(&end))
}

/// The objective against s, from one end to the other.
fn profile(figure: &Figure) -> Rc<Profile> {
    let [a, b] = ends(figure);
    per_objective(figure, (a, b), &|| {
        Profile::along(objective(figure), a, b - a, Range::repaired(0.0, 1.0))
    })
}

/// The heights of the chord and of the objective at the share s.
pub(super) fn heights(figure: &Figure) -> [f64; 2] {
    let ([a, b], [from, to], s) = (ends(figure), values(figure), figure.part::<Placing>().share);
    [(1.0 - s) * from + s * to, objective(figure).value(&(a * (1.0 - s) + b * s))]
}

fn move_end(figure: &mut Figure, index: usize, to: Xy) {
    let mut ends = ends(figure);
    ends[index] = point_under(figure, to);
    figure.part_mut::<Placing>().ends = Some(ends);
}

/// A press takes the nearer end.
fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let distances = ends(figure).map(|end| (end - point_under(figure, at)).norm());
    let index = usize::from(distances[1] < distances[0]);
    move_end(figure, index, at);
    Some(Drag::new(index, move_end))
}

fn search(figure: &mut Figure) {
    let objective = objective(figure);
    match convexity::violating_chord(objective, &visible_window(figure)) {
        Some(ends) => {
            let share = snap(Chord::test(objective, ends).worst_share, 0.01);
            figure.part_mut::<Placing>().share = share;
            figure.part_mut::<Placing>().ends = Some(ends);
        }
        None => figure.notify(&CHORD, "No violation found in this view."),
    }
}

/// A claim, and the evidence for it.
fn claim(figure: &Figure) -> (Tone, &'static str, &'static str) {
    let objective = objective(figure);
    let chord = Chord::test(objective, ends(figure));
    match (convexity::proof(objective), figure.notice(&CHORD)) {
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
    let ([chord, value], share) = (heights(figure), figure.part::<Placing>().share);
    let is_rounding = (chord - value).abs() <= 1e-13 * chord.abs().max(value.abs());
    let gap = if is_rounding { 0.0 } else { chord - value };
    let (tone, claim, evidence) = claim(figure);
    html! {
        (figure.slider("Position s", &SHARE, [0.0, 1.0, 0.01], share, &short(share)))
        (widgets::readings(&[
            ("Chord", Tone::Accent, short(chord)),
            ("Objective", Tone::Curve, short(value)),
            ("Gap", if gap < 0.0 { Tone::Warning } else { Tone::Theory }, short(gap)),
        ]))
        @if !hides_verdict(figure) { p.note.claim aria-live="off" { b class=(tone.class()) { (claim) } " " (evidence) } }
        @if figure.shows(&figure::tools::TOOLS) { div.row { (figure.button("Find a violating chord", &SEARCH, "")) } }
    }
}

/// Draws the chord and its gap on a plot where the share s lies at `position(s)`.
fn draw_gap(figure: &Figure, overlay: &mut Overlay, position: &dyn Fn(f64) -> f64) {
    let [from, to] = values(figure);
    let on_chord = |s: f64| xy(position(s), (1.0 - s) * from + s * to);
    let is_above = |at: &Xy| at.y > on_chord(at.x).y;
    for piece in profile(figure).curve.split(|at| !at.is_finite()) {
        for stretch in piece.chunk_by(|a, b| is_above(a) == is_above(b)) {
            let mut corners: Vec<Xy> = stretch.iter().map(|at| xy(position(at.x), at.y)).collect();
            corners.extend([stretch[stretch.len() - 1], stretch[0]].map(|at| on_chord(at.x)));
            let inks = [Tone::Theory.faded(0.2), Tone::Warning.faded(0.3)];
            overlay.area(&corners, inks[usize::from(is_above(&stretch[0]))]);
        }
    }
    overlay.line(&[on_chord(0.0), on_chord(1.0)], Tone::Accent.pen(2.0));
    let (marks, x) = (heights(figure), position(figure.part::<Placing>().share));
    let [upper, lower] = marks.map(|height| xy(x, height));
    let is_violated = marks[1] - marks[0] > 1e-9 * overlay.view.y.width();
    overlay.line(&[upper, lower], if is_violated { Tone::Warning } else { Tone::Theory }.pen(1.5));
    overlay.symbol(lower, Shape::Circle, 3.5, Tone::Curve);
    overlay.symbol(upper, Shape::Circle, 3.5, Tone::Accent);
    if is_violated {
        overlay.label(lower, xy(0.0, -1.0), "above the chord", Tone::Warning);
    }
}

fn draw_ends(figure: &Figure, overlay: &mut Overlay) {
    for (index, (end, value)) in ends(figure).iter().zip(values(figure)).enumerate() {
        let at = on_plot(end, if value.is_finite() { value } else { overlay.view.y.centre() });
        let label = format!("End {} of the chord, at {}", name(figure, index), number::point(end));
        overlay.handle(at, label, Drag::new(index, move_end));
        let pixel = overlay.view.handle_pixel(at) - xy(0.0, 5.0);
        let text = format!("{} = {}", name(figure, index), number::point(end));
        overlay.urgent_label(pixel, xy(0.0, -1.0), &text, Tone::Accent);
    }
}

fn draw_on_curve(figure: &Figure, overlay: &mut Overlay) {
    let [a, b] = ends(figure);
    draw_gap(figure, overlay, &|s| a[0] + s * (b[0] - a[0]));
    draw_ends(figure, overlay);
}

pub fn draw_on_map(figure: &Figure, overlay: &mut Overlay) {
    let [a, b] = ends(figure).map(|end| Xy::of(&end));
    overlay.line(&[a, b], Tone::Accent.pen(2.0));
    overlay.symbol(a.towards(b, figure.part::<Placing>().share), Shape::Circle, 3.5, Tone::Accent);
    draw_ends(figure, overlay);
}

fn draw_section(figure: &Figure, overlay: &mut Overlay) {
    axes::plain(overlay, ["s", &letter(figure)], true);
    draw_profile(overlay, &profile(figure));
    draw_gap(figure, overlay, &|s| s);
    for (index, value) in values(figure).into_iter().enumerate() {
        overlay.symbol(xy(index as f64, value), Shape::Circle, 4.5, Tone::Accent);
        overlay.label(xy(index as f64, value), xy(0.0, -1.0), name(figure, index), Tone::Accent);
    }
}
