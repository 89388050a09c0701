//! One graph for a formula and all its derivatives, in which equal nodes are stored once.

use super::eval::Wide;
use super::op::{Algebra, Op};

/// A node's place in the graph. Operands come before their users, so every pass is a plain loop.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// Always finite.
    Constant(f64),
    Variable(usize),
    /// An operator with one operand holds it twice.
    Apply(Op, Id, Id),
}

const VACANT: Id = Id::MAX;

#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    /// An open-addressed index of `nodes`, at most half full.
    index: Vec<Id>,
}

impl Graph {
    pub fn node(&self, id: Id) -> Node {
        self.nodes[id]
    }

    pub fn variable(&mut self, index: usize) -> Id {
        self.intern(Node::Variable(index))
    }

    pub fn as_constant(&self, id: Id) -> Option<f64> {
        if let Node::Constant(value) = self.nodes[id] { Some(value) } else { None }
    }

    pub fn is(&self, id: Id, value: f64) -> bool {
        self.as_constant(id) == Some(value)
    }

    /// The operands of `id`, if it applies `op`.
    pub fn operands(&self, id: Id, op: Op) -> Option<(Id, Id)> {
        match self.nodes[id] {
            Node::Apply(found, a, b) if found == op => Some((a, b)),
            _ => None,
        }
    }

    pub fn operand(&self, id: Id, op: Op) -> Option<Id> {
        self.operands(id, op).map(|(a, _)| a)
    }

    /// The nodes on which `outputs` depend, themselves included, operands first.
    pub fn needed_for(&self, outputs: &[Id]) -> Vec<Id> {
        let mut needed = vec![false; self.nodes.len()];
        outputs.iter().for_each(|&id| needed[id] = true);
        for id in (0..needed.len()).rev() {
            if let (true, Node::Apply(_, a, b)) = (needed[id], self.nodes[id]) {
                needed[a] = true;
                needed[b] = true;
            }
        }
        (0..needed.len()).filter(|&id| needed[id]).collect()
    }

    /// A simpler node with the same value and the same domain. So 0 × ln x stays as it is.
    fn simplified(&mut self, op: Op, a: Id, b: Id) -> Option<Id> {
        let (left, right) = (self.as_constant(a), self.as_constant(b));
        if let (Some(a), Some(b)) = (left, right) {
            let value = Wide::apply(op, a.into(), b.into()).as_double()?;
            return Some(self.constant(value));
        }
        Some(match (op, left, right) {
            (Op::Add | Op::Mul, None, Some(_)) => self.binary(op, b, a),
            (Op::Add, Some(0.0), _) | (Op::Mul, Some(1.0), _) => b,
            (Op::Sub, _, Some(0.0)) | (Op::Div | Op::Pow, _, Some(1.0)) => a,
            (Op::Sub, Some(0.0), _) | (Op::Mul, Some(-1.0), _) => self.unary(Op::Neg, b),
            (Op::Pow, _, Some(2.0)) => self.unary(Op::Square, a),
            (Op::Pow, _, Some(0.5)) => self.unary(Op::Sqrt, a),
            (Op::Mul, ..) if a == b => self.unary(Op::Square, a),
            (Op::Neg, ..) => self.operand(a, Op::Neg)?,
            (Op::Add, ..) => self.binary(Op::Sub, a, self.operand(b, Op::Neg)?),
            (Op::Sub, ..) => self.binary(Op::Add, a, self.operand(b, Op::Neg)?),
            _ => return None,
        })
    }

    fn intern(&mut self, node: Node) -> Id {
        if 2 * self.nodes.len() >= self.index.len() {
            self.index = vec![VACANT; (2 * self.index.len()).max(64)];
            for id in 0..self.nodes.len() {
                let slot = self.slot(self.nodes[id]);
                self.index[slot] = id;
            }
        }
        let slot = self.slot(node);
        if self.index[slot] == VACANT {
            self.index[slot] = self.nodes.len();
            self.nodes.push(node);
        }
        self.index[slot]
    }

    /// Where `node` is in the index, or where it would go.
    fn slot(&self, node: Node) -> usize {
        let key = match node {
            Node::Constant(value) => value.to_bits(),
            Node::Variable(index) => index as u64,
            Node::Apply(op, a, b) => (op as u64) << 56 ^ (a as u64) << 28 ^ b as u64,
        };
        // Fibonacci hashing: the top bits of the product depend on every bit of the key.
        let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (mixed >> (64 - self.index.len().ilog2())) as usize;
        while self.index[slot] != VACANT && self.nodes[self.index[slot]] != node {
            slot = (slot + 1) % self.index.len();
        }
        slot
    }
}

impl Algebra for Graph {
    type Value = Id;

    fn constant(&mut self, value: f64) -> Id {
        // Adding 0 turns −0 into 0, so equal constants have equal bits.
        self.intern(Node::Constant(value + 0.0))
    }

    fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.simplified(op, a, b).unwrap_or_else(|| self.intern(Node::Apply(op, a, b)))
    }
}
