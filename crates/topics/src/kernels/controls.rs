//! The choice of a kernel, its sliders, and its formula.

use super::choice::{DEGREE, FAMILIES, Family, GAMMA, HIGHEST_DEGREE, KERNEL, OFFSET};
use super::choice::{choice, gamma_powers};
use crate::dataset::{SCALE, SCALINGS, data_settings};
use crate::descent::view::SCALES;
use crate::svm::ON_CLASSES;
use figure::prelude::*;
use maud::PreEscaped;

pub static MENU: Instrument = Instrument {
    name: "kernel",
    presence: Presence::Usual,
    applies: Figure::has_panel,
    place: Place::Problem,
    markup: menu,
    ..ON_CLASSES
};

pub static WIDTH: Instrument = Instrument {
    name: "gamma",
    presence: Presence::Usual,
    applies: |figure| choice(figure).has_gamma(),
    place: Place::Knobs,
    markup: width,
    verbs: &[&SLIDE],
    ..ON_CLASSES
};

pub static POWER: Instrument = Instrument {
    name: "degree",
    presence: Presence::Usual,
    applies: |figure| choice(figure).family == Family::Polynomial,
    place: Place::Knobs,
    markup: power,
    ..ON_CLASSES
};

/// For a figure without the lab's panel.
pub static UNITS: Instrument = Instrument {
    name: "units",
    place: Place::Knobs,
    markup: units,
    verbs: &[&RESCALE],
    ..ON_CLASSES
};

static SLIDE: Verb = Verb::new("slide-gamma", |figure, _, power| {
    figure.set(&GAMMA, &exact(round_to(10f64.powf(number::read(power).unwrap_or(0.0)), 2)))
})
.locked_by(&GAMMA);

/// The points fill the plot in any units, so that only the boundary is seen to change.
static RESCALE: Verb = Verb::new("rescale", |figure, _, name| {
    figure.apply(&[(SCALE.name.into(), name.into()), (SCALES.name.into(), "free".into())])
})
.locked_by(&SCALE);

fn menu(figure: &Figure) -> Markup {
    let options = FAMILIES.map(|it| (it.1, it.2));
    html! { div.row { (figure.menu("Kernel", &KERNEL, &options, options[choice(figure).family as usize].0)) } }
}

fn width(figure: &Figure) -> Markup {
    let (gamma, [low, high]) = (choice(figure).gamma, gamma_powers(figure));
    let power = gamma.log10();
    let scale = [power.floor().min(low), power.ceil().max(high), 0.05];
    html! {
        div.row {
            span.constant { (figure.slider("γ", &SLIDE, scale, power, &short(gamma))) }
            (figure.field("γ value", &GAMMA, &exact(gamma)))
        }
    }
}

fn power(figure: &Figure) -> Markup {
    let (degree, offset) = (choice(figure).degree, choice(figure).offset);
    let scale = [1.0, HIGHEST_DEGREE.into(), 1.0];
    html! {
        div.row {
            span.constant { (figure.slider("Degree", &DEGREE, scale, degree.into(), &degree.to_string())) }
            (figure.field("Degree value", &DEGREE, &degree.to_string()))
            @if figure.shows(&WIDTH) { label { "Offset" (figure.field("Offset", &OFFSET, &exact(offset))) } }
        }
    }
}

fn units(figure: &Figure) -> Markup {
    html! {
        div.row role="group" aria-label="Units of the features" {
            span.note { "Units" }
            @for (scaling, name, label) in [SCALINGS[0], SCALINGS[2]] {
                (figure.choice(label, &RESCALE, name, scaling == data_settings(figure).scaling))
            }
        }
    }
}

/// The kernel, or with none the dual problem.
pub fn reading(figure: &Figure) -> Markup {
    const DOT: &str = "<mi>x</mi><mo>⋅</mo><mi>z</mi>";
    const WEIGHT: &str = "<mo>∑</mo><msub><mi>a</mi><mi>i</mi></msub>";
    let square = |inner: &str| {
        format!("<msup><mrow><mtext>‖</mtext>{inner}<mtext>‖</mtext></mrow><mn>2</mn></msup>")
    };
    let it = choice(figure);
    let gamma = match it.gamma {
        1.0 => String::new(),
        gamma => format!("<mn>{}&thinsp;</mn>", short(gamma)),
    };
    let formula = match it.family {
        Family::Linear => format!(
            "<mtext>max&nbsp;</mtext>{WEIGHT}<mo>−</mo><mfrac><mn>1</mn><mn>2</mn></mfrac>{}",
            square("<mi>w</mi>")
        ),
        Family::Lifted => {
            format!("{DOT}<mo>+</mo>{}{}", square("<mi>x</mi>"), square("<mi>z</mi>"))
        }
        Family::Polynomial => format!(
            "<msup><mrow><mtext>(</mtext>{gamma}{DOT}<mo>+</mo><mn>{}</mn><mtext>)</mtext></mrow><mn>{}</mn></msup>",
            short(it.offset),
            it.degree
        ),
        Family::Gaussian => format!(
            "<mtext>exp(−</mtext>{gamma}{}<mtext>)</mtext>",
            square("<mi>x</mi><mo>−</mo><mi>z</mi>")
        ),
    };
    html! { span {
        @if it.family != Family::Linear {
            math { mi { "K" } mtext { "(" } mi { "x" } mo { "," } mi { "z" } mtext { ")" } mo form="infix" { "=" } }
        }
        math { (PreEscaped(formula)) }
    } }
}
