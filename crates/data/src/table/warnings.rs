//! Notes on what is odd in a table that has been read.

use super::numeral::is_number;
use super::records::quoted;
use super::{Column, Table, words};

const MOST_NOTES: usize = 12;

pub fn add(table: &mut Table, short_rows: usize, text: &str) {
    if let Some(column) = table.columns.first().filter(|it| it.labels_rows) {
        let name = quoted(&column.name);
        let note = format!("{name} was taken for row labels, which are left out of a fit.");
        table.notes.push(note);
    }
    if short_rows > 0 {
        let count = counted(short_rows, "line stops", "lines stop");
        table.notes.push(format!("{count} short of the last column. The rest counts as missing."));
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let note = "Some letters could not be decoded. To keep them, save the file as CSV (UTF-8).";
        table.notes.push(note.into());
    }
    let warnings = table.columns.iter().filter_map(|it| {
        stray_text(it).or_else(|| units_in_cells(it)).or_else(|| twin_classes(it))
    });
    table.notes.extend(warnings.take(MOST_NOTES + 1));
    if table.notes.len() > MOST_NOTES {
        table.notes.truncate(MOST_NOTES);
        table.notes.push("There is more of the same kind in later columns.".into());
    }
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

fn stray_text(column: &Column) -> Option<String> {
    let count = column.values.text_count();
    if count == 0 || !column.is_numeric() {
        return None;
    }
    let (row, text) = (1..)
        .zip(column.values.iter())
        .find_map(|(row, cell)| Some((row, quoted(cell.text()?))))?;
    let count = counted(count, "cell that is not a number", "cells that are not numbers");
    Some(format!("Column {} has {count}: {text} in row {row}.", quoted(&column.name)))
}

fn units_in_cells(column: &Column) -> Option<String> {
    let text = column.values.get(0).text()?;
    let (amount, unit) = text.rsplit_once(' ')?;
    (is_number(amount) && words::is_unit(unit)).then(|| {
        let [name, text] = [&column.name, text].map(quoted);
        format!(
            "Column {name} is text, since {text} has a unit. For numbers, move it to the header."
        )
    })
}

/// Labels are never merged, because “Aa” and “aa” may well differ.
fn twin_classes(column: &Column) -> Option<String> {
    let classes = (column.values.text_count() > 0).then(|| column.classes())??;
    let labels: Vec<&str> = classes.iter().map(|class| class.label.as_str()).collect();
    let are_twins =
        |a: &str, b: &str| a.trim_end_matches('.').eq_ignore_ascii_case(b.trim_end_matches('.'));
    labels.iter().enumerate().find_map(|(index, label)| {
        let twin = labels[..index].iter().find(|earlier| are_twins(earlier, label))?;
        let [name, twin, label] = [&column.name, *twin, *label].map(quoted);
        Some(format!("Column {name} has both {twin} and {label}, which count as two classes."))
    })
}
