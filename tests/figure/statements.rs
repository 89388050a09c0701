//! What the instruments of shape and theory say, against what is known of each objective.

use figure::Figure;
use figure::Role;
use figure::link;
use math::geometry::{Xy, xy};

const SIZE: Xy = xy(480.0, 320.0);

fn open(scene: &str) -> Figure {
    let mut figure = Figure::open(topics::ALL, &link::read(scene), Role::Lab);
    assert_eq!(figure.refusals, [], "{scene}");
    for (name, _) in figure.plots() {
        figure.resize(name, SIZE);
    }
    figure
}

/// An instrument's text, with a bar wherever there were tags.
fn text(figure: &Figure, instrument: &str) -> String {
    let markup = figure.markups().into_iter().find(|part| part.0 == instrument).unwrap().1;
    let pieces = markup.split(['<', '>']).step_by(2).map(str::trim);
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("|")
}

#[track_caller]
fn assert_says(instrument: &str, cases: &[(&str, &str)]) {
    for (scene, expected) in cases {
        let said = text(&open(&format!("{scene}&show={instrument}")), instrument);
        assert!(said.contains(expected), "{scene}: {said}");
    }
}

#[test]
fn a_chord_over_a_hole_refutes_convexity() {
    assert_says(
        "chord",
        &[
            ("f=1/w^2&chord=-1,1.5", "Not convex.|The objective rises above"),
            ("f=-1/w^2&chord=-1,1", "Not convex.|The objective has a value at both ends"),
            ("f=sqrt(w^2-1)&chord=-2,2", "Not convex."),
            ("f=1/w^2&chord=0.5,1.5", "This chord passes."),
            ("f=-ln(w)&chord=-1,1.5", "No test."),
        ],
    );
}

#[test]
fn pins_show_unless_they_are_hidden() {
    let mut figure = open("f=w^2&pins=0.25");
    assert!(text(&figure, "pins").contains("α = 0.25"));
    figure.act("unpin.0", "");
    assert!(text(&figure, "pins").contains("Pin this run"));
    assert_eq!(text(&open("f=w^2&pins=0.25&hide=pins"), "pins"), "");
    assert_eq!(text(&open("f=w^2"), "pins"), "");
}

const ACKLEY: &str = "f=-20exp(-0.2sqrt(0.5(x^2+y^2)))-exp(0.5(cos(2pi x)+cos(2pi y)))+e+20";

#[test]
fn an_undecided_point_is_told_by_the_ground_around_it() {
    assert_says(
        "stationary",
        &[
            ("f=x^3-3x y^2", "(0, 0) there is both higher and lower ground: a saddle"),
            // Peano's surface rises along every straight line, and falls between two parabolas.
            ("f=(y-x^2)(y-2x^2)", "(0, 0) there is both higher and lower"),
            ("f=x^2+y^3+1", "a saddle"),
            ("f=(x-1)^4+y^4+7", "(1, 0) the ground is higher every way"),
            ("f=-w^4", "0 the ground is lower every way"),
            ("f=w^3", "a shelf"),
        ],
    );
}

#[test]
fn a_flat_is_named_by_its_shape() {
    assert_says(
        "stationary",
        &[
            ("f=(x^2+y^2-1)^2&window=-2,2,-2,2", "a ring of minima"),
            ("f=(x^2+y^2-1)^2&window=0.2,2,0.2,1.4", "a curve of minima"),
            ("f=-(y-x^2)^2", "a curve of maxima"),
            ("f=(x+3y-2)^2", "a line of minima"),
            ("f=(x+3y-2)^4", "a line of minima"),
        ],
    );
}

#[test]
fn a_minimum_at_a_kink_is_listed() {
    assert_says("stationary", &[(&format!("{ACKLEY}&window=-3,3,-3,3"), "|(0.9522, 0)|J = 2.58")]);
    let first = "view|▼ minimum at a kink|";
    for (scene, entry) in [
        (format!("{ACKLEY}&window=-2,2,-2,2"), "(0, 0)|J = 0|"),
        (format!("{ACKLEY}&window=-5,5.3,-5,5"), "(0, 0)|J = 0|"),
        ("f=abs(x-1)+2abs(y+0.5)+3&window=-2,2,-2,2".into(), "(1, −0.5)|J = 3|"),
        ("f=5abs(x-y)+(x+y-1)^2&window=-2,2,-2,2".into(), "(0.5, 0.5)|J = 0|"),
        ("f=max(w^2,(w-1)^2)&window=-2,2".into(), "0.5|J = 0.25|"),
        ("f=sqrt(abs(w-1))&window=-2,2".into(), "1|J = 0|"),
    ] {
        assert_says("stationary", &[(&scene, &format!("{first}{entry}"))]);
    }
    for formula in [
        "ln(abs(w-pi/4))",
        "-1/(w-pi/4)^2",
        "abs(w-0.3)^1.5",
        "abs(x-y)",
        "abs(x)-y^2",
        "sqrt(w)",
        "relu(w)",
        "abs(w)+(w-1)^2",
        "w^2/abs(w)",
    ] {
        let said = text(&open(&format!("f={formula}&show=stationary")), "stationary");
        assert!(!said.contains("kink"), "{formula}: {said}");
    }
}

#[test]
fn the_curvature_test_counts_its_zeros() {
    assert_says(
        "eigen",
        &[
            ("f=x^3-3x y^2&start=0,0", "Curvature test|zero every way"),
            ("f=x^2+y^4&start=0,0", "Curvature test|up, but zero one way"),
            ("f=-x^2+y^4&start=0,0", "Curvature test|down, but zero one way"),
        ],
    );
}

