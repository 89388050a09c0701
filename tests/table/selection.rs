use downhill::data::least_squares::Moments;
use downhill::data::table::read;

#[test]
fn incomplete_rows_are_left_out_and_counted() {
    for (text, left_out, line) in [
        ("\u{feff}x,y\n1,3\n2,5", 0, (2.0, 1.0)),
        ("x;y\n1,5;2,25\n2,5;4,75", 0, (2.5, -1.5)),
        ("x,y\n1,2\n2,\n3,6", 1, (2.0, 0.0)),
        ("x,y\n1,2\n2,four\n3,6", 1, (2.0, 0.0)),
    ] {
        let selection = read(text).unwrap().complete_rows(&[0, 1]);
        let fit = Moments::of(&selection.points()).unwrap().fit().unwrap();
        assert_eq!((selection.left_out, (fit.w, fit.b)), (left_out, line));
    }
}

#[test]
fn classes_are_texts_or_numbers_in_order() {
    let table = read("a,b,c,d\n1,2,yes,7\n0,1.0,no,7\n1,1,,7").unwrap();
    let classes = |column: usize| {
        let classes = table.columns[column].classes().unwrap_or_default();
        classes.iter().map(|it| format!("{}×{}", it.label, it.count)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([0, 1, 2, 3].map(classes), ["0×1 1×2", "1×2 2×1", "no×1 yes×1", ""]);
}

#[test]
fn two_species_of_penguin() {
    let table = read(include_str!("../../www/samples/penguins.csv")).unwrap();
    assert_eq!(table.numeric_columns(), [2, 3, 4, 5, 7]);
    let has_classes = |&index: &usize| table.columns[index].classes().is_some();
    assert_eq!((0..8).filter(has_classes).collect::<Vec<_>>(), [0, 1, 6, 7]);
    let species = table.columns[0].classes().unwrap();
    let chosen = table.labelled_rows(&[2, 3], 0, [&species[0], &species[2]]);
    assert_eq!((chosen.left_out, chosen.other_classes), (2, 68));
    let count = |label| chosen.columns[2].iter().filter(|&&it| it == label).count();
    assert_eq!([-1.0, 1.0].map(count), [151, 123]);
}

#[test]
fn the_samples_are_clean() {
    for (text, rows) in [
        (include_str!("../../www/samples/penguins.csv"), 344),
        (include_str!("../../www/samples/iris.csv"), 150),
        (include_str!("../../www/samples/engel.csv"), 235),
        (include_str!("../../www/samples/nile.csv"), 100),
    ] {
        let table = read(text).unwrap();
        assert_eq!((table.rows, table.notes), (rows, vec![]));
    }
}
