//! Text becomes a list of assignments, between semicolons or line ends. Each right side is read as
//! a formula is, with `sign` and `floor` besides.

use super::token::{Kind, Tokens};
use super::{header, lexer, lookalikes, parser, refuse_if_long, words};
use crate::error::{FormulaError, Result, Span, refuse, whole};
use crate::expr::{Expr, Item};
use crate::function::STEPPED_FUNCTIONS;
use crate::name::{is_same_name, name_text, parts};

const MOST_LINES: usize = 20;
const MOST_CONSTANTS: usize = 12;
/// Of two that begin at one place, the first is taken.
const SIGNS: [&str; 11] =
    ["←", "<-", ":=", "+=", "-=", "−=", "*=", "/=", "=", "\\leftarrow", "\\gets"];

pub struct Statement {
    /// An index into the names.
    pub name: usize,
    pub expr: Expr,
    pub span: Span,
    /// As it was typed, without any comment.
    pub text: String,
}

/// The statements, and their names: those `given`, then any others that are assigned, then the
/// constants. A statement with no left side assigns to `implied`.
pub fn read(
    text: &str,
    given: &[&str],
    implied: Option<&str>,
) -> Result<(Vec<Statement>, Vec<String>)> {
    refuse_if_long(text)?;
    let mut names: Vec<String> = given.iter().map(|&name| name.into()).collect();
    let (mut pieces, mut sides) = (Vec::new(), Vec::new());
    for line in text.split(['\n', '\r']) {
        let code = line.split('#').next().unwrap_or_default();
        pieces
            .extend(assignments(code).into_iter().map(str::trim).filter(|piece| !piece.is_empty()));
    }
    if let Some(excess) = pieces.get(MOST_LINES) {
        return refuse(span_of(text, excess), "This is too long: the limit is 20 lines.");
    }
    for &piece in &pieces {
        let found = SIGNS.iter().filter_map(|&sign| Some((piece.find(sign)?, sign)));
        let (name, sign, right) = match (found.min_by_key(|it| it.0), implied) {
            (Some((at, sign)), _) => {
                (left_side(text, &piece[..at], piece)?, sign, &piece[at + sign.len()..])
            }
            (None, Some(name)) => (name.into(), "=", piece),
            (None, None) => {
                return refuse(
                    span_of(text, piece),
                    "Each line gives a name a value, as in θ = θ − αg.",
                );
            }
        };
        let known = names.iter().position(|known| is_same_name(known, &name));
        let index = known.unwrap_or(names.len());
        names.extend(known.is_none().then_some(name));
        sides.push((index, sign, tokens(text, right)?));
    }
    let (assigned, mut statements) = (names.len(), Vec::new());
    for ((name, sign, tokens), piece) in sides.into_iter().zip(pieces) {
        for (constant, span) in words::unknown_names(&tokens, &names) {
            refuse_misnamed(&constant, span)?;
            if constant == "H" {
                return refuse(
                    span,
                    "A typed rule cannot read the Hessian. Choose Newton from the menu, or give this constant another name.",
                );
            }
            if names.len() == assigned + MOST_CONSTANTS {
                return refuse(span, "There are too many constants: the limit is 12.");
            }
            names.push(constant);
        }
        lookalikes::refuse_lookalikes(&tokens, &names)?;
        let right = parser::parse(text, words::resolve(tokens, &names, true)?.0)?;
        let with_old = |inverse| {
            vec![
                Item::direct(Expr::Variable(names[name].clone())),
                Item { inverse, expr: right.clone() },
            ]
        };
        let expr = match sign {
            "+=" | "-=" | "−=" => Expr::Sum(with_old(sign != "+=")),
            "*=" | "/=" => Expr::Product(with_old(sign == "/=")),
            _ => right,
        };
        statements.push(Statement { name, expr, span: span_of(text, piece), text: piece.into() });
    }
    Ok((statements, names))
}

/// A comma parts two assignments too, outside brackets and where it is no decimal point.
fn assignments(line: &str) -> Vec<&str> {
    let (mut pieces, mut from, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in line.char_indices() {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        let is_parting = |rest: &str| depth == 0 && !rest.starts_with(|c: char| c.is_ascii_digit());
        if c == ';' || c == ',' && is_parting(&line[at + 1..]) && !line[..at].ends_with('\\') {
            pieces.push(&line[from..at]);
            from = at + 1;
        }
    }
    pieces.push(&line[from..]);
    pieces
}

/// Of a slice of `text`.
pub(super) fn span_of(text: &str, piece: &str) -> Span {
    let from = whole(&text[..piece.as_ptr().addr() - text.as_ptr().addr()])[1];
    [from, from + whole(piece)[1]]
}

/// Those of a slice of `text`, with their places in the whole.
fn tokens(text: &str, piece: &str) -> Result<Tokens> {
    let placed = |span: Span| span.map(|end| end + span_of(text, piece)[0]);
    for (marks, message) in MISREAD {
        let is_misread = |found: &(usize, &str)| !piece[..found.0].ends_with("lo");
        if let Some((at, _)) =
            marks.iter().find_map(|mark| piece.match_indices(mark).find(is_misread))
        {
            return refuse(span_of(text, &piece[at..]), message);
        }
    }
    let found =
        lexer::tokens(piece).map_err(|error| FormulaError { span: placed(error.span), ..error })?;
    let mut tokens = Tokens::default();
    for (kind, span) in found.kinds.into_iter().zip(found.spans) {
        let stepped = STEPPED_FUNCTIONS.iter().find_map(|&(name, function)| match &kind {
            Kind::Word(word) => Some((word.strip_suffix(name)?.to_string(), function)),
            _ => None,
        });
        let Some((factor, function)) = stepped else {
            tokens.push(kind, placed(span));
            continue;
        };
        if !factor.is_empty() {
            tokens.push(Kind::Word(factor), placed(span));
        }
        tokens.push(Kind::Function(function), placed(span));
    }
    Ok(tokens)
}

fn left_side(text: &str, left: &str, piece: &str) -> Result<String> {
    let span = span_of(text, if left.is_empty() { piece } else { left.trim_end() });
    let [Kind::Word(name), Kind::End] = &tokens(text, left)?.kinds[..] else {
        return refuse(span, "The left side is one name, such as θ or v.");
    };
    header::check(std::slice::from_ref(name), span)?;
    refuse_misnamed(name, span).map(|()| name.clone())
}

const NUMBERED: &str = "Leave out the step’s subscript. Lines are carried out in order, and a name has its latest value.";

/// What a paper's notation would be taken for is not what it means. The g of log(θ) is no such mark.
const MISREAD: [(&[&str], &str); 3] = [
    (&["_{t", "_(t", "ₜ"], NUMBERED),
    (
        &["g(θ", "g(theta", "g(\\theta", "∇", "\\nabla", "dθ", "dtheta"],
        "The slope is plain g, taken at θ as the step began. For a look ahead, see Nesterov’s text. For a product, write g*θ.",
    ),
    (
        &["||g||", "‖", "\\|"],
        "A rule sees one coordinate at a time, so it has no norm. The size of this slope is |g|.",
    ),
];

/// The g_t of a paper would otherwise be a constant.
fn refuse_misnamed(name: &str, span: Span) -> Result<()> {
    match parts(name) {
        (_, "t" | "k") => refuse(span, NUMBERED),
        ("grad" | "gradient", _) => {
            refuse(span, format!("The slope is g, and not “{}”.", name_text(name)))
        }
        _ => Ok(()),
    }
}
