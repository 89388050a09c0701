//! A picture of each plot of a lesson, which prints if the module has not loaded by then. A browser
//! fetches it only to print.

use base64::prelude::{BASE64_STANDARD, Engine};
use figure::Setting;
use figure::paint::svg;
use figure::paint::{Palette, Tone};
use figure::{Figure, Shade};
use math::geometry::{Xy, xy};
use maud::html;
use std::error::Error;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

pub const FOLDER: &str = "stills/";

/// CSS pixels: the main plot across a sheet of paper, and each other plot.
const SIZES: [Xy; 2] = [xy(600.0, 250.0), xy(440.0, 170.0)];

fn file(figure: &Figure, plot: &str) -> String {
    let scene = BuildHasherDefault::<DefaultHasher>::new().hash_one(figure.scene.settings());
    format!("{FOLDER}{plot}-{:x}.svg", scene as u32)
}

/// [`Figure::parts`], with its still in each plot.
pub fn parts(figure: &Figure) -> Vec<(&'static str, String)> {
    let mut parts = figure.parts();
    for (name, markup) in &mut parts {
        let plot = markup.find("class=\"plot\"");
        if let Some(inside) = plot.and_then(|start| Some(start + markup[start..].find('>')? + 1)) {
            markup.insert_str(
                inside,
                &html! { img loading="lazy" src=(file(figure, name)) alt=""; }.0,
            );
        }
    }
    parts
}

/// The light theme, whose colours come first.
fn palette(theme: &str) -> Option<Palette> {
    let mut palette = Palette::default();
    for (colour, property) in palette.0.iter_mut().zip(Tone::PROPERTIES) {
        let digits = theme.split_once(&format!("{property}: #"))?.1.get(..6)?;
        colour.copy_from_slice(&u32::from_str_radix(digits, 16).ok()?.to_be_bytes()[1..]);
    }
    Some(palette)
}

fn raster(shade: &Shade, palette: &Palette) -> Result<String, png::EncodingError> {
    let (pixels, mut bytes) = (shade.pixels(palette), Vec::new());
    let rows = pixels.len() / shade.columns;
    let mut encoder = png::Encoder::new(&mut bytes, shade.columns as u32, rows as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)))
}

pub fn write(settings: &[Setting], theme: &str, out: &Path) -> Result<(), Box<dyn Error>> {
    let palette = palette(theme).ok_or("The theme lacks a colour that plots use.")?;
    let mut figure = Figure::open(topics::ALL, settings, figure::Role::Inline);
    let plots = || figure.plots().into_iter().enumerate();
    let plots: Vec<_> = plots().map(|(index, plot)| (plot, SIZES[index.min(1)])).collect();
    plots.iter().for_each(|&((name, _), size)| figure.resize(name, size));
    fs::create_dir_all(out.join(FOLDER))?;
    for ((name, plot), size) in plots {
        // Work starts from a first, coarse picture.
        figure.picture(name, plot, size);
        while figure.work() {}
        let picture = figure.picture(name, plot, size);
        let raster = picture.shade.map(|shade| raster(&shade, &palette)).transpose()?;
        let marks = [&picture.backdrop.marks[..], &picture.marks].concat();
        fs::write(out.join(file(&figure, name)), svg(marks, raster.as_deref(), size, &palette))?;
    }
    Ok(())
}
