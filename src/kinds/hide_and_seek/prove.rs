//! [`Prover`] for `hide-and-seek`.

use serde_json::json;

use super::matching::Matching;
use super::{HideAndSeek, Witness};
use crate::check::exact::{Rational, Vector};
use crate::check::kinds::matrix_game::MatrixGame;
use crate::check::language::Diagnostic;
use crate::kinds::matrix_game::play::{Duel, Player};
use crate::kinds::{Explanation, Proof, Prover};
use crate::play::Arena;
use crate::present::{
    Axis, Document, Figure, Listing, Mark, Paint, Text, commas, math, name, text,
};
use crate::solver::{Effort, Unknown};

/// The most lines on a side of a board that is written out or drawn.
const SHOWN: usize = 10;

impl HideAndSeek {
    fn duel(&self, proof: &Proof<Self>) -> Duel<'_> {
        let solution = self.solution(proof.witness).expect("the checker accepted it");
        let (m, cells): (_, Vec<_>) = (self.rows.len(), self.cells().collect());
        let lines = self
            .rows
            .iter()
            .map(|i| format!("row {i}"))
            .chain(self.columns.iter().map(|j| format!("column {j}")));
        let places =
            cells.iter().map(|(i, j, _)| format!("({}, {})", self.rows[*i], self.columns[*j]));
        let hiding = solution
            .hider
            .into_iter()
            .map(|(cell, p)| (cells.partition_point(|c| (c.0, c.1) < cell), p));
        Duel {
            players: [
                Player { title: "seeker", moves: lines.collect(), mixture: solution.seeker },
                Player { title: "hider", moves: places.collect(), mixture: hiding.collect() },
            ],
            payoff: Box::new(move |line, place| {
                let (i, j, payoff) = cells[place];
                (line == i || line == m + j).then_some(payoff)
            }),
            value: solution.value,
        }
    }

    fn is_small(&self) -> bool {
        self.rows.len().max(self.columns.len()) <= SHOWN
    }

    fn is_matched(&self, witness: &Witness, i: usize, j: usize) -> bool {
        witness
            .matching
            .iter()
            .any(|(row, column)| *row == self.rows[i] && *column == self.columns[j])
    }
}

fn weight(covering: &Vector<String>, line: &str) -> Rational {
    covering.iter().filter(|(name, _)| *name == line).map(|(_, weight)| weight).sum()
}

impl Prover for HideAndSeek {
    fn size(&self) -> Vec<(&'static str, usize)> {
        let places = self.cells().count();
        vec![("rows", self.rows.len()), ("columns", self.columns.len()), ("places", places)]
    }

    fn listing(&self) -> Listing {
        let entry = |payoff: &Option<_>| payoff.as_ref().map_or("-".into(), ToString::to_string);
        let row = |(name, row): (_, &Vec<_>)| format!("{name}: {}", commas(row.iter().map(entry)));
        Listing::default()
            .entry("columns", commas(&self.columns))
            .section("payoffs to the seeker", self.rows.iter().zip(&self.payoffs).map(row))
    }

    fn prove(&self, effort: &Effort) -> Result<Witness, Unknown> {
        let cell = |i: usize, j: usize| (self.rows[i].clone(), self.columns[j].clone());
        if let Some((i, j, _)) = self.cells().find(|(.., payoff)| payoff.is_zero()) {
            return Ok(Witness {
                matching: vec![cell(i, j)],
                rows: Vector::default(),
                columns: Vector::default(),
            });
        }
        let weights = |row: &Vec<Option<Rational>>| {
            row.iter().map(|b| Some(b.as_ref()?.recip().into())).collect()
        };
        let found =
            Matching::heaviest(&self.payoffs.iter().map(weights).collect::<Vec<_>>(), effort)?;
        Ok(Witness {
            matching: found
                .column_of
                .iter()
                .enumerate()
                .filter_map(|(i, j)| Some(cell(i, (*j)?)))
                .collect(),
            rows: self.rows.iter().cloned().zip(found.rows).collect(),
            columns: self
                .columns
                .iter()
                .cloned()
                .zip(found.columns.into_iter().map(|w| w.exact))
                .collect(),
        })
    }

    fn summary(&self, proof: &Proof<Self>) -> Document {
        self.duel(proof).strategies()
    }

