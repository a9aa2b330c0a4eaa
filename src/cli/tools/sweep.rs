//! `solve` over a grid of parameter values.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde_json::json;

use super::search::{Limits, SEARCHING};
use super::solve::Layout;
use super::words;
use crate::check::exact::Rational;
use crate::check::kinds::for_all::unmet;
use crate::check::language::Diagnostic;
use crate::check::words::Finding;
use crate::check::{Model, Named, Overrides, Standing};
use crate::cli::clock::Stop;
use crate::cli::outcome::Outcome;
use crate::cli::{Exit, terminal};
use crate::present::{Block, Document, Table, Text, symbol};
use crate::render::{csv, latex, markdown, plain};

const MAX_POINTS: usize = 100_000;

pub(super) struct Points {
    /// The last parameter varies fastest.
    pub(super) all: Vec<Overrides>,
    pub(super) is_sweep: bool,
}

/// Expands each `-p n=10..30` and `-p d=3,5`.
pub(super) fn points(overrides: &Overrides) -> Result<Points, Diagnostic> {
    let mut points = Points {
        all: vec![Overrides { params: Vec::new(), ..overrides.clone() }],
        is_sweep: false,
    };
    for (name, text) in &overrides.params {
        let context = |cause: String| Diagnostic::new(format!("-p {name}={text}: {cause}"));
        if overrides.params.iter().filter(|(other, _)| other == name).count() > 1 {
            return Err(context(
                "the parameter is given twice; list its values with commas".into(),
            ));
        }
        let values = values(text).map_err(context)?;
        if values.len().saturating_mul(points.all.len()) > MAX_POINTS {
            return Err(context(format!("the sweep is past the limit of {MAX_POINTS} points")));
        }
        points.is_sweep |= values != [text.as_str()];
        let with = |point: &Overrides, value: &String| {
            let params =
                point.params.iter().cloned().chain([(name.clone(), value.clone())]).collect();
            Overrides { params, ..point.clone() }
        };
        points.all = points
            .all
            .iter()
            .flat_map(|point| values.iter().map(|value| with(point, value)))
            .collect();
    }
    Ok(points)
}

/// Items between commas: an expression, `low..high`, or `low..high:step`.
fn values(text: &str) -> Result<Vec<String>, String> {
    let mut depth = 0;
    let items = text.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    });
    let mut values = Vec::new();
    for item in items {
        let Some((low, rest)) =
            item.split_once("..").filter(|(low, _)| !low.contains(['(', '[', '{']))
        else {
            values.push(item.trim().to_owned());
            continue;
        };
        let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let number =
            |text: &str| text.parse::<Rational>().map_err(|error| format!("`{text}`: {error}"));
        let (low, high, step) = (number(low)?, number(high)?, number(step)?);
        if low > high || !step.is_positive() {
            return Err("a range runs upwards, as in 1..10 or 0..1:1/4".into());
        }
        let steps = std::iter::successors(Some(low), |value| Some(value + &step));
        values.extend(
            steps
                .take_while(|value| *value <= high)
                .take(MAX_POINTS + 1)
                .map(|value| value.to_string()),
        );
    }
    Ok(values)
}

