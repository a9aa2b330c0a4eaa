//! The expression language in Coq. Each operator and built-in function is one of `language.v`.
//!
//! Where an expression is an error, those functions give some value. The checker has met no error
//! at the positions of the certificate.

use std::collections::{HashMap, HashSet};
use std::sync::PoisonError;

use super::super::{Coq, quoted};
use crate::check::exact::Rational;
use crate::check::kinds::game::OwnGame;
use crate::check::language::expr::scope::{Definition, Global};
use crate::check::language::expr::syntax::{Form, Operator, Pattern, Relation};
use crate::check::language::{Clause, Comparison, Expr, Name, Scope, Value, canonical};
use crate::render::export::text::{identifiers, wrap};

/// Coq code, or what has no translation.
pub(super) type Translated<T = String> = Result<T, String>;

/// The paragraphs of `language.v` that `code` needs.
pub(super) fn library(code: &[String]) -> Vec<String> {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '\'')
    }
    let is_code = |line: &&str| !line.trim_start().starts_with("(*");
    let mut used: HashSet<_> =
        code.iter().flat_map(|text| text.lines()).filter(is_code).flat_map(words).collect();
    let mut needed = Vec::new();
    for paragraph in include_str!("language.v").rsplit("\n\n") {
        let heads = paragraph.lines().filter(|line| line.starts_with(['D', 'F']));
        if heads.filter_map(|line| line.split(' ').nth(1)).any(|name| used.contains(name)) {
            used.extend(paragraph.lines().filter(is_code).flat_map(words));
            needed.insert(0, paragraph.to_owned());
        }
    }
    needed
}

pub(super) fn fraction(number: &Rational) -> String {
    number.to_string().replace('/', " # ")
}

/// `code` in brackets, unless it is one word.
pub(super) fn atom(code: String) -> String {
    if code.contains([' ', '-']) { format!("({code})") } else { code }
}

/// `code` on lines of a readable length. A string is never broken.
pub(super) fn filled(indent: &str, code: &str) -> String {
    let mut is_in_string = false;
    let pieces = code.split(|c| {
        is_in_string ^= c == '"';
        c == ' ' && !is_in_string
    });
    wrap(indent, indent, pieces).trim_start().to_owned()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join("; "))
}

/// Positions are ordered by their names, so their numbers are too.
pub(super) fn rule_number(game: &OwnGame, name: Name) -> usize {
    game.rules.iter().filter(|rule| rule.name < name).count()
}

pub(super) fn literal(game: &OwnGame, value: &Value) -> String {
    let all = |values: &[Value]| list(values.iter().map(|value| literal(game, value)));
    match value {
        Value::Number(number) if number.is_integer() => number.to_string(),
        Value::Number(number) => format!("Number ({})", fraction(number)),
        Value::Truth(truth) => format!("Truth {truth}"),
        Value::Word(word) => format!("Label {}", quoted(word)),
        Value::List(items) => format!("Tuple {}", all(items.values())),
        Value::Set(items) => format!("Collection {}", all(items.values())),
        Value::Table(keys, entries) => {
            format!("Table {} {}", all(keys.values()), all(entries.values()))
        }
        Value::Position(name, items) => {
            format!("Position {} {}", rule_number(game, *name), all(items.values()))
        }
        Value::Linear(_) | Value::Formula(_) => unreachable!("a game has no variables"),
    }
}

pub(super) struct Translator<'g> {
    game: &'g OwnGame,
    scope: Scope,
    /// Each after those that it uses.
    pub(super) definitions: Vec<String>,
    defined: HashSet<Name>,
    /// The definitions under way, each with whether it has called itself.
    open: Vec<(Name, bool)>,
    locals: Vec<Name>,
    /// The index of the outermost local that has been read.
    outermost: usize,
    identifiers: HashMap<Name, String>,
}

impl<'g> Translator<'g> {
    pub(super) fn new(game: &'g OwnGame) -> Self {
        let scope = game.scope.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let (definitions, defined, open, locals, identifiers) = Default::default();
        Self { game, scope, definitions, defined, open, locals, outermost: 0, identifiers }
    }

    /// No name of Coq's or of ours ends in the `mark`.
    fn identifier(&mut self, name: Name, mark: char) -> String {
        if !self.identifiers.contains_key(&name) {
            let taken = self.identifiers.values().map(String::as_str);
            let fresh = identifiers(&[name.to_string()], taken).concat();
            self.identifiers.insert(name, fresh);
        }
        format!("{}{mark}", self.identifiers[&name])
    }

