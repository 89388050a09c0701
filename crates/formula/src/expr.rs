//! A formula as it was read, before any rewriting.

use super::function::Function;

/// Sums and products are flat lists, so the depth of the tree follows the nesting of the text,
/// which is limited, and not its length.
#[derive(Clone)]
pub enum Expr {
    /// Finite and never negative.
    Number(f64),
    Pi,
    E,
    Variable(String),
    Negate(Box<Expr>),
    Sum(Vec<Item>),
    Product(Vec<Item>),
    Power(Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

/// A term of a sum or a factor of a product.
#[derive(Clone)]
pub struct Item {
    /// Subtracted, or divided by. The first item never is.
    pub inverse: bool,
    pub expr: Expr,
}

/// How tightly an expression holds together in print, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Binding {
    Sum,
    Negation,
    Product,
    Power,
    Atom,
}

impl Expr {
    pub fn power(self, exponent: Self) -> Self {
        Self::Power(Box::new(self), Box::new(exponent))
    }

    pub fn over(self, divisor: Self) -> Self {
        Self::Product(vec![Item::direct(self), Item { inverse: true, expr: divisor }])
    }

    pub fn negated_if(self, negative: bool) -> Self {
        if negative { Self::Negate(Box::new(self)) } else { self }
    }

    /// A sum or product of `items`, or the item itself if it is alone.
    pub fn joined(join: fn(Vec<Item>) -> Self, mut items: Vec<Item>) -> Self {
        if items.len() == 1 { items.remove(0).expr } else { join(items) }
    }

    pub fn binding(&self) -> Binding {
        match self {
            Self::Sum(_) => Binding::Sum,
            Self::Negate(_) => Binding::Negation,
            Self::Product(_) => Binding::Product,
            Self::Power(..) => Binding::Power,
            _ => Binding::Atom,
        }
    }
}

impl Item {
    pub fn direct(expr: Expr) -> Self {
        Self { inverse: false, expr }
    }
}
