//! From a table and a choice of its columns to a scene's points.
//!
//! The choice is kept in the scene, as names, so undo and links carry it.

use crate::dataset::{DataSettings, Points};
use crate::regression::model;
use crate::svm::classification;
use data::table::{Cell, Class, Column, Table};
use figure::prelude::*;
use models::regression::Model;
use models::svm::Classes;
use std::cell::OnceCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Line,
    Logistic,
    Svm,
    Typed,
    Network,
}

impl Kind {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Line, "Least squares"),
        (Self::Logistic, "Logistic regression"),
        (Self::Svm, "SVM"),
        (Self::Typed, "Typed model"),
        (Self::Network, "Network"),
    ];

    pub fn of(scene: &Scene) -> Self {
        match model(scene) {
            _ if classification(scene).is_some() => Self::Svm,
            _ if crate::network::trained(scene).is_some() => Self::Network,
            Model::Line => Self::Line,
            Model::Logistic => Self::Logistic,
            Model::Typed(_) => Self::Typed,
        }
    }

    pub fn has_classes(self) -> bool {
        matches!(self, Self::Logistic | Self::Svm)
    }

    /// Whether a settings's name of this index chooses something for it.
    pub fn uses_name(self, slot: usize) -> bool {
        match slot {
            0 => true,
            1 => self != Self::Logistic,
            _ => self.has_classes(),
        }
    }

    /// The model of this kind, which is `present` if that is typed too.
    pub fn model(self, present: &Model) -> Model {
        match (self, present) {
            (Self::Typed, Model::Typed(_)) => present.clone(),
            (Self::Typed, _) => Model::Typed(FIRST_TYPED_MODEL.into()),
            (Self::Logistic, _) => Model::Logistic,
            _ => Model::Line,
        }
    }

    fn lack(self) -> String {
        let need = match self {
            Self::Line => "A line needs two columns of numbers",
            Self::Typed | Self::Network => "A typed model needs two columns of numbers",
            Self::Logistic => "Logistic regression needs a column of numbers and one of classes",
            Self::Svm => "An SVM needs two columns of numbers and one of classes",
        };
        let classes = if self.has_classes() { ", with from 2 to 20 different values" } else { "" };
        format!("{need}{classes}.")
    }
}

pub const FIRST_TYPED_MODEL: &str = "a*e^(b*x)";
/// A table of more cells than this does not outlive a reload. Its points do.
const MOST_CELLS_KEPT: usize = 250_000;

/// A table, with what its menus offer worked out once.
#[derive(Debug)]
pub struct Sheet {
    pub table: Table,
    pub numeric: Vec<usize>,
    pub classes: Vec<(usize, Vec<Class>)>,
    written: OnceCell<String>,
}

/// The points that a model takes from a sheet.
#[derive(Debug)]
pub struct Choice {
    pub kind: Kind,
    pub points: Points,
    /// With its names filled in.
    pub settings: DataSettings,
    /// The features, then any column of classes.
    pub columns: Vec<usize>,
    /// The row behind each point, ascending.
    pub rows: Vec<usize>,
    /// How many rows are used, and what became of the rest.
    pub report: String,
}

/// A name as a scene stores it, where `|` separates names.
pub fn stored(name: &str) -> String {
    name.trim().replace('|', "¦")
}

/// The cell that a class's label stands for.
pub(super) fn cell_of(label: &str) -> Cell<'_> {
    let number = label.parse().ok().filter(|&it: &f64| it.is_finite() && exact(it) == label);
    number.map_or(Cell::Text(label), Cell::Number)
}

impl Sheet {
    pub fn new(table: Table) -> Self {
        let columns = table.columns.iter().enumerate();
        let classes =
            columns.filter_map(|(index, column)| Some((index, column.classes()?))).collect();
        Self { numeric: table.numeric_columns(), classes, table, written: OnceCell::new() }
    }

    pub fn name(&self, column: usize) -> String {
        stored(&self.table.columns[column].name)
    }

    pub fn cell_count(&self) -> usize {
        self.table.rows * self.table.columns.len()
    }

    /// As the text of a link: the notes, then each column's name and its cells.
    pub(super) fn written(&self) -> &str {
        let setting = |cell| match cell {
            Cell::Number(value) => ("n".into(), exact(value)),
            Cell::Text(text) => ("t".into(), text.into()),
            Cell::Missing => ("m".into(), String::new()),
        };
        self.written.get_or_init(|| {
            let mut settings: Vec<Setting> =
                self.table.notes.iter().map(|note| ("note".into(), note.clone())).collect();
            for column in self.table.columns.iter().filter(|_| self.cell_count() <= MOST_CELLS_KEPT)
            {
                let key = if column.labels_rows { "labels" } else { "column" };
                settings.push((key.into(), column.name.clone()));
                settings.extend(column.values.iter().map(setting));
            }
            link::write(&settings)
        })
    }

