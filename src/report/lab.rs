//! What the Evolve view shows about one rule: its scores, the rows that it gets right, and the land around it.

use super::profile::Histogram;
use crate::evolve::vector::Gene;
use crate::measure::folds::Division;
use crate::measure::{class_counts, metrics};
use crate::message::{Code, Result};
use crate::model::{Spec, best_column};
use crate::random::{Random, Stream};
use crate::rule::article::{self, GENES};
use crate::rule::article_scorer::W_KINDS;
use crate::rule::scorecard::{Card, CardSearch, Check, MOST_LINES, Objective, Source, probabilities};
use crate::rule::{Ground, Rule, Search};
use crate::schema::Dataset;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The dot grid shows at most this many rows.
const MOST_DOTS: usize = 1200;

pub struct Lab {
    pub data: Arc<Dataset>,
    pub division: Division,
    pub ground: Ground,
    /// Training rows, grouped by class.
    dots: Vec<u32>,
}

/// What does not change during a run. Counts are of training rows.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Backdrop {
    pub rows: usize,
    pub held_rows: usize,
    /// The commonest class, and the rows that always guessing it gets right.
    pub majority: (usize, u32),
    /// The best single column, and the rows that it gets right.
    pub best_column: (String, usize),
    pub dot_labels: Vec<u8>,
    /// For the article's rule: Pclass, Sex, Age and Fare, with gaps filled.
    pub histograms: Vec<Histogram>,
    /// For a scorecard: what its conditions can be made of.
    pub sources: Vec<Source>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scores {
    pub correct: usize,
    pub held_correct: usize,
    pub loss: f64,
    pub held_loss: f64,
}

/// A row of a scorecard's table from points to probability.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rung {
    /// With two classes, the sum of the lines. With more, the winner's lead over the runner-up.
    pub points: i32,
    /// The mean probability that the card states: of the second class, or of the winner.
    pub stated: f64,
    pub rows: u32,
    /// How many of those rows had that class.
    pub hits: u32,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Inspection {
    pub confusion: Vec<Vec<u32>>,
    pub ladder: Vec<Rung>,
}

/// Rows right over a grid of two genes, with the other two held still.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Landscape {
    /// The edges of the cells along each gene.
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// Row by row, from the lowest `y`.
    pub correct: Vec<Vec<u32>>,
    /// The same in a few shades from 0 to 1, as far fewer rectangles: their corners, and their shades.
    pub patches: (Vec<f64>, Vec<f64>),
}

/// The cell edges of one of the article's genes, and a value inside each cell.
fn cells(gene: usize) -> (Vec<f64>, Vec<f64>) {
    let Gene { high, whole, .. } = GENES[gene];
    if !whole {
        return (vec![0.0, 1.0, 24.0, 26.0, high], W_KINDS.into());
    }
    ((0..=high as u32 + 1).map(|value| f64::from(value) - 0.5).collect(), (0..=high as u32).map(f64::from).collect())
}

/// Merges neighbouring cells of one shade. Shades follow the square of the height, to tell the peaks apart.
fn patches(xs: &[f64], ys: &[f64], heights: &[Vec<u32>]) -> (Vec<f64>, Vec<f64>) {
    let (low, high) =
        heights.iter().flatten().fold((u32::MAX, 0), |(low, high), &height| (low.min(height), high.max(height)));
    let shade = |&height: &u32| {
        (1.0 + (11.0 * (f64::from(height - low) / f64::from((high - low).max(1))).powi(2)).floor()) / 12.0
    };
    let rows: Vec<Vec<f64>> = heights.iter().map(|row| row.iter().map(shade).collect()).collect();
    let (mut corners, mut shades, mut y) = (Vec::new(), Vec::new(), 0);
    for band in rows.chunk_by(|a, b| a == b) {
        let mut x = 0;
        for run in band[0].chunk_by(|a, b| a == b) {
            corners.extend([xs[x], ys[y], xs[x + run.len()], ys[y + band.len()]]);
            shades.push(run[0]);
            x += run.len();
        }
        y += band.len();
    }
    (corners, shades)
}

