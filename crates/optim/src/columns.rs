//! Carries out a rule on many coordinates at once, so that reading an instruction costs little.
//! The arithmetic is that of [`Machine::step`], to the bit.

use super::machine::Machine;
use super::program::{Fused, POINT, RATE, SLOPE};
use formula::Op;
use std::array::from_fn;
use wide::bytemuck::{cast, cast_mut, cast_ref};
use wide::f64x2;

const WIDTH: usize = 16;

type Column = [f64x2; WIDTH / 2];
type Block = [f64; WIDTH];

/// A machine's registers, each for a block of coordinates. Nothing passes from one step to the next.
///
/// Its functions are inlined, so that they are compiled by a caller that wants speed, and by no other.
#[derive(Default)]
pub struct Columns(Vec<Column>);

impl Columns {
    #[inline]
    pub fn step(
        &mut self,
        machine: &mut Machine,
        rate: f64,
        at: &mut [f64],
        memory: &mut [Vec<f64>],
        slopes: &[f64],
    ) {
        machine.set(RATE, rate);
        self.0.resize(machine.registers.len(), [f64x2::ZERO; WIDTH / 2]);
        let (program, columns) = (&*machine.program, &mut self.0[..]);
        for (column, register) in columns.iter_mut().zip(&machine.registers) {
            // Most are as the last step had them.
            if column[0].to_array()[0].to_bits() != register[0].to_bits() {
                *column = [f64x2::from_array(*register); WIDTH / 2];
            }
        }
        for block in 0..at.len().div_ceil(WIDTH) {
            let first = block * WIDTH;
            load(&mut columns[POINT], &at[first..]);
            load(&mut columns[SLOPE], &slopes[first..]);
            for (&[old, _], kept) in program.memories.iter().zip(&*memory) {
                load(&mut columns[old], &kept[first..]);
            }
            for &Fused(it, [x, y]) in &program.fused {
                let [a, b, x, y] = [&columns[it.a], &columns[it.b], &columns[x], &columns[y]];
                match it.op {
                    Op::Add => columns[it.result] = from_fn(|i| a[i] * x[i] + b[i] * y[i]),
                    Op::Sub => columns[it.result] = from_fn(|i| a[i] * x[i] - b[i] * y[i]),
                    Op::Mul | Op::Square => {
                        let b = if it.op == Op::Mul { b } else { a };
                        columns[it.result] = from_fn(|i| a[i] * b[i]);
                    }
                    Op::Div => columns[it.result] = from_fn(|i| a[i] / b[i]),
                    Op::Sqrt => columns[it.result] = from_fn(|i| a[i].sqrt()),
                    op => columns[it.result] = apply(op, a, b),
                }
            }
            store(&mut at[first..], &columns[program.result]);
            for (&[_, new], kept) in program.memories.iter().zip(&mut *memory) {
                store(&mut kept[first..], &columns[new]);
            }
        }
    }
}

#[inline]
fn apply(op: Op, a: &Column, b: &Column) -> Column {
    let (mut a, b): (Block, &Block) = (cast(*a), cast_ref(b));
    a.iter_mut().zip(b).for_each(|(a, &b)| *a = op.apply_plainly(*a, b));
    cast(a)
}

/// A short last block leaves the rest of the column as it was. Those results are not stored.
#[inline]
fn load(column: &mut Column, numbers: &[f64]) {
    match numbers.first_chunk::<WIDTH>() {
        Some(block) => {
            let pairs = block.as_chunks().0;
            *column = from_fn(|i| f64x2::from_array(pairs[i]));
        }
        None => cast_mut::<_, Block>(column)[..numbers.len()].copy_from_slice(numbers),
    }
}

#[inline]
fn store(numbers: &mut [f64], column: &Column) {
    match numbers.first_chunk_mut::<WIDTH>() {
        Some(block) => {
            let pairs = block.as_chunks_mut().0;
            pairs.iter_mut().zip(column).for_each(|(to, pair)| *to = pair.to_array());
        }
        None => numbers.copy_from_slice(&cast_ref::<_, Block>(column)[..numbers.len()]),
    }
}
