//! Lectures in a store that tabs share, and as links and files.

use figure::Figure;
use figure::Role;
use figure::link;
use std::cell::Cell;
use std::rc::Rc;
use topics::descent;
use topics::lecture::library::{Memory, Store};
use topics::lecture::presenter::presented;
use topics::lecture::{Lecture, MOST_SLIDES, Slide};
use topics::lecture::{lectures, lectures_mut};

const FORMAT_1: &str = include_str!("../stored/lecture-1.downhill");
const COUNTED: &str = include_str!("../stored/lecture-1-counted.downhill");

fn lab(link: &str) -> Figure {
    Figure::open(topics::ALL, &link::read(link), Role::Lab)
}

fn tab(store: &Rc<impl Store + 'static>, link: &str) -> Figure {
    let mut figure = lab(link);
    lectures_mut(&mut figure).library.store = store.clone();
    lectures_mut(&mut figure).follow_store();
    figure
}

fn add(figure: &mut Figure, title: &str) {
    figure.act("add-slide", "");
    figure.act(&format!("retitle.{}", lectures(figure).lecture().slides.len() - 1), title);
}

fn titles_of(lecture: &Lecture) -> String {
    lecture.slides.iter().map(|slide| slide.title.as_str()).collect::<Vec<_>>().join("|")
}

fn titles(figure: &Figure) -> String {
    titles_of(lectures(figure).lecture())
}

/// Every lecture that a new tab finds.
fn stored(store: &Rc<impl Store + 'static>) -> Vec<String> {
    lectures(&tab(store, ""))
        .library
        .entries
        .values()
        .map(|entry| titles_of(&entry.lecture))
        .collect()
}

fn says(figure: &Figure, words: &str) -> bool {
    figure.markups().iter().any(|part| part.1.contains(words))
}

#[test]
fn a_file_of_each_stored_format_opens_and_is_kept_once() {
    for file in [FORMAT_1, COUNTED] {
        let store = Rc::new(Memory::default());
        let mut figure = tab(&store, "");
        for _ in 0..2 {
            topics::tables::files::open_text(&mut figure, file.into());
            assert_eq!(figure.refusals, []);
            assert_eq!(stored(&store), ["Small & safe|α = 1.1"]);
        }
        figure.act("present.1", "");
        assert_eq!(
            (descent::objective(&figure).text(), descent::setup(&figure).rate.get()),
            ("(w-3)^2 + 1", 1.1)
        );
        let linked = lab(&format!("{file}&slide=2"));
        assert_eq!(
            (lectures(&linked).lecture(), &linked.refusals[..]),
            (lectures(&figure).lecture(), &[][..])
        );
    }
}

#[test]
fn a_lecture_comes_back_from_its_link() {
    let slides =
        ["50% & #1 = a+b", ""].map(|title| Slide::new(title, Some("f=x%20+y&rate=1".into())));
    let lecture = Lecture { name: "Week & 1".into(), slides: slides.to_vec() };
    let opened = Lecture::open_link(&link::read(&lecture.write(Some(1))));
    assert_eq!((opened.lecture, opened.slide, opened.refusals), (lecture, Some(1), vec![]));
}

#[test]
fn a_damaged_lecture_keeps_what_it_can() {
    let figure = lab(&format!("{}slide=0&colour=red", "scene=&".repeat(MOST_SLIDES + 5)));
    let keys: Vec<&str> = figure.refusals.iter().map(|problem| problem.key.as_str()).collect();
    assert_eq!(keys, ["scene", "slide", "colour"]);
    assert_eq!(
        (lectures(&figure).lecture().slides.len(), presented(&figure).map(|it| it.1)),
        (MOST_SLIDES, Some(0))
    );
}

#[test]
fn a_cut_link_says_so_wherever_it_was_cut_and_holds_no_part_of_a_scene() {
    let whole = Lecture::open(&link::read(COUNTED)).lecture;
    for length in "v=1&lecture".len()..COUNTED.len() - "d=1".len() {
        let figure = lab(&COUNTED[..length]);
        assert!(says(&figure, "cut short") && says(&figure, "missing"), "{}", &COUNTED[..length]);
        assert!(whole.slides.starts_with(&lectures(&figure).lecture().slides));
    }
    for length in FORMAT_1.find("&scene").unwrap() + "&scene".len()..FORMAT_1.len() {
        assert!(says(&lab(&FORMAT_1[..length]), "cut short"), "{}", &FORMAT_1[..length]);
    }
}

#[test]
fn slides_can_be_ordered_removed_and_brought_back() {
    let mut figure = lab("title=A&scene=&title=B&scene=");
    add(&mut figure, "C");
    figure.act("raise-slide.2", "");
    figure.act("remove-slide.0", "");
    assert_eq!(titles(&figure), "C|B");
    figure.act("restore-lecture", "");
    assert_eq!(titles(&figure), "A|C|B");
    figure.act("retitle.0", &"long".repeat(40));
    assert!(says(&figure, "at most 120") && titles(&figure) == "A|C|B");
}

