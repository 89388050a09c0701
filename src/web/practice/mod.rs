//! The practice page: which screen the address asks for, and the events that reach it.

mod answers;
mod course;
mod making;
mod marking;
mod store;
mod teaching;

use super::morph::morph;
use super::{closest, document, faults, find, listen, window};
use course::{Course, Session};
use figure::link;
use js_sys::{Date, Function};
use practice::homework::Homework;
use practice::kinds::{Kind, Posed};
use practice::marking::Gradebook;
use practice::own::draft::Draft;
use practice::own::{task::Task, trials};
use practice::progress::Change;
use practice::view::student::Sitting;
use practice::view::{self, maker, marks, student, teacher};
use std::cell::RefCell;
use std::rc::Rc;
use store::Store;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, HtmlElement, HtmlFormElement};

enum Screen {
    Overview,
    Practice,
    /// With the student's name, once it is given.
    Homework(Homework, Option<String>, Sitting),
    /// With the question that the form makes of the scene, or why it makes none.
    Make(Box<Draft>, Result<Rc<Task>, String>),
    /// With the seed of the homework being set.
    Set(u32),
    Mark,
    Broken(String),
}

struct Page {
    root: Element,
    screen: Screen,
    /// The questions on the screen.
    sheet: Vec<Posed>,
    store: Store,
    book: Gradebook,
    /// The answer to the last button pressed, and the result code on show. Any change ends both.
    remark: &'static str,
    code: String,
    /// A package's homework, which takes the place of the address.
    link: Option<String>,
    course: Option<Course>,
    /// Takes paths of the site, and promises their bytes.
    fetch_all: Function,
    /// Whether a slice of checking or marking is due.
    is_slice_due: bool,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// An event that an action itself sets off, such as a click on a download link, is let pass.
fn with_page(action: &mut dyn FnMut(&mut Page) -> Option<()>) {
    PAGE.with(|page| {
        let mut page = page.try_borrow_mut().ok()?;
        let page = page.as_mut()?;
        if !faults::survives(&mut || _ = action(page)) {
            faults::survives(&mut || _ = page.navigate());
            page.warn(Some(FAULT));
        }
        faults::survives(&mut || _ = page.follow_up());
        Some(())
    });
}

/// Milliseconds.
const SLICE: f64 = 10.0;

const FAULT: &str = "That met a fault in Downhill, so the page has gone back to your saved work.";

fn random_seed() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

type Handler = fn(&mut Page, &Event) -> Option<()>;

#[wasm_bindgen(js_name = runPractice)]
pub fn run_practice(
    root: Element,
    fetch_all: Function,
    link: Option<String>,
    session: Option<Session>,
) {
    let (page, window): (&EventTarget, &EventTarget) = (&root, &window());
    let handlers: [(&EventTarget, &str, Handler); 10] = [
        (window, "hashchange", |page, _| page.navigate().and_then(|()| page.focus("h1"))),
        (window, "storage", |page, _| page.follow_other_tab()),
        (window, "dragover", marking::drag_over),
        (window, "drop", marking::dropped),
        (page, "click", click),
        (page, "submit", submit),
        (page, "input", |page, event| {
            answers::note_typing(page, event)
                .or_else(|| answers::note_name(page, event))
                .or_else(|| teaching::note_field(page, event))
        }),
        (page, "change", marking::picked),
        (page, "scenechange", answers::note_move),
        (page, "pointerdown", teaching::hand_out),
    ];
    for (target, kind, handle) in handlers {
        listen(target, kind, Box::new(move |event| with_page(&mut |page| handle(page, event))))
            .forget();
    }
    let homework = link.as_ref().and_then(|link| Homework::read(&link::read(link)).ok());
    let (course, store) =
        session.zip(homework).map(|(session, it)| Course::open(session, &it)).unzip();
    let (store, screen) = (store.unwrap_or_default(), Screen::Overview);
    let (book, sheet, remark, code, is_slice_due) = Default::default();
    PAGE.set(Some(Page {
        root,
        screen,
        sheet,
        store,
        book,
        remark,
        code,
        link,
        course,
        fetch_all,
        is_slice_due,
    }));
    with_page(&mut |page| {
        page.book = store::load_marks().unwrap_or_default();
        page.navigate()
    });
}

fn click(page: &mut Page, event: &Event) -> Option<()> {
    teaching::hand_out(page, event);
    let button = closest(event, "button[data-do]")?;
    match button.get_attribute("data-do")?.as_str() {
        "another" => {
            page.practise(page.sheet.first()?.kind, None);
            page.show().and_then(|()| page.focus("h1"))
        }
        "solution" => {
            page.change(vec![Change::see_solution(page.sheet.first()?)]);
            page.refresh()
        }
        "rename" => answers::rename(page),
        "save-result" => answers::save_result(page),
        "copy-code" => answers::copy_code(page),
        action => teaching::act(page, action, &button),
    }
}

fn submit(page: &mut Page, event: &Event) -> Option<()> {
    let form = closest(event, "form[data-do]")?;
    event.prevent_default();
    match form.get_attribute("data-do")?.as_str() {
        "check" => answers::check(page, &form),
        "begin" => answers::begin(page, &form),
        "paste-codes" => marking::paste(page, &form),
        _ => None,
    }
}

impl Page {
    fn navigate(&mut self) -> Option<()> {
        trials::drop_waiting();
        self.choose_screen()?;
        self.show()
    }

