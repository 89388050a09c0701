//! One step of descent by hand, on a bowl and on a line fit.

use super::writing::{bowl, offset, sum};
use super::{Dice, Kind, descend, parse};
use crate::practice::question::{Part, Question};
use math::geometry::xy;
use models::regression::{self, Model};

pub const STEP: Kind = Kind {
    name: "step",
    title: "A step by hand",
    summary: "The slope, the update and the new loss.",
    lesson: 0,
    make: step,
};

pub const FIT_STEP: Kind = Kind {
    name: "fit-step",
    title: "A step on a line fit",
    summary: "From residuals to a better line.",
    lesson: 0,
    make: fit_step,
};

const UPHILL: &str = "That step goes uphill. Subtract the rate times the slope, and mind its sign.";
const NO_RATE: &str = "You left out the rate. Multiply the slope by $α$ before you subtract it.";

fn step(dice: &mut Dice) -> Question {
    let (scale, centre, error) = (dice.whole(1, 3), dice.nonzero(5), dice.nonzero(4));
    let (start, rate, formula) =
        (centre + error, dice.pick(&[0.05, 0.1, 0.2, 0.3]), bowl(scale, centre));
    let scene = say!(
        "f={formula}&start={start}&rate={rate}&steps=8&step=0&window={low},{high}&show=tangent&hide=loss,table",
        start,
        rate,
        low = centre - 1.5 * error.abs(),
        high = centre + 1.5 * error.abs(),
    );
    let objective = parse(&formula);
    let run = descend(&objective, &[start], rate, 1);
    let (slope, next) = (objective.gradient(&[start])[0], run.iterates[1][0]);
    let (before, after) = (run.values[0], run.values[1]);
    let derivative = sum(&[(2.0 * scale, &offset(centre))]);
    Question {
        given: say!(
            "Take one step of gradient descent on ${formula}$, from $w_0 = {start}$ at the rate $α = {rate}$.",
            start,
            rate
        ),
        parts: vec![
            Part::number(
                "What is the slope $L′(w_0)$?",
                slope,
                "Differentiate first, then put in $w_0$.",
                &[
                    (
                        -slope,
                        "Check the sign. The slope is positive to the right of the minimum, and negative to its left.",
                    ),
                    (slope / 2.0, "You have lost the 2 that comes down from the square."),
                    (
                        slope / scale,
                        "The number in front of the bracket stays when you differentiate.",
                    ),
                    (before, "That is the loss itself. The slope is its derivative."),
                ],
            ),
            Part::number(
                "What is $w_1$?",
                next,
                "The update is $w_1 = w_0 − αL′(w_0)$.",
                &[
                    (start + rate * slope, UPHILL),
                    (start - slope, NO_RATE),
                    (-rate * slope, "That is the step. Add it to $w_0$."),
                    (
                        start - rate * slope.signum(),
                        "The rate is not the distance moved. It multiplies the slope.",
                    ),
                ],
            ),
            Part::number(
                "What is the loss $L(w_1)$?",
                after,
                "Put $w_1$ into the formula for $L$.",
                &[
                    (before, "That is the loss before the step."),
                    (
                        before - rate * slope * slope,
                        "That is what the tangent promises. The curve bends away from it, so put $w_1$ into $L$.",
                    ),
                    (after / scale, "Multiply by the number in front of the bracket."),
                    (before - after, "That is how far the loss fell. Give what is left."),
                ],
            ),
        ],
        solution: vec![
            say!(
                "The derivative is $L′(w) = {derivative}$, so $L′({start}) = {slope}$.",
                start,
                slope
            ),
            say!(
                "The step goes against the slope: $w_1 = {start} − {rate} × {slope:#} = {next}$.",
                start,
                rate,
                slope,
                next
            ),
            say!(
                "The loss falls from $L({start}) = {before}$ to $L({next}) = {after}$.",
                start,
                before,
                next,
                after
            ),
        ],
        scene,
    }
}

