//! Reading input files as people bring them, on every back end.
//!
//! In a faulty text, `^` stands just before the place that the error must point at.

use std::io::{self, Read};

use patrol_puzzle::{
    Backend, Cell, Grid, ParseError, Puzzle, ReadError, Robots, Treasure,
    robots::{self, Guard, Heading, Maze},
    treasure::{self, Monster},
};

/// How much of a Treasure file is read at a time.
const BLOCK: usize = 1 << 17;

fn one_line(text: &str) -> String {
    text.replace('\n', " ")
}

/// Puts a space between the cells of each map row of a clean file.
fn spaced(text: &str) -> String {
    let line = |line: &str| match line.contains(|it: char| it.is_ascii_digit()) {
        true => format!("{line}\n"),
        false => line.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n",
    };
    text.lines().map(line).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// Forms of a file in which everything keeps its line and column.
fn encodings(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let crlf = text.replace('\n', "\r\n");
    [
        ("UTF-8", text.into()),
        ("UTF-8 with a mark", format!("\u{feff}{text}").into()),
        ("UTF-16 LE", utf16(&crlf, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(text, u16::to_be_bytes)),
        ("CRLF", crlf.into()),
    ]
}

fn layouts(clean: &str) -> Vec<(&'static str, String)> {
    let unclosed = clean.strip_suffix("\n0 0\n").unwrap_or(clean);
    vec![
        ("clean", clean.into()),
        ("tabs", clean.replace(' ', "\t")),
        ("wide gaps", clean.replace(' ', "   ")),
        ("indented", format!("  {}", clean.replace('\n', "\n\t  "))),
        ("trailing spaces", clean.replace('\n', " \t \n")),
        ("blank lines", format!("\n\n{}", clean.replace('\n', "\n\n \n"))),
        ("no blank lines", clean.replace("\n\n", "\n")),
        ("no-break spaces", clean.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n\u{a0}")),
        ("one line", one_line(clean)),
        ("upper case", clean.to_uppercase()),
        ("lower case", clean.to_lowercase()),
        ("no final newline", clean.trim_end().into()),
        ("no closing", unclosed.into()),
        ("no closing or final newline", unclosed.trim_end().into()),
        ("spaced", spaced(clean)),
        ("spaced with tabs", spaced(clean).replace(' ', "\t")),
        ("spaced with no-break spaces", spaced(clean).replace(' ', "\u{a0}")),
        ("spaced on one line", one_line(&spaced(clean))),
        ("R for the robot", clean.replace('X', "R")),
        ("spaced with R", spaced(clean).replace('X', "R")),
    ]
}

#[track_caller]
fn assert_reads<P: Puzzle>(name: &str, bytes: &[u8], cases: &[P]) {
    for backend in Backend::all() {
        let read = P::read_with(backend, bytes).map_err(|error| error.to_string());
        assert_eq!(read.as_deref(), Ok(cases), "{name}, {backend:?}");
    }
}

fn assert_every_layout_reads<P: Puzzle>(cases: &[P]) {
    for (layout, text) in layouts(&P::text(cases)) {
        assert_reads(layout, text.as_bytes(), cases);
    }
}

#[track_caller]
fn parse_error<T>(outcome: Result<T, ReadError>, context: &str) -> Box<ParseError> {
    match outcome {
        Err(ReadError::Parse(error)) => error,
        Err(error) => panic!("{context:?}: {error}"),
        Ok(_) => panic!("{context:?} was accepted"),
    }
}

/// The text without its `^`, and the line and column of that.
fn unmark(marked: &str) -> (String, usize, usize) {
    let (before, after) = marked.split_once('^').unwrap();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    ([before, after].concat(), before.matches('\n').count() + 1, column)
}

#[track_caller]
fn assert_refused<P: Puzzle>(case: usize, marked: &str, cause: &str) {
    let (text, line, column) = unmark(marked);
    for (encoding, bytes) in encodings(&text) {
        for backend in Backend::all() {
            let message = parse_error(P::read_with(backend, &*bytes), marked).to_string();
            let place = format!("case {case}, line {line}, column {column}: ");
            assert!(
                message.starts_with(&place) && message.contains(cause),
                "{marked:?}, {encoding}, {backend:?}\nexpected {place}{cause}\n   found {message}"
            );
        }
    }
}

fn sample<P: Puzzle>() -> Vec<P> {
    P::read(P::SAMPLE.as_bytes()).unwrap()
}

/// Rock in an uneven pattern, but for the first and last two rows.
fn rocky(rows: i16, cols: i16) -> Grid {
    let is_rock = |it: Cell| (it.row * 3 + it.col) % 7 % 3 == 0;
    Grid::from_fn(rows, cols, |it| it.row < 2 || it.row >= rows - 2 || !is_rock(it))
}

/// A monster in the last corner, whose route visits both ends of a row and of a column.
fn treasure(rows: i16, cols: i16, length: usize) -> Treasure {
    let (floor, last) = (rocky(rows, cols), Cell::new(rows - 1, cols - 1));
    let stops = [0, 8, 9, 10, 98, 99, 100, 998, 999];
    let stops = stops.iter().flat_map(|&it| [Cell::new(it, 0), Cell::new(0, it), last]);
    let route = stops.filter(|&cell| floor.contains(cell)).cycle();
    let route = [last].into_iter().chain(route).take(length).collect();
    let monsters = vec![Monster { aggressive: length % 2 == 1, route }];
    let (player, treasure) = (Cell::new(0, cols - 1), Cell::new(1, cols / 2));
    Treasure::new(treasure::Draft { floor, player, treasure, monsters }).unwrap()
}

#[test]
fn the_samples_read_as_drawn_and_are_written_back() {
    let cases = sample::<Treasure>();
    assert_eq!(
        (cases.len(), cases[0].player, cases[0].treasure),
        (3, Cell::new(1, 6), Cell::new(1, 2))
    );
    let route = vec![Cell::new(3, 3), Cell::new(4, 3)];
    assert_eq!(cases[0].monsters[0], Monster { aggressive: true, route });
    assert_eq!(cases[1].floor.lines(), [".#.", "##.", "..."]);
    assert_eq!(Treasure::text(&cases), Treasure::SAMPLE);

    let cases = sample::<Robots>();
    let guard = Guard { start: Cell::new(3, 2), squares: 2, heading: Heading::West };
    assert_eq!(cases[0].mazes[0].guards, [guard]);
    assert_eq!(cases[0].mazes[1].robot, Cell::new(2, 1));
    assert_eq!(Robots::text(&cases), Robots::SAMPLE);
}

#[test]
fn every_layout_in_every_encoding_reads_as_the_clean_file() {
    fn test<P: Puzzle>() {
        for (layout, text) in layouts(P::SAMPLE) {
            for (encoding, bytes) in encodings(&text) {
                assert_reads(&format!("{layout}, {encoding}"), &bytes, &sample::<P>());
            }
        }
    }
    test::<Treasure>();
    test::<Robots>();
}

#[test]
fn maps_read_at_widths_around_32_and_64() {
    for cols in [1, 2, 31, 32, 33, 63, 64, 65, 95, 96, 97, 127, 128, 129] {
        assert_every_layout_reads(&[treasure(6, cols, 3), treasure(3, cols, 1)]);
        if cols <= robots::LARGEST.side {
            let guard =
                Guard { start: Cell::new(5, cols - 1), squares: 2, heading: Heading::North };
            let maze =
                |col| Maze { floor: rocky(6, cols), robot: Cell::new(0, col), guards: vec![guard] };
            let mazes = [maze(cols - 1), maze(cols / 2)];
            assert_every_layout_reads(&[Robots::new(robots::Draft { mazes }).unwrap()]);
        }
    }
}

#[test]
fn routes_read_with_numbers_around_10_100_and_1000() {
    for size in [9, 10, 11, 99, 100, 101, 999, 1000] {
        assert_every_layout_reads(&[treasure(3, size, 40), treasure(size, 2, size as usize + 1)]);
    }
    let lengths: Vec<_> = (1..=40).map(|length| treasure(3, 12, length)).collect();
    assert_every_layout_reads(&lengths);
}

#[test]
fn a_file_must_open_with_its_data() {
    for (marked, cause) in [
        ("^", "the input is empty"),
        (" \n\n\t^", "the input is empty"),
        ("^Sample Input\n1 2\n", "found `Sample`: remove any title or text above the data"),
        ("\n  ^输入\n1 2\n", "found `输入`: remove any title"),
        ("^-1 2\n", "expected the number of rows, found `-1`"),
        ("2^x2\n", "expected the number of columns, found `x2`"),
        ("^0 2\n", "`0` is too small for the number of rows"),
        ("2 ^0\n", "`0` is too small for the number of columns"),
        ("^4294967298 2\n", "`4294967298` is too large for the number of rows"),
        ("2 ^99999999999999999999999\n", "is too large for the number of columns"),
    ] {
        assert_refused::<Treasure>(1, marked, cause);
        assert_refused::<Robots>(1, marked, cause);
    }
}

/// Refuses `marked` in either puzzle's second map, with `@` for its hero and `$` for the treasure.
#[track_caller]
fn assert_map_refused(marked: &str, cause: &str) {
    let map = marked.replace('@', "p").replace('$', "t");
    assert_refused::<Treasure>(2, &format!("1 2\npt\n0\n\n{map}\n0\n\n0 0\n"), cause);
    let map = marked.replace('@', "X").replace('$', ".");
    assert_refused::<Robots>(1, &format!("1 1\nX\n0\n{map}\n0\n"), cause);
}

#[test]
fn a_faulty_map_is_refused_at_the_fault() {
    for (marked, cause) in [
        ("2 3\n^@.\n..$", "row 1 is too short: expected 3 cells, found 2"),
        ("2 3\n@.$\n^.", "row 2 is too short: expected 3 cells, found 1"),
        ("2 3\n^@...\n..$", "row 1 is too long: expected 3 cells, found 4"),
        ("2 3\n@.$\n  ^....", "row 2 is too long: expected 3 cells, found 4"),
        ("2 3\n^@ .\n. . $", "row 1 is too short: expected 3 cells, found 2"),
        ("2 3\n@ . $\n^. .", "row 2 is too short: expected 3 cells, found 2"),
        ("2 3\n@ . $\n^. . . .", "row 2 is too long: expected 3 cells, found 4"),
        ("2 3\n@.$\n...\n^...", "the map goes on past its stated size of 2×3"),
        ("2 3\n@.$\n.^?.", "unknown symbol `?` on the map"),
        ("2 3\n@.$\n.^0.", "unknown symbol `0` on the map"),
        ("2 3\n@ . $\n. . ^*", "unknown symbol `*` on the map"),
        ("2 3\n@.$\n^…", "unknown symbol `…` on the map"),
        ("2 3\n@.$\n\u{a0}.^█.", "unknown symbol `█` on the map"),
        ("^2 3\n..$\n...", "the map has no "),
        ("2 3\n.@$\n..^@", "; the first is at (1,2)"),
    ] {
        assert_map_refused(marked, cause);
    }
    for cols in [31, 32, 33, 63, 64] {
        let floor = |cells| ".".repeat(cells);
        let top = format!("2 {cols}\n@${}\n", floor(cols - 2));
        let cause =
            |size, found| format!("row 2 is too {size}: expected {cols} cells, found {found}");
        assert_map_refused(&format!("{top}^{}", floor(cols - 1)), &cause("short", cols - 1));
        assert_map_refused(&format!("{top}^{}", floor(cols + 1)), &cause("long", cols + 1));
        assert_map_refused(&format!("{top}{}^?", floor(cols - 1)), "unknown symbol `?`");
    }
}

#[test]
fn a_long_first_row_of_a_spaced_map_is_blamed() {
    assert_map_refused("2 3\n^@ . . .\n. . $", "row 1 is too long: expected 3 cells, found 4");
}

#[test]
fn a_faulty_treasure_case_is_refused_at_the_fault() {
    for (marked, cause) in [
        ("^1001 2\n", "`1001` is too large for the number of rows: expected 1 to 1000"),
        ("2 ^1001\n", "`1001` is too large for the number of columns: expected 1 to 1000"),
        ("2 2\npt\n^0\n", "expected row 2 of the map's 2, found `0`"),
        ("^1 2\n.t\n0\n", "the map has no player `p`"),
        ("^1 2\np.\n0\n", "the map has no treasure `t`"),
        ("1 3\npt^P\n0\n", "a second player `p`; the first is at (1,1)"),
        ("1 3\npt^t\n0\n", "a second treasure `t`; the first is at (1,2)"),
        ("1 3\npt^X\n0\n", "unknown symbol `X` on the map: expected one of # . p t n a"),
        ("1 3\nptn\n^0\n", "the monster count is 0, but the map shows 1"),
        ("1 3\nptn\n^2\n1 1 3\n", "the monster count is 2, but the map shows 1"),
        ("1 3\nptn\n^10001\n", "`10001` is too large for the number of monsters"),
        ("1 3\nptn\n1\n^0\n", "`0` is too small for the length of a route"),
        ("1 3\nptn\n1\n^10001 1 3\n", "`10001` is too large for the length of a route"),
        ("1 3\nptn\n1\n2 1 3 ^1 4\n", "the route of monster 1 leaves the map at (1,4)"),
        ("1 3\nptn\n1\n2 1 3 ^0 1\n", "the route of monster 1 leaves the map at (0,1)"),
        ("1 5\nptna#\n2\n1 1 3\n3 1 4 1 4 ^1 5\n", "the route of monster 2 crosses rock at (1,5)"),
        ("1 4\nptna\n2\n1 ^1 4\n1 1 3\n", "monster 1 starts on (1,4), not on its monster at (1,3)"),
        ("1 3\nptn\n1\n2 1 3 1^", "the input is cut off: expected a row or column of a route"),
        ("1 3\nptn\n^", "the input is cut off: expected the number of monsters"),
        ("2 3\npt.\n..^", "the input is cut off: expected the rest of row 2"),
        ("0 0\n\n^1 2\npt\n0\n", "`1` follows the closing `0 0`"),
    ] {
        assert_refused::<Treasure>(1, marked, cause);
        assert_refused::<Treasure>(3, &format!("1 2\npt\n0\n\n1 2\ntp\n0\n\n{marked}"), cause);
    }
}

#[test]
fn a_bad_number_is_found_anywhere_in_a_long_route() {
    for (word, cause) in [
        ("9999", "leaves the map at (9999,3)"),
        ("10000", "`10000` is too large for a row or column of a route"),
        ("65537", "`65537` is too large for a row or column of a route"),
        ("-1", "expected a row or column of a route, found `-1`"),
    ] {
        for entry in 0..20 {
            let (before, after) = (" 1 3".repeat(entry), " 1 3".repeat(20 - entry));
            let gap = " ".repeat(1 + entry % 3);
            let marked = format!("1 3\nptn\n1\n22 1 3{before}{gap}^{word} 3{after}\n\n0 0\n");
            assert_refused::<Treasure>(1, &marked, cause);
        }
    }
}

#[test]
fn a_faulty_maze_is_refused_at_the_fault() {
    for (marked, cause) in [
        ("^65 2\n", "`65` is too large for the number of rows: expected 1 to 64"),
        ("2 ^65\n", "`65` is too large for the number of columns: expected 1 to 64"),
        ("^1 2\n..\n0\n", "the map has no robot `X`"),
        ("1 2\nX^R\n0\n", "a second robot `X`; the first is at (1,1)"),
        ("1 2\nX^G\n0\n", "unknown symbol `G` on the map"),
        ("1 2\nX.\n^101\n", "`101` is too large for the number of guards: expected 0 to 100"),
        ("1 2\nX.\n1\n^0 2 2 W\n", "`0` is too small for a guard's row"),
        ("1 2\nX.\n1\n1 ^65538 2 W\n", "`65538` is too large for a guard's column"),
        ("1 2\nX.\n1\n1 2 ^1 W\n", "`1` is too small for the squares of a patrol: expected 2 to 4"),
        ("1 2\nX.\n1\n1 2 ^5 W\n", "`5` is too large for the squares of a patrol: expected 2 to 4"),
        ("1 2\nX.\n1\n1 2 2 ^L\n", "expected a guard's heading: N, S, E or W, found `L`"),
        ("1 2\nX.\n1\n^1 2 2 E\n", "the patrol of guard 1 leaves the maze at (1,3)"),
        ("1 4\nX.#.\n2\n1 2 2 W\n^1 4 3 W\n", "the patrol of guard 2 goes through a wall at (1,3)"),
        ("1 2\nX.\n2\n1 2 2 W\n^", "the input is cut off: expected a guard's row"),
    ] {
        assert_refused::<Robots>(1, marked, cause);
        assert_refused::<Robots>(1, &format!("1 1\nX\n0\n{marked}"), cause);
    }
    assert_refused::<Robots>(1, "1 1\nX\n0\n^", "the input is cut off: expected the second maze");
    assert_refused::<Robots>(1, &format!("{0}^{0}", Robots::SAMPLE), "a file holds one case");
}

#[test]
fn the_other_puzzles_file_is_recognized() {
    let marked = Robots::SAMPLE.replacen('X', "^X", 1);
    assert_refused::<Treasure>(1, &marked, "this looks like an input of the `robots` puzzle");
    let marked = Treasure::SAMPLE.replacen('t', "^t", 1);
    assert_refused::<Robots>(1, &marked, "this looks like an input of the `treasure` puzzle");
    assert_eq!(parse_error(Treasure::read(&b"1 2 pt 1"[..]), "own file").looks_like, None);
}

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
