//! The logistic loss of any number of points, from a few hundred rows.
//!
//! Within a class the loss is a function of z = wx + b alone. Each class's range of x is halved
//! again and again into intervals, and at a given w and b the widest that will do are used:
//!
//! - The loss is analytic up to its poles at z = ±iπ. On an interval where z moves by at most r
//!   from its middle, a Gauss rule of n nodes has an error of the order ρ⁻²ⁿ, with ln ρ =
//!   asinh(π/r). See Trefethen, Approximation Theory and Approximation Practice, chapter 19.
//! - Far from z = 0 the loss is straight but for a term e^−|z|. Once that is negligible beside the
//!   term of the point nearest to z = 0, an interval counts as one point at its mean.

use super::quadrature::{self, NODES, Node};
use formula::{Digest, Rows};
use math::geometry::Xy;
use math::order;
use std::cell::OnceCell;
use std::ops::Range;

/// The r above. With 16 nodes, ρ⁻²ⁿ is 10⁻²⁰.
const REACH: f64 = 1.6;
/// e⁻⁵⁴ is under a rounding error, even when 200,000 points add theirs.
const NEGLIGIBLE: f64 = 54.0;
/// Up to this many nodes, a rule is made directly rather than from those of two halves.
const DIRECT: usize = 512;
/// Where the view and the run of a figure usually lie, about this many rows are needed.
const USUAL_ROWS: usize = 8 * NODES;
/// Neither half gets less than one in this many of the nodes, which bounds the depth.
const LOPSIDED: usize = 16;

/// The widest interval that has a rule, as a multiple of its mean |x|.
const WIDEST: f64 = 16.0;

pub struct LogisticRows([Class; 2]);

struct Class {
    label: f64,
    /// Each distinct x, ascending, with its share of all the points.
    nodes: Vec<Node>,
    whole: Interval,
}

/// Its parts are made when they are first needed.
struct Interval {
    nodes: Range<usize>,
    mean: OnceCell<Node>,
    rule: OnceCell<Vec<Node>>,
    halves: OnceCell<Box<[Interval; 2]>>,
}

impl LogisticRows {
    /// Every y is −1 or +1.
    pub fn of(points: &[Xy]) -> Self {
        Self([-1.0, 1.0].map(|label| {
            let xs: Vec<f64> = points.iter().filter(|at| at.y == label).map(|at| at.x).collect();
            let total = points.len() as f64;
            let merged = |same: &[f64]| Node { x: same[0], weight: same.len() as f64 / total };
            let nodes: Vec<Node> = order::sorted(&xs).chunk_by(f64::eq).map(merged).collect();
            Class { label, whole: Interval::new(0..nodes.len()), nodes }
        }))
    }
}

impl Digest for LogisticRows {
    fn rows_at<'a>(&'a self, point: &[f64], spare: &'a mut Rows) -> &'a Rows {
        let line = [point[0], point[1]];
        for class in &self.0 {
            let crossing = class.nodes.partition_point(|node| node.x < -line[1] / line[0]);
            let beside = class.nodes.iter().skip(crossing.saturating_sub(1)).take(2);
            let nearest =
                beside.map(|it| (line[0] * it.x + line[1]).abs()).fold(f64::MAX, f64::min);
            class.gather(&class.whole, line, nearest + NEGLIGIBLE, spare);
        }
        spare
    }

    fn usual_rows(&self) -> usize {
        self.0.iter().map(|class| class.nodes.len()).sum::<usize>().min(USUAL_ROWS)
    }
}

impl Class {
    /// Beyond |z| = `straight`, the loss counts as straight.
    fn gather(&self, interval: &Interval, [w, b]: [f64; 2], straight: f64, rows: &mut Rows) {
        let nodes = &self.nodes[interval.nodes.clone()];
        let (Some(first), Some(last)) = (nodes.first(), nodes.last()) else { return };
        let [from, to] = [first, last].map(|node| w * node.x + b);
        let is_lost = !(w.is_finite() && b.is_finite());
        let chosen = if from.min(to) > straight || from.max(to) < -straight || is_lost {
            std::slice::from_ref(interval.mean(&self.nodes))
        } else if nodes.len() <= NODES {
            nodes
        } else if w.abs() * (last.x / 2.0 - first.x / 2.0) <= REACH
            && interval.is_balanced(&self.nodes)
        {
            interval.rule(&self.nodes)
        } else {
            for half in interval.halves(&self.nodes) {
                self.gather(half, [w, b], straight, rows);
            }
            return;
        };
        chosen.iter().for_each(|node| rows.push(&[node.x, self.label], node.weight));
    }
}

impl Interval {
    fn new(nodes: Range<usize>) -> Self {
        Self { nodes, mean: OnceCell::new(), rule: OnceCell::new(), halves: OnceCell::new() }
    }

    fn halves(&self, all: &[Node]) -> &[Self; 2] {
        self.halves.get_or_init(|| {
            let (nodes, Range { start, end }) = (&all[self.nodes.clone()], self.nodes.clone());
            let middle = nodes[0].x.midpoint(nodes[nodes.len() - 1].x);
            let fewest = nodes.len().div_ceil(LOPSIDED);
            let below = nodes.partition_point(|node| node.x <= middle);
            let cut = start + below.clamp(fewest, nodes.len() - fewest);
            Box::new([Self::new(start..cut), Self::new(cut..end)])
        })
    }

    /// A rule's nodes are placed to a rounding of the interval's width. Beside an outlier, that is
    /// more than a rounding of the other points.
    fn is_balanced(&self, all: &[Node]) -> bool {
        let width = all[self.nodes.end - 1].x - all[self.nodes.start].x;
        let excess = |node: &Node| node.weight * (WIDEST * node.x.abs() - width);
        self.rule(all).iter().map(excess).sum::<f64>() >= 0.0
    }

    fn mean(&self, all: &[Node]) -> &Node {
        self.mean.get_or_init(|| match &all[self.nodes.clone()] {
            nodes if nodes.len() <= NODES => quadrature::mean(nodes),
            _ => quadrature::mean(&self.halves(all).each_ref().map(|half| *half.mean(all))),
        })
    }

    fn rule(&self, all: &[Node]) -> &[Node] {
        self.rule.get_or_init(|| match &all[self.nodes.clone()] {
            nodes if nodes.len() <= DIRECT => quadrature::rule(nodes),
            _ => quadrature::rule(&self.halves(all).each_ref().map(|half| half.rule(all)).concat()),
        })
    }
}
