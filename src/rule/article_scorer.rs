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
    female: Vec<u64>,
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

/// How many of the other three conditions a man and a woman need; 4 if no number is enough.
fn needs(w: f64) -> [u8; 2] {
    [true, false].map(|male| (0..4).map(|conditions| u8::from(!enough(conditions, w, male))).sum())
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
            female: flags(&|passenger| passenger[1] != 1.0),
            survived: bits::from_flags(rows.iter().map(|&row| data.labels[row as usize] == 1)),
        }
    }

    /// The number of rows that the rule gets right.
    pub fn correct(&self, class: usize, w: f64, age: usize, fare: usize) -> u32 {
        let set = |at: usize| at * self.words..(at + 1) * self.words;
        let conditions =
            self.in_class[set(class)].iter().zip(&self.younger[set(age)]).zip(&self.paid_more[set(FARES - 1 - fare)]);
        let people = self.male.iter().zip(&self.female).zip(&self.survived);
        // All ones where that many conditions are enough.
        let [men, women] = needs(w).map(|need| [0, 1, 2, 3].map(|met| if met >= need { u64::MAX } else { 0 }));
        let wrong = |(((a, b), c), ((male, female), survived)): (((&u64, &u64), &u64), ((&u64, &u64), &u64))| {
            let (one, two, three) = (a | b | c, (a & b) | (c & (a | b)), a & b & c);
            let passes = |enough: [u64; 4]| enough[0] | (enough[1] & one) | (enough[2] & two) | (enough[3] & three);
            (((male & passes(men)) | (female & passes(women))) ^ survived).count_ones()
        };
        self.rows - conditions.zip(people).map(wrong).sum::<u32>()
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
    recent: Box<[(u32, u32); 2048]>,
}

impl Scorer {
    pub fn new(sets: Arc<RowSets>) -> Self {
        Self { sets, recent: Box::new([(u32::MAX, 0); 2048]) }
    }
}

impl Objective<4> for Scorer {
    #[inline(always)]
    fn fitness(&mut self, &[class, w, age, fare]: &[f64; 4]) -> f64 {
        let [class, age, fare] = [class, age, fare].map(article::nearest);
        // Within its range, these are the only three places at which w changes the rule.
        let kind =
            u32::from(enough(1, w, false)) + 2 * u32::from(enough(1, w, true)) + 4 * u32::from(enough(2, w, false));
        let key = kind << 24 | class << 16 | age << 8 | fare;
        let slot = &mut self.recent[(key.wrapping_mul(0x9E37_79B9) >> 21) as usize];
        if slot.0 != key {
            *slot = (key, self.sets.correct(class as usize, w, age as usize, fare as usize));
        }
        f64::from(slot.1)
    }
}
