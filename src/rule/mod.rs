//! What evolves: the first article's rule, and a scorecard for any table.

pub mod article;
pub mod article_table;
mod bits;
mod evolution;
pub mod scorecard;

pub use evolution::{Attempt, Candidate, DEFAULT_LINES, DEFAULT_PRICE, Evolution, Ground, RuleKind, Search};

use crate::measure::Probabilities;
use crate::schema::{Frame, Schema};
use scorecard::Card;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Class, w, age and fare.
    Article([f64; 4]),
    Scorecard(Card),
}

/// A rule with all that it needs to predict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FittedRule {
    Article(article::Fitted),
    Scorecard(Card),
}

impl FittedRule {
    pub fn predict(&self, schema: &Schema, frame: &Frame, rows: &[u32]) -> Probabilities {
        match self {
            Self::Article(fitted) => fitted.predict(frame, rows),
            Self::Scorecard(card) => card.predict(schema, frame, rows),
        }
    }

    pub fn is_sound(&self, schema: &Schema) -> bool {
        match self {
            Self::Article(fitted) => article::suits(schema) && fitted.genes.iter().all(|gene| gene.is_finite()),
            Self::Scorecard(card) => card.is_sound(schema),
        }
    }
}
