//! Reads whole columns as numbers or dates, using the rest of the file to settle `1,234` and `01/02/2024`.

use super::date::{self, DateOrder};
use super::is_gap;
use super::number::{self, DecimalMark};
use crate::message::{Code, Result};
use crate::table::{Column, Table};
use serde::{Deserialize, Serialize};

const SAMPLE: usize = 300;

/// How a file writes numbers and dates, where that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Style {
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
}

/// A column read as numbers. Gaps and strays are NaN.
pub struct Reading {
    pub values: Vec<f64>,
    /// The rows whose cell is neither a gap nor readable.
    pub strays: Vec<u32>,
}

impl Reading {
    #[inline]
    fn of(column: &Column, parse: impl Fn(&str) -> Option<f64>) -> Self {
        let mut strays = Vec::new();
        let read = |(cell, row): (&str, u32)| {
            parse(cell).unwrap_or_else(|| {
                if !cell.is_empty() && !is_gap(cell) {
                    strays.push(row);
                }
                f64::NAN
            })
        };
        Self { values: column.cells().zip(0..).map(read).collect(), strays }
    }

    pub fn present(&self) -> usize {
        self.values.iter().filter(|value| !value.is_nan()).count()
    }
}

/// Which of two ways reads cells that the other cannot, if one clearly does. Columns of words have no say.
fn vote<'a, T: Copy>(
    columns: impl Iterator<Item = impl Iterator<Item = &'a str>>,
    ways: [T; 2],
    parse: fn(&str, T) -> Option<f64>,
) -> Option<T> {
    let mut votes = [0, 0];
    for cells in columns {
        let mut counts = [0; 4];
        for cell in cells.filter(|cell| !cell.bytes().all(|byte| byte.is_ascii_digit()) && !is_gap(cell)) {
            counts[usize::from(parse(cell, ways[0]).is_some()) + 2 * usize::from(parse(cell, ways[1]).is_some())] += 1;
        }
        if counts[0] * 4 <= counts[1] + counts[2] + counts[3] {
            votes = [votes[0] + counts[1], votes[1] + counts[2]];
        }
    }
    (0..2).find(|&way| votes[way] > 4 * votes[1 - way]).map(|way| ways[way])
}

const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

impl Style {
    /// What the file's own cells prove.
    pub fn of(table: &Table) -> Self {
        let samples = || table.columns.iter().filter(|column| !column.computed).map(|column| column.sample(SAMPLE));
        let dated = table.columns.iter().filter(|column| Self::holds_dates(column));
        let dates = vote(dated.map(|column| column.sample(20 * SAMPLE)), ORDERS, date::parse);
        Self { decimal: vote(samples(), MARKS, number::parse), dates }
    }

    /// As much of an option's or another file's style as can hold for this file. Between commas, `1.234` is no thousand.
    pub fn passed_to(self, table: &Table) -> Self {
        let has_comma = |cell: &str| cell.contains(',') && number::parse(cell, DecimalMark::Comma).is_some();
        let is_open =
            || table.delimiter != b',' || table.columns.iter().any(|column| column.sample(SAMPLE).any(has_comma));
        Self { decimal: self.decimal.filter(|&mark| mark == DecimalMark::Point || is_open()), ..self }
    }

    /// What the file's own cells prove, and `self` where they prove nothing.
    pub fn refined_by(self, table: &Table) -> Self {
        Self::of(table).or(self.passed_to(table))
    }

    pub fn or(self, other: Self) -> Self {
        Self { decimal: self.decimal.or(other.decimal), dates: self.dates.or(other.dates) }
    }

    /// Whether most of a sample of the filled cells can be read by `readable`.
    fn mostly(column: &Column, readable: impl Fn(&str) -> bool) -> bool {
        let mut cells: Vec<&str> = column.sample(SAMPLE).filter(|cell| !is_gap(cell)).collect();
        if cells.len() < 10 {
            cells = column.cells().filter(|cell| !cell.is_empty() && !is_gap(cell)).take(SAMPLE).collect();
        }
        cells.iter().filter(|cell| readable(cell)).count() * 2 > cells.len()
    }

    pub fn holds_numbers(column: &Column) -> bool {
        Self::mostly(column, |cell| MARKS.iter().any(|&mark| number::parse(cell, mark).is_some()))
    }

    pub fn holds_dates(column: &Column) -> bool {
        Self::mostly(column, |cell| ORDERS.iter().any(|&order| date::parse(cell, order).is_some()))
    }

    pub fn numbers(self, table: &Table, column: &Column) -> Result<Reading> {
        let known = if column.computed { Some(DecimalMark::Point) } else { self.decimal };
        let mark = known.unwrap_or(DecimalMark::Point);
        let mut reading = Reading::of(column, |cell| number::parse(cell, mark));
        if !reading.strays.is_empty() {
            // A column's own cells outrank the rest of the file.
            let other = Reading::of(column, |cell| number::parse(cell, mark.other()));
            if other.strays.len() < reading.strays.len() {
                return Ok(other);
            }
            // In a column that mixes 1.5 with 1,5, each cell has only one reading.
            reading.strays.retain(|&row| other.values[row as usize].is_nan());
            for (value, &other) in reading.values.iter_mut().zip(&other.values).filter(|(value, _)| value.is_nan()) {
                *value = other;
            }
        } else if known.is_none() && table.leaves_marks_open() {
            // Semicolons go with decimal commas, so they put even 1.234 in doubt.
            let doubtful = |cell: &str| cell.contains(',') || (table.delimiter == b';' && cell.contains('.'));
            let readable = |cell: &str| is_gap(cell) || number::parse(cell, DecimalMark::Comma).is_some();
            if let Some(row) = column.cells().position(doubtful).filter(|_| column.cells().all(readable)) {
                return Err(table.about(Code::AmbiguousNumber, column, row));
            }
        }
        Ok(reading)
    }

    pub fn dates(self, table: &Table, column: &Column) -> Result<Reading> {
        let read = |order| Reading::of(column, |cell| date::parse(cell, order));
        let order = self.dates.unwrap_or(DateOrder::DayFirst);
        let first = read(order);
        let year_first = |cell: &str| is_gap(cell) || cell.bytes().take_while(u8::is_ascii_digit).count() == 4;
        if first.strays.is_empty() && (self.dates.is_some() || column.cells().all(year_first)) {
            return Ok(first);
        }
        let second = read(ORDERS[usize::from(order == DateOrder::DayFirst)]);
        if first.strays.len() != second.strays.len() {
            return Ok(if first.strays.len() < second.strays.len() { first } else { second });
        }
        let differs = first.values.iter().zip(&second.values).position(|(a, b)| a.to_bits() != b.to_bits());
        match differs.filter(|_| self.dates.is_none()) {
            Some(row) => Err(table.about(Code::AmbiguousDate, column, row)),
            None => Ok(first),
        }
    }
}
