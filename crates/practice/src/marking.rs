//! A class's result files, marked afresh from their answers, and the marks as CSV.

use crate::homework::{Homework, identity, single_spaced, tidy_text};
use crate::own::trials;
use crate::progress::Progress;
use crate::question::Standing;
use crate::result;
use crate::statistics::{Slip, named_slips};
use figure::link;
use std::collections::VecDeque;

/// One may hold a whole class's codes.
pub const LARGEST_FILE: usize = 5_000_000;
pub const TOO_LARGE: &str =
    "This is too large to hold results: the limit is 5 MB. Give them in several lots.";

const SINCE_MARKED: &str = "A whole result under that name has since been marked.";
/// Begins the number that stands for a long entry, in a stored gradebook.
const SHARED: &str = "\u{3}";

/// Counts of parts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub right: usize,
    pub first_time: usize,
    pub out_of: usize,
}

impl Score {
    pub fn of_sheet(sheet: &[crate::kinds::Posed], progress: &Progress) -> Self {
        Self::of(&Vec::from_iter(sheet.iter().flat_map(|posed| progress.standings(posed))))
    }

    pub fn of(standings: &[Standing]) -> Self {
        let reaching = |level| standings.iter().filter(|&&standing| standing >= level).count();
        Self {
            right: reaching(Standing::Right),
            first_time: reaching(Standing::RightFirstTime),
            out_of: standings.len(),
        }
    }
}

pub struct Marked {
    pub file: String,
    pub name: String,
    /// Empty where none was given.
    pub id: String,
    pub homework: Homework,
    /// For each question, each part.
    pub standings: Vec<Vec<Standing>>,
    /// For each question.
    pub slips: Vec<Vec<Slip>>,
    work: Progress,
    /// The homework's link, and the name as it is compared.
    student: (String, String),
}

impl Marked {
    /// Its marks for a teacher's own questions are final only if this leaves no [trial](trials) waiting.
    pub fn read(file: &str, text: &str) -> Result<Self, String> {
        let work = result::read(text)?;
        let homework = Homework::read(&work.0)?;
        let name = work.get("name").map(tidy_text).filter(|name| !name.is_empty());
        let name = name.ok_or("This result has no name in it.")?;
        let (id, sheet) =
            (work.get("id").map(tidy_text).unwrap_or_default(), homework.questions(&name));
        let standings = sheet.iter().map(|posed| work.standings(posed)).collect();
        let slips = sheet.iter().map(|posed| named_slips(posed, &work)).collect();
        let student = (homework.fragment(), identity(&name));
        Ok(Self { file: file.into(), name, id, homework, standings, slips, work, student })
    }

    /// One ID, or one name where IDs do not tell the two apart.
    fn may_be(&self, other: &Self) -> bool {
        match self.id.is_empty() || other.id.is_empty() {
            true => self.student.1 == other.student.1,
            false => self.id.eq_ignore_ascii_case(&other.id),
        }
    }

    /// Whether another result in its class may be the same student's.
    pub fn is_repeated(&self, class: &[Self]) -> bool {
        class.iter().filter(|other| self.may_be(other)).nth(1).is_some()
    }

    pub fn total(&self) -> Score {
        Score::of(&self.standings.concat())
    }
}

#[derive(Default)]
pub struct Gradebook {
    /// By homework, then by name.
    pub results: Vec<Marked>,
    /// A file's name, and what is wrong with it.
    pub refused: Vec<[String; 2]>,
    /// What [`Self::work`] has yet to mark.
    pub waiting: VecDeque<(String, Result<String, String>)>,
}

impl Gradebook {
    /// Takes a result file, or any text with codes in it.
    pub fn add(&mut self, file: &str, text: Result<String, String>) {
        let mut found = text.as_deref().map_or(Vec::new(), result::codes_in);
        if found.is_empty() {
            found.push((file.into(), text));
        }
        // Many students' results may share a file's name, or the words before a code.
        let is_of_student =
            |why: &str| why.ends_with(result::ASK_AGAIN) || why.ends_with(SINCE_MARKED);
        self.refused
            .retain(|[name, why]| is_of_student(why) || found.iter().all(|it| it.0 != *name));
        self.waiting.extend(found);
    }

