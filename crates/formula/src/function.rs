//! The functions that can be typed, under all their spellings.

use super::op::Op;

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    /// One operator of the graph. `Min` and `Max` take any number of arguments.
    Direct(Op),
    /// One over an operator, as sec is one over cos.
    Reciprocal(Op),
    /// Natural, unless a base comes as the second argument.
    Log,
    LogBase(u8),
    Hypot,
}

use Function::{Direct, Hypot, Log, LogBase, Reciprocal};

/// The first spelling of each function is the one that is printed.
pub const FUNCTIONS: &[(&str, Function)] = &[
    ("sin", Direct(Op::Sin)),
    ("cos", Direct(Op::Cos)),
    ("tan", Direct(Op::Tan)),
    ("sqrt", Direct(Op::Sqrt)),
    ("exp", Direct(Op::Exp)),
    ("ln", Direct(Op::Ln)),
    ("log", Log),
    ("abs", Direct(Op::Abs)),
    ("min", Direct(Op::Min)),
    ("max", Direct(Op::Max)),
    ("pow", Direct(Op::Pow)),
    ("sigmoid", Direct(Op::Sigmoid)),
    ("softplus", Direct(Op::Softplus)),
    ("relu", Direct(Op::Relu)),
    ("asin", Direct(Op::Asin)),
    ("acos", Direct(Op::Acos)),
    ("atan", Direct(Op::Atan)),
    ("sinh", Direct(Op::Sinh)),
    ("cosh", Direct(Op::Cosh)),
    ("tanh", Direct(Op::Tanh)),
    ("asinh", Direct(Op::Asinh)),
    ("acosh", Direct(Op::Acosh)),
    ("atanh", Direct(Op::Atanh)),
    ("sec", Reciprocal(Op::Cos)),
    ("csc", Reciprocal(Op::Sin)),
    ("cot", Reciprocal(Op::Tan)),
    ("sech", Reciprocal(Op::Cosh)),
    ("csch", Reciprocal(Op::Sinh)),
    ("coth", Reciprocal(Op::Tanh)),
    ("cbrt", Direct(Op::Cbrt)),
    ("square", Direct(Op::Square)),
    ("hypot", Hypot),
    ("log2", LogBase(2)),
    ("log10", LogBase(10)),
    ("log1p", Direct(Op::Ln1p)),
    ("expm1", Direct(Op::Expm1)),
    ("arcsin", Direct(Op::Asin)),
    ("arccos", Direct(Op::Acos)),
    ("arctan", Direct(Op::Atan)),
    ("arcsinh", Direct(Op::Asinh)),
    ("arccosh", Direct(Op::Acosh)),
    ("arctanh", Direct(Op::Atanh)),
    ("fabs", Direct(Op::Abs)),
    ("absolute", Direct(Op::Abs)),
    ("minimum", Direct(Op::Min)),
    ("maximum", Direct(Op::Max)),
    ("power", Direct(Op::Pow)),
    ("expit", Direct(Op::Sigmoid)),
    ("logistic", Direct(Op::Sigmoid)),
];

/// These jump, so only an update rule or a schedule may use them.
pub const STEPPED_FUNCTIONS: &[(&str, Function)] =
    &[("sign", Direct(Op::Sign)), ("sgn", Direct(Op::Sign)), ("floor", Direct(Op::Floor))];

impl Function {
    /// Capitals are ignored, so `Sin` and `ReLU` are found.
    pub fn named(name: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1)
    }

    pub fn name(self) -> &'static str {
        FUNCTIONS
            .iter()
            .chain(STEPPED_FUNCTIONS)
            .find(|entry| entry.1 == self)
            .map_or("", |entry| entry.0)
    }

    /// The fewest and the most arguments.
    pub fn arity(self) -> (usize, usize) {
        match self {
            Direct(Op::Min | Op::Max) | Hypot => (2, usize::MAX),
            Direct(Op::Pow) => (2, 2),
            Log => (1, 2),
            _ => (1, 1),
        }
    }
}
