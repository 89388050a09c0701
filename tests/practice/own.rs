//! A teacher's own questions. Each mark is set beside one worked out by hand.

use downhill::practice::homework::Homework;
use downhill::practice::own::draft::{self, Draft};
use downhill::practice::own::freedoms::FREEDOMS;
use downhill::practice::own::quantities::quantities;
use downhill::practice::own::task::Task;
use downhill::practice::own::{Own, trials};
use downhill::practice::progress::{Change, Progress};
use downhill::practice::question::Mark;
use figure::{Figure, Role, link};
use std::rc::Rc;

/// What `ask` gives once every run that it needs has been made.
pub fn in_the_end<T>(ask: impl Fn() -> T) -> T {
    loop {
        let answer = ask();
        if !trials::is_busy() {
            return answer;
        }
        while trials::work() {}
    }
}

fn task(scene: &str, rest: &str) -> Rc<Task> {
    Task::read(&[link::read(rest), vec![("scene".into(), scene.into())]].concat()).unwrap().into()
}

fn mark(task: &Rc<Task>, answer: &str) -> Mark {
    let answer = if task.is_typed() { answer.into() } else { format!("v=1&{answer}") };
    in_the_end(|| task.check(&answer))
}

fn wrong(reply: &str) -> Mark {
    Mark::Wrong(reply.into())
}

/// As the form makes it, from its fields and the teacher's answer.
pub fn made(scene: &str, fields: &str, answer: &str) -> Result<Own, &'static str> {
    let mut progress = Progress::default();
    for (name, value) in link::read(fields) {
        progress.apply(&Change::Set(format!("make.{name}"), value));
    }
    let task = Draft::open(scene).unwrap().task(&progress).unwrap();
    progress
        .attempt(&draft::posed(&task, &progress), 0, answer)
        .iter()
        .for_each(|it| progress.apply(it));
    in_the_end(|| draft::finished(&task, &progress))
}

/// With 100 points on two circles in the place of `RINGS`.
fn with_rings(scene: &str) -> String {
    let point = |nth: u8| {
        let (radius, (sine, cosine)) = (f64::from(1 + nth % 2), f64::from(nth).sin_cos());
        format!("{:.3},{:.3},{}", radius * cosine, radius * sine, 3.0 - 2.0 * radius)
    };
    scene.replace("RINGS", &Vec::from_iter((0..100).map(point)).join(";"))
}

const BOWL: &str = "f=x^2&start=1&rate=0.01&steps=3";
const WELLS: &str = "f=(x^2-1)^2&start=-1.5&rate=0.02&steps=200";

#[test]
fn a_loss_is_that_of_the_last_step() {
    // After three steps it is (1 − 2α)⁶.
    let task = task(BOWL, "goal=loss&target=0.015625&free=rate");
    assert_eq!(
        task.ask(),
        "Get the loss under 0.015625 after 3 steps. You may change only the rate."
    );
    assert_eq!(mark(&task, "rate=0.25"), wrong("It ends at 0.015625."));
    assert_eq!(mark(&task, "rate=0.26"), Mark::Right);
    assert_eq!(mark(&task, "rate=1.5"), wrong("It ends at 64."));
    assert_eq!(mark(&task, "rate=1e200"), wrong("The run broke down before its last step."));
}

#[test]
fn what_is_locked_counts_for_nothing_in_an_answer() {
    let task = task(BOWL, "goal=loss&target=0.01&free=rate");
    for other in ["start=0", "steps=9999", "f=0", "optimizer=newton", "schedule=exact"] {
        assert_eq!(
            mark(&task, &format!("rate=0.25&{other}")),
            wrong("It ends at 0.015625."),
            "{other}"
        );
    }
}

#[test]
fn a_minimum_is_the_one_that_the_teacher_reached() {
    let own = made(WELLS, "prompt=Go right.&goal=minimum", "v=1&start=0.4").unwrap();
    let task = Own::read(&own.packed).unwrap().task;
    assert!(task.ask().starts_with("Make the run converge to the minimum at 1."), "{}", task.ask());
    assert_eq!(mark(&task, "start=1.9"), Mark::Right);
    assert_eq!(mark(&task, "start=-0.1"), wrong("It converges to −1."));
    assert_eq!(mark(&task, "start=0"), wrong("It converges to 0."));
    assert_eq!(mark(&task, "start=50"), wrong("It diverges."));
}

