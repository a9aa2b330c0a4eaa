//! Arcs of the circle and cells of the square, in the colours of their owners.

use std::f64::consts::TAU;

use super::check::cell;
use super::model::Colour;
use super::model::circle::Circle;
use crate::check::exact::plane::Point;
use crate::kinds::common::show::upright;
use crate::present::{self, Axis, Figure, Paint, approximate};

/// Longer games are drawn without a slider or numbers.
const MAX_STEPS: usize = 24;

fn paints(colour: Colour) -> (Paint, Paint) {
    match colour {
        Colour::Black => (Paint::First, Paint::FirstTint),
        Colour::White => (Paint::Second, Paint::SecondTint),
    }
}

/// Clockwise from the top.
fn polar(turns: f64, radius: f64) -> present::Point {
    let (sin, cos) = (turns * TAU).sin_cos();
    (radius * sin, -radius * cos)
}

fn band(from: f64, length: f64) -> Vec<present::Point> {
    let pieces = (length * 72.0).ceil().max(1.0) as u32;
    let rim = |radius| {
        (0..=pieces).map(move |i| polar(from + length * f64::from(i) / f64::from(pieces), radius))
    };
    rim(0.86).chain(rim(1.14).rev()).collect()
}

pub(super) fn circle(end: &Circle) -> Figure {
    let mut figure = Figure::new(
        "The circle, clockwise from 0 at the top. Black's sites and arcs are blue, White's orange.",
    );
    let stepwise = end.moves.len() <= MAX_STEPS;
    let mut circle = Circle::new(end.rounds);
    for (step, site) in end.moves.iter().enumerate() {
        circle.place(site.clone());
        let last = circle.mover().is_none();
        if stepwise {
            let (colour, share) = (Colour::BOTH[step % 2], circle.share(Colour::White));
            let told = format!("{}. {colour:?} plays {site}: White has {share}", step + 1);
            let place = polar(approximate(site), [1.22, 0.78][step % 2]);
            figure.turn(paints(colour).0, told, [place], 0.06);
        }
        for arc in circle.arcs().filter(|_| stepwise || last) {
            let (start, half) = (approximate(arc.start), approximate(&arc.length) / 2.0);
            for (from, colour) in [start, start + half].into_iter().zip(arc.ends) {
                let tint = paints(colour).1;
                let shape = figure.polygon(band(from, half)).fill(tint).stroke(tint, 0.5);
                if stepwise {
                    shape.during(step..step + 1);
                }
            }
        }
    }
    // Black's marks point outwards and White's inwards, so that close sites stay apart.
    for (step, site) in end.moves.iter().enumerate() {
        let (turns, outwards) = (approximate(site), [1.0, -1.0][step % 2]);
        let at = |reach: f64| polar(turns, 1.0 + outwards * reach);
        let (paint, from) = (paints(Colour::BOTH[step % 2]).0, if stepwise { step } else { 0 });
        figure.line([at(-0.14), at(0.22)]).stroke(paint, 2.0).since(from);
        figure.circle(at(0.22), 0.03).fill(paint).since(from);
        if stepwise {
            figure.label(at(0.37), 0.13, step + 1).since(step);
        }
    }
    figure
}

pub(super) fn square(sites: &[Vec<Point>; 2]) -> Figure {
    let mut figure =
        Figure::new("The unit square. Black's sites and cells are blue, White's orange.");
    let all =
        || Colour::BOTH.into_iter().flat_map(|c| sites[c as usize].iter().map(move |s| (c, s)));
    for (colour, site) in all() {
        let corners = cell(sites, site);
        figure.polygon(corners.iter().map(upright)).fill(paints(colour).1).stroke(Paint::Ink, 1.0);
    }
    let ends = |name, far| Axis::new(name, [(0.0, 0), (far, 1)]);
    figure.axes = Some([ends("x", 1.0), ends("y", -1.0)]);
    for (colour, site) in all() {
        figure.circle(upright(site), 0.012).fill(paints(colour).0);
    }
    figure
}
