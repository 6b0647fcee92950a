//! The conditions that a scorecard can be built from: round thresholds and common categories of the training rows.

use super::{Check, Condition};
use crate::cell::fold;
use crate::cell::levels::GAP;
use crate::features::bins::Edges;
use crate::random::{Random, Stream};
use crate::rule::bits::{self, Sliced};
use crate::schema::{Dataset, Role, Values};
use serde::Serialize;
use std::sync::{Arc, OnceLock};

const MOST_CATEGORIES: usize = 62;
/// Promising conditions are looked for on this many rows. Fitness always counts every row.
const SAMPLE: usize = 4000;

/// A `Condition` that is cheap to copy and compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clause {
    pub field: u16,
    pub test: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    /// The threshold's bits, and whether values below it pass.
    Threshold(u64, bool),
    /// One bit for each of the source's categories.
    Among(u64),
    Missing,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Source {
    pub column: String,
    pub role: Role,
    pub thresholds: Vec<f64>,
    pub categories: Vec<String>,
    /// The code of each sampled row.
    #[serde(skip)]
    pub codes: Vec<u8>,
}

pub struct Sources {
    pub data: Arc<Dataset>,
    pub rows: Vec<u32>,
    /// Positions within `rows`.
    pub sample: Vec<u32>,
    pub all: Vec<Source>,
    /// Each source's codes for all of `rows`, made when first wanted.
    sliced: Vec<OnceLock<Sliced>>,
}

/// The number with the fewest digits that is above `low` and at most `high`.
fn roundest(low: f64, high: f64) -> f64 {
    if low < 0.0 && high >= 0.0 {
        return 0.0;
    }
    let top = libm::log10(low.abs().max(high.abs())).floor() as i32;
    let candidates = (top - 15..=top).rev().flat_map(|power| [(1.0, power), (5.0, power - 1)]).map(|(unit, power)| {
        // Dividing by a whole power of ten gives the double that the decimal spelling would.
        let tens = libm::pow(10.0, f64::from(power.abs()));
        let scaled = |digits: f64| if power < 0 { digits * unit / tens } else { digits * unit * tens };
        let digits = ((low / 2.0 + high / 2.0) / scaled(1.0)).round();
        [digits, digits + 1.0, digits - 1.0].map(scaled)
    });
    candidates.flatten().find(|&value| low < value && value <= high).unwrap_or(high)
}

impl Source {
    /// For each row: 0 for a gap, or else 1 plus its category or the number of thresholds that it reaches.
    fn code(&self, values: &Values, rows: &[u32]) -> Vec<u8> {
        match values {
            Values::Numbers(values) => {
                let (edges, mut codes) =
                    (Edges(self.thresholds.iter().map(|cut| cut.next_down()).collect()), Vec::new());
                for rows in rows.chunks(4096) {
                    edges.code(&rows.iter().map(|&row| values[row as usize]).collect::<Vec<_>>(), &mut codes);
                }
                codes
            }
            Values::Levels(levels) => {
                let code = |(at, &row): (u32, &u32)| match at {
                    GAP if values.is_gap(row as usize) => 0,
                    at => 1 + at.min(self.categories.len() as u32) as u8,
                };
                levels.positions_in(&self.categories, rows).into_iter().zip(rows).map(code).collect()
            }
        }
    }

    /// The codes that pass, one bit each. `None` for a threshold that is not on offer, as a person may type.
    fn passing(&self, test: Test) -> Option<u64> {
        Some(match test {
            Test::Threshold(bits, below) => {
                let reaching = u64::MAX << (2 + self.thresholds.iter().position(|cut| cut.to_bits() == bits)?);
                if below { !reaching & !1 } else { reaching }
            }
            Test::Among(set) => set << 1,
            Test::Missing => 1,
        })
    }
}

impl Sources {
    pub fn new(data: Arc<Dataset>, rows: Vec<u32>) -> Self {
        let mut random = Random::new(0, Stream::Sample);
        let sample = random.sample(&(0..rows.len() as u32).collect::<Vec<_>>(), SAMPLE);
        let sampled: Vec<u32> = sample.iter().map(|&at| rows[at as usize]).collect();
        // Every further threshold is another chance to fit noise, so a small table gets fewer.
        let most_bins = (rows.len() / 3).isqrt().clamp(16, 32);
        let mut all = Vec::new();
        for (field, values) in data.schema.fields.iter().zip(&data.frame.columns) {
            let (mut thresholds, mut categories) = (Vec::new(), Vec::new());
            match values {
                Values::Numbers(values) => {
                    let values: Vec<f64> = sampled.iter().map(|&row| values[row as usize]).collect();
                    let centres = Edges::fit(&values, most_bins, &mut random).1;
                    let cut = |pair: &[f64]| {
                        if field.role == Role::Date { pair[1].floor() } else { roundest(pair[0], pair[1]) }
                    };
                    thresholds.extend(centres[1..].windows(2).map(cut));
                    thresholds.dedup();
                }
                Values::Levels(levels) => {
                    let seen = levels.by_frequency(&rows);
                    // Among many categories, picking rare ones by their labels would only memorise rows.
                    let least = if seen.len() > 12 { 10.max(rows.len() as u32 / 500) } else { 1 };
                    let common = seen.iter().take_while(|&&(_, count)| count >= least).take(MOST_CATEGORIES);
                    categories.extend(common.map(|&(code, _)| levels.names[code as usize].clone()));
                }
            }
            let mut source =
                Source { column: field.name.clone(), role: field.role, thresholds, categories, codes: Vec::new() };
            source.codes = source.code(values, &sampled);
            all.push(source);
        }
        Self::of(data, rows, sample, all)
    }

