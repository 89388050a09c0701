//! A network's run for other programs: a PyTorch script that repeats it, and its losses as a table.

use super::design::design;
use super::problem::trained;
use super::rows::Task;
use super::training::{has_run, training};
use crate::descent::method;
use crate::export::CsvFile;
use crate::export::python::{self, Scripted, descent};
use crate::stochastic::Sampling;
use figure::prelude::*;
use network::{Activation, Network};
use optim::{Method, Rule};

const NO_RUN: &str = "There is no run to repeat: add some points first.";
/// A script lists the rows of every batch, so that it needs no generator of ours.
const MOST_BATCH_ROWS: usize = 5_000_000;

fn layers(Network { widths, activation }: &Network) -> String {
    let between = match activation {
        Activation::Tanh => " nn.Tanh(),",
        Activation::Relu => " nn.ReLU(),",
        Activation::Sigmoid => " nn.Sigmoid(),",
        Activation::Linear => "",
    };
    let line = |(layer, pair): (usize, &[usize])| {
        let after = if layer + 2 < widths.len() { between } else { "" };
        format!("    nn.Linear({}, {}),{after}\n", pair[0], pair[1])
    };
    widths.windows(2).enumerate().map(line).collect()
}

/// PyTorch's own optimiser, where it has this method.
fn optimiser(method: &Method) -> Option<String> {
    let (name, settings) = match method.rule {
        _ if method.searches() => return None,
        Rule::Gd | Rule::Momentum { momentum: 0.0 } | Rule::Nesterov { momentum: 0.0 } => {
            ("SGD", String::new())
        }
        Rule::Momentum { momentum } => ("SGD", format!(", momentum={}", exact(momentum))),
        Rule::Nesterov { momentum } => {
            ("SGD", format!(", momentum={}, nesterov=True", exact(momentum)))
        }
        Rule::AdaGrad { eps } => ("Adagrad", format!(", eps={}", exact(eps))),
        Rule::RmsProp { decay, eps } => {
            ("RMSprop", format!(", alpha={}, eps={}", exact(decay), exact(eps)))
        }
        Rule::Adam { beta1, beta2, eps } => {
            ("Adam", format!(", betas=({}, {}), eps={}", exact(beta1), exact(beta2), exact(eps)))
        }
        Rule::Newton | Rule::Typed(_) => return None,
    };
    Some(format!("torch.optim.{name}(model.parameters(), lr=rate{settings})"))
}

/// A generator that stops at each iterate, with the model's weights there.
fn steps(run: &Scripted) -> String {
    let Some(optimiser) = optimiser(&run.method) else { return own_steps(run) };
    let (method, rows) = (&run.method, if run.rows.is_some() { "x[rows], y[rows]" } else { "" });
    let mut lines =
        Vec::from_iter(run.rows.iter().map(|_| "rows = descend_rows[t - 1]".to_string()));
    if !method.is_steady() {
        lines.extend(descent::float_step(method));
        lines.extend(descent::rate(method));
        lines.push("optimizer.param_groups[0][\"lr\"] = float(alpha)".into());
    }
    lines.push(format!(
        "optimizer.zero_grad()\nobjective({rows}).backward()\noptimizer.step()\nyield"
    ));
    format!(
        "{}def train(rate={}, steps={}):\n    optimizer = {optimiser}\n    yield\n    for t in range(1, steps + 1):\n{}",
        run.rows.as_ref().map_or(String::new(), |rows| descent::rows_seen("descend", rows)),
        exact(method.rate.get()),
        method.steps,
        python::indented(2, &lines.join("\n")),
    )
}

/// The same for a method that PyTorch does not have, which steps on a flat array of the weights.
fn own_steps(run: &Scripted) -> String {
    const FLAT: &str = "\
def loss(point):
    set_weights(point)
    return objective().item()


def slopes(value, **options):
    return torch.cat([part.flatten() for part in torch.autograd.grad(value, list(model.parameters()), **options)])


def gradient(point, x=x, y=y):
    set_weights(point)
    return slopes(objective(x, y)).numpy()


";
    const HESSIAN: &str = "\
def hessian(point):
    set_weights(point)
    options = dict(retain_graph=True, materialize_grads=True)
    return np.array([slopes(slope, **options).numpy() for slope in slopes(objective(), create_graph=True)])


";
    let hessian = if run.method.rule.is_newton() { HESSIAN } else { "" };
    let train = "def train():\n    for point in descend(np.array(start)):\n        set_weights(point)\n        yield\n";
    format!("{FLAT}{hessian}{}{train}", descent::definitions(std::slice::from_ref(run)))
}

