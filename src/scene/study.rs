//! How a scene's points become an objective: the model, the units, the split and the batches.

use super::values::{self, quoted};
use super::{Problem, Scene, Source, work};
use data::split::Split;
use formula::Objective;
use math::geometry::{Point, Xy};
use math::number::short;
use models::least_squares::Moments;
use models::regression::{self, LogisticFit, Model, ModelError, fit_logistic};
use models::scaling::{Axis, Plane, Scaling};
use models::svm::Classes;

pub const SCALINGS: [(Scaling, &str, &str); 3] = [
    (Scaling::Raw, "raw", "Raw"),
    (Scaling::Centred, "centred", "Centred"),
    (Scaling::Standardised, "standardised", "Standardised"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    pub model: Model,
    pub scaling: Scaling,
    /// The share of the rows that is held out of training.
    pub test_share: f64,
    pub seed: u32,
    /// Rows to a step. None is all of them.
    pub batch: Option<usize>,
    /// Of x, y, the class column, the negative class and the positive class. Any may be empty.
    pub names: [String; 5],
}

/// A regression's rows, as its figures need them.
#[derive(Debug)]
pub struct Regression {
    /// Both in the data's own units.
    pub training: Vec<Xy>,
    pub test: Vec<Xy>,
    pub axis: Axis,
    /// The least and the greatest x of the training rows, and the same for y.
    pub bounds: [[f64; 2]; 2],
    pub test_loss: Option<Objective>,
    curve: Objective,
    /// The minimiser, or why there is none. For a typed model it is the lowest that a search found,
    /// and None if that found none.
    pub best: Option<Result<Point, String>>,
}

/// A classifier's rows, in the units that it is fitted in.
#[derive(Debug)]
pub struct Classification {
    pub training: Classes,
    pub test: Classes,
    pub plane: Plane,
    /// The least and the greatest of each feature in the training rows.
    pub bounds: [[f64; 2]; 2],
}

#[derive(Debug)]
pub enum Rows {
    None,
    Regression(Regression),
    Classification(Classification),
}

impl From<ModelError> for Problem {
    fn from(error: ModelError) -> Self {
        Self { key: String::new(), message: error.message, span: error.span }
    }
}

fn bounds(points: &[Xy]) -> [[f64; 2]; 2] {
    [0, 1].map(|axis| {
        let values = points.iter().map(|at| [at.x, at.y][axis]);
        [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(0.0))
    })
}

impl Regression {
    /// The rows, and the training loss, which is 0 everywhere until there is a row.
    pub(super) fn new(
        points: &[Xy],
        unseen: &[Xy],
        study: &Study,
    ) -> Result<(Self, Objective), Problem> {
        // A link gives its points before their study, so they must first do for a plain line.
        for points in [points, unseen].into_iter().filter(|points| !points.is_empty()) {
            Moments::of(points)?;
        }
        let [training, mut test] =
            Split::new(points.len(), study.test_share, study.seed).apply(points);
        test.extend(unseen);
        let axis = Axis::of(study.scaling, &training);
        let scaled = axis.apply(&training);
        let curve = regression::curve(&study.model)?;
        let loss = match points {
            [] => Objective::parse("0", Some(&curve.variables()[..2])).map_err(ModelError::from)?,
            _ => regression::objective(&study.model, &scaled)?,
        };
        if let Model::Typed(_) = study.model {
            work::check_model(&loss)?;
        }
        let test_loss = (!test.is_empty())
            .then(|| regression::objective(&study.model, &axis.apply(&test)))
            .transpose()?;
        let best = match study.model {
            _ if points.is_empty() => None,
            Model::Line => Some(Moments::of(&scaled).and_then(|it| it.fit()).map(|fit| Point::new(&[fit.w, fit.b]))),
            Model::Logistic => Some(fit_logistic(&scaled).and_then(|fit| match fit {
                LogisticFit::Minimum { w, b, .. } => Ok(Point::new(&[w, b])),
                LogisticFit::Separable { boundary, .. } => Err(format!(
                    "The classes part at {}, so a steeper curve always fits better and there is no best one.",
                    short(axis.original(boundary))
                )),
            })),
            Model::Typed(_) => regression::search_fit(&curve, &scaled).map(Ok),
        };
        Ok((Self { bounds: bounds(&training), training, test, axis, test_loss, curve, best }, loss))
    }

    /// The model's y at an x in the data's own units.
    pub fn predict(&self, parameters: &Point, x: f64) -> f64 {
        self.curve.value(&[parameters[0], parameters[1], self.axis.scaled(x)])
    }

    /// How fast that y changes with each parameter.
    pub fn sensitivity(&self, parameters: &Point, x: f64) -> Point {
        Point::new(&self.curve.gradient(&[parameters[0], parameters[1], self.axis.scaled(x)])[..2])
    }
}

impl Classification {
    pub(super) fn new(classes: &Classes, study: &Study) -> Self {
        let split = Split::new(classes.points.len(), study.test_share, study.seed);
        let ([training, test], [training_labels, test_labels]) =
            (split.apply(&classes.points), split.apply(&classes.is_positive));
        let plane = Plane::of(study.scaling, &training);
        let points = plane.apply(&training);
        Self {
            bounds: bounds(&points),
            training: Classes { points, is_positive: training_labels },
            test: Classes { points: plane.apply(&test), is_positive: test_labels },
            plane,
        }
    }
}

impl Study {
    /// Whether the figure shows the very points that the scene holds, so that they can be edited.
    pub fn keeps_rows(&self) -> bool {
        self.test_share == 0.0
    }

    pub(super) fn read_model(&mut self, text: &str) -> Result<(), String> {
        self.model = match text.trim() {
            "line" => Model::Line,
            "logistic" => Model::Logistic,
            formula => Model::Typed(formula.into()),
        };
        regression::curve(&self.model).map(drop).map_err(|error| error.message)
    }

    pub(super) fn read_test_share(&mut self, text: &str) -> Result<(), String> {
        let share = Some(values::number(text)?).filter(|share| (0.0..=0.9).contains(share));
        self.test_share = share.ok_or("The held-out share is from 0 to 0.9.")?;
        Ok(())
    }

    pub(super) fn read_seed(&mut self, text: &str) -> Result<(), String> {
        self.seed = text.trim().parse().map_err(|_| {
            format!("A seed is a whole number below 4 billion, not {}.", quoted(text))
        })?;
        Ok(())
    }

    pub(super) fn read_batch(&mut self, text: &str) -> Result<(), String> {
        self.batch = match text.trim().parse() {
            Ok(size) if size > 0 => Some(size),
            _ if text.trim() == "all" => None,
            _ => {
                return Err(format!(
                    "A batch is a whole number of rows, or all, not {}.",
                    quoted(text)
                ));
            }
        };
        Ok(())
    }
}

impl Scene {
    /// Changes the study and builds the objective again. On an error nothing changes.
    pub(super) fn restudy(
        &mut self,
        change: &dyn Fn(&mut Study) -> Result<(), String>,
    ) -> Result<(), Problem> {
        let mut study = self.study.clone();
        change(&mut study)?;
        self.rebuild(self.source.clone(), study)
    }

    /// On an error nothing changes.
    pub(super) fn read_unseen(&mut self, text: &str) -> Result<(), Problem> {
        let before = std::mem::replace(&mut self.unseen, values::pairs(text)?);
        self.restudy(&|_| Ok(())).inspect_err(|_| self.unseen = before)
    }

    /// This scene with new points and their own study, in a view and at a rate that suit them.
    pub fn with_rows(&self, source: Source, study: Study) -> Result<Self, Problem> {
        let mut scene = Self { unseen: Vec::new(), ..self.clone() };
        scene.rebuild(source.into(), study)?;
        scene.check_work().map_err(|refusal| refusal.1)?;
        scene.start_afresh(&[]);
        Ok(scene)
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn regression(&self) -> Option<&Regression> {
        if let Rows::Regression(rows) = &*self.rows { Some(rows) } else { None }
    }

    /// False for a classifier, and for a fit that has no rows yet.
    pub fn has_landscape(&self) -> bool {
        !self.is_classifier() && self.regression().is_none_or(|rows| !rows.training.is_empty())
    }

    pub fn has_typed_model(&self) -> bool {
        self.regression().is_some() && matches!(self.study.model, Model::Typed(_))
    }

    pub fn classification(&self) -> Option<&Classification> {
        if let Rows::Classification(rows) = &*self.rows { Some(rows) } else { None }
    }

    /// The size of a batch, where a step sees only some of the rows.
    pub fn batch(&self) -> Option<usize> {
        self.study
            .batch
            .filter(|&size| self.regression().is_some_and(|rows| size < rows.training.len()))
    }
}
