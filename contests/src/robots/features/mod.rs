//! What is interesting in a Robots case.

mod guards;
mod search;
mod walk;

use patrol_generator::watched;
use patrol_harness::Features;
use patrol_puzzle::{
    Backend, Robots,
    robots::{Heading, Maze},
};
use patrol_solver::robots::minutes_alone;
use walk::{Walk, pairs_of_squares, ways_out};

use crate::measure::{Measure, series::forced};

/// The most pairs of squares in each niche but the last.
const NICHES: [u64; 2] = [600, 6000];

impl Measure for Robots {
    const SCREENING: u64 = 1000;

    fn sides(&self) -> Vec<i16> {
        self.mazes.iter().flat_map(|maze| [maze.floor.rows(), maze.floor.cols()]).collect()
    }

    fn is_on_map(&self, _: &[Heading]) -> bool {
        true
    }

    fn measure(&self, routes: &[Vec<Heading>], features: &mut Features) -> bool {
        let squares = self.mazes.each_ref().map(|maze| maze.floor.count() as u64);
        let (area, pairs) = (squares[0] + squares[1], squares[0] * squares[1]);
        features.niche = NICHES.partition_point(|&most| most < pairs) as u8;
        features.cost = 15 + area / 4;
        let alone = |maze: &Maze| watched(self, || minutes_alone(Backend::best(), maze));
        let [Some(first), Some(second)] = self.mazes.each_ref().map(alone) else { return true };
        let (quicker, slower) = (first.min(second) as u64, first.max(second) as u64);
        let Some(route) = routes.first() else {
            features.cost += pairs / 100;
            features.note("deadlock: the quicker robot alone", quicker);
            features.note("deadlock: pairs of squares", pairs);
            return false;
        };

        let answer = route.len() as u64;
        let ways_out = self.mazes.each_ref().map(ways_out);
        let exits = [0, 1].map(|maze| u64::from(ways_out[maze].of(self.mazes[maze].robot)) + 1);
        let (further_exit, exits) = (exits[0].max(exits[1]), exits[0] + exits[1]);
        // The solver goes through each square of one robot for each minute that is lost.
        features.cost +=
            squares[0].min(squares[1]) * (answer.saturating_sub(further_exit) + 8) / 25;
        features.note("answer", answer);
        // Climbing the answer alone wears the walls away, wherever guards happen to shut the gap.
        let niche = usize::from(features.niche);
        features.emphasize("answer and distance", 2 * answer + exits, [2, 1, 24][niche]);
        // A maze is made slow most cheaply beside a tiny one, and is paired off later.
        features.emphasize("the slower robot alone", slower, [6, 1, 1][niche]);
        features.emphasize("delay by the other robot", answer.saturating_sub(slower), 2);
        features.emphasize("delay beyond both alone", answer.saturating_sub(quicker + slower), 2);
        features.emphasize("delay by guards", answer.saturating_sub(exits), 2);
        features.emphasize("answer over the slower alone", 16 * answer / (slower + 3), 2);
        features.note("answer over the distance", 16 * answer / (further_exit + 3));
        features.note("answer over the squares", 16 * answer / (area + 4));

        if are_twins(&self.mazes) {
            features.note("time that one guard puts between twins", slower - quicker);
        }

        let walk = |route: &Vec<_>| {
            [0, 1].map(|maze| Walk::new(&self.mazes[maze], &ways_out[maze], route))
        };
        let ways: Vec<_> = routes.iter().map(|route| (route, walk(route))).collect();
        let places: Vec<_> = ways.iter().map(|(_, walks)| pairs_of_squares(walks)).collect();
        search::note(self, answer, quicker, forced(&places), features);
        let holds_up = |maze: usize, guard| {
            let mut without = self.mazes[maze].clone();
            without.guards.remove(guard);
            alone(&without) != Some([first, second][maze])
        };
        guards::note(&ways[0].1, holds_up, features);
        features.note_least(&ways, |(route, walks), features| {
            walk::note(route, walks, quicker, features);
            let room = guards::loneliest_wait(walks);
            features.emphasize("a wait's distance from every patrol", room, 2);
        });
        true
    }
}

/// Whether the mazes are the same but for one guard's patrol, at most.
fn are_twins([one, other]: &[Maze; 2]) -> bool {
    let differences = one.guards.iter().zip(&other.guards).filter(|(one, other)| one != other);
    (&one.floor, one.robot, one.guards.len()) == (&other.floor, other.robot, other.guards.len())
        && differences.count() <= 1
}
