//! Makers for Breaker's strategy to play against, and the record of their games.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::model::Pluhar;
use super::plane::{Block, Plane, copies};
use crate::check::exact::Rational;
use crate::check::grid::Cell;
use crate::check::kinds::pluhar::check::LOCAL_BIAS;
use crate::check::kinds::positional::model::Player;
use crate::check::language::{Comparison, Diagnostic};
use crate::kinds::common::show::downwards;
use crate::play::{self, Arena, Dice, Fault, Game, Line, Mover, Opponent};
use crate::present::{Axis, Figure, Paint};

const OPPONENTS: [Opponent; 4] =
    [Opponent::Search, Opponent::Greedy, Opponent::Random, Opponent::Human];
/// The game never ends, so we stop after this many rounds, or after twice as many as the smallest
/// shape has cells.
const ROUNDS: usize = 150;
/// About the most visits to a cell of a copy in the games against one opponent, by default.
const USUAL_WORK: usize = 20_000_000;
/// The most cells in all the copies of a sub-board, for play.
const MAX_TOTAL: u128 = 50_000_000;
/// The sub-board that the `search` opponent tries to starve.
const TARGET: Block = (0, 0);

pub(super) fn play(model: &Pluhar, base: &Rational, arena: &mut Arena) -> Result<(), Diagnostic> {
    let opponents = arena.opponents(&OPPONENTS)?;
    arena.refuse_size("its board is infinite")?;
    let sizes = model.histogram();
    let total: u128 = sizes.iter().map(|(&n, &count)| u128::from(n) * u128::from(count)).sum();
    let rounds = ROUNDS.max(2 * sizes.keys().next().map_or(0, |&n| n as usize));
    let usual = (USUAL_WORK as u128 / total / rounds as u128).min(5) as u64;
    let games = arena.games(usual.max(arena.options.against.is_some().into()));
    if games == 0 {
        arena.record.headline = Some("too large to play by default; try `play --games 1`".into());
        return Ok(());
    } else if total > MAX_TOTAL {
        return Err(Diagnostic::new("the sub-boards of this model are too large to play on"));
    }
    let copies = copies(model);
    for opponent in opponents {
        let rounds = if opponent == Opponent::Human { usize::MAX } else { rounds };
        arena.exactly(opponent, games, |_, _| Match {
            plane: Plane::new(&copies, base, model.block()),
            rounds,
        });
    }
    Ok(())
}

struct Match<'f> {
    plane: Plane<'f>,
    rounds: usize,
}

