//! The engine under cargo-fuzz.
//!
//! For most problems, a fuzzer's bytes are the generator's choices. For one with its own
//! [edits](Problem::mutate), an input is the case's text, and a [`Mutator`] takes the place of
//! libFuzzer's: a small change to the input is then a small change to the case.

use std::{
    num::NonZeroUsize,
    path::Path,
    sync::{
        Mutex, Once,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{
    Archive, Breeder, Choices, Error, Examiner, Failure, Found, Problem, Report, Specimen, Subject,
    Way, simplest,
    testing::report,
    watchdog::{self, Isolated},
};

/// Out of a hundred mutations, how many edit the fuzzer's input, how many take the breeder's next
/// case, and how many a fresh one.
const SHARES: [usize; 3] = [90, 4, 6];
/// The same for the first mutations, when there is little to build on yet.
const OPENING_SHARES: [usize; 3] = [40, 10, 50];
const OPENING: usize = 600;
/// One input in this many is offered to the pool, which so inherits the fuzzer's corpus.
const ADOPTION_PERIOD: usize = 32;
/// A longer input than this costs more to run, and is edited less often.
const USUAL_LENGTH: f64 = 150.0;
/// Fresh cases are mostly the small ones of a search's start.
const FRESH_NUMBERS: [u64; 4] = [1, 1, 1, u64::MAX];

/// The input that is being run, so that a hang can be shrunk through its choices.
static LATEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());
/// As many bytes as an environment variable can hold as JSON: 8 times what libFuzzer makes unasked.
const LONGEST_MEMO: usize = 32_000;

/// The body of a fuzz target. A failure is shrunk, and saved as text in `folder`.
///
/// Under cargo-fuzz, a hang or a runaway allocation in a closure is a failure like any other.
///
/// ```
/// use patrol_harness::{Differential, fuzz};
///
/// let problem = Differential::new(|c| c.int(0..=999u32), |number| number / 2);
/// // In a target: fuzz_target!(|bytes: &[u8]| fuzz(…, bytes).unwrap());
/// fuzz(&problem, &|number: &u32| number >> 1, "corpus", b"any bytes").unwrap();
/// ```
pub fn fuzz<P: Problem>(
    problem: &P,
    subject: &dyn Subject<P::Case, P::Output>,
    folder: impl AsRef<Path>,
    bytes: &[u8],
) -> Result<(), Report> {
    let archive = || {
        let program = std::env::args_os().next().unwrap_or_default();
        let target = Path::new(&program).file_name().unwrap_or_default().display();
        Archive::new(folder.as_ref(), format!("Found by: cargo fuzz run {target}"))
    };
    if let Some((stuck, bytes)) = stuck_before() {
        // A problem with its own edits calls the subject while it mutates too, so only the case is sure.
        let Specimen { case, tape } =
            read(problem, if problem.mutates() { stuck.text.as_bytes() } else { &bytes })?;
        let found = Found { tape, ..Failure::stuck(stuck.cause, case).into() };
        return Err(report(&Examiner::new(problem, &Isolated(subject)), vec![found], &archive()));
    }
    if !problem.mutates() {
        bytes[..bytes.len().min(LONGEST_MEMO)]
            .clone_into(&mut LATEST.lock().expect("no copy panicked"));
    }
    let Specimen { case, tape } = read(problem, bytes)?;
    let examiner = Examiner::new(problem, subject);
    match examiner.once(&case, Way::Plain, None)?.failure {
        Some(failure) => Err(report(&examiner, vec![Found { tape, ..failure.into() }], &archive())),
        None => Ok(()),
    }
}

fn read<P: Problem>(problem: &P, bytes: &[u8]) -> Result<Specimen<P::Case>, Error> {
    match problem.mutates().then(|| problem.parse(bytes)) {
        Some(Ok(case)) => Ok(case.into()),
        _ => Specimen::recorded(problem, Choices::from_bytes(bytes)),
    }
}

/// On the fuzzer's first input: what this process was restarted for, with the bytes behind that, or
/// else starts the watchdog.
fn stuck_before() -> Option<(watchdog::Stuck, Vec<u8>)> {
    static FIRST: Once = Once::new();
    let mut stuck = None;
    FIRST.call_once(|| match watchdog::resume() {
        Some((resumed, memo)) => {
            stuck = Some((resumed, serde_json::from_str(&memo).unwrap_or_default()))
        }
        None if cfg!(fuzzing) => watchdog::watch(|stuck| {
            let memo = serde_json::json!(*LATEST.lock().expect("no copy panicked")).to_string();
            panic!("{}\n{}not shrunk: {}", stuck.cause, stuck.text, stuck.restart(&memo))
        }),
        None => (),
    });
    stuck
}

/// The bodies of `fuzz_mutator!` and `fuzz_crossover!`, for a problem that parses and mutates.
pub struct Mutator<'a, P: Problem> {
    problem: &'a P,
    /// It is made at the first mutation, which brings the fuzzer's seed.
    breeder: Mutex<Option<Breeder<'a, P>>>,
    mutations: AtomicUsize,
}

