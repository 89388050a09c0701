//! Rules, schedules and a textbook's conventions, as a figure holds and shows them.

use super::support::look;
use figure::{Figure, Role, link};
use math::geometry::xy;
use topics::descent::{self, panels::race};

fn lab(scene: &str) -> Figure {
    let mut figure = Figure::open(topics::ALL, &link::read(scene), Role::Lab);
    assert_eq!(figure.refusals, [], "{scene}");
    look(&mut figure, xy(300.0, 200.0));
    figure
}

fn page(figure: &Figure) -> String {
    figure.markups().into_iter().map(|part| part.1).collect()
}

#[test]
fn a_copy_of_any_rule_runs_as_the_original_and_comes_back_through_its_link() {
    for (name, _) in optim::Rule::choices().into_iter().filter(|it| it.0 != "newton") {
        let mut figure = lab(&format!("f=x^4+3y^2&start=1,2&rate=0.05&optimizer={name}"));
        let (run, kind) = (descent::whole_run(&figure), descent::verdict(&figure).outcome.kind());
        figure.act("choose-rule", "typed");
        let copy = lab(&figure.link());
        assert!(descent::setup(&copy).rule.is_own() && page(&copy).contains("<textarea"), "{name}");
        assert_eq!(
            (descent::whole_run(&copy), descent::verdict(&copy).outcome.kind()),
            (run, kind),
            "{name}"
        );
    }
}

#[test]
fn a_mistake_in_a_rule_keeps_the_last_good_run_and_the_text() {
    let mut figure = lab("f=w^2&start=1&rate=0.1&rule=v = kv + g; θ = θ - αv&optimizer=typed(0.5)");
    let run = descent::whole_run(&figure);
    figure.type_text("rule", "Rule’s text", "v = kv + g\nθ = θ - α sqr(v)");
    figure.settle();
    assert!(
        page(&figure).contains("<mark>sqr</mark>") && page(&figure).contains("α sqr(v)</textarea>")
    );
    assert_eq!(descent::whole_run(&figure), run);
    figure.type_text("rule", "Rule’s text", "v = kv + g\nθ = θ - 2αv");
    figure.settle();
    assert_eq!(figure.written("optimizer").as_deref(), Some("typed(0.5)"));
    figure.type_text("rule", "Rule’s text", "θ =");
    figure.settle();
    figure.act("choose-rule", "adam");
    assert!(!page(&figure).contains("role=\"alert\"") && !page(&figure).contains("<textarea"));
}

#[test]
fn a_pinned_run_keeps_its_own_text_schedule_and_noise() {
    let mut figure = lab(
        "f=x^2+3y^2&start=1,2&rate=0.1&rule=v = kv + g %23 (a; b: c%0Aθ = θ - α max(v, -1)&optimizer=typed(0.4)&schedule=α/(1 + t)&noise=0.3&show=pins",
    );
    let run = descent::whole_run(&figure);
    figure.act("pin", "");
    figure.apply(&link::read("optimizer=adam&schedule=none&noise=0"));
    assert_eq!(race::entrants(&lab(&figure.link()))[1].run, run);
}

#[test]
fn a_sum_and_a_mean_scale_the_loss_and_its_batches() {
    for (model, half_mean) in [("line", 8.5), ("a x^b", 8.5)] {
        for (total, factor) in [("half-mean", 1.0), ("mean", 2.0), ("sum", 4.0)] {
            let figure = lab(&format!("data=1,3;2,5&model={model}&total={total}"));
            let loss = descent::objective(&figure);
            assert!(
                (loss.value(&[0.0, 0.0]) - factor * half_mean).abs() < 1e-12,
                "{model} {total}"
            );
            assert!(
                (loss.gradient_over(&[0.0, 0.0], &[0])[0] + 3.0 * factor).abs() < 1e-12,
                "{model} {total}"
            );
        }
    }
    let logistic = |total| {
        descent::objective(&lab(&format!("data=1,0;2,1;3,0&model=logistic&total={total}")))
            .value(&[0.0, 0.0])
            / 2_f64.ln()
    };
    assert!((logistic("mean") - 1.0).abs() < 1e-12 && (logistic("sum") - 3.0).abs() < 1e-12);
}

