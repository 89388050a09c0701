//! The licences of all that ships: Downhill, the crates in its module, the fonts and the samples.

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{fs, io};

pub const FILE: &str = "NOTICES.txt";

/// Downhill and the crates that it links. Macros and build scripts leave no code of their own.
fn linked(metadata: &Metadata) -> Vec<&Package> {
    let nodes = metadata.resolve.as_ref().map_or(&[][..], |graph| &graph.nodes);
    let mut packages = Vec::from_iter(metadata.root_package());
    let mut visited = 0;
    while let Some(&user) = packages.get(visited) {
        visited += 1;
        for edge in nodes.iter().filter(|node| node.id == user.id).flat_map(|node| &node.deps) {
            let package = &metadata[&edge.pkg];
            if edge.dep_kinds.iter().any(|used| used.kind == DependencyKind::Normal)
                && !package.targets.iter().any(|target| target.is_proc_macro())
                && !packages.contains(&package)
            {
                packages.push(package);
            }
        }
    }
    packages
}

/// The name and text of each licence file in a folder.
fn licences_in(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut licences = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_licence = ["LICEN", "COPY", "NOTICE", "UNLICEN"]
            .iter()
            .any(|start| name.to_uppercase().starts_with(start));
        if is_licence && entry.path().is_file() {
            licences.push((name, fs::read_to_string(entry.path())?));
        }
    }
    Ok(licences)
}

/// Each text once, under the names of all that it covers.
pub fn text(www: &Path) -> Result<String, Box<dyn Error>> {
    let options = ["--locked", "--filter-platform", "wasm32-unknown-unknown"].map(String::from);
    let metadata = MetadataCommand::new().current_dir(www).other_options(options).exec()?;
    let ours = |name: &str| fs::read_to_string(metadata.workspace_root.join(name));
    let mit = ours("LICENSE-MIT")?;
    let mit_terms =
        &mit[mit.find("Permission is hereby").ok_or("LICENSE-MIT lacks its terms.")?..];

    let mut covered: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut add = |name: String, text: &str| {
        covered.entry(text.trim().into()).or_default().insert(name);
    };
    for package in linked(&metadata) {
        let terms = package.license.as_deref().unwrap_or_default();
        let name = format!("{} {} ({terms})", package.name, package.version);
        let files = licences_in(package.manifest_path.with_file_name("").as_std_path())?;
        if files.is_empty() {
            if !terms.split(['/', ' ']).any(|word| word == "MIT") || terms.contains("AND") {
                return Err(format!("The crate {name} comes with no licence file.").into());
            }
            let authors =
                format!("the authors of {}. {}", package.name, package.authors.join(", "));
            add(name.clone(), &format!("Copyright (c) {}\n\n{mit_terms}", authors.trim()));
        }
        files.iter().for_each(|(_, text)| add(name.clone(), text));
    }
    add("Rust's standard library (MIT OR Apache-2.0)".into(), &ours("LICENSE-APACHE")?);
    for (file, text) in licences_in(&www.join("fonts"))? {
        add(format!("fonts/{file}"), &text);
    }
    add("The sample tables".into(), &fs::read_to_string(www.join("samples/README.md"))?);

    let rule = "=".repeat(72);
    let sections = covered.into_iter().map(|(text, names)| {
        format!("{rule}\n{}\n{rule}\n\n{text}\n\n", Vec::from_iter(names).join("\n"))
    });
    let opening = "Downhill is under the MIT or the Apache 2.0 licence, at your choice.\n\
                   Those two follow, with the notices of the work that it includes.\n\n";
    Ok([opening.into()].into_iter().chain(sections).collect())
}
