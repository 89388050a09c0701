//! The surface's heights, and its picture by the floating-horizon method.
//!
//! Each column of the screen looks along one straight line of the ground. Walking that line from
//! front to back, a piece of surface shows only where it rises above, or sinks below, all that came
//! before. So each pixel is written once, and nothing is sorted.

use crate::descent::plots::map::Sampling;
use crate::turning::Camera;
use analysis::landscape::contours::Contour;
use figure::prelude::*;
use formula::Objective;
use std::rc::Rc;

/// Raster pixels of depth between samples along a column.
const STRIDE: f64 = 3.0;
const SHADES: i32 = 32;
const HEIGHTS: i32 = 64;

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
    fineness: f64,
}

impl Relief {
    pub fn new(objective: &Objective, ground: Viewport, is_log: bool) -> Self {
        let sampling = Sampling::of(objective, ground);
        let (Sampling { grid, levels }, contours) = (&sampling, sampling.contours(objective));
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
            let x = index - usize::from(index % stride + 1 == stride);
            let y = index - stride * usize::from(index + stride >= heights.len());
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

    /// The height and the light at a place on the ground, which is measured in cells.
    fn sample(&self, x: f32, y: f32, last_cell: [i32; 2]) -> (f32, f32) {
        let (column, row) = ((x as i32).clamp(0, last_cell[0]), (y as i32).clamp(0, last_cell[1]));
        let index = row as usize * self.columns + column as usize;
        let (right, up) = (x - column as f32, y - row as f32);
        let along =
            |at: usize| self.heights[at] + (self.heights[at + 1] - self.heights[at]) * right;
        let (front, back) = (along(index), along(index + self.columns));
        (front + (back - front) * up, self.lights[index])
    }

    /// `fineness` is the raster pixels to a CSS pixel.
    pub fn look(&self, camera: &Camera, size: Xy, fineness: f64) -> Sight {
        let (columns, rows) = ((size.x * fineness) as usize, (size.y * fineness) as i32);
        let pixels = columns * rows as usize;
        let (mut codes, mut depths) = (vec![0; pixels], vec![f32::INFINITY; pixels]);
        let cells = [self.columns - 1, self.heights.len() / self.columns - 1];
        let last_cell = cells.map(|count| count as i32 - 1);
        let [level, recession, rise] =
            [camera.origin.y, camera.rise.x, camera.rise.y].map(|it| (it * fineness) as f32);
        for column in 0..columns {
            let x = (column as f64 + 0.5) / fineness;
            let [near, far] = camera.depths(x);
            if far <= near {
                continue;
            }
            let count = ((far - near) * fineness / STRIDE).ceil();
            // The ground's x and y, and the depth.
            let [front, next] = [near, near + (far - near) / count].map(|depth| {
                let share = camera.ground(x, depth);
                [share.x * cells[0] as f64, share.y * cells[1] as f64, depth]
            });
            let (stride, front) =
                ([0, 1, 2].map(|i| (next[i] - front[i]) as f32), front.map(|it| it as f32));
            // The last sample's row and height, and the rows that one piece has covered.
            let (mut before, mut covered) = ((0.0, f32::NAN), [0, 0]);
            for step in 0..=count as i32 {
                let along = |i: usize| front[i] + stride[i] * step as f32;
                let (depth, (height, light)) =
                    (along(2), self.sample(along(0), along(1), last_cell));
                let shown = height.clamp(0.0, 1.0);
                let y = level - recession * depth - rise * shown;
                let (last_y, last_height) = std::mem::replace(&mut before, (y, height));
                let is_cut_away = !(last_height + height).is_finite()
                    || last_height > 1.0 && height > 1.0
                    || last_height < -1e-4 && height < -1e-4;
                if is_cut_away {
                    covered = [0, 0];
                    continue;
                }
                // A piece that runs down the screen is seen from below, and lies in shadow.
                let (top, bottom, light) =
                    if y > last_y { (last_y, y, 0.55 * light) } else { (y, last_y, light) };
                let (top, bottom) =
                    (((top + 0.5) as i32).clamp(0, rows), ((bottom + 0.5) as i32).clamp(0, rows));
                let code = 1
                    + (shown * (HEIGHTS - 1) as f32) as i32 * SHADES
                    + ((light * SHADES as f32) as i32).min(SHADES - 1);
                for uncovered in [top..bottom.min(covered[0]), top.max(covered[1])..bottom] {
                    for row in uncovered {
                        let index = row as usize * columns + column;
                        if codes[index] == 0 {
                            (codes[index], depths[index]) = (code as u16, depth);
                        }
                    }
                }
                covered = if covered[0] == covered[1] {
                    [top, bottom]
                } else {
                    [covered[0].min(top), covered[1].max(bottom)]
                };
            }
        }
        Sight { shade: Rc::new(Shade { columns, codes, colours }), depths, fineness }
    }
}

impl Sight {
    /// Whether the surface is in front of something at this pixel and depth. Beside a steep wall
    /// one pixel spans a great depth, so the pixels above and below must agree.
    pub fn hides(&self, pixel: Xy, depth: f64) -> bool {
        let (column, row) =
            ((pixel.x * self.fineness) as usize, (pixel.y * self.fineness) as usize);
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
    let colour = |code: i32| {
        let (height, light) =
            ((code / SHADES) as f64 / HEIGHTS as f64, (code % SHADES) as f64 / SHADES as f64);
        let lit = palette.band(0.85 * height.sqrt());
        Palette::mix(lit, palette.colour(Tone::Curve), 0.62 * (1.0 - light))
    };
    std::iter::once([0; 4]).chain((0..HEIGHTS * SHADES).map(colour)).collect()
}
