//! Characters become tokens.

use super::latex::{self, Command};
use super::spelling::unknown_function;
use super::symbols::{complaint, everyday, is_blank, symbol, unlowered, unraised, vulgar_fraction};
use super::token::{Bracket, Kind, Token};
use crate::error::{Result, Span, refuse};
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

pub fn tokens(text: &str) -> Result<Vec<Token>> {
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
        let is_tail = |rest: &str| rest.chars().all(is_blank) && !lexer.tokens.is_empty();
        if lexer.rest.is_empty() || lexer.rest.strip_prefix([';', '.', ',']).is_some_and(is_tail) {
            lexer.push(Kind::End);
            return Ok(lexer.tokens);
        }
        lexer.token()?;
    }
}

#[derive(Default)]
struct Lexer<'a> {
    rest: &'a str,
    /// For each byte of the tidied text and its end, the UTF-16 position in the typed text.
    positions: Vec<usize>,
    start: usize,
    tokens: Vec<Token>,
    braces: isize,
    /// For each argument that a `\frac` still waits for, the depth of braces where it will start.
    awaited: Vec<isize>,
}

impl<'a> Lexer<'a> {
    fn position(&self) -> usize {
        self.positions[self.positions.len() - 1 - self.rest.len()]
    }

    fn span(&self) -> Span {
        [self.start, self.position()]
    }

    /// Takes what `parser` matches, or nothing.
    fn take<T>(&mut self, parser: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
        opt(parser).parse_next(&mut self.rest).ok().flatten()
    }

    fn take_text(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn take_mapped(&mut self, map: fn(char) -> Option<char>) -> Option<String> {
        let run = self.take(take_while(1.., |c| map(c).is_some()))?;
        Some(run.chars().filter_map(map).collect())
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(is_blank);
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n').trim_start_matches(is_blank);
        }
    }

    fn push(&mut self, kind: Kind) {
        if self.awaited.last() == Some(&self.braces) {
            self.awaited.pop();
        }
        match kind {
            Kind::Open(Bracket::Curly | Bracket::Round) => self.braces += 1,
            Kind::Close(Bracket::Curly | Bracket::Round) => self.braces -= 1,
            Kind::Fraction => self.awaited.extend([self.braces; 2]),
            _ => {}
        }
        self.tokens.push(Token { kind, span: self.span() });
    }

