//! Each rule of The Treasure, on a case whose answer is worked out from the rule.

use patrol_puzzle::{Cell, Puzzle, Treasure};
use patrol_reference::{
    BadRoute, Reason, check, play, search,
    treasure::{Foul, Play, RULES},
};

fn case(text: &str) -> Treasure {
    Treasure::read(text.as_bytes()).unwrap().remove(0)
}

/// Counted from 1, as the contest does.
fn at(row: i16, col: i16) -> Cell {
    Cell::new(row - 1, col - 1)
}

fn cells(route: &[(i16, i16)]) -> Vec<Cell> {
    route.iter().map(|&(row, col)| at(row, col)).collect()
}

fn least(case: &Treasure) -> Option<usize> {
    let game = Play::new(case);
    let route = search(&game)?;
    assert_eq!(check(&game, &route), Ok(()));
    Some(route.len())
}

fn seconds(text: &str) -> Option<usize> {
    least(&case(text))
}

fn judge(text: &str, route: &[(i16, i16)]) -> Result<(), BadRoute<Foul>> {
    check(&Play::new(&case(text)), &cells(route))
}

/// A monster sits on the treasure at every second but the multiples of `period`.
fn treasure_free_every(period: usize) -> String {
    format!("1 3 ptn  1  {period} 1 3{}", " 1 2".repeat(period - 1))
}

#[test]
fn the_sample_has_the_statements_answers_and_route() {
    let cases = Treasure::read(Treasure::SAMPLE.as_bytes()).unwrap();
    assert_eq!(cases.iter().map(least).collect::<Vec<_>>(), [Some(8), None, Some(1)]);
    let route = [(4, 7), (4, 7), (6, 7), (7, 6), (7, 4), (5, 2), (3, 2), (2, 3)];
    assert_eq!(judge(Treasure::SAMPLE, &route), Ok(()));
}

#[test]
fn a_monster_is_at_entry_t_mod_s() {
    // Entry 0 is the only one off the treasure, and comes round at second 4.
    assert_eq!(seconds(&treasure_free_every(4)), Some(4));
    // Five runs away, but the treasure is only free at seconds 3, 6, 9...
    assert_eq!(seconds("1 12 p.........tn  1  3 1 12 1 11 1 11"), Some(6));
    // Entry 1 is on the treasure and entry 2 is not; backwards, the answer would be 1.
    assert_eq!(seconds("1 3 ptn  1  3 1 3 1 2 1 3"), Some(2));
}

#[test]
fn each_monster_has_its_own_period() {
    // One leaves the treasure alone every 2 seconds, the other every 3.
    assert_eq!(seconds("2 5 pt..a ....a  2  2 1 5 1 3  3 2 5 2 3 2 3"), Some(6));
}

#[test]
fn routes_belong_to_monsters_in_reading_order() {
    // The first route is the aggressive one's, so (1,3) guards the treasure at second 1.
    assert_eq!(seconds("2 4 pt.a n...  2  2 1 4 1 3  1 2 1"), Some(2));
}

#[test]
fn a_monster_jumps_without_touching_the_cells_between() {
    // It passes over both the player and the treasure.
    assert_eq!(seconds("1 5 n.pt.  1  2 1 1 1 5"), Some(1));
}

#[test]
fn a_monster_may_land_on_the_players_start() {
    // It gets there at second 2, and he left at second 1.
    assert_eq!(seconds("1 5 p..tn  1  3 1 5 1 5 1 1"), Some(2));
}

#[test]
fn a_monsters_own_cell_is_dangerous() {
    // It stands still in the only corridor.
    assert_eq!(seconds("1 4 p.nt  1  1 1 3"), None);
}

#[test]
fn only_an_aggressive_monster_endangers_its_neighbours() {
    // The treasure is beside it for ever.
    assert_eq!(seconds("1 3 ptn  1  1 1 3"), Some(1));
    assert_eq!(seconds("1 3 pta  1  1 1 3"), None);
}

#[test]
fn danger_covers_the_8_neighbours_and_no_more() {
    // The monster lands on each cell in turn, while the player stays on (3,3).
    for (kind, deadly) in
        [('a', "..... .xxx. .xxx. .xxx. ....."), ('n', "..... ..... ..x.. ..... .....")]
    {
        for (line, row) in deadly.split(' ').zip(1..) {
            for (mark, col) in line.chars().zip(1..) {
                let text = format!("5 5 {kind}...t ..... ..p.. ..... .....  1  2 1 1 {row} {col}");
                let killed = Reason::Foul(Foul::Killed { monster: 0, cell: at(3, 3) });
                let expected = if mark == 'x' { killed } else { Reason::Unfinished };
                assert_eq!(judge(&text, &[(3, 3)]).unwrap_err().reason, expected, "{text}");
            }
        }
    }
}

