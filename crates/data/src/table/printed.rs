//! Tables that were printed for the eye, written again with a separator between their cells.

use super::numeral::{Mark, Numeral, Style, is_number};
use super::records::Record;

/// Of the lines that may stand above a list of points.
const MOST_HEADINGS: usize = 4;

/// None if the text is of neither kind.
pub fn as_cells(text: &str) -> Option<String> {
    from_points(text).or_else(|| from_frame(text))
}

/// A data frame as R and pandas print it. Each name ends where its column does, and what stands
/// further left is the row's label, which may have spaces in it.
fn from_frame(text: &str) -> Option<String> {
    // R Markdown begins each line of output with a mark.
    let lines =
        text.lines().map(|it| it.strip_prefix("##").or(it.strip_prefix("#>")).unwrap_or(it));
    let is_aside =
        |line: &str| line.trim().is_empty() || line.trim_start().starts_with(['>', '[', '#']);
    let mut lines = lines.filter(|line| !is_aside(line)).peekable();
    let names = words(lines.next().filter(|line| !line.contains(['\t', ',', ';', '|']))?);
    // A tibble has a line of types, and sets its text to the left.
    let is_type = |cell: &str| cell.starts_with('<') && cell.ends_with('>');
    let has_types = lines.next_if(|line| words(line).cells().all(is_type)).is_some();
    let mut cells: String = names.cells().flat_map(|name| ["\t", name]).collect();
    for row in lines.map(words) {
        let labels = row.len().checked_sub(names.len()).filter(|&count| count > 0)?;
        if !(has_types && labels == 1 || lines_up(&names, &row, labels)) {
            return None;
        }
        for (index, cell) in row.cells().enumerate() {
            cells.push(match index {
                0 => '\n',
                _ if index < labels => ' ',
                _ => '\t',
            });
            cells += cell;
        }
    }
    cells.contains('\n').then_some(cells)
}

fn words(line: &str) -> Record {
    let mut record = Record::default();
    record.split_at_spaces(line, 0, 1);
    record
}

/// Whether the cells after the first few `labels` end under the names. Copying often loses the
/// spaces before the first name, which moves them all alike.
fn lines_up(names: &Record, row: &Record, labels: usize) -> bool {
    let Some(&[from, to]) = names.spans.first() else { return false };
    let shift =
        if from == 0 && names.len() > 1 { row.spans[labels][1].saturating_sub(to) } else { 0 };
    row.spans[labels..].iter().zip(&names.spans).all(|(cell, name)| cell[1] == name[1] + shift)
        && row.spans[labels - 1][1] <= from + shift
        && (labels == 1 || !is_number(row.cell(0)))
}

/// Points as a textbook writes them, “(1, 2)” or “A(1, 2)”, one or several to a line.
fn from_points(text: &str) -> Option<String> {
    let (mut plain, mut has_points) = (String::new(), false);
    for (index, line) in text.lines().enumerate() {
        match points_in(line) {
            Some(points) => {
                has_points |= points.iter().any(|it| it.contains(|c: char| c.is_ascii_digit()));
                plain += &points.join("\n");
            }
            None if !has_points && index < MOST_HEADINGS && !line.contains('\t') => plain += line,
            None => return None,
        }
        plain.push('\n');
    }
    let mut bracketed =
        text.lines().filter(|line| points_in(line).is_some_and(|it| !it.is_empty()));
    (has_points && !bracketed.all(may_be_debit)).then_some(plain)
}

/// Whether a line such as “Rent (1,234)” reads as a word and a negative amount in thousands.
fn may_be_debit(line: &str) -> bool {
    line.trim().rsplit_once(' ').is_some_and(|(item, amount)| {
        item.trim_end().ends_with(char::is_alphanumeric)
            && Numeral::of(amount).is_some_and(|it| it.style != Style::Needs(Mark::Comma))
    })
}

/// What is in each pair of brackets. A tab or a bare semicolon between two pairs rules them out,
/// since that is how a spreadsheet saves negative amounts such as (1,234).
fn points_in(line: &str) -> Option<Vec<&str>> {
    let mut rest = line.trim().trim_start_matches('{').trim_end_matches(['}', '.', ';']);
    rest = rest.strip_prefix("[(").map_or(rest, |_| rest[1..].trim_end_matches(']'));
    let mut points = Vec::new();
    while !rest.is_empty() {
        let (name, inside) = rest.split_once(['(', '['])?;
        let (point, after) = inside.split_once([')', ']'])?;
        let is_name = name.len() < 8 && !name.contains([',', ';', '\t', '"', '|']);
        // “2. (1,5)” is an item of a list, and “2 (1,5)” is two numbers.
        let is_cell = is_number(name.trim()) && !name.trim().ends_with('.');
        if !is_name || is_cell || !point.contains([',', ';', '|']) {
            return None;
        }
        points.push(point);
        rest = after.strip_prefix("; ").unwrap_or(after).trim_start_matches([',', ' ']);
    }
    Some(points)
}
