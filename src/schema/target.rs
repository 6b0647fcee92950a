//! Which column is the target, and what its classes are.

use super::role::{id_rank, words};
use crate::cell::levels::{GAP, Levels};
use crate::cell::number::{self, DecimalMark};
use crate::cell::{fold, is_blank, is_gap, truth};
use crate::math;
use crate::message::{Code, Result};
use crate::table::{Column, Table};
use serde::{Deserialize, Serialize};

pub const MAX_CLASSES: usize = 100;
/// Names that people give to a target, the surest first.
const TARGET_NAMES: [&str; 17] = [
    "target",
    "label",
    "目的変数",
    "ラベル",
    "outcome",
    "survived",
    "生存",
    "y",
    "class",
    "result",
    "response",
    "diagnosis",
    "churn",
    "attrition",
    "species",
    "quality",
    "category",
];
const YES: [&str; 10] = ["1", "yes", "y", "true", "t", "survived", "alive", "positive", "はい", "生存"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Target {
    pub name: String,
    /// Spelled as in training, and sorted. Of two classes, one that means "yes" comes second.
    pub classes: Vec<String>,
}

fn as_number(label: &str) -> Option<f64> {
    number::parse(label, DecimalMark::Point).or_else(|| number::parse(label, DecimalMark::Comma))
}

/// Labels are the same if they differ only in case, or are the same number: `1` and `1.0`.
fn key(label: &str) -> String {
    match as_number(label) {
        // Zero-padded codes such as 01 and 001 stay apart.
        Some(value) if !label.starts_with('0') || value.abs() < 1.0 && !label.starts_with("00") => value.to_string(),
        _ => fold(label),
    }
}

/// Whether this is how R, pandas, a database or a spreadsheet wrote a missing label. NA can be a class too, but not
/// beside yes and no, and hardly when it is far rarer than every other and they are no codes such as EU.
fn is_missing_label(label: &str, count: u32, all: &[(&String, u32)]) -> bool {
    let is_marker = |label: &str| ["NA", "<NA>", "NaN", "nan", "NULL", "\\N", "#N/A"].contains(&label);
    let is_code = |label: &str| (2..=4).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_uppercase());
    let others = || all.iter().filter(|(other, _)| !is_marker(other));
    is_marker(label)
        && others().count() > 1
        && (others().all(|(other, _)| truth(other).is_some())
            || others().all(|(other, rows)| 2 * count < *rows && !is_code(other)))
}

/// Whether numbers measure an amount, as opposed to naming classes.
fn is_quantity(values: &[f64], rows: usize) -> bool {
    let count = values.len();
    let whole = values.iter().all(|value| value.fract() == 0.0);
    let numbered = whole && values.iter().all(|&value| (0.0..=count as f64 * 1.1).contains(&value));
    (count > 5 && count * 2 > rows) || (count > 10 && !whole) || (count > 20 && !numbered)
}

impl Target {
    /// The classes of a column, and each row's class where it has one.
    pub(super) fn read(file: &str, column: &Column) -> Result<(Self, Vec<Option<u8>>)> {
        let about = |code: Code| code.in_file(file).in_column(&column.name);
        let levels = Levels::of(column.cells());
        let numeric = levels.names.iter().all(|name| is_gap(name) || as_number(name).is_some())
            && levels.names.iter().any(|name| !is_gap(name));
        // Far past the limit, no merging of spellings can help, and sorting them all would only delay the refusal.
        if levels.names.len() > 100 * MAX_CLASSES {
            let code = if numeric { Code::Quantity } else { Code::TooManyClasses };
            return Err(about(code).with(levels.names.len()).with(MAX_CLASSES));
        }
        let counts = levels.by_frequency(&(0..column.rows() as u32).collect::<Vec<_>>());
        let counts: Vec<(&String, u32)> =
            counts.iter().map(|&(code, count)| (&levels.names[code as usize], count)).collect();
        let mut keyed = std::collections::BTreeMap::new();
        // The commonest spelling of a class is the one that predictions use.
        for &(name, count) in &counts {
            if !((numeric && is_gap(name)) || is_missing_label(name, count, &counts)) {
                keyed.entry(key(name)).or_insert(name);
            }
        }
        let mut classes: Vec<String> = keyed.into_values().cloned().collect();
        if numeric {
            let values: Vec<f64> = classes.iter().filter_map(|name| as_number(name)).collect();
            if is_quantity(&values, column.rows()) {
                return Err(about(Code::Quantity).with(classes.len()));
            }
            classes = math::order_by(values.into_iter()).into_iter().map(|at| classes[at].clone()).collect();
        }
        match classes.as_mut_slice() {
            [] => return Err(about(Code::NoLabels)),
            [only] => return Err(about(Code::OneClass).with(only)),
            [first, second] if !numeric && YES.contains(&key(first).as_str()) => std::mem::swap(first, second),
            all if all.len() > MAX_CLASSES => {
                return Err(about(Code::TooManyClasses).with(all.len()).with(MAX_CLASSES));
            }
            _ => {}
        }
        let target = Self { name: column.name.clone(), classes: commonest_spellings(classes, column) };
        let labels = target.match_levels(&levels);
        Ok((target, labels))
    }

