//! Drives a strategy, counts its evaluations, and keeps a history of bounded size.

use super::{Fate, Problem, Scored, Strategy};
use crate::random::Random;
use serde::Serialize;

/// Every child is sampled at first; later, about this many for each e-fold of evaluations.
const SAMPLES_PER_FOLD: u32 = 100;

/// A genome that beat all before it.
#[derive(Clone, Debug)]
pub struct Improvement<G> {
    pub evaluation: u32,
    pub scored: Scored<G>,
}

/// The search at one moment.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sample {
    pub evaluation: u32,
    /// See `Problem::gauge`.
    pub gauge: f64,
    pub fate: Fate,
    pub step: Option<f64>,
    /// The mean distance between members of the population.
    pub spread: Option<f64>,
}

/// The latest child.
#[derive(Clone, Debug)]
pub struct Trial<G> {
    pub parent: Option<Scored<G>>,
    pub child: Scored<G>,
    pub fate: Fate,
}

pub struct State<P: Problem> {
    pub problem: P,
    random: Random,
    pub evaluations: u32,
    /// Starts with the genome that the run began from.
    pub improvements: Vec<Improvement<P::Genome>>,
    pub samples: Vec<Sample>,
    pub trial: Option<Trial<P::Genome>>,
    next_sample: u32,
}

impl<P: Problem> State<P> {
    pub fn best(&self) -> &Scored<P::Genome> {
        &self.improvements[self.improvements.len() - 1].scored
    }

    #[inline]
    pub(super) fn advance<S: Strategy<P> + ?Sized>(&mut self, strategy: &mut S, evaluations: u32) {
        let (last, mut best, mut random) = (self.evaluations + evaluations, self.best().fitness, self.random.clone());
        // The next evaluation that is recorded whatever its fitness.
        let mut next = self.next_sample.min(last);
        for evaluation in self.evaluations + 1..last + 1 {
            let genome = strategy.ask(&mut self.problem, &mut random);
            let child = Scored { fitness: self.problem.fitness(&genome), genome };
            if (child.fitness > best) | (evaluation == next) {
                best = best.max(child.fitness);
                self.tell_and_record(strategy, child, evaluation);
                next = self.next_sample.min(last);
            } else {
                strategy.tell(child);
            }
        }
        (self.evaluations, self.random) = (last, random);
    }

    #[cold]
    fn tell_and_record<S: Strategy<P> + ?Sized>(
        &mut self,
        strategy: &mut S,
        child: Scored<P::Genome>,
        evaluation: u32,
    ) {
        if child.fitness > self.best().fitness {
            self.improvements.push(Improvement { evaluation, scored: child.clone() });
        }
        let parent = strategy.parent().cloned();
        let fate = strategy.tell(child.clone());
        if evaluation == self.next_sample {
            self.next_sample += 1 + evaluation / SAMPLES_PER_FOLD;
            let (gauge, spread) = (self.problem.gauge(&child), self.spread(strategy.population()));
            self.samples.push(Sample { evaluation, gauge, fate, step: strategy.step(), spread });
        }
        self.trial = Some(Trial { parent, child, fate });
    }

    fn spread(&self, population: &[Scored<P::Genome>]) -> Option<f64> {
        let pairs = population.iter().enumerate().flat_map(|(at, a)| population[..at].iter().map(move |b| (a, b)));
        let total: f64 = pairs.map(|(a, b)| self.problem.distance(&a.genome, &b.genome)).sum();
        (population.len() > 1).then(|| total / (population.len() * (population.len() - 1) / 2) as f64)
    }
}

/// A search that can pause. How it is cut into steps never changes its result.
pub struct Run<P: Problem> {
    pub state: State<P>,
    pub strategy: Box<dyn Strategy<P>>,
}

impl<P: Problem> Run<P> {
    pub fn new(problem: P, strategy: Box<dyn Strategy<P>>, start: Scored<P::Genome>, random: Random) -> Self {
        let improvements = vec![Improvement { evaluation: 0, scored: start }];
        let state = State {
            problem,
            random,
            evaluations: 0,
            improvements,
            samples: Vec::new(),
            trial: None,
            next_sample: u32::MAX,
        };
        Self { state, strategy }
    }

    /// Collects `samples` from now on.
    pub fn watch(&mut self) {
        self.state.next_sample = self.state.evaluations + 1;
    }

    pub fn advance(&mut self, evaluations: u32) {
        self.strategy.advance(&mut self.state, evaluations);
    }
}
