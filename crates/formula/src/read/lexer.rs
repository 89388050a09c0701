//! Characters become tokens.

use super::spelling::unknown_function;
use super::symbols::{advice, everyday, is_blank, symbol, unlowered, unraised, vulgar_fraction};
use super::token::{Bracket, Kind, Tokens};
use crate::error::{Result, refuse};
use crate::function::Function;
use crate::name::is_letter;
use winnow::Parser;
use winnow::ascii::{alpha1, alphanumeric1, digit0, digit1, space0};
use winnow::combinator::{alt, delimited, opt, peek, preceded};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_while};

const MODULES: &[&str] = &[
    "np",
    "numpy",
    "math",
    "Math",
    "torch",
    "nn",
    "functional",
    "F",
    "jax",
    "jnp",
    "tf",
    "sp",
    "sym",
    "sympy",
    "scipy",
    "special",
];

/// Symbols of two characters.
const PAIRS: &[(&str, Kind)] = &[
    ("**", Kind::Caret),
    (".^", Kind::Caret),
    (".*", Kind::Times),
    ("./", Kind::Over),
    (":=", Kind::Equals),
    ("=>", Kind::Arrow),
    ("->", Kind::Arrow),
];

pub fn tokens(text: &str) -> Result<Tokens> {
    let mut tidy = String::new();
    let mut positions = Vec::new();
    let mut position = 0;
    for c in text.chars() {
        tidy.push(everyday(c));
        positions.resize(tidy.len(), position);
        position += c.len_utf16();
    }
    positions.push(position);
    let mut lexer = Lexer { rest: &tidy, positions, ..Lexer::default() };
    loop {
        lexer.skip_blanks();
        lexer.start = lexer.position();
        // The punctuation of the sentence or the statement that the formula was copied from.
        let is_tail = |rest: &str| rest.chars().all(is_blank) && !lexer.tokens.kinds.is_empty();
        if lexer.rest.is_empty() || lexer.rest.strip_prefix([';', '.', ',']).is_some_and(is_tail) {
            lexer.push(Kind::End);
            return Ok(lexer.tokens);
        }
        lexer.token()?;
    }
}

#[derive(Default)]
pub struct Lexer<'a> {
    rest: &'a str,
    /// For each byte of the tidied text and its end, the UTF-16 position in the typed text.
    positions: Vec<usize>,
    start: usize,
    tokens: Tokens,
    braces: isize,
    /// For each argument that a `\frac` still waits for, the depth of braces where it will start.
    awaited: Vec<isize>,
}

impl<'a> Lexer<'a> {
    fn position(&self) -> usize {
        self.positions[self.positions.len() - 1 - self.rest.len()]
    }

    /// Refuses the token that is being read.
    pub fn refuse(&self, message: &str) -> Result<()> {
        refuse([self.start, self.position()], message)
    }

    /// Takes what `parser` matches, or nothing.
    pub fn take<T>(&mut self, parser: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
        opt(parser).parse_next(&mut self.rest).ok().flatten()
    }

