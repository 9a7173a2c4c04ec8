//! The contests' limits and guarantees, and the drafts that make no sense at all.

use std::fmt::Display;

use patrol_puzzle::{Cell, Grid, Puzzle};

const FINE: &str = "fine";

/// Counted from 1, as the contests do.
fn at(row: i16, col: i16) -> Cell {
    Cell::new(row - 1, col - 1)
}

fn open(rows: i16, cols: i16) -> Grid {
    Grid::from_fn(rows, cols, |_| true)
}

fn verdict<T>(outcome: Result<T, impl Display>) -> String {
    outcome.map_or_else(|error| error.to_string(), |_| FINE.into())
}

fn breach<P: Puzzle>(draft: P::Draft) -> String {
    verdict(P::new(draft).unwrap().keeps_contest_rules())
}

mod treasure {
    use patrol_puzzle::{
        Treasure,
        treasure::{Draft, Flaw, Monster},
    };

    use super::*;

    fn monster(route: &[(i16, i16)]) -> Monster {
        Monster { aggressive: false, route: route.iter().map(|&(r, c)| at(r, c)).collect() }
    }

    /// Stays at `home`, but for one entry of its route.
    fn visitor(home: (i16, i16), length: usize, entry: usize, cell: (i16, i16)) -> Monster {
        let mut route = vec![home; length];
        route[entry] = cell;
        monster(&route)
    }

    fn draft(rows: i16, cols: i16, monsters: impl IntoIterator<Item = Monster>) -> Draft {
        let monsters = monsters.into_iter().collect();
        Draft { floor: open(rows, cols), player: at(1, 1), treasure: at(1, 2), monsters }
    }

    fn crowd(count: i16) -> Draft {
        draft(2 + count / 100, 100, (0..count).map(|it| monster(&[(2 + it / 100, 1 + it % 100)])))
    }

    fn long_route(length: usize) -> Draft {
        draft(3, 3, [monster(&[(2, 2)]), monster(&vec![(3, 3); length])])
    }

    #[test]
    fn contest_limits_are_met_exactly_and_not_exceeded() {
        for (draft, expected) in [
            (draft(1, 2, []), FINE),
            (draft(100, 100, []), FINE),
            (draft(101, 2, []), "the map is 101×2, and the limit is 100×100"),
            (draft(1, 101, []), "the map is 1×101, and the limit is 100×100"),
            (crowd(100), FINE),
            (crowd(101), "there are 101 monsters, and the limit is 100"),
            (long_route(100), FINE),
            (long_route(101), "the route of monster 2 has 101 entries, and the limit is 100"),
        ] {
            assert_eq!(breach::<Treasure>(draft), expected);
        }
    }

    #[test]
    fn no_aggressive_monster_starts_beside_the_player() {
        let beside = [(3, 2), (3, 3), (3, 4), (4, 2), (4, 4), (5, 2), (5, 3), (5, 4)];
        for home in (2..=6).flat_map(|row| (1..=5).map(move |col| (row, col))) {
            for aggressive in [false, true].into_iter().filter(|_| home != (4, 3)) {
                // Coming beside him later is allowed.
                let monsters =
                    [monster(&[(1, 5)]), Monster { aggressive, ..monster(&[home, (4, 4)]) }];
                let found = breach::<Treasure>(Draft { player: at(4, 3), ..draft(6, 5, monsters) });
                let broken = "monster 2 is aggressive and starts beside the player";
                assert_eq!(found, if aggressive && beside.contains(&home) { broken } else { FINE });
            }
        }
    }

