//! What figures teach. Each folder is a [`Topic`](figure::Topic), and its `mod.rs` lists its keys and
//! instruments. All but `descent` build on others, and no two depend on each other.

#![cfg_attr(not(feature = "scripts"), allow(dead_code))]

pub mod backprop;
pub mod constants;
pub mod constraints;
pub mod curves;
pub mod dataset;
pub mod descent;
pub mod export;
pub mod flow;
pub mod kernels;
pub mod lab;
pub mod lecture;
pub mod momentum;
pub mod network;
pub mod regression;
pub mod rules;
pub mod shape;
pub mod stochastic;
pub mod surface3d;
pub mod svm;
pub mod sweeps;
pub mod tables;
pub mod theory;
pub mod turning;
pub mod verdicts;

/// Instruments that share a place on the page stand in this order.
pub const ALL: figure::Topics = &[
    &lecture::TOPIC,
    &lab::TOPIC,
    &tables::TOPIC,
    &export::TOPIC,
    &dataset::TOPIC,
    &surface3d::TOPIC,
    &turning::TOPIC,
    &sweeps::TOPIC,
    &regression::TOPIC,
    &constraints::TOPIC,
    &stochastic::TOPIC,
    &curves::TOPIC,
    &svm::TOPIC,
    &kernels::TOPIC,
    &network::TOPIC,
    &flow::TOPIC,
    &rules::TOPIC,
    &momentum::TOPIC,
    &constants::TOPIC,
    &descent::TOPIC,
    &theory::TOPIC,
    &backprop::TOPIC,
    &shape::TOPIC,
    &verdicts::TOPIC,
];
