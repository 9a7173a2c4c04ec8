//! The source of every decision that a generator makes. One idea, the sequence of choices, gives
//! generation, replay, variation and shrinking for any type of case.

mod habit;
mod handover;
mod interval;
mod script;
mod shrink;
mod source;
mod tape;
#[cfg(test)]
mod tests;
mod vary;

use std::ops::RangeBounds;

use arbitrary::Unstructured;
use habit::Habits;
pub use habit::Leaning;
pub use handover::Handover;
pub use interval::Integer;
use interval::Interval;
use script::Script;
pub(crate) use shrink::shrink;
use source::{Source, bit_length};
use tape::calling_site;
pub use tape::{Draw, Site, Tape};

/// The [room](Choices::room) of a mature search.
const FULL_ROOM: u32 = 32;
/// Most lists have at most this many items beyond those that they must have.
const SHORT_LIST: u64 = 8;
/// One list in this many may be as long as its room allows.
const LONG_ONE_IN: usize = 8;
/// Where a list's range has no end, it has at most this many items beyond those that it must have.
const OPEN_LIST: u64 = 1000;

/// Once bytes run out every choice may be the least one, so each loop needs its own bound.
pub struct Choices<'a> {
    source: Source<'a>,
    script: Script,
    /// What was drawn, while recording. Choices with a script always record.
    record: Option<Vec<Draw>>,
    number: Option<u64>,
    habits: Habits,
}

impl<'a> Choices<'a> {
    fn new(source: Source<'a>) -> Self {
        let (script, record, habits) = Default::default();
        Self { source, script, record, number: None, habits }
    }

    /// Fewer bytes give a simpler case, which is what lets `proptest` shrink.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self::new(Source::Bytes(Unstructured::new(bytes)))
    }

    /// Each `stream` of a seed is independent of the others.
    pub fn seeded(seed: u64, stream: u64) -> Self {
        Self::new(Source::seeded(seed, stream))
    }

    /// Draws these values, each lowered to its bound if need be, and then zeros. It records.
    pub fn replaying(values: &[u64]) -> Self {
        Self { script: Script::replay(values), ..Self::seeded(0, 0).numbered(0).recording() }
    }

    /// Draws what `tape` did but for a small edit, which may borrow from `other`, and then goes on
    /// afresh. It records.
    pub fn varied(tape: &Tape, other: &Tape, choices: &mut Choices) -> Self {
        let script = Script::by_site(&vary::vary(tape, other, choices));
        let fresh = Self::seeded(choices.source.up_to(u64::MAX), 0).numbered(tape.len() as u64);
        Self { script, ..fresh.recording() }
    }

    /// Says that this is a search's nth fresh case, so that sizes can start small and grow.
    pub fn numbered(self, number: u64) -> Self {
        Self { number: Some(number), ..self }
    }

    pub fn recording(mut self) -> Self {
        self.record.get_or_insert_default();
        self
    }

    /// What was drawn while recording.
    pub fn into_tape(self) -> Tape {
        self.record.unwrap_or_default().into()
    }

    /// Endless choices for the price of one, for bulk that a fuzzer's few bytes could not fill.
    #[track_caller]
    pub fn bulk(&mut self) -> Choices<'static> {
        Choices::seeded(self.below(1 << 24) as u64, 0)
    }

    /// How large a case may be, from 0 to 32: the number of bits in its [number](Self::numbered).
    #[track_caller]
    pub fn room(&mut self) -> u32 {
        let fresh = |choices: &mut Self| match choices.source.is_seeded() {
            true => choices.fresh_room().into(),
            false => choices.source.up_to(FULL_ROOM.into()),
        };
        self.draw(calling_site(), FULL_ROOM.into(), fresh) as u32
    }

    /// One of `0..count`, uniformly.
    #[inline]
    #[track_caller]
    pub fn below(&mut self, count: usize) -> usize {
        if self.record.is_none() {
            return self.source.below(count);
        }
        let bound = count.saturating_sub(1) as u64;
        self.draw(calling_site(), bound, |choices| choices.source.below(count) as u64) as usize
    }

    #[inline]
    #[track_caller]
    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) + chance >= 100
    }

    #[track_caller]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// One of the `options`, each in proportion to its weight.
    #[track_caller]
    pub fn pick_weighted<T: Copy>(&mut self, options: &[(usize, T)]) -> T {
        options[self.weighted(options.iter().map(|(weight, _)| *weight))].1
    }

    /// The index of one weight, chosen in proportion to it.
    #[track_caller]
    pub fn weighted(&mut self, mut weights: impl Iterator<Item = usize> + Clone) -> usize {
        let (ticket, mut sum) = (self.below(weights.clone().sum()), 0);
        let reached = |weight| {
            sum += weight;
            sum > ticket
        };
        weights.position(reached).expect("the ticket is below the sum")
    }

    /// A number that shrinks towards zero. Each call site has a habit for the length of the case:
    /// the least, the greatest, near an end, a few values, an earlier draw, small, or uniform.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (site, range) = (calling_site(), Interval::of(range));
        let fresh = |choices: &mut Self| match choices.source.is_seeded() {
            true => range.rank(choices.habits.draw(site, range, &mut choices.source)),
            false => choices.source.up_to(range.bound()),
        };
        let number = range.at(self.draw(site, range.bound(), fresh));
        self.habits.remember(number);
        T::narrow(number)
    }

    /// A list that is short early in a search, and later now and then as long as it may be.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: impl RangeBounds<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let (site, lengths) = (calling_site(), Interval::of(lengths));
        let least = lengths.low as usize;
        let spare = if lengths.high == usize::ENDS.1 { OPEN_LIST } else { lengths.bound() };
        let (most, mut wanted) = (least + spare as usize, None);
        let mut items = Vec::new();
        // A draw before each item says whether it is there, so that it can be cut from the tape.
        loop {
            let is_open = (least..most).contains(&items.len());
            let fresh = |choices: &mut Self| {
                let wanted = *wanted.get_or_insert_with(|| least + choices.extra_items(spare));
                u64::from(items.len() < wanted)
            };
            let goes_on = self.draw(site, is_open.into(), fresh) == 1;
            if !goes_on && items.len() >= least {
                return items;
            }
            items.push(item(self));
        }
    }

    fn fresh_room(&self) -> u32 {
        self.number.map_or(FULL_ROOM, bit_length).min(FULL_ROOM)
    }

    fn extra_items(&mut self, spare: u64) -> usize {
        let allowed = spare.min(1 << self.fresh_room());
        let extra = match self.source.below(2 * LONG_ONE_IN) {
            1 => self.source.scaled(allowed),
            2 => allowed - self.source.scaled(allowed),
            _ => self.source.up_to(allowed.min(SHORT_LIST)),
        };
        extra as usize
    }

    /// The script's next value, or else a fresh one.
    fn draw(&mut self, site: Site, bound: u64, fresh: impl FnOnce(&mut Self) -> u64) -> u64 {
        let value = self.script.next(site).unwrap_or_else(|| fresh(self)).min(bound);
        if let Some(record) = &mut self.record {
            record.push(Draw { value, bound, site });
        }
        value
    }
}
