//! The edits by which a Robots case is varied. Most aim at the best route, as elsewhere an edit
//! seldom matters.

use std::cmp::Reverse;

use patrol_puzzle::{
    Cell, Puzzle, Robots,
    robots::{CONTEST, Draft, Heading, Maze},
};
use patrol_reference::{check, robots::Play};

use super::{
    build::{either_maze, first_alone, on_rim, post_guard, surround, trail},
    edit::nudge,
    open_square,
};
use crate::{
    Board, Choices, Places, Symmetry, reshape,
    terrain::{Distances, STRAIGHT},
};

/// What an edit of one maze has to go by.
struct Aim {
    /// The robot's squares on the best route, and one of them.
    trail: Vec<Cell>,
    spot: Cell,
}

type Mutation = fn(&mut Maze, &Aim, &mut Choices);

/// Each with how often it is picked.
const MUTATIONS: &[(usize, Mutation)] = &[
    (6, |maze, _, choices| nudge(maze, choices)),
    (14, |maze, aim, choices| _ = post_guard(choices, maze, aim.spot)),
    (7, slow_down),
    (4, cross_patrol),
    (3, retime_guard),
    (14, |maze, aim, choices| maze.floor.set(choices.near(&maze.floor, aim.spot, 1), false)),
    (8, reroute),
    (10, |maze, aim, choices| reshape::line(maze, aim.spot, false, |_| true, choices)),
    (2, |maze, aim, choices| reshape::line(maze, aim.spot, true, inside(maze), choices)),
    (2, |maze, aim, choices| reshape::room(maze, aim.spot, inside(maze), choices)),
    (10, |maze, aim, choices| reshape::stretch(maze, aim.spot, CONTEST.side, choices)),
    (2, |maze, _, choices| reshape::cut(maze, choices)),
    (2, |maze, aim, _| reshape::narrow(maze, &aim.trail)),
    (3, move_robot_away),
    (3, move_exit),
    (3, |maze, _, choices| maze.turn(choices.pick(&Symmetry::ALL))),
    (3, enlarge),
];

/// Takes a maze and one of another case, and makes a new partner for the first.
type Pairing = fn(&Maze, &Maze, &mut Choices) -> Maze;

const PAIRINGS: &[(usize, Pairing)] = &[
    (2, |_, stranger, choices| turned(stranger, any_turn(choices))),
    (4, |maze, _, choices| turned(maze, any_turn(choices))),
    (3, near_twin),
    (1, |_, _, _| open_square()),
];
/// How often, in percent, a maze gets a new partner and not an edit.
const PAIRING_SHARE: usize = 12;
/// Past this many minutes times squares of the smaller maze, a case is dear to solve. This many
/// percent of its edits are then [telling](edit_tellingly).
const DEAR: usize = 10_000;
const TELLING_SHARE: usize = 80;
/// For an edit that seldom works out.
const TRIES: usize = 20;

pub fn mutate(draft: &mut Draft, route: &[Heading], other: &Draft, choices: &mut Choices) {
    let index = either_maze(choices, draft);
    let [first, second] = &mut draft.mazes;
    let (maze, partner) = if index == 0 { (first, second) } else { (second, first) };
    if choices.percent(PAIRING_SHARE) {
        let stranger = &other.mazes[either_maze(choices, other)];
        *partner = choices.pick_weighted(PAIRINGS)(maze, stranger, choices);
    } else {
        let likeness = likeness(maze, partner).filter(|_| choices.percent(70));
        let is_dear = route.len() * maze.floor.count().min(partner.floor.count()) > DEAR;
        match is_dear && choices.percent(TELLING_SHARE) {
            true => edit_tellingly(maze, route, choices),
            false => edit(maze, route, choices),
        }
        likeness.into_iter().for_each(|symmetry| *partner = turned(maze, symmetry));
    }
    if choices.percent(3) {
        draft.mazes.reverse();
    }
}

fn edit(maze: &mut Maze, route: &[Heading], choices: &mut Choices) {
    let trail = trail(maze, route);
    let spot = match route {
        [] => choices.cell(&maze.floor),
        _ => trail[choices.edgy(0, trail.len() as i16 - 1) as usize],
    };
    choices.pick_weighted(MUTATIONS)(maze, &Aim { trail, spot }, choices);
    maze.carve();
}

/// An edit that gets this robot caught or held up on the route, but opens no great shortcut. To see
/// that takes a small part of the time that solving two large mazes does.
fn edit_tellingly(maze: &mut Maze, route: &[Heading], choices: &mut Choices) {
    let Some(before) = alone(maze.clone()).as_ref().and_then(first_alone) else { return };
    let spoils = |case: &Robots| {
        let inside = trail(&case.mazes[0], route).len().min(route.len());
        check(&Play::new(case), &route[..inside]).is_err()
    };
    let is_telling = |case: &Robots| {
        first_alone(case).is_some_and(|minutes| minutes >= before - before / 16) && spoils(case)
    };
    let edited = |_| {
        let mut next = maze.clone();
        edit(&mut next, route, choices);
        alone(next).filter(is_telling)
    };
    if let Some(case) = (0..TRIES).find_map(edited) {
        maze.clone_from(&case.mazes[0]);
    }
}

/// A case of this maze only, if that keeps the contest's rules.
fn alone(maze: Maze) -> Option<Robots> {
    Robots::new(Draft { mazes: [maze, open_square()] })
        .ok()
        .filter(|it| it.keeps_contest_rules().is_ok())
}

/// The turn that makes one maze the other, if there is one. An edit mostly keeps that so.
fn likeness(maze: &Maze, twin: &Maze) -> Option<Symmetry> {
    let is_alike =
        maze.floor.count() == twin.floor.count() && maze.guards.len() == twin.guards.len();
    Symmetry::ALL.into_iter().find(|&symmetry| is_alike && turned(maze, symmetry) == *twin)
}

