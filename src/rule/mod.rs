//! What evolves: the first article's rule, and a scorecard for any table.

pub mod article;
pub mod article_scorer;
mod bits;
mod evolution;
pub mod scorecard;

pub use evolution::{Attempt, Candidate, DEFAULT_LINES, DEFAULT_PRICE, Evolution, Ground, RuleKind, Search};

use crate::measure::Probabilities;
use crate::message::{Code, Result};
use crate::schema::{Dataset, Frame, Schema};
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

impl Rule {
    pub fn fit(&self, data: &Dataset, rows: &[u32]) -> Result<FittedRule> {
        let fitted = match self {
            Self::Article(genes) if article::suits(&data.schema) => {
                FittedRule::Article(article::Fitted::new(*genes, data, rows))
            }
            Self::Article(_) => return Err(Code::BadRule.message()),
            Self::Scorecard(card) => FittedRule::Scorecard(card.clone()),
        };
        if fitted.is_sound(&data.schema) { Ok(fitted) } else { Err(Code::BadRule.message()) }
    }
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
