//! A lesson's own module, which has only the topics that the lesson names.

use figure::Topics;
use regex::bytes::{Captures, Regex};
use std::error::Error;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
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
    if !is_chosen("rules") {
        trunk.args(["--features", "plain"]);
    }
    if is_chosen("kernels") || is_chosen("network") {
        trunk.args(["--features", "errands"]);
    }
    if !trunk.arg("--dist").arg(&built).env(CHOICE, choice).status()?.success() {
        return Err(format!("The module of the lesson {lesson} did not build.").into());
    }
    let folder = format!("{FOLDER_PREFIX}{lesson}");
    fs::create_dir_all(out.join(&folder))?;
    let [script, module] =
        ["downhill.js", "downhill_bg.wasm"].map(|file| Path::new("engine").join(file));
    let (script, module) = (fs::read_to_string(built.join(script))?, fs::read(built.join(module))?);
    let (script, module) = with_plain_names(&script, &module)?;
    fs::write(out.join(&folder).join("downhill.js"), script)?;
    fs::write(out.join(&folder).join("downhill_bg.wasm"), module)?;
    Ok(format!("{folder}/downhill.js"))
}

/// Each name that the module imports ends in sixteen random digits, which do not compress. They
/// become one digest of the module and a count, so a script links only with its own module.
fn with_plain_names(script: &str, module: &[u8]) -> Result<(Vec<u8>, Vec<u8>), regex::Error> {
    let name = Regex::new(r"(__wbg_[A-Za-z0-9_]+?_)([0-9a-f]{16})")?;
    let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(module) >> 16;
    let mut seen: Vec<Vec<u8>> = Vec::new();
    let mut rename = |found: &Captures| {
        if !seen.iter().any(|it| *it == found[0]) {
            seen.push(found[0].into());
        }
        let namesakes =
            seen.iter().filter(|it| it.len() == found[0].len() && it.starts_with(&found[1]));
        let count = namesakes.take_while(|it| **it != found[0]).count();
        [&found[1], format!("{digest:012x}{count:04x}").as_bytes()].concat()
    };
    Ok((
        name.replace_all(script.as_bytes(), &mut rename).into(),
        name.replace_all(module, &mut rename).into(),
    ))
}
