//! boundcert against other solvers, on the MPS and LP files in a folder, but not in its subfolders.
//! The solvers and `timeout` must be on the `PATH`. Each gets the same uncompressed copy of a file.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::{Rng, SeedableRng};

use crate::harness::{boundcert, measure, scratch};

/// The seconds added to each time for the geometric mean, so that tiny problems do not rule it.
const SHIFT: f64 = 0.1;

struct Solver {
    name: &'static str,
    program: &'static str,
    /// `FILE` stands for the problem.
    arguments: &'static [&'static str],
    /// What it must be told about a file in CPLEX's LP format.
    lp_flag: Option<&'static str>,
    /// It prints one of these when it has an answer; the peers exit with 0 without one, too.
    answers: &'static [&'static str],
}

const BOUNDCERT: Solver = Solver {
    name: "boundcert",
    program: env!("CARGO_BIN_EXE_boundcert"),
    arguments: &["solve", "-q", "FILE"],
    lp_flag: None,
    answers: &["optimal", "infeasible", "unbounded"],
};
const QSOPT: Solver = Solver {
    name: "QSopt_ex",
    program: "esolver",
    arguments: &["FILE"],
    lp_flag: Some("-L"),
    answers: &["Problem Solved Exactly", "Problem Is Infeasible"],
};
const SOPLEX: Solver = Solver {
    name: "SoPlex",
    program: "soplex",
    arguments: &[
        "--readmode=1",
        "--solvemode=2",
        "--int:syncmode=1",
        "--int:checkmode=2",
        "-f0",
        "-o0",
        "-q",
        "FILE",
    ],
    lp_flag: None,
    answers: &["problem is solved"],
};
const SCIP: Solver = Solver {
    name: "exact SCIP",
    program: "scip",
    arguments: &["-c", "set exact enable TRUE read FILE optimize quit"],
    lp_flag: None,
    answers: &["problem is solved"],
};
const HIGHS: Solver = Solver {
    name: "HiGHS",
    program: "highs",
    arguments: &["FILE"],
    lp_flag: None,
    answers: &["Optimal", "Infeasible"],
};

struct Run {
    /// `None` if there was no answer within the cap.
    seconds: Option<f64>,
    peak_megabytes: f64,
}

impl Solver {
    /// It is stopped after `cap` seconds.
    fn run(&self, file: &str, cap: f64) -> Run {
        let log_path = scratch("peer.log", "");
        let log = File::create(&log_path).expect("the scratch folder is writable");
        let mut command = Command::new("timeout");
        command.arg(cap.to_string()).arg(self.program).current_dir(env!("CARGO_TARGET_TMPDIR"));
        command.args(self.lp_flag.filter(|_| file.ends_with(".lp")));
        command.args(self.arguments.iter().map(|argument| argument.replace("FILE", file)));
        command.stdin(Stdio::null()).stderr(log.try_clone().expect("a second handle")).stdout(log);
        let measured = measure(&mut command);
        assert_ne!(measured.code, Some(127), "`{}` is not on the PATH", self.program);
        let printed = fs::read(log_path).expect("the log is readable");
        let printed = String::from_utf8_lossy(&printed);
        let answered = measured.code == Some(0) && self.answers.iter().any(|a| printed.contains(a));
        Run {
            seconds: answered.then_some(measured.seconds),
            peak_megabytes: measured.peak_megabytes,
        }
    }
}

/// The file name without `.gz`, and the text, of each problem in the folder that `variable` names.
fn problems(variable: &str) -> impl Iterator<Item = (String, String)> {
    let folder = PathBuf::from(
        std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable} to a folder")),
    );
    let entries = fs::read_dir(&folder).unwrap_or_else(|error| panic!("{variable}: {error}"));
    let named = entries.map(|entry| {
        let entry = entry.expect("the folder is readable");
        (entry.path(), entry.file_name().to_string_lossy().trim_end_matches(".gz").to_owned())
    });
    let mut problems: Vec<_> =
        named.filter(|(_, name)| name.ends_with(".mps") || name.ends_with(".lp")).collect();
    problems.sort();
    assert!(!problems.is_empty(), "no MPS or LP file in {}", folder.display());
    problems.into_iter().map(|(path, name)| (name, text_of(&path)))
}

fn text_of(path: &Path) -> String {
    let (mut file, mut text) = (File::open(path).expect("the file opens"), String::new());
    let read = match path.extension() {
        Some(end) if end == "gz" => flate2::read::GzDecoder::new(file).read_to_string(&mut text),
        _ => file.read_to_string(&mut text),
    };
    read.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text
}

fn print_row(label: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<_> = cells.into_iter().map(|cell| format!("{cell:>20}")).collect();
    println!("  {label:<36}{}", cells.concat());
}

/// The runs of some solvers, boundcert first, on one problem after another.
struct Table {
    solvers: &'static [Solver],
    /// A run that gives no answer counts as this many seconds.
    cap: f64,
    rows: Vec<Vec<Run>>,
}

impl Table {
    fn new(solvers: &'static [Solver], cap: f64) -> Self {
        print_row("", solvers.iter().map(|solver| solver.name.to_owned()));
        Self { solvers, cap, rows: Vec::new() }
    }

