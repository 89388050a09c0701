//! Figures of the dual and of kernels, against formulas that are worked out here.

use crate::figure::support::look;
use data::generate::{self, Labelled};
use figure::paint::{Mark, Tone};
use figure::{Figure, Picture, Role, link};
use math::geometry::{Xy, xy};
use topics::descent::facts::Facts;
use topics::export;
use topics::kernels::column;

type Kernel = &'static dyn Fn(Xy, Xy) -> f64;

const SIZE: Xy = xy(600.0, 400.0);
const XOR: &str = "points=1,1,1;-1,-1,1;1,-1,-1;-1,1,-1";
const FIVE: &str = "points=2,4,1;4.5,1.5,1;4,4,1;1,1,-1;0,2,-1";

pub fn sample((points, labels): Labelled) -> String {
    let rows = points.iter().zip(labels).map(|(at, label)| format!("{},{},{label}", at.x, at.y));
    format!("points={}", rows.collect::<Vec<_>>().join(";"))
}

fn open(scene: &str) -> Figure {
    let figure = Figure::open(topics::ALL, &link::read(scene), Role::Lab);
    assert_eq!(figure.refusals, []);
    figure
}

fn finished(scene: &str) -> Figure {
    let figure = open(scene);
    while figure.work() {}
    figure
}

fn markup(figure: &Figure, name: &str) -> String {
    figure.markups().into_iter().find(|part| part.0 == name).unwrap().1
}

fn picture(figure: &Figure, name: &str) -> Picture {
    let (_, plot) = figure.plots().into_iter().find(|plot| plot.0 == name).unwrap();
    figure.picture(name, plot, SIZE)
}

fn fact(figure: &Figure, name: &str) -> f64 {
    figure.offers::<Facts>().iter().find_map(|facts| facts.0(figure, name, &[])).unwrap()
}

/// A row of the figure's CSV.
pub struct Row {
    at: Xy,
    label: f64,
    pub multiplier: Option<f64>,
    pub margin: f64,
}

pub fn rows(figure: &Figure) -> Vec<Row> {
    let row = |line: &str| {
        let cells: Vec<Option<f64>> = line.split(',').map(|cell| cell.parse().ok()).collect();
        let [x, y, label, margin] = [1, 2, 3, 6].map(|column| cells[column].unwrap());
        Row { at: xy(x, y), label, multiplier: cells[5], margin }
    };
    export::csv_file(figure).unwrap().1.lines().skip(1).map(row).collect()
}

/// ΣaᵢyᵢK(xᵢ, x), without b.
fn pull(rows: &[Row], kernel: Kernel, at: Xy) -> f64 {
    rows.iter().map(|row| row.multiplier.unwrap_or(0.0) * row.label * kernel(row.at, at)).sum()
}

#[test]
fn the_table_is_optimal_and_the_drawn_boundary_is_where_its_score_is_zero() {
    let kernels: [(&str, Kernel); 4] = [
        ("kernel=rbf&gamma=0.8", &|x, z| (-0.8 * (x - z).dot(x - z)).exp()),
        ("kernel=polynomial&degree=3&gamma=0.5&offset=2", &|x, z| (0.5 * x.dot(z) + 2.0).powi(3)),
        ("kernel=lifted", &|x, z| x.dot(z) + x.dot(x) * z.dot(z)),
        ("kernel=linear", &|x, z| x.dot(z)),
    ];
    for (keys, kernel) in kernels {
        let figure =
            finished(&format!("{}&{keys}&c=2&test=0.25", sample(generate::moons(80, 1.0, 1))));
        let rows = rows(&figure);
        let b = rows[0].label * rows[0].margin - pull(&rows, kernel, rows[0].at);
        let score = |at| pull(&rows, kernel, at) + b;
        for row in &rows {
            assert!((row.label * score(row.at) - row.margin).abs() < 1e-7, "{keys}");
            let Some(a) = row.multiplier else { continue };
            assert!(
                (a == 0.0 || row.margin < 1.0 + 1e-5) && (a == 2.0 || row.margin > 1.0 - 1e-5),
                "{keys}"
            );
        }
        let Picture { view, marks, .. } = picture(&figure, "plane");
        let boundary = marks.iter().filter_map(|mark| match mark {
            Mark::Line { points, ink, .. } if ink.tone == Tone::Ink => Some(points),
            _ => None,
        });
        let pixels: Vec<Xy> = boundary.flatten().copied().collect();
        assert!(pixels.len() > 1, "{keys}");
        for pixel in pixels {
            let around = [0.0, 90.0, 180.0, 270.0]
                .map(|it| score(view.to_point(pixel + Xy::at_degrees(it) * 0.5)));
            assert!(
                around.iter().any(|&it| it > 0.0) && around.iter().any(|&it| it < 0.0),
                "{keys} at {pixel:?}"
            );
        }
        let wrong = |is_held_out| {
            rows.iter()
                .filter(|it| it.margin < 0.0 && it.multiplier.is_none() == is_held_out)
                .count()
        };
        let tally =
            format!("{} of 60 in training, and {} of 20 held out", wrong(false), wrong(true));
        assert!(keys == "kernel=linear" || markup(&figure, "outcome").contains(&tally), "{keys}");
    }
}

