//! Files that are not tables of plain text, told from their first characters.

const INSPECTED: usize = 4096;

pub fn refuse_other_formats(text: &str) -> Result<(), String> {
    let head = &text.as_bytes()[..text.len().min(INSPECTED)];
    let opens = |marks: &[&str]| {
        let start = head.trim_ascii_start();
        marks.iter().any(|mark| {
            start.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark.as_bytes()))
        })
    };
    // Of the signature of an .xls file, these two control characters survive any decoding.
    let is_old_workbook = text.chars().take(8).filter(|c| matches!(c, '\x11' | '\x1a')).count() > 1;
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    let kind = if opens(&["PK\x03\x04"]) {
        "a workbook (.xlsx, .ods or .numbers) or a zip archive"
    } else if is_old_workbook {
        "an Excel workbook (.xls)"
    } else if opens(&["%PDF-"]) {
        "a PDF document"
    } else if controls >= 4 && 50 * controls > head.len() {
        "a binary file"
    } else if opens(&["<?xml", "<!doctype", "<html", "<table"]) {
        "a web page or an XML file"
    } else if opens(&["{\\rtf"]) {
        "a rich text document"
    } else if opens(&["{\"", "{\n", "{\r", "{ ", "[{", "[[", "[\n", "[\r"]) {
        "JSON"
    } else {
        return Ok(());
    };
    Err(format!(
        "This is {kind}, not a table in plain text. Open the data in a spreadsheet, then save it \
         as CSV (UTF-8), or copy the cells and paste them here."
    ))
}