#[test]
fn a_kink_has_a_slope_on_leaving_it_each_way() {
    let at_origin = |formula: &str, angle: u32| format!("f={formula}&start=0,0&angle={angle}");
    for (scene, expected) in [
        (
            at_origin("abs(x)+abs(y)", 0),
            "none, at a kink|Slope this way|1|Steepest slope down|none",
        ),
        (at_origin("abs(x)+abs(y)", 225), "Slope this way|1.414|"),
        (at_origin("abs(x)+y^2", 90), "Slope this way|0|"),
        (at_origin("sqrt(x^2+y^2)", 33), "Slope this way|1|"),
        (at_origin("sqrt(abs(x))+y", 0), "Slope this way|∞|"),
        (at_origin("max(x,y)", 90), "Slope this way|1|Steepest slope down|−0.7071"),
        (at_origin("3x+4y", 0), "(3, 4)|Slope this way|3|Steepest slope down|−5"),
    ] {
        assert_says("direction", &[(&scene, expected)]);
    }
    let sliced = Figure::open(
        topics::ALL,
        &link::read(&(at_origin("abs(x)+abs(y)", 0) + "&show=slice")),
        Role::Lab,
    );
    assert!(text(&sliced, "bending").contains("dᵀHd|undefined"));
}

#[test]
fn an_errors_factor_agrees_with_its_bars() {
    assert_says(
        "factor",
        &[
            ("f=x^2+y&start=1,1&rate=0.1", "|1|no minimum this way: each step goes 0.1 further"),
            ("f=(x+y)^2&start=1,2&rate=0.1", "|1|starts at 0, and stays there"),
            ("f=x^2-y^2&start=1,0&rate=0.1", "|1.2|starts at 0, and stays there"),
            ("f=x^2-y^2&start=1,1&rate=0.1", "|1.2|grows on one side"),
            ("f=w^4&start=1&rate=0.1", "|1|the curvature alone cannot tell"),
            ("f=w^2&start=1&rate=0.5", "|0|gone in one step"),
        ],
    );
}

const ROSENBROCK: &str = "f=(1-x)^2+100(y-x^2)^2&start=1.9,0";

#[test]
fn a_race_has_one_yardstick() {
    assert_says(
        "pins",
        &[
            (&format!("{ROSENBROCK}&rate=0.001"), "α = 0.001|not yet"),
            // 3 × 0.8³¹ is the first error under 0.003, and 300 × 0.8⁵² from further off.
            ("f=(w-3)^2&start=0&rate=0.1&steps=60&pins=0.1:303;0.5", "0.1|31|"),
            ("f=(w-3)^2&start=0&rate=0.1&steps=60&pins=0.1:303;0.5", "0.1 from 303|52|"),
            ("f=(w-3)^2&start=0&rate=0.1&steps=60&pins=0.1:3.01;0.5", "0.1 from 3.01|6|"),
            ("f=(w-3)^2&start=0&rate=0.5", "within 0.003 of"),
            ("f=(w-3)^2&start=3&rate=0.1", "0.1|0|"),
            ("f=abs(w)&start=1&rate=0.25", "0.25|4|"),
            ("f=(x+y)^2&start=1,2&rate=0.25", "0.25|1|"),
            ("f=cos(w)&start=0.5&rate=0.5&pins=1:newton", "Newton 1|2, at a maximum"),
            // The slope fades on a plateau and on the way to infinity, where nothing ends.
            ("f=-exp(-w^2)&start=0.7&rate=50", "50|not yet"),
            ("f=exp(w)&start=5&rate=1", "1|not yet"),
        ],
    );
}

#[test]
fn a_run_that_breaks_down_says_how() {
    assert_says(
        "pins",
        &[
            // The loss is 10^(20t), which is past the largest double at t = 16.
            ("f=w^2&start=1&rate=0.1&pins=5000000000.5", "overflowed at step 16|none"),
            ("f=sqrt(w)&start=1&rate=4", "undefined at step 1|none"),
            ("f=(x+y)^2&start=1,2&pins=1:newton", "Newton 1|undefined at step 1"),
        ],
    );
}

#[test]
fn a_run_that_blows_up_does_not_flatten_the_others() {
    let axis = |scene: &str| {
        let figure = open(scene);
        let (name, plot) = figure.plots().into_iter().find(|plot| plot.0 == "loss").unwrap();
        figure.picture(name, plot, SIZE).view.y
    };
    for scale in ["linear", "log"] {
        let calm = format!("{ROSENBROCK}&rate=0.0005&loss={scale}");
        assert_eq!(axis(&format!("{calm}&pins=0.01")), axis(&calm));
        let bowl = format!("f=w^2&start=1&rate=0.1&loss={scale}");
        assert_eq!(axis(&format!("{bowl}&pins=1.5")), axis(&bowl));
    }
    assert!(axis(&format!("{ROSENBROCK}&rate=0.01")).high() < 1e7);
    assert!(axis("f=w^2&start=1&rate=1.5&steps=30").high() > 4_f64.powi(30));
}

#[test]
fn runs_that_differ_have_different_names() {
    let scene =
        "f=w^2&rate=0.2&optimizer=momentum&pins=0.2:momentum(0.5);0.2:adam;0.2:adam(0.9,0.99)";
    for name in [
        "● Momentum 0.2, μ = 0.9|",
        "Momentum 0.2, μ = 0.5|",
        "Adam 0.2, β₂ = 0.999|",
        "Adam 0.2, β₂ = 0.99|",
    ] {
        assert_says("pins", &[(scene, name)]);
    }
}
