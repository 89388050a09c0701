//! The margins of a given line: functional, geometric, normalised and soft.

use super::writing::{equals, list, pair, sum};
use super::{Dice, Kind};
use crate::practice::question::{Part, Question};
use math::geometry::{Range, Xy, xy};
use models::svm::{Classes, Line};

pub const BOTH: Kind = Kind {
    name: "margins",
    title: "Both margins",
    summary: "One is a score, and one is a distance.",
    lesson: 1,
    make: both,
};

pub const NORMALISE: Kind = Kind {
    name: "normalise",
    title: "Fix the scale",
    summary: "Normalise a line, and measure its band.",
    lesson: 1,
    make: normalise,
};

pub const SLACK: Kind = Kind {
    name: "slack",
    title: "The price of slack",
    summary: "Add up the soft-margin objective.",
    lesson: 1,
    make: slack,
};

/// A scene of the points, framed with room for a band.
pub(super) fn plane(classes: &Classes) -> String {
    let row = |(index, at): (usize, &Xy)| format!("{},{},{}", at.x, at.y, classes.label(index));
    let rows: Vec<String> = classes.points.iter().enumerate().map(row).collect();
    let [across, up] = [0, 1].map(|axis| {
        let range = Range::holding(
            classes.points.iter().flat_map(|at| [-2.0, 2.0].map(|room| [at.x, at.y][axis] + room)),
        );
        format!("{},{}", range.low(), range.high())
    });
    format!("points={}&frame={across},{up}", rows.join(";"))
}

pub(super) fn describe_classes(classes: &Classes) -> String {
    let [positive, negative] = [true, false].map(|class| listed_points(&classes.members(class)));
    format!("The label is $+1$ at {positive}, and $−1$ at {negative}.")
}

pub(super) fn describe_line(line: Line) -> String {
    say!("$w = ({x}, {y})$ and $b = {b}$", x = line.w.x, y = line.w.y, b = line.b)
}

pub(super) fn line_setting(line: Line) -> String {
    say!("line={x},{y},{b}", x = line.w.x, y = line.w.y, b = line.b)
}

fn figure(classes: &Classes, line: Line, show: &str) -> String {
    format!("{}&{}&show=line,{show}&hide=best,contest,edit", plane(classes), line_setting(line))
}

fn listed_points(points: &[Xy]) -> String {
    list(&points.iter().map(|&at| format!("${}$", pair(at))).collect::<Vec<_>>())
}

fn listed(numbers: &[f64]) -> String {
    list(&numbers.iter().map(|&number| say!("${number}$", number)).collect::<Vec<_>>())
}

/// A line whose normal has a whole length.
fn whole_line(dice: &mut Dice) -> Line {
    let w = dice.pick(&[xy(3.0, 4.0), xy(4.0, 3.0), xy(6.0, 8.0), xy(8.0, 6.0)]);
    Line { w: xy(w.x * dice.sign(), w.y * dice.sign()), b: dice.nonzero(9) }
}

fn grid_point(dice: &mut Dice) -> Xy {
    xy(dice.whole(-3, 3), dice.whole(-3, 3))
}

/// Three different points.
fn triple(dice: &mut Dice) -> Vec<Xy> {
    loop {
        let [p, q, r] = [(); 3].map(|()| grid_point(dice));
        if p != q && q != r && r != p {
            return vec![p, q, r];
        }
    }
}

