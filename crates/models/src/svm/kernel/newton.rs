//! An active-set method, for where pairs crawl: all the free weights move at once.
//!
//! Newton's step makes their residuals equal. A weight that meets a bound on the way leaves them.
//! After a whole step, the weight that most violates the conditions joins them. So the method ends
//! at the optimum itself, however ill-conditioned the Gram matrix.

use super::gram::Gram;
use super::simplex::Simplex;
use super::working_set::WorkingSet;

pub struct Newton {
    pub simplex: Simplex,
    /// Free weights that are not yet corners.
    waiting: Vec<usize>,
    /// Corners from the last round, whose rows this working set does not have yet.
    unloaded: Vec<usize>,
    /// The corners' residuals, up to a constant. The working set's are updated after a whole step.
    residuals: Vec<f64>,
    /// The weights that have moved since then, and what they were.
    moved: Vec<(usize, f64)>,
    /// Rounding can make the method cycle, so steps are counted, and those near it count for many.
    steps_left: usize,
}

impl Newton {
    pub fn new(set: &WorkingSet) -> Self {
        Self {
            simplex: Simplex::default(),
            // The point nearest the centre is taken first, since all others are measured from it.
            waiting: math::order::sorted_by(&set.free(), &|&place| -set.sizes[place]),
            unloaded: Vec::new(),
            residuals: Vec::new(),
            moved: Vec::new(),
            steps_left: 20 + 8 * set.members.len(),
        }
    }

    /// Goes on from the last round's `simplex`, whose corners were places among `old_members`.
    pub fn resume(mut simplex: Simplex, old_members: &[usize], set: &WorkingSet) -> Self {
        for corner in (0..simplex.corners.len()).rev() {
            match set.members.binary_search(&old_members[simplex.corners[corner]]) {
                Ok(place) => simplex.corners[corner] = place,
                Err(_) => simplex.remove(corner),
            }
        }
        let mut newton = Self { simplex, ..Self::new(set) };
        newton.waiting.retain(|place| !newton.simplex.corners.contains(place));
        newton.unloaded = newton.simplex.corners.clone();
        newton.take_stock(set);
        newton
    }

    /// About the work of the first step.
    pub fn work_to_start(free: u64) -> u64 {
        (free / 5 + 20) * free * free
    }

    /// Takes one step, and says whether there is more to gain.
    pub fn step(&mut self, set: &mut WorkingSet, gram: &mut Gram) -> bool {
        if let Some(place) = self.unloaded.pop() {
            set.load_row(place, gram);
            return true;
        }
        if let Some(place) = self.waiting.pop() {
            self.add(place, set, gram);
            return true;
        }
        if !self.advance(set) {
            return true;
        }
        for (place, old) in self.moved.drain(..) {
            set.follow_weight(place, old);
        }
        self.take_stock(set);
        let ((rising, top), (falling, bottom)) = (set.highest_rising(), set.lowest_falling());
        let noise = set.noise();
        self.steps_left = self.steps_left.saturating_sub(if top - bottom < 30.0 * noise {
            set.members.len()
        } else {
            1
        });
        if !(top - bottom > noise && noise < 0.1 && self.steps_left > 0) {
            return false;
        }
        let level = self.residuals.first().copied().unwrap_or(bottom);
        let worst = if top - level >= level - bottom { rising } else { falling };
        // If it is a corner already, rounding has spoilt the last step, and the next refines it.
        if !self.simplex.corners.contains(&worst) {
            self.add(worst, set, gram);
        }
        true
    }

    fn take_stock(&mut self, set: &WorkingSet) {
        let corners = &self.simplex.corners;
        self.moved = corners.iter().map(|&place| (place, set.weights[place])).collect();
        self.residuals = corners.iter().map(|&place| set.residuals[place]).collect();
    }

    fn add(&mut self, place: usize, set: &mut WorkingSet, gram: &mut Gram) {
        set.load_row(place, gram);
        self.simplex.add(place, set);
        self.residuals.push(set.residuals[place]);
        self.moved.push((place, set.weights[place]));
        set.work += self.residuals.len() * (self.residuals.len() / 2 + 30);
    }

    /// Follows Newton's step as far as the bounds allow, and says whether that is all the way.
    fn advance(&mut self, set: &mut WorkingSet) -> bool {
        let (step, corners) = (self.simplex.newton_step(&self.residuals), &self.simplex.corners);
        set.work += corners.len() * (corners.len() + 100);
        if !step.iter().all(|change| change.is_finite()) {
            self.steps_left = 1;
            return true;
        }
        let (mut share, mut blocked) = (1.0, None);
        for (corner, (&place, &change)) in corners.iter().zip(&step).enumerate() {
            let room = set.room(place, change);
            if room < share * change.abs() {
                (share, blocked) = (room / change.abs(), Some(corner));
            }
        }
        for (corner, &place) in corners.iter().enumerate() {
            set.shift_weight(place, share * step[corner]);
        }
        let Some(corner) = blocked else { return true };
        let level = self.residuals.remove(corner);
        self.residuals
            .iter_mut()
            .for_each(|residual| *residual = (*residual - level) * (1.0 - share));
        set.work += 2 * (corners.len() - corner).pow(2);
        self.simplex.remove(corner);
        false
    }
}
