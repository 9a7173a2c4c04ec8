//! Reading and writing output files.

use patrol_puzzle::{
    Answer::{self, Impossible, Route, Time},
    Cell, Output, Puzzle, Robots, Treasure,
    robots::Heading::{East, North, South, West},
};

/// An empty `problem` stands for none.
#[track_caller]
fn assert_read<P: Puzzle>(output: Output<P>, answers: &[Answer<P::Step>], problem: &str) {
    assert_eq!(output.answers, answers);
    assert_eq!(output.problem.as_deref(), Some(problem).filter(|it| !it.is_empty()));
}

#[test]
fn treasure_text_has_a_blank_line_between_cases_and_no_route() {
    let answers = [Time(8), Impossible, Route(vec![Cell::new(0, 1)])];
    assert_eq!(Output::<Treasure>::text(&answers), "8\n\nimpossible\n\n1\n");
    assert_eq!(Output::<Treasure>::text(&answers[..1]), "8\n");
    assert_eq!(Output::<Treasure>::text(&[]), "");
}

#[test]
fn robots_text_has_one_command_a_line() {
    assert_eq!(Output::<Robots>::text(&[Route(vec![North, South, East, West])]), "4\nN\nS\nE\nW\n");
    assert_eq!(Output::<Robots>::text(&[Time(328)]), "328\n");
    assert_eq!(Output::<Robots>::text(&[Impossible]), "-1\n");
}

#[test]
fn white_space_does_not_matter() {
    for text in [
        "100\n\nimpossible\n\n0\n",
        "100 impossible 0",
        "\r\n 100\t\r\nimpossible \r\n0\r\n\r\n",
        "\u{feff}100\u{a0}impossible\n0\x1a",
    ] {
        for count_only in [false, true] {
            let output = Output::<Treasure>::read(text, 3, count_only);
            assert_read(output, &[Time(100), Impossible, Time(0)], "");
        }
    }
    for text in ["4\nN\nS\nE\nW\n", "4\r\nN\r\nS\r\nE\r\nW\r\n\r\n", "4 N S E W", "4\nNSEW"] {
        let route = Route(vec![North, South, East, West]);
        assert_read(Output::<Robots>::read(text, 1, false), &[route], "");
    }
    assert_read(Output::<Robots>::read(" -1\n", 1, false), &[Impossible], "");
    assert_read(Output::<Treasure>::read("\n", 0, false), &[], "");
}

#[test]
fn only_a_plain_number_or_the_exact_word_is_an_answer() {
    for word in ["+5", "05", "00", "-5", "5.0", "5s", "4294967296", "Impossible", "IMPOSSIBLE"] {
        let problem = format!("expected a number of seconds or `impossible`, found `{word}`");
        assert_read(
            Output::<Treasure>::read(&format!("8 {word} 1"), 3, false),
            &[Time(8)],
            &problem,
        );
        let problem = format!("expected a number of minutes or `-1`, found `{word}`");
        assert_read(Output::<Robots>::read(word, 1, false), &[], &problem);
    }
    assert!(Output::<Treasure>::read("-1", 1, false).problem.is_some());
    assert!(Output::<Robots>::read("impossible", 1, false).problem.is_some());
}

#[test]
fn treasure_has_one_answer_for_each_case() {
    for count_only in [false, true] {
        let read = |text| Output::<Treasure>::read(text, 2, count_only);
        assert_read(read(""), &[], "the output ends before the answer");
        assert_read(read("8\n"), &[Time(8)], "the output ends before the answer");
        assert_read(read("8 1 2 3"), &[Time(8), Time(1)], "`2` follows the last answer");
    }
}

#[test]
fn robots_has_as_many_commands_as_it_says() {
    let read = |text| Output::<Robots>::read(text, 1, false);
    assert_read(read("3\n"), &[], "the output ends after 0 of its 3 commands");
    assert_read(read("3 N E"), &[], "the output ends after 2 of its 3 commands");
    assert_read(read("4294967295 N"), &[], "the output ends after 1 of its 4294967295 commands");
    assert_read(read("3 N up E"), &[], "expected command 2 of 3, found `up`");
    assert_read(read("1 n"), &[], "expected command 1 of 1, found `n`");
    assert_read(read("1 N E"), &[Route(vec![North])], "`E` follows the last answer");
    assert_read(read("-1 N"), &[Impossible], "`N` follows the last answer");
}

#[test]
fn with_count_only_the_route_is_neither_needed_nor_judged() {
    for text in ["2", "2 N E", "2 N", "2 W W W"] {
        assert_read(Output::<Robots>::read(text, 1, true), &[Time(2)], "");
    }
    assert_read(
        Output::<Robots>::read("2 N 7", 1, true),
        &[Time(2)],
        "`7` follows the last answer",
    );
}

#[test]
fn quoted_words_are_short_and_harmless_to_a_terminal() {
    let (full, long) = ("é".repeat(24), "é".repeat(25));
    for (word, shown) in [(&*full, &*full), (&long, &format!("{full}…")), ("\x1b[m", "\\u{1b}[m")]
    {
        let problem = format!("`{shown}` follows the last answer");
        assert_read(Output::<Treasure>::read(word, 0, false), &[], &problem);
    }
}
