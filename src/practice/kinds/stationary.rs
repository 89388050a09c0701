//! Finding stationary points, and telling their kinds apart by curvature.

use super::writing::{offset, sum};
use super::{Dice, Kind, parse};
use crate::practice::question::{Part, Question};
use analysis::landscape::point_kind::PointKind;
use math::geometry::Point;

pub const CUBIC: Kind = Kind {
    name: "local",
    title: "Local or global?",
    summary: "Find a minimum, and ask how good it is.",
    lesson: 0,
    make: cubic,
};

pub const CLASSIFY: Kind = Kind {
    name: "classify",
    title: "Classify a stationary point",
    summary: "Bowl, dome or saddle, from the Hessian.",
    lesson: 0,
    make: classify,
};

fn cubic(dice: &mut Dice) -> Question {
    let (sign, middle, half) = (dice.sign(), dice.whole(-3, 3), dice.whole(1, 3));
    let roots = [middle - half, middle + half];
    let (square, linear) = (-3.0 * sign * middle, 3.0 * sign * roots[0] * roots[1]);
    let formula = format!("J(w) = {}", sum(&[(sign, "w^3"), (square, "w^2"), (linear, "w")]));
    let scene = say!(
        "f={formula}&start={middle}&rate=0.05/{half}&window={low},{high}&show=stationary&hide=loss,update,table",
        middle,
        half,
        low = middle - 2.6 * half,
        high = middle + 2.6 * half,
    );
    let objective = parse(&formula);
    let is_first = PointKind::at(&objective, &Point::new(&roots[..1])) == PointKind::Minimum;
    let [minimum, maximum] = if is_first { roots } else { [roots[1], roots[0]] };
    let (curvature, value) = (objective.hessian(&[minimum])[0][0], objective.value(&[minimum]));
    let far = middle - sign * (2.0 * half + 1.0);
    let derivative = sum(&[(3.0 * sign, "w^2"), (2.0 * square, "w"), (linear, "")]);
    let factors = roots.map(|root| if root == 0.0 { "w".into() } else { offset(root) });
    let factored = sum(&[(3.0 * sign, &factors.concat())]);
    let second = sum(&[(6.0 * sign, "w"), (2.0 * square, "")]);
    Question {
        given: format!("The objective ${formula}$ has two stationary points."),
        parts: vec![
            Part::number(
                "At which $w$ is the local minimum?",
                minimum,
                "Solve $J′(w) = 0$, then look at the sign of $J″$.",
                &[
                    (
                        maximum,
                        "The slope is zero there, but the curvature is negative. That is the local maximum.",
                    ),
                    (middle, "That is where $J″$ is zero. A stationary point has $J′(w) = 0$."),
                    (value, "That is the value of $J$ at the minimum. Give its place."),
                ],
            ),
            Part::number(
                "What is the curvature $J″$ there?",
                curvature,
                "Differentiate twice, then put in the minimiser.",
                &[
                    (
                        -curvature,
                        "That is the curvature at the maximum. A minimum cannot curve down.",
                    ),
                    (0.0, "That is the slope. The curvature is the second derivative."),
                ],
            ),
            Part::choice(
                "Is it a global minimum?",
                &["Yes", "No"],
                1,
                &[
                    "It is the only local minimum, but see what the cube does far from the origin.",
                    "",
                ],
            ),
        ],
        solution: vec![
            say!(
                "The slope $J′(w) = {derivative} = {factored}$ is zero at ${left}$ and at ${right}$.",
                left = roots[0],
                right = roots[1]
            ),
            say!(
                "The curvature $J″(w) = {second}$ is ${curvature}$ at ${minimum}$, a local minimum, and ${opposite}$ at ${maximum}$, a local maximum.",
                curvature,
                minimum,
                maximum,
                opposite = -curvature
            ),
            say!(
                "It is not global: $J({minimum}) = {value}$, but $J({far}) = {lower}$. A cubic falls for ever on one side.",
                minimum,
                value,
                far,
                lower = objective.value(&[far])
            ),
        ],
        scene,
    }
}

fn classify(dice: &mut Dice) -> Question {
    const NAMES: &[&str] = &["A minimum", "A maximum", "A saddle"];
    let (square, cross) = loop {
        let (square, cross) = (dice.nonzero(4), dice.nonzero(8));
        if cross.abs() != 2.0 * square.abs() {
            break (square, cross);
        }
    };
    let formula = format!("J(u, v) = {}", sum(&[(square, "u^2"), (cross, "uv"), (square, "v^2")]));
    let scene =
        format!("f={formula}&start=0,0&rate=0.05&window=-2,2,-1.6,1.6&show=eigen&hide=path");
    let (objective, origin) = (parse(&formula), Point::zero(2));
    let eigenvalues = objective.curvature(&origin).map_or(origin, |it| it.eigenvalues);
    let (kind, reason) = match PointKind::at(&objective, &origin) {
        PointKind::Minimum => {
            (0, "Both are positive, so it curves up in every direction: a minimum.")
        }
        PointKind::Maximum => {
            (1, "Both are negative, so it curves down in every direction: a maximum.")
        }
        _ => (2, "They differ in sign, so it curves up one way and down another: a saddle."),
    };
    let diagonal = 2.0 * square;
    let eigenvalue = |ask: &str, index: usize| {
        let spread = [-1.0, 1.0][index] * cross.abs();
        Part::number(
            ask,
            eigenvalues[index],
            "The matrix $[p,q;q,p]$ has the eigenvalues $p + q$ and $p − q$.",
            &[
                (
                    eigenvalues[1 - index],
                    "That is the other eigenvalue. Order them with their signs.",
                ),
                (
                    diagonal,
                    "That is a diagonal entry. The off-diagonal entries change the eigenvalues.",
                ),
                (
                    square + spread,
                    "Differentiating $u^2$ twice gives 2, so the diagonal is twice the coefficient.",
                ),
                (
                    diagonal + 2.0 * spread,
                    "The mixed derivative of $uv$ is 1, so that coefficient is not doubled.",
                ),
                (
                    eigenvalues[index] / 2.0,
                    "That is half of it. Build the Hessian from the second derivatives.",
                ),
            ],
        )
    };
    Question {
        given: format!("The gradient of ${formula}$ is zero at the origin."),
        parts: vec![
            eigenvalue("What is the larger eigenvalue of the Hessian?", 1),
            eigenvalue("What is the smaller one?", 0),
            Part::choice(
                "What is the origin?",
                NAMES,
                kind,
                &[
                    "A negative eigenvalue rules out a minimum, whatever the diagonal holds.",
                    "A positive eigenvalue rules out a maximum, whatever the diagonal holds.",
                    "These eigenvalues have the same sign, so it curves the same way in every direction.",
                ],
            ),
        ],
        solution: vec![
            say!(
                "The second derivatives make the Hessian $[{diagonal},{cross};{cross},{diagonal}]$.",
                diagonal,
                cross
            ),
            say!(
                "Its eigenvalues are ${plus}$ along $(1, 1)$, and ${minus}$ along $(1, −1)$.",
                plus = diagonal + cross,
                minus = diagonal - cross
            ),
            reason.into(),
        ],
        scene,
    }
}
