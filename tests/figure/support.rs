//! What every figure must be, however it came about: whole, finite, and the same through its link.

use figure::Figure;
use figure::Role;
use figure::link;
use figure::paint::Mark;
use math::geometry::Xy;

pub fn check_text(text: &str) {
    for word in text.split(|c: char| !c.is_ascii_alphabetic()) {
        assert!(!["NaN", "inf", "Infinity"].contains(&word), "{word} shows in {text}");
    }
}

fn check_mark(mark: &Mark) {
    let is_finite = match mark {
        Mark::Line { points, .. } | Mark::Area { corners: points, .. } => {
            points.iter().all(|point| point.is_finite())
        }
        Mark::Disc { centre, radius, .. } => centre.is_finite() && radius.is_finite(),
        Mark::Text { at, text, .. } => {
            check_text(text);
            at.is_finite()
        }
    };
    assert!(is_finite, "{mark:?}");
}

/// Each control sets a key, or has a verb that some instrument lists.
fn check_controls(figure: &Figure, markup: &str) {
    for rest in markup.split(" data-do=\"").skip(1) {
        let name = rest.split(['"', '.']).next().unwrap();
        let mut verbs = figure.instruments().into_iter().flat_map(|instrument| instrument.verbs);
        assert!(verbs.any(|verb| verb.name == name) || figure.key(name).is_some(), "{name}");
    }
}

/// Does what a frame does, and checks all that it would show, the address included.
pub fn look(figure: &mut Figure, size: Xy) {
    for (name, _) in figure.plots() {
        figure.resize(name, size);
    }
    figure.work();
    for (_, markup) in figure.markups() {
        check_text(&markup);
        check_controls(figure, &markup);
    }
    for (name, plot) in figure.plots() {
        let picture = figure.picture(name, plot, size);
        picture.marks.iter().chain(&picture.backdrop.marks).for_each(check_mark);
        for handle in &picture.handles {
            check_text(&handle.label);
            assert!(picture.view.handle_pixel(handle.at).is_finite(), "{}", handle.label);
        }
    }
    let address = figure.link();
    let reopened = Figure::open(topics::ALL, &link::read(&address), Role::Lab);
    assert_eq!(reopened.refusals, [], "{address}");
    assert_eq!(reopened.link(), address);
}
