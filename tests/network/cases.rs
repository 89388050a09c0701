//! Stored answers: PyTorch's, and our own to the bit.

use super::problems::{Problem, assert_close};
use downhill::network::{Activation, Criterion, Network, Trainer};
use downhill::optim::batches::Batches;
use downhill::optim::{Method, Rate, Rule, Schedule, Stop};
use serde_json::Value;
use std::rc::Rc;

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn problem(model: &Value) -> Problem {
    let rows: Vec<Vec<f64>> = serde_json::from_value(model["x"].clone()).unwrap();
    let (mut targets, mut criterion, mut outputs) = (numbers(&model["y"]), Criterion::Squared, 1);
    if model["loss"] == "cross-entropy" {
        let mut labels = downhill::math::order::sorted(&targets);
        labels.dedup();
        for target in &mut targets {
            *target = labels.iter().position(|label| label == target).unwrap() as f64;
        }
        (criterion, outputs) =
            (Criterion::CrossEntropy, if labels.len() > 2 { labels.len() } else { 1 });
    }
    let hidden: Vec<usize> = serde_json::from_value(model["hidden"].clone()).unwrap();
    let activation = Activation::ALL.iter().find(|it| model["activation"] == it.1).unwrap().0;
    let network =
        Network { widths: [vec![rows[0].len()], hidden, vec![outputs]].concat(), activation };
    Problem { network, criterion, inputs: rows.concat(), targets, decay: 0.0 }
}

fn method(run: &Value) -> Method {
    let rule = match run["optimizer"]["rule"].as_str() {
        Some(text) => Rule::typed(text, &Rule::Gd).unwrap(),
        None => Rule::named(run["optimizer"]["name"].as_str().unwrap()).unwrap(),
    };
    let text = run["schedule"].as_str().unwrap_or("none");
    let named = Schedule::ALL.into_iter().find(|it| it.1 == text);
    Method {
        rule,
        rate: Rate::new(run["rate"].as_f64().unwrap()).unwrap(),
        schedule: named.map_or_else(|| Schedule::typed(text).unwrap(), |it| it.0),
        steps: run["steps"].as_u64().unwrap() as usize,
    }
}

fn cases(file: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(file).unwrap()["cases"].as_array().unwrap().clone()
}

const NETWORKS: &str = include_str!("../cases/networks.json");

#[test]
fn runs_and_eigenvalues_are_pytorchs() {
    for case in cases(NETWORKS) {
        let (name, run) = (case["name"].as_str().unwrap(), &case["run"]);
        let (loss, start) = (problem(&case["model"]).loss(), numbers(&case["model"]["weights"]));
        let eigenvalues = |count| {
            Vec::from_iter(loss.sharpness(&start, count, None, 1e-9).unwrap().iter().map(|it| it.0))
        };
        assert_close(&eigenvalues(3), &numbers(&case["largest"]), 1e-9, name);
        let least = eigenvalues(usize::MAX).pop().unwrap();
        assert_close(&[least], &[case["least"].as_f64().unwrap()], 1e-9, name);

        let trained = Trainer::new(loss.into(), start, &method(run), None).finish();
        assert_eq!(trained.stop, Stop::Finished);
        assert_close(&trained.losses, &numbers(&case["losses"]), 1e-11, name);
        assert_close(&trained.weights, &numbers(&case["end"]), 1e-10, name);
    }
}

/// `api-networks.spec.js` holds WebAssembly to the same numbers.
#[test]
fn runs_end_on_the_stored_bits() {
    let (models, stored) = (cases(NETWORKS), cases(include_str!("../cases/network-bits.json")));
    let ends = |case: &Value| {
        let (model, run) = (models.iter().find(|it| it["name"] == case["model"]), &case["run"]);
        let decay = run["decay"].as_f64().unwrap_or(0.0);
        let problem = Problem { decay, ..problem(&model.unwrap()["model"]) };
        let batches =
            run["batch"].as_u64().map(|it| Batches::new(problem.targets.len(), it as usize, 1));
        let (loss, start) = (Rc::new(problem.loss()), problem.network.drawn(1));
        let trained = Trainer::new(loss.clone(), start, &method(run), batches).finish();
        vec![trained.losses[500], loss.sharpness(&trained.weights, 1, None, 1e-8).unwrap()[0].0]
    };
    let expected = Vec::from_iter(stored.iter().map(|case| numbers(&case["ends"])));
    assert_eq!(Vec::from_iter(stored.iter().map(ends)), expected);
}
