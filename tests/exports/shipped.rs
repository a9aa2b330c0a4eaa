//! Every shipped model in Coq. This takes minutes, so the name keeps it out of `.ci/run`:
//! `cargo test --test exports most_shipped -- --ignored --nocapture`.

use std::time::Instant;

use crate::Coq;
use crate::common::{run, shipped_files};

#[test]
#[ignore = "needs coqc, and minutes"]
fn most_shipped_models_export_a_closed_theorem() {
    let models = shipped_files("models", ".yaml");
    let mut closed = 0;
    for path in &models {
        let export = run(&["export", path, "--to", "coq"]);
        if export.stdout.is_empty() {
            export.exits(2).says("not supported");
            println!("{path}: not supported");
        } else {
            let started = Instant::now();
            let theorems = Coq.accepts_without_shortcuts(path, &export.exits(0).stdout);
            println!("{path}: {theorems} closed in {:.0?}", started.elapsed());
            closed += 1;
        }
    }
    println!("Coq closes {closed} of {} models", models.len());
    assert!(100 * closed >= 85 * models.len());
}