fn turned(maze: &Maze, symmetry: Symmetry) -> Maze {
    let mut maze = maze.clone();
    maze.turn(symmetry);
    maze
}

/// Often the half turn, after which each command that helps one robot hinders the other.
fn any_turn(choices: &mut Choices) -> Symmetry {
    if choices.percent(50) { Symmetry::HALF_TURNED } else { choices.pick(&Symmetry::ALL) }
}

/// The squares where new floor makes no new way out.
fn inside(maze: &Maze) -> impl Fn(Cell) -> bool + use<> {
    let (rows, cols) = (1..maze.floor.rows() - 1, 1..maze.floor.cols() - 1);
    move |cell| rows.contains(&cell.row) && cols.contains(&cell.col)
}

/// Moves guards about for as long as that keeps this robot, alone, at least as slow. One maze is
/// solved many times faster than two, so this is many edits for the price of one.
fn slow_down(maze: &mut Maze, aim: &Aim, choices: &mut Choices) {
    // A niche that gains nothing is only a shortcut in waiting.
    let merit = |case: &Robots| Some((first_alone(case)?, Reverse(case.mazes[0].floor.count())));
    let Some(mut best) = alone(maze.clone()).as_ref().and_then(merit) else { return };
    for _ in 0..maze.floor.count() / 4 {
        let mut next = maze.clone();
        // Guards hold a robot up longest where they work together.
        let spot = match next.guards.len() {
            count @ 1.. if choices.percent(60) => next.guards[choices.below(count)].start,
            _ => choices.pick(&aim.trail),
        };
        let spot = choices.near(&next.floor, spot, 1);
        let next = post_guard(choices, &mut next, spot).and_then(|()| alone(next));
        if let Some(next) = next
            && let Some(merit) = merit(&next).filter(|&it| it >= best)
        {
            best = merit;
            maze.clone_from(&next.mazes[0]);
        }
    }
}

fn nearest_guard(maze: &Maze, spot: Cell) -> Option<usize> {
    (0..maze.guards.len()).min_by_key(|&index| maze.guards[index].start.distance(spot))
}

/// Adds a guard that shares a square with another, and never meets it. Few do, so many are tried.
fn cross_patrol(maze: &mut Maze, aim: &Aim, choices: &mut Choices) {
    let Some(index) = nearest_guard(maze, aim.spot) else { return };
    let crossing = |_| {
        let (mut next, guard) = (maze.clone(), maze.guards[index]);
        let square = guard.patrol().nth(choices.below(guard.squares as usize))?;
        post_guard(choices, &mut next, square).and_then(|()| alone(next))
    };
    if let Some(case) = (0..TRIES).find_map(crossing) {
        maze.clone_from(&case.mazes[0]);
    }
}

/// Changes the guard nearest to the spot, or moves it to the end of the list.
fn retime_guard(maze: &mut Maze, aim: &Aim, choices: &mut Choices) {
    let Some(index) = nearest_guard(maze, aim.spot) else { return };
    let guards = &mut maze.guards;
    let guard = &mut guards[index];
    match choices.below(4) {
        0 => *guard = guard.reversed(),
        1 => guard.squares = choices.between(2, 4),
        2 => guard.start = guard.start.offset(guard.heading.times(choices.pick(&[-1, 1]))),
        _ => guards[index..].rotate_left(1),
    }
}

/// Shuts the way in one place, and opens it nearby.
fn reroute(maze: &mut Maze, aim: &Aim, choices: &mut Choices) {
    let (is_inside, reach) = (inside(maze), choices.pick(&[1, 1, 2, 4]));
    for _ in 0..choices.between(1, 3) {
        let tries = (0..4).map(|_| choices.near(&maze.floor, aim.spot, reach));
        let wall = tries.filter(|&it| is_inside(it)).find(|&it| !maze.floor.contains(it));
        wall.into_iter().for_each(|cell| maze.floor.set(cell, true));
    }
    maze.floor.set(aim.spot, false);
}

fn move_robot_away(maze: &mut Maze, aim: &Aim, choices: &mut Choices) {
    let exit = aim.trail[aim.trail.len() - 1];
    let reached = Distances::new(&maze.floor, &[exit], &STRAIGHT, u16::MAX).reached;
    maze.robot = reached[choices.edgy(0, reached.len() as i16 - 1) as usize];
}

fn move_exit(maze: &mut Maze, aim: &Aim, choices: &mut Choices) {
    maze.floor.set(aim.trail[aim.trail.len() - 1], false);
    let reached = Distances::new(&maze.floor, &[maze.robot], &STRAIGHT, u16::MAX).reached;
    let beside = reached.iter().flat_map(|cell| STRAIGHT.map(|step| cell.offset(step)));
    let gaps: Vec<_> =
        beside.filter(|&it| maze.floor.on_map(it) && on_rim(&maze.floor, it)).collect();
    if let Some(last) = gaps.len().checked_sub(1) {
        maze.floor.set(gaps[choices.edgy(0, last as i16) as usize], true);
    }
}

/// The same maze, but for one thing.
fn near_twin(maze: &Maze, _: &Maze, choices: &mut Choices) -> Maze {
    let mut twin = maze.clone();
    if choices.percent(70) {
        nudge(&mut twin, choices)
    } else {
        edit(&mut twin, &[], choices)
    }
    twin
}

fn enlarge(maze: &mut Maze, _: &Aim, choices: &mut Choices) {
    let sides = [maze.floor.rows(), maze.floor.cols()];
    let [rows, cols] = sides.map(|side| choices.edgy(side, side.max(CONTEST.side)));
    *maze = surround(choices, maze.clone(), (rows, cols));
}
