//! How the training file wrote each column, so that a test file that another program saved is read alike.

use super::{Field, Role, Values};
use crate::cell::levels::{GAP, Levels};
use crate::cell::number::{self, DecimalMark};
use crate::cell::{Style, date, fold, is_gap, truth};
use crate::message::{Code, Message, Result};
use crate::table::{Column, Table};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

/// With more categories than this, new ones are to be expected.
const MOST_NAMES: usize = 200;
/// Fewer rows than this can all be unusual by chance.
const LEAST_ROWS: usize = 10;
const SAMPLE: usize = 2000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Habit {
    Unknown,
    /// Numbers or dates: their range, their mean size, and whether they had a percent sign.
    Amounts {
        low: f64,
        high: f64,
        size: f64,
        percent: bool,
    },
    Categories {
        names: Vec<String>,
        has_gaps: bool,
    },
}

fn sample(values: &[f64]) -> impl Iterator<Item = f64> {
    values.iter().step_by(values.len() / SAMPLE + 1).copied().filter(|value| !value.is_nan())
}

fn mean_size(values: &[f64]) -> f64 {
    sample(values).map(f64::abs).sum::<f64>() / sample(values).count() as f64
}

fn has_percent(column: &Column) -> bool {
    column.sample(SAMPLE).any(|cell| cell.ends_with(['%', '％']))
}

