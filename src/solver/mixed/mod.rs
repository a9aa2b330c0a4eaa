//! Branch and cut in doubles. Exact arithmetic is kept for the best point, the derived rows, and
//! ties; a leaf has its multipliers rounded, and a margin for the error of doubles.

mod branching;
mod cuts;
mod domain;
mod heuristics;
mod relaxation;
mod search;
mod snap;
mod subproblem;
#[cfg(test)]
pub(crate) mod tests;
mod tighten;
mod tree;

use self::branching::Pseudocosts;
use self::heuristics::Rule;
use self::relaxation::Relaxation;
use self::search::{Finish, Search};
use self::subproblem::Subproblem;
use super::derivation::Derivation;
use super::effort::Reserve;
use super::float::{Ending, Warm};
use super::search::{IntegerSolution, Interrupted};
use super::{Basis, Effort, Unknown, approximate, basis};
use crate::check::exact::Vector;
use crate::check::program::{Interval, Program};
use crate::check::rules::cases::Case;

const MAX_RESTARTS: usize = 6;
/// The cases after which a search that may not end leaves the program to the exact one.
const BRIEF: usize = 2000;

/// The parts of the search that can be left out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Techniques {
    pub(super) propagation: bool,
    pub(super) clipping: bool,
    pub(super) trials: bool,
    pub(super) heuristics: bool,
    pub(super) gomory: bool,
    pub(super) rounding: bool,
    pub(super) covers: bool,
    pub(super) halves: bool,
    pub(super) cliques: bool,
}

impl Techniques {
    pub(crate) const ALL: Self = Self {
        propagation: true,
        clipping: true,
        trials: true,
        heuristics: true,
        gomory: true,
        rounding: true,
        covers: true,
        halves: true,
        cliques: true,
    };
}

/// What holds for the whole search.
struct Root<'a> {
    proof: Derivation<'a>,
    /// The bounds and the rows that the simplex gets, both in rising order. Cuts come on top.
    bounds: Vec<Interval>,
    rows: Vec<usize>,
    cuts: cuts::Pool,
    /// The last basis, for all variables and then all rows.
    places: Vec<basis::Place>,
    pseudocosts: Pseudocosts,
    /// The best point in doubles, if there is one.
    incumbent: Vec<f64>,
    /// The best multipliers so far that bound the cost everywhere.
    dual: Vector,
    techniques: Techniques,
    /// For the simplex, which shows no progress.
    effort: &'a Effort,
    clock: Reserve<'a>,
    /// A count of operations, by which effort is shared out without a look at the time.
    work: usize,
    turn: usize,
    /// Whether a tree has been given up for its size.
    has_restarted: bool,
    may_guess: bool,
}

/// Solves `program` from the prices and the basis of its relaxation, with some techniques and within so many
/// cases. It is `None` if this is no program for doubles.
pub(super) fn solve(
    program: &Program,
    start: (&Vector, &Basis),
    settings: (Techniques, usize),
    effort: &Effort,
) -> Result<Option<IntegerSolution>, Interrupted> {
    let forms = program.rows.iter().map(|row| &row.terms).chain([&program.objective.terms]);
    let mut ends =
        basis::intervals(program).flat_map(|bounds| bounds.lower.iter().chain(&bounds.upper));
    let is_moderate = forms.flatten().all(|(_, a)| (1e-12..1e15).contains(&approximate(a).abs()))
        && ends.all(|end| approximate(end).abs() < 1e40);
    if !is_moderate {
        return Ok(None);
    }
    let mut may_guess = true;
    let found = search(program, start, settings, &mut may_guess, effort)?;
    match found.is_none() && !may_guess {
        true => search(program, start, settings, &mut may_guess, effort),
        false => Ok(found),
    }
}

