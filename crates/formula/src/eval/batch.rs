//! A tape run on 64 points at a time, so that choosing each operator is paid for once in 64.

use super::Search;
use super::tape::{Instruction, Tape};
use crate::op::Op;
use math::geometry::Point;
use std::cell::RefMut;

pub const LANES: usize = 64;

pub type Lanes = [f64; LANES];

impl Tape {
    /// The first output at many points. `columns` holds one slice for each variable.
    pub fn evaluate_many(&self, columns: &[&[f64]], out: &mut [f64]) {
        assert_eq!(columns.len(), self.dimension, "there is one column for each variable");
        let mut registers = self.lanes();
        for (start, out) in (0..).step_by(LANES).zip(out.chunks_mut(LANES)) {
            for (register, column) in registers.iter_mut().zip(columns) {
                register[..out.len()].copy_from_slice(&column[start..start + out.len()]);
            }
            let alarm = self.run_lanes(&mut registers, out.len());
            out.copy_from_slice(&registers[self.outputs[0]][..out.len()]);
            for lane in (0..out.len()).filter(|&lane| alarm[lane].is_nan()) {
                let point: Point = columns.iter().map(|column| column[start + lane]).collect();
                self.evaluate_carefully(&point, &mut out[lane..=lane], Search::ForSlopes);
            }
        }
    }

    /// The registers, with the constants in place.
    pub(super) fn lanes(&self) -> RefMut<'_, Vec<Lanes>> {
        let mut registers = self.lanes.borrow_mut();
        if registers.is_empty() {
            registers.resize(self.register_count(), [0.0; LANES]);
            for (register, &value) in registers[self.dimension..].iter_mut().zip(&self.constants) {
                register.fill(value);
            }
        }
        registers
    }

    /// Runs the first `used` lanes. The answer is NaN in those that need a closer look.
    pub(super) fn run_lanes(&self, registers: &mut [Lanes], used: usize) -> Lanes {
        // 0 × r is 0 for a finite r and NaN for any other, so this stays 0 in the sound lanes.
        let mut alarm = [0.0; LANES];
        for register in &registers[..self.dimension] {
            alarm.iter_mut().zip(register).for_each(|(alarm, x)| *alarm += 0.0 * x);
        }
        for (target, &Instruction { op, a, b }) in (self.first_result()..).zip(&self.instructions) {
            let (operands, results) = registers.split_at_mut(target);
            apply_to_lanes(op, [&operands[a], &operands[b]], used, &mut results[0], &mut alarm);
        }
        alarm
    }
}

/// Cheap operators get a loop each, free of branches. In the others the function itself dominates.
#[inline(never)]
pub(super) fn apply_to_lanes(
    op: Op,
    [a, b]: [&Lanes; 2],
    used: usize,
    results: &mut Lanes,
    alarm: &mut Lanes,
) {
    // Written out four at a time, because a build for size neither unrolls nor vectorises a loop.
    macro_rules! each_lane {
        ($op:expr) => {
            for first in (0..LANES / 4).map(|four| 4 * four) {
                let [p, q, r, s] = [first, first + 1, first + 2, first + 3];
                let four = [
                    $op.apply(a[p], b[p]),
                    $op.apply(a[q], b[q]),
                    $op.apply(a[r], b[r]),
                    $op.apply(a[s], b[s]),
                ];
                [results[p], results[q], results[r], results[s]] = four;
                [alarm[p], alarm[q], alarm[r], alarm[s]] = [
                    alarm[p] + 0.0 * four[0],
                    alarm[q] + 0.0 * four[1],
                    alarm[r] + 0.0 * four[2],
                    alarm[s] + 0.0 * four[3],
                ];
            }
        };
    }
    match op {
        Op::Add => each_lane!(Op::Add),
        Op::Sub => each_lane!(Op::Sub),
        Op::Mul => each_lane!(Op::Mul),
        Op::Div => each_lane!(Op::Div),
        Op::Neg => each_lane!(Op::Neg),
        Op::Square => each_lane!(Op::Square),
        _ => {
            for lane in 0..used.min(LANES) {
                results[lane] = op.apply(a[lane], b[lane]);
                alarm[lane] += 0.0 * results[lane];
            }
        }
    }
}
