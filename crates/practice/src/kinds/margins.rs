//! The margins of a given line: functional, geometric, normalised and soft.

use super::writing::{equals, list, pair, sum};
use super::{Dice, Question};
use math::geometry::{Range, Xy, xy};
use models::svm::{Classes, Line};

/// A scene of the points, framed with room for a band.
pub fn plane(classes: &Classes) -> String {
    let row = |(index, at): (usize, &Xy)| format!("{},{},{}", at.x, at.y, classes.label(index));
    let rows: Vec<String> = classes.points.iter().enumerate().map(row).collect();
    let ends = |axis: fn(&Xy) -> f64| {
        let range =
            Range::holding(classes.points.iter().flat_map(|at| [axis(at) - 2.0, axis(at) + 2.0]));
        format!("{},{}", range.low(), range.high())
    };
    format!("points={}&frame={},{}", rows.join(";"), ends(|at| at.x), ends(|at| at.y))
}

pub fn plane_with_line(classes: &Classes, Line { w, b }: Line) -> String {
    format!("{}&line={},{},{b}", plane(classes), w.x, w.y)
}

pub fn describe_classes(classes: &Classes) -> String {
    let members = |class| list(classes.members(class).into_iter().map(pair));
    format!("The label is $+1$ at {}, and $−1$ at {}.", members(true), members(false))
}

pub fn describe_line(line: Line) -> String {
    format!("$w = {}$ and $b = {}$", pair(line.w), line.b)
}

fn figure(classes: &Classes, line: Line, show: &str) -> String {
    format!("{}&show=line,{show}&hide=best,contest,edit", plane_with_line(classes, line))
}

fn list_numbers(numbers: &[f64]) -> String {
    list(numbers.iter().map(f64::to_string))
}

/// A line, and the length of its normal, which is whole.
fn whole_line(dice: &mut Dice) -> (Line, f64) {
    let w = dice.pick(&[xy(3.0, 4.0), xy(4.0, 3.0), xy(6.0, 8.0), xy(8.0, 6.0)]);
    (Line { w: xy(w.x * dice.sign(), w.y * dice.sign()), b: dice.nonzero(9) }, w.dot(w).sqrt())
}

pub fn grid_point(dice: &mut Dice) -> Xy {
    xy(dice.whole(-3, 3), dice.whole(-3, 3))
}

/// Three different points.
fn triple(dice: &mut Dice) -> Vec<Xy> {
    loop {
        let (p, q, r) = (grid_point(dice), grid_point(dice), grid_point(dice));
        if p != q && q != r && r != p {
            return vec![p, q, r];
        }
    }
}

pub fn both(dice: &mut Dice, question: &mut Question) {
    let ((line, length), label, k) = (whole_line(dice), dice.sign(), dice.pick(&[2.0, 3.0, 10.0]));
    let at = loop {
        let at = grid_point(dice);
        if (0.4..=2.0).contains(&(line.score(at).abs() / length)) {
            break at;
        }
    };
    let classes = Classes { points: vec![at], is_positive: vec![label > 0.0] };
    let (named, point, sign) = (describe_line(line), pair(at), if label > 0.0 { "+" } else { "−" });
    question.given =
        format!("A line has {named}. The point $x = {point}$ has the label $y = {sign}1$.");
    question.scene = figure(&classes, line, "margins");
    let (Line { w, b }, score, functional) =
        (line, line.score(at), classes.functional_margin(line));
    let (geometric, new_functional, new_length) = (functional / length, k * functional, k * length);

    let part = question.number("What is the point's functional margin?", functional);
    part.hint = "It is $y(w ⋅ x + b)$.";
    part.slip(-functional, "Check the sign. Multiply the score by the label: the margin is negative on the wrong side.");
    part.slip(label * (score - b), "You left out $b$.");
    part.slip(
        geometric,
        "That is the geometric margin. The functional one is not divided by $‖w‖$.",
    );

    let part = question.number("What is its geometric margin?", geometric);
    part.hint = "Divide the functional margin by $‖w‖$.";
    part.slip(-geometric, "It has the same sign as the functional margin.");
    part.slip(geometric / length, "You divided by $‖w‖^2$. Take the square root.");
    part.slip(
        functional / (w.x.abs() + w.y.abs()),
        "The length of $w$ comes from Pythagoras, and is not the sum of its parts.",
    );
    part.slip(functional, "That is the functional margin. Divide it by $‖w‖$.");

    let ask = format!("Multiply $w$ and $b$ by ${k}$. What is the geometric margin now?");
    let part = question.number(&ask, geometric);
    part.hint = "Has the line moved?";
    part.slip(k * geometric, "The score grows, but $‖w‖$ grows by just as much.");
    part.slip(geometric / k, "$‖w‖$ grows, but the score grows by just as much.");
    part.slip(new_functional, "That is the new functional margin. Divide it by the new $‖w‖$.");

    let terms = format!("{} × {} + {} × {} + {b}", w.x, at.x, w.y, at.y);
    let side = if functional > 0.0 { "on its own side" } else { "on the wrong side" };
    question.solution = vec![
        format!(
            "The score is ${terms} = {score}$. Times the label, that is a functional margin of ${functional}$, so the point is {side}."
        ),
        format!(
            "Since $‖w‖ = {length}$, the geometric margin is ${functional}/{length} = {geometric}$."
        ),
        format!(
            "Scaling by ${k}$ gives ${new_functional}/{new_length} = {geometric}$ again. It is the same line, at the same distance."
        ),
    ];
}

