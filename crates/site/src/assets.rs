//! The style sheets and scripts as they are served: without their comments, which are a third of
//! what they weigh.

use crate::page::SHEETS;
use std::path::Path;
use std::{fs, io};

/// Only a comment that begins its line is taken out, so no string can be mistaken for one.
fn without_comments(source: &str) -> String {
    let (mut text, mut is_in_comment) = (String::new(), false);
    for line in source.lines().map(str::trim) {
        let mut code = if line.starts_with("//") { "" } else { line };
        if is_in_comment || code.starts_with("/*") {
            is_in_comment = !code.contains("*/");
            code = code.split_once("*/").map_or("", |parts| parts.1);
        }
        if !code.is_empty() {
            text.extend([code, "\n"]);
        }
    }
    text
}

pub fn write_sheets(www: &Path, out: &Path) -> io::Result<()> {
    for (sheet, parts) in SHEETS {
        let part = |name| fs::read_to_string(www.join(format!("styles/{name}.css")));
        let source: String = parts.iter().map(part).collect::<Result<_, _>>()?;
        fs::write(out.join(sheet), without_comments(&source))?;
    }
    Ok(())
}

/// Rewrites each script in and below this folder.
pub fn trim_scripts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            trim_scripts(&path)?;
        } else if path.extension().is_some_and(|extension| extension == "js") {
            fs::write(&path, without_comments(&fs::read_to_string(&path)?))?;
        }
    }
    Ok(())
}
