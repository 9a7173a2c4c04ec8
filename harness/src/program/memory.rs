//! How much memory a running program holds.
//!
//! Resident memory is measured, as judges do. A cap on address space would blame right programs
//! whose runtime reserves much and touches little.

use std::fs;

/// The bytes held by a process and its descendants. It is 0 where there is no Linux `/proc`.
pub fn resident(pid: u32) -> u64 {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let status = read(format!("/proc/{pid}/status"));
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let own: u64 = peak.and_then(|kib| kib.trim().parse().ok()).unwrap_or(0);
    let children = read(format!("/proc/{pid}/task/{pid}/children"));
    let children = children.split_whitespace().filter_map(|child| child.parse().ok());
    own * 1024 + children.map(resident).sum::<u64>()
}
