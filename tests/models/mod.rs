//! Fits to data.

mod kernel;
mod least_squares;
mod regression;
mod svm;
