//! The (1+1) evolution strategy with Rechenberg's one-fifth rule: the step grows after a success and shrinks after
//! a failure, at rates that balance when one child in five succeeds. Ties count as successes, so plateaus are crossed.

use super::{FIRST_STEP, Fate, LARGEST_STEP, Problem, Scored, Strategy};
use crate::random::Random;

pub struct OnePlusOne<G> {
    parent: Scored<G>,
    step: f64,
    growth: f64,
}

impl<G> OnePlusOne<G> {
    pub fn new(start: Scored<G>) -> Self {
        Self { parent: start, step: FIRST_STEP, growth: 1.0 }
    }
}

impl<P: Problem> Strategy<P> for OnePlusOne<P::Genome> {
    fn ask(&mut self, problem: &mut P, random: &mut Random) -> P::Genome {
        // The damping of Auger and Hansen: the more genes, the less one child says about the step.
        self.growth = libm::exp(0.8 / (problem.dimensions() as f64 + 1.0).sqrt());
        problem.mutate(&self.parent.genome, self.step, random)
    }

    fn tell(&mut self, child: Scored<P::Genome>) -> Fate {
        if child.fitness >= self.parent.fitness {
            self.parent = child;
            self.step = (self.step * self.growth).min(LARGEST_STEP);
            return Fate::Kept;
        }
        self.step = (self.step / self.growth.sqrt().sqrt()).max(1e-15);
        Fate::Rejected
    }

    fn parent(&self) -> Option<&Scored<P::Genome>> {
        Some(&self.parent)
    }

    fn step(&self) -> Option<f64> {
        Some(self.step)
    }
}
