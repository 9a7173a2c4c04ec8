//! Plays a given route, and says where it goes wrong.

use crate::{Game, State};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct BadRoute<Foul> {
    /// The step at fault, counted from 1; for an unfinished route, its length.
    pub time: u32,
    pub reason: Reason<Foul>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason<Foul> {
    #[error("{0}")]
    Foul(Foul),
    #[error("the route ends before the goal is reached")]
    Unfinished,
    #[error("the route goes on after the goal is reached")]
    GoesOn,
    #[error("the time limit has passed")]
    TooLate,
}

/// Whether `route` keeps every rule and wins with its last step. It need not be a shortest one.
pub fn check<G: Game>(game: &G, route: &[G::Step]) -> Result<(), BadRoute<G::Foul>> {
    play(game, route, |_| ())
}

/// [`check`], showing to `watch` the first state and the one after each good step.
pub fn play<G: Game>(
    game: &G,
    route: &[G::Step],
    mut watch: impl FnMut(&State<G>),
) -> Result<(), BadRoute<G::Foul>> {
    let mut state = game.start();
    watch(&state);
    for (&step, time) in route.iter().zip(1..) {
        let bad = |reason| BadRoute { time, reason };
        if game.is_won(&state) {
            return Err(bad(Reason::GoesOn));
        }
        if time > game.time_limit() {
            return Err(bad(Reason::TooLate));
        }
        let moved = game.move_enemies(&state.1);
        let heroes = game.move_heroes(&state, &moved, step).map_err(|it| bad(Reason::Foul(it)))?;
        state = (heroes, moved);
        watch(&state);
    }
    if !game.is_won(&state) {
        return Err(BadRoute { time: route.len() as u32, reason: Reason::Unfinished });
    }
    Ok(())
}
