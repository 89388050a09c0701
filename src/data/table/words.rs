//! Words with a special meaning in a table.

fn is_among(cell: &str, words: &str) -> bool {
    words.split('|').any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether a cell says that it has no value, in a column of any kind.
pub fn is_missing(cell: &str) -> bool {
    match cell.as_bytes() {
        [] | b"?" | b"." | b".." | b"\\N" | b"<NA>" => true,
        // A spreadsheet's errors, such as #DIV/0! and #NAME?, in any language.
        [b'#', .., b'!' | b'?'] => true,
        [b'#', ..] => is_among(cell, "#N/A|#NV|#N/D"),
        // Not “Na”, which is sodium.
        [b'n' | b'N', ..] => cell != "Na" && is_among(cell, "na|n/a|n.a.|nan|null"),
        _ => false,
    }
}

/// Whether a cell has no value if it stands among numbers. Among words these may name a class.
pub fn is_missing_number(cell: &str) -> bool {
    is_missing(cell) || is_among(cell, "-|--|–|—|−|…|...|none|nil|missing|n.d.")
}

/// Whether a cell labels a row that sums up the others.
pub fn is_summary(cell: &str) -> bool {
    const WORDS: &str = "total|totals|grand total|sum|mean|average|median|summe|gesamt|mittelwert|\
        somme|moyenne|suma|promedio|totale|totaal|Итого|Всего|合计|总计|合計|합계";
    is_among(cell.trim_end_matches(':'), WORDS)
}

/// Whether a cell could be a unit of measurement.
pub fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "mm|cm|m|km|in|ft|mg|g|kg|lb|ms|s|min|h|days|years|ml|l|k|°C|°F|v|a|n|j|w|\
        hz|pa|%|$|€|£|usd|eur";
    cell.starts_with(['(', '[']) || cell.contains('/') || is_among(cell, UNITS)
}

/// Whether a column's name says that it holds dates.
pub fn names_dates(name: &str) -> bool {
    name.split([' ', '_', '-', '.'])
        .any(|word| is_among(word, "date|datum|fecha|Дата|дата|日期|日付"))
}
