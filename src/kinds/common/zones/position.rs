//! A position, with the weights that order its moves kept up to date.

use super::Game;
use super::bits::Bits;

/// A potential of 1, in fixed point. Terms are rounded up.
const ONE: u64 = 1 << 32;
/// A cell's score is the sum of 3^(−u) over its live sets, in the bits below this one, and from
/// here up the number of those sets that lack two cells.
const PAIR: u64 = 1 << 48;
/// What a cell of Breaker's adds to the number of cells that a set lacks.
const DEAD: u32 = 1 << 16;

pub(super) struct Position<'g, const W: usize> {
    sets: &'g [Vec<usize>],
    sets_through: Vec<Vec<usize>>,
    pub(super) maker: Bits<W>,
    pub(super) breaker: Bits<W>,
    pub(super) free: Bits<W>,
    lacking: Vec<u32>,
    /// Sums wrap, so that one addition can also take a term away.
    scores: Vec<u64>,
    potential: u64,
    /// What a set adds to its cells' scores and to the potential, by the number that it lacks.
    terms: Vec<(u64, u64)>,
}

impl<'g, const W: usize> Position<'g, W> {
    pub(super) fn of(game: &Game<'g>) -> Self {
        let score = |u: u32| 3u64.pow(18u32.saturating_sub(u)) + if u == 2 { PAIR } else { 0 };
        let terms = (0..=game.cells as u32).map(|u| (score(u), ONE >> u.min(32))).collect();
        let mut position = Self {
            sets: game.sets,
            sets_through: vec![Vec::new(); game.cells],
            maker: Bits::NONE,
            breaker: Bits::NONE,
            free: (0..game.cells).collect(),
            lacking: game.sets.iter().map(|set| set.len() as u32).collect(),
            scores: vec![0; game.cells],
            potential: 0,
            terms,
        };
        for (index, set) in game.sets.iter().enumerate() {
            let (score, potential) = position.terms[set.len()];
            position.potential += potential;
            for &cell in set {
                position.sets_through[cell].push(index);
                position.scores[cell] = position.scores[cell].wrapping_add(score);
            }
        }
        game.start.maker.iter().for_each(|&cell| position.toggle_maker(cell));
        game.start.breaker.iter().for_each(|&cell| position.toggle_breaker(cell));
        position
    }

    /// Gives Maker a free cell, or takes it back.
    pub(super) fn toggle_maker(&mut self, cell: usize) {
        self.maker.flip(cell);
        self.toggle(cell, -1);
    }

    pub(super) fn toggle_breaker(&mut self, cell: usize) {
        self.breaker.flip(cell);
        self.toggle(cell, DEAD as i32);
    }

    fn toggle(&mut self, cell: usize, change: i32) {
        let change = if self.free.has(cell) { change } else { -change };
        self.free.flip(cell);
        let term = |lacking: u32| self.terms.get(lacking as usize).copied().unwrap_or((0, 0));
        for &set in &self.sets_through[cell] {
            let before = term(self.lacking[set]);
            self.lacking[set] = self.lacking[set].wrapping_add_signed(change);
            let after = term(self.lacking[set]);
            if before != after {
                self.potential = self.potential + after.1 - before.1;
                let gain = after.0.wrapping_sub(before.0);
                for &other in &self.sets[set] {
                    self.scores[other] = self.scores[other].wrapping_add(gain);
                }
            }
        }
    }

    /// Zero for a cell in no live set.
    pub(super) fn weight(&self, cell: usize) -> u64 {
        self.scores[cell] % PAIR
    }

    /// How many sets would lack one cell if Maker took the free `cell`.
    pub(super) fn threats_made_by(&self, cell: usize) -> u64 {
        self.scores[cell] / PAIR
    }

    /// Whether Breaker, to move, wins by the Erdős–Selfridge criterion.
    pub(super) fn is_hopeless(&self) -> bool {
        self.potential < ONE
    }

    /// The live sets that lack `count` cells: those through `cell`, or all of them.
    pub(super) fn sets_lacking(&self, count: u32, cell: Option<usize>) -> Vec<usize> {
        let lacks = |set: &usize| self.lacking[*set] == count;
        match cell {
            Some(cell) => self.sets_through[cell].iter().copied().filter(lacks).collect(),
            None => (0..self.sets.len()).filter(lacks).collect(),
        }
    }

    pub(super) fn set(&self, set: usize) -> Bits<W> {
        self.sets[set].iter().copied().collect()
    }
}
