//! Running one process under a stopwatch.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Measured {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
    pub code: Option<i32>,
}

/// The binary, to be run in the project's folder.
pub fn boundcert(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boundcert"));
    command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).stdout(Stdio::null());
    command
}

/// Writes `text` to a scratch file and returns its path.
pub fn scratch(name: &str, text: &str) -> String {
    let path: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).expect("the scratch folder is writable");
    path.display().to_string()
}

pub fn measure(command: &mut Command) -> Measured {
    let start = Instant::now();
    let usage = command.spawn().and_then(|mut child| child.wait4());
    let usage = usage.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    Measured {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        peak_megabytes: usage.rusage.maxrss as f64 / 1e6,
        code: usage.status.code(),
    }
}

/// Prints the median of three runs, each of which must succeed, beside the `target` in words.
pub fn time(label: &str, target: &str, command: &mut Command) -> Measured {
    let mut runs = [(); 3].map(|()| measure(command));
    assert!(runs.iter().all(|run| run.code == Some(0)), "{command:?} failed");
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let [_, median, _] = runs;
    let Measured { seconds, cpu_seconds, peak_megabytes, .. } = median;
    println!(
        "  {label:<48} {seconds:7.3} s {cpu_seconds:7.3} s CPU {peak_megabytes:5.0} MB   {target}"
    );
    median
}
