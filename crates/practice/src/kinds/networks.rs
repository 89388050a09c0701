//! Backpropagation by hand, a count of weights, and the edge of stability.

use super::{Dice, Question};

pub fn backprop(dice: &mut Dice, question: &mut Question) {
    let (u, v, x) =
        (dice.pick(&[0.5, 1.0, 1.5, 2.0]), dice.pick(&[-2.0, -1.0, 2.0, 3.0]), dice.whole(2, 3));
    let (hidden, residual) = (u * x, dice.pick(&[-3.0, -2.0, 2.0, 3.0]));
    let (output, target) = (v * hidden, v * hidden - residual);
    let (by_v, by_u) = (residual * hidden, residual * v * x);
    question.given = format!(
        "A network with one hidden unit gives $f = vh$, where $h$ is the ReLU of $ux$. Its loss is $(f − y)^2/2$. Take $u = {u}$ and $v = {v}$, on the row $x = {x}$, $y = {target}$."
    );
    question.scene = format!(
        "f=L(u, v) = (v*relu({x}u) − {target})^2/2&start={u},{v}&window=-1,3,-3,4&show=backprop&hide=path"
    );

    let part = question.number("What is the slope of the loss in $f$?", residual);
    part.hint = "Work forward to $f$. The slope of $(f − y)^2/2$ is $f − y$.";
    part.slip(-residual, "Check the sign. It is the output minus the target.");
    part.slip(residual * residual / 2.0, "That is the loss itself.");
    part.slip(2.0 * residual, "The half cancels the 2 of the square.");

    let part = question.number("What is its slope in $v$?", by_v);
    part.hint = "The slope of $vh$ in $v$ is $h$.";
    part.slip(residual * v, "That is the slope in $h$. A product passes back the other factor.");
    part.slip(hidden, "That is the slope of $f$. Multiply by the slope that has come back to $f$.");

    let part = question.number("And in $u$?", by_u);
    part.hint = "Go back through the product, the ReLU and $ux$.";
    part.slip(residual * v, "That is the slope in $h$. The slope of $ux$ in $u$ is $x$.");
    part.slip(residual * x, "The way back passes through $v$.");
    part.slip(0.0, "The unit is on, since $ux$ is above 0, so the ReLU’s slope is 1.");

    question.solution = vec![
        format!("Forward, $h = {u} × {x} = {hidden}$ and $f = {v} × {hidden} = {output}$."),
        format!("The slope in $f$ is ${output} − {target} = {residual}$."),
        format!(
            "The product passes ${residual} × {hidden} = {by_v}$ to $v$, and ${residual} × {v} = {}$ to $h$.",
            residual * v
        ),
        format!("The ReLU’s slope is 1 here, so $u$ gets ${} × {x} = {by_u}$.", residual * v),
    ];
}

pub fn weights(dice: &mut Dice, question: &mut Question) {
    let (first, second, classes) = (dice.whole(3, 9), dice.whole(2, 8), dice.whole(3, 5));
    let layers = [3.0 * first, (first + 1.0) * second, (second + 1.0) * classes];
    let (all, plain) = (layers.iter().sum::<f64>(), 3.0 * classes);
    question.given = format!(
        "A network reads 2 features, has hidden layers of {first} and {second} units, and gives a score to each of {classes} classes. Every unit and every score has a bias, which counts as a weight."
    );
    let corners = ["0,1", "1,0", "0,-1", "-1,0", "0,0"].into_iter().take(classes as usize);
    let rows =
        Vec::from_iter(corners.enumerate().map(|(class, at)| format!("{at},{class}"))).join(";");
    question.scene =
        format!("rows={rows}&layers={first},{second}&rate=0.5&steps=300&hide=loss,draw");

    let part = question.number("How many weights lead into the first hidden layer?", layers[0]);
    part.hint = "Each of its units has one for each feature, and a bias.";
    part.slip(2.0 * first, "Count the biases too.");
    part.slip(2.0 * first + 1.0, "Each unit has a bias of its own.");

    let part = question.number("How many has the whole network?", all);
    part.hint = "A layer of $m$ units that reads $n$ numbers has $m(n + 1)$.";
    part.slip(all - first - second - classes, "Count the biases too.");
    part.slip(all - layers[2], "The scores are a layer too.");

    let part = question.number("If the units are linear, a model with no hidden layer does just as well. How many weights has that simpler model?", plain);
    part.hint = "Each score reads the 2 features directly.";
    part.slip(2.0 * classes, "Count the biases too.");
    part.slip(all, "Linear maps in a row make one linear map.");

    question.solution = vec![
        format!("The first layer has ${first} × (2 + 1) = {}$.", layers[0]),
        format!(
            "The next two have ${second} × ({first} + 1) = {}$ and ${classes} × ({second} + 1) = {}$, which makes ${all}$.",
            layers[1], layers[2]
        ),
        format!("Without hidden layers there are ${classes} × (2 + 1) = {plain}$."),
    ];
}

pub fn edge(dice: &mut Dice, question: &mut Question) {
    let (rate, momentum) = (
        dice.pick(&[0.08, 0.1, 0.125, 0.16, 0.2, 0.25, 0.4]),
        dice.pick(&[0.2, 0.4, 0.5, 0.6, 0.8]),
    );
    let share = dice.pick(&[0.8, 1.2, 1.4, 1.6]);
    let (edge, factor) = (2.0 / rate, 1.0 - 2.0 * share);
    let (sharpness, wider) = (share * edge, edge * (1.0 + momentum));
    question.given = format!(
        "A network is trained on all its rows by plain descent at $α = {rate}$. At one step its sharpness is ${sharpness}$. Later you try momentum with $μ = {momentum}$, at the same rate."
    );
    question.scene = format!(
        "rows=spirals&task=signs&layers=16,16&rate={rate}&steps=2000&show=sharpness&hide=diagram,draw,loss"
    );

    let part =
        question.number("Above what sharpness is plain descent unstable on a quadratic?", edge);
    part.hint = "The error’s factor is $1 − αλ$, and must stay above −1.";
    part.slip(edge / 2.0, "There the factor is 0. Overshooting is not yet unstable.");
    part.slip(2.0 * rate, "Divide by the rate.");

    let part = question.number("By the quadratic model, what factor does that step give the error in the sharpest direction?", factor);
    part.hint = "It is $1 − αλ$.";
    part.slip(2.0 * share, "That is $αλ$. Take it from 1.");
    part.slip(-factor, "Keep the sign. The error changes sides.");

    let part = question.number("Where is the edge with momentum?", wider);
    part.hint = "Momentum converges while $αλ$ is under $2(1 + μ)$.";
    part.slip(edge, "Momentum moves the edge.");
    part.slip(
        edge * (1.0 - momentum),
        "Momentum lengthens steady steps, but steadies those that swing to and fro.",
    );

    question.solution = vec![
        format!("The edge is $2/{rate} = {edge}$."),
        format!("The factor is $1 − {rate} × {sharpness} = {factor}$."),
        format!("With momentum the edge is $2(1 + {momentum})/{rate} = {wider}$."),
    ];
}
