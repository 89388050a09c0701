//! LaTeX in a slide's words, which may come from anyone.

use figure::latex::within_text;
use math::random::{Random, Stream};

#[test]
fn only_what_is_between_hugging_dollars_is_a_formula() {
    for (text, formulas, words) in [
        ("When $x > 1$, and $y$.", 2, "</math>,</span> and "),
        ("$$\\sum_i x_i$$", 1, "display=\"block\""),
        ("$\\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}$", 1, "<mtable"),
        ("$\\text{if } a<b \\implies \\mathbf{w}^\\top \\hat{x} \\in \\mathbb{R}$", 1, "&lt;"),
        (
            "$\\begin{aligned} a &= \\overline{b} \\\\ c &= \\color{red} d \\end{aligned}$",
            1,
            "<mtable",
        ),
        ("It costs $5 or $6.", 0, "It costs $5 or $6."),
        ("From $5-$6", 0, "From $5-$6"),
        ("\\$x\\$ and $ x $", 0, "$x$ and $ x $"),
        ("One\\\\$x^2$", 1, "One<br><math"),
        ("$", 0, "$"),
        ("$$ x", 0, "$$ x"),
        ("One \\\\ two <b>", 0, "One <br> two &lt;b&gt;"),
    ] {
        let (markup, mistake) = within_text(text);
        assert_eq!((markup.0.matches("<math").count(), mistake), (formulas, None), "{text}");
        assert!(markup.0.contains(words), "{text}: {}", markup.0);
    }
}

#[test]
fn a_formula_with_a_mistake_or_a_link_stands_as_it_was_typed() {
    for text in ["$\\frac{1$", "$\\nonsense$", "$\\href{https://example.org}{x}$"] {
        let (markup, mistake) = within_text(text);
        assert!(markup.0 == text && mistake.is_some(), "{text}: {}", markup.0);
    }
}

#[test]
fn no_words_panic_or_bring_an_element_of_their_own() {
    let pieces: Vec<&str> = r#"$ $ $$ \ \\ { { } } ^ _ & < > " ' é x 1 \frac \sqrt \text{ \text{<img> \operatorname{<img>} \operatorname{<b>x} \operatorname{</math>} \operatorname{\textless{}i\textgreater} \operatorname{\lt{}i\gt} \href{a}{b} \eqref{a} \label{a} \tag{<img>} \left( \right) \begin{align} \end{align} \begin{matrix} \end{matrix} \color{ \hspace{ \not \limits \textless img \mathrm{"#.split(' ').collect();
    let mut random = Random::new(1, Stream::Split);
    let mut typeset = 0;
    for _ in 0..20_000 {
        let mut pick = |count: usize| (random.uniform() * count as f64) as usize;
        let inner: String = (0..1 + pick(7)).map(|_| pieces[pick(pieces.len())]).collect();
        let markup = within_text(&format!("${inner}$")).0.0;
        assert!(!markup.contains("<img") && !markup.contains("<a "), "{inner}: {markup}");
        for tag in ["math", "b", "i"] {
            let opened = markup.matches(&format!("<{tag}>")).count()
                + markup.matches(&format!("<{tag} ")).count();
            assert_eq!(opened, markup.matches(&format!("</{tag}>")).count(), "{inner}: {markup}");
        }
        typeset += usize::from(markup.contains("<math"));
    }
    assert!(typeset > 1000);
}
