//! Branch and bound in doubles: best bound first, with plunges.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Root;
use super::branching::{Split, distance};
use super::subproblem::{Subproblem, Verdict};
use super::tree::Tree;
use crate::check::exact::Vector;
use crate::check::rules::cases::Case;
use crate::solver::float::Ending;
use crate::solver::{Unknown, basis};

/// The most multipliers in a tree, which keeps the search and its check under about 1 GB.
const MAX_ENTRIES: usize = 4_000_000;
/// The most pivots for one case, beyond ten for each row.
const MAX_PIVOTS: usize = 1000;

/// A tree that is still growing at this many cases is begun anew, once.
const LARGE: usize = 4000;
/// A plunge ends once it has gone this share of the way from the least bound to the cutoff.
const PLUNGE: f64 = 0.6;

/// A case that waits, with the basis of its parent.
struct Open {
    bound: f64,
    node: usize,
    places: Vec<basis::Place>,
    /// The split that made it: the column, the side, how far that moves, and the parent's cost.
    origin: Option<(usize, usize, f64, f64)>,
}

impl Ord for Open {
    fn cmp(&self, other: &Self) -> Ordering {
        other.bound.total_cmp(&self.bound).then(self.node.cmp(&other.node))
    }
}

impl PartialOrd for Open {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Open {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Open {}

/// How a search ends, short of a limit.
#[derive(PartialEq)]
pub(super) enum Finish {
    Complete,
    /// So much has been fixed that it pays to start again.
    Restart,
    OutOfCases,
}

pub(super) struct Search<'a> {
    pub(super) subproblem: Subproblem<'a>,
    pub(super) tree: Tree,
    open: BinaryHeap<Open>,
    /// Whether its tree is wanted, or only the points that it finds.
    is_proof: bool,
    /// The cutoff for which the root's prices have last fixed columns.
    cutoff: f64,
    /// The work that has gone into trying out splits, and into heuristics.
    trial_work: usize,
    heuristic_work: usize,
    /// How many more exact solves have failed to close a tie than have closed one.
    failures: isize,
}

impl<'a> Search<'a> {
    pub(super) fn new(subproblem: Subproblem<'a>, is_proof: bool) -> Self {
        let places = subproblem.simplex.places().to_vec();
        let open = [Open { bound: -f64::INFINITY, node: 0, places, origin: None }].into();
        let (tree, cutoff) = (Tree::new(), f64::INFINITY);
        Self {
            subproblem,
            tree,
            open,
            is_proof,
            cutoff,
            trial_work: 0,
            heuristic_work: 0,
            failures: 0,
        }
    }

    /// Searches until the tree has about so many `cases`.
    pub(super) fn run(&mut self, root: &mut Root<'a>, cases: usize) -> Result<Finish, Unknown> {
        let start = root.work;
        while !self.open.is_empty() {
            if root.cutoff() < self.cutoff && self.fix_at_the_root(root) {
                return Ok(Finish::Restart);
            }
            // What the first cases have taught makes for better cuts and better first splits.
            let cases_so_far = self.tree.nodes.len();
            if self.is_proof
                && cases_so_far > LARGE
                && 10 * self.open.len() > cases_so_far
                && !std::mem::replace(&mut root.has_restarted, true)
            {
                return Ok(Finish::Restart);
            }
            let mut next = self.open.pop();
            let (mut is_plunging, mut is_first) = (false, true);
            while let Some(case) = next.take() {
                let is_dear = !self.is_proof && root.work - start > 2 * root.allowance();
                if self.tree.nodes.len() > cases || is_dear {
                    return Ok(Finish::OutOfCases);
                }
                let least = self.open.peek().map_or(case.bound, |open| open.bound.min(case.bound));
                if self.is_proof {
                    self.check_limits(root, least)?;
                }
                let spare = (root.work - start) / 2 + root.allowance();
                let may_try = self.trial_work < spare && root.techniques.trials;
                let Some(split) = self.visit(root, &case, is_plunging, may_try)? else { break };
                if self.is_proof && is_first && self.heuristic_work * 12 < root.work - start {
                    let before = root.work;
                    self.subproblem.improve(root)?;
                    self.heuristic_work += (root.work - before).max(root.allowance() / 10);
                }
                next = self.branch(root, case.node, split, least);
                (is_plunging, is_first) = (true, false);
            }
        }
        Ok(Finish::Complete)
    }

    fn check_limits(&self, root: &Root, least: f64) -> Result<(), Unknown> {
        let entries =
            self.tree.entries + self.open.len() * self.subproblem.simplex.places().len() / 128;
        if entries > MAX_ENTRIES {
            return Err(Unknown::new("branch and bound reached its limit on the size of a proof"));
        }
        let line = || format!("{} cases, {}", self.tree.nodes.len(), root.proof.standing(least));
        root.clock.report(self.tree.entries, line)
    }