/// If it guesses a cutoff, it takes away the leave to do so, since no point may be that good.
fn search(
    program: &Program,
    (dual, basis): (&Vector, &Basis),
    (techniques, cases): (Techniques, usize),
    may_guess: &mut bool,
    effort: &Effort,
) -> Result<Option<IntegerSolution>, Interrupted> {
    let (quiet, n) = (Effort { progress: None, ..effort.clone() }, program.variables.len());
    let proof = Derivation::new(program);
    let is_turned = program.objective.sense != proof.program.objective.sense;
    let mut root = Root {
        clock: Reserve::new(effort, program, dual),
        dual: if is_turned { dual.negated() } else { dual.clone() },
        proof,
        bounds: program.variables.iter().map(|x| x.bounds.clone()).collect(),
        rows: (0..program.rows.len()).collect(),
        cuts: cuts::Pool::default(),
        places: basis.places.clone(),
        pseudocosts: Pseudocosts::new(n),
        incumbent: Vec::new(),
        techniques,
        effort: &quiet,
        work: 0,
        turn: 0,
        has_restarted: false,
        may_guess: *may_guess,
    };
    let mut last = None;
    let finish = root.run(cases, &mut last);
    *may_guess = root.may_guess;
    let frontier = |search: &Search| search.tree.frontier(root.clock.affordable());
    let written =
        |search: Search, frontier| search.tree.into_cases(&search.subproblem.relaxation, frontier);
    match (finish, last) {
        (Ok(true), Some(search)) => Ok(root.proof.conclude(written(search, f64::INFINITY))),
        (Ok(true), None) => Ok(root.proof.conclude(vec![Case::Empty(Vector::default())])),
        (Ok(false), _) => Ok(None),
        (Err(why), last) => {
            let tree = last
                .map(|search| (frontier(&search), search))
                .map(|(at, search)| written(search, at));
            let tree = tree.filter(|tree| !tree.is_empty());
            Err(root.proof.give_up(why, tree.unwrap_or_else(|| vec![Case::Bound(root.dual)])))
        }
    }
}

impl<'a> Root<'a> {
    /// Says whether it could search. Leaves the last search in `last`, which is `None` if the bounds have crossed.
    fn run(&mut self, cases: usize, last: &mut Option<Search<'a>>) -> Result<bool, Unknown> {
        self.round();
        for restarts in 0.. {
            let Some(subproblem) = self.prepare(restarts)? else { return Ok(true) };
            let is_narrow =
                |j: usize| subproblem.relaxation.bounds[j].iter().all(|end| end.abs() < 1e15);
            // Splits on integers without bounds need not end.
            let is_finite = subproblem.relaxation.integers().all(is_narrow);
            let cases = if is_finite { cases } else { cases.min(BRIEF) };
            let search = last.insert(Search::new(subproblem, true));
            let mut finish = search.run(self, cases)?;
            while finish == Finish::Restart && restarts >= MAX_RESTARTS {
                finish = search.run(self, cases)?;
            }
            match finish {
                Finish::Complete => return Ok(true),
                Finish::OutOfCases if !is_finite => break,
                Finish::OutOfCases => {
                    return Err(Unknown::new("branch and bound reached its limit"));
                }
                Finish::Restart => {}
            }
            *last = None;
        }
        Ok(false)
    }

