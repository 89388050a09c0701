//! Questions made from a seed, the checking of answers, homework, and the markup of all three.

pub mod homework;
pub mod kinds;
pub mod marking;
pub mod own;
mod packing;
pub mod progress;
pub mod question;
mod recognise;
pub mod result;
pub mod scorm;
pub mod statistics;
mod typeset;
pub mod view;

pub use recognise::recognise;
