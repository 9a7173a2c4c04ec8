//! Amazing Robots, as the engine sees it.

mod extremes;
mod faults;
mod features;
mod package;
mod reduce;
mod scene;

use num_integer::lcm;
use patrol_generator::{Generate, Symmetry, terrain::STRAIGHT, watched};
use patrol_puzzle::{
    Answer, Backend, Puzzle, Robots,
    robots::{Draft, Heading, LONGEST_ANSWER, Maze},
};
use patrol_reference::robots::{Play, RULES, Rules};
use patrol_solver::Manner;

use crate::{Effort, Model, audit::Law, model::cells_within};

impl Model for Robots {
    type Solver = Backend;
    type Rules = Rules;
    type Game<'a> = Play<'a>;

    const RULES: Rules = RULES;
    const LAWS: &[Law<Self>] = &[
        Law::same("mirroring the mazes", |case| Some(case.turned(Symmetry::MIRRORED))),
        Law::same("rotating the mazes", |case| Some(case.turned(Symmetry::ROTATED))),
        Law::same("swapping the mazes", |case| case.changed(|draft| draft.mazes.reverse()).ok()),
        Law::no_worse("removing a guard", |case| {
            case.changed(|it| _ = it.mazes[0].guards.pop()).ok()
        }),
        Law::no_worse("removing a guard", |case| {
            case.changed(|it| _ = it.mazes[1].guards.pop()).ok()
        }),
    ];
    const LONGEST: u32 = LONGEST_ANSWER;

    fn enemies(&self) -> usize {
        self.mazes.iter().map(|maze| maze.guards.len()).sum()
    }

    fn solver(backend: Backend) -> Backend {
        backend
    }

    fn route(&self, backend: &mut Backend) -> Option<Vec<Heading>> {
        watched(self, || patrol_solver::robots::route(*backend, self))
    }

    fn unlike_routes(&self) -> Vec<Vec<Heading>> {
        let manners = [Manner::Calm, Manner::Restless];
        let routes =
            watched(self, || patrol_solver::robots::routes(Backend::best(), self, manners));
        routes.map_or_else(Vec::new, Vec::from)
    }

    fn answer(&self, backend: &mut Backend) -> Answer<Heading> {
        Answer::from_route(self.route(backend))
    }

    fn game(&self, rules: Rules) -> Play<'_> {
        Play { case: self, rules }
    }

    fn effort(&self, time: Option<u32>) -> Effort {
        let depth = time.map_or(u32::MAX, |time| time + 1);
        let places = |maze: &Maze| 1 + cells_within(&maze.floor, maze.robot, &STRAIGHT, depth);
        let states = self.mazes.iter().map(places).product::<u64>() * period(self);
        Effort(states * (400 + 60 * self.enemies() as u64))
    }
}

/// The minutes after which all patrols repeat.
fn period(case: &Robots) -> u64 {
    let guards = case.mazes.iter().flat_map(|maze| &maze.guards);
    guards.fold(1, |period, guard| lcm(period, 2 * (guard.squares as u64 - 1)))
}

fn changed(case: &Robots, change: impl FnOnce(&mut Draft)) -> Robots {
    case.changed(change).expect("the change keeps everything on the floor")
}
