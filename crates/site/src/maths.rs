//! LaTeX to MathML.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

/// Symbols that have the colour of their marks in the figures.
const COLOURED: [(&str, &str); 2] = [("α", "accent"), ("β", "violet")];

pub fn inline(latex: &str) -> Result<String, String> {
    typeset(latex, MathDisplay::Inline)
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
            pieces += &typeset(&std::mem::take(&mut piece), MathDisplay::Block)?;
        } else {
            piece += "\\quad";
        }
    }
    if !piece.is_empty() {
        pieces += &typeset(&piece, MathDisplay::Block)?;
    }
    Ok(format!("<span class=\"display\">{pieces}</span>"))
}

fn typeset(latex: &str, display: MathDisplay) -> Result<String, String> {
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| "The LaTeX converter failed to start.")?;
    // The font's prime is raised already, and as a superscript would float away.
    let with_raised_primes = latex.replace("''", "\\text{″}").replace('\'', "\\text{′}");
    let converted = converter.convert_with_local_state(&with_raised_primes, display);
    let mut mathml =
        converted.map_err(|error| format!("In ${latex}$: {}", error.error_message()))?.mathml;
    for (symbol, class) in COLOURED {
        mathml = mathml.replace(
            &format!("<mi>{symbol}</mi>"),
            &format!("<mi class=\"{class}\">{symbol}</mi>"),
        );
    }
    Ok(mathml)
}
