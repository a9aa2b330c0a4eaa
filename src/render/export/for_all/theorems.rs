//! The statements about a program for every n, and their proofs.

use super::instance::Instance;
use super::print::{Printer, relation};
use super::signs::Signs;
use super::term::{Term, Test, constant, symbol};
use super::translate::Translated;
use super::{Condition, Program};
use crate::check::algebra::N;
use crate::check::kinds::for_all::family::Topic;
use crate::check::kinds::for_all::{ForAll, Witness};
use crate::check::language::Comparison::{self, AtLeast, AtMost, Equal};
use crate::check::language::Diagnostic;
use crate::check::program::Sense;
use crate::render::export::assistant::{Assistant::Coq, Development, Theorem};
use crate::render::export::text::{argument, identifiers, wrap};

const COMMON: [&str; 5] = [
    include_str!("../coq/exact.v"),
    include_str!("coq/sums.v"),
    include_str!("coq/family.v"),
    include_str!("coq/evident.v"),
    include_str!("coq/duality.v"),
];
const INSTANCES: &str = include_str!("coq/instances.v");
const ALGEBRA: [&str; 6] = [
    include_str!("coq/regions.v"),
    include_str!("coq/ratios.v"),
    include_str!("coq/elements.v"),
    include_str!("coq/pieces.v"),
    include_str!("coq/identity.v"),
    include_str!("coq/every_n.v"),
];

/// How the optimum compares with a formula, and the margin of that for all later n.
struct Expected {
    how: Comparison,
    value: Term,
    slack: String,
}

struct Writer<'a> {
    all: &'a ForAll,
    program: Program<'a>,
    printer: Printer,
    /// The values that are checked one by one, and their witnesses.
    values: Vec<i64>,
    instances: Vec<Instance>,
    /// If the range has no end, the first value after those, and the signs from there on.
    later: Option<(i64, Signs<'a>)>,
    certificate: Vec<String>,
}

pub(super) fn development(
    all: &ForAll,
    witness: &Witness,
    program: Program,
) -> Translated<Development> {
    let values = all.values(witness.instances.len());
    let instances = values.iter().zip(&witness.instances).map(|(&n, w)| Instance::new(all, n, w));
    let instances = instances.collect::<Translated<Vec<_>>>()?;
    let mut later = None;
    if let (Ok(least), Some(signs)) = (&all.range.values, &witness.signs) {
        let first = least + values.len() as i64;
        later = Some((first, Signs::new(program.family, first, signs)?));
    }
    let mut rules = COMMON.to_vec();
    rules.extend((!instances.is_empty()).then_some(INSTANCES));
    rules.extend(later.iter().flat_map(|_| ALGEBRA));
    let printer = Printer::new(&all.range.parameter, &program.translator.families);
    let mut writer =
        Writer { all, program, printer, values, instances, later, certificate: Vec::new() };
    let model = writer.model();
    let theorems = writer.theorems()?;
    Ok(Development { model, rules, certificate: writer.certificate, theorems })
}

/// Fills lines with the words of `text`. The head of a function stays on one line.
fn filled(text: &str) -> String {
    let mut pieces = Vec::<String>::new();
    for word in text.split_whitespace() {
        match pieces
            .last_mut()
            .filter(|last| last.split(' ').next() == Some("(fun") && !last.ends_with("=>"))
        {
            Some(last) => *last += &format!(" {word}"),
            None => pieces.push(word.to_owned()),
        }
    }
    wrap("", "    ", pieces)
}

fn number(value: i64) -> String {
    argument(&value.into())
}

