//! A stretch of training, from one checkpoint on. It comes out the same on any thread, and however
//! a run is cut into stretches.

use super::lanes::Request;
use super::model::{Model, Score};
use super::parcel::{Contents, Parcel};
use crate::rules::IN_PINS;
use crate::stochastic::Sampling;
use figure::errands::Labour;
use figure::prelude::*;
use network::Trainer;
use optim::{Method, Rate, Stop};
use std::rc::Rc;

/// A run has no more checkpoints than this, besides its start.
const MOST_CHECKPOINTS: usize = 100;
/// Nor do they hold more numbers than this together.
const MOST_NUMBERS: usize = 1_500_000;

const STOPS: [Stop; 7] = [
    Stop::Finished,
    Stop::Undefined,
    Stop::Overflow,
    Stop::NoSlope,
    Stop::Singular,
    Stop::NoStep,
    Stop::NoMinimum,
];

/// All that decides a run but its start.
#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub model: Same<Model>,
    pub method: Method,
    pub sampling: Sampling,
}

/// All that a run carries from one step to the next, and how it stands there.
pub struct Checkpoint {
    pub step: usize,
    pub weights: Vec<f64>,
    /// The rule's memories, end to end. Empty at the start.
    memory: Vec<f64>,
    /// In training, and held out. None at a start that is not scored yet.
    pub scores: Option<[Score; 2]>,
}

/// What a stretch adds to a run.
#[derive(Default)]
pub struct Stretch {
    pub losses: Vec<f64>,
    /// At each multiple of the stride, and at its end.
    pub checkpoints: Vec<Checkpoint>,
    pub stop: Option<Stop>,
}

impl Checkpoint {
    pub fn start(weights: Vec<f64>) -> Self {
        Self { step: 0, weights, memory: Vec::new(), scores: None }
    }

    fn pack(&self, parcel: &mut Parcel) {
        let scores = self.scores.iter().flatten().flat_map(|it| [it.loss, it.wrong as f64]);
        parcel.put(&Vec::from_iter([self.step as f64].into_iter().chain(scores)));
        parcel.put(&self.weights);
        parcel.put(&self.memory);
    }

    fn unpack(contents: &mut Contents) -> Option<Self> {
        let (&step, scores) = contents.take().split_first()?;
        let score = |at: usize| Score { loss: scores[at], wrong: scores[at + 1] as usize };
        let scores = (!scores.is_empty()).then(|| [0, 2].map(score));
        let (weights, memory) = (contents.take().into(), contents.take().into());
        Some(Self { step: step as usize, weights, memory, scores })
    }
}

impl Recipe {
    fn checkpoint_size(&self) -> usize {
        (1 + self.method.rule.program().memories.len()) * self.model.0.network.weight_count()
    }

    /// The steps from one checkpoint to the next.
    pub fn stride(&self) -> usize {
        let count = (MOST_NUMBERS / self.checkpoint_size()).clamp(4, MOST_CHECKPOINTS);
        self.method.steps.div_ceil(count).max(1)
    }

    fn scoring_cost(&self) -> f64 {
        let model = &self.model.0;
        0.7 * model.cost(model.rows(0) + model.rows(1))
    }

    /// Of a step, with its share of the checkpoints.
    fn step_cost(&self) -> f64 {
        const EVALUATIONS_IN_A_SEARCH: f64 = 12.0;
        let (model, weights) = (&self.model.0, self.model.0.network.weight_count() as f64);
        let passes = if self.method.rule.is_newton() { 3.0 * weights } else { 0.0 }
            + if self.method.searches() { EVALUATIONS_IN_A_SEARCH } else { 0.0 };
        model.cost(self.sampling.size.unwrap_or(model.rows(0)))
            + passes * model.cost(model.rows(0))
            + self.checkpoint_size() as f64
            + self.scoring_cost() / self.stride() as f64
    }

    /// How many steps of a stretch so much work pays for.
    pub fn steps_for(&self, work: f64) -> usize {
        ((work - 2.0 * self.scoring_cost()) / self.step_cost()) as usize
    }

    /// The same, but at least enough to be worth the scoring at the stretch's end.
    pub fn steps_in_errand(&self, work: f64) -> usize {
        self.steps_for(work.max(5.0 * self.scoring_cost())).max(1)
    }

    /// On this thread, and at once.
    pub fn run(&self, from: &Checkpoint, until: usize) -> Stretch {
        let mut leg = Leg::new(self.clone(), from, until);
        while !leg.advance(usize::MAX) {}
        leg.stretch
    }

