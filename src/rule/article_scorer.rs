//! Scores the article's rule on 64 rows per instruction: one row set for each value of each threshold, some boolean
//! algebra, and a count of bits.

use super::article::{self, Passenger, enough};
use super::bits;
use crate::evolve::vector::Objective;
use crate::schema::Dataset;
use std::sync::Arc;

const AGES: usize = 101;
const FARES: usize = 201;
/// One value of w from each of the four ranges within which it behaves alike.
pub const W_KINDS: [f64; 4] = [0.5, 12.0, 25.0, 30.0];

pub struct RowSets {
    rows: u32,
    words: usize,
    in_class: Vec<u64>,
    younger: Vec<u64>,
    paid_more: Vec<u64>,
    male: Vec<u64>,
    survived: Vec<u64>,
}

/// For each threshold in turn, the rows whose `first` threshold it has reached.
fn cumulative(passengers: &[Passenger], count: usize, first: impl Fn(&Passenger) -> f64) -> Vec<u64> {
    let words = passengers.len().div_ceil(64);
    let mut sets = vec![0; count * words];
    for (row, first) in passengers.iter().map(first).enumerate().filter(|&(_, first)| first < count as f64) {
        sets[first as usize * words + row / 64] |= 1 << (row % 64);
    }
    (words..sets.len()).for_each(|at| sets[at] |= sets[at - words]);
    sets
}

/// Which of the four ranges of `W_KINDS` a value of w is in.
#[inline(always)]
fn kind_of(w: f64) -> usize {
    usize::from(!enough(1, w, false)) + usize::from(enough(1, w, true)) + usize::from(!enough(2, w, false))
}

impl RowSets {
    pub fn new(data: &Dataset, rows: &[u32], fills: Passenger) -> Self {
        let all: Vec<Passenger> = article::passengers(&data.frame, rows, fills).collect();
        let flags = |test: &dyn Fn(&Passenger) -> bool| bits::from_flags(all.iter().map(test));
        Self {
            rows: rows.len() as u32,
            words: rows.len().div_ceil(64),
            in_class: (0..4).flat_map(|class| flags(&|passenger| passenger[0] == f64::from(class))).collect(),
            younger: cumulative(&all, AGES, |passenger| passenger[2].floor() + 1.0),
            // Stored from the highest fare down.
            paid_more: cumulative(&all, FARES, |passenger| FARES as f64 - passenger[3].ceil()),
            male: flags(&|passenger| passenger[1] == 1.0),
            survived: bits::from_flags(rows.iter().map(|&row| data.labels[row as usize] == 1)),
        }
    }

    /// The number of rows that the rule gets right. The genes must be within their ranges.
    #[inline(never)]
    pub fn correct(&self, class: usize, w: f64, age: usize, fare: usize) -> u32 {
        // Each kind gets its own loop, in which the terms that it does not need are gone.
        match kind_of(w) {
            0 => self.count::<0>(class, age, fare),
            1 => self.count::<1>(class, age, fare),
            2 => self.count::<2>(class, age, fare),
            _ => self.count::<3>(class, age, fare),
        }
    }

    #[inline(always)]
    fn count<const KIND: usize>(&self, class: usize, age: usize, fare: usize) -> u32 {
        let set = |at: usize| at * self.words..(at + 1) * self.words;
        let conditions =
            self.in_class[set(class)].iter().zip(&self.younger[set(age)]).zip(&self.paid_more[set(FARES - 1 - fare)]);
        let mut wrong = 0;
        for (((a, b), c), (male, survived)) in conditions.zip(self.male.iter().zip(&self.survived)) {
            let at_least = [a | b | c, (a & b) | (c & (a | b)), a & b & c];
            let passes = |male: bool| {
                (1..=3).find(|&met| enough(met, W_KINDS[KIND], male)).map_or(0, |met| at_least[usize::from(met) - 1])
            };
            wrong += u64::from((((male & passes(true)) | (!male & passes(false))) ^ survived).count_ones());
        }
        self.rows - wrong as u32
    }

    /// The best of all 324,816 different rules, and its score.
    pub fn optimum(&self) -> ([f64; 4], u32) {
        let mut best = (article::START, 0);
        for (class, w) in (0..16).map(|at| (at / 4, W_KINDS[at % 4])) {
            for (age, fare) in (0..AGES * FARES).map(|at| (at / FARES, at % FARES)) {
                let correct = self.correct(class, w, age, fare);
                if correct > best.1 {
                    best = ([class as f64, w, age as f64, fare as f64], correct);
                }
            }
        }
        best
    }
}

/// Row sets with a small memory of recent scores. A (1+1) search keeps meeting the same 300 neighbours of its parent.
pub struct Scorer {
    sets: Arc<RowSets>,
    recent: Box<[(u32, f32); 4096]>,
}

impl Scorer {
    pub fn new(sets: Arc<RowSets>) -> Self {
        Self { sets, recent: Box::new([(u32::MAX, 0.0); 4096]) }
    }
}

impl Objective<4> for Scorer {
    #[inline(always)]
    fn fitness(&mut self, &[class, w, age, fare]: &[f64; 4]) -> f64 {
        let [class, age, fare] = [class, age, fare].map(crate::math::nearest);
        let key = ((kind_of(w) as u32 * 4 + class) * 128 + age) * 256 + fare;
        let slot = &mut self.recent[(key.wrapping_mul(0x9E37_79B9) >> 20) as usize];
        if slot.0 != key {
            *slot = (key, self.sets.correct(class as usize, w, age as usize, fare as usize) as f32);
        }
        f64::from(slot.1)
    }
}
