//! Sets a card's points once its conditions have changed: Newton steps on log loss, then rounding.

use super::groups::{Groups, Term};
use super::{CardSearch, Genome, MOST_POINTS, POINT, handicap};
use crate::math::{add_scaled, dot, solve, sum_of_sizes};

impl CardSearch {
    /// One Newton step on the terms from `first` on, with the earlier ones held still. Returns its longest stride.
    fn newton(&self, groups: &Groups, terms: &mut [Term], first: usize) -> f64 {
        let (stated, width) = (groups.stated(terms), groups.width());
        let mut rows = vec![0.0; width];
        self.weights
            .iter()
            .enumerate()
            .for_each(|(class, &weight)| add_scaled(&mut rows, weight as f32, groups.rows(class)));

        let free = &mut terms[first..];
        let size = free.len();
        let (mut slopes, mut curvatures) = (vec![0.0; size], vec![0.0; size * size]);
        // For each term, its class's probability where it fires; and for the one at hand, the rows that this expects.
        let (mut chances, mut expected) = (Vec::with_capacity(size * width), vec![0.0; width]);
        for (at, term) in free.iter().enumerate() {
            let fires = groups.fires(term.line);
            chances.extend(fires.iter().zip(groups.lane(&stated, term.class)).map(|(fires, stated)| fires * stated));
            expected.iter_mut().zip(&rows).zip(groups.lane(&chances, at)).for_each(|((out, rows), p)| *out = rows * p);
            let seen = f64::from(dot(fires, groups.rows(term.class))) * self.weights[term.class];
            for (other, rival) in free[..=at].iter().enumerate() {
                let shared = if rival.class == term.class { dot(&expected, groups.fires(rival.line)) } else { 0.0 };
                curvatures[at * size + other] = f64::from(shared - dot(&expected, groups.lane(&chances, other)));
            }
            let ridge = if term.line < self.lines { self.ridge().max(0.1) } else { 0.02 };
            curvatures[at * size + at] += ridge + 1e-6 * self.tally.cells.len() as f64;
            slopes[at] = seen - f64::from(sum_of_sizes(&expected)) - ridge * f64::from(term.value);
        }
        solve(&mut curvatures, &mut slopes);
        let longest = slopes.iter().fold(0.0f64, |longest, step| longest.max(step.abs()));
        free.iter_mut().zip(slopes).for_each(|(term, step)| term.value += (step * (2.0 / longest).min(1.0)) as f32);
        longest
    }

    pub(super) fn refitted(&mut self, mut genome: Genome) -> Genome {
        genome.tidy();
        let (groups, classes) = (self.tally.groups(&genome.clauses()), genome.base.len());
        // The first class's start comes first and stays as it is: only differences count.
        let mut terms = genome.log_odds();
        let starts = terms.len() - (classes - 1);
        // Newton's method squares its error, so after a step this short the rest is lost in the rounding.
        (0..6).find(|_| self.newton(&groups, &mut terms, 1) < 0.5);
        let whole = |value: f64| ((value / POINT).round() as i32).clamp(-MOST_POINTS, MOST_POINTS);
        for (slot, term) in genome.slots.iter_mut().flatten().zip(&mut terms[1..]) {
            slot.points = whole(term.value.into());
            term.value = (f64::from(slot.points) * POINT) as f32;
        }
        // The starts make up for how the lines were rounded.
        self.newton(&groups, &mut terms, starts);
        genome.base[0] = 0;
        for term in &terms[starts..] {
            genome.base[term.class] =
                whole(f64::from(term.value - terms[0].value) + handicap(term.class, classes) * POINT);
        }
        genome.slots.iter_mut().for_each(|slot| *slot = slot.filter(|slot| slot.points != 0));
        genome
    }
}
