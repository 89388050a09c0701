//! Downhill without its `full` feature, under another name so that both modules can be built.

extern crate downhill;