/// Scores a run's rules one after another, recounting only the rows that a scorecard's changed lines touch.
pub struct Judge(Option<[CardSearch; 2]>);

impl Judge {
    pub fn new(lab: &Lab) -> Self {
        let Ground::Scorecard(sources) = &lab.ground else { return Self(None) };
        let counter = |sources| CardSearch::new(sources, Objective::LogLoss, MOST_LINES, 0.0);
        Self(Some([sources.clone(), Arc::new(sources.over(&lab.division.held))].map(counter)))
    }

    /// The same as `Lab::scores`.
    pub fn scores(&mut self, lab: &Lab, rule: &Rule) -> Result<Scores> {
        let (Some([fit, held]), Rule::Scorecard(card)) = (&mut self.0, rule) else { return lab.scores(rule) };
        let genome = fit.genome(card).ok_or(Code::BadRule.message())?;
        let [(correct, loss), (held_correct, held_loss)] =
            [(fit, &lab.division.fit), (held, &lab.division.held)].map(|(counter, rows)| {
                (
                    counter.merit(&genome, Objective::Accuracy) as usize,
                    -counter.merit(&genome, Objective::LogLoss) / rows.len() as f64,
                )
            });
        Ok(Scores { correct, held_correct, loss, held_loss })
    }
}

impl Lab {
    pub fn new(spec: &Spec, data: &Arc<Dataset>) -> Result<Self> {
        let (kind, division) = (spec.kind.rule().ok_or(Code::NotARule.message())?, spec.divide(data)?);
        let sample = Random::new(0, Stream::Sample).sample(&division.fit, MOST_DOTS);
        let by_class = crate::math::order_by(data.labels_of(&sample).into_iter().map(f64::from));
        let dots = by_class.into_iter().map(|at| sample[at]).collect();
        Ok(Self { data: data.clone(), ground: Ground::new(kind, data, &division.fit), division, dots })
    }

    pub fn backdrop(&self) -> Backdrop {
        let (data, rows) = (&self.data, &self.division.fit);
        let labels = data.labels_of(rows);
        let counts = class_counts(&labels, data.classes());
        let (commonest, (field, model)) = (crate::math::argmax(&counts), best_column(data, rows));
        let (mut histograms, mut sources) = (Vec::new(), Vec::new());
        match &self.ground {
            Ground::Scorecard(all) => sources.clone_from(&all.all),
            Ground::Article(_) => {
                let fills = article::medians(&data.frame, rows);
                for (at, (start, width, bars)) in
                    [(0.5, 1.0, 3), (-0.5, 1.0, 2), (0.0, 4.0, 25), (0.0, 8.0, 25)].into_iter().enumerate()
                {
                    let values = article::passengers(&data.frame, rows, fills).map(|passenger| passenger[at]);
                    histograms.push(Histogram::of_numbers(values, &labels, 2, start, width, bars));
                }
            }
        }
        Backdrop {
            rows: rows.len(),
            held_rows: self.division.held.len(),
            majority: (commonest, counts[commonest]),
            best_column: (
                data.schema.fields[field].name.clone(),
                metrics::correct(&model.predict(&data.frame, rows).decide(), &labels),
            ),
            dot_labels: data.labels_of(&self.dots),
            histograms,
            sources,
        }
    }

    pub fn scores(&self, rule: &Rule) -> Result<Scores> {
        let fitted = rule.fit(&self.data, &self.division.fit)?;
        let [(correct, loss), (held_correct, held_loss)] = [&self.division.fit, &self.division.held].map(|rows| {
            let (stated, labels) =
                (fitted.predict(&self.data.schema, &self.data.frame, rows), self.data.labels_of(rows));
            (metrics::correct(&stated.decide(), &labels), metrics::log_loss(&stated, &labels))
        });
        Ok(Scores { correct, held_correct, loss, held_loss })
    }

