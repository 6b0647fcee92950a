//! Dates as people write them → days since 1970-01-01, with the time of day as the fraction.

use super::number::{self, DecimalMark};
use serde::{Deserialize, Serialize};

/// How to read `01/02/2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The first three numbers or month names of a cell, each with its count of digits (0 for a name), and the rest.
fn three_parts(mut rest: &str) -> Option<([(i64, usize); 3], &str)> {
    let (mut parts, mut count) = ([(0, 0); 3], 0);
    while count < 3 {
        rest = rest.trim_start_matches(['-', '/', '.', ',', ' ', '年', '月']);
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (token, after) = rest.split_at(digits.max(rest.bytes().take_while(u8::is_ascii_alphabetic).count()));
        let among = |names: &[&str]| names.iter().position(|name| token.len() > 2 && name.starts_with(token));
        if (1..=4).contains(&digits) {
            (parts[count], count) = ((token.parse().ok()?, digits), count + 1);
        } else if let Some(month) = among(&MONTHS) {
            (parts[count], count) = ((month as i64 + 1, 0), count + 1);
        } else if among(&WEEKDAYS).is_none() && !["st", "nd", "rd", "th"].contains(&token) {
            return None;
        }
        rest = after;
    }
    Some((parts, rest))
}

/// The fraction of a day in `13:05`, `1:05:30 pm` or `t13:05:30.5+09:00`. A time zone is left out: the clock time counts.
fn time_of_day(text: &str) -> Option<f64> {
    let text = text.trim_start_matches(['日', 't', ' ', ',']);
    if text.is_empty() {
        return Some(0.0);
    }
    let (clock, rest) = text.split_at(text.bytes().take_while(|byte| b"0123456789:.".contains(byte)).count());
    let mut fields = clock.split([':']).map(|field| number::parse(field, DecimalMark::Point));
    let (hour, minute, second) = (fields.next()??, fields.next()??, fields.next().unwrap_or(Some(0.0))?);
    let hour = match rest.trim_start().get(..2) {
        Some("am") => hour % 12.0,
        Some("pm") => hour % 12.0 + 12.0,
        _ => hour,
    };
    (hour <= 24.0 && minute < 60.0 && second < 61.0).then_some((hour * 3600.0 + minute * 60.0 + second) / 86_400.0)
}

/// ```
/// use lifeboat::cell::date::{DateOrder, parse};
/// assert_eq!(parse("Jan 3, 1970", DateOrder::DayFirst), Some(2.0));
/// ```
pub fn parse(cell: &str, order: DateOrder) -> Option<f64> {
    if !(6..=48).contains(&cell.len()) {
        return None;
    }
    let folded = cell.bytes().any(|byte| byte >= b'A').then(|| super::fold(cell));
    let ([a, b, c], rest) = three_parts(folded.as_deref().unwrap_or(cell))?;
    let (year, month, day) = match (a.1, b.1) {
        (4, _) => (a, b, c),
        (0, _) => (c, a, b),
        (_, 0) => (c, b, a),
        _ if order == DateOrder::DayFirst => (c, b, a),
        _ => (c, a, b),
    };
    let year = match year {
        (year, 4) => year,
        (year, 2) => year + if year < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    let days = from_civil(year, month.0, day.0);
    (day.1 > 0 && to_civil(days) == (year, month.0, day.0)).then_some(days as f64 + time_of_day(rest)?)
}

/// Years start in March here, so that the leap day comes last and each run of five months has 153 days.
fn from_civil(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 719_469
}

/// Year, month and day.
pub fn to_civil(days: i64) -> (i64, i64, i64) {
    // Four centuries have 146,097 days and four years 1,461, in each case with the longest of the four last.
    let quarter_days = 4 * (days + 719_468) + 3;
    let (century, in_century) = (quarter_days.div_euclid(146_097), quarter_days.rem_euclid(146_097) | 3);
    let (year, in_year) = (100 * century + in_century / 1461, in_century % 1461 / 4);
    let month = (5 * in_year + 2) / 153;
    let day = in_year - (153 * month + 2) / 5 + 1;
    if month < 10 { (year, month + 3, day) } else { (year + 1, month - 9, day) }
}

pub fn to_iso(days: f64) -> String {
    let (year, month, day) = to_civil(days.floor().clamp(-1e6, 4e6) as i64);
    format!("{year:04}-{month:02}-{day:02}")
}

#[cfg(test)]
mod tests {
    use super::DateOrder::{DayFirst, MonthFirst};
    use super::*;

    #[test]
    fn reads_spellings() {
        let spellings =
            "2024-02-29|2024/2/29|2024年2月29日|29.02.2024|29/2/24|29 Feb 2024|29-feb-24|Thu, February 29th, 2024";
        for cell in spellings.split('|') {
            assert_eq!(parse(cell, DayFirst), Some(19_782.0), "{cell}");
        }
        assert_eq!(parse("2/29/2024 6:00 PM", MonthFirst), Some(19_782.75));
        assert_eq!(parse("2024-02-29T06:00:00Z", MonthFirst), Some(19_782.25));
        for cell in ["2023-02-29", "29/02/2024", "1.2.3", "10.0.0.1", "A/5 21171", "12 34 56 78"] {
            assert_eq!(parse(cell, MonthFirst), None, "{cell}");
        }
    }

    #[test]
    fn every_day_comes_back() {
        for days in -200_000..200_000 {
            assert_eq!(parse(&to_iso(f64::from(days)), DayFirst), Some(f64::from(days)));
        }
    }
}
