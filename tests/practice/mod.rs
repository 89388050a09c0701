//! Generated questions, homework, and the formats that they are kept in.

mod class;
mod course;
mod homework;
mod own;
mod questions;
mod recognise;
mod solvers;
mod stored;
