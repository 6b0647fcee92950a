//! A text column as its distinct values and one code per row.

use super::{fold, is_blank};
use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

/// The code of a gap.
pub const GAP: u32 = u32::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Levels {
    /// Each value as it was first spelled. No two differ only in letter case.
    pub names: Vec<String>,
    #[serde(with = "crate::pack::words")]
    pub codes: Vec<u32>,
}

impl Levels {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut names = Vec::new();
        let mut by_folded: HashMap<String, u32> = HashMap::new();
        // Spares most cells the folding. It is bounded, because free text would never hit it.
        let mut by_spelling: HashMap<&str, u32> = HashMap::new();
        let code = |cell: &'a str| {
            if is_blank(cell) {
                return GAP;
            }
            by_spelling.get(cell).copied().unwrap_or_else(|| {
                let code = *by_folded.entry(fold(cell)).or_insert_with(|| {
                    names.push(cell.to_owned());
                    names.len() as u32 - 1
                });
                if by_spelling.len() < 20_000 {
                    by_spelling.insert(cell, code);
                }
                code
            })
        };
        let codes = cells.map(code).collect();
        Self { names, codes }
    }

    pub fn name(&self, row: usize) -> Option<&str> {
        self.names.get(self.codes[row] as usize).map(String::as_str)
    }

    /// The levels that occur in `rows` with their counts, commonest first. Ties go by first appearance in `rows`.
    pub fn by_frequency(&self, rows: &[u32]) -> Vec<(u32, u32)> {
        let (mut counts, mut seen) = (vec![0u32; self.names.len()], Vec::new());
        for code in rows.iter().map(|&row| self.codes[row as usize]).filter(|&code| code != GAP) {
            if counts[code as usize] == 0 {
                seen.push(code);
            }
            counts[code as usize] += 1;
        }
        let order = crate::math::order_by(seen.iter().map(|&code| -f64::from(counts[code as usize])));
        order.into_iter().map(|at| (seen[at], counts[seen[at] as usize])).collect()
    }

    /// For each of `rows`, the position of its value among `known`, which may be spelled in another case; or `GAP`.
    pub fn positions_in(&self, known: &[String], rows: &[u32]) -> Vec<u32> {
        let known: HashMap<String, u32> = known.iter().map(|name| fold(name)).zip(0..).collect();
        let mut found = vec![None; self.names.len()];
        let position = |&row: &u32| {
            let code = self.codes[row as usize] as usize;
            let find = || known.get(&fold(&self.names[code])).copied().unwrap_or(GAP);
            found.get_mut(code).map_or(GAP, |found| *found.get_or_insert_with(find))
        };
        rows.iter().map(position).collect()
    }
}
