//! The gradient flow, against curves known in closed form.

use analysis::landscape::flow::trace;
use formula::Objective;
use math::geometry::Point;

fn flow(formula: &str, start: [f64; 2]) -> Vec<Point> {
    trace(&Objective::parse(formula, None).unwrap(), Point::new(&start), 0.01)
}

#[test]
fn a_bowl_is_left_along_a_power_curve() {
    // x = e^(−2t) and y = e^(−8t), so y = x⁴.
    let points = flow("x^2 + 4y^2", [1.0, 1.0]);
    assert!(points.iter().all(|at| (at[1] - at[0].powi(4)).abs() < 1e-9));
    assert!(points[points.len() - 1].norm() < 1e-6);
}

#[test]
fn a_product_keeps_its_conserved_quantity() {
    // Any function of xy keeps x² − y² constant along its flow.
    let points = flow("(x y - 1)^2", [2.0, -1.0]);
    assert!(points.iter().all(|at| (at[0] * at[0] - at[1] * at[1] - 3.0).abs() < 1e-3));
    let end = points[points.len() - 1];
    assert!((end[0] * end[1] - 1.0).abs() < 1e-6);
}

#[test]
fn a_curved_valley_is_followed_to_its_end() {
    let points = flow("(1-x)^2 + 100(y-x^2)^2", [-1.2, 1.8]);
    assert!((points[points.len() - 1] - Point::new(&[1.0, 1.0])).norm() < 1e-5);
}
