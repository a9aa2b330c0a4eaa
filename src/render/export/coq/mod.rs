//! The games that only Coq is given.

use super::assistant::Development;
use crate::kernel::Verified;

pub(super) fn game(_: &Verified) -> Option<Result<Development, String>> {
    None
}