/// The statement.
impl Writer<'_> {
    /// The variables with their types.
    fn binders(&self) -> String {
        let families = self.printer.families.iter().zip(&self.program.translator.families);
        let binder = |(name, (_, count)): (_, &(_, usize))| {
            format!("({name} : {}Q)", "Z -> ".repeat(*count))
        };
        Vec::from_iter(families.map(binder)).join(" ")
    }

    fn model(&mut self) -> Vec<String> {
        let (mut texts, mut data) = (Vec::new(), Vec::new());
        for Condition { name, members, row, is_bound, .. } in &self.program.conditions {
            let printed = self.printer.condition(&members.loops, members.guard.as_ref(), row);
            let label =
                Coq.label(&if *is_bound { format!("bound on {name}") } else { name.clone() });
            texts.push(format!("{label}\n  {}", filled(&printed.conjunct())));
            data.push(filled(&printed.data));
        }
        let objective = self.printer.term(&self.program.objective);
        self.certificate.push(Coq.define("conditions : list Family.condition", &Coq.column(data)));
        self.certificate.push(Coq.define("goal : Family.term", &filled(&objective.data)));

        let mut paragraphs = vec![include_str!("coq/notation.v").to_owned()];
        let old = self
            .program
            .translator
            .families
            .iter()
            .map(|(name, _)| &**name)
            .chain([&*self.all.range.parameter]);
        let renamed = self.printer.families.iter().chain([&self.printer.parameter]).zip(old);
        let renamed = Vec::from_iter(
            renamed.filter(|(new, old)| new != old).map(|(new, old)| format!("{new} is {old}")),
        );
        paragraphs.extend(
            (!renamed.is_empty()).then(|| Coq.comment([format!("Names: {}.", renamed.join("; "))])),
        );
        let head = |name, result| {
            format!("{name} ({} : Z) {} : {result}", self.printer.parameter, self.binders())
        };
        let feasible = if texts.is_empty() { "True".into() } else { texts.join(" /\\\n  ") };
        paragraphs.push(Coq.define(&head("feasible", "Prop"), &feasible));
        paragraphs.push(Coq.define(&head("objective", "Q"), &filled(&objective.text)));
        paragraphs
    }

    /// The values that are checked one by one, if they leave no gap.
    fn stretch(&self) -> Option<[String; 2]> {
        let is_whole = self.values.is_sorted_by(|a, b| a + 1 == *b);
        is_whole.then_some([self.values.first()?, self.values.last()?].map(|&end| number(end)))
    }

    fn range(&self) -> String {
        let n = &self.printer.parameter;
        match (&self.all.range.values, self.stretch()) {
            (Ok(least), _) => format!("({least} <= {n})%Z"),
            (_, Some([low, high])) => format!("({low} <= {n} <= {high})%Z"),
            _ => format!("In {n} {}%Z", Coq.list(&self.values)),
        }
    }

    /// What `expect` says of the value. If it says nothing, the value is what the witness gives.
    fn expected(&mut self) -> Translated<Vec<Expected>> {
        let Program { family, translator, .. } = &mut self.program;
        let mut all = Vec::new();
        for (k, (place, expr)) in family.expected.iter().enumerate() {
            let (_, how, value) =
                translator.comparison(expr).map_err(|why| place.error(why.message()))?;
            let from_last = family.expected.len() - 1 - k;
            let slack =
                self.later.as_ref().map(|(_, signs)| signs.expected(from_last, &self.printer));
            all.push(Expected { how, value, slack: slack.unwrap_or_default() });
        }
        if !all.is_empty() {
            return Ok(all);
        }
        let value = match (&family.witness, &self.later) {
            (_, None) => {
                let optimum = |one: &Instance| one.value.clone().ok_or_else(|| one.lacks(self.all));
                let optima =
                    self.instances.iter().map(optimum).map(|value| value.map(Term::Number));
                let mut table = Vec::from_iter(
                    self.values.iter().copied().zip(optima.collect::<Translated<Vec<_>>>()?),
                );
                table.sort_by_key(|(n, _)| *n);
                looked_up(&table)
            }
            ([Some(primal), Some(_)], _) => {
                translator.point = Some(primal);
                let value = translator.term(&family.objective.1);
                translator.point = None;
                value?
            }
            _ => {
                return Err(Diagnostic::new(
                    "a witness with one part needs `value` under `expect`",
                ));
            }
        };
        Ok(vec![Expected { how: Equal, value, slack: "Zero".into() }])
    }

    fn theorems(&mut self) -> Translated<Vec<Theorem>> {
        let (title, side) = match self.program.family.objective.0 {
            Sense::Minimize => ("lower_bound", AtLeast),
            Sense::Maximize => ("upper_bound", AtMost),
        };
        let expected = self.expected()?;
        if expected.iter().any(|expected| expected.how != side.reversed()) {
            self.multipliers()?;
        }
        if expected.iter().any(|expected| expected.how != side) {
            self.point()?;
        }
        let mut theorems = Vec::new();
        for expected in &expected {
            let bound = (expected.how != side.reversed()).then_some((title, side, true));
            let attained = (expected.how != side).then_some(("attained", expected.how, false));
            for (name, how, is_bound) in bound.into_iter().chain(attained) {
                theorems.push(self.theorem(name, theorems.len() + 1, is_bound, how, expected));
            }
        }
        let names = identifiers(&Vec::from_iter(theorems.iter().map(|t| t.name.clone())), []);
        Ok(theorems
            .into_iter()
            .zip(names)
            .map(|(theorem, name)| Theorem { name, ..theorem })
            .collect())
    }

    fn theorem(
        &mut self,
        name: &str,
        count: usize,
        is_bound: bool,
        how: Comparison,
        expected: &Expected,
    ) -> Theorem {
        let (value, [sign, data]) = (self.printer.term(&expected.value), relation(how));
        let claim = format!("claim_{count}");
        self.certificate
            .push(Coq.define(&claim, &filled(&format!("Row None goal {data} {}", value.data))));
        let slack = format!("slack_{count}");
        if self.later.is_some() {
            self.certificate.push(Coq.define(&slack, &filled(&expected.slack)));
        }
        let Printer { parameter, families, .. } = &self.printer;
        let (quantifier, link, points) =
            if is_bound { ("forall", "->", "every") } else { ("exists", "/\\", "some") };
        let arguments = format!("{parameter} {}", families.join(" "));
        let statement = format!(
            "forall {parameter} : Z, {} -> {quantifier} {},\n  {}",
            self.range(),
            self.binders(),
            filled(&format!(
                "feasible {arguments} {link} objective {arguments} {sign} {}",
                value.text
            )),
        );
        let words = match how {
            AtLeast => "at least",
            AtMost => "at most",
            _ => "exactly",
        };
        let meaning = format!(
            "For every whole {}, the objective is {words} this at {points} feasible point.",
            self.all.range.text
        );
        Theorem {
            name: name.into(),
            meaning,
            statement,
            proof: self.proof(is_bound, &claim, &slack),
        }
    }
}

