//! A model as bytes. docs/model-file.md describes the format.

use crate::message::{Code, Result};
use crate::model::Model;
use crate::pack::{pack, unpack};
use crate::schema::Schema;

const MAGIC: &[u8; 8] = b"LIFEBOAT";
/// Any change to a type inside `Model` needs a new version, and a migration from each older one.
const VERSION: u32 = 2;
pub const MAX_BYTES: u64 = 1 << 30;

pub fn write(model: &Model) -> Vec<u8> {
    let body = pack(model);
    [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Its schema has no habits.
fn from_version_1(body: &[u8]) -> Option<Model> {
    let (kind, (target, id, fields, recipe, style), threshold, predictor) = unpack(body)?;
    Some(Model { kind, schema: Schema { target, id, fields, recipe, style, habits: Vec::new() }, threshold, predictor })
}

pub fn read(file: &str, bytes: &[u8]) -> Result<Model> {
    let damaged = || Code::DamagedModel.in_file(file);
    let (version, rest) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
    let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
    match u32::from_le_bytes(*version) {
        newer if newer > VERSION => Err(Code::NewerModel.in_file(file).with(newer).with(VERSION)),
        version if u32::from_le_bytes(*checksum) == crc32fast::hash(body) => {
            let model = match version {
                1 => from_version_1(body),
                VERSION => unpack(body),
                _ => None,
            };
            model.filter(Model::is_sound).ok_or_else(damaged)
        }
        _ => Err(damaged()),
    }
}
