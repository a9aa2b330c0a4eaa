//! The length of a small game.
//!
//! The certificate knows a position only as a sum of parts, each up to symmetry. Coq is given the
//! whole boards instead, so that its proof needs neither sums nor symmetries.

use std::collections::HashMap;

use super::{Coq, Development, EXACT, Exported, STRATEGY, by_rule, define_rows};
use crate::check::kinds::small_game::SmallGame;
use crate::check::kinds::small_game::check::{Strategy, Witness};
use crate::check::kinds::small_game::model::position::active_count;
use crate::check::kinds::small_game::model::{Board, Cells, Player, Rules};

/// The most boards of one strategy.
const MAX_ROWS: usize = 200_000;

pub(super) fn lengths(game: &SmallGame, witness: &Witness) -> Exported {
    let Board { width, height, .. } = game.board;
    let mut model = vec![
        include_str!("small_game.v").to_owned(),
        Coq.define("width : nat", &width.to_string()),
        Coq.define("height : nat", &height.to_string()),
    ];
    let blocks = include_str!("blocks_game.v").to_owned();
    model.extend(match game.rules {
        Rules::Kayles => [blocks, include_str!("kayles_game.v").to_owned()],
        Rules::Hybrid => [blocks, include_str!("hybrid_game.v").to_owned()],
        Rules::Grid(steps) => {
            [Coq.define("steps : nat", &steps.to_string()), include_str!("grid_game.v").to_owned()]
        }
    });
    let start = "let all := cells_where width height (fun _ _ => true) in Board all all";
    model.push(Coq.define("start", start));
    let rules = vec![EXACT, STRATEGY, include_str!("counting.v"), include_str!("lengths.v")];
    let mut file = Development { model, rules, ..Development::default() };
    for (player, who, other, bound) in [
        (Player::Constructor, "Constructor", Player::Destructor, "least"),
        (Player::Destructor, "Destructor", Player::Constructor, "most"),
    ] {
        let (name, [first, second]) = (player.name(), [player, other].map(|p| witness.value(p)));
        let mut boards = Boards::new(game, witness, player);
        boards.holder_to_move(game.board.start, first)?;
        boards.opponent_to_move(game.board.start, second)?;
        let rows = format!("{name}_rows");
        let typed = format!("{rows} : list Lengths.row");
        file.certificate.push(define_rows(&typed, &boards.rows, |rows| Coq.list(rows)));
        file.theorems.push(by_rule(
            &format!("{name}_secures"),
            format!(
                "In {}, the {name} can make sure of at {bound} {first} moves if he starts, and \
                 of at {bound} {second} if he does not.",
                game.name()
            ),
            format!(
                "secures moves {who} {who} start {first} /\\\n  \
                 secures moves {who} (other {who}) start {second}"
            ),
            &format!(
                "Lengths.secured moves {} {} {who} {rows} start {first} {second}",
                boards.most,
                width * height
            ),
        ));
    }
    Ok(file)
}

/// The rows of one player's strategy, each after those that it rests on.
struct Boards<'g> {
    game: &'g SmallGame,
    player: Player,
    strategy: Strategy<'g>,
    /// The most active cells that a move covers.
    most: i64,
    claims: HashMap<Cells, i64>,
    rows: Vec<String>,
}

impl<'g> Boards<'g> {
    fn new(game: &'g SmallGame, witness: &Witness, player: Player) -> Self {
        let (board, table) = (&game.board, witness.table(player));
        let mut strategy = Strategy::new(board, player);
        let read = |(text, claim): &(String, u8)| Some((board.parse(text)?, i64::from(*claim)));
        strategy.claims.extend(table.iter().filter_map(read));
        let most = board.moves.iter().map(|step| active_count(step.clears)).fold(1, i64::max);
        Self { game, player, strategy, most, claims: HashMap::new(), rows: Vec::new() }
    }

    fn options(&self, cells: Cells) -> Vec<Cells> {
        let legal = self.game.board.moves.iter().filter(|step| step.is_legal(cells));
        legal.map(|step| cells & !step.clears).collect()
    }

    fn counts(&self, cells: Cells, target: i64) -> bool {
        self.player.accepts(self.game.board.counting_bound(&[cells], self.player), target)
    }

    fn is_known(&self, cells: Cells, target: i64) -> bool {
        self.counts(cells, target)
            || self.claims.get(&cells).is_some_and(|&claim| self.player.accepts(claim, target))
    }

    fn opponent_to_move(&mut self, cells: Cells, target: i64) -> Result<(), String> {
        if self.is_known(cells, target) {
            return Ok(());
        }
        self.options(cells)
            .into_iter()
            .try_for_each(|next| self.holder_to_move(next, target - 1))?;
        if self.rows.len() == MAX_ROWS {
            return Err(format!(
                "export to Coq is not supported for a strategy that meets over {MAX_ROWS} boards"
            ));
        }
        let unobstructed = if self.game.rules == Rules::Hybrid { cells >> 64 } else { cells };
        self.rows.push(format!("Row {:#x} {unobstructed:#x} {target}", cells as u64));
        self.claims.insert(cells, target);
        Ok(())
    }

    fn holder_to_move(&mut self, cells: Cells, target: i64) -> Result<(), String> {
        let mut options = self.options(cells);
        if self.counts(cells, target) || options.iter().any(|&next| self.is_known(next, target - 1))
        {
            return Ok(());
        }
        let sign = if self.player == Player::Constructor { -1 } else { 1 };
        options.sort_by_key(|&next| sign * active_count(next));
        let promise = |next| self.strategy.promise(&self.game.board.split(next));
        let answer =
            options.into_iter().find(|&next| self.player.accepts(promise(next), target - 1));
        self.opponent_to_move(
            answer.ok_or("a bug: the verified strategy has no answer")?,
            target - 1,
        )
    }
}
