//! While a class predicts, nothing on show may depend on what the run does.

use figure::paint::Mark;
use figure::{Figure, Role, link};
use math::geometry::xy;
use topics::lecture::Lecture;
use topics::lecture::presenter::presented;

const CAPTIONED: &str = include_str!("../stored/lecture-1-captioned.downhill");

/// With the instruments that have a switch.
fn everything(scene: &str) -> Figure {
    let mut figure = Figure::open(topics::ALL, &link::read(scene), Role::Inline);
    figure.show = figure.instruments().into_iter().filter(|it| it.switch.is_some()).collect();
    // The dual takes the place of a line's instruments, and has a test of its own.
    figure.show.retain(|it| !["by-hand", "smo", "staircase"].contains(&it.name));
    figure
}

/// All but the controls that hold the rate itself.
fn appearance(figure: &Figure) -> (Vec<(&'static str, String)>, Vec<Vec<Mark>>) {
    let mut parts = figure.markups();
    parts.retain(|part| part.0 != "rate");
    let marks = |(name, plot)| figure.picture(name, plot, xy(300.0, 200.0)).marks;
    (parts, figure.plots().into_iter().map(marks).collect())
}

#[test]
fn a_rate_that_converges_looks_like_one_that_diverges() {
    for problem in [
        "f=(w-3)^2&start=0&window=-3,9",
        "f=x^2+3y^2&start=1,1&window=-2,2,-2,2",
        "f=x^2+3y^2&start=1,1&window=-2,2,-2,2&step=3",
        "data=1,3;2,5&start=0,0&window=-1,4,-1,3&frame=0,3,0,8&batch=1&step=2",
        "points=0,0,-1;2,2,1;3,1,1&c=1&line=1,0,0",
        "rows=xor(8)&layers=3",
        "rows=moons(8)&layers=none&task=signs",
        "rows=1,2,3,0;3,2,1,1;0,1,1,1&layers=2",
    ] {
        let at =
            |rate, predict| everything(&format!("{problem}&top=5&rate={rate}&predict={predict}"));
        let [slow, fast] = [0.1, 3.0].map(|rate| appearance(&at(rate, "yes")));
        assert_eq!(slow.0, fast.0, "{problem}");
        assert!(slow.1 == fast.1, "{problem}");
        assert!(appearance(&at(0.1, "no")) != appearance(&at(3.0, "no")), "{problem}");
    }
}

#[test]
fn a_stored_lecture_with_words_and_a_prediction_opens_whole() {
    let lecture = Lecture::open(&link::read(CAPTIONED)).lecture;
    assert_eq!(lecture.write(None), CAPTIONED);
    let mut figure =
        Figure::open(topics::ALL, &link::read(&format!("{CAPTIONED}&slide=1")), Role::Lab);
    assert_eq!(figure.refusals, []);
    for (verb, slide, words) in [
        ("backward", 0, "One line <br> and another"),
        ("onward", 1, "What happens?"),
        ("onward", 1, "It diverges."),
        ("onward", 1, "It diverges."),
        ("backward", 1, "What happens?"),
        ("backward", 0, "<mi class=\"accent\">α</mi>"),
    ] {
        figure.act(verb, "");
        assert_eq!(presented(&figure).map(|it| it.1), Some(slide));
        assert!(figure.markups().iter().any(|part| part.1.contains(words)), "{words}");
    }
}

#[test]
fn a_classifier_does_not_name_its_best_line() {
    let named = |predict| {
        let scene =
            format!("points=0,0,-1;2,2,1;3,1,1&line=1,0,0&window=-2,2,-2,2&predict={predict}");
        let mut figure = everything(&scene);
        // Descent takes the place of the reader's line, which these instruments need.
        figure.show.retain(|it| it.name != "subgradient");
        let labels = appearance(&figure).1.into_iter().flatten();
        let names_best = |text: &str| text.contains("optimum") || text.contains("best");
        labels.filter(|mark| matches!(mark, Mark::Text { text, .. } if names_best(text))).count()
    };
    assert!(named("no") >= 2);
    assert_eq!(named("yes"), 0);
}
