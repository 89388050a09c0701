//! The learning rate on a quadratic, where each step multiplies the error by 1 − αλ.

use super::writing::{around, bowl, equals, sum};
use super::{Dice, Question, descend, parse};
use analysis::verdict::thresholds;

const ASK_BETA: &str = "What is the smoothness constant $β$?";
const ASK_LIMIT: &str = "Descent converges from every start for all positive rates below some limit, and no others. What is the limit?";
const TWICE: &str = "The curvature is twice the number in front of the square.";

pub fn factor(dice: &mut Dice, question: &mut Question) {
    let (scale, centre, error) = (dice.pick(&[0.5, 1.0, 2.0]), dice.nonzero(5), dice.nonzero(4));
    let (curvature, start) = (2.0 * scale, centre + error);
    let product = dice.pick(&[0.2, 0.5, 0.8, 1.2, 1.5, 1.8, 2.0, 2.5, 3.0]);
    let (fate, reason) = match product {
        ..1.0 => (0, "is between 0 and 1, so the error keeps its sign and shrinks"),
        ..2.0 => (1, "is between −1 and 0, so the error changes sign and shrinks"),
        2.0 => (2, "is exactly −1, so the error changes sign and keeps its size"),
        _ => (3, "is below −1, so the error changes sign and grows"),
    };
    let (rate, formula) = (product / curvature, bowl(scale, centre));
    let window = around(centre, error.abs() * if product > 2.0 { 5.0 } else { 1.5 });
    question.given = format!(
        "Descend ${formula}$ from $w_0 = {start}$ at the rate $α = {rate}$. The error is $w$ minus the minimiser, and each step multiplies it by the same factor."
    );
    question.scene = format!(
        "f={formula}&start={start}&rate={rate}&steps=8&window={window}&show=factor&hide=loss,update"
    );
    let run = descend(&parse(&formula), &[start], rate, 3);
    let (factor, third) = ((run.iterates[1][0] - centre) / error, run.iterates[3][0]);

    let part = question.number("What is the factor?", factor);
    part.hint = "Take one step, and divide the new error by the old.";
    part.slip(1.0 - rate * scale, TWICE);
    part.slip(
        -factor,
        "Check the sign. The factor is negative only if the step crosses the minimum.",
    );
    part.slip(
        product,
        "That is the share of the error that a step takes away. Give the share that is left.",
    );
    part.slip(1.0 + product, "Descent subtracts the slope, so the factor is $1 − αλ$.");

    let part = question.number("What is $w_3$?", third);
    part.hint = "Multiply the first error by the factor three times, then add the minimiser.";
    part.slip(third - centre, "That is the error after three steps. Add the minimiser.");
    part.slip(run.iterates[2][0], "That is $w_2$. Take one more step.");
    part.slip(start * factor.powi(3), "The factor multiplies the error, and not $w$ itself.");

    let options = [
        ("It converges from one side", "That needs a factor between 0 and 1."),
        ("It crosses the minimum and converges", "That needs a factor between −1 and 0."),
        ("It cycles for ever", "That needs a factor of exactly −1."),
        ("It diverges", "That needs a factor larger than 1 in size."),
    ];
    question.choice("What does the run do?", &options, fate);

    question.solution = vec![
        format!(
            "The curvature is $λ = {curvature}$, so the factor is $1 − αλ = 1 − {rate} × {curvature} = {factor}$."
        ),
        format!(
            "The first error is ${error}$. Three steps give $w_3 = {centre} + {factor}^3 × {error} = {third}$."
        ),
        format!("The factor {reason}."),
    ];
}

/// 1/β and 2/β.
fn borders(formula: &str) -> [f64; 2] {
    thresholds(&parse(formula)).expect("a bowl has a greatest curvature")
}

/// `least` is the gentler curvature, where there are two.
fn ask_limit(question: &mut Question, limit: f64, least: Option<f64>) {
    let part = question.number(ASK_LIMIT, limit);
    part.hint = "The factor $1 − αβ$ has to stay above $−1$.";
    if let Some(least) = least {
        part.slip(
            2.0 / least,
            "That suits the gentle direction, but the steep one diverges first.",
        );
    }
    part.slip(
        limit / 2.0,
        "That is $1/β$. A rate a little above it crosses the minimum, and still converges.",
    );
    part.slip(2.0 * limit, TWICE);
    part.slip(4.0 / limit, "That is $2β$. A sharper curve needs a smaller rate.");
}

