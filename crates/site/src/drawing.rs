//! Plots as SVG, for the stills of a lesson and the thumbnails of a gallery.
//!
//! A page's plots take any size. So lines and areas stretch with the image, while text, dots and
//! the widths of lines keep their size.

use base64::prelude::{BASE64_STANDARD, Engine};
use figure::paint::{Align, Mark, Palette, Tone, axes};
use figure::{Figure, Picture, Place, Shade};
use math::geometry::{Xy, xy};
use maud::{Markup, html};

/// Paths are written in whole numbers, this many to a pixel.
const FINENESS: f64 = 5.0;
/// An image cannot use its page's fonts. These are the nearest that readers have.
const FONTS: &str = "Inter, -apple-system, Roboto, Arial, sans-serif";
/// Twice the size at which a thumbnail is shown, so that its dots come out fine.
const THUMBNAIL: Xy = xy(420.0, 230.0);

/// A whole plot, with its axes.
pub fn still(picture: &Picture, palette: &Palette) -> String {
    let (view, size) = (picture.view, picture.view.size + xy(0.0, axes::FOOT));
    let colour = |tone: Tone| {
        let [red, green, blue, _] = palette.colour(tone);
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    // Where the scales are equal, angles have a meaning, and the image must keep its proportions.
    let ratio = view.x.width() * view.size.y / (view.y.width() * view.size.x);
    let proportions = ((ratio - 1.0).abs() < 1e-6).then(|| format!("0 0 {} {}", size.x, size.y));
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=[proportions] font-family=(FONTS) {
            @if let Some(shade) = &picture.shade {
                image width="100%" height=(percent(view.size.y, size.y)) preserveAspectRatio="none" href=(raster(shade, palette)) {}
            }
            (shapes(&marks(picture), size, &colour))
        }
    };
    markup.into_string()
}

/// A figure's main plot with no words, in the colours that the style sheet `theme` gives the reader.
pub fn thumbnail(figure: &Figure, theme: &str) -> String {
    let mut on_stage = figure.shown().into_iter().filter(|it| it.place == Place::Stage);
    let (name, plot) = on_stage
        .find_map(|it| Some((it.name, it.plot.as_ref()?)))
        .expect("a figure has a main plot");
    while figure.work() {}
    let picture = figure.picture(name, plot, THUMBNAIL);
    let mut marks = marks(&picture);
    marks.retain(|mark| match mark {
        // So wide a stroke is a label's halo.
        Mark::Line { width, .. } => *width < 8.0,
        _ => !matches!(mark, Mark::Text { .. }),
    });
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (THUMBNAIL.x) " " (THUMBNAIL.y) } {
            style { (theme) }
            rect width="100%" height="100%" fill="var(--low)" opacity=(if picture.shade.is_some() { 0.35 } else { 0.08 }) {}
            (shapes(&marks, THUMBNAIL, &|tone| format!("var(--{})", tone.class())))
        }
    };
    markup.into_string()
}

fn marks(picture: &Picture) -> Vec<Mark> {
    [&picture.backdrop.marks[..], &picture.marks].concat()
}

fn shapes(marks: &[Mark], size: Xy, colour: &dyn Fn(Tone) -> String) -> Markup {
    let stretches = |mark: &Mark| matches!(mark, Mark::Line { .. } | Mark::Area { .. });
    html! {
        @for layer in marks.chunk_by(|a, b| stretches(a) == stretches(b)) {
            @let content = html! { @for mark in layer { (shape(mark, size, colour)) } };
            @if stretches(&layer[0]) {
                svg viewBox={ "0 0 " (size.x * FINENESS) " " (size.y * FINENESS) } preserveAspectRatio="none"
                    fill="none" stroke-linecap="round" stroke-linejoin="round" { (content) }
            } @else {
                (content)
            }
        }
    }
}

fn shape(mark: &Mark, size: Xy, colour: &dyn Fn(Tone) -> String) -> Markup {
    let rounded = |value: f64| (100.0 * value).round() / 100.0;
    match mark {
        Mark::Line { points, ink, width } => html! {
            path stroke=(colour(ink.tone)) stroke-width=(rounded(*width)) stroke-opacity=(rounded(ink.opacity))
                vector-effect="non-scaling-stroke" d=(path(points)) {}
        },
        Mark::Area { corners, ink } => html! {
            path fill=(colour(ink.tone)) fill-opacity=(rounded(ink.opacity)) d=(path(corners)) {}
        },
        Mark::Disc { centre, radius, ink } => html! {
            circle fill=(colour(ink.tone)) fill-opacity=(rounded(ink.opacity)) r=(rounded(*radius))
                cx=(percent(centre.x, size.x)) cy=(percent(centre.y, size.y)) {}
        },
        Mark::Text { at, text, tone, size: font_size, align } => {
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            html! {
                text fill=(colour(*tone)) font-size=(font_size) text-anchor=(anchor) dy="0.32em"
                    x=(percent(at.x, size.x)) y=(percent(at.y, size.y)) { (text) }
            }
        }
    }
}

fn percent(part: f64, whole: f64) -> String {
    format!("{:.2}%", 100.0 * part / whole)
}

/// Each point is written as the move from the last, which compresses well.
fn path(points: &[Xy]) -> String {
    let (mut text, mut last) = (String::from("m"), [0, 0]);
    for point in points {
        let [x, y] = [point.x, point.y].map(|length| (length * FINENESS).round() as i32);
        text += &format!(" {} {}", x - last[0], y - last[1]);
        last = [x, y];
    }
    text
}

/// The shade as the address of a PNG.
fn raster(shade: &Shade, palette: &Palette) -> String {
    let (pixels, mut bytes) = (shade.pixels(palette), Vec::new());
    let rows = pixels.len() / shade.columns;
    let mut encoder = png::Encoder::new(&mut bytes, shade.columns as u32, rows as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::NoFilter);
    let written =
        encoder.write_header().and_then(|mut it| it.write_image_data(pixels.as_flattened()));
    written.expect("a shade is a rectangle of pixels");
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes))
}
