//! Presenting a lecture: the title of the slide, and the way from one slide to the next.

use super::{Lecture, Slide, editor, lectures, lectures_mut, prediction, room};
use figure::prelude::*;
use figure::{History, Kept, Role, Via, latex, layout};

pub static PRESENTER: Instrument = Instrument {
    name: "lectern",
    presence: Presence::Usual,
    applies: |figure| presented(figure).is_some(),
    place: Place::Head,
    markup,
    verbs: &[&PRESENT, &ONWARD, &BACKWARD, &END, &FULL_SCREEN],
    ..BLANK
};

pub static CAPTION: Instrument = Instrument {
    name: "caption",
    presence: Presence::Usual,
    applies: |figure| {
        slide(figure).is_some_and(|it| it.scene.is_some() && !caption(figure).is_empty())
    },
    place: Place::Lead,
    markup: caption_markup,
    ..BLANK
};

/// The style sheet puts the figure away while this shows.
pub static TEXT: Instrument = Instrument {
    name: "text",
    presence: Presence::Usual,
    applies: |figure| slide(figure).is_some_and(|it| it.scene.is_none()),
    place: Place::Head,
    class: Some("worded"),
    markup: caption_markup,
    ..BLANK
};

/// A clicker's two buttons. A prediction is revealed before the slide turns.
pub static ONWARD: Verb = Verb::new("onward", |figure, _, _| match presented(figure) {
    Some(_) if figure.is_predicting && !figure.is_locked(&prediction::PREDICT) => {
        figure.act(prediction::FLIP.name, "")
    }
    Some((_, index)) => present(figure, index + 1),
    None => {}
});
pub static BACKWARD: Verb = Verb::new("backward", |figure, _, _| match presented(figure) {
    Some(_) if is_revealed(figure) => figure.is_predicting = true,
    Some((_, index)) => present(figure, index.saturating_sub(1)),
    None => {}
});

pub static PRESENT: Verb = Verb::new("present", |figure, index, _| present(figure, index));
pub static END: Verb = Verb::new("end-lecture", |figure, _, _| end(figure));
pub static FULL_SCREEN: Verb = Verb::for_host("full-screen");

struct Presentation {
    /// As it was when this began. Other tabs cannot change it.
    lecture: Lecture,
    slide: usize,
    /// The lab's, as it was left.
    history: History,
    own: Vec<Setting>,
    /// False if a link began the lecture, which then ends on its last slide.
    has_lab_scene: bool,
}

fn presentation(figure: &Figure) -> Option<&Presentation> {
    figure.lasting.get::<Option<Presentation>>().as_ref()
}

fn presentation_mut(figure: &mut Figure) -> &mut Option<Presentation> {
    figure.lasting.edit()
}

/// The lecture being presented, and the index of its slide.
pub fn presented(figure: &Figure) -> Option<(&Lecture, usize)> {
    presentation(figure).map(|it| (&it.lecture, it.slide))
}

fn slide(figure: &Figure) -> Option<&Slide> {
    presented(figure).map(|(lecture, index)| &lecture.slides[index])
}

/// Whether the slide has a scene, and not only words.
pub fn has_scene(figure: &Figure) -> bool {
    slide(figure).is_some_and(|slide| slide.scene.is_some())
}

fn is_revealed(figure: &Figure) -> bool {
    !figure.is_predicting && slide(figure).is_some_and(Slide::is_prediction)
}

/// Only the lab opens lectures. A file's is kept, and a link's is only viewed.
pub(super) fn claim(figure: &mut Figure, settings: &[Setting], via: Via) -> bool {
    if !(figure.is_from_lab() && Lecture::is_in(settings)) {
        // A scene takes the lecture's place. A guest goes too, since its link still has it.
        if via == Via::Link {
            end(figure);
            lectures_mut(figure).dismiss_guest();
        }
        return false;
    }
    let opened = match via {
        Via::Link => lectures_mut(figure).view(settings),
        Via::File => lectures_mut(figure).import(settings),
    };
    end(figure);
    figure.fold_all();
    figure.set_unfolded(editor::FOLD, true);
    match opened.slide {
        Some(index) => present(figure, index),
        None => editor::show_slide(figure, 0),
    }
    presentation_mut(figure).iter_mut().for_each(|it| it.has_lab_scene = false);
    figure.refusals.extend(opened.refusals);
    true
}

