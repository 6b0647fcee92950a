//! How a scorecard mutates. Some moves are blind; others draw a condition that fits what the other lines get wrong.

use super::genome::{Objective, Slot};
use super::sources::{Clause, Source, Test};
use super::{CardSearch, Genome, MOST_POINTS};
use crate::math::order_by;
use crate::random::Random;

/// A residual and its curvature, or sums of them.
type Pull = [f32; 2];

fn plus(a: Pull, b: Pull) -> Pull {
    [a[0] + b[0], a[1] + b[1]]
}

fn sum(pulls: &[Pull]) -> Pull {
    let (fours, rest) = pulls.as_chunks::<4>();
    let lanes = fours.iter().fold([[0.0; 2]; 4], |sums, four| std::array::from_fn(|at| plus(sums[at], four[at])));
    lanes.iter().chain(rest).copied().fold([0.0; 2], plus)
}

/// The test on one source that would lower the loss most, and by about how much.
fn best_test(source: &Source, by_code: &[Pull; 64], total: Pull, random: &mut Random) -> (f32, Test) {
    let gain = |[residual, curvature]: Pull| {
        let excess = residual - curvature * total[0] / total[1];
        excess * excess / (curvature * (1.0 - curvature / total[1]) + 1.0)
    };
    let mut best = (gain(by_code[0]), Test::Missing);
    let mut offer = |pull: Pull, test: Test| {
        if gain(pull) > best.0 {
            best = (gain(pull), test);
        }
    };
    // A condition and its opposite are worth the same alone, but lead to different second conditions.
    let (upward, mut sum) = (random.chance(0.5), [0.0; 2]);
    let count = source.thresholds.len();
    for at in (0..count).map(|at| if upward { at } else { count - 1 - at }) {
        sum = plus(sum, by_code[at + if upward { 1 } else { 2 }]);
        offer(sum, Test::Threshold(source.thresholds[at].to_bits(), upward));
    }
    let lean =
        |&[residual, curvature]: &Pull| f64::from(residual / (curvature + 2.0)) * if upward { 1.0 } else { -1.0 };
    let mut set = 0;
    for at in order_by(by_code[1..=source.categories.len()].iter().map(lean)).into_iter().take(MOST_NAMES) {
        (sum, set) = (plus(sum, by_code[at + 1]), set | 1 << at);
        offer(sum, Test::Among(set));
    }
    best
}

/// A condition names at most this many categories, so that it can be read.
const MOST_NAMES: usize = 6;

impl CardSearch {
    fn random_class(&self, random: &mut Random) -> u8 {
        // Drawn from a row, so that common classes get more attention.
        let cell = self.tally.cells[random.below(self.tally.cells.len())];
        if self.tally.classes == 2 { 1 } else { (cell & ((1 << self.tally.shift) - 1)) as u8 }
    }

    fn random_clause(&self, random: &mut Random) -> Clause {
        let field = random.below(self.tally.sources.all.len());
        let Source { thresholds, categories, .. } = &self.tally.sources.all[field];
        let test = match random.below(thresholds.len() + categories.len()) {
            at if at < thresholds.len() => Test::Threshold(thresholds[at].to_bits(), random.chance(0.5)),
            at if at < categories.len() => Test::Among(1 << at),
            _ => Test::Missing,
        };
        Clause { field: field as u16, test }
    }

    pub(super) fn random_slot(&self, random: &mut Random) -> Option<Slot> {
        let clauses = (self.random_clause(random), random.chance(0.3).then(|| self.random_clause(random)));
        random.chance(0.7).then(|| Slot { clauses, class: self.random_class(random), points: 0 })
    }

    /// What each sampled row asks of a new line for `class`, were the line in `slot` removed from the settled parent.
    fn pulls(&mut self, parent: &Genome, slot: usize, class: usize) -> Vec<Pull> {
        let mut rest = parent.clone();
        rest.slots[slot] = None;
        let (groups, shift) = (self.tally.groups(&rest.clauses()), self.tally.shift);
        let mut by_pattern = vec![0.0; 1 << self.lines];
        for (&pattern, &p) in groups.patterns.iter().zip(groups.lane(&groups.stated(&rest.log_odds()), class)) {
            by_pattern[pattern as usize] = p;
        }
        let kept: usize = (0..self.lines).filter(|&at| rest.slots[at].is_some()).map(|at| 1 << at).sum();
        let by_label: Vec<(f32, f32)> = self
            .weights
            .iter()
            .enumerate()
            .map(|(label, &weight)| (weight as f32, f32::from(label == class)))
            .collect();
        let pull = |&at: &u32| {
            let cell = self.tally.cells[at as usize] as usize;
            let (p, (weight, truth)) = (by_pattern[cell >> shift & kept], by_label[cell & ((1 << shift) - 1)]);
            [weight * (truth - p), weight * p * (1.0 - p)]
        };
        self.tally.sources.sample.iter().map(pull).collect()
    }

