//! Optimal mixed strategies from one linear program, and their presentation.

use serde_json::json;

use super::play::{Duel, Player};
use super::{MatrixGame, Strategies};
use crate::check::Names;
use crate::check::exact::{Rational, Vector};
use crate::check::language::Diagnostic;
use crate::check::program::{Interval, Program, Sense};
use crate::kinds::{Explanation, Proof, Prover};
use crate::play::Arena;
use crate::present::{Document, Listing, Text, commas, math, name, text};
use crate::solver::{self, Effort, Solution, Unknown};

impl MatrixGame {
    fn duel(&self, proof: &Proof<Self>) -> Duel<'_> {
        let player = |title, what, names: &[String], mixture| Player {
            title,
            moves: names.iter().map(|name| format!("{what} {name}")).collect(),
            mixture: Names::new(what, names).vector(mixture).unwrap_or_default(),
        };
        Duel {
            players: [
                player("row player", "row", &self.rows, &proof.witness.rows),
                player("column player", "column", &self.columns, &proof.witness.columns),
            ],
            payoff: Box::new(|i, j| Some(&self.payoffs[i][j])),
            value: self.value(proof.witness).unwrap_or_default(),
        }
    }
}

impl Prover for MatrixGame {
    fn size(&self) -> Vec<(&'static str, usize)> {
        vec![("rows", self.rows.len()), ("columns", self.columns.len())]
    }

    fn listing(&self) -> Listing {
        let row = |(name, payoffs)| format!("{name}: {}", commas(payoffs));
        Listing::default()
            .entry("columns", commas(&self.columns))
            .section("payoffs to the row player", self.rows.iter().zip(&self.payoffs).map(row))
    }

    /// Maximises v, where the rows' mixture gains at least v against each column. The prices of
    /// those rows are the other player's mixture.
    fn prove(&self, effort: &Effort) -> Result<Strategies, Unknown> {
        let (m, n, mut program) = (self.rows.len(), self.columns.len(), Program::default());
        for i in 0..m {
            program.add_variable(i.to_string(), Interval::NONNEGATIVE);
        }
        let v = program.add_variable("v", Interval::FREE);
        for j in 0..n {
            let shortfall = (0..m).map(|i| (i, -&self.payoffs[i][j])).chain([(v, Rational::ONE)]);
            program.add_row(j.to_string(), shortfall.collect(), Interval::at_most(Rational::ZERO));
        }
        program.add_row(
            "total",
            (0..m).map(|i| (i, Rational::ONE)).collect(),
            Interval::exactly(Rational::ONE),
        );
        program.set_objective(Sense::Maximize, vec![(v, Rational::ONE)]);
        let Solution::Optimal { primal, dual } = solver::solve(&program, effort)? else {
            return Err(Unknown::new("a bug: the game's linear program has no optimum"));
        };
        let named = |names: &[String], x: &Vector| {
            names.iter().cloned().zip(x.to_dense(names.len())).collect()
        };
        Ok(Strategies { rows: named(&self.rows, &primal), columns: named(&self.columns, &dual) })
    }

    fn summary(&self, proof: &Proof<Self>) -> Document {
        self.duel(proof).strategies()
    }

    fn explain(&self, proof: &Proof<Self>) -> Explanation {
        let (duel, (m, n)) = (self.duel(proof), (self.rows.len(), self.columns.len()));
        let Explanation { mut statement, proof: mut argument } = Explanation::default();
        statement.paragraph(text![
            "One player picks a row and the other a column of a ",
            m,
            math(" × "),
            n,
            " matrix, unseen by each other, and the first gains the entry."
        ]);
        if m <= 24 && n <= 10 {
            let row = |(label, entries): (&String, &Vec<Rational>)| {
                [name(label)].into_iter().chain(entries.iter().map(Text::from)).collect()
            };
            statement.table(
                [Text::default()].into_iter().chain(self.columns.iter().map(name)),
                self.rows.iter().zip(&self.payoffs).map(row),
            );
        }
        statement.paragraph(text!["The value of the game is ", &duel.value, "."]);
        argument.paragraph("Let the players use these probabilities.");
        for Player { title, moves, mixture } in &duel.players {
            let line = |(k, p): (&usize, Rational)| vec![name(&moves[*k]), p.into()];
            argument.table([*title, "probability"], mixture.iter().map(line));
        }
        argument.paragraph(text![
            "Against each column the first mixture gains at least ",
            &duel.value,
            " on average, and against each row the second concedes at most ",
            &duel.value,
            ". Any other reply is an average of these, so neither player can do better."
        ]);
        Explanation { statement, proof: argument }
    }

    fn play(&self, proof: &Proof<Self>, arena: &mut Arena) -> Result<(), Diagnostic> {
        self.duel(proof).play(arena)
    }

    fn schema() -> serde_json::Value {
        let list = |description, items| json!({"description": description, "type": "array", "items": items});
        let entry = json!({"type": ["number", "string"]});
        json!({
            "payoffs": list("What the row player gains, row by row.", json!({"type": "array", "items": entry})),
            "rows": list("A name for each row.", entry.clone()),
            "columns": list("A name for each column.", entry),
        })
    }
}
