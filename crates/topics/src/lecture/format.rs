//! A sequence of titled scenes, and its format as a link or a file.
//!
//! `v=1&lecture=2&name=…&title=…&scene=…&title=…&scene=…&end=1` lists them in order, and each scene
//! is its own link, escaped once more. The count promises the `end`, so text that was cut short is
//! known wherever the cut fell. A last `slide=2` presents the lecture from its second scene. A
//! `caption` and an `answer` may come before a `scene`, and a slide of words has `text` in its place.

use data::table::MAX_BYTES;
use figure::link::value;
use figure::prelude::*;
use std::mem::take;

pub const MOST_SLIDES: usize = 200;
const MOST_REFUSALS: usize = 20;
/// Characters.
pub const LONGEST_TITLE: usize = 120;
pub const LONGEST_CAPTION: usize = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    pub title: String,
    /// Beside the scene, or all that a slide with no scene says.
    pub caption: String,
    /// What takes the caption's place once a prediction is revealed.
    pub answer: String,
    /// Written as in a link.
    pub scene: Option<String>,
}

fn cut(text: &str, longest: usize) -> String {
    text.trim().chars().take(longest).collect::<String>().trim_end().into()
}

/// Words as they were typed, unless they are too long.
pub fn checked(text: &str, longest: usize) -> Result<String, String> {
    let words = Some(cut(text, longest)).filter(|words| words == text.trim());
    words.ok_or(format!("This takes at most {longest} characters."))
}

impl Slide {
    pub fn new(title: &str, scene: Option<String>) -> Self {
        Self { title: cut(title, LONGEST_TITLE), scene, ..Self::default() }
    }

    /// Whether it opens with its outcome kept back.
    pub fn is_prediction(&self) -> bool {
        self.scene.iter().flat_map(|scene| scene.split('&')).any(|setting| setting == "predict=yes")
    }

    fn settings(&self) -> Vec<Setting> {
        let words = [("caption", &self.caption), ("answer", &self.answer)];
        let mut settings = vec![("title", &self.title)];
        match &self.scene {
            Some(scene) => settings
                .extend(words.into_iter().filter(|it| !it.1.is_empty()).chain([("scene", scene)])),
            None => settings.push(("text", &self.caption)),
        }
        settings.into_iter().map(|(key, value)| (key.into(), value.clone())).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lecture {
    pub name: String,
    pub slides: Vec<Slide>,
}

/// What a link or a file says. Whatever can be read is kept, whatever is refused.
#[derive(Debug, Default)]
pub struct Opened {
    pub lecture: Lecture,
    /// The index of the slide to present.
    pub slide: Option<usize>,
    pub is_cut: bool,
    pub refusals: Vec<Refusal>,
}

impl Opened {
    fn report_cut(&mut self, loss: &str) {
        self.is_cut = true;
        let advice = "Ask for its whole link, or its file.";
        self.refusals.push(format!("This lecture was cut short, so {loss} {advice}").into());
    }
}

impl Lecture {
    /// Whether these settings are a lecture's, and not one scene's.
    pub fn is_in(settings: &[Setting]) -> bool {
        settings.iter().any(|setting| matches!(setting.0.as_str(), "lecture" | "scene"))
    }

    /// What a list calls it.
    pub fn label(&self) -> &str {
        let titles = self.slides.iter().map(|slide| &slide.title);
        [&self.name].into_iter().chain(titles).find(|it| !it.is_empty()).map_or("Untitled", |it| it)
    }

    /// As [`Self::open`]. A link ends in its slide, so one with no count shows a cut in that way.
    pub fn open_link(settings: &[Setting]) -> Opened {
        let mut opened = Self::open(settings);
        if value(settings, "v").is_some()
            && ["lecture", "slide"].map(|key| value(settings, key)) == [None; 2]
        {
            opened.report_cut("its last scene may be damaged, and later scenes missing.");
        }
        opened
    }

    pub fn open(settings: &[Setting]) -> Opened {
        let is_cut = value(settings, "lecture").is_some() && value(settings, "end").is_none();
        // The cut may have fallen inside the last setting.
        let settings = &settings[..settings.len() - usize::from(is_cut)];
        let (mut opened, mut slide) = (Opened::default(), Slide::default());
        let count = settings
            .iter()
            .filter(|it| matches!(it.0.as_str(), "scene" | "text"))
            .count()
            .min(MOST_SLIDES);

        for (key, value) in settings {
            let slides = &mut opened.lecture.slides;
            let mut refuse = |message: String| {
                if opened.refusals.len() < MOST_REFUSALS
                    && opened.refusals.iter().all(|it| it.key != *key)
                {
                    opened.refusals.push(Refusal::of_key(key, message));
                }
            };
            match key.as_str() {
                "v" => link::check_version(value).unwrap_or_else(refuse),
                "lecture" | "end" => {}
                "name" => opened.lecture.name = cut(value, LONGEST_TITLE),
                "title" => slide.title = cut(value, LONGEST_TITLE),
                "caption" => slide.caption = cut(value, LONGEST_CAPTION),
                "answer" => slide.answer = cut(value, LONGEST_CAPTION),
                "scene" | "text" if slides.len() == MOST_SLIDES => refuse(too_many()),
                "scene" => slides.push(Slide { scene: Some(value.clone()), ..take(&mut slide) }),
                "text" => slides.push(Slide {
                    caption: cut(value, LONGEST_CAPTION),
                    ..Slide::new(&take(&mut slide).title, None)
                }),
                "slide" => match value.parse::<usize>() {
                    Ok(number) if (1..=count).contains(&number) => opened.slide = Some(number - 1),
                    _ => {
                        let given = values::quoted(value);
                        refuse(format!("The slides run from 1 to {count}, not {given}."));
                        opened.slide = (count > 0).then_some(0);
                    }
                },
                _ => refuse("A lecture has no key of this name.".into()),
            }
        }
        if is_cut {
            let promised = self::value(settings, "lecture").and_then(|it| it.parse::<usize>().ok());
            opened.report_cut(&match promised.filter(|&promised| promised > count) {
                Some(promised) => format!("scenes are missing: it has {count} of {promised}."),
                None if count == 0 => "its scenes are missing.".into(),
                None => "its ending is missing.".into(),
            });
        }
        opened
    }

    /// The text of its file, or with a `slide` the part of its link after `#`.
    pub fn write(&self, slide: Option<usize>) -> String {
        let mut settings: Vec<Setting> = vec![
            ("v".into(), link::VERSION.into()),
            ("lecture".into(), self.slides.len().to_string()),
        ];
        settings.extend((!self.name.is_empty()).then(|| ("name".into(), self.name.clone())));
        settings.extend(self.slides.iter().flat_map(Slide::settings));
        settings.push(("end".into(), "1".into()));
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