pub fn normalise(dice: &mut Dice, question: &mut Question) {
    let (line, length) = whole_line(dice);
    let classes = loop {
        let points = triple(dice);
        let is_positive: Vec<bool> = points.iter().map(|&at| line.score(at) > 0.0).collect();
        let has_both = is_positive.contains(&true) && is_positive.contains(&false);
        let classes = Classes { points, is_positive };
        if has_both && [2.0, 4.0, 5.0, 8.0, 10.0].contains(&classes.functional_margin(line)) {
            break classes;
        }
    };
    let (margins, least) = (classes.functional_margins(line), classes.functional_margin(line));
    let (k, new_length, width) = (1.0 / least, length / least, 2.0 * least / length);
    let (labelled, named) = (describe_classes(&classes), describe_line(line));
    question.given = format!("{labelled} The line with {named} separates them.");
    question.scene = figure(&classes, line.scaled(k), "scale");

    let greatest = margins.iter().copied().fold(0.0, f64::max);
    let part = question.number("What is the functional margin of the whole data set?", least);
    part.hint = "Work out $y(w ⋅ x + b)$ for each point, and take the least.";
    part.slip(greatest, "That is the greatest of the three. The data set's margin is the least.");
    part.slip(least / length, "That is the geometric margin. Do not divide by $‖w‖$ yet.");

    let part = question.number("Which $k$ gives $(kw, kb)$ a functional margin of 1?", k);
    part.hint = "Scaling by $k$ multiplies every functional margin by $k$.";
    part.slip(least, "That makes the margin larger still. Divide by it.");
    part.slip(
        1.0 / length,
        "That makes $‖w‖ = 1$. Here it is the functional margin that must be 1.",
    );

    let ask = "After that scaling, how wide is the band between the scores $−1$ and $+1$?";
    let part = question.number(ask, width);
    part.hint = "It is $2/‖kw‖$.";
    part.slip(
        width / 2.0,
        "That is the margin, from the line to one edge. The band is twice as wide.",
    );
    part.slip(2.0 / length, "That uses the old $w$. Scale it by $k$ first.");

    let (points, margins) = (list(classes.points.into_iter().map(pair)), list_numbers(&margins));
    question.solution = vec![
        format!("At {points} the functional margins are {margins}. The least is ${least}$."),
        format!("So $k = 1/{least} = {k}$, and $‖kw‖ = {k} × {length} = {new_length}$."),
        format!(
            "The band's width is $2/‖kw‖ {}$. Another line may have a wider one.",
            equals(width)
        ),
    ];
}

pub fn slack(dice: &mut Dice, question: &mut Question) {
    let w = dice.pick(&[xy(0.5, 0.5), xy(1.0, 0.5), xy(0.5, 1.0), xy(1.0, 1.0)]);
    let line = Line { w: xy(w.x, w.y * dice.sign()), b: dice.whole(-1, 1) };
    let c = dice.pick(&[0.5, 2.0, 3.0, 10.0]);
    let (classes, margins) = loop {
        let classes =
            Classes { points: triple(dice), is_positive: vec![true, dice.sign() > 0.0, false] };
        let margins = classes.functional_margins(line);
        let are_clear = margins.iter().all(|&margin| margin >= -1.5 && margin != 0.0);
        if are_clear && margins[0] < 1.0 && margins[2] > 1.0 {
            break (classes, margins);
        }
    };
    let (labelled, named) = (describe_classes(&classes), describe_line(line));
    question.given = format!("{labelled} A line has {named}, and the price of slack is $C = {c}$.");
    question.scene = figure(&classes, line, "scale,margins");
    let slacks: Vec<f64> = margins.iter().map(|margin| (1.0 - margin).max(0.0)).collect();
    let (total, half_square) = (slacks.iter().sum::<f64>(), w.dot(w) / 2.0);
    let objective = half_square + c * total;

    let ask = format!("What is the slack of the point ${}$?", pair(classes.points[0]));
    let part = question.number(&ask, slacks[0]);
    part.hint = "Slack is how far the functional margin falls short of 1.";
    part.slip(0.0, "Every point with a functional margin below 1 has slack, even on its own side.");
    part.slip(margins[0], "That is its functional margin. Slack is 1 minus that.");
    part.slip(-slacks[0], "Check the sign. Slack is never negative.");
    part.slip(
        -margins[0],
        "Slack is measured to the edge of the band, where the margin is 1, and not to the line.",
    );

    let with_credit = 3.0 - margins.iter().sum::<f64>();
    let part = question.number("What is the total slack of the three points?", total);
    part.hint = "Add up $max(0, 1 − y(w ⋅ x + b))$ over the points.";
    part.slip(with_credit, "A point beyond the band has no slack. It earns no credit.");
    part.slip(slacks[0], "Another point falls short of 1 too.");

    let part = question.number("What is the soft-margin objective for this line?", objective);
    part.hint = "Add $½‖w‖^2$ to $C$ times the total slack.";
    part.slip(objective + half_square, "You have lost the half in $½‖w‖^2$.");
    part.slip(half_square + total, "The slack has to be multiplied by $C$.");
    part.slip(c * total, "That is the price of the slack alone. Add $½‖w‖^2$.");

    let score = sum(&[(line.w.x, "x_1"), (line.w.y, "x_2"), (line.b, "")]);
    let (margins, slacks) = (list_numbers(&margins), list_numbers(&slacks));
    question.solution = vec![
        format!("The score is ${score}$. Times the labels, the functional margins are {margins}."),
        format!("Their shortfalls from 1 are {slacks}, which add up to ${total}$."),
        format!(
            "With $½‖w‖^2 = {half_square}$, the objective is ${half_square} + {c} × {total} = {objective}$."
        ),
    ];
}