pub fn write(figure: &Figure) -> Option<Result<String, String>> {
    let (model, sampling, method) = (&trained(figure)?.model, Sampling::of(figure), method(figure));
    if !has_run(figure) {
        return Some(Err(NO_RUN.into()));
    }
    if let Some(size) =
        sampling.size.filter(|size| size.saturating_mul(method.steps) > MOST_BATCH_ROWS)
    {
        let most = MOST_BATCH_ROWS / size;
        return Some(Err(format!(
            "A script lists at most 5 million rows of batches, which here is {most} steps."
        )));
    }
    let numbers = |numbers: &[f64]| python::list(numbers.iter().map(|&it| exact(it)));
    let x = python::list(
        model.sets[0]
            .inputs
            .chunks(model.network.widths[0])
            .map(|row| format!("[{}]", values::write_numbers(row).replace(',', ", "))),
    );
    let (kind, fit) = match (model.task, model.network.widths.last()) {
        (Task::Classes, Some(1)) => {
            ("float64", "nn.functional.binary_cross_entropy_with_logits(model(x)[:, 0], y)")
        }
        (Task::Classes, _) => ("long", "nn.functional.cross_entropy(model(x), y)"),
        _ => ("float64", "((model(x)[:, 0] - y) ** 2).mean() / 2"),
    };
    let penalty = match model.decay {
        0.0 => String::new(),
        decay => {
            format!(" + {} / 2 * sum((part**2).sum() for part in model.parameters())", exact(decay))
        }
    };
    let seen = match sampling.size {
        Some(_) => format!(
            "    # Between the first loss and the last, each is its batch's.\n    rows = descend_rows[step] if 0 < step < {} else slice(None)\n    value = objective(x[rows], y[rows]).item()",
            method.steps
        ),
        None => "    value = objective().item()".into(),
    };
    let (rows, start) = (sampling.listed_rows(method.steps), Point::zero(1));
    let run = Scripted { start, method, rows, noise: None, is_summed: false, is_projected: false };
    Some(Ok(format!(
        "\"\"\"A network from Downhill, trained in PyTorch. Prints each step and its loss.\"\"\"

import numpy as np
import torch
from torch import nn

torch.set_default_dtype(torch.float64)

# The training rows, after any scaling and any formulas.
x = torch.tensor({x}, dtype=torch.float64)
y = torch.tensor({}, dtype=torch.{kind})
start = {}

model = nn.Sequential(
{})


def set_weights(weights):
    nn.utils.vector_to_parameters(torch.tensor(weights, dtype=torch.float64), model.parameters())


def objective(x=x, y=y):
    return {fit}{penalty}


{}

set_weights(start)
for step, _ in enumerate(train()):
{seen}
    if not np.isfinite(value):
        break
    print(step, value, sep=\",\")
",
        numbers(&model.sets[0].targets),
        numbers(&design(figure).start.weights(&model.network)),
        layers(&model.network),
        steps(&run),
    )))
}

/// Every loss so far, and at each checkpoint those on all the training rows and the held-out rows.
pub fn table(figure: &Figure) -> Option<Result<CsvFile, String>> {
    let Some(training) = trained(figure).map(|_| has_run(figure).then(|| training(figure, 0)))?
    else {
        return Some(Err(NO_RUN.into()));
    };
    if !training.has_ended() && !training.is_halted.get() {
        return Some(Err(
            "The network is still training. Export again once it has finished, or stop it.".into(),
        ));
    }
    let (record, mut text) =
        (training.record(), "step,loss,training_loss,held_out_loss\r\n".to_string());
    let mut checkpoints = record.checkpoints.iter().peekable();
    for (step, &loss) in record.run.values.iter().enumerate() {
        let scores = checkpoints.next_if(|it| it.step == step).and_then(|it| it.scores);
        let cell = |set: usize| {
            scores.map(|it| it[set].loss).filter(|it| it.is_finite()).map_or(String::new(), exact)
        };
        text += &format!("{step},{},{},{}\r\n", exact(loss), cell(0), cell(1));
    }
    Some(Ok(("losses.csv", text)))
}
