//! Each column's role, inferred once and open to override, and the typed data that follows from it.

mod dataset;
mod frame;
mod role;
mod target;

pub use dataset::{Choices, Dataset, Decision, Preset};
pub use frame::{Frame, Values};
pub use role::Role;
pub use target::{MAX_CLASSES, Target};

use crate::cell::Style;
use crate::derive::Recipe;
use crate::message::{Code, Message, Result};
use crate::table::Table;
use serde::{Deserialize, Serialize};

/// A column that models learn from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    /// `Number`, `Date`, `Category` or `Text`.
    pub role: Role,
    /// Whether gaps get the training median, instead of staying gaps.
    pub fill: bool,
}

/// All that is needed to read another file the way that the training file was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schema {
    pub target: Target,
    pub id: Option<String>,
    pub fields: Vec<Field>,
    pub recipe: Recipe,
    pub style: Style,
}

impl Schema {
    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.clone()).collect()
    }

    /// The columns that a file must have.
    pub fn inputs(&self) -> Vec<String> {
        self.recipe.needed_for(&self.names()).1
    }

    pub fn classes(&self) -> usize {
        self.target.classes.len()
    }

    pub fn check_columns(&self, table: &Table) -> Result<()> {
        let lacking = self.inputs().into_iter().find(|name| table.find(name).is_none());
        lacking.map_or(Ok(()), |name| Err(Code::TestLacksColumn.in_file(&table.file).in_column(&name)))
    }

    /// Types the rows of a test file.
    pub fn read(&self, table: &Table, notices: &mut Vec<Message>) -> Result<Frame> {
        self.check_columns(table)?;
        let style = self.style.refined_by(table);
        let table = self.recipe.apply(table, style)?;
        let read = |field: &Field| Values::read(&table, table.column(&field.name)?, field.role, style, notices);
        Ok(Frame { rows: table.rows(), columns: self.fields.iter().map(read).collect::<Result<_>>()? })
    }
}
