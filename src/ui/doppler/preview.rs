//! What the Doppler panels read of the preview.

use crate::ops::preview::PitchPreview;
use crate::ui::state::View;

/// Returns the selected emitter's pitch over the shot, if that emitter plays the selected profile.
pub fn of_selected_profile<'a>(view: &View<'a>) -> Option<&'a PitchPreview> {
    view.shot_preview.pitch.as_ref().filter(|pitch| Some(pitch.profile) == view.selection.profile)
}
