//! The operators of the graph. Each is given its value here, once, for every evaluator.

/// An operator with one operand ignores its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Min,
    Max,
    Neg,
    Square,
    Sqrt,
    Cbrt,
    Abs,
    Relu,
    /// The slope of `Abs`.
    Sign,
    /// The slope of `Relu`.
    Step,
    Floor,
    Exp,
    Expm1,
    Ln,
    Ln1p,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    /// sech², the slope of `Tanh`. Written 1 − tanh², it would round to 0 from 19 on.
    Sech2,
    Asinh,
    Acosh,
    Atanh,
    Sigmoid,
    Softplus,
}

impl Op {
    pub fn is_binary(self) -> bool {
        use Op::*;
        matches!(self, Add | Sub | Mul | Div | Pow | Min | Max)
    }

    /// The value for finite operands. A result that is not finite asks for a closer look, which is
    /// why `Sign` and `Step` are NaN at 0, and why an operand that may have underflowed is refused
    /// by the operators that would magnify its lost digits.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / unless_tiny(b),
            Self::Neg => -a,
            Self::Square => a * a,
            Self::Sqrt => unless_tiny(a).sqrt(),
            Self::Abs => a.abs(),
            _ => self.apply_out_of_line(a, b),
        }
    }

    /// The slopes of its result in its two operands.
    pub fn slopes(self, a: f64, b: f64) -> [f64; 2] {
        crate::derivative::partials(self, a, b, self.apply(a, b), |value| value)
    }

    /// As IEEE 754 has it, for arithmetic that gets no closer look. The sign of 0 is 0. It rounds
    /// alike on every machine.
    pub fn apply_plainly(self, a: f64, b: f64) -> f64 {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(value) = super::portable::apply(self, a, b) {
            return value;
        }
        match self {
            Self::Div => a / b,
            Self::Sqrt => a.sqrt(),
            Self::Pow => a.powf(b),
            Self::Cbrt => a.cbrt(),
            Self::Ln => a.ln(),
            Self::Sign if a != 0.0 => a.signum(),
            Self::Sign => 0.0,
            _ => self.apply(a, b),
        }
    }

    #[inline(never)]
    fn apply_out_of_line(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Pow => unless_tiny(a).powf(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Cbrt => unless_tiny(a).cbrt(),
            Self::Relu => a.max(0.0),
            Self::Sign => a / a.abs(),
            Self::Step => a.max(0.0) / a.abs(),
            Self::Floor => a.floor(),
            Self::Exp => a.exp(),
            Self::Expm1 => a.exp_m1(),
            Self::Ln => unless_tiny(a).ln(),
            Self::Ln1p => a.ln_1p(),
            Self::Sin => a.sin(),
            Self::Cos => a.cos(),
            Self::Tan => a.tan(),
            Self::Asin => a.asin(),
            Self::Acos => a.acos(),
            Self::Atan => a.atan(),
            Self::Sinh => a.sinh(),
            Self::Cosh => a.cosh(),
            Self::Tanh => a.tanh(),
            Self::Sech2 => {
                let small = (-2.0 * a.abs()).exp();
                4.0 * small / ((1.0 + small) * (1.0 + small))
            }
            Self::Asinh => a.asinh(),
            Self::Acosh => a.acosh(),
            Self::Atanh => a.atanh(),
            Self::Sigmoid => {
                let small = (-a.abs()).exp();
                (if a < 0.0 { small } else { 1.0 }) / (1.0 + small)
            }
            Self::Softplus => a.max(0.0) + (-a.abs()).exp().ln_1p(),
            _ => self.apply(a, b),
        }
    }
}

#[inline(always)]
fn unless_tiny(a: f64) -> f64 {
    if a.abs() < f64::MIN_POSITIVE { f64::NAN } else { a }
}

/// Anything in which the operators can be carried out: a kind of number, or a term of the graph.
pub trait Scalar: Copy {
    fn apply(op: Op, a: Self, b: Self) -> Self;

    /// Applies an operator with one operand.
    fn map(self, op: Op) -> Self {
        Self::apply(op, self, self)
    }

    fn add(self, other: Self) -> Self {
        Self::apply(Op::Add, self, other)
    }

    fn sub(self, other: Self) -> Self {
        Self::apply(Op::Sub, self, other)
    }

    fn mul(self, other: Self) -> Self {
        Self::apply(Op::Mul, self, other)
    }

    fn div(self, other: Self) -> Self {
        Self::apply(Op::Div, self, other)
    }
}

impl Scalar for f64 {
    #[inline(always)]
    fn apply(op: Op, a: f64, b: f64) -> f64 {
        op.apply(a, b)
    }
}
