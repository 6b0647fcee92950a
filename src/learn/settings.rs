//! The learners by name, and one table of their settings, which the page's form, the command and the checks all read.

use crate::message::{Code, Result, check_range};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum LearnerKind {
    Tree,
    Logistic,
    RandomForest,
    ExtraTrees,
    Adaboost,
    GradientBoosting,
    RegularizedBoosting,
    Svc,
    NeuralNetwork,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Setting {
    Trees,
    Depth,
    LearningRate,
    MinLeaf,
    /// The share of the features that a forest tries at each node (0 for their square root), or that a boosted
    /// tree may use.
    Columns,
    /// The share of the rows that each boosted tree sees.
    Rows,
    Lambda,
    Gamma,
    MinChildWeight,
    /// Stop after this many rounds without progress on rows set aside; 0 never stops early.
    Patience,
    Bins,
    C,
    /// 0 for linear, 1 for RBF.
    Kernel,
    /// 0 for none, 1 for standard, 2 for standard after ranking long tails.
    Scaling,
    /// How many times a network goes through the rows.
    Passes,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Knob {
    pub setting: Setting,
    pub default: f64,
    pub low: f64,
    pub high: f64,
    pub whole: bool,
}

impl Setting {
    fn knob(self, default: f64) -> Knob {
        let (low, high, whole) = match self {
            Self::Trees | Self::Passes => (1.0, 10_000.0, true),
            Self::Depth => (1.0, 64.0, true),
            Self::LearningRate => (0.0001, 2.0, false),
            Self::MinLeaf => (1.0, 100_000.0, true),
            Self::Columns => (0.0, 1.0, false),
            Self::Rows => (0.05, 1.0, false),
            Self::Lambda | Self::Gamma | Self::MinChildWeight => (0.0, 1e6, false),
            Self::Patience => (0.0, 1000.0, true),
            Self::Bins => (2.0, 255.0, true),
            Self::C => (1e-6, 1e4, false),
            Self::Kernel => (0.0, 1.0, true),
            Self::Scaling => (0.0, 2.0, true),
        };
        Knob { setting: self, default, low, high, whole }
    }
}

impl LearnerKind {
    pub const ALL: [Self; 9] = [
        Self::Tree,
        Self::Logistic,
        Self::RandomForest,
        Self::ExtraTrees,
        Self::Adaboost,
        Self::GradientBoosting,
        Self::RegularizedBoosting,
        Self::Svc,
        Self::NeuralNetwork,
    ];

    fn defaults(self) -> &'static [(Setting, f64)] {
        use Setting::*;
        match self {
            Self::Tree => &[(Depth, 5.0), (MinLeaf, 1.0)],
            Self::Logistic => &[(C, 1.0), (Scaling, 1.0)],
            Self::RandomForest | Self::ExtraTrees => &[(Trees, 100.0), (Depth, 64.0), (MinLeaf, 1.0), (Columns, 0.0)],
            Self::Adaboost => &[(Trees, 200.0), (Depth, 1.0), (LearningRate, 0.75)],
            Self::GradientBoosting => &[(Trees, 100.0), (Depth, 3.0), (LearningRate, 0.1), (MinLeaf, 1.0)],
            Self::RegularizedBoosting => &[
                (Trees, 100.0),
                (Depth, 6.0),
                (LearningRate, 0.1),
                (Lambda, 1.0),
                (Gamma, 0.0),
                (MinChildWeight, 1.0),
                (Rows, 1.0),
                (Columns, 1.0),
                (Patience, 0.0),
                (Bins, 255.0),
            ],
            Self::Svc => &[(C, 1.0), (Kernel, 1.0), (Scaling, 1.0)],
            Self::NeuralNetwork => &[(Passes, 40.0), (LearningRate, 0.03), (Lambda, 4.0), (Scaling, 1.0)],
        }
    }

    pub fn knobs(self) -> Vec<Knob> {
        self.defaults().iter().map(|&(setting, default)| setting.knob(default)).collect()
    }

    pub fn has(self, setting: Setting) -> bool {
        self.defaults().iter().any(|&(known, _)| known == setting)
    }

    pub fn with(self, settings: &[(Setting, f64)]) -> Learner {
        Learner { kind: self, settings: settings.to_vec() }
    }
}

/// A learner, and the settings in which it departs from its defaults. A later entry outranks an earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Learner {
    pub kind: LearnerKind,
    pub settings: Vec<(Setting, f64)>,
}

impl Learner {
    pub fn check(&self) -> Result<()> {
        for &(setting, value) in &self.settings {
            let (name, Knob { low, high, whole, .. }) = (crate::message::name_of(&setting), setting.knob(value));
            if !self.kind.has(setting) {
                return Err(Code::NoSuchSetting.message().with(name).with(crate::message::name_of(&self.kind)));
            }
            check_range(&name, value, low, high)?;
            if whole && value.fract() != 0.0 {
                return Err(Code::NotWhole.message().with(name).with(value));
            }
        }
        Ok(())
    }

    /// The value of a setting, or `None` if this learner has no such setting.
    pub fn find(&self, setting: Setting) -> Option<f64> {
        let mut all = self.settings.iter().rev().chain(self.kind.defaults());
        all.find(|(known, _)| *known == setting).map(|&(_, value)| value)
    }

    pub(super) fn get(&self, setting: Setting) -> f64 {
        self.find(setting).expect("a learner asks only for settings in its own table")
    }
}
