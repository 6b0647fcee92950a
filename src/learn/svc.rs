//! A support vector classifier, linear or RBF.
//!
//! The dual is solved one row at a time (Hsieh and others, 2008). The bias is the multiplier of the constraint
//! `Σ αy = 0` in an augmented Lagrangian, so it goes unpenalised, as in libsvm.

use super::{Linear, Truth, from_scores};
use crate::features::dense::Matrix;
use crate::math::{self, add_scaled, dot};
use crate::measure::metrics::log_loss;
use crate::random::Random;
use serde::{Deserialize, Serialize};

/// An RBF machine learns from a sample of at most this many rows, which bounds its kernel at 64 MB.
pub const MOST_KERNEL_ROWS: usize = 4000;
/// Solving stops after about this many visits to rows.
const MOST_VISITS: usize = 5_000_000;
const TOLERANCE: f32 = 0.02;

/// Up to this many classes, every pair gets a machine, as in libsvm. Beyond it, each class faces all the rest.
const MOST_PAIRED: usize = 8;

/// Each machine's positive class, and its negative one if it has just one.
fn contests(classes: usize) -> Vec<(u8, Option<u8>)> {
    let all = 0..classes as u8;
    if classes > MOST_PAIRED {
        return all.map(|class| (class, None)).collect();
    }
    all.flat_map(|class| (0..class).map(move |rival| (class, Some(rival)))).collect()
}

/// The machines' margins → one score per lane. A class is as strong as its worst contest.
fn scores_of(margins: Vec<f32>, classes: usize) -> Vec<f32> {
    if classes == 2 {
        return margins;
    }
    let contests = contests(classes);
    let mut scores = vec![f32::MAX; margins.len() / contests.len() * classes];
    for (scores, margins) in scores.chunks_exact_mut(classes).zip(margins.chunks_exact(contests.len())) {
        for (&(class, rival), &margin) in contests.iter().zip(margins) {
            for (class, margin) in [(Some(class), margin), (rival, -margin)] {
                class.inspect(|&class| scores[usize::from(class)] = scores[usize::from(class)].min(margin));
            }
        }
    }
    scores
}

/// Keeps `Σ αy·K(row, ·)` up to date.
trait Margins {
    fn margin(&self, row: usize) -> f32;
    fn own_kernel(&self, row: usize) -> f32;
    fn shift(&mut self, row: usize, by: f32);
}

struct Weights<'a>(&'a Matrix, Vec<f32>);

impl Margins for Weights<'_> {
    fn margin(&self, row: usize) -> f32 {
        dot(self.0.row(row), &self.1)
    }

    fn own_kernel(&self, row: usize) -> f32 {
        dot(self.0.row(row), self.0.row(row))
    }

    fn shift(&mut self, row: usize, by: f32) {
        add_scaled(&mut self.1, by, self.0.row(row));
    }
}

struct Cached<'a> {
    matrix: &'a Matrix,
    centres: Centres,
    /// Rows of the kernel, computed on first use and shared by all classes.
    cache: Vec<Vec<f32>>,
    margins: Vec<f32>,
}

impl Margins for Cached<'_> {
    fn margin(&self, row: usize) -> f32 {
        self.margins[row]
    }

    fn own_kernel(&self, _: usize) -> f32 {
        1.0
    }

    fn shift(&mut self, row: usize, by: f32) {
        if self.cache[row].is_empty() {
            self.centres.similarities(self.matrix.row(row), &mut self.cache[row]);
        }
        add_scaled(&mut self.margins, by, &self.cache[row]);
    }
}

