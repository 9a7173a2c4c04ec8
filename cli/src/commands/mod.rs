//! One module for each command: its arguments, and what it prints.

pub mod check;
pub mod faults;
pub mod generate;
mod inquest;
pub mod replay;
pub mod show;
pub mod shrink;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod validate;
