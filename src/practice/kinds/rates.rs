//! The learning rate on a quadratic, where each step multiplies the error by 1 − αλ.

use super::writing::{bowl, equals, sum};
use super::{Dice, Kind, descend, parse};
use crate::practice::question::{Part, Question};
use analysis::verdict::thresholds;

pub const FACTOR: Kind = Kind {
    name: "factor",
    title: "The error factor",
    summary: "Skip ahead without taking the steps.",
    lesson: 0,
    make: factor,
};

pub const RATES: Kind = Kind {
    name: "rates",
    title: "The rates that converge",
    summary: "Find the best rate, and the limit.",
    lesson: 0,
    make: rates,
};

pub const VALLEY: Kind = Kind {
    name: "valley",
    title: "A narrow valley",
    summary: "Two curvatures share one rate.",
    lesson: 0,
    make: valley,
};

fn factor(dice: &mut Dice) -> Question {
    const FATES: &[&str] = &[
        "It converges from one side",
        "It crosses the minimum and converges",
        "It cycles for ever",
        "It diverges",
    ];
    let (scale, centre, error) = (dice.pick(&[0.5, 1.0, 2.0]), dice.nonzero(5), dice.nonzero(4));
    let (curvature, start) = (2.0 * scale, centre + error);
    let (product, fate) = dice.pick(&[
        (0.2, 0),
        (0.5, 0),
        (0.8, 0),
        (1.2, 1),
        (1.5, 1),
        (1.8, 1),
        (2.0, 2),
        (2.5, 3),
        (3.0, 3),
    ]);
    let (rate, formula) = (product / curvature, bowl(scale, centre));
    let reach = error.abs() * if fate == 3 { 5.0 } else { 1.5 };
    let scene = say!(
        "f={formula}&start={start}&rate={rate}&steps=8&window={low},{high}&show=factor&hide=loss,update",
        start,
        rate,
        low = centre - reach,
        high = centre + reach,
    );
    let run = descend(&parse(&formula), &[start], rate, 3);
    let (factor, third) = ((run.iterates[1][0] - centre) / error, run.iterates[3][0]);
    let reason = [
        "is between 0 and 1, so the error keeps its sign and shrinks",
        "is between −1 and 0, so the error changes sign and shrinks",
        "is exactly −1, so the error changes sign and keeps its size",
        "is below −1, so the error changes sign and grows",
    ][fate];
    Question {
        given: say!(
            "Descend ${formula}$ from $w_0 = {start}$ at the rate $α = {rate}$. The error is $w$ minus the minimiser, and each step multiplies it by the same factor.",
            start,
            rate
        ),
        parts: vec![
            Part::number(
                "What is the factor?",
                factor,
                "Take one step, and divide the new error by the old.",
                &[
                    (
                        1.0 - rate * scale,
                        "The curvature is twice the number in front of the square.",
                    ),
                    (
                        -factor,
                        "Check the sign. The factor is negative only if the step crosses the minimum.",
                    ),
                    (
                        product,
                        "That is the share of the error that a step takes away. Give the share that is left.",
                    ),
                    (1.0 + product, "Descent subtracts the slope, so the factor is $1 − αλ$."),
                ],
            ),
            Part::number(
                "What is $w_3$?",
                third,
                "Multiply the first error by the factor three times, then add the minimiser.",
                &[
                    (third - centre, "That is the error after three steps. Add the minimiser."),
                    (run.iterates[2][0], "That is $w_2$. Take one more step."),
                    (
                        start * factor * factor * factor,
                        "The factor multiplies the error, and not $w$ itself.",
                    ),
                ],
            ),
            Part::choice(
                "What does the run do?",
                FATES,
                fate,
                &[
                    "That needs a factor between 0 and 1.",
                    "That needs a factor between −1 and 0.",
                    "That needs a factor of exactly −1.",
                    "That needs a factor larger than 1 in size.",
                ],
            ),
        ],
        solution: vec![
            say!(
                "The curvature is $λ = {curvature}$, so the factor is $1 − αλ = 1 − {rate} × {curvature} = {factor}$.",
                curvature,
                rate,
                factor
            ),
            say!(
                "The first error is ${error}$. Three steps give $w_3 = {centre} + {factor:#}^3 × {error:#} = {third}$.",
                error,
                centre,
                factor,
                third
            ),
            format!("The factor {reason}."),
        ],
        scene,
    }
}

/// 1/β and 2/β.
fn borders(formula: &str) -> [f64; 2] {
    thresholds(&parse(formula)).unwrap_or([f64::NAN; 2])
}

fn limit_part(limit: f64, other_slips: &[(f64, &str)]) -> Part {
    let usual = [
        (
            limit / 2.0,
            "That is $1/β$. A rate a little above it crosses the minimum, and still converges.",
        ),
        (2.0 * limit, "The curvature is twice the number in front of the square."),
        (4.0 / limit, "That is $2β$. A sharper curve needs a smaller rate."),
    ];
    Part::number(
        "Descent converges from every start for all positive rates below some limit, and no others. What is the limit?",
        limit,
        "The factor $1 − αβ$ has to stay above $−1$.",
        &[other_slips, &usual].concat(),
    )
}

