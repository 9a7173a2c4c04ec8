//! The leading robot's squares, as *stops* in order of falling distance from the outside.
//!
//! Distance ignores guards. A move changes it by at most 1, so a robot on a stop at minute `m`
//! is out no sooner than *round* `m + distance`, and a move adds 0, 1 or 2 to its round. One that
//! adds 0 goes to a later stop. Taking rounds in turn, and stops in order within each, therefore
//! meets every position after all that lead to it.

use patrol_puzzle::robots::Heading;

use super::moves::{Moves, holds, squares};

pub struct Lead<'a> {
    pub moves: &'a Moves,
    /// The last stop is the outside: the whole ring, as one.
    pub stops: Vec<Stop>,
    stop_of: Vec<u16>,
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub square: usize,
    pub distance: usize,
}

impl<'a> Lead<'a> {
    pub fn new(moves: &'a Moves) -> Self {
        const UNSEEN: u16 = u16::MAX;
        // Stops are found from the outside inwards, and their order is turned round at the end.
        let mut stops = vec![Stop { square: 0, distance: 0 }];
        let mut stop_of = vec![0; 64 * moves.words];
        let neighbours = |square| Heading::ALL.map(|heading| moves.ahead(square, heading));
        for square in squares(&moves.floor) {
            stop_of[square] = UNSEEN;
            if neighbours(square).into_iter().any(|it| holds(&moves.ring, it)) {
                stop_of[square] = 0;
                stops.push(Stop { square, distance: 1 });
            }
        }
        let mut next = 1;
        while let Some(&Stop { square, distance }) = stops.get(next) {
            for square in neighbours(square) {
                if stop_of[square] == UNSEEN {
                    stop_of[square] = 0;
                    stops.push(Stop { square, distance: distance + 1 });
                }
            }
            next += 1;
        }
        // Any one distance will do for squares that are walled in: no move changes it.
        let walled_in = squares(&moves.floor).filter(|&square| stop_of[square] == UNSEEN);
        stops.extend(walled_in.map(|square| Stop { square, distance: 0 }));

        stops.reverse();
        stop_of.fill(stops.len() as u16 - 1);
        stops.iter().zip(0..).for_each(|(stop, index)| stop_of[stop.square] = index);
        Self { moves, stops, stop_of }
    }

    #[inline(always)]
    pub fn stop_of(&self, square: usize) -> usize {
        self.stop_of[square].into()
    }

    pub fn outside(&self) -> usize {
        self.stops.len() - 1
    }

    /// The stop on which `command` leaves the robot, unless it is caught.
    #[inline(always)]
    pub fn after(&self, stop: usize, phase: usize, command: Heading) -> Option<usize> {
        let (steps, stays) = self.moves.masks(phase, command);
        let square = self.stops[stop].square;
        let ahead = self.moves.ahead(square, command);
        let stepped = holds(steps, ahead);
        (stepped | holds(stays, square)).then(|| self.stop_of(if stepped { ahead } else { square }))
    }

    /// The stops from which `command` safely takes the robot to `stop`.
    pub fn before(
        &self,
        stop: usize,
        phase: usize,
        command: Heading,
    ) -> impl Iterator<Item = usize> {
        // All that can lead to a stop is itself and the square behind it, or the rim of the maze.
        let behind = self.moves.ahead(self.stops[stop].square, command.opposite());
        let rim = (0..self.outside())
            .rev()
            .take_while(move |&it| stop == self.outside() && self.stops[it].distance == 1);
        let behind = self.stop_of.get(behind).map(|&it| usize::from(it));
        let near = [stop].into_iter().chain(behind).chain(rim);
        near.filter(move |&from| self.after(from, phase, command) == Some(stop))
    }
}
