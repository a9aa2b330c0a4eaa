//! A model's expressions as mathematics, as their author wrote them.
//!
//! The tree is the checker's own, and brackets follow from it, so what is shown is what was read.

use super::{Inline, Text, math, name, symbol, text};
use crate::check::exact::Rational;
use crate::check::language::expr::syntax::{Form, Operator, Pattern, Relation};
use crate::check::language::{Clause, Expr, Family, Name};

/// Longer clauses do not go under a summation sign, where no line can break.
const SUBSCRIPT: usize = 36;

/// How tightly a formula holds together.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Level {
    #[default]
    Phrase,
    Logic,
    Denial,
    Comparison,
    Sets,
    Sum,
    /// A product with a sign.
    Negative,
    /// A Σ or the like, which takes in all factors to its right.
    Open,
    Quotient,
    Product,
    Power,
    Atom,
}
use Level::*;

type Formula = (Text, Level);

/// Writes expressions, and remembers the names in them.
#[derive(Default)]
pub(super) struct Printer {
    pub(super) mentioned: Vec<Name>,
}

fn words(words: &'static str) -> Text {
    Inline::Words(words).into()
}

pub(super) fn joined(parts: impl IntoIterator<Item = Text>, between: &Text) -> Text {
    parts.into_iter().reduce(|all, next| text![all, between.clone(), next]).unwrap_or_default()
}

fn at_least(least: Level, (formula, level): Formula) -> Text {
    if level >= least { formula } else { text![math("("), formula, math(")")] }
}

/// The first factor of a product, which may have a sign.
fn factor(formula: Formula) -> Text {
    if formula.1 == Negative { formula.0 } else { at_least(Product, formula) }
}

fn range(expr: &Expr) -> Option<[&Expr; 2]> {
    match &expr.form {
        Form::Chain(inner, rest) if rest.is_empty() => range(inner),
        Form::Chain(low, rest) => match &rest[..] {
            [(Operator::Range, high)] => Some([low, high]),
            _ => None,
        },
        _ => None,
    }
}

fn is_each(item: &Expr) -> bool {
    matches!(item.form, Form::Each(..))
}

fn pattern(names: &Pattern) -> Text {
    match names {
        Pattern::Name(name) => symbol(&**name),
        Pattern::Tuple(_, parts) => {
            text![math("("), joined(parts.iter().map(pattern), &math(", ")), math(")")]
        }
    }
}

impl Printer {
    pub(super) fn expression(&mut self, expr: &Expr) -> Text {
        self.formula(expr).0
    }

    /// The body of a definition. A condition gets brackets, to stand after `=`.
    pub(super) fn body(&mut self, expr: &Expr) -> Text {
        let is_plain = matches!(expr.form, Form::If(_) | Form::Let(..));
        self.operand(if is_plain { Phrase } else { Sets }, expr)
    }

    /// `expr` as one side of a comparison.
    fn side(&mut self, expr: &Expr) -> Text {
        self.operand(Sets, expr)
    }

    /// The member of a family of variables.
    pub(super) fn member(&mut self, family: &Family) -> Text {
        let head = symbol(&*family.name);
        match family.indices.is_empty() {
            true => head,
            false => text![head, math("_{"), self.items(&family.indices), math("}")],
        }
    }

    /// The name of a row with its indices: `cover[j]`.
    pub(super) fn label(&mut self, family: &Family) -> Text {
        name(&*family.name).then(self.within("[", &family.indices, "]").0)
    }

    /// `1 ≤ i ≤ n, j ∈ S with i ≠ j`.
    pub(super) fn clauses(&mut self, clauses: &[Clause]) -> Text {
        let mut all = Text::default();
        for clause in clauses {
            let next = match clause {
                Clause::For(names, source) => match range(source) {
                    Some([low, high]) => {
                        let sign = || math(" ≤ ");
                        text![self.side(low), sign(), pattern(names), sign(), self.side(high)]
                    }
                    None => text![pattern(names), math(" ∈ "), self.side(source)],
                },
                Clause::Let(names, value) => text![pattern(names), math(" = "), self.side(value)],
                Clause::Where(condition) => self.operand(Logic, condition),
            };
            all = match clause {
                _ if all.inlines.is_empty() => next,
                Clause::Where(_) => text![all, words(" with "), next],
                _ => text![all, words(", "), next],
            };
        }
        all
    }

    fn operand(&mut self, least: Level, expr: &Expr) -> Text {
        at_least(least, self.formula(expr))
    }

