//! A parallel projection of the ground and what stands on it.
//!
//! Ground positions are shares of the window, from 0 to 1 each way. Once turned, the ground has a
//! coordinate across the screen and a depth into it, both in pixels.

use figure::prelude::*;

/// How tall the surface stands, beside the ground's diagonal.
const TALLNESS: f64 = 0.36;

pub struct Camera {
    /// The ground's sides, in pixels.
    sides: Xy,
    /// The direction on the ground that runs across the screen.
    across: Xy,
    /// How far up the screen a unit of depth and a unit of height each go.
    pub rise: Xy,
    /// The pixel of the ground's centre at height 0.
    pub origin: Xy,
}

impl Camera {
    /// `turn` is the bearing and the elevation in degrees. The scale does not depend on the
    /// bearing, so the surface keeps its size as it turns.
    pub fn new(turn: Xy, ground: Xy, screen: Xy, floor: f64) -> Self {
        let elevation = Xy::at_degrees(turn.y);
        let tall = TALLNESS * elevation.x;
        let diagonal =
            (0.98 * screen.x).min(screen.y / (0.97 * elevation.y + tall * (1.0 - floor)));
        Self {
            sides: ground.unit() * diagonal,
            across: Xy::at_degrees(-turn.x),
            rise: xy(elevation.y, tall * diagonal),
            origin: xy(screen.x / 2.0, (screen.y + tall * diagonal * (1.0 + floor)) / 2.0),
        }
    }

    /// The pixel and the depth.
    pub fn project(&self, share: Xy, height: f64) -> (Xy, f64) {
        let offset = xy((share.x - 0.5) * self.sides.x, (share.y - 0.5) * self.sides.y);
        let depth = offset.dot(self.across.perpendicular());
        (self.origin + xy(offset.dot(self.across), -self.rise.dot(xy(depth, height))), depth)
    }

    /// The ground under the screen's column `x`, at a depth.
    pub fn ground(&self, x: f64, depth: f64) -> Xy {
        let offset = self.across * (x - self.origin.x) + self.across.perpendicular() * depth;
        xy(0.5 + offset.x / self.sides.x, 0.5 + offset.y / self.sides.y)
    }

    /// The nearest and the furthest depth of the ground under the screen's column `x`.
    pub fn depths(&self, x: f64) -> [f64; 2] {
        let (start, reach) = (self.ground(x, 0.0), self.sides.length());
        let way = self.ground(x, 1.0) - start;
        [(start.x, way.x), (start.y, way.y)].into_iter().fold(
            [-reach, reach],
            |[near, far], (start, way)| {
                let ends = [-start / way, (1.0 - start) / way];
                [near.max(ends[0].min(ends[1])), far.min(ends[0].max(ends[1]))]
            },
        )
    }
}
