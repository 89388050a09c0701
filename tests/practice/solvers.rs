//! Answers that a kind gets from a closed form, against the solvers run on the question's scene.

use analysis::constrained::Feasible;
use downhill::practice::kinds::Kind;
use downhill::practice::question::Question;
use figure::{Figure, Role, link};
use models::svm::kernel::{self, Examples, Kernel, Model};
use topics::descent;

fn questions(kind: &str) -> impl Iterator<Item = Question> {
    (0..60).map(move |seed| Kind::named(kind).unwrap().pose(seed).question)
}

/// Every number in a text.
fn numbers(text: &str) -> Vec<f64> {
    let text = text.replace('−', "-");
    let words = text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
    words.filter_map(|word| word.parse().ok()).collect()
}

fn setting(question: &Question, key: &str) -> String {
    link::value(&link::read(&question.scene), key).unwrap().into()
}

#[track_caller]
fn assert_answer(question: &Question, part: usize, truth: f64) {
    let answer: f64 = question.parts[part].answer.parse().unwrap();
    assert!((answer - truth).abs() < 1e-6, "{}: {answer} is not {truth}", question.given);
}

/// The lowest feasible point's coordinates, and its multiplier.
fn lowest(question: &Question) -> [f64; 3] {
    let scene = Figure::open(topics::ALL, &link::read(&question.scene), Role::Inline).scene;
    let objective = descent::objective(&scene);
    let feasible = Feasible::read(&setting(question, "constraints"), objective).unwrap();
    let lowest = feasible.lowest(objective, descent::window(&scene)).ok().unwrap();
    [lowest.at.x, lowest.at.y, lowest.multipliers().unwrap()[0]]
}

fn fitted(question: &Question, kernel: Kernel, c: Option<f64>) -> Model {
    let rows = numbers(&setting(question, "points"));
    let values: Vec<f64> = rows.chunks(3).flat_map(|row| [row[0], row[1]]).collect();
    let is_positive: Vec<bool> = rows.chunks(3).map(|row| row[2] > 0.0).collect();
    let examples = Examples::new(&values, 2, &is_positive).unwrap();
    kernel::fit(&examples, kernel, c).unwrap().model().unwrap().clone()
}

#[test]
fn the_multipliers_are_those_of_the_lowest_feasible_point() {
    for question in questions("multiplier") {
        let [x, _, a] = lowest(&question);
        assert_answer(&question, 0, x);
        assert_answer(&question, 1, a);
    }
    for question in questions("dual-function") {
        assert_answer(&question, 2, lowest(&question)[2]);
    }
}

#[test]
fn no_condition_fails_only_for_the_minimum_and_its_multiplier() {
    for question in questions("kkt") {
        let offered = numbers(question.given.split("offers").nth(1).unwrap());
        let is_minimum = lowest(&question).iter().zip(offered).all(|(a, b)| (a - b).abs() < 1e-6);
        assert_eq!(question.parts[2].answer == "None of them", is_minimum, "{}", question.given);
    }
}

#[test]
fn the_duals_are_those_of_the_fitted_classifier() {
    for question in questions("dual-pair") {
        let hard = fitted(&question, Kernel::Linear, None);
        assert_answer(&question, 0, hard.multipliers[0]);
        assert_answer(&question, 1, hard.dual);
        let soft = fitted(&question, Kernel::Linear, Some(numbers(&question.parts[2].ask)[0]));
        assert_answer(&question, 2, soft.margins.iter().map(|it| (1.0 - it).max(0.0)).sum());
    }
    for question in questions("kernel-score") {
        let model =
            fitted(&question, Kernel::Polynomial { degree: 2, gamma: 1.0, offset: 1.0 }, None);
        assert_answer(&question, 0, model.multipliers[2]);
        assert_answer(&question, 1, model.b);
        assert_answer(
            &question,
            2,
            model.score(&numbers(question.given.split("new point").nth(1).unwrap())),
        );
    }
}

#[test]
fn the_networks_slopes_counts_and_edges_are_the_figures() {
    let open =
        |question: &Question| Figure::open(topics::ALL, &link::read(&question.scene), Role::Inline);
    for question in questions("backprop") {
        let figure = open(&question);
        let gradient = descent::objective(&figure).gradient(&descent::setup(&figure).start);
        assert_answer(&question, 1, gradient[1]);
        assert_answer(&question, 2, gradient[0]);
    }
    for question in questions("weights") {
        let network = topics::network::fit(&open(&question)).model.network.clone();
        assert_answer(&question, 0, network.layer(0)[1].end as f64);
        assert_answer(&question, 1, network.weight_count() as f64);
    }
    for question in questions("edge") {
        assert_answer(&question, 0, 2.0 / descent::setup(&open(&question)).rate.get());
    }
}
