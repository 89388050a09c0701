//! How far the sliders run, and the view that "reset" returns to. These hold still while a reader
//! works, so they depend on what was done before, and the scene has to carry them.

use super::{Problem, Scene, framing, values};
use formula::Objective;
use math::geometry::{Point, Range, round_step};
use math::number::exact;
use optim::Method;
use std::rc::{Rc, Weak};

#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    top_rate: f64,
    /// What `top_rate` was fitted to. While that stands, a link need not give it.
    fitted_to: Option<(Weak<Objective>, Run)>,
    /// The ranges of the window, then those of the frame.
    home: Vec<Range>,
    /// Of each constant whose slider has been moved.
    constants: Vec<(String, f64)>,
}

/// No slider is made longer than this, whatever its value.
const HIGHEST: f64 = 1e300;

/// The start, the method and the price C.
type Run = (Point, Method, Option<f64>);

fn usual_reach(value: f64) -> f64 {
    match value.is_normal() && !(0.2..=4.0).contains(&value.abs()) {
        true => round_step((2.0 * value.abs()).min(HIGHEST)),
        false => 5.0,
    }
}

impl Scene {
    /// The far end of the rate's slider.
    pub fn top_rate(&self) -> f64 {
        self.reach.top_rate
    }

    /// Makes the rate's slider suit the present run.
    pub fn fit_slider(&mut self) {
        self.reach.top_rate = framing::highest_rate(self);
        self.reach.fitted_to = Some((Rc::downgrade(&self.objective), self.run()));
    }

    fn run(&self) -> Run {
        (self.start, self.method(), self.classifier.c)
    }

    /// Follows the keys that were just `taken`. `before` is None for a new objective.
    pub(super) fn refit(&mut self, taken: &[&str], before: Option<&Scene>) {
        let (rate, top) = (self.rate.get(), self.reach.top_rate);
        let is_lost = !(0.1 * top..=top).contains(&rate);
        let is_outdated = match before {
            _ if taken.contains(&"top") => rate > top && top < HIGHEST,
            Some(before) => self.rule != before.rule || self.rate != before.rate && is_lost,
            None => true,
        };
        if is_outdated {
            self.fit_slider();
        }
        let is_reframed = before.is_none() || taken.contains(&"window") || taken.contains(&"frame");
        if is_reframed && !taken.contains(&"home") {
            self.reach.home = self.view();
        }
        if before.is_none() && !taken.contains(&"reach") {
            self.reach.constants.clear();
        }
    }

    pub(super) fn read_top(&mut self, text: &str) -> Result<(), Problem> {
        let top = Some(values::number(text)?).filter(|top| (1e-301..=10.0 * HIGHEST).contains(top));
        self.reach.top_rate = top.ok_or("The slider ends at a rate above 0.".to_string())?;
        self.reach.fitted_to = None;
        Ok(())
    }

    pub(super) fn write_top(&self) -> Option<String> {
        let is_fitted = self.reach.fitted_to.as_ref().is_some_and(|(objective, run)| {
            objective.as_ptr() == Rc::as_ptr(&self.objective) && *run == self.run()
        });
        (!is_fitted).then(|| exact(self.reach.top_rate))
    }

    fn view(&self) -> Vec<Range> {
        [&self.window[..], if self.has_points() { &self.frame } else { &[] }].concat()
    }

    pub fn go_home(&mut self) {
        let (window, frame) = self.reach.home.split_at(self.dimension());
        self.window = window.to_vec();
        self.frame = frame.try_into().unwrap_or(self.frame);
    }

    pub(super) fn read_home(&mut self, text: &str) -> Result<(), Problem> {
        let count = self.dimension() + if self.has_points() { 2 } else { 0 };
        self.reach.home = values::ranges(count, text)?;
        Ok(())
    }

    pub(super) fn write_home(&self) -> Option<String> {
        (self.reach.home != self.view()).then(|| values::write_ranges(&self.reach.home))
    }

    /// How far the slider of a constant runs each way from 0.
    pub fn constant_reach(&self, (name, value): &(String, f64)) -> f64 {
        let held = self.reach.constants.iter().find(|it| it.0 == *name && value.abs() <= it.1);
        held.map_or_else(|| usual_reach(*value), |held| held.1)
    }

    /// Keeps a constant's slider as long as it is now, or lets it follow the value again.
    pub fn hold_reach(&mut self, constant: &(String, f64), is_held: bool) {
        let reach = self.constant_reach(constant);
        self.reach.constants.retain(|it| it.0 != constant.0);
        self.reach.constants.extend(is_held.then(|| (constant.0.clone(), reach)));
    }

    pub(super) fn read_reach(&mut self, text: &str) -> Result<(), Problem> {
        let constants = self.objective.constants();
        let reaches = values::exactly(constants.len(), "one for each constant", text)?;
        if !reaches.iter().all(|reach| reach.is_normal() && (0.0..=10.0 * HIGHEST).contains(reach))
        {
            return Err("A constant’s slider reaches further than 0.".to_string().into());
        }
        self.reach.constants = constants.iter().map(|it| it.0.clone()).zip(reaches).collect();
        Ok(())
    }

    pub(super) fn write_reach(&self) -> Option<String> {
        let constants = self.objective.constants();
        let reaches: Vec<f64> = constants.iter().map(|it| self.constant_reach(it)).collect();
        let is_usual = constants.iter().zip(&reaches).all(|(it, &far)| usual_reach(it.1) == far);
        (!is_usual).then(|| values::write_numbers(&reaches))
    }
}
