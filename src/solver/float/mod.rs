//! The sparse revised simplex method in floating point, at any of several precisions. It only
//! suggests a basis; nothing depends on its being right.

mod crash;
mod double;
mod dual;
mod lu;
mod presolve;
mod primal;
mod real;
mod scaling;
mod sifting;
mod simplex;
#[cfg(test)]
mod tests;
mod vector;
mod warm;
mod wide;

pub(super) use dual::Ending;
pub(super) use real::{leading, power_of_two};
pub(super) use warm::Warm;

use self::double::Double;
use self::presolve::Presolved;
use self::real::Real;
use self::scaling::Scaled;
use self::simplex::Simplex;
use self::vector::Packed;
use self::wide::Wide;
use super::basis::{Basis, Claim, Place};
use super::{Effort, Unknown};
use crate::check::program::Program;

/// Moves the basis toward the answer, and says what it then seems to show, if anything.
pub(super) type Search = fn(&Program, &mut Basis, &Effort) -> Result<Option<Claim>, Unknown>;

/// The simplex at rising precision.
pub(super) const LADDER: [Search; 5] =
    [search_in_doubles, search::<Double>, search::<Wide<4>>, search::<Wide<8>>, search::<Wide<24>>];

/// Why the simplex stopped before it reached a claim.
enum Stop {
    /// The precision does not suffice.
    Stuck,
    Limit(Unknown),
}

impl From<Unknown> for Stop {
    fn from(unknown: Unknown) -> Self {
        Self::Limit(unknown)
    }
}

/// A program with fewer rows is not worth a presolve.
const FEW_ROWS: usize = 200;

/// Where the simplex has ended.
struct Solved<T> {
    claim: Option<Claim>,
    places: Vec<Place>,
    /// Those of the basis; or if it is infeasible, the multipliers of the contradiction.
    prices: Packed<T>,
}

fn solve<T: Real>(
    problem: Scaled<T>,
    places: Vec<Place>,
    effort: &Effort,
) -> Result<Solved<T>, Unknown> {
    let mut simplex = Simplex::new(problem, &Basis { places }, effort);
    let claim = match simplex.run() {
        Ok(claim) => Some(claim),
        Err(Stop::Stuck) => None,
        Err(Stop::Limit(unknown)) => return Err(unknown),
    };
    match claim {
        Some(Claim::Optimal) => simplex.compute_prices(),
        Some(Claim::Infeasible { violated }) => {
            let position = simplex.basic.iter().position(|j| *j == violated).unwrap_or(0);
            simplex.compute_farkas(position);
        }
        _ => simplex.inverse_row.clear(),
    }
    Ok(Solved { claim, places: simplex.places, prices: simplex.inverse_row })
}

fn search<T: Real>(
    program: &Program,
    basis: &mut Basis,
    effort: &Effort,
) -> Result<Option<Claim>, Unknown> {
    finish(program, Scaled::<T>::new(program), basis, effort)
}

fn finish<T: Real>(
    program: &Program,
    whole: Scaled<T>,
    basis: &mut Basis,
    effort: &Effort,
) -> Result<Option<Claim>, Unknown> {
    let Solved { claim, places, .. } = solve(whole, basis.places.clone(), effort)?;
    *basis = Basis::fitted(program, Some(&Basis { places }));
    Ok(claim)
}

/// As [`search`]. Without a basis to start from, it gets one from smaller programs.
fn search_in_doubles(
    program: &Program,
    basis: &mut Basis,
    effort: &Effort,
) -> Result<Option<Claim>, Unknown> {
    let whole = Scaled::new(program);
    let is_cold = !basis.places[..program.variables.len()].contains(&Place::Basic);
    if is_cold && sifting::is_wide(&whole) {
        sifting::sift(&whole, &mut basis.places, effort)?;
    } else if let Some(presolved) =
        (is_cold && whole.rows >= FEW_ROWS).then(|| Presolved::new(&whole)).flatten()
    {
        let (part, start) = presolved.problem();
        let Solved { claim, places, prices } = solve(part, start, effort)?;
        if claim.is_some() {
            *basis = Basis::fitted(
                program,
                Some(&Basis { places: presolved.restore(&places, &prices) }),
            );
        }
    }
    finish(program, whole, basis, effort)
}
