//! The things that a figure is made of.

use super::{Colour, Painter, Point, shortened};
use foldhash::HashSet;
use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;
use serde::Deserialize;

/// A heatmap has this many shades, so that neighbouring cells often merge into one rectangle.
const SHADES: f64 = 24.0;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Line,
    /// Holds each value until the next point.
    Steps,
    Dashes,
    Dots,
    /// A polygon.
    Area,
    /// Points in pairs, as opposite corners.
    Boxes,
    /// Text that starts at, is centred on, or ends at its point.
    TextAfter,
    Text,
    TextBefore,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    pub shape: Shape,
    /// x, y, x, y and so on. Points with a NaN are left out.
    pub points: Vec<f64>,
    pub colour: Colour,
    /// A line's width, a dot's radius, or how far text is moved down, in pixels.
    #[serde(default)]
    pub size: f64,
    #[serde(default)]
    pub text: String,
    /// For boxes: each one's opacity.
    #[serde(default)]
    pub shades: Vec<f64>,
}

impl<B: DrawingBackend> Painter<'_, B> {
    pub(super) fn mark(&mut self, mark: &Mark) {
        let placed = mark.points.as_chunks().0.iter().map(|&[x, y]| self.place((x, y)));
        let points: Vec<Point> = placed.filter(|(x, y)| !x.is_nan() && !y.is_nan()).collect();
        let (colour, size) = (mark.colour, mark.size);
        match mark.shape {
            Shape::Line => self.path(&points, colour, size),
            Shape::Steps => {
                let corners = points.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
                self.path(&corners.chain(points.last().copied()).collect::<Vec<_>>(), colour, size);
            }
            Shape::Dashes => points.windows(2).for_each(|pair| self.dashes(pair[0], pair[1], colour, size)),
            Shape::Dots => {
                // Dots that would cover each other are drawn once.
                let mut drawn = HashSet::default();
                for point in points
                    .into_iter()
                    .filter(|(x, y)| drawn.insert(u64::from((x / size) as u32) << 32 | (y / size) as u64))
                {
                    _ = self.backend.draw_circle(
                        self.pixel(point),
                        (size * self.look.ratio).round() as u32,
                        &self.style(colour, 1.0),
                        true,
                    );
                }
            }
            Shape::Area => {
                let pixels: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
                _ = self.backend.fill_polygon(pixels, &self.style(colour, 1.0));
            }
            Shape::Boxes => self.boxes(&points, mark),
            Shape::TextAfter | Shape::Text | Shape::TextBefore => {
                for (x, y) in points {
                    let (anchor, x, room) = match mark.shape {
                        Shape::TextAfter => (HPos::Left, x + 5.0, self.look.width - x),
                        Shape::Text => (HPos::Center, x, self.look.width),
                        _ => (HPos::Right, x - 5.0, x),
                    };
                    self.text(&shortened(&mark.text, room / self.look.font), (x, y + size), anchor, colour, true);
                }
            }
        }
    }

    fn dashes(&mut self, from: Point, to: Point, colour: Colour, width: f64) {
        let count = ((to.0 - from.0).abs().max((to.1 - from.1).abs()) / 10.0).ceil();
        let at = |dash: f64| (from.0 + (to.0 - from.0) * dash / count, from.1 + (to.1 - from.1) * dash / count);
        (0..count as u32).map(f64::from).for_each(|dash| self.path(&[at(dash), at(dash + 0.55)], colour, width));
    }

    fn boxes(&mut self, corners: &[Point], mark: &Mark) {
        let shade = |at: usize| mark.shades.get(at).map_or(1.0, |shade| (shade * SHADES).round() / SHADES);
        let mut boxes =
            corners.as_chunks().0.iter().enumerate().map(|(at, &[from, to])| (from, to, shade(at))).peekable();
        while let Some((from, mut to, shade)) = boxes.next() {
            while let Some(next) = boxes.next_if(|next| next.2 == shade && next.0 == (to.0, from.1) && next.1.1 == to.1)
            {
                to = next.1;
            }
            let [red, green, blue, opacity] = mark.colour;
            self.rectangle(from, to, [red, green, blue, opacity * shade.max(0.0)]);
        }
    }
}
