//! The text of an option → its value.

use crate::derive::{Recipe, article};
use crate::learn::{Learner, Setting};
use crate::schema::Role;
use serde::de::DeserializeOwned;
use std::path::PathBuf;

/// An enum's value from its name. Serde's error lists the names that exist.
pub fn named<T: DeserializeOwned>(name: &str) -> Result<T, String> {
    serde_json::from_value(name.into()).map_err(|error| error.to_string().replace("variant", "name"))
}

pub fn json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())
}

pub fn genes(text: &str) -> Result<[f64; 4], String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("give four numbers, such as 1,0.17,37,120".to_owned())
}

pub fn role(text: &str) -> Result<(String, Role), String> {
    let (column, role) = text.rsplit_once('=').ok_or("write COLUMN=ROLE")?;
    Ok((column.to_owned(), named(role)?))
}

pub fn setting(text: &str) -> Result<(Setting, f64), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=NUMBER")?;
    Ok((named(name)?, value.parse().map_err(|_| format!("{value} is not a number"))?))
}

pub fn learner(text: &str) -> Result<Learner, String> {
    let (kind, settings) = text.split_once(':').unwrap_or((text, ""));
    Ok(Learner { kind: named(kind)?, settings: settings.split_terminator(',').map(setting).collect::<Result<_, _>>()? })
}

pub fn recipe(text: &str) -> Result<(Recipe, Option<PathBuf>), String> {
    match text {
        "article" => Ok((article::stack(), None)),
        _ if text.starts_with('{') => Ok((json(text)?, None)),
        path => Ok((json(&std::fs::read_to_string(path).map_err(|error| error.to_string())?)?, Some(path.into()))),
    }
}
