//! Limited-memory BFGS (Nocedal, 1980), with a backtracking line search.

use crate::math::{add_scaled, dot};
use std::collections::VecDeque;

const MEMORY: usize = 10;

/// Minimises a smooth convex function from zero. `evaluate` returns the value and fills in the gradient.
pub fn minimise(size: usize, most_steps: usize, evaluate: &mut dyn FnMut(&[f32], &mut [f32]) -> f64) -> Vec<f32> {
    let (mut point, mut gradient) = (vec![0.0; size], vec![0.0; size]);
    let mut value = evaluate(&point, &mut gradient);
    // Recent moves, the changes of gradient that they caused, and the products of the two.
    let mut history: VecDeque<(Vec<f32>, Vec<f32>, f32)> = VecDeque::new();
    for _ in 0..most_steps {
        if gradient.iter().all(|slope| slope.abs() < 1e-4) {
            break;
        }
        let mut uphill = gradient.clone();
        let mut shares = Vec::new();
        for (moved, change, product) in history.iter().rev() {
            shares.push(dot(moved, &uphill) / product);
            add_scaled(&mut uphill, -shares[shares.len() - 1], change);
        }
        let scale = match history.back() {
            Some((_, change, product)) => product / dot(change, change),
            None => 1.0 / dot(&gradient, &gradient).sqrt(),
        };
        uphill.iter_mut().for_each(|slope| *slope *= scale);
        for ((moved, change, product), share) in history.iter().zip(shares.iter().rev()) {
            let correction = share - dot(change, &uphill) / product;
            add_scaled(&mut uphill, correction, moved);
        }

        let (promised, mut new_gradient) = (f64::from(dot(&gradient, &uphill)), vec![0.0; size]);
        let Some((new_point, new_value)) = (0..12).map(|tries| 1.0 / (1 << (2 * tries)) as f32).find_map(|length| {
            let mut trial = point.clone();
            add_scaled(&mut trial, -length, &uphill);
            let reached = evaluate(&trial, &mut new_gradient);
            (reached < value - 1e-4 * f64::from(length) * promised).then_some((trial, reached))
        }) else {
            break;
        };
        let minus = |new: &[f32], old: &[f32]| new.iter().zip(old).map(|(new, old)| new - old).collect::<Vec<_>>();
        let (moved, change) = (minus(&new_point, &point), minus(&new_gradient, &gradient));
        let product = dot(&moved, &change);
        if product > 1e-20 {
            history.push_back((moved, change, product));
            history.drain(..history.len().saturating_sub(MEMORY));
        }
        (point, gradient, value) = (new_point, new_gradient, new_value);
    }
    point
}
