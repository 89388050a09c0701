//! A formula as a graph of single operations, with the value and the slope at each.

use figure::prelude::*;
use formula::{Algebra, Objective, Op, name_text};

pub struct Node {
    /// A variable's name, or the operation with any constant that it takes.
    pub label: String,
    pub value: f64,
    /// The earlier nodes that it reads, each with this node's own slope in it.
    pub sources: Vec<(usize, f64)>,
}

/// The variables, and then the operations in an order in which they can be done. The last is the formula.
pub struct Nodes(pub Vec<Node>);

impl Algebra for Nodes {
    /// A number, and its node unless it is a constant.
    type Value = (f64, Option<usize>);

    fn constant(&mut self, value: f64) -> Self::Value {
        (value, None)
    }

    fn binary(&mut self, op: Op, a: Self::Value, b: Self::Value) -> Self::Value {
        let operands = [a.1, b.1.filter(|_| op.is_binary())].into_iter().zip(op.slopes(a.0, b.0));
        let sources = operands.filter_map(|(node, slope)| Some((node?, slope))).collect();
        let value = op.apply_plainly(a.0, b.0);
        self.0.push(Node { label: label(op, a, b), value, sources });
        (value, Some(self.0.len() - 1))
    }
}

fn label(op: Op, a: (f64, Option<usize>), b: (f64, Option<usize>)) -> String {
    let sign = match op {
        Op::Add => "+",
        Op::Sub => "−",
        Op::Mul => "×",
        Op::Div => "÷",
        Op::Pow => "^",
        Op::Neg => return "× −1".into(),
        Op::Square => return "square".into(),
        Op::Ln1p => return "ln(1+·)".into(),
        _ if op.is_binary() => &format!("{op:?}").to_ascii_lowercase(),
        _ => return format!("{op:?}").to_ascii_lowercase(),
    };
    match (a.1, b.1) {
        (_, None) => format!("{sign} {}", significant(b.0, 3)),
        (None, _) if matches!(op, Op::Add | Op::Mul) => format!("{sign} {}", significant(a.0, 3)),
        (None, _) => format!("{} {sign}", significant(a.0, 3)),
        _ => sign.into(),
    }
}

impl Nodes {
    /// None for a formula that does no operation.
    pub fn of(objective: &Objective, at: &[f64]) -> Option<Self> {
        let variable = |(name, &value): (&String, &f64)| Node {
            label: name_text(name),
            value,
            sources: Vec::new(),
        };
        let mut nodes = Self(objective.variables().iter().zip(at).map(variable).collect());
        let inputs =
            Vec::from_iter(at.iter().enumerate().map(|(node, &value)| (value, Some(node))));
        objective.carry_out(&mut nodes, &inputs, 0..1)?;
        (nodes.0.len() > at.len()).then_some(nodes)
    }

    /// The formula's slope in each node, once the last `count` have handed theirs back. None in
    /// those that have had nothing yet.
    pub fn slopes(&self, count: usize) -> Vec<Option<f64>> {
        let mut slopes = vec![None; self.0.len()];
        slopes[self.0.len() - 1] = Some(1.0);
        for (index, node) in self.0.iter().enumerate().rev().take(count) {
            let own = slopes[index].unwrap_or(0.0);
            for &(source, slope) in &node.sources {
                *slopes[source].get_or_insert(0.0) += own * slope;
            }
        }
        slopes
    }

    /// How many operations stand between each node and the last, by the longest way.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.0.len()];
        for (index, node) in self.0.iter().enumerate().rev() {
            for &(source, _) in &node.sources {
                depths[source] = depths[source].max(depths[index] + 1);
            }
        }
        depths
    }
}