    /// Uses the prices of the root on a new cutoff, and says whether a restart is due.
    fn fix_at_the_root(&mut self, root: &Root) -> bool {
        let Some((_, y)) = self.tree.nodes[0].priced.clone() else { return false };
        self.cutoff = root.cutoff();
        self.enter(0);
        let (mark, bound) = (self.subproblem.domain.mark(), self.subproblem.appraise(&y));
        if root.techniques.propagation
            && let Some(sum) = self.subproblem.fix_by_prices(root, &y, bound, 1)
        {
            self.tree.push(0, Case::Tighten(sum));
            self.tree.nodes[0].changes.extend(self.subproblem.domain.changes(mark));
        }
        let Subproblem { relaxation, domain, .. } = &self.subproblem;
        let fixed = relaxation.integers().filter(|&j| domain.is_fixed(j)).count();
        let is_early = self.tree.nodes.len() < 2000 || self.open.len() * 5 > self.tree.nodes.len();
        self.is_proof
            && domain.mark() > mark
            && is_early
            && 4 * fixed > relaxation.integers().count()
    }

    /// Takes on the bounds of `node`, and says whether they leave any value.
    fn enter(&mut self, node: usize) -> bool {
        let (domain, nodes) = (&mut self.subproblem.domain, &self.tree.nodes);
        domain.undo(0);
        let above = std::iter::successors(nodes[node].parent, |node| nodes[*node].parent);
        let changes = above.chain([node]).flat_map(|node| &nodes[node].changes);
        changes.fold(true, |is_open, &(j, bounds)| domain.narrow(j, bounds) && is_open)
    }

    /// Closes a case, or returns the split for it. In a plunge, the simplex is at its parent.
    fn visit(
        &mut self,
        root: &mut Root<'a>,
        case: &Open,
        is_plunging: bool,
        may_try: bool,
    ) -> Result<Option<Split>, Unknown> {
        let node = case.node;
        let mut is_open = is_plunging || self.enter(self.tree.nodes[node].parent.unwrap_or(0));
        let mark = self.subproblem.domain.mark();
        for &(j, bounds) in &self.tree.nodes[node].changes {
            is_open &= self.subproblem.domain.narrow(j, bounds);
        }
        if !is_open {
            return self.close(node, Case::Empty(Vector::default()));
        } else if let Some((bound, y)) = &self.tree.nodes[node].priced
            && let Some(leaf) = self.subproblem.beaten(root, y, *bound)
        {
            return self.close(node, leaf);
        }
        let is_open = self.propagate(root, node, mark);
        if let Some((j, side, ..)) = case.origin {
            root.pseudocosts.infer(
                self.subproblem.relaxation.columns[j],
                side,
                self.subproblem.domain.mark() - mark,
            );
        }
        if !is_open {
            return Ok(None);
        } else if !is_plunging {
            self.subproblem.simplex.resume(&case.places);
        }
        let pivots = MAX_PIVOTS + 10 * self.subproblem.relaxation.lines.len();
        let mut ending = self.subproblem.solve(root, root.early_cutoff(), pivots)?;
        if let (Some((j, side, distance, before)), Ending::Feasible | Ending::CutOff) =
            (case.origin, ending)
        {
            let variable = self.subproblem.relaxation.columns[j];
            root.pseudocosts.record(variable, side, (self.subproblem.cost() - before) / distance);
        }
        for is_last in [false, true] {
            if let Some(leaf) = self.subproblem.leaf(root, ending) {
                return self.close(node, leaf);
            } else if ending != Ending::Feasible && !is_last {
                self.subproblem.simplex.refresh();
                ending = self.subproblem.solve(root, f64::INFINITY, pivots)?;
            } else {
                break;
            }
        }
        if ending != Ending::Feasible {
            return self.decide(root, node);
        }
        self.subproblem.read_point();
        if self.subproblem.fractional().next().is_none() && self.subproblem.cost() < root.tie() {
            self.subproblem.offer(root, &self.subproblem.x)?;
        }
        let y = self.subproblem.prices();
        let bound = self.subproblem.appraise(&y);
        if let Some(leaf) = self.subproblem.beaten(root, &y, bound) {
            return self.close(node, leaf);
        }
        let is_tie =
            self.subproblem.cost() >= root.tie() || self.subproblem.fractional().next().is_none();
        if is_tie
            && (self.failures < 2
                || !self.is_proof
                || node.is_multiple_of(16)
                || !bound.is_finite())
        {
            return self.decide(root, node);
        }
        let (mark, free) = (
            self.subproblem.domain.mark(),
            self.subproblem.x.len().saturating_sub(self.subproblem.domain.mark()),
        );
        let least = if is_tie { 1 } else { 3 + free / 20 };
        if root.techniques.propagation
            && let Some(sum) = self.subproblem.fix_by_prices(root, &y, bound, least)
        {
            self.tree.push(node, Case::Tighten(sum));
            if !self.propagate(root, node, mark) {
                return Ok(None);
            }
        }
        let priced = &mut self.tree.nodes[node].priced;
        if bound > priced.as_ref().map_or(-f64::INFINITY, |(known, _)| *known) {
            self.tree.entries += y.len() / 8;
            *priced = Some((bound, y.into()));
        }
        let before = root.work;
        let split = self.subproblem.choose(root, may_try)?;
        self.trial_work += root.work - before;
        match split.or_else(|| self.subproblem.any_split(root)) {
            Some(split) => Ok(Some(split)),
            None => self.decide(root, node),
        }
    }

