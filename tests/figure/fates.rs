//! The fate map and the strip of fates: a colour names one ending, and the legend adds up.

use analysis::jit::{Job, PartialTile, Tile};
use figure::Role;
use figure::link;
use figure::paint::{Mark, Palette, Tone};
use figure::{Figure, Picture};
use math::geometry::{Point, Xy, xy};
use optim::{Method, Run};
use std::any::Any;
use topics::descent;
use topics::sweeps::{JobRunner, set_job_runner};

const HIMMELBLAU: &str = "f=(x^2+y-11)^2+(x+y^2-7)^2&window=-6,6,-5.5,5.5";
const RASTRIGIN: &str = "f=20+x^2+y^2-10cos(2pi x)-10cos(2pi y)&window=-3,3,-3,3&rate=0.002";
const CAMEL: &str = "f=(4-2.1x^2+x^4/3)x^2+x y+(4y^2-4)y^2&window=-2.1,2.1,-1.2,1.2";
const MINIMA: [&str; 4] = ["(−3.779, −3.283)", "(−2.805, 3.131)", "(3, 2)", "(3.584, −1.848)"];
/// Small, since every pixel is a run on the tape.
const SIZE: Xy = xy(60.0, 48.0);
const ROOMY: Xy = xy(300.0, 240.0);

/// Runs on the tape. Without an order for them, it hands over no tiles, and the map stays coarse.
struct Tape(Option<fn(&mut [Tile])>);

impl JobRunner for Tape {
    fn run(&self, job: &Job) -> Tile {
        PartialTile::blank(job, 0..job.count()).finish(job)
    }

    fn submit(&self, job: Job, on_tile: Box<dyn FnMut(Tile)>) -> Box<dyn Any> {
        if let Some(order) = self.0 {
            let tile =
                |first| PartialTile::blank(&job, first..job.count().min(first + 99)).finish(&job);
            let mut tiles: Vec<Tile> = (0..job.count()).step_by(99).map(tile).collect();
            order(&mut tiles);
            tiles.into_iter().for_each(on_tile);
        }
        Box::new(())
    }
}

fn open(scene: &str, tape: Tape) -> Figure {
    let mut figure =
        Figure::open(topics::ALL, &link::read(&format!("{scene}&show=basins,fates")), Role::Lab);
    assert_eq!(figure.refusals, [], "{scene}");
    set_job_runner(&mut figure, Box::new(tape));
    figure
}

#[derive(Debug, PartialEq)]
struct Row {
    colour: String,
    name: String,
    percentage: f64,
}

/// The finished main plot, and its legend.
fn finish(figure: &mut Figure, size: Xy) -> (Picture, Vec<Row>) {
    let (name, plot) = figure.plots()[0];
    figure.resize(name, size);
    figure.picture(name, plot, size);
    while figure.work() {}
    let legends = figure.markups().into_iter().filter(|part| ["basins", "fates"].contains(&part.0));
    let markup: String = legends.map(|part| part.1).collect();
    let row = |item: &str| {
        let texts: Vec<&str> = item.split(['<', '>', '"', '%']).collect();
        Row {
            colour: texts[2].into(),
            name: texts[6].into(),
            percentage: texts[8].parse().unwrap(),
        }
    };
    (figure.picture(name, plot, size), markup.split("<li>").skip(1).map(row).collect())
}

fn legend(scene: &str) -> Vec<Row> {
    let rows = finish(&mut open(scene, Tape(None)), ROOMY).1;
    let total: f64 = rows.iter().map(|row| row.percentage).sum();
    assert!((total - 100.0).abs() < 1e-9, "{scene}: {rows:?}");
    for (index, row) in rows.iter().enumerate() {
        assert!(rows[..index].iter().all(|other| other.colour != row.colour), "{scene}: {rows:?}");
    }
    rows
}

fn names(scene: &str) -> Vec<String> {
    legend(scene).into_iter().map(|row| row.name).collect()
}

/// The light theme and the dark.
fn palettes() -> [Palette; 2] {
    let theme = include_str!("../../www/styles/theme.css");
    [1, 2].map(|nth| {
        Palette(Tone::PROPERTIES.map(|name| {
            let digits = &theme.split(&format!("{name}: #")).nth(nth).unwrap()[..6];
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).unwrap().to_be_bytes();
            [red, green, blue]
        }))
    })
}

/// The class of the swatch that a colour is nearest to, of all that a legend can have.
fn nearest_swatch(colour: [u8; 4], palette: &Palette) -> &'static str {
    let gap = |&tone: &Tone| -> u32 {
        palette.colour(tone).iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..13).map(Tone::Fate).chain([Tone::Paper]).min_by_key(gap).unwrap().class()
}

