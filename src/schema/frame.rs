//! Typed columns, one per field of a schema.

use super::Role;
use crate::cell::levels::{GAP, Levels};
use crate::cell::{Reading, Style};
use crate::message::{Code, Message, Result};
use crate::table::{Column, Table};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Values {
    /// Numbers, or dates as days. Gaps are NaN.
    Numbers(#[serde(with = "crate::pack::words")] Vec<f64>),
    /// Categories or free text.
    Levels(Levels),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub rows: usize,
    pub columns: Vec<Values>,
}

impl Frame {
    pub fn all_rows(&self) -> Vec<u32> {
        (0..self.rows as u32).collect()
    }
}

impl Values {
    pub(super) fn read(
        table: &Table,
        column: &Column,
        role: Role,
        style: Style,
        notices: &mut Vec<Message>,
    ) -> Result<Self> {
        let (reading, unreadable) = match role {
            Role::Number => (style.numbers(table, column)?, Code::NotNumbers),
            Role::Date => (style.dates(table, column)?, Code::NotDates),
            _ => return Ok(Self::Levels(Levels::of(column.cells()))),
        };
        if let Some(&row) = reading.strays.first().filter(|_| reading.strays.len() > reading.present()) {
            return Err(table.about(unreadable, column, row as usize));
        }
        Ok(Self::accept(table, column, reading, notices))
    }

    /// Takes a reading whose few strays become gaps, and says so.
    pub(super) fn accept(table: &Table, column: &Column, reading: Reading, notices: &mut Vec<Message>) -> Self {
        let first = reading.strays.first();
        notices
            .extend(first.map(|&row| table.about(Code::StrayCells, column, row as usize).with(reading.strays.len())));
        Self::Numbers(reading.values)
    }

    /// The numbers of a number or date column, and none for any other.
    pub fn numbers(&self) -> &[f64] {
        match self {
            Self::Numbers(values) => values,
            Self::Levels(_) => &[],
        }
    }

    pub fn select(&self, rows: &[u32]) -> Self {
        match self {
            Self::Numbers(values) => Self::Numbers(rows.iter().map(|&row| values[row as usize]).collect()),
            Self::Levels(levels) => {
                Self::Levels(Levels::of(rows.iter().map(|&row| levels.name(row as usize).unwrap_or_default())))
            }
        }
    }

    pub fn is_gap(&self, row: usize) -> bool {
        match self {
            Self::Numbers(values) => values[row].is_nan(),
            Self::Levels(levels) => levels.codes[row] == GAP,
        }
    }
}
