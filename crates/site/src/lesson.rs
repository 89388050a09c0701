//! A lesson file as a whole: its title, its sections, and the blocks between its paragraphs.

use crate::blocks::{Block, KINDS};
use crate::page::{Kind, Page};
use crate::prose::{self, Prose};
use crate::scenes::Scenes;
use crate::{Mistake, at, facts, lecture, line_of};
use maud::{Markup, html};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};
use topics::lecture::Lecture;

pub struct Lesson {
    title: String,
    lede: String,
    body: Markup,
    sections: Vec<String>,
    /// Lessons stand in the order of these. One with no number comes last.
    pub number: u32,
    pub lecture: Lecture,
    /// How many numbers in the text the engine has confirmed.
    pub checked_facts: usize,
    pub scenes: Scenes,
}

pub(crate) enum Piece<'a> {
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

pub(crate) fn anchor(heading: &str) -> String {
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
    scenes.topics = blocks("page").next().map(Block::topics).transpose()?.flatten();
    for block in blocks("figure") {
        scenes.add(&block.name, block.settings()).map_err(at(block.line))?;
    }
    Ok(scenes)
}

/// The index of the piece that begins each figure's passage, but the first's: the last rule since
/// the figure before, or else the last heading of the highest level, or else the figure itself.
fn passage_starts(pieces: &[Piece]) -> Vec<usize> {
    let is_figure =
        |index: &usize| matches!(&pieces[*index], Piece::Block(it) if it.kind == "figure");
    let rank = |index: &usize| match pieces[*index] {
        Piece::Event(Event::Rule, _) => 3,
        Piece::Heading(HeadingLevel::H2, _) => 2,
        Piece::Heading(..) => 1,
        _ => 0,
    };
    let figures: Vec<usize> = (0..pieces.len()).filter(is_figure).collect();
    figures.windows(2).filter_map(|pair| (pair[0] + 1..=pair[1]).max_by_key(rank)).collect()
}

fn first_paragraph(pieces: &[Piece]) -> String {
    let events = pieces
        .iter()
        .filter_map(|it| if let Piece::Event(event, _) = it { Some(event) } else { None });
    events
        .take_while(|event| **event != Event::End(TagEnd::Paragraph))
        .map(lecture::words)
        .collect()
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
        let page = pieces.iter().find_map(|piece| match piece {
            Piece::Block(block) if block.kind == "page" => Some(block),
            _ => None,
        });
        let number = page.map(Block::number).transpose()?.flatten().unwrap_or(u32::MAX);
        let starts = passage_starts(&pieces);
        let mut prose = Prose::new(&scenes);
        for (index, piece) in pieces.iter().enumerate() {
            if starts.contains(&index) {
                prose.push_html("</section><section>".into());
            }
            let markup = match piece {
                Piece::Event(Event::Rule, _) if starts.contains(&index) => continue,
                Piece::Event(event, line) => {
                    prose.push(event.clone()).map_err(at(*line))?;
                    continue;
                }
                Piece::Heading(HeadingLevel::H1, text) => html! { h1 { (text) } },
                Piece::Heading(level, text) => {
                    let (id, link) =
                        (anchor(text), html! { a href={ "#" (anchor(text)) } { (text) } });
                    html! { @if *level == HeadingLevel::H2 { h2 id=(id) { (link) } } @else { h3 id=(id) { (link) } } }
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
        let lede = first_paragraph(&pieces);
        let lecture = lecture::make(&title, &lede, &pieces, &scenes)?;
        Ok(Self { title, lede, body, sections, number, lecture, checked_facts, scenes })
    }

    /// `engine` is the address of its own module, if it has one.
    pub fn into_page(self, name: &str, engine: Option<String>) -> Page {
        Page {
            name: name.into(),
            title: self.title,
            description: self.lede.replace('$', ""),
            engine,
            head: html! { @for module in ["berths.js", "place.js"] { link rel="modulepreload" href=(module); } script type="module" src="lesson.js" {} },
            content: html! { article { section { (self.body) } p.resume hidden { a { "Go on from “" span {} "”" } button type="button" aria-label="Stay here" { "×" } } } },
            kind: Kind::Lesson(self.sections),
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
