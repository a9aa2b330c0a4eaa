//! Cliques: values of 0/1 columns of which no two can be taken together, as propagation shows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cut, Proof};
use crate::check::exact::{Rational, Vector};
use crate::check::rules::cases::Case;
use crate::solver::mixed::domain::End;
use crate::solver::mixed::subproblem::Subproblem;

const MAX_SEEDS: usize = 100;
const MAX_SIZE: usize = 40;
/// The most consequences that one round looks at.
const BUDGET: usize = 200_000;

/// A column, and the value 0 or 1 for it.
type Literal = (usize, usize);

/// What taking a literal rules out, and the rows that show it.
struct Consequences {
    excluded: FxHashSet<Literal>,
    used: Vec<End>,
}

fn consequences(subproblem: &mut Subproblem, (j, value): Literal) -> Consequences {
    let (Subproblem { relaxation, domain, .. }, mut used) = (subproblem, Vec::new());
    let mark = domain.mark();
    domain.narrow(j, [value as f64; 2]);
    domain.propagate(relaxation, mark, &mut used);
    let fixed =
        domain.changes(mark).filter(|(k, _)| *k != j && relaxation.bounds[*k] == [0.0, 1.0]);
    let excluded = fixed.map(|(k, bounds)| (k, usize::from(bounds[1] == 0.0))).collect();
    domain.undo(mark);
    Consequences { excluded, used }
}

/// Grows a clique greedily from each literal that the point takes in part.
pub(super) fn cuts(subproblem: &mut Subproblem) -> Vec<Cut> {
    let x = subproblem.x.clone();
    let share = |&(j, value): &Literal| [1.0 - x[j], x[j]][value];
    let heavier = |a: &Literal, b: &Literal| share(b).total_cmp(&share(a)).then(a.cmp(b));
    let binaries =
        subproblem.fractional().filter(|&j| subproblem.relaxation.bounds[j] == [0.0, 1.0]);
    let mut seeds = Vec::from_iter(binaries.flat_map(|j| [(j, 0), (j, 1)]));
    seeds.sort_by(heavier);
    let (mut known, mut cuts, mut spent) = (FxHashMap::default(), Vec::new(), 0);
    for seed in seeds.into_iter().take(2 * MAX_SEEDS) {
        let (mut clique, mut candidates, mut weight) = (Vec::new(), vec![seed], 0.0);
        while let Some(&next) =
            candidates.first().filter(|_| clique.len() < MAX_SIZE && spent < BUDGET)
        {
            if weight + candidates.iter().map(share).sum::<f64>() < 1.02 && !clique.is_empty() {
                break;
            }
            let Consequences { excluded, .. } = known.entry(next).or_insert_with(|| {
                let found = consequences(subproblem, next);
                spent += found.excluded.len() + 10 * found.used.len();
                found
            });
            if clique.is_empty() {
                candidates = excluded.iter().copied().collect();
                candidates.sort_by(heavier);
            }
            candidates.retain(|literal| excluded.contains(literal));
            clique.push(next);
            weight += share(&next);
        }
        if weight > 1.02 {
            let sign = |value: usize| [1.0, -1.0][value];
            let mut form = Vec::from_iter(clique.iter().map(|&(j, value)| (j, sign(value))));
            form.sort_by_key(|(j, _)| *j);
            cuts.push(Cut {
                form,
                violation: weight - 1.0,
                proof: Proof::Cases(proof(subproblem, &clique, &known)),
            });
        }
    }
    cuts
}

/// Splits on one literal after another: if it is taken, the later ones are not.
fn proof(
    subproblem: &Subproblem,
    clique: &[Literal],
    known: &FxHashMap<Literal, Consequences>,
) -> Vec<Case> {
    let (relaxation, mut cases) = (&subproblem.relaxation, Vec::new());
    for literal @ &(j, value) in &clique[..clique.len() - 1] {
        let form = vec![(relaxation.columns[j], Rational::from([1, -1][value]))];
        cases.push(Case::Split { form, at: Rational::from([0, -1][value]) });
        cases.extend(known[literal].used.iter().map(|end| Case::Tighten(end.sum(relaxation))));
        cases.push(Case::Bound(Vector::default()));
    }
    cases.push(Case::Bound(Vector::default()));
    cases
}
