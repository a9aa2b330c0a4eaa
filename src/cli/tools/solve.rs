//! `solve`: one program, exactly, with all its numbers.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::search::{Limits, WRITING};
use super::{files, prove, sweep};
use crate::check::exact::Rational;
use crate::check::formats::Format;
use crate::check::kinds::lp::Lp;
use crate::check::language::{Diagnostic, one_line};
use crate::check::program::Interval;
use crate::check::{Model, Named, Verified};
use crate::cli::clock::{Clock, Stop};
use crate::cli::options::Changes;
use crate::cli::{Exit, terminal};
use crate::kinds::lp::ranges;
use crate::kinds::lp::shortfall::{self, Shortfall};
use crate::library::dense;
use crate::present::{Document, Text, text};
use crate::render::plain;
use crate::solver::{Effort, Unknown, search};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert solve problem.mps.gz --cert c.json            an exact answer, and its certificate
  boundcert solve infeasible.lp --iis                     the rows that conflict
  boundcert solve models/a.yaml --ranges                  each row's price, and where it holds
  boundcert solve models/a.yaml --vary B=0..1/4           the optimum as a function of B
  boundcert solve models/a.yaml -p n=10..30 -p d=3,5      a table of values
  boundcert solve models/a.yaml -p n=8..20 --guess        formulas for the point and the prices";

/// The cases that the least relaxation of an integer program may take, unless it is asked for.
const BRIEF: usize = 300;

/// `--format` names the format of the input or that of the output, and may be given for both.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Layout {
    #[value(alias = "lpsolve", alias = "lp_solve")]
    LpSolve,
    Cplex,
    Mps,
    FixedMps,
    FreeMps,
    Text,
    Json,
    Csv,
    Latex,
    Markdown,
}

impl Layout {
    fn input(self) -> Option<Format> {
        Some(match self {
            Self::LpSolve => Format::LpSolve,
            Self::Cplex => Format::Cplex,
            Self::Mps => Format::Mps,
            Self::FixedMps => Format::FixedMps,
            Self::FreeMps => Format::FreeMps,
            _ => return None,
        })
    }
}

#[derive(Clone, clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A YAML model, or an LP or MPS file, gzipped or not; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// The format of the file, where it is in doubt, or of the output
    #[arg(long, ignore_case = true)]
    format: Vec<Layout>,
    /// Save the certificate
    #[arg(long, value_name = "OUT")]
    cert: Option<PathBuf>,
    /// For an infeasible program, name an irreducible set of conflicting rows
    #[arg(long)]
    iis: bool,
    /// For an infeasible program, find the least total relaxation of its rows, however long that takes
    #[arg(long)]
    shortfall: bool,
    /// Give each row's price, and the range of its bound over which the price holds
    #[arg(long, alias = "sensitivity")]
    ranges: bool,
    /// Look for few and small multipliers
    #[arg(long)]
    short: bool,
    /// Suggest a `witness` for every value of a parameter, from the solutions for some
    #[arg(long, conflicts_with_all = ["cert", "iis", "shortfall", "ranges", "json"])]
    guess: bool,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Print only the status and the value
    #[arg(short, long)]
    quiet: bool,
}

/// The fields of `--json`.
#[derive(Default, Serialize)]
struct Answer {
    #[serde(flatten)]
    headline: Named<String>,
    #[serde(flatten)]
    vectors: Named<Named<Rational>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    iis: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<Shortfall>,
    /// The shifts of each row's bound over which its price holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    ranges: Option<Named<Interval>>,
    results: Named<String>,
    assumes: Vec<String>,
    verified: bool,
    /// Why a search has only bounds to show.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    messages: Vec<String>,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let mut overrides = arguments
        .changes
        .overrides(arguments.format.iter().rev().find_map(|layout| layout.input()));
    overrides.single = true;
    let layout = arguments.format.iter().copied().rfind(|layout| layout.input().is_none());
    let layout = if arguments.json { Layout::Json } else { layout.unwrap_or(Layout::Text) };
    let points = sweep::points(&overrides)?;
    if arguments.guess {
        return super::guess::run(&arguments.file, &points, &arguments.limits);
    }
    if points.is_sweep || !matches!(layout, Layout::Text | Layout::Json) {
        if arguments.cert.is_some() || arguments.iis || arguments.shortfall || arguments.ranges {
            anyhow::bail!(
                "`--cert`, `--iis`, `--shortfall` and `--ranges` are for one program, not a table"
            );
        }
        return sweep::run(&arguments.file, &points, layout, &arguments.limits);
    }
    files::keep_apart(&arguments.file, arguments.cert.as_deref())?;
    let owned = arguments.clone();
    let answered =
        arguments.limits.with_model(&arguments.file, &overrides, move |model, clock, effort| {
            answer(&owned, model, layout, clock, effort)
        });
    let answered = answered.and_then(|(certificate, text)| {
        if let Some((path, certificate)) = arguments.cert.as_ref().zip(certificate) {
            files::write(path, &certificate)
                .map_err(|error| Diagnostic::new(format!("{error:#}")))?;
        }
        text
    });
    let failure = |status: &str, cause: String| match layout {
        Layout::Json => {
            terminal::print_json(&json!({"status": status, "verified": false, "messages": [cause]}))
        }
        _ if status != "error" => {
            terminal::print(&format!("status    {status}\n{}\n", terminal::tame(cause)))
        }
        _ => Ok(()),
    };
    match answered {
        Ok((text, code)) => terminal::print(&text).map(|()| code),
        Err(Stop::Unproved(outcome, why)) => failure(&outcome.to_string(), why).map(|()| 1),
        Err(Stop::Error(error)) => failure("error", error.to_string()).and(Err(error.into())),
    }
}

