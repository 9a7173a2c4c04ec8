//! Which cases a search runs.

use std::{collections::HashSet, num::NonZeroUsize, sync::Mutex};

use patrol_contests::{Catalogue, Contest, Planted, Sheet, Task, every_case, right_output};
use patrol_harness::{Breeder, Examiner, Plan, Source, Tally, search};
use patrol_puzzle::{Robots, Treasure};

fn cases_run<P: Contest>(plan: &Plan) -> (Vec<String>, Tally) {
    let seen = Mutex::new(Vec::new());
    let recorder = |sheet: &Sheet<P>| {
        seen.lock().unwrap().extend(sheet.chunks(1).map(P::text));
        right_output(sheet)
    };
    let tally = search(&Examiner::new(&Task::default(), &recorder), plan, &|_| ()).unwrap().tally;
    (seen.into_inner().unwrap(), tally)
}

#[test]
fn shards_and_jobs_run_the_same_cases_with_no_overlap_and_no_gap() {
    fn check<P: Contest>(count: u64) {
        let run = |shards: &[&str], jobs| {
            let jobs = NonZeroUsize::new(jobs).unwrap();
            let plan =
                |shard: &&str| Plan { shard: shard.parse().unwrap(), jobs, ..Plan::cases(count) };
            let mut cases: Vec<_> =
                shards.iter().flat_map(|it| cases_run::<P>(&plan(it)).0).collect();
            cases.sort();
            cases
        };
        let whole = run(&["1/1"], 1);
        assert_eq!(whole.len() as u64, count);
        assert!(run(&["1/1"], 4) == whole && run(&["1/3", "2/3", "3/3"], 2) == whole);
    }
    // Both go on past the opening, to cases that were bred.
    check::<Treasure>(1401);
    check::<Robots>(201);
}

#[test]
fn the_first_failure_does_not_depend_on_the_jobs() {
    let first = |jobs| {
        let plan = Plan { jobs: NonZeroUsize::new(jobs).unwrap(), ..Plan::cases(1000) };
        let (task, fault) =
            (Task::default(), Planted::new(Robots::fault("square-4-lost").unwrap()));
        search(&Examiner::new(&task, &fault), &plan, &|_| ())
            .unwrap()
            .found
            .remove(0)
            .failure
            .case
            .to_vec()
    };
    assert_eq!(first(1), first(5));
}

#[test]
fn every_runs_each_tiny_puzzle_once_and_says_how_far_it_came() {
    let up_to_four = (1..=4).flat_map(every_case::<Treasure>).count();
    let (cases, tally) = cases_run::<Treasure>(&Plan {
        source: Source::Every,
        ..Plan::cases(up_to_four as u64 + 1)
    });
    assert_eq!(cases.iter().collect::<HashSet<_>>().len(), up_to_four + 1);
    assert_eq!(tally.complete_size, Some(4));
}

#[test]
fn bred_cases_are_valid_and_outdo_the_generator() {
    fn check<P: Contest>(measure: &'static str) {
        let task = Task::<P>::default();
        let (mut bred, mut fresh) =
            (Breeder::new(&task, 1, NonZeroUsize::MIN), Breeder::new(&task, 1, NonZeroUsize::MIN));
        for number in 0..1500 {
            assert_eq!(bred.breed().unwrap().case[0].keeps_contest_rules(), Ok(()));
            fresh.adopt(patrol_harness::fresh(&task, 1, number).unwrap());
        }
        let [bred, fresh] = [bred, fresh].map(|it| {
            it.pool
                .records()
                .filter(|(name, ..)| *name == measure.into())
                .map(|(_, value, _)| value)
                .sum::<u64>()
        });
        assert!(bred > fresh, "{measure}: {bred} against {fresh}");
    }
    check::<Robots>("delay by the other robot");
    check::<Treasure>("separate waits");
}
