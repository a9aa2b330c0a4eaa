//! Terms in Coq. Each is written twice at once: as arithmetic for the statement, and as the data
//! that family.v unfolds to that arithmetic.

use super::term::{Loop, Members, Operation, Term, Test};
use crate::check::algebra::{Affine, N};
use crate::check::exact::Rational;
use crate::check::language::Comparison;
use crate::render::export::assistant::Assistant::Coq;
use crate::render::export::text::{argument, identifiers};

/// The names that a statement uses while the model's own are in scope.
const USED: [&str; 9] = ["Q", "Z", "In", "True", "true", "negb", "sum", "feasible", "objective"];

/// How loosely a text binds, as in Coq.
const ATOM: u8 = 0;
const APPLICATION: u8 = 10;
const POWER: u8 = 30;
const PRODUCT: u8 = 40;
const SUM: u8 = 50;

pub(super) struct Printed {
    pub(super) text: String,
    /// In brackets, unless it is one word.
    pub(super) data: String,
    level: u8,
}

impl Printed {
    fn new(level: u8, text: String, data: String) -> Self {
        Self { text, data: if data.contains(' ') { format!("({data})") } else { data }, level }
    }

    /// Its text where nothing looser than `level` may stand.
    fn below(&self, level: u8) -> String {
        if self.level <= level { self.text.clone() } else { format!("({})", self.text) }
    }

    fn infix(self, level: u8, [sign, name]: [&str; 2], other: Self) -> Self {
        let text = format!("{} {sign} {}", self.below(level), other.below(level - 1));
        Self::new(level, text, format!("{name} {} {}", self.data, other.data))
    }

    /// An index as an argument, which Coq may not know to be whole.
    fn whole(&self) -> String {
        let is_name = self.level == ATOM && self.text.starts_with(char::is_alphabetic);
        if is_name { self.text.clone() } else { format!("{}%Z", self.below(ATOM)) }
    }
}

pub(super) struct Printer {
    pub(super) parameter: String,
    pub(super) families: Vec<String>,
    /// The length of the key of every unknown.
    pub(super) width: usize,
    /// The loops around what is being written, outermost first.
    loops: Vec<(usize, String)>,
}

impl Printer {
    pub(super) fn new(parameter: &str, families: &[(String, usize)]) -> Self {
        let names = families.iter().map(|(name, _)| name.clone()).chain([parameter.to_owned()]);
        let mut names = identifiers(&Vec::from_iter(names), Coq.keywords().chain(USED));
        let width = 1 + families.iter().map(|(_, count)| *count).max().unwrap_or(0);
        Self {
            parameter: names.pop().unwrap_or_default(),
            families: names,
            width,
            loops: Vec::new(),
        }
    }

    /// Runs `body` inside loops with these symbols and names.
    pub(super) fn inside<'n, T>(
        &mut self,
        loops: impl IntoIterator<Item = (usize, &'n str)>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.loops.len();
        for (symbol, name) in loops {
            let own = self.loops.iter().map(|(_, name)| name).chain(&self.families);
            let mut taken =
                Vec::from_iter(own.chain([&self.parameter]).map(String::as_str).chain(USED));
            Coq.keywords().for_each(|word| taken.push(word));
            let name = identifiers(&[name.to_owned()], taken).remove(0);
            self.loops.push((symbol, name));
        }
        let made = body(self);
        self.loops.truncate(outer);
        made
    }

    pub(super) fn among<T>(&mut self, members: &Members, body: impl FnOnce(&mut Self) -> T) -> T {
        self.inside(members.loops.iter().map(|over| (over.symbol, &*over.name)), body)
    }

    fn symbol(&self, symbol: usize) -> Printed {
        match self.loops.iter().rev().enumerate().find(|(_, (other, _))| *other == symbol) {
            Some((k, (_, name))) => Printed::new(ATOM, name.clone(), format!("Index {k}")),
            None => Printed::new(ATOM, self.parameter.clone(), "TheN".into()),
        }
    }

