//! A network on the scene's rows as the problem.

use super::design::{Design, design};
use super::model::{Examples, Model};
use super::prepared::Prepared;
use super::rows::{ROWS, Task};
use super::training::{has_run, training};
use crate::dataset::scaling_name;
use crate::descent::{
    Defaults, Mode, Posed, Problem, Progress, Runs, method, problem_as, setup, setup_mut,
};
use figure::prelude::*;
use formula::Objective;
use network::{Activation, Network};
use optim::Rule;
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Fit {
    pub data: Rc<Prepared>,
    pub model: Rc<Model>,
    /// At the usual starting weights.
    sharpness: OnceCell<f64>,
}

pub static MODE: Mode = Mode {
    label: "Network",
    place: 3,
    first_scene: "rows=spirals&layers=8,8&optimizer=adam&steps=1500&loss=log",
    locks: [("Lock the rate", &setup::RATE), ("Lock the layers", &super::design::LAYERS)],
};

pub fn trained(scene: &Scene) -> Option<&Fit> {
    problem_as(scene)
}

/// For an instrument that is shown only with a network.
pub fn fit(scene: &Scene) -> &Fit {
    trained(scene).expect("the problem is a network")
}

pub fn pose_if_trained(scene: &mut Scene) -> Result<(), Refusal> {
    if trained(scene).is_some() { pose(scene) } else { Ok(()) }
}

pub fn pose(scene: &mut Scene) -> Result<(), Refusal> {
    let data = match trained(scene).filter(|fit| fit.data.suits(scene)) {
        Some(fit) => fit.data.clone(),
        None => Prepared::of(scene)?.into(),
    };
    let Design { hidden, activation, decay, .. } = design(scene);
    let outputs = data.class_count.filter(|&count| count > 2).unwrap_or(1);
    let widths = [&[data.inputs.count()], &hidden[..], &[outputs]].concat();
    let (network, task) =
        (Network { widths, activation: *activation }, super::rows::table(scene).task);
    let model = Model::new(network, task, *decay, data.sets.clone()).into();
    // It has no landscape to draw, so this only names the loss.
    let objective = Objective::parse("J(w) = w", None)?.into();
    let problem = Rc::new(Fit { data, model, sharpness: OnceCell::new() });
    store(scene.part_mut(), Posed { key: &ROWS, mode: &MODE, objective, problem })
}

/// Newton's method gives way to plain descent on a network that is too large for it, and its pins go.
pub fn follow(scene: &mut Scene, change: &mut Change) {
    let Some(model) = trained(scene).map(|fit| fit.model.clone()) else { return };
    let mut refuse = |key: &Key, cause, sequel| {
        change.refusals.push(Refusal::of_key(key.name, format!("{cause} {sequel}")))
    };
    if let Err(cause) = model.network.check_method(&method(scene)) {
        setup_mut(scene).rule = Rule::Gd;
        refuse(&crate::rules::OPTIMIZER, cause, "The rule is now plain descent.");
    }
    for index in (0..setup(scene).pins.len()).rev() {
        if let Err(cause) = model.network.check_method(&setup(scene).pins[index].method(scene)) {
            setup_mut(scene).pins.remove(index);
            refuse(&crate::descent::pins::PINS, cause, "Its pinned run has left the race.");
        }
    }
}

impl Fit {
    /// Estimated from an even share of the rows.
    fn sharpness(&self) -> f64 {
        const WORK: usize = 200_000;
        let Model { network, task, decay, sets, .. } = &*self.model;
        let estimate = || {
            let all = Vec::from_iter(0..self.model.rows(0));
            let mut some = Examples::default();
            for row in data::split::thinned(&all, (WORK / network.weight_count()).max(16)) {
                some.inputs.extend(&sets[0].inputs[row * network.widths[0]..][..network.widths[0]]);
                some.targets.push(sets[0].targets[row]);
            }
            let model =
                Model::new(network.clone(), *task, *decay, [some, Examples::default()].into());
            let found = (!all.is_empty())
                .then(|| model.loss().sharpness(&network.drawn(0), 1, None, 0.01))??;
            Some(found[0].0).filter(|it| it.is_normal() && *it > 0.0)
        };
        *self.sharpness.get_or_init(|| estimate().unwrap_or(1.0))
    }
}

impl Defaults for Fit {
    fn suited_frame(&self, scene: &Scene) -> Option<[Range; 2]> {
        Some(super::field::suited_frame(scene))
    }

    /// A network grows sharper as it learns, and a model with no hidden layer does not.
    fn suited_rate(&self, scene: &Scene) -> f64 {
        match &setup(scene).rule {
            Rule::Newton => 1.0,
            Rule::AdaGrad { .. } => 0.1,
            rule if rule.is_adaptive() => 0.02,
            _ if self.model.network.widths.len() == 2 => round_to(0.5 / self.sharpness(), 1),
            _ => round_to(0.25 / self.sharpness().max(0.5), 1),
        }
    }

    fn suited_window(&self, _: &Scene) -> Vec<Range> {
        vec![Range::around(0.0, 1.0)]
    }
}

impl Runs for Fit {
    fn has_run(&self, figure: &Figure) -> bool {
        has_run(figure)
    }

    fn own_progress(&self, figure: &Figure, nth: usize) -> Option<Progress> {
        let training = has_run(figure).then(|| training(figure, nth));
        let (shown, stop) = training
            .map_or((Rc::default(), None), |it| (it.record().run.clone(), it.record().stop));
        Some(Progress { runner: None, shown, stop })
    }
}

impl Problem for Fit {
    fn pose_again(&self, scene: &mut Scene) -> Result<(), Refusal> {
        pose(scene)
    }

    fn point_count(&self) -> Option<usize> {
        Some(self.model.rows(0) + self.model.rows(1))
    }

    fn training_rows(&self) -> usize {
        self.model.rows(0)
    }

    fn units(&self) -> String {
        let scaling = scaling_name(self.data.scaling).unwrap_or("");
        format!("{scaling} {} {}", self.data.width(), self.model.task as usize)
    }

    fn descends_objective(&self) -> bool {
        false
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn reading(&self, _: &Figure) -> Markup {
        let Network { widths, activation } = &self.model.network;
        let name = match (widths.len(), self.model.task) {
            (2, Task::Classes) => "Logistic regression".into(),
            (2, _) => "Least squares".into(),
            _ => {
                let widths = Vec::from_iter(widths.iter().map(usize::to_string)).join("–");
                format!(
                    "{widths}, {}",
                    Activation::ALL[*activation as usize].1.replace("relu", "ReLU")
                )
            }
        };
        html! { span { (name) span.note { " · " (values::counted(self.model.network.weight_count(), "weight")) } } }
    }
}
