//! Shares tiles among the workers and this thread.
//!
//! Nothing ever waits on a worker for long: this thread takes the tiles when no worker responds,
//! and takes back any that is overdue. Callbacks run while the pool is not borrowed, so they may
//! submit jobs and drop tickets.

use super::remote::{LONGEST_START, Remote};
use super::task::{Task, Tiled};
use crate::web::{listen, window};
use gloo_events::EventListener;
use js_sys::Date;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageChannel, MessageEvent};

const MOST_WORKERS: usize = 8;

pub struct Pool<J: Tiled> {
    /// The newest is first.
    tasks: Vec<Weak<Task<J>>>,
    /// Started by the first job that can use them.
    remotes: Option<Vec<Option<Remote<J>>>>,
    /// A message through this gives this thread a turn, without the delay of nested timers.
    channel: MessageChannel,
    /// Waits for that message. A listener that stayed would keep Node from ending.
    coming_turn: Option<EventListener>,
    on_timer: Closure<dyn FnMut()>,
    is_timer_set: bool,
}

pub fn add<J: Tiled>(task: &Rc<Task<J>>) {
    J::pool().with_borrow_mut(|pool| {
        pool.tasks.insert(0, Rc::downgrade(task));
        if pool.remotes.is_none() && task.job.is_large() {
            // Node has no window, and no such workers.
            let count = web_sys::window().map_or(0, |window| {
                let processors = window.navigator().hardware_concurrency() as usize;
                processors.saturating_sub(1).clamp(1, MOST_WORKERS)
            });
            pool.remotes = Some((0..count).map(start).collect());
        }
        pool.plan();
    });
}

fn start<J: Tiled>(index: usize) -> Option<Remote<J>> {
    Remote::start(move |event| hear::<J>(index, event))
}

fn hear<J: Tiled>(index: usize, event: &Event) {
    let message = event.dyn_ref::<MessageEvent>().map(MessageEvent::data);
    let answer = J::pool().with_borrow_mut(|pool| {
        let remote = pool.remotes.as_mut()?[index].as_mut()?;
        match message {
            Some(greeting) if greeting.is_string() => remote.is_ready = true,
            Some(tray) => return remote.take_back(tray.unchecked_into()),
            None => {
                event.prevent_default();
                remote.retire();
            }
        }
        None
    });
    if let Some((loan, output)) = answer
        && let Some(task) = loan.task.upgrade()
    {
        task.receive(loan.runs, &output);
    }
    J::pool().with_borrow_mut(Pool::plan);
}

fn take_turn<J: Tiled>() {
    let task = J::pool().with_borrow_mut(|pool| {
        pool.coming_turn = None;
        pool.task_for_here(Date::now())
    });
    if let Some(task) = task {
        task.work_here();
    }
    J::pool().with_borrow_mut(Pool::plan);
}

impl<J: Tiled> Pool<J> {
    pub fn new() -> Self {
        let channel = MessageChannel::new().unwrap_throw();
        channel.port1().start();
        let on_timer = Closure::new(|| {
            J::pool().with_borrow_mut(|pool| {
                pool.is_timer_set = false;
                pool.plan();
            })
        });
        let (tasks, remotes, coming_turn, is_timer_set) = Default::default();
        Self { tasks, remotes, channel, coming_turn, on_timer, is_timer_set }
    }

    /// Fills the workers' queues, and arranges to be called again while any tile is unfinished.
    fn plan(&mut self) {
        let (now, mut is_unfinished) = (Date::now(), false);
        self.tasks.retain(|task| task.strong_count() > 0);
        for (index, place) in self.remotes.iter_mut().flatten().enumerate() {
            if let Some(mut remote) = place.take_if(|it| it.is_wasted(now)) {
                remote.retire();
                *place = start(index);
            }
        }
        for task in self.tasks.iter().filter_map(Weak::upgrade) {
            // Each tile to the least busy, so that small jobs are spread too.
            while (self.remotes.iter_mut().flatten().flatten())
                .min_by_key(|remote| remote.load().unwrap_or(usize::MAX))
                .is_some_and(|remote| remote.offer(&task, now).is_some())
            {}
            is_unfinished |= task.lent_since().is_some() || task.has_untaken();
        }
        if self.task_for_here(now).is_some() {
            self.coming_turn.get_or_insert_with(|| {
                let _ = self.channel.port2().post_message(&JsValue::UNDEFINED);
                listen(&self.channel.port1(), "message", Box::new(|_| take_turn::<J>()))
            });
        } else if is_unfinished && !std::mem::replace(&mut self.is_timer_set, true) {
            let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(
                self.on_timer.as_ref().unchecked_ref(),
                J::PATIENCE.min(LONGEST_START) as i32,
            );
        }
    }

    fn task_for_here(&self, now: f64) -> Option<Rc<Task<J>>> {
        let has_help = self.remotes.iter().flatten().flatten().any(|it| it.is_responsive(now));
        self.tasks.iter().filter_map(Weak::upgrade).find(|task| {
            let must_share = task.is_urgent || task.job.module().is_none() || !has_help;
            let is_overdue = |since| must_share || now - since >= J::PATIENCE;
            task.has_drafts()
                || if task.has_untaken() {
                    must_share
                } else {
                    task.lent_since().is_some_and(is_overdue)
                }
        })
    }
}
