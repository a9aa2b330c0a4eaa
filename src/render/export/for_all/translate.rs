//! From the model's expressions to terms. Definitions and local names are written out.

use num_bigint::BigInt;
use num_traits::One;

use super::term::{Loop, Members, Operation, Term, Test};
use crate::check::algebra::{Affine, N};
use crate::check::exact::{Rational, lcm};
use crate::check::kinds::for_all::family::Item;
use crate::check::language::expr::scope::Global;
use crate::check::language::expr::syntax::{Form, Operator, Pattern, Relation};
use crate::check::language::{Clause, Comparison, Diagnostic, Expr, Name, Place, Scope, Value};

const MAX_DEPTH: usize = 200;
/// For one expression. It also bounds how deep a term is.
const MAX_STEPS: usize = 10_000;

pub(super) type Translated<T> = Result<T, Diagnostic>;

#[derive(Clone)]
enum Meaning {
    Number(Term),
    Truth(Test),
    Range([Affine; 2]),
}

pub(super) struct Translator<'a> {
    scope: &'a Scope,
    parameter: Name,
    /// The name of each family of variables, and how many indices it has.
    pub(super) families: Vec<(String, usize)>,
    /// If it is given, each unknown is replaced by its entry here.
    pub(super) point: Option<&'a [Item<Expr>]>,
    locals: Vec<(Name, Meaning)>,
    /// The last symbol that is in use.
    symbols: usize,
    depth: usize,
    steps: usize,
}

impl<'a> Translator<'a> {
    pub(super) fn new<T>(scope: &'a Scope, parameter: Name, variables: &[Item<T>]) -> Self {
        let mut families = Vec::new();
        for item in variables {
            let family = (item.name.clone(), item.family.as_ref().map_or(0, |f| f.indices.len()));
            families.extend((!families.contains(&family)).then_some(family));
        }
        let (point, locals) = (None, Vec::new());
        Self { scope, parameter, families, point, locals, symbols: N, depth: 0, steps: 0 }
    }

    pub(super) fn fresh(&mut self) -> usize {
        self.symbols += 1;
        self.symbols
    }

    pub(super) fn family(&self, name: &str, count: usize) -> Option<usize> {
        self.families.iter().position(|family| family.0 == name && family.1 == count)
    }

    /// The members of `item`, and what `body` makes of it with the names of its loops.
    pub(super) fn item<T, U>(
        &mut self,
        item: &Item<T>,
        body: impl FnOnce(&mut Self, &T) -> Translated<U>,
    ) -> Translated<(Members, U)> {
        let (outer, mut members) = (std::mem::take(&mut self.locals), Members::default());
        if let Some(family) = &item.family {
            members = self.clauses(&family.clauses)?;
            members.indices = self.indices(&family.indices)?;
        }
        let made = body(self, &item.body)?;
        self.locals = outer;
        Ok((members, made))
    }

    /// The entry `name[indices]` of a part of the witness. One that is left out is 0.
    pub(super) fn entry(
        &mut self,
        part: &[Item<Expr>],
        name: &str,
        indices: &[Affine],
    ) -> Translated<Term> {
        let mut terms = Vec::new();
        for item in part.iter().filter(|item| item.name == name) {
            let (mut members, formula) = self.item(item, Self::term)?;
            if members.indices.len() == indices.len() {
                let same = members.indices.iter().zip(indices);
                let same =
                    same.map(|(a, b)| Test::Compare(a.clone(), Comparison::Equal, b.clone()));
                members.guard = Test::all(members.guard.take().into_iter().chain(same));
                terms.push(members.sum(formula));
            }
        }
        Ok(Term::total(terms))
    }

    pub(super) fn comparison(&mut self, expr: &Expr) -> Translated<(Term, Comparison, Term)> {
        use Comparison::{AtLeast, AtMost, Equal};
        if let Form::Compare(left, rest) = &expr.form
            && let [(relation, right)] = &rest[..]
            && let Some(how @ (AtLeast | AtMost | Equal)) = relation.comparison()
        {
            return Ok((self.term(left)?, how, self.term(right)?));
        }
        Err(expr.place().error("this must be a single comparison with `<=`, `>=` or `=`"))
    }

