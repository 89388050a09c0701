//! The scene's run and its verdict, which every instrument shares.

use super::{Figure, margin, regression};
use analysis::landscape::point_kind::PointKind;
use analysis::verdict::{Outcome, Verdict};
use math::geometry::Point;
use optim::{Method, Rule, Run};
use std::rc::Rc;

impl Figure {
    pub(super) fn run(&self) -> Rc<Run> {
        if self.scene.is_classifier() {
            return margin::subgradient::run(self);
        }
        self.remember("run", &[&self.run_key()], &|| {
            self.run_of(self.scene.start, &self.scene.method())
        })
    }

    pub(super) fn run_of(&self, start: Point, method: &Method) -> Run {
        regression::batches::run(self, start, method)
            .unwrap_or_else(|| Run::of(self.scene.objective(), start, method))
    }

    pub(super) fn verdict(&self) -> Rc<Verdict> {
        let start = self.scene.start;
        let make = || {
            regression::batches::verdict(self).unwrap_or_else(|| {
                Verdict::beside(self.scene.objective(), start, &self.scene.method(), &self.run())
            })
        };
        self.remember("verdict", &[&self.run_key()], &make)
    }

    /// The numbers that tell one run on an objective from another.
    pub(super) fn run_key(&self) -> Vec<f64> {
        self.key_of(self.scene.start, &self.scene.method())
    }

    /// The same, for the result of [`Self::run_of`].
    pub(super) fn key_of(&self, start: Point, method: &Method) -> Vec<f64> {
        [&start[..], &[method.rate.get()], &self.rule_key(method)].concat()
    }

    /// The numbers that tell one method from another, its rate apart.
    pub(super) fn method_key(&self) -> Vec<f64> {
        self.rule_key(&self.scene.method())
    }

    fn rule_key(&self, &Method { rule, decay, steps, .. }: &Method) -> Vec<f64> {
        let kind = Rule::NAMES.iter().take_while(|&&name| name != rule.name()).count();
        let counts = [kind, decay as usize, steps, self.scene.batch().unwrap_or(0)]
            .map(|count| count as f64);
        counts.into_iter().chain(rule.settings().iter().map(|setting| setting.1)).collect()
    }

    /// Whether each step is −α∇J, which is what the theory of a step is about.
    pub(super) fn is_plain(&self) -> bool {
        self.scene.method().is_plain() && self.scene.batch().is_none()
    }

    /// The stationary point that the run converges to. Rates with a finite sum can stop it anywhere.
    pub(super) fn limit(&self) -> Option<Point> {
        match (!self.scene.is_classifier()).then(|| self.verdict())?.outcome {
            Outcome::Converges { point: PointKind::Undecided, .. }
                if !self.scene.method().is_endless() =>
            {
                None
            }
            outcome => outcome.limit(),
        }
    }
}
