//! `predict`, `train`, `apply` and `export`.

use super::args::{ModelArgs, SubmissionArgs};
use super::shell::Shell;
use super::text::percent;
use crate::export::code::{self, Language};
use crate::export::model_file;
use crate::export::submission::{self, Request};
use crate::measure::{Probabilities, metrics};
use crate::message::{Code, Result};
use crate::model::{Model, Spec, Trained, Training};
use crate::schema::{Dataset, Frame};
use crate::stack::Workings;
use crate::table::archive::Purpose;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

/// Trains on all threads, and reports the score on any held-out rows.
pub fn fit(shell: &Shell, spec: &Spec, data: &Arc<Dataset>) -> Result<(Training, Trained, Option<Workings>)> {
    let training = Training::new(spec, data)?;
    let (trained, workings) =
        training.assemble(shell.jobs(&shell.model_name(spec.kind), training.jobs(), |job| training.run(job))?);
    let held = spec.divide(data)?.held;
    if !held.is_empty() {
        let right =
            metrics::correct(&trained.model.decide(&trained.model.predict(&data.frame, &held)), &data.labels_of(&held));
        shell.say(&shell.words.text("score.held", &[&right, &held.len(), &percent(right as f64 / held.len() as f64)]));
    }
    Ok((training, trained, workings))
}

fn submit(shell: &Shell, trained: &Trained, request: &Request, verbatim: bool) -> Result<Vec<u8>> {
    let model = &trained.model;
    let predict = |frame: &Frame| {
        let rows = frame.all_rows();
        let chunks: Vec<&[u32]> =
            rows.chunks(rows.len().div_ceil(rayon::current_num_threads()).clamp(256, 65_536)).collect();
        let parts = shell.jobs(&request.table.file, chunks.len(), |job| Ok(model.predict(frame, chunks[job]).values));
        Probabilities { classes: model.schema.classes(), values: parts.unwrap_or_default().concat() }
    };
    let mut notices = Vec::new();
    let submission = submission::prepare(trained, request, &predict, &mut notices)?;
    let text = if shell.common.json {
        let mut rows = Vec::new();
        submission.each_row(|cells| rows.push(json!(cells).to_string()));
        format!("{{\"columns\":{},\"rows\":[{}]}}\n", json!(submission.header), rows.join(","))
    } else {
        submission.csv(verbatim, &mut notices)
    };
    shell.notify(&notices);
    Ok(text.into_bytes())
}

pub fn predict(
    shell: &Shell,
    train_path: &Path,
    test: Option<&Path>,
    model: &ModelArgs,
    args: &SubmissionArgs,
) -> Result<Vec<u8>> {
    let spec = model.spec(&shell.common);
    spec.check()?;
    let (train, test) = rayon::join(
        || shell.table(train_path, Purpose::Train),
        || shell.optional_table(test, Purpose::Test, train_path),
    );
    let (train, test) = (train?, test?);
    let sample = shell.optional_table(args.sample.as_deref(), Purpose::Sample, train_path)?;
    let choices = shell.common.choices().with_sample(&train, sample.as_ref());
    let data = shell.dataset(&train, test.as_ref(), &choices, spec.kind.preset())?;
    let is_training = test.is_none();
    let table = test.unwrap_or(train);
    data.schema.check_columns(&table)?;
    submission::check_sample(&data.schema, &table, sample.as_ref().filter(|_| !is_training))?;
    let request = Request { table: &table, is_training, sample: sample.as_ref(), probabilities: args.probabilities };
    submit(shell, &fit(shell, &spec, &data)?.1, &request, args.verbatim)
}

pub fn train(shell: &Shell, train: &Path, test: Option<&Path>, model: &ModelArgs) -> Result<Vec<u8>> {
    if shell.common.output.is_none() {
        return Err(Code::NeedsOutput.message());
    }
    let (spec, test) = (model.spec(&shell.common), shell.optional_table(test, Purpose::Test, train)?);
    let data = shell.dataset(
        &shell.table(train, Purpose::Train)?,
        test.as_ref(),
        &shell.common.choices(),
        spec.kind.preset(),
    )?;
    Ok(model_file::write(&fit(shell, &spec, &data)?.1.model))
}

fn open(shell: &Shell, path: &Path) -> Result<Model> {
    model_file::read(&path.to_string_lossy(), &shell.bytes(path, model_file::MAX_BYTES)?)
}

pub fn apply(shell: &Shell, model: &Path, test: &Path, args: &SubmissionArgs) -> Result<Vec<u8>> {
    let (mut model, table, choices) = (open(shell, model)?, shell.table(test, Purpose::Test)?, shell.common.choices());
    if let Some(id) = choices.id {
        model.schema.id = Some(table.column(&id)?.name.clone());
    }
    model.schema.style = choices.style.or(model.schema.style);
    let sample = shell.optional_table(args.sample.as_deref(), Purpose::Sample, test)?;
    let request =
        Request { table: &table, is_training: false, sample: sample.as_ref(), probabilities: args.probabilities };
    submit(shell, &Trained { model, out_of_fold: None }, &request, args.verbatim)
}

pub fn export(shell: &Shell, model: &Path, language: Language) -> Result<Vec<u8>> {
    code::write(&open(shell, model)?, language).map(String::into_bytes)
}
