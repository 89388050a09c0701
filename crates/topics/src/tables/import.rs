//! The lab's way in for data: a file, pasted cells or a sample.

use super::files::ENCODINGS;
use super::origin::{Origin, origin, set_origin};
use super::samples::{MADE_UP, SAMPLES};
use super::sheet::{Kind, Sheet};
use super::{columns, features, files};
use crate::dataset::{DataSettings, data_settings, edit_points};
use crate::descent::has_points;
use crate::regression::MODEL;
use crate::regression::model;
use data::table::{self};
use figure::prelude::*;
use models::regression::Model;
use std::rc::Rc;

pub static IMPORT: Instrument = Instrument {
    name: "import",
    presence: Presence::Usual,
    applies: |figure| {
        applies(figure) || files::loading(figure).is_some() || files::encoding(figure).is_some()
    },
    place: Place::Problem,
    markup,
    verbs: &[
        &CELLS,
        &SAMPLE,
        &NOISE,
        &KIND,
        &columns::CHOOSE_COLUMN,
        &CHOOSE_ENCODING,
        &features::TARGET,
        &features::FEATURE,
    ],
    ..BLANK
};

static CELLS: Verb = Verb::new("cells", |figure, _, text| files::open_text(figure, text.into()));
static SAMPLE: Verb = Verb::new("sample", |figure, _, index| _ = open_sample(figure, index));
static NOISE: Verb =
    Verb::new("scatter", |figure, _, noise| _ = change_noise(figure, noise.parse().unwrap_or(0.0)));
static KIND: Verb = Verb::new("kind", |figure, _, label| {
    Kind::ALL.iter().filter(|it| it.1 == label).for_each(|it| columns::change_kind(figure, it.0))
});
pub static CHOOSE_ENCODING: Verb = Verb::for_host("encoding");

const USUAL_NOISE: f64 = 0.7;

pub fn applies(figure: &Figure) -> bool {
    figure.is_lab() && has_points(figure)
}

fn sample_sheet(index: usize, noise: f64) -> Option<Rc<Sheet>> {
    let sample = SAMPLES.get(index)?;
    let mut table = table::read(&(sample.text)(noise)).ok()?;
    table.notes.push(sample.credit.into());
    Some(Sheet::new(table).into())
}

fn open_sample(figure: &mut Figure, index: &str) -> Option<()> {
    let index = index.parse().ok()?;
    let (sheet, sample) = (sample_sheet(index, USUAL_NOISE)?, Some((index, USUAL_NOISE)));
    let mut settings = DataSettings::default();
    settings.names[..3].clone_from_slice(&SAMPLES[index].columns.map(String::from));
    let stays_a_classifier = Kind::of(figure) == Kind::Svm && !SAMPLES[index].columns[2].is_empty();
    let is_network = Kind::of(figure) == Kind::Network;
    let kind =
        if stays_a_classifier || is_network { Kind::of(figure) } else { SAMPLES[index].kind };
    let outcome = columns::choose(figure, (sheet, sample), (kind, Model::Line), settings);
    outcome.map_err(|message| figure.refuse(message)).ok()?;
    figure.apply(&link::read(if is_network { "" } else { SAMPLES[index].kernel }));
    figure.set_unfolded("paste", false);
    figure.set_unfolded("preview", false);
    Some(())
}

/// The view, the start and the rate stay, so that the points are seen to slide.
fn change_noise(figure: &mut Figure, noise: f64) -> Option<()> {
    if let Some(source) = features::source(figure) {
        let index = source.sample?.0;
        let table = (sample_sheet(index, noise)?, Some((index, noise)));
        figure.scene = features::with_rows(figure, table, source.choice.clone()).ok()?;
        return Some(());
    }
    let origin = origin(figure).cloned()?;
    let index = origin.sample?.0;
    let sheet = sample_sheet(index, noise)?;
    let choice = sheet.choose(Kind::of(figure), data_settings(figure).clone()).ok()?;
    edit_points(figure, &|points| points.clone_from(&choice.points));
    let (sample, choice) = (Some((index, noise)), choice.into());
    set_origin(figure, Some(Origin { sheet, sample, choice, ..origin }));
    Some(())
}

fn pickers(figure: &Figure) -> Markup {
    let (origin, kind) = (origin(figure), Kind::of(figure));
    let source = features::source(figure);
    let sample = origin
        .and_then(|origin| origin.sample)
        .or(source.and_then(|it| it.sample))
        .filter(|it| it.0 < SAMPLES.len());
    let mut samples = vec![(String::new(), "choose…".to_string())];
    samples.extend(
        SAMPLES.iter().enumerate().map(|(index, sample)| (index.to_string(), sample.title.into())),
    );
    html! {
           (widgets::file_picker("Open a table"))
           (figure.fold("paste", "Paste cells", &|| html! {}))
           (figure.menu("Sample", &SAMPLE, &samples, &sample.map_or(String::new(), |it| it.0.to_string())))
           (figure.menu("Model", &KIND, &Kind::ALL.map(|it| (it.1, it.1)), Kind::ALL[kind as usize].1))
           @if let (Kind::Typed, Model::Typed(text)) = (kind, model(figure)) {
               label.wide { "y =" (figure.field("Model’s formula", &MODEL, text)) }
           }
           @if let Some(origin) = origin.filter(|it| !it.lacks_class) { (columns::menus(figure, origin)) }
           @if let Some(source) = source { (features::menus(figure, source)) }
    @if let Some((_, noise)) = sample.filter(|it| SAMPLES[it.0].credit == MADE_UP) {
               (figure.slider("Scatter", &NOISE, [0.0, 2.0, 0.05], noise, &short(noise)))
           }
       }
}

/// The table that is open, and what is said of its rows.
fn opened(scene: &Scene) -> Option<(&Sheet, &str)> {
    let points =
        origin(scene).filter(|it| !it.lacks_class).map(|it| (&*it.sheet, &*it.choice.report));
    points.or(features::source(scene).map(|it| (&*it.sheet, &*it.report)))
}

fn markup(figure: &Figure) -> Markup {
    html! {
        div.row { @if applies(figure) { (pickers(figure)) } }
        div {
            @if applies(figure) && figure.is_unfolded("paste") {
                textarea data-do=(CELLS.name) rows="3" aria-label="Cells" placeholder="Paste cells from a spreadsheet here, headings and all." {}
            }
        }
        div.row {
            @if let Some(index) = files::encoding(figure) {
                (figure.menu("Encoding", &CHOOSE_ENCODING, &ENCODINGS, ENCODINGS[index].0))
            }
        }
        @if let Some(share) = files::loading(figure) {
            label { "Reading the table" progress value=(exact(share)) {} }
        } @else if let Some((sheet, report)) = opened(figure) {
            div.row {
                span.note aria-live="polite" { (report) @for note in &sheet.table.notes { " " (note) } }
                (figure.fold("preview", "Preview", &|| columns::preview(&sheet.table)))
            }
        }
    }
}
