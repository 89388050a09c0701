//! A sequence of titled scenes, and its format as a link or a file.
//!
//! `v=1&title=…&scene=…&title=…&scene=…` lists them in order, and each scene is its own link,
//! escaped once more. A last `slide=2` presents the lecture from its second scene.

use crate::data::table::MAX_BYTES;
use crate::scene::values::quoted;
use crate::scene::{Problem, Setting, link};
use std::collections::BTreeSet;

pub const MOST_SLIDES: usize = 200;
/// Characters.
const LONGEST_TITLE: usize = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    pub title: String,
    /// Written as in a link.
    pub scene: String,
}

impl Slide {
    pub fn new(title: &str, scene: String) -> Self {
        let title: String = title.trim().chars().take(LONGEST_TITLE).collect();
        Self { title: title.trim_end().into(), scene }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lecture {
    pub slides: Vec<Slide>,
}

/// What a link or a file says. Whatever can be read is kept, whatever the problems.
#[derive(Debug, Default)]
pub struct Opened {
    pub lecture: Lecture,
    /// The index of the slide to present.
    pub slide: Option<usize>,
    pub problems: Vec<Problem>,
}

impl Lecture {
    /// Whether these settings are a lecture's, and not one scene's.
    pub fn is_in(settings: &[Setting]) -> bool {
        settings.iter().any(|setting| setting.0 == "scene")
    }

    pub fn open(settings: &[Setting]) -> Opened {
        let (mut opened, mut title) = (Opened::default(), "");
        let count = settings.iter().filter(|it| it.0 == "scene").count().min(MOST_SLIDES);
        let mut refused = BTreeSet::new();
        for (key, value) in settings {
            let slides = &mut opened.lecture.slides;
            let mut refuse = |message: String| {
                if refused.insert(key) {
                    opened.problems.push(Problem { key: key.clone(), message, span: None });
                }
            };
            match key.as_str() {
                "v" => link::check_version(value).unwrap_or_else(refuse),
                "title" => title = value,
                "scene" if slides.len() == MOST_SLIDES => refuse(too_many()),
                "scene" => slides.push(Slide::new(std::mem::take(&mut title), value.clone())),
                "slide" => match value.parse::<usize>() {
                    Ok(number) if (1..=count).contains(&number) => opened.slide = Some(number - 1),
                    _ => {
                        refuse(format!("The slides run from 1 to {count}, not {}.", quoted(value)));
                        opened.slide = (count > 0).then_some(0);
                    }
                },
                _ => refuse("A lecture has no key of this name.".into()),
            }
        }
        opened
    }

    /// The text of its file, or with a `slide` the part of its link after `#`.
    pub fn write(&self, slide: Option<usize>) -> String {
        let mut settings = vec![("v".to_string(), link::VERSION.to_string())];
        for Slide { title, scene } in &self.slides {
            settings.extend([("title".into(), title.clone()), ("scene".into(), scene.clone())]);
        }
        settings.extend(slide.map(|index| ("slide".into(), (index + 1).to_string())));
        link::write(&settings)
    }

    pub fn add(&mut self, slide: Slide) -> Result<(), String> {
        if self.slides.len() == MOST_SLIDES {
            return Err(too_many());
        }
        self.slides.push(slide);
        self.check_size().inspect_err(|_| drop(self.slides.pop()))
    }

    /// A larger file could be saved, but never opened again.
    pub fn check_size(&self) -> Result<(), String> {
        if self.write(None).len() > MAX_BYTES {
            return Err("With this scene the lecture would pass the limit of 20 MB for its file. Save it, and start another.".into());
        }
        Ok(())
    }
}

fn too_many() -> String {
    format!("A lecture holds at most {MOST_SLIDES} scenes.")
}
