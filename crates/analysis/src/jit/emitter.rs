//! Writes vector code one operation at a time.
//!
//! Each operation is written out for several f64x2 vectors in turn. Their chains of results are
//! independent, so the processor works on one while it waits for another.

use optim::Arithmetic;
use wasm_encoder::{InstructionSink, MemArg, MemArgTarget};

pub const VECTOR_BYTES: u32 = 16;

/// A number in every lane, or a mask with all of a lane's bits set or clear.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Constant(f64),
    /// One local that serves every vector.
    Shared(u32),
    /// The first of a row of locals, one for each vector.
    Lanes(u32),
}

/// A WebAssembly instruction without immediates, such as `Sink::f64x2_add`.
pub type Instruction<'a> = for<'s> fn(&'s mut Sink<'a>) -> &'s mut Sink<'a>;
pub type Sink<'a> = InstructionSink<'a>;

pub struct Emitter<'a> {
    pub code: Sink<'a>,
    /// How many vectors are interleaved.
    pub width: u32,
    /// Read from memory, since engines rebuild a `v128.const` from its halves at every use.
    pub constants: Vec<f64>,
    constants_address: u32,
    next_local: u32,
    /// One past the last local in use.
    pub local_count: u32,
}

impl<'a> Emitter<'a> {
    pub fn new(code: Sink<'a>, width: u32, first_local: u32, constants_address: u32) -> Self {
        let (next_local, local_count) = (first_local, first_local);
        Self { code, width, constants: Vec::new(), constants_address, next_local, local_count }
    }

    fn reserve(&mut self, count: u32) -> u32 {
        self.next_local += count;
        self.local_count = self.local_count.max(self.next_local);
        self.next_local - count
    }

    /// Locals that [`Self::assign`] can change.
    pub fn variable(&mut self, initial: Value) -> Value {
        self.each(&mut |it, vector| it.get(initial, vector))
    }

    /// Takes the vector on top of the stack as the value of every vector.
    pub fn share(&mut self) -> Value {
        let local = self.reserve(1);
        self.code.local_set(local);
        Value::Shared(local)
    }

    /// Puts one of a value's vectors on the stack.
    pub fn get(&mut self, value: Value, vector: u32) {
        match value {
            Value::Shared(local) => self.code.local_get(local),
            Value::Lanes(first) => self.code.local_get(first + vector),
            Value::Constant(number) => {
                let known = self.constants.iter().position(|it| it.to_bits() == number.to_bits());
                let index = known.unwrap_or_else(|| {
                    self.constants.push(number);
                    self.constants.len() - 1
                });
                let address = self.constants_address + VECTOR_BYTES * index as u32;
                self.code.i32_const(0).v128_load(offset(address))
            }
        };
    }

    /// A new value, whose vectors `write` leaves on the stack one by one.
    pub fn each(&mut self, write: &mut dyn FnMut(&mut Self, u32)) -> Value {
        let first = self.reserve(self.width);
        for vector in 0..self.width {
            write(self, vector);
            self.code.local_set(first + vector);
        }
        Value::Lanes(first)
    }

    pub fn assign(&mut self, variable: Value, value: Value) {
        if variable == value {
            return;
        }
        let Value::Lanes(first) = variable else { unreachable!("only variables are assigned") };
        for vector in 0..self.width {
            self.get(value, vector);
            self.code.local_set(first + vector);
        }
    }

    pub fn apply(&mut self, instruction: Instruction<'a>, operands: &[Value]) -> Value {
        self.each(&mut |it, vector| {
            operands.iter().for_each(|&operand| it.get(operand, vector));
            instruction(&mut it.code);
        })
    }

    /// `variable` becomes `instruction(variable, operand)`.
    pub fn update(&mut self, variable: Value, instruction: Instruction<'a>, operand: Value) {
        let result = self.apply(instruction, &[variable, operand]);
        self.assign(variable, result);
    }

    /// The result of `write`, whose other locals are free for use again afterwards.
    pub fn scoped(&mut self, write: &mut dyn FnMut(&mut Self) -> Value) -> Value {
        let result = Value::Lanes(self.reserve(self.width));
        let first_free = self.next_local;
        let value = write(self);
        self.assign(result, value);
        self.next_local = first_free;
        result
    }

    pub fn abs(&mut self, a: Value) -> Value {
        self.apply(Sink::f64x2_abs, &[a])
    }

    pub fn less(&mut self, a: Value, b: Value) -> Value {
        self.apply(Sink::f64x2_lt, &[a, b])
    }

    pub fn select(&mut self, mask: Value, chosen: Value, otherwise: Value) -> Value {
        self.apply(Sink::v128_bitselect, &[chosen, otherwise, mask])
    }

    /// Puts on the stack whether a mask is set in any lane.
    pub fn any(&mut self, mask: Value) {
        self.get(mask, 0);
        for vector in 1..self.width {
            self.get(mask, vector);
            self.code.v128_or();
        }
        self.code.v128_any_true();
    }
}

pub fn offset(bytes: u32) -> MemArg {
    MemArg { offset: bytes.into(), align: 3, target: MemArgTarget::Memory(0), ordering: None }
}

impl Arithmetic for Emitter<'_> {
    type Number = Value;

    fn constant(&mut self, value: f64) -> Value {
        Value::Constant(value)
    }

    fn add(&mut self, a: Value, b: Value) -> Value {
        self.apply(Sink::f64x2_add, &[a, b])
    }

    fn sub(&mut self, a: Value, b: Value) -> Value {
        self.apply(Sink::f64x2_sub, &[a, b])
    }

    fn mul(&mut self, a: Value, b: Value) -> Value {
        self.apply(Sink::f64x2_mul, &[a, b])
    }

    fn div(&mut self, a: Value, b: Value) -> Value {
        self.apply(Sink::f64x2_div, &[a, b])
    }

    fn sqrt(&mut self, a: Value) -> Value {
        self.apply(Sink::f64x2_sqrt, &[a])
    }
}