#[test]
fn a_cycle_has_its_period() {
    let any = task(BOWL, "goal=cycle&free=rate");
    assert_eq!(mark(&any, "rate=1"), Mark::Right);
    assert_eq!(mark(&any, "rate=0.99"), wrong("It converges to 0."));
    assert_eq!(mark(&any, "rate=1.01"), wrong("It diverges."));
    // With α = r − 1 this is the logistic map, whose period at r = 3.5 is 4.
    let four = task("f=x^3/3-x^2/2&start=0.5", "goal=cycle&target=4&free=rate");
    assert_eq!(mark(&four, "rate=2.5"), Mark::Right);
    assert_eq!(mark(&four, "rate=2.2"), wrong("It falls into a cycle of 2 steps."));
}

const PAIR: &str = "points=0,0,-1;4,0,1&line=1,0,-1";

#[test]
fn a_margin_is_the_distance_to_the_nearest_point() {
    let task = task(PAIR, "goal=margin&target=1.5&free=line");
    assert_eq!(mark(&task, "line=10,0,-10"), wrong("Its margin is 1."));
    assert_eq!(mark(&task, "line=2,0,-3"), Mark::Right);
    assert_eq!(mark(&task, "line=-1,0,2"), wrong("Not every point is on its own side."));
}

#[test]
fn held_out_rows_are_counted() {
    // No line parts a ring from its middle, and one hidden layer does.
    let task = task(
        "rows=rings(100)&test=0.3&layers=none&optimizer=adam&rate=0.05&steps=400",
        "goal=held-out&target=10%25&free=layers",
    );
    assert!(
        matches!(mark(&task, "layers=none"), Mark::Wrong(reply) if reply.contains(" of 30 wrong"))
    );
    assert_eq!(mark(&task, "layers=8"), Mark::Right);
    let task = self::task(
        &with_rings("points=RINGS&test=0.3&kernel=rbf&c=10"),
        "goal=held-out&target=10&free=kernel",
    );
    assert!(
        matches!(mark(&task, "gamma=10000"), Mark::Wrong(reply) if reply.contains(" of 30 wrong"))
    );
    assert_eq!(mark(&task, "gamma=1"), Mark::Right);
}

#[test]
fn the_held_out_loss_is_not_the_training_loss() {
    // One step at the rate 1 fits the mean, 2, and misses the other point by 3.
    let task =
        task("data=1,2;-1,2&unseen=0,5&start=0,0&steps=1", "goal=held-out-loss&target=1&free=rate");
    assert_eq!(mark(&task, "rate=1"), wrong("It ends at 4.5."));
    assert_eq!(mark(&task, "rate=2.5"), Mark::Right);
}

#[test]
fn quantities_are_those_worked_by_hand() {
    let bowl = "f=x^2+4y^2&start=3,1&rate=0.1";
    let bounded = "f=x^2+y^2&constraints=x+y>=2";
    for (scene, quantity, answer) in [
        (bowl, "loss %23", "3.6928"),
        (bowl, "iterate %23 0", "1.92"),
        (bowl, "iterate %23 1", "1/25"),
        (bowl, "slope %23 1", "0.32"),
        (bowl, "limit 0", "0"),
        (bowl, "eigenvalue 0", "2"),
        (bowl, "eigenvalue 1", "8"),
        (bounded, "lowest 1", "1"),
        (bounded, "lowest-value", "2"),
        ("f=x^2+y^4&constraints=x>=1&start=3,1&rate=0.01", "lowest 1", "0"),
        ("f=x^4+y^4&constraints=x>=1&start=3,1&rate=0.01", "lowest 1", "0"),
        ("f=x^2+y^2&constraints=y>=0.001", "lowest 1", "0.001"),
        ("f=f(x,y)=y&constraints=y>=(x-0.003)^2", "lowest 0", "0.003"),
        (PAIR, "margin", "2"),
        (PAIR, "w 0", "0.5"),
        (PAIR, "w 1", "0"),
        (PAIR, "b", "-1"),
        (PAIR, "dual-value", "0.125"),
        (PAIR, "wrong", "0"),
    ] {
        let task = task(scene, &format!("goal=quantity&quantity={quantity}&target=2"));
        assert_eq!(mark(&task, answer), Mark::Right, "{quantity}");
        assert_eq!(mark(&task, "77"), wrong(""), "{quantity}");
    }
    let diverging = task("f=x^2&start=1&rate=2", "goal=quantity&quantity=limit 0");
    assert!(matches!(mark(&diverging, "0"), Mark::Unread(_)));
}

