//! The first article's (1+1) strategy: redraw one gene, taking the genes in turn, and keep only a strict improvement.

use super::vector::Gene;
use super::{Fate, Problem, Scored, Strategy};
use crate::random::Random;

pub struct Article<const N: usize> {
    parent: Scored<[f64; N]>,
    /// The range that each gene is redrawn from.
    draws: [Gene; N],
    generation: usize,
}

impl<const N: usize> Article<N> {
    pub fn new(start: Scored<[f64; N]>, draws: [Gene; N]) -> Self {
        Self { parent: start, draws, generation: 0 }
    }
}

impl<const N: usize, P: Problem<Genome = [f64; N]>> Strategy<P> for Article<N> {
    #[inline(always)]
    fn ask(&mut self, _: &mut P, random: &mut Random) -> [f64; N] {
        let gene = self.generation % N;
        let value = self.draws[gene].draw(random);
        std::array::from_fn(|at| if at == gene { value } else { self.parent.genome[at] })
    }

    #[inline(always)]
    fn tell(&mut self, child: Scored<[f64; N]>) -> Fate {
        self.generation += 1;
        if child.fitness > self.parent.fitness {
            self.parent = child;
            return Fate::Kept;
        }
        Fate::Rejected
    }

    fn parent(&self) -> Option<&Scored<[f64; N]>> {
        Some(&self.parent)
    }
}
