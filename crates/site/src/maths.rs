//! A lesson's formulas, in a line of text or displayed.

use figure::latex::typeset;

pub fn inline(latex: &str) -> Result<String, String> {
    typeset(latex, false)
}

/// A displayed formula in pieces, cut at each outermost `\quad`, which a narrow screen can wrap.
pub fn display(latex: &str) -> Result<String, String> {
    let spaced = latex.replace("\\qquad", "\\quad");
    let (mut pieces, mut piece) = (String::new(), String::new());
    for part in spaced.split("\\quad") {
        piece += part;
        let is_closed = |open, close| piece.matches(open).count() == piece.matches(close).count();
        if is_closed("{", "}") && is_closed("\\begin", "\\end") && is_closed("\\left(", "\\right)")
        {
            pieces += &typeset(&std::mem::take(&mut piece), true)?;
        } else {
            piece += "\\quad";
        }
    }
    if !piece.is_empty() {
        pieces += &typeset(&piece, true)?;
    }
    Ok(format!("<span class=\"display\">{pieces}</span>"))
}
