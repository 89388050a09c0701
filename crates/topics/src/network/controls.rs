//! The controls of a network's design: in the lab's panel, or those that a lesson asks for.

use super::design::{
    ACTIVATION, DECAY, INIT, INIT_SCALE, INPUTS, LAYERS, design, write_layers, write_seed,
};
use super::field::{AXES, Kind, kind, plotted};
use super::rows::{TASK, TASKS, Task, table};
use super::{ON_NETWORK, edit};
use figure::prelude::*;
use network::{MAX_LAYERS, MAX_UNITS};

pub static PANEL: Instrument = Instrument {
    name: "design",
    presence: Presence::Usual,
    applies: Figure::has_panel,
    place: Place::Problem,
    markup: panel,
    verbs: &[&RESIZE, &DEEPEN, &RESEED, &SLIDE_DECAY, &PLOT_FEATURE],
    ..ON_NETWORK
};

const KNOB: Instrument =
    Instrument { applies: |figure| !figure.has_panel(), place: Place::Knobs, ..ON_NETWORK };

pub static LAYER_KNOBS: Instrument =
    Instrument { name: "layers", markup: layers, verbs: &[&RESIZE, &DEEPEN], ..KNOB };
pub static ACTIVATION_KNOB: Instrument =
    Instrument { name: "activation", markup: activations, ..KNOB };
pub static DECAY_KNOB: Instrument =
    Instrument { name: "weight-decay", markup: decay, verbs: &[&SLIDE_DECAY], ..KNOB };
pub static START_KNOB: Instrument =
    Instrument { name: "init", markup: starts, verbs: &[&RESEED], ..KNOB };

/// Changes a layer's width by the value.
static RESIZE: Verb = Verb::new("resize-layer", |figure, layer, by| {
    let mut hidden = design(figure).hidden.clone();
    if let Some(width) = hidden.get_mut(layer) {
        *width = if by == "1" { *width + 1 } else { *width - 1 }.clamp(1, MAX_UNITS);
        figure.set(&LAYERS, &write_layers(&hidden));
    }
})
.locked_by(&LAYERS);

/// With the index 1 it adds a layer like the last, and with 0 it takes the last away.
static DEEPEN: Verb = Verb::new("deepen", |figure, adds, _| {
    let mut hidden = design(figure).hidden.clone();
    let depth = (hidden.len() + 2 * adds).saturating_sub(1).min(MAX_LAYERS);
    hidden.resize(depth, hidden.last().copied().unwrap_or(4));
    figure.set(&LAYERS, &write_layers(&hidden));
})
.locked_by(&LAYERS);

static RESEED: Verb = Verb::new("reseed", |figure, _, _| {
    let start = design(figure).start;
    figure.set(&INIT, &write_seed(start.next()));
    if start.scale == 0.0 {
        figure.set(&INIT_SCALE, "1");
    }
})
.locked_by(&INIT);

/// The decay's slider runs over powers of ten, and its left end is 0.
const DECAY_POWERS: [f64; 3] = [-5.0, 0.0, 0.1];

static SLIDE_DECAY: Verb = Verb::new("slide-decay", |figure, _, power| {
    let power = number::read(power).filter(|&power| power > DECAY_POWERS[0]);
    figure.set(&DECAY, &exact(power.map_or(0.0, |power| round_to(10f64.powf(power), 2))))
})
.locked_by(&DECAY);

static PLOT_FEATURE: Verb = Verb::new("plot-feature", |figure, axis, feature| {
    let mut chosen = plotted(figure).map(|it| (it + 1).to_string());
    chosen[axis.min(1)] = feature.into();
    figure.set(&AXES, &chosen.join(","));
})
.locked_by(&AXES);

fn stepper(
    figure: &Figure,
    verb: &Verb,
    labels: [String; 2],
    values: [(usize, &str, bool); 2],
    count: usize,
) -> Markup {
    let button = |side: usize| {
        let (index, value, is_enabled) = values[side];
        html! {
            button.icon type="button" data-do=(verb.at(index).name()) value=(value) aria-label=(labels[side]) title=(labels[side])
                disabled[figure.is_locked(&LAYERS)] aria-disabled=[(!is_enabled).then_some(true)] {
                (widgets::glyph(["M4 8h8", "M4 8h8M8 4v8"][side]))
            }
        }
    };
    html! { span.stepper { (button(0)) b { (count) } (button(1)) } }
}