    pub(super) fn term(&mut self, expr: &Expr) -> Translated<Term> {
        match self.meaning(expr)? {
            Meaning::Number(term) => Ok(term),
            _ => Err(expr.place().error("this must be a number")),
        }
    }

    fn test(&mut self, expr: &Expr) -> Translated<Test> {
        match self.meaning(expr)? {
            Meaning::Truth(test) => Ok(test),
            _ => Err(expr.place().error("this must be a condition")),
        }
    }

    fn affine(&mut self, expr: &Expr) -> Translated<Affine> {
        let cause = "this must be written as a linear function of the parameter and the indices";
        self.term(expr)?.affine().ok_or_else(|| expr.place().error(cause))
    }

    fn index(&mut self, expr: &Expr) -> Translated<Affine> {
        let whole = Some(self.affine(expr)?).filter(|a| a.0.iter().all(Rational::is_integer));
        whole.ok_or_else(|| expr.place().error("this must have whole coefficients"))
    }

    fn indices(&mut self, all: &[Expr]) -> Translated<Vec<Affine>> {
        all.iter().map(|expr| self.index(expr)).collect()
    }

    /// The names that `clauses` bind stay among the locals.
    fn clauses(&mut self, clauses: &[Clause]) -> Translated<Members> {
        let (mut loops, mut tests) = (Vec::new(), Vec::new());
        for clause in clauses {
            match clause {
                Clause::Where(condition) => tests.push(self.test(condition)?),
                Clause::Let(Pattern::Name(name), source) => {
                    let meaning = self.meaning(source)?;
                    self.locals.push((*name, meaning));
                }
                &Clause::For(Pattern::Name(name), ref source) => {
                    let Meaning::Range(ends) = self.meaning(source)? else {
                        return Err(source.place().error("a loop must run over a range"));
                    };
                    let symbol = self.fresh();
                    self.locals.push((name, Meaning::Number(Term::Symbol(symbol))));
                    loops.push(Loop { name, symbol, ends });
                }
                Clause::For(_, source) | Clause::Let(_, source) => {
                    return Err(source.place().error("a pattern must be a single name"));
                }
            }
        }
        Ok(Members { loops, guard: Test::all(tests), indices: Vec::new() })
    }

    fn sum(&mut self, clauses: &[Clause], body: &Expr) -> Translated<Term> {
        let outer = self.locals.len();
        let sum = self.clauses(clauses)?.sum(self.term(body)?);
        self.locals.truncate(outer);
        Ok(sum)
    }

    fn meaning(&mut self, expr: &Expr) -> Translated<Meaning> {
        self.steps = if self.depth == 0 { 0 } else { self.steps + 1 };
        self.depth += 1;
        if self.depth > MAX_DEPTH || self.steps > MAX_STEPS {
            return Err(expr.place().error("this is a recursion, or too long when written out"));
        }
        let meaning = self.of_form(expr.place(), &expr.form);
        self.depth -= 1;
        meaning
    }

    fn of_form(&mut self, place: Place, form: &Form) -> Translated<Meaning> {
        Ok(Meaning::Number(match form {
            Form::Number(number, _) => Term::Number(number.clone()),
            Form::Name(name) => return self.call(place, *name, &[]),
            Form::Call(name, arguments) => return self.call(place, *name, arguments),
            Form::Index(base, indices) => match base.form {
                Form::Name(name) if self.local(name).is_none() => {
                    self.unknown(place, name, indices)?
                }
                _ => return Err(place.error("only a variable may have an index")),
            },
            Form::Negate(inner) => self.term(inner)?.negated(),
            Form::Let(clauses, body) => self.sum(clauses, body)?,
            Form::Builtin("sum", items) => {
                let part = |item: &Expr| match &item.form {
                    Form::Each(body, clauses) => self.sum(clauses, body),
                    _ => self.term(item),
                };
                Term::total(items.iter().map(part).collect::<Translated<Vec<_>>>()?)
            }
            Form::If(parts) => Term::If(
                self.test(&parts[0])?,
                Box::new([self.term(&parts[1])?, self.term(&parts[2])?]),
            ),
            Form::Not(inner) => return Ok(Meaning::Truth(Test::Not(Box::new(self.test(inner)?)))),
            Form::Compare(first, rest) => return self.compare(first, rest).map(Meaning::Truth),
            Form::Chain(first, rest) => return self.chain(first, rest),
            _ => return Err(place.error("this is no polynomial, quotient, power, sum or `if`")),
        }))
    }

