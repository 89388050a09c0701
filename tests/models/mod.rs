//! Fits to data.

mod least_squares;
mod regression;
mod svm;
