//! The chord test for convexity, worked out and found by hand.

use super::writing::{offset, sum};
use super::{Dice, Kind, parse};
use crate::practice::question::{Handle, Mark, Part, Question};
use analysis::landscape::convexity::Chord;
use formula::Objective;
use math::geometry::Point;

pub const GAP: Kind = Kind {
    name: "chord-test",
    title: "Test a chord",
    summary: "What one chord can and cannot prove.",
    lesson: 0,
    make: gap,
};

pub const VIOLATION: Kind = Kind {
    name: "violation",
    title: "Find a violating chord",
    summary: "Drag a chord until convexity fails.",
    lesson: 0,
    make: violation,
};

fn gap(dice: &mut Dice) -> Question {
    const FINDINGS: &[&str] =
        &["It is convex", "It is not convex", "This comparison does not settle it"];
    let (sign, linear, half) = (dice.sign(), dice.nonzero(6), dice.whole(1, 2));
    let middle = dice.sign() * dice.whole(half as i32, 2);
    let (a, b) = (middle - half, middle + half);
    let formula = format!("J(w) = {}", sum(&[(sign, "w^3"), (linear, "w")]));
    let scene = say!(
        "f={formula}&chord={a},{b}&rate=0.01&window={low},{high}&show=chord&hide=start",
        a,
        b,
        low = a - 1.0,
        high = b + 1.0
    );
    let objective = parse(&formula);
    let [from, curve, to] = [a, middle, b].map(|w| objective.value(&[w]));
    let chord = from.midpoint(to);
    let (finding, reason) = match curve > chord {
        true => {
            (1, "The curve is above the chord, and one such chord proves that $J$ is not convex.")
        }
        false => (
            2,
            "The curve is below the chord here, which proves nothing: every chord must pass. In fact a cubic is never convex, as a chord on the other side of 0 shows.",
        ),
    };
    Question {
        given: say!("A chord joins the points of ${formula}$ at $w = {a}$ and $w = {b}$.", a, b),
        parts: vec![
            Part::number(
                "How high is the chord at its midpoint?",
                chord,
                "Take the mean of $J$ at the two ends.",
                &[
                    (
                        curve,
                        "That is the height of the curve. The chord is the straight line between the ends.",
                    ),
                    (from + to, "That is the sum of the two heights. Halve it."),
                    (middle, "That is the midpoint's $w$. Give its height."),
                ],
            ),
            Part::number(
                "How high is the curve at the same $w$?",
                curve,
                "Put the mean of the two ends into $J$.",
                &[
                    (
                        chord,
                        "That is the chord again. Take the mean of the ends first, then apply $J$.",
                    ),
                    (curve - 2.0 * sign * middle * middle * middle, "Check the sign of the cube."),
                ],
            ),
            Part::choice(
                "What do these two numbers alone show about $J$?",
                FINDINGS,
                finding,
                &[
                    "No single chord can prove that. Every chord would have to pass.",
                    "That needs the curve to be above the chord, and here it is below.",
                    "Compare them again. One place where the curve is above a chord does settle it.",
                ],
            ),
        ],
        solution: vec![
            say!(
                "The ends are at the heights ${from}$ and ${to}$, so the chord's midpoint is at $({from} + {to:#})/2 = {chord}$.",
                from,
                to,
                chord
            ),
            say!("The curve is at $J({middle}) = {curve}$.", middle, curve),
            reason.into(),
        ],
        scene,
    }
}

/// Almost any chord across the hump fails, so asking for a short one leaves the reader to find
/// where the curve bends down.
fn judge_chord(objective: &Objective, a: f64, b: f64) -> Mark {
    let violates = Chord::test(objective, [a, b].map(|end| Point::new(&[end]))).violates;
    Mark::Wrong(match (violates, (a - b).abs() <= 1.0 + 1e-9) {
        (true, true) => return Mark::Right,
        (true, false) => say!(
            "The curve does rise above this chord, but its ends are ${apart}$ apart. Bring them within 1.",
            apart = (a - b).abs()
        ),
        (false, _) => {
            "The curve never rises above this chord. Look for a stretch where it bends down.".into()
        }
    })
}

fn violation(dice: &mut Dice) -> Question {
    let (centre, depth, tilt, side) =
        (dice.nonzero(4), dice.whole(3, 5), dice.nonzero(2), dice.sign());
    let shifted = offset(centre);
    let formula = format!(
        "J(w) = {}",
        sum(&[(1.0, &format!("{shifted}^4")), (-depth, &format!("{shifted}^2")), (tilt, "w")])
    );
    let figure = |[a, b]: [f64; 2]| {
        say!(
            "f={formula}&chord={a},{b}&rate=0.01&window={low},{high}&show=chord&hide=start,tools",
            a,
            b,
            low = centre - 2.4,
            high = centre + 2.4
        )
    };
    let (first, answer) = ([centre + side, centre + 2.0 * side], [centre - 0.5, centre + 0.5]);
    let objective = parse(&formula);
    let [from, curve, to] = [answer[0], centre, answer[1]].map(|w| objective.value(&[w]));
    let handle = Handle {
        scene: figure(first),
        key: "chord",
        on_paper: "Give the ends of such a chord, no more than 1 apart in $w$.",
        judge: Box::new(move |ends| judge_chord(&objective, ends[0], ends[1])),
    };
    let ask = "Drag the ends to make such a chord, with its ends no more than 1 apart in $w$.";
    Question {
        given: format!(
            "The objective ${formula}$ is not convex, so it rises above some of its chords."
        ),
        parts: vec![Part::moved(ask, handle, &answer, &[&first, &[centre - 1.2, centre + 1.2]])],
        solution: vec![
            say!(
                "A short chord fails where the curve bends down. Here $J″(w) = 12{shifted}^2 − {bend}$, which is negative around $w = {centre}$.",
                bend = 2.0 * depth,
                centre
            ),
            say!(
                "Take the ends ${a}$ and ${b}$. Halfway between them the chord is at ${chord}$, and the curve is above it, at ${curve}$.",
                a = answer[0],
                b = answer[1],
                chord = from.midpoint(to),
                curve
            ),
        ],
        scene: figure(answer),
    }
}
