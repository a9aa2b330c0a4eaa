//! The rows that a table must meet, and what a table that meets them proves.

use serde::{Deserialize, Serialize};

use super::model::System;
use crate::check::exact::{Rational, Vector, q};
use crate::check::kinds::amount::{Amount, sizes};
use crate::check::language::Diagnostic;
use crate::check::program::{Interval, Program, Row, Sense};
use crate::check::rules::linear;
use crate::check::{Conclusion, Input, Kind, Named, Names, Rejection, Side, require};

/// The most failing rows that a conclusion names.
const MAX_NAMED: usize = 5;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Witness {
    /// A table that meets every row. It agrees with the model's own entries, or, beside a
    /// `conflict`, is a repair of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) table: Option<Table>,
    /// Multipliers of rows that bound the starting potential of every table from below.
    pub(crate) dual: Vector<String>,
    /// Multipliers of rows that contradict the model's own entries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) conflict: Option<Vector<String>>,
}

/// By type. A missing entry is zero.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    pub(crate) potential: Vector<String>,
    /// Twice the h of the rows.
    pub(crate) temperature: Vector<String>,
}

/// The variable for the potential of type `t`.
pub(crate) fn p(t: usize) -> usize {
    2 * t
}

/// The variable for half the temperature of type `t`.
pub(crate) fn h(t: usize) -> usize {
    2 * t + 1
}

impl System {
    /// Every row, in the form `… ≥ constant`, with the starting potential per M to be minimised.
    /// A row's name begins with its rule.
    pub(crate) fn program(&self) -> Program {
        let mut program = Program::default();
        for this in &self.types {
            program.add_variable(format!("p({})", this.name), Interval::NONNEGATIVE);
            program.add_variable(format!("h({})", this.name), Interval::NONNEGATIVE);
        }
        let mut row = |name: String, terms: &[(usize, i64)], least: i64| {
            let terms = terms.iter().map(|&(j, a)| (j, a.into())).collect();
            program.add_row(name, terms, Interval::at_least(least.into()));
        };
        for (t, this) in self.types.iter().enumerate() {
            let name = |rule, u: usize| format!("{rule} {} -> {}", this.name, self.types[u].name);
            if this.dead {
                row(format!("Z {}", this.name), &[(p(t), -1), (h(t), -1)], 0);
            }
            if let Some(top) = self.top.filter(|&top| top != t) {
                row(format!("T {}", this.name), &[(h(top), 1), (h(t), -1)], 0);
            }
            for &u in &this.replies {
                row(name("D1", u), &[(p(t), 1), (p(u), -1), (h(t), -1)], 1);
                row(name("D2", u), &[(p(t), 1), (p(u), -1), (h(u), -1)], 1);
            }
            for &u in &this.moves {
                row(name("C1", u), &[(p(t), 1), (p(u), -1), (h(t), 1)], 1);
                row(name("C2", u), &[(p(t), 1), (p(u), -1)], 0);
            }
            for &u in &this.degrades {
                row(name("G1", u), &[(p(t), 1), (p(u), -1)], 0);
                row(name("G2", u), &[(p(t), 1), (h(t), 1), (p(u), -1), (h(u), -1)], 0);
            }
            for spill in self.spills.iter().filter(|_| self.top == Some(t)) {
                let mut terms = vec![(p(t), spill.tops.into()), (h(t), 1)];
                terms.extend(spill.into.iter().map(|&(u, copies)| (p(u), -i64::from(copies))));
                let (from, into) = (self.written(&[(t, spill.tops)]), self.written(&spill.into));
                if !spill.forces {
                    row(format!("S {from} -> {into}"), &terms, 1);
                }
                for (v, older) in self.types.iter().enumerate().filter(|_| spill.forces) {
                    for &u in &older.moves {
                        let name =
                            format!("F {from} + {} -> {into} + {}", older.name, self.types[u].name);
                        row(name, &[&terms[..], &[(p(v), 1), (p(u), -1)]].concat(), 1);
                    }
                }
            }
        }
        let start = self.start.iter().map(|(t, count)| (p(*t), count.slope.clone()));
        program.set_objective(Sense::Minimize, start.collect());
        program
    }

    /// The model's own entries, by variable.
    pub(crate) fn given(&self) -> Vec<Option<Rational>> {
        let halved =
            |[p, temperature]: [Option<Rational>; 2]| [p, temperature.map(|t| t * q(1, 2))];
        self.types.iter().flat_map(|this| halved(this.given.clone())).collect()
    }

    /// `program` with the model's own entries fixed. They are not negative.
    pub(crate) fn pinned(&self, mut program: Program) -> Program {
        for (variable, given) in program.variables.iter_mut().zip(self.given()) {
            variable.bounds = given.map_or(Interval::NONNEGATIVE, Interval::exactly);
        }
        program
    }

    /// The entries of `table`, by variable.
    pub(crate) fn point(&self, table: &Table) -> Result<Vec<Rational>, Rejection> {
        let names = Names::new("type", self.types.iter().map(|this| &this.name));
        let dense = |column| Ok::<_, Rejection>(names.vector(column)?.to_dense(self.types.len()));
        let pairs = dense(&table.potential)?.into_iter().zip(dense(&table.temperature)?);
        Ok(pairs.flat_map(|(p, temperature)| [p, temperature * q(1, 2)]).collect())
    }

