//! The lab's way in for data: a file, pasted cells or a sample, then a model and its columns.

use super::columns::{FIRST_TYPED_MODEL, Kind, Sheet};
use super::samples::{self, MADE_UP, SAMPLES};
use crate::data::model::Model;
use crate::data::table::{self, Cell, Progress, Reader, Table};
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::number::{exact, short};
use crate::scene::study::{Classification, Study};
use crate::scene::{Source, link};
use crate::svm::{self, Fit};
use maud::{Markup, html};
use std::rc::Rc;

pub const IMPORT: Instrument = Instrument {
    name: "import",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| applies(figure) || figure.import.reading.is_some(),
    place: Place::Head,
    markup,
    actions: &[
        ("cells", |figure, _, text| figure.open_text(text.into())),
        ("sample", |figure, _, index| {
            index.parse().into_iter().for_each(|index| open_sample(figure, index))
        }),
        ("noise", |figure, _, noise| change_noise(figure, noise.parse().unwrap_or(0.0))),
        ("kind", |figure, _, label| {
            Kind::ALL
                .into_iter()
                .filter(|it| it.1 == label)
                .for_each(|it| change_kind(figure, it.0))
        }),
        ("column", change_column),
        ("refuse-file", |figure, _, message| figure.refuse("file", message.into())),
    ],
    ..BLANK
};

const PREVIEW: [usize; 2] = [4, 12];
/// A curved model's safe rate is set where it is steepest, and is slow everywhere else.
const TYPED_STEPS: usize = 2000;
const USUAL_NOISE: f64 = 0.7;

#[derive(Default)]
pub struct Import {
    /// A table on its way in, and the share of it that has been read.
    reading: Option<(Reader, f64)>,
    pub origin: Origin,
}

/// Where the scene's points came from. Undo restores it with them.
#[derive(Clone, Default)]
pub struct Origin {
    sheet: Option<Rc<Sheet>>,
    sample: Option<usize>,
    noise: f64,
    /// The names of the last choice, and what became of its rows.
    report: ([String; 5], String),
    /// The second column of the last model that had one.
    second_column: String,
}

pub fn applies(figure: &Figure) -> bool {
    figure.is_lab && matches!(figure.scene.source(), Source::Data(_) | Source::Classes(_))
}

impl Figure {
    /// Takes the text of a scene file, or begins to read a table. The scene stays until it is read.
    pub fn open_text(&mut self, text: String) {
        self.problems.clear();
        self.import.reading = None;
        if text.len() <= table::MAX_BYTES && link::is_in(&text) {
            return self.reopen(&link::read(&text));
        }
        match Reader::new(text) {
            Ok(reader) => self.import.reading = Some((reader, 0.0)),
            Err(message) => self.refuse("table", message),
        }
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
            Err(message) => self.refuse("table", message),
        }
    }
}

/// Keeps the present kind of model if the table has the columns for it.
fn open_sheet(figure: &mut Figure, sheet: Sheet) {
    let study = Study { model: figure.scene.study().model.clone(), ..Study::default() };
    let select = |kind| sheet.select(kind, study.clone());
    let selection = select(Kind::of(&figure.scene))
        .or_else(|_| select(Kind::Line))
        .or_else(|lacking| select(Kind::Logistic).map_err(|_| lacking));
    if choose(figure, selection) {
        (figure.import.origin.sheet, figure.import.origin.sample) = (Some(Rc::new(sheet)), None);
        figure.unfolded = vec!["preview".into()];
    }
}

/// Takes what [`Sheet::select`] gives. False if it is refused, and then the scene is as it was.
fn choose(figure: &mut Figure, selection: Result<(Source, Study, String), String>) -> bool {
    let outcome = selection.and_then(|(source, study, report)| {
        let mut scene = figure.scene.with_rows(source, study).map_err(|problem| problem.message)?;
        let (kind, names) = (Kind::of(&scene), scene.study().names.clone());
        if kind == Kind::Svm && !scene.show.iter().any(|name| name == "slack") {
            scene.show.push("slack".into());
        }
        // Real classes often overlap, and a line is more use than the news that there is none.
        let is_inseparable = |rows: &Classification| {
            matches!(
                svm::fit(&rows.training.points, &rows.training.is_positive, None),
                Ok(Fit::Inseparable { .. })
            )
        };
        if scene.classification().is_some_and(is_inseparable) {
            scene.classifier.c.get_or_insert(1.0);
        }
        if kind == Kind::Typed {
            scene.steps = scene.steps.max(TYPED_STEPS);
        }
        // Their rates were chosen for another objective.
        scene.pins.clear();
        figure.replace_scene(scene);
        figure.import.origin.report = (names, report);
        Ok(())
    });
    outcome.map_err(|message| figure.refuse("table", message)).is_ok()
}

/// The table that the scene's points came from, if it is at hand.
fn sheet(figure: &Figure) -> Option<Rc<Sheet>> {
    figure
        .import
        .origin
        .sheet
        .clone()
        .filter(|sheet| sheet.has_column(&figure.scene.study().names[0]))
}

fn sheet_of(text: &str) -> Option<Rc<Sheet>> {
    Some(Rc::new(Sheet::new(table::read(text).ok()?)))
}