/// What stays the same when a program saves a category again: `2` as `2.0`, `03` as `3`, or `True` as `1`.
fn essence(name: &str, is_yes_or_no: bool) -> String {
    let number =
        truth(name).filter(|_| is_yes_or_no).map(f64::from).or_else(|| number::parse(name, DecimalMark::Point));
    number.map_or_else(|| fold(name).trim_end_matches('.').split_whitespace().collect(), |number| number.to_string())
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Spells each category as training did, where exactly one of training's can be meant.
fn respell(levels: &mut Levels, names: &[String], has_gaps: bool) {
    let is_yes_or_no = names.iter().all(|name| truth(name).is_some() || is_gap(name));
    let known: HashSet<String> = names.iter().map(|name| fold(name)).collect();
    let essences: Vec<String> = names.iter().map(|name| essence(name, is_yes_or_no)).collect();
    for name in levels.names.iter_mut().filter(|name| !known.contains(&fold(name))) {
        let wanted = essence(name, is_yes_or_no);
        only(names.iter().zip(&essences).filter(|(_, essence)| **essence == wanted))
            .inspect(|(meant, _)| name.clone_from(meant));
    }
    // pandas reads NA and None as gaps, and writes them back as blanks.
    let is_lost = |name: &&String| is_gap(name) && !levels.names.iter().any(|kept| fold(kept) == fold(name));
    if let Some(lost) = only(names.iter().filter(is_lost)).filter(|_| !has_gaps && levels.codes.contains(&GAP)) {
        let code = levels.names.len() as u32;
        levels.codes.iter_mut().filter(|code| **code == GAP).for_each(|gap| *gap = code);
        levels.names.push(lost.clone());
    }
}

impl Habit {
    pub(super) fn of(column: &Column, role: Role, values: &Values) -> Self {
        match values {
            Values::Numbers(values) => {
                let widen = |(low, high): (f64, f64), &value: &f64| {
                    (if value < low { value } else { low }, if value > high { value } else { high })
                };
                let (low, high) = values.iter().fold((f64::MAX, f64::MIN), widen);
                Self::Amounts { low, high, size: mean_size(values), percent: has_percent(column) }
            }
            Values::Levels(levels) if role == Role::Category && levels.names.len() <= MOST_NAMES => {
                Self::Categories { names: levels.names.clone(), has_gaps: levels.codes.contains(&GAP) }
            }
            Values::Levels(_) => Self::Unknown,
        }
    }

    /// Whether the first numbers are at least ten times nearer to training's in size than the second.
    fn prefers(&self, first: &[f64], second: &[f64]) -> bool {
        let Self::Amounts { size, .. } = *self else { return false };
        let distance = |values: &[f64]| libm::log10(mean_size(values) / size).abs();
        distance(first) + 1.0 < distance(second)
    }

    /// The numbers of a column that is written another way than in training, if training shows what is meant.
    fn converted(&self, table: &Table, column: &Column, own_style: Style) -> Option<Vec<f64>> {
        let Self::Amounts { low, high, .. } = *self else { return None };
        let each = |read: &dyn Fn(&str) -> Option<f64>| -> Option<Vec<f64>> {
            column.cells().map(|cell| read(cell).or_else(|| is_gap(cell).then_some(f64::NAN))).collect()
        };
        if (low, high) == (0.0, 1.0) && column.sample(SAMPLE).any(|cell| cell.len() > 1 && truth(cell).is_some()) {
            return each(&|cell| truth(cell).map(f64::from));
        }
        if own_style.decimal.is_some() || !table.leaves_marks_open() || column.computed {
            return None;
        }
        let [point, comma] =
            [DecimalMark::Point, DecimalMark::Comma].map(|mark| each(&|cell| number::parse(cell, mark)));
        let (point, comma) = (point?, comma?);
        if self.prefers(&comma, &point) { Some(comma) } else { self.prefers(&point, &comma).then_some(point) }
    }

    /// Types one column of a test file. `styles` are what that file proves, and the same completed from training.
    pub(super) fn read(
        &self,
        table: &Table,
        field: &Field,
        [own_style, style]: [Style; 2],
        notices: &mut Vec<Message>,
    ) -> Result<Values> {
        let column = table.column(&field.name)?;
        let converted = (field.role == Role::Number).then(|| self.converted(table, column, own_style)).flatten();
        let mut values = converted
            .map_or_else(|| Values::read(table, column, field.role, style, notices), |all| Ok(Values::Numbers(all)))?;
        match (self, &mut values) {
            (Self::Categories { names, has_gaps }, Values::Levels(levels)) => respell(levels, names, *has_gaps),
            (Self::Amounts { percent, .. }, Values::Numbers(numbers)) if *percent != has_percent(column) => {
                // Rounded, so that 0.29 becomes the 29 that training had, and not 28.999999999999996.
                let (up, down) = if *percent { (1e11, 1e9) } else { (1e9, 1e11) };
                let scaled: Vec<f64> = numbers.iter().map(|number| (number * up).round() / down).collect();
                if self.prefers(&scaled, numbers) {
                    *numbers = scaled;
                }
            }
            _ => {}
        }
        notices.extend(self.surprise(table, column, field.role, &values));
        Ok(values)
    }

    /// A notice if many of a test column's values are unlike any in training.
    fn surprise(&self, table: &Table, column: &Column, role: Role, values: &Values) -> Option<Message> {
        let rows = || (0..table.rows()).step_by(table.rows() / SAMPLE + 1).filter(|&row| !values.is_gap(row));
        let common = |is_odd: &dyn Fn(usize) -> bool, share: f64, code: Code| {
            let (odd, filled) = (rows().filter(|&row| is_odd(row)).count(), rows().count());
            let first = rows()
                .find(|&row| is_odd(row))
                .filter(|_| filled >= LEAST_ROWS && odd as f64 >= share * filled as f64)?;
            Some(table.about(code, column, first).with(100 * odd / filled))
        };
        match (self, values) {
            (&Self::Amounts { low, high, .. }, Values::Numbers(numbers)) if low <= high => {
                let written = |value: f64| if role == Role::Date { date::to_iso(value) } else { value.to_string() };
                let notice = common(&|row| !(low..=high).contains(&numbers[row]), 0.8, Code::OutsideRange)?;
                Some(notice.with(written(low)).with(written(high)))
            }
            (Self::Categories { names, .. }, Values::Levels(levels)) => {
                let known: HashSet<String> = names.iter().map(|name| fold(name)).collect();
                let is_new: Vec<bool> =
                    levels.names.iter().map(|name| !is_gap(name) && !known.contains(&fold(name))).collect();
                common(&|row| is_new[levels.codes[row] as usize], 0.2, Code::NewCategories)
            }
            _ => None,
        }
    }
}
