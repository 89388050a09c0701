//! Seeded problems, and their loss as a textbook writes it, in any kind of number.

use downhill::math::random::{Random, Stream};
use downhill::network::{Activation, Criterion, Network, NetworkLoss};
use downhill::optim::{Method, Rate, Rule};
use num_dual::DualNum;

#[derive(Clone, Debug)]
pub struct Problem {
    pub network: Network,
    pub criterion: Criterion,
    pub inputs: Vec<f64>,
    pub targets: Vec<f64>,
    pub decay: f64,
}

pub fn method(rule: &str, rate: f64, steps: usize) -> Method {
    Method { rule: Rule::named(rule).unwrap(), steps, ..Method::plain(Rate::new(rate).unwrap()) }
}

/// Uniform within ±`size`.
pub fn draw(random: &mut Random, count: usize, size: f64) -> Vec<f64> {
    (0..count).map(|_| size * (2.0 * random.uniform() - 1.0)).collect()
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (index, (a, b)) in found.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance * b.abs().max(1.0), "{what}[{index}]: {a} for {b}");
    }
}

impl Problem {
    pub fn of(widths: &[usize], activation: Activation, criterion: Criterion, rows: usize) -> Self {
        let mut random = Random::new(rows as u32, Stream::Points);
        let inputs = draw(&mut random, rows * widths[0], 2.0);
        let classes = widths[widths.len() - 1].max(2) as f64;
        let target = |_| match criterion {
            Criterion::Squared => random.bell(),
            Criterion::CrossEntropy => (random.uniform() * classes).floor(),
        };
        let network = Network { widths: widths.to_vec(), activation };
        Self { network, criterion, inputs, targets: (0..rows).map(target).collect(), decay: 0.0 }
    }

    /// Its widths and rows leave every remainder of a block and a tile.
    pub fn seeded(seed: u32, most_units: usize) -> (Self, Vec<f64>) {
        let mut random = Random::new(seed, Stream::Split);
        let mut up_to = |most: usize| 1 + (random.uniform() * most as f64) as usize;
        let mut widths: Vec<usize> = (0..up_to(4)).map(|_| up_to(most_units)).collect();
        let (criterion, outputs) = match up_to(3) {
            1 => (Criterion::Squared, 1),
            2 => (Criterion::CrossEntropy, 1),
            _ => (Criterion::CrossEntropy, 1 + up_to(5)),
        };
        widths.push(outputs);
        let most_rows = [12, 40, 300][up_to(3) - 1];
        let rows = up_to(most_rows);
        let problem = Self::of(&widths, Activation::ALL[up_to(4) - 1].0, criterion, rows);
        let decay = [0.0, 0.03][up_to(2) - 1];
        let weights = problem.network.drawn(seed).iter().map(|it| 2.0 * it).collect();
        (Self { decay, ..problem }, weights)
    }

    pub fn loss(&self) -> NetworkLoss {
        let Self { network, criterion, inputs, targets, decay } = self;
        NetworkLoss::new(network.clone(), *criterion, inputs, targets, *decay)
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.inputs[row * self.network.widths[0]..][..self.network.widths[0]]
    }

    pub fn with_rows(&self, rows: &[usize]) -> Self {
        let inputs = rows.iter().flat_map(|&row| self.row(row)).copied().collect();
        Self {
            inputs,
            targets: rows.iter().map(|&row| self.targets[row]).collect(),
            ..self.clone()
        }
    }

    /// Every layer's values for one row.
    pub fn plain_layers<D: DualNum<Primitive = f64> + Copy>(
        &self,
        weights: &[D],
        row: usize,
    ) -> Vec<Vec<D>> {
        let widths = &self.network.widths;
        let mut layers = vec![Vec::from_iter(self.row(row).iter().map(|&x| D::from(x)))];
        let mut weights = weights.iter().copied();
        for layer in 1..widths.len() {
            let mut sums = vec![D::from(0.0); widths[layer]];
            for sum in &mut sums {
                layers[layer - 1].iter().for_each(|&x| *sum += x * weights.next().unwrap());
            }
            sums.iter_mut().for_each(|sum| *sum += weights.next().unwrap());
            let activate = |z: D| match self.network.activation {
                _ if layer + 1 == widths.len() => z,
                Activation::Tanh => z.tanh(),
                Activation::Relu => z * f64::from(z.re() > 0.0),
                Activation::Sigmoid => ((-z).exp() + 1.0).recip(),
                Activation::Linear => z,
            };
            layers.push(sums.into_iter().map(activate).collect());
        }
        layers
    }

    pub fn plain_loss<D: DualNum<Primitive = f64> + Copy>(&self, weights: &[D]) -> D {
        let of_row = |(row, &y): (usize, &f64)| match (
            self.criterion,
            &self.plain_layers(weights, row).pop().unwrap()[..],
        ) {
            (Criterion::Squared, &[f]) => (f - y) * (f - y) * 0.5,
            (_, &[z]) => (z.exp() + 1.0).ln() - z * y,
            (_, scores) => scores.iter().map(D::exp).sum::<D>().ln() - scores[y as usize],
        };
        self.targets.iter().enumerate().map(of_row).sum::<D>() / self.targets.len() as f64
            + weights.iter().map(|&it| it * it).sum::<D>() * (0.5 * self.decay)
    }
}

pub fn dense_hessian(loss: &NetworkLoss, at: &[f64]) -> nalgebra::DMatrix<f64> {
    let mut matrix = nalgebra::DMatrix::zeros(at.len(), at.len());
    for (index, column) in matrix.as_mut_slice().chunks_mut(at.len()).enumerate() {
        let axis = Vec::from_iter((0..at.len()).map(|other| f64::from(other == index)));
        loss.hessian_product(at, &axis, column);
    }
    matrix
}