    /// Its positive parts come first.
    pub(super) fn index(&self, affine: &Affine) -> Printed {
        let literal = |z: &Rational| {
            Printed::new(ATOM, argument(&z.numer()), format!("Literal {}", argument(&z.numer())))
        };
        let part = |symbol: usize| match affine.get(symbol).abs() {
            size if symbol < N => literal(&size),
            size if size == Rational::ONE => self.symbol(symbol),
            size => {
                let Printed { text, data, .. } = self.symbol(symbol);
                Printed::new(PRODUCT, format!("{size} * {text}"), format!("Times {size} {data}"))
            }
        };
        let symbols = |test: fn(&Rational) -> bool| {
            (N..affine.0.len())
                .chain([0])
                .filter(move |&symbol| test(&affine.get(symbol)))
                .map(part)
        };
        if affine.0.len() <= N {
            return literal(&affine.get(0));
        }
        let gains = symbols(Rational::is_positive).reduce(|a, b| a.infix(SUM, ["+", "Plus"], b));
        let gains = gains.unwrap_or_else(|| literal(&Rational::ZERO));
        symbols(Rational::is_negative).fold(gains, |a, b| a.infix(SUM, ["-", "Minus"], b))
    }

    pub(super) fn test(&self, test: &Test) -> Printed {
        match test {
            Test::Compare(a, Comparison::Unequal, b) => self
                .test(&Test::Not(Box::new(Test::Compare(a.clone(), Comparison::Equal, b.clone())))),
            Test::Compare(a, how @ (Comparison::AtLeast | Comparison::Greater), b) => {
                self.test(&Test::Compare(b.clone(), how.reversed(), a.clone()))
            }
            Test::Compare(a, how, b) => {
                let (sign, name) = match how {
                    Comparison::Less => ("<?", "Lt"),
                    Comparison::AtMost => ("<=?", "Le"),
                    _ => ("=?", "Eq"),
                };
                let (a, b) = (self.index(a), self.index(b));
                let text = format!("({} {sign} {})%Z", a.text, b.text);
                Printed::new(ATOM, text, format!("{name} {} {}", a.data, b.data))
            }
            Test::Join(true, parts) => {
                self.test(&parts[0]).infix(PRODUCT, ["&&", "Both"], self.test(&parts[1]))
            }
            Test::Join(false, parts) => {
                self.test(&parts[0]).infix(SUM, ["||", "OneOf"], self.test(&parts[1]))
            }
            Test::Not(inner) => {
                let inner = self.test(inner);
                Printed::new(
                    APPLICATION,
                    format!("negb {}", inner.below(ATOM)),
                    format!("Not {}", inner.data),
                )
            }
        }
    }