    fn items(&mut self, items: &[Expr]) -> Text {
        let least = if items.len() > 1 { Logic } else { Phrase };
        joined(items.iter().map(|item| self.operand(least, item)), &math(", "))
    }

    fn within(&mut self, open: &'static str, items: &[Expr], close: &'static str) -> Formula {
        (text![math(open), self.items(items), math(close)], Atom)
    }

    fn formula(&mut self, expr: &Expr) -> Formula {
        match &expr.form {
            Form::Number(number, _) => {
                (number.into(), if number.is_integer() { Atom } else { Product })
            }
            Form::Word(word) => (Inline::Symbol(format!("“{word}”")).into(), Atom),
            Form::Name(name) => (self.name(*name), Atom),
            Form::Call(name, arguments) => {
                (self.name(*name).then(self.within("(", arguments, ")").0), Atom)
            }
            Form::Builtin(name, arguments) => self.builtin(name, arguments),
            Form::Let(clauses, body) => {
                let (clauses, body) = (self.clauses(clauses), self.expression(body));
                (text![words("let "), clauses, words(" in "), body], Phrase)
            }
            Form::Index(base, indices) => {
                let (open, close) =
                    if matches!(base.form, Form::Name(_)) { ("_{", "}") } else { ("[", "]") };
                (self.operand(Atom, base).then(self.within(open, indices, close).0), Atom)
            }
            Form::Negate(inner) => {
                let inner = self.formula(inner);
                let level = if inner.1 >= Product { Negative } else { Sum };
                (text![math("−"), at_least(Open, inner)], level)
            }
            Form::Not(inner) => (text![words("not "), self.operand(Atom, inner)], Denial),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::Compare(first, rest) => {
                let mut all = self.side(first);
                for (relation, side) in rest {
                    let sign = match relation {
                        Relation::In => "∈",
                        Relation::NotIn => "∉",
                        Relation::Subset => "⊆",
                        Relation::Arrow => "≥",
                        Relation::Order(comparison) => comparison.symbol(),
                    };
                    all = text![all, math(" "), math(sign), math(" "), self.side(side)];
                }
                (all, Comparison)
            }
            Form::If(parts) => {
                let [condition, then] = [0, 1].map(|k| self.operand(Logic, &parts[k]));
                let is_next_case = matches!(parts[2].form, Form::If(_));
                let otherwise = self.operand(if is_next_case { Phrase } else { Logic }, &parts[2]);
                let head = text![words("if "), condition, words(" then "), then];
                (text![head, words(" else "), otherwise], Phrase)
            }
            Form::List(items) => self.within("[", items, "]"),
            Form::Set(items) => self.set(items),
            Form::Each(body, clauses) => {
                (text![self.operand(Logic, body), words(" for "), self.clauses(clauses)], Phrase)
            }
        }
    }

    fn name(&mut self, name: Name) -> Text {
        self.mentioned.push(name);
        symbol(&*name)
    }

    fn set(&mut self, items: &[Expr]) -> Formula {
        match items {
            [] => (math("∅"), Atom),
            [Expr { form: Form::Each(body, clauses), .. }] => {
                let (body, clauses) = (self.operand(Logic, body), self.clauses(clauses));
                (text![math("\\{"), body, math(" : "), clauses, math("\\}")], Atom)
            }
            _ if items.iter().any(is_each) => {
                let parts = items.chunk_by(|a, b| !is_each(a) && !is_each(b));
                (joined(parts.map(|part| self.set(part).0), &math(" ∪ ")), Sets)
            }
            _ => self.within("\\{", items, "\\}"),
        }
    }

    fn builtin(&mut self, name: &'static str, arguments: &[Expr]) -> Formula {
        if let [Expr { form: Form::Each(body, clauses), .. }] = arguments {
            match name {
                "set" => return self.set(arguments),
                "all" | "any" => {
                    let quantifier = words(if name == "all" { " for all " } else { " for some " });
                    return (
                        text![self.operand(Denial, body), quantifier, self.clauses(clauses)],
                        Phrase,
                    );
                }
                "sum" | "prod" | "min" | "max" => {
                    let limits = self.limits(clauses);
                    if limits.inlines.len() <= SUBSCRIPT {
                        let sign = [("sum", "Σ"), ("prod", "∏")].into_iter().find(|s| s.0 == name);
                        let sign = math(sign.map_or(name, |sign| sign.1));
                        return (text![sign, limits, math(" "), self.operand(Open, body)], Open);
                    }
                }
                _ => {}
            }
        } else {
            match (name, arguments) {
                ("!" | "factorial", [only]) => {
                    return (self.operand(Atom, only).then(math("!")), Power);
                }
                ("abs" | "size", [_]) => return self.within("|", arguments, "|"),
                ("floor", [_]) => return self.within("⌊", arguments, "⌋"),
                ("ceil", [_]) => return self.within("⌈", arguments, "⌉"),
                ("all" | "any", [_, _, ..]) if !arguments.iter().any(is_each) => {
                    let parts = arguments.iter().map(|part| self.operand(Denial, part));
                    return (
                        joined(parts, &words(if name == "all" { " and " } else { " or " })),
                        Logic,
                    );
                }
                ("set", [_, _, ..]) => return self.set(arguments),
                _ => {}
            }
        }
        (words(name).then(self.within("(", arguments, ")").0), Atom)
    }

