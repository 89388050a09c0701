//! Typed formulas, and their exact derivatives.
