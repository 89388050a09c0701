//! Finding stationary points, and telling their kinds apart by curvature.

use super::writing::{around, offset, sum};
use super::{Dice, Question, parse};
use analysis::landscape::point_kind::PointKind;
use math::geometry::Point;

pub fn cubic(dice: &mut Dice, question: &mut Question) {
    let (sign, middle, half) = (dice.sign(), dice.whole(-3, 3), dice.whole(1, 3));
    let (left, right, window) = (middle - half, middle + half, around(middle, 2.6 * half));
    let (square, linear) = (-3.0 * sign * middle, 3.0 * sign * left * right);
    let formula = format!("J(w) = {}", sum(&[(sign, "w^3"), (square, "w^2"), (linear, "w")]));
    question.given = format!("The objective ${formula}$ has two stationary points.");
    question.scene = format!(
        "f={formula}&start={middle}&rate=0.05/{half}&window={window}&show=stationary&hide=loss,update,table"
    );
    let objective = parse(&formula);
    let is_left = PointKind::at(&objective, &Point::new(&[left])) == PointKind::Minimum;
    let (minimum, maximum) = if is_left { (left, right) } else { (right, left) };
    let (curvature, value) = (objective.hessian(&[minimum])[0][0], objective.value(&[minimum]));

    let part = question.number("At which $w$ is the local minimum?", minimum);
    part.hint = "Solve $J′(w) = 0$, then look at the sign of $J″$.";
    part.slip(
        maximum,
        "The slope is zero there, but the curvature is negative. That is the local maximum.",
    );
    part.slip(middle, "That is where $J″$ is zero. A stationary point has $J′(w) = 0$.");
    part.slip(value, "That is the value of $J$ at the minimum. Give its place.");

    let part = question.number("What is the curvature $J″$ there?", curvature);
    part.hint = "Differentiate twice, then put in the minimiser.";
    part.slip(-curvature, "That is the curvature at the maximum. A minimum cannot curve down.");
    part.slip(0.0, "That is the slope. The curvature is the second derivative.");

    let not_so = "It is the only local minimum, but see what the cube does far from the origin.";
    question.choice("Is it a global minimum?", &[("Yes", not_so), ("No", "")], 1);

    let derivative = sum(&[(3.0 * sign, "w^2"), (2.0 * square, "w"), (linear, "")]);
    let factor = |root: f64| if root == 0.0 { "w".into() } else { offset(root) };
    let factored = sum(&[(3.0 * sign, &(factor(left) + &factor(right)))]);
    let (second, opposite) = (sum(&[(6.0 * sign, "w"), (2.0 * square, "")]), -curvature);
    let far = middle - sign * (2.0 * half + 1.0);
    let lower = objective.value(&[far]);
    question.solution = vec![
        format!(
            "The slope $J′(w) = {derivative} = {factored}$ is zero at ${left}$ and at ${right}$."
        ),
        format!(
            "The curvature $J″(w) = {second}$ is ${curvature}$ at ${minimum}$, a local minimum, and ${opposite}$ at ${maximum}$, a local maximum."
        ),
        format!(
            "It is not global: $J({minimum}) = {value}$, but $J({far}) = {lower}$. A cubic falls for ever on one side."
        ),
    ];
}

pub fn classify(dice: &mut Dice, question: &mut Question) {
    let (square, cross) = loop {
        let (square, cross) = (dice.nonzero(4), dice.nonzero(8));
        if cross.abs() != 2.0 * square.abs() {
            break (square, cross);
        }
    };
    let formula = format!("J(u, v) = {}", sum(&[(square, "u^2"), (cross, "uv"), (square, "v^2")]));
    question.given = format!("The gradient of ${formula}$ is zero at the origin.");
    question.scene =
        format!("f={formula}&start=0,0&rate=0.05&window=-2,2,-1.6,1.6&show=eigen&hide=path");
    let (objective, origin, diagonal) = (parse(&formula), Point::zero(2), 2.0 * square);
    let eigenvalues = objective.curvature(&origin).map_or(origin, |it| it.eigenvalues);

    for (ask, index, spread) in [
        ("What is the larger eigenvalue of the Hessian?", 1, cross.abs()),
        ("What is the smaller one?", 0, -cross.abs()),
    ] {
        let (own, other) = (eigenvalues[index], eigenvalues[1 - index]);
        let part = question.number(ask, own);
        part.hint = "The matrix $[p,q;q,p]$ has the eigenvalues $p + q$ and $p − q$.";
        part.slip(other, "That is the other eigenvalue. Order them with their signs.");
        part.slip(
            diagonal,
            "That is a diagonal entry. The off-diagonal entries change the eigenvalues.",
        );
        part.slip(
            square + spread,
            "Differentiating $u^2$ twice gives 2, so the diagonal is twice the coefficient.",
        );
        part.slip(
            diagonal + 2.0 * spread,
            "The mixed derivative of $uv$ is 1, so that coefficient is not doubled.",
        );
        part.slip(own / 2.0, "That is half of it. Build the Hessian from the second derivatives.");
    }

    let (kind, reason) = match PointKind::at(&objective, &origin) {
        PointKind::Minimum => {
            (0, "Both are positive, so it curves up in every direction: a minimum.")
        }
        PointKind::Maximum => {
            (1, "Both are negative, so it curves down in every direction: a maximum.")
        }
        _ => (2, "They differ in sign, so it curves up one way and down another: a saddle."),
    };
    let options = [
        ("A minimum", "A negative eigenvalue rules out a minimum, whatever the diagonal holds."),
        ("A maximum", "A positive eigenvalue rules out a maximum, whatever the diagonal holds."),
        (
            "A saddle",
            "These eigenvalues have the same sign, so it curves the same way in every direction.",
        ),
    ];
    question.choice("What is the origin?", &options, kind);

    let (plus, minus) = (diagonal + cross, diagonal - cross);
    question.solution = vec![
        format!(
            "The second derivatives make the Hessian $[{diagonal},{cross};{cross},{diagonal}]$."
        ),
        format!("Its eigenvalues are ${plus}$ along $(1, 1)$, and ${minus}$ along $(1, −1)$."),
        reason.into(),
    ];
}
