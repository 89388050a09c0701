//! A question in the making, and the teacher's shelf of finished ones. Both live in the progress.

use super::freedoms::{FREEDOMS, Freedom};
use super::goals::{GOALS, Goal, Target, minimum};
use super::quantities::quantities;
use super::task::{Task, open_scene};
use super::{Own, trials};
use crate::kinds::Posed;
use crate::packing::hash;
use crate::progress::{Change, Progress, slot};
use crate::question::{Mark, tidy};
use figure::{Figure, link};
use math::number::exact;
use std::rc::Rc;

pub struct Draft {
    scene: String,
    pub figure: Figure,
}

/// The form's fields are kept each under `make.` and its name.
pub fn field<'a>(progress: &'a Progress, name: &str) -> Option<&'a str> {
    progress.get(&format!("make.{name}"))
}

fn written_prompt(progress: &Progress) -> Option<&str> {
    field(progress, "prompt").filter(|it| !it.trim().is_empty())
}

fn set_field(name: &str, value: &str) -> Change {
    Change::Set(format!("make.{name}"), value.into())
}

pub fn is_of_form(change: &Change) -> bool {
    matches!(change, Change::Set(key, _) if key.starts_with("make."))
}

/// Each goal has its own fields, so that a look at another loses nothing.
pub fn field_name(goal: &Goal, name: &str) -> String {
    format!("{}.{name}", goal.name)
}

/// The address, on the practice page, at which a scene is made a question.
pub fn fragment(scene: &str) -> String {
    format!("#{}", link::write(&[("make".into(), scene.into())]))
}

impl Draft {
    pub fn open(scene: &str) -> Result<Self, String> {
        let draft = Self { scene: scene.into(), figure: open_scene(scene)? };
        if draft.goals().is_empty() {
            return Err("This scene has nothing to ask about yet. Give it some points.".into());
        }
        Ok(draft)
    }

    pub fn scene(&self) -> &str {
        &self.scene
    }

    pub fn goals(&self) -> Vec<&'static Goal> {
        GOALS.iter().copied().filter(|goal| (goal.suits)(&self.figure)).collect()
    }

    pub fn goal(&self, progress: &Progress) -> &'static Goal {
        let goals = self.goals();
        goals.iter().find(|goal| field(progress, "goal") == Some(goal.name)).unwrap_or(&goals[0])
    }

    pub fn quantity(&self, progress: &Progress) -> String {
        let names = Vec::from_iter(quantities(&self.figure).into_iter().map(|it| it.0));
        let chosen = names.iter().find(|name| field(progress, "quantity") == Some(name));
        chosen.or(names.first()).cloned().unwrap_or_default()
    }

    fn is_ticked(&self, progress: &Progress, name: &str, is_usual: bool) -> bool {
        field(progress, &field_name(self.goal(progress), name))
            .map_or(is_usual, |it| !it.is_empty())
    }

    pub fn is_blind(&self, progress: &Progress) -> bool {
        self.is_ticked(progress, "blind", matches!(self.goal(progress).target, Target::Steps(_)))
    }

    /// Those that suit the scene, and whether each is left to the students.
    pub fn freedoms(&self, progress: &Progress) -> Vec<(&'static Freedom, bool)> {
        let usual = self.goal(progress).free;
        let suited = FREEDOMS.iter().filter(|it| (it.suits)(&self.figure));
        suited.map(|it| (it, self.is_ticked(progress, it.name, usual.contains(&it.name)))).collect()
    }

    pub fn task(&self, progress: &Progress) -> Result<Rc<Task>, String> {
        let goal = self.goal(progress);
        let free = Vec::from_iter(
            self.freedoms(progress).into_iter().filter(|it| it.1).map(|it| it.0.name),
        );
        let target =
            field(progress, &field_name(goal, "target")).filter(|_| goal.target != Target::Found);
        let settings = [
            ("scene", &*self.scene),
            ("goal", goal.name),
            ("target", target.unwrap_or("")),
            ("quantity", &self.quantity(progress)),
            ("free", &free.join(",")),
            ("blind", if self.is_blind(progress) { "yes" } else { "" }),
        ];
        Ok(Task::read(&settings.map(|(key, value)| (key.into(), value.into())))?.into())
    }
}

