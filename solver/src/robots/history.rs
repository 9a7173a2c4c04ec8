//! When each position was first reached, and the walk back through those that gives a route.

use patrol_puzzle::robots::Heading;

use super::{
    lead::Lead,
    moves::{Moves, bits, squares},
};
use crate::Manner;

/// The follower's boards, less their empty words: in long searches that is most of them.
pub struct History {
    first_round: usize,
    words_per_board: usize,
    /// Where each round starts in `keys` and `words`.
    rounds: Vec<usize>,
    /// A stop and a place in its board. They rise within a round.
    keys: Vec<u32>,
    words: Vec<u64>,
}

impl History {
    pub fn new(first_round: usize, words_per_board: usize) -> Self {
        // Room for a usual search, as growing by steps would touch twice the memory.
        let (keys, words) = (Vec::with_capacity(4096), Vec::with_capacity(4096));
        Self { first_round, words_per_board, rounds: Vec::new(), keys, words }
    }

    pub fn begin_round(&mut self) {
        self.rounds.push(self.keys.len());
    }

    #[inline(always)]
    pub fn record(&mut self, stop: usize, board: &[u64]) {
        // By way of a mask, as a branch on each word would be guessed wrong too often.
        for (part, first) in board.chunks(64).zip((stop * self.words_per_board..).step_by(64)) {
            let filled = part.iter().rev().fold(0, |mask, &word| mask << 1 | u64::from(word != 0));
            for at in bits(filled) {
                self.keys.push((first + at) as u32);
                self.words.push(part[at]);
            }
        }
    }

    /// The keys and words of a round, counted from the first.
    fn round(&self, index: usize) -> Option<(&[u32], &[u64])> {
        let span =
            *self.rounds.get(index)?..*self.rounds.get(index + 1).unwrap_or(&self.keys.len());
        Some((&self.keys[span.clone()], &self.words[span]))
    }

    /// Whether the robots were first on this stop and this square at `minute`.
    fn holds(&self, lead: &Lead, minute: usize, stop: usize, square: usize) -> bool {
        let index = (minute + lead.stops[stop].distance).wrapping_sub(self.first_round);
        let key = (stop * self.words_per_board + square / 64) as u32;
        self.round(index).is_some_and(|(keys, words)| {
            keys.binary_search(&key).is_ok_and(|at| words[at] >> (square % 64) & 1 == 1)
        })
    }

    /// The commands that have both robots out after `minutes`.
    pub fn route(
        &self,
        lead: &Lead,
        follower: &Moves,
        minutes: usize,
        manner: Manner,
    ) -> Vec<Heading> {
        let mut stop = lead.outside();
        let mut square = squares(&follower.ring)
            .find(|&square| self.holds(lead, minutes, stop, square))
            .expect("the search ended with both robots out");
        let mut route = vec![Heading::North; minutes];
        for minute in (0..minutes).rev() {
            (route[minute], stop, square) = self
                .way_in(lead, follower, minute, (stop, square), manner)
                .expect("a position was reached from somewhere");
        }
        route
    }

    /// A command of this `minute` that ends on a stop and a square, with the two that it starts on.
    fn way_in(
        &self,
        lead: &Lead,
        follower: &Moves,
        minute: usize,
        end: (usize, usize),
        manner: Manner,
    ) -> Option<(Heading, usize, usize)> {
        let rank = |stop: usize, square: usize| {
            let moved = usize::from(stop != end.0) + usize::from(square != end.1);
            match manner {
                Manner::Any => (0, 0),
                Manner::Calm => (moved, lead.stops[stop].distance),
                Manner::Restless => (2 - moved, lead.stops[stop].distance),
            }
        };
        let (phase, mut best) = (minute % follower.period, None);
        for command in Heading::ALL {
            follower.before(end.1, phase, command).for_each(|square| {
                lead.before(end.0, phase, command).for_each(|stop| {
                    let is_better = best.is_none_or(|(least, _)| rank(stop, square) < least);
                    if is_better && self.holds(lead, minute, stop, square) {
                        best = Some((rank(stop, square), (command, stop, square)));
                    }
                });
            });
            if manner == Manner::Any && best.is_some() {
                break;
            }
        }
        best.map(|(_, way)| way)
    }
}
