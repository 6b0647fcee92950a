//! A neural network with one hidden layer of rectified units, trained one row at a time by gradient descent whose
//! rate falls to zero. It draws smooth, slanted boundaries where trees draw steps, which makes it useful in a stack.

use super::{Learner, Linear, Setting, Truth};
use crate::features::dense::Matrix;
use crate::math::{add_scaled, dot, sigmoid, softmax};
use crate::random::Random;
use serde::{Deserialize, Serialize};

const UNITS: usize = 64;
/// Training takes no more steps than this, however many rows and passes there are.
const MOST_STEPS: usize = 3_000_000;

type Layer = [f32; UNITS];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Network {
    /// For each input and then for the bias, its weight in every hidden unit.
    #[serde(with = "crate::pack::words")]
    hidden: Vec<f32>,
    output: Linear,
}

impl Network {
    /// The zeros of one-hot columns cost nothing.
    #[inline]
    fn activate(&self, row: &[f32]) -> Layer {
        let weights = self.hidden.as_chunks::<UNITS>().0;
        let mut units = weights[row.len()];
        row.iter()
            .zip(weights)
            .filter(|(input, _)| **input != 0.0)
            .for_each(|(&input, weights)| add_scaled(&mut units, input, weights));
        units.map(|unit| if unit > 0.0 { unit } else { 0.0 })
    }

    pub fn scores(&self, matrix: &Matrix) -> Vec<f32> {
        let mut scores = Vec::new();
        matrix.rows().for_each(|row| scores.extend(self.output.score_row(&self.activate(row))));
        scores
    }

    fn descend(&mut self, row: &[f32], label: u8, truth: Truth, rate: f32, stated: &mut Vec<f32>) {
        let (units, mut pull) = (self.activate(row), [0.0; UNITS]);
        stated.clear();
        stated.extend(self.output.score_row(&units));
        if let [only] = stated.as_mut_slice() {
            *only = sigmoid(*only)
        } else {
            softmax(stated)
        }
        // A step that would overshoot on this very row is shortened, so that an outlier cannot wreck the weights.
        let rate = rate.min(2.0 / (1.0 + dot(row, row) + dot(&units, &units)));
        for (lane, weights) in self.output.weights.as_chunks_mut::<UNITS>().0.iter_mut().enumerate() {
            let step = rate * (f32::from(label == truth.class_of(lane)) - stated[lane]);
            if step.abs() > 1e-7 {
                add_scaled(&mut pull, step, weights);
                add_scaled(weights, step, &units);
                self.output.biases[lane] += step;
            }
        }
        let pull: Layer = std::array::from_fn(|at| if units[at] > 0.0 { pull[at] } else { 0.0 });
        let inputs = row.iter().chain(&[1.0]).zip(self.hidden.as_chunks_mut::<UNITS>().0);
        inputs.filter(|(input, _)| **input != 0.0).for_each(|(&input, weights)| add_scaled(weights, input, &pull));
    }

    pub fn is_sound(&self, width: usize, lanes: usize) -> bool {
        self.hidden.len() == (width + 1) * UNITS && self.output.is_sound(UNITS, lanes)
    }
}

pub fn fit(learner: &Learner, matrix: &Matrix, truth: Truth, mut random: Random) -> Network {
    let count = truth.labels.len();
    let energy = 1.0 + f64::from(dot(&matrix.values, &matrix.values)) / count as f64;
    let mut draw = |count: usize, variance: f64| {
        (0..count).map(|_| ((random.unit() - 0.5) * (12.0 * variance).sqrt()) as f32).collect()
    };
    let output = Linear { weights: draw(truth.lanes() * UNITS, 0.5 / UNITS as f64), biases: vec![0.0; truth.lanes()] };
    let mut network = Network { hidden: draw((matrix.width + 1) * UNITS, 0.5 / energy), output };

    let steps =
        (learner.get(Setting::Passes) as usize * count).min(MOST_STEPS * 32 / (matrix.width + truth.lanes()).max(32));
    let (mut order, mut stated, mut taken) = ((0..count).collect::<Vec<_>>(), Vec::new(), 0);
    while taken < steps {
        random.shuffle(&mut order);
        let rate_at = |taken: usize| learner.get(Setting::LearningRate) * (1.0 - taken as f64 / steps as f64);
        let (first, rows) = (taken, &order[..count.min(steps - taken)]);
        for rows in rows.chunks(256) {
            let rate = rate_at(taken) as f32;
            rows.iter().for_each(|&row| network.descend(matrix.row(row), truth.labels[row], truth, rate, &mut stated));
            taken += rows.len();
        }
        // The ridge penalty's share of the whole pass, taken at once.
        let kept = libm::exp(-rate_at((first + taken) / 2) * learner.get(Setting::Lambda)) as f32;
        let weights = network.hidden.iter_mut().chain(&mut network.output.weights);
        weights.for_each(|weight| *weight = if weight.abs() > 1e-12 { *weight * kept } else { 0.0 });
    }
    network
}
