//! A table of potentials laid out by its coordinates, with tight and failing cells marked.

use super::check::{Witness, h, p};
use super::model::{Component, System};
use crate::check::exact::Rational;
use crate::check::program::{Program, Row};
use crate::present::{
    Axis, Document, Figure, Mark, Paint, Text, commas, list, math, name, symbol, text,
};

/// The most columns of a grid. A wider component is listed type by type.
const MAX_COLUMNS: usize = 9;
/// The most lines of a list.
pub(super) const MAX_LINES: usize = 40;

/// The table to show: the witness's, or the model's own if that fails.
pub(super) struct Sheet<'a> {
    pub(super) system: &'a System,
    pub(super) witness: &'a Witness,
    pub(super) program: Program,
    /// The witness's table, by variable.
    pub(super) valid: Option<Vec<Rational>>,
    shown: Vec<Option<Rational>>,
    /// By type.
    marks: Vec<Mark>,
}

/// A component's types by their first coordinate, down, and by the others, across.
struct Grid {
    across: Vec<Vec<Rational>>,
    lines: Vec<(Rational, Vec<Option<usize>>)>,
}

impl Grid {
    fn of(component: &Component) -> Option<Self> {
        if component.coordinates.len() < 2 {
            return None;
        }
        // Columns that end early go first, which makes a staircase.
        let mut members: Vec<_> = component.members.iter().collect();
        members.sort_by(|a, b| b.1.cmp(&a.1));
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for (_, values) in &members {
            if !across.iter().any(|column| *column == values[1..]) {
                across.insert(0, values[1..].to_vec());
            }
            if !down.contains(&values[0]) {
                down.insert(0, values[0].clone());
            }
        }
        let line = |first: Rational| {
            let cell = |column: &Vec<Rational>| {
                members.iter().find(|(_, v)| v[0] == first && v[1..] == *column).map(|(t, _)| *t)
            };
            let cells = across.iter().map(cell).collect();
            (first, cells)
        };
        let lines = down.into_iter().map(line).collect();
        (across.len() <= MAX_COLUMNS).then_some(Self { across, lines })
    }
}

/// By how much a row's left side exceeds its right, if all its entries are known.
pub(super) fn slack(row: &Row, entries: &[Option<Rational>]) -> Option<Rational> {
    let left = row.terms.iter().map(|(j, a)| Some(a * entries[*j].as_ref()?));
    Some(left.sum::<Option<Rational>>()? - row.bounds.lower.as_ref()?)
}

fn joined(parts: impl IntoIterator<Item = Text>) -> Text {
    let comma = |i| if i == 0 { text![] } else { math(", ") };
    parts.into_iter().enumerate().fold(text![], |all, (i, part)| text![all, comma(i), part])
}

impl<'a> Sheet<'a> {
    pub(super) fn new(system: &'a System, witness: &'a Witness) -> Self {
        let program = system.program();
        let valid = witness.table.as_ref().and_then(|table| system.point(table).ok());
        let shown = match (&valid, &witness.conflict) {
            (Some(point), None) => point.iter().cloned().map(Some).collect(),
            _ => system.given(),
        };
        let mut marks = vec![Mark::Plain; system.types.len()];
        for row in program.rows.iter().filter(|row| slack(row, &shown) == Some(Rational::ZERO)) {
            for (j, _) in row.terms.iter().filter(|(j, a)| *j == p(j / 2) && a.is_positive()) {
                marks[j / 2] = Mark::Strong;
            }
        }
        for (j, _) in system.failing(&program).iter().flat_map(|(row, _)| &row.terms) {
            marks[j / 2] = Mark::Failing;
        }
        Self { system, witness, program, valid, shown, marks }
    }

    pub(super) fn shown(&self) -> &[Option<Rational>] {
        &self.shown
    }

    /// The potential and the temperature.
    fn entries(&self, t: usize) -> [Option<Rational>; 2] {
        [self.shown[p(t)].clone(), self.shown[h(t)].as_ref().map(|h| h * Rational::from(2))]
    }

    fn all_tight(&self) -> bool {
        self.system.types.iter().zip(&self.marks).all(|(t, mark)| t.dead || *mark == Mark::Strong)
    }

    /// Bold everywhere would say nothing, and would hide a failure.
    fn mark(&self, t: usize) -> Mark {
        let quiet = self.all_tight() || self.witness.conflict.is_some();
        if quiet && self.marks[t] == Mark::Strong { Mark::Plain } else { self.marks[t] }
    }

    fn cell(&self, t: usize) -> Text {
        let known = |entry: Option<Rational>| entry.map_or("?".into(), Text::from);
        let cell = match self.entries(t) {
            [potential, Some(Rational::ZERO)] => known(potential),
            [potential, temperature] => text![known(potential), " (", known(temperature), ")"],
        };
        cell.marked(self.mark(t))
    }

