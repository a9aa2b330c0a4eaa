//! The commands that need the feature `prover`.

mod check;
mod diff;
mod explain;
mod export;
mod files;
mod junit;
mod play;
mod prove;
mod search;
mod solve;
mod sweep;

use super::Exit;

#[derive(clap::Subcommand)]
pub(super) enum Tool {
    /// Prove, verify, play, and compare with `expect` and the stored certificates; writes nothing
    #[command(after_help = check::EXAMPLES, display_order = 1)]
    Check(check::Arguments),
    /// Write certificates
    #[command(after_help = prove::EXAMPLES, display_order = 2)]
    Prove(prove::Arguments),
    /// Compare two certificates, or two folders of them, by meaning
    #[command(after_help = diff::EXAMPLES, display_order = 4)]
    Diff(diff::Arguments),
    /// Show games of the certified strategy
    #[command(after_help = play::EXAMPLES, display_order = 5)]
    Play(play::Arguments),
    /// Solve one linear program exactly, or sweep its parameters
    #[command(after_help = solve::EXAMPLES, display_order = 6)]
    Solve(solve::Arguments),
    /// Write the proof as text for a paper
    #[command(after_help = explain::EXAMPLES, display_order = 7)]
    Explain(explain::Arguments),
    /// Write a proof for another checker, or a program for another solver
    #[command(after_help = export::EXAMPLES, display_order = 8)]
    Export(export::Arguments),
}

impl Tool {
    pub(super) fn run(&self) -> Exit {
        search::stop_cleanly_on_interrupt();
        match self {
            Self::Check(arguments) => check::run(arguments),
            Self::Prove(arguments) => prove::run(arguments),
            Self::Diff(arguments) => diff::run(arguments),
            Self::Play(arguments) => play::run(arguments),
            Self::Solve(arguments) => solve::run(arguments),
            Self::Explain(arguments) => explain::run(arguments),
            Self::Export(arguments) => export::run(arguments),
        }
    }
}
