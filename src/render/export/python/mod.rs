//! A script that checks an `lp` or zero-sum result with Python's `fractions`.

mod linear;

pub(super) use linear::linear;

use super::text::{self, harmless, listed, quoted, wrap};
use super::zero_sum::{Game, ZeroSum};
use crate::check::Verified;
use crate::check::exact::{Rational, Vector};

pub(super) fn zero_sum(verified: &Verified, zero_sum: &ZeroSum) -> String {
    let ZeroSum { game, value, maximizer, minimizer } = zero_sum;
    let (rows, columns, table, payoffs, unused): (_, _, Vec<Vec<_>>, _, &[_]) = match game {
        Game::Matrix(game) => {
            let table = game.payoffs.iter().map(|row| row.iter().map(fraction).collect());
            (&game.rows, &game.columns, table.collect(), "PAYOFFS", &["def hide_and_seek"])
        }
        Game::HideAndSeek(game) => {
            let entry = |gain: &Option<Rational>| gain.as_ref().map_or(quoted("-"), fraction);
            let table = game.payoffs.iter().map(|row| row.iter().map(entry).collect());
            (&game.rows, &game.columns, table.collect(), "hide_and_seek(PAYOFFS)", &[])
        }
    };
    let list =
        |first: &str, items: Vec<String>| wrap(first, "     ", listed(["[", ",", "]"], items));
    let odds = |name, odds: &Vector, count| {
        list(name, odds.to_dense(count).iter().map(fraction).collect())
    };
    let [row_count, column_count] = game.sizes();
    let lines = [
        comment([
            format!("Rows: {}.", rows.join(", ")),
            format!("Columns: {}.", columns.join(", ")),
        ]),
        "PAYOFFS = [\n".to_owned(),
        table.into_iter().map(|row| list("    ", row) + ",\n").collect(),
        "]\n".to_owned(),
        odds("MAXIMIZER = ", maximizer, row_count) + "\n",
        odds("MINIMIZER = ", minimizer, column_count) + "\n",
        format!("\ncheck({payoffs}, MAXIMIZER, MINIMIZER, {})\n", fraction(value)),
    ];
    script(include_str!("zero_sum.py"), unused, verified, &lines.concat())
}

/// The template without its `unused` definitions, and then the data.
fn script(template: &str, unused: &[&str], verified: &Verified, data: &str) -> String {
    let used = |part: &&str| !unused.contains(&part.split(['(', ':']).next().unwrap_or(part));
    let rules: Vec<_> = template.split("\n\n\n").filter(used).collect();
    let about = comment([text::provenance(verified), text::assumptions(verified)].concat());
    format!("{}\n{about}{data}", rules.join("\n\n\n"))
}

/// Continued lines start with a bar, so that no text reads as a directive such as `# type:`.
fn comment(paragraphs: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let filled = |text: &str| {
        wrap("# ", "# | ", harmless(text).replace('#', "No.").split_whitespace()) + "\n"
    };
    paragraphs.into_iter().map(|text| filled(text.as_ref())).collect()
}

fn fraction(number: &Rational) -> String {
    format!("\"{number}\"")
}
