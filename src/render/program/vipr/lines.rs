//! The numbered lines of a certificate, and which of them states each row and bound that is in force.
//!
//! The checker works out the multipliers of the variables' bounds by itself, and narrows many bounds in
//! one step. VIPR wants each written down, so a narrowed bound gets its line when it is first used.

use std::cell::Cell;
use std::rc::Rc;

use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Program, Terms, collect_terms};
use crate::render::program::names::{Names, Syntax};

pub(super) fn vector(terms: &Terms) -> String {
    let entries = terms.iter().map(|(index, value)| format!("  {index} {value}"));
    terms.len().to_string() + &entries.collect::<String>()
}

/// One end of a row or of a variable, which is `factor` times some line.
struct End {
    value: Rational,
    factor: Rational,
    line: Cell<Option<usize>>,
    /// The sum that it is rounded from, and the place of its variable there.
    source: Option<(Rc<Sum>, usize)>,
}

/// The lower end and the upper one.
type Ends = [Option<Rc<End>>; 2];

/// Multiples of ends that add up to an objective: first those of variables, then those of rows.
pub(super) struct Sum {
    variables: Vec<usize>,
    parts: Vec<(Rc<End>, Rational)>,
    pub(super) total: Rational,
}

pub(super) struct Lines<'a> {
    pub(super) program: &'a Program,
    names: Names,
    pub(super) lines: Vec<String>,
    count: usize,
    variables: Vec<Ends>,
    replaced: Vec<(usize, Ends)>,
    /// The program's rows, then the others in force.
    rows: Vec<(Terms, Ends)>,
}

fn stated(line: usize, value: Rational, factor: Rational) -> Rc<End> {
    Rc::new(End { value, factor, line: Some(line).into(), source: None })
}

impl<'a> Lines<'a> {
    /// States the model, and also returns how many of its rows are bounds.
    pub(super) fn new(program: &'a Program, variables: &[String]) -> (Self, usize) {
        let (names, rows) = Names::of(Syntax::Words, program.rows.iter().map(|row| &*row.name));
        let (lines, replaced) = (Vec::new(), Vec::new());
        let mut this = Self {
            program,
            names,
            lines,
            count: 0,
            variables: Vec::new(),
            replaced,
            rows: Vec::new(),
        };
        for (j, (x, name)) in program.variables.iter().zip(variables).enumerate() {
            let names = ["lower", "upper"].map(|side| this.names.fresh(&format!("{name}_{side}")));
            let ends = this.state(names, &vec![(j, Rational::ONE)], &x.bounds);
            this.variables.push(ends);
        }
        let bounds = this.count;
        for (row, name) in program.rows.iter().zip(rows) {
            let second =
                row.bounds.lower.as_ref().map(|_| this.names.fresh(&format!("{name}_upper")));
            let ends = this.state([name.clone(), second.unwrap_or(name)], &row.terms, &row.bounds);
            this.rows.push((row.terms.clone(), ends));
        }
        (this, bounds)
    }

    fn line(&mut self, line: String) -> usize {
        self.lines.push(line);
        self.count += 1;
        self.count - 1
    }

    fn state(&mut self, [below, above]: [String; 2], terms: &Terms, bounds: &Interval) -> Ends {
        let mut row = |name, relation, end: &Option<Rational>| {
            let end = end.clone()?;
            Some(stated(
                self.line(format!("{name} {relation} {end}  {}", vector(terms))),
                end,
                Rational::ONE,
            ))
        };
        if bounds.lower == bounds.upper {
            let both = row(below, 'E', &bounds.lower);
            return [both.clone(), both];
        }
        [row(below, 'G', &bounds.lower), row(above, 'L', &bounds.upper)]
    }

    pub(super) fn step(&mut self, row: &str, reason: &str) -> usize {
        let name = self.names.fresh(&format!("step{}", self.count));
        self.line(format!("{name} {row} {{ {reason} }} -1"))
    }

    pub(super) fn mark(&self) -> [usize; 2] {
        [self.rows.len(), self.replaced.len()]
    }

    pub(super) fn retract(&mut self, [rows, replaced]: [usize; 2]) {
        self.rows.truncate(rows);
        for (j, ends) in self.replaced.drain(replaced..).rev() {
            self.variables[j] = ends;
        }
    }

    /// Puts in force the row that `line` states: `value` is the lower end of `terms` if `side` is 0.
    pub(super) fn enforce(&mut self, line: usize, terms: Terms, side: usize, value: Rational) {
        if let [(j, a)] = &terms[..] {
            self.narrow(
                *j,
                side ^ usize::from(a.is_negative()),
                stated(line, &value / a, a.recip()),
            );
        }
        let mut ends = Ends::default();
        ends[side] = Some(stated(line, value, Rational::ONE));
        self.rows.push((terms, ends));
    }

