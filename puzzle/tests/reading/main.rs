//! Reading input files as people bring them, on every back end.
//!
//! In a faulty text, `^` stands just before the place that the error must point at.

mod faults;
mod streams;

use patrol_puzzle::{
    Backend, Cell, Grid, ParseError, Puzzle, ReadError, Robots, Treasure,
    robots::{self, Guard, Heading, Maze},
    treasure::{self, Monster},
};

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
