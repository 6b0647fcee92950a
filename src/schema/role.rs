//! Infers what a column is, from its name and its cells. Labels are never consulted.

use super::Values;
use crate::cell::levels::{GAP, Levels};
use crate::cell::{Reading, Style, narrow};
use crate::message::{Message, Result};
use crate::table::{Column, Table};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Number,
    Date,
    Category,
    Text,
    Target,
    /// An id or a row number.
    Id,
    Constant,
    Ignored,
}

impl Role {
    pub fn is_learned_from(self) -> bool {
        matches!(self, Self::Number | Self::Date | Self::Category | Self::Text)
    }
}

/// The lower-case words of a name: `PassengerId` and `passenger_id` both give "passenger", "id".
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in narrow(name).chars() {
        if (c.is_uppercase() && previous.is_lowercase()) || c.is_ascii() != previous.is_ascii() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() || c == '#' { c } else { ' ' });
        previous = c;
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// How strongly a name says "id": 3 for `Id`, 2 for `PassengerId`, 1 for `Row` or `EmployeeNumber`, else 0.
pub(super) fn id_rank(name: &str) -> u8 {
    const WEAK: [&str; 11] = ["index", "idx", "row", "rownames", "no", "nr", "number", "key", "serial", "unnamed", "#"];
    let words = words(name);
    let is_id = |word: &String| ["id", "uuid", "guid"].contains(&word.as_str());
    match words.as_slice() {
        [only] if is_id(only) => 3,
        [first, .., last] if is_id(first) || is_id(last) => 2,
        [only] if only.ends_with("id") => 1,
        [.., last] => u8::from(WEAK.contains(&last.as_str()) || last.ends_with("番号")),
        [] => 0,
    }
}

/// The number of distinct values, counted no further than `limit`.
fn distinct(values: &[f64], limit: usize) -> usize {
    let mut seen = HashSet::default();
    for value in values.iter().filter(|value| !value.is_nan()) {
        if seen.insert(value.to_bits()) && seen.len() >= limit {
            break;
        }
    }
    seen.len()
}

fn numbers_are_ids(name: &str, values: &[f64]) -> bool {
    let (rank, rows) = (id_rank(name), values.len());
    if values.iter().any(|&value| value != (value as i64) as f64 && !(value.is_nan() && rank > 1)) {
        return false;
    }
    // A counter, perhaps one that restarts for each batch of rows.
    let counts = values.windows(2).filter(|pair| (pair[1] - pair[0]).abs() == 1.0).count() * 10 >= rows * 8;
    let (low, high) = values.iter().fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    let dense = high - low < 3.0 * rows as f64 && high - low >= rows as f64 - 1.0;
    // A short table may well list each age or mark once.
    let is_scale = low > 1.0 && high <= 150.0;
    if rank == 0 && (is_scale || !(counts || dense)) {
        return false;
    }
    let count = distinct(values, rows);
    // Measurements that crowd into so small a range would repeat. A few rows can differ by chance, so more are needed.
    let enumerates = count == rows && dense && (rows >= 50 || (rows >= 8 && high - low < rows as f64 && counts));
    let named = match rank {
        0 => false,
        // Such a name may be an amount's too, as `paid` or `price index` is. Amounts come in no order and any length.
        1 => count == rows && (dense || (rows >= 50 && (values.is_sorted() || (low >= 1e5 && high < 10.0 * low)))),
        _ => count * 2 > rows,
    };
    named || enumerates || (counts && count >= 20 && count * 4 >= rows)
}

fn role_of_levels(name: &str, levels: &Levels) -> Role {
    let (count, filled) = (levels.names.len(), levels.codes.iter().filter(|&&code| code != GAP).count());
    let share = |test: &dyn Fn(&str) -> bool| {
        levels.names.iter().take(1000).filter(|name| test(name)).count() as f64 / count.min(1000) as f64
    };
    let is_code = |cell: &str| !cell.contains(' ') && cell.bytes().any(|byte| byte.is_ascii_digit());
    let unique = count == levels.codes.len();
    if count == 0 || (count == 1 && filled == levels.codes.len()) {
        Role::Constant
    } else if (id_rank(name) > 1 && count * 2 > filled) || (unique && count >= 8 && share(&is_code) > 0.9) {
        Role::Id
    } else if count > 20 && count * 2 > filled {
        Role::Text
    } else {
        Role::Category
    }
}

/// Whether unreadable cells are slips or placeholders among numbers, and not a sign of codes such as `3+` or `A/5`.
fn strays_are_gaps(column: &Column, reading: &Reading) -> bool {
    let spellings: HashSet<&str> = reading.strays.iter().map(|&row| column.cell(row as usize)).take(1000).collect();
    let placeholders =
        spellings.len() <= 2 && !spellings.iter().any(|cell| cell.bytes().any(|byte| byte.is_ascii_digit()));
    let few = reading.strays.len() <= 1 + reading.values.len() / 50;
    reading.strays.is_empty() || ((few || placeholders) && distinct(&reading.values, 8) == 8)
}

pub(super) fn infer(
    table: &Table,
    column: &Column,
    style: Style,
    notices: &mut Vec<Message>,
) -> Result<(Role, Values)> {
    let is_id = id_rank(&column.name) == 3;
    let typed = if Style::holds_numbers(column) {
        // An id is copied as text, so its separators need no decision.
        let style =
            Style { decimal: style.decimal.or(is_id.then_some(crate::cell::number::DecimalMark::Point)), ..style };
        Some((Role::Number, style.numbers(table, column)?))
    } else if Style::holds_dates(column) {
        Some((Role::Date, style.dates(table, column)?))
    } else {
        None
    };
    match typed.filter(|(_, reading)| strays_are_gaps(column, reading)) {
        Some((role, reading)) => {
            let role = if is_id || (role == Role::Number && numbers_are_ids(&column.name, &reading.values)) {
                Role::Id
            } else if distinct(&reading.values, 2) < 2 && reading.present() == reading.values.len() {
                Role::Constant
            } else {
                role
            };
            Ok((role, Values::accept(table, column, reading, notices)))
        }
        None => {
            let levels = Levels::of(column.cells());
            Ok((if is_id { Role::Id } else { role_of_levels(&column.name, &levels) }, Values::Levels(levels)))
        }
    }
}