    pub fn request(
        &self,
        from: &Checkpoint,
        until: usize,
        receive: Box<dyn FnOnce(Stretch)>,
    ) -> Request {
        let (Method { rule, rate, schedule, steps }, mut parcel) =
            (&self.method, Parcel::default());
        let Sampling { size, is_shuffled, seed, .. } = self.sampling;
        let counts = [*steps, until, size.unwrap_or(0), is_shuffled.into(), seed as usize];
        parcel.put(&[rate.get()]);
        parcel.put(&counts.map(|it| it as f64));
        parcel.put_text(&(IN_PINS.write)(rule, schedule).join("\n"));
        from.pack(&mut parcel);
        let length = until - from.step;
        Request {
            model: self.model.0.clone(),
            parcel,
            longest_answer: length
                + 4
                + (length / self.stride() + 3) * (self.checkpoint_size() + 8),
            receive: Box::new(|mut contents| {
                let stop = contents.take().first().map(|&it| STOPS[it as usize]);
                let losses = contents.take().into();
                let checkpoints =
                    std::iter::from_fn(|| Checkpoint::unpack(&mut contents)).collect();
                receive(Stretch { losses, checkpoints, stop })
            }),
        }
    }
}

pub fn begin(model: Rc<Model>, mut contents: Contents) -> Labour {
    let rate = Rate::new(contents.take()[0]).expect("it was a rate when it was sent");
    let counts = contents.take();
    let [steps, until, size, is_shuffled, seed] = std::array::from_fn(|it| counts[it] as usize);
    let mut both = Default::default();
    for part in contents.take_text().lines() {
        (IN_PINS.read)(part, &mut both).expect("a pin reads what it writes");
    }
    let sampling = Sampling {
        rows: model.rows(0),
        size: Some(size).filter(|&size| size > 0),
        is_shuffled: is_shuffled > 0,
        is_summed: false,
        noise: 0.0,
        seed: seed as u32,
    };
    let method = Method { rule: both.0, rate, schedule: both.1, steps };
    let from = Checkpoint::unpack(&mut contents).expect("a checkpoint follows the recipe");
    let mut leg = Leg::new(Recipe { model: Same(model), method, sampling }, &from, until);
    Box::new(move |work| {
        let is_done = leg.advance(leg.recipe.steps_for(work as f64).max(1));
        is_done.then(|| {
            let (Stretch { losses, checkpoints, stop }, mut parcel) =
                (&leg.stretch, Parcel::default());
            let stop = STOPS.iter().position(|it| Some(*it) == *stop);
            parcel.put(stop.map(|it| it as f64).as_slice());
            parcel.put(losses);
            checkpoints.iter().for_each(|it| it.pack(&mut parcel));
            parcel.0
        })
    })
}

struct Leg {
    recipe: Recipe,
    trainer: Trainer,
    until: usize,
    stretch: Stretch,
}

impl Leg {
    fn new(recipe: Recipe, from: &Checkpoint, until: usize) -> Self {
        let (loss, batches) = (recipe.model.0.loss().clone(), recipe.sampling.batches());
        let mut trainer = Trainer::new(loss, from.weights.clone(), &recipe.method, batches);
        trainer.stepper.step = from.step;
        let memories = trainer.stepper.state.memory.iter_mut();
        memories
            .zip(from.memory.chunks(from.weights.len()))
            .for_each(|(to, kept)| to.copy_from_slice(kept));
        let mut leg = Self { recipe, trainer, until, stretch: Stretch::default() };
        if from.scores.is_none() {
            leg.keep_checkpoint();
        }
        leg
    }

    fn keep_checkpoint(&mut self) {
        let (step, state) = (self.trainer.stepper.step, &self.trainer.stepper.state);
        let scores = Some([0, 1].map(|set| self.recipe.model.0.score(set, &state.at)));
        let (weights, memory) = (state.at.clone(), state.memory.concat());
        self.stretch.checkpoints.push(Checkpoint { step, weights, memory, scores });
    }

    /// Takes up to so many steps, and no more than lead to the next checkpoint. True at its end.
    fn advance(&mut self, most: usize) -> bool {
        let (step, stride) = (self.trainer.stepper.step, self.recipe.stride());
        let next = self.until.min(step - step % stride + stride);
        let target = next.min(step.saturating_add(most));
        let past = target + usize::from(target == self.recipe.method.steps);
        self.stretch.stop = self.trainer.advance(past, &mut self.stretch.losses);
        if self.stretch.stop.is_some_and(|stop| stop != Stop::Finished) {
            return true;
        }
        if target == next && target > step {
            self.keep_checkpoint();
        }
        target == self.until
    }
}
