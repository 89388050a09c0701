//! Writes the pages and the style sheet. Trunk runs this after it has built the module.

use site::{
    assets, engines, gallery, guide, lab, lecture, lesson::Lesson, notices, offline, one_file,
    page, practice, scorm, stills,
};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

fn write_site(www: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(www.join("lessons"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    let theme = fs::read_to_string(www.join("styles/theme.css"))?;
    let mut lessons = Vec::new();
    for path in paths {
        let lesson = Lesson::read(&fs::read_to_string(&path)?);
        let lesson = lesson.map_err(|mistake| {
            format!("{}:{}: {}", path.display(), mistake.line, mistake.message)
        })?;
        lesson.scenes.all().try_for_each(|scene| stills::write(scene, &theme, out))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let topics = lesson.scenes.topics.filter(|_| engines::are_wanted());
        let engine = topics.map(|topics| engines::write(&name, topics, out)).transpose()?;
        fs::write(out.join(lecture::file(&name)), lecture::page(&lesson.lecture))?;
        lessons.push((lesson.number, lesson.lecture.clone(), lesson.into_page(&name, engine)));
    }
    lessons.sort_by_key(|lesson| lesson.0);
    let (lectures, mut pages): (Vec<_>, Vec<_>) =
        lessons.into_iter().map(|it| (it.1, it.2)).unzip();
    pages.push(practice::page());
    pages.push(lab::page(&lectures));
    let docs = &www.with_file_name("docs");
    pages.push(guide::page(docs)?);
    for page in &pages {
        fs::write(out.join(page.file()), page::render(page, &pages))?;
    }
    fs::write(out.join("embed.html"), site::embed::page())?;
    gallery::write_thumbnails(out, &theme)?;
    practice::write_assets(www, out, &theme)?;
    guide::write_assets(www, docs, out)?;
    assets::write_sheets(www, out)?;
    assets::trim_scripts(out)?;
    fs::write(out.join(notices::FILE), notices::text(www)?)?;
    one_file::write(&lectures, out)?;
    scorm::write(&pages, out)?;
    Ok(offline::write_worker(www, out)?)
}

fn main() -> ExitCode {
    if engines::is_being_built() {
        return ExitCode::SUCCESS;
    }
    let out = env::var_os("TRUNK_STAGING_DIR").unwrap_or("dist".into());
    match write_site(Path::new("www"), Path::new(&out)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
