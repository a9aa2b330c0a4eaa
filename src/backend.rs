//! A solver for good_lp.
