//! Changing points by hand, and the one that "delete" acts on.

use super::{Points, points, set_points};
use crate::descent::{pose_again, posed, problem};
use figure::Kept;
use figure::prelude::*;

pub static DELETE_POINT: Verb = Verb::new("delete", |figure, _, _| {
    selected(figure).into_iter().for_each(|index| remove_point(figure, index))
});
pub static CLEAR_POINTS: Verb = Verb::new("clear-data", |figure, _, _| clear(figure));

#[derive(Default)]
struct Selected(Option<usize>);

pub(super) const KEPT: Kept = Kept {
    name: "selected",
    write: |figure| selected(figure).map(|index| index.to_string()),
    read: |figure, index| select(figure, index.parse().ok()),
};

pub fn selected(figure: &Figure) -> Option<usize> {
    figure
        .transient
        .get::<Selected>()
        .0
        .filter(|&index| Some(index) < problem(figure).point_count())
}

pub fn select(figure: &mut Figure, index: Option<usize>) {
    figure.transient.edit::<Selected>().0 = index;
}

/// The view and the run's settings stay.
pub fn edit_points(figure: &mut Figure, edit: &dyn Fn(&mut Points)) {
    let (mut scene, mut edited) = (figure.scene.clone(), points(figure).clone());
    edit(&mut edited);
    set_points(&mut scene, edited);
    match pose_again(&mut scene) {
        Ok(()) => figure.scene = scene,
        Err(refusal) => figure.refuse(refusal.message),
    }
}

pub fn add_point(figure: &mut Figure, at: Xy, is_positive: bool) {
    let index = problem(figure).point_count();
    edit_points(figure, &|points| {
        points.places().push(at);
        points.labels().into_iter().for_each(|labels| labels.push(is_positive));
    });
    select(figure, index);
}

pub fn move_point(figure: &mut Figure, index: usize, to: Xy) {
    edit_points(figure, &|points| {
        points.places().get_mut(index).into_iter().for_each(|at| *at = to)
    });
    select(figure, Some(index));
}

pub fn remove_point(figure: &mut Figure, index: usize) {
    edit_points(figure, &|points| {
        if index < points.places().len() {
            points.places().remove(index);
            points.labels().into_iter().for_each(|labels| _ = labels.remove(index));
        }
    });
    select(figure, None);
}

/// The model and the view stay, for the points that are to come. None of those is held out.
fn clear(figure: &mut Figure) {
    let emptied = [(posed(figure).key, ""), (&super::TEST, "0"), (&super::NAMES, "")];
    figure.apply(&emptied.map(|(key, value)| (key.name.into(), value.into())));
    select(figure, None);
}
