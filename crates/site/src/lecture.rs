//! The ready lecture of a lesson: its figures, definitions and predictions, in their order.

use crate::blocks::Block;
use crate::lesson::Piece;
use crate::page::document;
use crate::scenes::Scenes;
use crate::{Mistake, at, prose};
use figure::Figure;
use maud::html;
use pulldown_cmark::{Event, Tag, TagEnd};
use topics::descent::PATH;
use topics::lecture::{LONGEST_CAPTION, Lecture, Slide};
use topics::regression::OPTIMUM;

/// The page that leads to the lecture, whose own link is too long for a lesson to carry.
pub fn file(lesson: &str) -> String {
    format!("{lesson}-lecture.html")
}

pub fn page(lecture: &Lecture) -> String {
    let address = format!("lab.html#{}", lecture.write(Some(0)));
    let head = html! { meta http-equiv="refresh" content={ "0; url=" (address) }; };
    document(&lecture.name, "icon.svg", head, html! { a href=(address) { "Open the lecture" } })
}

/// What a slide keeps of Markdown: the words and the LaTeX.
pub(crate) fn words(event: &Event) -> String {
    match event {
        Event::Text(text) | Event::Code(text) => text.replace('$', "\\$"),
        Event::InlineMath(latex) => format!("${latex}$"),
        Event::DisplayMath(latex) => format!("$${latex}$$"),
        Event::Start(Tag::Item) => " \\\\ ".into(),
        Event::SoftBreak | Event::End(TagEnd::Paragraph) => " ".into(),
        _ => String::new(),
    }
}

fn plain(markdown: &str) -> String {
    prose::parser(markdown).map(|event| words(&event)).collect::<String>().trim().into()
}

/// A lesson leaves the best fit for the reader to find, and so does its lecture.
fn scene(mut figure: Figure) -> Option<String> {
    if figure.written("data").is_some() {
        figure.hide.push(&OPTIMUM);
    }
    Some(figure.link())
}

/// A run is kept back on one slide. Any other question has a slide before the change, and one after.
fn prediction(block: &Block, title: &str, scenes: &Scenes) -> Result<Vec<Slide>, String> {
    let value = |key| block.values(&["ask", "before", "run"]).find(|it| it.0 == key).map(|it| it.1);
    let (mut caption, mut answer) = (plain(value("ask").unwrap_or_default()), String::new());
    for ((key, text), letter) in block.values(&["yes", "no"]).zip('A'..) {
        let (option, reply) = text.split_once(" | ").unwrap_or((text, ""));
        caption += &format!(" \\\\ {letter}. {}", plain(option));
        if key == "yes" {
            answer += &format!("{letter}. {} \\\\ {} ", plain(option), plain(reply));
        }
    }
    let slide =
        |caption: &str, scene| Slide { caption: caption.trim().into(), ..Slide::new(title, scene) };
    let Some(run) = value("run") else {
        return Ok(vec![slide(&caption, None), slide(&answer, None)]);
    };
    let mut after = scenes.open(run)?;
    if after.shows(&PATH) && value("before").is_none() {
        after.is_predicting = true;
        return Ok(vec![Slide { answer: answer.trim().into(), ..slide(&caption, scene(after)) }]);
    }
    let before = match value("before").or(run.split('&').next()).unwrap_or(run) {
        "none" => None,
        reference => scene(scenes.open(reference)?),
    };
    Ok(vec![slide(&caption, before), slide(&answer, scene(after))])
}

/// The figures of a section with questions serve those, and are left out.
pub(crate) fn make(
    title: &str,
    lede: &str,
    pieces: &[Piece],
    scenes: &Scenes,
) -> Result<Lecture, Mistake> {
    let mut slides = vec![Slide { caption: lede.into(), ..Slide::new(title, None) }];
    let (mut heading, mut definition, mut is_exercise) = (title, None, false);
    for piece in pieces {
        let made = slides.len();
        match piece {
            Piece::Heading(_, text) => (heading, is_exercise) = (text, false),
            Piece::Block(block) if block.kind == "question" => is_exercise = true,
            Piece::Block(block) if block.kind == "figure" && !is_exercise => {
                let caption = block.values(&["caption"]).map(|it| plain(it.1)).collect();
                let figure = scenes.open(&block.name).map_err(at(block.line))?;
                slides.push(Slide { caption, ..Slide::new(heading, scene(figure)) });
            }
            Piece::Block(block) if block.kind == "predict" => {
                slides.extend(prediction(block, heading, scenes).map_err(at(block.line))?)
            }
            Piece::Event(Event::Start(Tag::BlockQuote(_)), _) => definition = Some(String::new()),
            Piece::Event(Event::End(TagEnd::BlockQuote(_)), _) => {
                let caption = definition.take().unwrap_or_default().trim().into();
                slides.push(Slide { caption, ..Slide::new(heading, None) })
            }
            Piece::Event(event, _) => definition.iter_mut().for_each(|it| *it += &words(event)),
            Piece::Block(_) => {}
        }
        // Words that were cut short could say something false.
        let is_long = |words: &String| words.chars().count() > LONGEST_CAPTION;
        if slides[made..].iter().any(|slide| is_long(&slide.caption) || is_long(&slide.answer)) {
            slides.truncate(made);
        }
    }
    Ok(Lecture { name: title.into(), slides })
}
