//! Reading a file on all cores, with the results in order.
//!
//! Each thread takes the next block, reads it and works on its cases. Whichever thread completes
//! the oldest open block passes on every result that is then ready.

use std::{
    collections::BTreeMap,
    io::Read,
    sync::{Condvar, Mutex, MutexGuard},
    thread,
};

use super::{
    Treasure,
    blocks::{Block, Blocks},
};
use crate::{Backend, ReadError};

/// How many blocks may wait for a slow one before them.
const LARGEST_BACKLOG: usize = 64;

type Results<T> = (Vec<T>, Result<(), ReadError>);

struct Outlet<T, Emit, E> {
    emit: Emit,
    waiting: BTreeMap<usize, Results<T>>,
    blocks_done: usize,
    cases_done: usize,
    outcome: Result<(), E>,
}

pub(super) fn map_cases<T: Send, E: From<ReadError> + Send, Work: FnMut(&Treasure) -> T>(
    backend: Backend,
    input: impl Read + Send,
    worker: impl Fn() -> Work + Sync,
    emit: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let source = Mutex::new((Blocks::new(input), 0));
    let outlet =
        Outlet { emit, waiting: BTreeMap::new(), blocks_done: 0, cases_done: 0, outcome: Ok(()) };
    let (outlet, room) = (Mutex::new(outlet), Condvar::new());

    let run = |on_long_file: &dyn Fn()| {
        let (mut work, mut block) = (worker(), Block::new(backend));
        loop {
            let mut source = lock(&source);
            let (filled, index) = (source.0.next(&mut block), source.1);
            source.1 += 1;
            drop(source);
            let mut results = Vec::new();
            let outcome = match filled {
                Ok(false) => return,
                Err(error) => Err(error.into()),
                Ok(true) => {
                    if index == 0 && !block.is_last() {
                        on_long_file();
                    }
                    block.read(|case| results.push(work(case))).map_err(ReadError::Parse)
                }
            };
            let mut outlet = lock(&outlet);
            outlet.deliver(index, (results, outcome));
            room.notify_all();
            let is_full =
                |it: &mut Outlet<_, _, _>| it.outcome.is_ok() && it.waiting.len() > LARGEST_BACKLOG;
            if room.wait_while(outlet, is_full).expect("no worker panicked").outcome.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        run(&|| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
                // With fewer threads than cores the job still gets done.
                drop(thread::Builder::new().spawn_scoped(scope, || run(&|| ())));
            }
        });
    });
    outlet.into_inner().expect("no worker panicked").outcome
}

impl<T, Emit: FnMut(T) -> Result<(), E>, E: From<ReadError>> Outlet<T, Emit, E> {
    fn deliver(&mut self, index: usize, results: Results<T>) {
        self.waiting.insert(index, results);
        while self.outcome.is_ok()
            && let Some((results, mut outcome)) = self.waiting.remove(&self.blocks_done)
        {
            if let Err(ReadError::Parse(error)) = &mut outcome {
                error.case += self.cases_done;
            }
            self.blocks_done += 1;
            self.cases_done += results.len();
            self.outcome =
                results.into_iter().try_for_each(&mut self.emit).and_then(|()| Ok(outcome?));
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panicked")
}
