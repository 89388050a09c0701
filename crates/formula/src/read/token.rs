//! The pieces of a formula. Every spelling of a piece becomes the same token.

use crate::error::Span;
use crate::function::Function;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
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
    /// `√` or `\sqrt`, and `∛`.
    Root(u8),
    Equals,
    Colon,
    /// `=>` or `↦`.
    Arrow,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
