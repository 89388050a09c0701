//! The chord test for convexity, worked out and found by hand.

use super::writing::{around, offset, polish, sum};
use super::{Dice, Question, parse};
use crate::question::{Handle, Mark};
use analysis::landscape::convexity::Chord;
use formula::Objective;
use math::geometry::Point;

pub fn gap(dice: &mut Dice, question: &mut Question) {
    let (sign, linear, half) = (dice.sign(), dice.nonzero(6), dice.whole(1, 2));
    let middle = dice.sign() * dice.whole(half as i32, 2);
    let (a, b, window) = (middle - half, middle + half, around(middle, half + 1.0));
    let formula = format!("J(w) = {}", sum(&[(sign, "w^3"), (linear, "w")]));
    question.given = format!("A chord joins the points of ${formula}$ at $w = {a}$ and $w = {b}$.");
    question.scene =
        format!("f={formula}&chord={a},{b}&rate=0.01&window={window}&show=chord&hide=start");
    let objective = parse(&formula);
    let [from, curve, to] = [a, middle, b].map(|w| objective.value(&[w]));
    let chord = from.midpoint(to);

    let part = question.number("How high is the chord at its midpoint?", chord);
    part.hint = "Take the mean of $J$ at the two ends.";
    part.slip(
        curve,
        "That is the height of the curve. The chord is the straight line between the ends.",
    );
    part.slip(from + to, "That is the sum of the two heights. Halve it.");
    part.slip(middle, "That is the midpoint's $w$. Give its height.");

    let part = question.number("How high is the curve at the same $w$?", curve);
    part.hint = "Put the mean of the two ends into $J$.";
    part.slip(chord, "That is the chord again. Take the mean of the ends first, then apply $J$.");
    part.slip(curve - 2.0 * sign * middle.powi(3), "Check the sign of the cube.");

    let options = [
        ("It is convex", "No single chord can prove that. Every chord would have to pass."),
        ("It is not convex", "That needs the curve to be above the chord, and here it is below."),
        (
            "This comparison does not settle it",
            "Compare them again. One place where the curve is above a chord does settle it.",
        ),
    ];
    let finding = if curve > chord { 1 } else { 2 };
    question.choice("What do these two numbers alone show about $J$?", &options, finding);

    let reason = if curve > chord {
        "The curve is above the chord, and one such chord proves that $J$ is not convex."
    } else {
        "The curve is below the chord here, which proves nothing: every chord must pass. In fact a cubic is never convex, as a chord on the other side of 0 shows."
    };
    question.solution = vec![
        format!(
            "The ends are at the heights ${from}$ and ${to}$, so the chord's midpoint is at $({from} + {to})/2 = {chord}$."
        ),
        format!("The curve is at $J({middle}) = {curve}$."),
        reason.into(),
    ];
}

/// Almost any chord across the hump fails, so asking for a short one leaves the reader to find
/// where the curve bends down.
fn judge_chord(objective: &Objective, a: f64, b: f64) -> Mark {
    let apart = (a - b).abs();
    if !Chord::test(objective, [Point::new(&[a]), Point::new(&[b])]).violates {
        Mark::Wrong(
            "The curve never rises above this chord. Look for a stretch where it bends down."
                .into(),
        )
    } else if apart > 1.0 + 1e-9 {
        Mark::Wrong(polish(&format!(
            "The curve does rise above this chord, but its ends are ${apart}$ apart. Bring them within 1."
        )))
    } else {
        Mark::Right
    }
}

pub fn violation(dice: &mut Dice, question: &mut Question) {
    let (centre, depth, tilt) = (dice.nonzero(4), dice.whole(3, 5), dice.nonzero(2));
    let (side, shifted, window) = (dice.sign(), offset(centre), around(centre, 2.4));
    let (fourth, square) = (format!("{shifted}^4"), format!("{shifted}^2"));
    let formula = format!("J(w) = {}", sum(&[(1.0, &fourth), (-depth, &square), (tilt, "w")]));
    let figure = |[a, b]: [f64; 2]| {
        format!("f={formula}&chord={a},{b}&rate=0.01&window={window}&show=chord&hide=start,tools")
    };
    let (first, [a, b]) = ([centre + side, centre + 2.0 * side], [centre - 0.5, centre + 0.5]);
    question.given =
        format!("The objective ${formula}$ is not convex, so it rises above some of its chords.");
    question.scene = figure([a, b]);
    let objective = parse(&formula);
    let [from, curve, to] = [a, centre, b].map(|w| objective.value(&[w]));

    let handle = Handle {
        scene: figure(first),
        key: "chord",
        on_paper: "Give the ends of such a chord, no more than 1 apart in $w$.",
        judge: Box::new(move |ends| judge_chord(&objective, ends[0], ends[1])),
    };
    let ask = "Drag the ends to make such a chord, with its ends no more than 1 apart in $w$.";
    question.moved(ask, handle, &[a, b], &[&first, &[centre - 1.2, centre + 1.2]]);

    let (bend, chord) = (2.0 * depth, from.midpoint(to));
    question.solution = vec![
        format!(
            "A short chord fails where the curve bends down. Here $J″(w) = 12{square} − {bend}$, which is negative around $w = {centre}$."
        ),
        format!(
            "Take the ends ${a}$ and ${b}$. Halfway between them the chord is at ${chord}$, and the curve is above it, at ${curve}$."
        ),
    ];
}
