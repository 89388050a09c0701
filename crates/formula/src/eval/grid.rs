//! A tape of two variables run over a grid. What depends on x alone is worked out once for each
//! column, and what depends on y alone once for each row, as the sines of sin x · sin y are.

use super::Search;
use super::batch::{LANES, Lanes, apply_to_lanes};
use super::tape::{Instruction, Tape};

const ON_X: u8 = 1;
const ON_Y: u8 = 2;

impl Tape {
    /// The first output at every x for each y in turn.
    pub fn evaluate_grid(&self, xs: &[f64], ys: &[f64], out: &mut [f64]) {
        let mut depends = vec![0; self.first_result()];
        depends[..2].copy_from_slice(&[ON_X, ON_Y]);
        for &Instruction { op, a, b } in &self.instructions {
            depends.push(depends[a] | if op.is_binary() { depends[b] } else { 0 });
        }
        let results = || (self.first_result()..).zip(self.instructions.iter().copied());
        let part = |is_wanted: fn(u8) -> bool| {
            results().filter(|it| is_wanted(depends[it.0])).collect::<Vec<_>>()
        };
        let (by_column, by_row, by_cell) =
            (part(|it| it <= ON_X), part(|it| it == ON_Y), part(|it| it > ON_Y));
        let operands = by_cell.iter().flat_map(|(_, instruction)| [instruction.a, instruction.b]);
        let shared: Vec<usize> = operands
            .chain([self.outputs[0]])
            .filter(|&register| depends[register] == ON_Y)
            .collect();

        let mut registers = self.lanes();
        // For each row: its alarm, then the value of each shared register.
        let mut rows = Vec::with_capacity(ys.len() * (1 + shared.len()));
        for ys in ys.chunks(LANES) {
            registers[1][..ys.len()].copy_from_slice(ys);
            let mut alarm = registers[1].map(|y| 0.0 * y);
            run(&by_column, &mut registers, ys.len(), &mut [0.0; LANES]);
            run(&by_row, &mut registers, ys.len(), &mut alarm);
            for lane in 0..ys.len() {
                rows.push(alarm[lane]);
                rows.extend(shared.iter().map(|&register| registers[register][lane]));
            }
        }
        for (first, chunk) in (0..).step_by(LANES).zip(xs.chunks(LANES)) {
            // Spare lanes repeat a real x, so that they raise no alarm of their own.
            registers[0] = [chunk[0]; LANES];
            registers[0][..chunk.len()].copy_from_slice(chunk);
            let mut column_alarm = registers[0].map(|x| 0.0 * x);
            run(&by_column, &mut registers, LANES, &mut column_alarm);
            for ((row, &y), out) in
                rows.chunks(1 + shared.len()).zip(ys).zip(out.chunks_mut(xs.len()))
            {
                for (&register, &value) in shared.iter().zip(&row[1..]) {
                    registers[register] = [value; LANES];
                }
                let (mut alarm, out) = (column_alarm, &mut out[first..first + chunk.len()]);
                run(&by_cell, &mut registers, chunk.len(), &mut alarm);
                out.copy_from_slice(&registers[self.outputs[0]][..chunk.len()]);
                if row[0].is_nan() || is_raised(&alarm) {
                    for lane in (0..chunk.len()).filter(|&lane| (alarm[lane] + row[0]).is_nan()) {
                        self.evaluate_carefully(
                            &[chunk[lane], y],
                            &mut out[lane..=lane],
                            Search::ForSlopes,
                        );
                    }
                }
            }
        }
    }
}

fn is_raised(alarm: &Lanes) -> bool {
    let add = |[p, q, r, s]: [f64; 4], it: &[f64; 4]| [p + it[0], q + it[1], r + it[2], s + it[3]];
    alarm.as_chunks().0.iter().fold([0.0; 4], add).iter().any(|sum| sum.is_nan())
}

/// Each instruction comes with the register of its result.
fn run(
    instructions: &[(usize, Instruction)],
    registers: &mut [Lanes],
    used: usize,
    alarm: &mut Lanes,
) {
    for &(target, Instruction { op, a, b }) in instructions {
        let (operands, results) = registers.split_at_mut(target);
        apply_to_lanes(op, [&operands[a], &operands[b]], used, &mut results[0], alarm);
    }
}
