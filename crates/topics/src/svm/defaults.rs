//! A view of the points, a first line among them, and a rate for subgradient descent.

use super::{Classification, Classifier, classifier, classifier_mut};
use crate::descent::{Defaults, frame, method, setup};
use data::split::thinned;
use figure::prelude::*;
use models::svm::{self, Classes, Fit, Line, subgradient};
use optim::Method;

/// Rates are tried on about this many of its points.
const TRIAL_POINTS: usize = 400;

impl Defaults for Classification {
    fn suited_frame(&self, _: &Scene) -> Option<[Range; 2]> {
        let ranges = self.bounds.map(Range::holding);
        let is_spread = |axis: usize| self.bounds[axis][0] != self.bounds[axis][1];
        Some([0, 1].map(|axis| match (is_spread(axis), is_spread(1 - axis)) {
            (true, _) => ranges[axis].padded(0.2, 0.2),
            (false, true) => Range::around(ranges[axis].centre(), 0.4 * ranges[1 - axis].width()),
            (false, false) => Range::around(ranges[axis].centre(), 4.0),
        }))
    }

    fn prepare(&self, scene: &mut Scene, change: &Change) {
        if !change.took(&classifier::LINE) {
            classifier_mut(scene).line = first_line(&self.training, frame(scene));
        }
    }

    fn suited_rate(&self, scene: &Scene) -> f64 {
        let all = &self.training;
        let (c, line) = (classifier(scene).c.unwrap_or(1.0), classifier(scene).scaled_line());
        let some = Classes {
            points: thinned(&all.points, TRIAL_POINTS),
            is_positive: thinned(&all.is_positive, TRIAL_POINTS),
        };
        // Each point that is kept stands for those that are not.
        let price = c * all.points.len() as f64 / some.points.len().max(1) as f64;
        let method = Method { steps: setup(scene).steps.clamp(30, 300), ..method(scene) };
        let score = |rate| {
            crate::descent::defaults::score(&method, rate, &|it| {
                subgradient::run(&some, price, line, it)
            })
        };
        let first = subgradient::objective(&some, price, line).0;
        crate::descent::defaults::best_rate(2.0 * unit_rate(all, c), first, &score).0
    }

    fn steepness(&self, scene: &Scene) -> Option<f64> {
        classifier(scene).c
    }

    /// Frames the origin of the (w₁, w₂) plane and the best w.
    fn suited_window(&self, scene: &Scene) -> Vec<Range> {
        let w = match svm::fit(&self.training.points, &self.training.is_positive, None) {
            Ok(Fit::Solved(solution)) => solution.w,
            _ => classifier(scene).line.w,
        };
        [w.x, w.y].map(|part| Range::around(part, 1.5 * w.length())).to_vec()
    }
}

/// A fair first guess that leaves something to improve: between the class means, and a little askew.
fn first_line(classes: &Classes, frame: [Range; 2]) -> Line {
    let centre = xy(frame[0].centre(), frame[1].centre());
    let [positive, negative] = [true, false].map(|class| {
        let members = classes.members(class);
        members.iter().fold(centre, |mean, &at| mean + (at - centre) * (1.0 / members.len() as f64))
    });
    let (mut classifier, middle) = (Classifier::default(), positive.towards(negative, 0.5));
    let askew = Xy::at_angle((positive - negative).angle() + 0.25);
    classifier.set_line(Line::through(middle, askew), middle);
    classifier.line
}

/// A first step of subgradient descent at this rate moves (w, b) by about 1.
fn unit_rate(classes: &Classes, c: f64) -> f64 {
    let squares: f64 = classes.points.iter().map(|at| at.dot(*at) + 1.0).sum();
    1.0 / (1.0 + c * squares.sqrt())
}
