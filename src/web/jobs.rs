//! A worker's work on models: training, comparing, explaining and exporting. Results travel as packed bytes.

use super::desk::{Desk, present};
use super::{Js, from_js, to_js};
use crate::export::submission::{self, Request};
use crate::export::{code, model_file};
use crate::measure::Probabilities;
use crate::message::{Message, Result};
use crate::model::{ModelKind, Predictor, Spec, Trained, Training, compare};
use crate::pack::{pack, unpack};
use crate::report::compare::{Detail, Standing, verdict};
use crate::report::stack::{Leak, StackReport};
use crate::report::{explain, importance, sketch};
use crate::schema::Frame;
use crate::table::archive::Purpose;
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

fn unpack_all<T: DeserializeOwned>(packed: Vec<Uint8Array>) -> Result<Vec<T>> {
    packed.iter().map(|bytes| present(unpack(&bytes.to_vec()))).collect()
}

fn with_bytes(value: JsValue, bytes: &[u8]) -> Array {
    Array::of2(&value, &Uint8Array::from(bytes))
}

impl Desk {
    fn model(&self, id: u32) -> Result<&Trained> {
        present(self.models.iter().find(|(known, _)| *known == id).map(|(_, trained)| trained))
    }

    fn training(&self, spec: JsValue) -> Js<Training> {
        Ok(Training::new(&from_js(spec)?, self.data()?)?)
    }
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(js_name = keepModels)]
    pub fn keep_models(&mut self, ids: &[u32]) {
        self.models.retain(|(id, _)| ids.contains(id));
    }

    #[wasm_bindgen(js_name = addModel)]
    pub fn add_model(&mut self, id: u32, bytes: &[u8]) -> Js<()> {
        self.models.push((id, present(unpack(bytes))?));
        Ok(())
    }

    #[wasm_bindgen(js_name = runJob, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn run_job(&self, #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue, job: usize) -> Js<Vec<u8>> {
        Ok(pack(&self.training(spec)?.run(job)?))
    }

    /// Keeps the model under `id`, and returns it packed, after an ensemble's report.
    #[wasm_bindgen(unchecked_return_type = "[StackReport | undefined, Uint8Array<ArrayBuffer>]")]
    pub fn assemble(
        &mut self,
        id: u32,
        #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue,
        parts: Vec<Uint8Array>,
    ) -> Js<Array> {
        let training = self.training(spec)?;
        let (trained, workings) = training.assemble(unpack_all(parts)?);
        let result = with_bytes(
            to_js(&workings.and_then(|workings| StackReport::new(&training, &trained, workings)))?,
            &pack(&trained),
        );
        self.models.push((id, trained));
        Ok(result)
    }

    #[wasm_bindgen(js_name = setThreshold)]
    pub fn set_threshold(&mut self, threshold: f64) {
        self.models.iter_mut().for_each(|(_, trained)| trained.model.threshold = threshold);
    }

    /// Predicts the test table, or the training table if there is none.
    #[wasm_bindgen(unchecked_return_type = "[Message[], Uint8Array<ArrayBuffer>]")]
    pub fn submission(&self, id: u32, probabilities: bool, verbatim: bool) -> Js<Array> {
        let (trained, test, mut notices) = (self.model(id)?, self.table(Purpose::Test), Vec::<Message>::new());
        let table = present(test.or(self.table(Purpose::Train)))?;
        let request =
            Request { table, is_training: test.is_none(), sample: self.table(Purpose::Sample), probabilities };
        let predict = |frame: &Frame| trained.model.predict(frame, &frame.all_rows());
        let text = submission::prepare(trained, &request, &predict, &mut notices)?.csv(verbatim, &mut notices);
        Ok(with_bytes(to_js(&notices)?, text.as_bytes()))
    }

    /// Predicts the data set's own rows, and returns how many it gets right. The benchmarks time prediction with it.
    pub fn correct(&self, id: u32) -> Js<usize> {
        let (model, data) = (&self.model(id)?.model, self.data()?);
        Ok(crate::measure::metrics::correct(
            &model.decide(&model.predict(&data.frame, &data.frame.all_rows())),
            &data.labels,
        ))
    }

    #[wasm_bindgen(js_name = saveModel, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn save_model(&self, id: u32) -> Js<Vec<u8>> {
        Ok(model_file::write(&self.model(id)?.model))
    }

    /// A model file → its kind, its threshold, and the model packed.
    #[wasm_bindgen(js_name = openModel, unchecked_return_type = "[[ModelKind, number], Uint8Array<ArrayBuffer>]")]
    pub fn open_model(file: &str, bytes: &[u8]) -> Js<Array> {
        let model = model_file::read(file, bytes)?;
        Ok(with_bytes(to_js(&(model.kind, model.threshold))?, &pack(&Trained { model, out_of_fold: None })))
    }

    pub fn code(&self, id: u32, #[wasm_bindgen(unchecked_param_type = "Language")] language: JsValue) -> Js<String> {
        Ok(code::write(&self.model(id)?.model, from_js(language)?)?)
    }

    /// Each model's answer for one row, given as column names and their text.
    #[wasm_bindgen(js_name = explainAll, unchecked_return_type = "Explanation[]")]
    pub fn explain_all(
        &self,
        ids: &[u32],
        #[wasm_bindgen(unchecked_param_type = "[string, string][]")] cells: JsValue,
    ) -> Js {
        let cells: Vec<(String, String)> = from_js(cells)?;
        to_js(&ids.iter().map(|&id| explain::explain(&self.model(id)?.model, &cells)).collect::<Result<Vec<_>>>()?)
    }

    #[wasm_bindgen(unchecked_return_type = "SketchNode[]")]
    pub fn sketch(&self) -> Js {
        let training = Training::new(&Spec::of(ModelKind::SmallTree, 1), self.data()?)?;
        let tree = if let Predictor::Learner(tree) = training.fit()?.model.predictor { Some(tree) } else { None };
        to_js(&sketch::sketch(&*present(tree)?, &training.data, &training.rows))
    }

    #[wasm_bindgen(js_name = compareJob, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn compare_job(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue,
        fold: usize,
    ) -> Js<Vec<u8>> {
        Ok(pack(&compare::run(&from_js(spec)?, self.data()?, fold)?))
    }

    /// One model's scores, and its packed predictions for all rows.
    #[wasm_bindgen(unchecked_return_type = "[Standing, Uint8Array<ArrayBuffer>]")]
    pub fn standing(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue,
        folds: Vec<Uint8Array>,
    ) -> Js<Array> {
        let (spec, data): (Spec, _) = (from_js(spec)?, self.data()?);
        let stated = compare::assemble(data, spec.seed, &unpack_all(folds)?)?;
        Ok(with_bytes(to_js(&Standing::new(spec.kind, &stated, &data.labels))?, &pack(&stated)))
    }

    #[wasm_bindgen(unchecked_return_type = "Sentence[]")]
    pub fn verdict(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ModelKind[]")] kinds: JsValue,
        stated: Vec<Uint8Array>,
    ) -> Js {
        let decided = unpack_all::<Probabilities>(stated)?.iter().map(Probabilities::decide).collect::<Vec<_>>();
        let entries: Vec<_> = from_js::<Vec<ModelKind>>(kinds)?.into_iter().zip(decided).collect();
        to_js(&verdict(&entries, &self.data()?.labels, self.data()?.classes()))
    }

    /// The wrong rows are given as rows of the training file.
    #[wasm_bindgen(unchecked_return_type = "Detail")]
    pub fn detail(&self, stated: &[u8], threshold: f64, test_rows: usize) -> Js {
        let data = self.data()?;
        let mut detail = Detail::new(&present(unpack(stated))?, &data.labels, threshold, test_rows);
        detail.wrong.iter_mut().for_each(|wrong| wrong.0 = data.origins[wrong.0 as usize]);
        to_js(&detail)
    }

    #[wasm_bindgen(unchecked_return_type = "Reliance[]")]
    pub fn reliance(&self, #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue) -> Js {
        to_js(&importance::permutation(&from_js(spec)?, self.data()?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Leak")]
    pub fn leak(&self, seed: u32) -> Js {
        to_js(&Leak::new(self.data()?, seed))
    }
}
