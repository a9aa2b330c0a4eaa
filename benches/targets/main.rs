//! Times the `boundcert` binary, as whole processes. `cargo bench` runs the groups that need
//! nothing but Rust; `cargo bench -- NAME…` runs the named ones.

mod harness;

mod claims;
mod clauses;
mod exports;
mod families;
mod formats;
mod games;
mod harary;
mod linear;
mod own;
mod peers;
mod positional;
mod square;
mod values;

/// Name, whether it runs by default, and the group.
const GROUPS: &[(&str, bool, fn())] = &[
    ("linear", true, linear::run),
    ("claims", true, claims::run),
    ("clauses", true, clauses::run),
    ("families", true, families::run),
    ("formats", true, formats::run),
    ("square", true, square::run),
    ("positional", true, positional::run),
    ("harary", true, harary::run),
    ("games", true, games::run),
    ("values", true, values::run),
    ("own", true, own::run),
    ("exports", false, exports::run),
    ("peers", false, peers::exact),
    ("highs", false, peers::highs),
    ("integers", false, peers::integers),
];

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for name in &chosen {
        assert!(GROUPS.iter().any(|(group, ..)| group == name), "no benchmark is called {name}");
    }
    for &(name, by_default, run) in GROUPS {
        if chosen.iter().any(|word| word == name) || chosen.is_empty() && by_default {
            println!("\n{name}");
            run();
        }
    }
}
