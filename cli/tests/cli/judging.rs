//! `validate`, `check` and `suite`, which problem setters use.

use crate::Desk;

#[test]
fn validate_tells_broken_rules_from_unreadable_text() {
    let desk = Desk::new();
    desk.write("beside.in", "1 3\npat\n1\n1 1 2\n\n0 0\n");
    desk.write("flat.in", desk.read("t.in").replace('\n', " "));
    desk.write("cut.in", "1 3\npa");
    desk.write("uncounted.in", "1 2\npt\n\n0 0\n");
    let rows = [
        ("t.in --layout", [0, 0, 42], "valid: 3 cases"),
        ("flat.in", [0, 0, 42], "valid: 3 cases"),
        (
            "flat.in --layout",
            [1, 3, 43],
            "line 1, column 4: the layout calls for `\\n`, found a space",
        ),
        ("beside.in", [1, 3, 43], "case 1: monster 1 is aggressive and starts beside the player"),
        ("cut.in", [2, 3, 43], "cut off"),
        ("uncounted.in", [2, 3, 43], "a monster count is missing"),
    ];
    for (arguments, codes, text) in rows {
        for (protocol, code) in
            ["", "--protocol testlib", "--protocol kattis"].into_iter().zip(codes)
        {
            desk.expect(&format!("patrol validate treasure {arguments} {protocol}"), code, text);
        }
    }
}

#[test]
fn check_plays_routes_in_every_protocol() {
    let desk = Desk::new();
    desk.run("patrol solve robots r.in > ans; mkdir feedback");
    let rows = [
        ("8 N E E S S S S E", [0, 0, 42], "ok"),
        ("8\r\nNEESSSSE\r\n\r\n", [0, 0, 42], "ok"),
        ("8 N S S E E S S E", [1, 1, 43], "minute 3: guard 1 of maze 1 catches the robot"),
        ("3 N E E", [1, 1, 43], "ends before the goal"),
        ("-1", [1, 1, 43], "says -1, but the answer is 8"),
        ("8 N E", [1, 2, 43], "ends after 2 of its 8 commands"),
        ("", [1, 2, 43], "ends before the answer"),
    ];
    for (output, [plain, testlib, kattis], reason) in rows {
        desk.write("out", output);
        desk.expect("patrol check robots r.in out", plain, reason);
        desk.expect("patrol check robots --protocol testlib r.in out ans", testlib, reason);
        desk.expect("patrol check robots --protocol kattis r.in ans feedback < out", kattis, "");
        assert!(desk.read("feedback/judgemessage.txt").contains(reason));
    }
}

#[test]
fn a_wrong_jury_answer_is_the_checkers_failure() {
    let desk = Desk::new();
    desk.write("out", "8 impossible 1");
    desk.write("ans", "8 impossible 2");
    desk.expect(
        "patrol check treasure --protocol testlib t.in out ans",
        3,
        "answer file ans is wrong: case 3",
    );
    desk.expect("patrol check treasure --protocol testlib missing out ans", 3, "cannot read");
    desk.expect("patrol check treasure --protocol kattis t.in ans . < out", 2, "answer file");
}

#[test]
fn a_suite_covers_everything_is_repeatable_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("r/data/sample/1.ans", "stale");
    desk.expect("patrol suite robots --out r --force", 0, "40 files meet every limit");
    desk.expect(
        "for f in r/data/*/*.in; do patrol validate robots --layout $f || exit; done",
        0,
        "valid",
    );
    desk.expect("patrol replay r -- patrol solve robots", 0, "40 passed");
    desk.expect("patrol replay r -- patrol solve robots --fault guard-10-lost", 1, "wrong-answer");

    // Only the last file is found to differ, so the same seed gave the same files before it.
    desk.expect("patrol suite treasure --out t", 0, "40 files meet every limit");
    desk.expect(
        "echo mine | tee t/data/secret/39-*.in; patrol suite treasure --out t",
        2,
        "secret/39-",
    );
    desk.expect("cat t/data/secret/39-*.in", 0, "mine");
}
