//! The start, the rate and the steps that a scene gets when nobody has chosen them.

use data::table;
use figure::{Scene, link};
use models::svm::{self, subgradient};
use optim::{Rule, Run};
use topics::descent;

fn open(fragment: &str) -> Scene {
    let (scene, problems) = Scene::open(topics::ALL, &link::read(fragment));
    assert_eq!(problems, [], "{fragment}");
    scene
}

fn changed(mut scene: Scene, fragment: &str) -> Scene {
    assert_eq!(scene.apply(&link::read(fragment)), [], "{fragment}");
    scene
}

fn run(scene: &Scene) -> Run {
    Run::of(descent::objective(scene), descent::setup(scene).start, &descent::method(scene))
}

#[test]
fn a_leftover_start_is_kept_unless_it_is_on_a_plateau() {
    for (formula, least) in [
        ("x y e^(-x^2-y^2)", -0.5 / 1f64.exp()),
        ("x e^(-x^2-y^2)", -(0.5 / 1f64.exp()).sqrt()),
        ("-e^(-x^2-y^2)", -1.0),
        ("1000 - 1000e^(-2x^2-3y^2)", 0.0),
        ("tanh(x^2+y^2)", 0.0),
    ] {
        let scene = changed(open("f=x^2+4y^2&start=-4,2"), &format!("f={formula}"));
        let values = run(&scene).values;
        let left = (values[30] - least) / (values[0] - least);
        assert!(
            left < 0.1,
            "{formula}: {left} is left, {:?} {:?}",
            descent::setup(&scene).start,
            descent::setup(&scene).rate
        );
    }
    for formula in ["x^4+y^4", "ln(1+x^2+y^2)", "x^2+e^(30x)+y^2", "sin(x)+cos(y)", "|x|+|y|"] {
        let scene = changed(open("f=x^2+4y^2&start=-4,2"), &format!("f={formula}"));
        assert_eq!(descent::setup(&scene).start[..], [-4.0, 2.0], "{formula}");
    }
}

#[test]
fn the_rate_suits_the_valleys_wherever_the_start_is() {
    // The curvature at each minimum is 2/e, so rates up to e are stable.
    for (x, y) in [-6, -4, -1, 0, 2, 3].into_iter().flat_map(|x| [-3, 0, 1, 2, 5].map(|y| (x, y))) {
        let scene = open(&format!("f=x y e^(-x^2-y^2)&start={x},{y}"));
        let (rate, highest) =
            (descent::setup(&scene).rate.get(), descent::defaults::highest_rate(&scene));
        assert!((0.05..1f64.exp()).contains(&rate) && highest < 30.0, "{x},{y}: {rate} {highest}");
    }
}

#[test]
fn every_rule_gets_a_rate_that_takes_it_most_of_the_way() {
    for (problem, least) in [
        ("f=(w-3)^2", 0.0),
        ("f=1e6x^2+1e5y^2", 0.0),
        ("f=1e-4(x-500)^2", 0.0),
        ("f=(x-0.001)^2", 0.0),
        ("f=(1-x)^2+100(y-x^2)^2&start=-1.5,-1", 0.0),
        ("f=cosh(x)&start=6", 1.0),
        ("f=x-ln(x)&start=6", 1.0),
        ("f=|x|+2|y|", 0.0),
        ("data=181,3750;195,3250;210,4850;230,5700", 0.0),
    ] {
        for rule in Rule::ALL.map(|rule| rule.name()).iter().filter(|&&name| name != "newton") {
            let scene = open(&format!("{problem}&optimizer={rule}"));
            let values = run(&scene).values;
            let left = (values[30] - least) / (values[0] - least);
            assert!(
                left < 0.15,
                "{problem}, {rule}: {left} is left at {:?}",
                descent::setup(&scene).rate
            );
        }
    }
}

#[test]
fn a_typed_model_reaches_the_fit_that_scipy_finds() {
    let file: serde_json::Value =
        serde_json::from_str(include_str!("../cases/typed-models.json")).unwrap();
    let mut faults = String::new();
    for case in file["cases"].as_array().unwrap() {
        let [data, model] = ["data", "model"].map(|key| case[key].as_str().unwrap());
        let scene = changed(open(&format!("data={data}")), &format!("model={model}"));
        let is_best = |at: &[f64], tolerance: f64| {
            (0..2).all(|it| (at[it] / case["best"][it].as_f64().unwrap() - 1.0).abs() < tolerance)
        };
        let (best, run) =
            (topics::regression::regression(&scene).unwrap().best.clone(), run(&scene));
        let end = run.iterates[descent::setup(&scene).steps];
        let is_found = best.as_ref().is_some_and(|it| is_best(it.as_ref().unwrap(), 1e-4));
        let has_moved = run.values[0] > 2.0 * run.values[descent::setup(&scene).steps];
        if !(is_found && is_best(&end, 2e-3) && has_moved) {
            faults += &format!(
                "{case}: found {best:?}, ran from {:?} to {end:?}\n",
                descent::setup(&scene).start
            );
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_model_with_no_single_best_fit_is_not_given_one() {
    for model in ["a*b*x", "(a+b)*x", "a*(1-e^(-b*b*x))"] {
        let scene = open(&format!("data=1,1;2,2.1;3,3.3;4,4.6&model={model}"));
        let values = run(&scene).values;
        assert!(values[descent::setup(&scene).steps] < values[0], "{model}");
        assert_eq!(topics::regression::regression(&scene).unwrap().best, None, "{model}");
    }
}

#[test]
fn subgradient_descent_gains_on_every_raw_sample_and_does_not_hop_back() {
    let [iris, penguins] = [
        include_str!("../../www/samples/iris.csv"),
        include_str!("../../www/samples/penguins.csv"),
    ];
    for (text, features, labels) in
        [(iris, [2, 3], 4), (iris, [0, 1], 4), (penguins, [2, 3], 0), (penguins, [4, 5], 0)]
    {
        let table = table::read(text).unwrap();
        let classes = table.columns[labels].classes().unwrap();
        for (pair, rest) in [[0, 1], [1, 2]].into_iter().flat_map(|pair| {
            ["c=1", "c=100", "c=0.01", "c=1&steps=200&schedule=sqrt"].map(|rest| (pair, rest))
        }) {
            let rows = table.labelled_rows(&features, labels, pair.map(|it| &classes[it])).columns;
            let row = |it: usize| format!("{},{},{}", rows[0][it], rows[1][it], rows[2][it]);
            let points: Vec<String> = (0..rows[0].len()).map(row).collect();
            let scene = open(&format!("points={}&{rest}", points.join(";")));
            let (classes, c) = (
                &topics::svm::classification(&scene).unwrap().training,
                topics::svm::classifier(&scene).c,
            );
            let fit = svm::fit(&classes.points, &classes.is_positive, c).unwrap();
            let least = fit.solution().unwrap().objective;
            let line = topics::svm::classifier(&scene).line;
            let values =
                subgradient::run(classes, c.unwrap(), line, &descent::method(&scene)).values;
            let worst =
                values[2 * descent::setup(&scene).steps / 3..].iter().copied().fold(0.0, f64::max);
            let left = (worst - least) / (values[0] - least);
            let peak = values.iter().copied().fold(0.0, f64::max) / values[0];
            assert!(left < 0.99 && peak < 2.0, "{features:?} of {pair:?}, {rest}: {left} {peak}");
        }
    }
}
