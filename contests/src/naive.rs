//! The reference's search on inputs of any size, within a bound on its memory.

use std::{collections::HashSet, sync::Mutex};

use patrol_reference::search_remembering;

use crate::Model;

/// The contest's largest cases have up to 1.93 million states, in Amazing Robots.
const MOST_STATES: usize = 2_000_000;
/// A state holds the place of every enemy. The Treasure's largest cases come to this many in all.
const MOST_PLACES: usize = 101_000_000;
/// A search that has used one part in so many of its room waits until no other has.
const LARGE_SHARE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the reference needs more than the {0} states that fit in its memory; it is for small inputs"
)]
pub struct TooManyStates(usize);

/// A shortest route in a `game` of this `case`, or none once it `gives_up`. All the searches of a
/// process together take about 1 GiB at most, which is enough for any case of the contest.
pub fn bounded_search<P: Model>(
    case: &P,
    game: &P::Game<'_>,
    gives_up: impl Fn() -> bool,
) -> Result<Option<Vec<P::Step>>, TooManyStates> {
    static LARGE_SEARCH: Mutex<()> = Mutex::new(());
    let room = MOST_STATES.min(MOST_PLACES / case.enemies().max(1));
    let (mut _turn, mut seen) = (None, HashSet::new());
    let route = search_remembering(game, |state, _| {
        let is_new = seen.len() <= room && !gives_up() && seen.insert(state.clone());
        if is_new && seen.len() == room / LARGE_SHARE {
            _turn = Some(LARGE_SEARCH.lock());
        }
        is_new
    });
    if seen.len() > room { Err(TooManyStates(room)) } else { Ok(route) }
}
