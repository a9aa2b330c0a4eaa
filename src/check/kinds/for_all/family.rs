//! A linear program for every n, with its witness, and all that must hold for that to be a proof.
//!
//! Soundness, when minimising. Let L(x) be the objective less Σ y (left − right) over the rows. If each y
//! has its row's sign, L(x) is at most the objective at every feasible point. L is linear, so if it changes
//! by the right sign with each variable, L(x) ≥ L(0). And a point that meets the rows bounds the optimum
//! from above. All this needs each variable and row to be declared once, and no other to be used or given.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::check::algebra::{Affine, Element, Pieces};
use crate::check::kinds::lp::rows::is_family;
use crate::check::kinds::lp::supplied::PARTS;
use crate::check::kinds::lp::{Lp, variables};
use crate::check::language::Comparison::{self, AtLeast, AtMost, Equal};
use crate::check::language::{
    self, Diagnostic, Expectation, Expr, Fields, Lookup, Name, Node, Place, Scope, Symbolic,
    canonical,
};
use crate::check::program::Sense;
use crate::check::{Input, Model, Named};

const RELATIONS: &str = "for a range without end, a comparison has `<=`, `>=` or `=`";

type Read<T> = Result<T, Diagnostic>;

/// A family of variables, of rows, or of entries of the witness.
pub(crate) struct Item<T> {
    pub(crate) name: String,
    /// `None` for a single one, whose name may be any text.
    pub(crate) family: Option<language::Family>,
    pub(crate) place: Place,
    pub(crate) body: T,
}

pub(crate) struct Family {
    scope: Mutex<Scope>,
    parameter: Name,
    /// Each with how it compares with 0, unless it is free.
    pub(crate) variables: Vec<Item<Option<Comparison>>>,
    pub(crate) rows: Vec<Item<Expr>>,
    pub(crate) objective: (Sense, Expr),
    /// The point and the multipliers.
    pub(crate) witness: [Option<Vec<Item<Expr>>>; 2],
    /// Each as `0 <= f` or the like, where 0 stands for the value.
    pub(crate) expected: Vec<(Place, Expr)>,
    /// By key, each line of the model.
    pub(crate) written: Named<Vec<String>>,
}

/// What an obligation is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Declared,
    Sign,
    Row,
    Multiplier,
    Column,
    Value,
}

/// An obligation's topic, and the name and the place of what it is about.
pub(crate) type About<'a> = (Topic, &'a str, Place);

/// Is given each obligation, and two sides with their relation on the context.
pub(crate) type Judge<'j> =
    &'j mut dyn FnMut(&Symbolic, About, [Pieces; 2], Comparison) -> Result<(), String>;

impl Family {
    pub(super) fn read(
        Input { fields, scope, .. }: &Input,
        sample: &Model,
        parameter: Name,
    ) -> Read<Self> {
        let key = fields.require("for_all")?;
        let lp = sample
            .body::<Lp>()
            .ok_or_else(|| key.error("a range without end needs the kind `lp`"))?;
        if lp.supplied.is_none() {
            return Err(key
                .error("a range without end needs a `witness`")
                .help("`solve --guess` suggests one"));
        }
        if let Some(node) = ["claims", "file", "relax"].into_iter().find_map(|key| fields.get(key))
        {
            return Err(node.error("this key has no meaning for a range without end"));
        }
        Self::stated(fields, scope, lp.program.objective.sense, parameter)
    }

