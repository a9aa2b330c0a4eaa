//! A program and the proof of its bound as a VIPR 1.0 certificate.
//!
//! Each split becomes two assumptions, each leaf one sum of rows, and each pair of finished
//! subtrees an unsplitting. The checker works out the multipliers of the variables' bounds by
//! itself, and VIPR wants them written down.

use super::names::{Names, Syntax};
use crate::check::exact::{Dot, Rational, Vector};
use crate::check::program::{Interval, Program, Sense, Terms, collect_terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;

/// The certificate that `cases` bound the objective of `program` or show it infeasible, and that
/// `point` is feasible. It fails if the checker rejects either.
pub(crate) fn vipr(
    program: &Program,
    point: Option<&Vector>,
    cases: &[Case],
) -> Result<String, String> {
    let objective = &program.objective;
    let bound = cases::bound(program, objective, cases).map_err(|why| why.to_string())?;
    let value = point.map(|point| linear::feasible(program, objective, point));
    let value = value.transpose().map_err(|why| why.to_string())?;
    let [bound, value] = [bound, value].map(|end| end.map(|end| end - &objective.constant));

    let (_, variables) = Names::of(Syntax::Words, program.variables.iter().map(|x| &*x.name));
    let (mut proof, bounds) = Proof::new(program, &variables);
    let model = std::mem::take(&mut proof.lines);
    proof.derive(cases, bound.as_ref());

    let shown =
        |end: &Option<Rational>, or: &str| end.as_ref().map_or(or.into(), Rational::to_string);
    let (sense, lower, upper) = match objective.sense {
        Sense::Minimize => ("min", shown(&bound, "-inf"), shown(&value, "inf")),
        Sense::Maximize => ("max", shown(&value, "-inf"), shown(&bound, "inf")),
    };
    let integers = program.variables.iter().enumerate().filter(|(_, x)| x.integer);
    let integers: Vec<_> = integers.map(|(j, _)| j.to_string()).collect();
    let point = point.map(|x| collect_terms(x.iter().map(|(j, x)| (*j, x)).collect()));
    let mut lines = Vec::new();
    if !objective.constant.is_zero() {
        lines.push(format!(
            "% VIPR has no constant term: add {} to the objective.",
            objective.constant
        ));
    }
    lines.extend(["VER 1.0".into(), format!("VAR {}", variables.len())]);
    lines.extend(variables);
    lines.push(format!("INT {}", integers.len()));
    lines.extend(integers);
    lines.extend([format!("OBJ {sense}"), vector(&objective.terms)]);
    lines.push(format!("CON {} {bounds}", model.len()));
    lines.extend(model);
    lines.push(bound.map_or("RTP infeas".into(), |_| format!("RTP range {lower} {upper}")));
    lines.push(format!("SOL {}", point.iter().len()));
    lines.extend(point.map(|point| format!("best {}", vector(&point))));
    lines.push(format!("DER {}", proof.lines.len()));
    lines.extend(proof.lines);
    Ok(lines.join("\n") + "\n")
}

fn vector(terms: &Terms) -> String {
    let entries = terms.iter().map(|(index, value)| format!("  {index} {value}"));
    terms.len().to_string() + &entries.collect::<String>()
}

/// A linear form, and the number and right-hand side of the row that states each of its ends.
struct Stated {
    terms: Terms,
    lower: Option<(usize, Rational)>,
    upper: Option<(usize, Rational)>,
}

/// A step's number, and the bound that it states for the objective or `None` if it is absurd.
type Step = (usize, Option<Rational>);

/// A split whose subtrees are being written.
struct Branching {
    at: Rational,
    /// The last step of the first subtree and that subtree's assumption, once it is finished.
    first: Option<(Step, usize)>,
}

struct Proof<'a> {
    program: &'a Program,
    names: Names,
    lines: Vec<String>,
    count: usize,
    variables: Vec<Stated>,
    /// The program's rows, then the assumptions in force.
    rows: Vec<Stated>,
}

impl<'a> Proof<'a> {
    /// States the model, and also returns how many of its rows are bounds.
    fn new(program: &'a Program, variables: &[String]) -> (Self, usize) {
        let (names, rows) = Names::of(Syntax::Words, program.rows.iter().map(|row| &*row.name));
        let (lines, count) = (Vec::new(), 0);
        let mut this =
            Self { program, names, lines, count, variables: Vec::new(), rows: Vec::new() };
        for (j, (x, name)) in program.variables.iter().zip(variables).enumerate() {
            let names = ["lower", "upper"].map(|side| this.names.fresh(&format!("{name}_{side}")));
            let stated = this.state(names, vec![(j, Rational::ONE)], &x.bounds);
            this.variables.push(stated);
        }
        let bounds = this.count;
        for (row, name) in program.rows.iter().zip(rows) {
            let second =
                row.bounds.lower.as_ref().map(|_| this.names.fresh(&format!("{name}_upper")));
            let names = [name.clone(), second.unwrap_or(name)];
            let stated = this.state(names, row.terms.clone(), &row.bounds);
            this.rows.push(stated);
        }
        (this, bounds)
    }

    fn line(&mut self, line: String) -> usize {
        self.lines.push(line);
        self.count += 1;
        self.count - 1
    }

