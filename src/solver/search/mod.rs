//! Searches built on the simplex: branch and bound, and irreducible infeasible sets.
