//! What the readers make of each form that a file can take.
