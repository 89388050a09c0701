//! WebAssembly's own elementary functions, for a native build.
//!
//! Rust's library for WebAssembly is the crate libm, and a platform's may differ from it in the
//! last digit. A chaotic run makes much of that, and the build checks a lesson's runs natively.

use super::op::Op;

/// None for an operator that rounds alike everywhere.
pub fn apply(op: Op, a: f64, b: f64) -> Option<f64> {
    Some(match op {
        Op::Pow => libm::pow(a, b),
        Op::Cbrt => libm::cbrt(a),
        Op::Exp => libm::exp(a),
        Op::Expm1 => libm::expm1(a),
        Op::Ln => libm::log(a),
        Op::Ln1p => libm::log1p(a),
        Op::Sin => libm::sin(a),
        Op::Cos => libm::cos(a),
        Op::Tan => libm::tan(a),
        Op::Asin => libm::asin(a),
        Op::Acos => libm::acos(a),
        Op::Atan => libm::atan(a),
        Op::Sinh => libm::sinh(a),
        Op::Cosh => libm::cosh(a),
        Op::Tanh => libm::tanh(a),
        Op::Asinh => libm::asinh(a),
        Op::Acosh if a < 1.0 => f64::NAN,
        Op::Acosh => libm::acosh(a),
        // The standard library has its own formula for this one.
        Op::Atanh => 0.5 * libm::log1p(2.0 * a / (1.0 - a)),
        Op::Sech2 => {
            let small = libm::exp(-2.0 * a.abs());
            4.0 * small / ((1.0 + small) * (1.0 + small))
        }
        Op::Sigmoid => {
            let small = libm::exp(-a.abs());
            (if a < 0.0 { small } else { 1.0 }) / (1.0 + small)
        }
        Op::Softplus => a.max(0.0) + libm::log1p(libm::exp(-a.abs())),
        _ => return None,
    })
}
