//! The WebAssembly module. It is a program and not a `cdylib`, since Cargo does not optimise a
//! library across crates.

#[cfg(target_arch = "wasm32")]
mod web;

fn main() {}
