//! Plays and draws one file of a bake before it is written.

use std::task::Waker;
use std::time::Instant;

use egui::{Label, RichText, ScrollArea, Ui};

use super::picture;
use crate::ops::preview::{Audition, FinishedSound};
use crate::ops::render::{BakeExcerpt, BakePreview, ShotBake};
use crate::ops::{Error, Inputs, Latest, Progress};
use crate::ui::dialogs::play_key;
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Icon, icon_button};
use crate::units::Seconds;

/// The room that is kept for the file's figures, beside the variations' buttons.
const FIGURES_WIDTH: f32 = 250.0;
/// One line of warnings always has room, so that it does not move the fields while one is dragged.
const WARNING_HEIGHT: f32 = 15.0;

/// The file that the dialog's settings give, and the buttons to hear it with.
pub struct BakePlayer {
    worker: Latest<PreviewRequest, BakePreview>,
    last_request: Option<PreviewRequest>,
    /// When the worker last went from idle to busy.
    busy_since: Instant,
    /// The last result. While the worker is busy, it is of earlier settings.
    preview: Option<Result<BakePreview, Error>>,
    variation: usize,
    /// The time in the file from which samples are held, if it is too long to hold whole.
    held_from: Seconds,
    transport: Transport,
    repeats: bool,
}

#[derive(Clone)]
struct PreviewRequest {
    inputs: Inputs,
    excerpt: BakeExcerpt,
}

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Stopped,
    /// It is to play from this time in the file, as soon as the samples are there.
    Cued(Seconds),
    Playing,
}