    fn local(&self, name: Name) -> Option<&Meaning> {
        self.locals.iter().rfind(|(other, _)| *other == name).map(|(_, meaning)| meaning)
    }

    fn unknown(&mut self, place: Place, name: Name, indices: &[Expr]) -> Translated<Term> {
        let family = self.family(&name, indices.len());
        let family = family.ok_or_else(|| {
            place.error(format!("`{name}` must be a number, a formula or a variable"))
        })?;
        let indices = self.indices(indices)?;
        match self.point {
            Some(point) => self.entry(point, &name, &indices),
            None => Ok(Term::Unknown(family, indices)),
        }
    }

    fn call(&mut self, place: Place, name: Name, arguments: &[Expr]) -> Translated<Meaning> {
        if let Some(meaning) = self.local(name).filter(|_| arguments.is_empty()).cloned() {
            self.steps += match &meaning {
                Meaning::Number(term) => term.size(),
                Meaning::Truth(test) => test.size(),
                Meaning::Range(_) => 0,
            };
            return Ok(meaning);
        }
        match self.scope.globals.get(&name) {
            _ if name == self.parameter => Ok(Meaning::Number(Term::Symbol(N))),
            Some(Global::Constant(Value::Number(number))) => {
                Ok(Meaning::Number(Term::Number(number.clone())))
            }
            Some(Global::Defined(definition)) if definition.parameters.len() == arguments.len() => {
                let meanings = arguments.iter().map(|argument| self.meaning(argument));
                let meanings = meanings.collect::<Translated<Vec<_>>>()?;
                let bound = definition.parameters.iter().copied().zip(meanings).collect();
                let outer = std::mem::replace(&mut self.locals, bound);
                let meaning = self.meaning(&definition.body);
                self.locals = outer;
                meaning
            }
            _ => self.unknown(place, name, &[]).map(Meaning::Number),
        }
    }

    fn compare(&mut self, first: &Expr, rest: &[(Relation, Expr)]) -> Translated<Test> {
        let (mut left, mut tests) = (self.affine(first)?, Vec::new());
        for (relation, side) in rest {
            let how = relation.comparison();
            let how = how.ok_or_else(|| side.place().error("a condition must compare numbers"))?;
            let right = self.affine(side)?;
            let coefficients = left.0.iter().chain(&right.0);
            let scale =
                Rational::from(coefficients.fold(BigInt::one(), |all, a| lcm(&all, &a.denom())));
            let [a, b] = [&left, &right].map(|side| Affine::default().plus(&scale, side));
            tests.push(Test::Compare(a, how, b));
            left = right;
        }
        Ok(Test::all(tests).expect("a comparison has two sides"))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Translated<Meaning> {
        use Operator::*;
        Ok(match rest {
            [] => self.meaning(first)?,
            [(Range, last)] => Meaning::Range([self.index(first)?, self.index(last)?]),
            [(Power, exponent)] => {
                Meaning::Number(Term::Power(Box::new(self.term(first)?), self.index(exponent)?))
            }
            [(join @ (And | Or), _), ..] => {
                Meaning::Truth(rest.iter().try_fold(self.test(first)?, |all, (_, operand)| {
                    Ok::<_, Diagnostic>(Test::Join(
                        *join == And,
                        Box::new([all, self.test(operand)?]),
                    ))
                })?)
            }
            _ => Meaning::Number(rest.iter().try_fold(
                self.term(first)?,
                |all, (operator, operand)| {
                    let operation = match operator {
                        Add => Operation::Add,
                        Subtract => Operation::Subtract,
                        Multiply | Abut => Operation::Multiply,
                        Divide => Operation::Divide,
                        _ => {
                            return Err(operand
                                .place()
                                .error("only +, -, * and / may stand before this"));
                        }
                    };
                    Ok(all.with(operation, self.term(operand)?))
                },
            )?),
        })
    }
}
