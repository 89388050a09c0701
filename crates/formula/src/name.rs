//! Names of variables: their parts, their order and their look.

const GREEK: &[(&str, char)] = &[
    ("alpha", 'α'),
    ("beta", 'β'),
    ("gamma", 'γ'),
    ("delta", 'δ'),
    ("epsilon", 'ε'),
    ("zeta", 'ζ'),
    ("eta", 'η'),
    ("theta", 'θ'),
    ("kappa", 'κ'),
    ("lambda", 'λ'),
    ("mu", 'μ'),
    ("nu", 'ν'),
    ("xi", 'ξ'),
    ("pi", 'π'),
    ("rho", 'ρ'),
    ("sigma", 'σ'),
    ("tau", 'τ'),
    ("phi", 'φ'),
    ("chi", 'χ'),
    ("psi", 'ψ'),
    ("omega", 'ω'),
    ("Delta", 'Δ'),
    ("Theta", 'Θ'),
    ("Phi", 'Φ'),
    ("Omega", 'Ω'),
];

pub(super) fn greek_names() -> impl Iterator<Item = &'static str> {
    GREEK.iter().map(|entry| entry.0)
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'α'..='ω' | 'Α'..='Ρ' | 'Σ'..='Ω')
}

/// The base, with a Greek name as its letter, and the subscript: `theta_1` is θ and 1.
pub(super) fn parts(name: &str) -> (String, &str) {
    let digits = || name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (base, subscript) = name.split_once('_').unwrap_or_else(digits);
    let letter = GREEK.iter().find(|entry| entry.0 == base);
    (letter.map_or_else(|| base.into(), |entry| entry.1.into()), subscript)
}

/// A name in plain Unicode: `w1` is w₁ and `theta` is θ. Two spellings with the same text here
/// are the same variable.
pub fn name_text(name: &str) -> String {
    let (mut text, subscript) = parts(name);
    let lower = |c: char| char::from_u32('₀' as u32 + c.to_digit(10)?);
    match subscript.chars().map(lower).collect::<Option<String>>() {
        Some(digits) => text += &digits,
        None => text += &format!("_{subscript}"),
    }
    text
}

/// A name as one MathML element.
pub fn name_mathml(name: &str) -> String {
    let (base, subscript) = parts(name);
    let base = format!("<mi>{}</mi>", escaped(&base));
    if subscript.is_empty() {
        return base;
    }
    let tag = if subscript.bytes().all(|c| c.is_ascii_digit()) { "mn" } else { "mi" };
    format!("<msub>{base}<{tag}>{}</{tag}></msub>", escaped(subscript))
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            _ => safe.push(c),
        }
    }
    safe
}

/// Alphabetical order, with w₂ before w₁₀, and a bias b after the weights w.
pub(super) fn arrange(names: &[String]) -> Vec<String> {
    let has_weights = names.iter().any(|name| parts(name).0.eq_ignore_ascii_case("w"));
    let key = |name: &str| {
        let subscript = parts(name).1;
        let mut base =
            name[..name.len() - subscript.len()].trim_end_matches('_').to_ascii_lowercase();
        if has_weights && base == "b" {
            base = "w~".into();
        }
        format!("{base} {subscript:>20} {name}")
    };
    let mut arranged: Vec<String> = Vec::new();
    for name in names {
        let place = arranged.partition_point(|earlier| key(earlier) < key(name));
        arranged.insert(place, name.clone());
    }
    arranged
}
