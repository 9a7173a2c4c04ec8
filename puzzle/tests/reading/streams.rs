//! Files that are cut off, endless, or longer than a block.

use std::io::{self, Read};

use super::*;

/// How much of a Treasure file is read at a time.
const BLOCK: usize = 1 << 17;

#[test]
fn a_cut_off_file_gives_its_whole_cases_or_an_error() {
    fn test<P: Puzzle>() {
        let cases = sample::<P>();
        let mut files = encodings(P::SAMPLE).map(|(_, bytes)| bytes).to_vec();
        files.push(spaced(P::SAMPLE).replace(' ', "\u{a0}").into());
        for (bytes, backend) in
            files.iter().flat_map(|it| Backend::all().into_iter().map(move |b| (it, b)))
        {
            for length in 0..bytes.len() {
                if let Ok(read) = P::read_with(backend, &bytes[..length]) {
                    assert!(!read.is_empty() && cases.starts_with(&read), "{:?}", &bytes[..length]);
                }
            }
        }
        // A clean file cut within its first case says so, at its end.
        for length in 1..P::SAMPLE.find("\n\n").unwrap_or(P::SAMPLE.trim_end().len()) {
            assert_refused::<P>(1, &format!("{}^", &P::SAMPLE[..length]), "the input is cut off");
        }
    }
    test::<Treasure>();
    test::<Robots>();
}

#[test]
fn an_endless_stream_after_a_bad_header_is_refused() {
    fn test<P: Puzzle>() {
        for (header, byte, cause) in [
            ("5000 5000\n", b'.', "too large for the number of rows"),
            ("2 5000\n", b'p', "too large for the number of columns"),
            ("Title\n", b'\n', "remove any title"),
            ("", b'7', "too large for the number of rows"),
            ("", 0, "expected the number of rows"),
            ("2 2\n", b'#', "row 1 is too long"),
        ] {
            for backend in Backend::all() {
                // The cap turns a reader that would never stop into a failure.
                let mut stream = header.as_bytes().chain(io::repeat(byte)).take(16 << 20);
                let error = parse_error(P::read_with(backend, &mut stream), header);
                assert!(error.problem.contains(cause), "{header:?}: {error}");
                assert!(stream.limit() > 0, "{header:?} was read on and on");
            }
        }
    }
    test::<Treasure>();
    test::<Robots>();
}

#[test]
fn a_file_of_several_blocks_gives_every_case_in_order() {
    // One case in the middle is longer than a block.
    let case = |it: i16| match it {
        700 => treasure(300, 900, 5000),
        _ => treasure(3 + it % 11, 1 + it % 37, 1 + it as usize % 29),
    };
    let cases: Vec<_> = (0..1400).map(case).collect();
    let text = Treasure::text(&cases);
    assert!(text.len() > 4 * BLOCK);
    for (layout, text) in [("clean", text.clone()), ("one line", one_line(&text))] {
        for backend in Backend::all() {
            let read = Treasure::read_with(backend, text.as_bytes()).unwrap();
            assert!(read == cases, "{layout}, {backend:?}");
        }
    }
}

#[test]
fn a_late_fault_is_placed_wherever_a_block_ends() {
    let cases: Vec<_> = (1..=25).map(|length| treasure(100, 96, length)).collect();
    let head = Treasure::text(&cases).strip_suffix(Treasure::CLOSING).unwrap().to_owned();
    let tail = "1 2\npt\n0\n\n".repeat(3) + Treasure::CLOSING;
    let mut backends = Backend::all().into_iter().cycle();
    for (fault, cause) in [
        ("^1 2\n.t\n0\n\n", "no player"),
        ("2 2\npt\n.^p\n0\n\n", "a second player"),
        ("2 3\n.^1t\n.p.\n0\n\n", "unknown symbol `1`"),
        ("2 3\npt.\n^..\n0\n\n", "row 2 is too short"),
        ("1 3\nptn\n1\n2 1 3 ^1 44\n\n", "leaves the map at (1,44)"),
        // This route lacks an entry, and takes the next case's size for it.
        ("1 3\nptn\n1\n3 1 3\n\n1 2\n^pt\n0\n\n", "expected a row or column of a route"),
        ("0 0\n^", "follows the closing"),
    ] {
        for layout in [str::to_owned, one_line] {
            let (head, rest) = (layout(&head), layout(&format!("{fault}{tail}")));
            // The second block ends at each byte of the faulty case, and of the case after it.
            for shift in 0..fault.len() + 10 {
                let gap = " ".repeat(2 * BLOCK - shift - head.len());
                let (text, line, column) = unmark(&[&*gap, &head, &rest].concat());
                let mut emitted = Vec::new();
                let emit = |case| -> Result<(), ReadError> {
                    emitted.push(case);
                    Ok(())
                };
                let backend = backends.next().unwrap();
                let outcome =
                    Treasure::map_cases(backend, text.as_bytes(), || Treasure::clone, emit);
                let context = format!("{fault:?}, {shift} bytes before the end of a block");
                let error = parse_error(outcome, &context);
                assert_eq!((error.case, error.line, error.column), (26, line, column), "{context}");
                assert!(error.problem.contains(cause), "{context}: {error}");
                assert!(emitted == cases, "{context}: {} cases", emitted.len());
            }
        }
    }
}
