//! Numbers as they are written around the world.

/// What separates the whole part of a number from its fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    fn byte(self) -> u8 {
        b".,"[self as usize]
    }
}

/// Which decimal marks make sense of a numeral.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Both, with the same value: `12` and `1 200`.
    Plain,
    /// Only this one: `1.5` and `1,234,567` need a decimal point.
    Needs(Mark),
    /// Both, with values a thousand times apart: `1,234`. It holds the mark that is written.
    Doubtful(Mark),
}

const LONGEST: usize = 96;
const UNITS: [char; 8] = ['%', '$', '€', '£', '¥', '₹', '₽', '₩'];
/// The zeros of full-width, Arabic, Persian, Devanagari, Bengali and Thai digits.
const ZEROS: [u32; 6] = [0xFF10, 0x660, 0x6F0, 0x966, 0x9E6, 0xE50];

pub struct Numeral {
    /// In ASCII, without sign or unit.
    bytes: [u8; LONGEST],
    length: usize,
    is_negative: bool,
    /// A currency or per cent sign.
    pub unit: Option<char>,
    pub style: Style,
}

impl Numeral {
    pub fn of(cell: &str) -> Option<Self> {
        let (body, is_negative, unit) = undress(cell)?;
        let mut numeral =
            Self { bytes: [0; LONGEST], length: 0, is_negative, unit, style: Style::Plain };
        for c in body.chars() {
            *numeral.bytes.get_mut(numeral.length)? = in_ascii(c)?;
            numeral.length += 1;
        }
        let (mantissa, exponent) = cut(numeral.ascii(), b'e');
        if let Some([b'+' | b'-', digits @ ..] | digits) = exponent
            && (digits.is_empty() || !all_digits(digits))
        {
            return None;
        }
        let fits = |mark| fits(mantissa, mark, exponent.is_none());
        let written = Mark::BOTH.into_iter().find(|mark| mantissa.contains(&mark.byte()));
        numeral.style = match ([fits(Mark::Point), fits(Mark::Comma)], written) {
            ([false, false], _) => return None,
            ([true, false], _) => Style::Needs(Mark::Point),
            ([false, true], _) => Style::Needs(Mark::Comma),
            (_, Some(mark)) => Style::Doubtful(mark),
            (_, None) => Style::Plain,
        };
        Some(numeral)
    }

    pub fn ascii(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// `usual` settles a doubtful numeral. None beyond the range of a double.
    pub fn value(&self, usual: Mark) -> Option<f64> {
        let mark = if let Style::Needs(mark) = self.style { mark } else { usual };
        let (mut plain, mut length) = ([0; LONGEST], 0);
        for &byte in self.ascii().iter().filter(|&&it| it != b' ' && it != mark.other().byte()) {
            plain[length] = if byte == b',' { b'.' } else { byte };
            length += 1;
        }
        let size: f64 = str::from_utf8(&plain[..length]).ok()?.parse().ok()?;
        size.is_finite().then_some(if self.is_negative { 0.0 - size } else { size })
    }
}

pub fn is_number(cell: &str) -> bool {
    Numeral::of(cell).is_some()
}

/// The digits, whether they are negative, and their unit: `-$5`, `$-5`, `($5)` and `5 €-`.
fn undress(cell: &str) -> Option<(&str, bool, Option<char>)> {
    const MINUS: [char; 4] = ['-', '−', '–', '－'];
    let (mut body, mut is_negative, mut unit) = (cell, None, None);
    let bare = |end: Option<u8>| end.is_some_and(|byte| byte.is_ascii_digit());
    while !(bare(body.bytes().next()) && bare(body.bytes().next_back())) {
        let (first, last) = (body.chars().next()?, body.chars().next_back()?);
        let (head, tail) = (&body[first.len_utf8()..], &body[..body.len() - last.len_utf8()]);
        let unsigned = is_negative.is_none();
        (body, is_negative, unit) = match (first, last) {
            ('(', ')') if unsigned => (&tail[1..], Some(true), unit),
            ('+', _) if unsigned => (head, Some(false), unit),
            _ if unsigned && MINUS.contains(&first) => (head, Some(true), unit),
            (_, '-') if unsigned => (tail, Some(true), unit),
            _ if unit.is_none() && UNITS.contains(&first) => (head, is_negative, Some(first)),
            _ if unit.is_none() && UNITS.contains(&last) => (tail, is_negative, Some(last)),
            _ => break,
        };
        body = body.trim();
    }
    Some((body, is_negative == Some(true), unit))
}

/// Every mark that can only group digits becomes a space.
fn in_ascii(c: char) -> Option<u8> {
    Some(match c {
        '0'..='9' | '.' | ',' | '+' | '-' => c as u8,
        'e' | 'E' => b'e',
        '−' => b'-',
        '．' | '٫' => b'.',
        '，' => b',',
        ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’' | '٬' => b' ',
        _ => {
            let mut digits = ZEROS.iter().map(|&zero| (c as u32).wrapping_sub(zero));
            b'0' + digits.find(|&digit| digit < 10)? as u8
        }
    })
}

fn cut(bytes: &[u8], at: u8) -> (&[u8], Option<&[u8]>) {
    match bytes.iter().position(|&byte| byte == at) {
        Some(index) => (&bytes[..index], Some(&bytes[index + 1..])),
        None => (bytes, None),
    }
}

fn all_digits(bytes: &[u8]) -> bool {
    bytes.iter().all(u8::is_ascii_digit)
}

/// Whether `mantissa` is a number when `mark` is the decimal mark.
fn fits(mantissa: &[u8], mark: Mark, may_be_grouped: bool) -> bool {
    let (whole, fraction) = cut(mantissa, mark.byte());
    let whole_fits = all_digits(whole)
        || may_be_grouped && (is_grouped(whole, b' ') || is_grouped(whole, mark.other().byte()));
    let fraction_fits = match fraction {
        None => !whole.is_empty(),
        // “5.” is a number, and “5,” is the start of a list.
        Some([]) => !whole.is_empty() && mark == Mark::Point,
        Some(digits) => all_digits(digits),
    };
    whole_fits && fraction_fits
}

/// In threes, or the Indian way: 12,34,567. No date is grouped like either.
fn is_grouped(whole: &[u8], by: u8) -> bool {
    // Counted from the right, the first mark follows three digits, and each other one `size` more.
    let in_groups_of = |size: usize| {
        whole.iter().rev().enumerate().all(|(place, byte)| match place.checked_sub(3) {
            Some(beyond) if beyond % (size + 1) == 0 => *byte == by,
            _ => byte.is_ascii_digit(),
        })
    };
    matches!(*whole, [b'1'..=b'9', .., mark, _, _, _] if mark == by)
        && (in_groups_of(3) || by == b',' && in_groups_of(2))
}
