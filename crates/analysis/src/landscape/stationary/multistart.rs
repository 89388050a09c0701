//! Newton's method from many starts, spread evenly over the window.

use super::StationaryPoint;
use super::field::Field;
use super::findings::Findings;
use super::newton::Aim;
use crate::landscape::point_kind::PointKind;
use crate::landscape::samples::evenly_spread;
use formula::Objective;
use math::geometry::{Point, Range};

const LEAST_STARTS: usize = 300;
/// The search goes on until this many times the starts that its last find took.
const PERSISTENCE: usize = 4;
const AIMS: [Aim; 5] = [Aim::Any, Aim::Minimum, Aim::Any, Aim::Maximum, Aim::Any];

/// The search in three variables or more.
pub fn search(findings: &mut Findings) {
    let field = findings.field;
    findings.probe(&Point::zero(field.window.len()), 1.0, Aim::Any);
    let (mut index, mut last_find) = (0, 0);
    while index < LEAST_STARTS.max(PERSISTENCE * last_find) && !findings.must_stop() {
        let shares = evenly_spread(index, field.window.len());
        if findings.probe(&field.at(&shares), 1.0, AIMS[index % AIMS.len()]) {
            last_find = index;
        }
        index += 1;
    }
}

/// The minima that Newton's method finds from so many `starts`, which crowd towards the middle of
/// the window.
pub fn some_minima(objective: &Objective, window: &[Range], starts: usize) -> Vec<StationaryPoint> {
    let field = &Field::new(objective, window);
    let mut findings = Findings::new(field);
    for shares in (0..starts).map(|index| evenly_spread(index, window.len())) {
        let crowded = field.each(&|i| 0.5 + (shares[i] - 0.5) * (2.0 * shares[i] - 1.0).abs());
        findings.probe(&field.at(&crowded), 1.0, Aim::Minimum);
    }
    let mut points = findings.finish().points;
    points.retain(|point| point.kind == PointKind::Minimum);
    points
}
