//! Self-adaptive (μ,λ) and (μ+λ) strategies (Schwefel, 1977). Each member carries its own step size, which mutates
//! before the genes do, so good steps spread along with the good children that they made.

use super::{FIRST_STEP, Fate, LARGEST_STEP, Problem, Scored, Strategy, ranking};
use crate::random::Random;

const MU: usize = 4;
const LAMBDA: usize = 20;

pub struct MuLambda<G> {
    /// Whether parents compete with their children (μ+λ), or always die (μ,λ).
    plus: bool,
    parents: Vec<Scored<G>>,
    parent_steps: Vec<f64>,
    children: Vec<Scored<G>>,
    child_steps: Vec<f64>,
    chosen: usize,
}

impl<G> MuLambda<G> {
    pub fn new(start: Scored<G>, plus: bool) -> Self {
        Self {
            plus,
            parents: vec![start],
            parent_steps: vec![FIRST_STEP],
            children: vec![],
            child_steps: vec![],
            chosen: 0,
        }
    }
}

impl<P: Problem> Strategy<P> for MuLambda<P::Genome> {
    fn ask(&mut self, problem: &mut P, random: &mut Random) -> P::Genome {
        self.chosen = random.below(self.parents.len());
        let change = libm::exp(random.normal() / (problem.dimensions() as f64).sqrt());
        let step = (self.parent_steps[self.chosen] * change).clamp(1e-15, LARGEST_STEP);
        self.child_steps.push(step);
        problem.mutate(&self.parents[self.chosen].genome, step, random)
    }

    fn tell(&mut self, child: Scored<P::Genome>) -> Fate {
        self.children.push(child);
        if self.children.len() == LAMBDA {
            if self.plus {
                self.children.append(&mut self.parents);
                self.child_steps.append(&mut self.parent_steps);
            }
            let best = ranking(&self.children).into_iter().take(MU);
            (self.parents, self.parent_steps) =
                best.map(|at| (self.children[at].clone(), self.child_steps[at])).unzip();
            self.children.clear();
            self.child_steps.clear();
        }
        Fate::Pooled
    }

    fn parent(&self) -> Option<&Scored<P::Genome>> {
        self.parents.get(self.chosen)
    }

    fn brood(&self) -> u32 {
        LAMBDA as u32
    }

    fn population(&self) -> &[Scored<P::Genome>] {
        &self.parents
    }

    fn step(&self) -> Option<f64> {
        Some(self.parent_steps.iter().sum::<f64>() / self.parent_steps.len() as f64)
    }
}
