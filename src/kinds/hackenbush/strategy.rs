//! A winning move in near-linear time, by following the proofs of the two principles.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::check::tree::Tree;
use super::model::{Hackenbush, ROOT};

/// The edges at each vertex, all in one array.
pub(super) struct Incidence<'g> {
    graph: &'g Hackenbush,
    starts: Vec<usize>,
    /// Each with its other end, in small words: a search of a large graph waits mostly for memory.
    edges: Vec<(u32, u32)>,
}

/// A position with a depth-first spanning tree, valued by the tree rule.
pub(super) struct Survey<'g> {
    pub(super) graph: &'g Hackenbush,
    /// The tree's edges: one for each vertex of `tree.order`.
    pub(super) edges: Vec<usize>,
    /// The other edges that stand. Each joins a vertex to itself or to an ancestor.
    pub(super) chords: Vec<Chord>,
    pub(super) tree: Tree,
}

pub(super) struct Chord {
    pub(super) edge: usize,
    /// The end that is further from the root.
    pub(super) outer: usize,
}

impl<'g> Incidence<'g> {
    pub(super) fn new(graph: &'g Hackenbush) -> Self {
        let mut starts = vec![0; graph.names.len() + 1];
        let ends = || {
            let edges = graph.edges.iter().enumerate().rev();
            edges.flat_map(|(edge, &[a, b])| {
                [(edge, a, b), (edge, b, a)].into_iter().skip(usize::from(a == b))
            })
        };
        ends().for_each(|(_, end, _)| starts[end] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut edges = vec![(0, 0); starts[graph.names.len()]];
        for (edge, end, other) in ends() {
            starts[end] -= 1;
            edges[starts[end]] = (edge as u32, other as u32);
        }
        Self { graph, starts, edges }
    }

    /// The edges at `vertex`, each with its other end.
    pub(super) fn at(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        let own = &self.edges[self.starts[vertex]..self.starts[vertex + 1]];
        own.iter().map(|&(edge, end)| (edge as usize, end as usize))
    }

    /// A depth-first tree of the edges that are `present`, and its chords.
    pub(super) fn search(&self, present: impl Fn(usize) -> bool) -> (Vec<usize>, Vec<Chord>) {
        let (mut edges, mut chords) = (Vec::new(), Vec::new());
        let mut fresh: Vec<_> = (0..self.graph.edges.len()).map(present).collect();
        let mut seen = vec![false; self.graph.names.len()];
        seen[ROOT] = true;
        let mut path = vec![(ROOT, self.at(ROOT))];
        while let Some((vertex, rest)) = path.last_mut() {
            match rest.find(|&(edge, _)| std::mem::take(&mut fresh[edge])) {
                None => drop(path.pop()),
                Some((edge, end)) if seen[end] => chords.push(Chord { edge, outer: *vertex }),
                Some((edge, end)) => {
                    seen[end] = true;
                    edges.push(edge);
                    path.push((end, self.at(end)));
                }
            }
        }
        (edges, chords)
    }

    pub(super) fn survey(&self, present: impl Fn(usize) -> bool) -> Survey<'g> {
        let (edges, chords) = self.search(&present);
        let tree = Tree::new(self.graph, &edges, present).expect("a search tree spans");
        Survey { graph: self.graph, edges, chords, tree }
    }
}

/// An edge of a cycle of bridgeless pieces. The xor of two neighbours' `offset`s is the value of
/// the piece between them.
struct Link {
    edge: usize,
    offset: usize,
}

