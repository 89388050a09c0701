//! A lesson's figure as it stands before the module has loaded, without scripts, and in print: its
//! finished markup, with an image in each plot. `www/written.js` hands it over to the live figure.

use crate::drawing;
use crate::layout::{self, SCREENS, Screen};
use analysis::jit::{Job, PartialTile, Tile};
use figure::paint::{Palette, Tone};
use figure::{Figure, Role, Setting, Topics};
use maud::{Markup, PreEscaped, html};
use std::any::Any;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::{fs, io, thread};
use topics::sweeps::{JobRunner, set_job_runner};

pub const FOLDER: &str = "stills/";

/// Each theme's name and media query, in the order of their colours in `theme.css`.
const THEMES: [(&str, &str); 2] = [("light", "all"), ("dark", "(prefers-color-scheme: dark)")];

/// Does a figure's jobs at once, where a browser would use its workers.
struct AtOnce;

impl JobRunner for AtOnce {
    fn run(&self, job: &Job) -> Tile {
        PartialTile::blank(job, 0..job.count()).finish(job)
    }

    fn submit(&self, job: Job, mut on_tile: Box<dyn FnMut(Tile)>) -> Box<dyn Any> {
        on_tile(self.run(&job));
        Box::new(())
    }
}

/// The figure on this screen, with nothing left to sharpen.
fn finished(topics: Topics, settings: &[Setting], screen: Screen) -> Figure {
    let mut figure = Figure::open(topics, settings, Role::Inline);
    set_job_runner(&mut figure, Box::new(AtOnce));
    for (name, _) in figure.plots() {
        figure.resize(name, layout::plot_size(&figure, name, screen));
    }
    // Work starts from a first, coarse picture.
    for (name, plot) in figure.plots() {
        figure.picture(name, plot, layout::plot_size(&figure, name, screen));
    }
    while figure.work() {}
    figure
}

fn file(settings: &[Setting], plot: &str, width: u32, theme: &str) -> String {
    let scene = BuildHasherDefault::<DefaultHasher>::new().hash_one(settings) as u32;
    format!("{FOLDER}{scene:x}-{plot}-{width}-{theme}.svg")
}

/// A browser takes the first source that suits. Paper has an image of its own, since a browser
/// waits to print for a lazy image, but not for a change of source.
fn images(settings: &[Setting], plot: &str, is_first: bool) -> Markup {
    let for_paper = file(settings, plot, layout::PAPER.width, "light");
    html! {
        picture {
            @for (theme, query) in THEMES.into_iter().rev() {
                @for screen in SCREENS {
                    source media={ (query) " and " (screen.query) } srcset=(file(settings, plot, screen.width, theme));
                }
            }
            img loading=[(!is_first).then_some("lazy")] fetchpriority=[is_first.then_some("high")] alt="" src=(for_paper);
        }
        img loading="lazy" alt="" src=(for_paper);
    }
}

/// Puts `content` first within the first element of this class.
fn insert(markup: &mut String, class: &str, content: Markup) {
    let element = markup.find(&format!("class=\"{class}\""));
    if let Some(inside) = element.and_then(|at| Some(at + markup[at..].find('>')? + 1)) {
        markup.insert_str(inside, &content.0);
    }
}

/// Its controls are disabled until a script is there to hear them.
pub fn markup(topics: Topics, settings: &[Setting], is_first: bool) -> Markup {
    let figure = finished(topics, settings, SCREENS[1]);
    let mut parts = figure.markups();
    for (name, part) in &mut parts {
        insert(part, "plot", images(settings, name, is_first));
    }
    let mut skeleton = figure.skeleton(&parts);
    let note = html! {
        p.waiting aria-live="polite" {
            span { "Loading the controls…" }
            noscript { span { "The controls need JavaScript." } }
        }
    };
    insert(&mut skeleton, "stage", note);
    insert(&mut skeleton, "foot", html! { a.to-lab href="lab.html" { "Open in the lab" } });
    html! { fieldset disabled role="none" { div class=(figure.css_classes()) { (PreEscaped(skeleton)) } } }
}

fn palette(styles: &str, theme: usize) -> Option<Palette> {
    let mut palette = Palette::default();
    for (colour, property) in palette.0.iter_mut().zip(Tone::PROPERTIES) {
        let digits = styles.split(&format!("{property}: #")).nth(1 + theme)?.get(..6)?;
        colour.copy_from_slice(&u32::from_str_radix(digits, 16).ok()?.to_be_bytes()[1..]);
    }
    Some(palette)
}

/// Writes the images that [`markup`] names. `styles` is the text of `theme.css`.
pub fn write(settings: &[Setting], styles: &str, out: &Path) -> io::Result<()> {
    let write_at = |screen: Screen| -> io::Result<()> {
        let figure = finished(topics::ALL, settings, screen);
        for (name, plot) in figure.plots() {
            let picture = figure.picture(name, plot, layout::plot_size(&figure, name, screen));
            for (index, (theme, _)) in THEMES.into_iter().enumerate() {
                let palette =
                    palette(styles, index).expect("each theme has every colour of the plots");
                fs::write(
                    out.join(file(settings, name, screen.width, theme)),
                    drawing::still(&picture, &palette),
                )?;
            }
        }
        Ok(())
    };
    fs::create_dir_all(out.join(FOLDER))?;
    thread::scope(|scope| {
        let writers = SCREENS.map(|screen| scope.spawn(move || write_at(screen)));
        writers.into_iter().try_for_each(|writer| writer.join().expect("a figure can be drawn"))
    })
}
