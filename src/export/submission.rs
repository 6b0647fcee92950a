//! Predictions → the CSV file that Kaggle takes.

use crate::cell::fold;
use crate::cell::number::{self, DecimalMark};
use crate::measure::Probabilities;
use crate::message::{Code, Message, Result};
use crate::model::Trained;
use crate::schema::{Frame, Schema};
use crate::table::{Column, Table};
use foldhash::HashSet;
use serde::Deserialize;
use std::fmt::Write;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Format {
    /// Adds each class's probability.
    pub probabilities: bool,
    /// Leaves even formulas as they were typed.
    pub verbatim: bool,
}

pub struct Request<'a> {
    pub table: &'a Table,
    /// Whether `table` is the training file, for want of a test file.
    pub is_training: bool,
    pub sample: Option<&'a Table>,
    pub format: Format,
}

/// What a column after the id holds.
#[derive(Clone, Copy)]
enum Content {
    Class,
    Probability(usize),
}

/// Whether a spreadsheet would run this cell. Plain numbers and lone signs are harmless.
fn is_formula(cell: &str) -> bool {
    let is_number = || {
        cell.bytes().all(|byte| b"0123456789+-.,eE".contains(&byte))
            && number::parse(&cell.replace(',', "."), DecimalMark::Point).is_some()
    };
    cell.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
        && cell.chars().nth(1).is_some()
        && !is_number()
}

/// Writes CSV cells, and remembers the formulas that it met.
#[derive(Default)]
struct Sheet {
    text: String,
    verbatim: bool,
    neutralised: Vec<String>,
}

impl Sheet {
    fn cell(&mut self, cell: &str, end: char) {
        let guard = if !self.verbatim && is_formula(cell) { "'" } else { "" };
        self.neutralised.extend((!guard.is_empty() && self.neutralised.is_empty()).then(|| cell.to_owned()));
        // Semicolons and tabs split cells in some spreadsheets, and a formula could start after one.
        if cell.contains([',', '"', '\n', '\r', ';', '\t']) {
            self.text.extend(["\"", guard, &cell.replace('"', "\"\""), "\""]);
        } else {
            self.text.extend([guard, cell]);
        }
        self.text.push(end);
    }
}

/// Any rows as CSV that is safe to open in a spreadsheet.
pub fn safe_csv(rows: &[Vec<String>]) -> String {
    let mut sheet = Sheet::default();
    for row in rows {
        row.iter().enumerate().for_each(|(at, cell)| sheet.cell(cell, if at + 1 == row.len() { '\n' } else { ',' }));
    }
    sheet.text
}

/// The sample's header, and what goes under it.
fn follow(sample: &Table, schema: &Schema) -> Result<Vec<(String, Content)>> {
    let classes = &schema.target.classes;
    let is_fraction = |cell: &str| {
        number::parse(cell, DecimalMark::Point).is_some_and(|value| 0.0 < value && value < 1.0)
            && !classes.iter().any(|class| class == cell)
    };
    let class_of = |column: &Column| {
        let name = fold(&column.name);
        let is_named =
            |class: &String| name.strip_suffix(&fold(class)).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        (0..classes.len())
            .filter(|&at| is_named(&classes[at]))
            .max_by_key(|&at| classes[at].len())
            .map(Content::Probability)
    };
    let contents = match &sample.columns[1..] {
        [only] if classes.len() == 2 && only.sample(100).any(is_fraction) => Some(vec![Content::Probability(1)]),
        [_] => Some(vec![Content::Class]),
        several if several.len() == classes.len() => several.iter().map(|column| class_of(column)).collect(),
        _ => None,
    };
    let contents = contents.ok_or_else(|| Code::SampleColumns.in_file(&sample.file).with(sample.columns.len()))?;
    Ok(sample.columns[1..].iter().map(|column| column.name.clone()).zip(contents).collect())
}

