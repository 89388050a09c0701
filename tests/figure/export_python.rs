//! Exported scripts are run, and print the figure's own numbers.
//!
//! `DOWNHILL_PYTHON` names a Python with NumPy and SciPy. `./x test` installs one.

use data::{generate, table};
use figure::Figure;
use figure::Role;
use figure::link;
use models::svm;
use optim::{Rule, Schedule};
use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, thread};
use topics::export;

const DATA: &str = "data=1,2.7;2,3.9;3,6.1;4,8.2;5,9.4;6,12.5;7,13.1";
const APART: &str = "points=2,4,1;4.5,1.5,1;4,4,1;5.5,3,1;1,1,-1;-0.5,1.5,-1;0,-0.5,-1;2,-1,-1";
const MIXED: &str = "points=0,0,1;2,2.1,1;3,3,1;4,2,1;0,2,-1;2,0,-1;-1,-1,-1;-2,0.5,-1";

fn open(scene: &str) -> Figure {
    let figure = Figure::open(topics::ALL, &link::read(scene), Role::Inline);
    assert_eq!(figure.refusals, [], "{scene}");
    figure
}

/// What each figure's script prints. They share one process, but none of their names.
fn outputs(figures: &[Figure]) -> Vec<String> {
    const DRIVER: &str = "import sys\nfor script in sys.stdin.buffer.read().decode().split('\\0'):\n    exec(script, {})\n    print('END')";
    let scripts: Vec<String> =
        figures.iter().map(|figure| export::script(figure).unwrap()).collect();
    let mut command = Command::new(env::var("DOWNHILL_PYTHON").unwrap_or("python3".into()));
    command.args(["-W", "error", "-c", DRIVER]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("these tests need Python: use ./x test");
    let mut input = child.stdin.take().unwrap();
    thread::spawn(move || input.write_all(scripts.join("\0").as_bytes()));
    let output = child.wait_with_output().unwrap();
    let printed: Vec<String> =
        String::from_utf8(output.stdout).unwrap().split("END").map(|it| it.trim().into()).collect();
    let failed = || export::script(&figures[printed.len() - 1]).unwrap();
    assert!(output.status.success(), "Python failed. Without NumPy, use ./x test.\n{}", failed());
    printed
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([',', ' ', '\r', '\n']).filter_map(|word| word.parse().ok()).collect()
}

fn assert_close(printed: &[f64], expected: &[f64], tolerance: f64, scene: &str) {
    assert_eq!(printed.len(), expected.len(), "{scene}");
    for (a, b) in printed.iter().zip(expected) {
        assert!((a - b).abs() <= tolerance * (1.0 + b.abs()), "{scene}: {a} for {b}");
    }
}

fn assert_repeated(scenes: &[impl AsRef<str>]) {
    let figures: Vec<Figure> = scenes.iter().map(|scene| open(scene.as_ref())).collect();
    for ((scene, figure), printed) in scenes.iter().zip(&figures).zip(outputs(&figures)) {
        let expected = numbers(&export::csv(figure));
        assert!(!expected.is_empty(), "{}", scene.as_ref());
        assert_close(&numbers(&printed), &expected, 1e-9, scene.as_ref());
    }
}

#[test]
fn every_rule_with_every_schedule() {
    let mut scenes = Vec::new();
    for (rule, (schedule, name, _)) in
        Rule::ALL.iter().flat_map(|rule| Schedule::ALL.map(|it| (rule, it)))
    {
        let backtracks = schedule == Schedule::BACKTRACKING;
        if !backtracks || matches!(rule, Rule::Gd | Rule::Newton) {
            scenes.push(format!(
                "f=x^4/4 + x y + 2y^2&start=1.5,-1&steps=8&rate={}&optimizer={}&schedule={name}",
                if backtracks { 3.0 } else { 0.05 },
                rule.name()
            ));
        }
    }
    scenes.push("f=w^2&start=1&rate=0.1&optimizer=adam&beta1=0.5&beta2=0.7&eps=0.01".into());
    assert_repeated(&scenes);
}

#[test]
fn a_projected_run_is_repeated() {
    let bowl = "f=(x-2)^2+2(y-0.5)^2&start=-1,1.5&rate=0.2&steps=4&constraints=";
    let mut scenes = Vec::from(
        [
            "x+y<=c;y>=0.4&constants=c:1.5",
            "|x|+|y|<=1",
            "x^2+y^2=3&optimizer=momentum&pins=0.1:adam",
            "x^2+y^2>=9&noise=0.5",
            "y>=exp(x)&schedule=backtracking",
        ]
        .map(|rest| format!("{bowl}{rest}")),
    );
    scenes.push("f=(w-3)^2&start=-2&rate=0.3&steps=4&constraints=0<=w<=anchor".into());
    let (with_pin, alone): (Vec<_>, Vec<_>) =
        scenes.into_iter().partition(|it| it.contains("pins"));
    assert_repeated(&alone);
    let figure = open(&with_pin[0]);
    let printed = outputs(std::slice::from_ref(&figure)).remove(0);
    let pinned = numbers(printed.split("Pinned run 1").nth(1).unwrap());
    assert!(pinned.chunks(4).skip(1).all(|row| (row[1].hypot(row[2]) - 3f64.sqrt()).abs() < 1e-9));
}

#[test]
fn every_function_with_its_first_two_derivatives() {
    let functions = "sin cos tan sqrt exp ln abs sigmoid softplus relu asin acos atan sinh cosh \
        tanh asinh atanh sec csc cot sech csch coth cbrt square log2 log10 log1p expm1";
    let others = ["acosh(w+1)", "min(w,1,w^2)", "max(w,-w)", "hypot(w,2)", "w^w", "2^-w", "(-w)^3"];
    let terms =
        functions.split(' ').map(|name| format!("{name}(w)")).chain(others.map(String::from));
    let scenes = terms.flat_map(|term| {
        ["gd", "newton"].map(|rule| {
            format!("f=3w^2 - 1/(2 - -{term}/9)&start=0.6&rate=0.01&steps=3&optimizer={rule}")
        })
    });
    assert_repeated(&scenes.collect::<Vec<_>>());
}

#[test]
fn constants_awkward_names_kinks_and_runs_that_end_early() {
    let long_sum: Vec<String> = (1..300).map(|k| format!("sin({k}w)/{k}^3")).collect();
    assert_repeated(&[
        "f=k x^2 + y^m - g t&variables=x,y&constants=k:-0.5,m:4,g:2,t:3&start=1,1&rate=0.05",
        "f=(lambda - 1)^2 + θ^2&start=3,2&rate=0.2",
        "f=J(point, np) = point^2 + np^4&start=1,1&rate=0.1",
        "f=J(x, y, float, report, pinned1) = float x^2 + report y^2 + pinned1&start=1,1&rate=0.1",
        "matrix=2,1,3&start=1,-1&rate=0.2",
        "f=|w| + relu(w) + max(w, 0)&start=0&rate=0.25",
        "f=ln(w)&start=1&rate=0.3",
        "f=w^4&start=3&rate=1",
        "f=(x+y)^2&start=1,2&rate=1&optimizer=newton",
        "f=7&start=1&rate=0.1",
        "f=w^2&start=1&steps=0",
        &format!("f={}&start=1&rate=0.01&steps=4", long_sum.join("+")),
    ]);
}

#[test]
fn every_model_of_data() {
    assert_repeated(&[
        format!("{DATA}&start=0,0&rate=0.02"),
        format!("{DATA}&start=0,0&rate=0.5&optimizer=newton"),
        format!("{DATA}&scale=standardised&test=0.3&seed=4&start=0,0&rate=0.2"),
        format!("{DATA}&batch=3&seed=2&start=0,0&rate=0.02&optimizer=momentum&schedule=cosine"),
        format!("{DATA}&model=a*e^(b*x)&start=2,0.2&rate=0.01&optimizer=adam"),
        "data=-2,0;-1,1;0,0;1,1;2,1&model=logistic&start=0,0&rate=0.5".into(),
        "data=-2,-1;-1,1;0,-1;1,1;2,1&model=logistic&start=0,0&rate=0.5&optimizer=newton".into(),
    ]);
}

#[test]
fn a_pinned_run_is_repeated_as_if_it_were_the_only_one() {
    let pins = "start=1,1&rate=0.01&optimizer=momentum&pins=0.02;0.1:adam:cosine:2,1;0.5:newton";
    let runs = [
        "start=1,1&rate=0.01&optimizer=momentum",
        "start=1,1&rate=0.02&optimizer=momentum",
        "start=2,1&rate=0.1&optimizer=adam&schedule=cosine",
        "start=1,1&rate=0.5&optimizer=newton",
    ];
    for problem in ["f=x^4 + x y + 2y^2&steps=6".into(), format!("{DATA}&batch=3&steps=6")] {
        let printed = outputs(&[open(&format!("{problem}&{pins}"))]).remove(0);
        let sections: Vec<&str> = printed.split("Pinned run ").collect();
        assert_eq!(sections.len(), runs.len());
        for (index, (section, run)) in sections.iter().zip(runs).enumerate() {
            let rows = &numbers(section)[usize::from(index > 0)..];
            assert_close(
                rows,
                &numbers(&export::csv(&open(&format!("{problem}&{run}")))),
                1e-9,
                run,
            );
        }
    }
}

#[test]
fn a_classifier_prints_its_line_and_its_descent() {
    let scenes = [
        APART.into(),
        format!("{APART}&scale=standardised"),
        format!("{MIXED}&c=2"),
        format!("{MIXED}&c=2&show=subgradient&rate=0.03&schedule=sqrt&steps=40"),
        MIXED.into(),
    ];
    let figures = scenes.each_ref().map(|scene| open(scene));
    for ((scene, figure), printed) in scenes.iter().zip(&figures).zip(outputs(&figures)) {
        let classes = &topics::svm::classification(figure).unwrap().training;
        let fit =
            svm::fit(&classes.points, &classes.is_positive, topics::svm::classifier(figure).c)
                .unwrap();
        let Some(solution) = fit.solution() else {
            assert_eq!(printed, "separable = False");
            continue;
        };
        let printed = numbers(&printed);
        assert_close(&printed[..3], &solution.line().numbers(), 1e-6, scene);
        if scene.contains("subgradient") {
            assert_close(&printed[3..], &numbers(&export::csv(figure)), 1e-9, scene);
        }
    }
}

/// The points of each pair of neighbouring classes and columns of the samples, as a scene's value.
fn raw_samples() -> Vec<String> {
    let (points, labels) = generate::blobs(40, 0.7, 7);
    let mut all = vec![
        [points.iter().map(|at| at.x).collect(), points.iter().map(|at| at.y).collect(), labels]
            .to_vec(),
    ];
    for (text, first, labels) in [
        (include_str!("../../www/samples/iris.csv"), 0, 4),
        (include_str!("../../www/samples/penguins.csv"), 2, 0),
    ] {
        let table = table::read(text).unwrap();
        let classes = table.columns[labels].classes().unwrap();
        for (column, class) in [(0, 0), (0, 1), (2, 0), (2, 1)] {
            let features = [first + column, first + column + 1];
            all.push(
                table
                    .labelled_rows(&features, labels, [&classes[class], &classes[class + 1]])
                    .columns,
            );
        }
    }
    let written = |it: &Vec<Vec<f64>>| {
        let rows =
            (0..it[0].len()).map(|row| format!("{},{},{}", it[0][row], it[1][row], it[2][row]));
        rows.collect::<Vec<_>>().join(";")
    };
    all.iter().map(written).collect()
}

#[test]
fn every_raw_sample_prints_the_figures_line_at_every_price() {
    let mut samples = raw_samples();
    samples.push("1700000000,1,1;1700000900,2,1;1700003000,1.5,-1;1700005000,4,-1".into());
    let prices = ["hard", "0.0001", "0.01", "1", "100", "1000000"];
    let scenes = samples.iter().flat_map(|points| prices.map(|c| format!("c={c}&points={points}")));
    let figures: Vec<Figure> = scenes.map(|scene| open(&scene)).collect();
    for (index, (figure, printed)) in figures.iter().zip(outputs(&figures)).enumerate() {
        let (classes, c) = (
            &topics::svm::classification(figure).unwrap().training,
            topics::svm::classifier(figure).c,
        );
        let name = format!("sample {} at C = {c:?}", index / prices.len());
        let Some(exact) =
            svm::fit(&classes.points, &classes.is_positive, c).unwrap().solution().cloned()
        else {
            assert_eq!(printed, "separable = False", "{name}");
            continue;
        };
        let scores = |line: svm::Line| classes.functional_margins(line);
        assert_close(
            &scores(svm::Line::of(&numbers(&printed))),
            &scores(exact.line()),
            1e-4,
            &name,
        );
    }
}

#[test]
fn typed_rules_typed_schedules_and_noise() {
    let rules = [
        "rule=x = 0.5x + g; rate = k/t; np = sign(x); θ = θ - α rate np",
        "rule=d = θ - p; p = θ; θ -= η g - 0.3d/sqrt(t)",
        "rule=g = g + λθ; r = α/2; θ = θ - r g + eps - ε",
    ];
    let shipped = optim::SHIPPED.iter().map(|it| format!("optimizer={}", it.0.name));
    let mut scenes = Vec::new();
    for rule in shipped.chain(rules.map(String::from)).chain(["optimizer=gd".into()]) {
        for rest in
            ["schedule=none", "schedule=k = floor(t/3); α/(1 + k) (1 - t/T)", "noise=0.5&seed=4"]
        {
            scenes
                .push(format!("f=x^4/4 + x y + 2y^2&start=1.5,-1&steps=8&rate=0.05&{rule}&{rest}"));
        }
    }
    for rest in [
        "optimizer=momentum&schedule=exact&noise=5&seed=1&steps=12",
        "schedule=α/2^t&steps=1100",
        "schedule=α min(1, 10/(t - 1))",
    ] {
        scenes.push(format!("f=x^2 + 10y^2&start=10,1&rate=0.05&{rest}"));
    }
    scenes.push(format!("{DATA}&start=0,0&rate=0.001&batch=3&total=sum"));
    scenes.push("f=x^2 + 10y^2&start=3,1&rate=2&steps=5&schedule=backtracking(0.3,0.7)".into());
    scenes.push(format!(
        "{DATA}&start=0,0&rate=0.001&batch=3&order=fixed&noise=0.1&total=sum&optimizer=lion"
    ));
    assert_repeated(&scenes);
}

#[test]
fn a_kernel_s_script_prints_the_margins_of_its_table() {
    let moons = crate::figure::kernels::sample(generate::moons(60, 1.0, 3));
    let scenes = [
        format!("{moons}&kernel=rbf&gamma=0.7&c=5"),
        format!("{moons}&kernel=rbf&gamma=3&test=0.25&scale=standardised"),
        format!("{moons}&kernel=polynomial&degree=3&gamma=0.2&offset=2&c=1&test=0.25"),
        format!("{moons}&kernel=lifted&c=0.5"),
        format!("{MIXED}&c=1&show=staircase"),
    ];
    let figures = scenes.each_ref().map(|scene| open(scene));
    for ((scene, figure), printed) in scenes.iter().zip(&figures).zip(outputs(&figures)) {
        let rows = crate::figure::kernels::rows(figure);
        let (training, held_out): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.multiplier.is_some());
        let mut expected = Vec::from_iter(training.iter().map(|row| row.margin));
        if !held_out.is_empty() {
            expected.push(held_out.iter().filter(|row| row.margin < 0.0).count() as f64);
        }
        assert_close(&numbers(&printed)[2..], &expected, 1e-5, scene);
        assert!(!printed.contains("not closed"), "{scene}");
    }
    let overlapping = open(&format!("{moons}&kernel=polynomial&degree=2"));
    assert!(export::script(&overlapping).unwrap_err().contains("No hard margin"));
}