    /// The prediction for each row of the dot grid.
    pub fn dots(&self, rule: &Rule) -> Result<Vec<u8>> {
        Ok(rule.fit(&self.data, &self.division.fit)?.predict(&self.data.schema, &self.data.frame, &self.dots).decide())
    }

    pub fn inspect(&self, rule: &Rule) -> Result<Inspection> {
        let (data, rows) = (&self.data, &self.division.fit);
        let fitted = rule.fit(data, rows)?;
        let predicted = fitted.predict(&data.schema, &data.frame, rows).decide();
        Ok(Inspection {
            confusion: metrics::confusion(&predicted, &data.labels_of(rows), data.classes()),
            ladder: if let Rule::Scorecard(card) = rule { self.ladder(card) } else { Vec::new() },
        })
    }

    fn ladder(&self, card: &Card) -> Vec<Rung> {
        let (data, rows) = (&self.data, &self.division.fit);
        let (mut rungs, mut stated) = (BTreeMap::new(), vec![0.0; data.classes()]);
        for (totals, label) in
            card.totals(&data.schema, &data.frame, rows).chunks_exact(data.classes()).zip(data.labels_of(rows))
        {
            let class = if totals.len() == 2 { 1 } else { crate::math::argmax(totals) };
            let rival = (0..totals.len()).filter(|&other| other != class).map(|other| totals[other]).max().unwrap_or(0);
            let points = totals[class] - if totals.len() == 2 { card.base[1] } else { rival };
            probabilities(totals, &mut stated);
            let rung = rungs.entry(points).or_insert(Rung { points, stated: 0.0, rows: 0, hits: 0 });
            rung.rows += 1;
            rung.hits += u32::from(usize::from(label) == class);
            rung.stated += (f64::from(stated[class]) - rung.stated) / f64::from(rung.rows);
        }
        rungs.into_values().collect()
    }

    /// The best article rule that exists for these rows, and its score.
    pub fn optimum(&self) -> Option<([f64; 4], u32)> {
        if let Ground::Article(sets) = &self.ground { Some(sets.optimum()) } else { None }
    }

    pub fn landscape(&self, genes: [f64; 4], x: usize, y: usize) -> Result<Landscape> {
        let (Ground::Article(sets), true) = (&self.ground, x < 4 && y < 4) else { return Err(Code::BadRule.message()) };
        let ((xs, across), (ys, up)) = (cells(x), cells(y));
        let correct = |x_value: f64, y_value: f64| {
            let mut at: [f64; 4] = std::array::from_fn(|gene| genes[gene].clamp(GENES[gene].low, GENES[gene].high));
            (at[x], at[y]) = (x_value, y_value);
            sets.correct(at[0] as usize, at[1], at[2] as usize, at[3] as usize)
        };
        let correct: Vec<Vec<u32>> = up.iter().map(|&y| across.iter().map(|&x| correct(x, y)).collect()).collect();
        Ok(Landscape { patches: patches(&xs, &ys, &correct), xs, ys, correct })
    }

    /// A card's fitness at each threshold that one of its conditions could have, with all else held still.
    pub fn slice(&self, search: &Search, card: &Card, line: usize, condition: usize) -> Result<Vec<(f64, f64)>> {
        let found = card.lines.get(line).and_then(|line| line.conditions.get(condition)?.field(&self.data.schema));
        let (Ground::Scorecard(sources), Some(field)) = (&self.ground, found) else {
            return Err(Code::BadRule.message());
        };
        let fitness = |&threshold: &f64| {
            let mut card = card.clone();
            if let Check::Below(value) | Check::AtLeast(value) = &mut card.lines[line].conditions[condition].check {
                *value = threshold;
            }
            let search = Search { start: Some(Rule::Scorecard(card)), ..search.clone() };
            Ok((threshold, self.ground.start(&search, 0)?.best().fitness))
        };
        sources.all[field].thresholds.iter().map(fitness).collect()
    }
}