    fn explain(&self, proof: &Proof<Self>) -> Explanation {
        let (duel, witness, (m, n)) =
            (self.duel(proof), proof.witness, (self.rows.len(), self.columns.len()));
        let Explanation { mut statement, proof: mut argument } = Explanation::default();
        let header = || [Text::default()].into_iter().chain(self.columns.iter().map(name));
        let board = |entry: &dyn Fn(usize, usize, &Rational) -> Text| -> Vec<Vec<Text>> {
            let cell = |i: usize, j: usize| {
                self.payoffs[i][j].as_ref().map_or(math("−"), |b| entry(i, j, b))
            };
            (0..m)
                .map(|i| {
                    [name(&self.rows[i])].into_iter().chain((0..n).map(|j| cell(i, j))).collect()
                })
                .collect()
        };
        statement.paragraph(text![
            "The hider picks an allowed cell of a ",
            m,
            math(" × "),
            n,
            " board, and the seeker a row or a column. \
             If the line holds the cell, the seeker gains its entry ",
            math("b_{i j}"),
            "."
        ]);
        if self.is_small() {
            statement.table(header(), board(&|_, _, b| b.into()));
        }
        statement.paragraph(text!["The value of the game is ", &duel.value, "."]);
        if duel.value.is_zero() {
            let (row, column) = &witness.matching[0];
            argument.paragraph(text![
                "The hider stays in row ",
                name(row),
                " and column ",
                name(column),
                ", which pays nothing, and no entry is negative."
            ]);
            return Explanation { statement, proof: argument };
        }
        argument.paragraph(text![
            "Put ",
            math("d_{i j} = 1/b_{i j}"),
            ". There is a matching, a set of cells no two in a line, whose ",
            math("d"),
            " add up to ",
            math("D = "),
            duel.value.recip(),
            ". There are also weights ",
            math("u_{i}, w_{j} ≥ 0"),
            " on the lines that add up to ",
            math("D"),
            ", with ",
            math("u_{i} + w_{j} ≥ d_{i j}"),
            " on every allowed cell. ",
            if self.is_small() {
                "The table shows them, with the matching in bold."
            } else {
                "The certificate lists them."
            }
        ]);
        if self.is_small() {
            let mark =
                |i, j| if self.is_matched(witness, i, j) { Mark::Strong } else { Mark::Plain };
            let mut rows = board(&|i, j, b| Text::from(b.recip()).marked(mark(i, j)));
            rows.iter_mut()
                .zip(&self.rows)
                .for_each(|(row, line)| row.push(weight(&witness.rows, line).into()));
            let weights = self.columns.iter().map(|line| weight(&witness.columns, line).into());
            rows.push([math("w")].into_iter().chain(weights).chain([Text::default()]).collect());
            argument.table(header().chain([math("u")]), rows);
        }
        argument.paragraph(text![
            "The hider picks a cell of the matching with probability ",
            math("d_{i j}/D"),
            ". A line holds at most one of them, so it gains at most ",
            math("1/D"),
            ". The seeker picks each line with probability its weight over ",
            math("D"),
            ", and gains ",
            math("(u_{i} + w_{j}) b_{i j}/D ≥ 1/D"),
            " wherever the hider is."
        ]);
        Explanation { statement, proof: argument }
    }

    fn play(&self, proof: &Proof<Self>, arena: &mut Arena) -> Result<(), Diagnostic> {
        self.duel(proof).play(arena)
    }

    fn draw(&self, Proof { witness, .. }: &Proof<Self>) -> Vec<Figure> {
        if !self.is_small() {
            return Vec::new();
        }
        let (m, n) = (self.rows.len(), self.columns.len());
        let mut figure = Figure::new(
            "The payoffs. The hider uses the ringed cells; the seeker uses the tinted lines, whose weights stand beside them.",
        );
        figure.grid(n, m);
        figure.axes = Some([Axis::cells("column", &self.columns), Axis::cells("row", &self.rows)]);
        for (lines, covering, across) in
            [(&self.rows, &witness.rows, true), (&self.columns, &witness.columns, false)]
        {
            let turn =
                |(along, over): (f64, f64)| if across { (along, over) } else { (over, along) };
            let length = if across { n } else { m } as f64;
            for (k, weight) in (0..)
                .zip(lines.iter().map(|line| weight(covering, line)))
                .filter(|(_, w)| !w.is_zero())
            {
                let (width, height) = turn((length, 0.56));
                figure
                    .rectangle(turn((0.0, f64::from(k) + 0.22)), width, height)
                    .fill(Paint::FirstTint);
                figure
                    .label(turn((length + 0.4, f64::from(k) + 0.5)), 0.22, weight)
                    .fill(Paint::First);
            }
        }
        for (i, j, payoff) in self.cells() {
            let centre = (j as f64 + 0.5, i as f64 + 0.5);
            if self.is_matched(witness, i, j) {
                figure.circle(centre, 0.36).fill(Paint::SecondTint).stroke(Paint::Second, 2.5);
            }
            figure.label(centre, 0.28, payoff);
        }
        vec![figure]
    }

    fn schema() -> serde_json::Value {
        let mut schema = MatrixGame::schema();
        schema["places"] = schema["payoffs"].clone();
        schema["payoffs"]["description"] =
            json!("What the seeker gains in each cell. A lone - is a forbidden place.");
        schema["places"]["description"] =
            json!("König's case: 1 is a place that pays 1, and 0 is forbidden.");
        schema
    }
}
