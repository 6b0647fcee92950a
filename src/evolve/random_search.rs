//! The control: every genome is drawn afresh. A strategy that cannot beat this has learned nothing from its scores.

use super::{Fate, Problem, Scored, Strategy};
use crate::random::Random;

pub struct RandomSearch {
    best: f64,
}

impl RandomSearch {
    pub fn new(best: f64) -> Self {
        Self { best }
    }
}

impl<P: Problem> Strategy<P> for RandomSearch {
    fn ask(&mut self, problem: &mut P, random: &mut Random) -> P::Genome {
        problem.random(random)
    }

    fn tell(&mut self, child: Scored<P::Genome>) -> Fate {
        let fate = if child.fitness > self.best { Fate::Kept } else { Fate::Rejected };
        self.best = self.best.max(child.fitness);
        fate
    }

    fn parent(&self) -> Option<&Scored<P::Genome>> {
        None
    }
}
