//! Gradient descent on a problem: its settings, its run, and the figures that every lesson shares.
//!
//! The problem here is a typed formula. Another topic poses its own by implementing [`Problem`].

mod bowl;
pub mod defaults;
pub mod facts;
pub mod formula;
pub mod panels;
pub mod pins;
pub mod playback;
pub mod plots;
mod problem;
mod run;
pub mod setup;
mod slider;
pub mod view;

pub use bowl::{Bowl, bowl};
pub use defaults::Defaults;
pub use playback::{cursor, focus, pause_at, present_step, steps_drawn};
pub use plots::{curve::CURVE, map::MAP, on_plot, path::PATH, point_under, visible_window};
pub use problem::{
    Confinement, confined, letter, pose_again, posed, problem, problem_as, variable, variables,
};
pub use problem::{
    Mode, Posed, Problem, dimension, has_landscape, has_points, objective, per_objective,
};
pub use run::{
    Judge, Launcher, Progress, Runs, SLICE, Variation, is_plain, judge, limit, run, run_stop, runs,
    verdict, whole_run, work_on_result,
};
pub use setup::{method, rate_symbol, setup, setup_mut, with_rate_symbol};
pub use slider::{renew_automatic_rate, suit_rate_to_rule, top_rate};
pub use view::{frame, set_frame, window};

use figure::prelude::*;
use panels::{loss, race, rate, reading, table, transport, update};
use plots::{curve, map, path, start};

pub static TOPIC: Topic = Topic {
    name: "descent",
    keys: &[
        &formula::VARIABLES,
        &formula::F,
        &formula::CONSTANTS,
        &formula::REACH,
        &setup::START,
        &setup::RATE,
        &setup::AUTO,
        &slider::TOP,
        &setup::STEPS,
        &setup::STEP,
        &view::WINDOW,
        &view::FRAME,
        &view::HOME,
        &view::SCALES,
        &setup::LOSS,
        &pins::PINS,
    ],
    instruments: &[
        &reading::READING,
        &curve::CURVE,
        &map::MAP,
        &rate::RATE,
        &rate::BETA,
        &panels::verdict::VERDICT,
        &loss::LOSS,
        &transport::TRANSPORT,
        &race::RACE,
        &race::STANDINGS,
        &update::UPDATE,
        &table::TABLE,
        &path::PATH,
        &start::START,
    ],
    offers: &[
        &formula::MODE,
        &figure::tools::ResetView(view::reset),
        #[cfg(feature = "scripts")]
        &facts::Facts(facts::measure),
    ],
    after_reading: defaults::follow,
    settle: playback::play_on_release,
    weigh: problem::weigh,
    work: run::work,
    ..Topic::BLANK
};

/// The base of an instrument that needs an objective of one or two variables.
pub const ON_LANDSCAPE: Instrument = Instrument { needs: |figure| has_landscape(figure), ..BLANK };

/// The base of one that needs a run by any rule.
pub const ON_RULES: Instrument = Instrument {
    needs: |figure| problem(figure).takes_rules() && problem(figure).point_count() != Some(0),
    ..BLANK
};

/// The base of one that describes a run of any kind. Hiding the path or the start hides it too.
pub const ON_RUN: Instrument =
    Instrument { presence: WITH_PATH, needs: |figure| runs(figure).has_run(figure), ..BLANK };

pub const WITH_PATH: Presence = Presence::When(|scene| {
    !scene.hide.contains(&&path::PATH) && !scene.hide.contains(&&start::START)
});