    fn bind(&mut self, name: Name) -> String {
        self.locals.push(name);
        self.identifier(name, '\'')
    }

    /// The identifiers of `parameters`, and a `body` that sees no other locals.
    pub(super) fn function(
        &mut self,
        parameters: &[Name],
        body: impl FnOnce(&mut Self) -> Translated,
    ) -> Translated<(Vec<String>, String)> {
        let (locals, outermost) = (std::mem::take(&mut self.locals), self.outermost);
        let mut names = Vec::from_iter(parameters.iter().map(|&name| self.bind(name)));
        // Of two parameters with one name, the later counts.
        for (index, name) in parameters.iter().enumerate() {
            if parameters[index + 1..].contains(name) {
                names[index] = "_".to_owned();
            }
        }
        let body = body(self);
        (self.locals, self.outermost) = (locals, outermost);
        Ok((names, body?))
    }

    /// The `let`s that take `source` apart.
    fn pattern(&mut self, pattern: &Pattern, source: String) -> String {
        match pattern {
            Pattern::Name(name) => format!("let {} := {source} in ", self.bind(*name)),
            Pattern::Tuple(_, parts) => {
                let part =
                    |(i, part)| self.pattern(part, format!("part {} {i}", atom(source.clone())));
                parts.iter().enumerate().map(part).collect()
            }
        }
    }

    /// A list that joins what `body` gives for each binding that `clauses` allow. If they are all
    /// `let`s, it is the `body` itself, which then need be no list.
    pub(super) fn each(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Translated,
    ) -> Translated {
        let Some((first, rest)) = clauses.split_first() else { return body(self) };
        let outer = self.locals.len();
        let (before, after) = match first {
            Clause::Where(condition) => {
                (format!("if {} then ", self.condition(condition)?), " else []")
            }
            Clause::Let(pattern, source) => {
                let source = self.value(source)?;
                match pattern {
                    Pattern::Name(_) => (self.pattern(pattern, source), ""),
                    _ => (
                        format!("let item := {source} in {}", self.pattern(pattern, "item".into())),
                        "",
                    ),
                }
            }
            Clause::For(pattern, source) => {
                let source = self.argument(source)?;
                let head = match pattern {
                    Pattern::Name(name) => format!("{} => ", self.bind(*name)),
                    _ => format!("item => {}", self.pattern(pattern, "item".into())),
                };
                (format!("each {source} (fun {head}"), ")")
            }
        };
        let inner = self.each(rest, body)?;
        self.locals.truncate(outer);
        Ok(before + &inner + after)
    }

    /// A list of the values of `items`, where an item with `for` gives one for each binding.
    fn items(&mut self, items: &[Expr]) -> Translated {
        let is_plain = |item: &Expr| !matches!(item.form, Form::Each(..));
        let runs =
            items.chunk_by(|a, b| is_plain(a) && is_plain(b)).map(|run| match &run[0].form {
                Form::Each(body, clauses) => {
                    self.each(clauses, &mut |own| Ok(list([own.value(body)?]))).map(atom)
                }
                _ => run
                    .iter()
                    .map(|item| self.value(item))
                    .collect::<Translated<Vec<_>>>()
                    .map(list),
            });
        Ok(match &runs.collect::<Translated<Vec<_>>>()?[..] {
            [] => "[]".to_owned(),
            [only] => only.clone(),
            runs => format!("({})", runs.join(" ++ ")),
        })
    }

    fn argument(&mut self, expr: &Expr) -> Translated {
        self.value(expr).map(atom)
    }

    fn applied(&mut self, function: String, arguments: &[Expr]) -> Translated {
        arguments.iter().try_fold(function, |code, next| Ok(code + " " + &self.argument(next)?))
    }