fn open_sample(figure: &mut Figure, index: usize) {
    let Some((sample, sheet)) =
        SAMPLES.get(index).and_then(|it| Some((it, sheet_of(&(it.text)(USUAL_NOISE))?)))
    else {
        return;
    };
    let mut study = Study::default();
    study.names[..3].clone_from_slice(&sample.columns.map(String::from));
    if choose(figure, sheet.select(sample.kind, study)) {
        (figure.import.origin.sheet, figure.import.origin.sample, figure.import.origin.noise) =
            (Some(sheet), Some(index), USUAL_NOISE);
        figure.unfolded.clear();
    }
}

/// The view, the start and the rate stay, so that the points are seen to slide.
fn change_noise(figure: &mut Figure, noise: f64) {
    let Some(sheet) =
        figure.import.origin.sample.and_then(|index| sheet_of(&(SAMPLES[index].text)(noise)))
    else {
        return;
    };
    if let Ok((source, ..)) = sheet.select(Kind::of(&figure.scene), figure.scene.study().clone())
        && figure.scene.set_source(source).is_ok()
    {
        (figure.import.origin.sheet, figure.import.origin.noise) = (Some(sheet), noise);
    }
}

fn change_kind(figure: &mut Figure, kind: Kind) {
    if !kind.has_classes() && !Kind::of(&figure.scene).has_classes() {
        return figure.act("model", if kind == Kind::Line { "line" } else { FIRST_TYPED_MODEL });
    }
    // With no table at hand, the scene's own points are the table.
    let own_points = |figure: &Figure| match figure.scene.source() {
        Source::Data(points) => sheet_of(&samples::csv(points, &[])),
        Source::Classes(classes) => sheet_of(&samples::csv(
            &classes.points,
            &(0..classes.points.len()).map(|it| classes.label(it)).collect::<Vec<_>>(),
        )),
        _ => None,
    };
    let mut study = figure.scene.study().clone();
    match Kind::of(&figure.scene) {
        Kind::Logistic => study.names[1].clone_from(&figure.import.origin.second_column),
        _ => figure.import.origin.second_column.clone_from(&study.names[1]),
    }
    if let Some(sheet) = sheet(figure).or_else(|| own_points(figure))
        && choose(figure, sheet.select(kind, study))
    {
        figure.import.origin.sheet = Some(sheet);
    }
}

fn change_column(figure: &mut Figure, slot: usize, name: &str) {
    let mut study = figure.scene.study().clone();
    if slot >= 3 && study.names[7 - slot.min(4)] == name {
        study.names.swap(3, 4);
    }
    study.names[slot.min(4)] = name.into();
    if let Some(sheet) = sheet(figure) {
        choose(figure, sheet.select(Kind::of(&figure.scene), study));
    }
}

fn preview(table: &Table) -> Markup {
    let columns = || table.columns.iter().take(PREVIEW[1]);
    let text = |cell: Cell| match cell {
        Cell::Number(value) => exact(value),
        Cell::Text(text) => text.chars().take(40).collect(),
        Cell::Missing => "missing".into(),
    };
    let rows: Vec<Vec<String>> = (0..table.rows.min(PREVIEW[0]))
        .map(|row| columns().map(|it| text(it.values.get(row))).collect())
        .collect();
    html! {
        div.scroll.preview tabindex="0" role="region" aria-label="The first rows" {
            (widgets::table(&columns().map(|column| column.name.clone()).collect::<Vec<_>>(), &rows, None))
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let (import, study, kind, sheet) =
        (&figure.import, figure.scene.study(), Kind::of(&figure.scene), sheet(figure));
    let sample = import.origin.sample.filter(|_| sheet.is_some());
    let mut samples = vec![(String::new(), "choose…".to_string())];
    samples.extend(
        SAMPLES.iter().enumerate().map(|(index, sample)| (index.to_string(), sample.title.into())),
    );
    html! {
        div.row {
            (widgets::file_picker("Open a table"))
            (figure.fold("paste", "Paste cells", &|| html! {}))
            (widgets::menu("Sample", "sample", &samples, &sample.map_or(String::new(), |index| index.to_string())))
            (widgets::menu("Model", "kind", &Kind::ALL.map(|it| (it.1, it.1)), Kind::ALL[kind as usize].1))
            @if let (Kind::Typed, Model::Typed(text)) = (kind, &study.model) { label.wide { "y =" (widgets::field("Model’s formula", "model", text)) } }
            @if let Some(sheet) = &sheet { (sheet.menus(kind, &study.names)) }
            @if sample.is_some_and(|index| SAMPLES[index].credit == MADE_UP) { (widgets::slider("Noise", "noise", [0.0, 2.0, 0.05], import.origin.noise, &short(import.origin.noise))) }
        }
        div {
            @if figure.unfolded.iter().any(|name| name == "paste") {
                textarea data-do="cells" rows="3" aria-label="Cells" placeholder="Paste cells from a spreadsheet here, headings and all." {}
            }
        }
        @if let Some((_, share)) = import.reading {
            label { "Reading the table" progress value=(exact(share)) {} }
        } @else if let Some(sheet) = sheet {
            div.row {
                span.note aria-live="polite" {
                    @if import.origin.report.0 == study.names { (import.origin.report.1) }
                    @for note in sheet.table.notes.iter().map(String::as_str).chain(sample.map(|index| SAMPLES[index].credit)) { " " (note) }
                }
                (figure.fold("preview", "Preview", &|| preview(&sheet.table)))
            }
        }
    }
}