#[test]
fn each_class_s_side_is_shaded_in_its_own_colour() {
    let Picture { view, shade, .. } =
        picture(&finished(&format!("{XOR}&kernel=polynomial&frame=-2,2,-2,2")), "plane");
    let shade = shade.unwrap();
    let code = |at: Xy| {
        let (pixel, rows) = (view.to_pixel(at), shade.codes.len() / shade.columns);
        shade.codes[(pixel.y / SIZE.y * rows as f64) as usize * shade.columns
            + (pixel.x / SIZE.x * shade.columns as f64) as usize]
    };
    let middle = code(xy(0.0, 0.0));
    assert!(code(xy(1.0, 1.0)) > middle && code(xy(-1.0, -1.0)) > middle);
    assert!(code(xy(1.0, -1.0)) < middle && code(xy(-1.0, 1.0)) < middle);
}

#[test]
fn a_settled_scene_shows_what_its_link_does() {
    // Twins make the multipliers ambiguous, so a warm start would end elsewhere.
    let mut figure = finished(&format!(
        "{};0,0,1;0.5,0,1&kernel=rbf&gamma=1&c=3",
        sample(generate::moons(40, 1.0, 2))
    ));
    let drag = picture(&figure, "plane").handles[41].drag;
    figure.begin_on_plot();
    for x in [0.9, 0.6, 0.3, 0.0] {
        (drag.move_to)(&mut figure, drag.index, xy(x, 0.0));
        look(&mut figure, SIZE);
    }
    figure.settle();
    assert_eq!(export::csv_file(&figure), export::csv_file(&open(&figure.link())));
}

#[test]
fn dragged_multipliers_stay_feasible_and_trap_the_optimum() {
    for c in [0.08, 1.0] {
        let optimum = fact(&open(&format!("{FIVE}&c={c}")), "objective");
        let mut figure = open(&format!("{FIVE}&c={c}&show=by-hand"));
        for (index, to) in
            [(0, 0.05), (3, 5.0), (1, 0.3), (2, 9.0), (4, -1.0), (3, 0.01), (0, 0.0), (4, 0.07)]
        {
            let drag = picture(&figure, "bars").handles[index].drag;
            (drag.move_to)(&mut figure, index, xy(0.0, to));
            let rows = rows(&figure);
            let multipliers = || rows.iter().map(|row| row.multiplier.unwrap());
            assert!(multipliers().all(|a| (0.0..=c).contains(&a)));
            assert!(pull(&rows, &|_, _| 1.0, xy(0.0, 0.0)).abs() < 1e-10);
            let w = Xy::of(&[xy(1.0, 0.0), xy(0.0, 1.0)].map(|axis| pull(&rows, &Xy::dot, axis)));
            let dual = multipliers().sum::<f64>() - w.dot(w) / 2.0;
            let primal = w.dot(w) / 2.0
                + c * rows.iter().map(|row| (1.0 - row.margin).max(0.0)).sum::<f64>();
            assert!(
                (fact(&figure, "dual-value") - dual).abs() < 1e-9
                    && (fact(&figure, "primal-value") - primal).abs() < 1e-9
            );
            assert!(dual <= optimum && optimum <= primal);
        }
        figure.act("best-multipliers", "");
        assert!(markup(&figure, "outcome").contains("The gap has closed"));
    }
}

