//! Transpositions, filed under Maker's cells in their canonical form. Breaker's cells need not
//! match: a win holds wherever its zone is open, and a failure wherever Breaker has more.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::group::{Canonical, Group};
use super::lemmas::Lemma;

/// What a search may spend on Maker's moves along one line of play.
pub(super) type Budget = u32;
/// The budget that a lost position has been shown not to yield to.
pub(super) const ANY_BUDGET: Budget = Budget::MAX;

#[derive(Default)]
pub(super) struct Table<const W: usize> {
    wins: FxHashMap<u64, Vec<Lemma<W>>>,
    /// Breaker's cells, and the least budget that is still worth trying.
    failures: FxHashMap<u64, Vec<(Bits<W>, Budget)>>,
    entries: usize,
}

impl<const W: usize> Table<W> {
    pub(super) fn len(&self) -> usize {
        self.entries
    }

    pub(super) fn win(
        &self,
        form: &Canonical,
        (maker, breaker): (Bits<W>, Bits<W>),
        group: &Group,
    ) -> Option<Lemma<W>> {
        let lemmas = self.wins.get(&form.key)?;
        form.frames.iter().find_map(|&frame| {
            let (maker, breaker) = (group.image(frame, maker), group.image(frame, breaker));
            let holds = |l: &&Lemma<W>| (l.zone & breaker).is_empty() && l.need.is_within(maker);
            Some(lemmas.iter().find(holds)?.image(group.inverse(frame), group))
        })
    }

    pub(super) fn add_win(&mut self, form: &Canonical, lemma: Lemma<W>, group: &Group) {
        self.wins.entry(form.key).or_default().push(lemma.image(form.frames[0], group));
        self.entries += 1;
    }

    pub(super) fn least_budget(&self, form: &Canonical, breaker: Bits<W>, group: &Group) -> Budget {
        let Some(failures) = self.failures.get(&form.key) else { return 0 };
        let budgets = form.frames.iter().flat_map(|&frame| {
            let breaker = group.image(frame, breaker);
            failures.iter().filter(move |(fewer, _)| fewer.is_within(breaker))
        });
        budgets.map(|&(_, budget)| budget).max().unwrap_or(0)
    }

    pub(super) fn add_failure(
        &mut self,
        form: &Canonical,
        breaker: Bits<W>,
        least_budget: Budget,
        group: &Group,
    ) {
        let breaker = group.image(form.frames[0], breaker);
        let failures = self.failures.entry(form.key).or_insert_with(|| Vec::with_capacity(1));
        self.entries -= failures.len();
        failures.retain(|&(more, budget)| budget > least_budget || !breaker.is_within(more));
        failures.push((breaker, least_budget));
        self.entries += failures.len();
    }
}
