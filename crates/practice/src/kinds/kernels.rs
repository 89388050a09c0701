//! A kernel's values, and a score made from them.

use super::margins::{grid_point, plane};
use super::writing::{list, pair};
use super::{Dice, Question};
use math::geometry::{Xy, xy};
use models::svm::Classes;
use models::svm::kernel::Kernel;

fn quadratic(x: Xy, z: Xy) -> f64 {
    Kernel::Polynomial { degree: 2, gamma: 1.0, offset: 1.0 }.value(&[x.x, x.y], &[z.x, z.y])
}

pub fn values(dice: &mut Dice, question: &mut Question) {
    let (x, step) = (xy(dice.nonzero(2), dice.nonzero(1)), xy(dice.nonzero(2), dice.whole(-2, 2)));
    let (z, gamma) = (x + step, dice.pick(&[0.1, 0.25, 0.5]));
    let (dot, square, value) = (x.dot(z), step.dot(step), quadratic(x, z));
    let power = gamma * square;
    question.given = format!(
        "Take the points $x = {}$ and $z = {}$, and $γ = {gamma}$ for the Gaussian kernel.",
        pair(x),
        pair(z)
    );
    let classes = Classes { points: vec![x, z], is_positive: vec![true, false] };
    question.scene =
        format!("{}&kernel=rbf&gamma={gamma}&show=gram&hide=edit,list,values", plane(&classes));

    let part = question.number("What is the polynomial kernel $(x ⋅ z + 1)^2$?", value);
    part.hint = "Take the dot product, add 1, and then square.";
    part.slip(dot * dot + 1.0, "Add the 1 before you square.");
    part.slip(dot + 1.0, "You left out the square.");
    part.slip(dot * dot, "You left out the 1.");

    let part = question.number("The Gaussian kernel’s value is $1/e^t$. What is $t$?", power);
    part.hint = "It is $γ‖x − z‖^2$.";
    part.slip(
        -power,
        "Check the sign. The fraction has taken the minus, and the value is below 1.",
    );
    part.slip(gamma * step.length(), "The distance is squared.");
    part.slip(square, "You left out $γ$.");
    part.slip(square / gamma, "Multiply by $γ$. A larger $γ$ makes a narrower bump.");

    let polynomial =
        "A dot product is measured from the origin, so moving both points can change it.";
    let options = [
        ("The Gaussian", ""),
        ("The polynomial", polynomial),
        ("Both", polynomial),
        ("Neither", "One of them sees only $x − z$."),
    ];
    question.choice(
        "Which kernel keeps its value whenever both points move by the same step?",
        &options,
        0,
    );

    question.solution = vec![
        format!("Since $x ⋅ z = {dot}$, the polynomial kernel is $({dot} + 1)^2 = {value}$."),
        format!("Since $‖x − z‖^2 = {square}$, we have $t = {gamma} × {square} = {power}$."),
        "The Gaussian sees only $x − z$, so it does not care where the origin is. A dot product does.".into(),
    ];
}

/// Points at ±u against one at the origin. The score is ±(2(u·x)²/‖u‖⁴ − 1), which is optimal.
pub fn score(dice: &mut Dice, question: &mut Question) {
    let outer =
        dice.pick(&[xy(1.0, 0.0), xy(1.0, 1.0), xy(1.0, -1.0), xy(2.0, 1.0), xy(1.0, -2.0)]);
    let (label, a) = (dice.sign(), 1.0 / outer.dot(outer).powi(2));
    let at = loop {
        let at = grid_point(dice);
        if ![0.0, outer.dot(outer)].contains(&at.dot(outer).abs()) {
            break at;
        }
    };
    let points = vec![outer, outer * -1.0, xy(0.0, 0.0)];
    let kernels = Vec::from_iter(points.iter().map(|&point| quadratic(point, at)));
    let (b, sum) = (-label, label * a * (kernels[0] + kernels[1] - 2.0));
    let new = pair(at);
    let [own, other] = if label > 0.0 { ["+", "−"] } else { ["−", "+"] };
    question.given = format!(
        "A hard-margin SVM has the kernel $(x ⋅ z + 1)^2$ and three support vectors. The points ${}$ and ${}$ have the label ${own}1$, and each has the multiplier ${a}$. The origin has the label ${other}1$. A new point is ${new}$.",
        pair(points[0]),
        pair(points[1])
    );
    let classes = Classes { points, is_positive: vec![label > 0.0, label > 0.0, label < 0.0] };
    question.scene = format!(
        "{}&kernel=polynomial&gamma=1&degree=2&offset=1&hide=edit,gamma,degree",
        plane(&classes)
    );

    let part = question.number("What is the origin’s multiplier?", 2.0 * a);
    part.hint = "The multipliers of the two classes have equal totals.";
    part.slip(a, "It has to balance both of the others.");
    part.slip(-2.0 * a, "A multiplier is never negative. The label carries the sign.");

    let part = question.number("What is $b$?", b);
    part.hint = "The origin is a support vector, so its score is its label.";
    part.slip(-b, "Check the sign. The origin’s score must be its own label.");
    part.slip(
        0.0,
        "The weighted kernels add up to 0 at the origin, and yet its score is its label.",
    );

    let part = question.number("What is the new point’s score?", sum + b);
    part.hint = "Add up $a_iy_iK(x_i, x)$ over the three points, and then add $b$.";
    part.slip(sum, "You left out $b$.");
    part.slip(a * (kernels[0] + kernels[1] + 2.0) + b, "Multiply each term by its label.");
    part.slip(sum + 2.0 * a * label + b, "The origin counts too. Its kernel with any point is 1.");

    let (weight, listed) = (label * a, list(kernels.iter().map(f64::to_string)));
    question.solution = vec![
        format!(
            "The classes’ multipliers have equal totals, so the origin’s is ${a} + {a} = {}$.",
            2.0 * a
        ),
        format!(
            "At the origin every kernel is $1$, so the terms cancel and the score is $b$. It must equal the label, so $b = {b}$."
        ),
        format!(
            "At ${new}$ the kernels are {listed}. The score is ${weight} × ({} + {}) + {} + {b} = {}$.",
            kernels[0],
            kernels[1],
            -2.0 * weight,
            sum + b
        ),
    ];
}
