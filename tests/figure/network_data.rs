//! A network's rows: from tables, from formulas and by hand.

use super::networks::{open, said};
use figure::{Figure, Role, link};
use math::geometry::xy;
use topics::network::fit;
use topics::network::rows::{Task, table};
use topics::tables::files;

const PENGUINS: &str = include_str!("../../www/samples/penguins.csv");

fn with_table(text: &str) -> Figure {
    let mut figure = open("rows=moons(10)&steps=5");
    files::open_text(&mut figure, text.into());
    while files::loading(&figure).is_some() {
        files::load_more(&mut figure);
    }
    figure.settle();
    figure
}

fn act(figure: &mut Figure, control: &str, value: &str) {
    figure.act(control, value);
    figure.settle();
    assert_eq!(figure.refusals, [], "{control}");
}

#[test]
fn the_penguins_become_three_classes_of_four_standardised_features() {
    let figure = with_table(PENGUINS);
    assert_eq!(table(&figure).classes, ["Adelie", "Chinstrap", "Gentoo"]);
    assert_eq!(fit(&figure).model.network.widths, [4, 8, 8, 3]);
    assert_eq!(table(&figure).rows.features[..4], [39.1, 18.7, 181.0, 3750.0]);
    assert!(said(&figure, "import").contains("342 of 344"));
    let masses = || fit(&figure).model.sets[0].inputs.chunks(4).map(|row| row[3]);
    assert!(
        masses().sum::<f64>().abs() < 1e-9
            && (masses().map(|it| it * it).sum::<f64>() - 342.0).abs() < 1e-9
    );
}

#[test]
fn the_table_outlives_other_columns_another_model_an_undo_and_a_reload() {
    let mut figure = with_table(PENGUINS);
    act(&mut figure, "target", "5 a number");
    assert_eq!((table(&figure).task, table(&figure).rows.targets[0]), (Task::Number, 3750.0));
    act(&mut figure, "feature.2", "");
    assert_eq!(table(&figure).columns, ["Bill depth (mm)", "Flipper length (mm)", "Body mass (g)"]);
    let (address, state) = (figure.link(), figure.write_tab_state());
    act(&mut figure, "kind", "Least squares");
    assert_eq!(figure.written("names").unwrap(), "Bill depth (mm)|Body mass (g)");
    act(&mut figure, "kind", "Network");
    assert_eq!((table(&figure).width(), &*table(&figure).columns[3]), (3, "Body mass (g)"));
    figure.move_in_history(-1);
    figure.move_in_history(-1);
    assert_eq!(figure.link(), address);

    let mut reloaded = Figure::open(topics::ALL, &link::read(&address), Role::Lab);
    reloaded.read_tab_state(&state);
    act(&mut reloaded, "target", "6 classes");
    assert_eq!(table(&reloaded).classes, ["female", "male"]);
    assert!(said(&reloaded, "import").contains("333 of 344"));
}

#[test]
fn the_likeliest_column_is_the_target() {
    for (text, target, task) in [
        ("a,b,c\n1,2,3.5\n2,1,4.5\n3,5,1\n4,4,2", "c", Task::Number),
        ("a,b,ill\n1,2,0\n2,1,1\n3,5,1\n4,4,0", "ill", Task::Classes),
        ("label,a,b\n7,2,3.5\n9,1,4.5\n8,5,1\n7,4,2", "label", Task::Classes),
        ("sex,a,price\n0,2,3.5\n1,1,4.5\n1,5,1\n0,4,2", "price", Task::Number),
    ] {
        let figure = with_table(text);
        assert_eq!(
            (&**table(&figure).columns.last().unwrap(), table(&figure).task),
            (target, task)
        );
    }
    let figure = with_table("a\n1\n2\n4");
    assert!(
        said(&figure, "alert").contains("another column")
            && table(&figure).rows.targets.len() == 10
    );
}

#[test]
fn inputs_are_formulas_in_the_features() {
    let figure = open("rows=2,3,0;-1,4,1&inputs=x2; x*y; x₁^2; 5");
    assert_eq!(fit(&figure).model.sets[0].inputs, [3.0, 6.0, 4.0, 5.0, 4.0, -4.0, 1.0, 5.0]);
    for (inputs, words) in
        [("x1; ln(x1)", "Input 2 has no finite value on row 2"), ("x3", "there is no x₃")]
    {
        let scene = link::read(&format!("rows=2,3,0;-1,4,1&inputs={inputs}"));
        let figure = Figure::open(topics::ALL, &scene, Role::Inline);
        assert!(figure.refusals[0].message.contains(words), "{:?}", figure.refusals);
        assert_eq!(fit(&figure).model.sets[0].inputs, [2.0, 3.0, -1.0, 4.0]);
    }
}

#[test]
fn a_drawn_point_of_a_third_class_brings_three_outputs() {
    let mut figure = open("rows=0,0,-1;1,1,1&layers=2");
    act(&mut figure, "draw-class.2", "");
    (figure.instrument("examples").unwrap().plot.unwrap().press)(&mut figure, xy(2.0, 0.5));
    figure.settle();
    assert_eq!(figure.written("rows").unwrap(), "0,0,0;1,1,1;2,0.5,2");
    assert_eq!(fit(&figure).model.network.widths, [2, 2, 3]);
    act(&mut figure, "delete-drawn", "");
    assert_eq!(fit(&figure).model.network.widths, [2, 2, 1]);
}
