//! `solve`, `gen`, `stress`, `shrink`, `replay`, `show` and `faults`, without outside programs.

use serde_json::json;

use crate::Desk;

#[test]
fn both_engines_answer_the_samples() {
    let desk = Desk::new();
    for engine in ["fast", "reference"] {
        assert_eq!(
            desk.run(&format!("patrol solve treasure --engine {engine} < t.in")).out,
            "8\n\nimpossible\n\n1\n"
        );
        let robots = desk.run(&format!("patrol solve robots r.in --engine {engine} | tee out"));
        assert!(robots.out.starts_with("8\n") && robots.out.lines().count() == 9);
        desk.expect("patrol check robots r.in out", 0, "ok");
    }
}

#[test]
fn solve_takes_a_horizon_and_prints_routes() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("patrol solve treasure t.in --horizon 7").out,
        "impossible\n\nimpossible\n\n1\n"
    );
    assert!(
        desk.run("patrol solve treasure t.in --route")
            .out
            .ends_with("impossible\n\n1\n(2,1) (1,2)\n")
    );
    let cases = &desk.run("patrol solve treasure t.in --route --json").json()["cases"];
    assert_eq!(cases[1], json!({ "case": 2, "answer": null, "route": null }));
    assert_eq!(cases[2], json!({ "case": 3, "answer": 1, "route": [[2, 1], [1, 2]] }));
    desk.write("long.in", format!("1 1000 p{}t 0", ".".repeat(998)));
    assert_eq!(desk.run("patrol solve treasure long.in --horizon 10000").out, "500\n");
    desk.expect("patrol solve treasure t.in --horizon 10001", 2, "10000");
}

#[test]
fn answers_before_a_bad_case_are_printed_and_the_place_is_shown() {
    let desk = Desk::new();
    desk.write("bad.in", "1 2\npt\n0\n\n1 3\np\x1bt\n0\n");
    let ran = desk.expect(
        "patrol solve treasure bad.in",
        2,
        "bad.in: case 2, line 6, column 2: unknown symbol",
    );
    assert_eq!(ran.out, "1\n");
    assert!(ran.err.ends_with("  p\\u{1b}t\n   ^\n"), "{}", ran.err);
}

#[test]
fn every_command_reads_files_as_people_bring_them() {
    let desk = Desk::new();
    let messy = desk.read("r.in").replace('X', "r").replace('\n', " \r\n").replace(' ', "\u{a0}");
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    desk.write("saved/robots/messy.in", utf16(&messy));
    desk.write("saved/robots/messy.ans", utf16("8\r\nN\r\nE\r\nE\r\nS\r\nS\r\nS\r\nS\r\nE"));
    for command in [
        "solve robots {}",
        "validate robots {}",
        "show robots {}",
        "check robots {} saved/robots/messy.ans",
    ] {
        let [clean, messy] = ["r.in", "saved/robots/messy.in"]
            .map(|it| desk.expect(&format!("patrol {}", command.replace("{}", it)), 0, ""));
        assert_eq!(clean.out, messy.out);
    }
    desk.expect("patrol replay saved", 0, "1 passed");
    desk.expect(
        "patrol shrink robots saved/robots/messy.in --fault either-robot",
        1,
        "wrong-answer",
    );
    for command in ["solve", "validate", "show", "shrink"] {
        desk.expect(
            &format!("patrol {command} treasure r.in"),
            2,
            "looks like an input of the `robots` puzzle",
        );
        desk.expect(&format!("patrol {command} robots missing.in"), 2, "cannot read missing.in");
    }
}

