//! LaTeX to MathML, for a lesson's text and a slide's.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{Markup, PreEscaped, html};

/// Symbols that have the colour of their marks in the figures.
const COLOURED: [(&str, &str); 2] = [("α", "accent"), ("β", "violet")];

pub fn typeset(latex: &str, is_displayed: bool) -> Result<String, String> {
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| "The LaTeX converter failed to start.")?;
    // The font's prime is raised already, and as a superscript would float away.
    let with_raised_primes = latex.replace("''", "\\text{″}").replace('\'', "\\text{′}");
    let display = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = converter.convert_with_local_state(&with_raised_primes, display);
    let mut mathml =
        converted.map_err(|error| format!("In ${latex}$: {}", error.error_message()))?.mathml;
    if has_typed_tag(latex, &mathml) || !mathml.split('<').skip(1).all(opens_with_inert_tag) {
        return Err(format!("In ${latex}$: links and HTML are not taken."));
    }
    for (symbol, class) in COLOURED {
        mathml = mathml.replace(
            &format!("<mi>{symbol}</mi>"),
            &format!("<mi class=\"{class}\">{symbol}</mi>"),
        );
    }
    Ok(mathml)
}

/// The converter does not escape an `\operatorname`. Anywhere else a typed `<` comes out as `&lt;`.
fn has_typed_tag(latex: &str, mathml: &str) -> bool {
    let commands =
        latex.split('\\').skip(1).map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
    let typed = latex.matches('<').count()
        + commands.filter(|name| matches!(name, Some("lt" | "textless"))).count();
    mathml.matches("&lt;").count() < typed
}

/// The converter also makes links. A lecture comes from anyone, so every tag must be one of those
/// that set maths, with nothing in it that could run, fetch or leave its place.
fn opens_with_inert_tag(piece: &str) -> bool {
    const TAGS: &str = "math mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd mpadded mphantom mstyle menclose b i code span";
    const ATTRIBUTES: &str = "display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form lspace rspace minsize maxsize accent accentunder linethickness width height depth voffset notation style";
    let is_among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let Some((tag, _)) = piece.split_once('>') else { return false };
    let tag = tag.trim_matches('/');
    let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
    let words: Vec<&str> = attributes.split('"').collect();
    is_among(TAGS, name)
        && words.chunks(2).all(|pair| match pair {
            [name, value] => {
                name.trim().strip_suffix('=').is_some_and(|name| is_among(ATTRIBUTES, name))
                    && !value.contains(['(', '\\', '&'])
                    && !value.to_ascii_lowercase().contains("position")
            }
            rest => rest[0].trim().is_empty(),
        })
}

/// The first formula in `text`: what comes before it, its LaTeX with its dollars, and the rest.
/// As in Pandoc, single dollars hug their formula and no digit follows, so "$5 and $6" is words.
fn first_formula(text: &str) -> Option<[&str; 3]> {
    // Two backslashes are a line's end, and escape nothing.
    let is_escaped = |at: usize| (at - text[..at].trim_end_matches('\\').len()) % 2 == 1;
    let dollars = || text.match_indices('$').map(|it| it.0).filter(|&at| !is_escaped(at));
    dollars().find_map(|open| {
        let end = if text[open..].starts_with("$$") {
            open + 4 + text[open + 2..].find("$$")?
        } else {
            let close = dollars().find(|&at| at > open + 1)?;
            let inner = &text[open + 1..close];
            let is_price = text[close + 1..].starts_with(|next: char| next.is_ascii_digit());
            (inner.trim() == inner && !is_price).then_some(close + 1)?
        };
        Some([&text[..open], &text[open..end], &text[end..]])
    })
}

/// As in LaTeX, `\\` ends a line and `\$` is a dollar.
fn words(text: &str) -> Markup {
    html! { @for (index, line) in text.split("\\\\").enumerate() { @if index > 0 { br; } (line.replace("\\$", "$")) } }
}

/// Text with its formulas typeset, and the first mistake. A formula with a mistake stands as typed.
pub fn within_text(mut text: &str) -> (Markup, Option<String>) {
    let (mut pieces, mut mistake) = (Vec::new(), None);
    while let Some([before, formula, rest]) = first_formula(text) {
        let is_displayed = formula.starts_with("$$");
        let dollars = 1 + usize::from(is_displayed);
        let mathml = typeset(&formula[dollars..formula.len() - dollars], is_displayed);
        // A line may break after any formula, and would leave its full stop alone on the next.
        let (stop, rest) = rest
            .split_at(usize::from(!is_displayed && rest.starts_with(['.', ',', '?', ':', ';'])));
        pieces.push(html! {
            (words(before))
            @match &mathml {
                Ok(mathml) if !stop.is_empty() => span.unbroken { (PreEscaped(mathml)) (stop) },
                Ok(mathml) => (PreEscaped(mathml)),
                Err(_) => { (formula) (stop) },
            }
        });
        (text, mistake) = (rest, mistake.or(mathml.err()));
    }
    (html! { @for piece in pieces { (piece) } (words(text)) }, mistake)
}
