use data::table::{Cell, read};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const PIECES: [&str; 24] = [
    ",", ";", "\t", " ", "  ", "\n", "\n", "\r", "\"", "1", "234", ".", "-", "x", "é", "NA", "#",
    "(", ")", "|", "e", "%", "Total", "\u{feff}",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_whole_table_or_a_message(
        pieces in prop::collection::vec(select(&PIECES[..]), 0..40),
    ) {
        if let Ok(table) = read(&pieces.concat()) {
            prop_assert!(table.rows > 0 && !table.columns.is_empty());
            prop_assert!(table.columns.iter().all(|column| column.values.len() == table.rows));
        }
    }

    #[test]
    fn numbers_and_gaps_come_back_in_any_dialect(
        rows in prop::collection::vec(
            (-99_999..99_999, prop::option::weighted(0.8, -999..999), select(&["a", "b c"][..])),
            1..12,
        ),
        (separator, mark) in select(&[
            (",", "."), (", ", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ","), ("", "."),
            ("", ","),
        ][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        title in select(&["", "Trial 2", "Report on the trial, in full"][..]),
    ) {
        let line = |cells: [&str; 3]| match separator {
            "" => cells.map(|cell| format!("{cell:>10}")).concat() + line_end,
            _ => cells.join(separator) + line_end,
        };
        let written = |hundredths: i32| (f64::from(hundredths) / 100.0).to_string().replace('.', mark);
        let mut text = format!("{title}{line_end}{}", line(["x", "y", "kind"]));
        for &(x, y, kind) in &rows {
            text += &line([&written(x), &y.map(written).unwrap_or_default(), kind]);
        }
        let table = read(&text).map_err(|message| TestCaseError::fail(format!("{text}{message}")))?;
        prop_assert_eq!((table.rows, table.columns.len()), (rows.len(), 3), "{}", text);
        for (row, &(x, y, kind)) in rows.iter().enumerate() {
            let number = |hundredths| Cell::Number(f64::from(hundredths) / 100.0);
            let found = [0, 1, 2].map(|column| table.columns[column].values.get(row));
            let expected = [number(x), y.map_or(Cell::Missing, number), Cell::Text(kind)];
            prop_assert_eq!(found, expected, "{}", text);
        }
    }
}