    pub(super) fn term(&mut self, term: &Term) -> Printed {
        match term {
            Term::Number(number) if number.is_integer() => {
                let text = argument(&number.numer());
                Printed::new(ATOM, text.clone(), format!("Number {text}"))
            }
            Term::Number(number) => {
                let [above, below] =
                    [number.numer(), number.denom()].map(|z| Term::Number(z.into()));
                self.term(&above.with(Operation::Divide, below))
            }
            Term::Symbol(symbol) => {
                let Printed { text, data, .. } = self.symbol(*symbol);
                Printed::new(ATOM, text, format!("Whole {data}"))
            }
            Term::Unknown(family, indices) => {
                let indices = Vec::from_iter(indices.iter().map(|index| self.index(index)));
                let text = [self.families[*family].clone()]
                    .into_iter()
                    .chain(indices.iter().map(Printed::whole));
                let text = Vec::from_iter(text).join(" ");
                let level = if indices.is_empty() { ATOM } else { APPLICATION };
                let mut key = vec![format!("Literal {family}")];
                key.extend(indices.into_iter().map(|index| index.data));
                key.resize(self.width, "Literal 0".into());
                Printed::new(level, text, format!("Unknown [{}]", key.join("; ")))
            }
            Term::Binary(operation, parts) => {
                let (level, words) = match operation {
                    Operation::Add => (SUM, ["+", "Add"]),
                    Operation::Subtract => (SUM, ["-", "Sub"]),
                    Operation::Multiply => (PRODUCT, ["*", "Mul"]),
                    Operation::Divide => (PRODUCT, ["/", "Div"]),
                };
                self.term(&parts[0]).infix(level, words, self.term(&parts[1]))
            }
            Term::Negated(inner) => {
                let inner = self.term(inner);
                Printed::new(
                    SUM,
                    format!("- {}", inner.below(APPLICATION)),
                    format!("Neg {}", inner.data),
                )
            }
            Term::Power(base, exponent) => {
                let (base, exponent) = (self.term(base), self.index(exponent));
                let text = format!("{} ^ {}", base.below(APPLICATION), exponent.below(ATOM));
                Printed::new(POWER, text, format!("Pow {} {}", base.data, exponent.data))
            }
            Term::Sum(over, body) => self.looping(over, |this, name, [low, high]| {
                let body = this.term(body);
                let text = format!(
                    "sum {} {} (fun {name} => {})",
                    low.below(ATOM),
                    high.below(ATOM),
                    body.text
                );
                Printed::new(
                    APPLICATION,
                    text,
                    format!("Sum {} {} {}", low.data, high.data, body.data),
                )
            }),
            Term::If(test, parts) => {
                let (test, yes, no) = (self.test(test), self.term(&parts[0]), self.term(&parts[1]));
                let text = format!("(if {} then {} else {})", test.text, yes.text, no.text);
                Printed::new(ATOM, text, format!("If {} {} {}", test.data, yes.data, no.data))
            }
        }
    }

    /// Gives `body` the loop's name and its ends.
    fn looping(
        &mut self,
        over: &Loop,
        body: impl FnOnce(&mut Self, &str, [Printed; 2]) -> Printed,
    ) -> Printed {
        let ends = over.ends.each_ref().map(|end| self.index(end));
        self.inside([(over.symbol, &*over.name)], |this| {
            body(this, &this.symbol(over.symbol).text, ends)
        })
    }

    /// That the comparison holds for each value of the loops at which the guard holds.
    pub(super) fn condition(
        &mut self,
        loops: &[Loop],
        guard: Option<&Test>,
        row @ (left, how, right): &(Term, Comparison, Term),
    ) -> Printed {
        if let [over, rest @ ..] = loops {
            return self.looping(over, |this, name, [low, high]| {
                let inner = this.condition(rest, guard, row);
                let text = format!(
                    "forall {name} : Z, ({} <= {name} <= {})%Z -> {}",
                    low.text, high.text, inner.text
                );
                Printed::new(SUM, text, format!("Each {} {} {}", low.data, high.data, inner.data))
            });
        }
        let (left, [sign, name], right) = (self.term(left), relation(*how), self.term(right));
        let (text, data) = (
            format!("{} {sign} {}", left.text, right.text),
            format!("{} {name} {}", left.data, right.data),
        );
        match guard.map(|test| self.test(test)) {
            Some(test) => Printed::new(
                SUM,
                format!("{} = true -> {text}", test.text),
                format!("Row (Some {}) {data}", test.data),
            ),
            None => Printed::new(ATOM, text, format!("Row None {data}")),
        }
    }
}

impl Printed {
    /// A condition as one of several.
    pub(super) fn conjunct(&self) -> String {
        self.below(ATOM)
    }
}

/// Its sign and its name.
pub(super) fn relation(how: Comparison) -> [&'static str; 2] {
    match how {
        Comparison::AtLeast => [">=", "AtLeast"],
        Comparison::AtMost => ["<=", "AtMost"],
        _ => ["==", "Equals"],
    }
}
