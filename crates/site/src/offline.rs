//! The service worker, which stores the site for use with no network.

use crate::{engines, one_file, stills};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const WORKER: &str = "offline.js";

fn files_under(root: &Path, folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files_under(root, &format!("{path}/"), files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}

/// The paths that a page may ask for, in order.
pub fn site_files(out: &Path) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    files_under(out, "", &mut files)?;
    files.retain(|file| !file.ends_with(".ts") && file != WORKER);
    files.sort();
    Ok(files)
}

/// Its text changes with any file's, which is how a browser learns of a new release.
pub fn write_worker(www: &Path, out: &Path) -> io::Result<()> {
    let (mut files, mut hasher) = (site_files(out)?, DefaultHasher::new());
    // Stills stand in while the module loads, and a stored module loads at once. The whole module
    // stands in for each lesson's.
    files.retain(|file| {
        ![stills::FOLDER, engines::FOLDER_PREFIX].iter().any(|start| file.starts_with(start))
            && ![".txt", ".xml", one_file::FILE].iter().any(|end| file.ends_with(end))
    });
    for file in &files {
        (file, fs::read(out.join(file))?).hash(&mut hasher);
    }
    let release = serde_json::json!({ "hash": format!("{:x}", hasher.finish()), "files": files });
    let source = fs::read_to_string(www.join(WORKER))?;
    fs::write(out.join(WORKER), source.replace("JSON.parse(\"RELEASE\")", &release.to_string()))
}
