//! Figures as SVG.

use maud::{Markup, PreEscaped, html};

use super::runs::printable;
use crate::present::{Figure, Geometry, Paint, Point, Shape};

/// The longer side of a picture and its margin, in pixels.
const SIDE: f64 = 480.0;
const MARGIN: f64 = 6.0;

/// Each paint's class, with its colour on a light page and on a dark one. Blue and orange stay
/// apart under the common forms of colour blindness.
#[rustfmt::skip]
const COLOURS: [(Paint, &str, &str, &str); 9] = [
    (Paint::Ink, "ink", "#1d2430", "#e3e7ee"),
    (Paint::Faint, "faint", "#c9ced6", "#465061"),
    (Paint::Paper, "paper", "#f7f6f2", "#1f2530"),
    (Paint::First, "first", "#2f6fc1", "#6ea8f0"),
    (Paint::Second, "second", "#d9730d", "#f0a24e"),
    (Paint::FirstTint, "first-tint", "#cfe0f6", "#27456b"),
    (Paint::SecondTint, "second-tint", "#fbe2c4", "#63441d"),
    (Paint::Good, "good", "#1f8a4c", "#58c486"),
    (Paint::Bad, "bad", "#c9302c", "#f27c76"),
];

/// The style sheet that pictures need.
pub(crate) fn style() -> String {
    let rules = |dark: bool| {
        let rule = |(_, name, day, night): &(Paint, &str, &str, &str)| {
            let colour = if dark { night } else { day };
            format!(".f-{name}{{fill:{colour}}}.s-{name}{{stroke:{colour}}}")
        };
        COLOURS.iter().map(rule).collect::<String>()
    };
    let shared = "svg{fill:none;stroke-linejoin:round;stroke-linecap:round}svg .off{display:none}\
        svg text{font-family:system-ui,sans-serif;text-anchor:middle;dominant-baseline:central}";
    format!("{shared}{}@media(prefers-color-scheme:dark){{{}}}", rules(false), rules(true))
}

/// A whole SVG file, which shows the last step.
pub(crate) fn file(figure: &Figure) -> String {
    picture(figure, true).into_string() + "\n"
}

/// A picture within a page. A shape that comes and goes says when in `data-from` and `data-to`.
pub(crate) fn inline(figure: &Figure) -> Markup {
    picture(figure, false)
}

fn picture(figure: &Figure, alone: bool) -> Markup {
    let last = figure.steps.len().checked_sub(1).unwrap_or(usize::MAX - 1);
    let frame = Frame::round(figure);
    let (width, height) = (short(frame.size.0), short(frame.size.1));
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img" {
            title { (printable(&figure.caption)) }
            @if alone { style { (PreEscaped(style())) } }
            @for shape in figure.shapes.iter().filter(|shape| !alone || shape.steps.contains(&last)) {
                @if alone || shape.steps == (0..usize::MAX) {
                    (frame.shape(shape)) "\n"
                } @else {
                    g.off[!shape.steps.contains(&last)] data-from=(shape.steps.start) data-to=[(shape.steps.end <= last).then_some(shape.steps.end)] { (frame.shape(shape)) }
                }
            }
        }
    }
}

/// From a figure's own units to pixels.
struct Frame {
    origin: Point,
    scale: f64,
    size: Point,
}

impl Frame {
    fn round(figure: &Figure) -> Self {
        let spread = |(x, y): Point, dx: f64, dy: f64| vec![(x - dx, y - dy), (x + dx, y + dy)];
        let extent = |shape: &Shape| match &shape.geometry {
            Geometry::Polygon(points) | Geometry::Line(points) => points.clone(),
            Geometry::Circle { centre, radius } => spread(*centre, *radius, *radius),
            Geometry::Label { at, size, text } => {
                spread(*at, 0.3 * size * text.chars().count() as f64, 0.6 * size)
            }
        };
        let points = || {
            figure.shapes.iter().flat_map(extent).filter(|(x, y)| x.is_finite() && y.is_finite())
        };
        let low = points().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
        let high = points().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or_default();
        let scale = SIDE / (high.0 - low.0).max(high.1 - low.1).max(1e-300);
        let size =
            ((high.0 - low.0) * scale + 2.0 * MARGIN, (high.1 - low.1) * scale + 2.0 * MARGIN);
        Self { origin: low, scale, size }
    }

    fn place(&self, (x, y): Point) -> (String, String) {
        let pixels = |offset: f64| short(offset * self.scale + MARGIN);
        (pixels(x - self.origin.0), pixels(y - self.origin.1))
    }

    fn shape(&self, shape: &Shape) -> Markup {
        let paints = [("f", shape.fill), ("s", shape.stroke.map(|(paint, _)| paint))];
        let class = |(role, paint): &(&str, Option<Paint>)| {
            COLOURS.iter().find(|c| Some(c.0) == *paint).map(|c| format!("{role}-{}", c.1))
        };
        let class = paints.iter().filter_map(class).collect::<Vec<_>>().join(" ");
        let width = shape.stroke.map(|(_, pixels)| short(pixels));
        let path = |points: &[Point]| {
            points
                .iter()
                .map(|&p| self.place(p))
                .map(|(x, y)| format!("{x},{y}"))
                .collect::<Vec<_>>()
                .join(" ")
        };
        html! {
            @match &shape.geometry {
                Geometry::Polygon(points) => polygon class=(class) stroke-width=[width] points=(path(points)) {},
                Geometry::Line(points) => polyline class=(class) stroke-width=[width] points=(path(points)) {},
                Geometry::Circle { centre, radius } => {
                    @let (x, y) = self.place(*centre);
                    circle class=(class) stroke-width=[width] cx=(x) cy=(y) r=(short(radius * self.scale)) {}
                },
                Geometry::Label { at, size, text } => {
                    @let (x, y) = self.place(*at);
                    text class=(class) x=(x) y=(y) font-size=(short(size * self.scale)) { (printable(text)) }
                },
            }
        }
    }
}

fn short(pixels: f64) -> String {
    ((pixels * 10.0).round() / 10.0).to_string()
}
