//! Batches and noise, as a figure runs and shows them.

use figure::{Figure, Role, link};
use topics::descent::{self, panels::race};

const DATA: &str = "data=0,1;1,2.5;2,5.5;3,6;4,9.5";

fn open(scene: &str) -> Figure {
    let figure = Figure::open(topics::ALL, &link::read(scene), Role::Inline);
    assert_eq!(figure.refusals, [], "{scene}");
    while figure.work() {}
    figure
}

fn reading(figure: &Figure, name: &str) -> f64 {
    let page: String = figure.markups().into_iter().map(|part| part.1).collect();
    let after =
        &page[page.find(&format!("<dt>{name}")).unwrap_or_else(|| panic!("{name} in {page}"))..];
    after.split("</dd>").next().unwrap().rsplit('>').next().unwrap().parse().unwrap()
}

#[test]
fn the_cloud_spreads_as_its_law_says_under_any_schedule() {
    for scene in [
        "f=w^2&start=1&rate=0.1",
        "f=w^2&start=1&rate=0.4&schedule=sqrt",
        "f=x^2+xy+3y^2&start=1,1&rate=0.2&schedule=α/(1+0.02t)",
        "f=w^2&start=1&rate=0.3&steps=1003&step=700",
    ] {
        let of = |seed| open(&format!("steps=60&{scene}&noise=1&show=cloud&seed={seed}"));
        let seen = (0..10).map(|seed| reading(&of(seed), "Variance of")).sum::<f64>() / 10.0;
        // The variance of 2,000 draws is itself uncertain by 3%.
        assert!((seen / reading(&of(0), "The law predicts") - 1.0).abs() < 0.1, "{scene}: {seen}");
    }
    assert_eq!(
        reading(&open("f=w^2&start=1&rate=0.1&steps=200&noise=1&show=cloud"), "The law predicts"),
        0.0278
    );
}

#[test]
fn no_law_is_drawn_where_it_does_not_hold() {
    for scene in [
        "f=w^4",
        "f=w^2&optimizer=momentum",
        "f=w^2&schedule=exact",
        "f=x^2-y^2",
        &format!("{DATA}&batch=2"),
    ] {
        let figure = open(&format!("{scene}&noise=1&show=cloud"));
        assert!(figure.markups().iter().all(|part| !part.1.contains("The law")), "{scene}");
    }
}

#[test]
fn the_typical_error_is_that_of_every_batch_there_is() {
    let figure = open(&format!("{DATA}&start=1,0&batch=2&show=fan"));
    let (loss, at) = (descent::objective(&figure), [1.0, 0.0]);
    let pairs = (0..5).flat_map(|first| (0..first).map(move |second| [first, second]));
    let squares: f64 = pairs
        .map(|rows| (loss.gradient_over(&at, &rows) - loss.gradient(&at)).norm().powi(2))
        .sum();
    assert!((reading(&figure, "Typical error") / (squares / 10.0).sqrt() - 1.0).abs() < 2e-3);
}

#[test]
fn each_run_of_a_race_has_its_own_batch_and_order() {
    let alone =
        |rest: &str| descent::whole_run(&open(&format!("{DATA}&start=0,0&rate=0.05&{rest}")));
    let figure = open(&format!(
        "{DATA}&start=0,0&rate=0.05&batch=2&pins=0.05:batch(1):order(fixed);0.05:batch(all);0.05&count=rows"
    ));
    let runs = Vec::from_iter(race::entrants(&figure).into_iter().map(|it| it.run));
    assert_eq!(runs, ["batch=2", "batch=1&order=fixed", "batch=all", "batch=2"].map(alone));
    // In order, the first step sees only the row (0, 1).
    assert_eq!(runs[1].iterates[1][..], [0.0, 0.05]);
    let paces = descent::panels::loss::paces(&figure);
    assert!(
        paces
            .iter()
            .zip([1.0, 0.6, 3.0, 1.0])
            .all(|(pace, expected)| (pace - expected).abs() < 1e-12),
        "{paces:?}"
    );
}

#[test]
fn under_the_sum_a_step_follows_the_sum_over_its_own_rows() {
    let figure = open("data=1,3;2,5;3,6&start=0,0&rate=0.01&total=sum&batch=2&order=fixed");
    // The slope of (wx + b − y)² is 2(wx + b − y)(x, 1), and the second batch has one row.
    let miss = 3.0 * 0.26 + 0.16 - 6.0;
    let expected = [0.26, 0.16, 0.26 - 0.06 * miss, 0.16 - 0.02 * miss];
    let run = descent::whole_run(&figure);
    for (found, expected) in run.iterates[1..3].iter().flat_map(|at| at.to_vec()).zip(expected) {
        assert!((found - expected).abs() < 1e-12, "{found} for {expected}");
    }
}