    /// Marks one result, or does a slice of that. False once none waits. A second copy of a result
    /// is dropped, and a different one from the same student is kept.
    pub fn work(&mut self) -> bool {
        if trials::work() {
            return true;
        }
        let Some((file, text)) = self.waiting.pop_front() else { return false };
        match text.clone().and_then(|text| Marked::read(&file, &text)) {
            Ok(_) if trials::is_busy() => self.waiting.push_front((file, text)),
            Ok(new)
                if self
                    .results
                    .iter()
                    .any(|old| old.student == new.student && old.work == new.work) => {}
            Ok(new) => {
                // It may be another homework's, or a namesake's, so the notice stays.
                let damaged = result::damaged(&new.work.0);
                for [_, why] in self.refused.iter_mut().filter(|refusal| refusal[1] == damaged) {
                    *why = why.replace(result::ASK_AGAIN, SINCE_MARKED);
                }
                let place = self.results.partition_point(|old| old.student <= new.student);
                self.results.insert(place, new);
            }
            Err(reason) => {
                let refusal = [file, reason];
                self.refused.retain(|old| *old != refusal);
                self.refused.push(refusal);
            }
        }
        true
    }

    /// Each result's file name and text, and each refusal, as [`Self::read`] takes them.
    pub fn write(&self) -> String {
        let results = self.results.iter().map(|it| (it.file.clone(), link::write(&it.work.0)));
        let refused = self.refused.iter().map(|[file, why]| (file.clone(), format!("!{why}")));
        let waiting = self.waiting.iter().map(|(file, text)| {
            (file.clone(), text.clone().unwrap_or_else(|why| format!("!{why}")))
        });
        // A homework's own questions are in each of its results, and are stored once.
        let mut shared: Vec<String> = Vec::new();
        let mut shorten = |entry: &str| match entry.starts_with("own=") {
            true => {
                let known = shared.iter().position(|it| it == entry);
                let place = known.unwrap_or(shared.len());
                shared.extend(known.is_none().then(|| entry.into()));
                format!("{SHARED}{place}")
            }
            false => entry.into(),
        };
        let mut entries =
            Vec::from_iter(results.chain(refused).chain(waiting).map(|(file, text)| {
                (file, Vec::from_iter(text.split(['&', '\n']).map(&mut shorten)).join("&"))
            }));
        entries.extend(shared.into_iter().map(|entry| (SHARED.into(), entry)));
        link::write(&entries)
    }

    pub fn read(text: &str) -> Self {
        let (shared, results): (Vec<_>, Vec<_>) =
            link::read(text).into_iter().partition(|it| it.0 == SHARED);
        let entry = |(file, text): (String, String)| {
            let restore = |entry: &str| {
                Some(&*shared.get(entry.strip_prefix(SHARED)?.parse::<usize>().ok()?)?.1)
            };
            let text =
                Vec::from_iter(text.split('&').map(|it| restore(it).unwrap_or(it))).join("&");
            (file, text.strip_prefix('!').map_or(Ok(text.clone()), |why| Err(why.into())))
        };
        Self { waiting: results.into_iter().map(entry).collect(), ..Self::default() }
    }

    /// A file names its own homework, so one that was altered stands apart from the class.
    pub fn by_homework(&self) -> impl Iterator<Item = &[Marked]> {
        self.results.chunk_by(|a, b| a.student.0 == b.student.0)
    }

    /// Begins with a byte-order mark, without which Excel garbles accented names.
    pub fn csv(&self) -> String {
        let most = self.results.iter().map(|result| result.standings.len()).max().unwrap_or(0);
        let mut csv =
            String::from("\u{feff}Name,ID,Homework,Kinds,File,Right,Right first time,Out of");
        csv.extend((1..=most).map(|number| format!(",Q{number}")));
        for result in &self.results {
            let own = result.homework.own.iter().map(|_| crate::kinds::OWN.name);
            let kinds: Vec<&str> =
                result.homework.kinds.iter().map(|kind| kind.name).chain(own).collect();
            let texts =
                [&result.name, &result.id, &result.homework.title, &kinds.join(" "), &result.file]
                    .map(|text| text_cell(text));
            let Score { right, first_time, out_of } = result.total();
            csv += &format!("\r\n{},{right},{first_time},{out_of}", texts.join(","));
            for index in 0..most {
                csv.push(',');
                csv.extend(
                    result.standings.get(index).map(|parts| Score::of(parts).right.to_string()),
                );
            }
        }
        csv + "\r\n"
    }
}

/// A spreadsheet runs a cell that starts like a formula even if it is quoted, so an apostrophe goes
/// first. One that splits at semicolons starts a cell after each, so those are guarded too.
fn text_cell(text: &str) -> String {
    let guard = |piece: &str| match piece
        .trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{piece}"),
        false => piece.into(),
    };
    let guarded: Vec<String> = single_spaced(text).split(';').map(guard).collect();
    format!("\"{}\"", guarded.join(";").replace('"', "\"\""))
}
