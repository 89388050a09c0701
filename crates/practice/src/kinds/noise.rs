//! A step on a batch, and the floor that noise leaves.

use super::writing::{around, bowl, list};
use super::{Dice, Question};

pub fn batch(dice: &mut Dice, question: &mut Question) {
    let (slope, rate) = (dice.whole(1, 2), dice.pick(&[0.1, 0.2]));
    let (xs, residuals) = ([-1.0, 1.0, 2.0, 3.0], [(); 4].map(|()| dice.nonzero(3)));
    let [first, second] = dice.pick(&[[0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
    let ys = [0, 1, 2, 3].map(|row| slope * xs[row] - residuals[row]);
    let slopes = [0, 1, 2, 3].map(|row| residuals[row] * xs[row]);
    let point = |row: usize| format!("({}, {})", xs[row], ys[row]);
    let (rows, pair) = (list((0..4).map(point)), list([first, second].map(point)));
    question.given = format!(
        "Fit $y = wx + b$ to the rows {rows}. A row’s loss is $r^2/2$, with $r = wx + b − y$. Start from $w = {slope}$ and $b = 0$, at $α = {rate}$. The first batch is {pair}."
    );
    let data = (0..4).map(|row| format!("{},{}", xs[row], ys[row])).collect::<Vec<_>>().join(";");
    question.scene = format!(
        "data={data}&start={slope},0&rate={rate}&window={},-3,3&show=fan&hide=path,results",
        around(slope, 3.0)
    );
    let (whole, taken) =
        (slopes.iter().sum::<f64>() / 4.0, f64::midpoint(slopes[first], slopes[second]));
    let next = slope - rate * taken;

    let part = question.number("What is $∂J/∂w$ on all four rows?", whole);
    part.hint = "It is the mean of $rx$ over the rows.";
    part.slip(4.0 * whole, "That is the sum. Divide by the number of rows.");
    part.slip(-whole, "Check the sign. A residual is the prediction minus the target.");
    part.slip(
        residuals.iter().sum::<f64>() / 4.0,
        "That is $∂J/∂b$. Multiply each residual by its $x$.",
    );

    let part = question.number("What does the batch estimate it as?", taken);
    part.hint = "Take the mean of $rx$ over the batch’s two rows.";
    part.slip(2.0 * taken, "That is the sum. A batch gives its mean.");
    part.slip(taken / 2.0, "Divide by the two rows of the batch, and not by all four.");

    let part = question.number("What is $w$ after the batch’s step?", next);
    part.hint = "Subtract $α$ times the batch’s slope from $w$.";
    part.slip(slope + rate * taken, "Check the sign. The update subtracts.");
    part.slip(slope - rate * whole, "That step sees every row. Use the batch’s slope.");
    part.slip(slope - taken, "You left out the rate.");

    question.solution = vec![
        format!(
            "The residuals are {}, so the rows’ slopes $rx$ are {}.",
            list(residuals.map(|it| it.to_string())),
            list(slopes.map(|it| it.to_string()))
        ),
        format!(
            "Their mean is ${whole}$. The batch has $({} + {})/2 = {taken}$.",
            slopes[first], slopes[second]
        ),
        format!("So $w = {slope} − {rate} × {taken} = {next}$."),
    ];
}

pub fn floor(dice: &mut Dice, question: &mut Question) {
    let (scale, centre, pull) =
        (dice.whole(1, 2), dice.nonzero(4), dice.pick(&[0.4, 1.0, 1.2, 1.5, 1.6]));
    let curvature = 2.0 * scale;
    let (rate, noise) = (pull / curvature, curvature * dice.whole(1, 2));
    let (formula, factor, jolt) = (bowl(scale, centre), 1.0 - pull, (rate * noise).powi(2));
    let variance = jolt / (1.0 - factor * factor);
    let (floor, reach) = (scale * variance, (3.5 * variance.sqrt()).ceil());
    question.given = format!(
        "Descend ${formula}$ at the constant rate $α = {rate}$. At each step, noise with the standard deviation $σ = {noise}$ is added to the slope."
    );
    question.scene = format!(
        "f={formula}&start={}&rate={rate}&noise={noise}&steps=40&window={}&show=cloud&hide=loss,update,table",
        centre + 0.8 * reach,
        around(centre, reach)
    );

    let part = question.number("What variance does one step’s noise add to $w$?", jolt);
    part.hint = "The noise moves $w$ by $α$ times itself.";
    part.slip(rate * noise, "That is the standard deviation. Square it.");
    part.slip(rate * noise * noise, "The rate is squared too.");
    part.slip(
        noise * noise,
        "That is the variance of the slope. The step multiplies the slope by $α$.",
    );

    let part = question.number("What variance does $w$ settle at?", variance);
    part.hint = "Solve $V = (1 − αλ)^2V + α^2σ^2$, where $λ$ is the curvature.";
    part.slip(jolt, "That is one step’s share. The earlier ones have not all faded.");
    part.slip(jolt / pull, "A variance is multiplied by the square of the factor.");
    part.slip(
        jolt / (1.0 - (1.0 - pull / 2.0).powi(2)),
        "The curvature is twice the number in front of the bracket.",
    );

    let part = question.number("What is the mean loss in the long run?", floor);
    part.hint = "The mean of a squared error is its variance.";
    part.slip(0.0, "The mean of $w$ is the minimum, but every run is off to one side.");
    part.slip(2.0 * floor, "The loss is half the curvature times the squared error.");
    part.slip(variance, "Multiply by the number in front of the bracket.");

    question.solution = vec![
        format!("A step adds the variance $({rate} × {noise})^2 = {jolt}$."),
        format!(
            "The curvature is ${curvature}$, so the error’s factor is ${factor}$, and $V = {jolt}/(1 − {factor}^2) = {variance}$."
        ),
        format!("The mean loss is ${scale} × {variance} = {floor}$."),
    ];
}
