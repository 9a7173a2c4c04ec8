//! What is interesting in the guards that the robots come near.

use patrol_harness::Features;
use patrol_puzzle::{
    Cell,
    robots::{Guard, Maze},
};

use super::walk::{Walk, pairs_of_squares};
use crate::measure::{
    nearest_in_box,
    series::{count, waits},
};

/// A guard whose patrol a robot crosses, first in this minute.
struct Meeting {
    maze: usize,
    guard: usize,
    minute: usize,
}

/// `holds_up` says whether a guard of a maze, by their numbers, makes its robot slower.
pub fn note(walks: &[Walk; 2], holds_up: impl Fn(usize, usize) -> bool, features: &mut Features) {
    let met: Vec<_> = (0..2).flat_map(|maze| meetings(maze, &walks[maze])).collect();
    features.note("guards met", met.len() as u64);
    let latest = met.iter().map(|it| it.minute).max().unwrap_or(0);
    features.note("the minute when a guard is met", latest as u64);
    // Of two cases with the same most, the better is one where that guard matters.
    let most = |measure: fn(&Maze, &Guard) -> u64| {
        let value =
            |it: &Meeting| measure(walks[it.maze].maze, &walks[it.maze].maze.guards[it.guard]);
        let most = met.iter().max_by_key(|it| value(it));
        most.map_or(0, |it| 2 * value(it) + u64::from(holds_up(it.maze, it.guard)))
    };
    let from_start = most(|maze, guard| steps_between(maze.robot, guard.start));
    features.emphasize("a guard's distance from the start", from_start, 2);
    features.emphasize("patrols on one square", most(patrols_on_one_square), 2);
}

/// How far from every patrol the robots have to stand or pace.
pub fn loneliest_wait(walks: &[Walk; 2]) -> u64 {
    let room = |walk: &Walk, minute: usize| {
        let &cell = walk.trail.get(minute)?;
        walk.maze.guards.iter().map(|guard| steps_to_patrol(guard, cell)).min()
    };
    let least_room = |minute| walks.iter().filter_map(|walk| room(walk, minute)).min();
    waits(&pairs_of_squares(walks)).filter_map(least_room).max().unwrap_or(0)
}

fn meetings(maze: usize, walk: &Walk) -> impl Iterator<Item = Meeting> {
    walk.maze.guards.iter().enumerate().filter_map(move |(guard, patrol)| {
        let minute = walk.trail.iter().position(|&cell| steps_to_patrol(patrol, cell) == 0)?;
        Some(Meeting { maze, guard, minute })
    })
}

/// The most on any square of this guard's.
fn patrols_on_one_square(maze: &Maze, guard: &Guard) -> u64 {
    let patrols = |cell| count(maze.guards.iter().map(|it| steps_to_patrol(it, cell) == 0));
    guard.patrol().map(patrols).max().unwrap_or(0)
}

/// Walls do not count.
fn steps_to_patrol(guard: &Guard, cell: Cell) -> u64 {
    steps_between(cell, nearest_in_box(cell, guard.start, guard.reversed().start))
}

fn steps_between(one: Cell, other: Cell) -> u64 {
    (one.row.abs_diff(other.row) + one.col.abs_diff(other.col)).into()
}