    #[test]
    fn monsters_may_share_cells_but_not_at_one_time() {
        // Each monster's route length, and the entry at which it is on (4,7).
        let table: &[(&[(usize, usize)], &str)] = &[
            (&[(4, 1), (4, 1)], "monsters 1 and 2 meet on (4,7)"),
            (&[(4, 1), (4, 2)], FINE),
            (&[(4, 1), (6, 5)], "monsters 1 and 2 meet on (4,7)"),
            (&[(4, 1), (6, 4)], FINE),
            // Not before second 9,899.
            (&[(99, 98), (100, 99)], "monsters 1 and 2 meet on (4,7)"),
            (&[(100, 99), (50, 49)], "monsters 1 and 2 meet on (4,7)"),
            (&[(100, 99), (50, 48)], FINE),
            (&[(4, 1), (4, 2), (4, 3)], FINE),
            (&[(4, 1), (4, 2), (8, 5)], "monsters 1 and 3 meet on (4,7)"),
            (&[(4, 1), (4, 2), (8, 6)], "monsters 2 and 3 meet on (4,7)"),
            (&[(4, 1), (4, 1), (4, 1)], "monsters 1 and 2 meet on (4,7)"),
        ];
        for (visits, expected) in table {
            let monsters = (visits.iter().zip(1..))
                .map(|(&(length, entry), col)| visitor((2, col), length, entry, (4, 7)));
            assert_eq!(breach::<Treasure>(draft(4, 7, monsters)), *expected, "{visits:?}");
        }
    }

    #[test]
    fn monsters_meet_just_when_a_simulation_says_so() {
        let visits = || (1..=9).flat_map(|length| (0..length).map(move |entry| (length, entry)));
        for ((p, i), (q, j)) in visits().flat_map(|a| visits().map(move |b| (a, b))) {
            if (i, j) != (0, 0) {
                let monsters = [visitor((2, 1), p, i, (3, 2)), visitor((2, 2), q, j, (3, 2))];
                let meet = (0..p * q).any(|second| second % p == i && second % q == j);
                let expected = if meet { "monsters 1 and 2 meet on (3,2)" } else { FINE };
                assert_eq!(breach::<Treasure>(draft(3, 2, monsters)), expected, "{p} {i} {q} {j}");
            }
        }
    }

    #[test]
    fn a_full_map_of_full_routes_is_checked_to_the_last_entry() {
        // Each monster walks down its own column, and round again.
        let column = |col| (1..=100).map(|row| (row % 100 + 1, col)).collect::<Vec<_>>();
        let mut full = draft(100, 100, (1..=100).map(|col| monster(&column(col))));
        assert_eq!(breach::<Treasure>(full.clone()), FINE);
        full.monsters[99].route[99] = at(1, 99);
        assert_eq!(breach::<Treasure>(full), "monsters 99 and 100 meet on (1,99)");
    }

    #[test]
    fn different_cells_are_never_confused() {
        for (rows, cols) in [(3, 7), (7, 3)] {
            let standing = open(rows, cols).cells().skip(2);
            let monsters = standing.map(|cell| Monster { aggressive: false, route: vec![cell] });
            assert_eq!(breach::<Treasure>(draft(rows, cols, monsters)), FINE);
        }
    }

    #[test]
    fn drafts_that_make_no_sense_are_refused() {
        let rocky = |routes: &[&[(i16, i16)]]| Draft {
            floor: Grid::from_fn(3, 3, |cell| cell != at(3, 3)),
            ..draft(3, 3, routes.iter().map(|route| monster(route)))
        };
        let off_floor = "the player or the treasure is not on the floor";
        for (draft, expected) in [
            (draft(1000, 2, []), FINE),
            (draft(1, 1000, []), FINE),
            (draft(1001, 2, []), "the map is 1001×2, and the limit is 1000×1000"),
            (draft(1, 1001, []), "the map is 1×1001, and the limit is 1000×1000"),
            (crowd(10_000), FINE),
            (crowd(10_001), "there are 10001 monsters, and the limit is 10000"),
            (long_route(10_000), FINE),
            (long_route(10_001), "a route has 1 to 10000 entries"),
            (long_route(0), "a route has 1 to 10000 entries"),
            (Draft { player: at(3, 3), ..rocky(&[]) }, off_floor),
            (Draft { player: at(0, 1), ..rocky(&[]) }, off_floor),
            (Draft { treasure: at(3, 3), ..rocky(&[]) }, off_floor),
            (Draft { treasure: at(1, 4), ..rocky(&[]) }, off_floor),
            (Draft { treasure: at(1, 1), ..rocky(&[]) }, "two things start on (1,1)"),
            (rocky(&[&[(1, 1)]]), "two things start on (1,1)"),
            (rocky(&[&[(1, 2)]]), "two things start on (1,2)"),
            (rocky(&[&[(2, 2)], &[(2, 1)], &[(2, 2)]]), "two things start on (2,2)"),
            (rocky(&[&[(2, 2), (1, 1), (1, 2)]]), FINE),
            (rocky(&[&[(3, 3)]]), "the route of monster 1 crosses rock at (3,3)"),
            (rocky(&[&[(2, 2), (4, 1)]]), "the route of monster 1 leaves the map at (4,1)"),
        ] {
            assert_eq!(verdict(Treasure::new(draft)), expected);
        }
        let flaw = Flaw::Route { monster: 1, entry: 2, cell: at(3, 3), on_map: true };
        assert_eq!(Treasure::new(rocky(&[&[(2, 1)], &[(2, 2), (2, 3), (3, 3)]])), Err(flaw));
    }

