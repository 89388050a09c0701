//! Tables that were printed for the eye, written again with a separator between their cells.

use super::records::Record;

/// None if the text is of neither kind.
pub fn as_cells(text: &str) -> Option<String> {
    from_points(text).or_else(|| from_frame(text))
}

/// A data frame as R and pandas print it. Each name ends where its column does, and what stands
/// further left is the row's label, which may have spaces in it.
fn from_frame(text: &str) -> Option<String> {
    let words = |line: &str| {
        let mut record = Record::default();
        // R Markdown begins each line of output with a mark.
        let line = line.strip_prefix("##").or(line.strip_prefix("#>")).unwrap_or(line);
        record.split_at_spaces(line, 0, 1);
        record
    };
    let is_aside = |line: &&str| line.trim().is_empty() || line.starts_with(['>', '[']);
    let mut lines = text.lines().filter(|line| !is_aside(line));
    let names = words(lines.next().filter(|line| !line.contains('\t'))?);
    let mut cells: String = names.cells().flat_map(|name| ["\t", name]).collect();
    for row in lines.map(words) {
        let labels = row.len().checked_sub(names.len()).filter(|&count| count > 0)?;
        let lines_up = row.spans[labels..].iter().zip(&names.spans).all(|(a, b)| a[1] == b[1]);
        if !lines_up || row.spans[labels - 1][1] > names.spans.first()?[0] {
            return None;
        }
        for (index, cell) in row.cells().enumerate() {
            cells.push(if index == 0 {
                '\n'
            } else if index < labels {
                ' '
            } else {
                '\t'
            });
            cells += cell;
        }
    }
    cells.contains('\n').then_some(cells)
}

/// Points as a textbook writes them, “(1, 2)”, one or several to a line. A first line may be names.
fn from_points(text: &str) -> Option<String> {
    let (mut plain, mut has_points) = (String::new(), false);
    for (index, line) in text.trim_start().lines().enumerate() {
        match points_in(line) {
            Some(points) => {
                has_points |= !points.is_empty();
                plain += &points.join("\n");
            }
            None if index == 0 && line.len() < 200 => plain += line,
            None => return None,
        }
        plain.push('\n');
    }
    has_points.then_some(plain)
}

/// What is in each pair of brackets. A tab or a semicolon between two pairs rules them out, since
/// that is how a spreadsheet saves negative amounts such as (1,234).
fn points_in(line: &str) -> Option<Vec<&str>> {
    let mut rest = line.trim().trim_start_matches('{').trim_end_matches(['}', '.', ';']);
    rest = rest.strip_prefix("[(").map_or(rest, |_| rest[1..].trim_end_matches(']'));
    let mut points = Vec::new();
    while !rest.is_empty() {
        let (point, after) = rest.strip_prefix(['(', '['])?.split_once([')', ']'])?;
        points.push(Some(point).filter(|it| it.contains([',', ';', '|']))?);
        rest = after.trim_start_matches([',', ' ']);
    }
    Some(points)
}
