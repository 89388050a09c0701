//! One step of descent by hand, on a bowl and on a line fit.

use super::writing::{around, bowl, offset, sum};
use super::{Dice, Question, descend, parse};
use math::geometry::xy;
use models::regression::{self, Model};

const UPHILL: &str = "That step goes uphill. Subtract the rate times the slope, and mind its sign.";
const NO_RATE: &str = "You left out the rate. Multiply the slope by $α$ before you subtract it.";

pub fn step(dice: &mut Dice, question: &mut Question) {
    let (scale, centre, error) = (dice.whole(1, 3), dice.nonzero(5), dice.nonzero(4));
    let (start, rate) = (centre + error, dice.pick(&[0.05, 0.1, 0.2, 0.3]));
    let (formula, window) = (bowl(scale, centre), around(centre, 1.5 * error.abs()));
    question.given = format!(
        "Take one step of gradient descent on ${formula}$, from $w_0 = {start}$ at the rate $α = {rate}$."
    );
    question.scene = format!(
        "f={formula}&start={start}&rate={rate}&steps=8&step=0&window={window}&show=tangent&hide=loss,table"
    );
    let objective = parse(&formula);
    let run = descend(&objective, &[start], rate, 1);
    let (slope, next) = (objective.gradient(&[start])[0], run.iterates[1][0]);
    let (before, after) = (run.values[0], run.values[1]);

    let part = question.number("What is the slope $L′(w_0)$?", slope);
    part.hint = "Differentiate first, then put in $w_0$.";
    part.slip(-slope, "Check the sign. The slope is positive to the right of the minimum, and negative to its left.");
    part.slip(slope / 2.0, "You have lost the 2 that comes down from the square.");
    part.slip(slope / scale, "The number in front of the bracket stays when you differentiate.");
    part.slip(before, "That is the loss itself. The slope is its derivative.");

    let part = question.number("What is $w_1$?", next);
    part.hint = "The update is $w_1 = w_0 − αL′(w_0)$.";
    part.slip(start + rate * slope, UPHILL);
    part.slip(start - slope, NO_RATE);
    part.slip(-rate * slope, "That is the step. Add it to $w_0$.");
    part.slip(
        start - rate * slope.signum(),
        "The rate is not the distance moved. It multiplies the slope.",
    );

    let part = question.number("What is the loss $L(w_1)$?", after);
    part.hint = "Put $w_1$ into the formula for $L$.";
    part.slip(before, "That is the loss before the step.");
    part.slip(
        before - rate * slope * slope,
        "That is what the tangent promises. The curve bends away from it, so put $w_1$ into $L$.",
    );
    part.slip(after / scale, "Multiply by the number in front of the bracket.");
    part.slip(before - after, "That is how far the loss fell. Give what is left.");

    let derivative = sum(&[(2.0 * scale, &offset(centre))]);
    question.solution = vec![
        format!("The derivative is $L′(w) = {derivative}$, so $L′({start}) = {slope}$."),
        format!("The step goes against the slope: $w_1 = {start} − {rate} × {slope} = {next}$."),
        format!("The loss falls from $L({start}) = {before}$ to $L({next}) = {after}$."),
    ];
}

pub fn fit_step(dice: &mut Dice, question: &mut Question) {
    let [x1, x2] = dice.pick(&[[1.0, 2.0], [1.0, 3.0], [2.0, 3.0], [-1.0, 2.0]]);
    let (w, b, rate) = (dice.whole(0, 2), dice.whole(0, 2), dice.pick(&[0.1, 0.2]));
    let (r1, r2) = (dice.nonzero(3), -dice.whole(1, 4));
    let (y1, y2) = (w * x1 + b - r1, w * x2 + b - r2);
    let best_w = (y2 - y1) / (x2 - x1);
    let holding = |from: f64, to: f64| around(from.midpoint(to), (to - from).abs() / 2.0 + 2.0);
    let (across, up) = (holding(w, best_w), holding(b, y1 - best_w * x1));
    question.given = format!(
        "Fit the line $y = wx + b$ to the points $({x1}, {y1})$ and $({x2}, {y2})$. The loss is $J = (r_1^2 + r_2^2)/4$, with the residuals $r_i = wx_i + b − y_i$. Start from $w = {w}$ and $b = {b}$, at the rate $α = {rate}$."
    );
    question.scene = format!(
        "data={x1},{y1};{x2},{y2}&start={w},{b}&rate={rate}&steps=30&step=0&window={across},{up}&hide=loss,table"
    );
    let objective = regression::objective(&Model::Line, &[xy(x1, y1), xy(x2, y2)]);
    let objective = objective.expect("a line has a loss on any two points");
    let (loss, gradient) = objective.value_and_gradient(&[w, b]);
    let next = descend(&objective, &[w, b], rate, 1).iterates[1];
    let (by_w, by_b, new_w, new_b) = (gradient[0], gradient[1], next[0], next[1]);

    let part = question.number("What is $J$ at the start?", loss);
    part.hint = "Find the two residuals, then square them.";
    part.slip(2.0 * loss, "Divide by 4: by 2 for the two points, and by 2 again for the half.");
    part.slip(4.0 * loss, "That is the sum of the squares. Divide it by 4.");
    part.slip((r1 + r2) * (r1 + r2) / 4.0, "Square each residual before you add them.");

    let part = question.number("What is $∂J/∂w$ there?", by_w);
    part.hint = "It is the mean of $r_ix_i$.";
    part.slip(-by_w, "Check the sign. A residual is the prediction minus the target.");
    part.slip(2.0 * by_w, "That is the sum of $r_ix_i$. Divide by the number of points.");
    part.slip(by_b, "That is $∂J/∂b$. For $w$, each residual is multiplied by its $x_i$.");

    let part = question.number("What is $w$ after one step?", new_w);
    part.hint = "Subtract $α$ times $∂J/∂w$ from $w$.";
    part.slip(w + rate * by_w, UPHILL);
    part.slip(w - by_w, NO_RATE);

    let stale = b - rate * objective.gradient(&[new_w, b])[1];
    let part = question.number("What is $b$ after one step?", new_b);
    part.hint = "$∂J/∂b$ is the mean of the residuals.";
    part.slip(b + rate * by_b, UPHILL);
    part.slip(stale, "You used the new $w$. Both coordinates step from the old point.");
    part.slip(
        b - rate * by_w,
        "That uses $∂J/∂w$. The slope for $b$ is the mean of the residuals.",
    );
    part.slip(b - by_b, NO_RATE);

    let squares = format!("{} + {}", r1 * r1, r2 * r2);
    question.solution = vec![
        format!(
            "The residuals are $r_1 = {r1}$ and $r_2 = {r2}$, so $J = ({squares})/4 = {loss}$."
        ),
        format!(
            "The slopes are $∂J/∂w = ({r1} × {x1} + {r2} × {x2})/2 = {by_w}$ and $∂J/∂b = ({r1} + {r2})/2 = {by_b}$."
        ),
        format!(
            "Both step from the old point: $w = {w} − {rate} × {by_w} = {new_w}$ and $b = {b} − {rate} × {by_b} = {new_b}$."
        ),
    ];
}
