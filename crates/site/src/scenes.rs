//! A lesson's figures by name, and the scenes that its text makes from them.

use crate::stills;
use figure::{Figure, Role, Scene, Setting, Topic, Topics, link};
use math::geometry::xy;
use maud::{Markup, PreEscaped, html};
use topics::export::embed::attributes;

#[derive(Default)]
pub struct Scenes {
    /// None where the lesson names none, and so loads them all.
    pub topics: Option<Topics>,
    figures: Vec<(String, Vec<Setting>)>,
}

impl Scenes {
    pub fn add(&mut self, name: &str, settings: Vec<Setting>) -> Result<(), String> {
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        {
            return Err(
                "A figure needs a name of letters, digits and hyphens, as in ```figure bowl."
                    .into(),
            );
        }
        if self.figures.iter().any(|figure| figure.0 == name) {
            return Err(format!("There is already a figure called {name}."));
        }
        self.figures.push((name.into(), settings));
        self.check(name)
    }

    pub fn all(&self) -> impl Iterator<Item = &[Setting]> {
        self.figures.iter().map(|figure| &figure.1[..])
    }

    /// The settings of a reference such as `bowl&rate=0.5`: a figure's name, then changes to it.
    pub fn settings(&self, reference: &str) -> Result<Vec<Setting>, String> {
        let (name, changes) = split(reference);
        let figure = self
            .figures
            .iter()
            .find(|figure| figure.0 == name)
            .ok_or(format!("There is no figure called {name}."))?;
        Ok(link::overlay(topics::ALL, figure.1.clone(), changes))
    }

    pub fn open(&self, reference: &str) -> Result<Figure, String> {
        let figure = Figure::open(topics::ALL, &self.settings(reference)?, Role::Inline);
        match figure.refusals.first() {
            Some(problem) => Err(format!("{}: {}", problem.key, problem.message)),
            None => Ok(figure),
        }
    }

    /// Whether the scene opens, and comes out with the lesson's topics as it does with them all.
    fn check(&self, reference: &str) -> Result<(), String> {
        let (whole, settings) = (self.open(reference)?, self.settings(reference)?);
        let Some(topics) = self.topics else { return Ok(()) };
        let with = |topics| appearance(&Figure::open(topics, &settings, Role::Inline));
        if with(topics) == appearance(&whole) {
            return Ok(());
        }
        let is_shown = |topic: &Topic| topic.instruments.iter().any(|it| whole.shows(it));
        let lacking = topics::ALL
            .iter()
            .filter(|topic| is_shown(topic) && topics.iter().all(|it| it.name != topic.name));
        let names: String = lacking.map(|topic| format!(" Add {}.", topic.name)).collect();
        let is_judged = topics.iter().any(|it| it.name == topics::verdicts::TOPIC.name);
        let verdicts = if is_judged { "" } else { " It may need verdicts." };
        Err(format!("This needs a topic that the page block does not name.{names}{verdicts}"))
    }

    /// What a caption is true of, as a scene writes it: the formula, and the keys of `changes`.
    pub fn conditions(&self, name: &str, changes: &str) -> Result<String, String> {
        let (scene, problems) =
            Scene::open(topics::ALL, &self.settings(&format!("{name}&{changes}"))?);
        let mut keys: Vec<String> = link::read(changes).into_iter().map(|it| it.0).collect();
        if let Some(problem) = problems.iter().find(|problem| keys.contains(&problem.key)) {
            return Err(format!("{}: {}", problem.key, problem.message));
        }
        keys.push("f".into());
        let written = |key: String| (key.clone(), scene.written(&key).unwrap_or_default());
        Ok(link::write(&keys.into_iter().map(written).collect::<Vec<_>>()))
    }

    /// The element, holding its markup already, so that no text moves when it starts.
    pub fn element(&self, name: &str, settings: &[Setting]) -> Markup {
        html! {
            (PreEscaped("<downhill-figure"))
            (attributes(&[("data-kept".into(), name.into())]))
            (attributes(settings))
            (PreEscaped(">"))
            (stills::markup(self.topics.unwrap_or(topics::ALL), settings, self.figures[0].0 == name))
            (PreEscaped("</downhill-figure>"))
        }
    }

    /// The opening tag of a button that sets a figure. `www/lesson.js` enables it.
    pub fn button(&self, reference: &str) -> Result<String, String> {
        self.check(reference)?;
        let (name, changes) = split(reference);
        let button = html! { button.try type="button" data-figure=(anchor(name)) data-scene=(changes) disabled {} };
        Ok(button.into_string().replace("</button>", ""))
    }
}

/// All that a figure writes and draws.
fn appearance(figure: &Figure) -> impl PartialEq + use<> {
    let mut parts = figure.markups();
    parts.retain(|part| !part.1.is_empty());
    let marks = |(name, plot)| figure.picture(name, plot, xy(120.0, 80.0)).marks;
    (figure.link(), parts, Vec::from_iter(figure.plots().into_iter().map(marks)))
}

fn split(reference: &str) -> (&str, &str) {
    reference.trim().split_once('&').unwrap_or((reference.trim(), ""))
}

pub fn anchor(name: &str) -> String {
    format!("figure-{name}")
}
