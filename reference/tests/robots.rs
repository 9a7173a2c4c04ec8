//! Each rule of Amazing Robots, on a case whose answer is worked out from the rule.

use patrol_puzzle::{Cell, Puzzle, Robots, robots::Heading};
use patrol_reference::{
    BadRoute, Reason, check, play,
    robots::{Caught, Play},
    search,
};

/// Its robot leaves at the first command, whichever that is.
const OPEN: &str = "1 1 X 0";
const CLOSED: &str = "3 3 ### #X# ### 0";
/// Each has one way out, two steps long.
const NORTH: &str = "3 3 #.# #X# ### 0";
const SOUTH: &str = "3 3 ### #X# #.# 0";
const EAST: &str = "3 3 ### #X. ### 0";
const WEST: &str = "3 3 ### .X# ### 0";

fn case(first: &str, second: &str) -> Robots {
    Robots::read(format!("{first}\n{second}").as_bytes()).unwrap().remove(0)
}

/// Counted from 1, as the contest does.
fn at(row: i16, col: i16) -> Cell {
    Cell::new(row - 1, col - 1)
}

fn commands(letters: &str) -> Vec<Heading> {
    letters.chars().map(|letter| Heading::from_letter(letter).unwrap()).collect()
}

/// The least number of commands, which is the same with the mazes in either order.
fn minutes(first: &str, second: &str) -> Option<usize> {
    let [forth, back] = [case(first, second), case(second, first)].map(|case| {
        let game = Play::new(&case);
        let route = search(&game)?;
        assert_eq!(check(&game, &route), Ok(()));
        Some(route.len())
    });
    assert_eq!(forth, back);
    forth
}

fn judge(first: &str, second: &str, letters: &str) -> Result<(), BadRoute<Caught>> {
    check(&Play::new(&case(first, second)), &commands(letters))
}

#[test]
fn the_sample_has_the_statements_answer_and_route() {
    assert_eq!(search(&Play::new(&case(Robots::SAMPLE, ""))).map(|route| route.len()), Some(8));
    assert_eq!(judge(Robots::SAMPLE, "", "NEESSSSE"), Ok(()));
}

#[test]
fn commands_are_compass_directions_with_north_at_the_top() {
    // One step to the edge square, and one off it.
    for (maze, route) in [(NORTH, "NN"), (SOUTH, "SS"), (EAST, "EE"), (WEST, "WW")] {
        assert_eq!(search(&Play::new(&case(maze, OPEN))), Some(commands(route)));
    }
}

#[test]
fn both_robots_get_the_same_command() {
    // Two commands serve both robots only when their ways out agree.
    assert_eq!(minutes(NORTH, NORTH), Some(2));
    assert_eq!(minutes(NORTH, SOUTH), Some(4));
}

#[test]
fn there_is_no_command_to_wait() {
    // Guards step onto all four neighbours in minute 1; after a wait he could slip out.
    let maze = "5 5 ..... ..... ..X.. ..... .....  4  1 3 2 S  5 3 2 N  3 1 2 E  3 5 2 W";
    assert_eq!(minutes(maze, OPEN), None);
}

#[test]
fn a_robot_facing_a_wall_stays() {
    // Each is blocked, unharmed and unmoved, while the other takes its two steps.
    assert_eq!(minutes(NORTH, EAST), Some(4));
    assert_eq!(judge(NORTH, EAST, "NNEE"), Ok(()));
}

#[test]
fn a_robot_leaves_by_stepping_off_the_edge() {
    // Standing on an edge square is not enough.
    assert_eq!(minutes(OPEN, OPEN), Some(1));
}

#[test]
fn a_robot_that_leaves_is_safe_from_a_guard_entering_its_square() {
    // The guard is on (1,1) at the end of minute 1.
    assert_eq!(minutes("1 2 X.  1  1 2 2 W", OPEN), Some(1));
}

#[test]
fn a_robot_that_has_left_ignores_commands() {
    // It leaves at N. If it obeyed the next S, it would come back onto the guard.
    assert_eq!(judge("1 3 X..  1  1 3 3 W", SOUTH, "NSS"), Ok(()));
}