#[test]
fn rocks_shield_nothing() {
    // The monster reaches the treasure between two rocks.
    assert_eq!(seconds("2 4 a#.. #t.p  1  1 1 1"), None);
}

#[test]
fn monsters_move_first_and_he_cannot_dodge() {
    // The treasure is safe and one step away, but his own cell is dangerous at second 1.
    assert_eq!(seconds("1 3 npt  1  2 1 1 1 2"), None);
    assert_eq!(seconds("1 4 a.pt  1  2 1 1 1 2"), None);
}

#[test]
fn he_may_stay() {
    // At second 1 the monster holds his only neighbour.
    assert_eq!(seconds("1 3 ptn  1  2 1 3 1 2"), Some(2));
}

#[test]
fn he_walks_or_runs_straight_in_8_directions() {
    // Only the cells a knight's move away take two seconds.
    let times = "12121 21112 11p11 21112 12121";
    for (index, time) in times.char_indices().filter(|it| it.1.is_ascii_digit()) {
        let mut map = times.replace(['1', '2'], ".");
        map.replace_range(index..=index, "t");
        assert_eq!(seconds(&format!("5 5 {map} 0")), Some(time as usize - '0' as usize), "{map}");
    }
}

#[test]
fn a_run_is_two_cells_and_no_more() {
    // Three cells are a run and a walk; four are two runs.
    assert_eq!(seconds("1 4 p..t 0"), Some(2));
    assert_eq!(seconds("1 5 p...t 0"), Some(2));
}

#[test]
fn he_stays_on_the_map() {
    // The only ways round the rocks are over an edge.
    assert_eq!(seconds("2 3 p#t .#. 0"), None);
    assert_eq!(seconds("3 2 p. ## t. 0"), None);
}

#[test]
fn he_neither_lands_on_rock_nor_runs_over_it() {
    // The rock would be a run's middle cell, or the last cell of a walk or run.
    assert_eq!(seconds("1 3 p#t 0"), None);
    assert_eq!(seconds("1 4 p.#t 0"), None);
}

#[test]
fn a_runs_middle_cell_must_be_safe_after_the_monsters_move() {
    // The monster is on the middle cell at second 1 only, so he runs at second 2.
    assert_eq!(seconds("2 3 p.t #n#  1  2 2 2 1 2"), Some(2));
}

#[test]
fn a_runs_last_cell_must_be_safe_after_the_monsters_move() {
    // The monster is on the treasure at second 1.
    assert_eq!(seconds("1 4 p.tn  1  2 1 4 1 3"), Some(2));
}

#[test]
fn earlier_danger_no_longer_matters() {
    // The middle cell, and then the last cell, is dangerous at second 0 but not at second 1.
    assert_eq!(seconds("2 3 pnt ...  1  2 1 2 2 2"), Some(1));
    assert_eq!(seconds("1 4 pta.  1  2 1 3 1 4"), Some(1));
}

#[test]
fn a_diagonal_passes_between_two_rocks() {
    // There is no other way, for the walk or for the run.
    assert_eq!(seconds("2 2 #t p# 0"), Some(1));
    assert_eq!(seconds("3 3 p## #.# ##t 0"), Some(1));
}

#[test]
fn he_wins_on_arrival_whatever_happens_next() {
    // The monster lands on the treasure at second 2.
    assert_eq!(seconds("1 3 ptn  1  3 1 3 1 3 1 2"), Some(1));
}

#[test]
fn running_over_the_treasure_is_not_arriving() {
    // The run ends one cell past it, so he has to step back.
    assert_eq!(judge("1 3 pt. 0", &[(1, 3)]).unwrap_err().reason, Reason::Unfinished);
    assert_eq!(judge("1 3 pt. 0", &[(1, 3), (1, 2)]), Ok(()));
}

#[test]
fn exactly_100_seconds_counts_and_101_does_not() {
    // He waits for the treasure to be free.
    assert_eq!(seconds(&treasure_free_every(100)), Some(100));
    assert_eq!(seconds(&treasure_free_every(101)), None);
    // 200 cells are 100 runs, and 201 need one more second.
    assert_eq!(seconds(&format!("1 201 p{}t 0", ".".repeat(199))), Some(100));
    assert_eq!(seconds(&format!("1 202 p{}t 0", ".".repeat(200))), None);
}

