//! The generated function's integer locals, and its access to what `memory.rs` lays out.

use super::emitter::{Emitter, VECTOR_BYTES, Value, offset};
use super::memory::Header;

/// How far into each plane the block of lanes is, in bytes.
pub const BLOCK: u32 = 0;
pub const STEP: u32 = 1;
pub const STEPS: u32 = 2;
pub const BEFORE_TAIL: u32 = 3;
pub const SKIP_TO: u32 = 4;
pub const PLANE_BYTES: u32 = 5;
/// The block's address in the plane that the function has got to.
const CURSOR: u32 = 6;
pub const INTEGER_LOCALS: u32 = 7;

impl<'a> Emitter<'a> {
    pub fn push_integer(&self, field: Header) {
        self.code().i32_const(0).f64_load(offset(field.address())).i32_trunc_f64_s();
    }

    /// The number of the present iterate, or of one so many ahead.
    pub fn step_number(&'a self, ahead: i32) -> Value<'a> {
        self.code().local_get(STEP).i32_const(ahead).i32_add().f64_convert_i32_s().f64x2_splat();
        self.share()
    }

    /// Puts the cursor in the plane whose address is in `field`.
    pub fn seek(&self, field: Header) {
        self.push_integer(field);
        self.code().local_get(BLOCK).i32_add().local_set(CURSOR);
    }

    pub fn pass_planes(&self, count: usize) {
        self.push_address(count);
        self.code().local_set(CURSOR);
    }

    /// Reads a group's part of a plane, counting planes from the cursor's.
    pub fn load(&'a self, plane: usize, group: u32) -> Value<'a> {
        self.each(&|vector| {
            self.push_address(plane);
            self.code().v128_load(offset((group * self.width + vector) * VECTOR_BYTES));
        })
    }

    pub fn store(&self, plane: usize, group: u32, value: Value) {
        for vector in 0..self.width {
            self.push_address(plane);
            value.push(vector);
            self.code().v128_store(offset((group * self.width + vector) * VECTOR_BYTES));
        }
    }

    fn push_address(&self, plane: usize) {
        self.code().local_get(PLANE_BYTES).i32_const(plane as i32).i32_mul();
        self.code().local_get(CURSOR).i32_add();
    }
}
