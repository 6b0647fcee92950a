//! What a text cell means: a gap, a number, a date or a category.

pub mod date;
pub mod levels;
pub mod number;
mod style;

pub use crate::table::text::{fold, is_blank, is_gap, narrow, truth};
pub use style::{Reading, Style};
