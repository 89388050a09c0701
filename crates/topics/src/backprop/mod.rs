//! Backpropagation on a short formula: values flow forward through its operations, and slopes flow back.

mod drawing;
mod nodes;

use crate::descent::{
    ON_LANDSCAPE, dimension, focus, has_points, letter, objective, per_objective,
};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use nodes::Nodes;
use std::rc::Rc;

pub static TOPIC: Topic = Topic {
    name: "backprop",
    keys: &[&PASSED],
    instruments: &[&GRAPH, &STEPPING, &ACCOUNT],
    ..Topic::BLANK
};

static GRAPH: Instrument = Instrument {
    name: "backprop",
    switch: Some((
        Shelf::Theory,
        "Backpropagation",
        "Values forward and slopes back, an operation at a time",
    )),
    applies: |figure| !has_points(figure) && nodes(figure).is_some(),
    place: Place::Twin,
    class: Some("charted graphed"),
    markup: |figure| {
        html! {
            p.title { span.theory { "Values" } " above, " span.accent { "slopes of " (letter(figure)) } " below" }
            (widgets::plot(&format!("The formula’s operations. {}", account(figure)), false))
        }
    },
    plot: Some(Plot {
        title: Some("Operations"),
        ..Plot::framed_by(|_, size| Viewport::of_pixels(size))
    }),
    layers: &[(&GRAPH, drawing::draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..ON_LANDSCAPE
};

const WITH_GRAPH: Instrument = Instrument {
    presence: Presence::Usual,
    applies: |figure| figure.shows(&GRAPH),
    place: Place::Knobs,
    ..BLANK
};

static STEPPING: Instrument = Instrument {
    name: "passes",
    markup: |figure| {
        let (done, all) = (passed(figure), all_moves(figure));
        html! {
            div.row {
                (figure.icon("Earlier node", &MOVE.at(0), "M10 3.5 5.5 8l4.5 4.5", done > 0))
                (figure.button(if done < all { "Next node" } else { "Start again" }, &MOVE.at(1), ""))
                (figure.slider("Node", &PASSED, [0.0, all as f64, 1.0], done as f64, &format!("{done} of {all}")))
            }
        }
    },
    verbs: &[&MOVE],
    ..WITH_GRAPH
};

static ACCOUNT: Instrument = Instrument {
    name: "pass",
    markup: |figure| html! { p.note.claim aria-live="polite" { (account(figure)) } },
    ..WITH_GRAPH
};

/// More would not fit on a phone.
const MOST_NODES: usize = 14;

/// How many moves have been made: one forward for each operation, and then one back. None is all.
#[derive(Clone, Default)]
struct Passed(Option<usize>);

static PASSED: Key = Key::new(
    "passed",
    Phase::View,
    |scene, text| {
        let count =
            text.trim().parse().map_err(|_| "The number of nodes passed is a whole number.")?;
        store(scene.part_mut(), Passed(Some(count)))
    },
    |scene| scene.part::<Passed>().0.map(|count| count.to_string()),
);

static MOVE: Verb = Verb::new("move-node", |figure, is_onward, _| {
    let done = passed(figure);
    let next =
        if is_onward == 1 { (done + 1) % (all_moves(figure) + 1) } else { done.saturating_sub(1) };
    figure.set(&PASSED, &next.to_string());
})
.locked_by(&PASSED);

/// At the iterate under inspection.
fn nodes(figure: &Figure) -> Option<Rc<Nodes>> {
    let is_short = objective(figure).cost() < 100 * MOST_NODES;
    let at = is_short.then(|| focus(figure).at)?;
    let make =
        || Nodes::of(objective(figure), &at).filter(|it| it.0.len() <= MOST_NODES).map(Rc::new);
    Option::clone(&per_objective(figure, at, &make))
}

fn operations(figure: &Figure) -> usize {
    nodes(figure).map_or(0, |nodes| nodes.0.len() - dimension(figure))
}

fn all_moves(figure: &Figure) -> usize {
    2 * operations(figure)
}

fn passed(figure: &Figure) -> usize {
    figure.part::<Passed>().0.unwrap_or(usize::MAX).min(all_moves(figure))
}

/// The node that made the last move, and whether that was forward.
fn mover(figure: &Figure) -> Option<(usize, bool)> {
    let (done, count) = (passed(figure).checked_sub(1)?, operations(figure));
    Some((dimension(figure) + done.min(2 * count - 1 - done), done < count))
}

fn written(value: f64) -> String {
    if value.is_finite() { significant(value, 3) } else { "none".into() }
}

fn account(figure: &Figure) -> String {
    let Some((nodes, (index, is_forward))) = nodes(figure).zip(mover(figure)) else {
        return "Only the variables have values so far.".into();
    };
    let (node, letter) = (&nodes.0[index], letter(figure));
    let listed = |items: &mut dyn Iterator<Item = String>| Vec::from_iter(items).join(" and ");
    if is_forward {
        let taken = listed(&mut node.sources.iter().map(|it| written(nodes.0[it.0].value)));
        let end = if index + 1 == nodes.0.len() {
            format!(" That is {letter}, whose slope in itself is 1.")
        } else {
            String::new()
        };
        return format!(
            "Forward: “{}” takes {taken}, and gives {}.{end}",
            node.label,
            written(node.value)
        );
    }
    let own = nodes.slopes(nodes.0.len() - index)[index].unwrap_or(0.0);
    if !node.sources.iter().all(|it| (own * it.1).is_finite()) {
        return format!("Back: there is no finite slope to pass through “{}” here.", node.label);
    }
    let factors = listed(&mut node.sources.iter().map(|it| written(it.1)));
    let products = listed(&mut node.sources.iter().map(|it| written(own * it.1)));
    let noun = if node.sources.len() == 1 { "slope" } else { "slopes" };
    let is_whole =
        nodes.slopes(nodes.0.len())[..dimension(figure)].iter().flatten().all(|it| it.is_finite());
    let end = if index == dimension(figure) && is_whole {
        " The variables now hold the gradient."
    } else {
        ""
    };
    let before = nodes.slopes(nodes.0.len() - index - 1);
    let is_shared = |source: usize| before[source].is_some();
    let sum = if node.sources.iter().any(|it| is_shared(it.0)) {
        " Slopes that reach one node are added."
    } else {
        ""
    };
    format!(
        "Back: “{}” multiplies {} by its own {noun}, {factors}, and passes on {products}.{sum}{end}",
        node.label,
        written(own)
    )
}

fn legend(_: &Figure) -> Vec<Entry> {
    vec![Swatch::Patch.means(Tone::Theory, "value"), Swatch::Patch.means(Tone::Accent, "slope")]
}