    /// The screen follows from the address and the progress alone, so a reload brings it back.
    fn choose_screen(&mut self) -> Option<()> {
        let settings = link::read(&self.link.clone().or(window().location().hash().ok())?);
        let value = |key| link::value(&settings, key);
        self.reread();
        self.sheet.clear();
        self.screen = if value("homework").is_some() {
            match Homework::read(&settings) {
                Ok(homework) => {
                    let name = self.store.progress.get(&homework.name_key());
                    let (name, sitting) = match name.filter(|name| !name.is_empty()) {
                        _ if value("preview").is_some() => (Some("A preview"), Sitting::Preview),
                        name if self.course.is_some() => (name, Sitting::InCourse),
                        name => (name, Sitting::Student),
                    };
                    let name = name.map(String::from);
                    self.sheet.extend(name.iter().flat_map(|name| homework.questions(name)));
                    Screen::Homework(homework, name, sitting)
                }
                Err(reason) => Screen::Broken(reason),
            }
        } else if let Some(kind) = value("kind") {
            Kind::named(kind).map_or_else(Screen::Broken, |kind| {
                self.practise(kind, self.store.progress.seed(kind));
                Screen::Practice
            })
        } else if let Some(seed) = value("set") {
            Screen::Set(seed.parse().ok().or_else(|| teaching::begin_homework(self))?)
        } else if let Some(scene) = value("make") {
            Draft::open(scene).map_or_else(Screen::Broken, |draft| making::pose(self, draft))
        } else if value("mark").is_some() {
            Screen::Mark
        } else {
            Screen::Overview
        };
        Some(())
    }

    /// Without a seed, draws a question other than the one on the screen.
    fn practise(&mut self, kind: &'static Kind, seed: Option<u32>) {
        let chosen = seed.unwrap_or_else(random_seed);
        let posed = kind.pose(chosen);
        if self.sheet.first().is_some_and(|old| old.question.given == posed.question.given) {
            return self.practise(kind, None);
        }
        self.sheet = vec![posed];
        if seed.is_none() {
            self.change(vec![Change::seed(kind, chosen)]);
        }
    }

    fn change(&mut self, changes: Vec<Change>) {
        if !changes.is_empty() {
            (self.remark, self.code) = Default::default();
        }
        self.store.update(changes);
        self.warn(self.store.trouble);
    }

    /// Takes in what another tab may have stored.
    fn reread(&mut self) {
        self.change(Vec::new());
    }

    fn warn(&self, message: Option<&str>) {
        if let Some(notice) = find(&self.root, ".saving")
            && notice.text_content().as_deref() != message
        {
            notice.set_text_content(message);
        }
    }

    fn follow_other_tab(&mut self) -> Option<()> {
        let ids = |page: &Self| page.sheet.iter().map(|it| it.id.clone()).collect::<Vec<_>>();
        let before = ids(self);
        self.choose_screen()?;
        if ids(self) != before {
            return self.show();
        }
        (self.remark, self.code) = Default::default();
        let forms = self.root.query_selector_all("form").ok()?;
        let forms = Vec::from_iter(
            (0..forms.length())
                .filter_map(|index| forms.get(index)?.dyn_into::<HtmlFormElement>().ok()),
        );
        forms.iter().for_each(|form| _ = answers::drop_outdated_figure(self, form));
        self.refresh()?;
        // A control that has been used no longer follows its attributes.
        forms.iter().for_each(HtmlFormElement::reset);
        Some(())
    }

    /// Writes a new screen, with nothing left over from the last.
    fn show(&mut self) -> Option<()> {
        (self.remark, self.code) = Default::default();
        find(&self.root, ".screen")?.set_inner_html("");
        self.refresh()?;
        let title = find(&self.root, "h1")?.text_content()?;
        document().set_title(&format!("{title} · Downhill"));
        Some(())
    }

    fn refresh(&mut self) -> Option<()> {
        let progress = &self.store.progress;
        let markup = match &self.screen {
            Screen::Overview => student::overview(progress),
            Screen::Practice => student::practice(self.sheet.first()?, progress),
            Screen::Homework(homework, Some(name), sitting) => student::homework(
                homework,
                name,
                *sitting,
                &self.sheet,
                progress,
                [self.remark, &self.code],
            ),
            Screen::Homework(homework, None, _) => student::ask_name(homework, progress),
            Screen::Make(draft, task) => maker::screen(draft, task, &self.sheet, progress),
            Screen::Set(seed) => {
                let address = window().location().href().ok()?;
                teacher::form(progress, *seed, address.split('#').next()?, self.remark)
            }
            Screen::Mark => marks::screen(&self.book),
            Screen::Broken(reason) => view::broken_link(reason),
        };
        morph(&find(&self.root, ".screen")?, &markup.into_string());
        Some(())
    }

    fn focus(&self, selector: &str) -> Option<()> {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.focus_on(selector)
    }

    fn focus_on(&self, selector: &str) -> Option<()> {
        find(&self.root, selector)?.unchecked_into::<HtmlElement>().focus().ok()
    }

    fn is_marking(&self) -> bool {
        matches!(self.screen, Screen::Mark) && !self.book.waiting.is_empty()
    }

    /// After any action: what is left to check is begun, and a course system hears of the rest.
    fn follow_up(&mut self) -> Option<()> {
        if !trials::is_busy() && !self.is_marking() {
            return course::report(self);
        }
        if !std::mem::replace(&mut self.is_slice_due, true) {
            let slice = Closure::once_into_js(|| with_page(&mut Self::work));
            window().set_timeout_with_callback(slice.unchecked_ref()).ok()?;
        }
        Some(())
    }

    fn work(&mut self) -> Option<()> {
        self.is_slice_due = false;
        let (deadline, was_marking) = (Date::now() + SLICE, self.is_marking());
        while if was_marking { self.book.work() } else { trials::work() } {
            if Date::now() >= deadline && (trials::is_busy() || self.is_marking()) {
                find(&self.root, ".marking")?.set_text_content(Some(&marks::progress(&self.book)));
                return Some(());
            }
        }
        self.refresh()
    }
}
