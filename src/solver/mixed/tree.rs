//! The tree of a search, and the cases that it becomes.

use std::rc::Rc;

use super::relaxation::Relaxation;
use super::snap;
use crate::check::exact::Rational;
use crate::check::rules::cases::Case;

/// Multipliers in doubles, and a safe bound that they give.
pub(super) type Priced = (f64, Rc<[(usize, f64)]>);

pub(super) struct Node {
    pub(super) parent: Option<usize>,
    /// The bounds that its split and its `cases` give some columns.
    pub(super) changes: Vec<(usize, [f64; 2])>,
    /// What it has derived, and then its leaf if it has one.
    cases: Vec<Case>,
    /// The column, the integer, and the first child. The second is the next node.
    split: Option<(usize, f64, usize)>,
    is_closed: bool,
    /// The best bound known for it.
    pub(super) priced: Option<Priced>,
}

impl Node {
    fn bound(&self) -> f64 {
        self.priced.as_ref().map_or(-f64::INFINITY, |(bound, _)| *bound)
    }
}

/// Node 0 is the root.
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// About how many multipliers it holds.
    pub(super) entries: usize,
}

impl Tree {
    pub(super) fn new() -> Self {
        let mut tree = Self { nodes: Vec::new(), entries: 0 };
        tree.add(None, Vec::new());
        tree
    }

    fn add(&mut self, parent: Option<usize>, changes: Vec<(usize, [f64; 2])>) {
        let priced = parent.and_then(|parent| self.nodes[parent].priced.clone());
        self.nodes.push(Node {
            parent,
            changes,
            cases: Vec::new(),
            split: None,
            is_closed: false,
            priced,
        });
        self.entries += 4;
    }

    /// Returns the first child.
    pub(super) fn split(&mut self, node: usize, column: usize, at: f64) -> usize {
        let first = self.nodes.len();
        self.nodes[node].split = Some((column, at, first));
        (0..2).for_each(|side| {
            self.add(Some(node), vec![(column, super::branching::half(at, side))])
        });
        first
    }

    /// Adds a step to `node`, or its leaf.
    pub(super) fn push(&mut self, node: usize, case: Case) {
        if let Case::Bound(y) | Case::Empty(y) | Case::Tighten(y) = &case {
            self.entries += y.numerators().len() + 2;
        }
        self.nodes[node].is_closed = !matches!(case, Case::Tighten(_));
        self.nodes[node].cases.push(case);
    }

    /// The bound up to which the tree can be written out with about so many multipliers.
    pub(super) fn frontier(&self, entries: usize) -> f64 {
        let open = self.nodes.iter().filter(|node| node.split.is_none() && !node.is_closed);
        let least = open.map(Node::bound).fold(f64::INFINITY, f64::min);
        let inner = self.nodes.iter().filter(|node| node.split.is_some() && node.bound() < least);
        let mut bounds = Vec::from_iter(inner.map(Node::bound));
        bounds.sort_by(f64::total_cmp);
        bounds
            .get(entries / (2 * self.entries / self.nodes.len() + 8))
            .map_or(least, |bound| *bound)
    }

    /// The tree in preorder. A node whose bound reaches `frontier` becomes a leaf. It is empty if a
    /// node without a bound is open.
    pub(super) fn into_cases(mut self, relaxation: &Relaxation, frontier: f64) -> Vec<Case> {
        let (mut cases, mut stack) = (Vec::new(), vec![0]);
        while let Some(node) = stack.pop() {
            let node = &mut self.nodes[node];
            cases.append(&mut node.cases);
            match (node.split, &node.priced) {
                _ if node.is_closed => {}
                (Some((column, at, first)), _)
                    if node.bound() < frontier || node.priced.is_none() =>
                {
                    let form = vec![(relaxation.columns[column], Rational::ONE)];
                    cases.push(Case::Split { form, at: snap::whole(at) });
                    stack.extend([first + 1, first]);
                }
                (_, Some((_, y))) => {
                    let y = Vec::from_iter(y.iter().map(|&(i, y)| (relaxation.rows[i], y)));
                    let is_boxed = relaxation.reach.iter().flatten().all(|end| end.is_finite());
                    cases.push(Case::Bound(snap::over(
                        &y,
                        snap::grid(&y, if is_boxed { 62 } else { 110 }),
                    )));
                }
                (_, None) => return Vec::new(),
            }
        }
        cases
    }
}