    pub fn take_text(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn take_mapped(&mut self, map: fn(char) -> Option<char>) -> Option<String> {
        let run = self.take(take_while(1.., |c| map(c).is_some()))?;
        Some(run.chars().filter_map(map).collect())
    }

    pub fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(is_blank);
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n').trim_start_matches(is_blank);
        }
    }

    pub fn push(&mut self, kind: Kind) {
        if self.awaited.last() == Some(&self.braces) {
            self.awaited.pop();
        }
        match kind {
            Kind::Open(Bracket::Curly | Bracket::Round) => self.braces += 1,
            Kind::Close(Bracket::Curly | Bracket::Round) => self.braces -= 1,
            Kind::Fraction => self.awaited.extend([self.braces; 2]),
            _ => {}
        }
        self.tokens.push(kind, [self.start, self.position()]);
    }

    fn push_group(&mut self, kinds: Vec<Kind>) {
        self.push(Kind::Open(Bracket::Round));
        kinds.into_iter().for_each(|kind| self.push(kind));
        self.push(Kind::Close(Bracket::Round));
    }

    fn token(&mut self) -> Result<()> {
        // Without braces an argument is one character: \frac14 is a quarter.
        if self.awaited.last() == Some(&self.braces)
            && let Some(c) = self.take(one_of(|c: char| c.is_ascii_digit() || is_letter(c)))
        {
            let digit = c.to_digit(10).map(|digit| Kind::Number(digit.into()));
            self.push(digit.unwrap_or(Kind::Word(c.into())));
        } else if self.take(type_hint).is_some() {
            // It means nothing here.
        } else if let Some((_, kind)) = PAIRS.iter().find(|pair| self.take_text(pair.0)) {
            self.push(kind.clone());
        } else if let Some(digits) = self.take(number) {
            self.number(digits)?;
        } else if let Some(word) = self.take(word) {
            self.word(word)?;
        } else if let Some(raised) = self.take_mapped(unraised) {
            self.superscript(&raised)?;
        } else if let Some(name) = self.take(preceded('\\', alt((alpha1, any.take())))) {
            self.command(name)?;
        } else if let Some(name) = self.take(preceded('.', word)) {
            match Function::named(name) {
                Some(function) => self.push(Kind::Method(function)),
                None => {
                    self.refuse(&format!("“.{name}” is not understood. For a product, write “*”."))?
                }
            }
        } else if let Some(c) = self.take(any) {
            match (symbol(c), vulgar_fraction(c)) {
                (Some(kind), _) => self.push(kind),
                (_, Some([above, below])) => {
                    self.push_group(vec![Kind::Number(above), Kind::Over, Kind::Number(below)])
                }
                _ => self.refuse(&format!("“{c}” {}", advice(c)))?,
            }
        }
        Ok(())
    }

    fn number(&mut self, digits: &str) -> Result<()> {
        if let Some(extra) = self.take(('.', digit1).take()) {
            let message =
                format!("“{digits}{extra}” is not a number: it has a decimal point too many.");
            return self.refuse(&message);
        }
        let value = math::number::read(digits).unwrap_or(f64::INFINITY);
        let mut significant = digits.chars().take_while(|c| !matches!(c, 'e' | 'E'));
        if value.is_infinite() || value == 0.0 && significant.any(|c| matches!(c, '1'..='9')) {
            let message =
                format!("“{digits}” is out of range. Numbers run from 1e-308 to 1e308 in size.");
            return self.refuse(&message);
        }
        self.push(Kind::Number(value));
        Ok(())
    }

    fn word(&mut self, mut name: &'a str) -> Result<()> {
        let mut qualified = false;
        while MODULES.contains(&name)
            && let Some(member) = self.take(preceded('.', word))
        {
            (name, qualified) = (member, true);
        }
        if qualified && Function::named(name).is_none() {
            name = match name {
                "pi" | "PI" => "pi",
                "e" | "E" => "e",
                _ => return self.refuse(&unknown_function(name)),
            };
        }
        self.name(name);
        Ok(())
    }

    /// Pushes a name with its subscript, which may be written w_1, w_{1}, w₁ or w[1].
    pub fn name(&mut self, name: &str) {
        let lowered = self.take_mapped(unlowered);
        if name == "log" && (lowered.is_some() || self.take_text("_")) {
            self.push(Kind::Word(name.into()));
            self.push(Kind::Base);
            if let Some(base) = lowered {
                self.push(Kind::Number(math::number::read(&base).unwrap_or(0.0)));
            }
            return;
        }
        let braced = delimited(('{', space0), alphanumeric1, (space0, '}'));
        let index = delimited('[', digit1, ']').verify(|_: &str| Function::named(name).is_none());
        let subscript = alt((preceded('_', alt((digit1, alpha1, braced))), index));
        let lowered = lowered.or_else(|| self.take_text("\u{302}").then(|| "_hat".into()));
        let suffix = lowered.or_else(|| Some(["_", self.take(subscript)?].concat()));
        // Wolfram marks a parameter so: f[x_, y_].
        self.take(('_', peek(one_of([',', ']']))));
        self.push(Kind::Word([name, &suffix.unwrap_or_default()].concat()));
    }

    fn superscript(&mut self, mut raised: &str) -> Result<()> {
        let mut kinds = Vec::new();
        while let Some(c) = raised.chars().next() {
            if let Ok(Some(digits)) = opt(number).parse_next(&mut raised) {
                match math::number::read(digits) {
                    Some(value) if value.is_finite() => kinds.push(Kind::Number(value)),
                    _ => return self.refuse("This exponent is too large."),
                }
            } else {
                kinds.push(symbol(c).unwrap_or(Kind::Word(c.into())));
                raised = &raised[1..];
            }
        }
        if kinds.contains(&Kind::Word(".".into())) {
            return self.refuse(&format!("“.” {}", advice('.')));
        }
        self.push(Kind::Caret);
        self.push_group(kinds);
        Ok(())
    }
}

/// The e of `2e^x` is not part of the number, since no digits follow it.
fn number<'a>(input: &mut &'a str) -> winnow::Result<&'a str, EmptyError> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (digits, opt(exponent)).take().parse_next(input)
}

/// In Python's `def f(x: float) -> float:`.
fn type_hint(input: &mut &str) -> winnow::Result<(), EmptyError> {
    (alt((":", "->")), space0, "float", space0, peek(one_of([',', ')', ':'])))
        .void()
        .parse_next(input)
}

pub fn word<'a>(input: &mut &'a str) -> winnow::Result<&'a str, EmptyError> {
    let rest = take_while(0.., |c: char| is_letter(c) || c.is_ascii_digit());
    (one_of(is_letter), rest).take().parse_next(input)
}
