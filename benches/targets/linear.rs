//! The shipped models as a whole, hide-and-seek, and the expansion of families.

use rand::{Rng, SeedableRng};

use crate::harness::{boundcert, scratch, time};

pub fn run() {
    time(
        "check --locked, all shipped models",
        "under 20 s",
        &mut boundcert(&["check", "--locked"]),
    );
    time("verify, all shipped models", "under 5 s", &mut boundcert(&["verify"]));

    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    for most in [100, 1_000_000] {
        let board: Vec<Vec<u32>> =
            (0..200).map(|_| (0..200).map(|_| rng.random_range(1..=most)).collect()).collect();
        let path = scratch("board.yaml", &format!("kind: hide-and-seek\npayoffs: {board:?}"));
        time(
            &format!("check hide-and-seek 200 x 200, payoffs to {most}"),
            "under 1 s",
            &mut boundcert(&["check", &path]),
        );
    }

    // The origin is optimal, so nearly all the time goes into the expansion.
    let path = scratch(
        "family.yaml",
        "kind: lp\nparams: {n: 1}\nvariables:\n  nonnegative: x[i] for i in 0..n - 1\nminimize: x[0]\nconstraints:\n  \
         row[i] for i in 1..n: sum((i mod 7 + k) x[(i + k^2) mod n] for k in 1..20) <= i",
    );
    for (rows, target) in [(5_000, ""), (50_000, "under 3 s, and linear")] {
        let label = format!("expand and solve a family of {} nonzeros", 20 * rows);
        time(&label, target, &mut boundcert(&["solve", &path, "-q", "-p", &format!("n={rows}")]));
    }
}
