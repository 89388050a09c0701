//! Writes vector code one operation at a time.
//!
//! Each operation is written out for several f64x2 vectors in turn. Their chains of results are
//! independent, so the processor works on one while it waits for another.

use std::cell::{Cell, RefCell, RefMut};
use wasm_encoder::{InstructionSink, MemArg, MemArgTarget};

pub const VECTOR_BYTES: u32 = 16;

pub type Sink<'a> = InstructionSink<'a>;
/// A WebAssembly instruction without immediates, such as `Sink::f64x2_add`.
pub type Instruction<'a> = for<'s> fn(&'s mut Sink<'a>) -> &'s mut Sink<'a>;

/// Where the generated code finds an operand. Small, so that a [`Value`] is passed in a register.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// An index into [`Emitter::constants`].
    Constant(u16),
    /// One local that serves every vector.
    Shared(u16),
    /// The first of a row of locals, one for each vector.
    Lanes(u16),
}

/// A number in every lane, or a mask with all of a lane's bits set or clear. Arithmetic on it
/// (`value.rs`) writes the code that will do that arithmetic.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub emitter: &'a Emitter<'a>,
    pub place: Place,
}

pub struct Emitter<'a> {
    code: RefCell<Sink<'a>>,
    /// How many vectors are interleaved.
    pub width: u32,
    /// Read from memory, since engines rebuild a `v128.const` from its halves at every use.
    pub constants: RefCell<Vec<f64>>,
    next_local: Cell<u32>,
    /// One past the last local that was ever in use.
    pub local_count: Cell<u32>,
}

impl<'a> Emitter<'a> {
    pub fn new(body: &'a mut Vec<u8>, width: u32, first_local: u32) -> Self {
        let (next_local, local_count) = (Cell::new(first_local), Cell::new(first_local));
        let (code, constants) = (RefCell::new(Sink::new(body)), RefCell::default());
        Self { code, width, constants, next_local, local_count }
    }

    pub fn code(&self) -> RefMut<'_, Sink<'a>> {
        self.code.borrow_mut()
    }

    fn reserve(&self, count: u32) -> u16 {
        let first = self.next_local.replace(self.next_local.get() + count);
        self.local_count.set(self.local_count.get().max(first + count));
        first.try_into().expect("a recipe is short enough")
    }

    pub fn constant(&'a self, number: f64) -> Value<'a> {
        let mut constants = self.constants.borrow_mut();
        let known = constants.iter().position(|it| it.to_bits() == number.to_bits());
        let index = known.unwrap_or_else(|| {
            constants.push(number);
            constants.len() - 1
        });
        Value { emitter: self, place: Place::Constant(index as u16) }
    }

    /// Locals that [`Value::set`] can change.
    pub fn variable(&'a self, initial: f64) -> Value<'a> {
        self.each(&|vector| self.constant(initial).push(vector))
    }

    /// Takes the vector on top of the stack as the value of every vector.
    pub fn share(&'a self) -> Value<'a> {
        let local = self.reserve(1);
        self.code().local_set(local.into());
        Value { emitter: self, place: Place::Shared(local) }
    }

    /// A new value, whose vectors `write` leaves on the stack one by one.
    pub fn each(&'a self, write: &dyn Fn(u32)) -> Value<'a> {
        let first = self.reserve(self.width);
        for vector in 0..self.width {
            write(vector);
            self.code().local_set(u32::from(first) + vector);
        }
        Value { emitter: self, place: Place::Lanes(first) }
    }

    pub fn apply(&'a self, instruction: Instruction<'a>, operands: &[Value]) -> Value<'a> {
        self.each(&|vector| {
            operands.iter().for_each(|operand| operand.push(vector));
            instruction(&mut self.code());
        })
    }

    /// The result of `write`, whose other locals are free for use again afterwards.
    pub fn scoped(&'a self, write: &dyn Fn() -> Value<'a>) -> Value<'a> {
        let result = Value { emitter: self, place: Place::Lanes(self.reserve(self.width)) };
        let first_free = self.next_local.get();
        result.set(write());
        self.next_local.set(first_free);
        result
    }
}

pub fn offset(bytes: u32) -> MemArg {
    MemArg { offset: bytes.into(), align: 3, target: MemArgTarget::Memory(0), ordering: None }
}
