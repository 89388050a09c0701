//! What the figures of a fit and of a classifier say and draw.

use figure::Figure;
use figure::link;
use figure::paint::Mark;
use math::geometry::xy;
use topics::descent;

fn open(scene: &str, is_lab: bool) -> Figure {
    let figure = Figure::open(
        topics::ALL,
        &link::read(scene),
        if is_lab { figure::Role::Lab } else { figure::Role::Inline },
    );
    assert_eq!(figure.refusals, [], "{scene}");
    figure
}

/// The text of the figure without its switches, with a bar for each run of tags.
fn text(figure: &Figure) -> String {
    let readouts = figure.markups().into_iter().filter(|part| part.0 != "bench");
    let markup: String = readouts.map(|part| part.1).collect();
    let pieces = markup.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("|")
}

#[track_caller]
fn reading(figure: &Figure, name: &str) -> String {
    let text = text(figure);
    let value = text.split('|').skip_while(|piece| *piece != name).nth(1);
    value.unwrap_or_else(|| panic!("no {name} in {text}")).into()
}

/// A printed sum such as `2 × 10⁻⁵ x − 3`, worked out as a reader would.
fn evaluate(sum: &str, variables: &[(&str, f64)]) -> f64 {
    let lower = |c: char| {
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁻−".chars().position(|it| it == c).map_or(c, |it| b"0123456789--"[it].into())
    };
    let plain: String =
        sum.replace(" × 10", "e").replace(" − ", " + −").chars().map(lower).collect();
    let term = |term: &str| {
        let (name, value) = variables.iter().find(|it| term.ends_with(it.0)).unwrap_or(&("", 1.0));
        value * term.trim_end_matches(name).trim().parse::<f64>().expect(term)
    };
    plain.split(" + ").map(term).sum()
}

#[test]
fn an_exact_fit_is_printed_without_its_rounding_errors() {
    for (data, line) in [
        ("0.1,0.3;0.2,0.6;0.3,0.9;0.7,2.1", "y = 3x"),
        ("1000.1,3000.3;1000.2,3000.6;1000.7,3002.1", "y = 3x"),
        ("0.1,0.7;0.2,0.7;0.4,0.7", "y = 0.7"),
        ("1e-9,3.1e-20;2e-9,6.1e-20;4e-9,12.1e-20", "y = 3 × 10⁻¹¹ x + 10⁻²¹"),
    ] {
        let figure = open(&format!("data={data}&scale=standardised&rate=1"), true);
        assert_eq!(reading(&figure, "Best fit"), line);
        assert_eq!(reading(&figure, "At step 30"), line);
        assert_eq!(reading(&figure, "Training loss"), "0", "{data}");
    }
    let near = open("data=1,3;2,6.000001;3,9&scale=standardised&rate=1", true);
    assert_eq!(reading(&near, "Training loss"), "1.111 × 10⁻¹³");
}

#[test]
fn a_printed_line_over_unix_times_gives_back_its_predictions() {
    let times = [0.0, 3600.0, 7200.0, 10800.0].map(|it| 1_700_000_123.0 + it);
    let rows = |ends: [&str; 4]| {
        (0..4).map(|it| format!("{},{}", times[it], ends[it])).collect::<Vec<_>>().join(";")
    };

    let figure = open(&format!("data={}", rows(["20", "21.3", "22.6", "23.9"])), true);
    let line = reading(&figure, "Best fit").replace("y = ", "");
    assert!((evaluate(&line, &[("x", times[0])]) - 20.0).abs() < 0.02, "{line}");

    // By symmetry the odds are even half-way.
    let figure = open(&format!("data={}&model=logistic", rows(["0", "1", "0", "1"])), true);
    let logit = reading(&figure, "Best fit").replace("p = σ(", "").replace(')', "");
    assert!(evaluate(&logit, &[("x", times[0] + 5400.0)]).abs() < 0.01, "{logit}");

    for (scale, name) in [("raw", "Best line"), ("standardised", "In the original units")] {
        let points = rows(["5,-1", "5,-1", "5,1", "5,1"]);
        let line = reading(&open(&format!("points={points}&scale={scale}"), true), name);
        let score = evaluate(&line.replace(" = 0", ""), &[("x₁", times[2]), ("x₂", 5.0)]);
        assert!((score - 1.0).abs() < 0.02, "{line}");
    }
}

