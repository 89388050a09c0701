//! Numbers as a person writes them.

use math::number::{exact, short};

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