    #[test]
    fn monsters_are_put_in_reading_order() {
        let [a, b, c] = [(1, 3), (2, 1), (2, 2)].map(|home| monster(&[home]));
        let case = Treasure::new(draft(3, 3, [c.clone(), a.clone(), b.clone()])).unwrap();
        assert_eq!(case.monsters, [a, b, c]);
    }
}

mod robots {
    use patrol_puzzle::{
        Robots,
        robots::{
            Draft, Guard,
            Heading::{self, East, North, South, West},
            Maze,
        },
    };

    use super::*;

    /// A guard as the input gives it.
    type Line = (i16, i16, i16, Heading);

    fn maze(rows: i16, cols: i16, guards: &[Line]) -> Maze {
        let guard =
            |&(row, col, squares, heading): &Line| Guard { start: at(row, col), squares, heading };
        Maze {
            floor: open(rows, cols),
            robot: at(1, 1),
            guards: guards.iter().map(guard).collect(),
        }
    }

    fn crowd(count: i16) -> Maze {
        let guards: Vec<_> =
            (0..count).map(|it| (2 + it / 20 * 2, 1 + it % 20, 2, South)).collect();
        maze(20, 20, &guards)
    }

    /// `maze` as the first of two, and as the second.
    fn drafts(tested: Maze) -> [Draft; 2] {
        [[tested.clone(), maze(1, 1, &[])], [maze(1, 1, &[]), tested]].map(|mazes| Draft { mazes })
    }

    #[track_caller]
    fn assert_breach(maze: Maze, expected: &str) {
        for (draft, number) in drafts(maze.clone()).into_iter().zip(1..) {
            let place =
                if expected == FINE { String::new() } else { format!("in maze {number}, ") };
            assert_eq!(breach::<Robots>(draft), place + expected, "{:?}", maze.guards);
        }
    }

    #[test]
    fn contest_limits_are_met_exactly_and_not_exceeded() {
        assert_breach(maze(20, 20, &[]), FINE);
        assert_breach(maze(21, 1, &[]), "the map is 21×1, and the limit is 20×20");
        assert_breach(maze(1, 21, &[]), "the map is 1×21, and the limit is 20×20");
        assert_breach(crowd(10), FINE);
        assert_breach(crowd(11), "there are 11 guards, and the limit is 10");
    }

    #[test]
    fn a_guard_may_reach_the_robot_but_not_start_on_it() {
        assert_breach(maze(3, 3, &[(1, 2, 2, West)]), FINE);
        assert_breach(maze(3, 3, &[(1, 1, 2, East)]), "guard 1 starts on the robot");
        let guards = [(2, 1, 2, East), (3, 1, 2, East), (1, 1, 2, East)];
        assert_breach(maze(3, 3, &guards), "guard 3 starts on the robot");
    }

    #[test]
    fn patrols_may_overlap_but_guards_never_meet_or_swap() {
        // The first guard heads east from (5,5).
        for (squares, second, expected) in [
            (2, (5, 7, 2, West), "guards 1 and 2 meet on (5,6) in minute 1"),
            (3, (5, 9, 3, West), "guards 1 and 2 meet on (5,7) in minute 2"),
            (4, (5, 11, 4, West), "guards 1 and 2 meet on (5,8) in minute 3"),
            (3, (3, 5, 4, South), "guards 1 and 2 meet on (5,5) in minute 4"),
            (3, (5, 7, 4, South), "guards 1 and 2 meet on (5,7) in minute 6"),
            (3, (5, 5, 4, North), "guards 1 and 2 meet on (5,5) in minute 12"),
            (2, (5, 6, 2, West), "guards 1 and 2 swap squares in minute 1"),
            (3, (5, 8, 3, West), "guards 1 and 2 swap squares in minute 2"),
            (4, (5, 10, 4, West), "guards 1 and 2 swap squares in minute 3"),
            // One follows the other; one crosses the other's path; they are back to back.
            (4, (5, 6, 4, East), FINE),
            (3, (4, 7, 3, South), FINE),
            (4, (5, 4, 4, West), FINE),
        ] {
            assert_breach(maze(9, 12, &[(5, 5, squares, East), second]), expected);
        }
    }

