//! The graph, from left to right.

use super::{mover, nodes, operations, passed, written};
use crate::descent::dimension;
use figure::prelude::*;

/// In pixels. Each node stands as late as it can, and those of one depth share the height.
fn places(depths: &[usize], size: Xy) -> Vec<Xy> {
    let columns = 1 + depths.iter().max().unwrap_or(&0);
    let place = |(index, &depth): (usize, &usize)| {
        let kin = |some: &[usize]| some.iter().filter(|&&it| it == depth).count() as f64;
        let (count, before) = (kin(depths), kin(&depths[..index]));
        // A variable goes below the operations of its depth.
        let row = count - 1.0 - before;
        let pitch = (size.y / count).min(140.0);
        xy(
            size.x * (1.0 - (depth as f64 + 0.5) / columns as f64),
            size.y / 2.0 + pitch * (row - (count - 1.0) / 2.0),
        )
    };
    depths.iter().enumerate().map(place).collect()
}

pub fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(nodes) = nodes(figure) else { return };
    let (depths, done, count) = (nodes.depths(), passed(figure), operations(figure));
    let (places, mover) = (places(&depths, overlay.view.size), mover(figure));
    let slopes = done.checked_sub(count).map(|back| nodes.slopes(back));
    let (size, columns) = (overlay.view.size, 1 + depths.iter().max().unwrap_or(&0));
    let zoom = (size.x / (56.0 * columns as f64)).min(size.y / 150.0).clamp(1.0, 1.5);
    let (radius, type_size) = (11.0 * zoom, axes::TICK_SIZE * zoom);
    let half =
        |index: usize| (zoom * (axes::text_width(&nodes.0[index].label) / 2.0 + 4.0)).max(radius);
    for (index, node) in nodes.0.iter().enumerate() {
        for &(source, _) in &node.sources {
            let (from, to) =
                (places[source] + xy(half(source), 0.0), places[index] - xy(half(index), 0.0));
            // One that skips a column goes round what stands there.
            let bow = if depths[source] > depths[index] + 1 { 150.0 } else { 0.0 };
            let point = |part: u8| {
                let share = f64::from(part) / 12.0;
                from.towards(to, share) + xy(0.0, bow * share * (1.0 - share))
            };
            let mut line = Vec::from_iter((0..=12).map(point));
            let pen = match mover.filter(|it| it.0 == index) {
                Some((_, true)) => Tone::Theory.pen(2.0),
                Some((_, false)) => Tone::Accent.pen(2.0),
                None => Tone::Muted.faded(0.6).pen(1.0),
            };
            if mover == Some((index, false)) {
                line.reverse();
            }
            overlay.pixel_line(&line, pen);
            overlay.arrowhead(
                line[12],
                (line[12] - line[11]).unit(),
                4.0 + 2.0 * pen.width,
                pen.ink,
            );
        }
    }
    for (index, (node, &at)) in nodes.0.iter().zip(&places).enumerate() {
        let corner = |part: u32| {
            let way = Xy::at_degrees(15.0 * f64::from(part) + 7.5);
            at + way * radius + xy((half(index) - radius).copysign(way.x), 0.0)
        };
        let outline = Vec::from_iter((0..=24).map(corner));
        let tone = match mover.filter(|it| it.0 == index) {
            Some((_, is_forward)) => {
                if is_forward {
                    Tone::Theory
                } else {
                    Tone::Accent
                }
            }
            None => Tone::Curve,
        };
        overlay
            .pixel_area(&outline, tone.faded(if index < dimension(figure) { 0.0 } else { 0.12 }));
        overlay.pixel_line(&outline, tone.pen(1.2));
        overlay.text(at, &node.label, Tone::Ink, type_size, Align::Centre);
        if index < dimension(figure) + done {
            overlay.text(
                at - xy(0.0, 2.0 * radius),
                &written(node.value),
                Tone::Theory,
                type_size,
                Align::Centre,
            );
        }
        if let Some(slope) = slopes.as_ref().and_then(|it| it[index]) {
            overlay.text(
                at + xy(0.0, 2.1 * radius),
                &written(slope),
                Tone::Accent,
                type_size,
                Align::Centre,
            );
        }
    }
}
