//! Very many categories → how often each occurs, and how often with each class.
//!
//! A training row must not see its own label in its category's rate. So training rows are dealt into parts, and a
//! row's numbers come from the other parts alone.

use super::{Emit, Rows, SMOOTHING, write};
use crate::cell::levels::{GAP, Levels};
use crate::random::Random;
use serde::{Deserialize, Serialize};

const MOST_LEVELS: usize = 50_000;
const PARTS: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rates {
    names: Vec<String>,
    /// The classes that get a rate, and their overall shares.
    classes: Vec<(u8, f64)>,
    /// Per name: its rows, then its rows of each of `classes`.
    counts: Vec<u32>,
    /// Decides the part that a row is in.
    salt: u32,
}

impl Rates {
    /// `None` if values hardly ever repeat, as there is then nothing to count.
    pub fn fit(
        levels: &Levels,
        rows: &[u32],
        labels: &[u8],
        seen: &[(u32, u32)],
        classes: &[usize],
        random: &mut Random,
    ) -> Option<Self> {
        let repeated: u32 = seen.iter().map(|&(_, count)| count - 1).sum();
        if (repeated as usize) * 20 < rows.len() {
            return None;
        }
        let share =
            |class: u8| rows.iter().filter(|&&row| labels[row as usize] == class).count() as f64 / rows.len() as f64;
        let mut rates = Self {
            names: seen.iter().take(MOST_LEVELS).map(|&(code, _)| levels.names[code as usize].clone()).collect(),
            classes: classes.iter().map(|&class| (class as u8, share(class as u8))).collect(),
            counts: Vec::new(),
            salt: random.bits() as u32,
        };
        rates.counts = rates.count(&levels.positions_in(&rates.names, rows), rows, labels, 1);
        Some(rates)
    }

    fn width(&self) -> usize {
        self.classes.len() + 1
    }

    fn part(&self, row: u32, parts: usize) -> usize {
        let mixed = (row ^ self.salt).wrapping_mul(0x9E37_79B9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as usize % parts
    }

    /// Counts by name, then by part.
    fn count(&self, positions: &[u32], rows: &[u32], labels: &[u8], parts: usize) -> Vec<u32> {
        let mut counts = vec![0; self.names.len() * parts * self.width()];
        for (&position, &row) in positions.iter().zip(rows).filter(|(position, _)| **position != GAP) {
            let counts = &mut counts[(position as usize * parts + self.part(row, parts)) * self.width()..];
            counts[0] += 1;
            if let Some(at) = self.classes.iter().position(|&(class, _)| class == labels[row as usize]) {
                counts[at + 1] += 1;
            }
        }
        counts
    }

    pub fn aspects(&self) -> impl Iterator<Item = String> {
        (0..self.width()).map(|at| if at == 0 { "count" } else { "rate" }.to_owned())
    }

    pub fn encode(&self, levels: &Levels, input: Rows, emit: Emit) {
        let positions = levels.positions_in(&self.names, input.rows);
        let own = input.fitted_with.map(|labels| self.count(&positions, input.rows, labels, PARTS));
        let count = |position: u32, row: u32, at: usize| {
            if position == GAP {
                return 0.0;
            }
            let own = own
                .as_ref()
                .map_or(0, |own| own[(position as usize * PARTS + self.part(row, PARTS)) * self.width() + at]);
            f64::from(self.counts[position as usize * self.width() + at] - own)
        };
        let column =
            |at: usize| positions.iter().zip(input.rows).map(move |(&position, &row)| count(position, row, at));
        emit(&|out| write(out, column(0)));
        for (at, &(_, overall)) in self.classes.iter().enumerate() {
            let rate = |(hits, rows): (f64, f64)| overall + (hits - rows * overall) / (rows + SMOOTHING);
            emit(&|out| write(out, column(at + 1).zip(column(0)).map(rate)));
        }
    }

    pub fn is_sound(&self) -> bool {
        self.classes.len() <= 8 && self.counts.len() == self.names.len() * self.width()
    }
}
