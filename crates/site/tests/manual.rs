//! The lesson that the manual gives as its example.

use site::lesson::Lesson;

#[test]
fn the_manuals_lesson_builds_with_its_facts_confirmed() {
    let manual = include_str!("../../../docs/lessons.md");
    let example = manual.split("````").nth(1).unwrap().trim_start_matches("markdown");
    assert_eq!(Lesson::read(example).unwrap().checked_facts, 3);
}
