//! How Python and SQL spell a text, a number and a choice. Arguments named `cell` are expressions, already quoted.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    Python,
    Sql,
}

impl Language {
    pub(super) fn pick<T>(self, python: T, sql: T) -> T {
        if self == Self::Python { python } else { sql }
    }

    pub(super) fn literal(self, text: &str) -> String {
        let escaped = |c: char| match (self, c) {
            (Self::Sql, '\'') => "''".to_owned(),
            (Self::Python, '"' | '\\') => format!("\\{c}"),
            (Self::Python, c) if !c.is_ascii_graphic() && c != ' ' && !c.is_alphanumeric() => {
                format!("\\U{:08x}", c as u32)
            }
            (_, c) => c.to_string(),
        };
        let quote = self.pick('"', '\'');
        format!("{quote}{}{quote}", text.chars().map(escaped).collect::<String>())
    }

    pub(super) fn column(self, name: &str) -> String {
        self.pick(format!("row[{}]", self.literal(name)), format!("\"{}\"", name.replace('"', "\"\"")))
    }

    /// Trimmed and in lower case, and empty for a gap.
    pub(super) fn text(self, cell: &str) -> String {
        self.pick(
            format!("_text({cell}).lower()"),
            format!("COALESCE(NULLIF(LOWER(TRIM(CAST({cell} AS TEXT))), '?'), '')"),
        )
    }

    /// NaN or NULL for a gap, unless there is a `fill`. It works on typed columns and on text.
    pub(super) fn number(self, cell: &str, fill: Option<f64>) -> String {
        let fill = fill
            .filter(|fill| fill.is_finite())
            .map_or(String::new(), |fill| format!("{}{fill}", self.pick(", ", " ELSE ")));
        let gaps = "'', 'na', 'n/a', 'nan', 'null', 'none', 'inf', '-inf'";
        let sql =
            format!("CASE WHEN {} NOT IN ({gaps}) THEN CAST({cell} AS DOUBLE PRECISION){fill} END", self.text(cell));
        self.pick(format!("_number({cell}{fill})"), sql)
    }

    /// An ISO date as days since 1970.
    pub(super) fn days(self, cell: &str) -> String {
        self.pick(format!("_days({cell})"), format!("(JULIANDAY(TRIM({cell})) - 2440587.5)"))
    }

    pub(super) fn is_gap(self, number: &str) -> String {
        self.pick(format!("math.isnan({number})"), format!("({number}) IS NULL"))
    }

    pub(super) fn among(self, cell: &str, values: &[String]) -> String {
        let value =
            |value: &String| self.pick(self.literal(&value.to_lowercase()), format!("LOWER({})", self.literal(value)));
        let (text, listed) = (self.text(cell), values.iter().map(value).collect::<Vec<_>>().join(", "));
        self.pick(
            format!("{text} in [{listed}]"),
            if values.is_empty() { "1 = 0".to_owned() } else { format!("{text} IN ({listed})") },
        )
    }

    pub(super) fn choice(self, condition: &str, yes: impl std::fmt::Display, no: impl std::fmt::Display) -> String {
        self.pick(
            format!("({yes} if {condition} else {no})"),
            format!("CASE WHEN {condition} THEN {yes} ELSE {no} END"),
        )
    }
}
