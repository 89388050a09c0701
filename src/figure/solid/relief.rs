//! The surface's heights, and its picture by the floating-horizon method.
//!
//! Each column of the screen looks along one straight line of the ground. Walking that line from
//! front to back, a piece of surface shows only where it rises above, or sinks below, all that came
//! before. So each pixel is written once, and nothing is sorted.

use super::camera::Camera;
use crate::figure::Shade;
use crate::figure::surface::map::Survey;
use crate::formula::Objective;
use crate::geometry::{Range, Viewport, Xy, xy};
use crate::landscape::contours::Contour;
use crate::paint::{Palette, Tone};
use std::rc::Rc;

/// Raster pixels to a CSS pixel.
const FINENESS: f64 = 1.5;
/// Pixels of depth between samples along a column.
const STRIDE: f64 = 2.0;
const SHADES: usize = 32;
const HEIGHTS: usize = 64;

pub struct Relief {
    pub contours: Vec<Contour>,
    columns: usize,
    /// From 0 to 1, and past 1 or NaN where the surface is cut away.
    heights: Vec<f32>,
    /// How squarely each sample faces the light, from 0 to 1.
    lights: Vec<f32>,
    values: Range,
    /// On a log scale, the rise above the lowest value at which the scale turns logarithmic.
    knee: Option<f64>,
}

pub struct Sight {
    pub shade: Rc<Shade>,
    depths: Vec<f32>,
}

impl Relief {
    pub fn new(objective: &Objective, ground: Viewport, is_log: bool) -> Self {
        let survey = Survey::of(objective, ground);
        let (Survey { grid, levels }, contours) = (&survey, survey.contours(objective));
        let all = Range::holding(grid.values.iter().copied());
        // A wall far higher than the rest would flatten everything else, so it is cut off.
        let [low, high] = [levels.first(), levels.iter().rev().nth(2)]
            .map(|level| level.copied().unwrap_or(f64::NAN));
        let values = Range::repaired(
            all.low().max(low - (high - low)),
            all.high().min(if is_log { f64::MAX } else { high + 0.6 * (high - low) }),
        );
        let knee = is_log.then(|| (low - values.low()).max(1e-6 * values.width()));
        let mut relief = Self {
            contours,
            columns: grid.columns + 1,
            heights: Vec::new(),
            lights: Vec::new(),
            values,
            knee,
        };
        relief.heights = grid.values.iter().map(|&value| relief.height(value) as f32).collect();
        let (heights, stride, cells) =
            (&relief.heights, relief.columns, grid.columns as f32 * 0.45);
        let light = |index: usize| {
            let (x, y) = (
                index - usize::from(index % stride + 1 == stride),
                index - stride * usize::from(index + stride >= heights.len()),
            );
            let (dx, dy) =
                ((heights[x + 1] - heights[x]) * cells, (heights[y + stride] - heights[y]) * cells);
            0.5 + 0.5 * (0.5 * dx + 0.4 * dy + 0.77) / (1.0 + dx * dx + dy * dy).sqrt()
        };
        relief.lights = (0..heights.len()).map(light).collect();
        relief
    }

    pub fn height(&self, value: f64) -> f64 {
        match self.knee {
            Some(knee) => {
                ((value - self.values.low()) / knee).ln_1p() / (self.values.width() / knee).ln_1p()
            }
            None => self.values.share(value),
        }
    }

    /// The height and the light at a place on the ground.
    fn sample(&self, share: Xy) -> (f32, f32) {
        let last = [self.columns - 1, self.heights.len() / self.columns - 1];
        let (x, y) = (share.x as f32 * last[0] as f32, share.y as f32 * last[1] as f32);
        let (column, row) = ((x as usize).min(last[0] - 1), (y as usize).min(last[1] - 1));
        let (index, right, up) = (row * self.columns + column, x - column as f32, y - row as f32);
        let along = |index: usize| {
            self.heights[index] + (self.heights[index + 1] - self.heights[index]) * right
        };
        (along(index) + (along(index + self.columns) - along(index)) * up, self.lights[index])
    }