/// A slide has a history of its own. Past either end of the lecture nothing happens.
fn present(figure: &mut Figure, index: usize) {
    let lecture = presented(figure).map_or(lectures(figure).lecture(), |it| it.0);
    let Some(slide) = lecture.slides.get(index) else { return };
    let settings = link::read(slide.scene.as_deref().unwrap_or_default());
    match presentation_mut(figure) {
        Some(it) if it.slide == index => return,
        Some(it) => it.slide = index,
        None => {
            figure.settle();
            let history =
                std::mem::replace(&mut figure.history, History::new(figure.scene.clone()));
            let (lecture, own) =
                (lectures(figure).lecture().clone(), figure.reset_settings.clone());
            *presentation_mut(figure) =
                Some(Presentation { lecture, slide: index, history, own, has_lab_scene: true });
        }
    }
    figure.role = Role::Slide;
    clear_screen(figure);
    figure.open_scene(&settings);
    figure.reset_settings = figure.settings();
    figure.forget_steps();
}

fn clear_screen(figure: &mut Figure) {
    layout::enlarge(figure, "");
    figure.set_unfolded(room::FOLD, false);
    figure.set_unfolded(Figure::PANEL, false);
}

fn end(figure: &mut Figure) {
    if let Some(Presentation { history, own, has_lab_scene, .. }) = presentation_mut(figure).take()
    {
        (figure.history, figure.reset_settings, figure.role) = (history, own, Role::Lab);
        clear_screen(figure);
        if has_lab_scene {
            figure.move_in_history(0);
        }
    }
}

/// The lecture at hand, and during a lecture the lab's scene and what has been made of the slide.
pub(super) const KEPT: &[Kept] = &[
    Kept {
        name: "lecture",
        write: |figure| Some(lectures(figure).place()),
        read: |figure, place| lectures_mut(figure).take_up(place),
    },
    Kept {
        name: "lab",
        write: |figure| {
            Some(presentation(figure).filter(|it| it.has_lab_scene)?.history.scene().write_whole())
        },
        read: |figure, text| {
            let history = History::new(figure.open_whole(text));
            if let Some(presentation) = presentation_mut(figure) {
                (presentation.history, presentation.has_lab_scene) = (history, true);
            }
        },
    },
    Kept {
        name: "slide",
        write: |figure| presented(figure).map(|_| figure.link()),
        read: |figure, text| {
            if presented(figure).is_some() {
                figure.replace_scene(figure.open_another(&link::read(text)).0);
            }
        },
    },
];

fn caption(figure: &Figure) -> &str {
    let Some(slide) = slide(figure) else { return "" };
    if is_revealed(figure) && !slide.answer.is_empty() { &slide.answer } else { &slide.caption }
}

fn caption_markup(figure: &Figure) -> Markup {
    let words =
        figure.remember(caption(figure).to_string(), &|| latex::within_text(caption(figure)).0);
    html! { p aria-live="polite" { (*words) } }
}

fn markup(figure: &Figure) -> Markup {
    let Some((lecture, index)) = presented(figure) else { return html! {} };
    let count = lecture.slides.len();
    let turn = |label, to: usize, path| {
        figure.icon(label, &PRESENT.at(to), path, to != index && to < count)
    };
    let title = &lecture.slides[index].title;
    let fold = |label: &str, key: &str, name: &str, path: &str| {
        html! {
            button.icon type="button" data-do=(widgets::FOLD.name) value=(name) aria-label=(label) title={ (label) " (" (key) ")" }
                aria-expanded=(figure.is_unfolded(name)) { (widgets::glyph(path)) }
        }
    };
    html! {
        h2.long[title.chars().count() > 48 && !title.contains('$') || title.chars().count() > 72] tabindex="-1" aria-live="polite" { (*figure.remember(title.clone(), &|| latex::within_text(&title.replace("$$", "$")).0)) }
        @if has_scene(figure) {
            button.quiet type="button" data-do=(prediction::FLIP.name) title="Predict or reveal (R)" aria-pressed=(figure.is_predicting)
                disabled[figure.is_locked(&prediction::PREDICT)] { "Predict" }
            (fold("Controls", "C", Figure::PANEL, "M2.5 5h11m-11 6h11M6 3v4m4 2v4"))
            (fold("QR code", "Q", room::FOLD, "M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0H11m2.5 0v4h-4V12"))
        }
        (turn("Previous scene", index.saturating_sub(1), "m10 3-5 5 5 5"))
        span.note { (index + 1) " / " (count) }
        (turn("Next scene", index + 1, "m6 3 5 5-5 5"))
        (figure.icon("Full screen", &FULL_SCREEN, "M9.5 3H13v3.5M13 3 3 13m0-3.5V13h3.5", true))
        (figure.icon("End the lecture", &END, widgets::CROSS, true))
    }
}
