//! Generated questions, homework, and the formats that they are kept in.

mod homework;
mod questions;
mod recognise;
mod solvers;
mod stored;
