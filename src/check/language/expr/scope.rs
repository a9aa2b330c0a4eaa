//! The names of a model, and the ways in which a kind reads its expressions.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::eval::{EMPTY, Evaluated, at};
use super::logic::Maxima;
use super::name::Name;
use super::operator::{Budget, KEPT};
use super::parse::Parser;
use super::sorts::Sorts;
use super::syntax::{Expr, Family, Form};
use super::token::{self, tokens};
use super::value::{Linear, Value, indexed};
use super::{builtin, spelling};
use crate::check::Named;
use crate::check::exact::Rational;
use crate::check::language::{Diagnostic, Doubts, Fields, Node, Place, Shared};

/// A model's parameters, definitions, data and unknowns.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub(crate) globals: FxHashMap<Name, Global>,
    /// The words in the data, which may be written without quotes.
    pub(super) labels: FxHashMap<Arc<str>, Place>,
    /// Those of [`builtin::YIELDING`] that the model has taken for itself.
    pub(super) taken: FxHashSet<Name>,
    pub(super) sorts: Sorts,
    /// The parameters, definitions and data that no expression so far has mentioned.
    pub(super) unmentioned: RefCell<FxHashMap<Name, Place>>,
    /// The unknowns that have been evaluated.
    pub(super) used: FxHashSet<usize>,
    pub(crate) doubts: Doubts,
    pub(super) locals: Vec<(Name, Value)>,
    /// Where the locals of the current call begin.
    pub(super) frame: usize,
    pub(super) results: FxHashMap<(Name, Vec<Value>), Value>,
    /// The lists and sets among the results.
    pub(super) collections: FxHashSet<Value>,
    /// The size of the results.
    pub(super) remembered: u64,
    pub(super) budget: Budget,
    pub(super) depth: usize,
    /// Present while conditions may depend on unknowns.
    pub(super) maxima: Option<Maxima>,
}

#[derive(Clone)]
pub(crate) enum Global {
    Constant(Value),
    Defined(Arc<Definition>),
    /// The index of each member of a family. A plain unknown is the member without indices.
    Unknowns(FxHashMap<Vec<Value>, usize>),
    /// With the number of its arguments.
    Position(usize),
}

pub(crate) struct Definition {
    pub(crate) parameters: Vec<Name>,
    pub(crate) body: Expr,
    /// The body as it was typed.
    pub(crate) text: String,
}

/// One member of a [`Family`].
pub(crate) struct Member<'f> {
    family: &'f Family,
    pub(crate) indices: Vec<Value>,
    /// Such as `x[1,2]`.
    pub(crate) name: String,
}

