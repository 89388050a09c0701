//! What the compiler cannot hold within the crate of topics.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn no_two_topics_depend_on_each_other() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/topics/src");
    let mut left: Vec<_> =
        topics::ALL.iter().map(|it| (it.name, source(&folder.join(it.name)))).collect();
    while !left.is_empty() {
        let names: Vec<&str> = left.iter().map(|topic| topic.0).collect();
        let uses_another = |(own, text): &(&str, String)| {
            assert!(
                !text.contains("crate::{"),
                "name each topic that {own} uses in a line of its own"
            );
            names.iter().any(|name| name != own && text.contains(&format!("crate::{name}")))
        };
        left.retain(uses_another);
        assert!(left.len() < names.len(), "there is a cycle among {names:?}");
    }
}

#[test]
fn no_name_has_two_meanings() {
    let instruments = figure::Scene::open(topics::ALL, &[]).0.instruments();
    let names: BTreeSet<&str> = instruments.iter().map(|instrument| instrument.name).collect();
    assert_eq!(names.len(), instruments.len());
    let figure = figure::Figure::open(topics::ALL, &[], figure::Role::Lab);
    let modes = figure.offers::<topics::descent::Mode>();
    assert_eq!(modes.iter().map(|mode| mode.place).collect::<BTreeSet<_>>().len(), modes.len());
    let keys = figure::keys(topics::ALL);
    let mut controls: BTreeSet<&str> = keys.iter().map(|key| key.name).collect();
    assert_eq!(controls.len(), keys.len());
    let mut verbs: Vec<&figure::Verb> = Vec::new();
    for &verb in instruments.iter().flat_map(|instrument| instrument.verbs) {
        let is_shared = verbs.iter().any(|&other| std::ptr::eq(other, verb));
        assert!(is_shared || controls.insert(verb.name), "{}", verb.name);
        verbs.push(verb);
    }
}
