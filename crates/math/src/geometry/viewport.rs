//! The one map between a plot's coordinates and its CSS pixels, for drawing and for picking.

use super::{Range, Xy, round_step, snap, xy};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub x: Range,
    pub y: Range,
    /// In CSS pixels, whose origin is the top left corner.
    pub size: Xy,
}

impl Viewport {
    /// For a drawing whose unit is the pixel.
    pub fn of_pixels(size: Xy) -> Self {
        Self { x: Range::repaired(0.0, size.x), y: Range::repaired(0.0, size.y), size }
    }

    /// Widens one range so that a unit is as long on both axes, and angles are true. Ranges of
    /// very different widths stay, since one of them would shrink to a sliver.
    pub fn with_equal_scales(self) -> Self {
        if !(0.125..=8.0).contains(&(self.x.width() / self.y.width())) {
            return self;
        }
        let unit = self.unit();
        let half = self.size * (unit.x.max(unit.y) / 2.0);
        Self {
            x: Range::around(self.x.centre(), half.x),
            y: Range::around(self.y.centre(), half.y),
            ..self
        }
    }

    /// The size of one pixel in the plot's coordinates.
    pub fn unit(&self) -> Xy {
        xy(self.x.width() / self.size.x, self.y.width() / self.size.y)
    }

    pub fn to_pixel(&self, point: Xy) -> Xy {
        let share = xy(self.x.share(point.x), 1.0 - self.y.share(point.y));
        xy(share.x * self.size.x, share.y * self.size.y)
    }

    pub fn to_point(&self, pixel: Xy) -> Xy {
        xy(self.x.at(pixel.x / self.size.x), self.y.at(1.0 - pixel.y / self.size.y))
    }

    /// The roundest point within a pixel or two of `pixel`, so that a click gives 1.25.
    pub fn pick(&self, pixel: Xy) -> Xy {
        let (point, unit) = (self.to_point(pixel), self.unit());
        xy(snap(point.x, round_step(unit.x)), snap(point.y, round_step(unit.y)))
    }

    /// A round point about `stride` pixels from `point`. A coordinate that does not move is kept.
    pub fn nudged(&self, point: Xy, stride: Xy) -> Xy {
        let along = |value: f64, distance: f64| match distance {
            0.0 => value,
            _ => snap(
                value + round_step(distance.abs()).copysign(distance),
                round_step(distance.abs()),
            ),
        };
        xy(along(point.x, stride.x * self.unit().x), along(point.y, -stride.y * self.unit().y))
    }

    /// The numbers that tell one view from another.
    pub fn key(&self) -> [f64; 6] {
        [self.x.low(), self.x.high(), self.y.low(), self.y.high(), self.size.x, self.size.y]
    }

    pub fn corners(&self) -> [Xy; 4] {
        let ([left, right], [bottom, top]) = (self.x.ends(), self.y.ends());
        [xy(left, bottom), xy(right, bottom), xy(right, top), xy(left, top)]
    }

    pub fn contains(&self, point: Xy) -> bool {
        self.x.contains(point.x) && self.y.contains(point.y)
    }

    /// The pixel nearest to `pixel` that is at least `inset` from every edge.
    pub fn keep_inside(&self, pixel: Xy, inset: f64) -> Xy {
        let within = |value: f64, length: f64| value.min(length - inset).max(inset);
        xy(within(pixel.x, self.size.x), within(pixel.y, self.size.y))
    }

    /// Where a handle is shown: at its point, or at the edge if that is out of view.
    pub fn handle_pixel(&self, point: Xy) -> Xy {
        self.keep_inside(self.to_pixel(point), if self.contains(point) { 0.0 } else { 12.0 })
    }

    /// The unit vector on the screen that shows a direction in the plot.
    pub fn heading(&self, direction: Xy) -> Xy {
        let (direction, unit) = (direction.unit(), self.unit());
        xy(direction.x / unit.x, -direction.y / unit.y).unit()
    }

    /// The view after its picture is magnified about the pixel `pivot`, then dragged by `drag`.
    pub fn moved(&self, pivot: Xy, magnification: f64, drag: Xy) -> Self {
        let (pivot, factor) = (self.to_point(pivot), 1.0 / magnification);
        let unit = self.unit() * factor;
        Self {
            x: self.x.moved(pivot.x, factor, -drag.x * unit.x),
            y: self.y.moved(pivot.y, factor, drag.y * unit.y),
            size: self.size,
        }
    }
}
