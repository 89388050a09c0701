//! Rules and schedules as people type them.

use formula::Objective;
use math::geometry::Point;
use optim::{Method, Rate, Rule, Run, Schedule, worked_step};

fn method(text: &str) -> Method {
    let rule = Rule::typed(text, &Rule::Gd).unwrap_or_else(|error| panic!("{text}: {error}"));
    Method { rule, steps: 3, ..Method::plain(Rate::new(0.1).unwrap()) }
}

fn bowl() -> Objective {
    Objective::parse("(w - 3)^2", None).unwrap()
}

fn path(method: &Method) -> Vec<f64> {
    Run::of(&bowl(), Point::new(&[0.0]), method).iterates.iter().map(|at| at[0]).collect()
}

#[track_caller]
fn assert_path(method: &Method, expected: &[f64]) {
    let path = path(method);
    assert!(
        path.len() == 4 && path[1..].iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
        "{method:?}: {path:?}"
    );
}

#[test]
fn every_spelling_of_momentum_takes_its_steps_and_is_known_for_it() {
    for text in [
        "v = 0.9v + g; θ = θ - α v",
        "v←0.9v+g\r\nθ←θ−αv\r\n",
        "# heavy ball; as in the book\nv <- 0.9*v + g  # velocity\n\ntheta := theta - alpha*v;",
        r"v \leftarrow \mu v + g; \theta \gets \theta - \alpha v",
        "v *= momentum; v += g; theta -= lr * v",
        "velocity = 0.9 velocity + g; θ = θ - η velocity",
        "μ = 0.9; v = μv - αg; θ = θ + v",
        "m = βm + (1 - β)g; θ = θ - 10αm",
        "v̂ = 0.9v̂ + g; 𝜃 = 𝜃 − 𝛼v̂",
    ] {
        assert_path(&method(text), &[0.6, 1.62, 2.814]);
        let known = method(text).as_built_in();
        assert_eq!(
            (known.rule, known.rate.get()),
            (Rule::Momentum { momentum: 0.9 }, 0.1),
            "{text}"
        );
    }
}

#[test]
fn a_rule_that_only_looks_like_momentum_is_not_taken_for_it() {
    for text in [
        "θ = θ - α max(-1, min(g, 1))",
        "θ = 0.999θ - αg",
        "θ = θ - αg + 0.001",
        "θ = θ - αg/t",
        "v = v + g; θ = θ - αv",
        "u = 0.5u + g; v = 0.5v + u; θ = θ - αv",
        "θ = θ + αg",
        "θ = θ - αg^3",
    ] {
        assert!(method(text).as_built_in().rule.is_typed(), "{text}");
    }
}

#[test]
fn lines_are_carried_out_in_order_from_step_1_with_memory_at_0() {
    assert_path(&method("θ = θ + t"), &[1.0, 3.0, 6.0]);
    assert_path(&method("θ = θ + n; n = n + 2"), &[0.0, 2.0, 6.0]);
    assert_path(&method("θ = θ + 1; θ = 2θ"), &[2.0, 6.0, 14.0]);
    assert_path(&method("g = g/2; θ = θ - αg"), &[0.3, 0.57, 0.813]);
    assert_path(&method("θ = θ - αsign(g) + sign(z) + sqrt(z); z = 2z"), &[0.1, 0.2, 0.3]);
}

#[test]
fn a_name_that_is_never_assigned_is_one_constant() {
    for (text, expected) in [
        ("θ = θ - α g/(|g| + eps)", &["eps"][..]),
        ("θ = θ - α(kg + wd θ)", &["k", "wd"]),
        ("m = beta1 m + (1 - β_1)g; θ -= α m decay", &["beta1", "decay"]),
        ("θ = θ - αηg", &["η"]),
        ("θ = θ - weight_decay θ - α damping g", &["weight_decay", "damping"]),
    ] {
        assert_eq!(
            Vec::from_iter(method(text).rule.settings().into_iter().map(|it| it.0)),
            expected,
            "{text}"
        );
    }
    let halved =
        Method { rule: method("θ = θ - αkg").rule.with("k", 0.5).unwrap(), ..method("θ = 0") };
    assert_path(&halved, &[0.3, 0.57, 0.813]);
}