    /// The program as it is written, with its witness if it has one.
    pub(crate) fn stated(
        fields: &Fields,
        scope: &Scope,
        sense: Sense,
        parameter: Name,
    ) -> Read<Self> {
        let mut written = Named(vec![(
            "define".into(),
            scope.declarations().iter().map(|(head, body)| format!("{head}: {body}")).collect(),
        )]);
        let (groups, mut variables) =
            (fields.require("variables")?.fields(&variables::GROUPS)?, Vec::new());
        if let Some(node) = groups.get("binary").or(groups.get("integer")) {
            return Err(node.error("for a range without end, the variables must be continuous"));
        }
        for (group, body) in variables::GROUPS.into_iter().zip([Some(AtLeast), Some(AtMost), None])
        {
            let nodes = variables::declarations(&groups, group);
            written.0.push((
                group.into(),
                nodes.iter().map(|node| node.text().map(canonical)).collect::<Read<_>>()?,
            ));
            for node in nodes {
                let family = scope.family(node)?;
                if scope.is_spoken_for(family.name()) {
                    return Err(node.error("this name has another meaning"));
                }
                variables.push(Item {
                    name: family.name().to_string(),
                    family: Some(family),
                    place: node.place(),
                    body,
                });
            }
        }
        let mut items = |title: &str, entries: &[(Node, Node)], is_name: &dyn Fn(&str) -> bool| {
            let line = |(key, node): &(Node, Node)| {
                Ok(format!("{}: {}", key.text()?, canonical(&node.expression()?)))
            };
            written.0.push((title.into(), entries.iter().map(line).collect::<Read<_>>()?));
            let item = |(key, node): &(Node, Node)| {
                let family = (!is_name(key.text()?)).then(|| scope.family(key)).transpose()?;
                let name = family
                    .as_ref()
                    .map_or(key.text()?.to_owned(), |family| family.name().to_string());
                Ok(Item { name, family, place: key.place(), body: scope.parse(node)? })
            };
            entries.iter().map(item).collect::<Read<Vec<_>>>()
        };
        // A row that is called `r[1]` is a member of the family `r`.
        let is_member = |label: &str| {
            let indices = label
                .strip_suffix(']')
                .and_then(|label| label.split_once('['))
                .map(|(_, indices)| indices);
            indices.is_some_and(|indices| {
                indices
                    .split(',')
                    .all(|i| i.parse::<i64>().is_ok_and(|number| number.to_string() == i))
            })
        };
        let rows = items("constraints", fields.entries("constraints")?, &|label| {
            !is_family(label) && !is_member(label)
        })?;
        let parts = fields.get("witness").map(|node| node.fields(&PARTS)).transpose()?;
        let mut witness = [None, None];
        for (key, part) in PARTS.into_iter().zip(&mut witness) {
            let Some(parts) = parts.as_ref().filter(|parts| parts.get(key).is_some()) else {
                continue;
            };
            let is_row = |label: &str| {
                key == PARTS[1] && rows.iter().any(|row| row.family.is_none() && row.name == label)
            };
            *part = Some(items(key, parts.entries(key)?, &is_row)?);
        }
        let (word, goal) = fields
            .one_of(&["minimize", "maximize"])?
            .ok_or_else(|| fields.error("there is no objective"))?;
        written.0.push((word.into(), vec![canonical(&goal.expression()?)]));
        let mut expected = Vec::new();
        for (name, node) in fields.entries("expect")? {
            match &*name.text()?.to_lowercase() {
                "status"
                    if node.text()?.eq_ignore_ascii_case("optimal")
                        && witness[0].is_some() == witness[1].is_some() => {}
                "value" => {
                    for relation in Expectation::relations(node)? {
                        expected.push((
                            node.place(),
                            scope.parse(&Node::detached(&format!("0 {relation}")))?,
                        ));
                    }
                }
                _ => return Err(name.error("for a theorem about the family, expect `value`")),
            }
        }
        let objective = (sense, scope.parse(goal)?);
        Ok(Self {
            scope: scope.clone().into(),
            parameter,
            variables,
            rows,
            objective,
            witness,
            expected,
            written,
        })
    }

    pub(super) fn conclusion(&self) -> &'static str {
        match self.witness.each_ref().map(Option::is_some) {
            [true, true] => "the model's witness is optimal",
            [true, false] => "the model's point is feasible",
            _ => "the model's multipliers prove their bound",
        }
    }

    /// Gives `judge` all that must hold for every value from `first` on.
    pub(crate) fn oblige(&self, first: i64, judge: Judge) -> Read<()> {
        let scope = self.scope.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Proof { family: self, judge: RefCell::new(judge) }.all(&mut Symbolic::new(
            &scope,
            self.parameter,
            first,
        ))
    }
}

fn whole(number: i64) -> Pieces {
    Element::whole(number).into()
}

