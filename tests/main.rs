//! Every Rust test, in one binary. `cargo test verdict::` runs one folder.

mod constrained;
mod figure;
mod formula;
mod inputs;
mod jit;
mod landscape;
mod math;
mod models;
mod network;
mod optim;
mod practice;
mod site;
mod table;
mod verdict;
