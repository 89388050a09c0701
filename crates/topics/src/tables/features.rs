//! From a table to a network's rows: any of its columns of numbers as features, and one as the target.
//!
//! A link carries only the rows. The table stays in the tab that opened it, until a row is edited.

use super::sheet::{Sheet, cell_of, stored};
use crate::dataset::{data_settings, data_settings_mut};
use crate::descent::defaults::forget_choices;
use crate::descent::setup_mut;
use crate::network::rows::{Rows, Table, Task, class_of, set_rows, table};
use crate::network::{self, design, trained};
use data::table::{Cell, Class, Column};
use figure::prelude::*;
use models::scaling::Scaling;
use std::rc::Rc;

const MOST_FEATURES: usize = ::network::MAX_FEATURES;

#[derive(Clone)]
pub struct Source {
    pub sheet: Rc<Sheet>,
    /// The index of the sample that the table is, and its noise.
    pub sample: Option<(usize, f64)>,
    pub choice: Choice,
    /// How many rows are used, and what became of the rest.
    pub report: String,
    rows: Rc<Rows>,
}

#[derive(Clone)]
pub struct Choice {
    pub features: Vec<usize>,
    pub target: usize,
    pub has_classes: bool,
}

pub static TARGET: Verb = Verb::new("target", |figure, _, value| {
    let Some(Source { sheet, sample, choice, .. }) = source(figure).cloned() else { return };
    let Some((_, target, has_classes)) = targets(&sheet).into_iter().find(|it| it.0.0 == value)
    else {
        return;
    };
    let mut features = choice.features;
    features.retain(|&column| column != target);
    if features.is_empty() {
        features = usual_features(&sheet, target);
    }
    choose_or_refuse(figure, (sheet, sample), Choice { features, target, has_classes });
})
.locked_by(&network::rows::ROWS);

/// Takes a column in as a feature, or leaves it out.
pub static FEATURE: Verb = Verb::new("feature", |figure, column, _| {
    let Some(Source { sheet, sample, mut choice, .. }) = source(figure).cloned() else { return };
    let is_used =
        |it: &usize| choice.features.contains(it) != (*it == column) && *it != choice.target;
    choice.features = sheet.numeric.iter().copied().filter(is_used).collect();
    choose_or_refuse(figure, (sheet, sample), choice);
})
.locked_by(&network::rows::ROWS);

pub static SOURCE: Key = Key::new("sheet", Phase::Private, read, |scene| {
    let Source { sheet, sample, .. } = source(scene)?;
    let sample = sample
        .map_or(String::new(), |(index, noise)| format!("sample={index}&noise={}&", exact(noise)));
    Some(sample + sheet.written())
});

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let (settings, table) = (link::read(text), table(scene));
    let found = || {
        let (sheet, value) = (Sheet::read(&settings)?, |key| link::value(&settings, key));
        let column =
            |name: &String| (0..sheet.table.columns.len()).find(|&it| sheet.name(it) == *name);
        let mut features: Vec<usize> = table.columns.iter().map(column).collect::<Option<_>>()?;
        let choice =
            Choice { target: features.pop()?, features, has_classes: !table.classes.is_empty() };
        let (_, report) = choice.rows(&sheet).ok().filter(|it| it.0 == *table.rows)?;
        let sample = || Some((value("sample")?.parse().ok()?, value("noise")?.parse().ok()?));
        Some(Source {
            sheet: sheet.into(),
            sample: sample(),
            choice,
            report,
            rows: table.rows.clone(),
        })
    };
    let found = found();
    store(scene.part_mut(), found)
}

pub fn source(scene: &Scene) -> Option<&Source> {
    let source = scene.part::<Option<Source>>().as_ref()?;
    (trained(scene).is_some() && Rc::ptr_eq(&source.rows, &table(scene).rows)).then_some(source)
}

/// The table that is open, or else one of the scene's own rows.
pub fn sheet(scene: &Scene) -> Rc<Sheet> {
    let Some(source) = source(scene) else {
        let (table, width) = (table(scene), table(scene).width());
        let labels =
            Vec::from_iter((0..table.class_count().unwrap_or(0)).map(|it| table.class_name(it)));
        let column = |index: usize| {
            let cell = |(row, &target): (usize, &f64)| match labels.get(class_of(target)) {
                _ if index < width => Cell::Number(table.rows.features[row * width + index]),
                Some(label) => cell_of(label),
                None => Cell::Number(target),
            };
            let name = table.columns.get(index).filter(|it| !it.is_empty()).cloned();
            let values = table.rows.targets.iter().enumerate().map(cell).collect();
            Column { name: name.unwrap_or(table.column_name(index)), labels_rows: false, values }
        };
        let (columns, rows) = ((0..=width).map(column).collect(), table.rows.targets.len());
        return Sheet::new(data::table::Table { columns, rows, notes: Vec::new() }).into();
    };
    source.sheet.clone()
}

