//! The choice of a table's model and columns.

use super::origin::{Origin, origin, set_origin};
use super::sheet::{Choice, FIRST_TYPED_MODEL, Kind, Sheet, stored};
use super::{features, files};
use crate::dataset::{DataSettings, data_settings, data_settings_mut, set_points};
use crate::descent::defaults::forget_choices;
use crate::descent::{setup, setup_mut};
use crate::regression::MODEL;
use crate::regression::{Fitting, model, pose_regression};
use crate::svm::{SLACK, classification, classifier_mut, pose_classification};
use data::table::{Cell, Table};
use figure::prelude::*;
use models::regression::Model;
use models::svm::{self, Fit};
use std::rc::Rc;

pub static CHOOSE_COLUMN: Verb = Verb::new("column", change_column);

const PREVIEW: [usize; 2] = [4, 12];

/// Fits a model to columns of a sheet, which keeps a `typed` one. On an error the scene is as it was.
pub fn choose(
    figure: &mut Figure,
    (sheet, sample): (Rc<Sheet>, Option<(usize, f64)>),
    (kind, typed): (Kind, Model),
    settings: DataSettings,
) -> Result<(), String> {
    if kind == Kind::Network {
        let [_, y, class, ..] = &settings.names;
        let named = [(class.as_str(), true), (y, false)].into_iter().find(|it| !it.0.is_empty());
        let choice = features::Choice::usual(&sheet, named)?;
        return features::choose(figure, (sheet, sample), choice);
    }
    let mut names = settings.names.clone();
    let choice = sheet.choose(kind, settings)?;
    let mut scene =
        posed(figure, &choice, kind.model(&typed)).map_err(|refusal| refusal.message)?;
    if let Some(rows) = classification(&scene) {
        // Real classes often overlap, and a line is more use than the news that there is none.
        let hard = svm::fit(&rows.training.points, &rows.training.is_positive, None);
        if matches!(hard, Ok(Fit::Inseparable { .. })) {
            classifier_mut(&mut scene).c.get_or_insert(1.0);
        }
        if !scene.show.contains(&&SLACK) {
            scene.show.push(&SLACK);
        }
    }
    // Their rates were chosen for another objective.
    setup_mut(&mut scene).pins.clear();
    for slot in (0..5).filter(|&slot| kind.uses_name(slot)) {
        names[slot].clone_from(&choice.settings.names[slot]);
    }
    let choice = choice.into();
    set_origin(&mut scene, Some(Origin { sheet, sample, names, choice, lacks_class: false }));
    let encoding = files::encoding(figure).filter(|_| sample.is_none());
    figure.replace_scene(scene);
    files::set_encoding(figure, encoding);
    Ok(())
}

/// `scene` with the chosen points, in a view and at a rate that suit them.
fn posed(scene: &Scene, choice: &Choice, model: Model) -> Result<Scene, Refusal> {
    let mut scene = match Kind::of(scene) {
        // A network's long run and its rule suit no other model.
        Kind::Network => {
            let mode =
                if choice.kind == Kind::Svm { &crate::svm::MODE } else { &crate::regression::MODE };
            scene.open_another(&link::read(mode.first_scene)).0
        }
        _ => scene.clone(),
    };
    set_points(&mut scene, choice.points.clone());
    *data_settings_mut(&mut scene) = choice.settings.clone();
    *scene.part_mut() = Fitting { model, ..Fitting::default() };
    match choice.kind {
        Kind::Svm => pose_classification(&mut scene)?,
        _ => pose_regression(&mut scene)?,
    }
    setup::check_work(&scene).map_err(|(_, message)| message)?;
    forget_choices(&mut scene, &Change::default());
    scene.start_afresh();
    Ok(scene)
}

/// Chooses again from the table that is open, or else from the scene's own points.
fn choose_again(figure: &mut Figure, kind: Kind, rename: &dyn Fn(&mut [String; 5])) {
    let origin = origin(figure).cloned().or_else(|| Origin::of_points(figure));
    let Some(origin) = origin.filter(|origin| !origin.lacks_class) else {
        return figure.refuse("Add a point of each class first.");
    };
    let mut settings = DataSettings { names: origin.names, ..data_settings(figure).clone() };
    rename(&mut settings.names);
    let typed = model(figure).clone();
    if let Err(message) = choose(figure, (origin.sheet, origin.sample), (kind, typed), settings) {
        figure.refuse(message);
    }
}

