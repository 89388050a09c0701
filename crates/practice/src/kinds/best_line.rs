//! The widest margin, worked out for three points and found by hand for six.

use super::margins::{describe_classes, describe_line, plane, plane_with_line};
use super::writing::{equals, pair};
use super::{Dice, Question};
use crate::question::{Handle, Mark, tidy};
use math::geometry::{Xy, xy};
use models::svm::{self, Classes, Line, Solution};

/// The share of the widest margin that a line placed by hand must reach.
const CLOSE_ENOUGH: f64 = 0.9;

/// Separable points, their best line, and the ends of the shortest segment between their hulls.
struct Layout {
    classes: Classes,
    best: Solution,
    positive_end: Xy,
    negative_end: Xy,
}

impl Layout {
    /// One class has a point at the origin of a lattice, and the other class comes closest to it
    /// at the gap. `own` and `other` place further points from those two ends: so many lattice
    /// steps away from the band, and so many along it.
    fn new(dice: &mut Dice, own: &[[f64; 2]], other: &[[f64; 2]], lattices: &[(Xy, f64)]) -> Self {
        loop {
            let (step, count) = dice.pick(lattices);
            let step = xy(step.x * dice.sign(), step.y * dice.sign());
            let (near, is_own_positive) =
                (xy(dice.whole(-2, 2), dice.whole(-2, 2)), dice.sign() > 0.0);
            let (far, mut classes) = (near + step * count, Classes::default());
            for (end, away, places, class) in
                [(near, -1.0, own, is_own_positive), (far, 1.0, other, !is_own_positive)]
            {
                for [out, along] in places {
                    classes.points.push(end + step * (away * out) + step.perpendicular() * *along);
                    classes.is_positive.push(class);
                }
            }
            let [positive_end, negative_end] =
                if is_own_positive { [near, far] } else { [far, near] };
            if let Ok(svm::Fit::Solved(best)) =
                svm::fit(&classes.points, &classes.is_positive, None)
            {
                return Self { classes, best, positive_end, negative_end };
            }
        }
    }

    /// Writes the worked solution and its figure.
    fn solve(&self, question: &mut Question) {
        let (gap, Line { w, b }) = (self.positive_end - self.negative_end, self.best.line());
        let (square, dot, margin) =
            (gap.dot(gap), w.dot(self.positive_end), equals(self.best.margin));
        let [positive, negative, gap, w] = [self.positive_end, self.negative_end, gap, w].map(pair);
        question.scene = format!("{}&show=hulls&hide=edit", plane(&self.classes));
        question.solution = vec![
            format!(
                "The best line bisects the shortest segment between the two classes' hulls. That runs from ${negative}$ on the negative side to ${positive}$ on the positive side, along $d = {gap}$."
            ),
            format!(
                "The scores at its ends must differ by 2, so $w = 2d/‖d‖^2 = 2{gap}/{square} = {w}$."
            ),
            format!(
                "The positive end scores 1, so $b = 1 − {dot} = {b}$. The margin is $1/‖w‖ {margin}$."
            ),
        ];
    }
}

