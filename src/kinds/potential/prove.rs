//! Finding the best table, completing a partial one, and repairing one that fails.

use serde_json::json;

use super::check::{Table, Witness, h, p};
use super::explain;
use super::model::System;
use super::play::Components;
use super::tables::Sheet;
use crate::check::exact::{Rational, Vector};
use crate::check::language::Diagnostic;
use crate::check::program::{Interval, Program, Sense, Terms};
use crate::check::with_room;
use crate::kinds::common::stages::best_in_turn;
use crate::kinds::{Explanation, Proof, Prover};
use crate::play::Arena;
use crate::present::{Document, Figure, Listing, Quoter, commas};
use crate::solver::{self, Effort, Solution, Unknown};

impl System {
    /// The point of `program` that is least for the `urgent` objectives, then gives the least
    /// bound, then has the least potentials, and then the least temperatures.
    fn least_table(
        &self,
        mut program: Program,
        urgent: Vec<Terms>,
        effort: &Effort,
    ) -> Result<Table, Unknown> {
        let (one, all) = (|j| (j, Rational::ONE), || 0..self.types.len());
        let hottest = program.add_variable("H", Interval::NONNEGATIVE);
        for (t, _) in &self.start {
            let terms = vec![one(hottest), (h(*t), -Rational::ONE)];
            program.add_row(format!("H {t}"), terms, Interval::NONNEGATIVE);
        }
        let objectives = urgent.into_iter().chain([
            program.objective.terms.clone(),
            self.start.iter().map(|(t, count)| (p(*t), count.constant.clone())).collect(),
            vec![one(hottest)],
            all().map(p).map(one).collect(),
            all().map(h).map(one).collect(),
        ]);
        let point = best_in_turn(program, Sense::Minimize, objectives, effort)?;
        let name = |t: usize| self.types[t].name.clone();
        Ok(Table {
            potential: all().map(|t| (name(t), point[p(t)].clone())).collect(),
            temperature: all().map(|t| (name(t), &point[h(t)] * Rational::from(2))).collect(),
        })
    }

    /// The valid table nearest to the model's own: the least total change of the potentials,
    /// then of the temperatures. A temperature is raised rather than another lowered.
    fn repair(&self, mut program: Program, effort: &Effort) -> Result<Table, Unknown> {
        let mut changes = vec![Terms::new(); 3];
        for (j, given) in self.given().into_iter().enumerate() {
            let Some(given) = given else { continue };
            let [up, down] = ["up", "down"]
                .map(|way| program.add_variable(format!("{way} {j}"), Interval::NONNEGATIVE));
            let terms = vec![(j, Rational::ONE), (up, -Rational::ONE), (down, Rational::ONE)];
            program.add_row(format!("change {j}"), terms, Interval::exactly(given));
            changes[j % 2].extend([(up, Rational::ONE), (down, Rational::ONE)]);
            changes[2].push((down, Rational::ONE));
        }
        self.least_table(program, changes, effort)
    }

    /// Multipliers that contradict the model's own entries, if any do.
    fn conflict(
        &self,
        program: &Program,
        effort: &Effort,
    ) -> Result<Option<Vector<String>>, Unknown> {
        if let Some((row, _)) = self.failing(program).first() {
            return Ok(Some([(row.name.clone(), Rational::ONE)].into_iter().collect()));
        }
        Ok(match solver::solve(&self.pinned(program.clone()), effort)? {
            Solution::Infeasible { farkas } => Some(by_name(program, &farkas)),
            _ => None,
        })
    }
}

fn by_name(program: &Program, multipliers: &Vector) -> Vector<String> {
    multipliers.rekey(|&i| program.rows[i].name.clone())
}

impl Prover for System {
    fn size(&self) -> Vec<(&'static str, usize)> {
        let transitions =
            self.types.iter().map(|t| t.moves.len() + t.replies.len() + t.degrades.len());
        vec![
            ("types", self.types.len()),
            ("transitions", transitions.sum()),
            ("spills", self.spills.len()),
        ]
    }

