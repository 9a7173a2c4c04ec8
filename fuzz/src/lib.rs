//! What the fuzz targets share.

use std::path::PathBuf;

/// Where minimized counterexamples go.
pub fn corpus() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).with_file_name("corpus")
}

/// Makes a fuzz target of a check on bytes. Outside cargo-fuzz it is only compiled and linted.
#[macro_export]
macro_rules! target {
    ($check:expr) => {
        const CHECK: fn(&[u8]) -> Result<(), String> = $check;

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes).unwrap_or_else(|it| panic!("{it}")));

        #[cfg(not(fuzzing))]
        fn main() -> Result<(), String> {
            CHECK(&[]).and(Err("run this with `cargo fuzz run`".into()))
        }
    };
}