fn classes(sheet: &Sheet, column: usize) -> Option<&[Class]> {
    sheet.classes.iter().find(|it| it.0 == column).map(|it| &it.1[..])
}

/// Each option's value and label, its column, and whether that is read as classes.
fn targets(sheet: &Sheet) -> Vec<((String, String), usize, bool)> {
    let mut all = Vec::new();
    for column in 0..sheet.table.columns.len() {
        let ways = [
            (classes(sheet, column).is_some(), "classes"),
            (sheet.numeric.contains(&column), "a number"),
        ];
        for (nth, (_, way)) in ways.into_iter().enumerate().filter(|it| it.1.0) {
            let label = if ways[1 - nth].0 {
                format!("{}, as {way}", sheet.name(column))
            } else {
                sheet.name(column)
            };
            all.push(((format!("{column} {way}"), label), column, nth == 0));
        }
    }
    all
}

/// A year, beside other measures, waits to be asked for.
fn usual_features(sheet: &Sheet, target: usize) -> Vec<usize> {
    let all = Vec::from_iter(sheet.numeric.iter().copied().filter(|&column| column != target));
    let is_year =
        |column: &usize| sheet.name(*column).eq_ignore_ascii_case("year") && all.len() > 2;
    all.iter().copied().filter(|it| !is_year(it)).take(MOST_FEATURES).collect()
}

impl Choice {
    /// The target is the column of this name, or else the likeliest to hold classes, or else the last of numbers.
    pub fn usual(sheet: &Sheet, named: Option<(&str, bool)>) -> Result<Self, String> {
        let columns = &sheet.table.columns;
        let named = named.and_then(|(name, has_classes)| {
            let fits = |it: &(_, usize, bool)| sheet.name(it.1) == name && it.2 == has_classes;
            targets(sheet).into_iter().find(fits).map(|it| (it.1, it.2))
        });
        let labelled = || sheet.classes.iter().map(|it| it.0);
        let is_last = |column: usize| column + 1 == columns.len();
        let likeliest = labelled()
            .find(|&it| columns[it].is_named_for_classes())
            .or_else(|| labelled().find(|&it| is_last(it) && columns[it].holds_codes()))
            .or_else(|| labelled().rfind(|it| !sheet.numeric.contains(it)));
        let last = sheet.numeric.iter().max().map(|&it| (it, false));
        let (target, has_classes) =
            named.or(likeliest.map(|it| (it, true))).or(last).unwrap_or((0, false));
        match usual_features(sheet, target) {
            features if features.is_empty() => {
                Err("A network needs a column of numbers as a feature, and another column as its target.".into())
            }
            features => Ok(Self { features, target, has_classes }),
        }
    }

    fn rows(&self, sheet: &Sheet) -> Result<(Rows, String), String> {
        if !(1..=MOST_FEATURES).contains(&self.features.len()) {
            return Err(format!("A network takes from 1 to {MOST_FEATURES} features."));
        }
        let (columns, mut rows) = (&sheet.table.columns, Rows::default());
        let classes = classes(sheet, self.target).filter(|_| self.has_classes).unwrap_or_default();
        let labels = Vec::from_iter(classes.iter().map(|class| cell_of(&class.label)));
        for row in 0..sheet.table.rows {
            let cell = columns[self.target].values.get(row);
            let target = if self.has_classes {
                labels.iter().position(|it| *it == cell).map(|it| it as f64)
            } else {
                cell.number()
            };
            let features =
                self.features.iter().map(|&column| columns[column].values.get(row).number());
            if let Some(target) = target.filter(|_| features.clone().all(|it| it.is_some())) {
                rows.features.extend(features.flatten());
                rows.targets.push(target);
            }
        }
        let (used, all) = (rows.targets.len(), sheet.table.rows);
        let mut report = format!("{used} of {all} rows are used.");
        if used == 0 {
            return Err("No row has a value in every chosen column.".into());
        } else if used < all {
            report += " The rest have a missing or unreadable cell.";
        }
        if self.features.len() == MOST_FEATURES && sheet.numeric.len() > MOST_FEATURES + 1 {
            report += &format!(" A network takes at most {MOST_FEATURES} features.");
        }
        Ok((rows, report))
    }
}

