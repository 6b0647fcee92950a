//! The command's options, and how they become the core's settings.

use super::values::{genes, json, learner, named, recipe, role, setting};
use crate::cell::Style;
use crate::cell::date::DateOrder;
use crate::cell::number::DecimalMark;
use crate::derive::Recipe;
use crate::evolve::StrategyKind;
use crate::export::code::Language;
use crate::learn::{Learner, Setting};
use crate::model::{ModelKind, Spec, Vote};
use crate::rule::scorecard::Objective;
use crate::rule::{Rule, RuleKind, Search};
use crate::schema::{Choices, Role};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Evolve a readable rule, stack an ensemble against it, and learn which one to trust.
#[derive(Parser)]
#[command(name = "lifeboat", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count the rows that the first article's rule gets right
    Score {
        train: PathBuf,
        /// The four genes: class, w, age and fare
        #[arg(long, value_parser = genes, allow_hyphen_values = true)]
        thresholds: [f64; 4],
    },
    /// Search for a readable rule
    Evolve {
        train: PathBuf,
        /// article or scorecard [default: article where the table has its columns]
        #[arg(long, value_parser = named::<RuleKind>)]
        rule: Option<RuleKind>,
        /// Search this many times, with seeds counting up from --seed
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        runs: u32,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Show each column's role, gaps and spread
    Profile { train: PathBuf, test: Option<PathBuf> },
    /// Train a stack, and show its learners' out-of-fold scores and importances
    Stack {
        train: PathBuf,
        #[arg(long, default_value = "default", value_parser = ["default", "article"])]
        preset: String,
        #[command(flatten)]
        learning: LearningArgs,
    },
    /// Judge every model on the same five folds
    Compare {
        train: PathBuf,
        /// Only to learn its size, for the range of scores to expect
        test: Option<PathBuf>,
        /// Judge only these models
        #[arg(long, value_delimiter = ',', value_parser = named::<ModelKind>)]
        models: Vec<ModelKind>,
    },
    /// Show how much a model relies on each column, by shuffling it in held-out rows
    Importance {
        train: PathBuf,
        #[command(flatten)]
        model: ModelArgs,
    },
    /// Train a model and write a submission. Without TEST, predict the training rows
    Predict {
        /// A table, or Kaggle's zip
        train: PathBuf,
        test: Option<PathBuf>,
        #[command(flatten)]
        model: ModelArgs,
        #[command(flatten)]
        submission: SubmissionArgs,
    },
    /// Train a model and write it to the file given by -o
    Train {
        train: PathBuf,
        /// Only to find the target and the id
        test: Option<PathBuf>,
        #[command(flatten)]
        model: ModelArgs,
    },
    /// Write a submission with a saved model
    Apply {
        model: PathBuf,
        test: PathBuf,
        #[command(flatten)]
        submission: SubmissionArgs,
    },
    /// Write a saved rule as code
    Export {
        model: PathBuf,
        /// python or sql
        #[arg(long, value_parser = named::<Language>)]
        to: Language,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The column to predict [default: the one that TEST lacks]
    #[arg(long, global = true, value_name = "COLUMN")]
    target: Option<String>,
    /// The column that names each row
    #[arg(long, global = true, value_name = "COLUMN")]
    id: Option<String>,
    /// Do not learn from this column; may be repeated
    #[arg(long, global = true, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// Read a column as number, date, category, text, id or ignored; may be repeated
    #[arg(long, global = true, value_name = "COLUMN=ROLE", value_parser = role)]
    role: Vec<(String, Role)>,
    /// Derived columns: a JSON file, JSON itself, or "article"
    #[arg(long, global = true, value_parser = recipe)]
    recipe: Option<(Recipe, Option<PathBuf>)>,
    /// point or comma, for files that leave it in doubt
    #[arg(long, global = true, value_name = "MARK", value_parser = named::<DecimalMark>)]
    decimal: Option<DecimalMark>,
    /// day-first or month-first, for files that leave it in doubt
    #[arg(long, global = true, value_name = "ORDER", value_parser = named::<DateOrder>)]
    dates: Option<DateOrder>,
    /// Keep this share of the rows out of training, and score on them
    #[arg(long, global = true, value_name = "FRACTION", default_value_t = 0.0)]
    pub holdout: f64,
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    pub seed: u32,
    /// Changes the speed, never the result [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Write the result here instead of to standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// The language of messages. "ja" also favours Shift_JIS where a file's encoding is in doubt
    #[arg(long, global = true, default_value = "en", value_parser = ["en", "ja"])]
    pub lang: String,
}

#[derive(Args)]
#[command(next_help_heading = "Search options")]
pub struct SearchArgs {
    /// article, one-plus-one, mu-lambda, mu-plus-lambda, genetic, cma, random or restarts
    #[arg(long, value_parser = named::<StrategyKind>)]
    strategy: Option<StrategyKind>,
    /// How many children to score [default: 10000]
    #[arg(long, value_name = "N")]
    evaluations: Option<u32>,
    /// A scorecard's fitness: log-loss, accuracy or balanced-accuracy
    #[arg(long, value_parser = named::<Objective>)]
    objective: Option<Objective>,
    /// The most lines that a scorecard may have [default: 8]
    #[arg(long, value_name = "N")]
    lines: Option<u32>,
    /// What a scorecard's plainest line must earn; finer ones cost more [default: 0.5]
    #[arg(long, value_name = "X")]
    price: Option<f64>,
    /// The rule to start from, as JSON; with --evaluations 0, the rule to use
    #[arg(long, value_name = "JSON", value_parser = json::<Rule>)]
    start: Option<Rule>,
}

#[derive(Args)]
#[command(next_help_heading = "Learner options")]
pub struct LearningArgs {
    #[arg(long, value_name = "N")]
    trees: Option<u32>,
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[arg(long, value_name = "X")]
    learning_rate: Option<f64>,
    /// Any other setting, such as lambda=2; may be repeated
    #[arg(long, value_name = "NAME=X", value_parser = setting)]
    set: Vec<(Setting, f64)>,
    /// A member of the ensemble, such as svc:kernel=0,c=0.1; may be repeated
    #[arg(long, value_name = "KIND[:SETTINGS]", value_parser = learner)]
    learner: Vec<Learner>,
    #[arg(long, value_name = "N")]
    folds: Option<u32>,
    /// mean or majority
    #[arg(long, default_value = "mean", value_parser = named::<Vote>)]
    vote: Vote,
}

#[derive(Args)]
pub struct ModelArgs {
    /// stack, article-stack, article-rule, scorecard, vote, tree, logistic, random-forest, extra-trees, adaboost,
    /// gradient-boosting, regularized-boosting, svc, neural-network, small-tree, best-column or majority
    #[arg(long, default_value = "stack", value_parser = named::<ModelKind>)]
    model: ModelKind,
    /// With two classes, the probability above which the second is predicted
    #[arg(long, value_name = "P", default_value_t = 0.5)]
    threshold: f64,
    #[command(flatten)]
    learning: LearningArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Submission options")]
pub struct SubmissionArgs {
    /// A sample submission to follow and to check against
    #[arg(long, value_name = "FILE")]
    pub sample: Option<PathBuf>,
    /// Add each class's probability
    #[arg(long)]
    pub probabilities: bool,
    /// Keep cells that a spreadsheet would run as formulas exactly as typed
    #[arg(long)]
    pub verbatim: bool,
}

impl Common {
    pub fn choices(&self) -> Choices {
        let ignored = self.ignore.iter().map(|column| (column.clone(), Role::Ignored));
        Choices {
            target: self.target.clone(),
            id: self.id.clone(),
            roles: self.role.iter().cloned().chain(ignored).collect(),
            recipe: self.recipe.clone().unwrap_or_default().0,
            style: Style { decimal: self.decimal, dates: self.dates },
        }
    }

    pub fn recipe_file(&self) -> Option<&PathBuf> {
        self.recipe.as_ref()?.1.as_ref()
    }

    pub fn spec(&self, kind: ModelKind) -> Spec {
        Spec { holdout: self.holdout, ..Spec::of(kind, self.seed) }
    }
}

impl SearchArgs {
    pub fn search(&self) -> Search {
        let Self { strategy, evaluations, objective, lines, price, .. } = *self;
        Search { strategy, evaluations, objective, lines, price, start: self.start.clone() }
    }
}

impl LearningArgs {
    pub fn spec(&self, base: Spec) -> Spec {
        let named = [
            (Setting::Trees, self.trees.map(f64::from)),
            (Setting::Depth, self.depth.map(f64::from)),
            (Setting::LearningRate, self.learning_rate),
        ];
        let settings =
            named.into_iter().filter_map(|(setting, value)| Some((setting, value?))).chain(self.set.clone()).collect();
        Spec { settings, learners: self.learner.clone(), folds: self.folds, vote: self.vote, ..base }
    }
}

impl ModelArgs {
    pub fn spec(&self, common: &Common) -> Spec {
        Spec { threshold: self.threshold, search: self.search.search(), ..self.learning.spec(common.spec(self.model)) }
    }
}
