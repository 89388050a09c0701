//! A teacher's own question: a prompt, a task in a scene, and the answer that shows it can be done.

pub mod draft;
pub mod freedoms;
pub mod givens;
pub mod goals;
pub mod quantities;
pub mod task;
pub mod trials;

use crate::kinds::{OWN, Posed};
use crate::packing::{pack, unpack};
use crate::progress::{check_format, format_entry};
use crate::question::{Input, Part, Question};
use figure::link;
use goals::Target;
use math::number::significant;
use std::rc::Rc;
use task::{LONGEST_SCENE, Task};

pub const LONGEST_PROMPT: usize = 1000;

#[derive(Clone)]
pub struct Own {
    pub prompt: String,
    pub task: Rc<Task>,
    pub answer: String,
    /// As it was first packed. A homework's numbers follow from its link, which must never change.
    pub packed: String,
}

impl Own {
    pub fn new(prompt: &str, task: Rc<Task>, answer: &str) -> Self {
        let (prompt, answer): (String, String) =
            (prompt.trim().chars().take(LONGEST_PROMPT).collect(), answer.into());
        let texts = vec![
            format_entry("question", 1),
            ("prompt".into(), prompt.clone()),
            ("answer".into(), answer.clone()),
        ];
        let packed = pack(&link::write(&[texts, task.settings()].concat()));
        Self { prompt, task, answer, packed }
    }

    pub fn read(packed: &str) -> Result<Self, String> {
        let text = unpack(packed, 5 * LONGEST_SCENE)
            .map_err(|_| "One of the teacher’s own questions is damaged.")?;
        let settings = link::read(&text);
        check_format(&settings, "question", 1)?;
        let task = Task::read(&settings)?;
        if task.goal.target == Target::Found && task.target.is_empty() {
            return Err("A question names no minimum.".into());
        }
        let [prompt, answer] =
            ["prompt", "answer"].map(|key| link::value(&settings, key).unwrap_or(""));
        let prompt = prompt.chars().take(LONGEST_PROMPT).collect();
        Ok(Self { prompt, task: task.into(), answer: answer.into(), packed: packed.into() })
    }

    /// The teacher's answer in words.
    fn solution(&self) -> String {
        if self.task.is_typed() {
            return format!(
                "It is {}.",
                self.answer.parse().map_or(String::new(), |it| significant(it, 6))
            );
        }
        let settings =
            link::read(&self.answer).into_iter().filter(|it| it.0 != "v" && it.0 != "grips");
        let settings = Vec::from_iter(
            settings.map(|(key, value)| format!("{key} = {}", value.replace(',', ", "))),
        );
        match settings.is_empty() {
            true => "One answer is in the figure.".into(),
            false => format!("One answer is {}.", settings.join("; ").replace('$', "")),
        }
    }

    /// The seed only tells one student's work from another's: all have the same question.
    pub fn pose(&self, seed: u32) -> Posed {
        let (input, answer) = (Input::Goal(self.task.clone()), self.answer.clone());
        let question = Question {
            given: self.prompt.clone(),
            parts: vec![Part { ask: self.task.ask(), input, answer, slips: Vec::new(), hint: "" }],
            solution: vec![self.solution()],
            scene: link::write(&self.task.answered(if self.task.is_typed() {
                ""
            } else {
                &self.answer
            })),
        };
        Posed { kind: &OWN, id: format!("{}.{seed}", OWN.name), question }
    }
}
