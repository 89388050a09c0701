//! A seeded random user. Whatever it does, a figure neither panics nor shows a broken number.

use crate::figure::support::look;
use figure::Role;
use figure::link;
use figure::{Figure, Picture};
use math::geometry::{Xy, xy};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::panic::{AssertUnwindSafe, catch_unwind};
use topics::descent;

/// Set `USERS` in the environment for a longer search.
const USERS: u64 = 200;
const MOVES: usize = 14;

const SOURCES: &str = "f=(w-3)^2 f=w^3-3w f=w^4 f=7 f=0 f=x f=abs(x) f=1/(x-0.3) f=ln(x) \
    f=sqrt(-1-x^2) f=exp(x^2) f=tan(x) f=1e300x^2 f=1e-300x^2 f=(w-3)^2+2.7 f=relu(x) f=x^x \
    f=x^2+4y^2 f=u^2+4uv+v^2 f=(x+y-0.33)^2 f=ln(x^2+y^2) f=exp(x^2+y^2) f=x/y f=x+y \
    f=sin(xy)^2+cos(xy)^2 f=max(x,y) f=sqrt(xy) f=1e200(x^2-y^2) data=1,3;2,5 data=2,3;2,5 \
    data=1,1 data=1e9,1;1000000001,3 data=1,3;2,5&unseen=0,1;1e150,2 matrix=2,1,2 matrix=0,0,0 \
    matrix=1,1,1 matrix=1e300,-1e300,1e-300 points=0,0,-1;2,2,1 points=1,1,1 points=1,1,1;1,1,-1 \
    points=0,0,1;1,1,1;0,1,-1;1,0,-1 points=0,0,1;1,1,1;0,1,-1;1,0,-1&c=1 \
    points=-1,0,-1;1,0,1;1,1,1&line=1e-300,0,0 points=2,4,1;4,1,1;1,1,-1;0,2,-1&c=0.5&schedule=sqrt \
    points=1e9,0,1;-1e-9,0,-1 points=0,0,1;1,1,1;0,1,-1;1,0,-1&kernel=polynomial \
    points=0,0,1;1,1,1;0,1,-1;1,0,-1;1,0,1&kernel=rbf&c=1 points=0,0,1;1,1,-1;-1,0,-1&kernel=lifted \
    points=0,0,1;1,1,1;0,1,-1;1,0,-1;2,2,1;3,0,-1&kernel=rbf&test=0.3 points=&kernel=rbf \
    rows= rows=moons(9)&layers=3,2 rows=xor(8)&layers=none rows=1,1;2,0.5;3,7&layers=2 rows=1,0;2,1;3,2&layers=2 \
    rows=1,2,3,0;3,2,1,1;0,0,1e150,2&layers=2 rows=1,2,3,0.5;3,2,1,1&layers=none rows=1,1,0.5;1,1,0.5&layers=2 \
    rows=rings(9)&task=signs&layers=20,2&activation=relu&test=0.3 rows=moons(6)&layers=2&inputs=x1/x2;ln(x1^2)";
const SETS: &str = "x+y>=2 0<=x<=1 |x|+|y|<=k x^2+y^2=2 x^2<=0 x>=1;x<=0 w=0 x>=c;y>=c;x+y<=3 ln(x)>=y \
    1/x<=1 sqrt(x)+sqrt(y)<=1 sin(3x)=y xy>=1 1e300x<=1 x<=1e-300 exp(x^2)>=1e300 u+v=1";
const NUMBERS: &str =
    "0 1 -1 2 3 0.1 0.5 0.3 -2.5 1.1 40 1/3 3.00000003 1e-9 1e9 1e-300 1e150 1e308 -1e308 5e-324";
const SHAPES: &str = "(@)+(@) (@)-(@) (@)*(@) (@)/(@) (@)^2 (@)^3 (@)^(@) sin(@) exp(@) ln(@) \
    sqrt(@) abs(@) tanh(@) asin(@) max(@,@) softplus(@)";
