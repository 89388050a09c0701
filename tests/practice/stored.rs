//! Samples of format 1, which people hold and which must keep opening. Never write them anew.

use downhill::practice::homework::Homework;
use downhill::practice::kinds::Kind;
use downhill::practice::marking::Marked;
use downhill::practice::progress::Progress;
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
fn zz_write() {
    let homework = super::own::mixed();
    let file = super::class::result(&homework, "Student A", "17", &["0.1", "0.5"]);
    let progress = super::homework::worked(&homework, "Student A");
    let work = super::own::in_the_end(|| downhill::practice::scorm::suspended::write(&homework, "Student A", &homework.questions("Student A"), &progress));
    for (n, t) in [("link-2", homework.fragment()), ("code-1", downhill::practice::result::code(&file)), ("result-2", file.trim().into()), ("work-1", work)] {
        std::fs::write(format!("tests/stored/practice-{n}.txt"), t + "\n").unwrap();
    }
}
