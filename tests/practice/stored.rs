//! Samples of each format, which people hold and which must keep opening. Never write them anew.

use downhill::practice::homework::Homework;
use downhill::practice::kinds::Kind;
use downhill::practice::marking::{Marked, Score};
use downhill::practice::progress::Progress;
use downhill::practice::scorm::suspended;
use figure::link;

#[test]
fn a_homework_link_opens() {
    let homework =
        Homework::read(&link::read(include_str!("../stored/practice-link-1.txt"))).unwrap();
    assert_eq!(
        (homework.title.as_str(), homework.kinds.len(), homework.count),
        ("Week 3 & more", 14, 28)
    );
}

/// It has two questions of every kind, so it also notices a change to what a seed gives.
#[test]
fn a_result_file_earns_the_marks_that_it_did() {
    let marked = Marked::read("sample", include_str!("../stored/practice-result-1.txt")).unwrap();
    let total = marked.total();
    assert_eq!(
        (marked.name.as_str(), total.right, total.first_time, total.out_of),
        ("Élève Un", 80, 52, 80)
    );
}

#[test]
fn progress_opens() {
    let text = include_str!("../stored/practice-progress-1.txt");
    let (progress, step) = (Progress::read(text).unwrap(), Kind::named("step").unwrap());
    assert_eq!((progress.solved_count(step), progress.seed(step)), (1, Some(2)));
    assert!(progress.is_solved(&step.pose(1)));
    assert_eq!(progress.draft("step.2.0"), Some("1/2"));
    assert_eq!(progress.write(), text.trim());
    assert!(Progress::read(&text.replace("progress=1", "progress=2")).is_err());
}

#[test]
fn a_homework_with_own_questions_opens() {
    let text = include_str!("../stored/practice-link-2.txt").trim();
    let homework = Homework::read(&link::read(text)).unwrap();
    assert_eq!(
        (homework.fragment(), homework.titles()),
        (text.into(), vec!["A step by hand", "<b>Tune</b> $\\alpha$ & go.", "By hand."])
    );
    assert_eq!(homework.own[1].task.ask(), "What is x after step 1?");

    let (name, progress) =
        suspended::read(&homework, include_str!("../stored/practice-work-1.txt").trim())
            .unwrap()
            .unwrap();
    let score = super::own::in_the_end(|| Score::of_sheet(&homework.questions(&name), &progress));
    assert_eq!((&*name, score), ("Student A", Score { right: 5, first_time: 4, out_of: 5 }));
}

#[test]
fn a_result_with_an_id_earns_its_marks_as_a_file_and_as_a_code() {
    for text in [
        include_str!("../stored/practice-result-2.txt"),
        include_str!("../stored/practice-code-1.txt"),
    ] {
        let marked = &super::class::marked([text.into()]).results[0];
        assert_eq!(
            (&*marked.name, &*marked.id, marked.total()),
            ("Student A", "17", Score { right: 1, first_time: 0, out_of: 5 })
        );
    }
}
