//! Graphs in layers above the ground.

use std::collections::BTreeMap;

use super::model::{Hackenbush, ROOT};
use super::play::Cut;
use super::strategy::Incidence;
use crate::present::{Figure, Paint, Point};

/// Larger graphs get no picture, and from a third of this on no names.
const MAX_EDGES: usize = 120;
const RADIUS: f64 = 0.17;

struct Layout<'g> {
    graph: &'g Hackenbush,
    /// Where each vertex that is connected to the root stands.
    places: Vec<Option<Point>>,
    /// The curve of each edge that is connected to the root.
    curves: BTreeMap<usize, Vec<Point>>,
    width: f64,
}

impl<'g> Layout<'g> {
    fn new(graph: &'g Hackenbush) -> Option<Self> {
        let layers = layers(Some(graph).filter(|graph| graph.edges.len() <= MAX_EDGES)?);
        let width = layers.iter().map(Vec::len).max()? as f64;
        let rise = (width / layers.len() as f64 * 0.8).max(1.0);
        let mut places = vec![None; graph.names.len()];
        for (height, layer) in layers.iter().enumerate() {
            for (index, &vertex) in layer.iter().enumerate() {
                let across = (index as f64 + 0.5) / layer.len() as f64 - 0.5;
                places[vertex] = Some((across * width, -(height as f64) * rise));
            }
        }
        let mut parallels: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
        for (edge, &[a, b]) in graph.edges.iter().enumerate() {
            parallels.entry([a.min(b), a.max(b)]).or_default().push(edge);
        }
        let mut curves = BTreeMap::new();
        for (ends, edges) in parallels {
            let [Some(from), Some(to)] = ends.map(|end| places[end]) else { continue };
            let count = edges.len();
            curves.extend((0..count).map(|index| (edges[index], curve(from, to, index, count))));
        }
        Some(Self { graph, places, curves, width })
    }

    /// The point of an edge that is clear of all that is `taken`, and then of the other edges.
    fn gap(&self, edge: usize, taken: &[Point]) -> usize {
        let others =
            || self.curves.iter().filter(|(other, _)| **other != edge).flat_map(|(_, curve)| curve);
        let merit = |&k: &usize| {
            let to = |other: &Point| distance(self.curves[&edge][k], *other);
            let clear = taken.iter().map(to).fold(2.5 * RADIUS, f64::min);
            4.0 * clear + others().map(to).fold(RADIUS, f64::min) - 0.002 * k.abs_diff(10) as f64
        };
        (1..20).max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(10)
    }

    fn ground(&self, figure: &mut Figure) {
        let reach = self.width.max(2.0) / 2.0;
        figure.line([(-reach, RADIUS), (reach, RADIUS)]).stroke(Paint::Faint, 4.0);
    }

