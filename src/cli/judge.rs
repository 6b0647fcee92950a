//! `stack`, `compare` and `importance`.

use super::args::{LearningArgs, ModelArgs};
use super::shell::Shell;
use super::text::{aligned, percent};
use crate::math::{argmax, order_by};
use crate::measure::interval::expected_score;
use crate::message::{Code, Result, name_of};
use crate::model::compare::{self, FOLDS};
use crate::model::{ModelKind, Spec};
use crate::report::compare::{Sentence, Standing, verdict};
use crate::report::importance::permutation;
use crate::report::stack::{LearnerReport, StackReport};
use crate::schema::{Dataset, Preset};
use crate::table::archive::Purpose;
use serde_json::{Map, Value, json};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

fn header(shell: &Shell, keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| shell.words.text(key, &[])).collect()
}

pub fn stack(shell: &Shell, train: &Path, is_article: bool, learning: &LearningArgs) -> Result<Vec<u8>> {
    let spec = learning.spec(shell.common.spec(if is_article { ModelKind::ArticleStack } else { ModelKind::Stack }));
    let data = shell.training_set(train, spec.kind.preset())?;
    let (training, trained, workings) = super::predict::fit(shell, &spec, &data)?;
    let report = workings
        .and_then(|workings| StackReport::new(&training, &trained, workings))
        .expect("both presets are ensembles");

    let by_column = |shares: &[f64]| {
        report.columns.iter().cloned().zip(shares.iter().map(|&share| Value::from(share))).collect::<Map<_, _>>()
    };
    let weight = |at: usize| report.blend.last().map(|step| step.weights[at]);
    let learner = |(at, learner): (usize, &LearnerReport)| json!({ "name": learner.name, "oof_correct": learner.oof_correct, "weight": weight(at), "importance": by_column(&learner.trace.importance) });
    let json = json!({
        "rows": report.rows,
        "learners": report.learners.iter().enumerate().map(learner).collect::<Vec<_>>(),
        "combined_correct": report.combined_correct,
        "mean_importance": by_column(&report.mean_importance),
        "correlations": report.correlations,
        "patterns": report.patterns,
    });

    let share = |right: Option<usize>| {
        right.map_or(String::new(), |right| format!("{right} ({})", percent(right as f64 / report.rows as f64)))
    };
    let mut scores = vec![header(shell, &["stack.learner", "stack.outOfFold", "stack.weight"])];
    for (at, learner) in report.learners.iter().enumerate() {
        scores.push(vec![
            name_of(&learner.name),
            share(learner.oof_correct),
            weight(at).map_or(String::new(), percent),
        ]);
    }
    scores.push(vec![name_of(&spec.kind), share(report.combined_correct)]);
    let mut importances = vec![header(shell, &["data.column", "stack.meanImportance"])];
    let order = order_by(report.mean_importance.iter().map(|share| -share));
    importances.extend(
        order.into_iter().take(20).map(|at| vec![report.columns[at].clone(), percent(report.mean_importance[at])]),
    );
    Ok(shell.either(
        &json,
        &format!("{}{}\n\n{}", aligned(&scores), shell.words.text("stack.flatters", &[]), aligned(&importances)),
    ))
}

fn sentence_text(shell: &Shell, sentence: &Sentence) -> String {
    let others: Vec<String> = sentence.others.iter().map(|&kind| shell.model_name(kind)).collect();
    let [lead, low, high] = sentence.figures.map(|share| format!("{:.1}", (1000.0 * share + 0.5).floor() / 10.0));
    let values: [&dyn ToString; 5] =
        [&shell.model_name(sentence.model), &others.join(&shell.words.text("list.comma", &[])), &lead, &low, &high];
    shell.words.text(&format!("verdict.{:?}", sentence.finding), &values)
}