    pub(super) fn read(settings: &[Setting]) -> Option<Self> {
        fn cell((key, text): &Setting) -> Cell<'_> {
            match key.as_str() {
                "m" => Cell::Missing,
                "n" => cell_of(text),
                _ => Cell::Text(text),
            }
        }
        let is_heading = |it: &Setting| it.0 == "column" || it.0 == "labels";
        let columns: Vec<Column> = (settings.chunk_by(|_, next| !is_heading(next)))
            .filter(|chunk| is_heading(&chunk[0]))
            .map(|it| Column {
                name: it[0].1.clone(),
                labels_rows: it[0].0 == "labels",
                values: it[1..].iter().map(cell).collect(),
            })
            .collect();
        let rows = columns.first()?.values.len();
        let notes = settings.iter().filter(|it| it.0 == "note").map(|it| it.1.clone()).collect();
        let is_whole = columns.iter().all(|column| column.values.len() == rows);
        is_whole.then(|| Self::new(Table { columns, rows, notes }))
    }

    /// The points of the columns that `settings` names, or of the first that suit where it names
    /// none. No column serves twice.
    pub fn choose(&self, kind: Kind, mut settings: DataSettings) -> Result<Choice, String> {
        let is_named = |column: usize, slot: usize| self.name(column) == settings.names[slot];
        let labels = self.classes.iter().find(|it| is_named(it.0, 2));
        // A class column is most often text, else the one with the fewest values, else the last.
        let likeliest = || {
            self.classes.iter().rev().min_by_key(|it| (self.numeric.contains(&it.0), it.1.len()))
        };
        let labels = labels.or_else(likeliest).filter(|_| kind.has_classes());
        let mut free = self.numeric.clone();
        free.retain(|&column| labels.is_none_or(|it| it.0 != column));
        let count = if kind == Kind::Logistic { 1 } else { 2 };
        if free.len() < count || kind.has_classes() && labels.is_none() {
            return Err(format!("{} {}", kind.lack(), self.contents()));
        }
        let named: Vec<Option<usize>> = (0..count)
            .map(|slot| Some(free.remove(free.iter().position(|&it| is_named(it, slot))?)))
            .collect();
        let features: Vec<usize> =
            named.into_iter().map(|column| column.unwrap_or_else(|| free.remove(0))).collect();
        let selection = match labels {
            None => {
                // A link names no column but those that it carries.
                settings.names[2..].fill(String::new());
                self.table.complete_rows(&features)
            }
            Some((column, classes)) => {
                let named = |slot: usize| {
                    classes.iter().find(|class| stored(&class.label) == settings.names[slot])
                };
                let negative = named(3).unwrap_or(&classes[0]);
                let other = &classes[usize::from(*negative == classes[0])];
                let positive = named(4).filter(|class| *class != negative).unwrap_or(other);
                let names = [self.name(*column), stored(&negative.label), stored(&positive.label)];
                settings.names[2..].clone_from_slice(&names);
                self.table.labelled_rows(&features, *column, [negative, positive])
            }
        };
        settings.names[0] = self.name(features[0]);
        settings.names[1] = features
            .get(1)
            .map_or_else(|| format!("P({})", settings.names[4]), |&column| self.name(column));
        let points = selection.points();
        let mut report = format!("{} of {} rows are used.", points.len(), self.table.rows);
        for (count, why) in [
            (selection.left_out, "a missing or unreadable cell"),
            (selection.other_classes, "another class"),
        ] {
            if count > 0 {
                let rows_are = if count == 1 { "row is" } else { "rows are" };
                report += &format!(" {count} {rows_are} left out for {why}.");
            }
        }
        let points = match kind {
            Kind::Svm => Points::Labelled(Classes {
                points,
                is_positive: selection.columns[2].iter().map(|&label| label > 0.0).collect(),
            }),
            Kind::Logistic => {
                Points::Pairs(points.iter().map(|at| xy(at.x, f64::from(at.y > 0.0))).collect())
            }
            _ => Points::Pairs(points),
        };
        let columns = features.into_iter().chain(labels.map(|it| it.0)).collect();
        Ok(Choice { kind, points, settings, columns, rows: selection.rows, report })
    }

    /// What the table has to offer, for a refusal.
    fn contents(&self) -> String {
        match self.numeric[..] {
            [] => "This table has no column of numbers.".into(),
            [only] => {
                format!("In this table only {} holds numbers.", values::quoted(&self.name(only)))
            }
            _ => "This table has no classes beside its numbers: choose Least squares first.".into(),
        }
    }
}
