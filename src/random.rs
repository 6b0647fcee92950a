//! Seeded randomness that gives the same numbers on every target.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a stream of numbers is for. Two purposes never share numbers, whatever the seed.
#[derive(Clone, Copy)]
pub enum Stream {
    Search,
    Folds,
    OuterFolds,
    Holdout,
    Encoding,
    Learner,
    Sample,
}

#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u32, stream: Stream) -> Self {
        Self::for_job(seed, stream, 0)
    }

    pub fn for_job(seed: u32, stream: Stream, job: usize) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) | (stream as u64) << 32 | (job as u64) << 40))
    }

    /// A whole number in `0..count`. The bias is below `count / 2^32`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize
    }

    /// 64 random bits, for loops that need several small numbers at once.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A real number in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A standard normal number, by Marsaglia's polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (2.0 * self.unit() - 1.0, 2.0 * self.unit() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }

    /// Moves a random choice of `count` items to the front, in random order.
    pub fn choose<T>(&mut self, items: &mut [T], count: usize) {
        for at in 0..count.min(items.len()) {
            items.swap(at, at + self.below(items.len() - at));
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.choose(items, items.len());
    }

    /// At most `limit` of `rows`, in their original order.
    pub fn sample(&mut self, rows: &[u32], limit: usize) -> Vec<u32> {
        if rows.len() <= limit {
            return rows.to_vec();
        }
        // One row from each of `limit` equal stretches: as even as a stride, without its blind spot for cycles.
        let edge = |at: usize| (at as u64 * rows.len() as u64 / limit as u64) as usize;
        (0..limit).map(|at| rows[edge(at) + self.below(edge(at + 1) - edge(at))]).collect()
    }
}
