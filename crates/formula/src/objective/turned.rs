//! An objective of two variables, turned in its plane.

use super::Objective;
use crate::expr::{Expr, Item};
use crate::print;
use crate::read::Reading;
use math::geometry::Xy;
use std::rc::Rc;

impl Objective {
    /// The landscape turned about `centre`, so that its x axis lies along the unit vector `heading`.
    /// None for a mean over data that has no closed form.
    pub fn turned(&self, centre: Xy, heading: Xy) -> Option<Self> {
        let reading =
            Some(&self.0.reading).filter(|it| self.0.mean.is_none() && it.variables.len() == 2)?;
        let (names, centre) = (&reading.variables, [centre.x, centre.y]);
        let number = |value: f64| Item::direct(Expr::Number(value.abs()).negated_if(value < 0.0));
        let along = |axis: usize, share: f64| {
            let offset = Expr::Sum(vec![
                Item::direct(Expr::Variable(names[axis].clone())),
                number(-centre[axis]),
            ]);
            Item::direct(Expr::Product(vec![number(share), Item::direct(offset)]))
        };
        let old = |name: &str| {
            let axis = names.iter().position(|known| known == name)?;
            let way = [heading, heading.perpendicular()][axis];
            Some(Expr::Sum(vec![number(centre[axis]), along(0, way.x), along(1, way.y)]))
        };
        let expr = substituted(&reading.expr, &old);
        Some(Self(Rc::new(Self::compile(
            &print::plain(&expr),
            Reading { expr, ..reading.clone() },
            &[],
        ))))
    }
}

fn substituted(expr: &Expr, new: &dyn Fn(&str) -> Option<Expr>) -> Expr {
    let inner = |expr| substituted(expr, new);
    let all = |items: &[Item]| {
        items
            .iter()
            .map(|it| Item { inverse: it.inverse, expr: substituted(&it.expr, new) })
            .collect()
    };
    match expr {
        Expr::Variable(name) => new(name).unwrap_or_else(|| expr.clone()),
        Expr::Negate(operand) => inner(operand).negated_if(true),
        Expr::Sum(terms) => Expr::Sum(all(terms)),
        Expr::Product(factors) => Expr::Product(all(factors)),
        Expr::Power(base, exponent) => inner(base).power(inner(exponent)),
        Expr::Call(function, arguments) => {
            Expr::Call(*function, arguments.iter().map(inner).collect())
        }
        Expr::Number(_) | Expr::Pi | Expr::E => expr.clone(),
    }
}
