use data::table::read;
use models::least_squares::Moments;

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

fn features(text: &str) -> Vec<String> {
    let table = read(text).unwrap_or_else(|message| panic!("{text:?}: {message}"));
    let outline = |column: usize| {
        let (name, values) = (&table.columns[column].name, table.complete_rows(&[column]).columns);
        format!("{name} {:?}", values[0])
    };
    table.numeric_columns().into_iter().map(outline).collect()
}

#[test]
fn row_labels_are_never_a_feature() {
    for text in [
        "  speed dist\n1     4    2\n2     4   10\n3     7    4\n",
        "> head(cars, 3)\n  speed dist\n1     4    2\n2     4   10\n3     7    4\n",
        "   speed dist\n9      4    2\n10     4   10\n12     7    4\n",
        "# A tibble: 3 × 2\n  speed  dist\n  <dbl> <dbl>\n1     4     2\n2     4    10\n3     7     4\n",
        "\"speed\" \"dist\"\n\"1\" 4 2\n\"2\" 4 10\n\"3\" 7 4\n",
        "\"speed\"\t\"dist\"\n\"1\"\t4\t2\n\"2\"\t4\t10\n\"3\"\t7\t4\n",
        "\"speed\",\"dist\"\n\"Mazda RX4\",4,2\n\"Datsun 710\",4,10\n\"Valiant\",7,4\n",
        "speed\tdist\n1\t4\t2\n2\t4\t10\n3\t7\t4\n",
        "\"\",\"speed\",\"dist\"\n\"1\",4,2\n\"2\",4,10\n\"3\",7,4\n",
        "           speed dist\nMazda RX4      4    2\nDatsun 710     4   10\nValiant        7    4\n",
        "##   speed dist\n## 1     4    2\n## 2     4   10\n## 3     7    4\n",
        "            speed dist\nMazda RX4 W   4.0    2\nValiant       4.0 10.0\nDatsun 710    7.0    4",
        "speed dist\n1     4    2\n2     4   10\n3     7    4",
        "# A tibble: 50 × 3\n  kind  speed  dist\n  <chr> <dbl> <dbl>\n1 a         4     2\n2 a         4    10\n3 b         7     4\n# ℹ 47 more rows",
        ",speed,dist\n0,4,2\n1,4,10\n2,7,4\n",
        "   speed  dist\n0      4     2\n1      4    10\n2      7     4\n\n[3 rows x 2 columns]\n",
        "Obs,speed,dist\n1,4,2\n2,4,10\n3,7,4\n",
        "PATID,speed,dist\n101,4,2\n102,4,10\n103,7,4\n",
        "StudentID,speed,dist\n101,4,2\n102,4,10\n107,7,4\n",
        "Student ID,speed,dist\n101,4,2\n102,4,10\n107,7,4\n",
    ] {
        assert_eq!(features(text), ["speed [4.0, 4.0, 7.0]", "dist [2.0, 10.0, 4.0]"], "{text}");
    }
    assert!(read("x,y\n1,2,5\n2,4,5\n3,6,5").unwrap_err().contains("3 cells"));
    assert_eq!(features("Grid,y\n1,2").len(), 2);
}

#[test]
fn codes_of_classes_are_the_last_choice_of_feature() {
    let order = |text: &str| read(text).unwrap().numeric_columns();
    assert_eq!(order("sick,a,b\n0,1,2\n1,2,3\n0,3,5\n1,4,1"), [1, 2, 0]);
    assert_eq!(order("label,a,b\n1,1,2\n2,2,3\n3,3,5\n1,4,1"), [1, 2, 0]);
    assert_eq!(order("dose,b\n0,2\n1,3\n0,5\n1,1"), [0, 1]);
}

#[test]
fn dates_and_names_are_neither_features_nor_classes() {
    for cells in [
        "2024-01-01 2024-01-02",
        "2024-01-01 2024-01-01 2024-01-02 2024-01-03",
        "1/2/24 1/2/24 1/3/24 1/4/24",
        "20240101 20240101 20240102 20240103",
        "Jan Feb",
        "January February March January",
        "Jan-24 Jan-24 Feb-24 Sept-24",
        "März April Mai Mai",
        "Mon Tue Wed Mon",
        "Ann Bo Cy",
    ] {
        let rows: String = cells.split(' ').map(|cell| format!("\n{cell},5")).collect();
        let table = read(&format!("When,Sales{rows}")).unwrap();
        assert_eq!(
            (table.columns[0].classes(), table.numeric_columns()),
            (None, vec![1]),
            "{cells}"
        );
    }
    for cells in ["Jan Jul Jan Jul", "10-20 20-30 30-40 10-20", "male female other male"] {
        let table = read(&format!("k,y\n{},5", cells.replace(' ', ",5\n"))).unwrap();
        assert!(table.columns[0].classes().is_some(), "{cells}");
    }
}

#[test]
fn a_measurement_with_a_name_like_a_label_is_a_feature() {
    for name in ["obs", "COVID", "LIPID"] {
        assert_eq!(features(&format!("{name},pred\n10,11\n14,13\n9,12\n7,8")).len(), 2, "{name}");
    }
    assert!(read("COVID,age\nyes,50\nno,40").unwrap().columns[0].classes().is_some());
}

#[test]
fn the_note_on_row_numbers_does_not_invite_a_fit_against_them() {
    let notes = read(",x,y\n1,4,2\n2,4,10").unwrap().notes;
    assert_eq!(notes, ["“Column 1” was taken for row labels, which are left out of a fit."]);
}

#[test]
fn doses_and_ranges_are_classes() {
    for [a, b, c] in [
        ["0.5 mg", "1.0 mg", "2.0 mg"],
        ["1/2 cup", "1/3 cup", "1/4 cup"],
        ["0.5-1.0", "1.0-1.5", "1.5-2.0"],
    ] {
        let table = read(&format!("k,y\n{a},1\n{b},2\n{c},3\n{a},4")).unwrap();
        assert_eq!(table.columns[0].classes().map(|it| it.len()), Some(3), "{a}");
    }
}
