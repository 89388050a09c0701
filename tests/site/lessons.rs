//! The lessons agree with the engine, and an author's mistake is reported with its line.

use figure::{Figure, Role, link};
use site::lab::GALLERY;
use site::lesson::Lesson;
use std::fs;

/// Eight lines, so that what a test adds begins on line 9.
const OPENING: &str = "# Title\n\n```figure bowl\nf: (w - 3)^2\nstart: 0\nrate: 0.1\n```\n\n";

fn html(markdown: &str) -> String {
    Lesson::read(markdown).unwrap().into_page("lesson", None).content.into_string()
}

fn lessons() -> Vec<String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/www/lessons")).unwrap();
    folder.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn every_fact_in_every_lesson_is_confirmed() {
    let mut total = 0;
    for markdown in lessons() {
        let checked = Lesson::read(&markdown).unwrap().checked_facts;
        assert_eq!(checked, markdown.matches("[[").count());
        total += checked;
    }
    assert!(total > 80);
}

#[test]
fn every_link_within_a_lesson_has_one_target_and_no_source_shows() {
    for page in lessons().iter().map(|markdown| html(markdown)) {
        for link in page.split("href=\"#").skip(1).chain(page.split("data-figure=\"").skip(1)) {
            let id = link.split('"').next().unwrap();
            assert_eq!(page.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
        }
        for source in ["[[", "$", "](", "**", "```"] {
            assert!(!page.contains(source), "{source}");
        }
    }
}

#[test]
fn a_fact_prints_as_it_is_stated() {
    let text = "It reaches [[1.08 | iterate 2 | bowl]], with loss [[3.69 | loss 2]].";
    assert!(html(&format!("{OPENING}{text}")).contains("It reaches 1.08, with loss 3.69."));
}

#[test]
fn a_mistake_is_reported_with_its_line_and_its_cause() {
    for (text, line, cause) in [
        ("Fine.\n[[1.09 | iterate 2 | bowl]]", 10, "1.08"),
        ("[[1 | iterate 2 | bowl]]", 9, "1.08"),
        ("[[diverges | verdict | bowl&rate=0.9]]", 9, "converges"),
        ("[[1.08 | iterate 2 | bowl&optimizer=adam]]", 9, "iterate 2 is 0.19"),
        (
            "[[1 | loss 1 | bowl&data=1,3;2,5&start=0,0&window=0,1,0,1&batch=1]]",
            9,
            "The text says 1",
        ),
        ("[[1 | height | bowl]]", 9, "height"),
        ("[[1 | loss 0 | cup]]", 9, "cup"),
        ("[[1 | loss 0", 9, "closing"),
        ("Fine.\nBut $x^$ is not.", 10, "x^"),
        ("Fine.\n\n$$\\nonsense x$$", 11, "nonsense"),
        ("Fine.\n[Try](scene:bowl&rte=1)", 10, "rte"),
        ("[red](tone:scarlet)", 9, "scarlet"),
        ("```figure cup\nrte: 1\n```", 9, "rte"),
        ("```figure cup\nf: w^\n```", 9, "f: "),
        ("```figure cup\nshow: everything\n```", 9, "everything"),
        ("```figure cup\nrate: 1\ncaption: $\\nonsense$\n```", 11, "nonsense"),
        ("```figure bowl\n```", 9, "already"),
        ("```predict\nask: Why?\nmaybe: So\n```", 11, "maybe"),
        ("```question 1\nask: What?\nanswer: 2\nslip: 2.0\nhint: Add.\n```", 12, "told apart"),
        ("```question 1\nask: What?\nanswer: 2\nslip: Two\nhint: Add.\n```", 12, "Two"),
        ("```question 1\nask: What?\nanswer: 2\n```", 10, "hint"),
        ("```question 1\nask: What?\nanswer: Yes\n```", 10, "slip"),
        ("```figure cup\nwhen: rte=1 | Look.\n```", 10, "rte"),
    ] {
        let mistake = Lesson::read(&format!("{OPENING}{text}\n")).err().expect(text);
        assert!(mistake.line == line && mistake.message.contains(cause), "{text}: {mistake:?}");
    }
}

#[test]
fn every_scene_in_the_gallery_opens() {
    for [name, _, scene] in GALLERY {
        assert_eq!(Figure::open(topics::ALL, &link::read(scene), Role::Lab).refusals, [], "{name}");
    }
}

#[test]
fn the_manuals_lesson_builds_with_its_facts_confirmed() {
    let manual = include_str!("../../docs/lessons.md");
    let example = manual.split("````").nth(1).unwrap().trim_start_matches("markdown");
    assert_eq!(Lesson::read(example).unwrap().checked_facts, 3);
}

#[test]
fn a_lesson_must_name_every_topic_that_its_figures_and_examples_use() {
    let read = |topics: &str, rest: &str| {
        Lesson::read(&format!("{OPENING}```page\ntopics: {topics}\n```\n\n{rest}"))
    };
    let chosen = read("descent, export", "").unwrap().scenes.topics.unwrap();
    assert_eq!(chosen.iter().map(|topic| topic.name).collect::<Vec<_>>(), ["export", "descent"]);
    for (topics, rest, line, cause) in [
        ("descent, export, calculus", "", 10, "calculus"),
        ("descent", "", 3, "export"),
        ("descent, export", "[Try](scene:bowl&show=tangent)", 13, "theory"),
    ] {
        let mistake = read(topics, rest).err().expect(topics);
        assert!(mistake.line == line && mistake.message.contains(cause), "{topics}: {mistake:?}");
    }
}