    #[test]
    fn any_two_guards_are_compared() {
        let [a, b, c, d] = [(2, 1, 2, East), (3, 1, 2, East), (4, 1, 2, East), (4, 2, 2, West)];
        for (guards, pair) in [([c, a, b, d], "1 and 4"), ([a, b, c, d], "3 and 4")] {
            assert_breach(maze(4, 2, &guards), &format!("guards {pair} swap squares in minute 1"));
        }
    }

    #[test]
    fn guards_collide_just_when_a_simulation_says_so() {
        let square = |(row, col, squares, heading): Line, minute: usize| {
            let lap: &[i16] =
                [&[0, 1][..], &[0, 1, 2, 1], &[0, 1, 2, 3, 2, 1]][squares as usize - 2];
            at(row, col).offset(heading.times(lap[minute % lap.len()]))
        };
        let guards =
            |row, col| (2..=4).flat_map(move |it| Heading::ALL.map(|to| (row, col, it, to)));
        // Every start from which a patrol could touch the first one.
        let starts = || (5..=17).flat_map(|row| (5..=17).map(move |col| (row, col)));
        let floor = maze(20, 20, &[]).floor;
        for a in guards(11, 11) {
            for b in starts().flat_map(|(row, col)| guards(row, col)) {
                let collision = (1..=24).find_map(|minute| {
                    let [was, is] = [minute - 1, minute].map(|it| [square(a, it), square(b, it)]);
                    if is[0] == is[1] {
                        return Some(format!("meet on {} in minute {minute}", is[0]));
                    }
                    (is == [was[1], was[0]]).then(|| format!("swap squares in minute {minute}"))
                });
                let expected = collision.map_or(FINE.into(), |it| format!("guards 1 and 2 {it}"));
                assert_breach(Maze { floor: floor.clone(), ..maze(1, 1, &[a, b]) }, &expected);
            }
        }
    }

    #[test]
    fn drafts_that_make_no_sense_are_refused() {
        let walled = |guards: &[Line]| Maze {
            floor: Grid::from_fn(3, 5, |cell| cell != at(2, 3)),
            ..maze(3, 5, guards)
        };
        let fine = (1, 2, 4, East);
        for (maze, expected) in [
            (maze(64, 64, &[]), FINE),
            (maze(65, 1, &[]), "the map is 65×1, and the limit is 64×64"),
            (maze(1, 65, &[]), "the map is 1×65, and the limit is 64×64"),
            (crowd(100), FINE),
            (crowd(101), "there are 101 guards, and the limit is 100"),
            (Maze { robot: at(2, 3), ..walled(&[]) }, "the robot is not on the floor"),
            (Maze { robot: at(4, 1), ..walled(&[]) }, "the robot is not on the floor"),
            (walled(&[fine]), FINE),
            (walled(&[(3, 1, 1, East)]), "a patrol has 2 to 4 squares"),
            (walled(&[(3, 1, 5, East)]), "a patrol has 2 to 4 squares"),
            (walled(&[(2, 3, 2, East)]), "the patrol of guard 1 goes through a wall at (2,3)"),
            (
                walled(&[fine, (2, 1, 4, East)]),
                "the patrol of guard 2 goes through a wall at (2,3)",
            ),
            (walled(&[(1, 3, 4, East)]), "the patrol of guard 1 leaves the maze at (1,6)"),
            (walled(&[(1, 3, 2, North)]), "the patrol of guard 1 leaves the maze at (0,3)"),
        ] {
            for draft in drafts(maze) {
                assert_eq!(verdict(Robots::new(draft)), expected);
            }
        }
    }
}
