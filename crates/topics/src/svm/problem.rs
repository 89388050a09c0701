//! Labelled points as the problem, and the exact answers that instruments share.

use super::classifier;
use super::classifier::GOALS;
use super::subgradient::SUBGRADIENT;
use crate::dataset::{
    Points, bounds, data_settings, points, scaling_name, set_points, write_points,
};
use crate::descent::{Mode, Posed, Problem, objective, per_objective, problem_as};
use figure::prelude::*;
use formula::Objective;
use maud::PreEscaped;
use models::scaling::{Plane, Scaling};
use models::svm::{self, Classes, Fit, Hulls, Line};
use std::rc::Rc;

/// The rows, in the units that they are fitted in.
pub struct Classification {
    pub training: Rc<Classes>,
    pub test: Classes,
    pub plane: Plane,
    /// The least and the greatest of each feature in the training rows.
    pub bounds: [[f64; 2]; 2],
    scaling: Scaling,
}

/// Offered by a topic that can fit the same points in another way.
pub struct OtherFit {
    /// While this holds, the instruments of a line stand aside.
    pub is_in_use: fn(&Figure) -> bool,
    pub reading: fn(&Figure) -> Markup,
    /// The headings of any further columns of the table of points.
    pub headings: fn(&Figure) -> &'static [&'static str],
    /// Their cells, for one training point.
    pub cells: fn(&Figure, usize) -> Vec<String>,
}

pub fn other_fit(figure: &Figure) -> Option<&'static OtherFit> {
    figure.offer::<OtherFit>().filter(|fit| (fit.is_in_use)(figure))
}

pub static MODE: Mode = Mode {
    label: "Classifier",
    place: 2,
    first_scene: "points=2,4,1;4.5,1.5,1;4,4,1;5.5,3,1;1,1,-1;-0.5,1.5,-1;0,-0.5,-1;2,-1,-1&steps=200&schedule=sqrt&show=slack",
    locks: [("Lock the points", &POINTS), ("Lock C", &classifier::C)],
};

pub static POINTS: Key = Key::new("points", Phase::Source, read, |scene| {
    classification(scene).map(|_| write_points(scene))
});

static NO_CLASSES: Classes = Classes { points: Vec::new(), is_positive: Vec::new() };

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let rows = values::rows(3, "x₁, x₂ and a label of 1 or -1", text)?;
    if let Some(index) = rows.iter().position(|row| row[2].abs() != 1.0) {
        let (point, label) = (index + 1, short(rows[index][2]));
        return Err(format!("Point {point}: a label is 1 or -1, not {label}.").into());
    }
    let is_positive = rows.iter().map(|row| row[2] > 0.0).collect();
    let points = rows.iter().map(|row| Xy::of(row)).collect();
    set_points(scene, Points::Labelled(Classes { points, is_positive }));
    pose_classification(scene)
}

/// Makes the separation of the scene's points its problem. Its objective is the goal over w.
pub fn pose_classification(scene: &mut Scene) -> Result<(), Refusal> {
    let (all, settings) = (labelled(scene), data_settings(scene));
    let (split, scaling) = (settings.split(all.points.len()), settings.scaling);
    let ([training, test], [training_labels, test_labels]) =
        (split.apply(&all.points), split.apply(&all.is_positive));
    let plane = Plane::of(scaling, &training);
    let points = plane.apply(&training);
    let objective = Objective::parse(GOALS[classifier(scene).goal][2], None)?.into();
    let problem = Rc::new(Classification {
        bounds: bounds(&points),
        training: Classes { points, is_positive: training_labels }.into(),
        test: Classes { points: plane.apply(&test), is_positive: test_labels },
        plane,
        scaling,
    });
    store(scene.part_mut(), Posed { key: &POINTS, mode: &MODE, objective, problem })
}

pub fn classification(scene: &Scene) -> Option<&Classification> {
    problem_as(scene)
}

