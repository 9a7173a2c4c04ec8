//! A faulty file is refused at its fault.

use super::*;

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
