//! A class's result files, marked afresh from their answers, and the marks as CSV.

use crate::homework::{Homework, identity, single_spaced, tidy_text};
use crate::progress::{Progress, check_format};
use crate::question::Standing;
use figure::link;

pub const LARGEST_FILE: usize = 200_000;
pub const TOO_LARGE: &str = "This is too large to be a result file: the limit is 200 KB.";

/// Counts of parts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub right: usize,
    pub first_time: usize,
    pub out_of: usize,
}

impl Score {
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
    pub homework: Homework,
    /// For each question, each part.
    pub standings: Vec<Vec<Standing>>,
    work: Progress,
    /// The homework's link, and the name as it is compared.
    student: (String, String),
}

impl Marked {
    pub fn read(file: &str, text: &str) -> Result<Self, String> {
        if text.len() > LARGEST_FILE {
            return Err(TOO_LARGE.into());
        }
        let work =
            Progress(link::read(&text.trim_start_matches('\u{feff}').replace(['\r', '\n'], "&")));
        check_format(&work.0, "result")?;
        let homework = Homework::read(&work.0)?;
        let name = work.get("name").map(tidy_text).filter(|name| !name.is_empty());
        let name = name.ok_or("This result has no name in it.")?;
        let standings =
            homework.questions(&name).iter().map(|posed| work.standings(posed)).collect();
        let student = (homework.fragment(), identity(&name));
        Ok(Self { file: file.into(), name, homework, standings, work, student })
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
}

impl Gradebook {
    /// A second copy of a result is dropped. A different one from the same student is kept.
    pub fn add(&mut self, file: &str, text: Result<String, String>) {
        self.refused.retain(|refusal| refusal[0] != file);
        match text.and_then(|text| Marked::read(file, &text)) {
            Ok(new) if self.results.iter().any(|old| old.work == new.work) => {}
            Ok(new) => {
                let place = self.results.partition_point(|old| old.student <= new.student);
                self.results.insert(place, new);
            }
            Err(reason) => self.refused.push([file.into(), reason]),
        }
    }

    /// Each result's file name and text, and each refusal, as [`Self::read`] takes them.
    pub fn write(&self) -> String {
        let results = self.results.iter().map(|it| (it.file.clone(), link::write(&it.work.0)));
        let refused = self.refused.iter().map(|[file, why]| (file.clone(), format!("!{why}")));
        link::write(&results.chain(refused).collect::<Vec<_>>())
    }

    pub fn read(text: &str) -> Self {
        let mut book = Self::default();
        for (file, text) in link::read(text) {
            book.add(&file, text.strip_prefix('!').map_or(Ok(text.clone()), |why| Err(why.into())));
        }
        book
    }

    /// A file names its own homework, so one that was altered stands apart from the class.
    pub fn by_homework(&self) -> impl Iterator<Item = &[Marked]> {
        self.results.chunk_by(|a, b| a.student.0 == b.student.0)
    }

    pub fn is_repeated(&self, result: &Marked) -> bool {
        let first = self.results.partition_point(|other| other.student < result.student);
        self.results.get(first + 1).is_some_and(|second| second.student == result.student)
    }

    /// Begins with a byte-order mark, without which Excel garbles accented names.
    pub fn csv(&self) -> String {
        let most = self.results.iter().map(|result| result.standings.len()).max().unwrap_or(0);
        let mut csv =
            String::from("\u{feff}Name,Homework,Kinds,File,Right,Right first time,Out of");
        csv.extend((1..=most).map(|number| format!(",Q{number}")));
        for result in &self.results {
            let kinds: Vec<&str> = result.homework.kinds.iter().map(|kind| kind.name).collect();
            let texts = [&result.name, &result.homework.title, &kinds.join(" "), &result.file]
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
