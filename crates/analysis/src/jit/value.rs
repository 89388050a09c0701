//! Arithmetic on the values of generated code. The other operand is a value or a plain number.

use super::emitter::{Instruction, Place, Sink, VECTOR_BYTES, Value, offset};
use super::memory::CONSTANTS_ADDRESS;
use std::ops::{Add, Div, Mul, Sub};

impl<'a> Value<'a> {
    /// Puts one of its vectors on the stack.
    pub fn push(self, vector: u32) {
        let mut code = self.emitter.code();
        match self.place {
            Place::Shared(local) => code.local_get(local.into()),
            Place::Lanes(first) => code.local_get(u32::from(first) + vector),
            Place::Constant(index) => {
                let address = CONSTANTS_ADDRESS + VECTOR_BYTES * u32::from(index);
                code.i32_const(0).v128_load(offset(address))
            }
        };
    }

    pub fn as_constant(self) -> Option<f64> {
        let Place::Constant(index) = self.place else { return None };
        Some(self.emitter.constants.borrow()[usize::from(index)])
    }

    pub fn unary(self, instruction: Instruction<'a>) -> Self {
        self.emitter.apply(instruction, &[self])
    }

    // Inlined at each use, it would add 5 KB to the page's own module.
    #[inline(never)]
    pub fn binary(self, instruction: Instruction<'a>, other: impl Operand<'a>) -> Self {
        self.emitter.apply(instruction, &[self, other.beside(self)])
    }

    pub fn abs(self) -> Self {
        self.unary(Sink::f64x2_abs)
    }

    pub fn sqrt(self) -> Self {
        self.unary(Sink::f64x2_sqrt)
    }

    pub fn less(self, other: impl Operand<'a>) -> Self {
        self.binary(Sink::f64x2_lt, other)
    }

    pub fn and(self, other: impl Operand<'a>) -> Self {
        self.binary(Sink::v128_and, other)
    }

    pub fn or(self, other: Self) -> Self {
        self.binary(Sink::v128_or, other)
    }

    /// A mask. x − x is NaN unless x is finite, and only NaN differs from itself.
    pub fn is_not_finite(self) -> Self {
        let zero = self.binary(Sink::f64x2_sub, self);
        zero.binary(Sink::f64x2_ne, zero)
    }

    /// `chosen` where this mask is set.
    pub fn select(self, chosen: Self, otherwise: Self) -> Self {
        self.emitter.apply(Sink::v128_bitselect, &[chosen, otherwise, self])
    }

    /// Puts on the stack whether this mask is set in any lane.
    pub fn push_any(self) {
        self.push(0);
        for vector in 1..self.emitter.width {
            self.push(vector);
            self.emitter.code().v128_or();
        }
        self.emitter.code().v128_any_true();
    }

    /// Assigns to this variable.
    pub fn set(self, value: Self) {
        if self.place == value.place {
            return;
        }
        let Place::Lanes(first) = self.place else { unreachable!("only variables are assigned") };
        for vector in 0..self.emitter.width {
            value.push(vector);
            self.emitter.code().local_set(u32::from(first) + vector);
        }
    }
}

/// A value, or a number that becomes a constant in the same code as `other`.
pub trait Operand<'a> {
    fn beside(self, other: Value<'a>) -> Value<'a>;
}

impl<'a> Operand<'a> for f64 {
    fn beside(self, other: Value<'a>) -> Value<'a> {
        other.emitter.constant(self)
    }
}

impl<'a> Operand<'a> for Value<'a> {
    fn beside(self, _: Self) -> Self {
        self
    }
}

impl<'a, T: Operand<'a>> Add<T> for Value<'a> {
    type Output = Self;
    fn add(self, other: T) -> Self {
        self.binary(Sink::f64x2_add, other)
    }
}

impl<'a, T: Operand<'a>> Sub<T> for Value<'a> {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        self.binary(Sink::f64x2_sub, other)
    }
}

impl<'a, T: Operand<'a>> Mul<T> for Value<'a> {
    type Output = Self;
    fn mul(self, other: T) -> Self {
        self.binary(Sink::f64x2_mul, other)
    }
}

impl<'a, T: Operand<'a>> Div<T> for Value<'a> {
    type Output = Self;
    fn div(self, other: T) -> Self {
        self.binary(Sink::f64x2_div, other)
    }
}

impl optim::Number for Value<'_> {}
