//! Estimates of what a plain search goes through before it finds the route, which is what fills its
//! queue and its tables.

use patrol_generator::terrain::{Distances, STRAIGHT};
use patrol_harness::Features;
use patrol_puzzle::Robots;

use crate::robots::period;

/// No frontier is widest later than this minute.
const LATEST_CREST: u64 = 60;

/// Takes the minutes of the `answer`, of the `quicker` robot alone, and those that are `forced`.
pub fn note(case: &Robots, answer: u64, quicker: u64, forced: u64, features: &mut Features) {
    let period = period(case);
    let reach = case.mazes.each_ref().map(|maze| {
        let from_robot = Distances::new(&maze.floor, &[maze.robot], &STRAIGHT, u16::MAX);
        from_robot.reached.iter().map(|&it| u64::from(from_robot.of(it))).collect::<Vec<_>>()
    });
    let within = |maze: usize, minutes| reach[maze].partition_point(|&it| it <= minutes) as u64;
    // The robots cannot both go straight to their squares.
    let pairs = |minutes: u64| within(0, minutes * 3 / 5) * within(1, minutes * 3 / 5);
    // A pair is in the queue for a period from when it is first reached.
    let frontier = |minutes: u64| pairs(minutes) - pairs(minutes.saturating_sub(period));
    let widest = (1..answer.min(LATEST_CREST)).step_by(2).map(frontier).max().unwrap_or(0);
    // The longer it goes on, the more pairs that are out of step it comes to.
    let states = |minutes| pairs(minutes) * period * minutes / (minutes + 8);
    features.emphasize("the search's widest frontier", widest, 2);
    features.emphasize("the search's states", states(answer), 4);
    features.emphasize("the search's states before the first exit", states(quicker), 2);
    features.emphasize("the search's states times forced minutes", states(answer) * forced, 2);
}
