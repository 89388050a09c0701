//! Numbers as a person writes and types them.

use lexical_parse_float::FromLexical;

/// Four significant digits: what a sentence or a label needs.
pub fn short(value: f64) -> String {
    significant(value, 4)
}

/// `value` to `digits` significant digits, with a true minus sign, no trailing zeros, and a power
/// of ten where plain digits would be hard to count. Whole parts under a million are kept whole.
pub fn significant(value: f64, digits: usize) -> String {
    if value.is_nan() {
        return "undefined".into();
    }
    if value == 0.0 {
        return "0".into();
    }
    let sign = if value < 0.0 { "−" } else { "" };
    if value.is_infinite() {
        return format!("{sign}∞");
    }
    let (mantissa, exponent) = scientific(value.abs(), digits);
    if (-4..digits.max(6) as i32).contains(&exponent) {
        let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
        let plain = format!("{:.decimals$}", value.abs());
        return format!("{sign}{}", without_trailing_zeros(&plain));
    }
    match without_trailing_zeros(&mantissa) {
        "1" => format!("{sign}10{}", superscript(exponent)),
        mantissa => format!("{sign}{mantissa} × 10{}", superscript(exponent)),
    }
}

/// `3` for one coordinate, `(2, 1)` for several.
pub fn point(coordinates: &[f64]) -> String {
    let parts: Vec<String> = coordinates.iter().map(|&x| short(x)).collect();
    match parts.as_slice() {
        [only] => only.clone(),
        _ => format!("({})", parts.join(", ")),
    }
}

/// The coefficients of a model, in digits that give back its predictions. `reach` is the most that
/// a prediction changes with each, and `spread` is how much the predictions have to tell apart.
/// One that is only the rounding error of the others is 0.
pub fn coefficients(values: &[f64], reach: &[f64], spread: f64) -> Vec<String> {
    let parts = || values.iter().zip(reach).map(|(value, reach)| (*value, *reach));
    let size = parts().fold(spread, |most, (value, reach)| most.max(value.abs() * reach));
    let tolerance = 2e-3 * if spread > 0.0 { spread } else { size };
    let write = |(value, reach): (f64, f64)| {
        let serves = |digits: &usize| (round_to(value, *digits) - value).abs() * reach <= tolerance;
        match value.abs() * reach {
            part if reach > 0.0 && part < tolerance.min(1e-11 * size) => "0".into(),
            _ => significant(value, (4..=15).find(serves).unwrap_or(4)),
        }
    };
    parts().map(write).collect()
}

/// A sum of multiples as a person writes it: `x₁ − 2`, and not `1x₁ + 0x₂ + −2`.
pub fn linear(coefficients: &[String], names: &[&str]) -> String {
    let mut sum = String::new();
    for (written, name) in coefficients.iter().zip(names).filter(|term| term.0 != "0") {
        let digits = written.trim_start_matches('−');
        sum += ["", "−", " + ", " − "]
            [2 * usize::from(!sum.is_empty()) + usize::from(digits != written)];
        sum += if digits == "1" && !name.is_empty() { "" } else { digits };
        sum += if digits.contains('×') && !name.is_empty() { " " } else { "" };
        sum += name;
    }
    if sum.is_empty() { "0".into() } else { sum }
}

/// The double nearest to a decimal such as `-1.5e3`. It is what `str::parse` gives, without the
/// 10 KB table of powers that a lesson would have to download.
pub fn read(text: &str) -> Option<f64> {
    f64::from_lexical(text.as_bytes()).ok()
}

/// The double nearest to `value` written with `digits` significant digits.
pub fn round_to(value: f64, digits: usize) -> f64 {
    let decimals = digits.saturating_sub(1);
    read(&format!("{value:.decimals$e}")).unwrap_or(value)
}

/// The shortest text that reads back as the same double, for links and fields.
pub fn exact(value: f64) -> String {
    if value == 0.0 {
        "0".into()
    } else if (1e-5..1e7).contains(&value.abs())
        || value.abs() >= 1.0 && format!("{value}").len() <= format!("{value:e}").len()
    {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

pub fn superscript(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    exponent.to_string().chars().map(raise).collect()
}

fn scientific(magnitude: f64, digits: usize) -> (String, i32) {
    let decimals = digits.saturating_sub(1);
    let text = format!("{magnitude:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}

fn without_trailing_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}
