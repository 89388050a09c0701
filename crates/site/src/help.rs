//! The lab's help: notation, keys and links. A test opens every formula and link that it shows.

use maud::{Markup, html};

pub const NOTATION: [(&str, &[&str]); 7] = [
    ("Powers and roots", &["x^2", "x²", "e^-x", "sqrt(x)"]),
    ("Products and quotients", &["4xy", "2(x + 1)", "x*y", "x/2"]),
    ("Functions", &["sin(x)", "ln(x)", "exp(x)", "tanh(x)", "sigmoid(x)"]),
    ("Kinks", &["|x|", "relu(x)", "max(x, y)"]),
    ("Your own names", &["J(w, b) = (w + b)^2"]),
    ("A constant, which gets a slider", &["f(x, y) = x^2 + k y^2"]),
    ("Pasted from LaTeX or code", &["\\frac{x^2}{2}", "np.log(1 + x**2)"]),
];

pub const LINKS: [(&str, &str); 7] = [
    ("A formula, a start and a rate", "f=(w-3)^2&start=0&rate=1.1"),
    ("Another rule, and an instrument", "f=x^2+9y^2&optimizer=momentum&show=surface"),
    ("Constraints, between semicolons", "f=x^2+y^2&constraints=x+y>=2;0<=x<=0.5"),
    ("Points to fit, as x,y", "data=1,3;2,5;3,6"),
    ("Points to classify, as x₁,x₂,label", "points=0,0,-1;2,2,1&c=1"),
    (
        "A network, on rows of features and a target",
        "rows=0,0,0;0,1,1;1,0,1;1,1,0&layers=4&rate=1&steps=500",
    ),
    ("A kernel: lifted, polynomial or rbf", "points=-1,0,1;0,0,-1;1,0,1&kernel=rbf&gamma=2"),
];

pub const RULES: [(&str, &str); 3] = [
    ("Any name that is assigned is memory, from 0", "v = 0.9v + g; θ = θ - αv"),
    ("Any other is a constant, with a slider", "s = s + g^2; θ = θ - αg/(sqrt(s) + k)"),
    ("Without Greek, and with the step t", "theta = theta - alpha sign(g)/t"),
];

const KEYS: [(&str, &str); 7] = [
    ("Tab", "Goes to each plot, handle and control"),
    ("Arrows", "Move the handle or the slider; with Shift, further"),
    ("+, −, 0", "On a plot: zoom in, zoom out, reset the view"),
    ("Shift and drag, or two fingers", "Pans"),
    ("Ctrl and the wheel, or a pinch", "Zooms"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"),
    ("Esc", "In a field: takes back what was typed"),
];

const LECTURE_KEYS: [(&str, &str); 5] = [
    ("Page Down, Page Up", "Reveal or go on; go back"),
    ("R", "Predict or reveal"),
    ("C", "The lab’s controls"),
    ("Q", "A QR code of the scene"),
    ("Esc", "Back to the lab"),
];

fn keys(rows: &[(&str, &str)]) -> Markup {
    html! { dl { @for (key, effect) in rows { dt { (key) } dd { (effect) } } } }
}

pub fn markup() -> Markup {
    html! {
        h3 { "Notation" }
        p { "Type a formula in one or two variables. It is shown back typeset, so check that it is the one you meant." }
        dl { @for (kind, examples) in NOTATION { dt { (kind) } dd { @for example in examples { code { (example) } " " } } } }
        h3 { "Constraints" }
        p { "Type them under the formula, with semicolons between them. Compare with ≤, ≥ or =, which you can type as " code { "<=" } " and " code { ">=" } ". A new letter gets a slider." }
        h3 { "Rules" }
        p { "A rule says what happens to each coordinate θ, given its slope g and the rate α." }
        dl { @for (kind, rule) in RULES { dt { (kind) } dd { a href={ "#rule=" (rule) } { code { (rule) } } } } }
        h3 { "Keys" }
        (keys(&KEYS))
        h3 { "Keys in a lecture" }
        (keys(&LECTURE_KEYS))
        h3 { "Links" }
        p { "The address holds the scene, so a reload loses nothing and Copy link shares it. You can also write one after the #:" }
        dl { @for (kind, scene) in LINKS { dt { (kind) } dd { a href={ "#" (scene) } { code { (scene) } } } } }
    }
}
