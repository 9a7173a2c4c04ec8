//! The seeded search for a case that a subject fails.
//!
//! Threads claim runs of case numbers in order, and finish the run that they are on. So the
//! failure with the lowest number is found whatever the number of threads.

mod plan;
mod progress;
mod stream;
mod tally;
mod worst;

use std::{
    slice,
    sync::{Mutex, MutexGuard},
    thread,
    time::{Duration, Instant},
};

pub use plan::{Plan, Shard, Source};
use progress::{Progress, Task};
use stream::Stream;
pub use stream::fresh;
pub use tally::Tally;
use worst::Hunt;
pub use worst::{Record, Worst};

use crate::{Error, Exam, Examiner, Failure, Problem, Specimen, Tape, Way, policy};

pub struct Search<P: Problem> {
    pub tally: Tally,
    pub elapsed: Duration,
    /// The first failure of each cause, in order, but with one of mere slowness last.
    pub found: Vec<Found<P>>,
    /// For a program that ran.
    pub worst: Option<Worst<P::Case>>,
}

pub struct Found<P: Problem> {
    pub failure: Failure<P>,
    /// The choices behind the case at fault, if they are known.
    pub tape: Option<Tape>,
    /// How many of the shard's cases came before it.
    pub position: u64,
    pub after: Duration,
}

impl<P: Problem> From<Failure<P>> for Found<P> {
    fn from(failure: Failure<P>) -> Self {
        Self { failure, tape: None, position: 0, after: Duration::ZERO }
    }
}

/// What a search tells its caller as it goes.
pub enum Event<'a, P: Problem> {
    Progress(&'a Tally),
    /// The search may go on for a while yet, so this is the moment to put the case on disk.
    Failed(&'a Failure<P>),
}

/// Runs the plan until a failure, one of its bounds or an interrupt.
pub fn search<P: Problem>(
    examiner: &Examiner<P>,
    plan: &Plan,
    report: &(dyn Fn(Event<P>) + Sync),
) -> Result<Search<P>, Error> {
    let stream = Stream::new(examiner.problem, plan)?;
    // The time that a build takes is not the search's.
    examiner.subject.offers(Way::Plain, true);
    let (started, hunt, progress) =
        (Instant::now(), Hunt::new(examiner), Progress::new(plan).into());
    let searcher = Searcher { examiner, plan, report, stream, hunt, started, progress };
    searcher.run_on_all_threads();
    if searcher.owes_checked_build() {
        searcher.progress().extend_for_checks(started.elapsed());
        searcher.run_on_all_threads();
    }
    let is_clean = !searcher.progress().has_ended() && !examiner.interrupt.is_raised();
    if let Some(heaviest) = searcher.hunt.heaviest().filter(|_| is_clean) {
        searcher.attempt(|| searcher.run_alone(heaviest));
    }

    let Searcher { progress, hunt, .. } = searcher;
    let (tally, found, error) = progress.into_inner().expect("no worker panicked").finish();
    match error {
        Some(error @ Error::Broken(_)) if found.is_empty() => Err(error),
        _ => Ok(Search { tally, elapsed: started.elapsed(), found, worst: hunt.into_worst() }),
    }
}

struct Searcher<'a, P: Problem> {
    examiner: &'a Examiner<'a, P>,
    plan: &'a Plan,
    report: &'a (dyn Fn(Event<P>) + Sync),
    stream: Stream<'a, P>,
    hunt: Hunt<'a, P>,
    started: Instant,
    progress: Mutex<Progress<'a, P>>,
}

impl<'a, P: Problem> Searcher<'a, P> {
    fn run_on_all_threads(&self) {
        thread::scope(|scope| {
            (1..self.plan.jobs.get()).for_each(|_| drop(scope.spawn(|| self.work())));
            self.work();
        });
    }

    /// Whether the time ran out before the checked build was ready.
    fn owes_checked_build(&self) -> bool {
        let progress = self.progress();
        let is_unchecked = progress.tally.checked == 0 && progress.tally.cases > 0;
        is_unchecked
            && !progress.has_ended()
            && !self.examiner.interrupt.is_raised()
            && self.examiner.subject.offers(Way::Checked, true)
    }

    fn work(&self) {
        let (mut length, mut quickest) = (1, Duration::MAX);
        while !self.examiner.interrupt.is_raised() {
            let is_hunting = self.hunts() && self.stream.is_past_opening(self.progress().claimed);
            let task = self.progress().next_task(length, self.started.elapsed(), is_hunting);
            let begun = Instant::now();
            match task {
                None => return,
                Some(Task::Hunt) => {
                    self.attempt(|| match self.hunt.next(self.plan.seed)? {
                        Some(specimen) => self.run_alone(specimen),
                        None => Ok(()),
                    });
                    self.progress().hunted += begun.elapsed();
                }
                Some(Task::Batch { first, too_heavy }) => {
                    let Some(Some(took)) =
                        self.attempt(|| self.run_batch(first, length, too_heavy))
                    else {
                        continue;
                    };
                    quickest = quickest.min(took);
                    if self.stream.is_batched {
                        length = policy::next_batch(length, begun.elapsed(), quickest);
                    }
                }
            }
        }
    }

    fn hunts(&self) -> bool {
        self.examiner.is_external() && self.plan.source == Source::Learning
    }

    /// An error ends the search.
    fn attempt<T>(&self, job: impl FnOnce() -> Result<T, Error>) -> Option<T> {
        job().map_err(|error| self.progress().fail(error)).ok()
    }

