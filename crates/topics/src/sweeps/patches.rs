//! Where to write on a fate map, so that its endings can be told apart without their colours.

use super::ending::Ending;
use figure::prelude::*;

/// In pixels: the spacing of the sites that are tried, and of the rings that measure their room.
const PITCH: f64 = 14.0;
const MOST_RINGS: u8 = 5;
const MOST_TAGS_EACH: usize = 5;
/// Clear of the axes' numbers.
const MARGIN: Xy = xy(50.0, 24.0);

/// A pixel in each roomy patch, with its ending. A patch needs no tag where one of the same ending
/// is in sight, and `marked` are there already.
pub fn tags(
    size: Xy,
    ending_at: &dyn Fn(Xy) -> Ending,
    marked: &[(Xy, Ending)],
) -> Vec<(Xy, Ending)> {
    let is_inside =
        |at: Xy| (at - MARGIN).least(size - MARGIN - at).least(Xy::default()) == Xy::default();
    let room = |at: Xy| {
        let ending = ending_at(at);
        let is_clear = |&ring: &u8| {
            let beside = |eighth: u8| at + COMPASS[usize::from(eighth)] * (PITCH * f64::from(ring));
            is_inside(at) && (0..8).all(|eighth| ending_at(beside(eighth)) == ending)
        };
        (1..=MOST_RINGS).take_while(is_clear).count()
    };
    let [columns, rows] = [size.x, size.y].map(|length| (length / PITCH) as usize);
    let site = |index: usize| xy((index % columns) as f64, (index / columns) as f64) * PITCH;
    let rooms: Vec<usize> = (0..columns * rows).map(|index| room(site(index))).collect();
    let mut tags = marked.to_vec();
    for rings in (1..=MOST_RINGS.into()).rev() {
        for at in (0..rooms.len()).filter(|&index| rooms[index] == rings).map(site) {
            let ending = ending_at(at);
            let alike = || tags.iter().filter(|tag| tag.1 == ending);
            let is_in_sight = |&(other, _): &(Xy, Ending)| {
                (other - at).length() < 6.0 * PITCH
                    || (1..16)
                        .all(|part| ending_at(at.towards(other, f64::from(part) / 16.0)) == ending)
            };
            let fits = rings > 1 || matches!(ending, Ending::At(_));
            if fits && alike().count() < MOST_TAGS_EACH && !alike().any(is_in_sight) {
                tags.push((at, ending));
            }
        }
    }
    tags.split_off(marked.len())
}

const COMPASS: [Xy; 8] = [
    xy(1.0, 0.0),
    xy(0.7, 0.7),
    xy(0.0, 1.0),
    xy(-0.7, 0.7),
    xy(-1.0, 0.0),
    xy(-0.7, -0.7),
    xy(0.0, -1.0),
    xy(0.7, -0.7),
];
