//! Each limit, on each way in. `tests/browser/api.spec.js` has the API's, and the grid's.

use super::{lab, open_file};
use data::table::{MAX_BYTES, MAX_ROWS};
use downhill::practice::kinds::Kind;
use downhill::practice::marking::Marked;
use downhill::practice::question::Mark;
use downhill::practice::result::LARGEST_RESULT;
use figure::Figure;
use figure::Role;
use figure::{Setting, link};
use topics::descent;
use topics::lecture::{Lecture, Slide};

/// Gives `value` to `key` in a figure of the scene `base`.
type Way = fn(base: &str, key: &str, value: &str) -> Figure;

fn with(base: &str, key: &str, value: &str) -> Vec<Setting> {
    [link::read(base), vec![(key.into(), value.into())]].concat()
}

fn from_file(base: &str, text: &str) -> Figure {
    let mut figure = lab(base);
    open_file(&mut figure, text);
    figure
}

const WAYS: [(&str, Way); 6] = [
    ("link", |base, key, value| lab(&link::write(&with(base, key, value)))),
    ("attribute", |base, key, value| {
        Figure::open(topics::ALL, &with(base, key, value), Role::Inline)
    }),
    ("changed attribute", |base, key, value| {
        let mut figure = Figure::open(topics::ALL, &link::read(base), Role::Inline);
        figure.apply(&with("", key, value));
        figure
    }),
    ("field", |base, key, value| {
        let mut figure = lab(base);
        figure.type_text(key, key, value);
        figure.settle();
        figure
    }),
    ("scene file", |base, key, value| from_file(base, &link::write(&with(base, key, value)))),
    ("lecture file", |base, key, value| {
        let slides = vec![Slide::new("", Some(link::write(&with(base, key, value))))];
        from_file("", &Lecture { slides, ..Lecture::default() }.write(Some(0)))
    }),
];

fn long(start: &str, characters: usize) -> String {
    let terms = "+0".repeat((characters - start.len()) / 2);
    format!("{start}{terms}{}", "0".repeat(characters - start.len() - terms.len()))
}

fn deep(inside: &str, levels: usize) -> String {
    format!("{}{inside}{}", "abs(".repeat(levels), ")".repeat(levels))
}

fn sum_of_letters(count: usize) -> String {
    ["x", "y", "a", "b", "c", "k", "m", "n", "p"][..count].join("+")
}

fn rows(count: usize, row: fn(usize) -> String) -> String {
    (0..count).map(row).collect::<Vec<_>>().join(";")
}

fn pairs(count: usize) -> String {
    rows(count, |index| format!("{},{}", index % 7, index % 3))
}

fn messages(figure: &Figure) -> String {
    figure
        .refusals
        .iter()
        .chain(figure.refused_drafts().map(|(_, problem)| problem))
        .map(|problem| format!("{}: {} ", problem.key, problem.message))
        .collect()
}