#[test]
fn under_eta_no_instrument_writes_alpha() {
    for scene in [
        "f=x^2+3y^2&pins=0.1",
        "f=w^2&schedule=sqrt",
        "f=x^2+3y^2&optimizer=momentum",
        "data=1,3;2,5&optimizer=adam&schedule=cosine",
        "f=x^2+3y^2&schedule=backtracking",
    ] {
        let mut figure = lab(&format!("{scene}&symbol=eta"));
        figure.show = figure.instruments().into_iter().filter(|it| it.switch.is_some()).collect();
        look(&mut figure, xy(300.0, 200.0));
        let pictures = figure
            .plots()
            .into_iter()
            .map(|(name, plot)| figure.picture(name, plot, xy(300.0, 200.0)));
        let marks: String =
            pictures.map(|it| format!("{:?} {:?}", it.marks, it.backdrop.marks)).collect();
        // The button that changes back has it.
        assert_eq!((page(&figure) + &marks).matches('α').count(), 1, "{scene}");
    }
}

#[test]
fn turning_a_problem_changes_adam_s_steps_and_not_descent_s() {
    let figure = lab(
        "f=(x-1)^2+100(y%2B2)^2&start=5,-1&rate=0.1&optimizer=adam&steps=600&pins=0.009:gd&show=turned&turned=45",
    );
    // Plain descent leaves 0.982 of the gentle error, and 16 × 0.982²ᵗ passes 0.001 at t = 267.
    assert!(
        page(&figure).contains("<td>97</td><td>423</td>")
            && page(&figure).contains("<td>267</td><td>267</td>")
    );
}

#[test]
fn the_best_pair_has_the_factor_of_its_formula() {
    let mut figure = lab("f=x^2+9y^2&optimizer=momentum&show=tuning");
    figure.act("tune.1", "");
    assert_eq!(
        [figure.written("optimizer").unwrap(), figure.written("rate").unwrap()],
        ["momentum(0.25)", "0.125"]
    );
    assert!(page(&figure).contains(">0.5</dd>"));
}

#[test]
fn a_verdict_on_a_typed_method_claims_only_what_it_does() {
    let clipping = "rule=θ = θ - α max(-1, min(g, 1))";
    for (scene, kind, words) in [
        ("f=x^4-2x^2&start=0.5&steps=200&schedule=α min(t/40, 1 - t/T)", "converges", "x = 1"),
        ("f=x^2&start=1&schedule=α(1 - t/T)^0.9", "converges", "schedule ends"),
        ("f=x^2&start=1&schedule=α/(t - 1)", "undefined", "division by 0"),
        ("f=x + 0.5sin(x)&start=1&schedule=exact", "diverges", ""),
        (&format!("f=exp(-x)&start=50&{clipping}"), "unknown", ""),
        (&format!("f=1 - exp(-x^2)&start=7&{clipping}"), "unknown", ""),
        ("f=-x^2&start=1&rule=θ = θ + αg", "converges", "maximum at x = 0"),
    ] {
        let figure = lab(&format!("rate=0.05&{scene}"));
        let verdict = descent::verdict(&figure);
        assert_eq!(verdict.outcome.kind(), kind, "{scene}: {}", verdict.message);
        assert!(verdict.message.contains(words), "{scene}: {}", verdict.message);
    }
}

#[test]
fn typed_rules_in_a_race_have_names_of_their_own() {
    let figure = lab("f=x^2&rate=0.1&rule=θ -= αg&pins=0.1:rule(θ -= 2αg);0.1:rule(θ -= 3αg)");
    let names = race::entrants(&figure).into_iter().map(|it| race::name(&figure, &it));
    assert_eq!(std::collections::BTreeSet::from_iter(names).len(), 3);
}