const SCENES: [&str; 9] = [
    BOWL,
    "f=a x^2+y^2&optimizer=momentum",
    "f=x^2+y^2&constraints=x+y>=2",
    "data=0,1;1,3;2,2;3,7;4,8&test=0.2&batch=2",
    "data=0,1;1,3;2,2;3,7&model=a exp(b x)",
    PAIR,
    "points=RINGS&kernel=polynomial&test=0.2",
    "points=RINGS&kernel=rbf&c=1",
    "rows=moons(40)&layers=3&test=0.2&steps=20",
];

#[test]
fn every_goal_of_every_kind_of_scene_can_be_set_and_gives_a_figure_with_its_controls() {
    for scene in &SCENES.map(with_rings) {
        let draft = Draft::open(scene).unwrap();
        let suited = Vec::from_iter(FREEDOMS.iter().filter(|it| (it.suits)(&draft.figure)));
        for (goal, freedom) in
            draft.goals().into_iter().flat_map(|goal| suited.iter().map(move |it| (goal, it)))
        {
            let task = task(
                scene,
                &format!(
                    "goal={}&target=2&free={}&quantity={}",
                    goal.name,
                    freedom.name,
                    quantities(&draft.figure)[0].0
                ),
            );
            let figure = Figure::open(topics::ALL, &task.for_student(None), Role::Inline);
            let place = format!("{scene}: {} by {}", goal.name, freedom.name);
            assert_eq!(figure.refusals, [], "{place}");
            assert!(figure.is_locked(figure.key("steps").unwrap()), "{place}");
            if !task.is_typed() {
                assert!(
                    freedom.keys.iter().all(|key| !figure.is_locked(figure.key(key).unwrap())),
                    "{place}"
                );
                assert!(
                    freedom
                        .instruments
                        .iter()
                        .any(|name| figure.shows(figure.instrument(name).unwrap())),
                    "{place}"
                );
                assert_eq!(task.answer_in(&figure.link()), task.first_answer(), "{place}");
            }
        }
    }
}

#[test]
fn every_quantity_on_offer_has_a_value() {
    for scene in &SCENES.map(with_rings) {
        for (name, _) in quantities(&Draft::open(scene).unwrap().figure)
            .iter()
            .filter(|it| !it.0.starts_with("limit"))
        {
            let task = task(scene, &format!("goal=quantity&quantity={name}"));
            assert_eq!(mark(&task, "77777"), wrong(""), "{scene}: {name}");
        }
    }
}

#[test]
fn a_question_goes_out_only_once_it_is_solved_and_needs_solving() {
    let lack = |fields, answer| made(BOWL, fields, answer).err().unwrap_or("");
    assert!(lack("prompt=Go.&loss.target=0.01", "v=1&rate=0.1").starts_with("Solve it once"));
    assert!(
        lack("prompt=Go.&loss.target=5", "v=1&rate=0.1").starts_with("The scene meets the goal")
    );
    assert_eq!(lack("loss.target=0.01", "v=1&rate=0.5"), "Write a prompt.");
    assert_eq!(lack("prompt=Go.&loss.target=0.01", "v=1&rate=0.5"), "");
}

#[test]
fn another_like_it_never_overwrites_an_unfinished_prompt() {
    let [first, second] = ["One.", "Two."].map(|prompt| {
        made(BOWL, &format!("prompt={prompt}&loss.target=0.01"), "v=1&rate=0.5").unwrap()
    });
    for (typed, kept) in [("", "One."), ("Two.", "One."), ("Half a thou", "Half a thou")] {
        let mut progress = Progress::default();
        [&first, &second].into_iter().flat_map(draft::finish).for_each(|it| progress.apply(&it));
        progress.apply(&Change::Set("make.prompt".into(), typed.into()));
        draft::reopen(&first, &progress).0.iter().for_each(|it| progress.apply(it));
        assert_eq!(draft::field(&progress, "prompt"), Some(kept));
    }
}

/// With a generated question, a goal in a figure, and a quantity.
pub fn mixed() -> Homework {
    let own = [
        made(BOWL, "prompt=<b>Tune</b> $\\alpha$ %26 go.&loss.target=0.01", "v=1&rate=0.5"),
        made(BOWL, "prompt=By hand.&goal=quantity&quantity=iterate %23 0", "0.98"),
    ];
    let own = own.map(|it| it.unwrap().packed);
    Homework {
        seed: Some(5),
        ..Homework::with_own("Week 4", "step", "1", &[&own[0], &own[1]]).unwrap()
    }
}

