//! A step by hand of momentum, of Adam and of Newton's method.

use super::writing::{around, bowl, sum};
use super::{Dice, Question, parse};
use math::geometry::Point;
use optim::{Method, Rate, Rule, Run};

const UPHILL: &str = "Check the sign. The update subtracts.";

fn iterates(formula: &str, start: f64, rule: Rule, rate: f64) -> Vec<f64> {
    let method = Method {
        rule,
        steps: 2,
        ..Method::plain(Rate::new(rate).expect("a kind picks a rate above 0"))
    };
    Run::of(&parse(formula), Point::new(&[start]), &method)
        .iterates
        .iter()
        .map(|at| at[0])
        .collect()
}

pub fn momentum(dice: &mut Dice, question: &mut Question) {
    let (scale, centre, error) = (dice.whole(1, 2), dice.nonzero(5), dice.nonzero(4));
    let (start, rate, momentum) =
        (centre + error, dice.pick(&[0.1, 0.2]), dice.pick(&[0.5, 0.8, 0.9]));
    let (formula, window) = (bowl(scale, centre), around(centre, 1.6 * error.abs()));
    question.given = format!(
        "Take two steps on ${formula}$ by the rule $v ← μv + g$, then $w ← w − αv$. Start from $w_0 = {start}$ and $v = 0$, with $α = {rate}$ and $μ = {momentum}$."
    );
    question.scene = format!(
        "f={formula}&start={start}&rate={rate}&optimizer=momentum&momentum={momentum}&steps=12&step=1&window={window}&show=velocity&hide=loss,table"
    );
    let [_, w1, w2] = iterates(&formula, start, Rule::Momentum { momentum }, rate)[..] else {
        unreachable!("a bowl has every step")
    };
    let [g0, g1] = [start, w1].map(|at| parse(&formula).gradient(&[at])[0]);
    let velocity = momentum * g0 + g1;

    let part = question.number("What is $w_1$?", w1);
    part.hint = "The first velocity is just the slope at $w_0$.";
    part.slip(start + rate * g0, UPHILL);
    part.slip(
        start - rate * (1.0 - momentum) * g0,
        "In this rule the slope goes into the velocity whole.",
    );
    part.slip(
        start - rate * (1.0 + momentum) * g0,
        "The velocity starts at 0, so there is nothing to carry yet.",
    );

    let part = question.number("What is $v$ in the second step?", velocity);
    part.hint = "Add the slope at $w_1$ to $μ$ times the old velocity.";
    part.slip(g1, "That is the new slope alone. Add $μ$ times the old velocity.");
    part.slip(g0 + g1, "Multiply the old velocity by $μ$ first.");
    part.slip((1.0 + momentum) * g0, "You used the old slope again. Work it out afresh at $w_1$.");
    part.slip(
        g0 + momentum * g1,
        "It is the old velocity that $μ$ multiplies, and not the new slope.",
    );

    let part = question.number("What is $w_2$?", w2);
    part.hint = "Subtract $α$ times the new velocity from $w_1$.";
    part.slip(w1 - rate * g1, "That is plain descent. Step along the velocity.");
    part.slip(w1 + rate * velocity, UPHILL);
    part.slip(start - rate * velocity, "The second step leaves from $w_1$.");

    question.solution = vec![
        format!(
            "The first slope is ${g0}$, so $v = {g0}$ and $w_1 = {start} − {rate} × {g0} = {w1}$."
        ),
        format!("The slope there is ${g1}$, so $v = {momentum} × {g0} + {g1} = {velocity}$."),
        format!("Then $w_2 = {w1} − {rate} × {velocity} = {w2}$."),
    ];
}

