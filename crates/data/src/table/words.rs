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

/// Words that, on their own, label a row that sums up the others.
const SUMMARIES: &str = "total|totals|subtotal|sum|mean|means|average|averages|avg|median|sd|\
    stdev|stddev|dev|deviation|variance|minimum|maximum|summe|gesamt|mittelwert|durchschnitt|\
    standardabweichung|somme|moyenne|médiane|suma|promedio|totale|totaal|gemiddelde|média|итого|\
    всего|сумма|среднее|合计|总计|合計|平均|합계|평균";
/// Words that may also be someone's name, or a thing's.
const STATISTICS: &str = "min|max|count|n|std|var|se|sem|error|range|mode|highest|lowest|overall|\
    all|media|écart|σ|∑";

/// In lower case, and without any remark in brackets.
pub fn words_of(label: &str) -> Vec<String> {
    let plain = label.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let words = plain.split(|c: char| !c.is_alphabetic() && c != '∑');
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether a label such as “Class average” or “Std. Dev.” can only be that of a summary.
pub fn is_summary(label: &str) -> bool {
    match &words_of(label)[..] {
        // Alone these are a given name and a state.
        [only] if is_among(only, "dev|sd") => false,
        [kinds @ .., last] => {
            is_among(last, SUMMARIES)
                && kinds.iter().all(|it| is_among(it, "class|grand|overall|standard|std|st"))
        }
        [] => false,
    }
}

pub fn mentions_statistic(label: &str) -> bool {
    words_of(label).iter().any(|word| is_among(word, SUMMARIES) || is_among(word, STATISTICS))
}

/// Whether a first column of this name, or of none, tells the rows apart and measures nothing.
pub fn names_row_labels(name: &str) -> bool {
    is_among(name, "|#|№|no.|nr|nr.|row|rownames|Unnamed: 0")
        || name.strip_suffix("ID").is_some_and(|it| it.ends_with(char::is_lowercase))
        || name.rsplit([' ', '_']).next().is_some_and(|last| is_among(last, "id"))
}

/// Whether the name suits a count of the rows, but a measurement too: “obs”, “PATID” or “LIPID”.
pub fn may_name_row_numbers(name: &str) -> bool {
    is_among(name, "obs") || name.ends_with("ID")
}

pub fn names_classes(name: &str) -> bool {
    is_among(name, "class|label|target|group|category|species")
}

/// Whether a text is a date, a time, a month or a day of the week.
pub fn is_date(text: &str) -> bool {
    const NAMES: &str = "january|february|march|april|may|june|july|august|september|october|\
        november|december|monday|tuesday|wednesday|thursday|friday|saturday|sunday|januar|februar|\
        märz|mrz|mai|juni|juli|oktober|dezember|janvier|février|mars|avril|juin|juillet|août|\
        septembre|octobre|novembre|décembre|enero|febrero|marzo|abril|mayo|junio|julio|agosto|\
        septiembre|octubre|noviembre|diciembre|январь|февраль|март|апрель|май|июнь|июль|август|\
        сентябрь|октябрь|ноябрь|декабрь";
    let is_name = |word: &String| word.len() > 2 && NAMES.split('|').any(|it| it.starts_with(word));
    let groups: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let is_year = |group: &&str| group.len() == 4 && ("1800".."2200").contains(group);
    let is_day = !text.contains(char::is_alphabetic)
        && (groups.len() == 3 || groups.len() == 2 && text.contains(['/', '.']));
    words_of(text).iter().any(is_name)
        || is_day
        || groups.len() > 1 && (groups.iter().any(is_year) || text.contains(':'))
        || text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell could be a unit of measurement.
pub fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "mm|cm|m|km|in|ft|mg|g|kg|lb|ms|s|min|h|days|years|ml|l|k|°C|°F|v|a|n|j|w|\
        hz|pa|%|$|€|£|usd|eur";
    cell.starts_with(['(', '[']) || cell.contains('/') || is_among(cell, UNITS)
}

/// Whether a column's name says that it holds dates.
pub fn names_dates(name: &str) -> bool {
    is_among(name, "month|monat|mois")
        || name
            .split([' ', '_', '-', '.'])
            .any(|word| is_among(word, "date|datum|fecha|Дата|дата|日期|日付"))
}
