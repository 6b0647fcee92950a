//! A (1+1) climb with steps of mixed sizes that accepts ties, and starts again somewhere else once it stalls.
//! Many short climbs visit many hills, where one long climb stays on the first.

use super::{Fate, Problem, Scored, Strategy};
use crate::random::Random;

/// A climb has stalled after this many children per dimension without a gain.
const PATIENCE: usize = 12;

pub struct Restarts<G> {
    parent: Scored<G>,
    stalls: usize,
    restarting: bool,
}

impl<G> Restarts<G> {
    pub fn new(start: Scored<G>) -> Self {
        Self { parent: start, stalls: 0, restarting: false }
    }
}

impl<P: Problem> Strategy<P> for Restarts<P::Genome> {
    fn ask(&mut self, problem: &mut P, random: &mut Random) -> P::Genome {
        self.restarting = self.stalls >= PATIENCE * problem.dimensions();
        if self.restarting { problem.random(random) } else { problem.nudge(&self.parent.genome, random) }
    }

    fn tell(&mut self, child: Scored<P::Genome>) -> Fate {
        self.stalls = if self.restarting || child.fitness > self.parent.fitness { 0 } else { self.stalls + 1 };
        if !self.restarting && child.fitness < self.parent.fitness {
            return Fate::Rejected;
        }
        self.parent = child;
        if self.restarting { Fate::Restarted } else { Fate::Kept }
    }

    fn parent(&self) -> Option<&Scored<P::Genome>> {
        (!self.restarting).then_some(&self.parent)
    }
}
