//! Sets a card's points once its conditions have changed: Newton steps on log loss, then rounding.

use super::{CardSearch, Genome, MOST_POINTS, POINT, handicap, log_odds};
use crate::math::{softmax, solve};

impl CardSearch {
    /// One Newton step. `values` holds log-odds: of each line that may move, and then of each class's start.
    fn newton(&self, genome: &Genome, values: &mut [f64], moves_lines: bool) -> f64 {
        let (lines, classes) = (genome.slots.len(), self.tally.classes);
        let class_of = |at: usize| {
            if at < lines { genome.slots[at].map_or(0, |slot| usize::from(slot.class)) } else { at - lines }
        };
        let size = values.len();
        let (mut slopes, mut curvatures) = (vec![0.0; size], vec![0.0; size * size]);
        let (mut stated, mut active) = (vec![0.0; classes], Vec::with_capacity(size));
        for (mut pattern, counts) in self.tally.patterns() {
            active.clear();
            stated.iter_mut().zip(&values[lines..]).for_each(|(score, &start)| *score = start as f32);
            while pattern != 0 {
                let at = pattern.trailing_zeros() as usize;
                stated[class_of(at)] += values[at] as f32;
                active.extend(moves_lines.then(|| (at, class_of(at))));
                pattern &= pattern - 1;
            }
            // The first class's start stays at zero: only differences count.
            active.extend((1..classes).map(|class| (lines + class, class)));
            softmax(&mut stated);
            let rows: f64 = counts.iter().zip(&self.weights).map(|(&count, weight)| f64::from(count) * weight).sum();
            for (done, &(at, class)) in active.iter().enumerate() {
                let expected = rows * f64::from(stated[class]);
                slopes[at] += f64::from(counts[class]) * self.weights[class] - expected;
                for &(other, its_class) in &active[..=done] {
                    curvatures[at * size + other] +=
                        expected * (f64::from(class == its_class) - f64::from(stated[its_class]));
                }
            }
        }
        for at in 0..size {
            let ridge = if at < lines { self.ridge().max(0.1) } else { 0.02 };
            curvatures[at * size + at] += ridge + 1e-6 * self.tally.cells.len() as f64;
            slopes[at] -= if at >= lines || moves_lines { ridge * values[at] } else { 0.0 };
        }
        solve(&mut curvatures, &mut slopes);
        let longest = slopes.iter().fold(0.0f64, |longest, step| longest.max(step.abs()));
        values.iter_mut().zip(slopes).for_each(|(value, step)| *value += step * (2.0 / longest).min(1.0));
        longest
    }

    pub(super) fn refitted(&mut self, mut genome: Genome) -> Genome {
        genome.tidy();
        self.count_for(&genome);
        let lines = genome.slots.iter().map(|slot| f64::from(slot.map_or(0, |slot| slot.points)) * POINT);
        let mut values: Vec<f64> =
            lines.chain((0..genome.base.len()).map(|class| log_odds(&genome.base, class))).collect();
        // Newton's method squares its error, so after a step this short the rest is lost in the rounding.
        (0..6).find(|_| self.newton(&genome, &mut values, true) < 0.5);
        let whole = |value: f64| ((value / POINT).round() as i32).clamp(-MOST_POINTS, MOST_POINTS);
        for (slot, value) in genome.slots.iter_mut().zip(&mut values) {
            *value = f64::from(whole(*value)) * POINT;
            slot.iter_mut().for_each(|slot| slot.points = whole(*value));
        }
        // The starts make up for how the lines were rounded.
        self.newton(&genome, &mut values, false);
        let starts = &values[genome.slots.len()..];
        genome.base = (0..starts.len())
            .map(|class| whole(starts[class] - starts[0] + handicap(class, starts.len()) * POINT))
            .collect();
        genome.slots.iter_mut().for_each(|slot| *slot = slot.filter(|slot| slot.points != 0));
        genome
    }
}