fn rates(dice: &mut Dice) -> Question {
    let scale = dice.pick(&[0.25, 0.5, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 10.0]);
    let (centre, constant) = (dice.nonzero(4), dice.whole(0, 5));
    let formula =
        format!("L(w) = {}", sum(&[(scale, "w^2"), (-2.0 * scale * centre, "w"), (constant, "")]));
    let scene = say!(
        "f={formula}&start={start}&rate=0.9/{scale}&steps=12&window={low},{high}&show=factor&hide=loss,update,table",
        scale,
        start = centre - 3.0,
        low = centre - 5.0,
        high = centre + 5.0,
    );
    let [best, limit] = borders(&formula);
    let beta = 1.0 / best;
    Question {
        given: format!("Gradient descent runs on ${formula}$ at a fixed rate $α$."),
        parts: vec![
            Part::number(
                "What is the smoothness constant $β$?",
                beta,
                "For a quadratic in one variable, it is the second derivative.",
                &[
                    (scale, "Differentiating $w^2$ twice gives 2, and not 1."),
                    (best, "That is $1/β$."),
                ],
            ),
            Part::number(
                "Which rate lands on the minimum in one step?",
                best,
                "Make the factor $1 − αβ$ zero.",
                &[
                    (limit, "That is $2/β$, which lands as far beyond the minimum as it began."),
                    (beta, "That is $β$. Solve $1 − αβ = 0$ for $α$."),
                ],
            ),
            limit_part(limit, &[]),
        ],
        solution: vec![
            say!(
                "The second derivative is $β = {beta}$ everywhere. Each step multiplies the error by $1 − αβ$.",
                beta
            ),
            format!("That factor is zero at $α = 1/β {}$.", equals(best)),
            format!(
                "It reaches $−1$ at $α = 2/β {}$, where the run cycles. Every positive rate below that converges.",
                equals(limit)
            ),
        ],
        scene,
    }
}

fn valley(dice: &mut Dice) -> Question {
    let (gentle, steep) =
        (dice.pick(&[0.5, 1.0, 2.0, 3.0]), dice.pick(&[4.0, 5.0, 10.0, 20.0, 25.0]));
    let ([p, q], slow, start) =
        dice.pick(&[([gentle, steep], "u", "-4,1"), ([steep, gentle], "v", "1,-4")]);
    let formula = format!("J(u, v) = {}", sum(&[(p, "u^2"), (q, "v^2")]));
    let window = if slow == "u" { "-5,2,-2,2" } else { "-3,3,-4.6,1" };
    let scene = say!(
        "f={formula}&start={start}&rate=0.9/{steep}&steps=30&window={window}&show=factor&hide=loss,update,table",
        steep
    );
    let [best, limit] = borders(&formula);
    let (beta, least) = (1.0 / best, 2.0 * gentle);
    let factor = 1.0 - best * least;
    Question {
        given: format!(
            "Gradient descent runs on ${formula}$, with one rate $α$ for both coordinates."
        ),
        parts: vec![
            Part::number(
                "What is the smoothness constant $β$?",
                beta,
                "It is the largest eigenvalue of the Hessian.",
                &[
                    (
                        steep,
                        "The Hessian holds second derivatives, which are twice these coefficients.",
                    ),
                    (least, "That is the smaller eigenvalue. The steepest curvature sets $β$."),
                    (beta + least, "Take the larger of the two curvatures, and not their sum."),
                ],
            ),
            limit_part(
                limit,
                &[(
                    2.0 / least,
                    "That suits the gentle direction, but the steep one diverges first.",
                )],
            ),
            Part::number(
                format!("At $α = 1/β$, what does each step multiply ${slow}$ by?"),
                factor,
                "Each direction has its own factor $1 − αλ$.",
                &[
                    (
                        0.0,
                        "That is the steep direction's factor. This one has a smaller curvature.",
                    ),
                    (
                        1.0 - factor,
                        "That is $αλ$, the share taken away. Give the share that is left.",
                    ),
                    (
                        1.0 - best * gentle,
                        "The curvature is twice the number in front of the square.",
                    ),
                ],
            ),
        ],
        solution: vec![
            say!(
                "The Hessian is $[{a},0;0,{d}]$, so its eigenvalues are ${least}$ and $β = {beta}$.",
                a = 2.0 * p,
                d = 2.0 * q,
                least,
                beta
            ),
            format!(
                "Both factors $1 − αλ$ must stay above $−1$. The steep one gets there first, at $α = 2/β {}$.",
                equals(limit)
            ),
            say!(
                "At $α = 1/β$ the steep direction is finished in one step, while ${slow}$ is multiplied by $1 − {least}/{beta} = {factor}$ each time.",
                least,
                beta,
                factor
            ),
        ],
        scene,
    }
}
