//! The fenced blocks of a lesson: its topics, figures, predictions and questions. Each is lines of `key: value`.

use crate::scenes::{self, Scenes};
use crate::{Mistake, at, prose};
use figure::{Setting, Topics, values};
use maud::{Markup, PreEscaped, html};
use practice::recognise;

pub const KINDS: [&str; 5] = ["page", "figure", "predict", "question", "contents"];

const PART: &str = "Each ask is followed by one answer and any slips. A number needs a hint last, and words need a slip to choose against.";
const OTHER_FORMULA: &str =
    "This is an example from the text. Reset brings back the figure’s own objective.";

pub struct Block {
    pub kind: String,
    pub name: String,
    pub line: usize,
    entries: Vec<Entry>,
}

struct Entry {
    key: String,
    value: String,
    line: usize,
}

impl Entry {
    fn prose(&self, markdown: &str, scenes: &Scenes) -> Result<Markup, Mistake> {
        prose::inline(markdown, scenes).map_err(at(self.line))
    }

    /// The two sides of `answer | reply`.
    fn sides(&self) -> (&str, &str) {
        self.value.split_once(" | ").unwrap_or((&self.value, ""))
    }
}

impl Block {
    /// `line` is that of the opening fence, and `info` is what follows the fence.
    pub fn read(info: &str, body: &str, line: usize) -> Result<Self, Mistake> {
        let (kind, name) = info.split_once(' ').unwrap_or((info, ""));
        let entry = |(text, line): (&str, usize)| {
            let (key, value) = text
                .split_once(':')
                .ok_or_else(|| at(line)("Write this line as key: value.".into()))?;
            Ok(Entry { key: key.trim().into(), value: value.trim().into(), line })
        };
        let entries =
            body.lines().zip(line + 1..).filter(|(text, _)| !text.trim().is_empty()).map(entry);
        Ok(Self {
            kind: kind.into(),
            name: name.trim().into(),
            line,
            entries: entries.collect::<Result<_, _>>()?,
        })
    }

    pub fn settings(&self) -> Vec<Setting> {
        self.entries
            .iter()
            .filter(|it| !matches!(it.key.as_str(), "caption" | "when"))
            .map(|it| (it.key.clone(), it.value.clone()))
            .collect()
    }

    fn all<'a>(&'a self, keys: &'a [&str]) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(|entry| keys.contains(&entry.key.as_str()))
    }

    fn allow(&self, keys: &[&str]) -> Result<(), Mistake> {
        match self.entries.iter().find(|entry| !keys.contains(&entry.key.as_str())) {
            Some(entry) => Err(at(entry.line)(format!(
                "A {} takes {}, not {}.",
                self.kind,
                keys.join(", "),
                entry.key
            ))),
            None => Ok(()),
        }
    }

    /// The topics that a `page` block names, in the order of the list of them all.
    pub fn topics(&self) -> Result<Option<Topics>, Mistake> {
        self.allow(&["topics", "number", "verdicts"])?;
        let mut names = Vec::new();
        for entry in self.all(&["topics"]) {
            for name in entry.value.split(',').map(str::trim) {
                if topics::ALL.iter().all(|topic| topic.name != name) {
                    return Err(at(entry.line)(format!("There is no topic called {name}.")));
                }
                names.push(name);
            }
        }
        if !names.is_empty() && self.all(&["verdicts"]).all(|entry| entry.value != "no") {
            names.push(topics::verdicts::TOPIC.name);
        }
        let named =
            Vec::from_iter(topics::ALL.iter().copied().filter(|it| names.contains(&it.name)));
        Ok((!named.is_empty()).then(|| &*named.leak()))
    }

    /// A `page` block's place in the course.
    pub fn number(&self) -> Result<Option<u32>, Mistake> {
        let read = |entry: &Entry| {
            entry
                .value
                .parse()
                .map_err(|_| at(entry.line)("A lesson's number is a whole number.".into()))
        };
        self.all(&["number"]).next().map(read).transpose()
    }

    /// The values of these keys, each with its key.
    pub fn values<'a>(&'a self, keys: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.all(keys).map(|entry| (entry.key.as_str(), entry.value.as_str()))
    }

    /// The first caption whose conditions hold is shown: a `when`, then the figure's own.
    pub fn figure(&self, scenes: &Scenes) -> Result<Markup, Mistake> {
        let template = |entry: &Entry, (changes, caption): (&str, &str)| {
            let conditions = scenes.conditions(&self.name, changes).map_err(at(entry.line))?;
            Ok::<_, Mistake>(
                html! { template data-for=(conditions) { (entry.prose(caption, scenes)?) } },
            )
        };
        Ok(html! { div.berth { figure id=(scenes::anchor(&self.name)) {
                @for entry in self.all(&["caption"]) { figcaption { (entry.prose(&entry.value, scenes)?) } }
                (scenes.element(&self.name, &self.settings()))
                @for entry in self.all(&["when"]) { (template(entry, entry.sides())?) }
                @for entry in self.all(&["caption"]) { (template(entry, ("", &entry.value))?) }
                template { (OTHER_FORMULA) }
                button.dismiss type="button" aria-label="Put this figure away" hidden { "×" }
            } }
        })
    }

    /// Choosing reveals the button and the reply by CSS alone.
    pub fn predict(&self, scenes: &Scenes) -> Result<Markup, Mistake> {
        self.allow(&["ask", "yes", "no", "before", "run"])?;
        Ok(html! {
            fieldset.predict {
                legend {
                    span.kicker { "Predict" }
                    @for entry in self.all(&["ask"]) { (entry.prose(&entry.value, scenes)?) }
                }
                @for entry in self.all(&["yes", "no"]) {
                    @let (option, reply) = entry.sides();
                    label { input type="radio" name={ "predict-" (self.line) } value=(entry.line); span { (entry.prose(option, scenes)?) } }
                    p.reply { (outcome(entry.key == "yes")) (entry.prose(reply, scenes)?) }
                }
                @for entry in self.all(&["run"]) {
                    p.run { (PreEscaped(scenes.button(&entry.value).map_err(at(entry.line))?)) "Run it" (PreEscaped("</button>")) }
                }
            }
        })
    }

    pub fn question(&self, scenes: &Scenes) -> Result<Markup, Mistake> {
        self.allow(&["given", "ask", "answer", "slip", "hint", "solution"])?;
        let parts: Vec<&Entry> = self.all(&["ask", "answer", "slip", "hint"]).collect();
        Ok(html! {
            section.question {
                span.kicker { "Question " (self.name) }
                @for entry in self.all(&["given"]) { p { (entry.prose(&entry.value, scenes)?) } }
                @for part in parts.chunk_by(|_, next| next.key != "ask") { (answer_form(part, scenes)?) }
                details {
                    summary { "Worked solution" }
                    @for entry in self.all(&["solution"]) { p { (entry.prose(&entry.value, scenes)?) } }
                }
            }
        })
    }
}

