//! Text that is opened in the lab: a scene file, or a table, which is read a slice at a time.

use super::columns;
use super::sheet::{Kind, Sheet};
use crate::dataset::DataSettings;
use crate::descent::{problem, setup};
use crate::regression::model;
use data::table::{self, Progress, Reader};
use figure::Via;
use figure::prelude::*;

/// Labels of the Encoding Standard, each with a name to choose it by. The first is the usual one.
pub const ENCODINGS: [(&str, &str); 16] = [
    ("utf-8", "UTF-8"),
    ("windows-1252", "Western European (Windows-1252)"),
    ("windows-1250", "Central European (Windows-1250)"),
    ("windows-1251", "Cyrillic (Windows-1251)"),
    ("windows-1253", "Greek (Windows-1253)"),
    ("windows-1254", "Turkish (Windows-1254)"),
    ("windows-1255", "Hebrew (Windows-1255)"),
    ("windows-1256", "Arabic (Windows-1256)"),
    ("windows-1257", "Baltic (Windows-1257)"),
    ("windows-1258", "Vietnamese (Windows-1258)"),
    ("windows-874", "Thai (Windows-874)"),
    ("macintosh", "Western European (Mac)"),
    ("shift_jis", "Japanese (Shift JIS)"),
    ("gb18030", "Simplified Chinese (GB 18030)"),
    ("big5", "Traditional Chinese (Big5)"),
    ("euc-kr", "Korean (EUC-KR)"),
];

/// A table on its way in, and the share of it that has been read.
type Reading = Option<(Reader, f64)>;

/// An index into [`ENCODINGS`], while the last file can be read again in another.
#[derive(Default)]
struct Encoding(Option<usize>);

pub fn encoding(figure: &Figure) -> Option<usize> {
    figure.transient.get::<Encoding>().0
}

pub fn set_encoding(figure: &mut Figure, encoding: Option<usize>) {
    figure.transient.edit::<Encoding>().0 = encoding;
}

/// Why a scene file is not to take the scene's place: its objective is lost, or its end is. Any
/// other bad key gets its message, as in a link, and so does a file from a later Downhill.
fn damage(figure: &Figure, settings: &[Setting]) -> Option<Refusal> {
    let (scene, refusals) = figure.open_another(settings);
    let [version, rate] = ["v", setup::RATE.name].map(|key| link::value(settings, key));
    let is_last = |key: &str| settings.last().is_some_and(|last| last.0 == key);
    let is_source = |name: &str| scene.key(name).is_some_and(|key| key.phase == Phase::Source);
    let is_fatal = |it: &&Refusal| is_source(&it.key) || is_last(&it.key);
    let has_objective = settings.iter().any(|it| is_source(&it.0));
    let cause = match refusals.iter().find(is_fatal) {
        _ if refusals.iter().any(|refusal| refusal.key == "v") => return None,
        Some(refusal) => refusal.clone(),
        None if version.is_none() => return None,
        None if !has_objective => "It has no formula and no points.".into(),
        // A saved scene has its rate after its points, and nobody types so many.
        None if rate.is_none() && problem(&scene).point_count() > Some(20) => {
            "It ends among its points.".into()
        }
        None => return None,
    };
    let message = format!("This scene file is damaged, so it was not opened. {}", cause.message);
    Some(Refusal { message, ..cause })
}

fn begin(figure: &mut Figure, encoding: Option<usize>) {
    figure.clear_messages();
    *figure.lasting.edit::<Reading>() = None;
    set_encoding(figure, encoding);
}

/// Takes the text of a scene file, or begins to read a table. The scene stays until it is read.
pub fn open_text(figure: &mut Figure, text: String) {
    begin(figure, None);
    if text.len() > table::MAX_BYTES || !link::is_in(&text) {
        return match Reader::new(text) {
            Ok(reader) => *figure.lasting.edit::<Reading>() = Some((reader, 0.0)),
            Err(message) => figure.refuse(message),
        };
    }
    let settings = link::read(&text);
    if !figure.let_topics_claim(&settings, Via::File) {
        match damage(figure, &settings) {
            Some(refusal) => figure.refuse(refusal),
            None => figure.reopen(&settings),
        }
    }
}

/// As [`open_text`], for a file decoded by one of [`ENCODINGS`], in which U+FFFD stands for bytes
/// that meant nothing. Those stop it, unless it is no text at all.
pub fn open_file(figure: &mut Figure, text: String, encoding: usize) {
    let garbled = text.find('\u{fffd}').filter(|_| Reader::new(text.clone()).is_ok());
    let Some(at) = garbled else {
        open_text(figure, text);
        return set_encoding(figure, (encoding > 0).then_some(encoding));
    };
    let (line, name) = (1 + text[..at].matches('\n').count(), ENCODINGS[encoding].1);
    begin(figure, Some(encoding));
    figure.refuse(format!(
        "Line {line} of this file is not text in the encoding {name}, so nothing was opened. Choose \
         the encoding that it was saved in, or save it again as CSV (UTF-8)."
    ));
}

/// The share of a table that has been read, while that goes on.
pub fn loading(figure: &Figure) -> Option<f64> {
    figure.lasting.get::<Reading>().as_ref().filter(|_| figure.is_lab()).map(|reading| reading.1)
}

/// Reads a few milliseconds' worth of the table. Its model stays, or else it is refused.
pub fn load_more(figure: &mut Figure) {
    let Some((mut reader, _)) = figure.lasting.edit::<Reading>().take() else { return };
    let outcome = reader.advance().and_then(|progress| {
        match progress {
            Progress::Reading(share) => *figure.lasting.edit::<Reading>() = Some((reader, share)),
            Progress::Done(table) => {
                let kind = (Kind::of(figure), model(figure).clone());
                let sheet = Sheet::new(table).into();
                columns::choose(figure, (sheet, None), kind, DataSettings::default())?;
                figure.set_unfolded("paste", false);
                figure.set_unfolded("preview", true);
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|message| figure.refuse(message));
}
