//! A worker's work for the Evolve view.

use super::desk::{Desk, present};
use super::{Js, from_js, to_js};
use crate::evolve::Sample;
use crate::message::Result;
use crate::model::Spec;
use crate::report::lab::{Judge, Lab, Scores};
use crate::report::race;
use crate::rule::{Attempt, Candidate, Rule};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A rule that beat all before it.
#[derive(Serialize, Tsify)]
struct Milestone {
    evaluation: u32,
    candidate: Candidate,
    scores: Scores,
}

/// A run's state, and the part of its history that the page does not have yet.
#[derive(Serialize, Tsify)]
struct Progress {
    evaluations: u32,
    brood: u32,
    milestones: Vec<Milestone>,
    samples: Vec<Sample>,
    attempt: Option<Attempt>,
}

impl Desk {
    fn lab(&self) -> Result<&Lab> {
        present(self.lab.as_ref().map(|(lab, _)| lab))
    }
}

#[wasm_bindgen]
impl Desk {
    /// Divides the rows as the spec says. The calls below all work on that division.
    #[wasm_bindgen(js_name = setLab)]
    pub fn set_lab(&mut self, #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue) -> Js<()> {
        (self.lab, self.evolution) = (None, None);
        let lab = Lab::new(&from_js(spec)?, self.data()?)?;
        let judge = Judge::new(&lab);
        self.lab = Some((lab, judge));
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "Backdrop")]
    pub fn backdrop(&self) -> Js {
        to_js(&self.lab()?.backdrop())
    }

    pub fn start(&mut self, #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue) -> Js<()> {
        let spec: Spec = from_js(spec)?;
        self.evolution = None;
        self.evolution.insert(self.lab()?.ground.start(&spec.search, spec.seed)?).watch();
        Ok(())
    }

    /// Returns the evaluations spent so far.
    pub fn advance(&mut self, evaluations: u32) -> Js<u32> {
        let evolution = present(self.evolution.as_mut())?;
        evolution.advance(evaluations);
        Ok(evolution.evaluations())
    }

    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn progress(&mut self, known_milestones: usize, known_samples: usize) -> Js {
        let ((lab, judge), evolution) = (present(self.lab.as_mut())?, present(self.evolution.as_mut())?);
        let mut milestones = Vec::new();
        for (at, (evaluation, _)) in evolution.improvements().into_iter().enumerate().skip(known_milestones) {
            let candidate = evolution.improvement(at);
            milestones.push(Milestone { evaluation, scores: judge.scores(lab, &candidate.rule)?, candidate });
        }
        let samples = evolution.samples().get(known_samples..).unwrap_or_default().to_vec();
        to_js(&Progress {
            evaluations: evolution.evaluations(),
            brood: evolution.brood(),
            milestones,
            samples,
            attempt: evolution.attempt(),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Inspection")]
    pub fn inspect(&self, #[wasm_bindgen(unchecked_param_type = "Rule")] rule: JsValue) -> Js {
        to_js(&self.lab()?.inspect(&from_js(rule)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn dots(&self, #[wasm_bindgen(unchecked_param_type = "Rule")] rule: JsValue) -> Js {
        to_js(&self.lab()?.dots(&from_js(rule)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Landscape")]
    pub fn landscape(&self, genes: &[f64], x: usize, y: usize) -> Js {
        to_js(&self.lab()?.landscape(present(genes.try_into().ok())?, x, y)?)
    }

    /// Fitness along one threshold of the card that the spec starts from.
    #[wasm_bindgen(unchecked_return_type = "[number, number][]")]
    pub fn slice(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue,
        line: usize,
        condition: usize,
    ) -> Js {
        let search = from_js::<Spec>(spec)?.search;
        let card = if let Some(Rule::Scorecard(card)) = &search.start { Some(card) } else { None };
        to_js(&self.lab()?.slice(&search, present(card)?, line, condition)?)
    }

    pub fn race(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spec")] spec: JsValue,
        first: u32,
        count: u32,
    ) -> Js<Vec<f64>> {
        let spec: Spec = from_js(spec)?;
        Ok(race::run(&self.lab()?.ground, &spec.search, spec.seed.wrapping_add(first), count)?)
    }
}
