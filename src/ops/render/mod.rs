//! Rendering a shot or a scene to WAV files.

mod bake;
mod finish;
mod scene;
mod shot;
mod trace;
mod wav;

pub use bake::Bake;
pub use finish::{Finish, Level};
pub use scene::SceneRender;
pub use shot::ShotRender;
pub use wav::RenderOptions;
