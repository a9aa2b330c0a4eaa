//! Reading and verifying at 10^5 and 10^6 nonzeros: the time should grow tenfold.
//!
//! The program is min Σ x with 20 entries in each row and each column. The point x = 1 is
//! optimal, since all rows are tight there and their sum is a multiple of the objective. Rows come
//! in independent blocks, which keeps the solve that makes the certificate short.

use super::harness::{boundcert, scratch, time};

const PER_ROW: usize = 20;
/// The sum of the entries of a row, or of a column.
const TOTAL: usize = PER_ROW * (PER_ROW + 1) / 2 + PER_ROW / 2;

/// The entries 1.5, 2.5, … of row `i`, or of column `i` if `transposed`.
fn entries(i: usize, transposed: bool) -> impl Iterator<Item = (usize, String)> {
    let other = move |k| i - i % PER_ROW + (i + if transposed { PER_ROW - k } else { k }) % PER_ROW;
    (1..=PER_ROW).map(move |k| (other(k), format!("{k}.5")))
}

fn each(n: usize, line: impl Fn(usize) -> String) -> String {
    (0..n).map(line).collect()
}

fn algebra(n: usize, end: &str) -> (String, String) {
    let row = |i| entries(i, false).map(|(j, a)| format!(" + {a} x{j}")).collect::<String>();
    (each(n, |j| format!(" + x{j}")), each(n, |i| format!(" r{i}:{} >= {TOTAL}{end}\n", row(i))))
}

fn lp_solve(n: usize) -> String {
    let (objective, rows) = algebra(n, ";");
    format!("min:{objective};\n{rows}")
}

fn cplex(n: usize) -> String {
    let (objective, rows) = algebra(n, "");
    format!("Minimize\n{objective}\nSubject To\n{rows}End\n")
}

fn mps(n: usize) -> String {
    let entries =
        |j| entries(j, true).map(|(i, a)| format!(" x{j} r{i} {a}\n")).collect::<String>();
    let columns = each(n, |j| format!(" x{j} cost 1\n{}", entries(j)));
    let (rows, rhs) =
        (each(n, |i| format!(" G r{i}\n")), each(n, |i| format!(" rhs r{i} {TOTAL}\n")));
    format!("NAME\nROWS\n N cost\n{rows}COLUMNS\n{columns}RHS\n{rhs}ENDATA\n")
}

fn vipr(n: usize) -> String {
    let row = |i| entries(i, false).map(|(j, a)| format!(" {j} {a}")).collect::<String>();
    let rows = each(n, |i| format!("r{i} G {TOTAL} {PER_ROW}{}\n", row(i)));
    let (names, ones) = (each(n, |j| format!(" x{j}")), each(n, |j| format!(" {j} 1")));
    let multipliers = each(n, |i| format!(" {i} 1/{TOTAL}"));
    format!(
        "VER 1.0\nVAR {n}{names}\nINT 0\nOBJ min {n}{ones}\nCON {n} 0\n{rows}RTP range {n} {n}\n\
         SOL 1\nones {n}{ones}\nDER 1\nsum G {n} OBJ {{ lin {n}{multipliers} }} -1\n"
    )
}

pub fn run() {
    let formats = [
        ("lp_solve LP", "lp", lp_solve as fn(usize) -> String),
        ("CPLEX LP", "lp", cplex),
        ("MPS", "mps", mps),
        ("VIPR", "vipr", vipr),
    ];
    for (name, extension, write) in formats {
        let [small, large] = [100_000, 1_000_000].map(|nonzeros| {
            let file = scratch(&format!("band.{extension}"), &write(nonzeros / PER_ROW));
            let certificate = scratch("band.json", "");
            let mut arguments = vec!["verify", &file];
            if extension != "vipr" {
                let solved = boundcert(&["solve", &file, "--cert", &certificate]).status();
                assert!(solved.is_ok_and(|status| status.success()), "{file} is not solved");
                arguments.extend(["--cert", &certificate]);
            }
            let label = format!("{name}: read and verify {nonzeros} nonzeros");
            time(&label, "", &mut boundcert(&arguments)).cpu_seconds
        });
        println!("  {name}: ten times the nonzeros take {:.1} times as long", large / small);
    }
}
