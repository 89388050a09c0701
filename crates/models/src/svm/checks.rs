//! What both solvers ask of their input.

use super::{C_RANGE, MAX_POINTS};
use math::number;

/// Products of four coordinates within this limit do not overflow.
const LARGEST: f64 = 1e50;

pub fn count(points: usize) -> Result<(), String> {
    if points > MAX_POINTS {
        return Err(format!("The limit is 200,000 points, but there are {points}."));
    }
    Ok(())
}

pub fn price(c: Option<f64>) -> Result<(), String> {
    if let Some(c) = c.filter(|c| !C_RANGE.contains(c)) {
        let c = number::significant(c, 15);
        return Err(format!("C must be between 0.0001 and 1,000,000, but it is {c}."));
    }
    Ok(())
}

/// How many of the points are positive.
pub fn labels(points: usize, is_positive: &[bool]) -> Result<usize, String> {
    if points != is_positive.len() {
        let labels = is_positive.len();
        return Err(format!("Each point needs one label: got {labels} for {points}."));
    }
    let positives = is_positive.iter().filter(|&&is_positive| is_positive).count();
    if positives == 0 || positives == points {
        let cause = match points {
            0 => "there are no points",
            _ => "every point is in the same class",
        };
        return Err(format!("A classifier needs two classes, but {cause}."));
    }
    Ok(positives)
}

pub fn coordinates(index: usize, point: &[f64]) -> Result<(), String> {
    if point.iter().all(|value| value.abs() <= LARGEST) {
        return Ok(());
    }
    Err(format!(
        "Point {} has a coordinate that is not a finite number between −10⁵⁰ and 10⁵⁰.",
        index + 1
    ))
}
