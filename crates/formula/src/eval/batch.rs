//! A tape run on 64 points at a time, so that choosing each operator is paid for once in 64.
//!
//! Beside the registers goes an alarm. 0 × r is added to it for each result r, so it stays 0 in the
//! lanes where all are finite, and is NaN in those that need a closer look.

use super::careful::Search;
use super::tape::{Instruction, LANES, Lanes, Tape};
use crate::op::Op;
use math::geometry::Point;
use std::cell::RefMut;
use std::ops::Range;

impl Tape {
    /// The first output at many points. `columns` holds one slice for each input.
    pub fn evaluate_many(&self, columns: &[&[f64]], out: &mut [f64]) {
        assert_eq!(columns.len(), self.inputs, "there is one column for each variable");
        let mut registers = self.lanes();
        for (start, out) in (0..).step_by(LANES).zip(out.chunks_mut(LANES)) {
            let alarm = self.run_rows(&mut registers, columns, start..start + out.len());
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
            registers.extend(self.doubles.borrow().iter().map(|&value| [value; LANES]));
        }
        registers
    }

    /// Runs on some `rows` of `columns`, which are the last inputs, and gives the alarm.
    pub(super) fn run_rows(
        &self,
        registers: &mut [Lanes],
        columns: &[impl AsRef<[f64]>],
        rows: Range<usize>,
    ) -> Lanes {
        for (register, column) in registers[self.inputs - columns.len()..].iter_mut().zip(columns) {
            register[..rows.len()].copy_from_slice(&column.as_ref()[rows.clone()]);
        }
        let mut alarm = [0.0; LANES];
        for register in &registers[..self.inputs] {
            alarm.iter_mut().zip(register).for_each(|(alarm, x)| *alarm += 0.0 * x);
        }
        run_lanes(&self.instructions, registers, rows.len(), &mut alarm);
        alarm
    }
}

/// Runs at least the first `used` lanes.
pub fn run_lanes(
    instructions: &[Instruction],
    registers: &mut [Lanes],
    used: usize,
    alarm: &mut Lanes,
) {
    for &Instruction { op, a, b, result } in instructions {
        let (operands, results) = registers.split_at_mut(result);
        apply(op, &operands[a], &operands[b], used, &mut results[0], alarm);
    }
}

/// Cheap operators get a loop each, free of branches. In the others the function itself dominates.
#[inline(never)]
fn apply(op: Op, a: &Lanes, b: &Lanes, used: usize, results: &mut Lanes, alarm: &mut Lanes) {
    match op {
        Op::Add => by_fours(Op::Add, a, b, results, alarm),
        Op::Sub => by_fours(Op::Sub, a, b, results, alarm),
        Op::Mul => by_fours(Op::Mul, a, b, results, alarm),
        Op::Div => by_fours(Op::Div, a, b, results, alarm),
        Op::Neg => by_fours(Op::Neg, a, b, results, alarm),
        Op::Square => by_fours(Op::Square, a, b, results, alarm),
        _ => {
            for lane in 0..used.min(LANES) {
                results[lane] = op.apply(a[lane], b[lane]);
                alarm[lane] += 0.0 * results[lane];
            }
        }
    }
}

/// Written out four at a time, because a build for size neither unrolls nor vectorises a loop.
#[inline(always)]
fn by_fours(op: Op, a: &Lanes, b: &Lanes, results: &mut Lanes, alarm: &mut Lanes) {
    for first in (0..LANES / 4).map(|four| 4 * four) {
        let [p, q, r, s] = [first, first + 1, first + 2, first + 3];
        results[p] = op.apply(a[p], b[p]);
        results[q] = op.apply(a[q], b[q]);
        results[r] = op.apply(a[r], b[r]);
        results[s] = op.apply(a[s], b[s]);
        alarm[p] += 0.0 * results[p];
        alarm[q] += 0.0 * results[q];
        alarm[r] += 0.0 * results[r];
        alarm[s] += 0.0 * results[s];
    }
}