const KEYS: &str = "start start rate rate window chord pins angle steps step loss hide line k c \
    optimizer optimizer schedule noise batch kernel gamma degree offset multipliers moves rise \
    constraints constraints constraints beside probe multiplier \
    layers init-scale weight-decay way passed";
const EXTRAS: &str = "model matrix slice chord stationary eigen direction fates parabola bound \
    factor tangent pins unseen slack weights scale normalise list subgradient angle line hulls \
    margins basins factors tuning conditioning velocity gains turned ray schedule cloud fan method batching \
    by-hand smo staircase gram bumps errors units probe along price dual-function beside projection free-minimum \
    sharpness between-runs weight-plane modes svm-line diagram backprop";

struct User {
    dice: TestRng,
    /// What it has done, for the message of a failure.
    diary: Vec<String>,
}

impl User {
    fn new(seed: u64) -> Self {
        let dice = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        Self { dice, diary: Vec::new() }
    }

    fn below(&mut self, count: usize) -> usize {
        self.dice.random_range(0..count)
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        let words: Vec<&str> = words.split_whitespace().collect();
        words[self.below(words.len())]
    }

    fn numbers(&mut self, count: usize) -> String {
        (0..count).map(|_| self.word(NUMBERS)).collect::<Vec<_>>().join(",")
    }

    fn formula(&mut self, depth: usize) -> String {
        if depth == 0 {
            return self.word("x x x y y 2 0.3").into();
        }
        let mut text = self.word(SHAPES).to_string();
        while text.contains('@') {
            let inner = self.below(depth);
            text = text.replacen('@', &self.formula(inner), 1);
        }
        text
    }

    fn source(&mut self) -> String {
        if self.below(3) == 0 {
            format!("f={}", self.formula(3))
        } else {
            self.word(SOURCES).into()
        }
    }

    fn setting(&mut self, dimension: usize) -> String {
        let key = self.word(KEYS);
        self.value_of(key, dimension)
    }

    fn value_of(&mut self, key: &str, dimension: usize) -> String {
        match key {
            "line" => format!("line={}", self.numbers(3)),
            "start" => format!("start={}", self.numbers(dimension)),
            key @ ("window" | "chord") => format!("{key}={}", self.numbers(2 * dimension)),
            key @ ("steps" | "step") => format!("{key}={}", self.word("0 1 2 60 700")),
            "optimizer" => format!(
                "optimizer={}",
                self.word("momentum momentum nesterov rmsprop adam newton lion amsgrad")
            ),
            "schedule" => {
                format!("schedule={}", self.word("sqrt square cosine backtracking exact α/t"))
            }
            "kernel" => format!("kernel={}", self.word("linear lifted polynomial rbf")),
            "multipliers" => format!("multipliers={}", self.numbers(3)),
            key @ ("constraints" | "beside") if self.below(4) == 0 => {
                format!("{key}={}{}", self.formula(2), self.word("<=1 >=0.5 =0"))
            }
            key @ ("constraints" | "beside") => format!("{key}={}", self.word(SETS)),
            "probe" => format!("probe={}", self.numbers(dimension)),
            "layers" => format!("layers={}", self.word("none 1 2,3 17,1")),
            "batch" => "batch=1".into(),
            "loss" => "loss=log".into(),
            "hide" => format!("hide={}", self.word("path start loss data rate")),
            key => format!("{key}={}", self.numbers(1)),
        }
    }

    /// The verb of one of the controls on show, and a value that it could send.
    fn control(&mut self, figure: &Figure) -> (String, String) {
        let markup: String = figure.markups().into_iter().map(|part| part.1).collect();
        let tags = markup.split(['<', '>']).filter(|tag| tag.contains("data-do="));
        let tags: Vec<&str> = tags.filter(|tag| !tag.contains("aria-disabled")).collect();
        let tag = tags[self.below(tags.len())];
        let attribute = |name: &str| tag.split(&format!(" {name}=\"")).nth(1)?.split('"').next();
        let end = |name| attribute(name).and_then(|text| text.parse::<f64>().ok());
        let value = match (end("min"), end("max")) {
            (Some(low), Some(high)) => {
                (low + (high - low) / 4.0 * self.below(5) as f64).to_string()
            }
            _ if tag.starts_with("input") => self.numbers(1),
            _ => attribute("value").unwrap_or("").into(),
        };
        (attribute("data-do").unwrap().into(), value)
    }

