//! A homework as its link describes it, and the questions that it gives a student.

use crate::kinds::{Kind, Posed};
use crate::own::Own;
use crate::packing::hash;
use crate::progress::{Progress, check_format, format_entry};
use figure::values::words;
use figure::{Setting, link};

pub const MOST_QUESTIONS: usize = 30;
/// Characters in a title, a name or an answer.
pub const LONGEST_TEXT: usize = 100;
const LONGEST_LINK: usize = 100_000;

#[derive(Clone)]
pub struct Homework {
    pub title: String,
    pub kinds: Vec<&'static Kind>,
    /// Of the questions that the kinds make. The teacher's own follow them.
    pub count: usize,
    pub own: Vec<Own>,
    /// Drawn when it is set, so that two homeworks of one title have other questions.
    pub seed: Option<u32>,
}

pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// With single spaces, and cut to length.
pub fn tidy_text(text: &str) -> String {
    single_spaced(text).chars().take(LONGEST_TEXT).collect::<String>().trim_end().into()
}

/// Capitals and spacing do not make another student.
pub fn identity(name: &str) -> String {
    tidy_text(name).to_lowercase()
}

pub fn read_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|count| (1..=MOST_QUESTIONS).contains(count));
    count.ok_or("The number of questions is a whole number from 1 to 30.")
}

impl Homework {
    pub fn new(title: &str, kinds: &str, count: &str) -> Result<Self, String> {
        Self::with_own(title, kinds, count, &[])
    }

    /// `own` are packed.
    pub fn with_own(title: &str, kinds: &str, count: &str, own: &[&str]) -> Result<Self, String> {
        let kinds: Vec<_> =
            words(kinds).iter().map(|name| Kind::named(name)).collect::<Result<_, _>>()?;
        if kinds.is_empty() && own.is_empty() {
            return Err("A homework needs at least one kind of question.".into());
        }
        let count = if kinds.is_empty() { 0 } else { read_count(count)? };
        if count + own.len() > MOST_QUESTIONS {
            return Err("A homework has at most 30 questions, your own included.".into());
        }
        if own.concat().len() > LONGEST_LINK {
            return Err(
                "These questions hold too much data for one link. The limit is 100,000 characters."
                    .into(),
            );
        }
        let own = own.iter().map(|packed| Own::read(packed)).collect::<Result<_, _>>()?;
        let title = Some(tidy_text(title)).filter(|title| !title.is_empty());
        Ok(Self { title: title.unwrap_or("Homework".into()), kinds, count, own, seed: None })
    }

    pub fn read(settings: &[Setting]) -> Result<Self, String> {
        check_format(settings, "homework", 2)?;
        let given = |key| link::value(settings, key);
        if given("seed").is_some() && given("end").is_none() {
            return Err("This homework is cut short.".into());
        }
        let seed = given("seed").map(str::parse).transpose();
        let seed = seed.map_err(|_| "The seed of a homework is a whole number.")?;
        let [title, kinds, count] = ["title", "kinds", "count"].map(|key| given(key).unwrap_or(""));
        let own = Vec::from_iter(settings.iter().filter(|it| it.0 == "own").map(|it| &*it.1));
        Ok(Self { seed, ..Self::with_own(title, kinds, count, &own)? })
    }

    /// A seed comes first and promises an `end`, so that a count of 28 is never cut to 2.
    /// Only a homework with questions of its own needs format 2.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let kinds: Vec<&str> = self.kinds.iter().map(|kind| kind.name).collect();
        let entries = [
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("title", Some(self.title.clone())),
            ("kinds", Some(kinds.join(","))),
            ("count", Some(self.count.to_string())),
        ];
        let own = self.own.iter().map(|own| ("own", Some(own.packed.clone())));
        let entries =
            entries.into_iter().chain(own).chain([("end", self.seed.map(|_| "1".into()))]);
        let entries = entries.filter_map(|(key, value)| Some((key.into(), value?)));
        [format_entry("homework", 1 + u8::from(!self.own.is_empty()))]
            .into_iter()
            .chain(entries)
            .collect()
    }

    pub fn question_count(&self) -> usize {
        self.count + self.own.len()
    }

    /// What a teacher knows each question by.
    pub fn titles(&self) -> Vec<&str> {
        let made = self.kinds.iter().cycle().take(self.count).map(|kind| kind.title);
        made.chain(self.own.iter().map(|own| &*own.prompt)).collect()
    }

    /// The part of its link after `#`.
    pub fn fragment(&self) -> String {
        link::write(&self.settings())
    }

    /// Where the progress keeps the name that this homework was begun under.
    pub fn name_key(&self) -> String {
        format!("name.{}", hash(&self.fragment()))
    }

    /// The same for the student's ID, which has no bearing on their numbers.
    pub fn id_key(&self) -> String {
        format!("id.{}", hash(&self.fragment()))
    }

    pub fn student_id<'a>(&self, progress: &'a Progress) -> Option<&'a str> {
        progress.get(&self.id_key()).filter(|id| !id.is_empty())
    }

    /// The kinds in turn. A question that repeats an earlier one is drawn again.
    pub fn questions(&self, name: &str) -> Vec<Posed> {
        let mut sheet: Vec<Posed> = Vec::new();
        let source = if self.seed.is_some() { self.fragment() } else { self.title.clone() };
        let seed = |index: usize| hash(&format!("{index}\n{source}\n{}", identity(name)));
        for (index, kind) in self.kinds.iter().cycle().take(self.count).enumerate() {
            let seed = seed(index);
            let mut draws = (0..u32::MAX).map(|draw| kind.pose(seed.wrapping_add(draw)));
            let is_new =
                |new: &Posed| sheet.iter().all(|old| old.question.given != new.question.given);
            let fresh = draws.find(is_new);
            sheet.extend(fresh);
        }
        sheet.extend(self.own.iter().zip(self.count..).map(|(own, index)| own.pose(seed(index))));
        sheet
    }
}