impl Scope {
    /// Reads `data`, `params` and `define`, whose entries may use one another in any order.
    /// Also returns the parameters' values, after `overrides`.
    pub(in crate::check::language) fn new(
        fields: &Fields,
        Shared { params, defined, data }: &Shared,
        overrides: &[(String, String)],
    ) -> Evaluated<(Self, Named<Rational>)> {
        let (mut scope, positions) = (Self::default(), fields.entries("positions")?);
        let shared =
            [params, defined, data].into_iter().flatten().flat_map(|(key, node)| [key, &**node]);
        fields
            .formal()
            .chain(shared)
            // No model of format 1 has positions.
            .filter(|_| positions.is_empty())
            .for_each(|node| node.visit(&mut |text| scope.note_taken(text)));
        // The variables of a file are declared only after the definitions are read.
        for (_, node) in defined.iter().filter(|_| fields.get("file").is_some()) {
            node.visit(&mut |text| {
                text.split(|c: char| !c.is_alphanumeric())
                    .filter(|word| word.ends_with("implies"))
                    .for_each(|_| scope.note_taken("implies"))
            });
        }
        let names = params.iter().map(|(key, _)| key.text()).collect::<Evaluated<Vec<_>>>()?;
        if let Some((name, _)) = overrides.iter().find(|(name, _)| !names.contains(&&**name)) {
            let unknown = Place::NOWHERE.error(format!("the model has no parameter `{name}`"));
            return Err(unknown.suggest(name, names));
        }
        for (key, node) in data {
            let (family, value) = (scope.family(key)?, scope.datum(node)?);
            if !family.indices.is_empty() {
                return Err(key.error("data has a plain name"));
            }
            scope.add(key, family.name, Global::Constant(value))?;
        }
        // Every name goes in before any body is parsed, since the parser asks for functions.
        positions.iter().try_for_each(|(key, _)| scope.declare_position(key))?;
        let define = |parameters, body, text| {
            Global::Defined(Arc::new(Definition { parameters, body, text }))
        };
        for (key, _) in params.iter().chain(defined) {
            let (name, parameters) = scope.signature(key)?;
            if parameters.is_empty() && scope.labels.contains_key(&*name) {
                return Err(
                    key.error(format!("`{name}` is also a label in the data: rename one of them"))
                );
            }
            let blank = Expr { place: key.place(), form: Form::List(Vec::new()) };
            scope.add(key, name, define(parameters, blank, String::new()))?;
        }
        for (key, node) in params.iter().chain(defined) {
            let (name, parameters) = scope.signature(key)?;
            // A definition is not used by mentioning itself.
            let mut bound = [&parameters[..], std::slice::from_ref(&name)].concat();
            let written = Parser::read(&scope, node, Parser::expression);
            written.iter().for_each(|body| scope.mention(body, &mut bound));
            let (body, text) = match overrides.iter().rfind(|(other, _)| key.text() == Ok(other)) {
                Some((_, text)) => {
                    let within = |error: Diagnostic| error.within(format_args!("-p {name}={text}"));
                    (scope.parse(&Node::detached(text)).map_err(within)?, text.clone())
                }
                None => (written?, node.expression()?.into_owned()),
            };
            scope.globals.insert(name, define(parameters, body, text));
        }
        let unmentioned = scope.unmentioned.take();
        let value = |(key, _): &(Node, _)| {
            let name = key.text()?;
            let number =
                scope.number(key).map_err(|e| e.within(format_args!("parameter `{name}`")))?;
            Ok((name.to_owned(), number))
        };
        let values = params.iter().map(value).collect::<Evaluated<_>>()?;
        scope.unmentioned.replace(unmentioned);
        Ok((scope, values))
    }

    /// A word that no bracket follows is not being called, so it may be a name that is declared.
    /// So may an `implies` that stands where names are declared, and no operator can.
    fn note_taken(&mut self, mut text: &str) {
        let mut previous = "";
        while let Some(start) = text.find(|c: char| c.is_alphabetic() || c == '_') {
            let (before, word) = (text[..start].trim(), token::name(&text[start..]));
            text = &text[start + word.len()..];
            let opens = ["", "for", "let"].iter().any(|other| other.eq_ignore_ascii_case(previous));
            if word.eq_ignore_ascii_case("implies")
                && (before.ends_with(['(', ',']) || before.is_empty() && opens)
            {
                self.taken.insert(Name::new(word));
            }
            previous = word;
            let yields = builtin::YIELDING.iter().any(|name| name.eq_ignore_ascii_case(word));
            if yields && !text.trim_start().starts_with('(') {
                self.taken.insert(Name::new(word));
            }
        }
    }

    pub(super) fn add(&mut self, key: &Node, name: Name, global: Global) -> Evaluated<()> {
        // A file that several models include may hold more than each of them needs.
        if key.place().is_in_the_model() {
            self.unmentioned.get_mut().insert(name, key.place());
        }
        match self.globals.insert(name, global) {
            Some(_) => Err(key.error(format!("`{name}` is declared twice"))),
            None => Ok(()),
        }
    }

    pub(crate) fn declares(&self, name: &str) -> bool {
        self.global(name).is_some()
    }

