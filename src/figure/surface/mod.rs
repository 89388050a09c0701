//! Pictures of the objective itself, on which the other instruments draw.

pub mod curve;
pub mod cut;
pub mod map;

use super::Figure;
use math::geometry::{Point, Xy, xy};
use math::number;

impl Figure {
    /// Where a point with this value lies on the main plot.
    pub(super) fn place(&self, at: &Point, value: f64) -> Xy {
        xy(at[0], if at.len() == 1 { value } else { at[1] })
    }

    /// The point of the objective's space under a point of the main plot.
    pub(super) fn point_under(&self, at: Xy) -> Point {
        Point::new(&[at.x, at.y][..self.scene.dimension()])
    }

    /// The main plot's accessible name.
    fn describe(&self, kind: &str) -> String {
        let (letter, variables, start) =
            (self.letter(), self.variables(), number::point(&self.scene.start));
        let hint = match self.shows(&super::run::start::START) {
            true => format!(
                " The start is {variables} = {start}. Click or use the arrow keys to move it."
            ),
            false => String::new(),
        };
        format!("Plot of {letter} over {variables}, as {kind}.{hint}")
    }
}