/// Returns `αy` for each row, and the bias.
fn solve(
    margins: &mut dyn Margins,
    truth: Truth,
    (class, rival): (u8, Option<u8>),
    c: f32,
    random: &mut Random,
) -> (Vec<f32>, f32) {
    let count = truth.labels.len();
    let own: Vec<f32> = (0..count).map(|row| margins.own_kernel(row)).collect();
    let takes_part = |row: &usize| rival.is_none_or(|rival| [class, rival].contains(&truth.labels[*row]));
    let stiffness = (0.05 * own.iter().sum::<f32>() / count as f32).max(0.1);
    let (mut signed, mut bias, mut imbalance) = (vec![0.0f32; count], 0.0, 0.0);
    let (mut active, mut visits) = (Vec::new(), 0);
    while visits < (MOST_VISITS / truth.lanes()).min(2000 * count).max(5 * count) {
        let is_full_pass = active.is_empty();
        if is_full_pass {
            active.extend((0..count).filter(takes_part));
        }
        visits += active.len();
        random.shuffle(&mut active);
        let mut worst = 0.0f32;
        // A row that sits firmly at a bound rests until the others have settled.
        active.retain(|&row| {
            let sign = if truth.labels[row] == class { 1.0 } else { -1.0 };
            let slope = sign * (margins.margin(row) + bias + stiffness * imbalance) - 1.0;
            let alpha = (sign * signed[row] - slope / (own[row] + stiffness)).clamp(0.0, c);
            let by = sign * alpha - signed[row];
            if by != 0.0 {
                margins.shift(row, by);
                (signed[row], imbalance, worst) = (sign * alpha, imbalance + by, worst.max(slope.abs()));
            }
            by != 0.0 || slope.abs() < 0.1
        });
        bias += 0.5 * stiffness * imbalance;
        if worst.max((stiffness * imbalance).abs()) < TOLERANCE {
            if is_full_pass {
                break;
            }
            active.clear();
        }
    }
    (signed, bias + 0.5 * stiffness * imbalance)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Svc {
    /// For the RBF kernel: the support vectors. The machines then weigh a row's similarities to them.
    centres: Option<Centres>,
    machines: Linear,
}

impl Svc {
    /// Scales margins into log-odds. One factor serves all classes, so that no decision changes.
    fn calibrated(centres: Option<Centres>, mut machines: Linear, margins: Vec<f32>, truth: Truth) -> Self {
        let scores = scores_of(margins, truth.classes);
        let loss = |factor: f32| {
            log_loss(&from_scores(scores.iter().map(|score| score * factor).collect(), truth.classes), truth.labels)
        };
        let (mut factor, mut least) = (0.25, loss(0.25));
        while let Some(lower) = Some(loss(factor * 1.2)).filter(|&next| next < least && factor < 6.0) {
            (factor, least) = (factor * 1.2, lower);
        }
        machines.weights.iter_mut().chain(&mut machines.biases).for_each(|weight| *weight *= factor);
        Self { centres, machines }
    }

    pub fn scores(&self, matrix: &Matrix, classes: usize) -> Vec<f32> {
        let Some(centres) = &self.centres else { return scores_of(self.machines.scores(matrix), classes) };
        let (mut margins, mut similarities) = (Vec::new(), Vec::new());
        for row in matrix.rows() {
            centres.similarities(row, &mut similarities);
            margins.extend(self.machines.score_row(&similarities));
        }
        scores_of(margins, classes)
    }

    pub fn is_sound(&self, width: usize, classes: usize) -> bool {
        let inputs = self.centres.as_ref().map_or(width, |centres| centres.squares.len());
        self.centres.iter().all(|centres| centres.columns.len() == inputs * width)
            && self.machines.is_sound(inputs, contests(classes).len())
    }
}

pub fn fit_linear(matrix: &Matrix, truth: Truth, c: f64, mut random: Random) -> Svc {
    let mut machines = Linear { weights: Vec::new(), biases: Vec::new() };
    for contest in contests(truth.classes) {
        let mut weights = Weights(matrix, vec![0.0; matrix.width]);
        machines.biases.push(solve(&mut weights, truth, contest, c as f32, &mut random).1);
        machines.weights.extend(weights.1);
    }
    let margins = machines.scores(matrix);
    Svc::calibrated(None, machines, margins, truth)
}

/// Rows stored column by column, so that one new row meets many of them in each instruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Centres {
    gamma: f32,
    #[serde(with = "crate::pack::words")]
    columns: Vec<f32>,
    #[serde(with = "crate::pack::words")]
    squares: Vec<f32>,
}

impl Centres {
    fn new(matrix: &Matrix, rows: &[usize], gamma: f32) -> Self {
        let columns = (0..matrix.width).flat_map(|at| rows.iter().map(move |&row| matrix.row(row)[at])).collect();
        Self { gamma, columns, squares: rows.iter().map(|&row| dot(matrix.row(row), matrix.row(row))).collect() }
    }

    /// `exp(-γ·distance²)` from `row` to each centre. The zeros of one-hot columns cost nothing.
    fn similarities(&self, row: &[f32], out: &mut Vec<f32>) {
        out.clone_from(&self.squares);
        let count = self.squares.len();
        let mut filled = (0..row.len())
            .filter(|&at| row[at] != 0.0)
            .map(|at| (-2.0 * row[at], &self.columns[at * count..][..count]));
        while let Some(first) = filled.next() {
            let [(b, bs), (c, cs), (d, ds)] = [(); 3].map(|()| filled.next().unwrap_or((0.0, first.1)));
            for ((out, (w, x)), (y, z)) in out.iter_mut().zip(first.1.iter().zip(bs)).zip(cs.iter().zip(ds)) {
                *out += (first.0 * w + b * x) + (c * y + d * z);
            }
        }
        let square = dot(row, row);
        // The floor keeps products out of the subnormal range, where arithmetic is slow.
        out.iter_mut()
            .for_each(|partial| *partial = math::exp(math::at_least(-self.gamma * (*partial + square), -40.0)));
    }
}

pub fn fit_rbf(matrix: &Matrix, truth: Truth, c: f64, mut random: Random) -> Svc {
    let (count, contests) = (truth.labels.len(), contests(truth.classes));
    let all: Vec<usize> = (0..count).collect();
    // One over the total variance: on standardised columns, scikit-learn's `gamma="scale"`.
    let mut mean = vec![0.0; matrix.width];
    matrix.rows().for_each(|row| add_scaled(&mut mean, 1.0 / count as f32, row));
    let gamma =
        1.0 / (matrix.rows().map(|row| dot(row, row) / count as f32).sum::<f32>() - dot(&mean, &mean)).max(1e-6);

    let centres = Centres::new(matrix, &all, gamma);
    let mut cached = Cached { matrix, centres, cache: vec![Vec::new(); count], margins: Vec::new() };
    let (mut solutions, mut margins) = (Vec::new(), vec![0.0; count * contests.len()]);
    for (at, &contest) in contests.iter().enumerate() {
        cached.margins = vec![0.0; count];
        let (signed, bias) = solve(&mut cached, truth, contest, c as f32, &mut random);
        // A row's pull on its own margin flatters it. Removing a share of that imitates a row that was left out.
        (0..count).for_each(|row| {
            margins[row * contests.len() + at] = cached.margins[row] + bias - 0.25 * signed[row].clamp(-3.0, 3.0)
        });
        solutions.push((signed, bias));
    }
    let support: Vec<usize> =
        all.into_iter().filter(|&row| solutions.iter().any(|(signed, _)| signed[row] != 0.0)).collect();
    let weights = solutions.iter().flat_map(|(signed, _)| support.iter().map(|&row| signed[row])).collect();
    let machines = Linear { weights, biases: solutions.iter().map(|&(_, bias)| bias).collect() };
    Svc::calibrated(Some(Centres::new(matrix, &support, gamma)), machines, margins, truth)
}