impl Survey<'_> {
    pub(super) fn value(&self) -> usize {
        self.tree.values[ROOT]
    }

    /// The edges that stand, tree first.
    pub(super) fn standing(&self) -> impl Iterator<Item = usize> {
        self.edges.iter().copied().chain(self.chords.iter().map(|chord| chord.edge))
    }

    /// Each tree edge, after the vertex that it carries.
    pub(super) fn carriers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tree.order.iter().copied().zip(self.edges.iter().copied())
    }

    /// For each vertex, the lowest vertex of its block: its largest bridgeless part.
    pub(super) fn blocks(&self) -> Vec<usize> {
        let mut blocks: Vec<_> = (0..self.graph.names.len()).collect();
        for (child, parent) in self.tree.links().filter(|&(child, _)| self.tree.cyclic[child]) {
            blocks[child] = blocks[parent];
        }
        blocks
    }

    /// As in Nim, the block whose value must fall passes the task on to a branch that can do it.
    /// If none can, the value must fall by 1 and the block has an odd number of edges.
    pub(super) fn winning_move(&self) -> Option<usize> {
        let (tree, blocks) = (&self.tree, self.blocks());
        let (mut block, mut change) = (ROOT, Some(self.value()).filter(|&value| value != 0)?);
        // The branches of a block come after the block's own bridge, so one pass finds the way.
        for (child, edge) in self.carriers().filter(|&(child, _)| !tree.cyclic[child]) {
            let branch = tree.values[child] + 1;
            let on_block = tree.parents[child].is_some_and(|parent| blocks[parent] == block);
            if on_block && branch ^ change < branch {
                let Some(target) = (branch ^ change).checked_sub(1) else { return Some(edge) };
                (block, change) = (child, tree.values[child] ^ target);
            }
        }
        break_odd_cycle(self.odd_cycle(|vertex| blocks[vertex] == block)?)
    }

    /// An odd number of edges of one block that lie on exactly the same cycles, in order. They join
    /// bridgeless pieces into a ring. Each chord gets a random word, and a tree edge the xor of the
    /// words of the chords that pass over it: equal words then mark such edges, but for a chance of
    /// 2⁻¹²⁸ a pair, in which case the checker would refuse the move.
    fn odd_cycle(&self, in_block: impl Fn(usize) -> bool) -> Option<Vec<Link>> {
        let (tree, mut rng) = (&self.tree, ChaCha8Rng::seed_from_u64(0));
        let mut words = vec![0u128; self.graph.names.len()];
        let mut chords = Vec::new();
        for chord in self.chords.iter().filter(|chord| in_block(chord.outer)) {
            let word = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
            self.graph.edges[chord.edge].iter().for_each(|&end| words[end] ^= word);
            chords.push((word, chord));
        }
        tree.links().rev().for_each(|(child, parent)| words[parent] ^= words[child]);
        let all = words.iter().copied().chain(chords.iter().map(|(word, _)| *word));
        let mut all: Vec<_> = all.filter(|&word| word != 0).collect();
        all.sort_unstable();
        let word = all.chunk_by(u128::eq).find(|class| class.len() % 2 == 1)?[0];

        // The tree edges lie on one path from the root, and at most one chord closes it.
        let path = self.carriers().filter(|&(child, _)| words[child] == word).enumerate();
        let link = |(index, (child, edge)): (usize, (usize, usize))| Link {
            edge,
            offset: tree.values[child] ^ (index % 2),
        };
        let mut links: Vec<_> = path.map(link).collect();
        if let Some((_, chord)) = chords.iter().find(|(own, _)| *own == word) {
            let counted_outside = self.graph.edges[chord.edge][0] == chord.outer;
            let offset = ((links.len() + 1) % 2) ^ usize::from(counted_outside);
            links.push(Link { edge: chord.edge, offset });
        }
        Some(links)
    }
}

/// The edge of an odd cycle whose removal leaves the xor of the pieces' values.
///
/// After a cut, the parity of the value above an edge changes from one edge to the next unless the
/// piece between them is odd. That sorts the edges into two classes, and the value above an edge is
/// even exactly in the class of the cut. Halving all values shrinks the other class to nothing and
/// leaves the same question about a cycle of this class alone: so keep the one of odd size.
fn break_odd_cycle(mut links: Vec<Link>) -> Option<usize> {
    while links.len() > 1 {
        let mut classes = [Vec::new(), Vec::new()];
        for (index, Link { edge, offset }) in links.into_iter().enumerate() {
            classes[(index ^ offset) % 2].push(Link { edge, offset: offset / 2 });
        }
        links = classes.into_iter().find(|class| class.len() % 2 == 1)?;
    }
    links.first().map(|link| link.edge)
}
