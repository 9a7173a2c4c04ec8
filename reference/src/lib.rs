//! The rules of play, written to be read, with a naive search and a route checker.
//!
//! A state holds where everything is, and enemies move by simulation. There is no clock taken
//! modulo anything, no mask and no pruning. This crate shares nothing with the fast solver but
//! the puzzle types, and it is never tuned: that is what makes their agreement mean something.
//!
//! Each rule is one function in a table of `Rules`, so that a caller can ask what would happen
//! if one of them were different.
//!
//! ```
//! use patrol_puzzle::{Puzzle, Robots};
//! use patrol_reference::{check, robots, search};
//!
//! let case = &Robots::read(Robots::SAMPLE.as_bytes())?[0];
//! let game = robots::Play::new(case);
//! let route = search(&game).expect("the sample has a solution");
//! assert_eq!(route.len(), 8);
//! assert!(check(&game, &route).is_ok());
//! assert!(check(&game, &route[..7]).is_err());
//! # Ok::<(), patrol_puzzle::ReadError>(())
//! ```

mod check;
pub mod robots;
mod search;
pub mod treasure;

use std::{fmt::Debug, hash::Hash};

pub use check::{BadRoute, Reason, check, play};
pub use search::{search, search_remembering};

/// A puzzle under its rules: in each step of time the enemies move, and the heroes (the player,
/// or the robots) take a step that may break a rule.
pub trait Game {
    type Heroes: Copy + Debug + Eq + Hash;
    type Enemies: Clone + Debug + Eq + Hash;
    type Step: Copy;
    /// A broken rule.
    type Foul: std::error::Error;

    fn start(&self) -> State<Self>;

    fn move_enemies(&self, enemies: &Self::Enemies) -> Self::Enemies;

    /// Every step that the heroes may try.
    fn steps(&self, heroes: Self::Heroes) -> Vec<Self::Step>;

    /// Takes `step` while the enemies go from their places in `state` to `moved`.
    fn move_heroes(
        &self,
        state: &State<Self>,
        moved: &Self::Enemies,
        step: Self::Step,
    ) -> Result<Self::Heroes, Self::Foul>;

    fn is_won(&self, state: &State<Self>) -> bool;

    /// The most steps that a route may have.
    fn time_limit(&self) -> u32;
}

/// Where everything is.
pub type State<G> = (<G as Game>::Heroes, <G as Game>::Enemies);