fn outcome(is_right: bool) -> Markup {
    html! { @if is_right { strong.theory { "Right." } } @else { strong.warning { "Not quite." } } " " }
}

/// A number is typed. Words are offered as choices, in alphabetical order.
fn answer_form(entries: &[&Entry], scenes: &Scenes) -> Result<Markup, Mistake> {
    let hint = entries.last().filter(|entry| entry.key == "hint");
    let (ask, known) = match &entries[..entries.len() - usize::from(hint.is_some())] {
        [ask, known @ ..]
            if ask.key == "ask" && known.first().is_some_and(|it| it.key == "answer") =>
        {
            (ask, known)
        }
        _ => return Err(at(entries[0].line)(PART.into())),
    };
    let is_typed = values::number(known[0].sides().0).is_ok();
    match is_typed {
        true if hint.is_some() => check_numbers(known)?,
        false if known.len() > 1 => {}
        _ => return Err(at(ask.line)(PART.into())),
    }
    let mut choices: Vec<&str> = known.iter().map(|entry| entry.sides().0).collect();
    choices.sort_unstable();
    let id = format!("answer-{}", ask.line);
    Ok(html! {
        form.answer {
            @if is_typed {
                label for=(id) { (ask.prose(&ask.value, scenes)?) }
                input id=(id) name=(id) type="text" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done";
            } @else {
                p id=(id) { (ask.prose(&ask.value, scenes)?) }
                div.options role="radiogroup" aria-labelledby=(id) {
                    @for choice in choices { label { input type="radio" name=(id) value=(choice); (choice) } }
                }
            }
            button disabled { "Check" }
            p.feedback aria-live="polite" {}
            @for (index, entry) in known.iter().enumerate() {
                template data-for=(entry.sides().0) { (outcome(index == 0)) (entry.prose(entry.sides().1, scenes)?) }
            }
            @if let Some(hint) = hint { template { (outcome(false)) (hint.prose(&hint.value, scenes)?) } }
        }
    })
}

fn check_numbers(known: &[&Entry]) -> Result<(), Mistake> {
    let mut earlier = Vec::new();
    for entry in known {
        let (text, mistake) = (entry.sides().0, at(entry.line));
        if let Ok(Some(_)) = recognise(text, &earlier) {
            return Err(mistake("This cannot be told apart from an earlier answer.".into()));
        }
        earlier.push(values::number(text).map_err(mistake)?);
    }
    Ok(())
}
