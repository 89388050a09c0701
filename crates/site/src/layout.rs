//! The sizes that `www/styles/figure.css` gives a lesson's plots. The build has no browser to ask,
//! and `tests/browser/stills.spec.js` checks that the two agree.

use figure::paint::axes;
use figure::{Figure, Place};
use math::geometry::{Xy, xy};
use topics::export::embed::STACKING_WIDTH;

/// Screens that are `from` pixels wide or more, and the width of a figure on a typical one.
pub struct Screen {
    pub from: u32,
    pub figure: u32,
}

/// A desktop, a tablet, a phone on its side, and a phone.
pub const SCREENS: [Screen; 4] = [
    Screen { from: 920, figure: 996 },
    Screen { from: 732, figure: 768 },
    Screen { from: 500, figure: PAPER },
    Screen { from: 0, figure: 343 },
];

pub const PAPER: u32 = 640;

const COLUMN_GAP: f64 = 36.0;

/// The size of the plot `name`, without its x axis, in a figure of this width.
pub fn plot_size(figure: &Figure, name: &str, width: u32) -> Xy {
    let shown = figure.shown();
    let place = shown.iter().find(|it| it.name == name).map_or(Place::Nowhere, |it| it.place);
    let (is_stacked, is_twinned) =
        (width < STACKING_WIDTH, shown.iter().any(|it| it.place == Place::Twin));
    let (width, room) = (f64::from(width), f64::from(width) - COLUMN_GAP);
    let second_column = if is_twinned { room / 2.25 } else { (room / 2.8).max(270.0) };
    let plot_width = match place {
        _ if is_stacked => width,
        Place::Twin | Place::Side => second_column,
        _ => room - second_column,
    };
    let clamp = |least, percent: f64, most| (percent * width / 100.0).clamp(least, most);
    let height = match (place, name) {
        (Place::Stage, _) if is_stacked && is_twinned => clamp(230.0, 50.0, 320.0),
        (_, "map" | "plane") => clamp(280.0, 41.0, 420.0),
        (_, "surface") => clamp(280.0, 34.0, 440.0),
        (_, "weights") => clamp(230.0, 30.0, 310.0),
        (_, "speeds") => 150.0,
        (Place::Stage, _) => clamp(230.0, 32.0, 330.0),
        (Place::Twin, _) => clamp(190.0, 26.0, 270.0),
        (Place::Side, _) if !is_stacked => 200.0,
        _ => 150.0,
    };
    xy(plot_width.round(), height.round() - axes::FOOT)
}
