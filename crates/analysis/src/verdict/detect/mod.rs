//! The kinds of evidence for where a run ends. `driver.rs` has the order in which they are sought.

pub mod breakdown;
pub mod closed_form;
pub mod cycle;
pub mod escape;
pub mod fixed_point;
pub mod halt;
pub mod jitter;
pub mod kink;
pub mod leap;
pub mod newton;
pub mod threshold;
pub mod wander;

use super::arrival::arrival;
use super::finding::{Approach, Doubt, Finding, Limit, Onset, Place};
use super::ground::bounds::{Bounds, repeats};
use super::ground::model::{Mode, Model, PULL_ROUNDING};
use super::ground::slope::{Descent, arm, stride};
use super::ground::{self, ray};
use super::journey::{Journey, OPENING};
use super::phase::Phase;
use super::recurrence::Recurrence;
use super::response::Response;