    /// Runs all solvers on a problem, and lists it if the runs are `wanted`, with what `more` has to say.
    fn add(
        &mut self,
        (name, text): (String, String),
        wanted: fn(&[Run]) -> bool,
        more: fn(&str, &[Run]) -> Option<String>,
    ) {
        let file = scratch(&name, &text);
        let runs = Vec::from_iter(self.solvers.iter().map(|solver| solver.run(&file, self.cap)));
        let cell = |run: &Run| {
            let time = run.seconds.map_or("unsolved".into(), |seconds| format!("{seconds:.3} s"));
            format!("{time} {:4.0} MB", run.peak_megabytes)
        };
        if wanted(&runs) {
            print_row(&name, runs.iter().map(cell).chain(more(&file, &runs)));
            self.rows.push(runs);
        }
        fs::remove_file(file).expect("the scratch file is there");
    }

    /// Prints the counts, the peaks, and the shifted geometric means of the rows from `first` on.
    fn summarise(&self, label: &str, first: usize) {
        let rows = &self.rows[first..];
        let each = |cell: &dyn Fn(Vec<&Run>) -> String| {
            Vec::from_iter(
                (0..self.solvers.len()).map(|k| cell(rows.iter().map(|runs| &runs[k]).collect())),
            )
        };
        let seconds = |run: &Run| run.seconds.unwrap_or(self.cap);
        let mean = |runs: Vec<&Run>| {
            (runs.iter().map(|run| (seconds(run) + SHIFT).ln()).sum::<f64>() / runs.len() as f64)
                .exp()
                - SHIFT
        };
        let ours = mean(rows.iter().map(|runs| &runs[0]).collect());
        let solved =
            |runs: Vec<&Run>| runs.iter().filter(|run| run.seconds.is_some()).count().to_string();
        let peak = |runs: Vec<&Run>| runs.iter().map(|run| run.peak_megabytes).fold(0.0, f64::max);
        let worst = |runs: Vec<&Run>| {
            runs.iter()
                .zip(rows)
                .map(|(run, all)| seconds(&all[0]) / seconds(run))
                .fold(0.0, f64::max)
        };
        print_row(&format!("{label}: solved of {}", rows.len()), each(&solved));
        print_row("  peak memory", each(&|runs| format!("{:.0} MB", peak(runs))));
        print_row("  mean", each(&|runs| format!("{:.3} s", mean(runs))));
        print_row("  boundcert's share of it", each(&|runs| format!("{:.2}", ours / mean(runs))));
        print_row("  and at worst", each(&|runs| format!("{:.2}", worst(runs))));
    }
}

/// Linear programs against the exact solvers.
pub fn exact() {
    let mut table = Table::new(&[BOUNDCERT, QSOPT, SOPLEX], 30.0);
    problems("BOUNDCERT_LP_DIR").for_each(|problem| table.add(problem, |_| true, |_, _| None));
    table.summarise("all", 0);
    table.rows.retain(|runs| runs.iter().all(|run| run.seconds.is_some()));
    table.summarise("solved by all", 0);
}

/// The time and the memory that `verify` takes on the problem's certificate, if it was solved.
fn verification(file: &str, runs: &[Run]) -> Option<String> {
    runs[0].seconds?;
    let certificate = scratch("certificate.json", "");
    let [_, verified] = [["solve", "-q"], ["verify", "-q"]].map(|command| {
        let measured = measure(boundcert(&command).args([file, "--cert", &certificate]));
        assert_eq!(measured.code, Some(0), "{command:?} fails on {file}");
        measured
    });
    Some(format!("  verify {:.3} s {:4.0} MB", verified.seconds, verified.peak_megabytes))
}

/// Columns of 2 to `most` random rows, with a cost that grows with their number, and a dear one for each row.
fn generated(relation: char, [rows, columns, most]: [usize; 3]) -> (String, String) {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64((rows + columns) as u64);
    let mut lines = vec!["NAME generated\nROWS\n N cost".to_owned()];
    lines.extend((0..rows).map(|i| format!(" {relation} r{i}")).chain(["COLUMNS".into()]));
    for j in 0..columns {
        let mut members =
            Vec::from_iter((0..rng.random_range(2..=most)).map(|_| rng.random_range(0..rows)));
        members.sort_unstable();
        members.dedup();
        let cost = rng.random_range(1..=100) + 10 * members.len();
        let (cost, members) = if j < rows { (1000, vec![j]) } else { (cost, members) };
        lines.push(format!(" x{j} cost {cost}"));
        lines.extend(members.iter().map(|i| format!(" x{j} r{i} 1")));
    }
    lines.push("RHS".into());
    lines.extend((0..rows).map(|i| format!(" rhs r{i} 1")).chain(["ENDATA\n".into()]));
    let sort = if relation == 'G' { "covering" } else { "partitioning" };
    (format!("{sort}-{rows}x{columns}.mps"), lines.join("\n"))
}

/// Linear programs against HiGHS: those of the folder that take it over 0.2 s, and generated ones.
pub fn highs() {
    let mut table = Table::new(&[BOUNDCERT, HIGHS], 30.0);
    let is_slow = |runs: &[Run]| runs[1].seconds.is_none_or(|seconds| seconds > 0.2);
    problems("BOUNDCERT_LP_DIR").for_each(|problem| table.add(problem, is_slow, verification));
    table.summarise("the folder", 0);
    let first = table.rows.len();
    for size in [[50, 100_000, 12], [200, 100_000, 10], [400, 20_000, 8], [800, 8_000, 6]] {
        for relation in ['G', 'E'] {
            table.add(generated(relation, size), |_| true, verification);
        }
    }
    table.summarise("generated", first);
    table.summarise("all", 0);
}

/// Integer programs against SCIP in its exact mode, and HiGHS.
pub fn integers() {
    let mut table = Table::new(&[BOUNDCERT, SCIP, HIGHS], 10.0);
    problems("BOUNDCERT_MIP_DIR").for_each(|problem| table.add(problem, |_| true, verification));
    table.summarise("all", 0);
}