    fn close(&mut self, node: usize, leaf: Case) -> Result<Option<Split>, Unknown> {
        self.tree.push(node, leaf);
        Ok(None)
    }

    fn decide(&mut self, root: &mut Root, node: usize) -> Result<Option<Split>, Unknown> {
        if !self.is_proof {
            return Ok(None);
        }
        match self.subproblem.decide(root)? {
            Verdict::Closed(leaf) => {
                self.failures = (self.failures - 1).max(-4);
                self.close(node, leaf)
            }
            Verdict::Fractional(column, at) => {
                self.failures = (self.failures + 1).min(2);
                Ok(Some(Split::new(column, at)))
            }
        }
    }

    /// Draws the consequences of the changes since `mark`, and says whether `node` is still open.
    fn propagate(&mut self, root: &Root, node: usize, mark: usize) -> bool {
        let (Subproblem { relaxation, domain, .. }, mut used) = (&mut self.subproblem, Vec::new());
        let propagate = || domain.propagate(relaxation, mark, &mut used);
        let conflict = root.techniques.propagation.then(propagate).flatten();
        if self.is_proof {
            used.iter().for_each(|end| self.tree.push(node, Case::Tighten(end.sum(relaxation))));
            conflict.iter().for_each(|end| self.tree.push(node, Case::Empty(end.sum(relaxation))));
        }
        self.tree.entries += (domain.mark() - mark) / 4;
        self.tree.nodes[node].changes.extend(domain.changes(mark));
        conflict.is_none()
    }

    /// Makes the children of `node`, and returns the one to go on with, if the plunge is to go on.
    fn branch(&mut self, root: &Root, node: usize, split: Split, least: f64) -> Option<Open> {
        let Split { column, at, gains, closed } = split;
        let (first, cost, x) =
            (self.tree.split(node, column, at), self.subproblem.cost(), self.subproblem.x[column]);
        let mut children = Vec::new();
        for (side, closed) in closed.into_iter().enumerate() {
            match closed {
                Some(cases) => {
                    cases.into_iter().for_each(|case| self.tree.push(first + side, case))
                }
                None => children.push(Open {
                    bound: cost + gains[side],
                    node: first + side,
                    places: self.subproblem.simplex.places().to_vec(),
                    origin: (x.floor() == at && distance(x, side) > 1e-6).then_some((
                        column,
                        side,
                        distance(x, side),
                        cost,
                    )),
                }),
            }
        }
        // Pushing a column up tends to decide more.
        if x - at < 0.3 {
            children.reverse();
        }
        let next = children.pop()?;
        self.open.extend(children);
        if next.bound - least > PLUNGE * (root.cutoff() - least)
            && self.open.peek().is_some_and(|open| open.bound < next.bound)
        {
            self.open.push(next);
            return None;
        }
        Some(next)
    }
}

impl Subproblem<'_> {
    /// A split of some column that is not fixed, although the last point is not fractional in it.
    fn any_split(&self, root: &Root) -> Option<Split> {
        let is_basic = |j: usize| self.simplex.places()[j] == basis::Place::Basic;
        let merit = |&j: &usize| {
            (is_basic(j), root.pseudocosts.gains(self.relaxation.columns[j], 0.5)[1].to_bits())
        };
        let j =
            self.relaxation.integers().filter(|&j| !self.domain.is_fixed(j)).max_by_key(merit)?;
        let [lower, upper] = self.domain.bounds[j];
        Some(Split::new(j, self.x[j].round().clamp(lower, upper - 1.0)))
    }
}