    fn listing(&self) -> Listing {
        let name = |t: &usize| &self.types[*t].name;
        let (mut moves, mut replies, mut degrades, mut table) = (vec![], vec![], vec![], vec![]);
        for this in &self.types {
            let lists = [&this.moves, &this.replies, &this.degrades];
            for (lines, targets) in [&mut moves, &mut replies, &mut degrades].into_iter().zip(lists)
            {
                let line = || format!("{} -> {}", this.name, commas(targets.iter().map(name)));
                lines.extend((!targets.is_empty()).then(line));
            }
            for (column, given) in ["potential", "temperature"].iter().zip(&this.given) {
                table.extend(given.iter().map(|value| format!("{}: {column} {value}", this.name)));
            }
        }
        let spills = self.spills.iter().map(|spill| {
            let tops: Vec<_> = self.top.iter().map(|&top| (top, spill.tops)).collect();
            let forced = if spill.forces { ", with a move" } else { "" };
            format!("{} -> {}{forced}", self.written(&tops), self.written(&spill.into))
        });
        let types = |dead| self.types.iter().filter(move |t| t.dead == dead).map(|t| &t.name);
        Listing::default()
            .section("live types", types(false))
            .section("dead types", types(true))
            .section("top", self.top.iter().map(name))
            .section("moves", moves)
            .section("replies", replies)
            .section("degrades", degrades)
            .section("spills", spills)
            .section("start", self.start.iter().map(|(t, count)| format!("{}: {count}", name(t))))
            .section("table", table)
    }

    fn prove(&self, effort: &Effort) -> Result<Witness, Unknown> {
        let (program, has_table) = (self.program(), self.given().iter().any(Option::is_some));
        let conflict = if has_table { self.conflict(&program, effort)? } else { None };
        match solver::solve(&program, effort)? {
            Solution::Optimal { dual, .. } => {
                let dual = by_name(&program, &dual);
                let table = match conflict {
                    Some(_) => self.repair(program, effort)?,
                    None => self.least_table(self.pinned(program), Vec::new(), effort)?,
                };
                Ok(Witness { table: Some(table), dual, conflict })
            }
            _ if has_table => Ok(Witness { table: None, dual: Vector::default(), conflict }),
            Solution::Infeasible { farkas } => {
                let rows = farkas.iter().map(|(&i, _)| format!("`{}`", program.rows[i].name));
                let rows = rows.take(12).collect::<Vec<_>>().join(", ");
                Err(Unknown::new(format!("no table exists: the rows that conflict include {rows}")))
            }
            Solution::Unbounded { .. } => {
                Err(Unknown::new("a bug: a potential has no lower bound"))
            }
        }
    }

    fn summary(&self, proof: &Proof<Self>) -> Document {
        Sheet::new(self, proof.witness).summary()
    }

    fn explain(&self, proof: &Proof<Self>) -> Explanation {
        let mut quoter = Quoter::new(proof.model.written());
        with_room(|| explain::explanation(&Sheet::new(self, proof.witness), &mut quoter))
    }

    fn play(&self, proof: &Proof<Self>, arena: &mut Arena) -> Result<(), Diagnostic> {
        let Witness { table: Some(table), conflict: None, .. } = proof.witness else {
            return Ok(());
        };
        let table = self.point(table).expect("the checker has accepted this witness");
        Components { system: self, table }.play(arena)
    }

    fn draw(&self, proof: &Proof<Self>) -> Vec<Figure> {
        Sheet::new(self, proof.witness).figures()
    }

    fn schema() -> serde_json::Value {
        let expression = json!({"type": ["number", "string"]});
        let rules = |description| json!({"type": ["string", "array", "boolean"], "description": description});
        json!({
            "components": {
                "type": "object",
                "description": "Each family of types, with its coordinates and rules.",
                "additionalProperties": {
                    "type": "object",
                    "additionalProperties": false,
                    "properties": {
                        "coordinates": {"type": "object", "description": "Each one and its range."},
                        "where": rules("Conditions that every type meets."),
                        "dead": {"type": ["string", "boolean"], "description": "Which are dead."},
                        "move": rules("What the constructor can make of a type."),
                        "reply": rules("What the destructor's move may leave."),
                        "degrade": rules("What a type can become as a side effect.")
                    }
                }
            },
            "top": {"type": "string", "description": "The type that the destructor attacks first."},
            "spills": {
                "type": ["array", "object"],
                "items": {"type": "object", "additionalProperties": expression},
                "description": "What one move makes of several tops, such as `2 top: a + b`."
            },
            "forcing_spills": {
                "type": ["array", "object"],
                "items": {"type": "object", "additionalProperties": expression},
                "description": "Spills that come only together with a move in an older component."
            },
            "start": {
                "type": "object",
                "additionalProperties": expression,
                "description": "How many of each type the game starts with, such as M/4."
            },
            "table": {
                "type": "object",
                "description": "Entries for types or whole components. The prover finds the rest.",
                "additionalProperties": {
                    "type": "object",
                    "additionalProperties": false,
                    "properties": {"potential": expression, "temperature": expression}
                }
            },
            "play": {"type": "boolean", "description": "With false, `check` plays no games."},
            "board": {
                "enum": ["clusters", "cradles"],
                "description": "Also play this strategy on the real board of the square game."
            }
        })
    }
}
