//! A network's data: rows of any number of features, each with a target.

use super::problem::{pose, trained};
use crate::dataset::{DataSettings, data_settings_mut};
use figure::prelude::*;
use network::{Criterion, MAX_CLASSES, MAX_FEATURES};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    /// Row by row. Without rows it is empty, and the task decides how many features there are.
    pub features: Vec<f64>,
    /// A number, or a class counted from 0. Two classes may also be −1 and 1.
    pub targets: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Task {
    #[default]
    Classes,
    /// Two classes, fitted as the numbers −1 and 1.
    Signs,
    Number,
}

/// Each with its name in a scene, and its label.
pub const TASKS: [(Task, &str, &str); 3] = [
    (Task::Classes, "classes", "Classes"),
    (Task::Signs, "signs", "Classes as ±1"),
    (Task::Number, "number", "A number"),
];

#[derive(Clone, Default)]
pub struct Table {
    pub rows: Rc<Rows>,
    /// A large table is slow to write.
    text: Rc<OnceCell<String>>,
    pub task: Task,
    /// The names of the features and then of the target. Any may be missing or empty.
    pub columns: Vec<String>,
    pub classes: Vec<String>,
}

pub static ROWS: Key = Key::new("rows", Phase::Source, read, |scene| {
    let table = trained(scene).map(|_| table(scene))?;
    Some(table.text.get_or_init(|| write(table)).clone())
});

pub static TASK: Key = Key::new("task", Phase::Problem, read_task, |scene| {
    trained(scene).map(|_| TASKS[table(scene).task as usize].1.into())
});

pub static COLUMNS: Key = Key::new(
    "columns",
    Phase::Problem,
    |scene, text| store(&mut scene.part_mut::<Table>().columns, names(text, MAX_FEATURES + 1)),
    |scene| trained(scene).and_then(|_| values::unless_empty(table(scene).columns.join("|"))),
);

pub static CLASSES: Key = Key::new(
    "classes",
    Phase::Problem,
    |scene, text| store(&mut scene.part_mut::<Table>().classes, names(text, MAX_CLASSES)),
    |scene| trained(scene).and_then(|_| values::unless_empty(table(scene).classes.join("|"))),
);

pub fn table(scene: &Scene) -> &Table {
    scene.part()
}

/// Poses a network on these rows. The task stays if it suits them.
pub fn set_rows(scene: &mut Scene, rows: Rows) -> Result<(), Refusal> {
    if trained(scene).is_none() {
        *data_settings_mut(scene) = DataSettings::default();
        *scene.part_mut() = Table::default();
    }
    let table = scene.part_mut::<Table>();
    let width = table.width();
    let suits = |task: &Task| task.check(&rows.targets).is_ok();
    table.task = [table.task, Task::Classes].into_iter().find(suits).unwrap_or(Task::Number);
    (table.rows, table.text) = (rows.into(), Rc::default());
    if table.width() != width {
        table.columns.clear();
    }
    pose(scene)
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    if let Some(rows) = super::made_up::read(text) {
        return set_rows(scene, rows?);
    }
    let (mut rows, mut length) = (Rows::default(), None);
    let lines = || text.split(';').filter(|line| !line.trim().is_empty());
    if lines().nth(values::MAX_POINTS).is_some() {
        return Err(values::TOO_MANY_POINTS.into());
    }
    for (index, line) in lines().enumerate() {
        let place = |cause: String| format!("Row {}: {cause}", index + 1);
        if line.matches(',').nth(MAX_FEATURES).is_some() {
            return Err(place(format!("A network takes at most {MAX_FEATURES} features.")).into());
        }
        let numbers = match length {
            None => values::numbers(line),
            Some(length) => values::exactly(length, "as in the first row", line),
        };
        let numbers = numbers.map_err(place)?;
        let Some((&target, features)) = numbers.split_last().filter(|it| !it.1.is_empty()) else {
            return Err(place("A row has at least one feature, and then its target.".into()).into());
        };
        length = Some(numbers.len());
        rows.features.extend(features);
        rows.targets.push(target);
    }
    set_rows(scene, rows)
}

fn write(table: &Table) -> String {
    let row = |(features, target): (&[f64], &f64)| {
        values::write_numbers(&[features, &[*target]].concat())
    };
    Vec::from_iter(table.rows.features.chunks(table.width()).zip(&table.rows.targets).map(row))
        .join(";")
}

fn read_task(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let task = TASKS[values::one_of(&TASKS.map(|it| it.1), text)?].0;
    task.check(&table(scene).rows.targets)?;
    scene.part_mut::<Table>().task = task;
    super::problem::pose_if_trained(scene)
}

fn names(text: &str, most: usize) -> Vec<String> {
    text.split('|').filter(|_| !text.is_empty()).take(most).map(|it| it.trim().into()).collect()
}

pub fn class_of(target: f64) -> usize {
    target as usize
}

impl Task {
    pub fn criterion(self) -> Criterion {
        if self == Self::Classes { Criterion::CrossEntropy } else { Criterion::Squared }
    }

    /// A row's target as the loss takes it.
    pub fn coded(self, target: f64) -> f64 {
        match self {
            Self::Classes => target.max(0.0),
            Self::Signs => 2.0 * target.max(0.0) - 1.0,
            Self::Number => target,
        }
    }

    pub fn check(self, targets: &[f64]) -> Result<(), String> {
        let count = if self == Self::Signs { 2 } else { MAX_CLASSES };
        let is_class = |it: &f64| it.fract() == 0.0 && (0.0..count as f64).contains(it);
        let is_free = self == Self::Number || targets.iter().all(|it| it.abs() == 1.0);
        match targets.iter().position(|it| !is_free && !is_class(it)) {
            None => Ok(()),
            Some(_) if self == Self::Signs && Self::Classes.check(targets).is_ok() => {
                Err("Only two classes can be fitted as ±1, and these rows have more.".into())
            }
            Some(row) => Err(format!(
                "A class is a whole number from 0 to {}, and row {} has the target {}.",
                count - 1,
                row + 1,
                short(targets[row])
            )),
        }
    }
}

impl Table {
    /// How many features a row has.
    pub fn width(&self) -> usize {
        let undrawn = if self.task == Task::Number { 1 } else { 2 };
        self.rows.features.len().checked_div(self.rows.targets.len()).unwrap_or(undrawn)
    }

    /// None where the target is a number.
    pub fn class_count(&self) -> Option<usize> {
        let highest = self.rows.targets.iter().copied().map(class_of).fold(1, usize::max);
        (self.task != Task::Number).then(|| highest + 1)
    }

    /// Of a feature, or after those of the target.
    pub fn column_name(&self, column: usize) -> String {
        let usual = match (column == self.width(), self.width()) {
            (true, _) => "y".into(),
            (_, 1) => "x".into(),
            _ => formula::name_text(&format!("x{}", column + 1)),
        };
        named(&self.columns, column, usual)
    }

    pub fn class_name(&self, class: usize) -> String {
        let usual = match self.task == Task::Signs || self.rows.targets.contains(&-1.0) {
            true if class < 2 => ["−1", "+1"][class].into(),
            _ => format!("class {class}"),
        };
        named(&self.classes, class, usual)
    }
}

fn named(names: &[String], index: usize, usual: String) -> String {
    crate::dataset::cut_name(names.get(index).map_or("", String::as_str), &usual)
}
