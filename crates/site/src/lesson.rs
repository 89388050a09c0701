//! A lesson file as a whole: its title, its sections, and the blocks between its paragraphs.

use crate::blocks::{Block, KINDS};
use crate::page::Page;
use crate::prose::{self, Prose};
use crate::scenes::Scenes;
use crate::{Mistake, at, facts, line_of};
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

pub struct Lesson {
    title: String,
    lede: String,
    body: Markup,
    /// How many numbers in the text the engine has confirmed.
    pub checked_facts: usize,
    pub scenes: Scenes,
}

enum Piece<'a> {
    Block(Block),
    /// A heading, with its plain text.
    Heading(HeadingLevel, String),
    /// Anything else, with its line.
    Event(Event<'a>, usize),
}

fn pieces(markdown: &str) -> Result<Vec<Piece<'_>>, Mistake> {
    let (mut events, mut pieces) = (prose::parser(markdown).into_offset_iter(), Vec::new());
    while let Some((event, range)) = events.next() {
        let line = line_of(markdown, range.start);
        let mut text_until = |end: TagEnd| -> String {
            let inner =
                events.by_ref().map(|pair| pair.0).take_while(|event| *event != Event::End(end));
            inner
                .filter_map(|event| {
                    if let Event::Text(text) = event { Some(text.into_string()) } else { None }
                })
                .collect()
        };
        pieces.push(match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if KINDS.contains(&info.split(' ').next().unwrap_or("")) =>
            {
                Piece::Block(Block::read(&info, &text_until(TagEnd::CodeBlock), line)?)
            }
            Event::Start(Tag::Heading { level, .. }) => {
                Piece::Heading(level, text_until(TagEnd::Heading(level)))
            }
            event => Piece::Event(event, line),
        });
    }
    Ok(pieces)
}

fn anchor(heading: &str) -> String {
    let words = heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

fn headings(pieces: &[Piece], wanted: HeadingLevel) -> Vec<String> {
    let text = |piece: &Piece| match piece {
        Piece::Heading(level, text) if *level == wanted => Some(text.clone()),
        _ => None,
    };
    pieces.iter().filter_map(text).collect()
}

fn figures(markdown: &str) -> Result<Scenes, Mistake> {
    let mut scenes = Scenes::default();
    let pieces = pieces(markdown)?;
    let blocks = |kind| {
        pieces.iter().filter_map(move |piece| match piece {
            Piece::Block(block) if block.kind == kind => Some(block),
            _ => None,
        })
    };
    scenes.topics = blocks("page").next().map(Block::topics).transpose()?;
    for block in blocks("figure") {
        scenes.add(&block.name, block.settings()).map_err(at(block.line))?;
    }
    Ok(scenes)
}

impl Lesson {
    pub fn read(markdown: &str) -> Result<Self, Mistake> {
        let scenes = figures(markdown)?;
        let (markdown, checked_facts) = facts::check(markdown, &scenes)?;
        let pieces = pieces(&markdown)?;
        let title = headings(&pieces, HeadingLevel::H1)
            .pop()
            .ok_or_else(|| at(1)("A lesson starts with # and its title.".into()))?;
        let sections = headings(&pieces, HeadingLevel::H2);
        let (mut prose, mut lede) = (Prose::new(&scenes), None);
        for piece in pieces {
            let markup = match piece {
                Piece::Event(event, line) => {
                    if let Event::Text(text) = &event {
                        lede.get_or_insert_with(|| text.to_string());
                    }
                    prose.push(event).map_err(at(line))?;
                    continue;
                }
                Piece::Heading(HeadingLevel::H1, text) => html! { h1 { (text) } },
                Piece::Heading(level, text) => {
                    let (id, link) =
                        (anchor(&text), html! { a href={ "#" (anchor(&text)) } { (text) } });
                    html! { @if level == HeadingLevel::H2 { (PreEscaped("</section><section>")) h2 id=(id) { (link) } } @else { h3 id=(id) { (link) } } }
                }
                Piece::Block(block) => match block.kind.as_str() {
                    "page" => continue,
                    "figure" => block.figure(&scenes)?,
                    "predict" => block.predict(&scenes)?,
                    "question" => block.question(&scenes)?,
                    _ => contents(&sections),
                },
            };
            prose.push_html(markup.into_string());
        }
        let body = prose.finish();
        Ok(Self { title, lede: lede.unwrap_or_default(), body, checked_facts, scenes })
    }

    /// `engine` is the address of its own module, if it has one.
    pub fn into_page(self, name: &str, engine: Option<String>) -> Page {
        Page {
            name: name.into(),
            title: self.title,
            description: self.lede,
            engine,
            head: html! { script type="module" src="lesson.js" {} },
            content: html! { article { section { (self.body) } button.return type="button" hidden { "Back to the text" } } },
        }
    }
}

fn contents(sections: &[String]) -> Markup {
    html! {
        nav.contents aria-label="Contents" {
            p { "Contents" }
            ol { @for section in sections { li { a href={ "#" (anchor(section)) } { (section) } } } }
        }
    }
}
