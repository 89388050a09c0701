//! The lessons agree with the engine, and an author's mistake is reported with its line.

use figure::{Figure, Role, latex, link};
use site::gallery;
use site::help;
use site::lesson::Lesson;
use std::fs;
use topics::lecture::Lecture;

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
    for [name, _, scene] in gallery::cards() {
        assert_eq!(Figure::open(topics::ALL, &link::read(scene), Role::Lab).refusals, [], "{name}");
    }
}

#[test]
fn the_manuals_lesson_builds_with_its_facts_confirmed() {
    let manual = include_str!("../../docs/contributing/lessons.md");
    let example = manual.split("````").nth(1).unwrap().trim_start_matches("markdown");
    assert_eq!(Lesson::read(example).unwrap().checked_facts, 3);
}

#[test]
fn a_lesson_must_name_every_topic_that_its_figures_and_examples_use() {
    let read = |topics: &str, rest: &str| {
        Lesson::read(&format!("{OPENING}```page\ntopics: {topics}\n```\n\n{rest}"))
    };
    let chosen = read("descent, export", "").unwrap().scenes.topics.unwrap();
    assert_eq!(
        chosen.iter().map(|topic| topic.name).collect::<Vec<_>>(),
        ["export", "descent", "verdicts"]
    );
    for (topics, rest, line, cause) in [
        ("descent, export, calculus", "", 10, "calculus"),
        ("descent", "", 3, "export"),
        ("descent, export\nverdicts: no", "", 3, "verdicts"),
        ("descent, export", "[Try](scene:bowl&show=tangent)", 13, "theory"),
    ] {
        let mistake = read(topics, rest).err().expect(topics);
        assert!(mistake.line == line && mistake.message.contains(cause), "{topics}: {mistake:?}");
    }
}

#[test]
fn every_formula_and_link_in_the_help_opens() {
    let formulas =
        help::NOTATION.iter().flat_map(|row| row.1).map(|it| vec![("f".into(), it.to_string())]);
    let rules = help::RULES.map(|row| link::read(&format!("rule={}", row.1)));
    for settings in formulas.chain(rules).chain(help::LINKS.map(|row| link::read(row.1))) {
        assert_eq!(Figure::open(topics::ALL, &settings, Role::Lab).refusals, [], "{settings:?}");
    }
}

#[test]
fn a_passage_begins_at_a_rule_or_else_a_heading_or_else_its_figure() {
    let figure = |name| format!("```figure {name}\n```\n\n");
    let text = [
        "One.\n\n## A\n\nTwo.\n\n### B\n\n",
        &figure("second"),
        "### C\n\nThree.\n\n---\n\nFour.\n\n",
        &figure("third"),
        "Five.\n\n",
        &figure("fourth"),
        "## D\n\nSix.",
    ];
    let page = html(&format!("{OPENING}{}", text.concat()));
    let words = ["One.", "Two.", "Three.", "Four.", "Five.", "Six.", "<hr"];
    let held =
        |passage: &str| words.into_iter().filter(|it| passage.contains(it)).collect::<String>();
    assert_eq!(
        page.split("</section>").map(held).collect::<Vec<_>>(),
        ["One.", "Two.Three.", "Four.Five.", "Six.", ""]
    );
}

#[test]
fn a_ready_lecture_opens_whole_and_asks_each_prediction() {
    for markdown in lessons() {
        let lecture = Lesson::read(&markdown).unwrap().lecture;
        let opened = Lecture::open_link(&link::read(&lecture.write(Some(0))));
        assert_eq!((&opened.lecture, opened.refusals), (&lecture, vec![]));
        let questions = lecture.slides.iter().filter(|slide| slide.caption.contains("\\\\ B. "));
        assert_eq!(
            questions.filter(|it| it.caption.contains("\\\\ A. ")).count(),
            markdown.matches("```predict").count()
        );
        for slide in &lecture.slides {
            assert_eq!(
                [&slide.caption, &slide.answer].map(|it| latex::within_text(it).1),
                [None, None]
            );
        }
    }
}