/// The entry for n, among some that are sorted by it.
fn looked_up(table: &[(i64, Term)]) -> Term {
    let (low, high) = table.split_at(table.len() / 2);
    let Some((last, _)) = low.last() else { return high[0].1.clone() };
    let test = Test::Compare(symbol(N), AtMost, constant(*last));
    Term::If(test, Box::new([looked_up(low), looked_up(high)]))
}

/// The certificate and the proofs.
impl Writer<'_> {
    /// Defines `name` as the list of these tables, one for each instance.
    fn tables(&mut self, name: &str, entry: &str, tables: Vec<Option<String>>) -> Translated<()> {
        let mut names = Vec::new();
        for (k, (table, instance)) in (1..).zip(tables.into_iter().zip(&self.instances)) {
            let table = table.ok_or_else(|| instance.lacks(self.all))?;
            self.certificate.push(Coq.define(&format!("{name}_{k} : list {entry}"), &table));
            names.push(format!("{name}_{k}"));
        }
        self.certificate.extend(
            (!names.is_empty()).then(|| Coq.define(&format!("each_{name}"), &Coq.list(names))),
        );
        Ok(())
    }

    fn multipliers(&mut self) -> Translated<()> {
        let tables = self
            .instances
            .iter()
            .map(|one| one.multipliers(&self.program.conditions, &mut self.printer));
        let tables = tables.collect();
        self.tables("multipliers", "Duality.multiplier", tables)?;
        let Self { program: Program { family, translator, conditions, .. }, printer, .. } = self;
        let (Some((_, signs)), Some(dual)) = (&self.later, &family.witness[1]) else {
            return Ok(());
        };
        let mut all = Vec::new();
        for Condition { name, place, members, row: (left, how, right), is_bound } in conditions {
            all.push(filled(&if *how == Equal {
                let y = translator.entry(dual, name, &members.indices)?;
                let is_turned = !left.has_unknown() && right.has_unknown();
                let y = if is_turned == (family.objective.0 == Sense::Minimize) {
                    y.negated()
                } else {
                    y
                };
                format!("Free {}", printer.among(members, |printer| printer.term(&y)).data)
            } else {
                let topic = if *is_bound { Topic::Column } else { Topic::Multiplier };
                format!("Signed {}", signs.of(topic, *place, members, printer))
            }));
        }
        self.certificate
            .push(Coq.define("multipliers : list Duality.multiplier", &Coq.column(all)));
        Ok(())
    }

    fn point(&mut self) -> Translated<()> {
        let tables =
            self.instances.iter().map(|one| one.point(&self.program.declared, self.printer.width));
        let tables = tables.collect();
        self.tables("point", "(list Z * Q)", tables)?;
        let Self { program: Program { family, translator, conditions, .. }, printer, .. } = self;
        let (Some((_, signs)), Some(primal)) = (&self.later, &family.witness[0]) else {
            return Ok(());
        };
        let key = Vec::from_iter((0..printer.width).map(|_| translator.fresh()));
        let mut entries = Vec::new();
        for (number, (name, count)) in translator.families.clone().into_iter().enumerate() {
            let indices = Vec::from_iter(key[1..=count].iter().map(|&k| symbol(k)));
            let is_it = Test::Compare(symbol(key[0]), Equal, constant(number));
            entries.push(translator.entry(primal, &name, &indices)?.guarded(Some(is_it)));
        }
        let point = printer.inside(key.iter().rev().map(|&k| (k, "key")), |printer| {
            printer.term(&Term::total(entries))
        });
        let slack = |Condition { place, members, is_bound, .. }: &Condition| {
            filled(&signs.of(
                if *is_bound { Topic::Sign } else { Topic::Row },
                *place,
                members,
                printer,
            ))
        };
        let slacks = Coq.column(conditions.iter().map(slack));
        self.certificate.push(Coq.define("point : Family.term", &filled(&point.data)));
        self.certificate.push(Coq.define("slacks : list Evident.evident", &slacks));
        Ok(())
    }

    fn proof(&self, is_bound: bool, claim: &str, slack: &str) -> String {
        let width = self.printer.width;
        let (values, member) = match self.stretch() {
            Some([low, high]) => {
                (format!("(Ranges.range {low} {high})"), "apply Ranges.in_range; lia")
            }
            None => (format!("{}%Z", Coq.list(&self.values)), "exact range"),
        };
        let single = match is_bound {
            true => format!("Instances.by_multipliers {width} _ _ {values} each_multipliers"),
            false => format!("Instances.by_points _ _ {values} each_point"),
        };
        let single = format!("refine ({single} _ n _);\n      [Exact.run | {member}].");
        let shown = match &self.later {
            None => single,
            Some((first, _)) => {
                let first = number(*first);
                let rule = match is_bound {
                    true => format!("by_multipliers {first} {width} _ _ multipliers {slack}"),
                    false => format!("by_point {first} _ _ point ({slack} :: slacks)"),
                };
                let rest = format!("refine (EveryN.{rule} _ n _); [Exact.run | lia].");
                match self.values.is_empty() {
                    true => rest,
                    false => {
                        format!("destruct (Z_lt_le_dec n {first}).\n    - {single}\n    - {rest}")
                    }
                }
            }
        };
        let counts = self.program.translator.families.iter().map(|(_, count)| *count).enumerate();
        let (what, used) = if is_bound {
            let applied = |(k, count)| {
                format!(
                    "x{k}{}",
                    String::from_iter((1..=count).map(|i| format!(" (nth {i} key 0%Z)")))
                )
            };
            let cases = String::from_iter(
                counts.clone().map(|family| format!("| {}%Z => {} ", family.0, applied(family))),
            );
            let names = String::from_iter(counts.map(|(k, _)| format!(" x{k}")));
            (
                "bounded",
                format!(
                    "intros{names}. Family.by_unfolding (H (fun key => match nth 0 key 0%Z with {cases}| _ => 0 end))."
                ),
            )
        } else {
            let function = |(k, count): (usize, usize)| {
                let part = |i| if i <= count { format!("i{i}") } else { "0".into() };
                let key = Vec::from_iter([k.to_string()].into_iter().chain((1..width).map(part)))
                    .join("; ");
                format!(
                    "({}x [{key}]%Z)",
                    String::from_iter((1..=count).map(|i| format!("fun i{i} => ")))
                )
            };
            let functions = Vec::from_iter(counts.map(function)).join(", ");
            ("attained", format!("destruct H as [x H]. exists {functions}. Family.by_unfolding H."))
        };
        format!(
            "intros n range.\n  assert (H : Family.{what} conditions {claim} n).\n  {{ {shown} }}\n  {}",
            filled(&used)
        )
    }
}
