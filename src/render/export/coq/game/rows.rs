//! The positions that one strategy meets, and the potentials that Coq's rules ask for.

use std::collections::HashMap;

use crate::check::exact::{Rational, q};
use crate::check::kinds::game::check::Strategy;
use crate::check::kinds::game::model::{Objective, Player};
use crate::check::kinds::game::moves::{Move, Walker, name};
use crate::check::language::{Diagnostic, Value};

pub(super) struct Row {
    pub(super) position: Value,
    pub(super) player: Player,
    pub(super) is_goal: bool,
    /// What is paid if the play ends here.
    pub(super) last: Rational,
    pub(super) moves: Vec<Move>,
    /// The index among `moves` of the one that the certificate names, or 0.
    pub(super) choice: usize,
    pub(super) worth: Rational,
    /// The potential that bounds what is taken.
    taken: Option<Rational>,
    challenges: Vec<Challenge>,
}

/// A draw among moves. Its first outcome is the one that the certificate names.
struct Challenge {
    pays: Rational,
    takes: Rational,
    /// Each row with its probability.
    outcomes: Vec<(usize, Rational)>,
}

impl Challenge {
    fn expect(&self, amount: impl Fn(usize) -> Rational) -> Rational {
        self.outcomes.iter().map(|(row, probability)| amount(*row) * probability).sum()
    }
}

pub(super) struct Rows<'s> {
    /// The first is the start.
    pub(super) all: Vec<Row>,
    objective: Objective,
    holder: Player,
    strategy: &'s Strategy,
}

impl<'s> Rows<'s> {
    pub(super) fn walk(
        walker: &mut Walker,
        holder: Player,
        strategy: &'s Strategy,
    ) -> Result<Self, String> {
        let listed: HashMap<_, _> = strategy.positions.iter().map(|row| &*row.0).zip(0..).collect();
        let fault = |error: Diagnostic| format!("export to Coq needs every move: {error}");
        let mut positions = vec![walker.game.start.clone()];
        let (mut indices, mut all) = (HashMap::from([(positions[0].clone(), 0)]), Vec::new());
        while let Some(position) = positions.get(all.len()).cloned() {
            let number: usize =
                *listed.get(&*name(&position)).ok_or("a bug: a position has no row")?;
            let (line, menu) =
                (&strategy.positions[number], walker.menu(&position).map_err(fault)?);
            let (player, moves) = (menu.rule.player, walker.moves(&menu).map_err(fault)?);
            let choice = moves.iter().position(|step| Some(step.option + 1) == line.2).unwrap_or(0);
            let mut named_first = Vec::from_iter(&moves);
            named_first.rotate_left(choice);
            named_first.truncate(if player == holder { 1 } else { moves.len() });
            let mut index = |to: &Value| {
                *indices.entry(to.clone()).or_insert_with(|| {
                    positions.push(to.clone());
                    positions.len() - 1
                })
            };
            let draws = named_first.chunks(if player == Player::Chance { usize::MAX } else { 1 });
            let challenges = Vec::from_iter(draws.map(|draw| {
                let total: Rational = draw.iter().map(|step| &step.weight).sum();
                Challenge {
                    pays: draw.iter().map(|step| &step.pays * &step.weight / &total).sum(),
                    takes: draw.iter().map(|step| &step.takes * &step.weight / &total).sum(),
                    outcomes: draw
                        .iter()
                        .map(|step| (index(&step.to), &step.weight / &total))
                        .collect(),
                }
            }));
            let last = if moves.is_empty() { walker.last(&menu) } else { Ok(Rational::ZERO) };
            let worth = line.1.clone().map_or_else(|| walker.potential(&position), Ok);
            let (last, worth, is_goal) =
                (last.map_err(fault)?, worth.map_err(fault)?, menu.is_goal);
            let taken = strategy.takes.as_ref().map(|takes| takes[number].clone());
            all.push(Row {
                position,
                player,
                is_goal,
                last,
                moves,
                choice,
                worth,
                taken,
                challenges,
            });
        }
        Ok(Self { all, objective: walker.game.objective, holder, strategy })
    }

