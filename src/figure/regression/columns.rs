//! The choice of a table's model and columns.

use crate::figure::{Figure, widgets};
use crate::scene::origin::Origin;
use crate::scene::sheet::{FIRST_TYPED_MODEL, Kind, Sheet, stored};
use crate::scene::study::{Classification, Study};
use data::table::{Cell, Table};
use math::number::exact;
use maud::{Markup, html};
use models::svm::{self, Fit};
use std::rc::Rc;

const PREVIEW: [usize; 2] = [4, 12];

/// Fits a model to columns of a sheet. False if that is refused, and then the scene is as it was.
pub fn choose(
    figure: &mut Figure,
    sheet: Rc<Sheet>,
    sample: Option<(usize, f64)>,
    kind: Kind,
    study: Study,
) -> bool {
    let mut names = study.names.clone();
    let outcome = sheet.choose(kind, study).and_then(|choice| {
        let scene = figure.scene.with_rows(choice.source.clone(), choice.study.clone());
        let mut scene = scene.map_err(|problem| problem.message)?;
        if kind == Kind::Svm && !scene.show.iter().any(|name| name == "slack") {
            scene.show.push("slack".into());
        }
        // Real classes often overlap, and a line is more use than the news that there is none.
        let is_inseparable = |rows: &Classification| {
            matches!(
                svm::fit(&rows.training.points, &rows.training.is_positive, None),
                Ok(Fit::Inseparable { .. })
            )
        };
        if scene.classification().is_some_and(is_inseparable) {
            scene.classifier.c.get_or_insert(1.0);
        }
        // Their rates were chosen for another objective.
        scene.pins.clear();
        for slot in (0..5).filter(|&slot| kind.uses_name(slot)) {
            names[slot].clone_from(&choice.study.names[slot]);
        }
        scene.origin =
            Some(Origin { sheet, sample, names, choice: choice.into(), lacks_class: false });
        let encoding = figure.import.encoding.filter(|_| sample.is_none());
        figure.replace_scene(scene);
        figure.import.encoding = encoding;
        Ok(())
    });
    outcome.map_err(|message| figure.refuse(message)).is_ok()
}

/// Chooses again from the table that is open, or else from the scene's own points.
fn choose_again(figure: &mut Figure, kind: Kind, rename: &dyn Fn(&mut [String; 5])) {
    let origin = figure.scene.origin.clone().or_else(|| Origin::of_points(&figure.scene));
    let Some(origin) = origin.filter(|origin| !origin.lacks_class) else {
        return figure.refuse("Add a point of each class first.".into());
    };
    let mut study = Study { names: origin.names, ..figure.scene.study().clone() };
    rename(&mut study.names);
    choose(figure, origin.sheet, origin.sample, kind, study);
}

pub fn change_kind(figure: &mut Figure, kind: Kind) {
    match kind.has_classes() || Kind::of(&figure.scene).has_classes() {
        true => choose_again(figure, kind, &|_| {}),
        false => figure.act("model", if kind == Kind::Line { "line" } else { FIRST_TYPED_MODEL }),
    }
}

/// The two features change places if one is given the other's column, and so do the two classes.
pub fn change_column(figure: &mut Figure, slot: usize, name: &str) {
    let (slot, partner) = (slot.min(4), [1, 0, 2, 4, 3][slot.min(4)]);
    choose_again(figure, Kind::of(&figure.scene), &|names| {
        if names[partner] == name {
            names.swap(slot, partner);
        }
        names[slot] = name.into();
    });
}

/// A menu for each name that the model uses.
pub fn menus(Origin { sheet, choice, .. }: &Origin) -> Markup {
    let (kind, names) = (choice.kind, &choice.study.names);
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
            @if kind.uses_name(slot) { (widgets::menu(label, &format!("column.{slot}"), options, &names[slot])) }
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
