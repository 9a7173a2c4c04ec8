//! The rules of Amazing Robots.

use patrol_puzzle::{
    Cell, Robots,
    robots::{Guard, Heading, Maze},
};

use crate::{Game, State};

/// A guard on its patrol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    pub square: Cell,
    pub heading: Heading,
    /// Steps since it last turned.
    pub steps: i16,
}

/// One minute of a robot or a guard. A robot that leaves ends it off the map.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub from: Cell,
    pub to: Cell,
}

/// Where each robot is, or `None` once it has left.
pub type Places = [Option<Cell>; 2];

#[derive(Clone, Copy)]
pub struct Rules {
    pub move_guard: fn(&Guard, Walker) -> Walker,
    pub move_robot: fn(&Maze, Cell, Heading) -> Cell,
    pub catcher: fn(&Maze, Stride, &[Stride]) -> Option<usize>,
    pub wins: fn(Places) -> bool,
}

pub const RULES: Rules = Rules { move_guard, move_robot, catcher, wins };

/// A guard takes one step a minute: squares − 1 steps out, then back, for ever.
fn move_guard(guard: &Guard, Walker { square, heading, steps }: Walker) -> Walker {
    let square = square.offset(heading.times(1));
    if steps + 1 == guard.squares - 1 {
        Walker { square, heading: heading.opposite(), steps: 0 }
    } else {
        Walker { square, heading, steps: steps + 1 }
    }
}

/// A robot facing a wall stays where it is. Any other takes a step, perhaps off the edge.
fn move_robot(maze: &Maze, robot: Cell, command: Heading) -> Cell {
    let ahead = robot.offset(command.times(1));
    let is_wall = maze.floor.on_map(ahead) && !maze.floor.contains(ahead);
    if is_wall { robot } else { ahead }
}

/// A robot, a blocked one too, is caught when it ends a minute on a guard's square, or when it and
/// one guard swap squares. One that has stepped off the edge does neither.
fn catcher(_: &Maze, robot: Stride, guards: &[Stride]) -> Option<usize> {
    let swaps = |guard: &Stride| robot.to == guard.from && robot.from == guard.to;
    guards.iter().position(|guard| robot.to == guard.to || swaps(guard))
}

/// Both robots must leave.
fn wins(places: Places) -> bool {
    places == [None, None]
}

/// Mazes and guards are counted from 0, and displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("guard {} of maze {} catches the robot {} {square}", guard + 1, maze + 1,
    if *swapped { "by swapping squares with it as it steps to" } else { "on" })]
pub struct Caught {
    pub maze: usize,
    pub guard: usize,
    pub square: Cell,
    pub swapped: bool,
}

pub struct Play<'a> {
    pub case: &'a Robots,
    pub rules: Rules,
}

impl<'a> Play<'a> {
    pub fn new(case: &'a Robots) -> Self {
        Self { case, rules: RULES }
    }
}

impl Game for Play<'_> {
    type Heroes = Places;
    type Enemies = [Vec<Walker>; 2];
    type Step = Heading;
    type Foul = Caught;

    fn start(&self) -> State<Self> {
        let walker = |it: &Guard| Walker { square: it.start, heading: it.heading, steps: 0 };
        let mazes = self.case.mazes.each_ref();
        let walkers = mazes.map(|maze| maze.guards.iter().map(walker).collect());
        (mazes.map(|maze| Some(maze.robot)), walkers)
    }

    fn move_enemies(&self, walkers: &Self::Enemies) -> Self::Enemies {
        [0, 1].map(|maze| {
            let guards = self.case.mazes[maze].guards.iter().zip(&walkers[maze]);
            guards.map(|(guard, &walker)| (self.rules.move_guard)(guard, walker)).collect()
        })
    }

    /// There is no command to wait.
    fn steps(&self, _: Places) -> Vec<Heading> {
        Heading::ALL.to_vec()
    }

    fn move_heroes(
        &self,
        (places, before): &State<Self>,
        after: &Self::Enemies,
        command: Heading,
    ) -> Result<Places, Caught> {
        let mut places = *places;
        for (index, maze) in self.case.mazes.iter().enumerate() {
            // A robot that has left ignores commands, and is safe.
            let Some(from) = places[index] else { continue };
            let to = (self.rules.move_robot)(maze, from, command);
            let guards: Vec<_> = (before[index].iter().zip(&after[index]))
                .map(|(was, is)| Stride { from: was.square, to: is.square })
                .collect();
            if let Some(guard) = (self.rules.catcher)(maze, Stride { from, to }, &guards) {
                let swapped = to != guards[guard].to;
                return Err(Caught { maze: index, guard, square: to, swapped });
            }
            places[index] = maze.floor.on_map(to).then_some(to);
        }
        Ok(places)
    }

    fn is_won(&self, (places, _): &State<Self>) -> bool {
        (self.rules.wins)(*places)
    }

    fn time_limit(&self) -> u32 {
        u32::MAX
    }
}
