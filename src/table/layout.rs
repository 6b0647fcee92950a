//! Finds the delimiter and the header from the first records of a file.

use super::MAX_COLUMNS;
use super::records::{Record, Records};
use super::text::is_gap;
use crate::message::{Code, Message, Result};
use foldhash::{HashSet, HashSetExt};

const DELIMITERS: [u8; 4] = *b",;\t|";
const SAMPLE_RECORDS: usize = 100;

pub struct Layout {
    pub delimiter: u8,
    /// The header's cells as they stand in the file, without empty ones at the end.
    pub header: Vec<String>,
    /// One distinct, non-empty name per column.
    pub names: Vec<String>,
    /// The titles above the header, and any line of units below it, that were passed over.
    pub titles: Vec<u32>,
    /// Where the rows begin, as a byte offset and as a line.
    pub body: usize,
    pub body_line: u32,
}

struct Row {
    /// Without empty cells at the end.
    cells: Vec<String>,
    width: usize,
    line: u32,
    next: (usize, u32),
}

/// The first non-blank records under one delimiter, and the problem that cut them short.
fn sample(text: &str, delimiter: u8, line: u32) -> (Vec<Row>, Option<Message>) {
    let (mut records, mut record, mut rows) = (Records::new(text, delimiter, line), Record::default(), Vec::new());
    while rows.len() < SAMPLE_RECORDS {
        match records.next(&mut record) {
            Ok(true) if record.filled() == 0 => {}
            Ok(true) => {
                let cells = record.cells().take(record.filled()).map(str::to_owned).collect();
                rows.push(Row { cells, width: record.len(), line: record.line, next: (records.at, records.line) });
            }
            Ok(false) => break,
            Err(problem) => return (rows, Some(problem)),
        }
    }
    (rows, None)
}

/// The most frequent value and its count. Ties go to the larger value.
fn mode(values: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let counted = values.clone().map(|value| (values.clone().filter(|&other| other == value).count(), value));
    counted.max().map_or((0, 0), |(count, value)| (value, count))
}

fn looks_numeric(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit()) && cell.bytes().all(|byte| b"0123456789.,+-eE".contains(&byte))
}

/// The right delimiter gives many records of one width, and leaves no other delimiter splitting the header.
fn likeliest_delimiter(text: &str) -> u8 {
    let merit = |delimiter: &u8| {
        let (rows, problem) = sample(text, *delimiter, 1);
        let (width, count) = mode(rows.iter().map(|row| row.width).filter(|&width| width > 1));
        let wordy = |row: &&Row| !row.cells.iter().any(|cell| looks_numeric(cell));
        let has_header = rows.iter().take(20).filter(wordy).any(|row| row.width > 1 && row.width * 2 > width);
        let too_wide = problem.is_some_and(|problem| problem.code == Code::TooManyColumns);
        let divides_most = rows.iter().filter(|row| row.width > 1).count() * 2 >= rows.len();
        (too_wide, divides_most && has_header, divides_most && count > 0, count, width)
    };
    let best = DELIMITERS.into_iter().rev().max_by_key(merit).unwrap_or(b',');
    if merit(&best).0 || merit(&best).2 { best } else { b',' }
}

/// Whether row `at` has words above a column of numbers, as only a header does.
fn heads_numbers(rows: &[Row], at: usize) -> bool {
    let below = |column: usize| rows[at + 1..].iter().filter_map(move |row| row.cells.get(column));
    let numbers = |column: usize| below(column).filter(|cell| looks_numeric(cell)).count() * 2 > below(column).count();
    let cells = &rows[at].cells;
    !cells.iter().any(|cell| looks_numeric(cell)) && (0..cells.len()).any(|i| cells[i].len() > 1 && numbers(i))
}

fn header_row(rows: &[Row], width: usize) -> usize {
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_comment = |row: &Row| row.cells[0].starts_with("# ") && row.cells.len() != width;
    let wide = |row: &Row| row.cells.len() * 2 > width && (filled(row) > 1 || width < 3) && !is_comment(row);
    let first = rows.iter().position(wide).unwrap_or(0);
    // A title can be wide too, but it is narrower than the header under it.
    let full = rows.iter().position(|row| row.cells.len() >= width && filled(row) + 1 >= width);
    full.filter(|&at| at > first && at < first + 10 && heads_numbers(rows, at)).unwrap_or(first)
}

