//! A model as bytes. docs/model-file.md describes the format.

use crate::message::{Code, Result};
use crate::model::Model;
use crate::pack::{pack, unpack};

const MAGIC: &[u8; 8] = b"LIFEBOAT";
/// Any change to a type inside `Model` needs a new version, and a migration from each older one.
const VERSION: u32 = 1;
pub const MAX_BYTES: u64 = 1 << 30;

pub fn write(model: &Model) -> Vec<u8> {
    let body = pack(model);
    [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

pub fn read(file: &str, bytes: &[u8]) -> Result<Model> {
    let damaged = || Code::DamagedModel.in_file(file);
    let (version, rest) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
    let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
    match u32::from_le_bytes(*version) {
        newer if newer > VERSION => Err(Code::NewerModel.in_file(file).with(newer).with(VERSION)),
        VERSION if u32::from_le_bytes(*checksum) == crc32fast::hash(body) => {
            unpack(body).filter(Model::is_sound).ok_or_else(damaged)
        }
        _ => Err(damaged()),
    }
}