fn both(dice: &mut Dice) -> Question {
    let (line, label, k) = (whole_line(dice), dice.sign(), dice.pick(&[2.0, 3.0, 10.0]));
    let (length, at) = (
        line.w.dot(line.w).sqrt(),
        loop {
            let at = grid_point(dice);
            if (0.4..=2.0).contains(&(line.score(at).abs() / line.w.dot(line.w).sqrt())) {
                break at;
            }
        },
    );
    let classes = Classes { points: vec![at], is_positive: vec![label > 0.0] };
    let (score, functional) = (line.score(at), classes.functional_margin(line));
    let geometric = functional / length;
    let (named, point, sign) = (describe_line(line), pair(at), if label > 0.0 { "+" } else { "−" });
    let side = if functional > 0.0 { "on its own side" } else { "on the wrong side" };
    Question {
        given: format!("A line has {named}. The point $x = {point}$ has the label $y = {sign}1$."),
        parts: vec![
            Part::number(
                "What is the point's functional margin?",
                functional,
                "It is $y(w ⋅ x + b)$.",
                &[
                    (
                        -functional,
                        "Check the sign. Multiply the score by the label: the margin is negative on the wrong side.",
                    ),
                    (label * (score - line.b), "You left out $b$."),
                    (
                        geometric,
                        "That is the geometric margin. The functional one is not divided by $‖w‖$.",
                    ),
                ],
            ),
            Part::number(
                "What is its geometric margin?",
                geometric,
                "Divide the functional margin by $‖w‖$.",
                &[
                    (-geometric, "It has the same sign as the functional margin."),
                    (
                        functional / (length * length),
                        "You divided by $‖w‖^2$. Take the square root.",
                    ),
                    (
                        functional / (line.w.x.abs() + line.w.y.abs()),
                        "The length of $w$ comes from Pythagoras, and is not the sum of its parts.",
                    ),
                    (functional, "That is the functional margin. Divide it by $‖w‖$."),
                ],
            ),
            Part::number(
                say!("Multiply $w$ and $b$ by ${k}$. What is the geometric margin now?", k),
                geometric,
                "Has the line moved?",
                &[
                    (k * geometric, "The score grows, but $‖w‖$ grows by just as much."),
                    (geometric / k, "$‖w‖$ grows, but the score grows by just as much."),
                    (
                        k * functional,
                        "That is the new functional margin. Divide it by the new $‖w‖$.",
                    ),
                ],
            ),
        ],
        solution: vec![
            say!(
                "The score is ${w1} × {x1:#} + {w2:#} × {x2:#} + {b:#} = {score}$. Times the label, that is a functional margin of ${functional}$, so the point is {side}.",
                w1 = line.w.x,
                x1 = at.x,
                w2 = line.w.y,
                x2 = at.y,
                b = line.b,
                score,
                functional
            ),
            say!(
                "Since $‖w‖ = {length}$, the geometric margin is ${functional}/{length} = {geometric}$.",
                length,
                functional,
                geometric
            ),
            say!(
                "Scaling by ${k}$ gives ${top}/{bottom} = {geometric}$ again. It is the same line, at the same distance.",
                k,
                top = k * functional,
                bottom = k * length,
                geometric
            ),
        ],
        scene: figure(&classes, line, "margins"),
    }
}

fn normalise(dice: &mut Dice) -> Question {
    let line = whole_line(dice);
    let classes = loop {
        let points = triple(dice);
        let classes = Classes {
            is_positive: points.iter().map(|&at| line.score(at) > 0.0).collect(),
            points,
        };
        let has_both = classes.is_positive.contains(&true) && classes.is_positive.contains(&false);
        if has_both && [2.0, 4.0, 5.0, 8.0, 10.0].contains(&classes.functional_margin(line)) {
            break classes;
        }
    };
    let (margins, least) = (classes.functional_margins(line), classes.functional_margin(line));
    let (length, k) = (line.w.dot(line.w).sqrt(), 1.0 / least);
    let width = 2.0 / (k * length);
    let points = listed_points(&classes.points);
    let margins_text = listed(&margins);
    Question {
        given: format!(
            "{} The line with {} separates them.",
            describe_classes(&classes),
            describe_line(line)
        ),
        parts: vec![
            Part::number(
                "What is the functional margin of the whole data set?",
                least,
                "Work out $y(w ⋅ x + b)$ for each point, and take the least.",
                &[
                    (
                        margins.iter().copied().fold(0.0, f64::max),
                        "That is the greatest of the three. The data set's margin is the least.",
                    ),
                    (least / length, "That is the geometric margin. Do not divide by $‖w‖$ yet."),
                ],
            ),
            Part::number(
                "Which $k$ gives $(kw, kb)$ a functional margin of 1?",
                k,
                "Scaling by $k$ multiplies every functional margin by $k$.",
                &[
                    (least, "That makes the margin larger still. Divide by it."),
                    (
                        1.0 / length,
                        "That makes $‖w‖ = 1$. Here it is the functional margin that must be 1.",
                    ),
                ],
            ),
            Part::number(
                "After that scaling, how wide is the band between the scores $−1$ and $+1$?",
                width,
                "It is $2/‖kw‖$.",
                &[
                    (
                        width / 2.0,
                        "That is the margin, from the line to one edge. The band is twice as wide.",
                    ),
                    (2.0 / length, "That uses the old $w$. Scale it by $k$ first."),
                ],
            ),
        ],
        solution: vec![
            say!(
                "At {points} the functional margins are {margins_text}. The least is ${least}$.",
                least
            ),
            say!(
                "So $k = 1/{least} = {k}$, and $‖kw‖ = {k} × {length} = {scaled}$.",
                least,
                k,
                length,
                scaled = k * length
            ),
            format!(
                "The band's width is $2/‖kw‖ {}$. Another line may have a wider one.",
                equals(width)
            ),
        ],
        scene: figure(&classes, line.scaled(k), "scale"),
    }
}

