//! PyTorch's answers.

use super::problems::{Problem, assert_close, method};
use downhill::network::{Activation, Criterion, Network, Trainer};
use downhill::optim::Stop;
use serde_json::Value;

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

#[test]
fn runs_and_eigenvalues_are_pytorchs() {
    let file: Value = serde_json::from_str(include_str!("../cases/networks.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let (name, run) = (case["name"].as_str().unwrap(), &case["run"]);
        let (loss, start) = (problem(&case["model"]).loss(), numbers(&case["model"]["weights"]));
        let eigenvalues = |count| {
            Vec::from_iter(loss.sharpness(&start, count, None, 1e-9).unwrap().iter().map(|it| it.0))
        };
        assert_close(&eigenvalues(3), &numbers(&case["largest"]), 1e-9, name);
        let least = eigenvalues(usize::MAX).pop().unwrap();
        assert_close(&[least], &[case["least"].as_f64().unwrap()], 1e-9, name);

        let method = method(
            run["optimizer"]["name"].as_str().unwrap(),
            run["rate"].as_f64().unwrap(),
            run["steps"].as_u64().unwrap() as usize,
        );
        let trained = Trainer::new(loss.into(), start, &method, None).finish();
        assert_eq!(trained.stop, Stop::Finished);
        assert_close(&trained.losses, &numbers(&case["losses"]), 1e-11, name);
        assert_close(&trained.weights, &numbers(&case["end"]), 1e-10, name);
    }
}