#[test]
fn a_tab_that_has_heard_nothing_overwrites_nothing() {
    let store = Rc::new(Memory::default());
    let [mut first, mut second] = [(); 2].map(|()| tab(&store, ""));
    add(&mut first, "A");
    add(&mut second, "B");
    add(&mut first, "C");
    for (figure, title) in [(&mut first, "D"), (&mut second, "E")] {
        figure.act("new-lecture", "");
        add(figure, title);
    }
    assert_eq!(stored(&store), ["A|B|C", "D", "E"]);
    assert_eq!([titles(&first), titles(&tab(&store, ""))], ["D", "E"]);
    first.act("delete-lecture", "");
    assert_eq!(stored(&store).len(), 3);
    first.act("clear-lecture", "");
    first.act("delete-lecture", "");
    assert_eq!(stored(&store), ["A|B|C", "E"]);
}

#[test]
fn viewing_links_stores_nothing_and_changing_one_adds_a_lecture() {
    let store = Rc::new(Memory::default());
    add(&mut tab(&store, ""), "Mine");
    let before = store.borrow().clone();
    let mut figure = tab(&store, &format!("{FORMAT_1}&slide=1"));
    figure.reopen(&link::read("title=Theirs&scene=&slide=1"));
    figure.act("end-lecture", "");
    figure.act("show-slide.0", "");
    assert_eq!(*store.borrow(), before);
    let mut reloaded = tab(&store, "");
    reloaded.read_tab_state(&figure.write_tab_state());
    add(&mut reloaded, "More");
    assert_eq!(stored(&store), ["Mine", "Theirs|More"]);
    figure.reopen(&link::read("f=w^4"));
    assert_eq!(titles(&figure), "Mine");
}

#[test]
fn the_lecture_and_the_earlier_one_that_the_first_release_stored_both_last() {
    let store = Rc::new(Memory::default());
    store.set("downhill-lecture", FORMAT_1);
    store.set("downhill-earlier-lecture", "v=1&title=Displaced&scene=f%3Dw^4");
    let mut figure = tab(&store, "");
    assert_eq!(*lectures(&figure).lecture(), Lecture::open(&link::read(FORMAT_1)).lecture);
    assert_eq!(titles_of(&lectures(&figure).entry().unwrap().earlier), "Displaced");
    figure.act("remove-slide.0", "");
    figure.act("lower-slide.0", "");
    assert_eq!(stored(&store), ["α = 1.1", "Displaced"]);
}

#[derive(Default)]
struct Filling {
    memory: Memory,
    is_full: Cell<bool>,
}

impl Store for Filling {
    fn keys(&self) -> Vec<String> {
        self.memory.keys()
    }

    fn get(&self, key: &str) -> String {
        self.memory.get(key)
    }

    fn set(&self, key: &str, text: &str) -> bool {
        !self.is_full.get() && self.memory.set(key, text)
    }
}

#[test]
fn what_a_full_store_refused_outlives_another_tabs_change() {
    let store = Rc::new(Filling::default());
    let [mut first, mut second] = [(); 2].map(|()| tab(&store, ""));
    first.act("fold", "lecture");
    add(&mut first, "A");
    store.is_full.set(true);
    add(&mut first, "B");
    assert!(says(&first, "will not store"));
    store.is_full.set(false);
    add(&mut second, "C");
    add(&mut first, "D");
    assert!(!says(&first, "will not store"));
    assert_eq!(stored(&store), ["A|C", "A|B|D"]);
}

#[test]
fn a_saved_copy_counts_until_the_next_change() {
    let mut figure = lab("");
    figure.act("fold", "lecture");
    add(&mut figure, "A");
    assert!(says(&figure, "no saved copy"));
    let lecture = lectures(&figure).lecture().clone();
    lectures_mut(&mut figure).note_copy(&lecture);
    assert!(!says(&figure, "no saved copy"));
    figure.act("retitle.0", "B");
    assert!(says(&figure, "no saved copy"));
}

#[test]
fn undo_stays_on_its_slide_and_the_lab_comes_back_with_its_own() {
    let mut figure = lab("f=w^2&rate=0.1");
    let press = |figure: &mut Figure, verb: &str, value: &str| {
        figure.begin(verb);
        figure.act(verb, value);
        figure.settle();
        descent::setup(figure).rate.get()
    };
    for rate in ["0.2", "0.3", "0.4"] {
        press(&mut figure, "add-slide", "");
        press(&mut figure, "rate", rate);
    }
    press(&mut figure, "present.0", "");
    press(&mut figure, "present.1", "");
    press(&mut figure, "rate", "0.9");
    assert_eq!([(); 2].map(|()| press(&mut figure, "undo", "")), [0.2; 2]);

    let mut reloaded = lab(&presented(&figure).unwrap().0.write(presented(&figure).map(|it| it.1)));
    reloaded.read_tab_state(&figure.write_tab_state());
    assert_eq!(press(&mut reloaded, "end-lecture", ""), 0.4);
    assert_eq!(press(&mut figure, "end-lecture", ""), 0.4);
    assert_eq!(press(&mut figure, "undo", ""), 0.3);
}
