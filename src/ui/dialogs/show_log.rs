//! Opens the log in the system's text viewer.

use super::report;
use crate::ui::state::View;
use crate::ui::widgets::notice;

/// Where there is no viewer to start, it says where the log is.
pub fn open(view: &mut View) {
    let path = view.host.log_file();
    let place = format!("The log is at {}", path.display());
    if view.host.desktop && open::that_detached(&path).is_ok() {
        notice::confirm(view.ctx, place);
    } else {
        report::message(view, "No program could open the log", place);
    }
}