    /// A constant. A label that needs an escape would lose its place in the order of labels.
    fn constant(&self, value: &Value) -> Translated {
        let code = literal(self.game, value);
        if code.contains('\\') { Err("a label that is not plain ASCII".into()) } else { Ok(code) }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Translated {
        Ok(match &expr.form {
            Form::Number(number, _) => self.constant(&number.clone().into())?,
            Form::Word(word) => self.constant(&Value::Word(word.clone()))?,
            Form::Name(name) => match self.locals.iter().rposition(|local| local == name) {
                Some(index) => {
                    self.outermost = self.outermost.min(index);
                    self.identifier(*name, '\'')
                }
                None if self.scope.globals.contains_key(name) => self.call(*name, &[])?,
                None => self.evaluated(expr, name)?,
            },
            Form::Call(name, arguments) => self.call(*name, arguments)?,
            Form::Builtin(name, arguments) => self.builtin(expr, name, arguments)?,
            Form::Let(lets, body) => self.each(lets, &mut |own| own.value(body))?,
            Form::Index(base, indices) => {
                let base = self.value(base)?;
                let entry = |code, index| -> Translated {
                    Ok(format!("entry {} {}", atom(code), self.argument(index)?))
                };
                indices.iter().try_fold(base, entry)?
            }
            Form::Negate(inner) => format!("minus 0 {}", self.argument(inner)?),
            Form::Chain(_, rest) if is_logical(rest) => {
                format!("Truth {}", atom(self.condition(expr)?))
            }
            Form::Not(_) | Form::Compare(..) => format!("Truth {}", atom(self.condition(expr)?)),
            Form::Chain(first, rest) => {
                let mut code = self.value(first)?;
                for (operator, operand) in rest {
                    code = format!(
                        "{} {} {}",
                        function_of(*operator),
                        atom(code),
                        self.argument(operand)?
                    );
                }
                code
            }
            Form::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let (condition, then) = (self.condition(condition)?, self.value(then)?);
                format!("if {condition} then {then} else {}", self.value(otherwise)?)
            }
            Form::List(items) => format!("Tuple {}", self.items(items)?),
            Form::Set(items) => format!("set_of {}", self.items(items)?),
            Form::Each(..) => return Err("a `for` among the arguments of a function".into()),
        })
    }

    /// A `bool`. As in the model, it is worked out only until the answer is known.
    pub(super) fn condition(&mut self, expr: &Expr) -> Translated {
        let joined = |parts: Vec<String>, by| match &parts[..] {
            [only] => only.clone(),
            _ => Vec::from_iter(parts.into_iter().map(atom)).join(by),
        };
        Ok(match &expr.form {
            Form::Not(inner) => format!("negb {}", atom(self.condition(inner)?)),
            Form::Chain(only, rest) if rest.is_empty() => self.condition(only)?,
            Form::Chain(first, rest) if is_logical(rest) => {
                let operands =
                    [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand));
                let parts =
                    operands.map(|operand| self.condition(operand)).collect::<Translated<_>>()?;
                joined(parts, if rest[0].0 == Operator::And { " &&& " } else { " ||| " })
            }
            Form::Compare(first, rest) => {
                let (mut left, mut parts) = (self.argument(first)?, Vec::new());
                for (relation, operand) in rest {
                    let right = self.argument(operand)?;
                    parts.push(related(&left, *relation, &right));
                    left = right;
                }
                joined(parts, " &&& ")
            }
            _ => format!("holds {}", self.argument(expr)?),
        })
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) -> Translated {
        let mut function = self.identifier(name, '_');
        match self.scope.globals.get(&name).cloned() {
            Some(Global::Position(_)) => {
                return Ok(format!(
                    "Position {} {}",
                    rule_number(self.game, name),
                    self.items(arguments)?
                ));
            }
            Some(Global::Constant(value)) if self.defined.insert(name) => {
                self.definitions
                    .push(Coq.define(&function, &filled("  ", &self.constant(&value)?)));
            }
            Some(Global::Defined(definition)) => {
                if definition.parameters.len() != arguments.len() {
                    return Err(format!("a call of `{name}` with a `for` or too few arguments"));
                }
                match self.open.iter().position(|(other, _)| *other == name) {
                    Some(index) if index + 1 == self.open.len() => {
                        self.open[index].1 = true;
                        function += " depth";
                    }
                    Some(_) => {
                        return Err(format!(
                            "`{name}`, which calls itself through another definition"
                        ));
                    }
                    None if self.defined.insert(name) => self.define(name, &definition)?,
                    None => {}
                }
            }
            _ => {}
        }
        self.applied(function, arguments)
    }

    fn define(
        &mut self,
        name: Name,
        Definition { parameters, body, text }: &Definition,
    ) -> Translated<()> {
        self.open.push((name, false));
        let (names, body) = self.function(parameters, |own| own.value(body))?;
        let is_recursive = self.open.pop().is_some_and(|(_, has_recurred)| has_recurred);
        let function = self.identifier(name, '_');
        let binders = if names.is_empty() {
            String::new()
        } else {
            format!(" ({} : value)", names.join(" "))
        };
        let definition = match is_recursive {
            false => Coq.define(&format!("{function}{binders} : value"), &filled("  ", &body)),
            true => Coq.define(
                &function,
                &format!(
                    "(fix {function} (depth : nat){binders} {{struct depth}} : value :=\n    \
                 match depth with O => 0 | S depth =>\n      {}\n    end) deepest",
                    filled("      ", &body)
                ),
            ),
        };
        self.definitions.push(Coq.comment([canonical(text)]) + "\n" + &definition);
        Ok(())
    }

    fn builtin(&mut self, whole: &Expr, name: &str, arguments: &[Expr]) -> Translated {
        let function = match (name, arguments) {
            (
                "sum" | "prod" | "min" | "max" | "all" | "any" | "size" | "count" | "sort" | "set",
                _,
            ) => {
                let items = match arguments {
                    [only] if !matches!(only.form, Form::Each(..)) => {
                        format!("(items {})", self.argument(only)?)
                    }
                    _ => self.items(arguments)?,
                };
                return Ok(format!("{} {items}", if name == "set" { "set_of" } else { name }));
            }
            ("argmin" | "argmax", [Expr { form: Form::Each(body, clauses), .. }]) => {
                return self.best(name, body, clauses);
            }
            ("!" | "factorial", [_]) => "factorial",
            ("subsets", [_, _]) => "subsets_of_size",
            ("abs" | "floor" | "ceil" | "subsets" | "permutations" | "reverse", [_])
            | ("gcd" | "binom" | "tuples" | "append" | "index_of" | "remove_at", [_, _])
            | ("insert_at" | "replace_at", [_, _, _]) => name,
            _ => {
                let outer = std::mem::replace(&mut self.outermost, usize::MAX);
                self.items(arguments)?;
                let is_constant = self.outermost >= self.locals.len();
                self.outermost = outer;
                return match is_constant {
                    true => self.evaluated(whole, name),
                    false => Err(format!("`{name}` on arguments that vary")),
                };
            }
        };
        self.applied(function.to_owned(), arguments)
    }

    /// `argmin` or `argmax`, if each `for` binds a name that no other clause binds again.
    fn best(&mut self, name: &str, body: &Expr, clauses: &[Clause]) -> Translated {
        let outer = self.locals.len();
        let candidates = self.each(clauses, &mut |own| {
            let bound = own.locals[outer..].to_vec();
            let is_single = |name: &Name| bound.iter().filter(|&other| other == name).count() == 1;
            let items = clauses.iter().filter_map(|clause| match clause {
                Clause::For(Pattern::Name(item), _) if is_single(item) => {
                    Some(Ok(own.identifier(*item, '\'')))
                }
                Clause::For(..) => Some(Err(format!("`{name}` over a pattern"))),
                _ => None,
            });
            let items = items.collect::<Translated<Vec<_>>>()?;
            let item =
                if items.len() == 1 { items.concat() } else { format!("Tuple {}", list(items)) };
            Ok(format!("[({}, {item})]", own.value(body)?))
        })?;
        let better = if name == "argmin" { "less" } else { "(fun a b => less b a)" };
        Ok(format!("best {better} ({candidates})"))
    }

    /// The value of an expression that has no local name in it.
    fn evaluated(&mut self, expr: &Expr, what: &str) -> Translated {
        self.scope.afresh();
        let value = self.scope.eval(expr).map_err(|_| format!("an error in `{what}`"))?;
        self.constant(&value)
    }
}