/// What to print, and the exit code.
type Output = Result<(String, u8), Stop>;

/// The certificate on request, and the output. `--iis` and `--ranges` may fail once there is a proof.
fn answer(
    arguments: &Arguments,
    model: &Model,
    layout: Layout,
    clock: &Clock,
    effort: &Effort,
) -> Result<(Option<String>, Output), Stop> {
    let is_plain = |lp: &Lp| {
        !lp.program.has_integers() && lp.parameter.is_none() && lp.program.logic.is_empty()
    };
    if arguments.ranges && !model.body().is_some_and(is_plain) {
        return Err(Diagnostic::new(
            "prices need a linear program without integers or formulas, and without `vary`",
        )
        .into());
    }
    for (flag, is_given) in [("--iis", arguments.iis), ("--shortfall", arguments.shortfall)] {
        if is_given && !model.body::<Lp>().is_some_and(|lp| lp.program.logic.is_empty()) {
            let cause = format!("`{flag}` is for models of kind `lp`, without formulas");
            return Err(Diagnostic::new(cause).into());
        }
    }
    let verified = model.attempt_with(effort)?;
    let verified = if arguments.short { verified.shortened(effort) } else { verified };
    verified
        .conclusion()
        .warnings
        .iter()
        .for_each(|warning| terminal::complain("warning", warning));
    clock.enter(WRITING);
    let certificate = arguments.cert.as_ref().map(|_| prove::certificate(&verified)).transpose()?;
    let text = Answer::of(&verified, arguments, effort).map(|answer| match layout {
        Layout::Json => crate::check::to_lines(&answer, 0) + "\n",
        _ => plain::document(&answer.document(&verified, arguments)),
    });
    let code = u8::from(verified.conclusion().unfinished.is_some());
    Ok((certificate, text.map(|text| (text, code)).map_err(Stop::from)))
}

impl Answer {
    fn of(verified: &Verified, arguments: &Arguments, effort: &Effort) -> Result<Self, Unknown> {
        let results = verified.conclusion().results.clone();
        let headline = results
            .iter()
            .filter(|(name, _)| name == "status" || name == "value")
            .cloned()
            .collect();
        let mut answer = Self {
            headline,
            results,
            assumes: verified.assumes().to_vec(),
            verified: true,
            ..Self::default()
        };
        if verified.conclusion().unfinished.is_some() {
            answer.headline.0.push(("status".into(), "unknown".into()));
            answer.messages.push(effort.exhausted().to_string());
        }
        let Some((Lp { program, .. }, witness)) = verified.parts::<Lp>() else { return Ok(answer) };
        let (variables, rows) = (
            || program.variables.iter().map(|v| &v.name),
            || program.rows.iter().map(|row| &row.name),
        );
        if !arguments.quiet || arguments.ranges {
            let vectors = [
                witness.primal.as_ref().map(|x| ("primal", dense(variables(), x))),
                witness.dual.as_ref().map(|y| ("dual", dense(rows(), y))),
                witness.farkas.as_ref().map(|y| ("farkas", dense(rows(), y))),
                witness.ray.as_ref().map(|r| ("ray", dense(variables(), r))),
            ];
            answer.vectors = vectors
                .into_iter()
                .flatten()
                .map(|(key, vector)| (key.to_owned(), vector))
                .collect();
        }
        let is_infeasible = verified.result("status") == Some("infeasible");
        if arguments.iis && is_infeasible {
            answer.iis = Some(
                search::iis(program, effort)?
                    .into_iter()
                    .map(|i| program.rows[i].name.clone())
                    .collect(),
            );
        }
        // This may use up the time, so it comes after `--iis`.
        if is_infeasible && arguments.shortfall {
            answer.shortfall = shortfall::least(program, usize::MAX, effort)?;
        } else if is_infeasible && !arguments.quiet && program.logic.is_empty() {
            answer.shortfall = shortfall::least(program, BRIEF, effort).ok().flatten();
        }
        if let (true, Some(value), Some(dual)) =
            (arguments.ranges, verified.number("value"), answer.vectors.get("dual"))
        {
            let prices: Vec<_> = dual.iter().map(|(_, price)| price.clone()).collect();
            answer.ranges = Some(
                rows().cloned().zip(ranges::shifts(program, &value, &prices, effort)?).collect(),
            );
        }
        Ok(answer)
    }

