//! Logistic regression with a ridge penalty, multinomial for more than two classes. `c` is scikit-learn's `C`.

use super::{Linear, Truth, from_scores, lbfgs};
use crate::features::dense::Matrix;
use crate::math::{add_scaled, at_least, dot, minus_log_product};

/// Fitting stops after about this many multiplications.
const MOST_WORK: usize = 2_000_000_000;

pub fn fit(matrix: &Matrix, truth: Truth, c: f64) -> Linear {
    let (lanes, count) = (truth.lanes(), truth.labels.len());
    let split = lanes * matrix.width;
    let as_model = |point: &[f32]| Linear { weights: point[..split].to_vec(), biases: point[split..].to_vec() };
    let most_steps = (MOST_WORK / lanes / matrix.values.len()).clamp(25, 200);
    let best = lbfgs::minimise(split + lanes, most_steps, &mut |point, gradient| {
        let probabilities = from_scores(as_model(point).scores(matrix), truth.classes);
        gradient.fill(0.0);
        let (slopes, bias_slopes) = gradient.split_at_mut(split);
        for ((row, stated), &label) in matrix.rows().zip(probabilities.rows()).zip(truth.labels) {
            for (lane, slopes) in slopes.chunks_exact_mut(matrix.width).enumerate() {
                let class = truth.class_of(lane);
                let excess = (stated[usize::from(class)] - f32::from(label == class)) / count as f32;
                add_scaled(slopes, excess, row);
                bias_slopes[lane] += excess;
            }
        }
        let (weights, ridge) = (&point[..split], 1.0 / (c * count as f64));
        add_scaled(slopes, ridge as f32, weights);
        let of_truth = probabilities
            .rows()
            .zip(truth.labels)
            .map(|(row, &label)| at_least(f64::from(row[usize::from(label)]), 1e-12));
        minus_log_product(of_truth) / count as f64 + ridge / 2.0 * f64::from(dot(weights, weights))
    });
    as_model(&best)
}
