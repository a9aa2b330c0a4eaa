//! Proofs for checkers that owe nothing to boundcert: Coq, Lean and a Python script.
//!
//! Nothing here is trusted. A fault makes the outside checker fail, or shows in the statement,
//! which is written for a reader to hold against the model.

mod assistant;
mod coq;
mod for_all;
mod linear;
mod python;
#[cfg(test)]
mod tests;
mod text;
mod zero_sum;
mod zero_sum_text;

use assistant::{Assistant, Development};
pub(crate) use for_all::for_all;
use linear::Linear;
use zero_sum::ZeroSum;

use crate::check::Verified;

/// A Coq file that needs only the standard library, or why there is none.
pub(crate) fn coq(verified: &Verified) -> Result<String, String> {
    let development = match arithmetic(Assistant::Coq, verified).or_else(|| coq::game(verified)) {
        Some(development) => development?,
        None => {
            let kind = verified.model().kind();
            return Err(format!("export to Coq is not supported for the kind `{kind}`"));
        }
    };
    Ok(Assistant::Coq.file(verified, &development))
}

/// A Lean 4 file that imports nothing, or why there is none.
pub(crate) fn lean(verified: &Verified) -> Result<String, String> {
    let development = arithmetic(Assistant::Lean, verified)
        .ok_or_else(|| unsupported("Lean", verified, ARITHMETIC_KINDS))??;
    Ok(Assistant::Lean.file(verified, &development))
}

/// A Python script that needs only the standard library, or why there is none.
pub(crate) fn python(verified: &Verified) -> Result<String, String> {
    let script = match Subject::of(verified) {
        Some(subject) => subject?,
        None => return Err(unsupported("Python", verified, ARITHMETIC_KINDS)),
    };
    Ok(match script {
        Subject::Linear(linear) => python::linear(verified, &linear),
        Subject::ZeroSum(game) => python::zero_sum(verified, &game),
    })
}

const ARITHMETIC_KINDS: &str = "lp, matrix-game and hide-and-seek";

/// What all three targets can state.
enum Subject<'a> {
    Linear(Linear),
    ZeroSum(ZeroSum<'a>),
}

impl<'a> Subject<'a> {
    fn of(verified: &'a Verified) -> Option<Result<Self, String>> {
        let linear = verified.parts().map(|(lp, witness)| Linear::new(lp, witness));
        let game = || ZeroSum::of(verified).map(|game| game.map(Self::ZeroSum));
        linear.map(|linear| linear.map(Self::Linear)).or_else(game)
    }
}

fn arithmetic(assistant: Assistant, verified: &Verified) -> Option<Result<Development, String>> {
    Some(Subject::of(verified)?.map(|subject| match subject {
        Subject::Linear(linear) => linear::development(assistant, &linear),
        Subject::ZeroSum(game) => zero_sum_text::development(assistant, &game),
    }))
}

fn unsupported(target: &str, verified: &Verified, kinds: &str) -> String {
    let kind = verified.model().kind();
    format!("export to {target} is not supported for the kind `{kind}`, only for {kinds}")
}

/// The message for a part of a verified witness that does not check a second time.
fn bug(rejection: crate::check::Rejection) -> String {
    format!("a bug: the verified witness cannot be read again: {rejection}")
}
