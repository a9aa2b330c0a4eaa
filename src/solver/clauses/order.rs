//! Which variable to decide next: the one most active in recent conflicts.

const ABSENT: usize = usize::MAX;
const DECAY: f64 = 0.95;

/// A heap of variables by activity.
pub(super) struct Order {
    activity: Vec<f64>,
    increment: f64,
    heap: Vec<usize>,
    places: Vec<usize>,
}

impl Order {
    pub(super) fn new(variables: usize) -> Self {
        let all = Vec::from_iter(0..variables);
        Self { activity: vec![0.0; variables], increment: 1.0, heap: all.clone(), places: all }
    }

    pub(super) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.rise(self.places[variable], variable);
        }
    }

    /// Makes all bumps so far count for less.
    pub(super) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }
    }

    pub(super) fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable);
            self.rise(self.heap.len() - 1, variable);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        self.places[top] = ABSENT;
        if top != last {
            let mut at = 0;
            while let Some(&left) = self.heap.get(2 * at + 1) {
                let is_right = |right: &&usize| self.activity[**right] > self.activity[left];
                let child = *self.heap.get(2 * at + 2).filter(is_right).unwrap_or(&left);
                self.heap[at] = child;
                at = std::mem::replace(&mut self.places[child], at);
            }
            self.rise(at, last);
        }
        Some(top)
    }

    /// Puts `variable` at the place `at`, or as far above it as it belongs.
    fn rise(&mut self, mut at: usize, variable: usize) {
        while at > 0 && self.activity[self.heap[(at - 1) / 2]] < self.activity[variable] {
            let parent = self.heap[(at - 1) / 2];
            self.heap[at] = parent;
            at = std::mem::replace(&mut self.places[parent], at);
        }
        (self.heap[at], self.places[variable]) = (variable, at);
    }
}