/// A first row is data if it has numbers, and its words occur again below it. Counting up, as in 0, 1, 2, is a header.
fn is_data(header: &Row, below: &[Row]) -> bool {
    let numbers: Vec<f64> = header.cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    let counts_up = numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    let recurs = |(at, cell): (usize, &String)| below.iter().any(|row| row.cells.get(at) == Some(cell));
    let like_data = header.cells.iter().enumerate().filter(|&(at, cell)| looks_numeric(cell) || recurs((at, cell)));
    header.cells.iter().any(|cell| looks_numeric(cell)) && !counts_up && like_data.count() == header.cells.len()
}

/// Whether the first row gives units: it has no digits, though two columns or more hold numbers, and no cell of a real row.
fn starts_with_units(body: &[Row]) -> bool {
    let [first, rest @ ..] = body else { return false };
    let below = |at: usize| rest.iter().filter_map(move |row| row.cells.get(at));
    let numeric: Vec<usize> =
        (0..first.width).filter(|&at| below(at).filter(|cell| looks_numeric(cell)).count() * 2 > rest.len()).collect();
    let mut filled = first.cells.iter().enumerate().filter(|(_, cell)| !is_gap(cell));
    numeric.len() > 1
        && filled.clone().any(|(at, _)| numeric.contains(&at))
        && filled.all(|(at, cell)| !cell.chars().any(char::is_numeric) && below(at).all(|other| other != cell))
}

/// Empty names become `Unnamed`, and repeats are numbered: `Score`, `Score (2)`.
fn distinct_names(header: &[String], width: usize) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |at: usize| {
        let base = header.get(at).filter(|name| !name.is_empty()).map_or("Unnamed", String::as_str);
        let numbered = (2..).map(|count| format!("{base} ({count})"));
        std::iter::once(base.to_owned()).chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    (0..width).map(name).collect()
}

/// Excel's `sep=;` line: the delimiter, and where the next line starts.
fn stated_delimiter(text: &str) -> Option<(u8, usize)> {
    let line = text.split(['\n', '\r']).next()?;
    let bare = line.trim_start_matches('"');
    let delimiter = *bare.as_bytes().get(4).filter(|byte| byte.is_ascii_punctuation() || **byte == b'\t')?;
    let only_padding = bare.bytes().skip(5).all(|byte| b"\" ,".contains(&byte) || byte == delimiter);
    (bare.get(..4)?.eq_ignore_ascii_case("sep=") && only_padding && delimiter != b'"')
        .then_some((delimiter, line.len()))
}

impl Layout {
    pub fn find(text: &str) -> Result<Self> {
        let (delimiter, start) = stated_delimiter(text).unwrap_or_else(|| (likeliest_delimiter(text), 0));
        let (rows, problem) = sample(&text[start..], delimiter, 1);
        if let Some(problem) = problem {
            return Err(problem);
        }
        if rows.is_empty() {
            return Err(Code::EmptyFile.message());
        }
        let usual = mode(rows.iter().map(|row| row.cells.len())).0;
        // Gaps at the ends of rows hide a table's width, which only its fullest row may show.
        let usual_with_gaps = mode(rows.iter().map(|row| row.width)).0;
        let fullest = rows.iter().filter(|row| row.width == usual_with_gaps).map(|row| row.cells.len()).max();
        let at = header_row(&rows, fullest.unwrap_or(0).max(usual));
        let (header, below) = (&rows[at], &rows[at + 1..]);
        if is_data(header, below) {
            return Err(Code::NoHeader.message().at_line(header.line));
        }
        // Unnamed columns at the end are real only if most rows fill them; otherwise they are trailing separators.
        let width = header.cells.len().max(usual.min(header.width));
        if width > MAX_COLUMNS {
            return Err(Code::TooManyColumns.message().at_line(header.line).with(MAX_COLUMNS));
        }
        let units = below.first().filter(|_| starts_with_units(below));
        let (body, body_line) = units.unwrap_or(header).next;
        Ok(Self {
            delimiter,
            names: distinct_names(&header.cells, width),
            header: header.cells.clone(),
            titles: rows[..at].iter().chain(units).map(|row| row.line).collect(),
            body: text.len().min(start + body),
            body_line,
        })
    }
}