    fn state(&mut self, [below, above]: [String; 2], terms: Terms, bounds: &Interval) -> Stated {
        let mut row = |name, relation, end: &Option<Rational>| {
            end.clone()
                .map(|end| (self.line(format!("{name} {relation} {end}  {}", vector(&terms))), end))
        };
        let (lower, upper) = if bounds.lower == bounds.upper {
            let both = row(below, 'E', &bounds.lower);
            (both.clone(), both)
        } else {
            (row(below, 'G', &bounds.lower), row(above, 'L', &bounds.upper))
        };
        Stated { terms, lower, upper }
    }

    fn step(&mut self, row: &str, reason: &str) -> usize {
        let name = self.names.fresh(&format!("step{}", self.count));
        self.line(format!("{name} {row} {{ {reason} }} -1"))
    }

    fn conclude(&mut self, bound: Option<Rational>, reason: &str) -> Step {
        let row = match (&bound, self.program.objective.sense) {
            (None, _) => "G 1  0".into(),
            (Some(bound), Sense::Minimize) => format!("G {bound}  OBJ"),
            (Some(bound), Sense::Maximize) => format!("L {bound}  OBJ"),
        };
        (self.step(&row, reason), bound)
    }

    /// Writes the steps for a tree that the checker accepts as proving `bound`.
    fn derive(&mut self, cases: &[Case], bound: Option<&Rational>) {
        let mut open: Vec<Branching> = Vec::new();
        for case in cases {
            let mut done = match case {
                Case::Split { form, at } => {
                    let terms = collect_terms(form.clone());
                    let upper = self.assume(&terms, 'L', at.clone());
                    self.rows.push(Stated { terms, lower: None, upper });
                    open.push(Branching { at: at.clone(), first: None });
                    continue;
                }
                Case::Bound(dual) => self.leaf(dual, true),
                Case::Empty(farkas) => self.crossed().unwrap_or_else(|| self.leaf(farkas, false)),
                _ => unreachable!("a program with formulas is refused"),
            };
            while let Some(Branching { at, first }) = open.pop() {
                let Stated { terms, lower, upper } = self.rows.pop().expect("a split's row");
                let (assumption, _) = lower.or(upper).expect("an assumption has one end");
                if let Some(first) = first {
                    done = self.unsplit(first, (done, assumption));
                    continue;
                }
                let lower = self.assume(&terms, 'G', &at + Rational::ONE);
                self.rows.push(Stated { terms, lower, upper: None });
                open.push(Branching { at, first: Some((done.clone(), assumption)) });
                break;
            }
            if open.is_empty() && done.1.as_ref() != bound {
                self.conclude(bound.cloned(), &format!("rnd 1  {} 1", done.0));
            }
        }
    }

    fn assume(
        &mut self,
        terms: &Terms,
        relation: char,
        end: Rational,
    ) -> Option<(usize, Rational)> {
        Some((self.step(&format!("{relation} {end}  {}", vector(terms)), "asm"), end))
    }

    fn unsplit(&mut self, (first, down): (Step, usize), (second, up): (Step, usize)) -> Step {
        let bounds = first.1.into_iter().chain(second.1);
        let minimize = self.program.objective.sense == Sense::Minimize;
        let weaker = if minimize { bounds.min() } else { bounds.max() };
        self.conclude(weaker, &format!("uns {} {down}  {} {up}", first.0, second.0))
    }

    /// The contradiction between the ends of one variable or row, which needs no multipliers in
    /// the checker.
    fn crossed(&mut self) -> Option<Step> {
        let (lower, upper) = self.variables.iter().chain(&self.rows).find_map(|stated| {
            let (lower, upper) = (stated.lower.as_ref()?, stated.upper.as_ref()?);
            (lower.1 > upper.1).then_some((lower.0, upper.0))
        })?;
        Some(self.conclude(None, &format!("lin 2  {lower} 1  {upper} -1")))
    }

    fn leaf(&mut self, y: &Vector, is_bound: bool) -> Step {
        let objective = &self.program.objective;
        let mut reduced = vec![Dot::default(); self.variables.len()];
        for (j, c) in objective.terms.iter().filter(|_| is_bound) {
            reduced[*j].add(c, y.denominator());
        }
        for (i, y) in y.numerators() {
            let minus_y = -y;
            self.rows[*i].terms.iter().for_each(|(j, a)| reduced[*j].add(a, &minus_y));
        }
        let reduced =
            self.variables.iter().zip(reduced).filter(|(_, d)| d.is_positive() || d.is_negative());
        let reduced = reduced.map(|(stated, d)| (stated, d.over(y.denominator())));
        let upward = is_bound && objective.sense == Sense::Maximize;
        let (mut multipliers, mut total) = (Vec::new(), Rational::ZERO);
        for (stated, weight) in y.iter().map(|(i, y)| (&self.rows[*i], y)).chain(reduced) {
            let end = if weight.is_positive() == upward { &stated.upper } else { &stated.lower };
            let (row, end) = end.as_ref().expect("the checker has checked the signs");
            total += &weight * end;
            multipliers.push((*row, weight));
        }
        let reason = format!("lin {}", vector(&collect_terms(multipliers)));
        self.conclude(is_bound.then_some(total), &reason)
    }
}
