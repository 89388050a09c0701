//! A network's figure: its runs however they are cut up, what it says of them, and its exports.

use figure::{Figure, Role, link};
use math::loss::Loss;
use network::Trainer;
use topics::descent::facts::Facts;
use topics::descent::{self, method};
use topics::export;
use topics::network::design::design;
use topics::network::training::training;
use topics::network::{fit, moment};
use topics::stochastic::Sampling;

pub fn open(scene: &str) -> Figure {
    let figure = Figure::open(topics::ALL, &link::read(scene), Role::Lab);
    assert_eq!(figure.refusals, [], "{scene}");
    figure
}

fn worked(scene: &str) -> Figure {
    let figure = open(scene);
    while figure.work() {}
    figure
}

pub fn said(figure: &Figure, instrument: &str) -> String {
    figure.markups().into_iter().find(|part| part.0 == instrument).unwrap().1
}

fn fact(figure: &Figure, name: &str) -> f64 {
    figure.offers::<Facts>().iter().find_map(|facts| facts.0(figure, name, &[])).unwrap()
}

/// The losses before a step and the weights at it, from one plain run.
fn plain_run(figure: &Figure, step: usize) -> (Vec<f64>, Vec<f64>) {
    let model = &fit(figure).model;
    let (start, batches) =
        (design(figure).start.weights(&model.network), Sampling::of(figure).batches());
    let (mut trainer, mut losses) =
        (Trainer::new(model.loss().clone(), start, &method(figure), batches), Vec::new());
    trainer.advance(step, &mut losses);
    (losses, trainer.stepper.state.at)
}

#[test]
fn errands_and_replays_give_the_very_numbers_of_one_plain_run() {
    for method in [
        "rate=0.3",
        "optimizer=adam(0.8,0.99)&rate=0.01&schedule=cosine&batch=200&seed=4000000000",
        "rule=v = kv + sign(g); θ = θ - α v/t&optimizer=typed(0.7)&rate=0.01&batch=190&order=fixed",
        "optimizer=nesterov(0.6)&rate=0.1&schedule=α/(1 + 0.001t)&weight-decay=0.001",
    ] {
        let mut figure =
            open(&format!("rows=spirals(300)&test=0.1&layers=32,32&steps=5003&{method}"));
        assert!(
            !training(&figure, 0).is_short() && descent::run(&figure).values.len() < 5000,
            "{method}"
        );
        while figure.work() {}
        let (losses, end) = plain_run(&figure, 5004);
        assert!(
            descent::run(&figure).values == losses && moment(&figure).weights == end,
            "{method}"
        );
        for step in [0, 51, 101, 1234] {
            figure.act("scrub", &step.to_string());
            while figure.work() {}
            assert!(moment(&figure).weights == plain_run(&figure, step).1, "{method} at {step}");
        }
    }
}

#[test]
fn a_long_run_keeps_few_checkpoints_and_can_be_stopped_and_taken_up() {
    let mut figure =
        open("rows=spirals&layers=64,64,12&optimizer=adam&rate=0.001&steps=100000&batch=8");
    (0..200).for_each(|_| _ = figure.work());
    figure.act("halt", "");
    while figure.work() {}
    let reached = descent::run(&figure).values.len();
    assert!((1..100_000).contains(&reached) && said(&figure, "report").contains("Stopped short"));
    assert!(training(&figure, 0).record().checkpoints.len() <= 2 + reached / 1000);
    assert_eq!(export::csv_file(&figure).unwrap().1.lines().count(), 1 + reached);
    figure.act("halt", "");
    assert!(export::csv_file(&figure).unwrap_err().contains("still training"));
    (0..200).for_each(|_| _ = figure.work());
    let losses = &descent::run(&figure).values;
    assert!(losses.len() > reached && *losses == plain_run(&figure, losses.len()).0);
}

#[test]
fn a_run_that_overflows_keeps_its_finite_part() {
    let figure = worked("rows=0,1;1,3;2,2;3,7&task=number&layers=none&rate=2&steps=3000");
    let (losses, last) = (&descent::run(&figure).values, moment(&figure));
    assert!((100..3000).contains(&losses.len()) && losses.iter().all(|it| it.is_finite()));
    assert_eq!(fit(&figure).model.loss().value(&last.weights), losses[losses.len() - 1]);
    assert!(
        said(&figure, "report").contains(&format!("overflowed after step {}", losses.len() - 1))
    );
}

