//! The text of one case.

use super::{Draft, Flaw, LARGEST, Monster, SYMBOLS, Treasure};
use crate::{
    Cell, Puzzle,
    text::{Mark, Misread, Scan, Scanner},
};

const COORDINATE: &str = "a row or column of a route";

/// Keeps its memory from case to case: allocating costs as much as reading a small one.
#[derive(Default)]
pub(super) struct Parser {
    marks: Vec<Mark>,
    numbers: Vec<u16>,
    route_offsets: Vec<usize>,
    monsters: Vec<Monster>,
}

impl Parser {
    pub fn recycle(&mut self, case: Treasure) {
        self.monsters = case.0.monsters;
    }

    /// The next case, or `None` at the closing `0 0`, which may be left out.
    pub fn case(&mut self, scanner: &mut Scanner) -> Scan<Option<Treasure>> {
        let (Some(first), start) = (scanner.peek(), scanner.offset) else { return Ok(None) };
        if first == b'0' && closes(scanner)? {
            scanner.end("the closing `0 0`, which must end the file")?;
            return Ok(None);
        }
        let size = scanner.size(LARGEST.side)?;
        let floor = scanner.map(size, SYMBOLS, LARGEST.enemies + 2, &mut self.marks)?;
        let player = Mark::only(&self.marks, b"p", "player `p`", start)?;
        let treasure = Mark::only(&self.marks, b"t", "treasure `t`", start)?;
        let monsters = self.monsters(scanner)?;
        match Treasure::new(Draft { floor, player, treasure, monsters }) {
            Ok(case) => Ok(Some(case)),
            Err(flaw @ Flaw::Route { monster, entry, .. }) => {
                scanner.offset = self.route_offsets[monster];
                for _ in 0..2 * entry {
                    scanner.number(COORDINATE, 0..=usize::MAX)?;
                }
                Err(Misread::at(scanner.token_start(), flaw))
            }
            Err(flaw) => Err(Misread::at(start, flaw)),
        }
    }

    fn monsters(&mut self, scanner: &mut Scanner) -> Scan<Vec<Monster>> {
        let (start, on_map) = (scanner.token_start(), self.marks.len() - 2);
        let count = scanner.number("the number of monsters", 0..=LARGEST.enemies)?;
        if count != on_map {
            let problem = format!("the monster count is {count}, but the map shows {on_map}");
            return Err(Misread::at(start, problem));
        }
        let mut monsters = std::mem::take(&mut self.monsters);
        monsters.resize_with(count, || Monster { aggressive: false, route: Vec::new() });
        self.route_offsets.clear();
        let homes = self.marks.iter().filter(|mark| matches!(mark.symbol, b'a' | b'n'));
        for ((monster, home), number) in monsters.iter_mut().zip(homes).zip(1..) {
            let length = scanner.number("the length of a route", 1..=LARGEST.route)?;
            let start = scanner.offset;
            self.route_offsets.push(start);
            let (pairs, _) =
                scanner.numbers(COORDINATE, 2 * length, &mut self.numbers)?.as_chunks();
            monster.aggressive = home.symbol == b'a';
            monster.route.clear();
            monster.route.extend(pairs.iter().map(|&[r, c]| Cell::new(r as i16 - 1, c as i16 - 1)));
            if monster.route[0] != home.cell {
                let (first, home) = (monster.route[0], home.cell);
                let hint = match first.offset((1, 1)) == home {
                    true => "rows and columns count from 1",
                    false => "routes go in the map's reading order",
                };
                let problem = format!(
                    "the route of monster {number} starts on {first}, not on its monster at {home}; {hint}"
                );
                scanner.offset = start;
                return Err(Misread::at(scanner.token_start(), problem));
            }
        }
        Ok(monsters)
    }
}

/// Reads `0 0`, if that is what comes next.
fn closes(scanner: &mut Scanner) -> Scan<bool> {
    let mut ahead = scanner.clone();
    let opens = ahead.number("", 0..=0).is_ok();
    if opens && ahead.peek().is_none() {
        return Err(ahead.expected("the second `0` of `0 0`, unless a monster count is missing"));
    }
    let found = opens && ahead.number("", 0..=0).is_ok();
    if found {
        *scanner = ahead;
    }
    Ok(found)
}
