//! Tables as people save them give the clean file's cells, or a message that names the cause.

mod forms;
mod properties;
mod refusals;
mod selection;

use data::table::{self, Cell, Table};

/// A table on one line, such as `x: 1 2 | kind: 'a' _`, where `_` is a missing cell.
fn outline(table: &Table) -> String {
    let cell = |cell: Cell| match cell {
        Cell::Number(value) => format!(" {value}"),
        Cell::Text(text) => format!(" '{text}'"),
        Cell::Missing => " _".into(),
    };
    let columns = table.columns.iter().map(|column| {
        assert_eq!(column.values.len(), table.rows);
        format!("{}:{}", column.name, column.values.iter().map(cell).collect::<String>())
    });
    columns.collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_all_read(cases: &[(&str, &str)]) {
    let misread = |&(text, expected): &(&str, &str)| {
        let found = table::read(text).map(|table| outline(&table));
        (found.as_deref() != Ok(expected)).then(|| format!("{text:?} gave {found:?}\n"))
    };
    let faults: String = cases.iter().filter_map(misread).collect();
    assert!(faults.is_empty(), "{faults}");
}
