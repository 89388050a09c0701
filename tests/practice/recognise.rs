use downhill::practice::recognise;
use math::number::round_to;
use std::f64::consts::SQRT_2;

const CLOSE: &str =
    "That is close. Give three significant digits, correctly rounded, or the exact value.";

#[test]
fn a_number_may_be_written_in_any_usual_way() {
    for typed in ["2.2", "11/5", "2,2", " 2.20 ", "w = 2.2", "1 + 0.2*6", "+2.2"] {
        assert_eq!(recognise(typed, &[2.2, -0.2]), Ok(Some(0)), "{typed}");
    }
    assert_eq!(recognise("−0,2", &[2.2, -0.2]), Ok(Some(1)));
    assert!(recognise("two", &[2.0]).is_err());
}

#[test]
fn a_mixed_number_is_a_sum_and_a_product_stays_one() {
    for (typed, value) in [
        ("-6\\frac{1}{5}", -6.2),
        ("$−6\\,\\dfrac{1}{5}$", -6.2),
        ("w = -6 1/5", -6.2),
        ("- 6 1 / 5", -6.2),
        ("2\\frac15", 2.2),
        ("1¼", 1.25),
        ("-1 ½", -1.5),
        ("3 6/25", 3.24),
        ("61/5", 12.2),
        ("6 - 1/5", 5.8),
        ("6(1/5)", 1.2),
        ("6*1/5", 1.2),
        ("-\\frac{1}{5}", -0.2),
        ("2²", 4.0),
    ] {
        assert_eq!(recognise(typed, &[value]), Ok(Some(0)), "{typed}");
    }
}

#[test]
fn an_exact_answer_matches_its_own_rounding() {
    let rounded = [round_to(SQRT_2, 9), round_to(1.0 / SQRT_2, 8)];
    for typed in ["sqrt(2)", "√2", "2^0.5", "1.414213562", "1.41"] {
        assert_eq!(recognise(typed, &rounded), Ok(Some(0)), "{typed}");
    }
    assert_eq!(recognise("1/sqrt(2)", &rounded), Ok(Some(1)));
}

#[test]
fn three_digits_are_right_and_fewer_are_close() {
    let (right, close, wrong) = (Ok(Some(0)), Err(CLOSE.to_string()), Ok(None));
    for (typed, number, outcome) in [
        ("34.6", 34.5744, &right),
        ("3.13", 3.125, &right),
        ("0.6666", 2.0 / 3.0, &right),
        ("1.4", SQRT_2, &close),
        ("1.42", SQRT_2, &close),
        ("0.666", 2.0 / 3.0, &close),
        ("-0.66", -2.0 / 3.0, &close),
        ("0.7", 2.0 / 3.0, &close),
        ("35", 34.5744, &close),
        ("w = 3.2", 3.24, &close),
        ("1", SQRT_2, &wrong),
        ("1.5", SQRT_2, &wrong),
        ("-1.4", SQRT_2, &wrong),
        ("2.21", 2.2, &wrong),
        ("13", 12.0, &wrong),
        ("0.01", 0.0, &wrong),
    ] {
        assert_eq!(&recognise(typed, &[number]), outcome, "{typed}");
    }
    assert_eq!(recognise("3.2", &[3.24, 3.2]), Ok(Some(1)));
}
