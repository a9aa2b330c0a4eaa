//! A strategy for the zone rule, on either board.

use super::Coq;
use crate::check::rules::zone::{Link, Node, Strategy};

pub(super) const ZONE: &str = include_str!("zone.v");

/// The nodes and the roots. `number` gives a symmetry its place in the certificate's list.
pub(super) fn strategy<C, G>(
    Strategy { nodes, roots }: &Strategy<C, G>,
    cell: impl Fn(&C) -> String,
    mut number: impl FnMut(&G) -> usize,
) -> [String; 2] {
    let mut links = |links: &[Link<G>]| {
        Coq.list(links.iter().map(|link| match link {
            Link::Plain(node) => format!("Plain {node}"),
            Link::Image(node, symmetry) => format!("Image {node} {}", number(symmetry)),
        }))
    };
    let nodes = Coq.column(nodes.iter().map(|node| match node {
        Node::Won { set } => format!("Won {}", Coq.list(set.iter().map(&cell))),
        Node::Move { take, then } => format!("Take {} {}", cell(take), links(then)),
    }));
    [nodes, links(roots)]
}
