//! A decision tree, a random forest and extra trees: Gini trees whose leaves' class shares are averaged.

use super::{Grove, Learner, LearnerKind, Setting, Trace, Truth};
use crate::features::bins::Binned;
use crate::math::shares;
use crate::random::Random;
use crate::tree::{Classes, Criterion, CutRule, Grower, Leaf, Limits, Pair, Sampled};

/// A forest stays under about this size in bytes: on a table that large, its least leaf grows instead.
const MOST_BYTES: f64 = 96e6;

pub fn fit(learner: &Learner, data: &Binned, truth: Truth, random: Random) -> (Grove, Trace) {
    if truth.classes == 2 {
        let item = |label: u8, weight: i32| Pair::item(i32::from(label) * weight, weight);
        let share = |leaf: Leaf, _: &mut Vec<f32>| (Pair::amount(leaf.sums[0]) / f64::from(leaf.sums[0] as u32)) as f32;
        return grow(learner, data, truth, random, &Pair { counts_classes: true }, item, share);
    }
    let table_row = |leaf: Leaf, table: &mut Vec<f32>| {
        let (total, counts) = (leaf.sums[0], &leaf.sums[1..]);
        if table.is_empty() {
            table.extend((0..counts.len().pow(2)).map(|at| f32::from(at % (counts.len() + 1) == 0)));
        }
        counts.iter().position(|&count| count == total).unwrap_or_else(|| {
            table.extend(counts.iter().map(|&count| count as f32 / total as f32));
            table.len() / counts.len() - 1
        }) as f32
    };
    grow(
        learner,
        data,
        truth,
        random,
        &Classes(truth.classes),
        |label, weight| Pair::item(label.into(), weight),
        table_row,
    )
}

fn grow<C: Criterion>(
    learner: &Learner,
    data: &Binned,
    truth: Truth,
    random: Random,
    criterion: &C,
    item: impl Fn(u8, i32) -> u64,
    value: impl Fn(Leaf, &mut Vec<f32>) -> f32,
) -> (Grove, Trace) {
    let (count, features) = (truth.labels.len(), data.scales.len());
    let (trees, depth) = (learner.find(Setting::Trees).unwrap_or(1.0), learner.get(Setting::Depth));
    let per_node = match learner.find(Setting::Columns).unwrap_or(1.0) {
        0.0 => (features as f64).sqrt(),
        share => share * features as f64,
    };
    let rule = if learner.kind == LearnerKind::ExtraTrees { CutRule::Random } else { CutRule::Best };
    let search = Sampled::new(data, criterion, rule, (per_node as usize).max(1), random);
    let mut grower = Grower::new(data, criterion, search, false);

    let most_leaves = MOST_BYTES / trees / (24.0 + 4.0 * (criterion.width() - 1) as f64);
    let fits_anyway = libm::exp2(depth) <= most_leaves;
    let leaf_weight =
        learner.get(Setting::MinLeaf).max(if fits_anyway { 1.0 } else { (count as f64 / most_leaves / 2.0).ceil() });
    // A split that gains nothing is still made: its children's splits may gain, as with exclusive or.
    let limits = Limits { depth: depth as u8, leaf_weight, lambda: 0.0, gain: -1e-6 };

    let (mut weights, mut items, mut rows) = (vec![1u8; count], vec![0; count], vec![0; count]);
    let (mut table, mut importance) = (Vec::new(), vec![0.0; features]);
    for _ in 0..trees as usize {
        if learner.kind == LearnerKind::RandomForest {
            bootstrap(&mut weights, &mut grower.search.random);
        }
        let mut drawn = 0;
        for (row, (&weight, &label)) in weights.iter().zip(truth.labels).enumerate() {
            items[row] = item(label, weight.into());
            rows[drawn] = row as u32;
            drawn += usize::from(weight > 0);
        }
        grower.grow(&mut rows[..drawn], &items, limits, &mut |leaf| value(leaf, &mut table));
        importance.iter_mut().zip(shares(grower.gains.clone())).for_each(|(sum, share)| *sum += share);
    }
    let grove = Grove { trees: grower.trees, base: vec![0.0; truth.lanes()], table, averages: true };
    (grove, Trace { importance, losses: Vec::new() })
}

/// How often each row comes up in as many draws as there are rows.
fn bootstrap(weights: &mut [u8], random: &mut Random) {
    weights.fill(0);
    for _ in 0..weights.len() {
        let row = random.below(weights.len());
        weights[row] = weights[row].saturating_add(1);
    }
}
