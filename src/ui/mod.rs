//! The window. Panels read a [`state::View`] and send requests; [`App`] alone acts on them.

mod app;
mod dialogs;
mod dialogue;
mod doppler;
mod shell;
mod state;
mod theme;
mod widgets;

use std::path::PathBuf;

pub use app::{App, Host};
pub use state::Command;

use crate::ops::Error;

/// Opens the window, and returns when it has been closed.
pub fn run(project: Option<PathBuf>) -> Result<(), Error> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Passby")
        .with_app_id("passby")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 450.0])
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))
                .unwrap_or_default(),
        )
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let folder =
        eframe::storage_dir("passby").unwrap_or_else(|| std::env::temp_dir().join("passby"));
    eframe::run_native(
        "passby",
        options,
        Box::new(|cc| Ok(Box::new(App::new(cc, project, Host { desktop: true, folder })))),
    )
    .map_err(|error| {
        let message =
            format!("cannot open a window ({error}); `passby --help` lists what works without one");
        // There, a double click leaves no terminal to say it in.
        if cfg!(any(windows, target_os = "macos")) {
            rfd::MessageDialog::new()
                .set_title("Passby")
                .set_description(widgets::sentence(&message))
                .show();
        }
        message.into()
    })
}
