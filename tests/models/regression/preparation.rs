use super::assert_close;
use data::generate;
use data::split::Split;
use math::geometry::{Xy, xy};
use models::least_squares::Moments;
use models::scaling::{Axis, Plane, Scaling};
use optim::batches::Batches;

#[test]
fn standardising_rounds_the_valley_and_keeps_the_line() {
    let years: Vec<Xy> = generate::line(50, 1.0, 1).iter().map(|at| xy(at.x + 2e3, at.y)).collect();
    let raw = Moments::of(&years).unwrap().fit().unwrap();
    for scaling in [Scaling::Raw, Scaling::Centred, Scaling::Standardised] {
        let axis = Axis::of(scaling, &years);
        let fit = Moments::of(&axis.apply(&years)).unwrap().fit().unwrap();
        let [w, b] = axis.original_line([fit.w, fit.b]);
        assert_close(w, raw.w, 1e-12);
        assert_close(b, raw.b, 1e-12);
        assert_close(axis.scaled_line([w, b])[1], fit.b, 1e-12);
        let is_round = fit.eigenvalues.iter().all(|it| (it - 1.0).abs() < 1e-12);
        assert_eq!(is_round, scaling == Scaling::Standardised);
    }
    let constant = Axis::of(Scaling::Standardised, &[xy(0.1, 1.0); 3]);
    assert_eq!(constant, Axis { shift: 0.1, scale: 1.0 });
}

#[test]
fn a_point_keeps_its_score_in_its_own_units() {
    let points = [xy(40.0, 3000.0), xy(45.0, 5200.0), xy(52.0, 4100.0)];
    let plane = Plane::of(Scaling::Standardised, &points);
    let (w, b) = plane.original_line(xy(2.0, -1.0), 0.5);
    for (at, scaled) in points.into_iter().zip(plane.apply(&points)) {
        assert_close(w.dot(at) + b, xy(2.0, -1.0).dot(scaled) + 0.5, 1e-12);
        let original = xy(plane.x.original(scaled.x), plane.y.original(scaled.y));
        assert!((original - at).length() < 1e-11);
    }
}

#[test]
fn a_split_shares_out_every_row() {
    for (rows, share, held_out) in
        [(100, 0.2, 20), (3, 0.01, 1), (3, 1.0, 2), (5, 0.0, 0), (1, 0.5, 0)]
    {
        let split = Split::new(rows, share, 7);
        let mut all = [split.training, split.test.clone()].concat();
        all.sort();
        assert_eq!((all, split.test.len()), ((0..rows).collect(), held_out));
    }
    assert_ne!(Split::new(100, 0.2, 7), Split::new(100, 0.2, 8));
}

#[test]
fn each_epoch_sees_every_row_once_in_a_new_order() {
    let mut batches = Batches::new(10, 4, 7);
    let mut epoch = |epoch: usize| -> Vec<usize> {
        (3 * epoch..3 * epoch + 3).flat_map(|step| batches.rows_at(step).to_vec()).collect()
    };
    let (first, mut later) = (epoch(0), epoch(5));
    assert!(first != later && first == epoch(0));
    later.sort();
    assert_eq!(later, (0..10).collect::<Vec<_>>());
}

#[test]
fn generators_have_the_stated_answer_and_noise() {
    let fit = Moments::of(&generate::line(20_000, 0.5, 1)).unwrap().fit().unwrap();
    assert_close(fit.w, 2.0, 0.01);
    assert_close(fit.loss, 0.125, 0.03);
    for at in generate::growth(20, 0.0, 1) {
        assert!((at.y - 2.0 * (at.x / 2.0).exp()).abs() <= 5e-4);
    }
    assert_eq!(generate::blobs(2, 0.0, 1), (vec![xy(1.0, 1.0), xy(3.0, 3.0)], vec![-1.0, 1.0]));
}

/// Links name a seed and not its draws, so these must never change.
#[test]
fn seeds_keep_their_meaning() {
    assert_eq!(Split::new(10, 0.3, 1).test, [0, 1, 5]);
    assert_eq!(Batches::new(10, 4, 1).rows_at(3), [0, 7, 6, 1]);
    assert_eq!(generate::line(1, 1.0, 1), [xy(2.285, 6.942)]);
}