fn is_logical(rest: &[(Operator, Expr)]) -> bool {
    matches!(rest, [(Operator::And | Operator::Or, _), ..])
}

fn function_of(operator: Operator) -> &'static str {
    match operator {
        Operator::Union => "union",
        Operator::Intersect => "intersect",
        Operator::Without => "without",
        Operator::Range => "range",
        Operator::Add => "plus",
        Operator::Subtract => "minus",
        Operator::Multiply | Operator::Abut => "times",
        Operator::Divide => "over",
        Operator::Quotient => "quotient",
        Operator::Modulo => "remainder",
        Operator::Power => "power",
        Operator::And | Operator::Or => unreachable!("conditions are joined as such"),
    }
}

fn related(a: &str, relation: Relation, b: &str) -> String {
    match relation {
        Relation::Order(Comparison::Less) => format!("less {a} {b}"),
        Relation::Order(Comparison::AtMost) => format!("at_most {a} {b}"),
        Relation::Order(Comparison::Equal) => format!("equal {a} {b}"),
        Relation::Order(Comparison::Unequal) => format!("negb (equal {a} {b})"),
        Relation::Order(Comparison::AtLeast) | Relation::Arrow => format!("at_most {b} {a}"),
        Relation::Order(Comparison::Greater) => format!("less {b} {a}"),
        Relation::In => format!("member {a} {b}"),
        Relation::NotIn => format!("negb (member {a} {b})"),
        Relation::Subset => format!("subset {a} {b}"),
    }
}
