//! `score` and `evolve`.

use super::shell::Shell;
use super::text::{aligned, percent};
use crate::cell::date::to_iso;
use crate::message::Result;
use crate::model::{ModelKind, Spec};
use crate::report::lab::{Lab, Scores};
use crate::rule::scorecard::{Card, Check, Condition};
use crate::rule::{Rule, RuleKind, Search};
use crate::schema::{Dataset, Preset, Role, Schema};
use crate::table::archive::Purpose;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

fn scores_text(shell: &Shell, lab: &Lab, scores: &Scores) -> String {
    let sides = [
        ("score.training", scores.correct, lab.division.fit.len()),
        ("score.held", scores.held_correct, lab.division.held.len()),
    ];
    let line = |(key, right, rows): (&str, usize, usize)| {
        shell.words.text(key, &[&right, &rows, &percent(right as f64 / rows as f64)]) + "\n"
    };
    sides.into_iter().filter(|side| side.2 > 0).map(line).collect()
}

pub fn score(shell: &Shell, train: &Path, genes: [f64; 4]) -> Result<Vec<u8>> {
    let data = shell.training_set(train, Preset::ArticleRule)?;
    let lab = Lab::new(&shell.common.spec(ModelKind::ArticleRule), &data)?;
    let scores = lab.scores(&Rule::Article(genes))?;
    let mut json = json!({ "correct": scores.correct, "rows": lab.division.fit.len() });
    if !lab.division.held.is_empty() {
        (json["held_correct"], json["held_rows"]) = (scores.held_correct.into(), lab.division.held.len().into());
    }
    Ok(shell.either(&json, &scores_text(shell, &lab, &scores)))
}

fn card_text(shell: &Shell, card: &Card, schema: &Schema) -> String {
    let (words, classes) = (&shell.words, &schema.target.classes);
    let condition = |condition: &Condition| {
        let is_date = condition.field(schema).is_some_and(|at| schema.fields[at].role == Role::Date);
        let (key, value) = match (&condition.check, is_date) {
            (Check::Below(day), true) => ("rule.before", to_iso(*day)),
            (Check::AtLeast(day), true) => ("rule.from", to_iso(*day)),
            (Check::Below(value), _) => ("rule.below", value.to_string()),
            (Check::AtLeast(value), _) => ("rule.atLeast", value.to_string()),
            (Check::Among(names), _) => ("rule.among", names.join(&words.text("rule.or", &[]))),
            (Check::Missing, _) => ("rule.missing", String::new()),
        };
        words.text(key, &[&condition.column, &value])
    };
    let points = |points: i32, class: usize| match classes.len() {
        2 => format!("{points:+}"),
        _ => words.text("rule.pointsFor", &[&format!("{points:+}"), &classes[class]]),
    };
    let mut rows: Vec<Vec<String>> = Vec::new();
    for line in &card.lines {
        let conditions: Vec<String> = line.conditions.iter().map(condition).collect();
        rows.push(vec![conditions.join(&words.text("rule.and", &[])), points(line.points, line.class.into())]);
    }
    if let [first, second] = classes.as_slice() {
        return aligned(&rows) + &words.text("rule.cutOff", &[&-card.base[1], second, first]) + "\n";
    }
    rows.extend(
        card.base.iter().enumerate().map(|(class, &start)| vec![words.text("rule.always", &[]), points(start, class)]),
    );
    aligned(&rows) + &words.text("rule.mostPoints", &[]) + "\n"
}

fn rule_text(shell: &Shell, rule: &Rule, schema: &Schema) -> String {
    match rule {
        Rule::Scorecard(card) => card_text(shell, card, schema),
        Rule::Article([class, w, age, fare]) => {
            let line = |key: &str, value: &dyn ToString, points: String| vec![shell.words.text(key, &[value]), points];
            let rows = [
                line("rule.class", class, "+25".to_owned()),
                line("rule.sex", &"", format!("{:+.2} / {w:+.2}", 25.0 - w)),
                line("rule.age", age, "+25".to_owned()),
                line("rule.fare", fare, "+25".to_owned()),
            ];
            format!(
                "{}{}\n--thresholds {class},{w},{age},{fare}\n",
                aligned(&rows),
                shell.words.text("rule.survives", &[])
            )
        }
    }
}

pub fn evolve(shell: &Shell, train: &Path, rule: Option<RuleKind>, runs: u32, search: Search) -> Result<Vec<u8>> {
    search.check()?;
    let (train, choices) = (shell.table(train, Purpose::Train)?, shell.common.choices());
    let is_article = rule.map_or_else(
        || Dataset::new(&train, None, &choices, Preset::ArticleRule, &mut Vec::new()).is_ok(),
        |rule| rule == RuleKind::Article,
    );
    let spec =
        Spec { search, ..shell.common.spec(if is_article { ModelKind::ArticleRule } else { ModelKind::Scorecard }) };
    let data = shell.dataset(&train, None, &choices, spec.kind.preset())?;
    let lab = Lab::new(&spec, &data)?;
    let results = shell.jobs(&shell.model_name(spec.kind), runs as usize, |run| {
        let seed = spec.seed.wrapping_add(run as u32);
        let mut evolution = lab.ground.finish(&spec.search, seed)?;
        let (best, found) = (evolution.best(), evolution.improvements());
        if !shell.common.json {
            return Ok((best, json!(null)));
        }
        let held = (!lab.division.held.is_empty()).then(|| lab.scores(&best.rule)).transpose()?;
        let mut json = json!({ "seed": seed, "correct": best.correct, "fitness": best.fitness, "rule": best.rule, "found_at": found[found.len() - 1].0 });
        held.inspect(|held| json["held_correct"] = held.held_correct.into());
        if runs == 1 {
            json["log"] = (0..found.len()).map(|at| json!({ "evaluation": found[at].0, "best": evolution.improvement(at) })).collect();
        }
        Ok((best, json))
    })?;

    let best = &results[crate::math::argmax(&results.iter().map(|(best, _)| best.fitness).collect::<Vec<_>>())].0;
    let mut text =
        rule_text(shell, &best.rule, &data.schema) + "\n" + &scores_text(shell, &lab, &lab.scores(&best.rule)?);
    if runs > 1 {
        let mut outcomes = BTreeMap::new();
        results.iter().for_each(|(best, _)| *outcomes.entry(best.correct).or_insert(0u32) += 1);
        let mut rows =
            vec![["chart.rowsRight", "race.runs", "chart.share"].map(|key| shell.words.text(key, &[])).into()];
        rows.extend(outcomes.iter().map(|(right, &count)| {
            vec![right.to_string(), count.to_string(), percent(f64::from(count) / f64::from(runs))]
        }));
        text = format!("{}\n{text}", aligned(&rows));
    }
    let runs: Vec<_> = results.into_iter().map(|(_, json)| json).collect();
    Ok(shell
        .either(&json!({ "rows": lab.division.fit.len(), "held_rows": lab.division.held.len(), "runs": runs }), &text))
}