    fn match_levels(&self, levels: &Levels) -> Vec<Option<u8>> {
        let keys: Vec<String> = self.classes.iter().map(|class| key(class)).collect();
        let find = |label: &str| keys.iter().zip(0..).find(|(known, _)| **known == key(label)).map(|(_, class)| class);
        // Some test files end each label with a full stop.
        let classes: Vec<_> = levels.names.iter().map(|name| find(name).or(find(name.trim_end_matches('.')))).collect();
        levels.codes.iter().map(|&code| if code == GAP { None } else { classes[code as usize] }).collect()
    }

    /// How many labelled rows of a test file the predictions get right, and how many there are.
    pub fn score(&self, table: &Table, predicted: &[u8]) -> Option<(usize, usize)> {
        let column = table.column(&self.name).ok()?;
        let labels = self.match_levels(&Levels::of(column.cells()));
        // A class that training never saw counts as a miss.
        let labelled =
            labels.iter().zip(column.cells()).filter(|(label, cell)| label.is_some() || !is_gap(cell)).count();
        let right = labels.iter().zip(predicted).filter(|(label, predicted)| **label == Some(**predicted)).count();
        labels.iter().any(Option::is_some).then_some((right, labelled))
    }

    /// Whether there are two classes, of which the second means "yes".
    pub fn is_yes_or_no(&self) -> bool {
        matches!(self.classes.as_slice(), [_, second] if YES.contains(&key(second).as_str()))
    }
}

/// Of `yes`, `Yes` and `YES`, the one that most rows use.
fn commonest_spellings(mut classes: Vec<String>, column: &Column) -> Vec<String> {
    let mut counts = std::collections::BTreeMap::new();
    column.sample(10_000).for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
    for class in &mut classes {
        let spellings = counts.iter().filter(|(cell, _)| fold(cell) == fold(class));
        if let Some((cell, _)) = spellings.max_by_key(|(cell, count)| (**count, **cell == class.as_str())) {
            *class = (*cell).to_owned();
        }
    }
    classes
}

/// The target's position, and whether that is a guess and not something that the test file shows.
pub(super) fn choose(train: &Table, test: Option<&Table>) -> (usize, bool) {
    let all: Vec<usize> = (0..train.columns.len()).filter(|&at| !train.columns[at].is_blank()).collect();
    let lacks = |at: &usize| {
        test.is_some_and(|test| {
            test.column(&train.columns[*at].name).ok().is_none_or(|column| column.cells().all(is_blank))
        })
    };
    let lacking: Vec<usize> =
        all.iter().copied().filter(lacks).filter(|&at| id_rank(&train.columns[at].name) < 2).collect();
    let has_classes = |at: &usize| {
        let column = &train.columns[*at];
        let sample = Column::of(&column.name, column.sample(2000));
        Target::read("", &sample).is_ok_and(|(target, _)| target.classes.len() * 2 <= sample.rows().max(4))
    };
    let named = |among: &[usize], names: &[&str]| {
        let is_named = |at: &usize, name: &str| words(&train.columns[*at].name) == [name];
        // Where no test file says otherwise, a column called "target" is the target even if it cannot be predicted.
        let is_plain = |name: &str| TARGET_NAMES[..4].contains(&name) && (lacking.is_empty() || among == lacking);
        names
            .iter()
            .find_map(|name| among.iter().copied().find(|at| is_named(at, name) && (is_plain(name) || has_classes(at))))
    };
    // A labelled test file that lacks one feature must not turn that feature into the target.
    let rivals = if lacking.iter().any(has_classes) { &TARGET_NAMES[..4] } else { &TARGET_NAMES[..6] };
    let sure = named(&lacking, &TARGET_NAMES).or(named(&all, rivals));
    match (lacking.as_slice(), sure) {
        ([only], None) => (*only, false),
        (_, Some(at)) => (at, lacking != [at]),
        ([.., last], None) => (lacking.iter().copied().rfind(has_classes).unwrap_or(*last), true),
        ([], None) => {
            let ends = [all.last(), all.first()].into_iter().flatten().copied().find(has_classes);
            (named(&all, &TARGET_NAMES).or(ends).or(all.last().copied()).unwrap_or(0), true)
        }
    }
}
