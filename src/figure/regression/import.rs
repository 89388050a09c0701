//! The lab's way in for data: a file, pasted cells or a sample.

use super::columns::{self, choose};
use super::samples::{MADE_UP, SAMPLES};
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::lecture::Lecture;
use crate::scene::origin::Origin;
use crate::scene::sheet::{Kind, Sheet};
use crate::scene::study::Study;
use crate::scene::{Problem, Scene, Setting, link};
use data::table::{self, Progress, Reader};
use math::number::{exact, short};
use maud::{Markup, html};
use models::regression::Model;
use std::rc::Rc;

pub const IMPORT: Instrument = Instrument {
    name: "import",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| {
        applies(figure) || figure.import.reading.is_some() || figure.import.encoding.is_some()
    },
    place: Place::Head,
    markup,
    actions: &[
        ("cells", |figure, _, text| figure.open_text(text.into())),
        ("sample", |figure, _, index| {
            index.parse().into_iter().for_each(|index| open_sample(figure, index))
        }),
        ("noise", |figure, _, noise| _ = change_noise(figure, noise.parse().unwrap_or(0.0))),
        ("kind", |figure, _, label| {
            Kind::ALL
                .into_iter()
                .filter(|it| it.1 == label)
                .for_each(|it| columns::change_kind(figure, it.0))
        }),
        ("column", columns::change_column),
        ("refuse-file", |figure, _, message| figure.refuse(message.into())),
    ],
    ..BLANK
};

const USUAL_NOISE: f64 = 0.7;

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

#[derive(Default)]
pub struct Import {
    /// A table on its way in, and the share of it that has been read.
    reading: Option<(Reader, f64)>,
    /// An index into [`ENCODINGS`], while the last file can be read again in another.
    pub encoding: Option<usize>,
}

pub fn applies(figure: &Figure) -> bool {
    figure.is_lab && figure.scene.has_points()
}

/// Why a scene file is not to take the scene's place: its objective is lost, or its end is. Any
/// other bad key gets its message, as in a link, and so does a file from a later Downhill.
fn damage(settings: &[Setting]) -> Option<Problem> {
    let (scene, problems) = Scene::open(settings);
    let [version, rate] = ["v", "rate"].map(|key| link::value(settings, key));
    let is_last = |key: &str| settings.last().is_some_and(|last| last.0 == key);
    let is_fatal = |it: &&Problem| Scene::is_source_key(&it.key) || is_last(&it.key);
    let has_objective = settings.iter().any(|it| Scene::is_source_key(&it.0));
    let cause = match problems.iter().find(is_fatal) {
        _ if problems.iter().any(|problem| problem.key == "v") => return None,
        Some(problem) => problem.clone(),
        None if version.is_none() => return None,
        None if !has_objective => "It has no formula and no points.".to_string().into(),
        // A saved scene has its rate after its points, and nobody types so many.
        None if rate.is_none() && scene.source().point_count() > 20 => {
            "It ends among its points.".to_string().into()
        }
        None => return None,
    };
    let message = format!("This scene file is damaged, so it was not opened. {}", cause.message);
    Some(Problem { message, ..cause })
}

impl Figure {
    /// Takes the text of a scene file, or begins to read a table. The scene stays until it is read.
    pub fn open_text(&mut self, text: String) {
        self.clear_messages();
        self.import = Import::default();
        if text.len() <= table::MAX_BYTES && link::is_in(&text) {
            let settings = link::read(&text);
            if Lecture::is_in(&settings) {
                return self.import_lecture(&settings);
            }
            return match damage(&settings) {
                Some(problem) => self.problems.push(problem),
                None => self.reopen(&settings),
            };
        }
        match Reader::new(text) {
            Ok(reader) => self.import.reading = Some((reader, 0.0)),
            Err(message) => self.refuse(message),
        }
    }

    /// As [`Self::open_text`], for a file decoded by one of [`ENCODINGS`], in which U+FFFD stands
    /// for bytes that meant nothing. Those stop it, unless it is no text at all.
    pub fn open_file(&mut self, text: String, encoding: usize) {
        let garbled = text.find('\u{fffd}').filter(|_| Reader::new(text.clone()).is_ok());
        let Some(at) = garbled else {
            self.open_text(text);
            self.import.encoding = (encoding > 0).then_some(encoding);
            return;
        };
        let line = 1 + text[..at].matches('\n').count();
        self.clear_messages();
        self.import = Import { reading: None, encoding: Some(encoding) };
        let message = format!(
            "Line {line} of this file is not text in the encoding {}, so nothing was opened. Choose \
             the encoding that it was saved in, or save it again as CSV (UTF-8).",
            ENCODINGS[encoding].1
        );
        self.refuse(message);
    }

