//! Draws marks with plotters.

use super::{Align, Ink, Mark, Palette};
use math::geometry::Xy;
use plotters::prelude::{Color, DrawingBackend, FontDesc, FontFamily, FontStyle, RGBAColor};
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// plotters takes whole coordinates, which makes curves wobble. It is handed this many units to
/// the CSS pixel, and the surface is scaled down to match.
pub const SUBPIXELS: f64 = 8.0;

const FONT: &str = "\"Downhill Sans\", system-ui, sans-serif";

/// False if the backend refused a mark.
pub fn render(backend: &mut impl DrawingBackend, marks: &[Mark], palette: &Palette) -> bool {
    let fine = |length: f64| (length * SUBPIXELS).round() as i32;
    let place = |at: &Xy| (fine(at.x), fine(at.y));
    let colour = |ink: &Ink| {
        let [red, green, blue, _] = palette.colour(ink.tone);
        RGBAColor(red, green, blue, ink.opacity)
    };
    marks.iter().all(|mark| {
        match mark {
            Mark::Line { points, ink, width } => {
                let style = colour(ink).stroke_width(fine(*width) as u32);
                backend.draw_path(points.iter().map(place), &style)
            }
            Mark::Area { corners, ink } => {
                backend.fill_polygon(corners.iter().map(place), &colour(ink).filled())
            }
            Mark::Disc { centre, radius, ink } => {
                let style = colour(ink).filled();
                backend.draw_circle(place(centre), fine(*radius) as u32, &style, true)
            }
            Mark::Text { at, text, tone, size, align } => {
                let side = match align {
                    Align::Left => HPos::Left,
                    Align::Centre => HPos::Center,
                    Align::Right => HPos::Right,
                };
                let font =
                    FontDesc::new(FontFamily::Name(FONT), size * SUBPIXELS, FontStyle::Normal);
                let style = font.color(&colour(&tone.solid())).pos(Pos::new(side, VPos::Center));
                backend.draw_text(text, &style, place(at))
            }
        }
        .is_ok()
    })
}
