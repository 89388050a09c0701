//! What single characters mean, in all the forms in which they get pasted.

use super::token::{Bracket, Kind};

pub fn is_blank(c: char) -> bool {
    // Besides spaces: LaTeX's delimiters, tie and alignment mark, Markdown's code mark, and
    // characters of no width that come along from web pages.
    c.is_whitespace()
        || matches!(c, '$' | '~' | '&' | '`' | '\u{AD}' | '\u{FEFF}')
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{2061}' | '\u{FE0F}')
}

/// The everyday form of a full-width character, a mathematical italic, or a letter
/// that only looks the same.
pub fn everyday(c: char) -> char {
    let shifted = |from: char, to: char| c as u32 - from as u32 + to as u32;
    let code = match c {
        '！'..='～' => shifted('！', '!'),
        // Thirteen alphabets, bold, italic and so on, each of A to Z and then a to z.
        '𝐀'..='𝚣' => match shifted('𝐀', '\0') % 52 {
            capital @ ..26 => 'A' as u32 + capital,
            small => 'a' as u32 + small - 26,
        },
        '𝛂'..='𝛚' => shifted('𝛂', 'α'),
        '𝛼'..='𝜔' => shifted('𝛼', 'α'),
        '𝜶'..='𝝎' => shifted('𝜶', 'α'),
        '𝟎'..='𝟿' => '0' as u32 + shifted('𝟎', '\0') % 10,
        // Cyrillic, from a keyboard that was not switched.
        'х' => 'x' as u32,
        'у' => 'y' as u32,
        'ℎ' => 'h' as u32,
        'ℯ' | 'ⅇ' => 'e' as u32,
        'ℓ' => 'l' as u32,
        'ℒ' => 'L' as u32,
        'µ' => 'μ' as u32,
        'ϑ' => 'θ' as u32,
        'ϕ' => 'φ' as u32,
        'ϵ' => 'ε' as u32,
        _ => c as u32,
    };
    char::from_u32(code).unwrap_or(c)
}

pub fn symbol(c: char) -> Option<Kind> {
    Some(match c {
        '+' | '➕' => Kind::Plus,
        '-' | '−' | '➖' | '‐'..='—' => Kind::Minus,
        '*' | '×' | '·' | '⋅' | '∙' | '•' | '∗' | '✕' | '✖' | '\u{2062}' => {
            Kind::Times
        }
        '/' | '÷' | '➗' | '⁄' | '∕' => Kind::Over,
        '^' | 'ˆ' | '˄' => Kind::Caret,
        ',' => Kind::Comma,
        '(' => Kind::Open(Bracket::Round),
        '[' => Kind::Open(Bracket::Square),
        '{' => Kind::Open(Bracket::Curly),
        ')' => Kind::Close(Bracket::Round),
        ']' => Kind::Close(Bracket::Square),
        '}' => Kind::Close(Bracket::Curly),
        '|' | '∣' | '‖' | '∥' => Kind::Bar,
        '√' => Kind::Root(Some(2)),
        '∛' => Kind::Root(Some(3)),
        '∜' => Kind::Root(Some(4)),
        '=' | '≔' => Kind::Equals,
        ':' => Kind::Colon,
        '↦' | '→' => Kind::Arrow,
        _ => return None,
    })
}

/// The character that a superscript raises.
pub fn unraised(c: char) -> Option<char> {
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾˙ᵃᵇⁿᵗᵘᵛʷˣʸᶻ".chars().zip("0123456789+-().abntuvwxyz".chars());
    pairs.find(|pair| pair.0 == c).map(|pair| pair.1)
}

/// The digit that a subscript lowers.
pub fn unlowered(c: char) -> Option<char> {
    char::from_digit((c as u32).checked_sub('₀' as u32)?, 10)
}

/// The numerator and denominator of a character such as ½.
pub fn vulgar_fraction(c: char) -> Option<[f64; 2]> {
    let index = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒".chars().position(|known| known == c)?;
    let above = [1, 1, 2, 1, 3, 1, 2, 3, 4, 1, 5, 1, 1, 3, 5, 7, 1, 1];
    let below = [2, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6, 7, 8, 8, 8, 8, 9, 10];
    Some([above[index], below[index]].map(|part: u8| part.into()))
}

/// What to say after a character that means nothing here.
pub fn advice(c: char) -> &'static str {
    match c {
        '<' | '>' | '≤' | '≥' | '≠' => {
            "makes an inequality, not a function. Type only the function to minimise."
        }
        '!' => "is not available: a factorial has no slope.",
        '%' => "is not available. Write a percentage as a decimal, such as 0.05.",
        '°' => "is not available: angles are in radians. Multiply by pi/180 instead.",
        '\'' | '′' | '’' | '∂' | '∇' => {
            "is not needed. Type the function, and its derivatives are found for you."
        }
        '∑' | '∏' | '∫' => "is not available. Write the terms out.",
        '∞' => "is not a number that can be used here.",
        '.' => "is not part of a number here. For a product, write “*”.",
        '_' => "needs a name before it and a subscript after it, as in w_1.",
        ';' => "is not understood. Separate arguments with a comma, and type one formula only.",
        '@' => "is not available: variables are single numbers. For a product, write “*”.",
        _ if c.is_alphanumeric() => "is not a Latin or Greek letter, or a digit from 0 to 9.",
        _ => "is not a symbol that a formula can use. Remove it.",
    }
}