#[test]
fn a_guard_goes_out_and_back_for_ever() {
    let steps_out = [
        (2, [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]),
        (3, [0, 1, 2, 1, 0, 1, 2, 1, 0, 1, 2, 1, 0, 1]),
        (4, [0, 1, 2, 3, 2, 1, 0, 1, 2, 3, 2, 1, 0, 1]),
    ];
    for (squares, steps) in steps_out {
        for (heading, down, right) in [('N', -1, 0), ('S', 1, 0), ('E', 0, 1), ('W', 0, -1)] {
            let maze = format!("7 7 X......{}  1  4 4 {squares} {heading}", " .......".repeat(6));
            let (case, mut seen) = (case(CLOSED, &maze), Vec::new());
            let route = [Heading::North; 13];
            play(&Play::new(&case), &route, |(_, guards)| seen.push(guards[1][0].square))
                .unwrap_err();
            assert_eq!(seen, steps.map(|it| at(4 + it * down, 4 + it * right)), "{maze}");
        }
    }
}

#[test]
fn a_robot_is_caught_on_a_guards_square() {
    // NNN would meet the guard on (2,2) in minute 1, so he first spends a minute on a wall.
    assert_eq!(minutes("4 3 #.# ..# #X# ###  1  2 1 2 E", OPEN), Some(4));
}

#[test]
fn a_blocked_robot_is_caught_too() {
    // The guard sweeps the whole dead end; if it passed over a blocked robot, NEEE would do.
    assert_eq!(minutes("3 5 ##### #.X.. #####  1  2 4 3 W", OPEN), None);
}

#[test]
fn a_robot_is_caught_by_swapping_squares() {
    // EEE never ends a minute on the guard's square, but passes through it.
    assert_eq!(minutes("3 4 #### #X.. ####  1  2 3 2 W", OPEN), None);
}

#[test]
fn a_robot_may_follow_a_guard_or_be_followed() {
    // EEE enters the square that one guard leaves as another enters the robot's: no swap.
    assert_eq!(minutes("3 4 ##.# .X.. ####  2  2 3 2 N  2 1 2 E", OPEN), Some(3));
}

#[test]
fn a_guard_catches_only_in_its_own_maze() {
    // EEE swaps coordinates with the other maze's guard.
    assert_eq!(minutes("3 4 #### #X.. #### 0", "2 4 ...X ....  1  2 3 2 W"), Some(3));
}

#[test]
fn both_robots_must_leave() {
    // One is walled in.
    assert_eq!(minutes(OPEN, CLOSED), None);
}

#[test]
fn there_is_no_limit_of_100_minutes() {
    // 61 steps east, 2 south and 63 west.
    let (wall, floor) = ("#".repeat(62), ".".repeat(61));
    let maze = format!("5 64 {wall}## #X{floor}# {wall}.# ..{floor}# {wall}## 0");
    assert_eq!(minutes(&maze, OPEN), Some(126));
}

#[test]
fn the_checker_accepts_a_route_that_is_not_shortest() {
    assert_eq!(judge(NORTH, EAST, "WNSNNEE"), Ok(()));
}

#[test]
fn the_checker_says_who_catches_whom_where_and_when() {
    // The third guard is on (2,5), (2,4), (2,3), (2,2) at minutes 0 to 3; the others are far off.
    let maze = "4 5 ##### #X... ##### .....  3  4 1 2 E  4 5 2 W  2 5 4 W";
    for (route, time, col, swapped, how) in [
        ("NEEE", 2, 3, false, "on (2,3)"),
        ("NNN", 3, 2, false, "on (2,2)"),
        ("EEE", 2, 4, true, "by swapping squares with it as it steps to (2,4)"),
    ] {
        for (index, bad) in
            [judge(maze, CLOSED, route), judge(OPEN, maze, route)].iter().enumerate()
        {
            let caught = Caught { maze: index, guard: 2, square: at(2, col), swapped };
            assert_eq!(*bad, Err(BadRoute { time, reason: Reason::Foul(caught) }));
            let message = format!("guard 3 of maze {} catches the robot {how}", index + 1);
            assert_eq!(bad.as_ref().unwrap_err().to_string(), message);
        }
    }
}

#[test]
fn the_checker_wants_the_last_command_to_win() {
    let unfinished = (Reason::Unfinished, "the route ends before the goal is reached");
    let goes_on = (Reason::GoesOn, "the route goes on after the goal is reached");
    for (route, time, (reason, message)) in [
        ("", 0, &unfinished),
        ("NNE", 3, &unfinished),
        ("EEN", 3, &unfinished),
        ("NNEEE", 5, &goes_on),
        ("NNEEWWW", 5, &goes_on),
    ] {
        let bad = judge(NORTH, EAST, route).unwrap_err();
        assert_eq!((bad.time, &bad.reason, &*bad.to_string()), (time, reason, *message));
    }
}
