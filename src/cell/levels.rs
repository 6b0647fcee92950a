//! A text column as its distinct values and one code per row.

use super::{fold, is_blank};
use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;

/// The code of a gap.
pub const GAP: u32 = u32::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Levels {
    /// Each value as it was first spelled. No two differ only in letter case.
    pub names: Vec<String>,
    #[serde(with = "crate::pack::words")]
    pub codes: Vec<u32>,
}

/// Finds a cell among the names so far. It keeps only their hashes, so that growing never reads a name.
#[derive(Default)]
struct Register {
    names: Vec<String>,
    by_hash: HashMap<u64, u32>,
}

impl Register {
    fn code(&mut self, cell: &str) -> u32 {
        let folded = fold(cell);
        let mut hash = self.by_hash.hasher().hash_one(&folded);
        loop {
            let code = *self.by_hash.entry(hash).or_insert(self.names.len() as u32);
            match self.names.get(code as usize) {
                None => self.names.push(cell.to_owned()),
                Some(name) if name == cell || fold(name) == folded => {}
                Some(_) => {
                    hash = hash.wrapping_add(1);
                    continue;
                }
            }
            return code;
        }
    }
}

impl Levels {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        // Spares most cells the folding. It is given up on free text, where it would never help.
        let (mut register, mut by_spelling) = (Register::default(), HashMap::new());
        let code = |cell: &'a str| match cell {
            _ if is_blank(cell) => GAP,
            _ if by_spelling.len() > 20_000 => register.code(cell),
            _ => *by_spelling.entry(cell).or_insert_with(|| register.code(cell)),
        };
        let codes = cells.map(code).collect();
        Self { names: register.names, codes }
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