    pub(super) fn global(&self, name: &str) -> Option<&Global> {
        self.globals.get(&Name::find(name)?)
    }

    /// Whether an expression has been evaluated that holds the unknown numbered `index`.
    pub(crate) fn has_used(&self, index: usize) -> bool {
        self.used.contains(&index)
    }

    /// The warnings, once the whole model has been read.
    pub(crate) fn into_warnings(self) -> Vec<Diagnostic> {
        let mut labels: Vec<_> = self.labels.iter().map(|(word, at)| (&**word, *at)).collect();
        labels.sort_unstable_by_key(|(_, place)| *place);
        self.review_labels(labels.into_iter());
        for (name, place) in self.unmentioned.into_inner() {
            self.doubts.raise(place, "unused", |_| place.error(format!("nothing uses `{name}`")));
        }
        self.doubts.into_warnings()
    }

    /// Only what the parser needs, and the definitions: none of what evaluation has piled up.
    pub(crate) fn outline(&self) -> Self {
        let bare = |(name, global): (&Name, &Global)| match global {
            Global::Unknowns(_) => (*name, Global::Unknowns(FxHashMap::default())),
            other => (*name, other.clone()),
        };
        let globals = self.globals.iter().map(bare).collect();
        Self { globals, taken: self.taken.clone(), ..Self::default() }
    }

    pub(super) fn is_function(&self, name: Name) -> bool {
        match self.globals.get(&name) {
            Some(Global::Defined(definition)) => !definition.parameters.is_empty(),
            Some(Global::Position(_)) => true,
            _ => self.built_in(name).is_some(),
        }
    }