    fn of(data: Arc<Dataset>, rows: Vec<u32>, sample: Vec<u32>, all: Vec<Source>) -> Self {
        Self { sliced: all.iter().map(|_| OnceLock::new()).collect(), data, rows, sample, all }
    }

    /// The same conditions over other rows, for counting them and not for searching.
    pub fn over(&self, rows: &[u32]) -> Self {
        Self::of(self.data.clone(), rows.to_vec(), Vec::new(), self.all.clone())
    }

    /// The positions within `rows` that pass, as a set.
    pub fn rows_of(&self, clause: Clause) -> Vec<u64> {
        let field = usize::from(clause.field);
        let (source, values) = (&self.all[field], &self.data.frame.columns[field]);
        match source.passing(clause.test) {
            Some(codes) => {
                self.sliced[field].get_or_init(|| Sliced::new(&source.code(values, &self.rows))).among(codes)
            }
            None => bits::from_flags(self.condition(clause).check.apply(values, &self.rows).into_iter()),
        }
    }

    /// The positions within `sample` that pass.
    pub fn sampled_rows_of(&self, clause: Clause) -> Vec<u32> {
        let passing = self.rows_of(clause);
        if self.sample.len() == self.rows.len() {
            return bits::members(&passing);
        }
        bits::members(&bits::from_flags(self.sample.iter().map(|&at| bits::contains(&passing, at as usize))))
    }

    /// One, plus the logarithm of how many such clauses its column offers. The best of many gains about that much
    /// log loss by luck alone, so a yes-or-no column is cheap and a fine threshold dear.
    pub fn length(&self, clause: Clause) -> f64 {
        let source = &self.all[usize::from(clause.field)];
        let choices = match clause.test {
            Test::Threshold(..) => source.thresholds.len() as f64,
            Test::Among(set) => {
                let (all, named) = (source.categories.len() as u32, set.count_ones());
                (0..named.min(all - named)).map(|at| f64::from(all - at) / f64::from(at + 1)).product::<f64>() / 2.0
            }
            Test::Missing => 1.0,
        };
        1.0 + libm::log(choices.max(1.0))
    }

    pub fn condition(&self, clause: Clause) -> Condition {
        let source = &self.all[usize::from(clause.field)];
        let check = match clause.test {
            Test::Threshold(bits, true) => Check::Below(f64::from_bits(bits)),
            Test::Threshold(bits, false) => Check::AtLeast(f64::from_bits(bits)),
            Test::Among(set) => Check::Among(
                source
                    .categories
                    .iter()
                    .zip(0..)
                    .filter(|(_, at)| set >> at & 1 == 1)
                    .map(|(name, _)| name.clone())
                    .collect(),
            ),
            Test::Missing => Check::Missing,
        };
        Condition { column: source.column.clone(), check }
    }

    /// `None` if the condition names a column or a category that is not on offer.
    pub fn clause(&self, condition: &Condition) -> Option<Clause> {
        let field = condition.field(&self.data.schema)?;
        let bit =
            |name: &String| Some(1 << self.all[field].categories.iter().position(|known| fold(known) == fold(name))?);
        let test = match &condition.check {
            Check::Below(threshold) => Test::Threshold(threshold.to_bits(), true),
            Check::AtLeast(threshold) => Test::Threshold(threshold.to_bits(), false),
            Check::Among(names) => Test::Among(names.iter().try_fold(0u64, |set, name| Some(set | bit(name)?))?),
            Check::Missing => Test::Missing,
        };
        Some(Clause { field: field as u16, test })
    }
}

#[cfg(test)]
mod tests {
    use super::roundest;

    #[test]
    fn thresholds_are_round() {
        let cases = [
            (0.0, 1.0, 1.0),
            (13.2, 17.9, 15.0),
            (0.271, 0.3009, 0.3),
            (-3.0, 2.0, 0.0),
            (7.88, 7.92, 7.9),
            (-2.6, -1.2, -2.0),
        ];
        for (low, high, round) in cases {
            assert_eq!(roundest(low, high), round);
        }
    }
}