    pub fn is_loading(&self) -> bool {
        self.is_lab() && self.import.reading.is_some()
    }

    /// Reads a few milliseconds' worth of the table.
    pub fn load_more(&mut self) {
        let Some((mut reader, _)) = self.import.reading.take() else { return };
        match reader.advance() {
            Ok(Progress::Reading(share)) => self.import.reading = Some((reader, share)),
            Ok(Progress::Done(table)) => open_sheet(self, Sheet::new(table)),
            Err(message) => self.refuse(message),
        }
    }
}

/// The model stays. A table without the columns for it is refused.
fn open_sheet(figure: &mut Figure, sheet: Sheet) {
    let study = Study { model: figure.scene.study().model.clone(), ..Study::default() };
    if choose(figure, sheet.into(), None, Kind::of(&figure.scene), study) {
        figure.unfolded.retain(|name| name != "paste" && name != "preview");
        figure.unfolded.push("preview".into());
    }
}

fn sample_sheet(index: usize, noise: f64) -> Option<Rc<Sheet>> {
    let sample = SAMPLES.get(index)?;
    let mut table = table::read(&(sample.text)(noise)).ok()?;
    table.notes.push(sample.credit.into());
    Some(Sheet::new(table).into())
}

fn open_sample(figure: &mut Figure, index: usize) {
    let Some(sheet) = sample_sheet(index, USUAL_NOISE) else { return };
    let mut study = Study::default();
    study.names[..3].clone_from_slice(&SAMPLES[index].columns.map(String::from));
    if choose(figure, sheet, Some((index, USUAL_NOISE)), SAMPLES[index].kind, study) {
        figure.unfolded.retain(|name| name != "paste" && name != "preview");
    }
}

/// The view, the start and the rate stay, so that the points are seen to slide.
fn change_noise(figure: &mut Figure, noise: f64) -> Option<()> {
    let origin = figure.scene.origin.clone()?;
    let index = origin.sample?.0;
    let sheet = sample_sheet(index, noise)?;
    let choice = sheet.choose(Kind::of(&figure.scene), figure.scene.study().clone()).ok()?;
    figure.scene.set_source(choice.source.clone()).ok()?;
    figure.scene.origin =
        Some(Origin { sheet, sample: Some((index, noise)), choice: choice.into(), ..origin });
    Some(())
}

fn pickers(figure: &Figure) -> Markup {
    let (origin, kind) = (figure.scene.origin.as_ref(), Kind::of(&figure.scene));
    let sample = origin.and_then(|origin| origin.sample).filter(|it| it.0 < SAMPLES.len());
    let mut samples = vec![(String::new(), "choose…".to_string())];
    samples.extend(
        SAMPLES.iter().enumerate().map(|(index, sample)| (index.to_string(), sample.title.into())),
    );
    html! {
        (widgets::file_picker("Open a table"))
        (figure.fold("paste", "Paste cells", &|| html! {}))
        (widgets::menu("Sample", "sample", &samples, &sample.map_or(String::new(), |it| it.0.to_string())))
        (widgets::menu("Model", "kind", &Kind::ALL.map(|it| (it.1, it.1)), Kind::ALL[kind as usize].1))
        @if let (Kind::Typed, Model::Typed(text)) = (kind, &figure.scene.study().model) {
            label.wide { "y =" (widgets::field("Model’s formula", "model", text)) }
        }
        @if let Some(origin) = origin.filter(|it| !it.lacks_class) { (columns::menus(origin)) }
        @if let Some((_, noise)) = sample.filter(|it| SAMPLES[it.0].credit == MADE_UP) {
            (widgets::slider("Noise", "noise", [0.0, 2.0, 0.05], noise, &short(noise)))
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    html! {
        div.row { @if applies(figure) { (pickers(figure)) } }
        div {
            @if applies(figure) && figure.unfolded.iter().any(|name| name == "paste") {
                textarea data-do="cells" rows="3" aria-label="Cells" placeholder="Paste cells from a spreadsheet here, headings and all." {}
            }
        }
        div.row {
            @if let Some(index) = figure.import.encoding {
                (widgets::menu("Encoding", "encoding", &ENCODINGS, ENCODINGS[index].0))
            }
        }
        @if let Some((_, share)) = figure.import.reading {
            label { "Reading the table" progress value=(exact(share)) {} }
        } @else if let Some(Origin { sheet, choice, .. }) = figure.scene.origin.as_ref().filter(|it| !it.lacks_class) {
            div.row {
                span.note aria-live="polite" { (choice.report) @for note in &sheet.table.notes { " " (note) } }
                (figure.fold("preview", "Preview", &|| columns::preview(&sheet.table)))
            }
        }
    }
}
