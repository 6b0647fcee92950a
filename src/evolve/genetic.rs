//! A genetic algorithm. Two parents each win a small tournament, their genes are crossed, and the child is nudged.
//! Children replace the whole population, except for its best member.

use super::{Fate, Problem, Scored, Strategy, ranking};
use crate::random::Random;

const SIZE: usize = 30;
const TOURNAMENT: usize = 3;
const CROSSOVER: f64 = 0.7;

pub struct Genetic<G> {
    population: Vec<Scored<G>>,
    children: Vec<Scored<G>>,
    mother: Option<usize>,
}

impl<G> Genetic<G> {
    pub fn new(start: Scored<G>) -> Self {
        Self { population: vec![start], children: Vec::new(), mother: None }
    }

    fn tournament(&self, random: &mut Random) -> usize {
        let fitter = |a: usize, b: usize| if self.population[b].fitness > self.population[a].fitness { b } else { a };
        (0..TOURNAMENT).map(|_| random.below(self.population.len())).reduce(fitter).unwrap_or(0)
    }
}

impl<P: Problem> Strategy<P> for Genetic<P::Genome> {
    fn ask(&mut self, problem: &mut P, random: &mut Random) -> P::Genome {
        if self.population.len() < SIZE {
            return problem.random(random);
        }
        let (mother, father) = (self.tournament(random), self.tournament(random));
        self.mother = Some(mother);
        let (mother, father) = (&self.population[mother].genome, &self.population[father].genome);
        let child = if random.chance(CROSSOVER) { problem.cross(mother, father, random) } else { mother.clone() };
        problem.nudge(&child, random)
    }

    fn tell(&mut self, child: Scored<P::Genome>) -> Fate {
        self.children.push(child);
        if self.children.len() == SIZE {
            self.children.push(self.population.swap_remove(ranking(&self.population)[0]));
            self.population = std::mem::take(&mut self.children);
        }
        Fate::Pooled
    }

    fn parent(&self) -> Option<&Scored<P::Genome>> {
        self.population.get(self.mother?)
    }

    fn brood(&self) -> u32 {
        SIZE as u32
    }

    fn population(&self) -> &[Scored<P::Genome>] {
        &self.population
    }
}
