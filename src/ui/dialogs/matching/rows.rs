//! The figures of a match, and the settings of its loop.

use std::ops::Range;

use egui::{Label, Response, RichText, Sense, Ui};

use super::player::Player;
use crate::audio::Swoop;
use crate::doppler::World;
use crate::ops::matching::{PassRecording, SteadyLoop};
use crate::project::Reference;
use crate::ui::dialogs::form_columns;
use crate::ui::state::View;
use crate::ui::widgets::{self, Form, NumberField};
use crate::units::{MetresPerSecond, Setting};

/// The height of a column with all its rows, so that the buttons stay still when more rows appear.
const COLUMN_HEIGHT: f32 = 118.0;

/// The motion as it stands in the dialog.
#[derive(Clone, Copy)]
pub struct Motion {
    /// It has no speed until the recording or the user has given it one.
    pub swoop: Swoop,
    /// What the recording gave, before any change by hand.
    pub found: Swoop,
    pub sound_speed: MetresPerSecond,
}

impl Motion {
    pub fn of(recording: &PassRecording, sound_speed: MetresPerSecond) -> Self {
        let found = recording.best_swoop();
        Self { swoop: found, found, sound_speed }
    }

    /// Takes `swoop` as set by hand, unless it is only what a second search finds a little apart.
    pub fn correct_to(&mut self, swoop: Swoop) {
        let Swoop { mach, width, time, climb } = self.found;
        let is_found = (mach / swoop.mach - 1.0).abs() < 0.01
            && (width / swoop.width - 1.0).abs() < 0.03
            && (time - swoop.time).abs() < 0.01;
        if !is_found {
            self.swoop = Swoop { climb, ..swoop };
        }
    }

    /// A speed that was fitted scales with the speed of sound, and one that was given stays.
    fn set_sound_speed(&mut self, sound_speed: MetresPerSecond) {
        if self.swoop.mach != self.found.mach {
            let mach = self.swoop.mach * self.sound_speed.0 / sound_speed.0;
            self.swoop.mach = mach.clamp(*Swoop::MACH.start(), *Swoop::MACH.end());
        }
        self.sound_speed = sound_speed;
    }
}

/// All that the rows show and change.
pub struct Rows<'a> {
    pub recording: &'a PassRecording,
    pub motion: &'a mut Motion,
    pub marked: &'a mut Range<f64>,
    pub removes_doppler: &'a mut bool,
    pub part: &'a mut SteadyLoop,
    pub player: &'a mut Player,
}