fn layers(figure: &Figure) -> Markup {
    let (hidden, both) = (&design(figure).hidden, |words: [&str; 2], rest: &str| {
        words.map(|it| format!("{it}{rest}"))
    });
    html! {
        div.row {
            div.row role="group" aria-label="Hidden layers" {
                span.note { "Hidden layers" }
                (stepper(figure, &DEEPEN, both(["Remove", "Add"], " a layer"), [(0, "", !hidden.is_empty()), (1, "", hidden.len() < MAX_LAYERS)], hidden.len()))
            }
            @if !hidden.is_empty() {
                div.row role="group" aria-label="Units" {
                    span.note { "Units" }
                    @for (layer, &width) in hidden.iter().enumerate() {
                        @let labels = both(["Remove a unit from", "Add a unit to"], &format!(" layer {}", layer + 1));
                        (stepper(figure, &RESIZE, labels, [(layer, "-1", width > 1), (layer, "1", width < MAX_UNITS)], width))
                    }
                }
            }
        }
    }
}

fn activations(figure: &Figure) -> Markup {
    html! {
        div.row role="group" aria-label="Activation" {
            @for (activation, name) in network::Activation::ALL {
                (figure.choice(&name.replace("relu", "ReLU"), &ACTIVATION, name, design(figure).activation == activation))
            }
        }
    }
}

fn decay(figure: &Figure) -> Markup {
    let decay = design(figure).decay;
    html! {
        div.row.constant {
            (figure.slider("Weight decay", &SLIDE_DECAY, DECAY_POWERS, decay.log10().clamp(DECAY_POWERS[0], DECAY_POWERS[1]), &short(decay)))
            (figure.field("Weight decay value", &DECAY, &exact(decay)))
        }
    }
}

fn starts(figure: &Figure) -> Markup {
    let start = design(figure).start;
    html! {
        div.row role="group" aria-label="Starting weights" {
            (figure.button("New weights", &RESEED, ""))
            (figure.choice("All equal", &INIT, if start.seed.is_none() { "0" } else { "equal" }, start.seed.is_none()))
        }
    }
}

fn panel(figure: &Figure) -> Markup {
    let (design, table) = (design(figure), table(figure));
    let features =
        Vec::from_iter((0..table.width()).map(|it| ((it + 1).to_string(), table.column_name(it))));
    let tasks =
        figure.remember((Same(table.rows.clone()), table.classes.is_empty(), table.task), &|| {
            // Named classes have no order.
            let suits = |task: Task| {
                task.check(&table.rows.targets).is_ok()
                    && (task != Task::Number || table.classes.is_empty())
            };
            Vec::from_iter(
                TASKS.iter().filter(|it| it.0 == table.task || suits(it.0)).map(|it| (it.1, it.2)),
            )
        });
    let hint = if table.width() == 1 { "x; x^2; sin(x)" } else { "x1; x2; x1*x2; sin(x1)" };
    html! {
        div.row {
            (figure.menu("Fit", &TASK, &tasks, TASKS[table.task as usize].1))
            @if figure.is_lab() { (figure.button("Clear points", &edit::CLEAR, "")) }
        }
        @if kind(figure) == Kind::Scatter {
            div.row {
                @for (axis, label) in ["Across", "Up"].into_iter().enumerate() {
                    (figure.menu(label, &PLOT_FEATURE.at(axis), &features, &(plotted(figure)[axis] + 1).to_string()))
                }
            }
        }
        div.section role="group" aria-label="Network" {
            p.heading aria-hidden="true" { "Network" }
            (layers(figure))
            label { "Or type them" (figure.text_input("field formula", "Layers", &LAYERS, &write_layers(&design.hidden).replace(',', ", "), None)) }
            @if !design.hidden.is_empty() { (activations(figure)) }
            label { "Inputs" (figure.text_input("field formula", "Inputs", &INPUTS, &design.inputs, Some(hint))) }
            (decay(figure))
            (starts(figure))
            div.row {
                label { "Their seed" (figure.field("Seed of the weights", &INIT, &write_seed(design.start))) }
                label { "Scale" (figure.field("Scale of the weights", &INIT_SCALE, &exact(design.start.scale))) }
            }
        }
    }
}
