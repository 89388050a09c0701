//! The best margin for each direction of w, which is all there is to choose once ‖w‖ = 1.

use super::line::LINE;
use super::problem::{classes, hulls, own_line, revealed_line};
use super::{ON_CLASSES, classifier, classifier_mut};
use figure::prelude::*;

pub static ANGLE: Instrument = Instrument {
    name: "angle",
    switch: Some((Shelf::Theory, "Margin by angle", "The best margin for each direction of w")),
    applies: |figure| figure.shows(&LINE),
    place: Place::Twin,
    markup,
    plot: Some(Plot { press: |_, _| Some(Drag::or_tap(drag)), ..Plot::framed_by(view) }),
    layers: &[(&ANGLE, draw)],
    verbs: &[&AIM],
    ..ON_CLASSES
};

/// The slider that turns w.
pub static AIMING: Instrument = Instrument {
    name: "aim",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&ANGLE),
    place: Place::Knobs,
    markup: slider,
    ..ON_CLASSES
};

static AIM: Verb =
    Verb::new("aim", |figure, _, degrees| aim(figure, number::read(degrees).unwrap_or(0.0)))
        .locked_by(&classifier::LINE);

fn best_margin(figure: &Figure, degrees: f64) -> f64 {
    hulls(figure).centred(Xy::at_angle(degrees.to_radians())).map_or(f64::NAN, |(_, margin)| margin)
}

fn aim(figure: &mut Figure, degrees: f64) {
    if let Some((line, _)) = hulls(figure).centred(Xy::at_degrees(degrees)) {
        (classifier_mut(figure).line, classifier_mut(figure).k) = (line, 1.0);
    }
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    aim(figure, to.x.round().clamp(0.0, 360.0));
}

fn markup(figure: &Figure) -> Markup {
    let degrees = classifier(figure).scaled_line().w.degrees().round();
    html! {
    (widgets::title("The best margin at each angle of w"))
    (widgets::plot(&format!("The best margin against the angle of w. At {}° it is {}.", short(degrees), short(best_margin(figure, degrees))), false))
    }
}

fn slider(figure: &Figure) -> Markup {
    let degrees = classifier(figure).scaled_line().w.degrees().round();
    figure.slider("Angle of w", &AIM, [0.0, 359.0, 1.0], degrees, &format!("{}°", short(degrees)))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let margins = (0..72).map(|part| best_margin(figure, 5.0 * f64::from(part)));
    let y = Range::holding(margins.chain([0.0])).padded(0.06, 0.25);
    axes::with_gutter(Viewport { x: Range::repaired(0.0, 360.0), y, size }, Scale::Plain)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Plain, true);
    axes::horizontal(overlay, "angle", Scale::Degrees);
    let curve: Vec<Xy> =
        (0..=360).map(f64::from).map(|degrees| xy(degrees, best_margin(figure, degrees))).collect();
    let above_zero = curve.iter().map(|at| xy(at.x, at.y.max(0.0)));
    let separating: Vec<Xy> = above_zero.chain([xy(360.0, 0.0), xy(0.0, 0.0)]).collect();
    overlay.area(&separating, Tone::Theory.faded(0.22));
    overlay.line(&[xy(0.0, 0.0), xy(360.0, 0.0)], Tone::Muted.pen(1.0));
    overlay.line(&curve, Tone::Curve.pen(1.8));
    if let Some(widest) = revealed_line(figure) {
        let peak = xy(widest.w.degrees(), widest.w.length().recip());
        overlay.symbol(peak, Shape::Diamond, 3.5, Tone::Ink);
        overlay.label(peak, xy(0.5, -1.0), &format!("best: {}", short(peak.y)), Tone::Ink);
    }
    if let Some(line) = own_line(figure) {
        // The slider beneath takes the keys.
        let margin = classes(figure).functional_margin(line) / line.w.length();
        overlay.handle(xy(line.w.degrees(), margin), String::new(), Drag::new(0, drag));
    }
}
