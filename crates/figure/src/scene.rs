//! The whole description of one figure. It is the one document: every control is drawn from it, and
//! undo, a link and a reload each bring back a scene.

use crate::store::Store;

use crate::{Instrument, Key, Order, Phase, Refusal, Setting, Topic, Topics, link, topic};
use std::any::Any;

#[derive(Clone)]
pub struct Scene {
    topics: Topics,
    parts: Store,
    pub show: Vec<&'static Instrument>,
    pub hide: Vec<&'static Instrument>,
    /// The keys that a reader cannot change.
    pub lock: Vec<&'static Key>,
    /// Whether every [outcome](Instrument::is_outcome) is kept back.
    pub is_predicting: bool,
}

/// What a reading of settings has done, for each topic to [follow](Topic::after_reading).
#[derive(Default)]
pub struct Change {
    /// None where the scene starts afresh.
    pub before: Option<Scene>,
    taken: Vec<&'static Key>,
    pub refusals: Vec<Refusal>,
}

impl Change {
    pub fn took(&self, key: &Key) -> bool {
        self.taken.contains(&key)
    }
}

impl Scene {
    /// A missing or bad key takes its default.
    pub fn open(topics: Topics, settings: &[Setting]) -> (Self, Vec<Refusal>) {
        let (parts, show, hide, lock, is_predicting) = Default::default();
        let mut scene = Self { topics, parts, show, hide, lock, is_predicting };
        let refusals = scene.read(settings, None);
        (scene, refusals)
    }

    /// The first `T` that one of its topics [offers](crate::Figure::offers).
    pub fn offer<T: Any>(&self) -> Option<&'static T> {
        let mut offers = self.topics.iter().flat_map(|topic| topic.offers);
        offers.find_map(|offer| (*offer as &dyn Any).downcast_ref())
    }

    /// Another scene with the same topics.
    pub fn open_another(&self, settings: &[Setting]) -> (Self, Vec<Refusal>) {
        Self::open(self.topics, settings)
    }

    /// Changes what the settings name, and keeps the rest.
    pub fn apply(&mut self, settings: &[Setting]) -> Vec<Refusal> {
        self.read(settings, Some(self.clone()))
    }

    /// Gives every default again, as for a scene that has just been opened.
    pub fn start_afresh(&mut self) -> Vec<Refusal> {
        self.read(&[], None)
    }

    /// Of repeats, the last counts.
    fn read(&mut self, settings: &[Setting], before: Option<Scene>) -> Vec<Refusal> {
        let mut change = Change { before, ..Change::default() };
        let keys = topic::keys(self.topics);
        for &key in &keys {
            let Some((_, text)) = settings.iter().rfind(|it| it.0 == key.name) else { continue };
            let is_second_source =
                key.phase == Phase::Source && change.taken.iter().any(|it| it.phase == key.phase);
            let outcome = match is_second_source {
                true => Err(format!("Give only one of {}.", self.source_names()).into()),
                false => self.attempt(&|scene| (key.read)(scene, text)),
            };
            match outcome {
                Ok(()) => change.taken.push(key),
                Err(refusal) => change.refusals.push(Refusal { key: key.name.into(), ..refusal }),
            }
        }
        self.topics().for_each(|topic| (topic.after_reading)(self, &mut change));
        for (name, _) in settings.iter().filter(|it| keys.iter().all(|key| key.name != it.0)) {
            let message = match name.as_str() {
                link::TOO_LARGE => {
                    "This scene was too large for a link, and stayed in the tab that made it. Open its scene file instead."
                }
                _ => "Downhill has no key of this name.",
            };
            change.refusals.push(Refusal::of_key(name, message.into()));
        }
        change.refusals
    }

    fn source_names(&self) -> String {
        let names: Vec<&str> = self.keys_of(Phase::Source).iter().map(|key| key.name).collect();
        let (last, others) = names.split_last().unwrap_or((&"", &[]));
        format!("{} and {last}", others.join(", "))
    }

    /// Makes a change, and puts every part back if it is refused.
    pub fn attempt(
        &mut self,
        change: &dyn Fn(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.parts.clone();
        change(self).inspect_err(|_| self.parts = before)
    }

    /// The part of this type, which some topic owns.
    pub fn part<T: Any + Default>(&self) -> &T {
        self.parts.get()
    }

    pub fn part_mut<T: Any + Default + Clone>(&mut self) -> &mut T {
        self.parts.edit()
    }

    /// Settings that open this same scene.
    pub fn settings(&self) -> Vec<Setting> {
        self.keys().filter_map(|key| Some((key.name.into(), (key.write)(self)?))).collect()
    }

    /// The same, as they stand after the `#` of a link.
    pub fn link(&self) -> String {
        link::write(&self.settings())
    }

    /// A quick test for a scene that has not been changed since it was cloned.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        self.parts.shares_all_with(&other.parts)
            && self.is_predicting == other.is_predicting
            && (&self.show, &self.hide, &self.lock) == (&other.show, &other.hide, &other.lock)
    }

    /// The value of one key, unless a link would leave it out.
    pub fn written(&self, name: &str) -> Option<String> {
        (self.key(name)?.write)(self)
    }

    pub(crate) fn topics(&self) -> impl Iterator<Item = &'static Topic> + use<> {
        topic::with_framework(self.topics)
    }

    pub(crate) fn keys_of(&self, phase: Phase) -> Vec<&'static Key> {
        let all = self.topics().flat_map(|topic| topic.keys);
        all.copied().filter(|key| key.phase == phase).collect()
    }

    pub(crate) fn keys(&self) -> std::vec::IntoIter<&'static Key> {
        topic::keys(self.topics).into_iter()
    }

    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }

    /// Every instrument, shown or not, in the order of the page.
    pub fn instruments(&self) -> Vec<&'static Instrument> {
        let mut all = Vec::new();
        for order in [Order::Early, Order::Usual, Order::Late, Order::Last] {
            for topic in self.topics() {
                all.extend(topic.instruments.iter().filter(|it| it.order == order));
            }
        }
        all
    }

    pub fn instrument(&self, name: &str) -> Option<&'static Instrument> {
        self.instruments().into_iter().find(|instrument| instrument.name == name)
    }
}
