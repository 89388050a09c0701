//! The one table that reads and writes every key. Keys are read in its order.

use super::study::SCALINGS;
use super::values::{self, number};
use super::{GOALS, Problem, Scene, Source, USUAL_TURN, bearing, classifier, link, pins};
use math::geometry::{Point, Xy};
use math::number::exact;
use models::regression::Model;
use optim::{MAX_STEPS, Method, Rate, Rule, Schedule};

#[derive(Clone, Copy)]
pub(super) struct Key {
    pub name: &'static str,
    pub read: fn(&mut Scene, &str) -> Result<(), Problem>,
    /// None where leaving the key out says the same.
    pub write: fn(&Scene) -> Option<String>,
}

fn store<T>(field: &mut T, value: Result<T, String>) -> Result<(), Problem> {
    *field = value?;
    Ok(())
}

fn unless_empty(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

pub fn check_steps(steps: f64) -> Result<usize, String> {
    if steps > MAX_STEPS as f64 {
        Err("The limit is 100,000 steps.".into())
    } else if steps >= 0.0 && steps.fract() == 0.0 {
        Ok(steps as usize)
    } else {
        Err("The number of steps must be a whole number, 0 or more.".into())
    }
}

fn read_start(scene: &mut Scene, text: &str) -> Result<(), Problem> {
    let names = scene.objective.variables().join(" and ");
    scene.choose_start(Point::new(&values::exactly(scene.dimension(), &names, text)?));
    Ok(())
}

fn read_matrix(scene: &mut Scene, text: &str) -> Result<(), Problem> {
    let entries = values::exactly(3, "top left, off-diagonal and bottom right", text)?;
    scene.set_source(Source::Matrix([entries[0], entries[1], entries[2]]))
}

/// Takes the rule and the schedule only if they go together.
fn set_method(scene: &mut Scene, rule: Rule, decay: Schedule) -> Result<(), Problem> {
    Method { rule, decay, ..scene.method() }.checked()?;
    (scene.rule, scene.schedule) = (rule, decay);
    Ok(())
}

fn read_setting(scene: &mut Scene, name: &str, text: &str) -> Result<(), Problem> {
    set_method(scene, scene.rule.with(name, number(text)?)?, scene.schedule)
}

fn read_chord(scene: &mut Scene, text: &str) -> Result<(), Problem> {
    let ends = values::exactly(2 * scene.dimension(), "one end, then the other", text)?;
    let (a, b) = ends.split_at(scene.dimension());
    store(&mut scene.chord, Ok(Some([Point::new(a), Point::new(b)])))
}

fn read_auto(scene: &mut Scene, text: &str) -> Result<(), Problem> {
    for word in values::words(text) {
        match values::one_of(&["start", "rate"], &word)? {
            0 => scene.chosen_start = None,
            _ => scene.is_rate_chosen = false,
        }
    }
    Ok(())
}

fn write_auto(scene: &Scene) -> Option<String> {
    let is_start_chosen = scene.is_classifier() || scene.chosen_start == Some(scene.start);
    match (is_start_chosen, scene.is_rate_chosen) {
        (true, true) => None,
        (true, false) => Some("rate".into()),
        (false, true) => Some("start".into()),
        (false, false) => Some("start,rate".into()),
    }
}

/// Keeps the names that are keys, even where another is not.
fn read_lock(scene: &mut Scene, text: &str) -> Result<(), Problem> {
    scene.lock.clear();
    let mut unknown = None;
    for name in values::words(text) {
        if !Scene::has_key(&name) {
            unknown.get_or_insert(name);
        } else if !scene.lock.contains(&name) {
            scene.lock.push(name);
        }
    }
    let refuse = |name: &str| format!("There is no key called {} to lock.", values::quoted(name));
    unknown.map_or(Ok(()), |name| Err(refuse(&name).into()))
}

pub(super) static KEYS: &[Key] = &[
    Key {
        name: "v",
        read: |_, text| Ok(link::check_version(text)?),
        write: |_| Some(link::VERSION.into()),
    },
    Key {
        name: "unseen",
        read: Scene::read_unseen,
        write: |scene| unless_empty(values::write_pairs(&scene.unseen)),
    },
    Key {
        name: "variables",
        read: |scene, text| {
            store(
                &mut scene.variables,
                Ok(Some(values::words(text)).filter(|names| !names.is_empty())),
            )
        },
        write: |scene| {
            let is_used = scene.variables.is_some() && matches!(*scene.source, Source::Formula(_));
            is_used.then(|| scene.objective.variables().join(","))
        },
    },
    Key {
        name: "f",
        read: |scene, text| scene.set_source(Source::Formula(text.into())),
        write: |scene| scene.write_source("f"),
    },
    Key {
        name: "data",
        read: |scene, text| scene.set_source(Source::Data(values::pairs(text)?)),
        write: |scene| scene.write_source("data"),
    },
    Key { name: "matrix", read: read_matrix, write: |scene| scene.write_source("matrix") },
    Key {
        name: "points",
        read: |scene, text| scene.set_source(Source::Classes(classifier::read_points(text)?)),
        write: |scene| scene.write_source("points"),
    },
    Key {
        name: "constants",
        read: Scene::read_constants,
        write: |scene| unless_empty(scene.write_constants()),
    },
    Key { name: "reach", read: Scene::read_reach, write: Scene::write_reach },
    Key {
        name: "names",
        read: |scene, text| {
            let mut names = text.split('|');
            store(
                &mut scene.study.names,
                Ok(std::array::from_fn(|_| names.next().unwrap_or_default().trim().into())),
            )
        },
        write: |scene| unless_empty(scene.study.names.join("|").trim_end_matches('|').into()),
    },
    Key {
        name: "seed",
        read: |scene, text| scene.restudy(&|study| study.read_seed(text)),
        write: |scene| (scene.study.seed != 0).then(|| scene.study.seed.to_string()),
    },
    Key {
        name: "test",
        read: |scene, text| scene.restudy(&|study| study.read_test_share(text)),
        write: |scene| (scene.study.test_share > 0.0).then(|| exact(scene.study.test_share)),
    },
    Key {
        name: "scale",
        read: |scene, text| {
            scene.restudy(&|study| {
                values::one_of(&SCALINGS.map(|it| it.1), text)
                    .map(|index| study.scaling = SCALINGS[index].0)
            })
        },
        write: |scene| {
            SCALINGS[1..].iter().find(|it| it.0 == scene.study.scaling).map(|it| it.1.into())
        },
    },
    Key {
        name: "model",
        read: |scene, text| scene.restudy(&|study| study.read_model(text)),
        write: |scene| match &scene.study.model {
            Model::Line => None,
            Model::Logistic => Some("logistic".into()),
            Model::Typed(formula) => Some(formula.clone()),
        },
    },
    Key {
        name: "batch",
        read: |scene, text| Ok(scene.study.read_batch(text)?),
        write: |scene| scene.study.batch.map(|size| size.to_string()),
    },
    Key {
        name: "goal",
        read: |scene, text| {
            scene.classifier.goal = values::one_of(&GOALS.map(|goal| goal[0]), text)?;
            scene.restudy(&|_| Ok(()))
        },
        write: |scene| (scene.classifier.goal > 0).then(|| GOALS[scene.classifier.goal][0].into()),
    },
    Key {
        name: "line",
        read: |scene, text| store(&mut scene.classifier.line, classifier::read_line(text)),
        write: |scene| {
            scene.is_classifier().then(|| values::write_numbers(&scene.classifier.line.numbers()))
        },
    },
    Key {
        name: "grips",
        read: |scene, text| {
            let ends = values::exactly(4, "one handle of the line, then the other", text)?;
            store(&mut scene.classifier.grips, Ok(Some([Xy::of(&ends[..2]), Xy::of(&ends[2..])])))
        },
        write: |scene| {
            let grips = scene.classifier.grips.filter(|_| scene.is_classifier());
            grips.map(|grips| values::write_pairs(&grips))
        },
    },
    Key {
        name: "k",
        read: |scene, text| store(&mut scene.classifier.k, number(text)),
        write: |scene| (scene.classifier.k != 1.0).then(|| exact(scene.classifier.k)),
    },
    Key {
        name: "c",
        read: |scene, text| store(&mut scene.classifier.c, classifier::read_c(text)),
        write: |scene| scene.classifier.c.map(exact),
    },
    Key {
        name: "optimizer",
        read: |scene, text| set_method(scene, pins::read_rule(text)?, scene.schedule),
        write: |scene| (scene.rule != Rule::Gd).then(|| pins::write_rule(scene.rule)),
    },
    Key {
        name: "momentum",
        read: |scene, text| read_setting(scene, "momentum", text),
        write: |_| None,
    },
    Key { name: "decay", read: |scene, text| read_setting(scene, "decay", text), write: |_| None },
    Key { name: "beta1", read: |scene, text| read_setting(scene, "beta1", text), write: |_| None },
    Key { name: "beta2", read: |scene, text| read_setting(scene, "beta2", text), write: |_| None },
    Key { name: "eps", read: |scene, text| read_setting(scene, "eps", text), write: |_| None },
    Key {
        name: "schedule",
        read: |scene, text| set_method(scene, scene.rule, pins::read_schedule(text)?),
        write: |scene| (scene.schedule != Schedule::None).then(|| scene.schedule.name().into()),
    },
    Key {
        name: "start",
        read: read_start,
        write: |scene| (!scene.is_classifier()).then(|| values::write_numbers(&scene.start)),
    },
    Key {
        name: "rate",
        read: |scene, text| Ok(Rate::new(number(text)?).map(|rate| scene.choose_rate(rate))?),
        write: |scene| Some(exact(scene.rate.get())),
    },
    Key { name: "auto", read: read_auto, write: write_auto },
    Key { name: "top", read: Scene::read_top, write: Scene::write_top },
    Key {
        name: "steps",
        read: |scene, text| store(&mut scene.steps, check_steps(number(text)?)),
        write: |scene| Some(scene.steps.to_string()),
    },
    Key {
        name: "step",
        read: |scene, text| store(&mut scene.step, check_steps(number(text)?).map(Some)),
        write: |scene| scene.step.map(|step| step.to_string()),
    },
    Key {
        name: "window",
        read: |scene, text| {
            store(&mut scene.window, values::ranges(scene.objective.dimension(), text))
        },
        write: |scene| Some(values::write_ranges(&scene.window)),
    },
    Key {
        name: "frame",
        read: |scene, text| {
            store(&mut scene.frame, values::ranges(2, text).map(|ranges| [ranges[0], ranges[1]]))
        },
        write: |scene| scene.has_points().then(|| values::write_ranges(&scene.frame)),
    },
    Key { name: "home", read: Scene::read_home, write: Scene::write_home },
    Key {
        name: "loss",
        read: |scene, text| {
            store(
                &mut scene.is_loss_log,
                values::one_of(&["linear", "log"], text).map(|index| index == 1),
            )
        },
        write: |scene| scene.is_loss_log.then(|| "log".into()),
    },
    Key {
        name: "pins",
        read: |scene, text| Ok(pins::read(text, scene).map(|pins| scene.pins = pins)?),
        write: |scene| unless_empty(pins::write(&scene.pins)),
    },
    Key {
        name: "chord",
        read: read_chord,
        write: |scene| scene.chord.map(|[a, b]| values::write_numbers(&[&a[..], &b[..]].concat())),
    },
    Key {
        name: "s",
        read: |scene, text| match number(text)? {
            share @ 0.0..=1.0 => store(&mut scene.share, Ok(share)),
            _ => Err("The position along a chord runs from 0 to 1.".to_string().into()),
        },
        write: |scene| (scene.share != 0.5).then(|| exact(scene.share)),
    },
    Key {
        name: "angle",
        read: |scene, text| store(&mut scene.angle, number(text).map(bearing)),
        write: |scene| (scene.angle != 0.0).then(|| exact(scene.angle)),
    },
    Key {
        name: "turn",
        read: |scene, text| {
            Ok(values::exactly(2, "bearing and elevation", text)
                .map(|turn| scene.set_turn(Xy::of(&turn)))?)
        },
        write: |scene| (scene.turn != USUAL_TURN).then(|| values::write_pairs(&[scene.turn])),
    },
    Key {
        name: "show",
        read: |scene, text| store(&mut scene.show, Ok(values::words(text))),
        write: |scene| unless_empty(scene.show.join(",")),
    },
    Key {
        name: "hide",
        read: |scene, text| store(&mut scene.hide, Ok(values::words(text))),
        write: |scene| unless_empty(scene.hide.join(",")),
    },
    Key { name: "lock", read: read_lock, write: |scene| unless_empty(scene.lock.join(",")) },
];
