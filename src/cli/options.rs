//! The flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::check::Overrides;
use crate::check::formats::Format;

#[derive(Args, Clone)]
pub(super) struct Changes {
    /// Give a parameter another value; `expect` and the stored certificate then do not apply
    #[arg(short = 'p', long = "param", value_name = "NAME=VALUE", value_parser = assignment)]
    pub(super) params: Vec<(String, String)>,
    /// Drop the integrality of a program's variables
    #[arg(long)]
    relax: bool,
    /// Trace a program's optimum over an interval of one parameter
    #[arg(long, value_name = "NAME=LOW..HIGH")]
    vary: Option<String>,
}

impl Changes {
    /// Each change, as a shell would take it.
    #[cfg(feature = "prover")]
    pub(super) fn flags(&self) -> Vec<String> {
        let flag = |flag, value: &str| format!("{flag} {}", super::layout::quoted(value.as_ref()));
        let params = self.params.iter().map(|(name, value)| flag("-p", &format!("{name}={value}")));
        let vary = self.vary.iter().map(|interval| flag("--vary", interval));
        params.chain(self.relax.then(|| "--relax".into())).chain(vary).collect()
    }

    pub(super) fn overrides(&self, format: Option<Format>) -> Overrides {
        let format = format.and_then(|format| format.to_possible_value());
        let keys = [
            self.relax.then(|| ("relax", "true".to_owned())),
            self.vary.clone().map(|interval| ("vary", interval)),
            format.map(|format| ("format", format.get_name().to_owned())),
        ];
        Overrides {
            params: self.params.clone(),
            keys: keys.into_iter().flatten().collect(),
            single: false,
        }
    }
}

/// Which models a command runs over, and how it reports.
#[derive(Args)]
pub(super) struct Selection {
    /// Model files, or folders to search for them
    #[arg(value_name = "PATH", default_value = "models")]
    pub(super) paths: Vec<PathBuf>,
    /// Keep certificates in DIR, not in `proofs`
    #[arg(long, value_name = "DIR")]
    pub(super) proofs: Option<PathBuf>,
    #[command(flatten)]
    pub(super) changes: Changes,
}

#[derive(Args)]
pub(super) struct Reporting {
    /// Print one JSON document
    #[arg(long)]
    pub(super) json: bool,
    /// Print one line a model, and more only where something fails
    #[arg(short, long)]
    pub(super) quiet: bool,
    /// Give a model that has a warning the outcome `unknown`
    #[arg(long)]
    pub(super) deny_warnings: bool,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => {
            Ok((name.into(), value.into()))
        }
        _ => Err("expected NAME=VALUE, such as M=128".into()),
    }
}

/// Seconds, or a number with one of the units `ms`, `s`, `m` and `h`.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.iter().find_map(|(unit, scale)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale)
    });
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or_else(|| "expected a time, such as 30, 2.5s or 10m".into())
}
