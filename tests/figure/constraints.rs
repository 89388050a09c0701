//! Constraints, as a scene holds them and a figure shows them.

use crate::figure::support::look;
use figure::{Figure, Role, link};
use math::geometry::xy;
use topics::descent::{self, panels::race};

const BOWL: &str = "f=x^2+y^2&start=3,0&rate=0.1&window=-4,4,-4,4";

fn open(scene: &str) -> Figure {
    let mut figure = Figure::open(topics::ALL, &link::read(scene), Role::Lab);
    assert_eq!(figure.refusals, [], "{scene}");
    look(&mut figure, xy(400.0, 400.0));
    while figure.work() {}
    figure
}

/// The words of one instrument.
fn words(figure: &Figure, name: &str) -> String {
    let markup = figure.markups().into_iter().find(|part| part.0 == name).unwrap().1;
    markup.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
}

fn type_in(figure: &mut Figure, control: &str, text: &str) {
    for (end, c) in text.char_indices() {
        figure.type_text(control, control, &text[..end + c.len_utf8()]);
    }
    figure.settle();
    look(figure, xy(400.0, 400.0));
}

#[test]
fn typing_constraints_is_one_step_and_their_constants_get_sliders() {
    let mut figure = open(BOWL);
    let before = figure.link();
    type_in(&mut figure, "constraints", "x + y ≥ c");
    figure.act("type-constant.0", "3");
    figure.settle();
    assert!(words(&figure, "lowest").contains("J = 4.5 at (1.5, 1.5)"));
    assert!(words(&figure, "multipliers").ends_with("a = 3"));
    type_in(&mut figure, "f", "x^2 + 2y^2");
    assert!(words(&figure, "lowest").contains("at (2, 1)"), "the constant keeps its value");
    (0..3).for_each(|_| figure.move_in_history(-1));
    assert_eq!(figure.link(), before);
}

#[test]
fn a_constraint_can_bring_the_second_axis() {
    let mut figure = open("f=x");
    type_in(&mut figure, "constraints", "x^2 + y^2 <= r^2");
    assert_eq!(descent::variables(&figure), "(x, y)");
    assert!(words(&figure, "lowest").contains("at (−1, 0)"));
    type_in(&mut figure, "f", "y");
    assert!(words(&figure, "lowest").contains("at (0, −1)"));
    figure.act("constraints", "");
    assert_eq!(descent::variables(&figure), "y");
    assert_eq!(descent::variables(&open("f=L(x)=x^2&constraints=x>=y")), "x");
}

#[test]
fn constraints_wait_while_the_formula_has_other_letters() {
    let mut figure = open(&format!("{BOWL}&constraints=x+y>=2"));
    type_in(&mut figure, "f", "u^2 + v^2");
    assert!(words(&figure, "constraints").contains("says nothing of (u, v)"));
    assert!(words(&figure, "reading").contains("not in use"));
    assert_eq!(descent::objective(&figure).constants(), []);
    type_in(&mut figure, "f", "x^2 + y^2");
    assert!(words(&figure, "verdict").contains("converges to (1, 1)"));
    let fit = Figure::open(topics::ALL, &link::read("data=1,3;2,5&constraints=w>=0"), Role::Lab);
    assert!(fit.refusals[0].message.contains("typed formula"));
}

#[test]
fn the_view_comes_to_hold_the_lowest_point() {
    let mut figure = open(BOWL);
    type_in(&mut figure, "constraints", "x + y >= 40");
    for figure in [figure, open("f=x^2+y^2&constraints=x+y>=40")] {
        assert!(
            descent::window(&figure)
                .iter()
                .all(|range| range.contains(20.0) && range.width() < 80.0)
        );
    }
}

#[test]
fn pinned_and_noisy_runs_are_projected_too() {
    let figure = open(&format!(
        "{BOWL}&constraints=x+y>=2&noise=2&pins=0.3:noise(0);0.1:adam;0.2:noise(5)&show=cloud"
    ));
    for entrant in race::entrants(&figure) {
        assert!(
            entrant.run.iterates.len() == 31
                && entrant.run.iterates.iter().all(|at| at[0] + at[1] > 2.0 - 1e-12)
        );
    }
    assert!(words(&figure, "verdict").contains("With noise"));
    assert!(!words(&figure, "spread").contains("law"));
    // The error along the wall is 3/√2 at first, and each step leaves 0.4 of it.
    let race = open(&format!("{BOWL}&constraints=x+y>=2&pins=0.3"));
    let row = ["α = 0.3", "8", "2"].concat();
    assert!(words(&race, "pins").contains(&row), "{}", words(&race, "pins"));
}

#[test]
fn each_light_can_fail() {
    let triangle =
        "f=(x-2)^2+(y+1)^2&constraints=x<=1;y<=1;x+y>=-1&window=-3,3,-3,3&show=probe&probe=";
    for (at, expected) in
        [("0,0", "▲●●●"), ("1,1", "●●▲●"), ("1.5,-1", "●▲●▲"), ("1,0", "▲●●●"), ("1,-1", "●●●●")]
    {
        let lights: String =
            words(&open(&format!("{triangle}{at}")), "conditions").matches(['●', '▲']).collect();
        assert_eq!(lights, expected, "{at}");
    }
}

#[test]
fn the_price_is_the_slope_of_the_lowest_value_where_it_has_one() {
    let slope = |scene: &str| {
        let markup = open(&format!("{scene}&window=-4,4,-4,4&show=price"))
            .markups()
            .into_iter()
            .find(|it| it.0 == "price")
            .unwrap()
            .1;
        markup.split("its slope is ").nth(1).map(|rest| rest.split('"').next().unwrap().to_string())
    };
    // J* is c²/2, −r√2, and (|c| for c ≥ 0, else 0).
    assert_eq!(slope("f=x^2+y^2&constraints=x+y>=c&constants=c:3").unwrap(), "3");
    assert_eq!(slope("f=x+y&constraints=x^2+y^2<=r^2&constants=r:2").unwrap(), "−1.414");
    assert_eq!(slope("f=x+y^2&constraints=x>=c;x>=0&constants=c:0"), None);
    assert_eq!(slope("f=|x|+y^2&constraints=x>=c&constants=c:0"), None);
}

#[test]
fn the_dual_function_is_the_least_value_of_the_lagrangian() {
    for (scene, expected) in [
        ("f=x^2+y^2&constraints=x+y>=2&multiplier=3", "q(a)1.5g where L is least−1J* − q(a)0.5"),
        ("f=x^2+y^2&constraints=x+y>=2&multiplier=100", "q(a)−4800"),
        ("f=x+y&constraints=x^2+y^2=2&multiplier=0.5", "q(a)−2g where L is least0J* − q(a)0"),
        ("f=x+y&constraints=x^2+y^2=2&multiplier=-1", "no minimum"),
        ("f=(w^2-1)^2&constraints=w=0&window=-2,2", "q(a), in this view0"),
    ] {
        let said = words(&open(&format!("{scene}&show=dual-function")), "dual-bound");
        assert!(said.contains(expected), "{scene}: {said}");
    }
    let figure =
        Figure::open(topics::ALL, &link::read("f=x^2&constraints=x>=1&multiplier=-1"), Role::Lab);
    assert!(figure.refusals[0].message.contains("0 or more"));
}
