//! A whole class's results: IDs, codes, damage and the figures for each question.

use super::homework::{of_every_kind, worked};
use super::own::mixed;
use downhill::practice::homework::Homework;
use downhill::practice::marking::Gradebook;
use downhill::practice::progress::{Change, Progress};
use downhill::practice::result::code;
use downhill::practice::statistics::tally;
use downhill::practice::view::marks;

pub fn marked(texts: impl IntoIterator<Item = String>) -> Gradebook {
    let mut book = Gradebook::default();
    texts.into_iter().for_each(|text| book.add("result.txt", Ok(text)));
    while book.work() {}
    book
}

/// With these tries at the question whose rate is to be found.
pub fn result(homework: &Homework, name: &str, id: &str, rates: &[&str]) -> String {
    let (mut progress, posed) = (Progress::default(), &homework.questions(name)[1]);
    progress.apply(&Change::Set(homework.id_key(), id.into()));
    for rate in rates {
        progress
            .attempt(posed, 0, &format!("v=1&rate={rate}"))
            .iter()
            .for_each(|it| progress.apply(it));
    }
    homework.result_file(name, &progress)
}

#[test]
fn each_question_has_its_share_right_and_its_commonest_slips() {
    let homework = mixed();
    let tries: [&[&str]; 5] = [&["0.5"], &["0.1", "0.2", "0.5"], &["0.15"], &["1e200"], &[]];
    let book = marked(
        (0..300).map(|nth| result(&homework, &format!("Student {nth}"), "", tries[nth % 5])),
    );
    let found = tally(&book.results, 1);
    assert_eq!((book.results.len(), found.right, found.first_time), (300, 120, 60));
    let slips =
        Vec::from_iter(found.slips.iter().map(|((_, reply), count)| (reply.as_str(), *count)));
    assert_eq!(slips, [("It ends at ….", 120), ("The run broke down before its last step.", 60)]);
    let page = marks::screen(&book).0;
    assert!(page.contains("<b>40%</b> right, 20% first time") && page.contains("&lt;b&gt;Tune"));
}

#[test]
fn a_named_slip_is_counted_whatever_numbers_a_student_had() {
    let (homework, names) = (of_every_kind(), ["A", "B", "C", "D"]);
    let book = marked(names.map(|name| homework.result_file(name, &worked(&homework, name))));
    let found = tally(&book.results, 0);
    assert_eq!((found.right, found.first_time, found.slips.len(), found.slips[0].1), (4, 0, 1, 4));
}

#[test]
fn an_id_tells_namesakes_apart_and_finds_one_student_under_two_names() {
    let homework = mixed();
    let students = [("A", "1"), ("A", "2"), ("B", "x3"), ("C", "X3"), ("D", "4"), ("D", "")];
    let book = marked(students.map(|(name, id)| result(&homework, name, id, &[])));
    let repeats = Vec::from_iter(book.results.iter().map(|it| it.is_repeated(&book.results)));
    assert_eq!(repeats, [false, false, true, true, true, true]);
    assert!(book.csv().contains("\r\n\"B\",\"x3\",\"Week 4\","));
}

#[test]
fn codes_are_found_as_people_paste_them() {
    let homework = mixed();
    let [a, b, c] = ["A", "B", "C"].map(|name| code(&result(&homework, name, "", &["0.5"])));
    let folded =
        Vec::from_iter(b.as_bytes().chunks(72).map(String::from_utf8_lossy)).join("\r\n> ");
    let book =
        marked([format!("Time,Code\n\"9:00\",\"{a}\"\nHere is mine:\n> {folded}\nThanks\n{c}{a}")]);
    assert_eq!(
        Vec::from_iter(book.results.iter().map(|it| (&*it.name, it.total().right))),
        [("A", 1), ("B", 1), ("C", 1)]
    );
    assert!(book.refused.is_empty());
}

#[test]
fn a_damaged_result_is_named_and_never_marked_as_another() {
    let file = result(&mixed(), "Student A", "17", &["0.1", "0.5"]);
    for whole in [file.clone(), code(&file)] {
        let cut = (12..whole.len() - 3).step_by(7).map(|length| whole[..length].to_string());
        let changed = (12..whole.len() - 3)
            .step_by(7)
            .map(|at| format!("{}Q{}", &whole[..at], &whole[at + 1..]));
        for text in cut.chain(changed).filter(|it| *it != whole) {
            let book = marked([text.clone()]);
            assert!(book.refused.len() == 1 || book.csv().contains(",1,0,5,"), "{text}");
        }
        let book =
            marked([whole[..whole.len() - 30].into(), result(&mixed(), "Student B", "", &[])]);
        assert_eq!(book.results.len(), 1);
        assert_eq!(
            book.refused[0][1],
            "The result of Student A (17) is cut short or damaged. Ask for it again."
        );
    }
}

#[test]
fn a_damaged_result_stays_named_whatever_comes_after_it() {
    let [a, b] = ["A", "B"].map(|name| result(&mixed(), name, "", &[]));
    let mut book = marked([]);
    for (text, refused) in [(&a[..a.len() - 30], 1), (&a[..a.len() - 30], 1), (&b, 1), (&a, 1)] {
        book.add("result.txt", Ok(text.into()));
        while book.work() {}
        assert_eq!(book.refused.len(), refused);
    }
    assert!(book.refused[0][1].ends_with("has since been marked."));
}

#[test]
fn a_stored_class_holds_each_own_question_once() {
    let book = marked(["A", "B", "C"].map(|name| result(&mixed(), name, "", &[])));
    assert_eq!(book.write().matches("own%3D").count() + book.write().matches("own=").count(), 2);
    let mut reloaded = downhill::practice::marking::Gradebook::read(&book.write());
    while reloaded.work() {}
    assert_eq!((reloaded.results.len(), reloaded.csv()), (3, book.csv()));
}
