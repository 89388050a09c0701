//! Markdown to HTML, with LaTeX, buttons that set a figure, and words in a mark's colour.

use crate::maths;
use crate::scenes::Scenes;
use figure::paint::Tone;
use maud::{Markup, PreEscaped};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html::push_html};

pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(
        markdown,
        Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION,
    )
}

pub struct Prose<'a> {
    scenes: &'a Scenes,
    pub events: Vec<Event<'a>>,
    /// The closing tag of the link in progress, where it is not a plain one.
    link_end: Option<&'static str>,
    follows_maths: bool,
}

impl<'a> Prose<'a> {
    pub fn new(scenes: &'a Scenes) -> Self {
        Self { scenes, events: Vec::new(), link_end: None, follows_maths: false }
    }

    pub fn push_html(&mut self, html: String) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    pub fn push(&mut self, event: Event<'a>) -> Result<(), String> {
        let follows_maths =
            std::mem::replace(&mut self.follows_maths, matches!(event, Event::InlineMath(_)));
        match event {
            Event::InlineMath(latex) => self.push_html(maths::inline(&latex)?),
            Event::DisplayMath(latex) => self.push_html(maths::display(&latex)?),
            Event::Text(text)
                if text.contains("$\\") || text.starts_with('\\') && text.len() > 2 =>
            {
                return Err(format!("This looks like LaTeX with a brace or a $ missing: {text}"));
            }
            // A browser would otherwise start a line with the comma after a formula.
            Event::Text(text) if follows_maths && !text.starts_with(' ') => {
                let (attached, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
                self.events.insert(
                    self.events.len() - 1,
                    Event::InlineHtml("<span class=\"unbroken\">".into()),
                );
                self.events.push(Event::Text(attached.to_string().into()));
                self.push_html("</span>".into());
                self.events.push(Event::Text(rest.to_string().into()));
            }
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("scene:") => {
                self.push_html(self.scenes.button(&dest_url["scene:".len()..])?);
                self.link_end = Some("</button>");
            }
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("tone:") => {
                let tone = &dest_url["tone:".len()..];
                if !Tone::PROPERTIES.contains(&format!("--{tone}").as_str()) {
                    return Err(format!("There is no tone called {tone}."));
                }
                self.push_html(format!("<span class=\"{tone}\">"));
                self.link_end = Some("</span>");
            }
            Event::End(TagEnd::Link) if self.link_end.is_some() => {
                let end = self.link_end.take().unwrap_or_default();
                self.name_button();
                self.push_html(end.into());
            }
            other => self.events.push(other),
        }
        Ok(())
    }

    /// Browsers make no name of MathML, so a button that holds some is given its text as one.
    fn name_button(&mut self) {
        let is_button =
            |event: &Event| matches!(event, Event::InlineHtml(html) if html.contains("button"));
        let Some(open) = self.events.iter().rposition(is_button) else { return };
        let mut inner = String::new();
        push_html(&mut inner, self.events[open + 1..].iter().cloned());
        let name: String = inner
            .replace("<msup>", " ")
            .split('<')
            .map(|piece| piece.rsplit('>').next().unwrap_or(piece))
            .collect();
        if let Event::InlineHtml(tag) = &mut self.events[open]
            && tag.starts_with("<button")
            && inner.contains("<math")
        {
            *tag = tag
                .replacen(
                    "<button",
                    &format!("<button aria-label=\"{}\"", name.trim().replace('"', "&quot;")),
                    1,
                )
                .into();
        }
    }

    pub fn finish(self) -> Markup {
        let mut html = String::new();
        push_html(&mut html, self.events.into_iter());
        PreEscaped(html)
    }
}

/// One line of Markdown, with no paragraph round it.
pub fn inline(markdown: &str, scenes: &Scenes) -> Result<Markup, String> {
    let mut prose = Prose::new(scenes);
    let is_paragraph = |event: &Event| {
        matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
    };
    parser(markdown)
        .filter(|event| !is_paragraph(event))
        .try_for_each(|event| prose.push(event))?;
    Ok(prose.finish())
}