impl Game for Match<'_> {
    type Move = Cell;
    const SCORE: &'static str = "longest gap";
    const MEASURE: &'static str = "greatest potential of a sub-board";
    const ENDLESS: bool = true;

    fn title(&self) -> String {
        "Breaker".into()
    }

    fn mover(&self) -> Option<Mover> {
        let made = self.plane.moves.len();
        let movers = [Mover::Opponent("Maker"), Mover::Strategy("Breaker")];
        (made / 2 < self.rounds).then_some(movers[made % 2])
    }

    fn strategy(&mut self, _: &mut Dice) -> Result<Cell, Fault> {
        self.plane.answer(self.plane.moves[self.plane.moves.len() - 1])
    }

    fn opponent(&mut self, who: Opponent, dice: &mut Dice) -> Cell {
        let plane = &self.plane;
        let starves = |cell| plane.scheduler.due(plane.block_of(cell)) != TARGET;
        let wish = match who {
            Opponent::Greedy => {
                weightiest(plane).and_then(|(b, _)| heavy(plane, b, |_| true, dice))
            }
            Opponent::Search => {
                heavy(plane, TARGET, starves, dice).or_else(|| heavy(plane, TARGET, |_| true, dice))
            }
            _ => None,
        };
        // Any free cell of the target sub-board, or of a square round it with room to spare.
        let side = (2 * plane.side).max((2 * plane.moves.len()).isqrt() as i32 + 1);
        let draws =
            std::iter::repeat_with(|| Cell(dice.random_range(0..side), dice.random_range(0..side)));
        wish.into_iter().chain(draws).find(|&cell| plane.is_free(cell)).unwrap_or_default()
    }

    fn make(&mut self, &cell: &Cell) -> Result<(), Fault> {
        self.plane.give(cell, Player::BOTH[self.plane.moves.len() % 2]);
        Ok(())
    }

    fn told(&self, cell: &Cell) -> String {
        format!("takes {cell}")
    }

    fn score(&self) -> Result<Rational, Fault> {
        Ok(self.plane.longest_gap.into())
    }

    fn promise(&self) -> Option<(Comparison, Rational)> {
        Some((Comparison::AtMost, LOCAL_BIAS.maker.into()))
    }

    /// What lies round Maker's latest cell.
    fn board(&self) -> String {
        let Plane { moves, side, .. } = &self.plane;
        let centre = moves.iter().step_by(2).next_back().copied().unwrap_or_default();
        let reach = Cell(1, 1) * (side + 2).min(12);
        downwards((centre - reach, centre + reach), |cell| {
            moves.iter().position(|&taken| taken == cell).map_or('.', |index| ['X', 'O'][index % 2])
        })
    }

    fn prompt(&self) -> String {
        "a cell for X, as x and y".into()
    }

    fn read(&self, line: &str) -> Result<Cell, String> {
        let cell = play::cell(&play::numbers(line)?)?;
        if self.plane.is_free(cell) { Ok(cell) } else { Err(format!("The cell {cell} is taken.")) }
    }

    fn measure(&self) -> Option<Rational> {
        Some(weightiest(&self.plane).map(|(_, potential)| potential).unwrap_or_default())
    }

    fn figures(&self, _: &[Line]) -> Vec<Figure> {
        let (plane, side) = (&self.plane, f64::from(self.plane.side));
        let mut figure = Figure::new("A game on the blocks: Maker is blue and Breaker orange.");
        for (x, y) in
            std::collections::BTreeSet::from_iter(plane.moves.iter().map(|&c| plane.block_of(c)))
        {
            let corner = (f64::from(x) * side, f64::from(y) * side);
            figure.rectangle(corner, side, side).fill(Paint::Paper).stroke(Paint::Faint, 1.0);
        }
        let (low, high) = Cell::corners(plane.moves.iter().copied());
        let axis = |name, from, to| Axis::new(name, (from..=to).map(|k| (f64::from(k) + 0.5, k)));
        figure.axes = Some([axis("x", low.0, high.0), axis("y", low.1, high.1)]);
        figure.step("The start");
        for (round, step) in plane.moves.chunks(2).zip(1..) {
            for (&Cell(x, y), paint) in round.iter().zip([Paint::First, Paint::Second]) {
                figure
                    .circle((f64::from(x) + 0.5, f64::from(y) + 0.5), 0.4)
                    .fill(paint)
                    .since(step);
            }
            let answer = round.get(1).map_or(String::new(), |cell| format!(", and Breaker {cell}"));
            let told = format!("Round {step}: Maker takes {}{answer}", round[0]);
            let places = round.iter().map(|&Cell(x, y)| (f64::from(x) + 0.5, f64::from(y) + 0.5));
            figure.turn([Paint::First, Paint::Second][round.len() - 1], told, places, 0.6);
        }
        vec![figure]
    }
}

/// The sub-board of greatest potential, among those that play has reached.
fn weightiest(plane: &Plane) -> Option<(Block, Rational)> {
    let boards = plane.boards.iter();
    let weighed = boards.map(|(&name, b)| (name, b.position.potential(Player::Maker, plane.base)));
    weighed.max_by(|a, b| a.1.cmp(&b.1))
}

/// One of the heaviest free cells of a sub-board that are `wanted`.
fn heavy(
    plane: &Plane,
    board: Block,
    wanted: impl Fn(Cell) -> bool,
    dice: &mut Dice,
) -> Option<Cell> {
    let position = &plane.boards.get(&board)?.position;
    let mut weights = position.rough_weights(&[Player::Maker], dice.random_range(1.1..3.0));
    for (weight, local) in weights.iter_mut().zip(0..) {
        if position.is_free(local) && !wanted(plane.cell_of(board, local)) {
            *weight = -1.0;
        }
    }
    position.near_heaviest(&weights).choose(dice).map(|&at| plane.cell_of(board, at))
}