    fn push_group(&mut self, kinds: impl IntoIterator<Item = Kind>) {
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
            return Ok(());
        }
        if self.take(type_hint).is_some() {
            return Ok(());
        }
        for (text, kind) in [
            ("**", Kind::Caret),
            (".^", Kind::Caret),
            (".*", Kind::Times),
            ("./", Kind::Over),
            (":=", Kind::Equals),
            ("=>", Kind::Arrow),
            ("->", Kind::Arrow),
        ] {
            if self.take_text(text) {
                self.push(kind);
                return Ok(());
            }
        }
        if let Some(digits) = self.take(number) {
            return self.number(digits);
        }
        if let Some(word) = self.take(word) {
            return self.word(word);
        }
        if let Some(raised) = self.take_mapped(unraised) {
            return self.superscript(&raised);
        }
        if let Some(name) = self.take(preceded('\\', alt((alpha1, any.take())))) {
            return self.command(name);
        }
        if let Some(name) = self.take(preceded('.', word)) {
            let Some(function) = Function::named(name) else {
                let message = format!("“.{name}” is not understood. For a product, write “*”.");
                return refuse(self.span(), message);
            };
            self.push(Kind::Method(function));
            return Ok(());
        }
        let c = self.take(any).unwrap_or_default();
        match (symbol(c), vulgar_fraction(c)) {
            (Some(kind), _) => self.push(kind),
            (_, Some([above, below])) => {
                self.push_group([Kind::Number(above), Kind::Over, Kind::Number(below)]);
            }
            _ => return refuse(self.span(), complaint(c)),
        }
        Ok(())
    }

    fn number(&mut self, digits: &str) -> Result<()> {
        if let Some(extra) = self.take(('.', digit1).take()) {
            let message =
                format!("“{digits}{extra}” is not a number: it has a decimal point too many.");
            return refuse(self.span(), message);
        }
        let value: f64 = digits.parse().unwrap_or(f64::INFINITY);
        let mut significant = digits.chars().take_while(|c| !matches!(c, 'e' | 'E'));
        if value.is_infinite() || value == 0.0 && significant.any(|c| matches!(c, '1'..='9')) {
            let message =
                format!("“{digits}” is out of range. Numbers run from 1e-308 to 1e308 in size.");
            return refuse(self.span(), message);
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
                _ => return refuse(self.span(), unknown_function(name)),
            };
        }
        self.name(name);
        Ok(())
    }

    /// Pushes a name with its subscript, which may be written w_1, w_{1}, w₁ or w[1].
    fn name(&mut self, name: &str) {
        let mut name = String::from(name);
        if name == "log" && self.take_text("_") {
            self.push(Kind::Word(name));
            return self.push(Kind::Base);
        }
        let braced = delimited(('{', space0), alphanumeric1, (space0, '}'));
        if let Some(digits) = self.take_mapped(unlowered) {
            if name == "log" {
                self.push(Kind::Word(name));
                self.push(Kind::Base);
                return self.push(Kind::Number(digits.parse().unwrap_or(0.0)));
            }
            name += &digits;
        } else if let Some(subscript) = self.take(preceded('_', alt((digit1, alpha1, braced)))) {
            name = format!("{name}_{subscript}");
        } else if Function::named(&name).is_none()
            && let Some(index) = self.take(delimited('[', digit1, ']'))
        {
            name = format!("{name}_{index}");
        }
        // Wolfram marks a parameter so: f[x_, y_].
        self.take(('_', peek(one_of([',', ']']))));
        self.push(Kind::Word(name));
    }

    fn superscript(&mut self, mut raised: &str) -> Result<()> {
        let mut kinds = Vec::new();
        while let Some(c) = raised.chars().next() {
            if let Ok(Some(digits)) = opt(number).parse_next(&mut raised) {
                match digits.parse() {
                    Ok(value) if f64::is_finite(value) => kinds.push(Kind::Number(value)),
                    _ => return refuse(self.span(), "This exponent is too large."),
                }
            } else {
                kinds.push(symbol(c).unwrap_or(Kind::Word(c.into())));
                raised = &raised[1..];
            }
        }
        if kinds.contains(&Kind::Word(".".into())) {
            return refuse(self.span(), complaint('.'));
        }
        self.push(Kind::Caret);
        self.push_group(kinds);
        Ok(())
    }

    fn command(&mut self, name: &str) -> Result<()> {
        match latex::command(name) {
            Command::Token(kind) => self.push(kind),
            Command::Name(name) => self.name(name),
            Command::Font => {
                let inside = (opt('*'), space0, '{', space0, opt('\\'));
                if let Some(name) = self.take(delimited(inside, word, (space0, '}'))) {
                    self.name(name);
                }
            }
            Command::Side(facing) => {
                self.skip_blanks();
                if ["|", "\\|", "\\vert", "\\Vert"].iter().any(|bar| self.take_text(bar)) {
                    self.push(facing(Bracket::Bar));
                } else {
                    self.take_text(".");
                }
            }
            Command::Environment => {
                let name = alt(("equation", "align", "gather", "displaymath"));
                if self.take(('{', name, opt('*'), '}')).is_none() {
                    return refuse(
                        self.span(),
                        "Cases and matrices are not available. For pieces, use min, max or abs.",
                    );
                }
            }
            Command::Blank => {}
            Command::Refused(message) => return refuse(self.span(), message),
        }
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

fn word<'a>(input: &mut &'a str) -> winnow::Result<&'a str, EmptyError> {
    let rest = take_while(0.., |c: char| is_letter(c) || c.is_ascii_digit());
    (one_of(is_letter), rest).take().parse_next(input)
}
