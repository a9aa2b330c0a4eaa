//! The potential inequality of Erdős–Selfridge and Beck.
