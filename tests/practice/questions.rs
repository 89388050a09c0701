use analysis::landscape::convexity::violating_chord;
use downhill::practice::kinds::{KINDS, Kind, Posed};
use downhill::practice::question::{Input, Mark, Standing};
use figure::Figure;
use figure::Role;
use figure::link;
use math::number::{exact, round_to};
use std::collections::HashSet;
use topics::descent;

fn posed(seeds: u32) -> impl Iterator<Item = Posed> {
    KINDS.iter().flat_map(move |kind| (0..seeds).map(|seed| kind.pose(seed)))
}

#[test]
fn each_question_accepts_its_answer_and_names_each_slip() {
    for Posed { id, question, .. } in posed(400) {
        for part in &question.parts {
            assert_eq!(part.check(&part.answer), Mark::Right, "{id}: {}", part.ask);
            for slip in &part.slips {
                assert!(!slip.reply.is_empty(), "{id}: {}", part.ask);
                assert_eq!(part.check(&slip.answer), Mark::Wrong(slip.reply.clone()), "{id}");
            }
            assert!(matches!(part.check(""), Mark::Unread(_)), "{id}");
            assert_ne!(part.check("12345"), Mark::Wrong(String::new()), "{id}: no hint");
        }
        assert!(question.parts.iter().any(|part| !part.slips.is_empty()));
    }
}

#[test]
fn answers_suit_pencil_and_paper() {
    for Posed { id, question, .. } in posed(400) {
        for part in question.parts.iter().filter(|part| matches!(part.input, Input::Number)) {
            let answer: f64 = part.answer.parse().unwrap();
            let is_whole = |times: f64| (answer * times - (answer * times).round()).abs() < 1e-6;
            assert!(answer.abs() < 200.0 && (is_whole(1000.0) || is_whole(6.0)), "{id}: {answer}");
            assert_eq!(part.check(&exact(round_to(answer, 3))), Mark::Right, "{id}");
        }
    }
}

#[test]
fn the_text_is_well_formed_and_the_working_reaches_each_answer() {
    for Posed { id, question, .. } in posed(100) {
        let working = question.solution.join(" ").replace('−', "-");
        let asks = question.parts.iter().map(|part| &part.ask);
        for text in asks.chain(&question.solution).chain([&question.given]) {
            assert!(text.matches('$').count() % 2 == 0, "{id}: {text}");
            for flaw in ["undefined", "∞", "0000", "9999", "+ −", "− −", "× −", "{"] {
                assert!(!text.contains(flaw), "{id}: {text}");
            }
        }
        for part in question.parts.iter().filter(|part| matches!(part.input, Input::Number)) {
            let rounded = exact(round_to(part.answer.parse().unwrap(), 3));
            assert!(
                working.contains(&part.answer) || working.contains(&rounded),
                "{id}: {working}"
            );
        }
    }
}

#[test]
fn every_figure_opens_and_none_starts_on_the_answer() {
    for Posed { id, question, .. } in posed(40) {
        let opens = |scene: &str| {
            assert_eq!(
                Figure::open(topics::ALL, &link::read(scene), Role::Inline).refusals,
                [],
                "{id}"
            )
        };
        opens(&question.scene);
        for part in &question.parts {
            let Input::Moved(handle) = &part.input else { continue };
            opens(&handle.scene);
            let first =
                link::read(&handle.scene).into_iter().find(|it| it.0 == handle.key).unwrap();
            assert!(matches!(part.check(&first.1), Mark::Wrong(_)), "{id}");
        }
    }
}

#[test]
fn the_figures_own_search_does_not_answer_the_chord_question() {
    for seed in 0..200 {
        let question = Kind::named("violation").unwrap().pose(seed).question;
        let scene = Figure::open(topics::ALL, &link::read(&question.scene), Role::Inline).scene;
        let [a, b] = violating_chord(descent::objective(&scene), descent::window(&scene)).unwrap();
        assert!(matches!(question.parts[0].check(&format!("{},{}", a[0], b[0])), Mark::Wrong(_)));
    }
}

#[test]
fn each_kind_has_more_questions_than_a_homework_can_use() {
    for kind in KINDS {
        let givens: HashSet<String> = (0..400).map(|seed| kind.pose(seed).question.given).collect();
        assert!(givens.len() > downhill::practice::homework::MOST_QUESTIONS, "{}", kind.name);
    }
}

#[test]
fn what_cannot_be_read_costs_no_try() {
    let part = &Kind::named("step").unwrap().pose(1).question.parts[0];
    assert_eq!(part.standing(&["what?"]), Standing::Untried);
    assert_eq!(part.standing(&["what?", &part.answer]), Standing::RightFirstTime);
    assert_eq!(part.standing(&["1234", &part.answer]), Standing::Right);
    assert_eq!(part.standing(&["1234"]), Standing::Wrong);
}

#[test]
fn numbers_are_written_as_a_person_would() {
    let working = |seed| Kind::named("factor").unwrap().pose(seed).question.solution.join(" ");
    assert!(working(0).contains("$1 − αλ = 1 − 1.2 × 1 = −0.2$."), "{}", working(0));
    assert!(working(2).contains("$w_3 = −5 + (−0.8)^3 × (−2) = −3.976$."), "{}", working(2));
}
