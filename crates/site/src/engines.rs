//! A lesson's own module, which has only the topics that the lesson names.

use figure::Topics;
use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// What `src/web/topics/mod.rs` chooses the topics by: a 1 or a 0 for each of `topics::ALL`.
const CHOICE: &str = "DOWNHILL_TOPICS";
pub const FOLDER_PREFIX: &str = "engine-";

/// Whether Trunk is building a lesson's module for [`write`], and wants no pages.
pub fn is_being_built() -> bool {
    env::var_os(CHOICE).is_some()
}

/// While developing, every page loads the whole module.
pub fn are_wanted() -> bool {
    env::var("TRUNK_PROFILE").as_deref() == Ok("release")
        && env::var_os("DOWNHILL_ONE_MODULE").is_none()
}

/// Has Trunk build the module, and gives the address of its script.
pub fn write(lesson: &str, topics: Topics, out: &Path) -> Result<String, Box<dyn Error>> {
    let is_chosen = |name| topics.iter().any(|topic| topic.name == name);
    let choice: String =
        topics::ALL.iter().map(|it| if is_chosen(it.name) { '1' } else { '0' }).collect();
    let built = Path::new("target/lessons").join(&choice);
    fs::create_dir_all(&built)?;
    let mut trunk = Command::new("trunk");
    trunk.args(["build", "--release", "--cargo-profile", "lesson", "--no-default-features"]);
    if !trunk.arg("--dist").arg(&built).env(CHOICE, choice).status()?.success() {
        return Err(format!("The module of the lesson {lesson} did not build.").into());
    }
    let folder = format!("{FOLDER_PREFIX}{lesson}");
    fs::create_dir_all(out.join(&folder))?;
    for file in ["downhill.js", "downhill_bg.wasm"] {
        fs::copy(built.join("engine").join(file), out.join(&folder).join(file))?;
    }
    Ok(format!("{folder}/downhill.js"))
}
