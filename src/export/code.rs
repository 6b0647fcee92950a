//! A rule as a Python function or a SQL expression. Users' text appears only inside quotes, never in a comment.

use crate::cell::date::to_iso;
use crate::derive::Step;
use crate::message::{Code, Result};
use crate::model::{Model, Predictor};
use crate::rule::FittedRule;
use crate::rule::article::{CUT_OFF, Fitted, POINTS};
use crate::rule::scorecard::{Card, Check, Condition, POINT, handicap};
use crate::schema::{Role, Schema};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    Python,
    Sql,
}

const PYTHON_HELPERS: &str = r#"import math


def _text(value):
    """Trimmed lower-case text, or None for a gap."""
    text = "" if value is None or value != value else str(value).strip().lower()
    return None if text in ("", "?") else text


def _number(value, gap=math.nan):
    """A finite number, or `gap`. NaN fails every comparison."""
    try:
        return float(value) if math.isfinite(float(value)) else gap
    except (TypeError, ValueError):
        return gap


def _day(value):
    """The date YYYY-MM-DD as the number YYYYMMDD."""
    return _number(str(value).strip()[:10].replace("-", ""))


def predict(row):
    """The class of one row, a mapping from column names (derived ones too) to values."""
"#;

impl Language {
    fn literal(self, text: &str) -> String {
        let escaped = |c: char| match (self, c) {
            (Self::Sql, '\'') => "''".to_owned(),
            (Self::Python, '"' | '\\') => format!("\\{c}"),
            (Self::Python, c) if !c.is_ascii_graphic() && c != ' ' && !c.is_alphanumeric() => {
                format!("\\U{:08x}", c as u32)
            }
            (_, c) => c.to_string(),
        };
        let quote = if self == Self::Sql { '\'' } else { '"' };
        format!("{quote}{}{quote}", text.chars().map(escaped).collect::<String>())
    }

    fn column(self, name: &str) -> String {
        match self {
            Self::Python => format!("row[{}]", self.literal(name)),
            Self::Sql => format!("\"{}\"", name.replace('"', "\"\"")),
        }
    }

    fn text(self, name: &str) -> String {
        match self {
            Self::Python => format!("_text({})", self.column(name)),
            Self::Sql => format!("LOWER(TRIM(CAST({} AS TEXT)))", self.column(name)),
        }
    }

    /// A column as a number or a day, with gaps as `fill` if there is one. It works on typed and on text columns.
    fn number(self, name: &str, role: Role, fill: Option<f64>) -> String {
        let (column, fill) = (self.column(name), fill.filter(|fill| fill.is_finite()));
        match (self, role) {
            (Self::Python, Role::Date) => format!("_day({column})"),
            (Self::Python, _) => format!("_number({column}{})", fill.map_or(String::new(), |fill| format!(", {fill}"))),
            (Self::Sql, _) => {
                let value = if role == Role::Date {
                    format!("REPLACE(SUBSTR({}, 1, 10), '-', '')", self.text(name))
                } else {
                    column
                };
                let gaps = "'', '?', 'na', 'n/a', 'nan', 'null', 'none', 'inf', '-inf'";
                let otherwise = fill.map_or(String::new(), |fill| format!(" ELSE {fill}"));
                format!(
                    "CASE WHEN {} NOT IN ({gaps}) THEN CAST({value} AS DOUBLE PRECISION){otherwise} END",
                    self.text(name)
                )
            }
        }
    }

    fn among(self, name: &str, values: &[String]) -> String {
        let listed = |item: &dyn Fn(&String) -> String| values.iter().map(item).collect::<Vec<_>>().join(", ");
        match self {
            Self::Python => {
                format!("{} in [{}]", self.text(name), listed(&|value| self.literal(&value.to_lowercase())))
            }
            Self::Sql if values.is_empty() => "1 = 0".to_owned(),
            Self::Sql => {
                format!("{} IN ({})", self.text(name), listed(&|value| format!("LOWER({})", self.literal(value))))
            }
        }
    }

    fn condition(self, condition: &Condition, schema: &Schema) -> String {
        let (name, role) = (&condition.column, condition.field(schema).map_or(Role::Text, |at| schema.fields[at].role));
        let number = self.number(name, role, None);
        let bound = |value: f64| {
            if role == Role::Date {
                to_iso(value).replace('-', "").trim_start_matches('0').to_owned()
            } else {
                value.to_string()
            }
        };
        match (&condition.check, self, matches!(role, Role::Number | Role::Date)) {
            (Check::Below(value), ..) => format!("{number} < {}", bound(*value)),
            (Check::AtLeast(value), ..) => format!("{number} >= {}", bound(*value)),
            (Check::Among(values), ..) => self.among(name, values),
            (Check::Missing, Self::Python, true) => format!("math.isnan({number})"),
            (Check::Missing, Self::Python, false) => format!("{} is None", self.text(name)),
            (Check::Missing, Self::Sql, true) => format!("{number} IS NULL"),
            (Check::Missing, Self::Sql, false) => format!("COALESCE({}, '') IN ('', '?')", self.text(name)),
        }
    }

