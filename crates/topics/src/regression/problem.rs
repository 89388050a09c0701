//! How a scene's points and its model become an objective.

use super::handling;
use crate::dataset::{Points, bounds, data_settings, scaling_name, set_points, write_points};
use crate::descent::panels::reading;
use crate::descent::{Mode, Posed, Problem, Runs, pose_again, problem_as};
use figure::prelude::*;
use formula::Objective;
use models::least_squares::Moments;
use models::regression::{self, Model, ModelError};
use models::scaling::{Axis, Scaling};
use std::rc::Rc;

/// In the units of [`Objective::cost`], for one point of the loss. A contour plot has thousands.
const MOST_COST: usize = 200_000;

/// What this topic adds to a scene.
#[derive(Clone, Default)]
pub struct Fitting {
    pub model: Model,
    /// Points kept out of the fit.
    pub unseen: Vec<Xy>,
    pub total: Total,
}

/// How the rows' losses make one. A logistic loss has no half to leave out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Total {
    #[default]
    HalfMean,
    Mean,
    Sum,
}

/// Each with its name in a scene, and its label.
pub const TOTALS: [(Total, &str, &str); 3] = [
    (Total::HalfMean, "half-mean", "half the mean"),
    (Total::Mean, "mean", "the mean"),
    (Total::Sum, "sum", "the sum"),
];

/// How a kind of model is fitted. A topic offers the one for every model but the line.
pub struct Fitter {
    pub curve: fn(&Model) -> Result<Objective, ModelError>,
    pub objective: fn(&Model, &[Xy]) -> Result<Objective, ModelError>,
    /// Given the model, its curve, and the points with the axis that has scaled them.
    pub best: fn(&Model, &Objective, &[Xy], Axis) -> Best,
    /// A start that suits, where the usual one would not.
    pub start: fn(&Scene) -> Option<Point>,
}

/// The minimiser, or why there is none. For a typed model it is the lowest that a search found,
/// and None if that found none.
type Best = Option<Result<Point, String>>;

static LINE: Fitter = Fitter {
    curve: |_| regression::line_curve(),
    objective: |_, points| regression::line_objective(points),
    best: |_, _, points, _| {
        Some(Moments::of(points).and_then(|it| it.fit()).map(|fit| Point::new(&[fit.w, fit.b])))
    },
    start: |_| None,
};

pub struct Regression {
    pub model: Model,
    pub(super) fitter: &'static Fitter,
    scaling: Scaling,
    pub total: Total,
    /// The loss before any sum is taken for its mean.
    mean: Objective,
    count: usize,
    /// The training loss, which is 0 everywhere until there is a row.
    pub loss: Rc<Objective>,
    /// Both in the data's own units.
    pub training: Vec<Xy>,
    pub test: Vec<Xy>,
    pub axis: Axis,
    /// The least and the greatest x of the training rows, and the same for y.
    pub bounds: [[f64; 2]; 2],
    pub test_loss: Option<Objective>,
    curve: Objective,
    pub best: Best,
}

pub static MODE: Mode = Mode {
    label: "Data",
    place: 1,
    first_scene: "data=1,3;2,5&start=0,0&rate=0.5&auto=rate&window=-1,4.5,-1,3&frame=-0.5,4,-1.5,9",
    locks: crate::descent::formula::MODE.locks,
};

pub(super) static DATA: Key = Key::new("data", Phase::Source, read_data, |scene| {
    regression(scene).map(|_| write_points(scene))
});

pub static MODEL: Key = Key::new("model", Phase::Problem, read_model, |scene| {
    values::unless_empty(write_model(&regression(scene)?.model).into())
})
.of_formula();

pub static TOTAL: Key = Key::new("total", Phase::Problem, read_total, |scene| {
    regression(scene)
        .filter(|fit| fit.total != Total::HalfMean)
        .map(|fit| TOTALS[fit.total as usize].1.into())
});
pub(super) static UNSEEN: Key = Key::new("unseen", Phase::First, read_unseen, |scene| {
    values::unless_empty(values::write_pairs(&scene.part::<Fitting>().unseen))
});

pub fn regression(scene: &Scene) -> Option<&Regression> {
    problem_as(scene)
}

/// A line, where the problem is no regression.
pub fn model(scene: &Scene) -> &Model {
    regression(scene).map_or(&Model::Line, |fit| &fit.model)
}

pub fn has_typed_model(scene: &Scene) -> bool {
    matches!(model(scene), Model::Typed(_))
}

fn read_data(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    scene.part_mut::<Fitting>().model = model(scene).clone();
    scene.part_mut::<Fitting>().total = regression(scene).map_or(Total::HalfMean, |fit| fit.total);
    set_points(scene, Points::Pairs(values::pairs(text)?));
    pose_regression(scene)
}

fn read_unseen(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    scene.part_mut::<Fitting>().unseen = values::pairs(text)?;
    pose_again(scene)
}

fn read_total(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    scene.part_mut::<Fitting>().total = TOTALS[values::one_of(&TOTALS.map(|it| it.1), text)?].0;
    pose_again(scene)
}

