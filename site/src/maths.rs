//! LaTeX to MathML.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

/// Symbols that have the colour of their marks in the figures.
const COLOURED: [(&str, &str); 2] = [("α", "accent"), ("β", "violet")];

pub fn typeset(latex: &str, is_display: bool) -> Result<String, String> {
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| "The LaTeX converter failed to start.")?;
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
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
    Ok(if is_display { format!("<span class=\"display\">{mathml}</span>") } else { mathml })
}