/// Fits another model to the first features of a network's rows, and its target.
fn leave_network(figure: &mut Figure, kind: Kind) {
    let table = crate::network::rows::table(figure);
    if table.rows.targets.is_empty() {
        return figure.refuse("Add some points first.");
    }
    let (sheet, source) = (features::sheet(figure), features::source(figure));
    let mut settings =
        DataSettings { test_share: data_settings(figure).test_share, ..DataSettings::default() };
    if let Some(choice) = source.map(|it| &it.choice) {
        choice
            .features
            .iter()
            .zip(&mut settings.names[..2])
            .for_each(|(&column, name)| *name = sheet.name(column));
        settings.names[1 + usize::from(choice.has_classes)] = sheet.name(choice.target);
    }
    let sample = source.and_then(|it| it.sample);
    choose(figure, (sheet, sample), (kind, Model::Line), settings)
        .unwrap_or_else(|message| figure.refuse(message));
}

pub fn change_kind(figure: &mut Figure, kind: Kind) {
    match kind.has_classes() || kind == Kind::Network || Kind::of(figure).has_classes() {
        _ if Kind::of(figure) == kind && kind == Kind::Network => {}
        _ if Kind::of(figure) == Kind::Network => leave_network(figure, kind),
        true => choose_again(figure, kind, &|_| {}),
        false => figure.set(&MODEL, if kind == Kind::Line { "line" } else { FIRST_TYPED_MODEL }),
    }
}

/// The two features change places if one is given the other's column, and so do the two classes.
fn change_column(figure: &mut Figure, slot: usize, name: &str) {
    let (slot, partner) = (slot.min(4), [1, 0, 2, 4, 3][slot.min(4)]);
    choose_again(figure, Kind::of(figure), &|names| {
        if names[partner] == name {
            names.swap(slot, partner);
        }
        names[slot] = name.into();
    });
}

/// A menu for each name that the model uses.
pub fn menus(figure: &Figure, Origin { sheet, choice, .. }: &Origin) -> Markup {
    let (kind, names) = (choice.kind, &choice.settings.names);
    let twice = |name: String| (name.clone(), name);
    let labels = choice.columns.last().filter(|_| kind.has_classes());
    let features = sheet.numeric.iter().filter(|&column| Some(column) != labels);
    let numeric: Vec<_> = features.map(|&column| twice(sheet.name(column))).collect();
    let labelled: Vec<_> = sheet.classes.iter().map(|it| twice(sheet.name(it.0))).collect();
    let chosen = sheet.classes.iter().filter(|it| Some(&it.0) == labels).flat_map(|it| &it.1);
    let classes: Vec<_> = chosen.map(|class| twice(stored(&class.label))).collect();
    let menus = [
        (if kind == Kind::Svm { "x₁" } else { "x" }, &numeric),
        (if kind == Kind::Svm { "x₂" } else { "y" }, &numeric),
        ("Classes", &labelled),
        ("Negative", &classes),
        ("Positive", &classes),
    ];
    html! {
        @for (slot, (label, options)) in menus.into_iter().enumerate() {
            @if kind.uses_name(slot) { (figure.menu(label, &CHOOSE_COLUMN.at(slot), options, &names[slot])) }
        }
    }
}

pub fn preview(table: &Table) -> Markup {
    let columns = || table.columns.iter().take(PREVIEW[1]);
    let text = |cell: Cell| match cell {
        Cell::Number(value) => exact(value),
        Cell::Text(text) => text.chars().take(40).collect(),
        Cell::Missing => "missing".into(),
    };
    let rows: Vec<Vec<String>> = (0..table.rows.min(PREVIEW[0]))
        .map(|row| columns().map(|it| text(it.values.get(row))).collect())
        .collect();
    html! {
        div.scroll.preview tabindex="0" role="region" aria-label="The first rows" {
            (widgets::table(&columns().map(|column| column.name.clone()).collect::<Vec<_>>(), &rows, None))
        }
    }
}
