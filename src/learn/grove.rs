//! A fitted set of trees, and how their leaves add up to probabilities.

use super::{from_scores, lanes};
use crate::features::bins::Codes;
use crate::math::add_scaled;
use crate::measure::Probabilities;
use crate::tree::Trees;
use serde::{Deserialize, Serialize};

/// Rows go through all the trees in tiles of this many, whose codes stay in cache.
const TILE: usize = 2048;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grove {
    pub trees: Trees,
    /// The scores before any tree: one for two classes, and otherwise one per class.
    pub base: Vec<f32>,
    /// If empty, tree `t` adds its leaf's value to score `t % base.len()`. Otherwise a leaf's value is the number
    /// of the row of this table to add to all scores, so that pure leaves can share rows.
    #[serde(with = "crate::pack::words")]
    pub table: Vec<f32>,
    /// Whether scores are class shares, averaged over the trees, and not log-odds.
    pub averages: bool,
}

impl Grove {
    pub(super) fn predict(&self, codes: &Codes, classes: usize) -> Probabilities {
        let (lanes, count) = (self.base.len(), self.trees.roots.len());
        let mut scores = self.base.repeat(codes.rows);
        for rows in (0..codes.rows as u32).collect::<Vec<_>>().chunks(TILE) {
            for tree in 0..count {
                if self.table.is_empty() {
                    let lane = tree % lanes;
                    self.trees.walk(tree, codes, rows, |row, value| scores[row * lanes + lane] += value);
                } else {
                    self.trees.walk(tree, codes, rows, |row, value| {
                        add_scaled(&mut scores[row * lanes..][..lanes], 1.0, &self.table[value as usize * lanes..]);
                    });
                }
            }
        }
        if !self.averages {
            return from_scores(scores, classes);
        }
        let shares = scores.iter().map(|score| score / count as f32);
        let values =
            if classes == 2 { shares.flat_map(|share| [1.0 - share, share]).collect() } else { shares.collect() };
        Probabilities { classes, values }
    }

    pub(super) fn is_sound(&self, features: usize, classes: usize) -> bool {
        let in_table = |&value: &f32| (value as usize) < self.table.len() / lanes(classes);
        self.base.len() == lanes(classes)
            && self.trees.is_sound(features)
            && (self.table.is_empty() || self.trees.values.iter().all(in_table))
    }
}