    /// The tables, and a line on how to read them.
    pub(super) fn document(&self) -> Document {
        let (mut grids, mut listed) = (Document::default(), Vec::new());
        for component in &self.system.components {
            let Some(Grid { across, lines }) = Grid::of(component) else {
                listed.extend(component.members.iter().map(|(t, _)| *t));
                continue;
            };
            let (first, others) = component.coordinates.split_at(1);
            grids.paragraph(text![
                "Potential (temperature, if not 0) of ",
                name(&component.name),
                ", with ",
                symbol(&first[0]),
                " down and ",
                joined(others.iter().map(symbol)),
                " across:"
            ]);
            let header = across.iter().map(|column| joined(column.iter().map(Text::from)));
            let line = |(first, cells): (Rational, Vec<Option<usize>>)| {
                let cells = cells.into_iter().map(|t| t.map_or("–".into(), |t| self.cell(t)));
                [first.into()].into_iter().chain(cells).collect()
            };
            grids.table([symbol(&first[0])].into_iter().chain(header), lines.into_iter().map(line));
        }
        let mut document = self.list(&listed);
        document.append(grids);
        if self.witness.conflict.is_none() {
            document.paragraph(match self.all_tight() {
                true => "Every entry is tight: no potential can be lowered on its own.",
                false => "Bold entries are tight: that potential cannot be lowered on its own.",
            });
        }
        document
    }

    fn list(&self, types: &[usize]) -> Document {
        let line = |&t: &usize| {
            let [p, temperature] = self.entries(t).map(|x| x.map_or("?".into(), Text::from));
            vec![name(&self.system.types[t].name), p.marked(self.mark(t)), temperature]
        };
        let mut document = Document::default();
        if !types.is_empty() {
            let header = ["type", "potential", "temperature"];
            document.table(header, types.iter().take(MAX_LINES).map(line));
        }
        if types.len() > MAX_LINES {
            document.paragraph(format!("The certificate has {} more.", types.len() - MAX_LINES));
        }
        document
    }

    pub(super) fn summary(&self) -> Document {
        let mut document = self.document();
        if self.witness.conflict.is_some() {
            document.paragraph(self.repair("Least repair: "));
        }
        document
    }

    /// The changes from the model's table to the witness's.
    /// The checker accepts any repair that holds. That it is the least is only the prover's word.
    pub(super) fn repair(&self, label: &str) -> Text {
        let Some(valid) = &self.valid else {
            return "No repair was found.".into();
        };
        let changed = self.shown.iter().zip(valid).enumerate().filter_map(|(j, (old, new))| {
            let old = old.as_ref().filter(|old| *old != new)?;
            let (column, factor) = [("potential", 1), ("temperature", 2)][j % 2];
            Some(text![
                if new > old { "raise the " } else { "lower the " },
                column,
                " of ",
                name(&self.system.types[j / 2].name),
                " from ",
                old * Rational::from(factor),
                " to ",
                new * Rational::from(factor)
            ])
        });
        let [first, _] = self.system.bounds(valid);
        text![label, list(changed), ". Then every row holds, with the bound ", &first, "."]
    }

    /// A picture of each table that has two or more coordinates.
    pub(super) fn figures(&self) -> Vec<Figure> {
        let grids = self.system.components.iter().filter_map(|c| Some((c, Grid::of(c)?)));
        grids.map(|(component, grid)| self.figure(component, &grid)).collect()
    }

    fn figure(&self, component: &Component, grid: &Grid) -> Figure {
        const WIDTH: f64 = 1.4;
        let (first, others) = (&component.coordinates[0], component.coordinates[1..].join(", "));
        let mut figure = Figure::new(format!(
            "Potential (temperature) of {}, with {first} down and {others} across. A green cell is \
             tight: its potential cannot be lowered on its own. A red one is in a failing row.",
            component.name
        ));
        let across = grid.across.iter().map(|column| commas(column).replace(' ', ""));
        let across = (0..).map(|i| (f64::from(i) + 0.5) * WIDTH).zip(across);
        let down = grid.lines.iter().map(|(first, _)| first);
        figure.axes = Some([Axis::new(&others, across), Axis::cells(first, down)]);
        for (j, (_, cells)) in grid.lines.iter().enumerate() {
            for (i, t) in cells.iter().enumerate().filter_map(|(i, t)| Some((i, (*t)?))) {
                let (x, y) = (i as f64 * WIDTH, j as f64);
                let (edge, pixels) = match self.marks[t] {
                    Mark::Plain => (Paint::Faint, 1.0),
                    Mark::Strong => (Paint::Good, 1.2),
                    Mark::Failing => (Paint::Bad, 3.0),
                };
                let cell = figure.rectangle((x + 0.06, y + 0.06), WIDTH - 0.12, 0.88);
                cell.fill(Paint::Paper).stroke(edge, pixels);
                let [potential, temperature] =
                    self.entries(t).map(|x| x.map_or("?".into(), |x| x.to_string()));
                let lift = if temperature == "0" { 0.0 } else { 0.2 };
                figure.label((x + WIDTH / 2.0, y + 0.5 - lift), 0.36, potential);
                if lift > 0.0 {
                    figure.label(
                        (x + WIDTH / 2.0, y + 0.5 + lift),
                        0.36,
                        format!("({temperature})"),
                    );
                }
            }
        }
        figure
    }
}
