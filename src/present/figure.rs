//! Pictures, as shapes with colours named by their role. Floats are fine here: nothing is decided.

use std::ops::Range;

/// x runs to the right and y downwards, in any unit. The renderer fits the picture to its shapes.
pub(crate) type Point = (f64, f64);

/// The renderer chooses the colours, for light pages and dark ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    /// Text and strong lines.
    Ink,
    /// Grid lines and things of no interest.
    Faint,
    /// The background of a board.
    Paper,
    /// The first player: blue.
    First,
    /// The second player: orange.
    Second,
    /// Pale tints of the two, for areas that text stands on.
    FirstTint,
    SecondTint,
    /// Something tight or chosen: green.
    Good,
    /// Something that fails: red.
    Bad,
    /// The ring round the last move, which lies on top of all else.
    Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    Circle {
        centre: Point,
        radius: f64,
    },
    /// Centred on `at`, with letters `size` high.
    Label {
        at: Point,
        size: f64,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub(crate) geometry: Geometry,
    pub(crate) fill: Option<Paint>,
    /// With a width in screen pixels.
    pub(crate) stroke: Option<(Paint, f64)>,
    /// The steps of the slider at which it shows.
    pub(crate) steps: Range<usize>,
}

impl Shape {
    pub(crate) fn fill(&mut self, paint: Paint) -> &mut Self {
        self.fill = Some(paint);
        self
    }

    pub(crate) fn stroke(&mut self, paint: Paint, pixels: f64) -> &mut Self {
        self.stroke = Some((paint, pixels));
        self
    }

    pub(crate) fn during(&mut self, steps: Range<usize>) -> &mut Self {
        self.steps = steps;
        self
    }

    pub(crate) fn since(&mut self, step: usize) -> &mut Self {
        self.during(step..usize::MAX)
    }
}

/// Later shapes lie on top of earlier ones. It is shown about 480 pixels wide or high.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Figure {
    /// Says what is shown, and what the colours mean.
    pub(crate) caption: String,
    pub(crate) shapes: Vec<Shape>,
    /// The steps of a game. Where one cannot go through them, the last is shown.
    pub(crate) steps: Vec<Step>,
    /// Below the picture, and to its left.
    pub(crate) axes: Option<[Axis; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    /// Says who has moved, and how.
    pub(crate) text: String,
    /// The colour of that player.
    pub(crate) by: Option<Paint>,
}

/// The renderer chooses the size of its letters, and leaves out ticks that would collide.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) ticks: Vec<(f64, String)>,
}

impl Axis {
    pub(crate) fn new(name: &str, ticks: impl IntoIterator<Item = (f64, impl ToString)>) -> Self {
        let ticks = ticks.into_iter().map(|(at, text)| (at, text.to_string())).collect();
        Self { name: name.into(), ticks }
    }

    /// For unit cells from the origin on.
    pub(crate) fn cells(name: &str, labels: impl IntoIterator<Item: ToString>) -> Self {
        Self::new(name, (0..).map(|k| f64::from(k) + 0.5).zip(labels))
    }
}

impl Figure {
    pub(crate) fn new(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..Self::default() }
    }

    fn add(&mut self, geometry: Geometry) -> &mut Shape {
        self.shapes.push(Shape { geometry, fill: None, stroke: None, steps: 0..usize::MAX });
        self.shapes.last_mut().expect("one was just added")
    }

    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Point>) -> &mut Shape {
        self.add(Geometry::Polygon(corners.into_iter().collect()))
    }

    pub(crate) fn rectangle(&mut self, (x, y): Point, width: f64, height: f64) -> &mut Shape {
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Shape {
        self.add(Geometry::Line(points.into_iter().collect())).stroke(Paint::Ink, 1.5)
    }

    pub(crate) fn circle(&mut self, centre: Point, radius: f64) -> &mut Shape {
        self.add(Geometry::Circle { centre, radius })
    }

    pub(crate) fn label(&mut self, at: Point, size: f64, text: impl ToString) -> &mut Shape {
        self.add(Geometry::Label { at, size, text: text.to_string() }).fill(Paint::Ink)
    }

    /// Adds a step that is nobody's move, such as the start.
    pub(crate) fn step(&mut self, text: impl Into<String>) {
        self.steps.push(Step { text: text.into(), by: None });
    }

    /// Adds a step that is a move, and rings each of its `places` while it is the last one.
    pub(crate) fn turn(
        &mut self,
        by: Paint,
        text: String,
        places: impl IntoIterator<Item = Point>,
        radius: f64,
    ) {
        let step = self.steps.len();
        self.steps.push(Step { text, by: Some(by) });
        for place in places {
            self.circle(place, radius).stroke(Paint::Mark, 3.0).during(step..step + 1);
        }
    }

    /// A board of unit cells, with its corner at the origin.
    pub(crate) fn grid(&mut self, columns: usize, rows: usize) {
        let (width, height) = (columns as f64, rows as f64);
        self.rectangle((0.0, 0.0), width, height).fill(Paint::Paper);
        let upright = (0..=columns).map(|x| [(x as f64, 0.0), (x as f64, height)]);
        for ends in upright.chain((0..=rows).map(|y| [(0.0, y as f64), (width, y as f64)])) {
            self.line(ends).stroke(Paint::Faint, 1.0);
        }
    }

    /// A line chart of each series against 0, 1, 2, ….
    pub(crate) fn chart(
        caption: impl Into<String>,
        axes: [&str; 2],
        series: &[(Paint, Vec<f64>)],
    ) -> Self {
        let numbered = |values: &[f64]| (0..).map(f64::from).zip(values.iter().copied()).collect();
        let series: Vec<_> =
            series.iter().map(|(paint, values)| (*paint, numbered(values))).collect();
        Self::plot(caption, axes, &series)
    }

    /// A line through the points of each series, with the axes named and numbered.
    pub(crate) fn plot(
        caption: impl Into<String>,
        axes: [&str; 2],
        series: &[(Paint, Vec<Point>)],
    ) -> Self {
        let span = |of: fn(&Point) -> f64, start: f64| {
            let values = || series.iter().flat_map(|(_, points)| points.iter().map(of));
            let low = values().fold(start, f64::min);
            (low, values().reduce(f64::max).filter(|&high| high > low).unwrap_or(low + 1.0))
        };
        let ((left, right), (low, high)) = (span(|p| p.0, f64::MAX), span(|p| p.1, 0.0));
        let place = |(x, y): &Point| {
            (100.0 * (x - left) / (right - left), 55.0 * (high - y) / (high - low))
        };
        let short =
            |y: f64| format!("{y:.3}").trim_end_matches('0').trim_end_matches('.').to_owned();
        let mut figure = Self::new(caption);
        figure.line([(0.0, 0.0), (0.0, 55.0), (100.0, 55.0)]).stroke(Paint::Ink, 1.0);
        // Ticks stand between the ends only if they are a whole number apart.
        let axis = |name, [from, to]: [f64; 2], [start, end]: [f64; 2]| {
            let parts =
                (2..=5).rev().find(|&n| ((to - from) / f64::from(n)).fract() == 0.0).unwrap_or(1);
            let shares = (0..=parts).map(|k| f64::from(k) / f64::from(parts));
            Axis::new(
                name,
                shares.map(|t| (start + t * (end - start), short(from + t * (to - from)))),
            )
        };
        figure.axes = Some([
            axis(axes[0], [left, right], [0.0, 100.0]),
            axis(axes[1], [low, high], [55.0, 0.0]),
        ]);
        for (paint, points) in series {
            figure.line(points.iter().map(place)).stroke(*paint, 2.0);
        }
        figure
    }
}