pub fn adam(dice: &mut Dice, question: &mut Question) {
    let (scale, centre, error) = (dice.whole(1, 2), dice.nonzero(5), dice.nonzero(3));
    let (start, rate) = (centre + error, dice.pick(&[0.1, 0.2, 0.3]));
    let (formula, window) = (bowl(scale, centre), around(centre, 1.5 * error.abs()));
    question.given = format!(
        "Take Adam’s first step on ${formula}$ from $w_0 = {start}$, with $α = {rate}$. Both means start at 0, and follow $m ← 0.9m + 0.1g$ and $s ← 0.999s + 0.001g^2$. Leave out $ε$."
    );
    question.scene = format!(
        "f={formula}&start={start}&rate={rate}&optimizer=adam&steps=30&step=0&window={window}&hide=loss,table"
    );
    let slope = parse(&formula).gradient(&[start])[0];
    let next =
        iterates(&formula, start, Rule::Adam { beta1: 0.9, beta2: 0.999, eps: 0.0 }, rate)[1];
    let (mean, square, size) = (0.1 * slope, slope * slope, slope.abs());
    let squares = 0.001 * square;

    let part = question.number("What is $m$?", mean);
    part.hint = "Find the slope $g$ at $w_0$ first.";
    part.slip(slope, "That is the slope. Only a tenth of it goes into $m$.");
    part.slip(0.9 * slope, "It is the old $m$ that is multiplied by 0.9.");

    let part = question.number("What is $s$, once it is corrected for its bias?", square);
    part.hint = "Divide $s$ by $1 − 0.999^t$, with $t = 1$.";
    part.slip(squares, "That is $s$ before its correction. Divide it by $1 − 0.999$.");
    part.slip(size, "That is its root.");

    let part = question.number("What is $w_1$?", next);
    part.hint = "The step is $α$ times the corrected $m$, over the root of the corrected $s$.";
    part.slip(2.0 * start - next, UPHILL);
    part.slip(
        start - rate * slope,
        "That is plain descent. Adam divides the slope by its own size.",
    );
    part.slip(start - rate * mean / squares.sqrt(), "You left out the bias correction.");
    part.slip(start - rate / slope, "Divide by the root of the corrected $s$.");

    question.solution = vec![
        format!("The slope is $g = {slope}$, so $m = {mean}$ and $s = {squares}$."),
        format!(
            "The corrections divide these by 0.1 and 0.001, which gives ${slope}$ and ${square}$."
        ),
        format!(
            "So $w_1 = {start} − {rate} × {slope}/{size} = {next}$. The first step has the length $α$, whatever the slope."
        ),
    ];
}

pub fn newton(dice: &mut Dice, question: &mut Question) {
    let (scale, level) = (dice.whole(1, 2), dice.whole(1, 3));
    let distances = Vec::from_iter([1.0, 2.0, 4.0, 5.0].into_iter().filter(|&it| it != level));
    let start = dice.sign() * dice.pick(&distances);
    let formula = format!("L(w) = {}", sum(&[(scale, "w^3"), (-3.0 * scale * level * level, "w")]));
    question.given =
        format!("Take one step of Newton’s method on ${formula}$, from $w_0 = {start}$.");
    question.scene = format!(
        "f={formula}&start={start}&rate=1&optimizer=newton&steps=5&step=0&window=-6,6&show=model&hide=rate,loss,table"
    );
    let (slope, curvature) =
        (parse(&formula).gradient(&[start])[0], parse(&formula).hessian(&[start])[0][0]);
    let next = iterates(&formula, start, Rule::Newton, 1.0)[1];

    let part = question.number("What is the curvature $L″(w_0)$?", curvature);
    part.hint = "Differentiate twice, then put in $w_0$.";
    part.slip(slope, "That is the slope. Differentiate once more.");
    part.slip(curvature / 2.0, "You have lost the 2 that comes down from the square.");

    let part = question.number("What is $w_1$?", next);
    part.hint = "The update is $w_1 = w_0 − L′(w_0)/L″(w_0)$.";
    part.slip(start + slope / curvature, UPHILL);
    part.slip(
        start - curvature / slope,
        "Divide the slope by the curvature, and not the other way round.",
    );
    part.slip(-slope / curvature, "That is the step. Add it to $w_0$.");

    let options = [
        ("Its lowest point", "The curvature is negative, so the model opens downwards."),
        ("Its highest point", "The curvature is positive, so the model opens upwards."),
    ];
    question.choice(
        "Which point of the quadratic model has it jumped to?",
        &options,
        usize::from(curvature < 0.0),
    );

    let end = if curvature > 0.0 {
        "positive, so that is the model’s lowest point"
    } else {
        "negative, so that is the model’s highest point"
    };
    question.solution = vec![
        format!("At the start $L′ = {slope}$ and $L″ = {curvature}$."),
        format!("So $w_1 = {start} − ({slope})/({curvature}) = {next}$."),
        format!("The curvature is {end}."),
    ];
}