#[test]
fn an_oversized_endless_input_is_refused_under_a_memory_cap() {
    let desk = Desk::new();
    for puzzle in ["treasure", "robots"] {
        let line = format!(
            "(echo 100000 100000; yes .......) | (ulimit -v 200000; ulimit -t 5; patrol solve {puzzle})"
        );
        desk.expect(&line, 2, "too large for the number of rows");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    desk.run("patrol gen treasure --seed 1 --count 30000 --profile tiny > many.in");
    for command in ["gen treasure --seed 1 --count 100000", "solve treasure many.in --route"] {
        assert_eq!(desk.run(&format!("(patrol {command}; echo $? >&2) | head -n 1")).err, "0\n");
    }
}

#[test]
fn gen_is_repeatable_valid_and_answered() {
    let desk = Desk::new();
    let [one, many] = [1, 4].map(|jobs| {
        desk.run(&format!(
            "RAYON_NUM_THREADS={jobs} patrol gen treasure --seed 3 --count 60 | tee g.in"
        ))
        .out
    });
    assert_eq!(one, many);
    desk.expect("patrol validate treasure g.in --layout", 0, "valid: 60 cases");
    desk.expect("patrol gen robots --count 2", 2, "--out");
    desk.expect(
        "patrol gen robots --seed 3 --count 5 --profile small --out cases",
        0,
        "wrote 5 cases",
    );
    desk.expect("patrol replay cases", 0, "5 passed");
}

#[test]
fn stress_reports_what_it_covered() {
    let desk = Desk::new();
    let report = desk.expect("patrol stress treasure --seed 7 --cases 300 --json", 0, "").json();
    assert_eq!(
        (&report["seed"], &report["cases"], &report["findings"]),
        (&json!(7), &json!(300), &json!([]))
    );
    assert_eq!(
        report["answers"].as_object().unwrap().values().map(|it| it.as_u64().unwrap()).sum::<u64>(),
        300
    );
    desk.expect("patrol stress robots --cases 0", 2, "no case was run");
    desk.expect("patrol stress robots --fault nonsense", 2, "no-swap");
    desk.expect("patrol stress robots --seed 1 --shard 3/2", 2, "K/N");
}

#[test]
fn a_finding_is_saved_with_its_answer_note_page_and_original() {
    let desk = Desk::new();
    let finding = desk.finding("patrol stress treasure --fault no-run --json");
    let input = desk.path(finding["input"].as_str().unwrap());
    assert!(input.starts_with(desk.path("findings/treasure")) && finding["size"] == 3);
    assert_eq!(desk.read(input.with_extension("ans")), "1\n");
    assert!(desk.read(input.with_extension("txt")).contains("--seed"));
    assert!(desk.read(input.with_extension("html")).contains("A right output"));
    desk.expect(&format!("patrol validate treasure {}", finding["original"]), 0, "valid");
    assert_eq!(desk.finding(finding["reproduce"].as_str().unwrap())["input"], finding["input"]);
}

#[test]
fn a_report_fits_one_screen_and_is_coloured_only_on_request() {
    let desk = Desk::new();
    let line = "patrol stress robots --fault no-swap --seed 1";
    let report = desk.expect(line, 1, "guard 1 of maze").out;
    assert!(
        report.lines().count() <= 45 && report.contains("* caught") && !report.contains('\x1b')
    );
    desk.expect(&format!("CLICOLOR_FORCE=1 {line}"), 1, "\x1b[");
    assert!(!desk.run(&format!("NO_COLOR=1 CLICOLOR_FORCE=1 {line}")).out.contains('\x1b'));
}

#[test]
fn shrink_takes_text_or_an_artifact() {
    let desk = Desk::new();
    assert_eq!(desk.finding("patrol shrink treasure t.in --fault no-run --json")["size"], 3);
    desk.expect("patrol shrink treasure t.in", 0, "does not fail");
    desk.write("crash-0a1b", (0..200u8).map(|it| it.wrapping_mul(37) ^ 5).collect::<Vec<_>>());
    assert_eq!(
        desk.finding("patrol shrink robots crash-0a1b --fault either-robot --json")["size"],
        3
    );
}

#[test]
fn replay_fails_on_an_empty_folder_an_unreadable_case_or_a_wrong_answer_file() {
    let desk = Desk::new();
    desk.write("corpus/README", "");
    desk.expect("patrol replay", 2, "no case");
    desk.write("corpus/treasure/a.in", "1 2 pt 0");
    desk.write("corpus/treasure/a.ans", "2\n");
    desk.expect("patrol replay", 1, "disagrees with the `.ans`");
    desk.expect("patrol replay -- patrol solve treasure", 0, "1 passed");
    desk.write("corpus/treasure/a.ans", "1\n");
    desk.expect("patrol replay", 0, "1 passed");
    desk.write("corpus/robots/b.in", "1 1");
    desk.expect("patrol replay", 2, "b.in: case 1, line 1");
    desk.expect("patrol replay --puzzle treasure", 0, "1 passed");
    desk.expect("patrol replay corpus/treasure/a.in", 0, "1 passed");
}

#[test]
fn show_draws_a_best_route_a_bad_one_and_none() {
    let desk = Desk::new();
    let shown =
        desk.expect("patrol show treasure t.in --case 3", 0, "The route takes 1 second.").out;
    assert!(
        shown.starts_with("0: start   1: walks to (1,2)\n# t        # @\n@ #        o #\n"),
        "{shown}"
    );
    desk.expect("patrol show treasure t.in --case 2", 0, "No route");
    desk.expect("patrol show treasure t.in --case 4", 2, "no case 4");
    desk.expect("patrol show treasure t.in --html t.in", 2, "is not a page");
    desk.write("out", "8 N S S E E S S E");
    desk.expect("patrol show robots r.in --output out", 1, "fails at minute 3: guard 1 of maze 1");
}

#[test]
fn faults_and_completions_are_listed() {
    let desk = Desk::new();
    desk.expect("patrol faults --list", 0, "lets a robot and a guard swap squares");
    desk.expect("patrol completions bash", 0, "--count-only");
    desk.expect("patrol stress --help", 0, "Examples:");
}