fn read_model(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let model = match text.trim() {
        "line" => Model::Line,
        "logistic" => Model::Logistic,
        formula => Model::Typed(formula.into()),
    };
    regression::curve(&model).map_err(|error| error.message)?;
    scene.part_mut::<Fitting>().model = model;
    pose_again(scene)
}

/// Empty for the usual one.
fn write_model(model: &Model) -> &str {
    match model {
        Model::Line => "",
        Model::Logistic => "logistic",
        Model::Typed(formula) => formula,
    }
}

/// Makes the fit of the scene's points its problem.
pub fn pose_regression(scene: &mut Scene) -> Result<(), Refusal> {
    let fit = Regression::new(scene);
    let problem =
        Rc::new(fit.map_err(|error| Refusal { span: error.span, ..error.message.into() })?);
    let objective = problem.loss.clone();
    store(scene.part_mut(), Posed { key: &DATA, mode: &MODE, objective, problem })
}

impl Regression {
    fn new(scene: &Scene) -> Result<Self, ModelError> {
        let (points, settings) = (handling::pairs(scene), data_settings(scene));
        let (&Fitting { ref model, ref unseen, total }, scaling) = (scene.part(), settings.scaling);
        let fitter = scene.offer().filter(|_| *model != Model::Line).unwrap_or(&LINE);
        // A link gives its points before their model, so they must first do for a plain line.
        for points in [points, unseen].into_iter().filter(|points| !points.is_empty()) {
            Moments::of(points)?;
        }
        let [training, mut test] = settings.split(points.len()).apply(points);
        test.extend(unseen);
        let axis = Axis::of(scaling, &training);
        let scaled = axis.apply(&training);
        let curve = (fitter.curve)(model)?;
        let mean_over = |points: &[Xy]| {
            let usual = (fitter.objective)(model, points)?;
            Ok::<_, ModelError>(if total == Total::HalfMean || *model == Model::Logistic {
                usual
            } else {
                usual.times(2.0)
            })
        };
        let totalled = |mean: Objective, rows: usize| {
            if total == Total::Sum && rows > 0 { mean.times(rows as f64) } else { mean }
        };
        let mean = match points {
            [] => Objective::parse("0", Some(&curve.variables()[..2]))?,
            _ => mean_over(&scaled)?,
        };
        let loss = Rc::new(totalled(mean.clone(), scaled.len()));
        if matches!(model, Model::Typed(_)) && loss.cost() > MOST_COST {
            let message = "This model is too long for so many values of x: the limit is 200,000 \
                operations for one step. Shorten it, use fewer rows, or round x.";
            return Err(message.to_string().into());
        }
        let test_loss = (!test.is_empty())
            .then(|| mean_over(&axis.apply(&test)).map(|mean| totalled(mean, test.len())))
            .transpose()?;
        let best =
            if points.is_empty() { None } else { (fitter.best)(model, &curve, &scaled, axis) };
        let (model, count, bounds) = (model.clone(), points.len(), bounds(&training));
        Ok(Self {
            model,
            fitter,
            scaling,
            total,
            mean,
            count,
            loss,
            training,
            test,
            axis,
            bounds,
            test_loss,
            curve,
            best,
        })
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

impl Runs for Regression {
    fn advice(&self, figure: &Figure) -> Option<String> {
        super::results::slowness(figure)
    }
}

impl Problem for Regression {
    fn pose_again(&self, scene: &mut Scene) -> Result<(), Refusal> {
        pose_regression(scene)
    }

    fn training_rows(&self) -> usize {
        self.training.len()
    }

    fn point_count(&self) -> Option<usize> {
        Some(self.count)
    }

    fn units(&self) -> String {
        [
            write_model(&self.model),
            scaling_name(self.scaling).unwrap_or(""),
            TOTALS[self.total as usize].1,
        ]
        .concat()
    }

    fn reading(&self, figure: &Figure) -> Markup {
        reading::of_objective(figure, &|| {
            let mut pieces = if self.model == Model::Line {
                vec![LEAST_SQUARES.into()]
            } else {
                self.mean.mathml_pieces()
            };
            let share = match (self.total, &self.model) {
                (Total::HalfMean, Model::Line) => {
                    "<mfrac><mn>1</mn><mrow><mn>2</mn><mi>n</mi></mrow></mfrac>"
                }
                (Total::Sum, _) => "",
                _ => "<mfrac><mn>1</mn><mi>n</mi></mfrac>",
            };
            if let Some(sum) = pieces[0].find("<mo>∑") {
                pieces[0].replace_range(..sum, share);
            }
            pieces
        })
    }
}

const LEAST_SQUARES: &str = "<mo>∑</mo>\
    <msup><mrow><mo stretchy=\"false\">(</mo><mi>w</mi><msub><mi>x</mi><mi>i</mi></msub><mo>+</mo><mi>b</mi>\
    <mo>−</mo><msub><mi>y</mi><mi>i</mi></msub><mo stretchy=\"false\">)</mo></mrow><mn>2</mn></msup>";