#[test]
fn a_link_with_own_questions_that_is_cut_never_opens_as_another() {
    let whole = mixed().fragment();
    for cut in (0..=whole.len()).map(|length| &whole[..length]) {
        let opened = Homework::read(&link::read(cut)).map(|homework| homework.fragment());
        assert_eq!(opened.ok(), cut.contains("&end").then(|| whole.clone()), "{cut}");
    }
}

#[test]
fn a_number_to_work_out_comes_with_all_that_it_depends_on() {
    let givens = |scene, quantity| {
        task(scene, &format!("goal=quantity&blind=yes&quantity={quantity}")).givens()
    };
    for (scene, quantity, pieces) in [
        (
            "f=x^2+4y^2&start=2.37,-1.13&rate=0.1&optimizer=momentum(0.7)&schedule=cosine",
            "loss %23",
            &["start (2.37, −1.13)", "α = 0.1", "v = μv + g", "μ = 0.7", "cos(", "T = 30"][..],
        ),
        (
            "data=1,3.17;2,5&total=sum&scale=centred",
            "loss %23",
            &["(1, 3.17), (2, 5)", "the sum of the squared errors", "centred"],
        ),
        (
            "f=x^2&schedule=backtracking&constraints=x>=1",
            "loss %23",
            &["c = 0.0001", "0.5", "projected"],
        ),
        ("points=0,0,-1;2,1,1&kernel=polynomial", "dual-value", &["degree 2", "offset 1"]),
        (
            "points=0,0,-1;2,1,1&c=3",
            "margin",
            &["class +1 at (2, 1)", "class −1 at (0, 0)", "C = 3"],
        ),
    ] {
        let givens = givens(scene, quantity).unwrap();
        assert!(pieces.iter().all(|piece| givens.contains(piece)), "{givens}");
    }
    for (scene, quantity) in [("f=x^2&noise=1", "loss %23"), ("rows=moons(40)", "training-loss")] {
        let task = task(scene, &format!("goal=quantity&blind=yes&quantity={quantity}"));
        assert_eq!((task.givens(), task.is_blind), (None, false), "{scene}");
    }
}

#[test]
fn a_quantity_with_several_right_answers_is_not_offered() {
    for (scene, name, is_offered) in [
        ("f=(x^2-1)^2&constraints=x>=-3;x<=3&start=2", "lowest 0", false),
        ("f=x+y&constraints=x+y>=1;x>=0;y>=0", "lowest 1", false),
        ("f=x+y&constraints=x+y>=1;x>=0;y>=0", "lowest-value", true),
        ("points=0,0,-1;2,0,1&c=0.1", "b", false),
        ("points=0,0,-1;2,2,1;3,0,-1;1,3,1&kernel=rbf&c=0.01", "wrong", false),
        ("points=0,0,-1;2,0,1&c=1000000", "b", true),
    ] {
        let offered = quantities(&Draft::open(scene).unwrap().figure);
        assert_eq!(offered.iter().any(|it| it.0 == name), is_offered, "{scene}: {name}");
    }
}

#[test]
fn a_typed_rule_or_schedule_is_no_way_round_a_locked_rate() {
    let task = task(BOWL, "goal=loss&target=0.001&free=rule,schedule");
    for answer in ["rule=θ = 0&optimizer=typed", "schedule=0.5", "schedule=50α"] {
        assert!(matches!(mark(&task, answer), Mark::Unread(_)), "{answer}");
    }
    assert_eq!(mark(&task, "schedule=exact"), Mark::Right);
}

#[test]
fn no_instrument_gives_the_answer_away_or_takes_the_line() {
    let shown = |scene: &str, rest| {
        let figure = Figure::open(topics::ALL, &task(scene, rest).for_student(None), Role::Inline);
        Vec::from_iter(figure.shown().iter().map(|it| it.name))
    };
    let blind = shown(
        "f=x^2+y^2&show=stationary,gradient,backprop,eigen",
        "goal=quantity&quantity=limit 0&blind=yes",
    );
    assert!(!["stationary", "gradient", "backprop", "eigen"].iter().any(|it| blind.contains(it)));
    let margin =
        shown(&format!("{PAIR}&show=line,angle,weights,by-hand"), "goal=margin&target=1&free=line");
    assert_eq!(
        ["line", "angle", "weights", "best"].map(|it| margin.contains(&it)),
        [true, false, false, false]
    );
}
