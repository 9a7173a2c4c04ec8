//! The rules of The Treasure.

use patrol_puzzle::{
    Cell, Treasure,
    treasure::{HORIZON, Monster},
};

use crate::{Game, State};

/// For each monster, the entry of its route that it is on.
pub type Entries = Vec<usize>;

/// A step of `cells` cells in a straight line: 0 to stay, 1 to walk, 2 to run.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub direction: (i16, i16),
    pub cells: i16,
}

/// One cell entered during a move.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Cell,
    pub to: Cell,
    /// False for the middle cell of a run.
    pub is_last: bool,
}

/// The monsters before and after they move.
pub struct Second<'a> {
    pub play: &'a Play<'a>,
    pub before: &'a Entries,
    pub after: &'a Entries,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub next_entry: fn(&Monster, usize) -> usize,
    pub endangers: fn(&Treasure, &Monster, Cell, Cell) -> bool,
    /// Takes the player's cell, then the one that he means to end on.
    pub survive: fn(&Second, Cell, Cell) -> Result<(), Foul>,
    pub moves: fn() -> Vec<Move>,
    pub enter: fn(&Second, Leg) -> Result<(), Foul>,
    pub wins: fn(&Play, Cell, &Entries) -> bool,
}

pub const RULES: Rules = Rules { next_entry, endangers, survive, moves, enter, wins };

/// A monster follows its route, and starts it again after the last entry.
fn next_entry(monster: &Monster, entry: usize) -> usize {
    if entry + 1 < monster.route.len() { entry + 1 } else { 0 }
}

/// A monster endangers its own cell and, if aggressive, its 8 neighbours. Rocks shield nothing.
fn endangers(_: &Treasure, monster: &Monster, at: Cell, cell: Cell) -> bool {
    let beside = (at.row - cell.row).abs() <= 1 && (at.col - cell.col).abs() <= 1;
    at == cell || monster.aggressive && beside
}

/// The monsters move first. If the player's cell is then dangerous, he is dead, wherever he
/// meant to go: he cannot dodge.
fn survive(second: &Second, player: Cell, _end: Cell) -> Result<(), Foul> {
    match second.play.threat(second.after, player) {
        Some(monster) => Err(Foul::Killed { monster, cell: player }),
        None => Ok(()),
    }
}

/// He stays, walks one cell or runs two, in any of the 8 directions.
fn moves() -> Vec<Move> {
    let mut moves = vec![Move { direction: (0, 0), cells: 0 }];
    for direction in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
        moves.push(Move { direction, cells: 1 });
        moves.push(Move { direction, cells: 2 });
    }
    moves
}

/// Each cell that he enters is on the map, not rock, and not dangerous now that the monsters have
/// moved. Nothing else matters: not earlier danger, nor rocks beside a diagonal.
fn enter(second: &Second, Leg { to: cell, .. }: Leg) -> Result<(), Foul> {
    let floor = &second.play.case.floor;
    if !floor.on_map(cell) {
        return Err(Foul::OffMap(cell));
    }
    if !floor.contains(cell) {
        return Err(Foul::Rock(cell));
    }
    match second.play.threat(second.after, cell) {
        Some(monster) => Err(Foul::Danger { monster, cell }),
        None => Ok(()),
    }
}

/// He wins as he arrives on the treasure, whatever happens next.
fn wins(play: &Play, player: Cell, _: &Entries) -> bool {
    player == play.case.treasure
}

/// Monsters are counted from 0, and displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    #[error("monster {} kills the player on {cell} before he can move", monster + 1)]
    Killed { monster: usize, cell: Cell },
    #[error("{0} is neither a walk nor a run away")]
    NoSuchMove(Cell),
    #[error("{0} is off the map")]
    OffMap(Cell),
    #[error("{0} is rock")]
    Rock(Cell),
    #[error("the player enters {cell}, which monster {} makes dangerous", monster + 1)]
    Danger { monster: usize, cell: Cell },
}

pub struct Play<'a> {
    pub case: &'a Treasure,
    pub rules: Rules,
    pub horizon: u32,
    moves: Vec<Move>,
}

impl<'a> Play<'a> {
    pub fn new(case: &'a Treasure) -> Self {
        Self::under(RULES, case, HORIZON)
    }

    pub fn under(rules: Rules, case: &'a Treasure, horizon: u32) -> Self {
        Self { case, rules, horizon, moves: (rules.moves)() }
    }

    /// The first monster that makes `cell` dangerous.
    pub fn threat(&self, entries: &Entries, cell: Cell) -> Option<usize> {
        self.case.monsters.iter().zip(entries).position(|(monster, &entry)| {
            (self.rules.endangers)(self.case, monster, monster.route[entry], cell)
        })
    }
}

impl Move {
    fn end(self, from: Cell) -> Cell {
        from.offset((self.direction.0 * self.cells, self.direction.1 * self.cells))
    }
}

impl Game for Play<'_> {
    type Heroes = Cell;
    type Enemies = Entries;
    type Step = Cell;
    type Foul = Foul;

    fn start(&self) -> State<Self> {
        (self.case.player, vec![0; self.case.monsters.len()])
    }

    fn move_enemies(&self, entries: &Entries) -> Entries {
        let monsters = self.case.monsters.iter().zip(entries);
        monsters.map(|(monster, &entry)| (self.rules.next_entry)(monster, entry)).collect()
    }

    fn steps(&self, player: Cell) -> Vec<Cell> {
        self.moves.iter().map(|it| it.end(player)).collect()
    }

    fn move_heroes(&self, state: &State<Self>, after: &Entries, end: Cell) -> Result<Cell, Foul> {
        let (mut from, second) = (state.0, Second { play: self, before: &state.1, after });
        (self.rules.survive)(&second, from, end)?;
        let chosen = self.moves.iter().find(|it| it.end(from) == end);
        let chosen = chosen.ok_or(Foul::NoSuchMove(end))?;
        while from != end {
            let to = from.offset(chosen.direction);
            (self.rules.enter)(&second, Leg { from, to, is_last: to == end })?;
            from = to;
        }
        Ok(end)
    }

    fn is_won(&self, (player, entries): &State<Self>) -> bool {
        (self.rules.wins)(self, *player, entries)
    }

    fn time_limit(&self) -> u32 {
        self.horizon
    }
}
