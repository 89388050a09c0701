//! What a student hands in: a file, or the same as a code to paste.

use crate::homework::{Homework, tidy_text};
use crate::packing::{hash, pack, unpack};
use crate::progress::{Progress, check_format, format_entry, slot};
use figure::{Setting, link};

pub const LARGEST_RESULT: usize = 200_000;
const CODE_START: &str = "downhill1:";

fn checksum(entries: &[Setting]) -> Setting {
    // Reading trims each value.
    ("sum".into(), hash(&link::write(&link::read(&link::write(entries)))).to_string())
}

impl Homework {
    /// An entry a line: the student, the homework, every try and a checksum. An unchecked answer
    /// is a last try.
    pub fn result_file(&self, name: &str, progress: &Progress) -> String {
        let mut entries = vec![format_entry("result", 2), ("name".into(), tidy_text(name))];
        entries.extend(self.student_id(progress).map(|id| ("id".into(), id.into())));
        entries.extend(self.settings());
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
        entries.push(checksum(&entries));
        link::write(&entries).replace('&', "\n") + "\n"
    }
}

pub(crate) const ASK_AGAIN: &str = "Ask for it again.";

/// What is said of a result that is not whole, from as many of its entries as there are.
pub(crate) fn damaged(entries: &[Setting]) -> String {
    let [name, id] = ["name", "id"].map(|key| link::value(entries, key).map(tidy_text));
    let id = id.map_or(String::new(), |id| format!(" ({id})"));
    let whose = name.map_or("This result".into(), |name| format!("The result of {name}{id}"));
    format!("{whose} is cut short or damaged. {ASK_AGAIN}")
}

/// The entries of a result that is whole. Format 1 has no checksum.
pub fn read(text: &str) -> Result<Progress, String> {
    if text.len() > LARGEST_RESULT {
        return Err("This is too large to be a result: the limit is 200 KB.".into());
    }
    let mut entries = link::read(&text.trim_start_matches('\u{feff}').replace(['\r', '\n'], "&"));
    if check_format(&entries, "result", 2)? > 1 {
        let end = entries.iter().position(|entry| entry.0 == "sum");
        let Some(end) = end.filter(|&end| entries[end] == checksum(&entries[..end])) else {
            return Err(damaged(&entries));
        };
        entries.truncate(end + 1);
    }
    Ok(Progress(entries))
}

/// It ends in a full stop, so that the text after it is never taken for a part of it.
pub fn code(result: &str) -> String {
    format!("{CODE_START}{}.", pack(result))
}

/// Each code in any text, such as a column of a spreadsheet or a heap of mail: a name by which to
/// find it there, and as much of its result as can be read.
pub fn codes_in(text: &str) -> Vec<(String, Result<String, String>)> {
    let pieces = Vec::from_iter(text.split(CODE_START));
    let read = |pair: &[&str]| {
        // Mail folds long lines, and quotes them with >.
        let letters = pair[1].chars().filter(|&it| !it.is_whitespace() && it != '>');
        let packed: String =
            letters.take_while(|&it| it.is_ascii_alphanumeric() || "+/".contains(it)).collect();
        let line = pair[0].rsplit(['\n', '\r']).next().unwrap_or("");
        let lead = tidy_text(line.trim_matches(|it: char| !it.is_alphanumeric()));
        let name = match lead.is_empty() || line.len() > 100 {
            true => format!("{CODE_START}{}…", &packed[..packed.len().min(24)]),
            false => format!("The code after “{lead}”"),
        };
        let result = unpack(&packed, LARGEST_RESULT + 1).or_else(|part| {
            match part.starts_with("result=2\n") {
                true => Ok(part),
                false => Err(format!("This code is damaged. {ASK_AGAIN}")),
            }
        });
        (name, result)
    };
    pieces.windows(2).map(read).collect()
}
