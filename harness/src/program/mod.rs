//! Somebody's program as a subject: what it is given, and what it may fairly be blamed for.

mod memory;
mod process;

use std::{
    ffi::OsString,
    path::PathBuf,
    time::{Duration, Instant},
};

use patrol_puzzle::Output;

use crate::{Error, Exam, Failure, Interrupt, Model, Subject, Verdict, judge::mark};

#[derive(Clone)]
pub struct Program {
    /// The program and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// With either file, each run has a private folder.
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
    /// The program prints the length of a route, but no route.
    pub count_only: bool,
    pub interrupt: Interrupt,
}

/// What one case may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes, of the program and its children together.
    pub memory: u64,
}

/// How many parts a file is split into when it runs out of time or memory.
const PARTS: usize = 16;

impl Program {
    fn run<P: Model>(&self, cases: &[P], limits: Limits) -> Result<Exam<P>, Error> {
        let (input, started) = (P::text(cases), Instant::now());
        let run = process::run(self, input.as_bytes(), limits)?;
        let took = started.elapsed();
        let mut exam = match run.trouble {
            Some((verdict, reason)) => {
                Exam::new(Vec::new(), Some(Failure::new(verdict, cases, reason)))
            }
            None => mark(cases, Output::read(&run.output, cases.len(), self.count_only)),
        };
        if let Some(failure) = &mut exam.failure {
            (failure.output, failure.took) = (run.output, took);
            if failure.verdict == Verdict::Crash {
                failure.last_words = run.last_words;
            }
        } else if !(self.count_only && P::PRINTS_ROUTE) {
            exam.untidy = run.output != Output::<P>::text(&exam.answers);
        }
        Ok(exam)
    }

    /// The limits are for one case, so a file that breaks them proves nothing until its parts
    /// have run. They overlap, as a hang may need two cases in a row.
    fn examine_in_parts<P: Model>(&self, cases: &[P], whole: Exam<P>) -> Result<Exam<P>, Error> {
        let (overlap, started) = (usize::from(cases.len() > 2), Instant::now());
        let stride = cases.len().div_ceil(PARTS);
        let mut answers = Vec::new();
        for first in (0..cases.len() - overlap).step_by(stride) {
            let part = self.examine(&cases[first..cases.len().min(first + stride + overlap)])?;
            if part.failure.is_some() {
                return Ok(Exam { answers: Vec::new(), ..part });
            }
            answers.truncate(first);
            answers.extend(part.answers);
        }
        let hangs_as_a_pair = cases.len() == 2
            && verdict(&whole) == Some(Verdict::Timeout)
            && started.elapsed() < self.limits.time / 4;
        if hangs_as_a_pair { self.confirm_timeout(cases) } else { Ok(Exam::new(answers, None)) }
    }

    /// One timeout may be the machine's fault. Two in a row are the program's, and so are two
    /// with quick runs in between.
    fn confirm_timeout<P: Model>(&self, cases: &[P]) -> Result<Exam<P>, Error> {
        let started = Instant::now();
        let mut exam = self.run(cases, self.limits)?;
        for _ in 0..4 {
            if exam.failure.is_some() || started.elapsed() > self.limits.time / 4 {
                break;
            }
            exam = self.run(cases, self.limits)?;
            if let Some(failure) = &mut exam.failure {
                failure.make_flaky();
            }
        }
        Ok(exam)
    }
}

impl<P: Model> Subject<P> for Program {
    fn examine(&self, cases: &[P]) -> Result<Exam<P>, Error> {
        let exam = self.run(cases, self.limits)?;
        match verdict(&exam) {
            Some(Verdict::Timeout | Verdict::MemoryLimit) if cases.len() > 1 => {
                self.examine_in_parts(cases, exam)
            }
            Some(Verdict::Timeout) => self.confirm_timeout(cases),
            _ => Ok(exam),
        }
    }

    fn examine_within(&self, cases: &[P], time: Duration) -> Result<Exam<P>, Error> {
        self.run(cases, Limits { time: time.min(self.limits.time), ..self.limits })
    }

    fn is_external(&self) -> bool {
        true
    }
}

fn verdict<P: Model>(exam: &Exam<P>) -> Option<Verdict> {
    exam.failure.as_ref().map(|failure| failure.verdict)
}