/// The scene with these rows in place of its own. Its view and its rate stay.
pub fn with_rows(
    scene: &Scene,
    (sheet, sample): (Rc<Sheet>, Option<(usize, f64)>),
    choice: Choice,
) -> Result<Scene, Refusal> {
    let ((rows, report), mut scene) = (choice.rows(&sheet)?, scene.clone());
    let labels = classes(&sheet, choice.target).filter(|_| choice.has_classes).unwrap_or_default();
    let columns =
        Vec::from_iter(choice.features.iter().chain([&choice.target]).map(|&it| sheet.name(it)));
    if columns.split_last().map(|it| it.1) != table(&scene).columns.split_last().map(|it| it.1) {
        scene.part_mut::<design::Design>().inputs.clear();
    }
    let own = scene.part_mut::<Table>();
    own.task = match (choice.has_classes, own.task) {
        (false, _) => Task::Number,
        (true, Task::Number) => Task::Classes,
        (true, task) => task,
    };
    set_rows(&mut scene, rows)?;
    let own = scene.part_mut::<Table>();
    (own.columns, own.classes) =
        (columns, labels.iter().map(|class| stored(&class.label)).collect());
    let rows = own.rows.clone();
    *scene.part_mut() = Some(Source { sheet, sample, choice, report, rows });
    Ok(scene)
}

/// Whether some column is far from 0, or from a spread of 1, as starting weights expect.
fn needs_scaling(scene: &Scene) -> bool {
    let table = table(scene);
    let is_unusual =
        |range: Range| range.centre().abs() > 2.0 || !(1.0..=12.0).contains(&range.width());
    let extent = |feature| {
        Range::holding(table.rows.features.chunks(table.width()).map(|row: &[f64]| row[feature]))
    };
    (0..table.width()).map(extent).any(is_unusual)
        || table.task == Task::Number
            && is_unusual(Range::holding(table.rows.targets.iter().copied()))
}

/// Trains a network on columns of a sheet. On an error the scene is as it was.
pub fn choose(
    figure: &mut Figure,
    table: (Rc<Sheet>, Option<(usize, f64)>),
    choice: Choice,
) -> Result<(), String> {
    let is_same_table = source(figure).is_some_and(|it| Rc::ptr_eq(&it.sheet, &table.0));
    let mut base = figure.scene.clone();
    if trained(figure).is_none() {
        base = figure.open_another(&link::read(network::MODE.first_scene)).0;
        data_settings_mut(&mut base).test_share = data_settings(figure).test_share;
    }
    let posed = || {
        let mut scene = with_rows(&base, table, choice)?;
        if !is_same_table {
            data_settings_mut(&mut scene).scaling =
                if needs_scaling(&scene) { Scaling::Standardised } else { Scaling::Raw };
            crate::descent::pose_again(&mut scene)?;
            forget_choices(&mut scene, &Change::default());
            setup_mut(&mut scene).pins.clear();
        }
        let refusals = scene.start_afresh();
        Ok((scene, refusals))
    };
    let (scene, refusals) = posed().map_err(|refusal: Refusal| refusal.message)?;
    let encoding = super::files::encoding(figure)
        .filter(|_| source(&scene).is_some_and(|it| it.sample.is_none()));
    figure.replace_scene(scene);
    super::files::set_encoding(figure, encoding);
    refusals.into_iter().for_each(|refusal| figure.refuse(refusal.message));
    Ok(())
}

fn choose_or_refuse(figure: &mut Figure, table: (Rc<Sheet>, Option<(usize, f64)>), choice: Choice) {
    choose(figure, table, choice).unwrap_or_else(|message| figure.refuse(message));
}

pub fn menus(figure: &Figure, Source { sheet, choice, .. }: &Source) -> Markup {
    let targets = targets(sheet);
    let chosen = targets.iter().find(|it| (it.1, it.2) == (choice.target, choice.has_classes));
    let chips = || {
        html! {
            div.row.chips role="group" aria-label="Features" {
                @for &column in sheet.numeric.iter().filter(|&&it| it != choice.target) {
                    (figure.choice(&crate::dataset::cut_name(&sheet.name(column), ""), &FEATURE.at(column), "", choice.features.contains(&column)))
                }
            }
        }
    };
    html! {
        (figure.menu("Target", &TARGET, &Vec::from_iter(targets.iter().map(|it| it.0.clone())), chosen.map_or("", |it| &it.0.0)))
        (figure.fold("features", &values::counted(choice.features.len(), "feature"), &chips))
    }
}
