//! Iterative deepening over Maker's moves, with Breaker's replies cut down by zones.
//!
//! Each move of Maker's has a cost: little for a threat, and more the further down it stands in
//! the order of weights. A line of play may spend a budget, which grows until Maker wins or no
//! move is left out. Breaker tries only replies that spoil every win found so far.

use std::cmp::Reverse;

use super::group::{Canonical, Group};
use super::lemmas::{Lemma, Lemmas};
use super::position::Position;
use super::table::{ANY_BUDGET, Budget, Table};
use super::{Game, Searched, Verdict};
use crate::solver::{Effort, Unknown};

/// About how much memory the table and the lemmas may take.
const MAX_BYTES: usize = 1 << 30;
/// Up to this many cells of Maker's, it pays to look each subset with one fewer up in the table.
const FEW_CELLS: usize = 16;
/// After this many moves the best threat is free, so that a long chain is followed to its end.
/// Before, it costs a little, so that short wins are found first.
const SHORT_LINE: usize = 10;

enum Stop {
    Limit,
    Time(Unknown),
}

enum Outcome<T> {
    Won(T),
    /// No win was found, and none will be with a budget below this.
    Needs(Budget),
}

struct Search<'a, const W: usize> {
    position: Position<'a, W>,
    group: Group,
    lemmas: Lemmas,
    table: Table<W>,
    /// Maker's moves since the start.
    depth: usize,
    nodes: u64,
    node_limit: u64,
    effort: &'a Effort,
}

pub(super) fn run<const W: usize>(
    game: &Game,
    node_limit: u64,
    effort: &Effort,
) -> Result<Searched, Unknown> {
    let mut search = Search::<W> {
        position: Position::of(game),
        group: Group::of(game),
        lemmas: Lemmas::default(),
        table: Table::default(),
        depth: 0,
        nodes: 0,
        node_limit,
        effort,
    };
    let verdict = match search.roots(game.start.maker_first) {
        Ok(Some(roots)) => Verdict::Wins(search.lemmas.strategy(&roots, &search.group)),
        Ok(None) => Verdict::Loses,
        Err(Stop::Limit) => Verdict::Undecided,
        Err(Stop::Time(why)) => return Err(why),
    };
    Ok(Searched { verdict, nodes: search.nodes })
}

