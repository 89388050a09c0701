//! Reading, printing and differentiating formulas.

mod convexity_proof;
mod derivatives;
mod properties;
mod reading;
