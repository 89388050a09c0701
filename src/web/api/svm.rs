//! The call that fits a support vector machine, by whichever solver suits it.

use super::options::{Options, count, wrong};
use super::{Answer, array, numbers, object, or_null, refusal};
use js_sys::{Array, Reflect};
use math::geometry::Xy;
use models::svm::kernel::{self, Examples, Kernel, MAX_DEGREE, Model, Outcome};
use models::svm::{self, Fit, checks};
use wasm_bindgen::prelude::*;

const ROWS: &str = "an array of points, each an array of numbers";

#[wasm_bindgen(js_name = fitSvm)]
pub fn fit_svm(options: JsValue) -> Answer {
    let options = Options::new(options, &["points", "labels", "c", "kernel", "at"])?;
    let kernel = read_kernel(&options)?;
    let is_exact = |features: usize| kernel == Kernel::Linear && features == 2;
    // The limits come first, so that too much is refused before it is copied.
    if let Some((rows, features)) = options.raw("points").and_then(|points| shape(&points)) {
        match is_exact(features) {
            true => checks::count(rows),
            false => Examples::check_size(rows, features),
        }
        .map_err(refusal)?;
    }
    let rows: Vec<Vec<f64>> = options.required("points", ROWS)?;
    let features = rows.first().map_or(2, Vec::len);
    check_lengths("points", &rows, features)?;
    let (is_positive, c) = (classes(&options)?, options.optional("c", "a number")?);
    let at: Option<Vec<Vec<f64>>> = options.optional("at", ROWS)?;
    for (index, point) in at.iter().flatten().enumerate() {
        checks::coordinates(index, point)
            .map_err(|cause| refusal(format!("In the option at: {cause}")))?;
    }
    check_lengths("at", at.as_deref().unwrap_or_default(), features)?;
    if is_exact(features) {
        let points: Vec<Xy> = rows.iter().map(|row| Xy::of(row)).collect();
        return exact_answer(svm::fit(&points, &is_positive, c).map_err(refusal)?, at.as_deref());
    }
    let examples = Examples::new(&rows.concat(), features, &is_positive).map_err(refusal)?;
    drop(rows);
    let outcome = kernel::fit(&examples, kernel, c).map_err(refusal)?;
    match &outcome {
        Outcome::Solved(model) => kernel_answer(model, true, at.as_deref()),
        Outcome::Inseparable => Ok(object(&[("separable", false.into())])),
        Outcome::Unfinished(model, _) => {
            let error = refusal(outcome.message().unwrap_or_default());
            Reflect::set(&error, &"best".into(), &kernel_answer(model, false, at.as_deref())?)?;
            Err(error)
        }
    }
}

fn exact_answer(fit: Fit, at: Option<&[Vec<f64>]>) -> Answer {
    let solution = match fit {
        Fit::Solved(solution) => solution,
        Fit::Inseparable { witness } => {
            return Ok(object(&[
                ("separable", false.into()),
                ("witness", numbers(&[witness.x, witness.y])),
            ]));
        }
    };
    let (w, b) = (solution.w, solution.b);
    let mut fields = vec![("w", numbers(&[w.x, w.y]))];
    fields.extend(shared_fields(
        [b, solution.margin, solution.objective, solution.gap()],
        &solution.support,
        &solution.multipliers,
    ));
    with_scores(fields, at, &|x| w.x * x[0] + w.y * x[1] + b)
}

fn kernel_answer(model: &Model, is_solved: bool, at: Option<&[Vec<f64>]>) -> Answer {
    let mut fields = Vec::from_iter(model.w().map(|w| ("w", numbers(&w))));
    fields.extend(shared_fields(
        [
            model.b,
            if model.is_constant(is_solved) { f64::INFINITY } else { 1.0 / model.norm },
            model.primal,
            model.gap,
        ],
        &model.support(),
        &model.multipliers,
    ));
    with_scores(fields, at, &|x| model.score(x))
}

