//! The calls that train a network and measure its sharpness.

use super::network_data::{List, Table};
use super::options::{Options, count, wrong};
use super::{Answer, numbers, object, or_null, refusal};
use js_sys::{Array, Float64Array};
use network::{
    Activation, Criterion, MAX_LAYERS, Network, NetworkLoss, Trained, Trainer, check_hidden,
};
use optim::batches::Batches;
use optim::{Method, Stop};
use wasm_bindgen::prelude::*;

/// The options that both calls have.
const MODEL: [&str; 8] = ["x", "y", "hidden", "activation", "loss", "decay", "weights", "seed"];

/// Each takes a search of its own, and keeps a vector.
const MAX_EIGENVALUES: usize = 200;

const TOLERANCE: f64 = 1e-8;

#[wasm_bindgen]
pub fn train(options: JsValue) -> Answer {
    let own = ["rate", "steps", "optimizer", "schedule", "batch"];
    let options = Options::new(options, &[&MODEL[..], &own].concat())?;
    let (method, model) = (options.method()?, Model::read(&options)?);
    model.network.check_method(&method).map_err(refusal)?;
    let (rows, seed) = (model.targets.len(), options.seed()?);
    let size = whole_number(&options, "batch")?.filter(|&size| size < rows);
    let batches = size.map(|size| Batches::new(rows, size, seed));
    let (loss, start) = model.with_inputs()?;
    let Trained { weights, losses, stop } =
        Trainer::new(loss.into(), start, &method, batches).finish();
    let step = losses.len();
    if step == 0 {
        return Err(refusal(
            "The loss is too large to compute at the first weights. Scale x and y.",
        ));
    }
    let stopped = why_stopped(stop, step, &method).map(|(kind, message)| {
        object(&[("kind", kind.into()), ("step", step.into()), ("message", message.into())])
    });
    let list = |values: &[f64]| Array::from(&Float64Array::from(values)).into();
    Ok(object(&[
        ("weights", list(&weights)),
        ("losses", list(&losses)),
        ("stopped", or_null(stopped)),
    ]))
}

#[wasm_bindgen]
pub fn sharpness(options: JsValue) -> Answer {
    let options = Options::new(options, &[&MODEL[..], &["count"]].concat())?;
    let model = Model::read(&options)?;
    let count = whole_number(&options, "count")?.unwrap_or(1).min(model.weights.len());
    if count > MAX_EIGENVALUES {
        return Err(wrong("count", &format!("at most the limit of {MAX_EIGENVALUES} eigenvalues")));
    }
    let (loss, at) = model.with_inputs()?;
    let pairs = loss.sharpness(&at, count, None, TOLERANCE).ok_or_else(|| {
        refusal("At these weights the loss or its Hessian is too large to compute, or the eigenvalues lie too close to tell apart.")
    })?;
    Ok(object(&[("eigenvalues", numbers(&Vec::from_iter(pairs.iter().map(|pair| pair.0))))]))
}

fn why_stopped(stop: Stop, step: usize, method: &Method) -> Option<(&'static str, String)> {
    let (kind, cause) = match stop {
        Stop::Finished => return None,
        Stop::Singular => {
            ("singular", "the Hessian is singular, so Newton’s method has no direction")
        }
        Stop::NoStep if method.rate_at(step - 1).is_finite() => {
            ("undefined", "the rule has no value")
        }
        Stop::NoStep => ("undefined", "the schedule has no value"),
        Stop::NoMinimum => ("no-minimum", "the exact search finds no minimum along its line"),
        Stop::Overflow | Stop::Undefined | Stop::NoSlope => {
            ("overflow", "the loss, its slopes or the weights grow too large to compute")
        }
    };
    Some((kind, format!("At step {step} {cause}. The run is kept up to step {}.", step - 1)))
}

fn whole_number(options: &Options, name: &str) -> Answer<Option<usize>> {
    const FORM: &str = "a whole number, 1 or more";
    let check =
        |value: f64| count(value.min(usize::MAX as f64), usize::MAX).filter(|_| value >= 1.0);
    let value = options.optional(name, FORM)?;
    value.map(|value| check(value).ok_or_else(|| wrong(name, FORM))).transpose()
}

/// All but the inputs, which take longest to read, and so wait until every option has passed.
struct Model {
    table: Table,
    network: Network,
    criterion: Criterion,
    targets: Vec<f64>,
    decay: f64,
    weights: Vec<f64>,
}

impl Model {
    fn read(options: &Options) -> Answer<Self> {
        const DECAY: &str = "a finite number, 0 or more";
        let (table, hidden) = (Table::of(options)?, read_hidden(options)?);
        let activation = choose(options, "activation", &Activation::ALL)?;
        let criteria =
            [(Criterion::Squared, "squared"), (Criterion::CrossEntropy, "cross-entropy")];
        let criterion = choose(options, "loss", &criteria)?;
        let decay: f64 = options.optional("decay", DECAY)?.unwrap_or(0.0);
        if !(0.0..f64::INFINITY).contains(&decay) {
            return Err(wrong("decay", DECAY));
        }
        let (targets, classes) = match criterion {
            Criterion::Squared => (table.numbers()?, 0),
            Criterion::CrossEntropy => table.classes()?,
        };
        let outputs = if classes > 2 { classes } else { 1 };
        let widths = [&[table.features], &hidden[..], &[outputs]].concat();
        let network = Network { widths, activation };
        let weights = read_weights(options, &network)?;
        Ok(Self { table, network, criterion, targets, decay, weights })
    }

    fn with_inputs(self) -> Answer<(NetworkLoss, Vec<f64>)> {
        let Self { table, network, criterion, targets, decay, weights } = self;
        Ok((NetworkLoss::owning(network, criterion, table.inputs()?, targets, decay), weights))
    }
}

fn choose<T: Copy>(options: &Options, name: &str, choices: &[(T, &str)]) -> Answer<T> {
    let form = format!("one of {}", Vec::from_iter(choices.iter().map(|it| it.1)).join(", "));
    let given: String = options.required(name, &form)?;
    choices.iter().find(|it| it.1 == given).map(|it| it.0).ok_or_else(|| wrong(name, &form))
}

fn read_hidden(options: &Options) -> Answer<Vec<usize>> {
    let form = format!("an array of up to {MAX_LAYERS} layers’ widths, such as [8, 8], or []");
    let list = List::of(options.raw("hidden")).filter(|list| list.length <= MAX_LAYERS);
    let mut widths = Vec::new();
    list.ok_or_else(|| wrong("hidden", &form))?.read_into(&mut widths, &|| "hidden".into())?;
    check_hidden(&widths).map_err(refusal)
}

fn read_weights(options: &Options, network: &Network) -> Answer<Vec<f64>> {
    let seed = options.seed()?;
    let Some(given) = options.raw("weights") else { return Ok(network.drawn(seed)) };
    let list = List::of(Some(given)).ok_or_else(|| wrong("weights", "a flat array of numbers"))?;
    let (needed, mut weights) = (network.weight_count(), Vec::new());
    if list.length != needed {
        let widths = Vec::from_iter(network.widths.iter().map(usize::to_string)).join("-");
        return Err(refusal(format!(
            "A {widths} network has {needed} weights, with its biases, but the option weights has {}.",
            list.length
        )));
    }
    list.read_into(&mut weights, &|| "weights".into())?;
    Ok(weights)
}
