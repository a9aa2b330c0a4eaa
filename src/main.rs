//! The `boundcert` command.

fn main() {}
