//! The `boundcert` command.

fn main() -> std::process::ExitCode {
    boundcert::cli::main()
}
