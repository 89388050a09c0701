//! Compiled runs.

mod runs;
