//! Timing whole processes.

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

pub fn timed<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (job(), started.elapsed())
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn command(words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// One run, reading `input`.
pub fn run(words: &[&str], input: &Path) -> Duration {
    let mut command = command(words);
    command.stdin(File::open(input).unwrap());
    let (status, took) = timed(|| command.status().unwrap());
    assert!(matches!(status.code(), Some(0 | 1)), "{words:?} failed on {}", input.display());
    took
}

/// The median time of each program, taking turns so that noise hits them alike.
pub fn race<const N: usize>(programs: [&[&str]; N], input: &Path, rounds: usize) -> [Duration; N] {
    let rounds: Vec<_> = (0..rounds).map(|_| programs.map(|words| run(words, input))).collect();
    std::array::from_fn(|program| median(rounds.iter().map(|round| round[program]).collect()))
}

/// The peak resident memory of one run, in MiB, as Linux last reported it.
pub fn peak_memory(words: &[&str], input: &Path) -> f64 {
    let mut child = command(words).stdin(File::open(input).unwrap()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status
            .lines()
            .find_map(|it| it.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok());
        peak = kib.unwrap_or(peak);
        thread::sleep(Duration::from_micros(200));
    }
    peak / 1024.0
}
