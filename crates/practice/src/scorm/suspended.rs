//! A student's work in the 4,096 characters that a course system keeps. Where their answers do not
//! all fit, the longest give way, and every mark stays as it was.

use crate::homework::Homework;
use crate::kinds::Posed;
use crate::packing::hash;
use crate::progress::{Change, Progress, check_format, format_entry, slot};
use crate::question::{FORGOTTEN_SLIP, Mark, Part, Standing};
use figure::{Setting, link};

pub const LIMIT: usize = 4096;

/// Stands for a right answer whose text has given way.
const FORGOTTEN_RIGHT: &str = "\u{2}";

fn parts(sheet: &[Posed]) -> impl Iterator<Item = (String, &Part)> {
    sheet.iter().flat_map(|posed| {
        posed.question.parts.iter().enumerate().map(move |(index, part)| (slot(posed, index), part))
    })
}

/// A part's entries in three lengths: in full, with only the answer on show, and with only its mark.
fn forms(place: usize, slot: &str, part: &Part, progress: &Progress) -> [String; 3] {
    let (tries, draft) = (progress.tries(slot), progress.draft(slot).filter(|it| !it.is_empty()));
    let right = tries.iter().copied().find(|answer| part.check(answer) == Mark::Right);
    let slip = matches!(part.standing(&tries), Standing::Wrong | Standing::Right)
        .then_some(FORGOTTEN_SLIP);
    let write = |tries: &[Option<&str>], draft: Option<&str>| {
        let mut entries: Vec<Setting> =
            tries.iter().flatten().map(|&it| (place.to_string(), it.into())).collect();
        // The last try is on show unless a draft says otherwise.
        let draft = draft.filter(|&draft| tries.iter().flatten().last() != Some(&draft));
        entries.extend(draft.map(|draft| (format!("d{place}"), draft.into())));
        link::write(&entries)
    };
    [
        write(&Vec::from_iter(tries.iter().copied().map(Some)), draft),
        write(&[slip, right], draft.filter(|_| right.is_none())),
        write(&[slip, right.and(Some(FORGOTTEN_RIGHT))], None),
    ]
}

fn tag(homework: &Homework) -> String {
    hash(&homework.fragment()).to_string()
}

/// Every try must have been checked.
pub fn write(homework: &Homework, name: &str, sheet: &[Posed], progress: &Progress) -> String {
    let head = link::write(&[
        format_entry("work", 1),
        ("for".into(), tag(homework)),
        ("name".into(), name.into()),
    ]);
    let all =
        parts(sheet).enumerate().map(|(place, (slot, part))| forms(place, &slot, part, progress));
    let mut all = Vec::from_iter(all.map(|forms| (forms, 0)));
    loop {
        let pieces = all.iter().map(|(forms, level)| &*forms[*level]).filter(|it| !it.is_empty());
        let text = pieces.fold(head.clone(), |text, piece| text + "&" + piece);
        let longest =
            all.iter_mut().filter(|it| it.1 < 2).max_by_key(|(forms, level)| forms[*level].len());
        match longest {
            Some((_, level)) if text.len() > LIMIT => *level += 1,
            _ => return text,
        }
    }
}

/// The name that the work was begun under, and its progress. None where there is none for this homework.
pub fn read(homework: &Homework, text: &str) -> Result<Option<(String, Progress)>, String> {
    let entries = link::read(text);
    if entries.is_empty() {
        return Ok(None);
    }
    check_format(&entries, "work", 1)?;
    let name = link::value(&entries, "name")
        .filter(|_| link::value(&entries, "for") == Some(&tag(homework)));
    let Some(name) = name else { return Ok(None) };
    let mut progress = Progress::default();
    for (place, (slot, part)) in parts(&homework.questions(name)).enumerate() {
        for (key, answer) in
            entries.iter().filter(|it| it.0.trim_start_matches('d').parse() == Ok(place))
        {
            let answer = if answer == FORGOTTEN_RIGHT { &part.answer } else { answer };
            if !key.starts_with('d') {
                progress.apply(&Change::Add(format!("try.{slot}"), answer.clone()));
            }
            if answer != FORGOTTEN_SLIP {
                progress.apply(&Change::draft(&slot, answer));
            }
        }
    }
    Ok(Some((name.into(), progress)))
}
