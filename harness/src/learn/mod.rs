//! Learning from cases: a problem names their [`Features`], the [`Pool`] keeps those that show
//! something new, and the [`Breeder`] varies what is kept.

mod breeder;
mod climb;
mod features;
mod pool;

pub use breeder::Breeder;
pub use features::{Features, Name};
pub use pool::{Kept, Pool, Standing};