/// All the points, in their own units.
pub fn labelled(scene: &Scene) -> &Classes {
    if let Points::Labelled(classes) = points(scene) { classes } else { &NO_CLASSES }
}

/// The training points, as the plot shows them.
pub fn classes(scene: &Scene) -> &Classes {
    classification(scene).map_or(&NO_CLASSES, |rows| &rows.training)
}

pub fn hulls(figure: &Figure) -> Rc<Hulls> {
    per_objective(figure, (), &|| classes(figure).hulls())
}

/// C. Subgradient descent needs one, so it has 1 unless the scene gives another.
pub fn price(figure: &Figure) -> Option<f64> {
    classifier(figure).c.or(figure.shows(&SUBGRADIENT).then_some(1.0))
}

/// The solution at the scene's price.
pub fn solved(figure: &Figure) -> Rc<Result<Fit, String>> {
    solved_at(figure, price(figure))
}

fn solved_at(figure: &Figure, c: Option<f64>) -> Rc<Result<Fit, String>> {
    let (Classes { points, is_positive }, goal) = (classes(figure), objective(figure).clone());
    figure.remember_nth(c.is_some().into(), (Same(goal), c), &|| svm::fit(points, is_positive, c))
}

/// The best line under the hard margin, if there is one.
pub fn widest_line(figure: &Figure) -> Option<Line> {
    Some(solved_at(figure, None).as_ref().as_ref().ok()?.solution()?.line())
}

/// The reader's line, with its scale k. None where k is zero.
pub fn own_line(scene: &Scene) -> Option<Line> {
    Some(classifier(scene).scaled_line()).filter(|line| line.w.length() > 0.0)
}

impl Problem for Classification {
    fn pose_again(&self, scene: &mut Scene) -> Result<(), Refusal> {
        pose_classification(scene)
    }

    fn point_count(&self) -> Option<usize> {
        Some(self.training.points.len() + self.test.points.len())
    }

    fn units(&self) -> String {
        scaling_name(self.scaling).unwrap_or("").into()
    }

    fn descends_objective(&self) -> bool {
        false
    }

    /// What the figure is about so far: a line, or the problem that the best line solves.
    fn reading(&self, figure: &Figure) -> Markup {
        const HALF_SQUARE: &str = "<mtext>min&nbsp;</mtext><mfrac><mn>1</mn><mn>2</mn></mfrac>\
            <msup><mrow><mtext>‖</mtext><mi>w</mi><mtext>‖</mtext></mrow><mn>2</mn></msup>";
        const WITH: &str = "<mtext>&nbsp;&nbsp;with&nbsp;&nbsp;</mtext>";
        const MARGINS: &str = "<msub><mi>y</mi><mi>i</mi></msub><mtext>(</mtext><mi>w</mi><mo>⋅</mo>\
            <msub><mi>x</mi><mi>i</mi></msub><mo>+</mo><mi>b</mi><mtext>)</mtext><mo>≥</mo><mn>1</mn>";
        const SLACK: &str = "<mo>+</mo><mi>C</mi><mo>∑</mo><msub><mi>ξ</mi><mi>i</mi></msub>";
        const ZERO_SCORE: &str =
            "<mi>w</mi><mo>⋅</mo><mi>x</mi><mo>+</mo><mi>b</mi><mo>=</mo><mn>0</mn>";
        if let Some(fit) = other_fit(figure) {
            return (fit.reading)(figure);
        }
        let pieces: &[&[&str]] = match price(figure) {
            _ if figure.shows(&super::line::LINE) => &[&[ZERO_SCORE]],
            None => &[&[HALF_SQUARE, WITH], &[MARGINS]],
            Some(_) => &[&[HALF_SQUARE, SLACK]],
        };
        html! { span { @for piece in pieces { math { (PreEscaped(piece.concat())) } } } }
    }
}

/// The widest line, unless it is being kept back for a prediction.
pub fn revealed_line(figure: &Figure) -> Option<Line> {
    widest_line(figure).filter(|_| !figure.is_predicting)
}
