//! The shape of an objective, apart from any run on it.
