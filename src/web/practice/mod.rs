//! The practice page: which screen the address asks for, and the events that reach it.

mod answers;
mod store;
mod teaching;

use super::morph::morph;
use super::{closest, document, faults, find, listen, window};
use figure::link;
use practice::homework::Homework;
use practice::kinds::{Kind, Posed};
use practice::marking::Gradebook;
use practice::progress::Change;
use practice::view::{self, marks, student, teacher};
use std::cell::RefCell;
use store::Store;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, HtmlElement, HtmlFormElement};

enum Screen {
    Overview,
    Practice,
    /// With the student's name, once it is given.
    Homework(Homework, Option<String>),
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
    /// The answer to the last button pressed on the teacher's form.
    remark: &'static str,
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
        Some(())
    });
}

const FAULT: &str = "That met a fault in Downhill, so the page has gone back to your saved work.";

fn random_seed() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

type Handler = fn(&mut Page, &Event) -> Option<()>;

#[wasm_bindgen(js_name = runPractice)]
pub fn run_practice(root: Element) {
    let (page, window): (&EventTarget, &EventTarget) = (&root, &window());
    let handlers: [(&EventTarget, &str, Handler); 10] = [
        (window, "hashchange", |page, _| page.navigate().and_then(|()| page.focus("h1"))),
        (window, "storage", |page, _| page.follow_other_tab()),
        (window, "dragover", teaching::drag_over),
        (window, "drop", teaching::dropped),
        (page, "click", click),
        (page, "submit", submit),
        (page, "input", |page, event| {
            answers::note_typing(page, event)
                .or_else(|| answers::note_name(page, event))
                .or_else(|| teaching::note_field(page, event))
        }),
        (page, "change", teaching::picked),
        (page, "scenechange", answers::note_move),
        (page, "pointerdown", teaching::hand_out),
    ];
    for (target, kind, handle) in handlers {
        listen(target, kind, Box::new(move |event| with_page(&mut |page| handle(page, event))))
            .forget();
    }
    let (store, book, sheet, remark) = Default::default();
    PAGE.set(Some(Page { root, screen: Screen::Overview, sheet, store, book, remark }));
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
        action => teaching::act(page, action, &button),
    }
}

fn submit(page: &mut Page, event: &Event) -> Option<()> {
    let form = closest(event, "form[data-do]")?;
    event.prevent_default();
    match form.get_attribute("data-do")?.as_str() {
        "check" => answers::check(page, &form),
        "begin" => answers::begin(page, &form),
        _ => None,
    }
}

impl Page {
    fn navigate(&mut self) -> Option<()> {
        self.choose_screen()?;
        self.show()
    }

    /// The screen follows from the address and the progress alone, so a reload brings it back.
    fn choose_screen(&mut self) -> Option<()> {
        let settings = link::read(&window().location().hash().ok()?);
        let value = |key| link::value(&settings, key);
        self.reread();
        self.sheet.clear();
        self.screen = if value("homework").is_some() {
            match Homework::read(&settings) {
                Ok(homework) => {
                    let name = self.store.progress.get(&homework.name_key());
                    let name = name.filter(|name| !name.is_empty()).map(String::from);
                    self.sheet.extend(name.iter().flat_map(|name| homework.questions(name)));
                    Screen::Homework(homework, name)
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
        self.remark = "";
        self.refresh()?;
        // A control that has been used no longer follows its attributes.
        let forms = self.root.query_selector_all("form").ok()?;
        for form in (0..forms.length()).filter_map(|index| forms.get(index)) {
            form.unchecked_into::<HtmlFormElement>().reset();
        }
        Some(())
    }

    /// Writes a new screen, with nothing left over from the last.
    fn show(&mut self) -> Option<()> {
        self.remark = "";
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
            Screen::Homework(homework, Some(name)) => {
                student::homework(homework, name, &self.sheet, progress)
            }
            Screen::Homework(homework, None) => {
                student::ask_name(homework, progress.get("name").unwrap_or_default())
            }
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
        find(&self.root, selector)?.unchecked_into::<HtmlElement>().focus().ok()
    }
}
