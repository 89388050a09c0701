//! The separator is the one that cuts the first lines most evenly, and into the most numbers.

use super::numeral::is_number;
use super::records::{Record, Records, Separator};
use super::words;

/// The earlier wins a tie.
const CANDIDATES: [Separator; 6] = [
    Separator::Byte(b'\t'),
    Separator::Byte(b';'),
    Separator::Byte(b','),
    Separator::Byte(b'|'),
    Separator::Spaces(2),
    Separator::Spaces(1),
];
const MOST_RECORDS: usize = 200;
const USUAL_BYTES: usize = 1 << 17;
const FEWEST_RECORDS: usize = 4;
/// Nothing past here is looked at, even where the lines are that long.
const MOST_BYTES: usize = 1 << 19;

/// The first records that are not blank.
pub struct FirstLines {
    pub separator: Separator,
    pub records: Vec<Record>,
    /// The usual number of cells.
    pub width: usize,
    /// Whether the cells stand in columns of the page, where a record with fewer of them has gaps.
    is_aligned: bool,
}

impl FirstLines {
    pub fn of(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        // Excel reads and writes a first line such as “sep=;”.
        if let [b's', b'e', b'p', b'=', byte @ ..0x80, b'\r' | b'\n', ..] = *text.as_bytes() {
            return Self::cut(text, Separator::Byte(byte), "sep=;".len());
        }
        let mut best = Self::cut(text, CANDIDATES[0], 0);
        let has_tabs = best.records.iter().any(|record| record.len() > 1);
        let mut best_score = best.score();
        for &separator in &CANDIDATES[1..] {
            let head = Self::cut(text, separator, 0);
            // Taken for spaces, the two tabs around an empty cell would count as one.
            let hides_gaps = has_tabs && matches!(separator, Separator::Spaces(_));
            let score = head.score().min(if hides_gaps { 0.9 } else { f64::MAX });
            if score > best_score {
                (best, best_score) = (head, score);
            }
        }
        best
    }

    fn cut(text: &str, separator: Separator, offset: usize) -> Self {
        let mut source = Records::new(separator, offset);
        let (mut records, mut record) = (Vec::new(), Record::default());
        while records.len() < MOST_RECORDS
            && (source.offset < USUAL_BYTES || records.len() < FEWEST_RECORDS)
            && source.next(text, &mut record)
        {
            if !record.is_blank() {
                records.push(record.clone());
            }
        }
        if separator == Separator::Spaces(2)
            && let Some(width) = aligned_width(&records)
        {
            return Self { separator, records, width, is_aligned: true };
        }
        // A row with a number in it counts double, so that a long preamble does not set the width.
        let votes: Vec<(usize, usize)> = (records.iter().filter(|it| !it.is_comment()))
            .map(|it| (it.len(), 1 + usize::from(it.cells().any(is_number))))
            .collect();
        let support =
            |width: usize| votes.iter().filter(|it| it.0 == width).map(|it| it.1).sum::<usize>();
        let widths = votes.iter().map(|vote| vote.0);
        let width = widths.max_by_key(|&width| (support(width), width)).unwrap_or(1);
        Self { separator, records, width, is_aligned: false }
    }

    fn score(&self) -> f64 {
        let worth = |record: &Record| {
            let is_value = |cell: &&str| words::is_missing(cell) || is_number(cell);
            let values = record.cells().filter(is_value).count() as f64 / record.len() as f64;
            // Cut at its commas, “1,5;a;2,5” has two numbers, and the semicolons give it away.
            // Cut at its spaces, “170 cm,60 kg” has one, and the comma does.
            let has_stray_comma = |cell: &str| {
                self.separator == Separator::Spaces(1)
                    && cell.contains(',')
                    && !cell.contains(' ')
                    && !is_value(&cell)
            };
            let is_miscut = record.cells().any(|cell| {
                cell.contains(['\t', ';']) || cell.contains("  ") || has_stray_comma(cell)
            });
            match record.len() {
                1 if self.width == 1 => 0.25 + 0.75 * values,
                _ if self.width == 1 => 0.0,
                length if length == 1 || length != self.width && !self.is_aligned => 0.3,
                _ if is_miscut => 1.0,
                _ => 1.0 + values,
            }
        };
        self.records.iter().map(worth).sum::<f64>() / self.records.len().max(1) as f64
    }
}

/// The most cells in a record, if every cell starts or ends where one of those does.
fn aligned_width(records: &[Record]) -> Option<usize> {
    let widest = records.iter().max_by_key(|record| record.len()).filter(|it| it.len() > 1)?;
    let lines_up = |span: &[usize; 2]| {
        let above = widest.spans.get(widest.spans.partition_point(|it| it[1] <= span[0]));
        above.is_some_and(|it| it[0] == span[0] || it[1] == span[1])
    };
    let mut rows = records.iter().filter(|record| record.len() > 1);
    rows.all(|row| row.spans.iter().all(lines_up)).then_some(widest.len())
}