    fn narrow(&mut self, j: usize, side: usize, end: Rc<End>) {
        let is_tighter =
            |old: &Rc<End>| if side == 0 { end.value > old.value } else { end.value < old.value };
        if self.variables[j][side].as_ref().is_none_or(is_tighter) {
            self.replaced.push((j, self.variables[j].clone()));
            self.variables[j][side] = Some(end);
        }
    }

    /// The multipliers that take each end of row `i` by itself.
    pub(super) fn sides(&self, i: usize) -> Vec<Vector> {
        let signs = self.rows[i].1.iter().zip([1, -1]).filter(|(end, _)| end.is_some());
        signs.map(|(_, sign)| Vector::new([(i, sign.into())], 1.into())).collect()
    }

    /// The multiples `y` of the rows, and those of the bounds that complete them to `objective`.
    pub(super) fn sum(&self, objective: &[(usize, Rational)], is_upward: bool, y: &Vector) -> Sum {
        let y = Vec::from_iter(y.iter().map(|(i, y)| (&self.rows[*i], y)));
        let taken =
            y.iter().flat_map(|((terms, _), y)| terms.iter().map(move |(j, a)| (*j, -(a * y))));
        let left = collect_terms(objective.iter().cloned().chain(taken).collect());
        let variables = left.iter().map(|(j, _)| *j).collect();
        let bounds = left.into_iter().map(|(j, d)| (&self.variables[j], d));
        let parts = Vec::from_iter(
            bounds.chain(y.into_iter().map(|((_, ends), y)| (ends, y))).map(|(ends, weight)| {
                let end = ends[usize::from(weight.is_positive() == is_upward)].clone();
                (end.expect("the checker has checked the signs"), weight)
            }),
        );
        Sum { variables, total: parts.iter().map(|(end, weight)| &end.value * weight).sum(), parts }
    }

    /// The reason for a line that is this sum.
    pub(super) fn reason(&mut self, sum: &Sum) -> String {
        format!(
            "lin {}",
            self.multipliers(sum.parts.iter().map(|(end, weight)| (end, weight.clone())))
        )
    }

    fn multipliers<'e>(&mut self, parts: impl Iterator<Item = (&'e Rc<End>, Rational)>) -> String {
        vector(&collect_terms(
            parts.map(|(end, weight)| (self.line_of(end), weight * &end.factor)).collect(),
        ))
    }

    /// Writes the line of `end` if there is none yet, after those that it needs.
    fn line_of(&mut self, end: &End) -> usize {
        let mut waiting = vec![end];
        while let Some(&end) = waiting.last() {
            let (None, Some((sum, k))) = (end.line.get(), &end.source) else {
                waiting.pop();
                continue;
            };
            let others = || {
                sum.parts.iter().enumerate().filter(|(other, _)| other != k).map(|(_, part)| part)
            };
            let before = waiting.len();
            waiting.extend(others().map(|(end, _)| &**end).filter(|end| end.line.get().is_none()));
            if waiting.len() == before {
                let d = &sum.parts[*k].1;
                let reason = self.multipliers(others().map(|(end, weight)| (end, -(weight / d))));
                let relation = if d.is_positive() { 'L' } else { 'G' };
                let row = |value| format!("{relation} {value}  1  {} 1", sum.variables[*k]);
                // The sum may be an equation, which VIPR does not round.
                let limit = &sum.parts[*k].0.value - &sum.total / d;
                let mut line = self.step(&row(&limit), &format!("lin {reason}"));
                if limit != end.value {
                    line = self.step(&row(&end.value), &format!("rnd 1  {line} 1"));
                }
                end.line.set(Some(line));
            }
        }
        end.line.get().expect("an end has a line or a source")
    }

    /// As the checker's step of this name. It returns the sum.
    pub(super) fn tighten(&mut self, y: &Vector) -> Rc<Sum> {
        let sum = Rc::new(self.sum(&[], false, y));
        for (k, (&j, (near, d))) in sum.variables.iter().zip(&sum.parts).enumerate() {
            if self.program.variables[j].integer {
                let limit = &near.value - &sum.total / d;
                let value = if d.is_positive() { limit.floor() } else { limit.ceil() };
                let end = End {
                    value,
                    factor: Rational::ONE,
                    line: None.into(),
                    source: Some((sum.clone(), k)),
                };
                self.narrow(j, usize::from(d.is_positive()), end.into());
            }
        }
        sum
    }

    /// The contradiction between the ends of one variable or row, if there is one.
    pub(super) fn crossed(&self) -> Option<Sum> {
        self.variables.iter().chain(self.rows.iter().map(|(_, ends)| ends)).find_map(|ends| {
            let (lower, upper) = (ends[0].clone()?, ends[1].clone()?);
            let total = Some(&lower.value - &upper.value).filter(Rational::is_positive)?;
            Some(Sum {
                variables: Vec::new(),
                parts: vec![(lower, Rational::ONE), (upper, -Rational::ONE)],
                total,
            })
        })
    }
}