#[test]
fn a_mistake_is_named_at_its_place() {
    let long = "v = v + g\n".repeat(20) + "θ = θ - v";
    for (text, place, cause) in [
        ("v = 0.9v + g\nθ = θ - α sqr(v)", "sqr", "sqrt"),
        ("𝜃 = 𝜃 - α (g", "(", "never closed"),
        ("v = g; θ - αv", "θ - αv", "gives a name a value"),
        ("2θ = θ - g", "2θ", "one name"),
        ("w = w - αg", "w = w - αg", "theta"),
        ("t = t + 1; θ = θ - αg", "t = t + 1", "by itself"),
        ("m = 0; m = 0.9m + g; θ -= αm", "m = 0", "wipe"),
        ("θ = θ - α g_t", "g_t", "subscript"),
        ("θ = θ - αg; α = 0.99α", "α = 0.99α", "schedule"),
        ("v = μv + g(θ - αμv); θ -= αv", "g(θ - αμv)", "plain g"),
        ("θ = θ - α∇J", "∇J", "plain g"),
        ("θ = θ - αg/||g||", "||g||", "no norm"),
        ("θ = θ - α*dθ", "dθ", "plain g"),
        ("θ = θ - αg/H", "H", "Hessian"),
        ("θ = θ - α grad", "grad", "slope is g"),
        ("θ = θ - α clip(g, 1)", "clip", "not a known function"),
        ("max = g; θ = θ - max", "max", "meaning"),
        (&long, "θ = θ - v", "20 lines"),
    ] {
        let error = Rule::typed(text, &Rule::Gd).unwrap_err();
        let units: Vec<u16> = text.encode_utf16().collect();
        assert_eq!(String::from_utf16_lossy(&units[error.span[0]..error.span[1]]), place, "{text}");
        assert!(error.message.contains(cause), "{text}: {error}");
    }
}

#[test]
fn lion_follows_its_paper() {
    let (mut at, mut mean) = (0.0_f64, 0.0_f64);
    let method = Method {
        rule: Rule::named("lion").unwrap().with("lambda", 0.2).unwrap(),
        steps: 80,
        ..method("θ = 0")
    };
    for ours in path(&method) {
        assert!((ours - at).abs() < 1e-12);
        let slope = 2.0 * (at - 3.0);
        (at, mean) = (
            at - 0.1 * ((0.9 * mean + 0.1 * slope).signum() + 0.2 * at),
            0.99 * mean + 0.01 * slope,
        );
    }
}

#[test]
fn the_working_is_the_text_with_its_numbers() {
    let method = Method {
        schedule: Schedule::typed("α/t").unwrap(),
        ..method("h = max(h, |g|); θ = θ - α g/h")
    };
    let lines =
        worked_step(&bowl(), &Run::of(&bowl(), Point::new(&[0.0]), &method), &method, 1, "η");
    let lines = Vec::from_iter(lines.iter().map(|line| format!("{}: {}", line.rule, line.numbers)));
    assert_eq!(
        lines,
        [
            "η ← η₀/t: 0.1/2 = 0.05",
            "h ← max(h, |g|): max(6, |−5.8|) = 6",
            "w ← w − ηg/h: 0.1 − 0.05 × (−5.8)/6 ≈ 0.1483"
        ]
    );
}

#[test]
fn a_schedule_s_formula_gives_its_rates() {
    for (schedule, ..) in Schedule::ALL.into_iter().filter(|it| it.0.reads_step()) {
        let typed = Schedule::typed(schedule.program().unwrap().procedure.text()).unwrap();
        assert!(
            (0..9)
                .all(|step| (typed.rate(0.3, step, 9) - schedule.rate(0.3, step, 9)).abs() < 1e-16),
            "{schedule:?}"
        );
    }
    let steps = Schedule::typed("alpha*0.1^floor(t/10)").unwrap();
    assert_eq!([8, 9].map(|step| steps.rate(2.0, step, 30)), [2.0, 0.2]);
    assert!(Schedule::typed("α/(1 + kt)").unwrap_err().message.contains("“k”"));
}

#[test]
fn a_power_of_t_is_dropped_only_once_it_is_lost_in_a_correction() {
    let last = |text: &str| *path(&Method { steps: 400, ..method(text) }).last().unwrap();
    assert_eq!(last("θ = 0.5^t"), 0.5_f64.powi(400));
    assert_eq!(last("θ = (1 - 0.5^t) t"), 400.0);
    assert_eq!(last("θ = 1 - 0.5^t"), 1.0);
    assert!((last("θ = (1 - 0.5^t)(1 - 0.99^t)") - (1.0 - 0.99_f64.powf(400.0))).abs() < 1e-13);
}

#[test]
fn a_product_that_is_used_twice_serves_both() {
    // Each step is plain descent's, which on this bowl goes 0.6, 1.08, 1.464.
    for text in
        ["θ = θ - αg - αg + αg", "d = αg + αg, θ = θ - d + αg", "d = αg; θ = (θ - αg - d) + d"]
    {
        let expected = [0.0, 0.6, 1.08, 1.464];
        assert!(
            path(&method(text)).iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
            "{text}"
        );
    }
}