#[test]
fn every_shade_is_nearest_to_its_own_swatch() {
    let shade = finish(&mut open(HIMMELBLAU, Tape(None)), SIZE).0.shade.unwrap();
    for palette in palettes() {
        let colours = (shade.colours)(&palette);
        let tones = (0..13).map(Tone::Fate).chain([Tone::Paper]);
        for (shades, tone) in colours.chunks(colours.len() / 14).zip(tones) {
            assert!(
                shades.iter().all(|&it| nearest_swatch(it, &palette) == tone.class()),
                "{tone:?}"
            );
        }
    }
}

#[test]
fn a_cells_colour_names_where_its_own_run_ends() {
    for scene in [
        format!("{HIMMELBLAU}&rate=0.004"),
        format!("{HIMMELBLAU}&rate=1&optimizer=newton"),
        format!("{HIMMELBLAU}&rate=0.1&optimizer=adam"),
        format!("{CAMEL}&rate=0.02"),
        format!("{CAMEL}&rate=1&optimizer=newton"),
        RASTRIGIN.into(),
    ] {
        let mut figure = open(&scene, Tape(None));
        let (Picture { view, shade, .. }, rows) = finish(&mut figure, ROOMY);
        let (shade, palette) = (shade.unwrap(), palettes()[0]);
        let place = |row: &Row| -> Option<Point> {
            let numbers = row.name.split_once('(')?.1.trim_end_matches(')').replace('−', "-");
            Some(numbers.split(", ").map(|number| number.parse::<f64>().unwrap()).collect())
        };
        let (pixels, tolerance) =
            (shade.pixels(&palette), if scene.contains("adam") { 0.2 } else { 1e-3 });
        for (cell, &pixel) in pixels.iter().enumerate().step_by(7) {
            let [across, down] =
                [cell % shade.columns, cell / shade.columns].map(|it| it as f64 + 0.5);
            let height = (pixels.len() / shade.columns) as f64;
            let start =
                [view.x.at(across / shade.columns as f64), view.y.at((height - down) / height)];
            let method = Method { steps: 3000, ..descent::method(&figure) };
            let run = Run::of(descent::objective(&figure), Point::new(&start), &method);
            let end = *run.iterates.last().unwrap();
            let there =
                rows.iter().find(|row| place(row).is_some_and(|at| (at - end).norm() < tolerance));
            let expected = there.map_or("fate-unmarked", |row| &row.colour);
            assert_eq!(
                nearest_swatch(pixel, &palette),
                expected,
                "{scene} from {start:?} to {end:?}"
            );
        }
    }
}

#[test]
fn each_of_a_few_places_has_a_letter() {
    assert_eq!(
        names(&format!("{CAMEL}&rate=0.02")).iter().filter(|it| it.contains(", at (")).count(),
        6
    );
    let by_newton = names(&format!("{HIMMELBLAU}&rate=1&optimizer=newton"));
    assert_eq!((by_newton.len(), &by_newton[2][..]), (9, "C, at (3, 2)"));
    let ring = names("f=(x^2+y^2-1)^2&window=-2,2,-2,2&rate=1&optimizer=newton");
    assert_eq!(ring, ["A, at (0, 0)", "Ends at an unmarked point"]);
    let of_many = names(RASTRIGIN);
    assert_eq!((&of_many[4][..], &of_many[9][..]), ("E, at (0, 0)", "Ends at an unmarked point"));
}

#[test]
fn a_minimum_keeps_its_letter_and_colour_whatever_reaches_it() {
    let zoomed = HIMMELBLAU.replace("-6,6,-5.5,5.5", "2,5,-1,1");
    let scenes = ["0.004", "0.013", "0.022", "1&optimizer=newton", "0.1&optimizer=adam"]
        .map(|rate| format!("{HIMMELBLAU}&rate={rate}"));
    for scene in scenes.iter().chain([&format!("{zoomed}&rate=0.004")]) {
        let rows = legend(scene);
        let mut seen = 0;
        for (letter, at) in "abcd".chars().zip(MINIMA) {
            for row in rows.iter().filter(|row| row.name.ends_with(at)) {
                assert!(row.name.starts_with(letter.to_ascii_uppercase()), "{scene}: {row:?}");
                assert_eq!(row.colour, format!("fate-{letter}"));
                seen += 1;
            }
        }
        assert!(seen > 0, "{scene}: {rows:?}");
    }
}

#[test]
fn neither_history_nor_the_order_of_tiles_changes_the_map() {
    for scene in [RASTRIGIN.into(), format!("{HIMMELBLAU}&rate=0.013")] {
        let (fresh, fresh_rows) = finish(&mut open(&scene, Tape(Some(|_| ()))), SIZE);
        let mut figure = open(&format!("{scene}&start=0,0"), Tape(Some(<[Tile]>::reverse)));
        for setting in
            ["window=1,2,1,2&rate=0.001", "start=2,1e9", scene.split_once('&').unwrap().1]
        {
            finish(&mut figure, SIZE);
            figure.apply(&link::read(setting));
        }
        let (used, used_rows) = finish(&mut figure, SIZE);
        assert_eq!(used_rows, fresh_rows);
        assert!(used.shade.unwrap().codes == fresh.shade.unwrap().codes);
    }
}