/// The sum of `value` over those of `items` that are the member `name[indices]`.
fn member<T>(
    s: &mut Symbolic,
    items: &[Item<T>],
    name: &str,
    indices: &[Affine],
    value: fn(&mut Symbolic, &T) -> Read<Pieces>,
) -> Read<Pieces> {
    items.iter().filter(|item| item.name == name).try_fold(Pieces::default(), |sum, item| {
        let part = s.over(item.family.as_ref(), Some(indices), &mut |s, _| value(s, &item.body))?;
        sum.plus(part, &s.context).map_err(|cause| item.place.error(cause))
    })
}

fn count<T>(s: &mut Symbolic, items: &[Item<T>], name: &str, indices: &[Affine]) -> Read<Pieces> {
    member(s, items, name, indices, |_, _| Ok(whole(1)))
}

fn entry(s: &mut Symbolic, items: &[Item<Expr>], name: &str, indices: &[Affine]) -> Read<Pieces> {
    member(s, items, name, indices, |s, formula| s.number(formula, None))
}

/// Runs `body` in the context of each member of each of `items`.
fn each<T>(
    s: &mut Symbolic,
    items: &[Item<T>],
    mut body: impl FnMut(&mut Symbolic, &Item<T>, &[Affine]) -> Read<()>,
) -> Read<()> {
    items.iter().try_for_each(|item| {
        s.over(item.family.as_ref(), None, &mut |s, indices| {
            body(s, item, indices).map(|()| whole(0))
        })
        .map(drop)
    })
}

struct Proof<'f, 'j> {
    family: &'f Family,
    judge: RefCell<Judge<'j>>,
}

impl Proof<'_, '_> {
    fn require(
        &self,
        s: &Symbolic,
        place: Place,
        (topic, name): (Topic, &str),
        sides: [Pieces; 2],
        how: Comparison,
    ) -> Read<()> {
        match how {
            AtLeast | AtMost | Equal => {
                self.judge.borrow_mut()(s, (topic, name, place), sides, how)
                    .map_err(|cause| place.error(cause))
            }
            _ => Err(place.error(RELATIONS)),
        }
    }

    /// Each member of `items` is there once, and is one of `declared`.
    fn once<T, U>(&self, s: &mut Symbolic, items: &[Item<T>], declared: &[Item<U>]) -> Read<()> {
        each(s, items, |s, item, indices| {
            [count(s, items, &item.name, indices)?, count(s, declared, &item.name, indices)?]
                .into_iter()
                .try_for_each(|times| {
                    self.require(
                        s,
                        item.place,
                        (Topic::Declared, &item.name),
                        [times, whole(1)],
                        Equal,
                    )
                })
        })
    }

    /// The objective, and Σ y (left − right) over the rows, where the variables are as `at` says. A row
    /// among `swapped` is read from right to left.
    fn weighed(
        &self,
        s: &mut Symbolic,
        dual: &[Item<Expr>],
        swapped: &[Place],
        at: Lookup,
    ) -> Read<[Pieces; 2]> {
        let sum = self.family.rows.iter().try_fold(Pieces::default(), |sum, row| {
            let part = s.over(row.family.as_ref(), None, &mut |s, indices| {
                let (([left, right], ..), y) =
                    (s.comparison(&row.body, Some(at))?, entry(s, dual, &row.name, indices)?);
                let y = if swapped.contains(&row.place) { y.negated() } else { y };
                left.plus(right.negated(), &s.context)
                    .and_then(|gap| gap.times(&y, &s.context))
                    .map_err(|cause| row.place.error(cause))
            })?;
            sum.plus(part, &s.context).map_err(|cause| row.place.error(cause))
        })?;
        Ok([s.over(None, None, &mut |s, _| s.number(&self.family.objective.1, Some(at)))?, sum])
    }

