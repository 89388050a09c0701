//! The dual of a small problem, and of the SVM on two points.

use super::margins::{describe_classes, plane};
use super::writing::{pair, sum};
use super::{Dice, Question};
use math::geometry::xy;
use models::svm::Classes;

pub fn dual_function(dice: &mut Dice, question: &mut Question) {
    let (scale, c) = (dice.whole(1, 3), dice.whole(1, 4));
    let w = c + dice.pick(&[-0.5, 0.5, 1.0, 2.0]);
    let (a, best, least) = (2.0 * scale * w, 2.0 * scale * c, scale * c * c);
    let (formula, q) = (sum(&[(scale, "w^2")]), scale * w * w + a * (c - w));
    question.given = format!(
        "Minimise $J = {formula}$ subject to $w ≥ {c}$. The Lagrangian is $L = {formula} + a({c} − w)$. Set the price $a = {a}$."
    );
    question.scene = format!(
        "f=J(w)={formula}&constraints=w>={c}&multiplier={a}&window=-1,{}&show=dual-function&hide=start,conditions,gradients,multipliers,claim",
        c + 3.0
    );

    let part = question.number("Which $w$ minimises $L$?", w);
    part.hint = "Set $∂L/∂w = 0$. The constraint plays no other part.";
    part.slip(
        c,
        "That is the constrained minimum. In $L$ the constraint is only a price, and $w$ is free.",
    );
    part.slip(-w, "Check the sign. The price’s term has the slope $−a$.");
    part.slip(2.0 * w, "You have lost the 2 that comes down from the square.");

    let part = question.number("What is the dual value $q(a)$?", q);
    part.hint = "It is $L$ at that $w$.";
    part.slip(scale * w * w, "That is $J$ there. Add the price’s term.");
    part.slip(least, "That is the constrained minimum. At this price the bound is lower.");
    part.slip(scale * w * w - a * (c - w), "Check the sign of the price’s term.");

    let part = question.number("Which price gives the highest $q$?", best);
    part.hint = "At the best price, the minimum of $L$ lies on the wall.";
    part.slip(least, "That is the highest value of $q$. At which $a$ is it reached?");
    part.slip(best / 2.0, "You have lost the 2 that comes down from the square.");
    part.slip(c, "That is $w$ at the best price.");

    let twice = 2.0 * scale;
    question.solution = vec![
        format!("From $∂L/∂w = {twice}w − a = 0$ we get $w = {a}/{twice} = {w}$."),
        format!(
            "There $q = {scale} × {w}^2 + {a} × {} = {q}$. That is below the constrained minimum, ${least}$.",
            c - w
        ),
        format!(
            "For any price, $q = {} − a^2/{}$. It is highest at $a = {best}$, where it reaches ${least}$ and the gap closes.",
            sum(&[(c, "a")]),
            2.0 * twice
        ),
    ];
}

pub fn two_points(dice: &mut Dice, question: &mut Question) {
    let step = dice.pick(&[xy(1.0, 1.0), xy(2.0, 0.0), xy(1.0, 2.0), xy(2.0, 2.0), xy(3.0, 1.0)]);
    let (step, negative) =
        (xy(step.x * dice.sign(), step.y), xy(dice.whole(-2, 2), dice.whole(-2, 1)));
    let (square, share) = (step.dot(step), dice.pick(&[0.2, 0.4, 0.8]));
    let (a, slack) = (2.0 / square, 2.0 - 2.0 * share);
    let (c, classes) = (
        share * a,
        Classes { points: vec![negative + step, negative], is_positive: vec![true, false] },
    );
    question.given = format!(
        "{} Solve the linear SVM in the dual, where both points have the same multiplier $a$.",
        describe_classes(&classes)
    );
    question.scene = format!("{}&multipliers={a},{a}&show=by-hand&hide=edit,list", plane(&classes));

    let part = question.number("Under a hard margin, what is the best $a$?", a);
    part.hint = "With $w = a(x_1 − x_2)$, maximise $2a − ½‖w‖^2$.";
    part.slip(a / 2.0, "Both multipliers count in the first sum, which is $2a$.");
    part.slip(2.0 * a, "Check the derivative of $½‖w‖^2$. The half cancels the 2.");
    part.slip(2.0 / step.length(), "That is $‖w‖$. Divide by the distance once more.");

    let part = question.number("What is the dual’s value there?", a);
    part.hint = "Put that $a$ into $2a − ½‖w‖^2$.";
    part.slip(2.0 * a, "That is the sum of the multipliers. Subtract $½‖w‖^2$.");
    part.slip(0.0, "You left out the half in $½‖w‖^2$.");

    let ask =
        format!("Now allow slack at $C = {c}$. What do the two slacks add up to at the optimum?");
    let part = question.number(&ask, slack);
    part.hint =
        "The multiplier stops at $C$. The two functional margins add up to $w ⋅ (x_1 − x_2)$.";
    part.slip(0.0, "A multiplier cannot pass $C$, so the hard margin is out of reach.");
    part.slip(2.0 * share, "That is the sum of the margins. Each slack is 1 minus its margin.");
    part.slip(slack / 2.0, "That is the mean slack. Add both.");

    question.solution = vec![
        format!(
            "The points differ by ${}$, so $‖w‖^2 = {square}a^2$ and the dual is $2a − {}$.",
            pair(step),
            sum(&[(square / 2.0, "a^2")])
        ),
        format!(
            "Its slope is zero at $a = 2/{square} = {a}$. There its value is ${} − {a} = {a}$, which equals $½‖w‖^2$: there is no gap.",
            2.0 * a
        ),
        format!(
            "With $C = {c}$ both multipliers stop at $C$. The margins add up to ${c} × {square} = {}$, and so the slacks to ${slack}$.",
            2.0 * share
        ),
    ];
}
