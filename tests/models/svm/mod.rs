//! The SVM solver against exact answers, its own certificates and an independent solver.

mod certificate;
mod examples;
mod hulls;
mod margins;
mod properties;