/// The question as the teacher is to solve it. Their tries outlive a change of its prompt or its number.
pub fn posed(task: &Rc<Task>, progress: &Progress) -> Posed {
    let prompt = field(progress, "prompt").unwrap_or("").into();
    let own = Own { prompt, task: task.clone(), answer: String::new(), packed: String::new() };
    own.pose(task.figure_name() ^ hash(task.goal.name))
}

/// The finished question, or what it still lacks.
pub fn finished(task: &Rc<Task>, progress: &Progress) -> Result<Own, &'static str> {
    let slot = slot(&posed(task, progress), 0);
    let (tries, shown) = (progress.tries(&slot), progress.draft(&slot));
    // An answer that is on show is the one meant, where several were right.
    let answers =
        tries.iter().copied().filter(|&it| Some(it) == shown).chain(tries.iter().copied().rev());
    let is_right = |answer: &&str| task.check(answer) == Mark::Right;
    let answer = Vec::from_iter(answers).into_iter().find(is_right);
    let lack = |words| if trials::is_busy() { trials::CHECKING } else { words };
    let needs_solving = |task: &Rc<Task>| match !task.is_typed()
        && (task.check(&task.first_answer()) == Mark::Right || trials::is_busy())
    {
        true => Err(lack(
            "The scene meets the goal before anything is changed. Ask for more, or set another scene in the lab.",
        )),
        false => Ok(()),
    };
    if task.goal.target != Target::Found {
        needs_solving(task)?;
    }
    let answer = answer.ok_or_else(|| lack("Solve it once, and it can go into a homework."))?;
    let found = task
        .measured(if task.is_typed() { "" } else { answer })
        .and_then(Result::ok)
        .unwrap_or_default();
    let task = match minimum(&found).filter(|_| task.goal.target == Target::Found) {
        Some(at) => {
            let target = ("target".into(), figure::values::write_numbers(at));
            Task::read(&[vec![target], task.settings()].concat())
                .map_err(|_| "That minimum cannot be stored.")?
                .into()
        }
        None => task.clone(),
    };
    needs_solving(&task)?;
    let prompt = written_prompt(progress).ok_or("Write a prompt.")?;
    let answer = if task.is_typed() { exact(tidy(found[0])) } else { answer.into() };
    Ok(Own::new(prompt, task, &answer))
}

/// Its name on the shelf, and that of its box in the homework's form.
pub fn shelf_name(packed: &str) -> String {
    format!("own.{}", hash(packed))
}

/// Puts it on the shelf and into the homework that is being set.
pub fn shelve(packed: &str) -> Vec<Change> {
    let name = shelf_name(packed);
    vec![Change::Set(format!("set.{name}"), "on".into()), Change::Set(name, packed.into())]
}

/// The next question begins with no prompt.
pub fn finish(own: &Own) -> Vec<Change> {
    [shelve(&own.packed), vec![set_field("prompt", "")]].concat()
}

/// The last that was taken off the shelf is kept under this name, so that it can be brought back.
pub const REMOVED: &str = "removed";

pub fn remove(packed: &str) -> Vec<Change> {
    vec![Change::Set(shelf_name(packed), String::new()), Change::Set(REMOVED.into(), packed.into())]
}

/// The packed questions, the earliest first.
pub fn shelf(progress: &Progress) -> impl Iterator<Item = &str> {
    progress
        .0
        .iter()
        .filter(|it| it.0.starts_with("own.") && !it.1.is_empty())
        .map(|it| it.1.as_str())
}

/// Fills the form from a finished question, and gives its scene. A prompt that is nowhere else stays.
pub fn reopen(own: &Own, progress: &Progress) -> (Vec<Change>, String) {
    let is_shelved =
        |prompt: &str| shelf(progress).flat_map(Own::read).any(|it| it.prompt == prompt);
    let unfinished = written_prompt(progress).filter(|it| !is_shelved(it));
    let (task, settings) = (&own.task, own.task.settings());
    let given = |key| link::value(&settings, key).unwrap_or("");
    let of_goal = |name: &str, value: &str| set_field(&field_name(task.goal, name), value);
    let mut changes = vec![
        set_field("prompt", unfinished.unwrap_or(&own.prompt)),
        set_field("goal", task.goal.name),
        set_field("quantity", given("quantity")),
        of_goal("target", given("target")),
        of_goal("blind", given("blind")),
    ];
    let is_free = |name| task.free.iter().any(|it| it.name == name);
    changes.extend(
        FREEDOMS.iter().map(|it| of_goal(it.name, if is_free(it.name) { "on" } else { "" })),
    );
    (changes, given("scene").into())
}