    pub(super) fn built_in(&self, name: Name) -> Option<&'static str> {
        let is_free = !self.globals.contains_key(&name) && !self.taken.contains(&name);
        let mut all = builtin::NAMES.into_iter().chain(builtin::YIELDING);
        all.find(|builtin| is_free && builtin.eq_ignore_ascii_case(&name))
    }

    /// Parses an expression, to be evaluated once or many times.
    pub(crate) fn parse(&self, node: &Node) -> Evaluated<Expr> {
        Parser::read(self, node, Parser::expression).inspect(|e| self.mention(e, &mut Vec::new()))
    }

    /// Parses what is evaluated for each member of `family`.
    pub(crate) fn parse_under(&self, family: &Family, node: &Node) -> Evaluated<Expr> {
        let body = Parser::read(self, node, Parser::expression)?;
        self.mention_under(&family.clauses, &[&body], &mut Vec::new());
        Ok(body)
    }

    /// Looks for a dropped comma in a list of numbers. In a list of one, as in `[a b]` or `[a -b]`,
    /// it is refused.
    pub(crate) fn require_commas(&self, list: &Node) -> Evaluated<()> {
        let entries = list.list().unwrap_or_default();
        for entry in entries.iter().filter(|entry| entry.text().is_ok_and(|t| t.contains(' '))) {
            let Ok(lexemes) = tokens(entry.text()?, entry.place(), &self.doubts) else { continue };
            let lexemes = &lexemes[..lexemes.len() - 1];
            match spelling::gap(lexemes, true) {
                Some(place) if entries.len() == 1 => return Err(place.error(spelling::COMMAS)),
                _ => spelling::entry(&self.doubts, lexemes),
            }
        }
        Ok(())
    }

    pub(crate) fn value(&mut self, node: &Node) -> Evaluated {
        self.eval(&self.parse(node)?)
    }

    /// A constant such as `0.1`, `1/3` or `M/16`.
    pub(crate) fn number(&mut self, node: &Node) -> Evaluated<Rational> {
        let literal = node.text()?.parse::<i64>().map(Rational::from);
        literal.or_else(|_| at(node.place(), self.value(node)?.number().cloned()))
    }

    /// A whole number within `range`. `what` names it in the error.
    pub(crate) fn integer<T>(
        &mut self,
        node: &Node,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Evaluated<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = self.number(node)?;
        let integer = number.to_i64().and_then(|n| T::try_from(n).ok());
        integer.filter(|n| range.contains(n)).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            node.error(format!("{what} must be a whole number from {low} to {high}, not {number}"))
        })
    }

    pub(crate) fn linear(&mut self, expr: &Expr) -> Evaluated<Linear> {
        let linear = self.collected(expr)?;
        Ok(match &mut self.maxima {
            Some(maxima) => maxima.declared(linear),
            None => linear,
        })
    }

    pub(super) fn collected(&mut self, expr: &Expr) -> Evaluated<Linear> {
        let value = self.apart(|scope| scope.eval(expr))?;
        at(expr.place, self.budget.spend(value.size() * 4 * KEPT))?;
        let Linear { terms: mut scattered, constant } = at(expr.place, value.into_linear())?;
        // Adding up the terms of one unknown can make a long number, so it is paid for here.
        scattered.sort_by_key(|(unknown, _)| *unknown);
        let mut terms: Vec<(usize, Rational)> = Vec::with_capacity(scattered.len());
        for (unknown, coefficient) in scattered {
            match terms.last_mut() {
                Some((last, sum)) if *last == unknown => {
                    *sum = at(expr.place, self.budget.paid(&*sum + coefficient))?
                }
                _ => terms.push((unknown, coefficient)),
            }
        }
        Ok(Linear { terms, constant })
    }

    /// Runs `body` with more local names, such as the coordinates in a rule.
    pub(crate) fn with<T>(
        &mut self,
        bindings: impl IntoIterator<Item = (Name, Value)>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.locals.len();
        self.locals.extend(bindings);
        let result = body(self);
        self.locals.truncate(outer);
        result
    }

    /// Parses `x`, or `x[i, j] for …`.
    pub(crate) fn family(&self, node: &Node) -> Evaluated<Family> {
        let family = Parser::read(self, node, Parser::family)?;
        let indices: Vec<_> = family.indices.iter().collect();
        self.mention_under(&family.clauses, &indices, &mut Vec::new());
        Ok(family)
    }

    /// Runs `body` for each member of `family`, with the names of its `for` bound.
    pub(crate) fn expand(
        &mut self,
        family: &Family,
        mut body: impl FnMut(&mut Self, Member) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let mut is_empty = true;
        self.each(&family.clauses, &mut |scope| {
            is_empty = false;
            let indices = scope.constants(&family.indices)?;
            let name = indexed(&family.name, &indices);
            at(family.place, scope.budget.spend(4 * KEPT + name.len() as u64 / 4))?;
            body(scope, Member { family, indices, name })
        })?;
        if is_empty {
            self.doubts.raise(family.place, "empty", |_| {
                let cause = format!("the family `{}` has no member", family.name);
                family.place.error(cause).help(EMPTY)
            });
        }
        Ok(())
    }

    /// Makes `member` the unknown numbered `index`.
    pub(crate) fn declare(&mut self, member: &Member, index: usize) -> Evaluated<()> {
        let Family { place, name, .. } = member.family;
        let global = self.globals.entry(*name);
        let fresh = match global.or_insert_with(|| Global::Unknowns(FxHashMap::default())) {
            Global::Unknowns(members) => members.insert(member.indices.clone(), index).is_none(),
            _ => false,
        };
        if fresh {
            Ok(())
        } else {
            Err(place.error(format!("`{}` is declared twice", member.name)))
        }
    }

    /// Makes `name` the unknown numbered `index`, whatever it meant before.
    pub(crate) fn declare_plain(&mut self, name: &str, index: usize) {
        let members = [(Vec::new(), index)].into_iter().collect();
        self.globals.insert(Name::new(name), Global::Unknowns(members));
        self.results.clear();
    }
}
