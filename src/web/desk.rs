//! What one worker has at hand, and its work on files. All of it is a cache: the page can rebuild any of it.

use super::{Js, from_js, to_js};
use crate::cell::Style;
use crate::derive::Recipe;
use crate::message::{Code, Message, Result, clip};
use crate::model::Trained;
use crate::pack::{pack, unpack};
use crate::report::cautions::cautions;
use crate::report::lab::{Judge, Lab};
use crate::report::profile::{Profile, Relations};
use crate::rule::Evolution;
use crate::schema::{Choices, Dataset, Preset};
use crate::table::Table;
use crate::table::archive::Purpose;
use serde::Serialize;
use std::sync::Arc;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Desk {
    /// In the order of `Purpose::ALL`.
    tables: [Option<Table>; 3],
    pub(super) data: Option<Arc<Dataset>>,
    pub(super) models: Vec<(u32, Trained)>,
    pub(super) lab: Option<(Lab, Judge)>,
    pub(super) evolution: Option<Box<dyn Evolution>>,
}

#[derive(Serialize, Tsify)]
struct Prepared {
    profile: Profile,
    /// The columns that a row must have to be predicted.
    inputs: Vec<String>,
    style: Style,
    notices: Vec<Message>,
}

pub(super) fn present<T>(thing: Option<T>) -> Result<T> {
    thing.ok_or_else(|| Code::BadRequest.message())
}

impl Desk {
    pub(super) fn table(&self, purpose: Purpose) -> Option<&Table> {
        self.tables[purpose as usize].as_ref()
    }

    pub(super) fn data(&self) -> Result<&Arc<Dataset>> {
        present(self.data.as_ref())
    }

    fn keep(&mut self, data: Option<Dataset>) {
        (self.data, self.lab, self.evolution) = (data.map(Arc::new), None, None);
    }
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a table from UTF-8, or with no bytes forgets it.
    #[wasm_bindgen(js_name = setTable)]
    pub fn set_table(&mut self, purpose: usize, file: &str, bytes: Option<Vec<u8>>) -> Js<()> {
        self.tables[purpose] = None;
        self.tables[purpose] =
            bytes.map(|bytes| Table::from_text(file, present(str::from_utf8(&bytes).ok())?)).transpose()?;
        Ok(())
    }

    #[wasm_bindgen(js_name = setData)]
    pub fn set_data(&mut self, bytes: &[u8]) {
        self.keep(None);
        self.keep(unpack(bytes));
    }

    /// Hands over the data set, for other workers to take up.
    #[wasm_bindgen(js_name = takeData)]
    pub fn take_data(&mut self) -> Js<Vec<u8>> {
        Ok(pack(&*present(self.data.take())?))
    }

    pub fn header(&self) -> Vec<String> {
        self.table(Purpose::Train).iter().flat_map(|table| &table.columns).map(|column| column.name.clone()).collect()
    }

    #[wasm_bindgen(js_name = testMatches)]
    pub fn test_matches(&self) -> bool {
        self.table(Purpose::Test).zip(self.table(Purpose::Train)).is_some_and(|(test, train)| test.goes_with(train))
    }

    /// Builds the data set from the tables, and throws if the test file or the sample could not be used with it.
    #[wasm_bindgen(unchecked_return_type = "Prepared")]
    pub fn prepare(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Preset")] preset: JsValue,
    ) -> Js {
        self.keep(None);
        let ([train, test, sample], preset) = (Purpose::ALL.map(|purpose| self.table(purpose)), from_js(preset)?);
        let (train, mut notices) =
            (present(train)?, self.tables.iter().flatten().flat_map(|table| table.notices.clone()).collect::<Vec<_>>());
        let choices = from_js::<Choices>(choices)?.with_sample(train, sample);
        let (data, decisions) = Dataset::new(train, test, &choices, preset, &mut notices)?;
        if let Some(test) = test {
            data.schema.read(test, &mut notices)?;
            crate::export::submission::check_sample(&data.schema, test, sample)?;
        }
        if preset == Preset::Own {
            notices.extend(cautions(&data, &train.file));
        }
        let profile = Profile::new(&data, &decisions, train, test);
        let prepared = Prepared { profile, inputs: data.schema.inputs(), style: data.schema.style, notices };
        self.keep(Some(data));
        to_js(&prepared)
    }

    #[wasm_bindgen(unchecked_return_type = "Relations")]
    pub fn relations(&self) -> Js {
        to_js(&Relations::new(self.data()?))
    }

    /// The header and some rows of the training file, with a recipe's columns. `short` clips long cells.
    #[wasm_bindgen(unchecked_return_type = "string[][]")]
    pub fn rows(
        &self,
        rows: &[u32],
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
        short: bool,
    ) -> Js {
        let (train, Choices { recipe, style, .. }) = (present(self.table(Purpose::Train))?, from_js(choices)?);
        let picked =
            train.select(&rows.iter().map(|&row| row as usize).filter(|&row| row < train.rows()).collect::<Vec<_>>());
        let table = Recipe::apply(&recipe, &picked, style.passed_to(train)).unwrap_or(picked);
        let text = |cell: &str| if short { clip(cell) } else { cell.to_owned() };
        let header: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
        let cells = (0..table.rows()).map(|row| table.columns.iter().map(|column| text(column.cell(row))).collect());
        to_js(&[header].into_iter().chain(cells).collect::<Vec<_>>())
    }
}
