//! Integer programs from combinatorics.

use crate::harness::{boundcert, scratch, time};

const RAMSEY: &str = "kind: lp
variables:
  binary: r[a, b] for a in 1..9, b in a + 1..9
minimize: 0
constraints:
  t[a, b, c] for a in 1..9, b in a + 1..9, c in b + 1..9: r[a, b] + r[a, c] + r[b, c] <= 2
  k[a, b, c, d] for a in 1..9, b in a + 1..9, c in b + 1..9, d in c + 1..9: >-
    r[a, b] + r[a, c] + r[a, d] + r[b, c] + r[b, d] + r[c, d] >= 1
expect: {status: infeasible}
";

const WAERDEN: &str = "kind: lp
variables:
  binary: x[i, c] for i in 1..27, c in 1..3
minimize: 0
constraints:
  one[i] for i in 1..27: sum(x[i, c] for c in 1..3) = 1
  mixed[a, d, c] for a in 1..27, d in 1..13, c in 1..3 where a + 2 d <= 27: x[a, c] + x[a + d, c] + x[a + 2 d, c] <= 2
expect: {status: infeasible}
";

pub fn run() {
    let covering = include_str!("../../models/integer/covering-10-3-2.yaml");
    for (label, text) in
        [("R(3, 4) ≤ 9", RAMSEY), ("W(3, 3) ≤ 27", WAERDEN), ("C(10, 3, 2) = 17", covering)]
    {
        let (model, certificate) = (scratch("clauses.yaml", text), scratch("clauses.json", ""));
        time(&format!("solve {label}"), "under 5 s", &mut boundcert(&["solve", "-q", &model]));
        time(
            "  and write its certificate",
            "",
            &mut boundcert(&["solve", "-q", &model, "--cert", &certificate]),
        );
        time(
            "  verify",
            "no longer than to solve",
            &mut boundcert(&["verify", &model, "--cert", &certificate]),
        );
    }
}