    /// The indices of the rows. Unless it is on a cycle, each comes after those that it leads to.
    pub(super) fn in_order(&self) -> Vec<usize> {
        let successors = |row: &Row| {
            row.challenges.iter().flat_map(|draw| &draw.outcomes).map(|(next, _)| *next).collect()
        };
        successors_first(self.all.iter().map(successors).collect())
    }

    /// The potentials of each row, and what Max gains in each move at a ratio that is less by 1.
    pub(super) fn potentials(&self) -> (Vec<Vec<Rational>>, Rational) {
        let progress = self.strategy.ratio.as_ref().filter(|_| self.holder == Player::Max);
        let (heights, gain) = progress.map(|ratio| self.progress(ratio)).unzip();
        let potentials = self.all.iter().enumerate().map(|(index, row)| {
            let cost = self.holder.cost(row.worth.clone());
            let mut potentials = match &heights {
                _ if self.objective == Objective::Reach => Vec::new(),
                Some(heights) => vec![cost.clone(), cost + &heights[index], Rational::ZERO],
                None => vec![cost],
            };
            potentials.extend(row.taken.clone());
            potentials
        });
        (potentials.collect(), gain.unwrap_or(Rational::ZERO))
    }

    /// A height for each row, and a positive gain: in each challenge, the slack and what is taken
    /// and the expected fall in height add up to at least the gain.
    ///
    /// A challenge is *idle* if it has no slack and takes nothing. The checker has seen that the
    /// first outcomes of those form no cycle, so the height can rise with the length of their
    /// longest path. It stays below the least that another challenge gains. With chance it rises
    /// ever more slowly, so that the fall by the first outcome outweighs any rise by the others.
    fn progress(&self, ratio: &Rational) -> (Vec<Rational>, Rational) {
        let gain = |row: &Row, draw: &Challenge| {
            let slack =
                &draw.pays - ratio * &draw.takes + draw.expect(|next| self.all[next].worth.clone());
            slack - &row.worth + &draw.takes
        };
        let idle = |row: &Row| {
            let draws = row.challenges.iter().filter(|draw| gain(row, draw).is_zero());
            Vec::from_iter(draws.map(|draw| draw.outcomes[0].0))
        };
        let (idle, mut depths) =
            (Vec::from_iter(self.all.iter().map(idle)), vec![0u32; self.all.len()]);
        for row in successors_first(idle.clone()) {
            depths[row] = idle[row].iter().map(|&next| depths[next] + 1).max().unwrap_or(0);
        }
        let all = self.all.iter().enumerate();
        let draws =
            all.flat_map(|(index, row)| row.challenges.iter().map(move |draw| (index, row, draw)));
        let gains = draws.clone().map(|(_, row, draw)| gain(row, draw));
        let ceiling = gains.filter(Rational::is_positive).min().unwrap_or(Rational::ONE);
        let rarest = draws.clone().map(|(.., draw)| &draw.outcomes[0].1).min();
        let deepest = i64::from(depths.iter().copied().max().unwrap_or(0));
        let height = |&depth: &u32| match rarest.filter(|&probability| *probability < Rational::ONE)
        {
            Some(probability) => &ceiling * (Rational::ONE - (probability * q(1, 2)).pow(depth)),
            None => &ceiling * q(depth.into(), deepest + 1),
        };
        let heights = Vec::from_iter(depths.iter().map(height));
        let with_fall = |(index, row, draw): (usize, _, &Challenge)| {
            gain(row, draw) + &heights[index] - draw.expect(|next| heights[next].clone())
        };
        let least = draws.map(with_fall).min().unwrap_or(Rational::ONE);
        (heights, least)
    }
}

/// All vertices, in the order in which a depth-first search leaves them.
fn successors_first(mut successors: Vec<Vec<usize>>) -> Vec<usize> {
    let (mut is_seen, mut order, mut path) =
        (vec![false; successors.len()], Vec::new(), Vec::new());
    let mut roots = 0..successors.len();
    loop {
        match path.last().map_or_else(|| roots.next(), |&last: &usize| successors[last].pop()) {
            Some(next) if is_seen[next] => {}
            Some(next) => {
                is_seen[next] = true;
                path.push(next);
            }
            None if path.is_empty() => return order,
            None => order.extend(path.pop()),
        }
    }
}
