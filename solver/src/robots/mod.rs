//! Amazing Robots, by a search that follows one robot square by square and the other as a bit
//! board of every square that it can be on at the same time.
//!
//! The clock is reduced modulo the guards' common period, and each phase has masks of the safe
//! moves, with swaps already taken out (`moves`). The robot that is further from an exit leads:
//! its squares are tried in the order of the earliest minute by which it could still be out
//! (`lead`), as in A*. `search` puts the two together.

mod history;
mod lead;
mod moves;
mod search;

use std::slice;

use fearless_simd::dispatch;
use lead::Lead;
use moves::Moves;
use num_integer::lcm;
use patrol_puzzle::{
    Backend, Robots,
    robots::{Heading, Maze},
};

use crate::Manner;

/// A shortest sequence of commands.
pub fn route(backend: Backend, case: &Robots) -> Option<Vec<Heading>> {
    routes(backend, case, [Manner::Any]).map(|[route]| route)
}

/// One in each of these `manners`, from one search.
pub fn routes<const N: usize>(
    backend: Backend,
    case: &Robots,
    manners: [Manner; N],
) -> Option<[Vec<Heading>; N]> {
    let period = period(&case.mazes);
    let [first, second] = case.mazes.each_ref().map(|maze| Moves::new(maze, period));
    // A robot that cannot leave even alone is the usual reason for no route, and quick to see.
    let alone = |moves| dispatch!(backend.0, simd => search::minutes_alone(simd, moves));
    let (lead, follower) =
        if alone(&first)? < alone(&second)? { (&second, &first) } else { (&first, &second) };
    let lead = Lead::new(lead);
    let (history, minutes) = dispatch!(backend.0, simd => search::run(simd, &lead, follower));
    minutes.map(|minutes| manners.map(|manner| history.route(&lead, follower, minutes, manner)))
}

/// The least minutes in which the robot of `maze` leaves, if there is no other. The maze is one that
/// a [`Robots`] case could hold.
pub fn minutes_alone(backend: Backend, maze: &Maze) -> Option<usize> {
    let moves = Moves::new(maze, period(slice::from_ref(maze)));
    dispatch!(backend.0, simd => search::minutes_alone(simd, &moves))
}

fn period(mazes: &[Maze]) -> usize {
    let guards = mazes.iter().flat_map(|maze| &maze.guards);
    guards.fold(1, |period, guard| lcm(period, 2 * (guard.squares as usize - 1)))
}
