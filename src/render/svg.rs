//! Figures as SVG.

use maud::{Markup, PreEscaped, html};

use super::runs::printable;
use crate::present::{Axis, Figure, Geometry, Paint, Point, Shape};

/// The longer side of a picture and its margin, in pixels.
const SIDE: f64 = 480.0;
const MARGIN: f64 = 6.0;
/// The height of the letters on an axis, in the same pixels.
const TICK: f64 = 19.0;
/// A page lets a picture shrink only until its smallest letters are this high.
const LEGIBLE: f64 = 11.0;

/// Each paint's class, with its colour on a light page and on a dark one. Blue and orange stay
/// apart under the common forms of colour blindness.
#[rustfmt::skip]
const COLOURS: [(Paint, &str, &str, &str); 10] = [
    (Paint::Ink, "ink", "#1d2430", "#e3e7ee"),
    (Paint::Faint, "faint", "#c9ced6", "#465061"),
    (Paint::Paper, "paper", "#f7f6f2", "#1f2530"),
    (Paint::First, "first", "#2f6fc1", "#6ea8f0"),
    (Paint::Second, "second", "#d9730d", "#f0a24e"),
    (Paint::FirstTint, "first-tint", "#cfe0f6", "#27456b"),
    (Paint::SecondTint, "second-tint", "#fbe2c4", "#63441d"),
    (Paint::Good, "good", "#1f8a4c", "#58c486"),
    (Paint::Bad, "bad", "#c9302c", "#f27c76"),
    (Paint::Mark, "mark", "#1d2430", "#ffffff"),
];

/// The style sheet that pictures need.
pub(crate) fn style() -> String {
    let rules = |dark: bool| {
        let rule = |(_, name, day, night): &(Paint, &str, &str, &str)| {
            let colour = if dark { night } else { day };
            format!(
                ".f-{name}{{fill:{colour}}}.s-{name}{{stroke:{colour}}}output.{name}{{--paint:{colour}}}"
            )
        };
        COLOURS.iter().map(rule).collect::<String>()
    };
    let shared = "svg{fill:none;stroke-linejoin:round;stroke-linecap:round}svg .off{display:none}\
        svg text{font-family:system-ui,sans-serif;text-anchor:middle;dominant-baseline:central}\
        svg .end{text-anchor:end}";
    format!(
        "{shared}{}@media screen and (prefers-color-scheme:dark){{{}}}",
        rules(false),
        rules(true)
    )
}

/// The name of a paint in the style sheet.
pub(crate) fn class(paint: Paint) -> &'static str {
    COLOURS.iter().find(|colour| colour.0 == paint).map_or("", |colour| colour.1)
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
    let least = (!alone).then(|| frame.least_width(figure)).flatten();
    let mut shapes: Vec<_> = figure.shapes.iter().collect();
    shapes.sort_by_key(|shape| matches!(shape.stroke, Some((Paint::Mark, _))));
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img"
            style=[least.map(|width| format!("min-width:{width}px;min-height:{}px", short(width * frame.size.1 / frame.size.0)))] {
            title { (printable(&figure.caption)) }
            @if alone { style { (PreEscaped(style())) } }
            @if let Some(axes) = &figure.axes { (frame.axes(axes)) }
            @for shape in shapes.into_iter().filter(|shape| !alone || shape.steps.contains(&last)) {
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
    /// Where the shapes begin and end, in pixels.
    corners: [Point; 2],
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
        let (mut left, mut below, mut beyond) = (MARGIN, MARGIN, MARGIN);
        if let Some([across, upright]) = &figure.axes {
            left += 1.7 * TICK + upright.widest();
            below += 2.5 * TICK;
            beyond = beyond.max(across.widest() / 2.0).max(0.6 * TICK);
        }
        let end = (left + (high.0 - low.0) * scale, beyond + (high.1 - low.1) * scale);
        let size = (end.0 + beyond, end.1 + below);
        Self { origin: low, scale, size, corners: [(left, beyond), end] }
    }

    /// The width at which the smallest letters are just legible, if there are any.
    fn least_width(&self, figure: &Figure) -> Option<f64> {
        let letters = figure.shapes.iter().filter_map(|shape| match shape.geometry {
            Geometry::Label { size, .. } => Some(size * self.scale),
            _ => None,
        });
        let smallest = letters.chain(figure.axes.as_ref().map(|_| TICK)).reduce(f64::min)?;
        Some((self.size.0 * LEGIBLE / smallest).ceil().min(4.0 * SIDE))
    }

    fn pixels(&self, (x, y): Point) -> Point {
        let start = self.corners[0];
        ((x - self.origin.0) * self.scale + start.0, (y - self.origin.1) * self.scale + start.1)
    }

    fn place(&self, point: Point) -> (String, String) {
        let (x, y) = self.pixels(point);
        (short(x), short(y))
    }

    fn axes(&self, [across, upright]: &[Axis; 2]) -> Markup {
        let [(left, top), (right, bottom)] = self.corners;
        let turn = format!("rotate(-90 {} {})", short(0.7 * TICK), short((top + bottom) / 2.0));
        let turn = (upright.name.chars().count() > 1).then_some(turn);
        html! { g.f-ink.axes font-size=(TICK) {
            @for (at, tick) in across.spaced((across.widest() + 0.4 * TICK) / self.scale) {
                text x=(self.place((*at, 0.0)).0) y=(short(bottom + 0.9 * TICK)) { (printable(tick)) }
            }
            @for (at, tick) in upright.spaced(1.1 * TICK / self.scale) {
                text.end x=(short(left - 0.4 * TICK)) y=(self.place((0.0, *at)).1) { (printable(tick)) }
            }
            text x=(short((left + right) / 2.0)) y=(short(bottom + 2.1 * TICK)) { (printable(&across.name)) }
            text x=(short(0.7 * TICK)) y=(short((top + bottom) / 2.0)) transform=[turn] { (printable(&upright.name)) }
        } }
    }

    fn shape(&self, shape: &Shape) -> Markup {
        let paints = [("f", shape.fill), ("s", shape.stroke.map(|(paint, _)| paint))];
        let class =
            |(role, paint): &(&str, Option<Paint>)| Some(format!("{role}-{}", class((*paint)?)));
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

impl Axis {
    /// The width of its longest tick, in pixels.
    fn widest(&self) -> f64 {
        0.62 * TICK
            * self.ticks.iter().map(|(_, tick)| tick.chars().count()).max().unwrap_or(0) as f64
    }

    /// Every n-th tick, for the least n that keeps them `room` apart.
    fn spaced(&self, room: f64) -> impl Iterator<Item = &(f64, String)> {
        let gaps = self.ticks.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs());
        let every = (room / gaps.fold(f64::MAX, f64::min)).ceil();
        self.ticks.iter().step_by((every as usize).max(1))
    }
}

fn short(pixels: f64) -> String {
    ((pixels * 10.0).round() / 10.0).to_string()
}
