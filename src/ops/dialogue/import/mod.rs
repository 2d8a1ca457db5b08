//! Importing a sheet into the dialogue. An empty cell changes nothing, and no line is ever deleted.
//!
//! [`script`] has the steps in order. The other modules each add one of them to the `Importer`.

mod align;
mod audio;
mod audio_warnings;
mod cast;
mod fill;
mod group;
mod identify;
mod ids;
mod importer;
mod index;
mod lines;
mod recording_script;
mod script;
mod steps;

pub use script::import;
