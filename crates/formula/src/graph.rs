//! One graph for a formula and all its derivatives, in which equal nodes are stored once.

use super::op::{Op, Scalar};
use super::wide::Wide;
use std::cell::RefCell;

/// A node's place in the graph. Operands come before their users, so every pass is a plain loop.
pub type Id = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Node {
    /// Always finite.
    Constant(f64),
    Variable(usize),
    /// An operator with one operand holds it twice.
    Apply(Op, Id, Id),
}

const VACANT: Id = Id::MAX;

/// It only grows, so an `Id` stays good.
#[derive(Default)]
pub struct Graph {
    nodes: RefCell<Vec<Node>>,
    /// An open-addressed index of `nodes`, at most half full.
    index: RefCell<Vec<Id>>,
}

impl Graph {
    pub fn node(&self, id: Id) -> Node {
        self.nodes.borrow()[id]
    }

    pub fn term(&self, id: Id) -> Term<'_> {
        Term { graph: self, id }
    }

    pub fn variable(&self, index: usize) -> Term<'_> {
        self.intern(Node::Variable(index))
    }

    pub fn constant(&self, value: f64) -> Term<'_> {
        // Adding 0 turns −0 into 0, so equal constants have equal bits.
        self.intern(Node::Constant(value + 0.0))
    }

    /// For each node, how often it is one of `outputs` or an operand on the way to them.
    pub fn uses(&self, outputs: &[Id]) -> Vec<u32> {
        let mut uses = vec![0; outputs.iter().max().map_or(0, |last| last + 1)];
        outputs.iter().for_each(|&id| uses[id] += 1);
        for (id, node) in self.nodes.borrow()[..uses.len()].iter().enumerate().rev() {
            if let (1.., &Node::Apply(op, a, b)) = (uses[id], node) {
                uses[a] += 1;
                uses[b] += u32::from(op.is_binary());
            }
        }
        uses
    }

    /// A result for each of `outputs`. `step` gives that of a node from those of earlier ones.
    pub fn walk<T: Clone + Default>(
        &self,
        outputs: &[Id],
        step: &mut dyn FnMut(Id, &[T]) -> T,
    ) -> Vec<T> {
        let uses = self.uses(outputs);
        let mut results = vec![T::default(); uses.len()];
        for id in (0..uses.len()).filter(|&id| uses[id] > 0) {
            results[id] = step(id, &results);
        }
        outputs.iter().map(|&id| results[id].clone()).collect()
    }

    fn intern(&self, node: Node) -> Term<'_> {
        let (mut nodes, mut index) = (self.nodes.borrow_mut(), self.index.borrow_mut());
        if 2 * nodes.len() >= index.len() {
            *index = vec![VACANT; (2 * index.len()).max(64)];
            for (id, &known) in nodes.iter().enumerate() {
                *slot(&mut index, &nodes, known) = id;
            }
        }
        let id = slot(&mut index, &nodes, node);
        if *id == VACANT {
            *id = nodes.len();
            nodes.push(node);
        }
        self.term(*id)
    }
}

/// Where `node` is in the index, or where it would go.
fn slot<'a>(index: &'a mut [Id], nodes: &[Node], node: Node) -> &'a mut Id {
    let key = match node {
        Node::Constant(value) => value.to_bits(),
        Node::Variable(index) => index as u64,
        Node::Apply(op, a, b) => (op as u64) << 56 ^ (a as u64) << 28 ^ b as u64,
    };
    // Fibonacci hashing: the top bits of the product depend on every bit of the key.
    let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mut slot = (mixed >> (64 - index.len().ilog2())) as usize;
    while index[slot] != VACANT && nodes[index[slot]] != node {
        slot = (slot + 1) % index.len();
    }
    &mut index[slot]
}

/// A node with its graph. Arithmetic on terms adds nodes.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    graph: &'a Graph,
    pub id: Id,
}

impl Term<'_> {
    /// That of a constant.
    pub fn value(self) -> Option<f64> {
        if let Node::Constant(value) = self.graph.node(self.id) { Some(value) } else { None }
    }

    /// The u of `op`(u).
    pub fn operand(self, op: Op) -> Option<Self> {
        let Node::Apply(found, u, _) = self.graph.node(self.id) else { return None };
        (found == op).then_some(self.graph.term(u))
    }

    /// The u of 1 + u. A constant is always on the left of a sum.
    pub fn added_to_one(self) -> Option<Self> {
        let Node::Apply(Op::Add, left, u) = self.graph.node(self.id) else { return None };
        (self.graph.node(left) == Node::Constant(1.0)).then_some(self.graph.term(u))
    }

    /// A simpler term with the same value and the same domain. So 0 × ln x stays as it is.
    fn simplified(op: Op, a: Self, b: Self) -> Option<Self> {
        Some(match (op, a.value(), b.value()) {
            (_, Some(x), Some(y)) => {
                a.graph.constant(Wide::apply(op, x.into(), y.into()).as_double()?)
            }
            (Op::Add | Op::Mul, None, Some(_)) => Self::apply(op, b, a),
            (Op::Add, Some(0.0), _) | (Op::Mul, Some(1.0), _) => b,
            (Op::Sub, _, Some(0.0)) | (Op::Div | Op::Pow, _, Some(1.0)) => a,
            (Op::Sub, Some(0.0), _) | (Op::Mul, Some(-1.0), _) => b.map(Op::Neg),
            (Op::Pow, _, Some(2.0)) => a.map(Op::Square),
            (Op::Pow, _, Some(0.5)) => a.map(Op::Sqrt),
            (Op::Mul, ..) if a == b => a.map(Op::Square),
            (Op::Neg, ..) => a.operand(Op::Neg)?,
            (Op::Add, ..) => a.sub(b.operand(Op::Neg)?),
            (Op::Sub, ..) => a.add(b.operand(Op::Neg)?),
            _ => return None,
        })
    }
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Scalar for Term<'_> {
    fn apply(op: Op, a: Self, b: Self) -> Self {
        Self::simplified(op, a, b).unwrap_or_else(|| a.graph.intern(Node::Apply(op, a.id, b.id)))
    }
}
