//! Nothing is lost, half-written or overwritten.

use std::{process::Stdio, thread, time::Duration};

use crate::Desk;

const STRESS: &str = "patrol stress treasure --fault dodge";

/// Every case in `folder` is whole, and has its right answer beside it.
fn assert_whole(desk: &Desk, folder: &str) {
    let line = format!(
        "for f in {folder}/*/*.in; do patrol validate treasure --layout $f && patrol check treasure $f ${{f%.in}}.ans || exit; done"
    );
    desk.expect(&line, 0, "ok");
}

#[test]
fn a_kill_at_any_moment_leaves_only_whole_cases() {
    let desk = Desk::new();
    for seed in 0..40 {
        let mut child = desk
            .command(&format!("exec {STRESS} --seed {seed}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        thread::sleep(Duration::from_micros(500 * seed));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    desk.expect(STRESS, 1, "saved");
    assert_whole(&desk, "findings");
}

#[test]
fn runs_share_a_folder_and_shards_merge_by_copying() {
    let desk = Desk::new();
    let ran = desk.run(&format!("for s in 1 1 1 2 2 3 4 5; do {STRESS} --seed $s & done; wait"));
    assert_eq!(ran.out.matches("\nsaved ").count(), 8);
    desk.run(&format!(
        "for k in 1 2; do {STRESS} --seed 9 --shard $k/2 --out $k; cp -r $k/. findings; done"
    ));
    assert_whole(&desk, "findings");
}

#[test]
fn a_different_case_under_the_same_name_is_left_alone() {
    let desk = Desk::new();
    let line = format!("{STRESS} --seed 1 --json");
    let first = desk.finding(&line);
    let text = desk.input_of(&first);
    desk.write(first["input"].as_str().unwrap(), "somebody's own case");
    assert_eq!(desk.input_of(&desk.finding(&line)), text);
    assert_eq!(desk.input_of(&first), "somebody's own case");
}

#[test]
fn a_finding_that_cannot_be_saved_is_printed_in_full() {
    let desk = Desk::new();
    let line = "patrol stress treasure --fault row-100-lost --seed 1 --shrink-time 0.1";
    // No file may grow, as on a full disk.
    let full = format!("trap '' XFSZ; ulimit -f 0; {line}");
    for line in [full, format!("{line} --out t.in")] {
        let report = desk.expect(&line, 1, "could not be saved").out;
        let (_, printed) = report.split_once("in full:\n").unwrap();
        desk.write("printed.in", printed.split_once("reproduce").unwrap().0);
        desk.expect(
            "patrol shrink treasure printed.in --fault row-100-lost --shrink-time 0 --out again",
            1,
            "wrong-answer",
        );
        assert!(
            desk.finding(&format!("{line} --json"))["unsaved_input"]
                .as_str()
                .unwrap()
                .ends_with("0 0\n")
        );
    }
    assert_eq!(desk.run("find findings -type f").out, "");
}
