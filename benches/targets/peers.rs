//! boundcert against QSopt_ex and SoPlex, on the MPS and LP files in the folder that
//! `BOUNDCERT_LP_DIR` names, but not in its subfolders. `esolver`, `soplex` and `timeout` must be
//! on the `PATH`. Each gets the same uncompressed copy of a file.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::harness::{measure, scratch};

/// The seconds after which a run is stopped. A run that gives no answer counts as this long.
const CAP: f64 = 30.0;
/// The seconds added to each time for the geometric mean, so that tiny problems do not rule it.
const SHIFT: f64 = 0.1;

struct Solver {
    name: &'static str,
    program: &'static str,
    /// Exact solving, with no more output than the status and the value.
    arguments: &'static str,
    /// What it must be told about a file in CPLEX's LP format.
    lp_flag: Option<&'static str>,
    /// It prints one of these when it has an answer; the peers exit with 0 without one, too.
    answers: &'static [&'static str],
}

const SOLVERS: [Solver; 3] = [
    Solver {
        name: "boundcert",
        program: env!("CARGO_BIN_EXE_boundcert"),
        arguments: "solve -q",
        lp_flag: None,
        answers: &["optimal", "infeasible", "unbounded"],
    },
    Solver {
        name: "QSopt_ex",
        program: "esolver",
        arguments: "",
        lp_flag: Some("-L"),
        answers: &["Problem Solved Exactly", "Problem Is Infeasible"],
    },
    Solver {
        name: "SoPlex",
        program: "soplex",
        arguments: "--readmode=1 --solvemode=2 --int:syncmode=1 --int:checkmode=2 -f0 -o0 -q",
        lp_flag: None,
        answers: &["problem is solved"],
    },
];

struct Run {
    /// `None` if there was no answer within the cap.
    seconds: Option<f64>,
    peak_megabytes: f64,
}

impl Solver {
    fn run(&self, file: &str) -> Run {
        let log_path = scratch("peer.log", "");
        let log = File::create(&log_path).expect("the scratch folder is writable");
        let mut command = Command::new("timeout");
        command.arg(CAP.to_string()).arg(self.program).args(self.arguments.split_whitespace());
        command.args(self.lp_flag.filter(|_| file.ends_with(".lp"))).arg(file);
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

/// Each problem's path, and its file name without `.gz`.
fn problems(folder: &Path) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(folder).expect("BOUNDCERT_LP_DIR names a folder");
    let named = entries.map(|entry| {
        let entry = entry.expect("the folder is readable");
        (entry.path(), entry.file_name().to_string_lossy().trim_end_matches(".gz").to_owned())
    });
    let mut problems: Vec<_> =
        named.filter(|(_, name)| name.ends_with(".mps") || name.ends_with(".lp")).collect();
    problems.sort();
    assert!(!problems.is_empty(), "no MPS or LP file in {}", folder.display());
    problems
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

/// Prints the shifted geometric means, and boundcert's as a share of the faster peer's.
fn print_means(label: &str, table: &[&[Run; 3]]) {
    let means = [0, 1, 2].map(|solver| {
        let logs = table.iter().map(|runs| (runs[solver].seconds.unwrap_or(CAP) + SHIFT).ln());
        (logs.sum::<f64>() / table.len() as f64).exp() - SHIFT
    });
    print_row(
        &format!("mean, {label} ({})", table.len()),
        means.map(|mean| format!("{mean:.4} s")),
    );
    print_row(
        "  share of the faster peer's",
        [format!("{:.2}", means[0] / means[1].min(means[2]))],
    );
}

pub fn run() {
    let folder = std::env::var_os("BOUNDCERT_LP_DIR").expect("set BOUNDCERT_LP_DIR to a folder");
    print_row("", SOLVERS.map(|solver| solver.name.to_owned()));
    let mut table = Vec::new();
    for (path, name) in problems(folder.as_ref()) {
        let file = scratch(&name, &text_of(&path));
        let runs = SOLVERS.map(|solver| solver.run(&file));
        fs::remove_file(file).expect("the scratch file is there");
        let cell = |run: &Run| {
            let time = run.seconds.map_or("unsolved".into(), |seconds| format!("{seconds:.3} s"));
            format!("{time} {:4.0} MB", run.peak_megabytes)
        };
        print_row(&name, runs.iter().map(cell));
        table.push(runs);
    }

    let column = |solver: usize| table.iter().map(move |runs| &runs[solver]);
    let solved = |solver| column(solver).filter(|run| run.seconds.is_some()).count();
    let peak = |solver| column(solver).map(|run| run.peak_megabytes).fold(0.0, f64::max);
    print_row(&format!("solved within {CAP} s"), (0..3).map(|solver| solved(solver).to_string()));
    print_row("peak memory", (0..3).map(|solver| format!("{:.0} MB", peak(solver))));
    print_means("all problems", &table.iter().collect::<Vec<_>>());
    let common = table.iter().filter(|runs| runs.iter().all(|run| run.seconds.is_some()));
    print_means("solved by all", &common.collect::<Vec<_>>());
}
