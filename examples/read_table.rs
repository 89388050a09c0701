//! Prints how a file is read: `cargo run --example read_table -- FILE`.
//!
//! Each column goes to standard output on a line of its own, and the notes to standard error.

use downhill::data::table::{self, Cell};
use std::process::ExitCode;

fn main() -> ExitCode {
    match show() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn show() -> Result<(), String> {
    let path = std::env::args_os().nth(1).ok_or("Usage: read_table FILE")?;
    let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
    let table = table::read(&text)?;
    for column in &table.columns {
        let cells = column.values.iter().map(|cell| match cell {
            Cell::Number(value) => value.to_string(),
            Cell::Text(text) => format!("{text:?}"),
            Cell::Missing => "missing".into(),
        });
        println!("{}: {}", column.name, cells.collect::<Vec<_>>().join(" "));
    }
    table.notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(())
}
