use super::dice::{Dice, fuzz};
use super::formulas::formula;
use super::{MARKUP, check, lab, open_file};
use figure::Figure;
use figure::Role;
use figure::{Setting, link};
use topics::lecture::Lecture;
use topics::lecture::lectures;

const RULES: &str = "gd momentum nesterov(0.5) adagrad rmsprop adam adam(0,0,1e-300) newton adamw amsgrad adadelta lion sign typed";
const TEXTS: [&str; 6] = [
    "v = μv + g; θ = θ - αv",
    "θ = θ - α g/|g|",
    "θ = ln(g)^t",
    "a = b; b = kθ\nθ -= α(a + g)/t # note",
    "s = s + g^2; θ = θ - ηg/sqrt(s)",
    "θ = 1",
];
const SCHEDULES: &str =
    "none sqrt square cosine backtracking exact backtracking(0.5,0.9) α/t 1-t α/(t-2) α^T";
const MODELS: &str = "line logistic logistic a*e^(b*x) y=a/(x-b) a*ln(b*x) w*x^b a+b";
const SETS: &str = "x+y>=k 0≤x≤1 |x|+|y|<=1 x^2+y^2=2 x,y>=0 w^2<=0 ln(x)\\ge(y) {1/x<=1} xy=1e300";
const STORED: [&str; 3] = [
    include_str!("../stored/link-1.txt"),
    include_str!("../stored/scene-1.downhill"),
    include_str!("../stored/lecture-1.downhill"),
];

/// A value that is usually of the right form for its key, and often at the edge of its range.
fn value(dice: &mut Dice, key: &str) -> String {
    let dimension = dice.pick(&[1, 2, 2]);
    let rows = |dice: &mut Dice, count, last: &'static str| {
        dice.list(5, ";", &|dice| format!("{},{}", dice.numbers(count), dice.word(last)))
    };
    let instruments: Vec<&str> = lab("").markups().iter().map(|part| part.0).collect();
    match key {
        "v" => "1".into(),
        "f" => formula(dice),
        "data" | "unseen" if dice.below(2) == 0 => rows(dice, 1, "0 1"),
        "data" | "unseen" => dice.list(5, ";", &|dice| dice.numbers(2)),
        "points" => rows(dice, 2, "1 -1"),
        "rows" => match dice.below(4) {
            0 => rows(dice, 1, "0 1 2.5 -1e300"),
            count => rows(dice, count, "0 1 2"),
        },
        "task" => dice.word("classes signs number").into(),
        "layers" => dice.word("none 1 2,3 20").into(),
        "activation" => dice.word("tanh relu sigmoid linear").into(),
        "inputs" => dice.list(3, ";", &|dice| dice.word("x1 x y x1*x2 1/x1 2 sqrt(x3)").into()),
        "init" | "passed" => dice.word("0 1 4 equal").into(),
        "unit" | "axes" => dice.word("1,1 1,2 2,3 3,1").into(),
        "between" => dice.word("seed swap pin start").into(),
        "matrix" | "line" => dice.numbers(3),
        "variables" => dice.list(3, ",", &|dice| dice.word("x y k w w1 θ theta e").into()),
        "constants" => format!("{}:{}", dice.word("k y w_1 E"), dice.numbers(1)),
        "names" | "columns" | "classes" => {
            dice.list(6, "|", &|dice| dice.pick(&["", " a b ", "年", MARKUP]).into())
        }
        "seed" | "batch" | "steps" | "step" => dice.word("0 1 2 3 60 700").into(),
        "test" | "s" | "momentum" | "decay" | "beta1" | "beta2" => {
            dice.word("0 1e-9 0.5 0.9 1").into()
        }
        "scale" => dice.word("raw centred standardised").into(),
        "model" => dice.word(MODELS).into(),
        "goal" => dice.word("square norm inverse").into(),
        "loss" => dice.word("linear log").into(),
        "optimizer" => dice.word(RULES).into(),
        "schedule" => dice.word(SCHEDULES).into(),
        "rule" => {
            let text = dice.pick(&TEXTS);
            dice.damaged(text, 1)
        }
        "constraints" | "beside" => {
            let text = dice.list(3, ";", &|dice| dice.word(SETS).into());
            dice.damaged(&text, 1)
        }
        "probe" => dice.numbers(dimension),
        "total" => dice.word("half-mean mean sum").into(),
        "order" => dice.word("shuffled fixed").into(),
        "count" => dice.word("steps rows epochs").into(),
        "symbol" => dice.word("alpha eta").into(),
        "start" => dice.numbers(dimension),
        "turn" => dice.numbers(2),
        "window" | "frame" | "chord" => dice.numbers(2 * dimension),
        "pins" => dice.list(5, ";", &|dice| {
            let extras = [
                dice.word(RULES),
                dice.word("cosine exact schedule(α/t) batch(1) noise(1) rule(θ=θ-g)"),
                "1,2",
            ];
            format!("{}:{}", dice.numbers(1), extras[..=dice.below(3)].join(":"))
        }),
        "show" => dice.list(30, ",", &|dice| dice.pick(&instruments).into()),
        "hide" => dice.list(2, ",", &|dice| dice.pick(&instruments).into()),
        "lock" => dice.list(3, ",", &|dice| {
            dice.pick(&figure::keys(topics::ALL).iter().map(|key| key.name).collect::<Vec<_>>())
                .into()
        }),
        _ => dice.numbers(1),
    }
}

fn scene(dice: &mut Dice) -> String {
    let mut keys = vec![dice.word("f f data data points rows rows matrix v"), "show"];
    keys.extend(
        figure::keys(topics::ALL)
            .iter()
            .map(|key| key.name)
            .filter(|&key| dice.below(if key == "f" || key == "rows" { 40 } else { 8 }) == 0),
    );
    let settings: Vec<Setting> = keys.iter().map(|&key| (key.into(), value(dice, key))).collect();
    link::write(&settings)
}

fn damaged_scene(dice: &mut Dice) -> String {
    let text = scene(dice);
    dice.damaged(&text, 2)
}

#[test]
fn any_link_makes_a_figure() {
    fuzz(120, damaged_scene, |text| check(&mut lab(text)));
}

/// As when a page changes an element's attributes, or a lesson's button sets its figure.
#[test]
fn any_keys_may_be_set_on_any_scene() {
    let two_scenes = |dice: &mut Dice| format!("{}\n{}", scene(dice), scene(dice));
    fuzz(60, two_scenes, |text| {
        let (first, second) = text.split_once('\n').unwrap();
        let mut figure = Figure::open(topics::ALL, &link::read(first), Role::Inline);
        figure.apply(&link::read(second));
        check(&mut figure);
    });
}

#[test]
fn a_damaged_file_makes_a_figure_and_any_lecture_in_it_reads_back() {
    let damaged_file = |dice: &mut Dice| {
        let file = dice.pick(&STORED);
        dice.damaged(file.rsplit('#').next().unwrap(), 4)
    };
    fuzz(150, damaged_file, |text| {
        let mut figure = lab("");
        open_file(&mut figure, text);
        let lecture = lectures(&figure).lecture().clone();
        assert_eq!(Lecture::open(&link::read(&lecture.write(None))).lecture, lecture);
        for slide in 0..lecture.slides.len().max(1) {
            check(&mut figure);
            figure.act(&format!("present.{slide}"), "");
        }
    });
}
