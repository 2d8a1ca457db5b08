//! Opens the window on the desktop.

use std::path::PathBuf;

use super::{App, Host, graphics, log_file, widgets};

const APP_ID: &str = "passby";

/// The system could not give Passby a window.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window ({}); `passby --help` lists what works without one",
    graphics::cause_of(.0)
)]
pub struct WindowError(eframe::Error);

/// Returns the folder of the user's preferences, unless the user has no home.
pub fn user_folder() -> Option<PathBuf> {
    eframe::storage_dir(APP_ID)
}

/// Opens the window on `project`, or else on the last one, and returns when it has been closed.
pub fn run(project: Option<PathBuf>) -> Result<(), WindowError> {
    let folder = user_folder().unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
    let host = Host { desktop: true, folder };
    // The window is worth having even where its folder cannot be written.
    log_file::start(&host.log_file()).ok();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_title("Passby")
        .with_app_id(APP_ID)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 450.0])
        .with_icon(icon.unwrap_or_default())
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions {
        viewport,
        renderer: graphics::RENDERER,
        dithering: false,
        ..Default::default()
    };
    let create_app: eframe::AppCreator = Box::new(|cc| Ok(Box::new(App::new(cc, project, host))));
    eframe::run_native(APP_ID, options, create_app).map_err(WindowError).inspect_err(announce)
}

/// On Windows and macOS, a double click leaves no terminal to print an error in.
fn announce(error: &WindowError) {
    log::error!("{error}: {:?}", error.0);
    if cfg!(any(windows, target_os = "macos")) {
        let text = widgets::sentence(&error.to_string());
        rfd::MessageDialog::new().set_title("Passby").set_description(text).show();
    }
}
