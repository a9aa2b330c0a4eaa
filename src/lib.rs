//! Exact, certified bounds from linear programs and potential arguments.
//!
//! A [`Model`] is an argument written in YAML. [`Model::check`] proves it and holds the results
//! against its `expect`, [`Model::prove`] only finds a certificate, and [`Model::verify`] checks a
//! stored one. All give a [`Verified`], which nothing but the checker
//! can make.
//!
//! ```
//! use boundcert::Model;
//!
//! let yaml = "
//! kind: lp
//! params: {demand: 4/3}
//! variables: {nonnegative: [x, y]}
//! minimize: 2 x + 3 y
//! constraints: [x + y >= demand, x <= 0.5]
//! ";
//! let model = Model::parse(yaml, &[])?;
//! # #[cfg(feature = "prover")] {
//! let certificate = model.prove()?.certificate();
//! assert_eq!(model.verify(&certificate)?.result("value"), Some("7/2"));
//!
//! // The certificate proves nothing about another model.
//! let other = Model::parse(yaml, &[("demand", "2")])?;
//! assert_eq!(other.verify(&certificate).unwrap_err().rule(), "stale");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the default feature `prover` the crate holds the checker alone, and has no solver among
//! its dependencies. With it, the module `backend` gives good_lp programs exact answers.

mod check;
#[doc(hidden)]
pub mod cli;

pub use check::exact::{NumberError, Rational};
pub use check::language::Diagnostic;
pub use check::{Model, Rejection, Verified};

#[cfg(feature = "prover")]
pub mod backend;
#[cfg(feature = "prover")]
mod kinds;
#[cfg(feature = "prover")]
mod library;
#[cfg(feature = "prover")]
mod play;
#[cfg(feature = "prover")]
mod present;
#[cfg(feature = "prover")]
mod render;
#[cfg(feature = "prover")]
mod solver;
#[cfg(all(test, feature = "prover"))]
mod tests;

#[cfg(all(doctest, feature = "prover"))]
#[doc = include_str!("../docs/good-lp.md")]
struct Manual;

#[cfg(feature = "prover")]
pub use {
    library::Failure,
    render::{Export, Markup},
    solver::Unknown,
};
