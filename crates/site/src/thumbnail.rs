//! A small picture of a scene's main plot, as SVG that follows the reader's theme.

use figure::Figure;
use figure::Setting;
use figure::paint::{Ink, Mark};
use math::geometry::{Xy, xy};
use maud::html;

/// Drawn at twice the size it is shown, so that lines and dots come out fine.
const SIZE: Xy = xy(420.0, 230.0);

pub fn render(settings: &[Setting], theme: &str) -> String {
    let mut figure = Figure::open(topics::ALL, settings, figure::Role::Inline);
    (figure.scene.show, figure.scene.hide) = (Vec::new(), Vec::new());
    draw(&figure, theme)
}

/// As [`render`], with the instruments that the figure has.
pub fn draw(figure: &Figure, theme: &str) -> String {
    let (name, plot) = figure.plots()[0];
    let picture = figure.picture(name, plot, SIZE);
    let outline = |points: &[Xy]| {
        let mut points = points.to_vec();
        let last = points[points.len() - 1];
        points.dedup_by(|next, kept| (*next - *kept).length() < 4.0);
        points
            .iter()
            .chain([&last])
            .map(|at| format!("{:.1},{:.1}", at.x, at.y))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let colour = |ink: &Ink| format!("var(--{})", ink.tone.class());
    // Wide strokes are the halos of labels, which a thumbnail leaves out.
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (SIZE.x) " " (SIZE.y) } stroke-linejoin="round" {
            style { (theme) }
            rect width="100%" height="100%" fill="var(--low)" opacity=(if picture.shade.is_some() { 0.35 } else { 0.08 }) {}
            @for mark in picture.backdrop.marks.iter().chain(&picture.marks) {
                @match mark {
                    Mark::Line { points, ink, width } if *width < 8.0 => {
                        polyline points=(outline(points)) fill="none" stroke=(colour(ink)) stroke-width=(1.5 * width) opacity=(ink.opacity) {}
                    }
                    Mark::Area { corners, ink } => polygon points=(outline(corners)) fill=(colour(ink)) opacity=(ink.opacity) {},
                    Mark::Disc { centre, radius, ink } => {
                        circle cx=(centre.x.round()) cy=(centre.y.round()) r=(radius) fill=(colour(ink)) opacity=(ink.opacity) {}
                    }
                    _ => {}
                }
            }
        }
    };
    markup.into_string()
}