pub fn rates(dice: &mut Dice, question: &mut Question) {
    let scale = dice.pick(&[0.25, 0.5, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 10.0]);
    let (centre, constant) = (dice.nonzero(4), dice.whole(0, 5));
    let formula =
        format!("L(w) = {}", sum(&[(scale, "w^2"), (-2.0 * scale * centre, "w"), (constant, "")]));
    let (start, window) = (centre - 3.0, around(centre, 5.0));
    question.given = format!("Gradient descent runs on ${formula}$ at a fixed rate $α$.");
    question.scene = format!(
        "f={formula}&start={start}&rate={}&steps=12&window={window}&show=factor&hide=loss,update,table",
        0.9 / scale
    );
    let [best, limit] = borders(&formula);
    let beta = 1.0 / best;

    let part = question.number(ASK_BETA, beta);
    part.hint = "For a quadratic in one variable, it is the second derivative.";
    part.slip(scale, "Differentiating $w^2$ twice gives 2, and not 1.");
    part.slip(best, "That is $1/β$.");

    let part = question.number("Which rate lands on the minimum in one step?", best);
    part.hint = "Make the factor $1 − αβ$ zero.";
    part.slip(limit, "That is $2/β$, which lands as far beyond the minimum as it began.");
    part.slip(beta, "That is $β$. Solve $1 − αβ = 0$ for $α$.");

    ask_limit(question, limit, None);

    let (is_best, is_limit) = (equals(best), equals(limit));
    question.solution = vec![
        format!(
            "The second derivative is $β = {beta}$ everywhere. Each step multiplies the error by $1 − αβ$."
        ),
        format!("That factor is zero at $α = 1/β {is_best}$."),
        format!(
            "It reaches $−1$ at $α = 2/β {is_limit}$, where the run cycles. Every positive rate below that converges."
        ),
    ];
}

pub fn valley(dice: &mut Dice, question: &mut Question) {
    let gentle = dice.pick(&[0.5, 1.0, 2.0, 3.0]);
    let steep = dice.pick(&[4.0, 5.0, 10.0, 20.0, 25.0]);
    let (p, q, slow, start, window) = dice.pick(&[
        (gentle, steep, "u", "-4,1", "-5,2,-2,2"),
        (steep, gentle, "v", "1,-4", "-3,3,-4.6,1"),
    ]);
    let formula = format!("J(u, v) = {}", sum(&[(p, "u^2"), (q, "v^2")]));
    question.given =
        format!("Gradient descent runs on ${formula}$, with one rate $α$ for both coordinates.");
    question.scene = format!(
        "f={formula}&start={start}&rate={}&steps=30&window={window}&show=factor&hide=loss,update,table",
        0.9 / steep
    );
    let [best, limit] = borders(&formula);
    let (beta, least) = (1.0 / best, 2.0 * gentle);
    let factor = 1.0 - best * least;

    let part = question.number(ASK_BETA, beta);
    part.hint = "It is the largest eigenvalue of the Hessian.";
    part.slip(steep, "The Hessian holds second derivatives, which are twice these coefficients.");
    part.slip(least, "That is the smaller eigenvalue. The steepest curvature sets $β$.");
    part.slip(beta + least, "Take the larger of the two curvatures, and not their sum.");

    ask_limit(question, limit, Some(least));

    let ask = format!("At $α = 1/β$, what does each step multiply ${slow}$ by?");
    let part = question.number(&ask, factor);
    part.hint = "Each direction has its own factor $1 − αλ$.";
    part.slip(0.0, "That is the steep direction's factor. This one has a smaller curvature.");
    part.slip(1.0 - factor, "That is $αλ$, the share taken away. Give the share that is left.");
    part.slip(1.0 - best * gentle, TWICE);

    let (hessian, is_limit) = (format!("[{},0;0,{}]", 2.0 * p, 2.0 * q), equals(limit));
    question.solution = vec![
        format!("The Hessian is ${hessian}$, so its eigenvalues are ${least}$ and $β = {beta}$."),
        format!(
            "Both factors $1 − αλ$ must stay above $−1$. The steep one gets there first, at $α = 2/β {is_limit}$."
        ),
        format!(
            "At $α = 1/β$ the steep direction is finished in one step, while ${slow}$ is multiplied by $1 − {least}/{beta} = {factor}$ each time."
        ),
    ];
}