#[test]
fn the_readout_stays_at_the_end_of_the_run_when_play_ends() {
    // With rate 0.1, two steps from y = 0 through (1, 3) and (2, 5) give 1.0775x + 0.6625.
    for (is_lab, name) in [(false, "Line at step 2"), (true, "At step 2")] {
        let mut figure = open("data=1,3;2,5&start=0,0&rate=0.1&steps=2", is_lab);
        let before = reading(&figure, name);
        assert!((evaluate(&before.replace("y = ", ""), &[("x", 1.0)]) - 1.74).abs() < 1e-3);
        figure.act("play", "");
        assert_eq!(reading(&figure, &name.replace('2', "0")), "y = 0");
        descent::playback::advance(&mut figure, 10.0);
        assert_eq!(reading(&figure, name), before);
    }
}

#[test]
fn advice_on_a_slow_fit_suits_the_model_and_works() {
    let data = "data=10,3.96;20,6.7;30,8.55;40,9.46;50,10.8;60,10.6";
    assert!(text(&open(data, true)).contains("Standardise x"));
    for model in ["a*x/(b+x)", "a*x^b", "a*(1-e^(-b*x))"] {
        let arrived = text(&open(&format!("{data}&model={model}"), true));
        assert!(!arrived.contains("crawls") && !arrived.contains("Standardise x"), "{arrived}");
    }
    let slow = format!("{data}&model=a*(1-e^(-b*x))&start=11,0.05&steps=30");
    let advice = text(&open(&slow, true));
    assert!(advice.contains("Newton’s rule is not slowed") && !advice.contains("Standardise x"));
    let newton = open(&format!("{slow}&optimizer=newton"), true);
    assert_eq!(reading(&newton, "At step 30"), "a = 11.84, b = 0.04187");

    let wave: Vec<String> = (0..20)
        .map(|it| format!("{},{}", f64::from(it) / 4.0, (f64::from(it) / 2.0).sin()))
        .collect();
    let trapped =
        text(&open(&format!("data={}&model=a*sin(b*x)&start=0.1,5", wave.join(";")), true));
    assert!(trapped.contains("The fit with a = 1, b = 2 is better"), "{trapped}");
}

#[test]
fn thinning_keeps_every_class_whatever_the_order_of_the_rows() {
    for period in [2, 3, 4, 1000] {
        // The positive class lies in the upper half of the plot.
        let row =
            |it: usize| format!("{},{}", it % 97, if it % period == 1 { "40,1" } else { "-40,-1" });
        let points: Vec<String> = (0..8000).map(row).collect();
        let mut figure = open(&format!("points={}&hide=best", points.join(";")), false);
        let (size, (name, plot)) = (xy(400.0, 400.0), figure.plots()[0]);
        figure.resize(name, size);
        let is_upper = |mark: &&Mark| matches!(mark, Mark::Disc { centre, .. } if centre.y < 150.0);
        let drawn = figure.picture(name, plot, size).marks.iter().filter(is_upper).count() as f64;
        let wanted = if period == 1000 { 8.0 } else { 4000.0 / period as f64 };
        assert!((drawn / wanted - 1.0).abs() < 0.03, "{drawn} of every {period}");
    }
}

#[test]
fn subgradient_descent_promises_nothing_of_a_run_that_blows_up() {
    let points = "points=2,4,1;4.5,1.5,1;4,4,1;5.5,3,1;1,1,-1;-0.5,1.5,-1;0,-0.5,-1;2,-1,-1";
    let status = |rest: &str| text(&open(&format!("{points}&show=subgradient&{rest}"), true));
    for (rest, said) in [
        ("rate=1000&schedule=sqrt&steps=200", "overflowed after step 67"),
        ("rate=1000&steps=200", "overflowed"),
        ("rate=100&schedule=sqrt&steps=30", "magnifies"),
        ("rate=1.9&steps=30", "worse than the start"),
    ] {
        let status = status(rest);
        assert!(status.contains(said) && !status.contains("tends to zero"), "{rest}: {status}");
    }
    assert!(status("schedule=sqrt&steps=200").contains("tends to zero"));
}

#[test]
fn cleared_points_leave_an_empty_plot_that_a_link_reopens_and_a_click_fills() {
    for model in ["line", "logistic", "a*e^(b*x)"] {
        let mut figure = open(&format!("data=1,0;2,1;3,0;4,1&test=0.25&model={model}"), true);
        assert!(text(&figure).contains("hold out none"));
        figure.act("clear-data", "");
        let reopened = open(&figure.link(), true);
        assert_eq!(text(&reopened), text(&figure));
        assert_eq!(figure.plots().iter().map(|it| it.0).collect::<Vec<_>>(), ["data"]);
        assert!(text(&figure).contains("Click to add") && !text(&figure).contains("converges"));
        let press = figure.plots()[0].1.press;
        for at in [xy(1.0, 1.0), xy(2.0, 0.0)] {
            press(&mut figure, at);
        }
        assert_eq!(figure.scene.written("data").unwrap(), "1,1;2,0");
        assert!(text(&figure).contains("Training loss"), "{model}");
    }
}