    /// Says how long the subject took, unless there was no case for it.
    fn run_batch(
        &self,
        first: u64,
        length: u64,
        too_heavy: Option<u64>,
    ) -> Result<Option<Duration>, Error> {
        let Examiner { problem, interrupt, .. } = self.examiner;
        // A shard makes the other shards' bred cases too, which can take far longer than its own.
        let is_late = || {
            self.plan.shard != Shard::ALL
                && self.plan.time.is_some_and(|it| self.started.elapsed() > it)
        };
        let gives_up = || interrupt.is_raised() || is_late();
        let (mut positions, mut batch) = (Vec::new(), Vec::new());
        for position in first..first + length {
            let number = self.plan.shard.case_number(position);
            if self.plan.cases.is_some_and(|end| number >= end) {
                break;
            }
            let specimen = self.stream.take(number, &gives_up)?;
            if too_heavy.is_some_and(|limit| problem.weight(&specimen.case) >= limit) {
                self.progress().tally.left_out += 1;
            } else {
                positions.push(position);
                batch.push(specimen);
            }
        }
        let Some(last) = batch.last() else { return Ok(None) };
        let (size, begun) = (self.every_size(&last.case), Instant::now());
        let Some((culprit, failure)) = self.run(&batch, true)? else {
            self.progress().passed_up_to(size);
            return Ok(Some(begun.elapsed()));
        };
        let culprit = culprit.min(batch.len() - 1);
        let (position, tape) = (positions[culprit], batch.swap_remove(culprit).tape);
        let recorded = || self.stream.recorded(self.plan.shard.case_number(position))?.tape;
        self.found(failure, tape.or_else(recorded), position);
        Ok(Some(begun.elapsed()))
    }

    /// The size of a case, where cases come in order of that.
    fn every_size(&self, case: &P::Case) -> Option<usize> {
        (self.plan.source == Source::Every).then(|| self.examiner.problem.size(case))
    }

    fn run_alone(&self, specimen: Specimen<P::Case>) -> Result<(), Error> {
        if let Some((_, failure)) = self.run(slice::from_ref(&specimen), false)? {
            let position = self.progress().claimed;
            self.found(failure, specimen.tape, position);
        }
        Ok(())
    }

    /// The failure, if any, after the index of the case at fault.
    fn run(
        &self,
        batch: &[Specimen<P::Case>],
        counts: bool,
    ) -> Result<Option<(usize, Failure<P>)>, Error> {
        let cases: Vec<_> = batch.iter().map(|it| it.case.clone()).collect();
        let (whole, begun) = (self.examiner.joined(&cases), Instant::now());
        let exam = self.examiner.batch(&cases, &whole)?;
        exam.failure.iter().for_each(|failure| (self.report)(Event::Failed(failure)));
        if counts {
            let tally = &mut self.progress().tally;
            tally.add(&exam, cases.len());
            (self.report)(Event::Progress(tally));
        }
        let with_culprit = |failure: Failure<P>| (exam.offset + failure.part.unwrap_or(0), failure);
        if !self.examiner.is_external() {
            return Ok(exam.failure.map(with_culprit));
        }
        let took = begun.elapsed();
        self.progress().note_run(exam.usage.time, took);
        if let Some(failure) = self.tell_hunt(batch, &exam)? {
            (self.report)(Event::Failed(&failure));
            return Ok(Some((0, failure)));
        }
        let failure = match exam.failure {
            None => self.run_checked(&whole, cases.len(), took)?,
            failure => failure,
        };
        Ok(failure.map(with_culprit))
    }

    /// The hunt runs a record again, and that run may fail.
    fn tell_hunt(
        &self,
        batch: &[Specimen<P::Case>],
        exam: &Exam<P>,
    ) -> Result<Option<Failure<P>>, Error> {
        match (&exam.failure, batch) {
            (None, [specimen]) => return self.hunt.observe(specimen, exam.usage),
            (None, _) if self.hunts() || !policy::is_cheap(exam.usage.time, batch.len()) => {
                self.hunt.nominate(batch);
            }
            (Some(failure), _) if self.examiner.problem.parts(&failure.case) == 1 => {
                self.hunt.keep(&failure.case.clone().into(), failure.usage);
            }
            _ => (),
        }
        Ok(None)
    }

    /// The checked build gets as much time as the plain one or, with a number of cases, all of them.
    fn run_checked(
        &self,
        whole: &P::Case,
        cases: usize,
        plain: Duration,
    ) -> Result<Option<Failure<P>>, Error> {
        let is_due = self.plan.cases.is_some();
        if !self.examiner.subject.offers(Way::Checked, is_due)
            || !(is_due || self.progress().affords_check(plain))
        {
            return Ok(None);
        }
        let begun = Instant::now();
        let failure = self.examiner.checked(whole)?;
        failure.iter().for_each(|failure| (self.report)(Event::Failed(failure)));
        self.progress().pay_for_check(cases, begun.elapsed());
        Ok(failure)
    }

    fn found(&self, failure: Failure<P>, tape: Option<Tape>, position: u64) {
        let weight = self.examiner.problem.weight(&failure.case);
        let found = Found { failure, tape, position, after: self.started.elapsed() };
        self.progress().record(found, weight);
    }

    fn progress(&self) -> MutexGuard<'_, Progress<'a, P>> {
        self.progress.lock().expect("no worker panicked")
    }
}