#[test]
fn the_last_whole_run_stands_in_only_until_the_next_has_ended() {
    let mut figure = worked("rows=spirals&layers=16,16&rate=0.3&steps=3000");
    let before = moment(&figure).weights.clone();
    figure.act("rate", "0.1");
    assert!(moment(&figure).weights == before && said(&figure, "report").contains("aria-busy"));
    assert_eq!(descent::run(&figure).values[..20], plain_run(&figure, 20).0);
    while figure.work() {}
    assert!(moment(&figure).weights == plain_run(&figure, 3000).1);
    assert!(!said(&figure, "report").contains("aria-busy"));
    figure.act("layers", "16,15");
    assert_eq!(moment(&figure).weights.len(), fit(&figure).model.network.weight_count());
}

#[test]
fn the_sharpness_on_show_settles_at_the_edge() {
    for (method, edge) in
        [("rate=0.1", 20.0), ("rate=0.2", 10.0), ("rate=0.3&optimizer=momentum(0.5)", 10.0)]
    {
        let figure = worked(&format!(
            "rows=spirals&task=signs&layers=16,16&steps=3000&show=sharpness&{method}"
        ));
        let text = said(&figure, "sharpness");
        let last: f64 =
            text.split(" to ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        assert!(text.contains(&format!("an edge at {edge}\"")), "{text}");
        assert!(
            (last / edge - 1.0).abs() < 0.15
                && (last / fact(&figure, "sharpness") - 1.0).abs() < 0.006,
            "{text}"
        );
    }
    for method in ["optimizer=adam", "batch=4", "schedule=backtracking"] {
        let figure = open(&format!("rows=moons(20)&show=sharpness&{method}"));
        assert!(said(&figure, "sharpness").contains("no known edge"), "{method}");
    }
}

#[test]
fn each_known_edge_is_where_a_quadratic_turns_unstable() {
    for rule in ["gd", "momentum(0.5)", "nesterov(0.5)"] {
        let scene = |rate: f64| {
            format!(
                "rows=0,1;1,3;2,2;3,7&task=number&layers=none&steps=2000&optimizer={rule}&rate={rate}"
            )
        };
        let figure = open(&scene(0.01));
        let limit = 0.01 * fact(&figure, "edge") / fact(&figure, "sharpness");
        let [under, over] =
            [0.99, 1.01].map(|share| fact(&open(&scene(share * limit)), "training-loss"));
        assert!(under < 1.0 && over > 1e3, "{rule}: {under}, {over}");
    }
}

#[test]
fn swapped_units_have_the_same_loss_and_only_a_network_rises_above_its_chord() {
    let figure =
        worked("rows=rings(80)&layers=4,3&rate=0.5&steps=600&show=between-runs&between=swap&way=1");
    let chord = figure.picture(
        "between-runs",
        &figure.instrument("between-runs").unwrap().plot.unwrap(),
        math::geometry::xy(300.0, 200.0),
    );
    assert!((chord.handles[0].at.y / fact(&figure, "training-loss") - 1.0).abs() < 1e-9);
    assert!(said(&figure, "between-runs").contains("so it is not convex"));
    for rival in ["seed", "start", "pin&pins=0.01:adam"] {
        let figure = worked(&format!(
            "rows=rings(80)&layers=none&rate=0.5&steps=600&show=between-runs&between={rival}"
        ));
        assert!(said(&figure, "between-runs").contains("does not show"), "{rival}");
    }
}

#[test]
fn the_run_meets_the_plane_at_its_ends_and_leaves_it_between() {
    for (step, words) in [(0, "lies on"), (42, "off the plane"), (600, "lies on")] {
        let figure = worked(&format!(
            "rows=rings(80)&layers=4&rate=0.5&steps=600&show=weight-plane&step={step}"
        ));
        assert!(said(&figure, "weight-plane").contains(words), "{step}");
    }
}

#[test]
fn each_direction_of_least_squares_shrinks_by_its_own_factor() {
    let figure = open(
        "rows=1,2,0,3;2,0,1,1;0,1,1,4;3,3,2,0;1,1,5,2.5;4,0,0,1&layers=none&rate=0.02&steps=20",
    );
    let nth = |name, nth: f64| {
        figure.offers::<Facts>().iter().find_map(|it| it.0(&figure, name, &[nth])).unwrap()
    };
    for mode in [0.0, 1.0, 2.0, 3.0] {
        assert!(
            (nth("error-left", mode) / (1.0 - 0.02 * nth("sharpness", mode)).powi(20) - 1.0).abs()
                < 1e-8
        );
    }
}

