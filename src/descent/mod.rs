//! Gradient descent: a run, its verdict, and what each rate does from one start.
