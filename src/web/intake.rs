//! A user's file → UTF-8 tables.

use super::Js;
use crate::table::archive::{self, Purpose};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// Each table in the file: the position of its purpose, its name, and its text unless that is the file itself.
/// A file that is one table, or a zip whose one table is not named for a purpose, gets `purpose`.
#[wasm_bindgen(unchecked_return_type = "[number, string, Uint8Array<ArrayBuffer> | undefined][]")]
pub fn intake(file: &str, bytes: &[u8], purpose: usize, language: &str) -> Js<Array> {
    let found = Array::new();
    let add = |purpose: usize, name: &str, content: &[u8]| -> Js<()> {
        let text = crate::table::decode(name, content, language)?;
        let changed = (!std::ptr::eq(text.as_bytes(), bytes)).then(|| Uint8Array::from(text.as_bytes()));
        found.push(&Array::of3(&purpose.into(), &name.into(), &changed.into()));
        Ok(())
    };
    if !archive::is_zip(bytes) {
        add(purpose, file, bytes)?;
    }
    for (at, or_only) in [(0, false), (1, false), (2, false), (purpose, true)] {
        if archive::is_zip(bytes)
            && (!or_only || found.length() == 0)
            && let Some((name, content)) = archive::extract(file, bytes, Purpose::ALL[at], or_only)?
        {
            add(at, &name, &content)?;
        }
    }
    Ok(found)
}
