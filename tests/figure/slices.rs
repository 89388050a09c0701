//! A long run is made a slice at a time, and nothing false is said of it meanwhile.

use figure::{Figure, Role, link};
use optim::Run;
use topics::{descent, export};

const VALLEY: &str = "f=(1-x)^2 + 100(y-x^2)^2 + sin(x)^2/1000&start=-1.2,1.8&steps=100000";

fn open(scene: &str) -> Figure {
    Figure::open(topics::ALL, &link::read(scene), Role::Lab)
}

fn text(figure: &Figure) -> String {
    figure.markups().into_iter().map(|part| part.1).collect()
}

fn at_once(figure: &Figure) -> Run {
    Run::of(descent::objective(figure), descent::setup(figure).start, &descent::method(figure))
}

#[test]
fn the_slices_add_up_to_the_run() {
    let figure = open(&format!("{VALLEY}&rate=0.0001"));
    let (first, whole) = (descent::run(&figure), at_once(&figure));
    assert!((2..100_000).contains(&first.values.len()));
    assert!(whole.iterates.starts_with(&first.iterates));
    assert!(text(&figure).contains("Working out the run"));
    while figure.work() {}
    assert_eq!(*descent::run(&figure), whole);
    assert_eq!(descent::verdict(&figure).outcome.kind(), "converges");
    assert!(!text(&figure).contains("Working out the run"));
}

#[test]
fn a_change_drops_the_run_in_progress() {
    let mut figure = open(&format!("{VALLEY}&rate=0.0001"));
    figure.work();
    figure.act("rate", "0.00005");
    assert_eq!(*descent::whole_run(&figure), at_once(&figure));
    figure.act("rate", "0.0001");
    figure.act("steps", "3");
    assert_eq!(*descent::run(&figure), at_once(&figure));
}

#[test]
fn an_export_has_every_step() {
    assert_eq!(export::csv(&open(&format!("{VALLEY}&rate=0.0001"))).lines().count(), 100_002);
}

#[test]
fn an_unfinished_run_is_not_said_to_have_broken_down() {
    let rows: String = (0..400).map(|x| format!("{},{};", f64::from(x) / 400.0, x % 7)).collect();
    let classes: String = (0..400).map(|x| format!("{x},{},{};", x % 7, x % 2 * 2 - 1)).collect();
    for scene in [
        format!("{VALLEY}&rate=0.0001&pins=0.00005"),
        format!("data={rows}&batch=32&rate=0.1&steps=100000"),
        format!("points={classes}&show=subgradient&rate=0.00001&steps=10000"),
    ] {
        let text = text(&open(&scene));
        assert!(text.contains("Working out the run"), "{}", &scene[..20]);
        for claim in ["overflow", "cannot be computed", "not yet", "has ended"] {
            assert!(!text.contains(claim), "{claim} in {}", &scene[..20]);
        }
    }
}

#[test]
fn a_step_beyond_what_has_been_made_stays_chosen() {
    let mut figure = open(&format!("{VALLEY}&rate=0.0001"));
    figure.act("scrub", "90000");
    assert!(descent::run(&figure).values.len() < 90_000);
    while figure.work() {}
    assert_eq!(descent::present_step(&figure), 90_000);
}

#[test]
fn the_test_loss_is_scored_to_the_end() {
    let rows: String = (0..50).map(|x| format!("{x},{};", x % 7)).collect();
    let figure = open(&format!("data={rows}&model=a*sin(b*x)&test=0.9&rate=0.000001&steps=30000"));
    let losses = || figure.offers::<descent::panels::loss::OtherLosses>()[0].0(&figure);
    assert_eq!(losses().values, [0.0; 0]);
    while figure.work() {}
    let test = topics::regression::regression(&figure).unwrap().test_loss.as_ref().unwrap();
    let expected: Vec<f64> = at_once(&figure).iterates.iter().map(|at| test.value(at)).collect();
    assert_eq!(losses().values, expected);
}
