//! The constraints, the values chosen so far, and what propagation makes of them.

use super::order::Order;

/// Twice a variable, plus the value that it asks for.
pub(super) type Literal = u32;

pub(super) fn variable(literal: Literal) -> usize {
    (literal / 2) as usize
}

/// The weights of the literals that hold must reach some total. Most constraints are clauses, and have no weights.
pub(super) struct Constraint {
    /// A clause is watched by its first two.
    pub(super) literals: Vec<Literal>,
    /// In falling order.
    pub(super) weights: Vec<i64>,
    /// By how much the literals that are not known to fail exceed the total.
    pub(super) slack: i64,
}

pub(super) struct Trail {
    pub(super) constraints: Vec<Constraint>,
    /// For each literal, the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Literal)>>,
    /// For each literal, the other constraints that have it, and its weight there.
    weighed: Vec<Vec<(usize, i64)>>,
    /// For each literal, whether it is known to hold.
    holds: Vec<bool>,
    /// The literals that hold, in order, and how many of them have been propagated.
    pub(super) taken: Vec<Literal>,
    done: usize,
    /// Where each decision stands in `taken`.
    pub(super) decisions: Vec<usize>,
    /// For each variable with a value: its place in `taken`, its level, and the constraint that forced it.
    pub(super) origins: Vec<(usize, usize, Option<usize>)>,
    /// The last value of each variable.
    pub(super) phases: Vec<bool>,
    pub(super) order: Order,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            constraints: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            weighed: vec![Vec::new(); 2 * variables],
            holds: vec![false; 2 * variables],
            taken: Vec::new(),
            done: 0,
            decisions: Vec::new(),
            origins: vec![(0, 0, None); variables],
            phases: vec![false; variables],
            order: Order::new(variables),
        }
    }

    pub(super) fn fails(&self, literal: Literal) -> bool {
        self.holds[literal as usize ^ 1]
    }

    fn is_open(&self, literal: Literal) -> bool {
        !self.holds[literal as usize] && !self.fails(literal)
    }

    /// Returns its number. One with weights must come before any propagation.
    pub(super) fn add(&mut self, constraint: Constraint) -> usize {
        let (number, Constraint { literals, weights, .. }) = (self.constraints.len(), &constraint);
        if let (&[first, second, ..], []) = (&literals[..], &weights[..]) {
            self.watches[first as usize].push((number as u32, second));
            self.watches[second as usize].push((number as u32, first));
        }
        for (literal, weight) in literals.iter().zip(weights) {
            self.weighed[*literal as usize].push((number, *weight));
        }
        self.constraints.push(constraint);
        number
    }

    /// Stops propagating the clauses that are `retired`.
    pub(super) fn unwatch(&mut self, retired: impl Fn(usize) -> bool) {
        self.watches
            .iter_mut()
            .for_each(|list| list.retain(|(clause, _)| !retired(*clause as usize)));
    }

    pub(super) fn take(&mut self, literal: Literal, reason: Option<usize>) {
        self.holds[literal as usize] = true;
        self.phases[variable(literal)] = literal % 2 == 1;
        self.origins[variable(literal)] = (self.taken.len(), self.decisions.len(), reason);
        self.taken.push(literal);
    }

    /// Gives some open variable its last value, and says whether there was one.
    pub(super) fn decide(&mut self) -> bool {
        while let Some(variable) = self.order.pop() {
            let literal = 2 * variable as Literal + Literal::from(self.phases[variable]);
            if self.is_open(literal) {
                self.decisions.push(self.taken.len());
                self.take(literal, None);
                return true;
            }
        }
        false
    }

    /// Keeps so many decisions.
    pub(super) fn back_to(&mut self, level: usize) {
        let Some(&kept) = self.decisions.get(level) else { return };
        for &literal in &self.taken[kept..self.done] {
            for &(number, weight) in &self.weighed[literal as usize ^ 1] {
                self.constraints[number].slack += weight;
            }
        }
        for literal in self.taken.drain(kept..) {
            self.holds[literal as usize] = false;
            self.order.insert(variable(literal));
        }
        self.decisions.truncate(level);
        self.done = kept;
    }

    /// Takes the literals that a constraint with weights cannot do without, and says whether it can be met.
    pub(super) fn weigh(&mut self, number: usize) -> bool {
        let slack = self.constraints[number].slack;
        let heavy = self.constraints[number].weights.partition_point(|weight| *weight > slack);
        for k in (0..heavy).take_while(|_| slack >= 0) {
            let literal = self.constraints[number].literals[k];
            if self.is_open(literal) {
                self.take(literal, Some(number));
            }
        }
        slack >= 0
    }

    /// Takes all that is forced. Returns a constraint that cannot be met, if it comes to one.
    pub(super) fn propagate(&mut self) -> Option<usize> {
        while let Some(&literal) = self.taken.get(self.done) {
            self.done += 1;
            let (failed, mut conflict) = (literal ^ 1, None);
            for k in 0..self.weighed[failed as usize].len() {
                let (number, weight) = self.weighed[failed as usize][k];
                self.constraints[number].slack -= weight;
                conflict = conflict.or_else(|| (!self.weigh(number)).then_some(number));
            }
            if let Some(conflict) = conflict.or_else(|| self.visit_watchers(failed)) {
                return Some(conflict);
            }
        }
        None
    }

    fn visit_watchers(&mut self, failed: Literal) -> Option<usize> {
        let (mut list, mut conflict) = (std::mem::take(&mut self.watches[failed as usize]), None);
        list.retain_mut(|(number, other)| {
            if self.holds[*other as usize] || conflict.is_some() {
                return true;
            }
            let literals = &mut self.constraints[*number as usize].literals[..];
            *other = literals[0] ^ literals[1] ^ failed;
            if self.holds[*other as usize] {
                return true;
            }
            if let Some(k) = (2..literals.len()).find(|&k| !self.holds[literals[k] as usize ^ 1]) {
                (literals[0], literals[1], literals[k]) = (*other, literals[k], failed);
                self.watches[literals[1] as usize].push((*number, *other));
                return false;
            }
            match self.fails(*other) {
                true => conflict = Some(*number as usize),
                false => self.take(*other, Some(*number as usize)),
            }
            true
        });
        self.watches[failed as usize] = list;
        conflict
    }

    /// The literals of a constraint that failed before the place `before` of the trail.
    pub(super) fn causes(&self, number: usize, before: usize) -> impl Iterator<Item = Literal> {
        let is_cause = move |literal: &Literal| {
            self.fails(*literal) && self.origins[variable(*literal)].0 < before
        };
        self.constraints[number].literals.iter().copied().filter(is_cause)
    }
}
