//! Grouping clusters into cradles, once the last intact one is gone (Claim 6 of the thesis).

use std::collections::BTreeSet;

use super::board::{Board, Tile, between};
use super::clusters::{Component, Cradle};

/// The components that one move of the constructor is held to have made of intact clusters.
pub(super) type Group = Vec<Component>;

/// The blocks whose yards a move meets, by their top left tiles.
fn blocks_under(board: &Board, index: usize) -> Vec<Tile> {
    let [low, high] = board.yards_under(&board.squares[index]).map(|tile| tile.map(|i| i / 2));
    between(low, high).map(|block| block.map(|i| 2 * i)).collect()
}

/// Pairs off the neighbours among the blocks that the move `central` has taken.
fn paired(mut blocks: Vec<Tile>, central: usize) -> Group {
    let mut group = Vec::new();
    for along in 0..2 {
        for low in blocks.clone() {
            let mut next = low;
            next[along] += 2;
            if blocks.contains(&low) && blocks.contains(&next) {
                blocks.retain(|&block| block != low && block != next);
                group.push(Component { low, cradle: Some(Cradle { along, central }) });
            }
        }
    }
    group.extend(blocks.into_iter().map(Component::cluster));
    group
}

/// Shares out the `free` blocks, which are those that the destructor did not cover whole.
///
/// The constructor's moves that meet yards of several blocks go first, from the top down, and each
/// takes those that are still free. His other moves follow.
pub(super) fn groups(board: &Board, mut free: BTreeSet<Tile>) -> Vec<Group> {
    let own = (0..board.squares.len()).filter(|&index| board.by_constructor(index));
    let mut moves: Vec<_> = own.map(|index| (index, blocks_under(board, index))).collect();
    moves.sort_by_key(|(index, blocks)| {
        let [x, y] = &board.squares[*index];
        (blocks.len() == 1, y, x)
    });
    let take = |(index, mut blocks): (usize, Vec<Tile>)| {
        blocks.retain(|block| free.remove(block));
        paired(blocks, index)
    };
    moves.into_iter().map(take).filter(|group| !group.is_empty()).collect()
}