    fn vertices(&self, figure: &mut Figure) {
        for (name, at) in self.graph.names.iter().zip(&self.places) {
            let Some((x, y)) = *at else { continue };
            let named = self.graph.edges.len() <= MAX_EDGES / 3;
            let radius = if named { RADIUS } else { RADIUS / 2.0 };
            figure.circle((x, y), radius).fill(Paint::Paper).stroke(Paint::Ink, 1.0);
            if named {
                let below = if name.chars().count() > 2 { 2.0 * RADIUS } else { 0.0 };
                figure.label((x, y + below), 1.3 * RADIUS, name);
            }
        }
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The two parts of a curve that leave room for a number at its point `gap`.
fn around(curve: &[Point], gap: usize) -> Vec<&[Point]> {
    let is_near = |point: &&Point| distance(**point, curve[gap]) < RADIUS;
    let before = curve[..gap].iter().rev().take_while(is_near).count();
    let after = curve[gap..].iter().take_while(is_near).count();
    vec![&curve[..gap - before], &curve[gap + after..]]
}

/// The vertices by their distance from the root.
fn layers(graph: &Hackenbush) -> Vec<Vec<usize>> {
    let (incidence, mut seen) = (Incidence::new(graph), vec![false; graph.names.len()]);
    seen[ROOT] = true;
    let next = |layer: &Vec<usize>| {
        let ends = layer.iter().flat_map(|&vertex| incidence.at(vertex)).map(|(_, end)| end);
        let fresh: Vec<_> = ends.filter(|&end| !std::mem::replace(&mut seen[end], true)).collect();
        (!fresh.is_empty()).then_some(fresh)
    };
    std::iter::successors(Some(vec![ROOT]), next).collect()
}

/// The `index`th of `count` parallel edges. One within a layer arches over what lies between.
fn curve((x, y): Point, to: Point, index: usize, count: usize) -> Vec<Point> {
    let (dx, dy) = (to.0 - x, to.1 - y);
    let length = dx.hypot(dy);
    let point = |t: f64| {
        let (swell, nth) = (4.0 * t * (1.0 - t), index as f64);
        if length == 0.0 {
            let (radius, angle) = (0.2 + 0.06 * nth, t * std::f64::consts::TAU);
            (x + radius * (1.0 - angle.cos()), y + radius * angle.sin())
        } else if dy == 0.0 {
            (x + t * dx, y - swell * (0.6 * (length - 1.0).max(0.0).sqrt() + 0.2 * nth))
        } else {
            let bend = swell * 0.3 * (nth - (count - 1) as f64 / 2.0) / length;
            (x + t * dx + bend * dy, y + t * dy - bend * dx)
        }
    };
    (0..=20).map(|step| point(f64::from(step) / 20.0)).collect()
}

pub(super) fn graph(graph: &Hackenbush, winning_move: Option<usize>) -> Option<Figure> {
    let layout = Layout::new(graph)?;
    let mut figure = Figure::new(match winning_move {
        Some(_) => "The graph on its root, with a winning cut in green.",
        None => "The graph on its root. Every cut loses.",
    });
    layout.ground(&mut figure);
    for (&edge, curve) in &layout.curves {
        let line = figure.line(curve.iter().copied());
        if Some(edge) == winning_move {
            line.stroke(Paint::Good, 4.0);
        }
    }
    layout.vertices(&mut figure);
    Some(figure)
}

pub(super) fn game(graph: &Hackenbush, cuts: &[Cut]) -> Option<Figure> {
    let layout = Layout::new(graph)?;
    let mut figure = Figure::new(
        "A game: the strategy's cuts are blue, the opponent's orange, and fallen edges grey.",
    );
    layout.ground(&mut figure);
    figure.step("Before the first cut");
    let mut taken: Vec<_> = layout.places.iter().flatten().copied().collect();
    for (number, cut) in (1..).zip(cuts) {
        let gap = layout.gap(cut.edge, &taken);
        let place = layout.curves[&cut.edge][gap];
        taken.push(place);
        for edge in &cut.fallen {
            let (paint, pixels) = match (*edge == cut.edge, cut.by_strategy) {
                (false, _) => (Paint::Faint, 1.0),
                (true, true) => (Paint::First, 3.0),
                (true, false) => (Paint::Second, 3.0),
            };
            let curve = &layout.curves[edge];
            figure.line(curve.iter().copied()).during(0..number);
            // A cut edge is drawn with a gap, in which the number of its move stands.
            let halves = if *edge == cut.edge { around(curve, gap) } else { vec![&curve[..]] };
            for half in halves {
                figure.line(half.iter().copied()).stroke(paint, pixels).since(number);
            }
        }
        let (player, edge) = (cut.player(), graph.describe(cut.edge));
        let told = format!("{number}. The {player} cuts {edge}: value {}", cut.value_left);
        let by = if cut.by_strategy { Paint::First } else { Paint::Second };
        figure.turn(by, told, [place], 1.1 * RADIUS);
    }
    for (number, place) in (1..).zip(taken.split_off(taken.len() - cuts.len())) {
        figure.circle(place, 0.85 * RADIUS).fill(Paint::Paper).since(number);
        figure.label(place, 1.3 * RADIUS, number).since(number);
    }
    layout.vertices(&mut figure);
    Some(figure)
}