    /// `(condition, points if it holds, points if not)`.
    fn term(self, (condition, yes, no): &Term) -> String {
        match self {
            Self::Python => format!("({yes} if {condition} else {no})"),
            Self::Sql => format!("CASE WHEN {condition} THEN {yes} ELSE {no} END"),
        }
    }
}

type Term = (String, f64, f64);

/// For each class, the points that it starts with and the terms that add to them. The first of the highest wins.
type Totals = Vec<(f64, Vec<Term>)>;

fn card_totals(card: &Card, model: &Model, language: Language) -> Totals {
    let mut totals: Totals = card.base.iter().map(|&start| (start.into(), Vec::new())).collect();
    // A decision threshold is a head start for the first class.
    totals[0].0 += handicap(1, card.base.len());
    totals[0].0 += (libm::log(model.threshold / (1.0 - model.threshold)) / POINT).clamp(-1e5, 1e5);
    for line in &card.lines {
        let conditions: Vec<String> =
            line.conditions.iter().map(|condition| language.condition(condition, &model.schema)).collect();
        let both = conditions.join(if language == Language::Sql { " AND " } else { " and " });
        totals[usize::from(line.class)].1.push((both, line.points.into(), 0.0));
    }
    totals
}

fn article_totals(rule: &Fitted, model: &Model, language: Language) -> Totals {
    let (schema, [class, w, age, fare]) = (&model.schema, rule.genes);
    let number = |at: usize| language.number(&schema.fields[at].name, Role::Number, Some(rule.fills[at]));
    // Gaps go with the commoner sex, so the condition names the other one.
    let (named, points) = if rule.fills[1] == 1.0 { ("0", (POINTS - w, w)) } else { ("1", (w, POINTS - w)) };
    let mut spellings = vec![named.to_owned()];
    if let Some(Step::Regroup { groups, .. }) = schema.recipe.columns.first().map(|derived| &derived.step) {
        spellings.extend(groups.iter().filter(|(_, new)| new == named).map(|(old, _)| old.clone()));
    }
    let terms = vec![
        (format!("{} {} {class}", number(0), if language == Language::Sql { "=" } else { "==" }), POINTS, 0.0),
        (format!("{} < {age}", number(2)), POINTS, 0.0),
        (format!("{} > {fare}", number(3)), POINTS, 0.0),
        (language.among(&schema.fields[1].name, &spellings), points.0, points.1),
    ];
    // The rule states only two probabilities, so a threshold either leaves it alone or makes it constant.
    let cut_off = match model.decide(&rule.stated(&[false, true]))[..] {
        [1, _] => -1e5,
        [_, 0] => 1e5,
        _ => CUT_OFF,
    };
    vec![(cut_off, Vec::new()), (0.0, terms)]
}

pub fn write(model: &Model, language: Language) -> Result<String> {
    let totals = match &model.predictor {
        Predictor::Rule(FittedRule::Scorecard(card)) => card_totals(card, model, language),
        Predictor::Rule(FittedRule::Article(rule)) => article_totals(rule, model, language),
        _ => return Err(Code::NotARule.message()),
    };
    let sum = |(start, terms): &(f64, Vec<Term>)| {
        terms.iter().fold(start.to_string(), |sum, term| format!("{sum}\n        + {}", language.term(term)))
    };
    let sums: Vec<String> = totals.iter().map(sum).collect();
    let classes: Vec<String> = model.schema.target.classes.iter().map(|class| language.literal(class)).collect();
    Ok(match (language, sums.as_slice()) {
        (Language::Python, _) => {
            let (sums, classes) = (sums.join(",\n        "), classes.join(", "));
            format!(
                "{PYTHON_HELPERS}    points = [\n        {sums},\n    ]\n    return [{classes}][points.index(max(points))]\n"
            )
        }
        (Language::Sql, [first, second]) => {
            format!("CASE WHEN {second}\n    > {first} THEN {} ELSE {} END\n", classes[1], classes[0])
        }
        (Language::Sql, _) => {
            let row =
                |at: usize| format!("    SELECT {} AS label, {at} AS place, {} AS points\n", classes[at], sums[at]);
            let rows: Vec<String> = (0..sums.len()).map(row).collect();
            format!(
                "(SELECT label FROM (\n{}) AS totals ORDER BY points DESC, place LIMIT 1)\n",
                rows.join("    UNION ALL\n")
            )
        }
    })
}
