//! The search of forests: each node draws some features, and fills one small histogram at a time.

use super::scan::{Buckets, Scan};
use super::{Criterion, Search};
use crate::features::bins::Binned;
use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum CutRule {
    Best,
    /// One cut per feature, drawn evenly between the node's least and greatest value, as extra trees do.
    Random,
}

pub struct Sampled<'a, C> {
    data: &'a Binned,
    criterion: &'a C,
    rule: CutRule,
    per_node: usize,
    pub random: Random,
    features: Vec<u16>,
    /// All zero between features.
    words: Vec<u64>,
    codes: [u8; 256],
}

impl<'a, C: Criterion> Sampled<'a, C> {
    pub fn new(data: &'a Binned, criterion: &'a C, rule: CutRule, per_node: usize, random: Random) -> Self {
        let features = (0..data.scales.len() as u16).collect();
        Self {
            data,
            criterion,
            rule,
            per_node,
            random,
            features,
            words: vec![0; 256 * criterion.width()],
            codes: [0; 256],
        }
    }

    /// Fills the buckets of one feature, lists the filled codes above 0, and returns how many there are.
    fn fill(&mut self, feature: usize, rows: &[u32], items: &[u64]) -> usize {
        let (width, bins) = (self.criterion.width(), self.data.scales[feature].centres.len());
        let (column, words) = (self.data.codes.feature(feature), &mut self.words[..256 * width]);
        let (items, mut count) = (&items[..column.len()], 0);
        if rows.len() * 2 >= bins {
            rows.iter().for_each(|&row| self.criterion.add(words, column[row as usize], items[row as usize]));
            for code in 1..bins.min(256) {
                self.codes[count & 255] = code as u8;
                count += usize::from(words[code * width] != 0);
            }
            return count;
        }
        // A small node touches few buckets, so it marks them instead of looking through all.
        let mut touched = [0u64; 4];
        for &row in rows {
            let code = column[row as usize];
            self.criterion.add(words, code, items[row as usize]);
            touched[usize::from(code >> 6)] |= 1 << (code & 63);
        }
        touched[0] &= !1;
        for (mut bits, base) in touched.into_iter().zip([0, 64, 128, 192]) {
            while bits != 0 {
                self.codes[count & 255] = base + bits.trailing_zeros() as u8;
                (count, bits) = (count + 1, bits & (bits - 1));
            }
        }
        count
    }
}

impl<C: Criterion> Search<C> for Sampled<'_, C> {
    type State = ();

    fn root(&mut self, _: &[u32], _: &[u64]) {}

    fn scan(&mut self, (): &(), rows: &[u32], items: &[u64], scan: &mut Scan<C>) {
        let (total, width, mut any_varies) = (self.features.len(), self.criterion.width(), false);
        // As in scikit-learn, drawing goes on past `per_node` until some feature varies within the node.
        for drawn in 0..total {
            if drawn >= self.per_node && any_varies {
                break;
            }
            if self.per_node < total {
                self.features.swap(drawn, drawn + self.random.below(total - drawn));
            }
            let feature = usize::from(self.features[drawn]);
            let count = self.fill(feature, rows, items);
            let codes = &self.codes[..count];
            let buckets = Buckets { feature, scale: &self.data.scales[feature], words: &self.words, codes };
            if count + usize::from(self.words[0] != 0) > 1 {
                any_varies = true;
                match self.rule {
                    CutRule::Best => scan.every_cut(buckets),
                    CutRule::Random => {
                        // One draw gives both the cut and the side that gaps take.
                        let doubled = 2.0 * self.random.unit();
                        let gaps_left = doubled >= 1.0;
                        scan.one_cut(buckets, doubled - f64::from(gaps_left), gaps_left);
                    }
                }
            }
            self.words[..width].fill(0);
            codes.iter().for_each(|&code| self.words[usize::from(code) * width..][..width].fill(0));
        }
    }

    fn children(&mut self, (): (), _: [&[u32]; 2], _: &[u64]) -> [(); 2] {
        [(), ()]
    }

    fn discard(&mut self, (): ()) {}
}
