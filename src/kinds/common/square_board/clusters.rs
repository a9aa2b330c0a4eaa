//! The geometry of clusters and cradles: how many moves still fit, and the side moves.

use std::fmt;

use super::board::{Board, Tile, between};
use super::frame::{Frame, Span, Spot};

/// The type of a component, as the board shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// One legal move covers all four points of the cluster.
    Intact,
    /// Any other cluster, by its capacity.
    Cluster(u32),
    /// The capacity, the legal side moves, and the side moves made.
    Cradle([u32; 3]),
}

impl Shape {
    /// The most moves that can still cover one of its points each.
    pub(super) fn capacity(self) -> u32 {
        match self {
            Self::Intact => 4,
            Self::Cluster(capacity) | Self::Cradle([capacity, ..]) => capacity,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Intact => f.write_str("intact"),
            Self::Cluster(n) => write!(f, "cluster[{n}]"),
            Self::Cradle([m, s, q]) => write!(f, "cradle[{m},{s},{q}]"),
        }
    }
}

/// The points of one 2 × 2 block of tiles, or of two that are neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Component {
    /// The top left tile.
    pub(super) low: Tile,
    pub(super) cradle: Option<Cradle>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cradle {
    /// The axis on which it is four points long.
    pub(super) along: usize,
    /// The move that meets yards of both its clusters.
    pub(super) central: usize,
}

/// The top left tiles of the blocks that a move with its corner in `tile` can change.
pub(super) fn blocks_near(tile: Tile) -> impl Iterator<Item = Tile> {
    let block = |shift: i32| tile.map(|i| (i + shift).div_euclid(2));
    between(block(-1), block(2)).map(|block| block.map(|i| 2 * i))
}

impl Component {
    pub(super) fn cluster(low: Tile) -> Self {
        Self { low, cradle: None }
    }

    /// The bottom right tile.
    pub(super) fn high(&self) -> Tile {
        let long = |axis| self.cradle.is_some_and(|cradle| cradle.along == axis);
        [0, 1].map(|axis| self.low[axis] + if long(axis) { 3 } else { 1 })
    }

    pub(super) fn frame<'b>(&self, board: &'b Board) -> Frame<'b> {
        Frame::new(board, self.low, self.high())
    }

    pub(super) fn shape(&self, board: &Board, frame: &Frame) -> Shape {
        if self.cradle.is_none() {
            return self.cluster_shape(frame);
        }
        let sides = self.side_moves(board, frame);
        let legal = sides.iter().filter(|&&spans| frame.moves(spans).next().is_some()).count();
        let within = |square: &Spot, spans: &[Span; 2]| {
            (0..2).all(|axis| (spans[axis][0]..=spans[axis][1]).contains(&square[axis]))
        };
        let made = sides.iter().filter(|spans| frame.squares.iter().any(|s| within(s, spans)));
        Shape::Cradle([self.capacity(frame), legal as u32, made.count() as u32])
    }

    pub(super) fn cluster_shape(&self, frame: &Frame) -> Shape {
        match frame.moves(frame.covering(self.low, self.high())).next() {
            Some(_) => Shape::Intact,
            None => Shape::Cluster(self.capacity(frame)),
        }
    }

    /// For each end of a cradle, the corners of the squares that cover its two outermost points
    /// and share part of an edge with the central move.
    pub(super) fn side_moves(&self, board: &Board, frame: &Frame) -> Vec<[Span; 2]> {
        let Some(Cradle { along, central }) = self.cradle else { return Vec::new() };
        let (centre, across) = (frame.spot(&board.squares[central]), 1 - along);
        let side = |(end, direction): (Tile, i32)| {
            let (mut low, mut high) = (self.low, self.high());
            (low[along], high[along]) = (end[along], end[along]);
            let mut spans = frame.covering(low, high);
            let mut narrow = |axis: usize, from: i32, to: i32| {
                spans[axis] = [spans[axis][0].max(from), spans[axis][1].min(to)];
            };
            let (beside, reach) =
                (centre[along] + direction * frame.unit[along], frame.unit[across] - 2);
            narrow(along, beside, beside);
            narrow(across, centre[across] - reach, centre[across] + reach);
            spans
        };
        [(self.low, -1), (self.high(), 1)].map(side).into()
    }

    /// The most disjoint legal squares that cover one of the points each.
    pub(super) fn capacity(&self, frame: &Frame) -> u32 {
        let along = self.cradle.map_or(0, |cradle| cradle.along);
        let columns = (self.low[along]..=self.high()[along]).map(|i| frame.point(along, i));
        let rows = [0, 1].map(|row| frame.point(1 - along, self.low[1 - along] + row));
        let points: Vec<_> = columns.flat_map(|x| rows.map(|y| [x, y])).collect();
        let mut packing = Packing { frame, along, points, placed: Vec::new(), best: 0 };
        packing.extend(0);
        packing.best as u32
    }
}

/// A search for the most squares on two rows of points. Here x runs along the rows.
///
/// Push each square of a packing toward small x as far as it still covers its point. It then rests
/// on that limit, on the border, on an earlier move, or on the square of an earlier column. Next
/// push it away from the other row, which brings it no nearer to any square of the packing. So
/// few places need trying.
struct Packing<'f> {
    frame: &'f Frame<'f>,
    along: usize,
    /// Column by column.
    points: Vec<[i32; 2]>,
    placed: Vec<Spot>,
    best: usize,
}

impl Packing<'_> {
    fn extend(&mut self, next: usize) {
        self.best = self.best.max(self.placed.len());
        if self.placed.len() + self.points.len() - next <= self.best {
            return;
        }
        let (frame, along, across) = (self.frame, self.along, 1 - self.along);
        let ([x, y], width, height) = (self.points[next], frame.unit[along], frame.unit[across]);
        let limit = (x - width + 1).max(0);
        let rests = frame.squares.iter().chain(&self.placed);
        let rests = rests.filter(|s| (y - 2 * height..y + height).contains(&s[across]));
        let rests = rests.map(|square| square[along] + width).filter(|&at| limit < at && at <= x);
        for at in [limit].into_iter().chain(rests).collect::<Vec<_>>() {
            let Some(span) = frame.legal(across, at, [y - height + 1, y]) else { continue };
            let mut spot = [at; 2];
            spot[across] = span[next % 2];
            if self.placed.iter().all(|&other| !frame.overlap(spot, other)) {
                self.placed.push(spot);
                self.extend(next + 1);
                self.placed.pop();
            }
        }
        self.extend(next + 1);
    }
}
