//! The two ways to work with no network: a service worker, and the lab as one file.

use crate::page::{FONTS, document};
use crate::{lab, scenes};
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{PreEscaped, html};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

pub const ONE_FILE: &str = "downhill-lab.html";
const WORKER: &str = "offline.js";

/// The files under `folder`, as paths from `root`, that a page may ask for.
fn served_files(root: &Path, folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            served_files(root, &format!("{path}/"), files)?;
        } else if ![".ts", ".txt", ONE_FILE, WORKER].iter().any(|end| path.ends_with(end)) {
            files.push(path);
        }
    }
    Ok(())
}

/// Its text changes with any file's, which is how a browser learns of a new release.
pub fn write_worker(www: &Path, out: &Path) -> io::Result<()> {
    let (mut files, mut hasher) = (Vec::new(), DefaultHasher::new());
    served_files(out, "", &mut files)?;
    files.sort();
    for file in &files {
        (file, fs::read(out.join(file))?).hash(&mut hasher);
    }
    let release = serde_json::json!({ "hash": format!("{:x}", hasher.finish()), "files": files });
    let source = fs::read_to_string(www.join(WORKER))?;
    fs::write(out.join(WORKER), source.replace("JSON.parse(\"RELEASE\")", &release.to_string()))
}

/// A page opened from disk may load no module and fetch no file, so each becomes a data address.
pub fn write_one_file(out: &Path) -> io::Result<()> {
    let inline = |file: &str, kind: &str| -> io::Result<String> {
        Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(fs::read(out.join(file))?)))
    };
    let mut styles = fs::read_to_string(out.join("style.css"))?;
    for font in FONTS {
        styles = styles.replace(font, &inline(font, "font/woff2")?);
    }
    let mut gallery = lab::gallery().into_string();
    for file in (0..lab::GALLERY.len()).map(lab::thumbnail_file) {
        gallery = gallery.replace(&file, &inline(&file, "image/svg+xml")?);
    }
    let engine = format!(
        "const loading = import(\"{}\").then(async (engine) => (await engine.default({{ module_or_path: \"{}\" }}), engine));\n\
         const whole = () => loading, opening = whole, wholeInTurn = whole, hurry = whole;",
        inline("engine/downhill.js", "text/javascript")?,
        inline("engine/downhill_bg.wasm", "application/wasm")?
    );
    let element = fs::read_to_string(out.join("element.js"))?;
    let script: Vec<&str> = element
        .lines()
        .map(|line| if line.ends_with("from \"./engine.js\";") { &engine } else { line })
        .collect();
    let body = html! {
        main.workbench { h1 { "Lab" } (scenes::element(&lab::opening_scene(), true, true)) (PreEscaped(gallery)) }
        script type="module" { (PreEscaped(script.join("\n"))) }
    };
    let (icon, head) =
        (inline("icon.svg", "image/svg+xml")?, html! { style { (PreEscaped(styles)) } });
    fs::write(out.join(ONE_FILE), document("Lab", &icon, head, body))
}
