//! Folds, metrics and intervals.

pub mod folds;
pub mod interval;
pub mod metrics;

use crate::math::argmax;
use serde::{Deserialize, Serialize};

/// One row of class probabilities per table row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probabilities {
    pub classes: usize,
    #[serde(with = "crate::pack::words")]
    pub values: Vec<f32>,
}

impl Probabilities {
    pub fn zeros(rows: usize, classes: usize) -> Self {
        Self { classes, values: vec![0.0; rows * classes] }
    }

    /// Certainty of each given class.
    pub fn certain(predicted: &[u8], classes: usize) -> Self {
        let mut all = Self::zeros(predicted.len(), classes);
        predicted.iter().enumerate().for_each(|(row, &class)| all.values[row * classes + usize::from(class)] = 1.0);
        all
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.classes)
    }

    /// The likeliest class of each row.
    pub fn decide(&self) -> Vec<u8> {
        self.rows().map(|row| argmax(row) as u8).collect()
    }

    /// With two classes, the second wherever its probability exceeds `threshold`. One half is the same as `decide`.
    pub fn decide_at(&self, threshold: f64) -> Vec<u8> {
        if self.classes != 2 || threshold == 0.5 {
            return self.decide();
        }
        self.rows().map(|row| u8::from(f64::from(row[1]) > threshold)).collect()
    }

    pub fn of_class(&self, class: usize) -> Vec<f64> {
        self.rows().map(|row| f64::from(row[class])).collect()
    }

    pub fn add(&mut self, weight: f32, other: &Self) {
        crate::math::add_scaled(&mut self.values, weight, &other.values);
    }

    /// Copies the rows of `part` to the positions `places`.
    pub fn place(&mut self, places: &[u32], part: &Self) {
        for (&place, row) in places.iter().zip(part.rows()) {
            self.values[place as usize * self.classes..][..self.classes].copy_from_slice(row);
        }
    }
}

pub fn class_counts(labels: &[u8], classes: usize) -> Vec<u32> {
    let mut counts = vec![0; classes];
    labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
    counts
}