#[test]
fn rules_that_jitter_end_near_their_minima() {
    for method in
        ["adam&rate=0.1", "adam&rate=0.02", "adam&rate=0.5", "rmsprop&rate=0.1", "adagrad&rate=1"]
    {
        let expected: Vec<String> =
            "ABCD".chars().zip(MINIMA).map(|(letter, at)| format!("{letter}, near {at}")).collect();
        let rows = legend(&format!("{HIMMELBLAU}&optimizer={method}"));
        let arrived = rows.iter().filter(|row| expected.contains(&row.name));
        assert!(arrived.map(|row| row.percentage).sum::<f64>() >= 97.0, "{method}: {rows:?}");
    }
}

#[test]
fn a_map_of_one_ending_names_it() {
    for (scene, name) in [
        ("f=(x+y-2)^2&optimizer=newton&rate=1", "Undefined: the Hessian is singular"),
        ("f=(x+y-2)^2&rate=0.1", "Ends at an unmarked point"),
        ("f=(x+y-2)^2&rate=0.1&optimizer=adam", "Ends near an unmarked point"),
        ("f=x^4+y^4&optimizer=newton&rate=1", "A, at (0, 0)"),
        ("f=-exp(-x^2-y^2)&optimizer=newton&rate=1&window=1,3,1,3", "Diverges"),
        ("f=-exp(-x^2-y^2)&rate=0.5&window=5,9,5,9", "Not settled: slow, or wandering"),
        ("f=relu(x-9)^2+relu(y-9)&rate=0.5&window=-2,2,-2,2", "Ends at an unmarked point"),
        ("f=abs(x-y)&rate=0.1&optimizer=adam", "Ends near an unmarked point"),
        ("f=ln(1+x^2)+y^2&optimizer=newton&rate=1&window=2,4,1,2", "Diverges"),
        ("f=x^2+y^2&rate=1", "Cycles"),
        ("f=x^2+y^2&rate=1.1", "Diverges"),
        ("f=x^2+y^2&rate=1e-9", "Not settled: slow, or wandering"),
        ("f=(x-3)^2+y^2&rate=0.1&window=-1e-7,1e-7,-1e-7,1e-7", "A, at (3, 0)"),
        ("f=abs(x-1)+abs(y)&rate=0.3&schedule=sqrt&window=-2,2,-2,2", "A, near (1, 0)"),
        ("f=(w-3)^2&rate=0.1&optimizer=adam&window=0,5", "A, near 3"),
        ("f=w^4&rate=0.01&window=-1,1", "A, at 0"),
        ("f=0w&rate=0.1", "Ends at an unmarked point"),
    ] {
        assert_eq!(names(scene), [name], "{scene}");
    }
}

#[test]
fn the_strip_gives_each_minimum_its_own_colour() {
    // The maxima of cos(w) part its basins, at the multiples of 2π.
    let rows = legend("f=cos(w)&rate=0.5&window=-18.8495559,18.8495559");
    assert_eq!(rows.len(), 6, "{rows:?}");
    for (row, odd) in rows.iter().zip(["−15.71", "−9.425", "−3.142", "3.142", "9.425", "15.71"])
    {
        assert!(row.name.ends_with(odd) && (row.percentage - 16.67).abs() < 1.0, "{row:?}");
    }
    let cubic = legend("f=w^3-3w&rate=0.01&window=-2,2");
    let shares: Vec<_> = cubic.iter().map(|row| (&row.name[..], row.percentage)).collect();
    assert_eq!(shares, [("A, at 1", 75.0), ("Diverges", 25.0)]);
}

#[test]
fn the_strip_follows_a_cosine_schedule_for_its_own_steps() {
    // Over three steps the rates are α, ¾α and ¼α. A run that ends higher has not settled.
    let ends_higher = |cell: &u32| {
        let start = -6.0 + 12.0 * (f64::from(*cell) + 0.5) / 512.0;
        let end = [5.0, 3.75, 1.25].iter().fold(start, |x, rate| x - rate * x.cos());
        end.sin() > start.sin()
    };
    let expected = (0..512).filter(ends_higher).count() as f64 / 5.12;
    let rows = legend("f=sin(x)&rate=5&steps=3&schedule=cosine&window=-6,6");
    let unsettled = rows.iter().find(|row| row.name.starts_with("Not settled"));
    let shown = unsettled.map_or(0.0, |row| row.percentage);
    assert!(expected > 10.0 && (shown - expected).abs() < 3.0, "{expected}: {rows:?}");
}

#[test]
fn a_patch_with_no_place_in_it_is_labelled() {
    let mut figure = open("f=x^3-3x+y^2&rate=0.05&window=-4,3,-2,2", Tape(None));
    let Picture { view, marks, .. } = finish(&mut figure, ROOMY).0;
    let is_tag = |mark: &Mark| matches!(mark, Mark::Text { at, text, .. } if text == "diverges" && view.to_point(*at).x < -1.0);
    assert!(marks.iter().any(is_tag));
}