#[test]
fn another_horizon_moves_the_limit() {
    // The treasure is first free at second 101.
    let case = case(&treasure_free_every(101));
    assert_eq!(search(&Play::under(RULES, &case, 101)).map(|route| route.len()), Some(101));
}

#[test]
fn the_checker_accepts_a_route_that_is_not_shortest() {
    assert_eq!(judge("1 3 p.t 0", &[(1, 1), (1, 2), (1, 1), (1, 3)]), Ok(()));
}

#[test]
fn the_checker_names_each_foul_and_its_step() {
    // The third monster is on (1,2) at second 3, and at home otherwise.
    let text = "3 5 p.#.t ..n.. n...n  3  1 2 3  1 3 1  4 3 5 3 5 3 5 1 2";
    let fouls = |route: &[_], time, foul, message: &str| {
        let bad = judge(text, route).unwrap_err();
        assert_eq!(bad, BadRoute { time, reason: Reason::Foul(foul) });
        assert_eq!(bad.to_string(), message);
    };
    let (home, east) = ((1, 1), (1, 2));

    let killed = Foul::Killed { monster: 2, cell: at(1, 2) };
    let message = "monster 3 kills the player on (1,2) before he can move";
    fouls(&[east, east, home, home], 3, killed, message);
    // He is dead before his move is looked at.
    fouls(&[east, east, (9, 9)], 3, killed, message);

    fouls(&[(3, 2)], 1, Foul::NoSuchMove(at(3, 2)), "(3,2) is neither a walk nor a run away");
    fouls(&[home, (1, 4)], 2, Foul::NoSuchMove(at(1, 4)), "(1,4) is neither a walk nor a run away");

    // A run is stopped at its first bad cell.
    fouls(&[home, (-1, 1)], 2, Foul::OffMap(at(0, 1)), "(0,1) is off the map");
    fouls(&[east, (1, 0)], 2, Foul::OffMap(at(1, 0)), "(1,0) is off the map");
    fouls(&[(2, 2), (4, 2)], 2, Foul::OffMap(at(4, 2)), "(4,2) is off the map");
    fouls(&[(1, 3)], 1, Foul::Rock(at(1, 3)), "(1,3) is rock");
    fouls(&[east, (1, 4), (1, 5)], 2, Foul::Rock(at(1, 3)), "(1,3) is rock");

    let danger = |monster, row, col| Foul::Danger { monster, cell: at(row, col) };
    let message = "the player enters (2,3), which monster 1 makes dangerous";
    fouls(&[(2, 2), (2, 4)], 2, danger(0, 2, 3), message);
    let message = "the player enters (3,1), which monster 2 makes dangerous";
    fouls(&[(3, 1)], 1, danger(1, 3, 1), message);
}

#[test]
fn the_checker_wants_the_last_step_to_win_in_time() {
    let waiting = |seconds, then: &[_]| [&vec![(1, 1); seconds], then].concat();
    let unfinished = (Reason::Unfinished, "the route ends before the goal is reached");
    let goes_on = (Reason::GoesOn, "the route goes on after the goal is reached");
    let too_late = (Reason::TooLate, "the time limit has passed");
    assert_eq!(judge("1 2 pt 0", &waiting(99, &[(1, 2)])), Ok(()));
    for (route, time, (reason, message)) in [
        (waiting(0, &[]), 0, &unfinished),
        (waiting(3, &[]), 3, &unfinished),
        (waiting(100, &[]), 100, &unfinished),
        (waiting(0, &[(1, 2), (1, 2), (1, 2)]), 2, &goes_on),
        (waiting(100, &[(1, 2)]), 101, &too_late),
        (waiting(150, &[(1, 2)]), 101, &too_late),
        // Going on comes before being late, and both before a foul.
        (waiting(99, &[(1, 2), (9, 9)]), 101, &goes_on),
        (waiting(100, &[(9, 9)]), 101, &too_late),
    ] {
        let bad = judge("1 2 pt 0", &route).unwrap_err();
        assert_eq!((bad.time, &bad.reason, &*bad.to_string()), (time, reason, *message));
    }
}

#[test]
fn a_watcher_sees_the_start_and_each_good_step() {
    let case = case("1 5 p.#tn  1  2 1 5 1 4");
    let mut seen = Vec::new();
    let route = cells(&[(1, 1), (1, 2), (1, 3)]);
    let outcome = play(&Play::new(&case), &route, |state| seen.push(state.clone()));
    assert_eq!(outcome.unwrap_err().time, 3);
    assert_eq!(seen, [(at(1, 1), vec![0]), (at(1, 1), vec![1]), (at(1, 2), vec![0])]);
}
