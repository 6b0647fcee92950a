//! The quick calls of the main thread.

use super::{Js, from_js, to_js};
use crate::chart::{self, Figure, Look};
use crate::derive::article;
use crate::export::sheet::Sheet;
use crate::learn::{Knob, Learner, LearnerKind};
use crate::model::{self, ModelKind, Spec};
use crate::report::race::Band;
use crate::schema::Choices;
use crate::table::archive::Purpose;
use plotters_canvas::CanvasBackend;
use plotters_svg::SVGBackend;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Returns the left, top, right and bottom of the plot.
#[wasm_bindgen]
pub fn draw(
    canvas: HtmlCanvasElement,
    #[wasm_bindgen(unchecked_param_type = "Figure")] figure: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Js<Vec<f64>> {
    let (figure, look): (Figure, Look) = (from_js(figure)?, from_js(look)?);
    Ok(CanvasBackend::with_canvas_object(canvas)
        .map_or(Vec::new(), |backend| chart::draw(backend, &figure, &look, 1.0).into()))
}

#[wasm_bindgen(js_name = drawSvg)]
pub fn draw_svg(
    #[wasm_bindgen(unchecked_param_type = "Figure")] figure: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Js<String> {
    let (figure, look, mut svg): (Figure, Look, _) = (from_js(figure)?, from_js(look)?, String::new());
    // plotters-svg divides every font size by 1.24.
    chart::draw(SVGBackend::with_string(&mut svg, (look.width as u32, look.height as u32)), &figure, &look, 1.24);
    Ok(svg)
}

/// Short enough to read out to a class.
#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> Option<u32> {
    getrandom::u32().ok().map(|bits| bits % 100_000)
}

/// Settings from a link, in exactly the shape of their types. Throws unless the core accepts them.
#[wasm_bindgen(unchecked_return_type = "[Spec, Choices]")]
pub fn checked(spec: JsValue, choices: JsValue) -> Js {
    let spec: Spec = from_js(spec)?;
    spec.check()?;
    to_js(&(spec, from_js::<Choices>(choices)?))
}

#[derive(Serialize, Tsify)]
struct Facts {
    models: Vec<ModelKind>,
    knobs: Vec<(LearnerKind, Vec<Knob>)>,
    article_recipe: crate::derive::Recipe,
    most_bytes: usize,
    most_model_bytes: u64,
    outer_folds: usize,
    lines: u32,
    price: f64,
}

/// The core's tables and limits, so that the page does not repeat them.
#[wasm_bindgen(unchecked_return_type = "Facts")]
pub fn facts() -> Js {
    to_js(&Facts {
        models: ModelKind::ALL.into(),
        knobs: LearnerKind::ALL.map(|kind| (kind, kind.knobs())).into(),
        article_recipe: article::stack(),
        most_bytes: crate::table::MAX_BYTES,
        most_model_bytes: crate::export::model_file::MAX_BYTES,
        outer_folds: model::compare::FOLDS,
        lines: crate::rule::DEFAULT_LINES,
        price: crate::rule::DEFAULT_PRICE,
    })
}

/// An ensemble's learners and its number of folds. Any other model has none and one.
#[wasm_bindgen(unchecked_return_type = "[Learner[], number]")]
pub fn plan(#[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue, rows: usize) -> Js {
    to_js(&model::plan(&from_js(spec)?, rows).map_or((Vec::<Learner>::new(), 1), |plan| (plan.learners, plan.folds)))
}

#[wasm_bindgen(js_name = purposeOf, unchecked_return_type = "Purpose | undefined")]
pub fn purpose_of(name: &str) -> Js {
    to_js(&Purpose::of(name))
}

#[wasm_bindgen(unchecked_return_type = "Band")]
pub fn band(curves: &[f64], budget: u32) -> Js {
    to_js(&Band::new(curves, budget))
}

#[wasm_bindgen(js_name = safeCsv)]
pub fn safe_csv(#[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue) -> Js<String> {
    let mut sheet = Sheet::default();
    from_js::<Vec<Vec<String>>>(rows)?.iter().for_each(|row| sheet.row(row));
    Ok(sheet.text)
}
