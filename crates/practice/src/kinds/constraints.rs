//! Multipliers, the KKT conditions and a projected step.

use super::writing::{around, pair, sum};
use super::{Dice, Question};
use math::geometry::{Xy, xy};

/// (x − p)² + (y − q)².
fn bowl_at(centre: Xy) -> String {
    let square = |name: &str, centre: f64| match centre {
        0.0 => format!("{name}^2"),
        _ => format!("({})^2", sum(&[(1.0, name), (-centre, "")])),
    };
    format!("{} + {}", square("x", centre.x), square("y", centre.y))
}

fn window(centre: Xy, reach: f64) -> String {
    format!("window={},{}", around(centre.x, reach), around(centre.y, reach))
}

pub fn multiplier(dice: &mut Dice, question: &mut Question) {
    let (normal, scale) = (xy(dice.whole(1, 3), dice.nonzero(3)), dice.whole(1, 3));
    let along = dice.pick(&[0.5, 1.0, 2.0]);
    let (lowest, square, a) = (normal * along, normal.dot(normal), 2.0 * scale * along);
    let (formula, c) = (sum(&[(scale, "x^2"), (scale, "y^2")]), along * square);
    let left = sum(&[(normal.x, "x"), (normal.y, "y")]);
    let g = sum(&[(c, ""), (-normal.x, "x"), (-normal.y, "y")]);
    question.given = format!(
        "Minimise $J = {formula}$ subject to ${left} ≥ {c}$. Write the constraint as $g = {g} ≤ 0$."
    );
    question.scene = format!(
        "f={formula}&constraints={left}>={c}&{}&hide=start",
        window(lowest * 0.5, lowest.length().ceil() + 1.0)
    );

    let part = question.number("What is $x$ at the lowest feasible point?", lowest.x);
    part.hint = "The contours are circles, so the point is the foot of the perpendicular from the origin to the wall.";
    part.slip(0.0, "That is the free minimum, which the constraint rules out.");
    part.slip(c / normal.x, "That is where the wall meets the $x$ axis. Another point of the wall is nearer the origin.");
    part.slip(lowest.y, "That is $y$.");

    let part = question.number("What is the multiplier $a$?", a);
    part.hint = "Solve $∇J + a∇g = 0$ at that point.";
    part.slip(-a, "Check the sign of $∇g$. An inequality’s multiplier is never negative.");
    part.slip(a / 2.0, "You have lost the 2 that comes down from the square.");
    part.slip(a * normal.x, "That is $∂J/∂x$. Divide it by the constraint’s slope in $x$.");

    let ask = format!(
        "By the multiplier’s estimate, how much does the least $J$ rise if the ${c}$ becomes ${}$?",
        c + 0.1
    );
    let part = question.number(&ask, 0.1 * a);
    part.hint = "The multiplier is the slope of the least value against the bound.";
    part.slip(a, "That is the rise for each whole unit. The bound moves by a tenth.");
    part.slip(-0.1 * a, "A tighter constraint cannot lower the minimum.");
    part.slip(
        scale * (0.2 * c + 0.01) / square,
        "That is the exact rise. The multiplier gives its first-order part.",
    );

    question.solution = vec![
        format!(
            "The origin is not feasible, so the minimum is on the wall. There $∇J = a{}$, so $(x, y) = t{}$ for some $t$.",
            pair(normal),
            pair(normal)
        ),
        format!(
            "The wall gives ${square}t = {c}$, so $t = {along}$ and the point is ${}$.",
            pair(lowest)
        ),
        format!("There $∇J = {}$, so $a = {a}$.", pair(normal * a)),
        format!("The least value rises by about ${a} × 0.1 = {}$.", 0.1 * a),
    ];
}

