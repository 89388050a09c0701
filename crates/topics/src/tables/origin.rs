//! The table that a scene's points came from. A point that is added, moved or deleted changes its
//! row there, so it stays changed under another model or another choice of columns.
//!
//! A link carries only the points. The table stays in the tab that opened it.

use super::sheet::{Choice, Kind, Sheet, cell_of};
use crate::dataset::{DataSettings, Points, data_settings, points};
use crate::descent::{has_points, problem};
use data::table::{Cell, Column, Table};
use figure::prelude::*;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Origin {
    pub sheet: Rc<Sheet>,
    /// The index of the sample that the table still is, and its noise.
    pub sample: Option<(usize, f64)>,
    /// The settings's names, with those kept that its model has no use for and another would.
    pub names: [String; 5],
    /// The scene's points as they were when the table was last brought up to date.
    pub choice: Rc<Choice>,
    /// Whether a class has no point just now, so that no choice from the sheet gives these points.
    pub lacks_class: bool,
}

/// Each point, and for a model with classes whether it is positive.
fn entries(points: &Points, kind: Kind) -> Vec<(Xy, bool)> {
    match points {
        Points::Pairs(points) => {
            points.iter().map(|&at| (at, kind.has_classes() && at.y > 0.0)).collect()
        }
        Points::Labelled(it) => it.points.iter().copied().zip(it.is_positive.clone()).collect(),
    }
}

/// An entry's cells, in the order of [`Choice::columns`].
fn cells((at, is_positive): (Xy, bool), kind: Kind, names: &[String; 5]) -> [Cell<'_>; 3] {
    let class = cell_of(&names[3 + usize::from(is_positive)]);
    [Cell::Number(at.x), if kind == Kind::Logistic { class } else { Cell::Number(at.y) }, class]
}

impl Origin {
    /// None unless the scene's points are those that its names choose from the sheet.
    fn of(scene: &Scene, sheet: Rc<Sheet>, settings: DataSettings) -> Option<Self> {
        let choice = sheet.choose(Kind::of(scene), settings).ok()?;
        let names = origin(scene).map_or(&choice.settings.names, |it| &it.names).clone();
        (choice.points == *points(scene)).then(|| Self {
            sheet,
            sample: None,
            names,
            choice: choice.into(),
            lacks_class: false,
        })
    }

    /// A table of the scene's points alone.
    pub fn of_points(scene: &Scene) -> Option<Self> {
        let (kind, mut settings) = (Kind::of(scene), data_settings(scene).clone());
        for (name, usual) in settings.names.iter_mut().zip(["x", "y", "class", "-1", "1"]) {
            if name.is_empty() {
                *name = usual.into();
            }
        }
        let entries = entries(points(scene), kind);
        let slots: &[usize] = match kind {
            Kind::Svm => &[0, 1, 2],
            Kind::Logistic => &[0, 2],
            _ => &[0, 1],
        };
        let column = |&slot: &usize| Column {
            name: settings.names[slot].clone(),
            labels_rows: false,
            values: entries.iter().map(|&it| cells(it, kind, &settings.names)[slot]).collect(),
        };
        let columns = slots.iter().map(column).collect();
        let table = Table { columns, rows: entries.len(), notes: Vec::new() };
        Self::of(scene, Sheet::new(table).into(), settings)
    }

