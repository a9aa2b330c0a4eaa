//! The commands that need the feature `prover`.

mod check;
mod completions;
mod diff;
mod explain;
mod export;
mod files;
mod guess;
mod init;
mod junit;
mod play;
mod prove;
mod report;
mod schema;
mod search;
mod show;
mod solve;
mod stored;
mod sweep;
mod words;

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
    /// Print the model as it was read, with everything expanded
    #[command(after_help = show::EXAMPLES, display_order = 6)]
    Show(show::Arguments),
    /// Write the proof as text for a paper
    #[command(after_help = explain::EXAMPLES, display_order = 7)]
    Explain(explain::Arguments),
    /// Write a proof for another checker, or a program for another solver
    #[command(after_help = export::EXAMPLES, display_order = 8)]
    Export(export::Arguments),
    /// Write one self-contained HTML page, with pictures
    #[command(after_help = report::EXAMPLES, display_order = 9)]
    Report(report::Arguments),
    /// Start a project: example models, their proofs and a CI workflow
    #[command(after_help = init::EXAMPLES, display_order = 10)]
    Init(init::Arguments),
    /// Print the JSON Schema of models, for editors
    #[command(after_help = schema::EXAMPLES, display_order = 11)]
    Schema(schema::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = completions::EXAMPLES, display_order = 12)]
    Completions(completions::Arguments),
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
            Self::Show(arguments) => show::run(arguments),
            Self::Explain(arguments) => explain::run(arguments),
            Self::Export(arguments) => export::run(arguments),
            Self::Report(arguments) => report::run(arguments),
            Self::Init(arguments) => init::run(arguments),
            Self::Schema(arguments) => schema::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