impl BakePlayer {
    pub fn new(waker: &Waker) -> Self {
        let bake = |request: PreviewRequest, progress: &Progress| {
            request.excerpt.preview(&request.inputs, progress)
        };
        Self {
            worker: Latest::spawn("Baking for listening", waker, bake),
            last_request: None,
            busy_since: Instant::now(),
            preview: None,
            variation: 0,
            held_from: Seconds(0.0),
            transport: Transport::Stopped,
            repeats: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.last_request.is_none() || self.worker.is_busy()
    }

    /// Keeps the samples, and what is heard, in step with `bake`. Call it once a frame.
    pub fn follow(&mut self, bake: &ShotBake, view: &mut View) {
        if self.transport == Transport::Playing && view.playback.aside_time.is_none() {
            self.play_on();
        }
        self.request_preview(bake, view.inputs());
        if let Some(result) = self.worker.poll() {
            // The new samples take over at the same time in the file.
            if let Some(time) = self.playhead(view) {
                self.transport = Transport::Cued(time);
            }
            self.preview = Some(result);
            view.ctx.request_repaint();
        }
        if let Transport::Cued(time) = self.transport
            && !self.worker.is_busy()
        {
            self.play(time, view);
        }
    }

    fn request_preview(&mut self, bake: &ShotBake, inputs: Inputs) {
        self.variation = self.variation.min(bake.settings.variations.count as usize - 1);
        let excerpt =
            BakeExcerpt { bake: bake.clone(), variation: self.variation, from: self.held_from };
        let is_asked =
            |last: &PreviewRequest| last.excerpt == excerpt && last.inputs.is_same(&inputs);
        if self.last_request.as_ref().is_some_and(is_asked) {
            return;
        }
        if !self.worker.is_busy() {
            self.busy_since = Instant::now();
        }
        // A long bake of earlier settings would hold up the one that is wanted.
        self.worker.cancel();
        let request = PreviewRequest { inputs, excerpt };
        self.worker.send(request.clone());
        self.last_request = Some(request);
    }

    fn ready(&self) -> Option<&BakePreview> {
        self.preview.as_ref()?.as_ref().ok()
    }

    /// Returns the time in the file that is being heard.
    fn playhead(&self, view: &View) -> Option<Seconds> {
        let time = view.playback.aside_time.filter(|_| self.transport == Transport::Playing)?;
        Some(self.ready()?.held.start + time)
    }

    /// Plays from a time in the file, once the samples there are held.
    fn cue(&mut self, time: Seconds) {
        if !self.ready().is_some_and(|preview| preview.held.contains(&time)) {
            self.held_from = time;
        }
        self.transport = Transport::Cued(time);
    }

    fn play(&mut self, time: Seconds, view: &mut View) {
        let Some(BakePreview { sound, held, .. }) = self.ready() else { return self.stop(view) };
        let offset = if held.contains(&time) { time - held.start } else { Seconds(0.0) };
        view.request(Request::PlayAside(Audition::Finished(FinishedSound(sound.clone())), offset));
        self.transport = Transport::Playing;
    }

    /// Goes on from the end of the held samples: to the rest of a long file, to its top, or not at all.
    fn play_on(&mut self) {
        match self.ready() {
            Some(preview) if preview.held.end < preview.review.duration => {
                self.cue(preview.held.end);
            }
            Some(_) if self.repeats => self.cue(Seconds(0.0)),
            _ => self.transport = Transport::Stopped,
        }
    }

    fn stop(&mut self, view: &mut View) {
        self.transport = Transport::Stopped;
        view.request(Request::EndAside);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        self.waveform(ui, view);
        widgets::bar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.transport_buttons(ui, view);
            self.variation_buttons(ui);
            widgets::from_right(ui, |ui| self.figures(ui));
        });
        ui.vertical(|ui| {
            ui.set_min_height(WARNING_HEIGHT);
            for warning in self.ready().iter().flat_map(|preview| &preview.review.warnings) {
                let text = RichText::new(widgets::sentence(warning)).small();
                ui.add(Label::new(text.color(theme::palette(ui).warning)).wrap());
            }
        });
    }

    fn waveform(&mut self, ui: &mut Ui, view: &View) {
        let waveform = picture::show(ui, self.preview.as_ref(), self.is_slow(ui));
        if let Some(time) = self.playhead(view) {
            waveform.vertical_line(time, theme::palette(ui).strong);
        }
        if let Some(pointer) = waveform.response.interact_pointer_pos()
            && waveform.response.clicked()
        {
            self.cue(waveform.time_at(pointer));
        }
    }

    fn transport_buttons(&mut self, ui: &mut Ui, view: &mut View) {
        let is_playing = self.transport != Transport::Stopped;
        let (icon, name) =
            if is_playing { (Icon::Stop, "Stop the bake") } else { (Icon::Play, "Play the bake") };
        let is_pressed = play_key::take_press(ui);
        let help = "Plays exactly what will be written (Space). \
            A click on the waveform plays from there.";
        if icon_button(ui, icon, is_playing, name, help).clicked() || is_pressed {
            if is_playing { self.stop(view) } else { self.cue(Seconds(0.0)) }
        }
        let help = "Plays it again and again, so that you hear each change as you make it.";
        self.repeats ^=
            icon_button(ui, Icon::Loop, self.repeats, "Repeat the bake", help).clicked();
    }

    fn variation_buttons(&mut self, ui: &mut Ui) {
        let last_bake = self.last_request.as_ref().map(|last| &last.excerpt.bake);
        let count = last_bake.map_or(1, |bake| bake.settings.variations.count as usize);
        if count == 1 {
            return;
        }
        ui.add_space(12.0);
        widgets::caption(ui, "Variation");
        ui.add_space(4.0);
        let area = ScrollArea::horizontal().max_width(ui.available_width() - FIGURES_WIDTH);
        area.show(ui, |ui| {
            for index in 0..count {
                let number = format!("{:02}", index + 1);
                let help = "Plays this variation.";
                if widgets::flat_button(ui, index == self.variation, &number, help).clicked() {
                    self.variation = index;
                    self.cue(Seconds(0.0));
                }
            }
        });
    }

    fn figures(&self, ui: &mut Ui) {
        if self.is_slow(ui) {
            widgets::progress_bar(ui, 120.0, None);
        } else if let Some(BakePreview { review, .. }) = self.ready() {
            let mut text = review.to_string();
            if review.peak > 0.0 {
                text += &format!(" at {:.3}", review.peak_time);
            }
            ui.label(text).on_hover_text("These are the file's length and its peak level.");
        }
    }

    /// Whether what is drawn has been out of date for long enough to say so.
    fn is_slow(&self, ui: &Ui) -> bool {
        self.worker.is_busy() && widgets::is_slow(ui.ctx(), self.busy_since)
    }
}
