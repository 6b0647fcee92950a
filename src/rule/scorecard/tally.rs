//! Counts rows by which lines they fire and by class. Any fitness is a sum over these few counts, and a changed
//! line moves only the rows on which it changed.

use super::sources::{Clause, Sources};
use crate::rule::bits;
use foldhash::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// The row sets of recent clauses are kept up to this many words in all.
const MOST_CACHED_WORDS: usize = 4 << 20;

pub type Clauses = (Clause, Option<Clause>);

pub struct Tally {
    pub sources: Arc<Sources>,
    pub classes: usize,
    /// A cell is a row's pattern of fired lines shifted left by this, plus its label.
    pub shift: u32,
    pub cells: Vec<u32>,
    counts: Vec<u32>,
    slots: Vec<(Option<Clauses>, Vec<u64>)>,
    cache: HashMap<Clause, Rc<Vec<u64>>>,
}

impl Tally {
    pub fn new(sources: Arc<Sources>, slots: usize) -> Self {
        let classes = sources.data.classes();
        let shift = classes.next_power_of_two().trailing_zeros();
        let cells: Vec<u32> = sources.data.labels_of(&sources.rows).into_iter().map(u32::from).collect();
        let mut counts = vec![0; 1 << slots << shift];
        cells.iter().for_each(|&cell| counts[cell as usize] += 1);
        let slots = vec![(None, vec![0; cells.len().div_ceil(64)]); slots];
        Self { sources, classes, shift, cells, counts, slots, cache: HashMap::default() }
    }

    pub fn rows_of(&mut self, clause: Clause) -> Rc<Vec<u64>> {
        if self.cache.len() * (self.cells.len() / 64 + 8) > MOST_CACHED_WORDS {
            self.cache.clear();
        }
        let sources = &self.sources;
        let compute = || {
            let passes = sources
                .condition(clause)
                .check
                .apply(&sources.data.frame.columns[usize::from(clause.field)], &sources.rows);
            Rc::new(bits::from_flags(passes.into_iter()))
        };
        self.cache.entry(clause).or_insert_with(compute).clone()
    }

    pub fn set(&mut self, slot: usize, clauses: Option<Clauses>) {
        if self.slots[slot].0 == clauses {
            return;
        }
        let sets = clauses.map(|(first, second)| (self.rows_of(first), self.rows_of(second.unwrap_or(first))));
        let (flip, (current, words)) = (1 << slot << self.shift, &mut self.slots[slot]);
        *current = clauses;
        for (at, (word, cells)) in words.iter_mut().zip(self.cells.chunks_mut(64)).enumerate() {
            let new = sets.as_ref().map_or(0, |(first, second)| first[at] & second[at]);
            let mut changed = std::mem::replace(word, new) ^ new;
            while changed != 0 {
                let cell = &mut cells[changed.trailing_zeros() as usize];
                self.counts[*cell as usize] -= 1;
                *cell ^= flip;
                self.counts[*cell as usize] += 1;
                changed &= changed - 1;
            }
        }
    }

    /// Each pattern that some row has, with its rows by class.
    pub fn patterns(&self) -> impl Iterator<Item = (usize, &[u32])> {
        let all = self.counts.chunks_exact(1 << self.shift).map(|counts| &counts[..self.classes]).enumerate();
        all.filter(|(_, counts)| counts.iter().any(|&count| count > 0))
    }
}
