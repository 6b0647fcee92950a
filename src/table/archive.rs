//! A zip, such as Kaggle's download → the tables in it.

use super::check_size;
use crate::message::{Code, Result};
use serde::Serialize;
use std::io::{Cursor, Read};
use zip::ZipArchive;

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Train,
    Test,
    Sample,
}

impl Purpose {
    pub const ALL: [Self; 3] = [Self::Train, Self::Test, Self::Sample];

    /// What the words of a file's name say that it is for.
    pub fn of(name: &str) -> Option<Self> {
        let name = base_name(name).to_lowercase();
        let starts = |start: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(start));
        let named = [(Self::Sample, "submi"), (Self::Train, "train"), (Self::Test, "test")];
        named.into_iter().find(|(_, start)| starts(start)).map(|(purpose, _)| purpose)
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// The name and bytes of the table for `purpose`. A zip with one table gives it where `or_only` is set.
pub fn extract(file: &str, bytes: &[u8], purpose: Purpose, or_only: bool) -> Result<Option<(String, Vec<u8>)>> {
    let broken = || Code::BadZip.in_file(file);
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| broken())?;
    let mut tables = Vec::new();
    for index in 0..zip.len() {
        let path = String::from_utf8_lossy(zip.by_index_raw(index).map_err(|_| broken())?.name_raw()).into_owned();
        if path == "[Content_Types].xml" || path == "mimetype" {
            return Err(Code::Workbook.in_file(file));
        }
        let name = base_name(&path);
        if !name.starts_with('.') && [".csv", ".tsv"].iter().any(|end| name.to_lowercase().ends_with(end)) {
            tables.push((index, name.to_owned()));
        }
    }
    // Of train.csv and train_extra.csv, the shorter name is the main file.
    let named = tables.iter().filter(|(_, name)| Purpose::of(name) == Some(purpose)).min_by_key(|(_, name)| name.len());
    let Some((index, name)) = named.or(tables.first().filter(|_| or_only && tables.len() == 1)) else {
        return if or_only { Err(Code::ZipWithoutTable.in_file(file)) } else { Ok(None) };
    };
    let entry = zip.by_index(*index).map_err(|_| broken())?;
    check_size(name, entry.size())?;
    // The declared size may lie, so reading stops just past it.
    let (declared, mut content) = (entry.size(), Vec::with_capacity(entry.size() as usize + 1));
    if entry.take(declared + 1).read_to_end(&mut content).map_err(|_| broken())? as u64 != declared {
        return Err(broken());
    }
    Ok(Some((name.clone(), content)))
}