pub fn compare(shell: &Shell, train: &Path, test: Option<&Path>, only: &[ModelKind]) -> Result<Vec<u8>> {
    if shell.common.holdout != 0.0 {
        return Err(Code::NoSuchSetting.message().with("holdout").with("compare"));
    }
    let (test, train) = (shell.optional_table(test, Purpose::Test, train)?, shell.table(train, Purpose::Train)?);
    let mut choices = shell.common.choices();
    let own = shell.dataset(&train, test.as_ref(), &choices, Preset::Own)?;
    choices.target = Some(own.schema.target.name.clone());
    let mut entries = Vec::new();
    for kind in ModelKind::ALL.into_iter().filter(|kind| only.is_empty() || only.contains(kind)) {
        let article =
            |preset| Dataset::new(&train, None, &choices, preset, &mut Vec::new()).map(|(data, _)| Arc::new(data));
        match if kind.preset() == Preset::Own { Ok(own.clone()) } else { article(kind.preset()) } {
            Ok(data) => entries.push((Spec::of(kind, shell.common.seed), data)),
            Err(problem) if !only.is_empty() => return Err(problem),
            Err(_) => {}
        }
    }
    // The slowest models come last in the table, and go first here so that no thread is left with one at the end.
    let count = entries.len() * FOLDS;
    let mut results = shell.jobs(&train.file, count, |job| {
        let ((spec, data), started) = (&entries[(count - 1 - job) / FOLDS], Instant::now());
        Ok((compare::run(spec, data, (count - 1 - job) % FOLDS)?, started.elapsed().as_secs_f64()))
    })?;
    let (mut models, mut decided) = (Vec::new(), Vec::new());
    for (spec, data) in &entries {
        let (folds, times): (Vec<_>, Vec<f64>) = (0..FOLDS).filter_map(|_| results.pop()).unzip();
        let stated = compare::assemble(data, spec.seed, &folds)?;
        models.push((Standing::new(spec.kind, &stated, &own.labels), times.iter().sum::<f64>()));
        decided.push((spec.kind, stated.decide()));
    }

    let mut sentences: Vec<String> =
        verdict(&decided, &own.labels, own.classes()).iter().map(|sentence| sentence_text(shell, sentence)).collect();
    let best = &models[argmax(&models.iter().map(|(standing, _)| standing.accuracy).collect::<Vec<_>>())].0;
    if let Some(test) = &test {
        let range = expected_score(best.accuracy, own.labels.len(), test.rows());
        sentences.push(shell.words.text(
            "compare.expect",
            &[&shell.model_name(best.name), &test.rows(), &percent(range.low), &percent(range.high)],
        ));
    }
    let mut rows = vec![header(
        shell,
        &[
            "compare.model",
            "compare.accuracy",
            "compare.interval",
            "compare.balanced",
            "compare.auc",
            "compare.logLoss",
            "compare.time",
        ],
    )];
    let mut listed = Vec::new();
    for (standing, seconds) in &models {
        let Standing { name, accuracy, low, high, balanced_accuracy, auc, log_loss } = *standing;
        let interval = format!("{}–{}", percent(low), percent(high));
        rows.push(vec![
            name_of(&name),
            percent(accuracy),
            interval,
            percent(balanced_accuracy),
            format!("{auc:.3}"),
            format!("{log_loss:.3}"),
            format!("{seconds:.2} s"),
        ]);
        let mut json = json!(standing);
        json["seconds"] = json!(seconds);
        listed.push(json);
    }
    let json = json!({ "rows": own.labels.len(), "models": listed, "verdict": sentences });
    Ok(shell.either(&json, &format!("{}\n{}", aligned(&rows), sentences.join("\n"))))
}

pub fn importance(shell: &Shell, train: &Path, model: &ModelArgs) -> Result<Vec<u8>> {
    let spec = model.spec(&shell.common);
    let data = shell.training_set(train, spec.kind.preset())?;
    let columns = shell.jobs(&shell.model_name(spec.kind), 1, |_| permutation(&spec, &data))?.remove(0);
    let mut rows = vec![header(shell, &["data.column", "importance.drop", "importance.rise"])];
    let order = order_by(columns.iter().map(|column| -column.log_loss_rise)).into_iter().map(|at| &columns[at]);
    rows.extend(order.map(|column| {
        vec![column.column.clone(), percent(column.accuracy_drop), format!("{:.4}", column.log_loss_rise)]
    }));
    Ok(shell.either(&json!({ "columns": columns }), &aligned(&rows)))
}