fn slack(dice: &mut Dice) -> Question {
    let w = dice.pick(&[xy(0.5, 0.5), xy(1.0, 0.5), xy(0.5, 1.0), xy(1.0, 1.0)]);
    let line = Line { w: xy(w.x, w.y * dice.sign()), b: dice.whole(-1, 1) };
    let c = dice.pick(&[0.5, 2.0, 3.0, 10.0]);
    let (classes, margins) = loop {
        let classes =
            Classes { points: triple(dice), is_positive: vec![true, dice.sign() > 0.0, false] };
        let margins = classes.functional_margins(line);
        if margins[0] < 1.0
            && margins[2] > 1.0
            && margins.iter().all(|&margin| margin >= -1.5 && margin != 0.0)
        {
            break (classes, margins);
        }
    };
    let slacks: Vec<f64> = margins.iter().map(|margin| (1.0 - margin).max(0.0)).collect();
    let (total, half_square) = (slacks.iter().sum::<f64>(), w.dot(w) / 2.0);
    let (objective, first) = (half_square + c * total, pair(classes.points[0]));
    let score = sum(&[(line.w.x, "x_1"), (line.w.y, "x_2"), (line.b, "")]);
    let (classes_text, named) = (describe_classes(&classes), describe_line(line));
    let (margins_text, slacks_text) = (listed(&margins), listed(&slacks));
    Question {
        given: say!("{classes_text} A line has {named}, and the price of slack is $C = {c}$.", c),
        parts: vec![
            Part::number(
                format!("What is the slack of the point ${first}$?"),
                slacks[0],
                "Slack is how far the functional margin falls short of 1.",
                &[
                    (
                        0.0,
                        "Every point with a functional margin below 1 has slack, even on its own side.",
                    ),
                    (margins[0], "That is its functional margin. Slack is 1 minus that."),
                    (-slacks[0], "Check the sign. Slack is never negative."),
                    (
                        -margins[0],
                        "Slack is measured to the edge of the band, where the margin is 1, and not to the line.",
                    ),
                ],
            ),
            Part::number(
                "What is the total slack of the three points?",
                total,
                "Add up $max(0, 1 − y(w ⋅ x + b))$ over the points.",
                &[
                    (
                        3.0 - margins.iter().sum::<f64>(),
                        "A point beyond the band has no slack. It earns no credit.",
                    ),
                    (slacks[0], "Another point falls short of 1 too."),
                ],
            ),
            Part::number(
                "What is the soft-margin objective for this line?",
                objective,
                "Add $½‖w‖^2$ to $C$ times the total slack.",
                &[
                    (objective + half_square, "You have lost the half in $½‖w‖^2$."),
                    (half_square + total, "The slack has to be multiplied by $C$."),
                    (c * total, "That is the price of the slack alone. Add $½‖w‖^2$."),
                ],
            ),
        ],
        solution: vec![
            format!(
                "The score is ${score}$. Times the labels, the functional margins are {margins_text}."
            ),
            say!("Their shortfalls from 1 are {slacks_text}, which add up to ${total}$.", total),
            say!(
                "With $½‖w‖^2 = {half_square}$, the objective is ${half_square} + {c} × {total} = {objective}$.",
                half_square,
                c,
                total,
                objective
            ),
        ],
        scene: figure(&classes, line, "scale,margins"),
    }
}
