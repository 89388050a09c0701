//! Numbers as a person writes them.

use math::number::{exact, read, short};

#[test]
fn reads_as_a_person_writes() {
    for (value, text) in [
        (0.6000000000000001, "0.6"),
        (-6.0, "−6"),
        (-0.0, "0"),
        (107970.0, "107970"),
        (9.99996, "10"),
        (1.5e-7, "1.5 × 10⁻⁷"),
        (1e12, "10¹²"),
        (f64::NAN, "undefined"),
    ] {
        assert_eq!(short(value), text);
    }
}

#[test]
fn exact_text_reads_back() {
    for value in [0.1 + 0.2, 1e-300, -2.5e20, 2.0 / 3.4270509831248424] {
        assert_eq!(exact(value).parse::<f64>(), Ok(value));
    }
}

#[test]
fn a_decimal_reads_as_the_standard_library_reads_it() {
    let odd =
        ["", ".", "1.", ".5", "+1", "-0", "1e", "e1", "1E+2", " 1", "1_0", "0x1", "1e999", "inf"];
    let hard = ["9007199254740993", "2.4703282292062328e-324", "1.7976931348623158e308"];
    let long = format!("9007199254740993.{}1", "0".repeat(800));
    let spread = (1..20_000u64).map(|it| f64::from_bits(it.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let written =
        spread.filter(|it| it.is_finite()).flat_map(|it| [format!("{it:e}"), format!("{it:.24e}")]);
    for text in odd.into_iter().chain(hard).map(String::from).chain([long]).chain(written) {
        let [ours, theirs] = [read(&text), text.parse().ok()];
        assert_eq!(ours.map(f64::to_bits), theirs.map(f64::to_bits), "{text}");
    }
}
