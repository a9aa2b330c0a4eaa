//! `completions`: a script that completes commands and flags in a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Cli, Exit, terminal};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert completions bash > ~/.local/share/bash-completion/completions/boundcert
  boundcert completions fish > ~/.config/fish/completions/boundcert.fish";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "boundcert", &mut script);
    terminal::print(&String::from_utf8_lossy(&script)).map(|()| 0)
}
