//! The pieces of a formula. Every spelling of a piece becomes the same token.

use crate::error::Span;
use crate::function::Function;

/// Kinds are apart from their places, so that a run of them can be matched as a slice.
#[derive(Default)]
pub struct Tokens {
    pub kinds: Vec<Kind>,
    pub spans: Vec<Span>,
}

impl Tokens {
    pub fn push(&mut self, kind: Kind, span: Span) {
        self.kinds.push(kind);
        self.spans.push(span);
    }

    /// From the start of token `first` to the end of token `last`.
    pub fn span(&self, first: usize, last: usize) -> Span {
        [self.spans[first][0], self.spans[last][1]]
    }
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Number(f64),
    /// Letters, digits and subscripts, not yet cut into the next four kinds.
    Word(String),
    Variable(String),
    Function(Function),
    Pi,
    E,
    /// The `.abs` of `x.abs()`.
    Method(Function),
    Plus,
    Minus,
    Times,
    Over,
    Caret,
    /// The `_` between log and its base.
    Base,
    Comma,
    Open(Bracket),
    Close(Bracket),
    /// A bar that may open or close.
    Bar,
    Fraction,
    /// `√` or `∛` with its degree, or `\sqrt`, whose degree may follow in square brackets.
    Root(Option<u8>),
    Equals,
    Colon,
    /// `=>` or `↦`.
    Arrow,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
    Bar,
}

impl Bracket {
    pub fn closer(self) -> char {
        match self {
            Self::Round => ')',
            Self::Square => ']',
            Self::Curly => '}',
            Self::Bar => '|',
        }
    }
}

impl Kind {
    /// A bar is left out, since it depends on what surrounds it.
    pub fn starts_operand(&self) -> bool {
        use Kind::*;
        self.is_value() || matches!(self, Function(_) | Open(_) | Fraction | Root(_))
    }

    pub fn ends_operand(&self) -> bool {
        self.is_value() || matches!(self, Self::Close(_))
    }

    fn is_value(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Word(_) | Self::Variable(_) | Self::Pi | Self::E)
    }

    /// A bracket that can hold a function's arguments.
    pub fn opens_arguments(&self) -> bool {
        matches!(self, Self::Open(bracket) if *bracket != Bracket::Bar)
    }
}
