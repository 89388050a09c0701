//! The worked numbers of the descent lesson, against SymPy's exact arithmetic.

use analysis::landscape::convexity::{self, Chord};
use analysis::landscape::{smoothness, stationary};
use analysis::verdict::thresholds;
use formula::Objective;
use math::geometry::{Point, Range, xy};
use models::least_squares::Moments;
use optim::{Rate, Run};
use serde_json::Value;

struct Case(Value);

fn flatten(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(flatten).collect(),
        other => other.as_f64().into_iter().collect(),
    }
}

fn coordinates(points: &[Point]) -> Vec<f64> {
    points.iter().flat_map(|point| point.to_vec()).collect()
}

impl Case {
    fn numbers(&self, key: &str) -> Vec<f64> {
        flatten(&self.0[key])
    }

    fn point(&self, key: &str) -> Point {
        Point::new(&self.numbers(key))
    }

    fn formula(&self, key: &str) -> Objective {
        let names: Vec<String> = serde_json::from_value(self.0["variables"].clone()).unwrap();
        Objective::parse(self.0[key].as_str().unwrap(), Some(&names)).unwrap()
    }

    fn window(&self) -> Vec<Range> {
        vec![Range::new(-4.3, 5.1).unwrap(); self.formula("objective").dimension()]
    }

    /// Passes where the case does not give `key`.
    fn expect(&self, key: &str, computed: &[f64]) {
        if !self.0[key].is_null() {
            self.agree(key, computed, &self.numbers(key));
        }
    }

    fn agree(&self, what: &str, computed: &[f64], truth: &[f64]) {
        let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-12 * b.abs().max(1.0);
        let agrees = computed.len() == truth.len() && computed.iter().zip(truth).all(is_near);
        assert!(agrees, "{}: {what} is {computed:?}, not {truth:?}", self.0["name"]);
    }

    fn check_point(&self) {
        let (objective, at) = (self.formula("objective"), self.point("at"));
        let curvature = objective.curvature(&at).unwrap();
        self.expect("value", &[objective.value(&at)]);
        self.expect("gradient", &objective.gradient(&at));
        self.expect("hessian", &coordinates(&objective.hessian(&at)));
        self.expect("eigenvalues", &curvature.eigenvalues);
        for (truth, vector) in self.numbers("eigenvectors").chunks(2).zip(&curvature.eigenvectors) {
            let truth = Point::new(truth);
            self.agree("the cosine", &[vector.dot(&truth).abs() / truth.norm()], &[1.0]);
        }
    }

    fn check_stationary(&self) {
        let found = stationary::find(&self.formula("objective"), &self.window());
        let truths = self.0["points"].as_array().unwrap();
        assert!(found.is_complete && found.flats.is_empty(), "{}", self.0["name"]);
        assert_eq!(found.points.len(), truths.len(), "{}", self.0["name"]);
        for (point, truth) in found.points.iter().zip(truths) {
            self.agree("a place", &point.at, &flatten(&truth["at"]));
            self.agree("a value", &[point.value], &flatten(&truth["value"]));
            assert_eq!(point.kind.name(), truth["kind"], "{}", self.0["name"]);
        }
    }

    fn check_descent(&self) {
        let (objective, start) = (self.formula("objective"), self.point("start"));
        let (rate, steps) = (self.numbers("rate")[0], self.numbers("values").len() - 1);
        let run = Run::new(&objective, start, Rate::new(rate).unwrap(), steps);
        let gradients: Vec<Point> = run.iterates.iter().map(|at| objective.gradient(at)).collect();
        self.expect("iterates", &coordinates(&run.iterates));
        self.expect("values", &run.values);
        self.expect("gradients", &coordinates(&gradients));
        if let [minimizer] = self.numbers("minimizer")[..] {
            let errors: Vec<f64> = run.iterates.iter().map(|at| at[0] - minimizer).collect();
            self.expect("errors", &errors);
            self.expect("error_factor", &[errors[1] / errors[0]]);
        }
    }

    fn check_rates(&self) {
        let objective = self.formula("objective");
        let [one, two] = thresholds(&objective).unwrap();
        self.expect("beta", &[smoothness::beta(&objective, &self.window()).unwrap()]);
        self.expect("one_over_beta", &[one]);
        self.expect("two_over_beta", &[two]);
    }

    fn check_identity(&self) {
        let [left, right] = ["left", "right"].map(|side| self.formula(side));
        for at in [[0.25, -1.5, 2.0], [0.7, 4.1, 0.3], [-2.0, 1.0, 3.5]] {
            let at = &at[..left.dimension()];
            self.agree("the left side", &[left.value(at)], &[right.value(at)]);
        }
    }

    fn check_residuals(&self) {
        let (xs, ys) = (self.numbers("x"), self.numbers("y"));
        let data: Vec<_> = xs.iter().zip(ys).map(|(&x, y)| xy(x, y)).collect();
        let line = [self.numbers("w")[0], self.numbers("b")[0]];
        let moments = Moments::of(&data).unwrap();
        self.expect("loss", &[moments.loss(line[0], line[1])]);
        self.expect("loss", &[Objective::parse(&moments.formula(), None).unwrap().value(&line)]);
        // For one point alone, ∂J/∂b is its residual.
        let alone = |point| Objective::parse(&Moments::of(&[point]).unwrap().formula(), None);
        let residuals = data.iter().map(|&point| alone(point).unwrap().gradient(&line)[1]);
        self.expect("residuals", &residuals.collect::<Vec<_>>());
    }

    fn check_chord(&self) {
        let (objective, ends) = (self.formula("objective"), self.numbers("ends"));
        let [a, b] = [ends[0], ends[1]];
        self.expect("midpoint_value", &[objective.value(&[a.midpoint(b)])]);
        self.expect("chord_value", &[objective.value(&[a]).midpoint(objective.value(&[b]))]);
        assert!(Chord::test(&objective, [Point::new(&[a]), Point::new(&[b])]).violates);
    }

    fn check_convexity(&self, is_convex: bool) {
        let objective = self.formula("objective");
        assert_eq!(convexity::proof(&objective).is_some(), is_convex, "{}", self.0["name"]);
        let chord = convexity::violating_chord(&objective, &self.window());
        assert_eq!(chord.is_none(), is_convex, "{}", self.0["name"]);
    }
}

#[test]
fn every_worked_number_is_right() {
    let file: Value = serde_json::from_str(include_str!("../cases/lesson-numbers.json")).unwrap();
    for case in file["cases"].as_array().unwrap().iter().cloned().map(Case) {
        match case.0["check"].as_str().unwrap() {
            "point" => case.check_point(),
            "stationary" => case.check_stationary(),
            "descent" => case.check_descent(),
            "rates" => case.check_rates(),
            "identity" => case.check_identity(),
            "residuals" => case.check_residuals(),
            "chord" => case.check_chord(),
            other => panic!("There is no check called {other}."),
        }
        if let Some(is_convex) = case.0["convex"].as_bool() {
            case.check_convexity(is_convex);
        }
    }
}