    fn document(&self, verified: &Verified, arguments: &Arguments) -> Document {
        let status = self.headline.get("status").map(|status| format!("status    {status}\n"));
        let findings = verified.conclusion().headlines(verified.model().kind());
        let findings = findings.iter().filter(|finding| finding.key != "status");
        let mut lines = status.unwrap_or_default();
        lines.extend(self.messages.iter().map(|why| format!("{why}\n")));
        lines
            .extend(findings.map(|found| format!("proved    {}\n", one_line(found.phrase(false)))));
        lines.extend(self.assumes.iter().map(|sentence| format!("assumed   {sentence}\n")));
        let mut document = Document::default();
        document.verbatim(lines + "verified  in exact arithmetic");
        for (key, vector) in
            self.vectors.iter().filter(|(key, _)| key != "dual" || self.ranges.is_none())
        {
            let nonzero = vector.iter().filter(|(_, x)| !x.is_zero());
            let header = match &**key {
                "primal" => ["variable", "value"],
                "ray" => ["variable", "ray"],
                "dual" => ["row", "price"],
                _ => ["row", "multiplier"],
            };
            if nonzero.clone().next().is_some() {
                document
                    .verbatim(" ")
                    .table(header, nonzero.map(|(name, x)| vec![name.into(), x.into()]));
            }
        }
        if let (Some(ranges), Some(prices), Some((lp, _))) =
            (&self.ranges, self.vectors.get("dual"), verified.parts::<Lp>())
        {
            let rows = lp.program.rows.iter().zip(prices.iter().zip(ranges.iter()));
            let rows = rows.map(|(row, ((name, price), (_, shift)))| {
                vec![name.into(), price.into(), holds(&row.bounds, shift)]
            });
            document.verbatim(" ").table(["row", "price", "which holds for"], rows);
        }
        if let Some(Shortfall { total, rows }) = &self.shortfall {
            document
                .verbatim(" ")
                .paragraph(text!["The least total relaxation of the rows is ", total, ":"])
                .table(
                    ["row", "its bound moves by"],
                    rows.iter().map(|(name, by)| vec![name.into(), by.into()]),
                );
        }
        let has_integers = verified
            .parts::<Lp>()
            .is_some_and(|(lp, _)| lp.program.has_integers() && lp.program.logic.is_empty());
        if has_integers
            && self.shortfall.is_none()
            && !arguments.shortfall
            && !arguments.quiet
            && verified.result("status") == Some("infeasible")
        {
            document
                .verbatim(" ")
                .paragraph("`--shortfall` searches on for the least relaxation of the rows.");
        }
        match &self.iis {
            Some(rows) if rows.is_empty() => {
                document.heading("The bounds of the variables conflict, without any row.")
            }
            Some(rows) => {
                document.heading("These rows conflict, and no fewer of them do:").list(rows)
            }
            None if arguments.iis => document.heading("The rows do not conflict."),
            None => &mut document,
        };
        if !arguments.quiet
            && (self.vectors.is_empty()
                || verified.parts::<Lp>().is_some_and(|(lp, _)| !lp.claims.is_empty()))
        {
            document.verbatim(" ").append(verified.summary());
        }
        document
    }
}

/// The range of a row's right-hand side, or of the shift of both ends if it has two.
fn holds(bounds: &Interval, shift: &Interval) -> Text {
    let (what, origin) = match (&bounds.lower, &bounds.upper) {
        (Some(lower), Some(upper)) if lower != upper => ("shift", Rational::ZERO),
        (lower, upper) => ("bound", lower.clone().or(upper.clone()).unwrap_or_default()),
    };
    let end = |end: &Option<Rational>, none: &str| {
        end.as_ref().map_or(none.into(), |end| Text::from(end + &origin))
    };
    text![end(&shift.lower, "-∞"), " ≤ ", what, " ≤ ", end(&shift.upper, "∞")]
}