    fn drag(&mut self, figure: &mut Figure, size: Xy) {
        let plots = figure.plots();
        let (name, plot) = plots[self.below(plots.len())];
        let Picture { view, handles, .. } = figure.picture(name, plot, size);
        let pixel = xy(size.x * self.below(9) as f64, size.y * self.below(9) as f64) * 0.125;
        let (choice, to) = (self.below(handles.len() + 2), view.pick(pixel));
        self.diary.push(format!("drag {choice} of {} on {name} to {pixel:?}", handles.len()));
        figure.begin_on_plot();
        let drag = match (handles.get(choice), plot.reframe) {
            (Some(handle), _) => Some(handle.drag),
            (None, Some(reframe)) if choice == handles.len() => {
                let magnification = [1e-6, 0.5, 3.0, 1e6][self.below(4)];
                return reframe(&mut figure.scene, view.moved(pixel, magnification, xy(9.0, -4.0)));
            }
            _ => (plot.press)(figure, to),
        };
        if let Some(drag) = drag {
            [drag.move_to, drag.tap][self.below(2)](figure, drag.index, to);
        }
    }

    fn play(&mut self) {
        let size = [xy(640.0, 320.0), xy(290.0, 206.0), xy(40.0, 20.0)][self.below(3)];
        let shown: Vec<&str> = EXTRAS.split_whitespace().filter(|_| self.below(3) == 0).collect();
        let opening = format!("{}&show={}", self.source(), shown.join(","));
        self.diary.push(format!("{opening} at {size:?}"));
        let mut figure = Figure::open(topics::ALL, &link::read(&opening), Role::Lab);
        for _ in 0..MOVES {
            look(&mut figure, size);
            let (verb, value) = match self.below(12) {
                0 => ("set".into(), self.source()),
                1..=4 => ("set".into(), self.setting(descent::dimension(&figure))),
                5..=8 => self.control(&figure),
                _ => {
                    self.drag(&mut figure, size);
                    figure.settle();
                    continue;
                }
            };
            self.diary.push(format!("{verb} {value}"));
            if verb == "set" {
                figure.apply(&link::read(&value))
            } else {
                figure.act(&verb, &value)
            }
            figure.settle();
            descent::playback::advance(&mut figure, 0.3);
        }
        look(&mut figure, size);
    }
}

#[test]
fn the_users_scenes_are_taken_as_they_are_written() {
    let shown = EXTRAS.split_whitespace().collect::<Vec<_>>().join(",");
    for source in SOURCES.split_whitespace() {
        let figure =
            Figure::open(topics::ALL, &link::read(&format!("{source}&show={shown}")), Role::Lab);
        assert_eq!(figure.refusals, [], "{source}");
    }
    // A number may be refused, but each key takes some value.
    for key in KEYS.split_whitespace() {
        let is_taken = |seed| {
            let mut user = User::new(seed);
            let source = user.word(SOURCES);
            let dimension =
                descent::dimension(&Figure::open(topics::ALL, &link::read(source), Role::Lab));
            let scene = format!("{source}&{}", user.value_of(key, dimension));
            Figure::open(topics::ALL, &link::read(&scene), Role::Lab).refusals.is_empty()
        };
        assert!((0..USERS).any(is_taken), "{key}");
    }
}

#[test]
fn no_user_breaks_a_figure() {
    let users = std::env::var("USERS").map_or(USERS, |count| count.parse().unwrap());
    let failure = |seed| {
        let mut user = User::new(seed);
        catch_unwind(AssertUnwindSafe(|| user.play())).err()?;
        eprintln!("User {seed} did: {}\n", user.diary.join(" | "));
        Some(seed)
    };
    assert_eq!((0..users).filter_map(failure).collect::<Vec<_>>(), [0; 0]);
}
