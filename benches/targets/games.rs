//! Solitaire, revolutionaries and spies, and the angel.

use crate::harness::{boundcert, time};

pub fn run() {
    let spies = "models/games/spies-8-2.yaml";
    let proofs = format!("{}/games", env!("CARGO_TARGET_TMPDIR"));
    let mut prove = boundcert(&["prove", spies, "--force", "--proofs", &proofs]);
    time("prove spies(8, 2) = 6", "under 5 s", &mut prove);
    time("verify spies(8, 2) = 6", "under 2 s", &mut boundcert(&["verify", spies]));
    for name in ["army-level-4", "peg-solitaire-english", "angel"] {
        let path = format!("models/games/{name}.yaml");
        time(&format!("check {name}"), "", &mut boundcert(&["check", &path]));
    }
}
