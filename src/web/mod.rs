//! The boundary with the page: the only module that calls into JavaScript. Errors are thrown as `Message` objects.
//!
//! It is built twice. With the `intake` feature it exports only what opens users' files, whose tables of legacy
//! encodings are a third of the whole download, so that the first visit need not wait for them.

#[cfg(not(feature = "intake"))]
mod desk;
#[cfg(not(feature = "intake"))]
mod evolve;
#[cfg(feature = "intake")]
mod intake;
#[cfg(not(feature = "intake"))]
mod jobs;
#[cfg(not(feature = "intake"))]
mod page;

use crate::message::Message;
use serde::Serialize;
use wasm_bindgen::JsValue;

type Js<T = JsValue> = Result<T, JsValue>;

fn to_js(value: &impl Serialize) -> Js {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

#[cfg(not(feature = "intake"))]
fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> Js<T> {
    serde_wasm_bindgen::from_value(value).map_err(|_| crate::message::Code::BadRequest.message().into())
}

impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        to_js(&message).unwrap_or_else(|error| error)
    }
}
