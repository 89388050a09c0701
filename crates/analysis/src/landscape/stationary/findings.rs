//! What the search has found, and what each new zero of the gradient turns out to be.

use super::curve::{self, Curve, End};
use super::field::Field;
use super::newton::{self, Aim, Root};
use super::{Flat, MAX_FLATS, MAX_POINTS, Stationary, StationaryPoint, level_ground, ring};
use crate::landscape::point_kind::PointKind;
use math::geometry::{Point, round_step, snap};

/// Rounding smears a degenerate point over its surroundings. Up to this share of the window, the
/// middle of the smear stands for the point.
const WIDEST_SMEAR: f64 = 0.1;
/// A stretch of underflow, as between two distant bells, need not be centred on its point.
const WIDEST_UNDERFLOW: f64 = 0.01;
/// An eigenvalue below this share of the largest may belong to a curve of stationary points.
const SINGULAR: f64 = 1e-7;

pub struct Findings<'a> {
    pub field: &'a Field<'a>,
    found: Stationary,
    /// Every zero dealt with as a point, whether or not it proved to be stationary.
    visited: Vec<Root>,
    /// Every line followed, whole, whether or not it proved to be a flat.
    followed: Vec<Vec<Point>>,
}

impl<'a> Findings<'a> {
    pub fn new(field: &'a Field<'a>) -> Self {
        let found = Stationary { is_complete: true, ..Stationary::default() };
        Self { field, found, visited: Vec::new(), followed: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.found.points.len() + self.found.flats.len()
    }

    pub fn point_count(&self) -> usize {
        self.found.points.len()
    }

    /// Asked before each piece of work, so a yes leaves the search incomplete.
    pub fn must_stop(&mut self) -> bool {
        let is_full = self.found.points.len() >= MAX_POINTS || self.found.flats.len() >= MAX_FLATS;
        let must_stop = is_full || self.field.is_spent();
        self.found.is_complete &= !must_stop;
        must_stop
    }

    /// Records that part of the window could not be searched.
    pub fn give_up(&mut self) {
        self.found.is_complete = false;
    }

    pub fn finish(mut self) -> Stationary {
        // Where curves cross or come to a cusp, a walk may fail to start. That isolates nothing.
        let (field, flats) = (self.field, &self.found.flats);
        let is_on = |at: &Point| flats.iter().any(|flat| curve::passes(field, &flat.line, at));
        self.found.points.retain(|point| point.kind != PointKind::Undecided || !is_on(&point.at));
        self.found
    }

    /// Runs Newton's method from `start`. Returns whether it found something new.
    pub fn probe(&mut self, start: &Point, leash: f64, aim: Aim) -> bool {
        let known = self.count();
        if !self.must_stop()
            && let Some(root) = newton::root(self.field, start, leash, aim)
            && !self.has_visited(&root)
        {
            self.identify(root);
        }
        self.count() > known
    }

    fn has_visited(&self, root: &Root) -> bool {
        self.visited.iter().any(|other| {
            let reach = |i: usize| (root.blur[i] + other.blur[i]) * self.field.window[i].width();
            (0..root.at.len()).all(|i| (root.at[i] - other.at[i]).abs() <= 2.0 * reach(i))
        })
    }

    fn identify(&mut self, root: Root) {
        let (field, at) = (self.field, root.at);
        let modes = newton::modes(field, &at).unwrap_or_default();
        let stiffness: Point = modes.iter().map(|mode| mode.lambda.abs()).collect();
        let is_singular = stiffness.iter().any(|&it| it <= SINGULAR * stiffness.max_norm());
        let kind = PointKind::at(field.objective, &at);
        if kind != PointKind::Undecided && !is_singular {
            return self.add_point(root, kind);
        }
        if !field.is_near(&at)
            || self.is_on_a_flat(&at)
            || !field.is_approached_smoothly(&at)
            || level_ground::is_beside_a_pole(field, &at)
        {
            return;
        }
        if let Some(inner) = level_ground::interior_near(field, &at) {
            if at.len() > 2 && field.is_piecewise() && !level_ground::fades(field, &inner) {
                return self.add_flat(vec![inner], true);
            }
            let is_enclosed = level_ground::is_enclosed(field, &inner);
            if at.len() > 1 || !is_enclosed {
                self.found.is_complete &= !is_enclosed;
                return;
            }
        }
        match curve::through(field, &at, &modes) {
            Some(curve) => self.add_curve(curve, kind),
            None if kind != PointKind::Undecided => self.add_point(root, kind),
            None => self.add_point(Root { at, blur: field.each(&|_| curve::SHORTEST_STEP) }, kind),
        }
    }

    fn is_on_a_flat(&self, at: &Point) -> bool {
        let field = self.field;
        let is_part_of = |flat: &Flat| {
            let Root { at: middle, blur } = bounds(field, &flat.line);
            let offset = field.offset(&middle, at);
            let is_in_region =
                flat.is_region && (0..at.len()).all(|i| offset[i].abs() <= blur[i] + 0.05);
            // Past two variables a flat may be a surface, of which one curve is kept.
            (is_in_region || at.len() > 2) && field.rise(&flat.line[flat.line.len() / 2], at) == 0
        };
        self.followed.iter().any(|line| curve::passes(field, line, at))
            || self.found.flats.iter().any(is_part_of)
    }

    fn add_curve(&mut self, curve: Curve, kind: PointKind) {
        let field = self.field;
        let Root { at: middle, blur } = bounds(field, &curve.line);
        let size = 2.0 * blur.max_norm();
        let fades = curve.ends.contains(&End::Faded);
        // Only a formula with kinks has short flats. In any other they are smeared points.
        let may_be_smear = fades || !field.objective.has_kinks() || size < 1e-3;
        let underflows = field.noise(&middle).max_norm() < level_ground::VANISHING;
        let widest = if underflows { WIDEST_UNDERFLOW } else { WIDEST_SMEAR };
        if may_be_smear && size < widest && newton::is_settled(field, &middle) {
            let blur = field.each(&|_| size / 2.0 + curve::SHORTEST_STEP);
            return self.add_point(Root { at: middle, blur }, kind);
        }
        if fades {
            self.found.is_complete &= curve.ends != [End::Faded; 2];
        } else {
            self.found.is_complete &= !curve.ends.contains(&End::TooLong);
            for piece in curve.clipped(field) {
                self.add_flat(piece, middle.len() == 1);
            }
        }
        self.followed.push(curve.line);
        // A ring encloses a highest or a lowest point, however small the ring.
        if curve.ends[0] == End::Closed {
            self.probe(&middle, size, Aim::Any);
        }
    }

    pub fn add_point(&mut self, root: Root, kind: PointKind) {
        let field = self.field;
        self.visited.push(root);
        let doubt = |i: usize| root.blur[i].min(1e-4) * field.window[i].width();
        let round = field.each(&|i| roundest(root.at[i], doubt(i)));
        // Where the formula has a hole at the round point, the search was closing in on the hole.
        let is_hole = field.objective.value(&round).is_nan();
        // One coordinate may lie near a round number by chance, and must not keep another from 0.
        let zeroed = field.each(&|i| if round[i] == 0.0 { 0.0 } else { root.at[i] });
        let is_as_good = |at: &Point| is_hole || newton::is_settled(field, at);
        let at = [round, zeroed].into_iter().find(is_as_good).unwrap_or(root.at);
        let value = field.tidy_value(&at);
        if value.is_finite() && field.contains(&at) && field.is_approached_smoothly(&at) {
            let points = &mut self.found.points;
            let place = points.partition_point(|other| precedes(field, &other.at, &at));
            points.insert(place, StationaryPoint { at, value, kind });
        }
    }

    pub fn add_flat(&mut self, line: Vec<Point>, is_region: bool) {
        let (field, middle) = (self.field, line[line.len() / 2]);
        let value = field.tidy_value(&middle);
        if value.is_finite() && !self.must_stop() {
            let kind = kind_beside(field, &line);
            let is_crowded = |other: &Flat| {
                !is_region && other.kind != kind && curve::crowds(field, &other.line, &middle)
            };
            self.found.is_complete &= middle.len() <= 2 && !self.found.flats.iter().any(is_crowded);
            self.found.flats.push(Flat { line, value, kind, is_region });
        }
    }
}

/// The middle of the box around `line`, with half its sides as the blur.
fn bounds(field: &Field, line: &[Point]) -> Root {
    let extreme = |pick: fn(f64, f64) -> f64| {
        field.each(&|i| line.iter().map(|at| at[i]).fold(f64::NAN, pick))
    };
    let (low, high) = (extreme(f64::min), extreme(f64::max));
    Root { at: (low + high) * 0.5, blur: field.offset(&low, &high) * 0.5 }
}

/// A much rounder number within `doubt` of `value`, if there is one: 3 for 2.9999999999999996.
pub fn roundest(value: f64, doubt: f64) -> f64 {
    let round = snap(value, round_step(10_f64.powf((20.0 * doubt).log10().ceil())));
    if (round - value).abs() <= doubt { round } else { value }
}

fn precedes(field: &Field, a: &Point, b: &Point) -> bool {
    field.offset(a, b).iter().find(|gap| gap.abs() > 1e-12).is_some_and(|&gap| gap > 0.0)
}

/// Whether the objective rises or falls on leaving a flat, at the first distance that shows it.
fn kind_beside(field: &Field, line: &[Point]) -> PointKind {
    let (mut rises, mut falls) = (false, false);
    for at in line.iter().step_by(line.len() / 24 + 1) {
        if at.len() > 2 && PointKind::at(field.objective, at) == PointKind::Saddle {
            return PointKind::Saddle;
        }
        for way in field.compass() {
            let rise = |far: f64| field.rise(at, &field.moved(at, way * far));
            let first = ring::RADII.into_iter().map(rise).find(|&it| it != 0);
            rises |= first == Some(1);
            falls |= first == Some(-1);
        }
    }
    match (rises, falls) {
        (true, false) => PointKind::Minimum,
        (false, true) => PointKind::Maximum,
        _ => PointKind::Undecided,
    }
}
