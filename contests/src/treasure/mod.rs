//! The Treasure, as the engine sees it.

mod extremes;
mod faults;
mod features;
mod package;
mod reduce;
mod scene;

use num_integer::lcm;
use patrol_generator::{Generate, Symmetry, terrain::AROUND, watched};
use patrol_puzzle::{
    Answer, Backend, Cell, Puzzle, Treasure,
    treasure::{HORIZON, Monster},
};
use patrol_reference::{
    check,
    treasure::{Play, RULES, Rules},
};
use patrol_solver::{Manner, treasure::Solver};

use crate::{Effort, Mistake, Model, Said, audit::Law, mistake::Foul, model::cells_within};

impl Model for Treasure {
    type Solver = Solver;
    type Rules = Rules;
    type Game<'a> = Play<'a>;

    const RULES: Rules = RULES;
    const LAWS: &[Law<Self>] = &[
        Law::same("mirroring the map", |case| Some(case.turned(Symmetry::MIRRORED))),
        Law::same("rotating the map", |case| Some(case.turned(Symmetry::ROTATED))),
        Law::same("repeating routes", |case| {
            let repeat = |monster: &mut Monster| monster.route.extend_from_within(..);
            case.changed(|draft| draft.monsters.iter_mut().step_by(2).for_each(repeat)).ok()
        }),
        Law::no_worse("removing a monster", |case| case.changed(|it| drop(it.monsters.pop())).ok()),
    ];
    const LONGEST: u32 = HORIZON;

    fn enemies(&self) -> usize {
        self.monsters.len()
    }

    fn solver(backend: Backend) -> Solver {
        Solver::new(backend)
    }

    fn route(&self, solver: &mut Solver) -> Option<Vec<Cell>> {
        watched(self, || solver.route(self, HORIZON))
    }

    fn unlike_routes(&self) -> Vec<Vec<Cell>> {
        let solver = &mut Solver::new(Backend::best());
        let routes =
            watched(self, || solver.routes(self, HORIZON, [Manner::Calm, Manner::Restless]));
        routes.map_or_else(Vec::new, Vec::from)
    }

    fn answer(&self, solver: &mut Solver) -> Answer<Cell> {
        Answer::from_time(watched(self, || solver.seconds(self, HORIZON)))
    }

    fn game(&self, rules: Rules) -> Play<'_> {
        Play::under(rules, self, HORIZON)
    }

    fn effort(&self, time: Option<u32>) -> Effort {
        let depth = time.unwrap_or(HORIZON) + 1;
        let lengths = self.monsters.iter().map(|monster| monster.route.len() as u32);
        let phases = lengths.fold(1, |period, length| lcm(period, length).min(depth));
        let states = cells_within(&self.floor, self.player, &AROUND, 2 * depth) * u64::from(phases);
        Effort(states * (1000 + 120 * self.monsters.len() as u64))
    }

    /// The length alone is found in another way than the route. More time keeps an answer, and any
    /// route that it newly allows is a good one that needs it.
    fn check_beyond_contest(&self, solver: &mut Solver, time: Option<u32>) -> Result<(), Mistake> {
        const LONGER: u32 = 250;
        const CHANGE: &str = "raising the horizon to 250";
        if self.answer(solver).time() != time {
            return Err(Mistake::OwnLength);
        }
        let route = watched(self, || solver.route(self, LONGER));
        let played = route.iter().try_for_each(|it| check(&Play::under(RULES, self, LONGER), it));
        played
            .map_err(|bad| Mistake::RouteAfter { change: CHANGE, foul: Foul::of::<Self>(bad) })?;
        let longer = Answer::from_route(route).time();
        if longer.filter(|&it| it <= HORIZON) != time {
            let [before, after] = [time, longer].map(Said::of::<Self>);
            return Err(Mistake::Law { change: CHANGE, before, after });
        }
        Ok(())
    }
}
