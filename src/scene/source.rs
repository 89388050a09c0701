//! Where a scene's objective comes from.

use super::study::{Classification, Regression, Rows, Study};
use super::{GOALS, Problem, Scene, classifier, values};
use formula::{FormulaError, Objective, name_text};
use math::geometry::Xy;
use math::number::exact;
use models::svm::Classes;
use std::mem::discriminant;
use std::rc::Rc;

pub(super) const KEYS: [&str; 4] = ["f", "data", "matrix", "points"];

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Formula(String),
    /// The loss of the scene's model on these points.
    Data(Vec<Xy>),
    /// ½θᵀHθ, from the entries H₁₁, H₁₂ and H₂₂.
    Matrix([f64; 3]),
    /// Points to classify. The objective is then one of the classifier's goals, over w.
    Classes(Classes),
}

impl Source {
    /// Moving a point or changing an entry keeps the view still, so that the effect can be seen.
    pub fn is_edit_of(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) && !matches!(self, Self::Formula(_))
            || self == other
    }

    pub fn point_count(&self) -> usize {
        match self {
            Self::Data(points) => points.len(),
            Self::Classes(classes) => classes.points.len(),
            _ => 0,
        }
    }

    fn key(&self) -> &'static str {
        match self {
            Self::Formula(_) => "f",
            Self::Data(_) => "data",
            Self::Matrix(_) => "matrix",
            Self::Classes(_) => "points",
        }
    }
}

impl From<FormulaError> for Problem {
    fn from(error: FormulaError) -> Self {
        Self { key: String::new(), message: error.message, span: Some(error.span) }
    }
}

pub(super) fn bowl() -> (Rc<Source>, Rc<Objective>) {
    let objective = Objective::bowl();
    (Source::Formula(objective.text().into()).into(), Rc::new(objective))
}

fn quadratic_form([uu, uv, vv]: [f64; 3]) -> String {
    let term = |(size, product): (f64, &str)| match size.abs() {
        0.0 => String::new(),
        1.0 => format!(" {} {product}", if size < 0.0 { '-' } else { '+' }),
        plain => format!(" {} {} {product}", if size < 0.0 { '-' } else { '+' }, exact(plain)),
    };
    let sum = [(uu / 2.0, "u^2"), (uv, "u v"), (vv / 2.0, "v^2")].map(term).concat();
    format!("J(u, v) = {}", if sum.is_empty() { "0" } else { sum.trim_start_matches(" +") })
}

impl Scene {
    /// On an error nothing changes.
    pub fn set_source(&mut self, source: Source) -> Result<(), Problem> {
        let study =
            if source.is_edit_of(&self.source) { self.study.clone() } else { Study::default() };
        self.rebuild(source.into(), study)
    }

    pub(super) fn rebuild(&mut self, source: Rc<Source>, study: Study) -> Result<(), Problem> {
        let (objective, rows) = match &*source {
            Source::Formula(text) => (self.read_formula(text)?, Rows::None),
            Source::Matrix(entries) => {
                (Objective::parse(&quadratic_form(*entries), None)?, Rows::None)
            }
            Source::Data(points) => {
                let (rows, loss) = Regression::new(points, &self.unseen, &study)?;
                (loss, Rows::Regression(rows))
            }
            Source::Classes(classes) => {
                let goal = Objective::parse(GOALS[self.classifier.goal][2], None)?;
                (goal, Rows::Classification(Classification::new(classes, &study)))
            }
        };
        if !Rc::ptr_eq(&source, &self.source) {
            self.source_text = Rc::default();
        }
        (self.source, self.study, self.objective, self.rows) =
            (source, study, objective.into(), rows.into());
        Ok(())
    }

    /// Letters beyond the axes are constants, and are 1 until they are given a value.
    fn read_formula(&self, text: &str) -> Result<Objective, Problem> {
        let value =
            |name: &str| self.constants.iter().find(|it| it.0 == name).map_or(1.0, |it| it.1);
        let objective = Objective::with_constants(text, self.variables.as_deref(), &value)?;
        match objective.dimension() {
            0 => Ok(Objective::parse(text, Some(&["x".into()]))?),
            1 | 2 => Ok(objective),
            count => {
                let names = objective.variables().join(", ");
                Err(format!(
                    "A figure has one or two variables for axes, and this names {count}: {names}."
                )
                .into())
            }
        }
    }

    /// The source as the value of `key`, if that is its key. A large table is written only once.
    pub(super) fn write_source(&self, key: &str) -> Option<String> {
        let write = || match &*self.source {
            Source::Formula(text) => text.trim().into(),
            Source::Data(points) => values::write_pairs(points),
            Source::Matrix(entries) => values::write_numbers(entries),
            Source::Classes(classes) => classifier::write_points(classes),
        };
        (self.source.key() == key).then(|| self.source_text.get_or_init(write).clone())
    }

    /// `k:2, m:0.5`. Constants that are not named keep their values.
    pub(super) fn read_constants(&mut self, text: &str) -> Result<(), Problem> {
        let mut constants = self.objective.constants().to_vec();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (name, value) = pair
                .split_once([':', '='])
                .ok_or("Write each constant as name:value.".to_string())?;
            let known = constants.iter_mut().find(|it| name_text(&it.0) == name_text(name.trim()));
            known
                .ok_or_else(|| format!("The formula has no constant {}.", values::quoted(name)))?
                .1 = values::number(value)?;
        }
        self.constants = constants;
        self.rebuild(self.source.clone(), self.study.clone())
    }

    pub(super) fn write_constants(&self) -> String {
        let pairs = self
            .objective
            .constants()
            .iter()
            .map(|(name, value)| format!("{name}:{}", exact(*value)));
        pairs.collect::<Vec<_>>().join(",")
    }
}
