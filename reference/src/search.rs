//! Breadth-first search over whole states.

use std::collections::{HashSet, VecDeque};

use crate::{Game, State};

/// A shortest winning route, if there is one.
pub fn search<G: Game>(game: &G) -> Option<Vec<G::Step>> {
    let mut seen = HashSet::new();
    search_remembering(game, |state, _| seen.insert(state.clone()))
}

/// [`search`], following a state that is reached at some time only if `is_new` says so.
pub fn search_remembering<G: Game>(
    game: &G,
    mut is_new: impl FnMut(&State<G>, u32) -> bool,
) -> Option<Vec<G::Step>> {
    // Every step taken, with the index of the step before it.
    let mut taken: Vec<(G::Step, Option<usize>)> = Vec::new();
    is_new(&game.start(), 0);
    let mut queue = VecDeque::from([(game.start(), 0, None)]);

    while let Some((state, time, mut last)) = queue.pop_front() {
        if game.is_won(&state) {
            let mut route = Vec::new();
            while let Some(index) = last {
                let step;
                (step, last) = taken[index];
                route.push(step);
            }
            route.reverse();
            return Some(route);
        }
        if time == game.time_limit() {
            continue;
        }
        let moved = game.move_enemies(&state.1);
        for step in game.steps(state.0) {
            let Ok(heroes) = game.move_heroes(&state, &moved, step) else { continue };
            let next = (heroes, moved.clone());
            if is_new(&next, time + 1) {
                queue.push_back((next, time + 1, Some(taken.len())));
                taken.push((step, last));
            }
        }
    }
    None
}
