//! A tape of two variables run over a grid. What depends on x alone is worked out once for each
//! column, and what depends on y alone once for each row, as the sines of sin x · sin y are.

use super::batch::run_lanes;
use super::careful::Search;
use super::tape::{Instruction, LANES, Lanes, Tape};

const ON_X: u8 = 1;
const ON_Y: u8 = 2;

impl Tape {
    /// The first output at every x for each y in turn.
    pub fn evaluate_grid(&self, xs: &[f64], ys: &[f64], out: &mut [f64]) {
        let mut registers = self.lanes();
        let mut depends = vec![0; registers.len()];
        depends[..2].copy_from_slice(&[ON_X, ON_Y]);
        let (mut by_column, mut by_row, mut by_cell) = (Vec::new(), Vec::new(), Vec::new());
        // The registers that a row hands to its cells.
        let mut shared = vec![self.outputs[0]];
        for &instruction @ Instruction { a, b, result, .. } in &self.instructions {
            depends[result] = depends[a] | depends[b];
            match depends[result] {
                0 => [&mut by_column, &mut by_row].iter_mut().for_each(|it| it.push(instruction)),
                ON_X => by_column.push(instruction),
                ON_Y => by_row.push(instruction),
                _ => {
                    by_cell.push(instruction);
                    shared.extend([a, b]);
                }
            }
        }
        shared.retain(|&register| depends[register] == ON_Y);

        // For each row: its alarm, then the value of each shared register.
        let mut rows = Vec::with_capacity(ys.len() * (1 + shared.len()));
        for ys in ys.chunks(LANES) {
            let alarm = run_axis(&by_row, &mut registers, 1, ys);
            for lane in 0..ys.len() {
                rows.push(alarm[lane]);
                rows.extend(shared.iter().map(|&register| registers[register][lane]));
            }
        }
        for (first, chunk) in (0..).step_by(LANES).zip(xs.chunks(LANES)) {
            let column_alarm = run_axis(&by_column, &mut registers, 0, chunk);
            for (index, row) in rows.chunks(1 + shared.len()).enumerate() {
                for (&register, &value) in shared.iter().zip(&row[1..]) {
                    registers[register] = [value; LANES];
                }
                let mut alarm = column_alarm;
                run_lanes(&by_cell, &mut registers, chunk.len(), &mut alarm);
                let out = &mut out[index * xs.len() + first..][..chunk.len()];
                out.copy_from_slice(&registers[self.outputs[0]][..chunk.len()]);
                if row[0].is_nan() || is_raised(&alarm) {
                    for lane in (0..chunk.len()).filter(|&lane| (alarm[lane] + row[0]).is_nan()) {
                        let point = [chunk[lane], ys[index]];
                        self.evaluate_carefully(&point, &mut out[lane..=lane], Search::ForSlopes);
                    }
                }
            }
        }
    }
}

/// Runs what depends on one input at some `values` of it, and gives the alarm.
fn run_axis(part: &[Instruction], registers: &mut [Lanes], input: usize, values: &[f64]) -> Lanes {
    // Spare lanes repeat a real value, so that they raise no alarm of their own.
    registers[input] = [values[0]; LANES];
    registers[input][..values.len()].copy_from_slice(values);
    let mut alarm = registers[input].map(|value| 0.0 * value);
    run_lanes(part, registers, LANES, &mut alarm);
    alarm
}

fn is_raised(alarm: &Lanes) -> bool {
    let add = |[p, q, r, s]: [f64; 4], it: &[f64; 4]| [p + it[0], q + it[1], r + it[2], s + it[3]];
    alarm.as_chunks().0.iter().fold([0.0; 4], add).iter().any(|sum| sum.is_nan())
}