fn shared_fields(
    [b, margin, objective, gap]: [f64; 4],
    support: &[usize],
    multipliers: &[f64],
) -> [(&'static str, JsValue); 6] {
    [
        ("b", b.into()),
        ("margin", or_null(margin.is_finite().then_some(margin))),
        ("objective", objective.into()),
        ("gap", gap.into()),
        ("support", array(support, |&index| index.into())),
        ("multipliers", numbers(multipliers)),
    ]
}

fn with_scores(
    mut fields: Vec<(&str, JsValue)>,
    at: Option<&[Vec<f64>]>,
    score: &dyn Fn(&[f64]) -> f64,
) -> Answer {
    if let Some(at) = at {
        let scores: Vec<f64> = at.iter().map(|point| score(point)).collect();
        if let Some(index) = scores.iter().position(|score| !score.is_finite()) {
            return Err(refusal(format!("The score overflows at at[{index}].")));
        }
        fields.push(("scores", numbers(&scores)));
    }
    Ok(object(&fields))
}

/// The number of rows, and the length of the first.
fn shape(rows: &JsValue) -> Option<(usize, usize)> {
    let rows = rows.dyn_ref::<Array>()?;
    let first = Some(rows.get(0)).filter(JsValue::is_object)?;
    Some((rows.length() as usize, Reflect::get(&first, &"length".into()).ok()?.as_f64()? as usize))
}

fn check_lengths(name: &str, rows: &[Vec<f64>], features: usize) -> Answer<()> {
    let Some(index) = rows.iter().position(|row| row.len() != features) else { return Ok(()) };
    Err(refusal(format!(
        "Every point needs as many features as points[0], so {features}, but {name}[{index}] has {}.",
        rows[index].len()
    )))
}

fn read_kernel(options: &Options) -> Answer<Kernel> {
    const DEGREE: &str = "a whole number from 1 to 20";
    const GAMMA: &str = "a number above 0";
    let Some(kernel) = options.raw("kernel") else { return Ok(Kernel::Linear) };
    // The name decides which other options there are.
    let name = Reflect::get(&kernel, &"name".into()).ok().and_then(|name| name.as_string());
    match name.as_deref() {
        Some("linear") => Options::new(kernel, &["name"]).map(|_| Kernel::Linear),
        Some("rbf") => Ok(Kernel::Rbf {
            gamma: Options::new(kernel, &["name", "gamma"])?.required("gamma", GAMMA)?,
        }),
        Some("polynomial") => {
            let own = Options::new(kernel, &["name", "degree", "gamma", "offset"])?;
            let degree = count(own.required("degree", DEGREE)?, MAX_DEGREE as usize);
            Ok(Kernel::Polynomial {
                degree: degree.ok_or_else(|| wrong("degree", DEGREE))? as u32,
                gamma: own.optional("gamma", GAMMA)?.unwrap_or(1.0),
                offset: own.optional("offset", "a number, 0 or more")?.unwrap_or(1.0),
            })
        }
        _ => Err(wrong("kernel", "an object whose name is linear, polynomial or rbf")),
    }
}

/// For each label, whether it is the greater of the two.
fn classes(options: &Options) -> Answer<Vec<bool>> {
    const FORM: &str = "an array of numbers, of strings or of booleans";
    let labels =
        options.raw("labels").filter(JsValue::is_object).ok_or_else(|| wrong("labels", FORM))?;
    let labels = Array::from(&labels);
    // Each distinct label is examined once, since every look at one is a call to JavaScript.
    let (mut kinds, mut is_second) = (Vec::<JsValue>::new(), Vec::new());
    for (index, label) in labels.iter().enumerate() {
        let known = kinds.iter().position(|kind| *kind == label);
        is_second.push(known.unwrap_or(kinds.len()) == 1);
        if known.is_some() {
            continue;
        }
        let is_number = label.as_f64().is_some_and(|it| !it.is_nan()) || label.is_bigint();
        let is_label = is_number || label.is_string() || label.as_bool().is_some();
        if !is_label || kinds.iter().any(|kind| kind.js_typeof() != label.js_typeof()) {
            return Err(refusal(format!(
                "The option labels must be {FORM}, and labels[{index}] does not fit."
            )));
        } else if kinds.len() == 2 {
            let message =
                format!("The classifier needs two classes, and labels[{index}] is a third.");
            return Err(refusal(message));
        }
        kinds.push(label);
    }
    let is_second_greater = kinds.get(1).is_some_and(|second| second.gt(&kinds[0]));
    Ok(is_second.into_iter().map(|it| it == is_second_greater).collect())
}
