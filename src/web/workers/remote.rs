//! One worker, and the tiles that it has been sent.

use super::task::{Task, Tiled};
use crate::web::{ENGINE_ADDRESS, listen, window};
use analysis::jit::ROOM;
use gloo_events::EventListener;
use js_sys::{Array, Date, Float64Array};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, Event, Url, Worker};

/// A worker has its next tiles at hand while this thread is busy.
const MOST_QUEUED: usize = 3;
/// Milliseconds after which a worker that has not greeted is no longer waited for.
pub const LONGEST_START: f64 = 2000.0;

pub struct Loan<J: Tiled> {
    pub task: Weak<Task<J>>,
    pub runs: Range<usize>,
    output_length: u32,
    since: f64,
}

pub struct Remote<J: Tiled> {
    worker: Worker,
    pub is_ready: bool,
    /// When it was started, until it is retired.
    started: f64,
    /// The module of the last batch that was sent.
    module: JsValue,
    /// Answers come in this order.
    loans: VecDeque<Loan<J>>,
    /// A tray carries a batch there and its output back. New memory is slow to touch, so they are kept.
    trays: Vec<Float64Array>,
    _listeners: [EventListener; 2],
}

impl<J: Tiled> Remote<J> {
    /// None where the page may not start workers. `on_event` gets the worker's messages and errors.
    pub fn start(on_event: impl Fn(&Event) + Copy + 'static) -> Option<Self> {
        let worker = start_worker(J::SCRIPT).ok()?;
        let _listeners = ["message", "error"].map(|kind| listen(&worker, kind, Box::new(on_event)));
        let (module, loans, trays) = Default::default();
        Some(Self {
            worker,
            is_ready: false,
            started: Date::now(),
            module,
            loans,
            trays,
            _listeners,
        })
    }

    pub fn retire(&mut self) {
        self.worker.terminate();
        (self.is_ready, self.started) = (false, 0.0);
        while let Some(Loan { task, runs, .. }) = self.loans.pop_front() {
            task.upgrade().inspect(|task| task.give_back(runs));
        }
    }

    /// Whether it has been long on a tile that nobody wants any more.
    pub fn is_wasted(&self, now: f64) -> bool {
        let is_wasted =
            |loan: &Loan<J>| loan.task.strong_count() == 0 && now - loan.since > LONGEST_START;
        J::HAS_LONG_SLICES && self.loans.front().is_some_and(is_wasted)
    }

    pub fn is_responsive(&self, now: f64) -> bool {
        match self.is_ready {
            true => self.loans.front().is_none_or(|loan| now - loan.since < J::PATIENCE),
            false => J::HAS_LONG_SLICES && now - self.started < LONGEST_START,
        }
    }

    /// How many tiles it has. None until it can take any.
    pub fn load(&self) -> Option<usize> {
        self.is_ready.then_some(self.loans.len())
    }

    /// Sends it the task's next tile, if there is one and it has room.
    pub fn offer(&mut self, task: &Rc<Task<J>>, now: f64) -> Option<()> {
        let module =
            task.job.module().filter(|_| self.is_ready && self.loans.len() < MOST_QUEUED)?;
        let (runs, batch) = task.lend(now)?;
        let (input_length, output_length) =
            (batch.numbers.len() as u32, batch.output_length as u32);
        self.loans.push_back(Loan { task: Rc::downgrade(task), runs, output_length, since: now });
        let known = std::mem::replace(&mut self.module, module.clone());
        let module = if known == *module { &JsValue::UNDEFINED } else { module };
        let room = input_length.max(output_length).max(ROOM as u32);
        let tray = self.trays.pop().filter(|tray| tray.length() >= room);
        let tray = tray.unwrap_or_else(|| Float64Array::new_with_length(room));
        tray.subarray(0, input_length).copy_from(&batch.numbers);
        let message = Array::of4(module, &tray, &input_length.into(), &output_length.into());
        if self.worker.post_message_with_transfer(&message, &Array::of1(&tray.buffer())).is_err() {
            self.retire();
        }
        Some(())
    }

    /// The loan that a returned tray answers, and its output.
    pub fn take_back(&mut self, tray: Float64Array) -> Option<(Loan<J>, Vec<f64>)> {
        let loan = self.loans.pop_front()?;
        let output = tray.subarray(0, loan.output_length).to_vec();
        self.trays.push(tray);
        Some((loan, output))
    }
}

/// A worker's script must come from the page's origin, but may import from another.
fn start_worker(script: &str) -> Result<Worker, JsValue> {
    let address = ENGINE_ADDRESS.with(|engine| Url::new_with_base(script, engine))?;
    if address.origin() == window().origin() {
        return Worker::new(&address.href());
    }
    let source = format!("importScripts(\"{}\")", address.href());
    let kind = BlobPropertyBag::new();
    kind.set_type("text/javascript");
    let script = Blob::new_with_str_sequence_and_options(&Array::of1(&source.into()), &kind)?;
    Worker::new(&Url::create_object_url_with_blob(&script)?)
}