/// A scene, a key, its value at a size, the greatest size, and words of the refusal past that.
type Limit = (&'static str, &'static str, fn(usize) -> String, usize, &'static str);

const DATA: &str = "data=1,3;2,5&start=1,1&rate=0.1&window=0,4,0,4";
const FORMULA: &str = "f=k*x^2&variables=x&start=1&rate=0.1&window=-2,2";

const NETWORK: &str = "rows=0,0,0;1,1,1&rate=0.1&steps=1";

const LIMITS: [Limit; 26] = [
    (NETWORK, "layers", |size| vec!["2"; size].join(","), 6, "6 hidden layers"),
    (NETWORK, "layers", |size| size.to_string(), 64, "64"),
    (NETWORK, "inputs", |size| "x1;".repeat(size), 64, "64 inputs"),
    ("rate=0.1", "rows", |size| "0,".repeat(size) + "1", 64, "64 features"),
    ("rate=0.1", "rows", pairs, 200_000, "200,000 points"),
    (FORMULA, "constraints", |size| rows(size, |it| format!("x <= {}", it + 1)), 20, "limit is 20"),
    (FORMULA, "constraints", |size| long("1>=x", size), 10_000, "10,000 characters"),
    ("rate=0.1", "f", |size| long("x^2", size), 10_000, "10,000 characters"),
    (DATA, "model", |size| long("a*x+b", size), 10_000, "10,000 characters"),
    (FORMULA, "model", |size| long("a*x+b", size), 10_000, "10,000 characters"),
    (FORMULA, "rate", |size| long("1", size), 10_000, "10,000 characters"),
    (FORMULA, "pins", |size| long("1", size), 10_000, "10,000 characters"),
    (FORMULA, "constants", |size| format!("k:{}", long("2", size)), 10_000, "10,000 characters"),
    ("rate=0.1", "f", |size| deep("x", size), 100, "100 levels"),
    (DATA, "model", |size| deep("a*x+b", size), 100, "100 levels"),
    ("f=x^2&rate=0.1&window=-2,2", "start", |size| deep("2", size), 100, "100 levels"),
    (FORMULA, "constants", |size| format!("k:{}", deep("2", size)), 100, "100 levels"),
    (DATA, "unseen", |size| format!("1,{}", deep("2", size)), 100, "100 levels"),
    ("rate=0.1", "f", sum_of_letters, 8, "limit is 8"),
    (FORMULA, "steps", |size| size.to_string(), 100_000, "100,000 steps"),
    (FORMULA, "step", |size| size.to_string(), 100_000, "100,000 steps"),
    (FORMULA, "pins", |size| "0.1;".repeat(size), 5, "At most 5"),
    ("rate=0.1", "data", pairs, 200_000, "200,000 points"),
    (DATA, "unseen", pairs, 200_000, "200,000 points"),
    (
        "rate=0.1",
        "points",
        |size| rows(size, |it| ["0,0,1", "1,1,-1"][it % 2].into()),
        200_000,
        "200,000 points",
    ),
    (
        DATA,
        "model",
        |size| format!("{}+x", ["a", "b", "c"][..size].join("*")),
        2,
        "two other letters",
    ),
];

#[test]
fn past_a_limit_every_way_in_names_it_and_keeps_the_rest() {
    for (base, key, value, most, words) in LIMITS {
        let (kept, value) = (lab(base).scene.settings(), value(most + 1));
        for (way, open) in WAYS {
            let figure = open(base, key, &value);
            let said = messages(&figure);
            assert!(said.starts_with(key) && said.contains(words), "{key} by {way}: {said}");
            // A rate or a start that is refused is one that nobody chose.
            let [found, kept] = [figure.scene.settings(), kept.clone()]
                .map(|all| all.into_iter().filter(|it| it.0 != "auto").collect::<Vec<_>>());
            assert_eq!(found, kept, "{key} by {way}");
        }
    }
}

#[test]
fn at_a_limit_every_way_in_is_open() {
    for (base, key, value, most, _) in LIMITS {
        let (before, value) = (lab(base).scene.written(key), value(most));
        for (way, open) in WAYS {
            let figure = open(base, key, &value);
            assert_eq!(messages(&figure), "", "{key} by {way}");
            // A formula has no model, so its link leaves one out.
            let is_used = (base, key) != (FORMULA, "model");
            assert_eq!(figure.written(key) != before, is_used, "{key} by {way}");
        }
    }
}

#[test]
fn a_file_past_a_limit_leaves_the_scene() {
    let padding = " ".repeat(MAX_BYTES);
    for (text, words) in [
        (format!("x,y\n1,2\n{padding}"), "20 MB"),
        (format!("v=1&f=x{padding}"), "20 MB"),
        (format!("v=1&title=A&scene={padding}"), "20 MB"),
        ("1,2\n".repeat(MAX_ROWS + 1), "200,000"),
    ] {
        let figure = from_file("", &text);
        assert!(messages(&figure).contains(words), "{}", messages(&figure));
        assert_eq!(figure.scene.settings(), lab("").scene.settings());
    }
}

#[test]
fn a_lecture_never_outgrows_the_file_that_can_be_opened() {
    let (mut lecture, slide) =
        (Lecture::default(), Slide::new("", Some("1".repeat(MAX_BYTES / 2))));
    assert_eq!(lecture.add(slide.clone()), Ok(()));
    assert!(lecture.add(slide).unwrap_err().contains("20 MB"));
    assert_eq!(lecture.slides.len(), 1);
}

#[test]
fn an_answer_or_a_result_file_past_a_limit_names_it() {
    let posed = Kind::named("step").unwrap().pose(1);
    for (answer, words) in [(long("1", 10_001), "10,000"), (deep("1", 101), "100 levels")] {
        let mark = posed.question.parts[0].check(&answer);
        assert!(matches!(&mark, Mark::Unread(message) if message.contains(words)), "{mark:?}");
    }
    assert!(Marked::read("a", &" ".repeat(LARGEST_RESULT + 1)).err().unwrap().contains("200 KB"));
}

#[test]
fn what_multiplies_has_a_limit_of_its_own() {
    let data = |count| format!("data={}", rows(count, |it| format!("{it}e-3,{}", it % 3)));
    let waves: String = (2..60).map(|k| format!("+sin({k}a*x+b)")).collect();
    for (scene, words) in [
        (format!("{}&model=a*x+b", data(1001)), "1,000 different"),
        (format!("{}&model=a{waves}", data(1000)), "200,000 operations"),
        (format!("{}&model=a*x+b&steps=100000&pins=1;2;3;4;5", data(1000)), "200 million"),
    ] {
        let figure = lab(&scene);
        assert!(messages(&figure).contains(words), "{}", messages(&figure));
        assert_eq!(messages(&lab(&figure.link())), "");
    }
    let mut figure = lab(&format!("{}&model=a*e^(b*x)&steps=10000&show=pins", data(1000)));
    assert_eq!(messages(&figure), "");
    for rate in ["1", "2", "3", "4", "5"] {
        figure.act("rate", rate);
        figure.act("pin", "");
    }
    assert!(descent::setup(&figure).pins.len() < 5);
    assert_eq!(messages(&lab(&figure.link())), "");
}