    /// The table with the rows changed whose points have changed. One gesture changes one stretch
    /// of points, which is found by what the two lists share at each end.
    fn amended(&self, scene: &Scene) -> Option<Self> {
        let (kind, choice) = (Kind::of(scene), &self.choice);
        let [old, new] = [&choice.points, points(scene)].map(|points| entries(points, kind));
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = ends.take_while(|(old, new)| old == new).count();
        let (rows, written) = (&choice.rows[head..old.len() - tail], &new[head..new.len() - tail]);
        let (kept, deleted) = rows.split_at(rows.len().min(written.len()));
        let table = &self.sheet.table;
        let count = table.rows + written.len() - kept.len();
        let column = |(index, column): (usize, &Column)| {
            let mut values: Vec<Cell> = column.values.iter().collect();
            values.resize(count, Cell::Missing);
            if let Some(slot) = choice.columns.iter().position(|&used| used == index) {
                for (row, &entry) in kept.iter().copied().chain(table.rows..).zip(written) {
                    values[row] = cells(entry, kind, &choice.settings.names)[slot];
                }
            }
            let remaining = (0..count).filter(|row| deleted.binary_search(row).is_err());
            Column {
                name: column.name.clone(),
                labels_rows: column.labels_rows,
                values: remaining.map(|row| values[row]).collect(),
            }
        };
        let table = Table {
            columns: table.columns.iter().enumerate().map(column).collect(),
            rows: count - deleted.len(),
            notes: table.notes.clone(),
        };
        let sheet = Rc::new(Sheet::new(table));
        Self::of(scene, sheet.clone(), choice.settings.clone()).or_else(|| {
            let old_rows = choice.rows.iter().copied().chain(self.sheet.table.rows..count);
            let choice = Choice {
                kind,
                points: points(scene).clone(),
                settings: choice.settings.clone(),
                columns: choice.columns.clone(),
                rows: old_rows
                    .filter_map(|row| Some(row - deleted.binary_search(&row).err()?))
                    .collect(),
                report: String::new(),
            };
            let lacks_class = kind.has_classes() && new.iter().all(|entry| entry.1 == new[0].1);
            let is_in_order = tail == 0 || written.len() == kept.len();
            (lacks_class && is_in_order).then(|| Self {
                sheet,
                sample: None,
                names: self.names.clone(),
                choice: choice.into(),
                lacks_class,
            })
        })
    }

    /// As the text of a link. A table too large to keep is left out.
    pub fn write(&self) -> String {
        let mut settings = vec![("names".into(), self.names.join("|"))];
        settings.extend(self.sample.into_iter().flat_map(|(index, noise)| {
            [("sample".into(), index.to_string()), ("noise".into(), exact(noise))]
        }));
        format!("{}&{}", link::write(&settings), self.sheet.written())
    }

    pub fn read(settings: &[Setting], scene: &Scene) -> Option<Self> {
        let value = |key| link::value(settings, key);
        let sample = || Some((value("sample")?.parse().ok()?, value("noise")?.parse().ok()?));
        let origin = Self::of(scene, Sheet::read(settings)?.into(), data_settings(scene).clone())?;
        let names: Vec<String> = value("names")?.split('|').map(String::from).collect();
        Some(Self { sample: sample(), names: names.try_into().ok()?, ..origin })
    }
}

pub fn origin(scene: &Scene) -> Option<&Origin> {
    scene.part::<Option<Origin>>().as_ref().filter(|_| Kind::of(scene) != Kind::Network)
}

pub fn set_origin(scene: &mut Scene, origin: Option<Origin>) {
    *scene.part_mut() = origin;
}

pub static TABLE: Key =
    Key::new("table", Phase::Private, read, |scene| origin(scene).map(Origin::write));

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    set_origin(scene, Origin::read(&link::read(text), scene));
    amend(scene);
    Ok(())
}

fn sheet(scene: &Scene) -> Option<&Rc<Sheet>> {
    origin(scene).map(|it| &it.sheet).or(super::features::source(scene).map(|it| &it.sheet))
}

pub fn differ(scene: &Scene, other: &Scene) -> bool {
    sheet(scene).map(Rc::as_ptr) != sheet(other).map(Rc::as_ptr)
}

pub fn weigh(scene: &Scene, before: &Scene) -> usize {
    sheet(scene).filter(|_| differ(scene, before)).map_or(0, |it| it.cell_count() / 10)
}

/// Brings the table up to date with the points. Named points with no table are their own.
pub fn amend(scene: &mut Scene) {
    let name = &data_settings(scene).names[0];
    let is_named = has_points(scene) && !name.is_empty() && Kind::of(scene) != Kind::Network;
    let kept = origin(scene).filter(|origin| {
        let Choice { kind, settings, .. } = &*origin.choice;
        let is_cleared = !is_named && problem(scene).point_count().unwrap_or(0) == 0;
        !is_cleared
            && kind.has_classes() == Kind::of(scene).has_classes()
            && (!is_named || settings.names[0] == *name)
    });
    if (is_named || origin(scene).is_some())
        && kept.is_none_or(|it| it.choice.points != *points(scene))
    {
        let amended = kept.and_then(|origin| origin.amended(scene));
        set_origin(scene, amended.or_else(|| is_named.then(|| Origin::of_points(scene))?));
    }
}
