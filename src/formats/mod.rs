//! Readers of other programs' files. Trusted.