    /// The most moves of a game that the destructor starts, and of one that he does not, for a
    /// `point` that meets every row.
    ///
    /// Soundness. Let P be the sum of p and H the greatest h in a position; both are at least 0.
    /// A degrade raises neither P (G1) nor P + H (G2 pays for a new greatest h). The constructor's
    /// turn gives P' ≤ P + H − 1: by C1 without a spill, by S and C2 with one, and by F with one that
    /// forces a move. The destructor
    /// replies in a top if there is one, and else in a live type of greatest h. Either way its h
    /// is H (T, Z), so H' is at most that or the h of the result, and D1 and D2 give
    /// P' + H' ≤ P − 1. So P at the destructor's turn and P + H at the constructor's fall by at
    /// least 1 with every move, and they bound the moves that remain.
    pub(crate) fn bounds(&self, point: &[Rational]) -> [Amount; 2] {
        let start = || self.start.iter().map(|(t, count)| (count, &point[p(*t)], &point[h(*t)]));
        let slope: Rational = start().map(|(count, p, _)| &count.slope * p).sum();
        let constant: Rational = start().map(|(count, p, _)| &count.constant * p).sum();
        let hottest = start().map(|(.., h)| h.clone()).max().unwrap_or_default();
        [constant.clone(), constant + hottest].map(|c| Amount { slope: slope.clone(), constant: c })
    }

    /// The rows that the model's own entries decide and fail, and by how much.
    pub(crate) fn failing<'p>(&self, program: &'p Program) -> Vec<(&'p Row, Rational)> {
        let given = self.given();
        let shortfall = |row: &'p Row| {
            let terms = row.terms.iter().map(|(j, a)| Some(a * given[*j].as_ref()?));
            let shortfall = row.bounds.lower.as_ref()? - terms.sum::<Option<Rational>>()?;
            shortfall.is_positive().then_some((row, shortfall))
        };
        program.rows.iter().filter_map(shortfall).collect()
    }

    /// The conclusion from a `conflict` that the checker has accepted.
    fn refutation(&self, program: &Program, conflict: &Vector<String>) -> Conclusion {
        let listed = |items: Vec<String>| {
            let more = if items.len() > MAX_NAMED { "; and more" } else { "" };
            items[..items.len().min(MAX_NAMED)].join("; ") + more
        };
        let failing = self.failing(program);
        let Some(worst) = failing.iter().map(|(_, shortfall)| shortfall).max() else {
            let rows = listed(conflict.iter().map(|(row, _)| format!("`{row}`")).collect());
            let why = format!("No completion of the table meets these rows together: {rows}.");
            return Conclusion::default().fails("valid", why);
        };
        let rows =
            listed(failing.iter().map(|(row, by)| format!("`{}` by {by}", row.name)).collect());
        let (count, all) = (failing.len(), program.rows.len());
        Conclusion::default()
            .fails("valid", format!("The table fails {count} of its {all} rows: {rows}."))
            .result("failing_rows", count)
            .result("shortfall", worst)
    }
}

impl Kind for System {
    const NAME: &'static str = "potential";
    const KEYS: &'static [&'static str] =
        &["components", "top", "spills", "forcing_spills", "start", "table", "board", "play"];
    const RESULTS: &'static [&'static str] = &[
        "value",
        "constant_first",
        "constant_second",
        "valid",
        "least",
        "failing_rows",
        "shortfall",
    ];
    type Witness = Witness;

    fn load(input: &mut Input) -> Result<Self, Diagnostic> {
        Self::read(input)
    }

    fn meaning(&self) -> impl Serialize {
        self
    }

    fn hints(&self) -> serde_json::Value {
        let rules: Named<_> = self.components.iter().map(|c| (c.name.clone(), &c.rules)).collect();
        serde_json::json!({"board": self.board, "play": self.play, "rules": rules})
    }

    fn check(&self, witness: &Witness) -> Result<Conclusion, Rejection> {
        let program = self.program();
        let (pinned, objective) = (self.pinned(program.clone()), &program.objective);
        let rows = Names::new("row", program.rows.iter().map(|row| &row.name));
        let least = linear::bound(&program, &[], objective, &rows.vector(&witness.dual)?)?;
        let point = witness.table.as_ref().map(|table| self.point(table)).transpose()?;
        if let Some(point) = &point {
            let within = if witness.conflict.is_some() { &program } else { &pinned };
            linear::feasible(within, objective, &Vector::from_dense(point))?;
        }
        if let Some(conflict) = &witness.conflict {
            linear::contradiction(&pinned, &rows.vector(conflict)?)?;
            return Ok(self.refutation(&program, conflict));
        }
        require!(point.is_some(), NoTable, "the witness has neither a table nor a conflict");
        let [first, second] = self.bounds(&point.unwrap_or_default());
        let sizes = sizes(&self.period());
        Ok(Conclusion::default()
            .bound("value", Side::Upper, &first.slope)
            .bound("constant_first", Side::Upper, &first.constant)
            .bound("constant_second", Side::Upper, &second.constant)
            .result("valid", true)
            .bound("least", Side::Lower, &least)
            .states(format!(
                "For every {sizes}, the destructor ends the game of components within {first} \
                 moves if he starts, and within {second} if the constructor does."
            ))
            .states(format!("No table for these rules gives a coefficient below {least}.")))
    }
}