pub fn three_points(dice: &mut Dice, question: &mut Question) {
    let lattices = [
        (xy(1.0, 0.0), 4.0),
        (xy(0.0, 1.0), 2.0),
        (xy(1.0, 1.0), 1.0),
        (xy(1.0, 1.0), 2.0),
        (xy(2.0, 1.0), 1.0),
        (xy(1.0, 2.0), 1.0),
    ];
    let side = dice.sign();
    let other = dice.pick(&[
        [[0.0, 0.0], [1.0, side]],
        [[0.0, side], [0.0, -side]],
        [[0.0, side], [0.0, -2.0 * side]],
        [[1.0, 2.0 * side], [0.0, 0.0]],
    ]);
    let layout = Layout::new(dice, &[[0.0, 0.0]], &other, &lattices);
    let (best, gap) = (&layout.best, layout.positive_end - layout.negative_end);
    question.given = describe_classes(&layout.classes)
        + " Find the maximum-margin line, scaled so that its functional margin is 1.";

    let options = [
        (
            "Two",
            "Join the two points of one class. Which place on that segment is nearest to the lone point?",
        ),
        (
            "Three",
            "Join the two points of one class. One end of that segment is its nearest place to the lone point, and the other end lies further back.",
        ),
    ];
    let touches_all = best.support.len() == 3;
    question.choice("Sketch them. How many points touch the band?", &options, touches_all.into());

    for (ask, w, gap) in [("What is $w_1$?", best.w.x, gap.x), ("What is $w_2$?", best.w.y, gap.y)]
    {
        let part = question.number(ask, w);
        part.hint = "$w$ lies along the shortest segment between the hulls, and the scores at its ends are $−1$ and $+1$.";
        part.slip(-w, "Check the sign. $w$ points towards the positive class.");
        part.slip(w / 2.0, "You have lost a factor of 2. The scores $−1$ and $+1$ differ by 2.");
        part.slip(
            gap,
            "That is the right direction. Scale it so that the nearest points score $±1$.",
        );
        part.slip(
            w * best.margin,
            "That makes $‖w‖ = 1$. Scale it so that the nearest points score $±1$.",
        );
    }

    let part = question.number("What is $b$?", best.b);
    part.hint = "A positive point on the band has $w ⋅ x + b = 1$.";
    part.slip(-best.b, "Check the sign. The score is $w ⋅ x + b$.");
    part.slip(
        best.b - 1.0,
        "That puts the line through the positive edge of the band, which should score $+1$.",
    );
    part.slip(
        best.b + 1.0,
        "That puts the line through the negative edge of the band, which should score $−1$.",
    );

    let reason = match touches_all {
        true => "The segment ends between two points of one class, so all three touch the band.",
        false => "The segment joins two of the points. The third lies beyond the band.",
    };
    layout.solve(question);
    question.solution.push(reason.into());
}

fn judge_line(classes: &Classes, widest: f64, line: Line) -> Mark {
    let share = |line: Line| tidy(classes.functional_margin(line) / line.w.length() / widest);
    let centred = classes.hulls().centred(line.w).map_or(0.0, |(line, _)| share(line));
    let percent = (100.0 * share(line)).floor();
    Mark::Wrong(match share(line) {
        own if !own.is_finite() => return Mark::Unread("With w = 0 there is no line.".into()),
        own if own >= CLOSE_ENOUGH => return Mark::Right,
        own if own <= 0.0 => "Not every point is on its own side yet. The line must run between the classes, and the arrow $w$ must point to the positive one.".into(),
        _ if centred >= CLOSE_ENOUGH => format!("That is {percent}% of the widest margin. The angle is good, but the line is nearer to one class. Slide it to the middle."),
        _ => format!("That is {percent}% of the widest margin. No line at this angle is good enough, so turn it."),
    })
}

pub fn widest(dice: &mut Dice, question: &mut Question) {
    let mut places = || [[0.0, 0.0], [0.5, 1.0], [dice.pick(&[0.0, 0.5]), -0.5]];
    let (own, other) = (places(), places());
    let lattices = [(xy(2.0, 2.0), 1.0), (xy(2.0, 1.0), 2.0), (xy(1.0, 2.0), 2.0)];
    let layout = Layout::new(dice, &own, &other, &lattices);
    let (best, margin, classes) = (layout.best.line(), layout.best.margin, layout.classes.clone());
    let gap = layout.positive_end - layout.negative_end;
    let askew = gap + gap.perpendicular() * dice.sign();
    let first = Line::through(layout.positive_end.towards(layout.negative_end, 0.5), askew);
    question.given = describe_classes(&classes);

    let handle = Handle {
        scene: plane_with_line(&classes, first) + "&show=line&hide=best,contest&lock=points",
        key: "line",
        on_paper: "Sketch them, and give $w$ and $b$ for a line with at least 90% of the widest margin.",
        judge: Box::new(move |numbers| judge_line(&classes, margin, Line::of(numbers))),
    };
    let slips = [first, Line { b: best.b + 0.5, ..best }, best.scaled(-1.0)].map(Line::numbers);
    let ask = "Leave the points where they are. Drag the line until its margin is at least 90% of the widest.";
    question.moved(ask, handle, &best.numbers(), &[&slips[0], &slips[1], &slips[2]]);

    layout.solve(question);
    question.solution.push(format!("So the best line has {}.", describe_line(best)));
}
