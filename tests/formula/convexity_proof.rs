//! What is proved about a formula from its form.

use formula::Objective;

fn assert_split(property: fn(&Objective) -> bool, holds: &[&str], fails: &[&str]) {
    for (texts, expected) in [(holds, true), (fails, false)] {
        for text in texts {
            assert_eq!(property(&Objective::parse(text, None).unwrap()), expected, "{text}");
        }
    }
}

#[test]
fn composition_rules_prove_convexity() {
    assert_split(
        Objective::is_convex_by_rules,
        &[
            "7",
            "2x - y/3",
            "(x - 2y)^6 + e^-x",
            "log(1 + exp(-2w - b)) + 0.05w^2",
            "-ln(sigmoid(w))",
            "max(0, 1 - x, y^2)^2",
            "|x - 3|^1.5 + relu(y)",
            "exp(x^2 + y^2)/2",
            "ln(e^x + e^y + 1)",
            "sqrt(1 + x^2 + y^2)",
            "cosh(x) + 0.5^x - min(x, y)",
        ],
        &[
            "x^3",
            "-x^2",
            "xy",
            "(x^2 - 1)^2",
            "||x| - 1|",
            "exp(-x^2)",
            "sqrt|x|",
            "ln(1 + x^2)",
            "min(x^2, 1)",
            "x^2/-2",
            "1/x^2",
            "-ln(x)",
            "x^1.5",
            "sigmoid(x)",
            "x^2 + 0 ln(x)",
        ],
    );
}

#[test]
fn polynomials_have_a_degree() {
    for (text, degree) in [
        ("sin(1)", Some(0)),
        ("(w - 3)^2/pi", Some(2)),
        ("|x|^2", Some(2)),
        ("x^(1 + 2) y", Some(4)),
        ("1/x", None),
        ("x^1.5", None),
        ("x^-2", None),
        ("2^x", None),
        ("x/0", None),
        ("(x^100000)^100000", None),
    ] {
        assert_eq!(Objective::parse(text, None).unwrap().degree(), degree, "{text}");
    }
}

#[test]
fn poles_and_domains_are_ruled_out_by_bounds() {
    let total =
        ["1/(1 + x^2)", "x/(2 + sin x)", "ln(e^x + e^y)", "sqrt(x^2 + y^2)", "2^x", "1/cosh x"];
    let poles = ["1/(x - 0.3)", "|x|/x", "tan x", "ln(x^2 + y^2)", "1/(1 + sin x)", "x^-2"];
    assert_split(Objective::may_jump, &poles, &total);
    assert_split(Objective::is_total, &total, &poles);
    assert_split(Objective::is_total, &["asin(sin x)"], &["sqrt(x)", "asin(x)", "x^y"]);
    assert_split(Objective::has_kinks, &["|x|", "hypot(x, y)"], &["|x|^2", "sqrt(1 + x^2)"]);
}
