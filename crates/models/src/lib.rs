//! What is fitted to data: lines, curves and support vector machines.

pub mod least_squares;
pub mod regression;
pub mod scaling;
pub mod svm;
