//! The choice of vector instructions, made at run time.

use fearless_simd::{Level, Simd};

/// A set of vector instructions that this machine can run. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Backend(pub Level);

impl Backend {
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every back end that this machine can run, so that tests reach them all.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
            best.as_avx512().map(Simd::level),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(fearless_simd::dispatch!(best, simd => Simd::level(simd)))];
        levels.into_iter().flatten().map(Self).collect()
    }
}
