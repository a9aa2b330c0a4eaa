//! From a conflict to a clause, with the constraints from which propagation confirms it.

use super::trail::{Literal, Trail, variable};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// Its value follows once the clause is denied.
    Implied,
    Free,
}

pub(super) struct Learnt {
    /// The first is the one that it forces, and the second has the highest level of the rest.
    pub(super) literals: Vec<Literal>,
    pub(super) hints: Vec<u32>,
    /// How many levels its literals have.
    pub(super) glue: usize,
}

pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The variables whose reasons the clause rests on.
    resolved: Vec<usize>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variables], marked: Vec::new(), resolved: Vec::new() }
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }

    /// Resolves until one literal of the last level is left, and drops those that the others imply.
    pub(super) fn learn(&mut self, trail: &mut Trail, conflict: usize) -> Learnt {
        let (mut literals, mut waiting) = (vec![0], 0);
        let (mut reason, mut at) = (conflict, trail.taken.len());
        loop {
            for literal in trail.causes(reason, at) {
                let (variable, level) = (variable(literal), trail.origins[variable(literal)].1);
                if level > 0 && self.marks[variable] == Mark::Unseen {
                    self.mark(variable, Mark::Implied);
                    match level == trail.decisions.len() {
                        true => waiting += 1,
                        false => literals.push(literal),
                    }
                }
            }
            let is_marked = |literal: &Literal| self.marks[variable(*literal)] == Mark::Implied;
            at = trail.taken[..at]
                .iter()
                .rposition(is_marked)
                .expect("a conflict involves the last level");
            waiting -= 1;
            match trail.origins[variable(trail.taken[at])].2 {
                Some(next) if waiting > 0 => reason = next,
                _ => break,
            }
            self.resolved.push(variable(trail.taken[at]));
        }
        literals[0] = trail.taken[at] ^ 1;
        self.marked.iter().for_each(|variable| trail.order.bump(*variable));
        trail.order.decay();

        let first = literals[0];
        literals.retain(|&literal| literal == first || !self.follows(trail, variable(literal), 50));
        let level = |literal: &Literal| trail.origins[variable(*literal)].1;
        literals[1..].sort_by_key(|literal| std::cmp::Reverse(level(literal)));
        let glue = literals.chunk_by(|a, b| level(a) == level(b)).count();
        self.resolved.sort_unstable_by_key(|variable| trail.origins[*variable].0);
        self.resolved.dedup();
        let reasons = self.resolved.drain(..).filter_map(|variable| trail.origins[variable].2);
        let hints = reasons.chain([conflict]).map(|number| number as u32).collect();
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        Learnt { literals, hints, glue }
    }

    /// Whether the value of `forced` follows from those that are implied, by a chain of at most `depth` reasons.
    fn follows(&mut self, trail: &Trail, forced: usize, depth: usize) -> bool {
        let (at, _, Some(reason)) = trail.origins[forced] else { return false };
        let follows = trail.causes(reason, at).map(variable).all(|cause| {
            if trail.origins[cause].1 > 0 && self.marks[cause] == Mark::Unseen {
                let follows = depth > 0 && self.follows(trail, cause, depth - 1);
                self.mark(cause, if follows { Mark::Implied } else { Mark::Free });
            }
            self.marks[cause] != Mark::Free
        });
        self.resolved.extend(follows.then_some(forced));
        follows
    }
}
