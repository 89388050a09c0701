use super::problem;
use formula::Objective;

/// Each g at (3, 5), and whether it is an equality.
fn read(text: &str) -> Vec<(f64, bool)> {
    let feasible = problem("x y", text).1;
    feasible.constraints.iter().map(|it| (it.g.value(&[3.0, 5.0]), it.is_equality())).collect()
}

#[test]
fn every_spelling_gives_the_same_g() {
    for text in [
        "x + y >= 2",
        "x+y≥2",
        "x + y => 2;",
        "2 <= x + y",
        "2 ⩽ x+y",
        r"$x + y \geq 2$",
        r"x + y \ge 2",
        r"2 \leqslant \left(x + y\right)",
        r"x + y \; \ge \; 2",
        "s.t. x + y ≥ 2.",
        "Subject to x + y ≥ 2,",
        "ｘ＋ｙ＞＝２",
    ] {
        assert_eq!(read(text), [(-6.0, false)], "{text}");
    }
    assert_eq!(read("x^2 + y^2 == 4"), [(30.0, true)]);
    assert_eq!(read("|x| + |y| <= 1"), [(7.0, false)]);
    assert_eq!(read("max(x, y) <= 1, min(x,y) >= 1"), [(4.0, false), (-2.0, false)]);
    assert_eq!(read("sin(0) + x <= 1"), [(2.0, false)]);
}

#[test]
fn chains_and_lists_give_a_constraint_for_each_sign() {
    let box_sides = [-3.0, 2.0, -5.0, 4.0].map(|g| (g, false));
    for parting in [";", ", ", ",", "\n", " and ", " && ", " ∧ ", r" \\ ", r" \quad "] {
        assert_eq!(read(&format!("0 <= x <= 1{parting}0 <= y <= 1")), box_sides, "{parting}");
    }
    assert_eq!(read("1 >= x >= 0"), [(2.0, false), (-3.0, false)]);
    assert_eq!(read("x, y ≥ 0"), [(-3.0, false), (-5.0, false)]);
    assert_eq!(read("x = y = 1"), [(-2.0, true), (4.0, true)]);
    assert_eq!(read(" ; "), []);
    for text in ["(x >= 0) and (y >= 0)", "{x >= 0, y >= 0}", "subject to: (x) >= (0); [y >= 0]"] {
        assert_eq!(read(text), read("x, y >= 0"), "{text}");
    }
    assert_eq!(read("x <= x - y + sin x <= 1; 1 <= x^2 + 2 y^2 <= 4").len(), 4);
}

#[test]
fn a_mistake_is_named_and_placed() {
    let many = ["x <= 1"; 20].join(";") + "; y <= 2";
    for (text, place, words) in [
        ("x + y > 2", ">", "strict"),
        ("x >= 0; y != 1", "!=", "leave out"),
        ("x in [0, 1]", "in", "interval"),
        ("x <= 0 or x >= 1", "or", "together"),
        ("x >= 0; x + y", "x + y", "compares two sides"),
        ("x >=", ">=", "each side"),
        ("x <= 0,5", "5", "decimal"),
        ("0,5 <= x", "0", "decimal"),
        ("0 <= x >= 1", "0 <= x >= 1", "one way"),
        ("0 <= x, y <= 1", "0 <= x, y <= 1", "both sides"),
        ("x ≥ 0; sqr(y) <= 1", "sqr", "sqrt"),
        ("x + y >= 2 x >= 0", "2 x", "two constraints"),
        ("x >= 2 & y >= 1", "2 & y", "two constraints"),
        ("x >= 1 -y >= 0", "1 -y", "two constraints"),
        ("x >= -inf", "inf", "finite"),
        (&many, "y", "limit is 20"),
    ] {
        let objective = Objective::parse("x y", None).unwrap();
        let error = objective.sharing_letters(text, &|_, _| None).expect_err(text);
        let units: Vec<u16> = text.encode_utf16().collect();
        let marked = String::from_utf16_lossy(&units[error.span[0]..error.span[1]]);
        assert!(
            marked.trim() == place && error.message.contains(words),
            "{text}: {marked}: {error}"
        );
    }
    assert_eq!(read(&["0 <= x <= 1"; 20].join(";")).len(), 40);
}
