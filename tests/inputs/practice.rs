use super::dice::{Dice, fuzz};
use crate::figure::support::check_text;
use downhill::practice::homework::Homework;
use downhill::practice::kinds::KINDS;
use downhill::practice::marking::{Gradebook, Marked};
use downhill::practice::progress::Progress;
use downhill::practice::view::{marks, student, teacher};
use figure::link;

fn check_page(markup: maud::Markup) {
    check_text(&markup.0);
    assert!(!markup.0.contains("<script>") && !markup.0.contains("undefined"), "{}", markup.0);
}

#[test]
fn any_homework_link_can_be_done_and_marked_or_is_refused() {
    let homework_link = |dice: &mut Dice| {
        let kinds = dice.list(3, ",", &|dice| KINDS[dice.below(KINDS.len())].name.into());
        let title = dice.damaged("Week 3", 3);
        dice.damaged(&format!("homework=1&title={title}&kinds={kinds}&count=4"), 1)
    };
    fuzz(200, homework_link, |text| {
        let Ok(homework) = Homework::read(&link::read(text)) else { return };
        let (name, progress) = (&homework.title, Progress::default());
        check_page(student::homework(
            &homework,
            name,
            student::Sitting::Student,
            &homework.questions(name),
            &progress,
            ["", ""],
        ));
        check_page(teacher::sheets(&homework, &progress, true));
        let marked = Marked::read("result.txt", &homework.result_file(name, &progress)).unwrap();
        assert_eq!((&marked.name, marked.homework.fragment()), (name, homework.fragment()));
    });
}

#[test]
fn any_answer_is_marked_and_kept() {
    let answer = |dice: &mut Dice| {
        let count = 1 + dice.below(3);
        let numbers = dice.numbers(count);
        dice.damaged(&numbers, 1)
    };
    fuzz(60, answer, |answer| {
        for posed in KINDS.iter().map(|kind| kind.pose(1)) {
            let mut progress = Progress::default();
            for part in 0..posed.question.parts.len() {
                let changes = progress.attempt(&posed, part, answer.trim());
                changes.iter().for_each(|change| progress.apply(change));
            }
            check_page(student::practice(&posed, &progress));
            assert_eq!(Progress::read(&progress.write()), Ok(progress));
        }
    });
}

#[test]
fn a_damaged_result_file_is_marked_or_refused() {
    let file = |dice: &mut Dice| {
        let files = [
            include_str!("../stored/practice-result-1.txt"),
            include_str!("../stored/practice-result-2.txt"),
            include_str!("../stored/practice-code-1.txt"),
        ];
        let file = files[dice.below(3)];
        dice.damaged(file, 30)
    };
    fuzz(180, file, |text| {
        let mut book = Gradebook::default();
        book.add("result.txt", Ok(text.into()));
        while book.work() {}
        assert_eq!(book.results.len() + book.refused.len(), 1);
        assert_eq!(book.csv().lines().count(), 1 + book.results.len());
        check_page(marks::screen(&book));
    });
}

#[test]
fn damaged_progress_opens_or_is_refused() {
    let file = |dice: &mut Dice| dice.damaged(include_str!("../stored/practice-progress-1.txt"), 4);
    fuzz(500, file, |text| {
        let Ok(progress) = Progress::read(text) else { return };
        check_page(student::overview(&progress));
        check_page(student::practice(&KINDS[0].pose(1), &progress));
        assert_eq!(Progress::read(&progress.write()), Ok(progress));
    });
}
