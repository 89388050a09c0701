//! The lab as one file. A page opened from disk may load no module and fetch no file, so each
//! becomes a data address.

use crate::page::{FONTS, SHEETS, document};
use crate::{lab, notices};
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{PreEscaped, html};
use std::path::Path;
use std::{fs, io};
use topics::lecture::Lecture;

pub const FILE: &str = "downhill-lab.html";

pub fn write(lectures: &[Lecture], out: &Path) -> io::Result<()> {
    let read = |file: &str| fs::read_to_string(out.join(file));
    let inline = |file: &str, kind: &str| -> io::Result<String> {
        Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(fs::read(out.join(file))?)))
    };
    let mut styles = SHEETS.iter().map(|sheet| read(sheet.0)).collect::<io::Result<String>>()?
        + &read(lab::SHEET)?;
    for font in FONTS {
        styles = styles.replace(font, &inline(font, "font/woff2")?);
    }
    let licences = html! { details { summary { "Licences" } pre { (read(notices::FILE)?) } } };
    let mut workbench = lab::workbench(lectures, licences).into_string();
    for file in (0..crate::gallery::cards().count()).map(crate::gallery::thumbnail_file) {
        workbench = workbench.replace(&file, &inline(&file, "image/svg+xml")?);
    }
    let engine = format!(
        "const loading = import(\"{}\").then(async (engine) => (await engine.default({{ module_or_path: \"{}\" }}), engine));\n\
         const load = () => loading;",
        inline("engine/downhill.js", "text/javascript")?,
        inline("engine/downhill_bg.wasm", "application/wasm")?
    );
    let modules =
        [engine, read("host.js")?, read("written.js")?, read("element.js")?, read("menus.js")?]
            .join("\n");
    let script: Vec<&str> = modules.lines().filter(|line| !line.starts_with("import ")).collect();
    let body = html! {
        header.site { nav aria-label="Lab" { span.brand { "Downhill" } (lab::openers()) } }
        main { (PreEscaped(workbench)) }
        script type="module" { (PreEscaped(script.join("\n"))) }
    };
    let (icon, head) =
        (inline("icon.svg", "image/svg+xml")?, html! { style { (PreEscaped(styles)) } });
    fs::write(out.join(FILE), document("Lab", &icon, head, body))
}