/// One line of the table.
struct Point {
    params: Named<String>,
    /// `Err` has the status `unknown`, `refuted` or `error`, and its cause.
    results: Result<Named<String>, (&'static str, String)>,
    findings: Vec<Finding>,
    assumes: Vec<String>,
    warnings: Vec<String>,
}

pub(super) fn run(file: &Path, points: &Points, layout: Layout, limits: &Limits) -> Exit {
    let label = |point: &Overrides| {
        point
            .params
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let solved = limits.each(&points.all, label, |point, clock, effort| {
        let (file, overrides, shared) = (file.to_owned(), point.clone(), clock.clone());
        let solved = clock.run(move || {
            let model = Model::load_with(&file, &overrides)?;
            shared.enter(SEARCHING);
            let verified = model.prove_with(&effort)?;
            // `expect` is there only for a value within the model's `for_all`.
            match unmet(&verified)
                .filter(|_| overrides.change_the_model() && !model.header().expect.is_empty())
            {
                Some((Standing::Refuted, why)) => {
                    return Err(Stop::Unproved(Outcome::Refuted, why));
                }
                Some((_, why)) => return Err(Stop::Unproved(Outcome::Unknown, why)),
                None => {}
            }
            let mut conclusion = verified.conclusion().clone();
            conclusion.warnings.splice(..0, model.warnings().iter().map(ToString::to_string));
            Ok((conclusion.findings(model.kind()), conclusion))
        });
        let findings = solved.as_ref().map_or(Vec::new(), |(findings, _)| findings.clone());
        let (results, assumes, warnings) = match solved {
            Ok((_, found)) => (Ok(found.results), found.assumes, found.warnings),
            Err(Stop::Unproved(Outcome::Refuted, why)) => {
                (Err(("refuted", why)), Vec::new(), Vec::new())
            }
            Err(Stop::Unproved(_, why)) => (Err(("unknown", why)), Vec::new(), Vec::new()),
            Err(Stop::Error(error)) => (Err(("error", error.to_string())), Vec::new(), Vec::new()),
        };
        Point { params: Named(point.params.clone()), results, findings, assumes, warnings }
    });
    let code = |point: &Point| {
        point
            .results
            .as_ref()
            .map_or_else(|(status, _)| if *status == "error" { 2 } else { 1 }, |_| 0)
    };
    let code = solved.iter().map(code).max().unwrap_or(0);
    let whole = |table: Table| Document { blocks: vec![Block::Table(table)] };
    let worded = || table(&solved, Point::worded);
    match layout {
        Layout::Json => terminal::print_json(
            &json!({"format": 1, "ok": code == 0, "points": solved.iter().map(entry).collect::<Vec<_>>()}),
        ),
        Layout::Csv => terminal::print(&csv::table(&table(&solved, Point::keyed))),
        Layout::Latex => terminal::print(&latex::table(&worded())),
        Layout::Markdown => terminal::print(&markdown::document(&whole(worded()))),
        _ => terminal::print(&plain::document(&whole(worded()))),
    }?;
    let assumed: BTreeSet<_> = solved.iter().flat_map(|point| &point.assumes).collect();
    assumed.into_iter().for_each(|sentence| terminal::complain("assumed", sentence));
    let mut warned = BTreeSet::new();
    for (point, overrides) in solved.iter().zip(&points.all) {
        for warning in point.warnings.iter().filter(|warning| warned.insert(*warning)) {
            terminal::complain("warning", format!("at {}: {warning}", label(overrides)));
        }
        if let Err((status, cause)) = &point.results {
            terminal::complain(status, format!("at {}: {cause}", label(overrides)));
        }
    }
    Ok(code)
}

fn entry(Point { params, results, assumes, .. }: &Point) -> serde_json::Value {
    match results {
        Ok(results) => json!({
            "params": params, "status": results.get("status"), "value": results.get("value"),
            "results": results, "assumes": assumes, "verified": true,
        }),
        Err((status, cause)) => {
            json!({"params": params, "status": status, "verified": false, "messages": [cause]})
        }
    }
}

/// A result's key, the heading of its column, and its cell.
type Cell<'p> = (&'p str, String, Text);

fn number(text: &str) -> Text {
    text.parse::<Rational>().map_or_else(|_| text.into(), Text::from)
}

impl Point {
    /// For programs to read.
    fn keyed(&self) -> Vec<Cell<'_>> {
        match &self.results {
            Ok(results) => {
                results.iter().map(|(key, value)| (&**key, key.clone(), number(value))).collect()
            }
            Err((status, _)) => vec![("status", "status".into(), (*status).into())],
        }
    }

    /// For people.
    fn worded(&self) -> Vec<Cell<'_>> {
        if self.results.is_err() {
            return self.keyed();
        }
        let findings = self.findings.iter();
        findings.map(|found| (&*found.key, words::heading(found), words::cell(found))).collect()
    }
}

fn table(points: &[Point], cells: fn(&Point) -> Vec<Cell<'_>>) -> Table {
    let mut seen = BTreeSet::new();
    let columns: Vec<_> =
        points.iter().flat_map(cells).filter(|cell| seen.insert(cell.0)).collect();
    let row = |point: &Point| {
        let mut cells: HashMap<_, _> =
            cells(point).into_iter().map(|(key, _, cell)| (key, cell)).collect();
        let results = columns.iter().map(|(key, ..)| cells.remove(key).unwrap_or_default());
        point.params.iter().map(|(_, value)| number(value)).chain(results).collect()
    };
    let params =
        points.iter().take(1).flat_map(|point| point.params.iter().map(|(name, _)| symbol(name)));
    Table {
        header: params.chain(columns.iter().map(|(_, heading, _)| heading.into())).collect(),
        rows: points.iter().map(row).collect(),
    }
}