/// The id column's header, and its cells unless rows are to be numbered.
fn ids<'a>(schema: &Schema, table: &'a Table, sample: Option<&'a Table>) -> Result<(String, Option<&'a Column>)> {
    let own = schema.id.as_ref().and_then(|name| Some((name.clone(), table.column(name).ok()?)));
    let Some(sample) = sample else {
        return Ok(own.map_or(("Row".to_owned(), None), |(name, column)| (name, Some(column))));
    };
    if sample.rows() != table.rows() {
        return Err(Code::SampleRows.in_file(&sample.file).with(sample.rows()).with(&table.file).with(table.rows()));
    }
    let wanted = &*sample.columns[0];
    let Some(column) = table.column(&wanted.name).ok().or(own.map(|(_, column)| column)) else {
        return Ok((wanted.name.clone(), Some(wanted)));
    };
    let known: HashSet<&str> = wanted.cells().collect();
    match column.cells().position(|id| !known.contains(id)) {
        Some(row) => Err(table.about(Code::SampleId, column, row).with(&sample.file)),
        None => Ok((wanted.name.clone(), Some(column))),
    }
}

/// Finds, before any training, what would stop a submission from following the sample.
pub fn check_sample(schema: &Schema, test: &Table, sample: Option<&Table>) -> Result<()> {
    sample.map_or(Ok(()), |sample| ids(schema, test, Some(sample)).and(follow(sample, schema).map(drop)))
}

/// Predicts every row of a table. `predict` is `Model::predict` over a whole frame, on as many threads as the caller has.
pub fn write(
    trained: &Trained,
    request: &Request,
    predict: &dyn Fn(&Frame) -> Probabilities,
    notices: &mut Vec<Message>,
) -> Result<String> {
    let (model, table) = (&trained.model, request.table);
    let (target, sample) = (&model.schema.target, request.sample.filter(|_| !request.is_training));
    let (id_name, ids) = ids(&model.schema, table, sample)?;
    let mut columns =
        sample.map_or(Ok(vec![(target.name.clone(), Content::Class)]), |sample| follow(sample, &model.schema))?;
    if request.format.probabilities {
        columns.extend(
            target.classes.iter().enumerate().map(|(at, class)| (format!("P({class})"), Content::Probability(at))),
        );
    }

    // The training file's own notices were given when it was loaded.
    let mut repeated = Vec::new();
    let mut stated = predict(&model.schema.read(table, if request.is_training { &mut repeated } else { notices })?);
    if request.is_training {
        trained.out_of_fold.iter().for_each(|(rows, honest)| stated.place(rows, honest));
        notices.push(
            if trained.out_of_fold.is_some() { Code::OutOfFoldRows } else { Code::TrainingRows }.in_file(&table.file),
        );
    }
    let predicted = model.decide(&stated);
    if let Some((right, rows)) = target.score(table, &predicted).filter(|_| !request.is_training) {
        notices.push(
            Code::TestScore
                .in_file(&table.file)
                .with(right)
                .with(rows)
                .with((1000.0 * right as f64 / rows as f64).round() / 10.0),
        );
    }

    let mut sheet = Sheet { verbatim: request.format.verbatim, ..Sheet::default() };
    let end = |at: usize| if at + 1 == columns.len() { '\n' } else { ',' };
    sheet.cell(&id_name, ',');
    columns.iter().enumerate().for_each(|(at, (name, _))| sheet.cell(name, end(at)));
    for (row, (shares, &class)) in stated.rows().zip(&predicted).enumerate() {
        match ids {
            Some(ids) => sheet.cell(ids.cell(row), ','),
            None => _ = write!(sheet.text, "{},", row + 1),
        }
        for (at, (_, content)) in columns.iter().enumerate() {
            match *content {
                Content::Class => sheet.cell(&target.classes[usize::from(class)], end(at)),
                Content::Probability(class) => {
                    let millionths = (f64::from(shares[class]) * 1e6).round().min(1e6) as u32;
                    _ = write!(sheet.text, "{}.{:06}{}", millionths / 1_000_000, millionths % 1_000_000, end(at));
                }
            }
        }
    }
    notices.extend(sheet.neutralised.first().map(|cell| Code::Neutralised.message().with(cell)));
    Ok(sheet.text)
}

#[cfg(test)]
mod tests {
    use super::is_formula;

    #[test]
    fn only_formulas_are_formulas() {
        assert!(["=1+1", "+A1", "-2+3", "@SUM(A1)", "＝1", "-cmd"].into_iter().all(is_formula));
        assert!(!["-1", "+2.5", "-1,5", "-1e-3", "-", "+", "=", "<=50K", "a=b", ""].into_iter().any(is_formula));
    }
}
