//! From a table and a choice of its columns to a scene's points.
//!
//! The choice is kept in the scene, as names, so undo and links carry it.

use crate::data::model::Model;
use crate::data::table::{Class, Table};
use crate::figure::widgets;
use crate::geometry::xy;
use crate::scene::study::Study;
use crate::scene::{Scene, Source};
use crate::svm::Classes;
use maud::{Markup, html};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    Logistic,
    Svm,
    Typed,
}

impl Kind {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Line, "Least squares"),
        (Self::Logistic, "Logistic regression"),
        (Self::Svm, "SVM"),
        (Self::Typed, "Typed model"),
    ];

    pub fn of(scene: &Scene) -> Self {
        match scene.study().model {
            _ if scene.is_classifier() => Self::Svm,
            Model::Line => Self::Line,
            Model::Logistic => Self::Logistic,
            Model::Typed(_) => Self::Typed,
        }
    }

    pub fn has_classes(self) -> bool {
        matches!(self, Self::Logistic | Self::Svm)
    }
}

pub const FIRST_TYPED_MODEL: &str = "a*e^(b*x)";

/// A table, with what its menus offer worked out once.
pub struct Sheet {
    pub table: Table,
    numeric: Vec<usize>,
    classes: Vec<(usize, Vec<Class>)>,
}

/// A name as a scene stores it, where `|` separates names.
pub fn stored(name: &str) -> String {
    name.trim().replace('|', "¦")
}

impl Sheet {
    pub fn new(table: Table) -> Self {
        let classes = table
            .columns
            .iter()
            .enumerate()
            .filter_map(|(index, column)| Some((index, column.classes()?)))
            .collect();
        Self { numeric: table.numeric_columns(), classes, table }
    }

    fn name(&self, column: usize) -> String {
        stored(&self.table.columns[column].name)
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.numeric.iter().any(|&column| self.name(column) == name)
    }

    /// The points of the columns that `study` names, or of the first that suit where it names
    /// none. Also the study with its names filled in, and a sentence on the rows left out.
    pub fn select(&self, kind: Kind, mut study: Study) -> Result<(Source, Study, String), String> {
        let is_named = |column: usize, slot: usize| self.name(column) == study.names[slot];
        let labels = self.classes.iter().find(|it| is_named(it.0, 2));
        // A class column is most often text, else the one with the fewest values, else the last.
        let likeliest = || {
            self.classes.iter().rev().min_by_key(|it| (self.numeric.contains(&it.0), it.1.len()))
        };
        let labels = labels.or_else(likeliest).filter(|_| kind.has_classes());
        if kind.has_classes() && labels.is_none() {
            return Err("This model needs a column of classes, with from 2 to 20 different values, and this table has none.".into());
        }
        let mut features: Vec<usize> = Vec::new();
        for slot in 0..if kind == Kind::Logistic { 1 } else { 2 } {
            let is_free = |column: &&usize| {
                !features.contains(column) && labels.is_none_or(|it| it.0 != **column)
            };
            let column = self
                .numeric
                .iter()
                .find(|&&column| is_named(column, slot))
                .or(self.numeric.iter().find(is_free));
            features
                .push(*column.ok_or("This table has too few columns of numbers for this model.")?);
        }
        let selection = match labels {
            None => self.table.complete_rows(&features),
            Some((column, classes)) => {
                let named = |slot: usize| {
                    classes.iter().find(|class| stored(&class.label) == study.names[slot])
                };
                let negative = named(3).unwrap_or(&classes[0]);
                let other = &classes[usize::from(*negative == classes[0])];
                let positive = named(4).filter(|class| *class != negative).unwrap_or(other);
                study.names[2..].clone_from_slice(&[
                    self.name(*column),
                    stored(&negative.label),
                    stored(&positive.label),
                ]);
                self.table.labelled_rows(&features, *column, [negative, positive])
            }
        };
        study.names[0] = self.name(features[0]);
        study.names[1] = features
            .get(1)
            .map_or_else(|| format!("P({})", study.names[4]), |&column| self.name(column));
        study.model = match (kind, study.model) {
            (Kind::Typed, typed @ Model::Typed(_)) => typed,
            (Kind::Typed, _) => Model::Typed(FIRST_TYPED_MODEL.into()),
            (Kind::Logistic, _) => Model::Logistic,
            _ => Model::Line,
        };
        let points = selection.points();
        let mut report = format!("{} of {} rows are used.", points.len(), self.table.rows);
        for (count, why) in [
            (selection.left_out, "a missing or unreadable cell"),
            (selection.other_classes, "another class"),
        ] {
            if count > 0 {
                report += &format!(
                    " {count} {} left out for {why}.",
                    if count == 1 { "row is" } else { "rows are" }
                );
            }
        }
        let source = match kind {
            Kind::Svm => Source::Classes(Classes {
                points,
                is_positive: selection.columns[2].iter().map(|&label| label > 0.0).collect(),
            }),
            Kind::Logistic => {
                Source::Data(points.iter().map(|at| xy(at.x, f64::from(at.y > 0.0))).collect())
            }
            _ => Source::Data(points),
        };
        Ok((source, study, report))
    }

    /// A menu for each name of the study that this kind of model uses.
    pub fn menus(&self, kind: Kind, names: &[String; 5]) -> Markup {
        let twice = |name: String| (name.clone(), name);
        let numeric: Vec<_> = self.numeric.iter().map(|&column| twice(self.name(column))).collect();
        let labelled: Vec<_> = self.classes.iter().map(|it| twice(self.name(it.0))).collect();
        let chosen =
            self.classes.iter().filter(|it| self.name(it.0) == names[2]).flat_map(|it| &it.1);
        let classes: Vec<_> = chosen.map(|class| twice(stored(&class.label))).collect();
        let menus = [
            (if kind == Kind::Svm { "x₁" } else { "x" }, &numeric, true),
            (if kind == Kind::Svm { "x₂" } else { "y" }, &numeric, kind != Kind::Logistic),
            ("Classes", &labelled, kind.has_classes()),
            ("Negative", &classes, kind.has_classes()),
            ("Positive", &classes, kind.has_classes()),
        ];
        html! {
            @for (slot, (label, options, is_used)) in menus.into_iter().enumerate() {
                @if is_used { (widgets::menu(label, &format!("column.{slot}"), options, &names[slot])) }
            }
        }
    }
}
