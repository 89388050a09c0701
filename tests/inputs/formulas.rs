use super::check;
use super::dice::{Dice, fuzz};
use figure::Figure;
use figure::Role;
use formula::Objective;

const SHAPES: [&str; 40] = [
    "@ + @",
    "@ - @",
    "@*@",
    "@ @",
    "@/@",
    "(@)(@)",
    "(@)^2",
    "(@)**3",
    "@^@",
    "(@)²",
    "-@",
    "|@|",
    "√(@)",
    "e^(@)",
    "sin @",
    "cos^2(@)",
    "ln(@)",
    "log(@, @)",
    "log_2 @",
    "max(@, @, @)",
    "hypot(@, @)",
    "np.exp(@)",
    "torch.relu(@)",
    "Math.atan(@)",
    "(@).tanh()",
    "(@).pow(@)",
    "Sqrt[@]",
    "Log[@, @]",
    "σ(@)",
    "softplus(@)",
    r"\frac{@}{@}",
    r"\sqrt[@]{@}",
    r"@\cdot @",
    r"\left(@\right)^{@}",
    r"\left|@\right|",
    r"\operatorname{asin}(@)",
    "@ + @",
    "(@)^2",
    "½@",
    "[@]",
];
const LEAVES: &str = r"x x x x y y k w_1 θ \alpha 𝑥 E 2 0.3 0 1 pi 1e200 1e-200";
const HEADERS: [&str; 8] = [
    "z = ",
    "f(x) = ",
    "J(y, x) = ",
    "f(x, y, float) = float + ",
    "f() = ",
    "lambda x, y: ",
    "def f(x, k):\n  return ",
    "(x) => ",
];

fn expression(dice: &mut Dice, depth: usize) -> String {
    if depth == 0 {
        return dice.word(LEAVES).into();
    }
    let mut text = dice.pick(&SHAPES).to_string();
    while text.contains('@') {
        let inner = dice.below(depth);
        text = text.replacen('@', &expression(dice, inner), 1);
    }
    text
}

pub fn formula(dice: &mut Dice) -> String {
    let header = if dice.below(4) == 0 { dice.pick(&HEADERS) } else { "" };
    format!("{header}{}", expression(dice, 3))
}

fn damaged_formula(dice: &mut Dice) -> String {
    let text = formula(dice);
    dice.damaged(&text, 2)
}

#[test]
fn any_formula_reads_back_or_is_refused_at_a_place_in_it() {
    fuzz(20_000, damaged_formula, |text| match Objective::parse(text, None) {
        Ok(objective) => {
            let again = Objective::parse(&objective.plain(), None).unwrap();
            assert_eq!(again.mathml(), objective.mathml());
            assert_eq!(again.variables(), objective.variables());
        }
        Err(error) => {
            let [from, to] = error.span;
            assert!(from <= to && to <= text.encode_utf16().count(), "{error:?}");
        }
    });
}

#[test]
fn any_formula_makes_a_figure() {
    fuzz(150, damaged_formula, |text| {
        check(&mut Figure::open(topics::ALL, &[("f".into(), text.into())], Role::Lab))
    });
}
