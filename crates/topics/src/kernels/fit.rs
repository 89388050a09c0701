//! The multipliers that a figure shows: the solver's, the reader's, or those of a step of SMO.
//!
//! During a gesture each solve starts from the last. When the gesture ends the scene is solved from
//! zero, so what a settled scene shows does not depend on how it was reached.

use super::by_hand::{self, BY_HAND};
use super::choice::{Choice, choice};
use super::fitted::Fitted;
use super::smo::{self, SMO};
use super::trial::{Trial, Verdict};
use crate::descent::objective;
use crate::svm::{classes, classification, classifier, solved};
use figure::prelude::*;
use formula::Objective;
use models::svm::Fit;
use models::svm::kernel::{MAX_ROWS, Model};
use std::cell::RefCell;
use std::rc::Rc;

/// About half a frame. The first is done at once, so a small problem always has its answer.
const SLICE: usize = 7_500_000;

/// Each posing of the points has an objective of its own.
type Question = (Same<Objective>, Choice, Option<f64>);

/// The last multipliers that were solved for.
type Last = RefCell<Option<(Question, Rc<Fitted>)>>;

fn question(scene: &Scene) -> Question {
    (Same(objective(scene).clone()), choice(scene), classifier(scene).c)
}

fn last(figure: &Figure) -> Rc<Last> {
    figure.remember((), &Last::default)
}

fn is_in_gesture(figure: &Figure) -> bool {
    let (settled, (now, then)) =
        (figure.history.scene(), (question(figure), question(figure.history.scene())));
    (now.1, now.2) != (then.1, then.2) || now.0 != then.0 && classes(figure) != classes(settled)
}

/// The last solution, where it can stand for one that is being worked out.
fn stand_in(figure: &Figure) -> Option<Rc<Fitted>> {
    let (asked, fitted) = last(figure).borrow().clone()?;
    let is_near = is_in_gesture(figure) && asked.1.family == choice(figure).family;
    let has_same_points = fitted.multipliers.len() == classes(figure).points.len();
    (asked == question(figure) || is_near && has_same_points).then_some(fitted)
}

fn advance(figure: &Figure, trial: &mut Trial) {
    classification(figure).into_iter().for_each(|rows| trial.advance(&rows.test, SLICE));
    if let Some(Verdict::Solved(fitted)) = trial.verdict() {
        *last(figure).borrow_mut() = Some((question(figure), fitted.clone()));
    }
}

fn trial(figure: &Figure) -> Rc<RefCell<Trial>> {
    let is_warm = is_in_gesture(figure);
    figure.remember((question(figure), is_warm), &|| {
        let rows = crate::descent::problem(figure).point_count().unwrap_or(0);
        if rows > MAX_ROWS {
            let reason = format!("A kernel takes at most 20,000 rows, and there are {rows}. The linear kernel takes them all.");
            return RefCell::new(Trial::Done(Verdict::Refused(reason)));
        }
        let start = stand_in(figure).filter(|_| is_warm);
        let start = start.as_ref().map(|it| &it.multipliers[..]);
        let mut trial = Trial::new(classes(figure), choice(figure), classifier(figure).c, start);
        advance(figure, &mut trial);
        RefCell::new(trial)
    })
}

/// None while the solver is at work.
pub fn verdict(figure: &Figure) -> Option<Verdict> {
    if super::is_in_use(figure) {
        return trial(figure).borrow().verdict().cloned();
    }
    let fit = solved(figure);
    let exact = figure.remember(Same(fit.clone()), &|| match &*fit {
        Ok(Fit::Solved(solution)) => {
            Verdict::Solved(Fitted::of_line(solution, classes(figure)).into())
        }
        Ok(Fit::Inseparable { .. }) => Verdict::Inseparable,
        Err(reason) => Verdict::Refused(reason.clone()),
    });
    Some(Verdict::clone(&exact))
}

pub fn work(figure: &Figure) -> bool {
    super::survey::kept_survey(figure, figure.shows(&super::errors::ERRORS));
    let is_busy = super::is_in_use(figure) && verdict(figure).is_none();
    if is_busy {
        advance(figure, &mut trial(figure).borrow_mut());
    }
    is_busy
}

/// The optimum, once it is known.
pub fn best(figure: &Figure) -> Option<Rc<Fitted>> {
    if let Verdict::Solved(fitted) = verdict(figure)? { Some(fitted) } else { None }
}

/// None where the points make no problem, for a reason that the verdict gives.
pub fn model_of(scene: &Scene, multipliers: &[f64]) -> Option<Model> {
    let examples = choice(scene).examples(classes(scene)).ok()?;
    Model::of(&examples, choice(scene).kernel(), classifier(scene).c, multipliers).ok()
}

pub fn shown(figure: &Figure) -> Option<Rc<Fitted>> {
    if figure.shows(&SMO) {
        return smo::fitted(figure);
    }
    if figure.shows(&BY_HAND) {
        let multipliers = by_hand::multipliers(figure);
        let make = || model_of(figure, &multipliers).map(|model| Rc::new(Fitted::of(model, false)));
        return Option::clone(&figure.remember((question(figure), multipliers.clone()), &make));
    }
    verdict(figure).map_or_else(|| stand_in(figure), |verdict| verdict.fitted().cloned())
}