    /// Derives what it can without a split, and looks for points. It is `None` if the bounds cross.
    fn prepare(&mut self, restarts: usize) -> Result<Option<Subproblem<'a>>, Unknown> {
        let mut passes = 0;
        loop {
            if restarts + passes > 0
                && let Some(mut subproblem) = self.relax()?
            {
                self.fix_by_prices(&mut subproblem);
            }
            self.presolve()?;
            let Some(mut subproblem) = self.relax()? else { return Ok(None) };
            let is_first = restarts + passes == 0;
            if is_first && self.techniques.heuristics && self.is_fractional(&mut subproblem)? {
                [Rule::Locks, Rule::Upward]
                    .into_iter()
                    .try_for_each(|rule| subproblem.dive(self, rule))?;
            }
            if is_first {
                self.bound_everything(subproblem.cost())?;
            }
            let Some(mut subproblem) = self.cut()? else { return Ok(None) };
            if self.techniques.heuristics && self.is_fractional(&mut subproblem)? {
                subproblem.dive(self, Rule::Upward)?;
                subproblem.dive(self, Rule::Guided)?;
                for is_guided in [false, true] {
                    if subproblem.cost() < self.tie() {
                        subproblem.search_around(self, is_guided)?;
                    }
                }
            }
            let (free, changed) =
                (subproblem.relaxation.integers().count(), self.fix_by_prices(&mut subproblem));
            passes += 1;
            if changed == 0 {
                return Ok(Some(subproblem));
            } else if 6 * changed < free || passes > MAX_RESTARTS || subproblem.cost() >= self.tie()
            {
                return self.relax();
            }
        }
    }

    fn presolve(&mut self) -> Result<(), Unknown> {
        for is_last in [false, true] {
            if self.techniques.propagation {
                self.propagate(false)?;
            }
            if self.bounds.iter().any(Interval::is_empty) {
                break;
            }
            let relaxation = Relaxation::new(&self.proof.program, &self.bounds, &self.rows);
            self.rows.clone_from(&relaxation.rows);
            if self.techniques.clipping {
                self.clip_coefficients(&relaxation);
            }
            if self.techniques.propagation && !is_last {
                self.probe(&relaxation)?;
            }
        }
        Ok(())
    }

    /// Rounded multipliers leave a little of each variable, so each needs bounds. Often only a cutoff gives
    /// them. If no point has been found, one is guessed from the `cost` of the relaxation.
    fn bound_everything(&mut self, cost: f64) -> Result<(), Unknown> {
        let is_open = |root: &Self| {
            root.proof
                .program
                .variables
                .iter()
                .any(|x| x.bounds.lower.is_none() || x.bounds.upper.is_none())
        };
        if is_open(self) {
            self.propagate(true)?;
        }
        let has_cost = !self.proof.program.objective.terms.is_empty();
        if is_open(self)
            && self.proof.best.is_none()
            && has_cost
            && cost.abs() < 1e15
            && std::mem::take(&mut self.may_guess)
        {
            self.proof.aim_below(snap::whole(cost + 100.0 * (cost.abs() + 10.0)));
            self.propagate(true)?;
        }
        Ok(())
    }

    /// The relaxation as it now is, solved. It is `None` if the bounds of a variable cross.
    fn relax(&mut self) -> Result<Option<Subproblem<'a>>, Unknown> {
        if self.proof.program.variables.iter().any(|x| x.bounds.is_empty()) {
            return Ok(None);
        }
        let rows = [&self.rows[..], &self.cuts.in_use()].concat();
        let relaxation = Relaxation::new(&self.proof.program, &self.bounds, &rows);
        let n = self.bounds.len();
        self.places.resize(n + self.proof.program.rows.len(), basis::Place::Basic);
        let numbers =
            || relaxation.columns.iter().copied().chain(relaxation.rows.iter().map(|i| n + i));
        let start = Basis { places: numbers().map(|k| self.places[k]).collect() };
        let start = Basis::fitted(&relaxation.program, Some(&start));
        let simplex = Warm::new(&relaxation.program, &start, self.effort)?;
        self.places[n..].fill(basis::Place::Basic);
        numbers().zip(simplex.places()).for_each(|(k, place)| self.places[k] = *place);
        let mut subproblem = Subproblem::new(relaxation, simplex);
        self.is_fractional(&mut subproblem)?;
        self.clock.report(0, || format!("cutting, {}", self.proof.standing(subproblem.cost())))?;
        Ok(Some(subproblem))
    }

    /// Solves `subproblem`, and says whether its optimum is fractional and may beat the best point.
    fn is_fractional(&mut self, subproblem: &mut Subproblem) -> Result<bool, Unknown> {
        let pivots = 1000 + 10 * subproblem.relaxation.lines.len();
        if subproblem.solve(self, f64::INFINITY, pivots)? != Ending::Feasible {
            return Ok(false);
        }
        subproblem.read_point();
        Ok(subproblem.cost() < self.tie() && subproblem.fractional().next().is_some())
    }

    /// Narrows the integers for good by the prices of `subproblem`, and counts those that change.
    fn fix_by_prices(&mut self, subproblem: &mut Subproblem) -> usize {
        if !subproblem.simplex.is_sound() {
            return 0;
        }
        let y = subproblem.prices();
        let bound = subproblem.appraise(&y);
        let ends = [bound - 1e-7 * bound.abs() - 1e-9, bound];
        if let Some(dual) = subproblem.relaxation.certify(
            &subproblem.domain,
            &y,
            1.0,
            ends,
            &mut subproblem.reduced,
        ) {
            self.dual = dual;
        }
        let sum = self.techniques.propagation.then(|| subproblem.fix_by_prices(self, &y, bound, 1));
        subproblem.domain.undo(0);
        sum.flatten().map_or(0, |sum| self.tighten(sum))
    }

    fn offer(&mut self, point: Vector) -> bool {
        let is_better = self.proof.offer(point);
        if let (true, Some((_, point))) = (is_better, &self.proof.best) {
            self.incumbent = point.to_dense(self.bounds.len()).iter().map(approximate).collect();
        }
        is_better
    }

    /// A case is done once its cost is known to exceed this.
    fn cutoff(&self) -> f64 {
        let cutoff = self.proof.cutoff().map_or(f64::INFINITY, approximate);
        cutoff + 1e-15 * cutoff.abs()
    }

    /// The cost at which the simplex may stop, with room for the shifts of its costs.
    fn early_cutoff(&self) -> f64 {
        self.cutoff() + 1e-6 * self.cutoff().abs() + 1e-9
    }

    /// From this cost on, doubles see nothing better than the best point.
    fn tie(&self) -> f64 {
        match self.proof.cutoff().map(approximate) {
            Some(cutoff) if self.proof.has_ties() => cutoff - 1e-7 * cutoff.abs() - 1e-9,
            _ => self.early_cutoff(),
        }
    }

    /// The work that an optional step may take before it has to earn more.
    fn allowance(&self) -> usize {
        2000 * (self.rows.len() + self.bounds.len() / 4 + 20)
    }
}