    /// The scripts of a Σ.
    fn limits(&mut self, clauses: &[Clause]) -> Text {
        if let [Clause::For(index, source)] = clauses
            && let Some([low, high]) = range(source)
        {
            let below = text![math("_{"), pattern(index), math(" = "), self.side(low), math("}")];
            return text![below, math("^{"), self.side(high), math("}")];
        }
        text![math("_{"), self.clauses(clauses), math("}")]
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Formula {
        // `a implies b` is read as `not a or b`, with a `not` that has no place of its own.
        if let (Form::Not(premise), [(Operator::Or, conclusion)]) = (&first.form, rest)
            && first.place == premise.place
        {
            let [premise, conclusion] = [&**premise, conclusion].map(|e| self.operand(Logic, e));
            return (text![premise, words(" implies "), conclusion], Phrase);
        }
        if let (Form::Number(top, _), [(Operator::Divide, bottom), others @ ..]) =
            (&first.form, rest)
            && let Form::Number(bottom, _) = &bottom.form
            && !bottom.is_zero()
        {
            let fraction: Rational = top * bottom.recip();
            return self.apply((fraction.into(), Product), others);
        }
        let first = self.formula(first);
        self.apply(first, rest)
    }

    /// Applies operators from the left.
    fn apply(&mut self, mut left: Formula, rest: &[(Operator, Expr)]) -> Formula {
        use Operator::*;
        let mut last = None;
        for (operator, expr) in rest {
            let (right, is_again) =
                (self.formula(expr), last.replace(*operator) == Some(*operator));
            let mut infix = |sign: Text, [before, after]: [Level; 2], level: Level| {
                let is_run = is_again && !matches!(operator, Modulo | Range);
                let left = at_least(if is_run { level } else { before }, std::mem::take(&mut left));
                (text![left, sign, at_least(after, right.clone())], level)
            };
            left = match operator {
                Or => infix(words(" or "), [Denial; 2], Logic),
                And => infix(words(" and "), [Denial; 2], Logic),
                Union => infix(math(" ∪ "), [Sum; 2], Sets),
                Intersect => infix(math(" ∩ "), [Sum; 2], Sets),
                Without => infix(math(" ∖ "), [Sum; 2], Sets),
                Modulo => infix(words(" mod "), [Level::Power; 2], Sets),
                Add => infix(math(" + "), [Sum, Open], Sum),
                Subtract => infix(math(" − "), [Sum, Open], Sum),
                Range => {
                    (text![math("\\{"), infix(math(", …, "), [Sum; 2], Sum).0, math("\\}")], Atom)
                }
                Operator::Quotient => (
                    text![
                        math("⌊"),
                        infix(math("/"), [Product, Level::Power], Product).0,
                        math("⌋")
                    ],
                    Atom,
                ),
                Divide => {
                    let is_fraction =
                        matches!(&left.0.inlines[..], [Inline::Number(x)] if !x.is_integer());
                    let level = if left.1 == Negative { Sum } else { Level::Quotient };
                    let left = if is_fraction { at_least(Atom, left) } else { factor(left) };
                    (text![left, math("/"), at_least(Level::Power, right)], level)
                }
                Multiply | Abut => {
                    let level = match (left.1, right.1) {
                        (Negative, Open) => Sum,
                        (Negative, _) => Negative,
                        (_, Open) => Open,
                        _ => Product,
                    };
                    let right = if right.1 == Open { right.0 } else { at_least(Product, right) };
                    let is_digit = matches!(right.inlines[0], Inline::Number(_));
                    let sign = math(if is_digit { " · " } else { " " });
                    (text![factor(left), sign, right], level)
                }
                Operator::Power => {
                    (text![at_least(Atom, left), math("^{"), right.0, math("}")], Level::Power)
                }
            };
        }
        left
    }
}
