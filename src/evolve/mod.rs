//! Search strategies behind one ask/tell interface, and a run that advances by n steps. Nothing here knows of tables.

pub mod article;
pub mod cma;
pub mod genetic;
pub mod mu_lambda;
pub mod one_plus_one;
pub mod random_search;
pub mod restarts;
mod run;
pub mod vector;

pub use run::{Improvement, Run, Sample, Trial};

use crate::random::Random;
use serde::{Deserialize, Serialize};

/// What is being searched. A `step` is a distance, as a share of the whole range of a gene.
pub trait Problem {
    type Genome: Clone;

    /// Higher is better.
    fn fitness(&mut self, genome: &Self::Genome) -> f64;
    fn dimensions(&self) -> usize;
    fn random(&mut self, random: &mut Random) -> Self::Genome;
    /// A child about `step` away from its parent.
    fn mutate(&mut self, parent: &Self::Genome, step: f64, random: &mut Random) -> Self::Genome;
    /// A child that differs from its parent in a few places, by a little or by a lot.
    fn nudge(&mut self, parent: &Self::Genome, random: &mut Random) -> Self::Genome;
    fn cross(&mut self, mother: &Self::Genome, father: &Self::Genome, random: &mut Random) -> Self::Genome;
    fn distance(&self, a: &Self::Genome, b: &Self::Genome) -> f64;

    /// The number that charts show for a genome. It never steers the search.
    fn gauge(&mut self, scored: &Scored<Self::Genome>) -> f64 {
        scored.fitness
    }
}

#[derive(Clone, Debug)]
pub struct Scored<G> {
    pub genome: G,
    pub fitness: f64,
}

/// What became of a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Kept,
    Rejected,
    /// It competes with the rest of its generation.
    Pooled,
    /// It replaced a parent that had stalled, whatever its score.
    Restarted,
}

/// A strategy proposes one genome at a time, and is then told its fitness.
pub trait Strategy<P: Problem> {
    fn ask(&mut self, problem: &mut P, random: &mut Random) -> P::Genome;
    fn tell(&mut self, child: Scored<P::Genome>) -> Fate;
    /// The genome that the last one asked for came from, if it had one.
    fn parent(&self) -> Option<&Scored<P::Genome>>;

    /// Evaluations per generation.
    fn brood(&self) -> u32 {
        1
    }

    fn population(&self) -> &[Scored<P::Genome>] {
        &[]
    }

    fn step(&self) -> Option<f64> {
        None
    }

    /// Lives here so that the loop is compiled for each strategy, with no indirect call per evaluation.
    fn advance(&mut self, state: &mut run::State<P>, evaluations: u32) {
        state.advance(self, evaluations);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum StrategyKind {
    Article,
    OnePlusOne,
    MuLambda,
    MuPlusLambda,
    Genetic,
    Cma,
    Random,
    Restarts,
}

impl StrategyKind {
    /// The strategy, if it is one that suits any genome. The article's and CMA-ES need a vector of numbers.
    pub fn for_any<P: Problem<Genome: 'static>>(self, start: &Scored<P::Genome>) -> Option<Box<dyn Strategy<P>>> {
        let start = start.clone();
        Some(match self {
            Self::OnePlusOne => Box::new(one_plus_one::OnePlusOne::new(start)),
            Self::MuLambda => Box::new(mu_lambda::MuLambda::new(start, false)),
            Self::MuPlusLambda => Box::new(mu_lambda::MuLambda::new(start, true)),
            Self::Genetic => Box::new(genetic::Genetic::new(start)),
            Self::Random => Box::new(random_search::RandomSearch::new(start.fitness)),
            Self::Restarts => Box::new(restarts::Restarts::new(start)),
            Self::Article | Self::Cma => return None,
        })
    }
}

/// The step size that every strategy starts from, and the most that it may grow to.
const FIRST_STEP: f64 = 0.25;
const LARGEST_STEP: f64 = 0.5;

/// Positions from the fittest down. Of equals, the earlier comes first.
fn ranking<G>(pool: &[Scored<G>]) -> Vec<usize> {
    crate::math::order_by(pool.iter().map(|member| -member.fitness))
}
