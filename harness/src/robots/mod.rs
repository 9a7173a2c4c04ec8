//! Amazing Robots, as the harness sees it.

mod faults;
mod reduce;
mod scene;

use num_integer::lcm;
use patrol_generator::{Generate, Symmetry, terrain::STRAIGHT};
use patrol_puzzle::{
    Answer, Backend, Puzzle, Robots,
    robots::{CONTEST, Draft, Heading, LONGEST_ANSWER, Maze},
};
use patrol_reference::robots::{Play, RULES, Rules};

use crate::{
    Effort, Model,
    model::{Law, cells_within},
    suite::Extremes,
};

impl Model for Robots {
    type Solver = Backend;
    type Rules = Rules;
    type Game<'a> = Play<'a>;

    const RULES: Rules = RULES;
    const LONGEST: u32 = LONGEST_ANSWER;

    fn solver(backend: Backend) -> Backend {
        backend
    }

    fn route(&self, backend: &mut Backend) -> Option<Vec<Heading>> {
        patrol_solver::robots::route(*backend, self)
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
        let guards = self.mazes.iter().flat_map(|maze| &maze.guards);
        let phases = guards.clone().fold(1, |period, it| lcm(period, 2 * (it.squares as u64 - 1)));
        let states = self.mazes.iter().map(places).product::<u64>() * phases;
        Effort(states * (400 + 60 * guards.count() as u64))
    }

    fn laws(&self) -> Vec<Law<Self>> {
        let same = |change, case| Law { change, case, may_improve: false };
        let fewer = |maze: usize| Law {
            change: "removing a guard",
            case: changed(self, |draft| _ = draft.mazes[maze].guards.pop()),
            may_improve: true,
        };
        vec![
            same("mirroring the mazes", self.turned(Symmetry::MIRRORED)),
            same("rotating the mazes", self.turned(Symmetry::ROTATED)),
            same("swapping the mazes", changed(self, |draft| draft.mazes.reverse())),
            fewer(0),
            fewer(1),
        ]
    }
}

fn changed(case: &Robots, change: impl FnOnce(&mut Draft)) -> Robots {
    let mut draft = case.draft();
    change(&mut draft);
    Robots::new(draft).expect("the change keeps everything on the floor")
}

impl Extremes for Robots {
    const EXTREMES: &[&str] = &[
        "a 1×1 maze",
        "one row",
        "one column",
        "two 20×20 mazes",
        "mazes of different sizes",
        "no guards",
        "20 guards",
        "patrols of 2, 3 and 4",
        "answer 1",
        "answer over 255",
        "answer over 328",
        "impossible",
    ];

    fn extremes(&self, time: Option<u32>) -> Vec<bool> {
        let sizes = self.mazes.each_ref().map(|maze| (maze.floor.rows(), maze.floor.cols()));
        let guards: Vec<_> = self.mazes.iter().flat_map(|maze| &maze.guards).collect();
        vec![
            sizes.contains(&(1, 1)),
            sizes.iter().any(|&(rows, cols)| rows == 1 && cols > 1),
            sizes.iter().any(|&(rows, cols)| rows > 1 && cols == 1),
            sizes == [(CONTEST.side, CONTEST.side); 2],
            sizes[0] != sizes[1],
            guards.is_empty(),
            guards.len() == 2 * CONTEST.enemies,
            (2..=4).all(|squares| guards.iter().any(|guard| guard.squares == squares)),
            time == Some(1),
            time > Some(255),
            time > Some(328),
            time.is_none(),
        ]
    }

    /// Losing one guard, known by its maze and by either its place in the list or its patrol.
    fn slips(&self) -> Vec<(usize, Self)> {
        let mut slips = Vec::new();
        for (at, maze) in self.mazes.iter().enumerate() {
            for (index, guard) in maze.guards.iter().enumerate() {
                let without = changed(self, |draft| _ = draft.mazes[at].guards.remove(index));
                let patrol = CONTEST.enemies + guard.squares as usize * 4 + guard.heading as usize;
                slips.extend([(2 * index + at, without.clone()), (2 * patrol + at, without)]);
            }
        }
        slips
    }
}