#[test]
fn newton_gives_way_when_the_network_outgrows_it() {
    let mut figure = open("rows=moons(20)&layers=4&optimizer=newton");
    figure.act("layers", "16,16");
    assert!(!method(&figure).rule.is_newton() && said(&figure, "alert").contains("has 337"));
}

#[test]
fn the_scripts_are_those_that_gave_these_losses_in_pytorch() {
    let file: serde_json::Value =
        serde_json::from_str(include_str!("../cases/network-scripts.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let figure = worked(case["scene"].as_str().unwrap());
        assert_eq!(export::script(&figure).unwrap(), case["script"].as_str().unwrap());
        let (found, printed) = (&descent::run(&figure).values, case["losses"].as_array().unwrap());
        assert_eq!(found.len(), printed.len());
        for (found, printed) in found.iter().zip(printed) {
            assert!((found / printed.as_f64().unwrap() - 1.0).abs() < 1e-9, "{}", case["scene"]);
        }
    }
}

#[test]
fn backpropagation_ends_on_the_gradient() {
    // By hand: the miss is 2 tanh ½ + ½ − 1, and u is read twice.
    let (hidden, miss) = (0.5f64.tanh(), 2.0 * 0.5f64.tanh() - 0.5);
    let figure = open("f=L(u,v)=(v*tanh(u)+u-1)^2/2&start=0.5,2&show=backprop");
    let picture = figure.picture(
        "backprop",
        &figure.instrument("backprop").unwrap().plot.unwrap(),
        math::geometry::xy(400.0, 200.0),
    );
    let slopes = Vec::from_iter(picture.marks.iter().filter_map(|mark| match mark {
        figure::paint::Mark::Text { text, tone: figure::paint::Tone::Accent, .. } => {
            Some(text.clone())
        }
        _ => None,
    }));
    let truth = [miss * (1.0 + 2.0 * (1.0 - hidden * hidden)), miss * hidden];
    assert_eq!(slopes[..2], truth.map(|it| math::number::significant(it, 3)));
}

#[test]
fn rounding_is_neither_a_rise_nor_a_bump() {
    for rows in ["1,2500;2,3100;3,3700", "1,1001;2,1002.1;3,1002.9;4,1004", "1,1e9;2,2e9;3,3e9"] {
        let figure =
            worked(&format!("rows={rows}&layers=none&rate=0.1&steps=3000&show=between-runs"));
        assert!(!said(&figure, "report").contains("rose"), "{rows}");
        assert!(said(&figure, "between-runs").contains("No point tried is above"), "{rows}");
    }
}

#[test]
fn a_run_that_breaks_down_ends_on_its_last_finite_step() {
    for scene in [
        "rows=moons(40)&layers=3&optimizer=newton&steps=3000",
        "rows=spirals(2000)&task=number&layers=32&activation=linear&rate=0.01&schedule=α*1.01^t&steps=9999",
    ] {
        let figure = worked(scene);
        let (last, training) = (descent::run(&figure).values.len() - 1, training(&figure, 0));
        assert!(last < 2999 && last % training.recipe.stride() > 0, "{scene}: {last}");
        assert!(training.record().last().weights == plain_run(&figure, last).1, "{scene}");
    }
}

#[test]
fn a_long_run_is_not_shown_with_the_chord_of_the_one_before() {
    let mut figure = worked("rows=moons(200)&layers=16&steps=50&show=between-runs");
    assert!(!said(&figure, "between-runs").contains("Waiting"));
    figure.act("steps", "100000");
    assert!(said(&figure, "between-runs").contains("Waiting"));
}

#[test]
fn a_pinned_newton_run_leaves_when_the_network_outgrows_it() {
    let mut figure = open("rows=moons(20)&layers=4&optimizer=newton");
    figure.act("pin", "");
    assert_eq!(descent::setup(&figure).pins.len(), 1);
    figure.act("optimizer", "adam");
    figure.act("layers", "16,16");
    assert!(descent::setup(&figure).pins.is_empty() && said(&figure, "alert").contains("has 337"));
}