#[test]
fn smo_moves_two_multipliers_and_climbs_to_the_exact_optimum() {
    let mut figure = open(&format!("{FIVE}&c=0.2&show=smo"));
    for _ in 0..fact(&figure, "smo-steps") as usize {
        let (before, dual) = (rows(&figure), fact(&figure, "dual-value"));
        figure.act("next-pair", "");
        assert_eq!(
            rows(&figure)
                .iter()
                .zip(&before)
                .filter(|(new, old)| new.multiplier != old.multiplier)
                .count(),
            2
        );
        assert!(fact(&figure, "dual-value") > dual);
    }
    assert!(
        (fact(&figure, "dual-value") - fact(&open(&format!("{FIVE}&c=0.2")), "objective")).abs()
            < 1e-6
    );
}

#[test]
fn what_cannot_be_fitted_gets_its_reason() {
    let many = sample(generate::rings(20_001, 1.0, 1));
    let overlapping = sample(generate::rings(80, 2.0, 1));
    for (scene, words) in [
        (format!("{XOR}&kernel=polynomial&degree=1"), "Not separable"),
        (format!("{XOR}&kernel=polynomial&degree=1&c=1"), "No boundary"),
        (format!("{XOR};1,1,-1&kernel=rbf"), "in the same place"),
        (format!("{XOR}&kernel=polynomial&degree=10&gamma=1e30"), "overflows"),
        (format!("{overlapping}&kernel=rbf&gamma=1e-6"), "could not finish"),
        ("points=1,1,1&kernel=rbf".into(), "two classes"),
        (format!("{many}&kernel=rbf&c=1"), "at most 20,000 rows, and there are 20001"),
    ] {
        assert!(markup(&finished(&scene), "outcome").contains(words), "{words}");
    }
}

#[test]
fn a_long_solve_says_so_and_goes_in_slices() {
    let figure =
        open(&format!("{}&kernel=rbf&gamma=2&c=10", sample(generate::rings(3000, 2.0, 1))));
    assert!(markup(&figure, "outcome").contains("Solving"));
    assert!(std::iter::repeat_with(|| figure.work()).take_while(|&is_busy| is_busy).count() > 5);
    assert!(markup(&figure, "outcome").contains("Solved"));
}

#[test]
fn a_line_s_instruments_stand_aside_and_come_back() {
    let mut figure = open(&format!("{FIVE}&c=1&show=line,hulls,margins,weights,angle,scale,slack"));
    let names = |figure: &Figure| Vec::from_iter(figure.shown().iter().map(|it| it.name));
    let before = names(&figure);
    figure.act("kernel", "rbf");
    for name in ["line", "hulls", "margins", "weights", "angle", "scale", "best", "finding"] {
        assert!(before.contains(&name) && !names(&figure).contains(&name), "{name}");
    }
    figure.act("kernel", "linear");
    assert_eq!(names(&figure), before);
    assert!(!figure.link().contains("gamma"));
}

#[test]
fn gamma_suits_the_units_unless_it_is_given() {
    let mut figure = open("points=0,0,1;200,0,-1;0,200,-1;200,200,1&kernel=gaussian");
    assert_eq!(figure.written("gamma").unwrap().parse(), Ok(1.0 / 20_000.0));
    figure.act("scale", "standardised");
    assert_eq!(figure.written("gamma").unwrap(), "0.5");
    figure.act("gamma", "3");
    figure.act("c", "2");
    assert_eq!(open(&figure.link()).written("gamma").unwrap(), "3");
}

#[test]
fn a_column_of_the_plane_counts_what_the_figure_does_at_each_price() {
    let scene = format!("{}&kernel=rbf&gamma=1&test=0.5", sample(generate::moons(80, 1.2, 4)));
    let figure = open(&scene);
    let rows = topics::svm::classification(&figure).unwrap();
    // As a worker gets it.
    let mut labour = column::errand(&[(*rows.training).clone(), rows.test.clone()], 1.0).begin();
    let answer = (0..).find_map(|_| labour(10_000)).unwrap();
    for (mistakes, c) in answer.chunks(2).step_by(4).zip(["0.01", "0.1", "1", "10", "100", "1000"])
    {
        let figure = open(&format!("{scene}&c={c}"));
        assert_eq!(mistakes, ["wrong", "wrong-held-out"].map(|name| fact(&figure, name)), "{c}");
    }
}

#[test]
fn a_prediction_keeps_the_fit_back() {
    let shown = |c| {
        let keys = "kernel=rbf&show=staircase,bumps,errors,smo,gram&predict=yes";
        let mut figure = finished(&format!("{FIVE}&{keys}&c={c}"));
        figure.set_unfolded("list", true);
        (figure.markups(), picture(&figure, "plane").marks)
    };
    assert!(shown("0.01") == shown("100"));
}

