use downhill::practice::homework::Homework;
use downhill::practice::kinds::{KINDS, Kind};
use downhill::practice::marking::{Gradebook, Marked, Score};
use downhill::practice::progress::{Change, Progress, slot};
use figure::link;

pub fn of_every_kind() -> Homework {
    let kinds: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
    Homework::new("Week 3 & more", &kinds.join(","), "28").unwrap()
}

/// Every part is right in the end. The first part of each question has a wrong try before that.
pub fn worked(homework: &Homework, name: &str) -> Progress {
    let mut progress = Progress::default();
    for posed in homework.questions(name) {
        for (index, part) in posed.question.parts.iter().enumerate() {
            let slip = part.slips.first().filter(|_| index == 0).map(|slip| &slip.answer);
            for answer in slip.into_iter().chain([&part.answer]) {
                progress.attempt(&posed, index, answer).iter().for_each(|it| progress.apply(it));
            }
        }
    }
    progress
}

fn file_of(name: &str) -> String {
    of_every_kind().result_file(name, &worked(&of_every_kind(), name))
}

#[test]
fn a_name_decides_the_numbers_whatever_its_capitals_and_spaces() {
    let ids =
        |name| of_every_kind().questions(name).into_iter().map(|it| it.id).collect::<Vec<_>>();
    assert_eq!(ids("Élève Un"), ids("  élève   UN "));
    assert_ne!(ids("Élève Un"), ids("Élève Deux"));
}

#[test]
fn a_link_that_is_wrong_says_why() {
    for (fragment, reason) in [
        ("homework=3&kinds=step&count=1", "later Downhill"),
        ("homework=1&kinds=ste", "no kind of question called “ste”"),
        ("homework=1&count=1", "at least one kind"),
        ("homework=1&kinds=step&count=31", "from 1 to 30"),
        ("homework=1&kinds=step", "from 1 to 30"),
        ("homework=1&seed=x&kinds=step&count=1&end=1", "seed"),
    ] {
        assert!(
            Homework::read(&link::read(fragment)).err().unwrap().contains(reason),
            "{fragment}"
        );
    }
}

fn seeded(seed: u32) -> Homework {
    Homework { seed: Some(seed), ..of_every_kind() }
}

#[test]
fn a_new_homework_of_the_same_title_is_not_solved_by_the_last() {
    let shorter = Homework { count: 27, ..seeded(1) };
    for (last, new) in [(of_every_kind(), seeded(1)), (seeded(1), seeded(2)), (seeded(1), shorter)]
    {
        let progress = worked(&last, "A");
        let marked = |it: &Homework| Marked::read("a", &it.result_file("A", &progress)).unwrap();
        assert_eq!(marked(&last).total().right, marked(&last).total().out_of);
        assert_eq!(marked(&new).total().right, 0);
    }
}

#[test]
fn a_link_that_is_cut_never_opens_as_another_homework() {
    let whole = seeded(123).fragment();
    for cut in (0..=whole.len()).map(|length| &whole[..length]) {
        let opened = Homework::read(&link::read(cut)).map(|homework| homework.fragment());
        assert_eq!(opened.ok(), cut.contains("&end").then(|| whole.clone()), "{cut}");
    }
}

#[test]
fn a_file_is_marked_from_its_answers_alone() {
    let file = file_of("Student A");
    let total = |text: &str| Marked::read("a.txt", text).unwrap().total();
    let Score { right, first_time, out_of } = total(&file);
    assert!(right == out_of && first_time < right);
    assert_eq!(total(&format!("\u{feff}{}", file.replace('\n', "\r\n"))), total(&file));
    let unsummed = file.replace("result=2", "result=1");
    assert_eq!(total(&unsummed.replace("Student%20A", "Student%20B")).right, 0);
    let blank = of_every_kind().result_file("Student A", &Progress::default());
    assert_eq!(total(&format!("{blank}right={right}\nscore=100\n")).right, 0);
}

#[test]
fn an_answer_that_was_never_checked_is_handed_in() {
    let (homework, mut progress) = (Homework::new("", "step", "1").unwrap(), Progress::default());
    let posed = &homework.questions("A")[0];
    progress.apply(&Change::draft(&slot(posed, 1), &posed.question.parts[1].answer));
    let marked = Marked::read("a.txt", &homework.result_file("A", &progress)).unwrap();
    assert_eq!(marked.total(), Score { right: 1, first_time: 1, out_of: 3 });
}

#[test]
fn a_question_does_not_count_once_its_solution_was_seen() {
    let (kind, mut progress) = (Kind::named("step").unwrap(), Progress::default());
    progress.apply(&Change::see_solution(&kind.pose(1)));
    for posed in [1, 2, 2].map(|seed| kind.pose(seed)) {
        for (index, part) in posed.question.parts.iter().enumerate() {
            progress.attempt(&posed, index, &part.answer).iter().for_each(|it| progress.apply(it));
        }
    }
    assert_eq!(progress.solved_count(kind), 1);
}

#[test]
fn the_book_drops_copies_and_keeps_rival_files() {
    let mut book = Gradebook::default();
    let blank = of_every_kind().result_file("student a", &Progress::default());
    for text in [file_of("Student B"), file_of("Student A"), file_of("Student A"), blank] {
        book.add("result.txt", Ok(text));
    }
    book.add("notes.txt", Ok("x,y\n1,2".into()));
    while book.work() {}
    let repeats: Vec<bool> =
        book.results.iter().map(|result| result.is_repeated(&book.results)).collect();
    assert_eq!(repeats, [true, true, false]);
    assert_eq!(book.refused, [["notes.txt", "This is not a Downhill result."]]);
    let mut reloaded = Gradebook::read(&book.write());
    while reloaded.work() {}
    assert_eq!((reloaded.csv(), reloaded.refused), (book.csv(), book.refused));
}

#[test]
fn no_cell_is_cut() {
    let (mut book, file) = (Gradebook::default(), "long ".repeat(40) + ".txt");
    book.add(&file, Ok(file_of("A")));
    while book.work() {}
    assert!(book.csv().contains(&format!(" backprop weights edge\",\"{file}\",")));
}

#[test]
fn no_cell_is_a_formula() {
    let (homework, mut book) = (Homework::new("+1", "step", "1").unwrap(), Gradebook::default());
    book.add("@a.txt", Ok(homework.result_file("\t=1+1, \"x\";-2", &Progress::default())));
    while book.work() {}
    let row = r#""'=1+1, ""x"";'-2","","'+1","step","'@a.txt",0,0,3,0"#;
    assert_eq!(book.csv().lines().nth(1), Some(row));
}
