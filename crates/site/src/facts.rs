//! Ties the numbers in a lesson to the engine.
//!
//! `[[1.08 | iterate 2 | bowl&rate=0.1]]` prints 1.08, and fails the build unless the engine's
//! value rounds to it. Without its third part, a fact is about the same scene as the one before.

use crate::scenes::Scenes;
use crate::{Mistake, at, line_of};
use analysis::landscape::point_kind::PointKind;
use analysis::verdict::Verdict;
use downhill::scene::{Scene, values};
use models::svm::{self, Classes, subgradient};
use optim::{MAX_STEPS, Method, Run, Schedule};

/// The text with each fact replaced by what it states, and how many there were.
pub fn check(markdown: &str, scenes: &Scenes) -> Result<(String, usize), Mistake> {
    let (mut text, mut done, mut reference, mut count) = (String::new(), 0, "", 0);
    while let Some(open) = markdown[done..].find("[[").map(|offset| done + offset) {
        // In a link that begins with a fact, the first bracket is the link's.
        let open = open + usize::from(markdown[open..].starts_with("[[["));
        let mistake = at(line_of(markdown, open));
        let close = open
            + markdown[open..]
                .find("]]")
                .ok_or_else(|| mistake("A fact has no closing ]].".into()))?;
        let (stated, quantity) =
            match markdown[open + 2..close].split('|').map(str::trim).collect::<Vec<_>>()[..] {
                [stated, quantity] => (stated, quantity),
                [stated, quantity, scene] => {
                    reference = scene;
                    (stated, quantity)
                }
                _ => return Err(mistake("Write a fact as [[number | quantity | scene]].".into())),
            };
        scenes
            .open(reference)
            .and_then(|figure| confirm(stated, quantity, &figure.scene))
            .map_err(mistake)?;
        text.extend([&markdown[done..open], stated]);
        (done, count) = (close + 2, count + 1);
    }
    Ok((text + &markdown[done..], count))
}

fn confirm(stated: &str, quantity: &str, scene: &Scene) -> Result<(), String> {
    let objective = scene.objective();
    if scene.batch().is_some() {
        return Err("A fact cannot be checked in a scene with batches.".into());
    }
    let word = match quantity {
        "verdict" => Some(Verdict::under(objective, scene.start, &scene.method()).outcome.kind()),
        "kind" => Some(PointKind::at(objective, &scene.start).name()),
        _ => None,
    };
    let (is_right, computed) = match word {
        Some(word) => (stated == word, word.into()),
        None => {
            let mut words = quantity.split(' ');
            let name = words.next().unwrap_or_default();
            let arguments: Vec<f64> = words.map(values::number).collect::<Result<_, _>>()?;
            let value = match scene.classification() {
                Some(rows) => measure_classifier(name, &arguments, scene, &rows.training),
                None => measure(name, &arguments, scene),
            };
            let value = value.ok_or(format!("This scene has no {quantity}."))?;
            // A whole number must be exact, so that 9 never stands for 9.4.
            let decimals = stated.split_once('.').map_or(9, |(_, part)| part.len());
            (
                (values::number(stated)? - value).abs() <= 0.500_001 * 0.1f64.powi(decimals as i32),
                value.to_string(),
            )
        }
    };
    if is_right {
        Ok(())
    } else {
        Err(format!("The text says {stated}, but the {quantity} is {computed}."))
    }
}

/// Steps count from 0, and so do axes and eigenvalues. An argument that is left out is 0.
fn measure(name: &str, arguments: &[f64], scene: &Scene) -> Option<f64> {
    let (objective, rate) = (scene.objective(), scene.rate.get());
    let number = |place: usize| arguments.get(place).copied().unwrap_or(0.0);
    let (first, second) = (number(0) as usize, number(1) as usize);
    let run = |steps| {
        // The cosine's rates depend on the length of the run.
        let steps = if scene.schedule == Schedule::Cosine { scene.steps } else { steps };
        Run::of(objective, scene.start, &Method { steps, ..scene.method() })
    };
    let iterate = || run(first).iterates.get(first).copied();
    let curvature = || objective.curvature(&scene.start);
    let eigenvalue = |index: usize| curvature()?.eigenvalues.get(index).copied();
    let limit = || Verdict::under(objective, scene.start, &scene.method()).outcome.limit();
    let (ends, s) = (scene.chord, scene.share);
    Some(match name {
        "iterate" => *iterate()?.get(second)?,
        "loss" => objective.value(&iterate()?),
        "slope" => *objective.gradient(&iterate()?).get(second)?,
        "fall" => objective.value(&iterate()?) - run(first + 1).values.get(first + 1)?,
        "promise" => rate * objective.gradient(&iterate()?).norm().powi(2),
        "limit" => *limit()?.get(first)?,
        "hessian" => *objective.hessian(&scene.start).get(first)?.get(second)?,
        "eigenvalue" => eigenvalue(first)?,
        "factor" => 1.0 - rate * eigenvalue(first)?,
        "condition" => eigenvalue(1)? / eigenvalue(0)?,
        "beta" => curvature()?.beta(),
        "threshold" => number(0) / curvature()?.beta(),
        "bound" => (scene.start - limit()?).norm().powi(2) / (2.0 * rate * number(0)),
        "steps-to-loss" => run(MAX_STEPS).values.iter().position(|&loss| loss < number(0))? as f64,
        "steps-to-within" => {
            let limit = limit()?;
            run(MAX_STEPS).iterates.iter().position(|&at| (at - limit).norm() < number(0))? as f64
        }
        "chord" => (1.0 - s) * objective.value(&ends?[0]) + s * objective.value(&ends?[1]),
        "under-chord" => objective.value(&(ends?[0] * (1.0 - s) + ends?[1] * s)),
        "unseen-loss" => models::least_squares::Moments::of(&scene.unseen)
            .ok()?
            .loss(scene.start[0], *scene.start.get(1)?),
        _ => return None,
    })
}

/// Points count from 0. A margin without a point's number is the least of them all.
fn measure_classifier(
    name: &str,
    arguments: &[f64],
    scene: &Scene,
    classes: &Classes,
) -> Option<f64> {
    let (index, line) =
        (arguments.first().map(|&index| index as usize), scene.classifier.scaled_line());
    let functional = || match index {
        Some(index) => classes.functional_margins(line).get(index).copied(),
        None => Some(classes.functional_margin(line)),
    };
    let best = || {
        svm::fit(&classes.points, &classes.is_positive, scene.classifier.c)
            .ok()?
            .solution()
            .cloned()
    };
    Some(match name {
        "norm" => line.w.length(),
        "functional" => functional()?,
        "geometric" => functional()? / line.w.length(),
        "soft-objective" => subgradient::objective(classes, scene.classifier.c?, line).0,
        "w" => *best()?.w.to_point().get(index?)?,
        "b" => best()?.b,
        "margin" => best()?.margin,
        "objective" => best()?.objective,
        "multiplier" => *best()?.multipliers.get(index?)?,
        _ => return None,
    })
}