pub fn conditions(dice: &mut Dice, question: &mut Question) {
    let (at, push, room) =
        (xy(dice.whole(-2, 3), dice.whole(-2, 3)), 2.0 * dice.whole(1, 2), dice.whole(1, 2));
    // The choice that is right, then a, g, and what is left of ∂L/∂y. At most one condition fails.
    let (fault, a, g, left) = dice.pick(&[
        (0, push, 0.0, 2.0 * room),
        (1, 0.0, room, 0.0),
        (2, -push, 0.0, 0.0),
        (3, push, -room, 0.0),
        (4, push, 0.0, 0.0),
        (4, 0.0, -room, 0.0),
    ]);
    let (slope, c) = (xy(-a, left - a), at.x + at.y - g);
    let (centre, constraint) = (at - slope * 0.5, sum(&[(1.0, "x"), (1.0, "y"), (-c, "")]));
    let (formula, point) = (bowl_at(centre), pair(at));
    question.given = format!(
        "Minimise $J = {formula}$ subject to $g = {constraint} ≤ 0$. A friend offers the point ${point}$ with the multiplier $a = {a}$."
    );
    question.scene = format!(
        "f={formula}&constraints=x+y<={c}&probe={},{}&{}&show=probe&hide=start,multipliers,conditions",
        at.x,
        at.y,
        window(at, 4.0)
    );

    let part = question.number("What is $g$ at that point?", g);
    part.hint = "Put the point into $g$.";
    part.slip(-g, "Check the sign. A feasible point has $g ≤ 0$.");
    part.slip(at.x + at.y, "You left out the constant.");

    let part = question.number("What is $∂J/∂y$ there?", slope.y);
    part.hint = "Differentiate the second square, then put in $y$.";
    part.slip(slope.y / 2.0, "You have lost the 2 that comes down from the square.");
    part.slip(-slope.y, "Check the sign. The slope is positive above the bowl’s bottom.");

    let options = [
        ("Stationarity", "Here $∇J + a∇g$ is zero, so that one holds."),
        ("Feasibility", "Here $g ≤ 0$, so that one holds."),
        ("The multiplier’s sign", "Here $a ≥ 0$, so that one holds. Zero is allowed."),
        ("Complementary slackness", "Here $ag = 0$, so that one holds."),
        (
            "None of them",
            "One does fail. Check $∇J + a∇g = 0$, $g ≤ 0$, $a ≥ 0$ and $ag = 0$ in turn.",
        ),
    ];
    question.choice("Which KKT condition fails?", &options, fault);

    let verdict = [
        "Stationarity fails: $J$ still falls along the wall.",
        "Feasibility fails: this is the free minimum, and it is on the wrong side of the wall.",
        "The sign fails: the wall would have to pull, so $J$ falls inside the region.",
        "Complementary slackness fails: a wall that does not touch cannot push.",
        "All four hold. The problem is convex, so this is the minimum.",
    ];
    question.solution = vec![
        format!("At ${point}$ we have $g = {g}$, $∇J = {}$ and $∇g = (1, 1)$.", pair(slope)),
        format!("With $a = {a}$, that gives $∇J + a∇g = (0, {left})$ and $ag = {}$.", a * g),
        format!(
            "{} In the figure, the orange point is your friend’s and the diamond is the minimum.",
            verdict[fault]
        ),
    ];
}

pub fn projected_step(dice: &mut Dice, question: &mut Question) {
    let (start, radius) = (xy(dice.whole(-1, 1), dice.whole(-1, 1)), dice.whole(2, 4));
    let lands = dice.pick(&[xy(3.0, 4.0), xy(4.0, 3.0)]);
    let lands = xy(lands.x * dice.sign(), lands.y * dice.sign());
    let (centre, next) = (lands * 2.0 - start, lands * (radius / 5.0));
    let (formula, slope, limit) = (bowl_at(centre), (start - centre) * 2.0, radius * radius);
    question.given = format!(
        "Minimise $J = {formula}$ on the disc $x^2 + y^2 ≤ {limit}$. Take one projected step from ${}$ at $α = 0.25$.",
        pair(start)
    );
    question.scene = format!(
        "f={formula}&constraints=x^2+y^2<={limit}&start={},{}&rate=0.25&steps=1&{}&show=projection&hide=loss,table,conditions,gradients,multipliers,lowest",
        start.x,
        start.y,
        window(xy(0.0, 0.0), 5.5)
    );

    let part =
        question.number("What is $x$ after the plain step, before it is projected?", lands.x);
    part.hint = "Subtract $α$ times $∂J/∂x$ from $x$.";
    part.slip(start.x + 0.25 * slope.x, "Check the sign. The update subtracts.");
    part.slip(start.x - 0.125 * slope.x, "You have lost the 2 that comes down from the square.");
    part.slip(start.x - slope.x, "You left out the rate.");

    let part = question.number("How far is that point from the disc’s centre?", 5.0);
    part.hint = "Find $y$ in the same way, and use Pythagoras.";
    part.slip(25.0, "That is the square of the distance.");
    part.slip(7.0, "The distance comes from Pythagoras, and is not the sum of the parts.");
    part.slip(5.0 - radius, "That is the distance from the disc’s edge.");

    let part = question.number("What is $x$ after the projection?", next.x);
    part.hint = "The nearest point of the disc is on the ray from its centre.";
    part.slip(lands.x, "That point is outside the disc. Move it to the nearest point inside.");
    part.slip(lands.x * limit / 5.0, "The radius is the square root of the bound.");
    part.slip(lands.x / 5.0, "That has the length 1. Multiply by the radius.");
    part.slip(
        radius.copysign(lands.x),
        "Cutting each coordinate to size projects onto a square. Scale both alike.",
    );

    question.solution = vec![
        format!("The gradient is ${}$, so the plain step lands at ${}$.", pair(slope), pair(lands)),
        format!("That is $5$ from the centre, and the radius is ${radius}$."),
        format!("Scaling by ${radius}/5$ gives the nearest feasible point, ${}$.", pair(next)),
    ];
}