impl Rows<'_> {
    pub fn show(mut self, ui: &mut Ui, view: &mut View) {
        ui.set_min_height(COLUMN_HEIGHT);
        form_columns::three(ui, |[pass, recording, steady]| {
            pass.show("Pass", |form| self.pass_rows(form, view));
            recording.show("Recording", |form| self.recording_rows(form, view));
            steady.show("Loop", |form| self.loop_rows(form, view));
        });
    }

    fn pass_rows(&mut self, form: &mut Form, view: &View) {
        let Motion { swoop, found, sound_speed } = self.motion;
        let unit = view.speed_unit_in(&World { sound_speed: *sound_speed, ..view.project.world });
        let mut speed = swoop.mach * sound_speed.0;
        let field = NumberField::new(PassRecording::speed_setting(*sound_speed), 0.1)
            .shown_in(unit)
            .decimals(1)
            .mixed((speed == 0.0).then_some("Unknown"));
        let help = "The source passes at this speed. The distance changes with it, so that \
            the pass takes as long as before.";
        if form.number(field, &mut speed, help) && speed > 0.0 {
            swoop.mach = speed / sound_speed.0;
        }

        let help =
            "The source comes this near to the microphone. It is less certain than the speed.";
        let mut distance = speed * swoop.width;
        let field = NumberField::new(PassRecording::DISTANCE, 0.05).shown_in(view.length_unit());
        if speed == 0.0 {
            form.fact(PassRecording::DISTANCE.name, "Unknown", help);
        } else if form.number(field.decimals(1), &mut distance, help) {
            swoop.width = distance / speed;
        }

        let time = within(Reference::TIME, &self.recording.stretch);
        let help = "The closest point is heard at this time in the recording.";
        form.number(NumberField::new(time, 0.005).decimals(2), &mut swoop.time, help);

        let help = "Says how steady the recording's pitch becomes once this Doppler is removed, \
            from 0.5 to 1.";
        match self.recording.survey.fit {
            _ if swoop != found => {
                let reset = form.row("Confidence", help, |ui, _| {
                    ui.add_space(8.0);
                    ui.label("By hand");
                    ui.button("Reset")
                });
                if reset.clicked() {
                    *swoop = *found;
                }
            }
            Ok(fit) => form.fact("Confidence", &format!("{:.2}", fit.confidence), help),
            Err(_) => form.fact("Confidence", "None", help),
        }
    }

    fn recording_rows(&mut self, form: &mut Form, view: &View) {
        let whole = 0.0..self.recording.sound.duration().0;
        let help =
            "The loudest pass between these times is taken. You can also drag on the waveform.";
        form.row("Search within", help, |ui, width| {
            range_fields(ui, width, ["Stretch start", "Stretch end"], self.marked, &whole)
        });
        let field = NumberField::new(World::SOUND_SPEED, 0.1).decimals(1);
        let help = "Set the speed of sound where the recording was made. The speed and the \
            distance that were found change with it.";
        let unit = view.speed_unit().without_mach();
        let mut sound_speed = self.motion.sound_speed;
        if form.number(field.shown_in(unit), &mut sound_speed, help) {
            self.motion.set_sound_speed(sound_speed);
        }
        if *self.marked != whole
            && form.button("Search all of it", "Takes the file's loudest pass.")
        {
            *self.marked = whole;
        }
    }

    fn loop_rows(&mut self, form: &mut Form, view: &mut View) {
        let help = "Makes a loop at a steady pitch and an even level, which becomes the shot's \
            sound. The recording is not changed.";
        let row = form.ui.horizontal(|ui| {
            let switch = widgets::switch(ui, "Remove the Doppler", self.removes_doppler);
            let label = Label::new(RichText::new("Remove the Doppler").weak()).selectable(false);
            let label = ui.add(label.sense(Sense::CLICK));
            *self.removes_doppler ^= label.clicked();
            switch | label
        });
        row.inner.on_hover_text(help);
        if !*self.removes_doppler {
            return;
        }
        if self.motion.swoop.mach == 0.0 {
            return form.note("Give the pass a speed first.");
        }
        let help = "This part of the recording loops. You can also drag its green edges.";
        form.row("Region", help, |ui, width| {
            let names = ["Region start", "Region end"];
            range_fields(ui, width, names, &mut self.part.region, &self.recording.stretch)
        });
        let help = "The region's two ends overlap for this long, and by at most a third of it.";
        form.number(
            NumberField::new(SteadyLoop::CROSSFADE, 0.002).decimals(3),
            &mut self.part.crossfade,
            help,
        );
        form.row("Listen", "Plays the loop before you save it.", |ui, _| {
            let button = self.player.loop_button(ui, view);
            if let Some(length) = self.player.loop_length() {
                ui.label(format!("A loop of {length:.2}"));
            }
            button
        });
    }
}

fn within(setting: Setting, times: &Range<f64>) -> Setting {
    Setting { min: times.start, max: times.end, ..setting }
}

/// Shows the two ends of a stretch of time side by side.
fn range_fields(
    ui: &mut Ui,
    width: f32,
    [start_name, end_name]: [&'static str; 2],
    range: &mut Range<f64>,
    limits: &Range<f64>,
) -> Response {
    let width = (width - ui.spacing().item_spacing.x) / 2.0;
    let mut field = |name, time: &mut f64| {
        let setting = within(Setting { name, ..Reference::TIME }, limits);
        NumberField::new(setting, 0.01).decimals(2).keeping_width().show(ui, width, time)
    };
    field(start_name, &mut range.start) | field(end_name, &mut range.end)
}
