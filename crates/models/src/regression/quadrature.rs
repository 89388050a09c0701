//! Gauss rules for a set of weighted points: n nodes with positive weights, over which every
//! polynomial of degree below 2n has the same sum as over the set.
//!
//! The nodes are the eigenvalues of the set's Jacobi matrix, and the weights are the squares of the
//! first components of its eigenvectors. See Golub and Welsch, Calculation of Gauss quadrature
//! rules, Mathematics of Computation 23 (1969). Only rotations are used, so nothing is magnified.

pub const NODES: usize = 16;

/// Each eigenvalue takes two or three.
const MOST_SWEEPS: usize = 60;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub x: f64,
    pub weight: f64,
}

/// The rule with one node.
pub fn mean(nodes: &[Node]) -> Node {
    let weight: f64 = nodes.iter().map(|node| node.weight).sum();
    Node { x: nodes.iter().map(|node| node.weight / weight * node.x).sum(), weight }
}

pub fn rule(nodes: &[Node]) -> Vec<Node> {
    if nodes.len() <= NODES {
        return nodes.to_vec();
    }
    let low = nodes.iter().map(|node| node.x).fold(f64::MAX, f64::min);
    let high = nodes.iter().map(|node| node.x).fold(f64::MIN, f64::max);
    let (centre, radius) = (low.midpoint(high), (high / 2.0 - low / 2.0).max(f64::MIN_POSITIVE));
    let mut matrix = Jacobi::default();
    for node in nodes {
        matrix.include((node.x - centre) / radius, node.weight);
    }
    let components = matrix.diagonalise();
    let length: f64 = components.iter().map(|it| it * it).sum();
    let total = total_weight(nodes) / length;
    let node = |(t, component): (&f64, f64)| Node {
        x: (centre + radius * t).max(low).min(high),
        weight: total * component * component,
    };
    matrix.diagonal.iter().zip(components).map(node).filter(|node| node.weight > 0.0).collect()
}

/// Summed in pairs, since equal weights added one by one all round the same way.
fn total_weight(nodes: &[Node]) -> f64 {
    match nodes.split_at(nodes.len() / 2) {
        ([], rest) => rest.iter().map(|node| node.weight).sum(),
        (left, right) => total_weight(left) + total_weight(right),
    }
}

/// A symmetric tridiagonal matrix. `beside[k]` joins rows k − 1 and k, and `beside[0]` is the root
/// of the total weight.
#[derive(Default)]
struct Jacobi {
    diagonal: [f64; NODES],
    beside: [f64; NODES],
}

/// The cosine and sine that turn (a, b) onto the first axis, and its length. Both are at most 2.
fn rotation(a: f64, b: f64) -> [f64; 3] {
    match (a * a + b * b).sqrt() {
        ..1e-150 => [1.0, 0.0, a],
        length => [a / length, b / length, length],
    }
}

impl Jacobi {
    /// The new point enters as a first row, and rotations chase it down and off the end. See Gragg
    /// and Harrod, Numerische Mathematik 44 (1984).
    fn include(&mut self, x: f64, weight: f64) {
        // The travelling row: its diagonal, and its entries for the rows before and after it.
        let (mut own, mut before, mut after) = (x, weight.sqrt(), 0.0);
        let (mut last_cos, mut last_sin) = (1.0, 1.0);
        for k in 0..NODES {
            let bulge = last_sin * self.beside[k];
            if k > 0 {
                after = last_cos * self.beside[k];
            }
            let [cos, sin, length] = rotation(before, bulge);
            let next = self.diagonal[k];
            let moved = sin * (sin * (next - own) + 2.0 * cos * after);
            before = cos * sin * (next - own) + (cos * cos - sin * sin) * after;
            (self.beside[k], self.diagonal[k], own) = (length, own + moved, next - moved);
            (last_cos, last_sin) = (cos, sin);
        }
    }

    /// Implicit QR steps with Wilkinson's shift leave the eigenvalues on the diagonal. Returns the
    /// first component of each eigenvector.
    fn diagonalise(&mut self) -> [f64; NODES] {
        let Self { diagonal, beside } = self;
        let mut first = [0.0; NODES];
        first[0] = 1.0;
        let is_joined = |entry: f64| entry.abs() > f64::EPSILON / 4.0;
        for end in (1..NODES).rev() {
            for _ in 0..MOST_SWEEPS {
                if !is_joined(beside[end]) {
                    break;
                }
                let start = (1..end).rev().find(|&k| !is_joined(beside[k])).unwrap_or(0);
                let (gap, coupling) =
                    ((diagonal[end - 1] - diagonal[end]) / 2.0, beside[end].powi(2));
                let root = (gap * gap + coupling).sqrt().copysign(gap);
                let shift = diagonal[end] - coupling / (gap + root);
                let (mut lead, mut bulge) = (diagonal[start] - shift, beside[start + 1]);
                for k in start..end {
                    let [cos, sin, length] = rotation(lead, bulge);
                    if k > start {
                        beside[k] = length;
                    }
                    let (step, between) = (diagonal[k + 1] - diagonal[k], beside[k + 1]);
                    let moved = sin * (sin * step + 2.0 * cos * between);
                    diagonal[k] += moved;
                    diagonal[k + 1] -= moved;
                    lead = cos * sin * step + (cos * cos - sin * sin) * between;
                    beside[k + 1] = lead;
                    if k + 1 < end {
                        bulge = sin * beside[k + 2];
                        beside[k + 2] *= cos;
                    }
                    let (a, b) = (first[k], first[k + 1]);
                    (first[k], first[k + 1]) = (cos * a + sin * b, cos * b - sin * a);
                }
            }
        }
        first
    }
}
