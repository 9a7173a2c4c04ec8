//! What is measured in a case.

use patrol_contests::{Contest, Task};
use patrol_harness::{Name, Problem};
use patrol_puzzle::{Robots, Treasure};

fn measure<P: Contest>(text: &str, name: impl Into<Name>) -> u64 {
    let task = Task::<P>::default();
    task.features(&task.parse(text.as_bytes()).unwrap(), None).get(name).unwrap()
}

#[test]
fn only_a_wait_that_cannot_be_walked_off_counts() {
    // The monster holds the treasure until second 7.
    let route = "7 1 5 1 3 1 3 1 3 1 3 1 3 1 3";
    let waits =
        |map: &str| measure::<Treasure>(&format!("1 5 {map} 1 {route}"), ("waits", "in all"));
    assert_eq!(waits("p.t#n"), 0);
    // Here the monster holds the only other cell that he has.
    let held = format!("1 5 #pt#n 1 {route}");
    assert_eq!(measure::<Treasure>(&held, ("waits", "in all")), 6);
}

#[test]
fn a_robot_that_may_stand_or_pace_need_do_neither() {
    // It has three minutes to lose before it can slip past the guard: NNNWNN or NWEWNN.
    let text = "4 4 ..## #.X# #..# #### 1 3 2 3 N  1 1 X 0";
    assert_eq!(measure::<Robots>(text, "answer"), 6);
    assert_eq!(measure::<Robots>(text, ("the last robot blocked", "in all")), 0);
    assert_eq!(measure::<Robots>(text, ("reversals", "in all")), 0);
}