fn fit_step(dice: &mut Dice) -> Question {
    let [x1, x2] = dice.pick(&[[1.0, 2.0], [1.0, 3.0], [2.0, 3.0], [-1.0, 2.0]]);
    let (w, b, rate) = (dice.whole(0, 2), dice.whole(0, 2), dice.pick(&[0.1, 0.2]));
    let (r1, r2) = (dice.nonzero(3), -dice.whole(1, 4));
    let (y1, y2) = (w * x1 + b - r1, w * x2 + b - r2);
    let best_w = (y2 - y1) / (x2 - x1);
    let best_b = y1 - best_w * x1;
    let scene = say!(
        "data={x1},{y1};{x2},{y2}&start={w},{b}&rate={rate}&steps=30&step=0&window={left},{right},{low},{high}&hide=loss,table",
        x1,
        y1,
        x2,
        y2,
        w,
        b,
        rate,
        left = w.min(best_w) - 2.0,
        right = w.max(best_w) + 2.0,
        low = b.min(best_b) - 2.0,
        high = b.max(best_b) + 2.0,
    );
    let objective = regression::objective(&Model::Line, &[xy(x1, y1), xy(x2, y2)]);
    let objective = objective.expect("a line has a loss on any two points");
    let (loss, gradient) = objective.value_and_gradient(&[w, b]);
    let next = descend(&objective, &[w, b], rate, 1).iterates[1];
    let (by_w, by_b) = (gradient[0], gradient[1]);
    let stale = b - rate * objective.gradient(&[next[0], b])[1];
    Question {
        given: say!(
            "Fit the line $y = wx + b$ to the points $({x1}, {y1})$ and $({x2}, {y2})$. The loss is $J = (r_1^2 + r_2^2)/4$, with the residuals $r_i = wx_i + b − y_i$. Start from $w = {w}$ and $b = {b}$, at the rate $α = {rate}$.",
            x1,
            y1,
            x2,
            y2,
            w,
            b,
            rate,
        ),
        parts: vec![
            Part::number(
                "What is $J$ at the start?",
                loss,
                "Find the two residuals, then square them.",
                &[
                    (
                        2.0 * loss,
                        "Divide by 4: by 2 for the two points, and by 2 again for the half.",
                    ),
                    (4.0 * loss, "That is the sum of the squares. Divide it by 4."),
                    ((r1 + r2) * (r1 + r2) / 4.0, "Square each residual before you add them."),
                ],
            ),
            Part::number(
                "What is $∂J/∂w$ there?",
                by_w,
                "It is the mean of $r_ix_i$.",
                &[
                    (-by_w, "Check the sign. A residual is the prediction minus the target."),
                    (2.0 * by_w, "That is the sum of $r_ix_i$. Divide by the number of points."),
                    (by_b, "That is $∂J/∂b$. For $w$, each residual is multiplied by its $x_i$."),
                ],
            ),
            Part::number(
                "What is $w$ after one step?",
                next[0],
                "Subtract $α$ times $∂J/∂w$ from $w$.",
                &[(w + rate * by_w, UPHILL), (w - by_w, NO_RATE)],
            ),
            Part::number(
                "What is $b$ after one step?",
                next[1],
                "$∂J/∂b$ is the mean of the residuals.",
                &[
                    (b + rate * by_b, UPHILL),
                    (stale, "You used the new $w$. Both coordinates step from the old point."),
                    (
                        b - rate * by_w,
                        "That uses $∂J/∂w$. The slope for $b$ is the mean of the residuals.",
                    ),
                    (b - by_b, NO_RATE),
                ],
            ),
        ],
        solution: vec![
            say!(
                "The residuals are $r_1 = {r1}$ and $r_2 = {r2}$, so $J = ({first} + {second})/4 = {loss}$.",
                r1,
                r2,
                first = r1 * r1,
                second = r2 * r2,
                loss
            ),
            say!(
                "The slopes are $∂J/∂w = ({r1} × {x1:#} + {r2:#} × {x2})/2 = {by_w}$ and $∂J/∂b = ({r1} + {r2:#})/2 = {by_b}$.",
                r1,
                x1,
                r2,
                x2,
                by_w,
                by_b
            ),
            say!(
                "Both step from the old point: $w = {w} − {rate} × {by_w:#} = {new_w}$ and $b = {b} − {rate} × {by_b:#} = {new_b}$.",
                w,
                b,
                rate,
                by_w,
                by_b,
                new_w = next[0],
                new_b = next[1]
            ),
        ],
        scene,
    }
}