#[test]
fn no_boundary_is_drawn_through_the_rounding_between_narrow_bumps() {
    let points = [xy(-2.0, 1.0), xy(-1.3, 0.7), xy(1.3, -1.3), xy(2.0, -0.8)];
    let rows =
        points.iter().zip([1, 1, -1, -1]).map(|(at, label)| format!("{},{},{label}", at.x, at.y));
    let figure = finished(&format!(
        "points={}&kernel=rbf&gamma=50&frame=-4,4,-3,3",
        Vec::from_iter(rows).join(";")
    ));
    let (name, plot) = figure.plots()[0];
    let picture = figure.picture(name, plot, SIZE);
    for mark in &picture.marks {
        let Mark::Line { points: pixels, ink, .. } = mark else { continue };
        // Past a distance of 0.85, each bump is under 10⁻¹⁵.
        let is_near = |&pixel: &Xy| {
            points.iter().any(|&at| (picture.view.to_point(pixel) - at).length() < 0.85)
        };
        assert!(ink.tone != Tone::Ink || pixels.iter().all(is_near), "{pixels:?}");
    }
}

#[test]
fn penguins_stay_in_the_classifier_and_their_units_are_pointed_out() {
    let mut figure = open(XOR);
    figure.act("sample", "0");
    figure.apply(&link::read("kernel=rbf&c=1"));
    let said = |figure: &Figure| {
        while figure.work() {}
        figure.markups().into_iter().find(|part| part.0 == "outcome").unwrap().1
    };
    assert!(said(&figure).contains("Try Standardised"), "{}", said(&figure));
    figure.act("scale", "standardised");
    assert!(said(&figure).contains("Solved") && !said(&figure).contains("Try"));
}

fn words_of(figure: &Figure) -> String {
    figure.markups().into_iter().map(|part| part.1).collect()
}

#[test]
fn the_gram_matrix_prints_small_entries_beside_large_ones() {
    let figure = open("points=5,3,1;0,0,-1;1,0,-1&kernel=polynomial&gamma=1&show=gram");
    let picture = figure.picture(
        "gram",
        &figure.instrument("gram").unwrap().plot.unwrap(),
        math::geometry::xy(300.0, 300.0),
    );
    let entries = picture.backdrop.marks.iter().filter_map(|mark| match mark {
        figure::paint::Mark::Text { text, .. } => text.parse::<u32>().ok(),
        _ => None,
    });
    assert_eq!(Vec::from_iter(entries), [1225, 1, 36, 1, 1, 1, 36, 1, 4]);
}

#[test]
fn no_primal_value_is_claimed_that_rounding_made() {
    // On two points the rescaled w is the best one: 2/(K₁₁ − 2K₁₂ + K₂₂) = 2/(9¹⁰ − 1).
    let figure = open(
        "points=0,0,-1;2,2,1&kernel=polynomial&degree=10&gamma=1&show=by-hand&multipliers=0.25,0.25",
    );
    assert!(words_of(&figure).contains("5.736 × 10⁻¹⁰"));
    for way in ["by-hand&multipliers=1.3,1.3,1.3,1.3", "smo"] {
        let figure = open(&format!("points=2.7,1.5,1;0.3,2.3,1;2.7,2.3,-1;0.3,1.5,-1&show={way}"));
        assert!(words_of(&figure).contains("Not separable"), "{way}");
    }
}

#[test]
fn smo_numbers_its_points_as_the_table_does_while_some_are_held_out() {
    let figure = open(
        "points=4,4,1;2,4,1;4.5,1.5,1;0,-0.5,-1;1,1,-1;2.5,-0.5,-1;3,3,1;0,0,-1&c=0.2&show=smo&moves=1&test=0.25&seed=3",
    );
    let (table, words) = (export::csv_file(&figure).unwrap().1, words_of(&figure));
    let moved =
        table.lines().skip(1).filter(|row| !["", "0"].contains(&row.split(',').nth(5).unwrap()));
    let numbers = Vec::from_iter(moved.map(|row| row.split(',').next().unwrap()));
    assert!(
        numbers.len() == 2 && numbers.iter().all(|it| words.contains(&format!(" {it} from 0 to")))
    );
}
