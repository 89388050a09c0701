//! The page for free work: one figure that keeps its scene in the address, and scenes to start from.

use crate::page::{self, Kind, Page};
use crate::{drawing, help, one_file};
use figure::{Figure, Role, link};
use maud::{Markup, PreEscaped, html};
use std::path::Path;
use std::{fs, io};
use topics::export::embed::attributes;
use topics::lecture::Lecture;

pub const SHEET: &str = "workbench.css";

/// A name, what to notice, and a scene.
pub const GALLERY: &[[&str; 3]] = &[
    [
        "The bowl",
        "Every behaviour of the rate, with borders at ½ and 1.",
        "f=(w-3)^2&start=0&rate=0.1&window=-3,9",
    ],
    [
        "A line fit",
        "Two points, and the valley that their loss makes.",
        "data=1,3;2,5&start=0,0&rate=0.5&window=-1,4.5,-1,3",
    ],
    [
        "A narrow valley",
        "The steep direction sets the rate, and the gentle one sets the pace.",
        "f=x^2 + 25y^2&start=-4,1.5&rate=0.037&steps=60&window=-5,2,-2,2",
    ],
    [
        "A double well",
        "Raise the rate to see cycles of 2 and 4, then chaos.",
        "f=w^4 - 2w^2&start=0.3&rate=0.28&steps=40&window=-1.6,1.6&show=fates",
    ],
    [
        "A local minimum",
        "Starts to the left of −1 fall for ever.",
        "f=w^3 - 3w&start=2.2&rate=0.05&window=-2.8,2.8&show=stationary,fates",
    ],
    [
        "A plateau",
        "Far from the dip the slope is tiny, and so are the steps.",
        "f=1 - exp(-w^2)&start=2.2&rate=0.4&steps=40&window=-3.5,3.5",
    ],
    [
        "A kink",
        "The slope never shrinks, so the steps never do.",
        "f=|w|&start=2.3&rate=0.5&window=-3,3",
    ],
    [
        "A saddle",
        "Almost every start slides off, at any rate.",
        "f=u^2 + 4uv + v^2&start=1,0.8&rate=0.1&steps=20&window=-1.5,1.5,-1.5,1.5&show=stationary",
    ],
    [
        "Rosenbrock",
        "Finding the curved valley is quick. Following it is not.",
        "f=(1-x)^2 + 100(y-x^2)^2&start=-1.2,1.8&rate=0.001&steps=5000&window=-2,2,-0.6,2.4&loss=log",
    ],
    [
        "Himmelblau",
        "Four minima, and the start decides which.",
        "f=(x^2+y-11)^2 + (x+y^2-7)^2&start=-0.6,0.4&rate=0.01&window=-5,5,-5,5&show=stationary",
    ],
    [
        "Beale",
        "Cliffs on the corners, and a long flat run to (3, 0.5).",
        "f=(1.5-x+xy)^2 + (2.25-x+xy^2)^2 + (2.625-x+xy^3)^2&start=1,1.4&rate=0.02&steps=600&window=-1.5,4.5,-1.8,2&loss=log",
    ],
    [
        "Rastrigin",
        "A bowl full of dimples. Descent stays in the one it starts in.",
        "f=20 + x^2 + y^2 - 10cos(2 pi x) - 10cos(2 pi y)&start=1.4,1.35&rate=0.001&window=-1.7,1.7,-1.7,1.7&show=surface",
    ],
    [
        "The six-hump camel",
        "Six minima, of which only two are the lowest.",
        "f=(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2&start=-1,-0.05&rate=0.04&steps=50&window=-2.1,2.1,-1.2,1.2&show=stationary",
    ],
    [
        "A line of minima",
        "Two copies of one feature. Each start ends somewhere else.",
        "f=(w1 + w2 - 2)^2&start=-1,0&rate=0.1&window=-2,4,-1.5,3.5&show=stationary",
    ],
    [
        "No minimum",
        "The loss nears zero for ever, and the run never stops.",
        "f=e^w&start=1.5&rate=0.2&steps=60&window=-4,2",
    ],
];

pub fn thumbnail_file(index: usize) -> String {
    format!("gallery/{index}.svg")
}

pub fn write_thumbnails(out: &Path, theme: &str) -> io::Result<()> {
    fs::create_dir_all(out.join("gallery"))?;
    for (index, [_, _, scene]) in GALLERY.iter().enumerate() {
        let mut settings = link::read(scene);
        settings.retain(|(key, _)| key != "show");
        let image = drawing::thumbnail(&Figure::open(topics::ALL, &settings, Role::Inline), theme);
        fs::write(out.join(thumbnail_file(index)), image)?;
    }
    Ok(())
}

/// Nothing of its scene is written ahead, since the address may give another.
fn figure() -> Markup {
    html! {
        (PreEscaped("<downhill-figure lab address")) (attributes(&link::read(topics::descent::formula::MODE.first_scene)))
        (PreEscaped("></downhill-figure>"))
    }
}

const DIALOGS: [&str; 2] = ["Gallery", "Help"];

/// The buttons that `www/menus.js` joins to the dialogs.
pub fn openers() -> Markup {
    html! { @for name in DIALOGS { button type="button" aria-haspopup="dialog" data-opens=(name.to_lowercase()) { (name) } } }
}

fn gallery(lectures: &[Lecture]) -> Markup {
    html! {
        ul.gallery {
            @for (index, [name, remark, scene]) in GALLERY.iter().enumerate() {
                li {
                    a href={ "#" (link::write(&link::read(scene))) } {
                        img src=(thumbnail_file(index)) alt="" width="420" height="230" loading="lazy";
                        span { b { (name) } (remark) }
                    }
                }
            }
        }
        h3 { "Ready lectures" }
        ul.gallery {
            @for lecture in lectures {
                li { a href={ "#" (lecture.write(Some(0))) } { span { b { (lecture.name) } (lecture.slides.len()) " slides from the lesson, to give as they are or to change." } } }
            }
        }
    }
}

/// The figure, and the dialogs. `small_print` ends the help.
pub fn workbench(lectures: &[Lecture], small_print: Markup) -> Markup {
    let contents = [gallery(lectures), html! { (help::markup()) div.aside { (small_print) } }];
    html! {
        div.workbench { h1 { "Lab" } (figure()) }
        @for (name, content) in DIALOGS.into_iter().zip(contents) {
            dialog id=(name.to_lowercase()) aria-label=(name) {
                div {
                    form method="dialog" { h2 { (name) } button { "Close" } }
                    (content)
                }
            }
        }
    }
}

pub fn page(lectures: &[Lecture]) -> Page {
    let small_print = html! {
        p { "No network in the lecture room? " a href=(one_file::FILE) download { "Download the lab as one file" } ", and open it from disk." }
        (page::licence())
    };
    Page {
        name: "lab".into(),
        title: "Lab".into(),
        description: "Run gradient descent on any formula in one or two variables.".into(),
        engine: None,
        head: html! { link rel="stylesheet" href=(SHEET); },
        content: workbench(lectures, small_print),
        kind: Kind::Lab,
    }
}
