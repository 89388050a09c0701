//! Names of variables: their parts, their order and their look.

const GREEK: &[(&str, &str)] = &[
    ("alpha", "α"),
    ("beta", "β"),
    ("gamma", "γ"),
    ("delta", "δ"),
    ("epsilon", "ε"),
    ("zeta", "ζ"),
    ("eta", "η"),
    ("theta", "θ"),
    ("kappa", "κ"),
    ("lambda", "λ"),
    ("mu", "μ"),
    ("nu", "ν"),
    ("xi", "ξ"),
    ("pi", "π"),
    ("rho", "ρ"),
    ("sigma", "σ"),
    ("tau", "τ"),
    ("phi", "φ"),
    ("chi", "χ"),
    ("psi", "ψ"),
    ("omega", "ω"),
    ("Delta", "Δ"),
    ("Theta", "Θ"),
    ("Phi", "Φ"),
    ("Omega", "Ω"),
];

pub fn greek_names() -> impl Iterator<Item = &'static str> {
    GREEK.iter().map(|entry| entry.0)
}

pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'α'..='ω' | 'Α'..='Ρ' | 'Σ'..='Ω')
}

/// The base, with a Greek name as its letter, and the subscript: `theta_1` is θ and 1.
pub fn parts(name: &str) -> (&str, &str) {
    let digits = || name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (base, subscript) = name.split_once('_').unwrap_or_else(digits);
    (GREEK.iter().find(|entry| entry.0 == base).map_or(base, |entry| entry.1), subscript)
}

/// `w1` and `w_1` are, and so are `theta` and `θ`.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a == b || parts(a) == parts(b)
}

/// A name in plain Unicode: `w1` is w₁ and `theta` is θ.
pub fn name_text(name: &str) -> String {
    let (base, subscript) = parts(name);
    if subscript == "hat" && base.chars().count() == 1 {
        return format!("{base}\u{302}");
    }
    let lower = |c: char| char::from_u32('₀' as u32 + c.to_digit(10)?);
    match subscript.chars().map(lower).collect::<Option<String>>() {
        Some(digits) => format!("{base}{digits}"),
        None => format!("{base}_{subscript}"),
    }
}

/// A name with any Greek letter spelt out: β1 is beta1.
pub fn name_spelt(name: &str) -> String {
    let spelt =
        GREEK.iter().find_map(|(word, letter)| Some([word, name.strip_prefix(letter)?].concat()));
    spelt.unwrap_or(name.into())
}

/// A name as one MathML element.
pub fn name_mathml(name: &str) -> String {
    let (base, subscript) = parts(name);
    let tag = if subscript.bytes().all(|c| c.is_ascii_digit()) { "mn" } else { "mi" };
    match subscript {
        "" => ["<mi>", &escaped(base), "</mi>"].concat(),
        _ => {
            format!("<msub><mi>{}</mi><{tag}>{}</{tag}></msub>", escaped(base), escaped(subscript))
        }
    }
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
pub fn arrange(names: &[String]) -> Vec<String> {
    let has_weights = names.iter().any(|name| parts(name).0.eq_ignore_ascii_case("w"));
    let mut keys = Vec::new();
    for name in names {
        let subscript = parts(name).1;
        let base = name[..name.len() - subscript.len()].trim_end_matches('_').to_ascii_lowercase();
        let base = if has_weights && base == "b" { "w~".into() } else { base };
        let key = (base, subscript.len(), subscript, name);
        keys.insert(keys.partition_point(|earlier| *earlier < key), key);
    }
    keys.iter().map(|(.., name)| name.to_string()).collect()
}
