//! A student's work in a course system.

use super::homework::{of_every_kind, worked};
use super::own::{in_the_end, mixed};
use downhill::practice::homework::Homework;
use downhill::practice::progress::{Change, Progress, slot};
use downhill::practice::question::Standing;
use downhill::practice::scorm::suspended::{self, LIMIT};

fn standings(homework: &Homework, name: &str, progress: &Progress) -> Vec<Vec<Standing>> {
    in_the_end(|| homework.questions(name).iter().map(|posed| progress.standings(posed)).collect())
}

fn resumed(homework: &Homework, name: &str, progress: &Progress) -> Progress {
    let text = in_the_end(|| suspended::write(homework, name, &homework.questions(name), progress));
    assert!(text.len() <= LIMIT && text.is_ascii(), "{}", text.len());
    let (kept_name, kept) = suspended::read(homework, &text).unwrap().unwrap();
    assert_eq!(
        (&*kept_name, standings(homework, name, &kept)),
        (name, standings(homework, name, progress))
    );
    kept
}

#[test]
fn work_that_fits_comes_back_whole() {
    let (homework, name) = (mixed(), "Élève, Un");
    let (mut progress, sheet) = (worked(&homework, name), homework.questions(name));
    progress.apply(&Change::draft(&slot(&sheet[1], 0), "v=1&rate=0.7"));
    let kept = resumed(&homework, name, &progress);
    for slot in sheet.iter().map(|posed| slot(posed, 0)) {
        assert_eq!(
            (kept.tries(&slot), kept.draft(&slot)),
            (progress.tries(&slot), progress.draft(&slot))
        );
    }
}

#[test]
fn work_that_does_not_fit_keeps_every_mark_through_many_visits() {
    let (homework, name) = (Homework { count: 30, ..of_every_kind() }, "名".repeat(100));
    let mut progress = Progress::default();
    for (place, posed) in homework.questions(&name).iter().enumerate() {
        for (index, part) in posed.question.parts.iter().enumerate() {
            let slips = (0..place % 4 * 9).map(|nth| format!("9{nth}{}", "+7".repeat(45)));
            for answer in slips.chain((place % 3 > 0).then(|| part.answer.clone())) {
                progress.attempt(posed, index, &answer).iter().for_each(|it| progress.apply(it));
            }
        }
    }
    resumed(&homework, &name, &resumed(&homework, &name, &progress));
}

#[test]
fn work_for_another_homework_is_not_taken_for_this_one() {
    let text = suspended::write(&of_every_kind(), "A", &[], &Progress::default());
    assert_eq!(suspended::read(&mixed(), &text), Ok(None));
    assert!(suspended::read(&mixed(), "work=2").unwrap_err().contains("later Downhill"));
}
