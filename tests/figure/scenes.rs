//! Scenes as links: what people type, what Downhill writes, and the defaults for what is missing.

use analysis::verdict::Verdict;
use figure::{Scene, link};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topics::descent;

fn open(fragment: &str) -> Scene {
    let (scene, problems) = Scene::open(topics::ALL, &link::read(fragment));
    assert_eq!(problems, [], "{fragment}");
    scene
}

fn through_a_link(scene: &Scene) -> Scene {
    open(&scene.link())
}

#[test]
fn a_typed_link_opens_as_written() {
    let scene = open("#f=u^2+4uv+v^2&start=1,-0.9&rate=1/8&steps=12&window=-4,10,-1,2");
    assert_eq!(descent::objective(&scene).value(&[1.0, 2.0]), 13.0);
    assert_eq!(
        (
            &descent::setup(&scene).start[..],
            descent::setup(&scene).rate.get(),
            descent::setup(&scene).steps
        ),
        (&[1.0, -0.9][..], 0.125, 12)
    );
    assert_eq!(
        [descent::window(&scene)[0].ends(), descent::window(&scene)[1].ends()],
        [[-4.0, 10.0], [-1.0, 2.0]]
    );
}

#[test]
fn a_written_link_has_a_version_and_keeps_any_formula() {
    for formula in ["J(b, a) = a² + |b|", r"\frac{x^2}{2} + \sin x", "θ^2 − 2·θ", "x**2 + 1e+3"]
    {
        let (scene, problems) = Scene::open(topics::ALL, &[("f".into(), formula.into())]);
        assert_eq!(problems, []);
        let written = scene.link();
        assert!(written.starts_with("v=1&") && written.is_ascii() && !written.contains(' '));
        assert_eq!(descent::objective(&open(&written)).text(), formula);
    }
}

#[test]
fn every_key_survives_a_link() {
    for fragment in [
        "v=1&unseen=3,6&data=1,3;2,5&start=0.5,-1&rate=0.3&steps=7&step=2&window=-1,4,-2,3&frame=0,3,0,8\
         &loss=log&pins=0.1;0.2:adam(0.8,0.999,1e-8):cosine:1,2&chord=0,0,1,2&s=0.25&angle=30&show=pins&hide=table",
        "v=1&variables=y,x&f=x-y^2&start=1,2&rate=0.1&steps=30&window=-1,1,-2,2",
        "v=1&matrix=2,-4,2&start=1,2&rate=0.1&steps=30&window=-1,1,-2,2",
    ] {
        assert_eq!(link::write(&open(fragment).settings()), fragment);
    }
}

#[test]
fn a_bad_key_is_named_and_the_rest_still_loads() {
    let bad = "rate=0 rate=-1 rate=fast rate=1e999 rate=NaN rate start=1,2,3 start=inf steps=2.5 \
        steps=100001 steps=-1 window=3,1 window=1,1 window=1 s=2 loss=cubic pins=0 chord=1 v=9 \
        optimizer=magic colour=red matrix=1,2,3 rate=%ff";
    for setting in bad.split(' ') {
        let (scene, problems) =
            Scene::open(topics::ALL, &link::read(&format!("{setting}&f=(w-4)^2&angle=9")));
        let keys: Vec<&str> = problems.iter().map(|problem| problem.key.as_str()).collect();
        assert_eq!(keys, [setting.split('=').next().unwrap()], "{setting}");
        assert_eq!(
            (descent::objective(&scene).value(&[1.0]), scene.written("angle")),
            (9.0, Some("9".into())),
            "{setting}"
        );
    }
}

#[test]
fn a_bad_formula_leaves_the_scene_as_it_was() {
    let mut scene = open("f=x^2+y^2&start=1,2");
    let before = scene.settings();
    for formula in ["f=x^2+", "f=x+y+z&variables=x,y,z", "f=", "data=1", "matrix=1,2"] {
        assert_eq!(scene.apply(&link::read(formula)).len(), 1, "{formula}");
        assert_eq!(scene.settings(), before, "{formula}");
    }
}

#[test]
fn the_default_view_frames_the_start_and_the_minimum_near_it() {
    for (fragment, minimum) in [
        ("f=(w-3)^2&start=0&rate=1.1", &[3.0][..]),
        ("f=(w-1000)^2&start=990", &[1000.0]),
        ("f=(w-0.001)^2&start=0", &[0.001]),
        ("f=w^4-2w^2&start=0.3&rate=0.28", &[1.0]),
        ("f=x-ln(x)&start=4", &[1.0]),
        ("data=1,3;2,5&start=0,0&rate=0.59", &[2.0, 1.0]),
        ("f=(x-50)^2+3(y+20)^2&start=0,0", &[50.0, -20.0]),
    ] {
        let scene = open(fragment);
        let distance = (0..minimum.len())
            .map(|axis| (descent::setup(&scene).start[axis] - minimum[axis]).abs());
        let distance = distance.fold(0.0, f64::max);
        for (axis, range) in descent::window(&scene).iter().enumerate() {
            assert!(
                range.contains(descent::setup(&scene).start[axis]) && range.contains(minimum[axis]),
                "{fragment}"
            );
            assert!(range.width() < 5.0 * distance, "{fragment}: {range:?}");
        }
    }
}

#[test]
fn a_formula_alone_gets_a_start_that_moves_and_a_rate_that_works() {
    let formulas = "x^2 1e6x^2 1e-6(x-5)^2 x-ln(x) x^4 cosh(x) x^2+25y^2 (1-x)^2+100(y-x^2)^2";
    for formula in formulas.split(' ') {
        let scene = open(&format!("f={formula}"));
        assert!(
            descent::objective(&scene).gradient(&descent::setup(&scene).start).norm() > 0.0,
            "{formula}"
        );
        let verdict = Verdict::of(
            descent::objective(&scene),
            descent::setup(&scene).start,
            descent::setup(&scene).rate,
        );
        assert_eq!(verdict.outcome.kind(), "converges", "{formula}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_link_carries_numbers_at_full_precision(
        start in prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::NEGATIVE,
        rate in prop::num::f64::POSITIVE | prop::num::f64::NORMAL,
        [x, y] in [-1e3..1e3f64, -1e-7..1e-7f64],
    ) {
        let first = open(&format!("data={x:e},{y:e};1,2&start={start:e},{y:e}&rate={rate:e}"));
        let second = through_a_link(&first);
        prop_assert_eq!((&descent::setup(&second).start[..], descent::setup(&second).rate.get()), (&[start, y][..], rate));
        prop_assert_eq!(topics::dataset::points(&second), topics::dataset::points(&first));
        prop_assert_eq!((descent::window(&second), descent::frame(&second)), (descent::window(&first), descent::frame(&first)));
    }
}

#[test]
fn typed_limits_stretch_a_plot_only_until_its_view_is_reset_or_its_formula_changes() {
    for (control, value) in [("reset-view", ""), ("f", "x^2 + 3y^2")] {
        let mut figure =
            figure::Figure::open(topics::ALL, &figure::link::read("f=x^2+y^2"), figure::Role::Lab);
        figure.act("window-limit.1", "9");
        assert_eq!(figure.written("scales").as_deref(), Some("free"));
        figure.act(control, value);
        assert_eq!(figure.written("scales"), None, "{control}");
    }
}
