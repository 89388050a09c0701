//! Verdicts and zones.

mod audit;
mod contradictions;
mod plain;
mod properties;
mod rules;
mod stories;
pub mod support;
mod zones;