    /// The most promising condition on a few random columns, among the rows that pass `within`.
    fn promising(&self, pulls: &[Pull], within: Option<Clause>, random: &mut Random) -> Clause {
        let sources = &self.tally.sources;
        let rows = within.map_or_else(|| (0..pulls.len() as u32).collect(), |clause| sources.sampled_rows_of(clause));
        let total = plus(sum(pulls), [0.0, 1e-3]);
        let mut best = (-1.0, Clause { field: 0, test: Test::Missing });
        for _ in 0..1 + random.below(1 + sources.all.len().isqrt()) {
            let field = random.below(sources.all.len());
            let (source, mut halves) = (&sources.all[field], [[[0.0; 2]; 64]; 2]);
            // Two sets of sums, so that a row need not wait for the row before it to be added.
            for (turn, &row) in rows.iter().enumerate() {
                let sum = &mut halves[turn % 2][usize::from(source.codes[row as usize] & 63)];
                *sum = plus(*sum, pulls[row as usize]);
            }
            let by_code = std::array::from_fn(|code| plus(halves[0][code], halves[1][code]));
            let (gain, test) = best_test(source, &by_code, total, random);
            if gain > best.0 {
                best = (gain, Clause { field: field as u16, test });
            }
        }
        best.1
    }

    /// Moves a threshold to a nearby one, or adds or removes one category.
    fn shifted(&self, clause: Clause, random: &mut Random) -> Clause {
        let Source { thresholds, categories, .. } = &self.tally.sources.all[usize::from(clause.field)];
        let test = match clause.test {
            Test::Threshold(bits, below) if !thresholds.is_empty() && random.chance(0.9) => {
                let at = thresholds.partition_point(|&threshold| threshold < f64::from_bits(bits)) as f64;
                let by = 3.0 * random.normal();
                Test::Threshold(
                    thresholds[((at + by.trunc() + by.signum()) as usize).min(thresholds.len() - 1)].to_bits(),
                    below,
                )
            }
            Test::Threshold(bits, below) => Test::Threshold(bits, !below),
            Test::Among(set) => {
                let toggled = set ^ 1 << random.below(categories.len());
                Test::Among(if (1..=MOST_NAMES as u32).contains(&toggled.count_ones()) { toggled } else { set })
            }
            Test::Missing => return self.random_clause(random),
        };
        Clause { test, ..clause }
    }

    fn promising_line(&mut self, parent: &Genome, at: usize, random: &mut Random) -> Option<Slot> {
        let class = self.random_class(random);
        let pulls = self.pulls(parent, at, class.into());
        let first = if random.chance(0.8) { self.promising(&pulls, None, random) } else { self.random_clause(random) };
        let second = random.chance(0.4).then(|| self.promising(&pulls, Some(first), random));
        Some(Slot { clauses: (first, second), class, points: 0 })
    }

    pub(super) fn one_move(&mut self, parent: &Genome, random: &mut Random) -> Genome {
        self.tally.settle(&parent.clauses());
        let (mut child, at) = (parent.clone(), random.below(parent.slots.len()));
        // Points fitted to log loss are not the best for accuracy, so those objectives adjust them more often.
        if random.chance(if self.objective == Objective::LogLoss { 0.05 } else { 0.3 }) {
            let (by, class) = (if random.chance(0.5) { 1 } else { -1 }, usize::from(self.random_class(random)));
            match child.slots[at].as_mut().filter(|_| random.chance(0.7)) {
                Some(slot) => slot.points = (slot.points + by).clamp(-MOST_POINTS, MOST_POINTS),
                None => child.base[class] = (child.base[class] + by).clamp(-9999, 9999),
            }
            child.slots[at] = child.slots[at].filter(|slot| slot.points != 0);
            return child;
        }
        child.slots[at] = match parent.slots[at].filter(|_| random.chance(0.75)) {
            Some(slot) => self.altered(parent, at, slot, random),
            None => self.promising_line(parent, at, random),
        };
        self.refitted(child)
    }

    fn altered(&mut self, parent: &Genome, at: usize, slot: Slot, random: &mut Random) -> Option<Slot> {
        // Which of two conditions changes is a coin toss.
        let (kept, changed) = match slot.clauses {
            (first, Some(second)) if random.chance(0.5) => (Some(second), first),
            (first, Some(second)) => (Some(first), second),
            (only, None) => (None, only),
        };
        let joined = |kept: Option<Clause>, new: Clause| kept.map_or((new, None), |kept| (kept, Some(new)));
        let clauses = match random.below(10) {
            0 => (kept?, None),
            1..=4 if changed == slot.clauses.0 => (self.shifted(changed, random), kept),
            1..=4 => joined(kept, self.shifted(changed, random)),
            _ => {
                let (pulls, kept) = (self.pulls(parent, at, slot.class.into()), kept.or(Some(changed)));
                joined(kept, self.promising(&pulls, kept, random))
            }
        };
        Some(Slot { clauses, ..slot })
    }
}
