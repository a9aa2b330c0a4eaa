//! The rows near a claim, so that a claim costs what it needs of a large program, and not all of it.
//!
//! Fewer rows admit more points, so what they prove holds for the whole program. A point that they
//! admit is only a candidate, which is laid over a feasible point and then checked.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Objective, Program, Row, Terms, Variable};
use crate::check::rules::cases::Case;

/// A program of at most this many variables and terms is always solved whole.
const SMALL: usize = 1000;
/// The most rows of an excerpt that are cut down to its variables.
const MAX_CUT: usize = 8;

fn size(program: &Program) -> usize {
    program.variables.len() + program.rows.iter().map(|row| row.terms.len()).sum::<usize>()
}

pub(super) fn is_large(program: &Program) -> bool {
    size(program) > SMALL
}

pub(super) struct Surroundings<'p> {
    whole: &'p Program,
    size: usize,
    /// The rows of each variable, shortest first.
    rows_of: Vec<Vec<usize>>,
    /// Of each row.
    reaches: Vec<Reach>,
}

/// The least and the greatest value of some terms within the bounds of their variables: each as
/// the sum of the finite ends, and the number of infinite ones.
#[derive(Default)]
struct Reach([(Rational, usize); 2]);

impl Reach {
    fn of(program: &Program, terms: &Terms) -> Self {
        let mut reach = Self::default();
        for (j, a) in terms {
            let Interval { lower, upper } = &program.variables[*j].bounds;
            let ends = if a.is_positive() { [lower, upper] } else { [upper, lower] };
            for ((sum, infinite), end) in reach.0.iter_mut().zip(ends) {
                match end {
                    Some(end) => *sum += a * end,
                    None => *infinite += 1,
                }
            }
        }
        reach
    }
}

/// Some rows of a program, as a program of their own.
pub(super) struct Excerpt<'p> {
    pub(super) program: Program,
    whole: &'p Program,
    /// The indices in the whole, in rising order.
    variables: Vec<usize>,
    rows: Vec<usize>,
}

impl<'p> Surroundings<'p> {
    pub(super) fn of(whole: &'p Program) -> Self {
        let mut order: Vec<_> = (0..whole.rows.len()).collect();
        order.sort_by_key(|&i| whole.rows[i].terms.len());
        let mut rows_of = vec![Vec::new(); whole.variables.len()];
        for i in order {
            whole.rows[i].terms.iter().for_each(|(j, _)| rows_of[*j].push(i));
        }
        let reaches = whole.rows.iter().map(|row| Reach::of(whole, &row.terms)).collect();
        Self { whole, size: size(whole), rows_of, reaches }
    }

    /// What row `i` says of `variables`, whatever values the others take within their bounds. The
    /// checker draws on those bounds itself, so a multiple of this row serves for the whole one.
    fn cut(&self, i: usize, variables: &BTreeSet<usize>) -> Row {
        let Row { name, terms, bounds } = &self.whole.rows[i];
        let term =
            |j: &usize| Some(terms[terms.binary_search_by_key(j, |(j, _)| *j).ok()?].clone());
        let terms = variables.iter().filter_map(term).collect();
        let (Reach(all), Reach(kept)) = (&self.reaches[i], Reach::of(self.whole, &terms));
        let [least, most] = [0, 1].map(|k| (all[k].1 == kept[k].1).then(|| &all[k].0 - &kept[k].0));
        let less = |end: &Option<Rational>, rest: Option<Rational>| Some(end.as_ref()? - rest?);
        let bounds =
            Interval { lower: less(&bounds.lower, most), upper: less(&bounds.upper, least) };
        Row { name: name.clone(), terms, bounds }
    }

    /// Ever larger excerpts round `objective`, which together are smaller than the whole.
    pub(super) fn excerpts(&self, objective: &Objective) -> impl Iterator<Item = Excerpt<'p>> {
        let first = 4 * (objective.terms.len() + 1);
        let sizes = std::iter::successors(Some(first), |size| Some(4 * size));
        sizes.take_while(|size| 4 * size <= self.size).map(|size| self.excerpt(objective, size))
    }

    /// The variables take turns to add a row, until the rows have about `room` terms. A row that
    /// does not fit is cut down, or left out.
    fn excerpt(&self, objective: &Objective, mut room: usize) -> Excerpt<'p> {
        let whole = self.whole;
        let mut variables: BTreeSet<_> = objective.terms.iter().map(|(j, _)| *j).collect();
        let mut turns: VecDeque<_> = variables.iter().map(|&j| &self.rows_of[j][..]).collect();
        let (mut rows, mut cut) = (BTreeSet::new(), BTreeSet::new());
        while let Some(turn) = turns.pop_front() {
            let Some((&i, rest)) = turn.split_first() else { continue };
            let terms = &whole.rows[i].terms;
            if rows.contains(&i) {
                // Another of its variables has added it.
            } else if terms.len() <= room {
                room -= terms.len();
                rows.insert(i);
                let new = terms.iter().filter(|(j, _)| variables.insert(*j));
                turns.extend(new.map(|(j, _)| &self.rows_of[*j][..]));
            } else if cut.len() < MAX_CUT {
                cut.insert(i);
            } else {
                continue;
            }
            turns.push_back(rest);
        }
        rows.extend(&cut);
        let place: BTreeMap<_, _> = variables.iter().copied().zip(0..).collect();
        let moved = |terms: &Terms| terms.iter().map(|(j, a)| (place[j], a.clone())).collect();
        // With some of its rows left out, an integer program can be far harder than with all.
        let variable =
            |x: &Variable| Variable { integer: x.integer && cut.is_empty(), ..x.clone() };
        let row = |i: &usize| {
            let row =
                if cut.contains(i) { self.cut(*i, &variables) } else { whole.rows[*i].clone() };
            Row { terms: moved(&row.terms), ..row }
        };
        let program = Program {
            variables: variables.iter().map(|&j| variable(&whole.variables[j])).collect(),
            rows: rows.iter().map(row).collect(),
            objective: Objective { terms: moved(&objective.terms), ..objective.clone() },
            ..Program::default()
        };
        let [variables, rows] = [variables, rows].map(Vec::from_iter);
        Excerpt { program, whole, variables, rows }
    }
}

impl Excerpt<'_> {
    /// The same case by the indices of the whole program.
    pub(super) fn case(&self, case: &Case) -> Case {
        let split = |i: usize| i - self.rows.len() + self.whole.rows.len();
        let row = |i: usize| self.rows.get(i).copied().unwrap_or_else(|| split(i));
        case.renumbered(|j| self.variables[j], row)
    }

    /// `point` on the variables of the excerpt, and `base` on the others.
    pub(super) fn point(&self, point: &Vector, base: &Vector) -> Vector {
        let outside = base.iter().filter(|(j, _)| self.variables.binary_search(j).is_err());
        let inside = point.iter().map(|(j, x)| (self.variables[*j], x));
        let mut entries: Vec<_> = outside.map(|(j, x)| (*j, x)).chain(inside).collect();
        entries.sort_by_key(|(j, _)| *j);
        entries.into_iter().collect()
    }
}
