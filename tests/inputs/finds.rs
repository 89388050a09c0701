//! Inputs that once went wrong.

use super::{check, lab, open_file};
use downhill::practice::kinds::{KINDS, Kind};
use downhill::practice::question::Input;
use figure::Figure;
use figure::Role;
use figure::link;
use std::collections::HashSet;
use topics::descent;
use topics::export;
use topics::lecture::Slide;

#[test]
fn an_angle_just_below_zero_is_zero() {
    let scene = lab("angle=-1e-20&turn=-1e-20,30").scene;
    assert_eq!((scene.written("angle"), &scene.written("turn").unwrap()[..2]), (None, "0,"));
}

#[test]
fn spaces_round_a_formula_or_a_name_stay_out_of_the_link() {
    check(&mut Figure::open(topics::ALL, &[("f".into(), " x^2 ".into())], Role::Lab));
    assert_eq!(lab("data=1,3;2,5&names=a | b |").scene.written("names").unwrap(), "a|b");
}

#[test]
fn a_list_of_names_may_run_over_lines() {
    let figure =
        Figure::open(topics::ALL, &[("show".into(), "pins,\n\tchord".into())], Role::Inline);
    assert_eq!(
        (&figure.refusals[..], figure.written("show").unwrap()),
        (&[][..], "pins,chord".into())
    );
}

#[test]
fn a_key_is_locked_once_however_often_it_is_named() {
    assert_eq!(
        lab(&format!("lock={}start", "rate,".repeat(20_000))).written("lock").unwrap(),
        "rate,start"
    );
}

#[test]
fn the_axes_of_a_new_formula_are_not_tried_on_the_old_one() {
    assert_eq!(lab("f=theta*y&variables=theta,y&unseen=1,2").refusals, []);
    assert_eq!(descent::objective(&lab("variables=x&seed=2")).variables(), ["w"]);
}

#[test]
fn a_constant_goes_by_any_spelling() {
    let figure = lab("f=f(x)=theta_1 x&constants=θ1:4");
    assert_eq!((&figure.refusals[..], descent::objective(&figure).value(&[2.0])), (&[][..], 8.0));
}

#[test]
fn a_key_is_escaped_as_a_value_is() {
    let settings = [("a&b=c".to_string(), "d".to_string())];
    assert_eq!(link::read(&link::write(&settings)), settings);
}

#[test]
fn a_title_that_is_cut_does_not_end_in_a_space() {
    let title = "a".repeat(119);
    assert_eq!(Slide::new(&format!("{title} b"), None).title, title);
}

#[test]
fn a_scene_file_needs_no_version_and_a_table_may_begin_like_one() {
    let mut figure = lab("");
    open_file(&mut figure, "\nf=x^4&start=1\n");
    assert_eq!(descent::objective(&figure).text(), "x^4");
    open_file(&mut figure, "v=speed,t\n1,2\n3,5\n");
    assert_eq!(figure.scene.written("data").unwrap(), "1,2;3,5");
}

#[test]
fn a_scene_file_takes_the_place_of_a_table_that_is_still_being_read() {
    let mut figure = lab("");
    topics::tables::files::open_text(&mut figure, "x,y\n1,2\n3,5".into());
    open_file(&mut figure, "v=1&f=x^4");
    assert_eq!(descent::objective(&figure).text(), "x^4");
}

#[test]
fn points_are_taken_only_if_their_link_will_open() {
    let mut figure = lab("data=0,0;1,1;2,0&model=logistic");
    open_file(&mut figure, "x,class\n0,a\n1e-320,b\n1e-320,b\n");
    check(&mut figure);
    let mut figure = lab("data=1,3;2,5&model=a*e^(b*x)");
    figure.act("data", "-1e308,1e200;0,-1e308;2,1e9");
    check(&mut figure);
}

#[test]
fn a_figure_with_no_run_has_no_script() {
    assert!(export::script(&lab("f=x^2 + tanh(ln(0))")).unwrap_err().contains("no run"));
}

/// A homework draws until it has a question that is new.
#[test]
fn every_kind_has_more_questions_than_a_homework_can_ask() {
    for kind in KINDS {
        let questions: HashSet<String> =
            (0..200).map(|seed| kind.pose(seed).question.given).collect();
        assert!(questions.len() > downhill::practice::homework::MOST_QUESTIONS, "{}", kind.name);
    }
}

#[test]
fn the_chord_question_offers_no_search() {
    let offers = |scene: &str| {
        let parts = Figure::open(topics::ALL, &link::read(scene), Role::Inline).markups();
        parts.iter().any(|part| part.1.contains("Find a violating chord"))
    };
    let question = Kind::named("violation").unwrap().pose(1).question;
    let Input::Moved(handle) = &question.parts[0].input else { panic!("it is dragged") };
    assert!(!offers(&handle.scene) && offers("f=w^3&show=chord"));
}
