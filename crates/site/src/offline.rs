//! The service worker, which stores the site for use with no network.

use crate::{engines, one_file, stills};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const WORKER: &str = "offline.js";

/// The files under `folder`, as paths from `root`, that a page may ask for.
fn served_files(root: &Path, folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            served_files(root, &format!("{path}/"), files)?;
        } else if ![".ts", ".txt", one_file::FILE, WORKER].iter().any(|end| path.ends_with(end)) {
            files.push(path);
        }
    }
    Ok(())
}

/// Its text changes with any file's, which is how a browser learns of a new release.
pub fn write_worker(www: &Path, out: &Path) -> io::Result<()> {
    let (mut files, mut hasher) = (Vec::new(), DefaultHasher::new());
    served_files(out, "", &mut files)?;
    // Stills stand in while the module loads, and a stored module loads at once. The whole module
    // stands in for each lesson's.
    files.retain(|file| {
        !file.starts_with(stills::FOLDER) && !file.starts_with(engines::FOLDER_PREFIX)
    });
    files.sort();
    for file in &files {
        (file, fs::read(out.join(file))?).hash(&mut hasher);
    }
    let release = serde_json::json!({ "hash": format!("{:x}", hasher.finish()), "files": files });
    let source = fs::read_to_string(www.join(WORKER))?;
    fs::write(out.join(WORKER), source.replace("JSON.parse(\"RELEASE\")", &release.to_string()))
}
