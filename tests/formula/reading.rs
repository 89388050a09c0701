//! Formulas as people type and paste them.

use formula::{Objective, constant, name_mathml, name_text};
use serde_json::{Value, from_value};

#[test]
fn reference_cases() {
    let file: Value = serde_json::from_str(include_str!("../cases/formulas.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let typed = case["typed"].as_str().unwrap();
        let variables: Vec<String> = from_value(case["variables"].clone()).unwrap();
        for listed in [Some(&variables[..]), None] {
            let parsed = Objective::parse(typed, listed);
            let Some(expected) = case["value"].as_f64() else {
                assert!(parsed.is_err(), "{typed}");
                continue;
            };
            let objective = parsed.unwrap_or_else(|error| panic!("{typed}: {error}"));
            let at: Vec<f64> = from_value(case["at"].clone()).unwrap();
            assert_eq!(objective.variables(), variables, "{typed}");
            assert!((objective.value(&at) - expected).abs() <= 1e-12 * expected.abs(), "{typed}");
        }
    }
}

fn parse(text: &str) -> Objective {
    Objective::parse(text, None).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn assert_readings(rows: &[(&str, &str)]) {
    for (typed, reading) in rows {
        assert_eq!(parse(typed).plain(), *reading, "{typed}");
    }
}

#[test]
fn reads_everyday_shorthand() {
    assert_readings(&[
        ("1/2x", "1/2*x"),
        ("log(x)", "ln(x)"),
        ("xy(1-x-y)", "x*y*(1 - x - y)"),
        ("ax^2+bx+c", "a*x^2 + b*x + c"),
        ("xlnx + xe^x", "x*ln(x) + x*e^x"),
        ("sin 2x", "sin(2*x)"),
        ("sin x cos y", "sin(x)*cos(y)"),
        ("2sin^2x", "2*sin(x)^2"),
        ("cos 2π(x+y)", "cos(2*pi*(x + y))"),
        ("||x|-1|", "abs(abs(x) - 1)"),
        ("|x-2|y||", "abs(x - 2*abs(y))"),
        ("|2|x|-1|", "abs(2*abs(x) - 1)"),
        ("|x|y|z|", "abs(x)*y*abs(z)"),
        ("ln|x|y", "ln(abs(x))*y"),
        ("f(weight) = 2weight", "f(weight) = 2*weight"),
    ]);
}

#[test]
fn reads_pasted_code() {
    assert_readings(&[
        ("lambda x, y: x**2 + np.abs(y)", "x^2 + abs(y)"),
        ("f = lambda w: w[0]**2 + w[1]", "w_0^2 + w_1"),
        ("def f(y, x):\n    return x - y  # loss", "f(y, x) = x - y"),
        ("(x, y) => Math.hypot(x, y);", "hypot(x, y)"),
        ("torch.nn.functional.softplus(x)", "softplus(x)"),
        ("x.pow(2) + (y - 1).abs()", "x^2 + abs(y - 1)"),
        ("np.maximum(0, 1 - x)**np.e", "max(0, 1 - x)^e"),
        ("2.*x.^2", "2*x^2"),
        ("def f(x: float, y: float) -> float:\n    return x*y", "x*y"),
        ("f[x_, y_] := Log[2, x] + Sin[y]", "log(x, 2) + sin(y)"),
    ]);
}

#[test]
fn reads_latex_and_unicode() {
    assert_readings(&[
        (r"\mathcal{L}(\theta) = \frac12\theta^2", "(1/2)*theta^2"),
        (r"J(\theta) = \theta_0 + \theta_{1}", "theta_0 + theta_1"),
        (r"\operatorname{relu}\left(w\right) + \mathrm{e}^{w}", "relu(w) + e^w"),
        (r"\[ \sqrt[3]{x} + \sqrt2x \]", "cbrt(x) + sqrt(2)*x"),
        ("＼sqrt[3]{x}", "cbrt(x)"),
        (r"\frac\pi2 + \frac xy", "pi/2 + x/y"),
        (r"\max\left\{0, x\right\} + \log_{10} x", "max(0, x) + log(x, 10)"),
        (r"\begin{equation} \sigma(wx) \end{equation}", "sigmoid(w*x)"),
        ("х˄2 ➕ у✖\u{FE0F}𝟑 ➖ 𝜽", "x^2 + y*3 - θ"),
        ("½𝑥² + e⁻ʸ", "(1/2)*x^2 + e^(-y)"),
        ("w₁\u{A0}−\u{2009}w_1\u{200B}", "w1 - w1"),
    ]);
}

#[test]
fn a_mistake_is_named_and_pointed_at() {
    for (typed, place, advice) in [
        ("1,5x", "1,5", "1.5"),
        ("sin(1,5x)", "1,5", "1.5"),
        ("sin^-1(x)", "sin^-1", "asin"),
        ("1 + sqr(x)", "sqr", "sqrt"),
        ("𝑥² + § y", "§", "§"),
        ("2(x + 1", "(", "never closed"),
        ("|x + 1", "|", "never closed"),
        ("(x + 1]", "]", "“)”"),
        ("x + * y", "*", "cannot follow"),
        ("(x - 1)2", "2", "^2"),
        ("f(x) = x2", "x2", "x^2"),
        ("f(x) = a x", "a", "variables"),
        ("x^2 + y^2 = 1", "=", "equation"),
        ("y = x + y", "y = ", "equation"),
        ("x:2", ":", "“/”"),
        ("weight^2", "weight", "f(weight) ="),
        ("1e999x", "1e999", "range"),
        ("E^(-x^2)", "E", "Euler"),
        ("3x10^5 w", "3x10", "*10^"),
        ("d/dw (w - 3)^2", "d/dw", "derivatives"),
        (r"\frac{dy}{dx}", r"\frac{dy}{dx", "derivatives"),
        ("x(1)^2 + x(2)^2", "x(1)", "w_1"),
        ("w[i]**2", "w[i]", "w_1"),
        ("x[-1]", "x[-1]", "w_1"),
        ("w^Tw", "w^Tw", "transpose"),
        ("np.dot(w, w)", "np.dot", "single numbers"),
        ("2ж", "ж", "Latin or Greek"),
    ] {
        let error = Objective::parse(typed, None).unwrap_err();
        let units: Vec<u16> = typed.encode_utf16().collect();
        assert_eq!(String::from_utf16_lossy(&units[error.span[0]..error.span[1]]), place);
        assert!(error.message.contains(advice), "{typed}: {error}");
    }
}

#[test]
fn what_only_resembles_other_notation_is_read_as_it_stands() {
    assert_readings(&[
        ("E^2 + E^{-2}", "E^2 + E^(-2)"),
        ("f(E, x) = E^x", "f(E, x) = E^x"),
        ("d1/d2 + x(x - 1) + x(0.5)", "d1/d2 + x*(x - 1) + x*0.5"),
        ("sin(2)x^T + 3*x10^5", "sin(2)*x^T + 3*x10^5"),
        ("log[x, 2]", "log(x, 2)"),
    ]);
}

#[test]
fn a_misspelt_function_is_never_a_product() {
    let mut misspelt: Vec<String> =
        ["sine", "cosine", "tg", "lg", "In", "erf", "sin2", "rt", "f"].map(String::from).into();
    for name in ["sqrt", "exp", "log", "tanh", "abs", "max", "sigmoid", "softplus", "relu"] {
        for place in 0..name.len() - 1 {
            let mut swapped = name.as_bytes().to_vec();
            swapped.swap(place, place + 1);
            misspelt.push(String::from_utf8(swapped).unwrap());
            misspelt.push(format!("{}{}", &name[..place], &name[place + 1..]));
            misspelt.push(format!("{}{}", &name[..=place], &name[place..]));
        }
    }
    for word in misspelt {
        assert!(Objective::parse(&format!("{word}(x)"), None).is_err(), "{word}");
    }
}

#[test]
fn variables_come_in_order() {
    assert_eq!(parse("b + w2 + w1").variables(), ["w1", "w2", "b"]);
    assert_eq!(parse("x10 + x2 + a").variables(), ["a", "x2", "x10"]);
    assert_eq!(parse("7").dimension(), 0);
    let headed = parse("J(y, x) = x");
    assert_eq!((headed.name(), headed.variables()), (Some("J"), &["y", "x"].map(String::from)[..]));
    let listed = |names: [&str; 2]| Objective::parse("w₁ lr", Some(&names.map(String::from)));
    assert_eq!(listed(["lr", "w_1"]).unwrap().gradient(&[2.0, 3.0])[..], [3.0, 2.0]);
    for bad in [["lr", "lr"], ["lr", ""], ["lr", "sin"], ["lr", "<b>"], ["lr", "x"]] {
        assert!(listed(bad).is_err(), "{bad:?}");
    }
}

#[test]
fn limits_are_named_and_the_stack_stays_small() {
    let nested = |levels: usize, open: &str, close: &str| {
        format!("{}x{}", open.repeat(levels), close.repeat(levels))
    };
    let refusal = |text: &str| Objective::parse(text, None).unwrap_err().message;
    let check = move || {
        let mut largest =
            vec![nested(4999, "x+", ""), nested(4999, "x/", ""), nested(9999, "-", "")];
        for (open, close) in [
            ("(", ")"),
            ("sin(", ")"),
            ("sin ", ""),
            ("|", "|"),
            ("x^", ""),
            ("e^(", ")"),
            ("(x)^", ""),
            ("1-2/sin(-", ")^2"),
            (r"\frac{1}{", "}"),
            ("", ".abs()"),
        ] {
            largest.push(nested(if open == "(x)^" { 99 } else { 100 }, open, close));
            assert!(refusal(&nested(101, open, close)).contains("100 levels"), "{open}");
            assert!(refusal(&nested(800, open, close)).contains("100 levels"), "{open}");
        }
        for objective in largest.iter().map(|text| parse(text)) {
            assert_eq!(objective.hessian(&[0.7]).len(), 1);
            assert!(objective.mathml().len() > objective.plain().len());
        }
        assert!(refusal(&nested(5000, "x+", "")).contains("10,000"));
        assert!(refusal("a+b+c+d+f+g+h+i+j").contains("limit is 8"));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn constants_are_finite_formulas() {
    assert_eq!(constant("11/5"), Ok(2.2));
    assert_eq!(constant("2pi"), Ok(std::f64::consts::TAU));
    assert_eq!(constant("−6"), Ok(-6.0));
    for bad in ["", "x", "1/0", "sqrt(-1)", "10^400", "0,5", "NaN"] {
        assert!(constant(bad).is_err(), "{bad}");
    }
}

#[test]
fn readings_are_typeset() {
    assert_eq!([name_text("w1"), name_text("theta"), name_text("x_i")], ["w₁", "θ", "x_i"]);
    assert_eq!(name_mathml("theta_0"), "<msub><mi>θ</mi><mn>0</mn></msub>");
    assert_eq!(name_mathml("<b>"), "<mi>&lt;b&gt;</mi>");
    let shown = |text: &str| {
        let markup = parse(text).mathml().replace("<mfrac>", "[").replace("</mfrac>", "]");
        let outside_tags = markup.split(['<', '>']).step_by(2).collect::<String>();
        outside_tags.replace(['\u{2061}', '\u{2062}'], "")
    };
    assert_eq!(shown("1/2x"), "[12]x");
    assert_eq!(shown("1/(2x)"), "[12x]");
    assert_eq!(shown("2*3x - (y - 1)"), "2⋅3x−(y−1)");
    assert_eq!(shown("(-x)^2 * -y"), "(−x)2(−y)");
    assert_eq!(shown("sin 2x"), "sin(2x)");
}

#[test]
fn a_mixed_number_is_neither_added_nor_multiplied() {
    for text in [
        r"3\frac{1}{4}x",
        r"x - 3\,\tfrac14",
        r"\sin 3\dfrac{1}4 x",
        r"x^{3\frac{1}{4}}",
        "3 1/4 x",
        "3 1⁄4 x",
        "3¼x",
        "(-3 ¼) x",
    ] {
        let message = Objective::parse(text, None).unwrap_err().message;
        assert!(message.contains("(3 + 1/4) or 3*1/4"), "{text}: {message}");
    }
    for (text, at_two) in [
        (r"3\cdot\frac14 x", 1.5),
        (r"3\frac{x}{4}", 1.5),
        (r"3(1/4)x", 1.5),
        (r"x^2\frac{1}{4}", 1.0),
        (r"\frac12\frac14 x", 0.25),
        (r"0.5\frac{1}{4}x", 0.25),
        (r"3\frac{5}{4}x", 7.5),
        ("⅜x + ⅒", 0.85),
    ] {
        assert_eq!(parse(text).value(&[2.0]), at_two, "{text}");
    }
}

#[test]
fn a_long_reading_comes_in_whole_pieces_that_fit_a_phone() {
    let shown = |markup: &str| markup.split(['<', '>']).step_by(2).collect::<String>();
    for text in [
        "-20exp(-0.2sqrt(0.5(x^2+y^2))) - exp(0.5(cos(2pi x) + cos(2pi y))) + e + 20",
        "(1 + (x+y+1)^2 (19 - 14x + 3x^2 - 14y + 6x y + 3y^2))(30 + (2x-3y)^2 (18 - 32x + 12x^2))",
        "(x^5 + 2x^4 y + 3x^3 y^2 + 4x^2 y^3 + 5x y^4 + 6y^5 + 7x + 8y)^2",
    ] {
        let pieces = parse(text).mathml_pieces();
        assert_eq!(shown(&pieces.concat()), shown(&parse(text).mathml()));
        for piece in pieces {
            assert_eq!(2 * piece.matches("</").count(), piece.matches('<').count(), "{piece}");
            let visible = shown(&piece).replace(['\u{2061}', '\u{2062}'], "");
            assert!(visible.chars().count() <= 24, "{piece}");
        }
    }
    assert_eq!(parse("(w - 3)^2 + 1").mathml_pieces().len(), 1);
}