    pub fn look(&self, camera: &Camera, size: Xy) -> Sight {
        let (columns, rows) = ((size.x * FINENESS) as usize, (size.y * FINENESS) as usize);
        let (mut codes, mut depths) =
            (vec![0; columns * rows], vec![f32::INFINITY; columns * rows]);
        for column in 0..columns {
            let x = (column as f64 + 0.5) / FINENESS;
            let [near, far] = camera.depths(x);
            let count = ((far - near) / STRIDE).ceil() as usize;
            let (front, back) = (camera.ground(x, near), camera.ground(x, far));
            // The last sample's screen height and height, and the rows that one piece has covered.
            let (mut before, mut covered): (Option<(f64, f32)>, [usize; 2]) = (None, [0, 0]);
            for step in (0..=count).filter(|_| far > near) {
                let share = step as f64 / count as f64;
                let (depth, (height, light)) =
                    (near + (far - near) * share, self.sample(front.towards(back, share)));
                let y = |height: f32| {
                    (camera.origin.y
                        - camera.rise.dot(xy(depth, f64::from(height.clamp(0.0, 1.0)))))
                        * FINENESS
                };
                let last = before.replace((y(height), height));
                let Some((last_y, _)) = last.filter(|last| {
                    (last.1 + height).is_finite()
                        && last.1.min(height) <= 1.0
                        && last.1.max(height) >= -1e-4
                }) else {
                    covered = [0, 0];
                    continue;
                };
                let [top, bottom] = [last_y.min(y(height)), last_y.max(y(height))]
                    .map(|y| ((y + 0.5) as usize).min(rows));
                // A piece that runs down the screen is seen from below, and lies in shadow.
                let light = if y(height) > last_y { 0.55 * light } else { light };
                let code = 1
                    + (height.clamp(0.0, 1.0) * (HEIGHTS - 1) as f32) as usize * SHADES
                    + ((light * SHADES as f32) as usize).min(SHADES - 1);
                for row in (top..bottom.min(covered[0])).chain(top.max(covered[1])..bottom) {
                    let index = row * columns + column;
                    if codes[index] == 0 {
                        (codes[index], depths[index]) = (code as u16, depth as f32);
                    }
                }
                covered = if covered[0] == covered[1] {
                    [top, bottom]
                } else {
                    [covered[0].min(top), covered[1].max(bottom)]
                };
            }
        }
        Sight { shade: Rc::new(Shade { columns, codes, colours }), depths }
    }
}

impl Sight {
    /// Whether the surface is in front of something at this pixel and depth. Beside a steep wall
    /// one pixel spans a great depth, so the pixels above and below must agree.
    pub fn hides(&self, pixel: Xy, depth: f64) -> bool {
        let (column, row) = ((pixel.x * FINENESS) as usize, (pixel.y * FINENESS) as usize);
        let is_in_front = |row: usize| {
            let nearest =
                self.depths.get(row.saturating_mul(self.shade.columns).saturating_add(column));
            nearest.is_some_and(|&nearest| f64::from(nearest) < depth - 6.0)
        };
        column < self.shade.columns
            && [row.saturating_sub(1), row.saturating_add(1)].into_iter().all(is_in_front)
    }
}

fn colours(palette: &Palette) -> Vec<[u8; 4]> {
    let colour = |code: usize| {
        let (height, light) =
            ((code / SHADES) as f64 / HEIGHTS as f64, (code % SHADES) as f64 / SHADES as f64);
        Palette::mix(
            palette.band(0.85 * height.sqrt()),
            palette.colour(Tone::Curve),
            0.62 * (1.0 - light),
        )
    };
    std::iter::once([0; 4]).chain((0..HEIGHTS * SHADES).map(colour)).collect()
}