    fn all(&self, s: &mut Symbolic) -> Read<()> {
        let Family {
            variables,
            rows,
            objective: (sense, goal),
            witness: [primal, dual],
            expected,
            ..
        } = self.family;
        let less = |s: &Symbolic, a: Pieces, b: &Pieces| {
            a.plus(b.clone().negated(), &s.context).map_err(|cause| goal.place().error(cause))
        };
        // What is written for a minimum is reversed for a maximum.
        let turned = |how: Comparison| if *sense == Sense::Minimize { how } else { how.reversed() };
        self.once(s, variables, variables)?;
        self.once(s, rows, rows)?;
        let point: Lookup = &|s, place, name, indices| {
            let times = count(s, variables, &name, indices)?;
            self.require(s, place, (Topic::Declared, &name), [times, whole(1)], Equal)?;
            entry(s, primal.as_deref().unwrap_or_default(), &name, indices)
        };
        if let Some(primal) = primal {
            self.once(s, primal, variables)?;
            each(s, variables, |s, x, indices| {
                let sides = [entry(s, primal, &x.name, indices)?, whole(0)];
                x.body.map_or(Ok(()), |how| {
                    self.require(s, x.place, (Topic::Sign, &x.name), sides, how)
                })
            })?;
        }
        dual.iter().try_for_each(|dual| self.once(s, dual, rows))?;
        // The sign of a multiplier depends on whether its row is swapped, so a family must agree on that.
        let mut swapped = BTreeMap::new();
        each(s, rows, |s, row, _| {
            let (.., swaps) = s.comparison(&row.body, Some(point))?;
            let is_settled =
                swaps.is_some_and(|swaps| *swapped.entry(row.place).or_insert(swaps) == swaps);
            let unsettled = || {
                row.place
                    .error("a side of this row may have no variable")
                    .help("put all its variables on the left")
            };
            if is_settled || dual.is_none() { Ok(()) } else { Err(unsettled()) }
        })?;
        let swapped =
            Vec::from_iter(swapped.into_iter().filter(|(_, swaps)| *swaps).map(|(place, _)| place));
        each(s, rows, |s, row, indices| {
            let (sides, how, _) = s.comparison(
                &row.body,
                Some(&|s, _, name, indices| {
                    entry(s, primal.as_deref().unwrap_or_default(), &name, indices)
                }),
            )?;
            primal.iter().try_for_each(|_| {
                self.require(s, row.place, (Topic::Row, &row.name), sides.clone(), how)
            })?;
            dual.iter().filter(|_| how != Equal).try_for_each(|dual| {
                let sides = [entry(s, dual, &row.name, indices)?, whole(0)];
                self.require(
                    s,
                    row.place,
                    (Topic::Multiplier, &row.name),
                    sides,
                    turned(if swapped.contains(&row.place) { how.reversed() } else { how }),
                )
            })
        })?;
        let (attained, mut bound) =
            (Some(s.number(goal, Some(point))?).filter(|_| primal.is_some()), None);
        if let Some(dual) = dual {
            let [constant, offset] = self.weighed(s, dual, &swapped, &|_, _, _, _| Ok(whole(0)))?;
            each(s, variables, |s, x, own| {
                let [cost, paid] =
                    self.weighed(s, dual, &swapped, &|s, place, name, indices| {
                        let is_it = *name == x.name && indices.len() == own.len();
                        if is_it { s.equal(indices, own, place) } else { Ok(whole(0)) }
                    })?;
                let sides = [less(s, cost, &constant)?, less(s, paid, &offset)?];
                self.require(
                    s,
                    x.place,
                    (Topic::Column, &x.name),
                    sides,
                    x.body.map_or(Equal, turned),
                )
            })?;
            bound = Some(less(s, constant, &offset)?);
        }
        if let (Some(attained), Some(bound)) = (&attained, &bound) {
            self.require(
                s,
                goal.place(),
                (Topic::Value, "gap"),
                [attained.clone(), bound.clone()],
                Equal,
            )?;
        }
        expected.iter().try_for_each(|(place, relation)| {
            let placed = |error: Diagnostic| {
                place
                    .error(error.message())
                    .help("without an end to the range, it has no `sqrt` or `e` either")
            };
            let ([_, formula], how, _) = s.comparison(relation, None).map_err(placed)?;
            let value = match turned(how) {
                AtLeast => bound.clone(),
                AtMost => attained.clone(),
                Equal => attained.clone().and(bound.clone()),
                _ => return Err(place.error(RELATIONS)),
            };
            let value = value.ok_or_else(|| {
                place.error("the witness lacks the part that this side of `expect` needs")
            })?;
            self.require(s, *place, (Topic::Value, "expect"), [value, formula], how)
        })
    }
}
