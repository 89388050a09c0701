//! A homework as its link describes it, the questions that it gives a student, and their result file.

use crate::kinds::{Kind, Posed};
use crate::progress::{Progress, check_format, format_entry, slot};
use figure::values::words;
use figure::{Setting, link};

pub const MOST_QUESTIONS: usize = 30;
/// Characters in a title, a name or an answer.
pub const LONGEST_TEXT: usize = 100;

#[derive(Clone)]
pub struct Homework {
    pub title: String,
    pub kinds: Vec<&'static Kind>,
    pub count: usize,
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

/// FNV-1a, which unlike the standard library's hash is fixed for good.
fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn read_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|count| (1..=MOST_QUESTIONS).contains(count));
    count.ok_or("The number of questions is a whole number from 1 to 30.")
}

impl Homework {
    pub fn new(title: &str, kinds: &str, count: &str) -> Result<Self, String> {
        let kinds: Vec<_> =
            words(kinds).iter().map(|name| Kind::named(name)).collect::<Result<_, _>>()?;
        if kinds.is_empty() {
            return Err("A homework needs at least one kind of question.".into());
        }
        let count = read_count(count)?;
        let title = Some(tidy_text(title)).filter(|title| !title.is_empty());
        Ok(Self { title: title.unwrap_or("Homework".into()), kinds, count, seed: None })
    }

    pub fn read(settings: &[Setting]) -> Result<Self, String> {
        check_format(settings, "homework")?;
        let given = |key| link::value(settings, key);
        if given("seed").is_some() && given("end").is_none() {
            return Err("This homework is cut short.".into());
        }
        let seed = given("seed").map(str::parse).transpose();
        let seed = seed.map_err(|_| "The seed of a homework is a whole number.")?;
        let [title, kinds, count] = ["title", "kinds", "count"].map(|key| given(key).unwrap_or(""));
        Ok(Self { seed, ..Self::new(title, kinds, count)? })
    }

    /// A seed comes first and promises an `end`, so that a count of 28 is never cut to 2.
    fn settings(&self) -> Vec<Setting> {
        let kinds: Vec<&str> = self.kinds.iter().map(|kind| kind.name).collect();
        let entries = [
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("title", Some(self.title.clone())),
            ("kinds", Some(kinds.join(","))),
            ("count", Some(self.count.to_string())),
            ("end", self.seed.map(|_| "1".into())),
        ];
        let entries = entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
        [format_entry("homework")].into_iter().chain(entries).collect()
    }

    /// The part of its link after `#`.
    pub fn fragment(&self) -> String {
        link::write(&self.settings())
    }

    /// Where the progress keeps the name that this homework was begun under.
    pub fn name_key(&self) -> String {
        format!("name.{}", hash(&self.fragment()))
    }

    /// The kinds in turn. A question that repeats an earlier one is drawn again.
    pub fn questions(&self, name: &str) -> Vec<Posed> {
        let mut sheet: Vec<Posed> = Vec::new();
        let source = if self.seed.is_some() { self.fragment() } else { self.title.clone() };
        for (index, kind) in self.kinds.iter().cycle().take(self.count).enumerate() {
            let seed = hash(&format!("{index}\n{source}\n{}", identity(name)));
            let mut draws = (0..u32::MAX).map(|draw| kind.pose(seed.wrapping_add(draw)));
            let is_new =
                |new: &Posed| sheet.iter().all(|old| old.question.given != new.question.given);
            let fresh = draws.find(is_new);
            sheet.extend(fresh);
        }
        sheet
    }

    /// An entry a line: the homework, the name and every try. An unchecked answer is a last try.
    pub fn result_file(&self, name: &str, progress: &Progress) -> String {
        let mut entries = [vec![format_entry("result")], self.settings()].concat();
        entries.push(("name".into(), tidy_text(name)));
        for posed in self.questions(name) {
            for slot in (0..posed.question.parts.len()).map(|part| slot(&posed, part)) {
                let mut tries = progress.tries(&slot);
                let draft = progress
                    .draft(&slot)
                    .filter(|draft| !draft.is_empty() && !tries.contains(draft));
                tries.extend(draft);
                entries.extend(tries.iter().map(|&answer| (format!("try.{slot}"), answer.into())));
            }
        }
        link::write(&entries).replace('&', "\n") + "\n"
    }
}