impl<const W: usize> Search<'_, W> {
    fn roots(&mut self, maker_first: bool) -> Result<Option<Vec<Lemma<W>>>, Stop> {
        if let Some(&set) = self.position.sets_lacking(0, None).first() {
            return Ok(Some(vec![self.lemmas.won(self.position.set(set))]));
        }
        let threats = self.position.sets_lacking(1, None);
        if let (true, Some(&set)) = (maker_first, threats.first()) {
            return Ok(Some(vec![self.threat(set)]));
        }
        let mut budget = 0;
        while budget < ANY_BUDGET {
            let outcome = match maker_first {
                true => match self.makers_turn(budget)? {
                    Outcome::Won(root) => Outcome::Won(vec![root]),
                    Outcome::Needs(more) => Outcome::Needs(more),
                },
                false => self.breakers_turn(&threats, budget)?,
            };
            match outcome {
                Outcome::Won(roots) => return Ok(Some(roots)),
                Outcome::Needs(more) => budget = more,
            }
        }
        Ok(None)
    }

    /// Maker completes `set`, which lacks one cell.
    fn threat(&mut self, set: usize) -> Lemma<W> {
        let set = self.position.set(set);
        let last = (set & self.position.free).cells().next().expect("the set lacks a cell");
        let won = self.lemmas.won(set);
        self.lemmas.take(last, &[won])
    }

    /// No set lacks only one cell. Smaller budgets are tried first, since they give smaller zones.
    fn makers_turn(&mut self, budget: Budget) -> Result<Outcome<Lemma<W>>, Stop> {
        let Position { maker, breaker, .. } = self.position;
        let form = self.group.canonical(maker);
        if let Some(lemma) = self.known_win(&form) {
            return Ok(Outcome::Won(lemma));
        }
        let mut least = self.table.least_budget(&form, breaker, &self.group);
        if least > budget {
            return Ok(Outcome::Needs(least));
        }
        let moves = self.moves(&form);
        while least <= budget {
            match self.try_moves(&moves, least)? {
                Outcome::Needs(more) => least = more,
                Outcome::Won(lemma) => {
                    self.table.add_win(&form, lemma, &self.group);
                    if lemma.need != maker {
                        self.table.add_win(&self.group.canonical(lemma.need), lemma, &self.group);
                    }
                    return Ok(Outcome::Won(lemma));
                }
            }
        }
        self.table.add_failure(&form, breaker, least, &self.group);
        Ok(Outcome::Needs(least))
    }

    /// A win that is on file for Maker's cells, or for all but one of them.
    fn known_win(&self, form: &Canonical) -> Option<Lemma<W>> {
        let Position { maker, breaker, .. } = self.position;
        let filed = |form: &Canonical| self.table.win(form, (maker, breaker), &self.group);
        let mut spares = maker.cells().take(if maker.len() <= FEW_CELLS { FEW_CELLS } else { 0 });
        filed(form)
            .or_else(|| spares.find_map(|cell| filed(&self.group.canonical(maker.without(cell)))))
    }

    /// One move of each orbit with its cost, cheapest first. Cells in no live set are left out.
    fn moves(&self, form: &Canonical) -> Vec<(Budget, usize)> {
        let (position, stabiliser) = (&self.position, self.stabiliser(form));
        let is_least = |cell: usize| stabiliser.iter().all(|images| images[cell] >= cell);
        let useful = |&cell: &usize| position.weight(cell) > 0 && is_least(cell);
        let mut cells: Vec<_> = position.free.cells().filter(useful).collect();
        cells.sort_unstable_by_key(|&cell| (Reverse(position.weight(cell)), cell));
        let (mut quiet, mut forcing) = (0u32, 0u32);
        let mut cost = |cell| match position.threats_made_by(cell) {
            0 => {
                quiet += 1;
                2 + (quiet * quiet).ilog2()
            }
            1 => {
                forcing += 1;
                u32::from(self.depth < SHORT_LINE) + forcing.ilog2()
            }
            _ => 0,
        };
        let mut moves: Vec<_> = cells.into_iter().map(|cell| (cost(cell), cell)).collect();
        moves.sort_by_key(|&(cost, _)| cost);
        moves
    }

    /// Permutations that leave the position as it is.
    fn stabiliser(&self, form: &Canonical) -> Vec<&[usize]> {
        let (group, first) = (&self.group, form.frames[0]);
        let breaker = |frame| group.image(frame, self.position.breaker);
        let twins = form.frames[1..].iter().filter(|&&frame| breaker(frame) == breaker(first));
        twins.map(|&frame| group.permutation(group.compose(frame, group.inverse(first)))).collect()
    }

    fn try_moves(
        &mut self,
        moves: &[(Budget, usize)],
        budget: Budget,
    ) -> Result<Outcome<Lemma<W>>, Stop> {
        let mut least = ANY_BUDGET;
        for &(cost, cell) in moves {
            let Some(left) = budget.checked_sub(cost) else {
                return Ok(Outcome::Needs(least.min(cost)));
            };
            self.count_node()?;
            self.position.toggle_maker(cell);
            self.depth += 1;
            let outcome = self.breakers_turn(&self.position.sets_lacking(1, Some(cell)), left)?;
            self.depth -= 1;
            self.position.toggle_maker(cell);
            match outcome {
                Outcome::Needs(more) => least = least.min(more.saturating_add(cost)),
                Outcome::Won(children) => {
                    // A child that does not need the move is a shorter win.
                    let shorter = children.iter().find(|child| !child.need.has(cell)).copied();
                    let lemma = shorter.unwrap_or_else(|| self.lemmas.take(cell, &children));
                    return Ok(Outcome::Won(lemma));
                }
            }
        }
        Ok(Outcome::Needs(least))
    }

    /// Finds wins for Maker such that no one reply spoils them all. `threats` are the sets that
    /// lack one cell.
    fn breakers_turn(
        &mut self,
        threats: &[usize],
        budget: Budget,
    ) -> Result<Outcome<Vec<Lemma<W>>>, Stop> {
        if self.position.is_hopeless() {
            return Ok(Outcome::Needs(ANY_BUDGET));
        }
        let (mut spoilers, mut children) = (self.position.free, Vec::new());
        for &set in threats {
            spoilers = spoilers & self.position.set(set);
        }
        let weight = |position: &Position<W>, cell| (position.weight(cell), Reverse(cell));
        while let Some(reply) = spoilers.cells().max_by_key(|&cell| weight(&self.position, cell)) {
            self.position.toggle_breaker(reply);
            let outcome = self.makers_turn(budget)?;
            self.position.toggle_breaker(reply);
            match outcome {
                Outcome::Needs(more) => return Ok(Outcome::Needs(more)),
                Outcome::Won(child) => {
                    spoilers = spoilers & child.zone;
                    children.push(child);
                }
            }
        }
        children.extend(threats.iter().map(|&set| self.threat(set)));
        Ok(Outcome::Won(self.essential(children)))
    }

    /// Leaves out the children that the others make needless, those with large zones first.
    fn essential(&self, mut children: Vec<Lemma<W>>) -> Vec<Lemma<W>> {
        children.sort_by_key(|child| child.zone.len());
        for index in (0..children.len()).rev() {
            let others = children[..index].iter().chain(&children[index + 1..]);
            let spoilers = others.fold(self.position.free, |cells, other| cells & other.zone);
            if spoilers.is_empty() && children.len() > 1 {
                children.remove(index);
            }
        }
        children
    }

    fn count_node(&mut self) -> Result<(), Stop> {
        let bytes = (self.table.len() + self.lemmas.len()) * (size_of::<Lemma<W>>() + 128);
        if self.nodes == self.node_limit || bytes > MAX_BYTES {
            return Err(Stop::Limit);
        }
        if self.nodes.is_multiple_of(1024) {
            let line = || format!("searching for Maker's win: {} nodes", self.nodes);
            self.effort.report(line).map_err(Stop::Time)?;
        }
        self.nodes += 1;
        Ok(())
    }
}
