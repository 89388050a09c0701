//! Changing points by hand, and the one that "delete" acts on.

use super::{Points, set_points};
use crate::descent::{pose_again, problem};
use figure::Kept;
use figure::prelude::*;

#[derive(Default)]
struct Selected(Option<usize>);

pub(super) const KEPT: Kept = Kept {
    name: "selected",
    write: |figure| selected(figure).map(|index| index.to_string()),
    read: |figure, index| select(figure, index.parse().ok()),
};

pub fn selected(figure: &Figure) -> Option<usize> {
    figure.transient.get::<Selected>().0
}

pub fn select(figure: &mut Figure, index: Option<usize>) {
    figure.transient.edit::<Selected>().0 = index;
}

/// Takes points that differ a little from the scene's. The view and the run's settings stay.
pub fn edit_points(figure: &mut Figure, points: Points) {
    let mut scene = figure.scene.clone();
    set_points(&mut scene, points);
    match pose_again(&mut scene) {
        Ok(()) => figure.scene = scene,
        Err(refusal) => figure.refuse(refusal.message),
    }
}

/// The model and the view stay, for the points that are to come. None of those is held out.
pub fn clear(figure: &mut Figure) {
    let emptied = [(problem(figure).key(), ""), (&super::TEST, "0"), (&super::NAMES, "")];
    figure.apply(&emptied.map(|(key, value)| (key.name.into(), value.into())));
    select(figure, None);
}
