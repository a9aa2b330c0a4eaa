//! How long Coq takes to check an export. Needs `coqc`.

use std::process::{Command, Stdio};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::harness::{boundcert, measure, scratch, time};

pub fn run() {
    coq("the constructor LP", "under 5 s", "models/lp/constructor.yaml");
    coq("the cradles", "under 30 s", "models/square/cradles.yaml");
    coq("10,000 nonzeros, 100 x 100", "under 15 s", &scratch("dense.lp", &packing(100, 100, 100)));
    coq("10,000 nonzeros, 200 x 1000", "under 15 s", &scratch("wide.lp", &packing(200, 1000, 50)));
}

fn coq(label: &str, target: &str, model: &str) {
    let file = scratch("Export.v", "");
    let exported = measure(&mut boundcert(&["export", model, "--to", "coq", "-o", &file]));
    assert_eq!(exported.code, Some(0), "cannot export {model}");
    let mut coqc = Command::new("coqc");
    time(&format!("coqc on {label}"), target, coqc.args(["-q", &file]).stdout(Stdio::null()));
}

/// A random packing program with `length` coefficients in each row, and every column in some row.
fn packing(rows: usize, columns: usize, length: usize) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut sum = |variables: &mut dyn Iterator<Item = usize>| {
        let terms = variables.map(|j| format!("{} x{}", rng.random_range(1..100), j % columns));
        terms.collect::<Vec<_>>().join(" + ")
    };
    let mut text = format!("Maximize\n gain: {}\nSubject To\n", sum(&mut (0..columns)));
    for i in 0..rows {
        let first = i * columns / rows;
        text += &format!(" r{i}: {} <= 1000\n", sum(&mut (first..first + length)));
    }
    text + "End\n"
}
