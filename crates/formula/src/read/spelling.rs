//! Guesses at the function that a wrong name was meant to be.

use crate::function::FUNCTIONS;

/// Names from other languages and textbooks, and what to write for them.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("sqr", "sqrt"),
    ("root", "sqrt"),
    ("lg", "log10"),
    ("ld", "log2"),
    ("In", "ln"),
    ("tg", "tan"),
    ("ctg", "cot"),
    ("arctg", "atan"),
    ("sh", "sinh"),
    ("ch", "cosh"),
    ("th", "tanh"),
    ("sen", "sin"),
    ("cosine", "cos"),
    ("cosec", "csc"),
    ("tangent", "tan"),
    ("sig", "sigmoid"),
    ("norm", "hypot"),
];

/// Functions that jump, and so give gradient descent nothing to follow.
const STEPPED: &[&str] = &["sign", "sgn", "floor", "ceil", "round", "mod", "step", "heaviside"];

/// Names that act on vectors, in NumPy or in LaTeX.
const OF_VECTORS: &[&str] = &["dot", "sum", "mean", "linalg", "vec", "top"];

/// Whether `word` is a function's name somewhere else.
pub fn is_foreign_function(word: &str) -> bool {
    STEPPED.contains(&word) || OTHER_NAMES.iter().any(|entry| entry.0 == word)
}

pub fn nearest_function(word: &str) -> Option<&'static str> {
    if let Some(entry) = OTHER_NAMES.iter().find(|entry| entry.0 == word) {
        return Some(entry.1);
    }
    let word = word.to_ascii_lowercase();
    let within = |slips| {
        let mut names = FUNCTIONS.iter().map(|entry| entry.0);
        names.find(|name| is_within(word.as_bytes(), name.as_bytes(), slips))
    };
    within(1).or_else(|| within(if word.len() > 5 { 2 } else { 0 }))
}

/// Whether so many slips turn `a` into `b`. A slip adds, drops or changes a letter, or swaps two.
fn is_within(a: &[u8], b: &[u8], slips: usize) -> bool {
    let shared = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[shared..], &b[shared..]);
    if a.is_empty() || b.is_empty() || slips == 0 {
        return a.len().max(b.len()) <= slips;
    }
    let swapped = a.get(1) == b.first() && b.get(1) == a.first();
    let after = |i: usize, j: usize| is_within(&a[i..], &b[j..], slips - 1);
    after(1, 1) || after(1, 0) || after(0, 1) || swapped && after(2, 2)
}

/// What to say after a name that acts on vectors.
pub fn vector_advice(word: &str) -> Option<&'static str> {
    let advice = "is not available: variables are single numbers. Write the terms out.";
    OF_VECTORS.contains(&word).then_some(advice)
}

pub fn unknown_function(word: &str) -> String {
    if let Some(advice) = vector_advice(word) {
        return format!("“{word}” {advice}");
    }
    if STEPPED.contains(&word) {
        return format!(
            "“{word}” is not available: it moves in jumps, which have no slope to follow."
        );
    }
    let advice = match nearest_function(word).filter(|_| word.len() > 1) {
        Some(name) => format!("Did you mean {name}?"),
        None => {
            "Some that work are sin, cos, tan, exp, ln, sqrt, abs, min, max and sigmoid.".into()
        }
    };
    format!("“{word}” is not a known function. {advice}")
}