impl<'a, P: Problem> Mutator<'a, P> {
    pub const fn new(problem: &'a P) -> Self {
        Self { problem, breeder: Mutex::new(None), mutations: AtomicUsize::new(0) }
    }

    /// Replaces the `length` bytes in `data` with a case of at most `most`, and returns its length.
    pub fn mutate(&self, data: &mut [u8], length: usize, most: usize, seed: u32) -> usize {
        let (parent, room) = (&data[..length], most.min(data.len()));
        let text = self.offspring(parent, parent, seed).filter(|text| text.len() <= room);
        text.map_or(length.min(room), |text| write(&text, data))
    }

    /// Writes to `out` a case that is `one` with something of `other`, and returns its length.
    pub fn cross(&self, one: &[u8], other: &[u8], out: &mut [u8], seed: u32) -> usize {
        let text = self.offspring(one, other, seed).filter(|text| text.len() <= out.len());
        text.map_or(0, |text| write(&text, out))
    }

    fn offspring(&self, one: &[u8], other: &[u8], seed: u32) -> Option<String> {
        let (problem, choices) = (self.problem, &mut Choices::seeded(seed.into(), 0));
        let mut breeder = self.breeder.lock().expect("no mutation panicked");
        let breeder =
            breeder.get_or_insert_with(|| Breeder::new(problem, seed.into(), NonZeroUsize::MIN));
        let is_opening = self.mutations.fetch_add(1, Relaxed) < OPENING;
        let (shares, numbers) = if is_opening {
            (OPENING_SHARES, &FRESH_NUMBERS[2..])
        } else {
            (SHARES, &FRESH_NUMBERS[..])
        };
        let child = match choices.weighted(shares.into_iter()) {
            0 if is_affordable(one.len().max(other.len()), choices) => {
                let parent =
                    Specimen::from(problem.parse(one).or_else(|_| simplest(problem)).ok()?);
                if choices.below(ADOPTION_PERIOD) == 0 {
                    breeder.adopt(parent.clone());
                }
                let other = (one != other).then(|| problem.parse(other).ok()).flatten();
                self.edited(parent, other.map(Specimen::from), choices)
            }
            0 if !breeder.pool.is_empty() => {
                let (parent, _) = breeder.pool.pick(1, choices)?;
                self.edited(parent.specimen.clone(), None, choices)
            }
            2 => Specimen::fresh(problem, choices.bulk().numbered(choices.pick(numbers))),
            _ => breeder.breed(),
        };
        Some(problem.print(&child.ok()?.case))
    }

    /// One edit is enough, as libFuzzer mutates its own mutations.
    fn edited(
        &self,
        parent: Specimen<P::Case>,
        other: Option<Specimen<P::Case>>,
        choices: &mut Choices,
    ) -> Result<Specimen<P::Case>, Error> {
        let child = parent.variant(self.problem, other.as_ref().unwrap_or(&parent), choices)?;
        Ok(child.unwrap_or(parent))
    }
}

/// In place of an input that is not, a cheap case of the pool is edited.
fn is_affordable(length: usize, choices: &mut Choices) -> bool {
    choices.below((length as f64 / USUAL_LENGTH).powf(1.5) as usize + 1) == 0
}

fn write(text: &str, out: &mut [u8]) -> usize {
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}
