//! A linear program in other programs' formats.
