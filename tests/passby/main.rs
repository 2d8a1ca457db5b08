//! Every test, in one binary so that it links once.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

mod architecture;
mod baking;
mod commands;
mod curves;
mod decoding;
#[cfg(target_os = "linux")]
mod desktop;
mod dialogue;
mod dialogue_runtime;
mod faults;
mod format_1;
mod format_2;
mod fuzzing;
mod godot;
mod kept_bakes;
mod limits;
mod live;
mod logs;
mod matching;
mod merging;
mod middleware;
mod outputs;
mod physical;
mod pitch;
mod playback;
mod profiles;
mod projects;
mod resampling;
mod safekeeping;
mod shots;
mod sounds;
mod support;
mod tables;
mod unity;
mod unreal;
mod vehicles;
mod window;
mod wrong_kinds;
