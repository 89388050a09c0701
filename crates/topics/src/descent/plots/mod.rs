//! The main plot of the objective, and what is drawn on it.

pub mod curve;
pub mod map;
pub mod path;
pub mod start;

use super::{dimension, letter, setup, variables, window};
use figure::prelude::*;

/// Offered by an instrument whose plot shows the objective's contours.
pub struct Contours(pub &'static Instrument);

/// Offered by an instrument that a press on the main plot moves. The one drawn last has it.
pub struct Press(pub fn(&mut Figure, Xy) -> Option<Drag>);

fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    figure.offers::<Press>().last()?.0(figure, at)
}

/// What the plot of the objective shows, which equal scales can make wider than the scene's window.
pub fn visible_window(figure: &Figure) -> Vec<Range> {
    let view = figure.offers::<Contours>().first().and_then(|contours| figure.view(contours.0));
    view.map_or_else(|| window(figure).to_vec(), |view| vec![view.x, view.y])
}

/// Where a point with this value lies on the main plot.
pub fn on_plot(at: &Point, value: f64) -> Xy {
    xy(at[0], if at.len() == 1 { value } else { at[1] })
}

/// The point of the objective's space under a point of the main plot.
pub fn point_under(figure: &Figure, at: Xy) -> Point {
    Point::new(&[at.x, at.y][..dimension(figure)])
}

/// The main plot's markup, with its accessible name.
fn described(figure: &Figure, kind: &str) -> Markup {
    let (axes, at) = (variables(figure), number::point(&setup(figure).start));
    let hint = match figure.shows(&start::START) {
        true => format!(" The start is {axes} = {at}. Click or use the arrow keys to move it."),
        false => String::new(),
    };
    widgets::plot(&format!("Plot of {} over {axes}, as {kind}.{hint}", letter(figure)), true)
}
