//! The sizes that the style sheets give a lesson's plots. The build has no browser to ask, and
//! `tests/browser/stills.spec.js` checks that the two agree: exactly where a figure is stacked,
//! and nearly where its plots share what its words leave.

use figure::paint::axes;
use figure::{Figure, Instrument, Place};
use math::geometry::{Xy, xy};
use topics::export::embed::STACKING_WIDTH;

/// The screens that match a media query, and the size of a figure on a typical one.
#[derive(Clone, Copy)]
pub struct Screen {
    pub query: &'static str,
    pub width: u32,
    /// Beside the text, where the page gives it one.
    height: Option<f64>,
}

/// A large monitor, a laptop, a tablet, a phone on its side, and a phone.
pub const SCREENS: [Screen; 5] = [
    Screen { query: "(width>=1600px) and (height>=800px)", width: 1138, height: Some(800.0) },
    Screen { query: "(width>=1120px) and (height>=560px)", width: 785, height: Some(570.0) },
    PAPER,
    Screen { query: "(width>=500px)", width: 560, height: None },
    Screen { query: "(width>=0px)", width: 343, height: None },
];

pub const PAPER: Screen = Screen { query: "(width>=652px)", width: 720, height: None };

const COLUMN_GAP: f64 = 24.0;
const HEAD_AND_FOOT: f64 = 84.0;

/// The height of the words that an instrument puts under the main plot, or beside it.
fn words_height(figure: &Figure, instrument: &Instrument) -> f64 {
    let markup = (instrument.markup)(figure).into_string();
    let rows = |marker: &str, height: f64| markup.matches(marker).count() as f64 * height;
    rows("<dt", 27.0)
        + rows("class=\"matrix", 40.0)
        + rows("class=\"row", 32.0)
        + rows("type=\"range", 36.0)
        + rows("class=\"track", 20.0)
        + rows("<p class=\"title", 24.0)
        + rows("class=\"sum", 44.0)
        + rows("<tr", 30.0)
        + rows("<li>", 30.0)
        + rows("<p class=\"note", 40.0)
}

/// Of a plot that is not the main one, where the page does not set the figure's height.
fn least_height(instrument: &Instrument) -> f64 {
    match instrument.place {
        _ if instrument.name == "surface" => 260.0,
        Place::Twin => 180.0,
        _ => 150.0,
    }
}

/// The size of the plot `name`, without its x axis.
pub fn plot_size(figure: &Figure, name: &str, screen: Screen) -> Xy {
    let (shown, classes) = (figure.shown(), figure.css_classes());
    let has = |class| classes.split(' ').any(|it| it == class);
    let own = shown.iter().find(|it| it.name == name).expect("the plot is on show");
    let place = own.place;
    let width = f64::from(screen.width);
    if screen.width < STACKING_WIDTH {
        let height = match (place, name) {
            (_, "map" | "plane") if !has("twinned") => 280.0,
            (Place::Stage, _) => 230.0,
            _ => least_height(own),
        };
        let width = if place == Place::Twin && has("paired") { (width - 8.0) / 2.0 } else { width };
        return xy(width.round(), height - axes::FOOT);
    }
    let words = |places: &[Place]| -> f64 {
        shown
            .iter()
            .filter(|it| places.contains(&it.place))
            .map(|it| words_height(figure, it))
            .sum()
    };
    let (knobs, steering) = (words(&[Place::Knobs]), words(&[Place::Steering]));
    let verdict = if has("no-verdict") { 0.0 } else { 64.0 };
    let dock = if knobs > 0.0 && steering > 0.0 {
        steering.max(knobs + verdict)
    } else {
        (knobs + steering).max(verdict)
    };
    let aside = words(&[Place::Twin, Place::Side]);
    let others: f64 = shown
        .iter()
        .filter(|it| it.plot.is_some() && it.place != Place::Stage)
        .map(|it| least_height(it))
        .sum();
    let row = match screen.height {
        Some(height) => {
            height - HEAD_AND_FOOT - dock - if has("no-aside") { aside / 2.0 } else { 0.0 }
        }
        None => (0.38 * width).max(280.0).max(if has("no-aside") { 0.0 } else { aside + others }),
    };
    let room = width - COLUMN_GAP;
    let second_column = if has("charted") {
        room * 1.3 / 2.3
    } else if has("twinned") {
        room / 2.15
    } else {
        (room / 2.7).max(250.0)
    };

    let size = match place {
        Place::Stage if has("no-aside") => xy(width, row),
        Place::Stage => xy(room - second_column, row),
        _ => xy(second_column, ((row - aside) * least_height(own) / others).max(84.0)),
    };
    xy(size.x.round(), size.y.round() - axes::FOOT)
}
