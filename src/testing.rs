//! What the unit tests of all modules share.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The same stream on every machine.
pub(crate) fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}
