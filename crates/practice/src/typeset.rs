//! Prose with maths between dollar signs, as HTML and MathML. The lessons' LaTeX converter is too
//! large to download, and questions need little: `w_1`, `w^2`, and `[a,b;c,d]` for a matrix.

use maud::{Markup, html};

pub fn prose(text: &str) -> Markup {
    let pieces: Vec<&str> = text.split('$').collect();
    // Punctuation goes inside the formula before it, so that it never starts a line.
    let stop = |index: usize| {
        let piece = pieces.get(index).filter(|_| index > 0)?;
        piece.get(..1).filter(|first| ".,:;?".contains(first))
    };
    html! {
        @for (index, piece) in pieces.iter().enumerate() {
            @if index % 2 == 1 { (formula(piece, stop(index + 1))) }
            @else { (piece[stop(index).map_or(0, str::len)..]) }
        }
    }
}

/// A browser does not wrap a formula, so a long one is cut after each equals sign.
fn formula(text: &str, stop: Option<&str>) -> Markup {
    let is_long = text.chars().count() > 24;
    let stretches: Vec<&str> = text.split_inclusive(|c| is_long && "=≈".contains(c)).collect();
    html! {
        @for (index, stretch) in stretches.iter().enumerate() {
            @if index > 0 { wbr; }
            math {
                (row(stretch))
                @if let Some(stop) = stop.filter(|_| index + 1 == stretches.len()) { mtext { (stop) } }
            }
        }
    }
}

fn row(text: &str) -> Markup {
    let (mut atoms, mut rest, mut follows_operand) = (Vec::<Markup>::new(), text.trim(), false);
    while let Some(first) = rest.chars().next() {
        let (token, after) = split_token(rest);
        rest = after.trim_start();
        let atom = match first {
            '_' | '^' => {
                let ((script, after), base) = (split_token(rest), atoms.pop().unwrap_or_default());
                rest = after.trim_start();
                match rest.strip_prefix('^').map(split_token) {
                    Some((power, after)) => {
                        rest = after.trim_start();
                        html! { msubsup { (base) (row(script)) (row(power)) } }
                    }
                    None if first == '_' => html! { msub { (base) (row(script)) } },
                    None => html! { msup { (base) (row(script)) } },
                }
            }
            '[' => matrix(token.trim_matches(['[', ']'])),
            '0'..='9' | '½' => html! { mn { (token) } },
            'α' => html! { mi.accent { (token) } },
            'β' => html! { mi.violet { (token) } },
            '′' | '″' => html! { mtext { (token) } },
            '(' | ')' | '‖' | '/' | '∂' | '∇' => {
                html! { mo stretchy="false" lspace="0" rspace="0" { (token) } }
            }
            '−' | '+' | '±' if !follows_operand => {
                html! { mo lspace="0" rspace="0" { (token) } }
            }
            _ if first.is_alphabetic() => html! { mi { (token) } },
            _ => html! { mo form="infix" { (token) } },
        };
        follows_operand = first.is_alphanumeric() || ")‖_^[".contains(first);
        atoms.push(atom);
    }
    html! { @for atom in atoms { (atom) } }
}

fn split_token(text: &str) -> (&str, &str) {
    let end = match text.chars().next() {
        Some('0'..='9') => text.find(|c: char| !c.is_ascii_digit() && c != '.'),
        Some('[') => text.find(']').map(|close| close + 1),
        _ if text.starts_with("max") => Some(3),
        first => first.map(char::len_utf8),
    };
    text.split_at(end.unwrap_or(text.len()))
}

fn matrix(entries: &str) -> Markup {
    html! {
        mrow {
            mo { "[" }
            mtable { @for line in entries.split(';') { mtr { @for entry in line.split(',') { mtd { (row(entry)) } } } } }
            mo { "]" }
        }
    }
}
