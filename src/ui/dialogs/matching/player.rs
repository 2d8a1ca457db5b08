//! Plays the recording, or the loop that is made of it, from memory.

use std::sync::Arc;
use std::task::Waker;

use egui::{Response, Ui};

use crate::audio::{Sound, Swoop};
use crate::ops::matching::{PassRecording, SteadyLoop};
use crate::ops::preview::{Audition, FinishedSound};
use crate::ops::{Error, Latest, Progress};
use crate::ui::dialogs::play_key;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{Icon, icon_button};
use crate::units::Seconds;

/// After a change, the loop goes on from this long before its seam.
const SEAM_LEAD_IN: f64 = 0.75;

pub struct Player {
    worker: Latest<LoopRequest, Sound>,
    last_request: Option<LoopRequest>,
    /// The last result. While the worker is busy, it is of earlier settings.
    steady: Option<Result<Arc<Sound>, Error>>,
    heard: Heard,
}

#[derive(Clone)]
struct LoopRequest {
    recording: Arc<PassRecording>,
    swoop: Swoop,
    part: SteadyLoop,
}

#[derive(Clone, Copy, PartialEq)]
enum Heard {
    Nothing,
    Recording,
    /// The loop is to play as soon as its samples are there.
    CuedLoop,
    Loop,
}

impl Player {
    pub fn new(waker: &Waker) -> Self {
        let make = |request: LoopRequest, _: &Progress| {
            Ok(request.part.make(request.swoop, &request.recording)?)
        };
        let worker = Latest::spawn("Removing the Doppler", waker, make);
        Self { worker, last_request: None, steady: None, heard: Heard::Nothing }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Returns why the loop cannot be made.
    pub fn failure(&self) -> Option<&Error> {
        self.steady.as_ref()?.as_ref().err()
    }

    pub fn loop_length(&self) -> Option<Seconds> {
        Some(self.steady.as_ref()?.as_ref().ok()?.duration())
    }

    /// Keeps the loop, and what is heard of it, in step with the dialog. Call it once a frame.
    pub fn follow(
        &mut self,
        view: &mut View,
        recording: &Arc<PassRecording>,
        swoop: Swoop,
        part: Option<SteadyLoop>,
    ) {
        let is_starting =
            view.requests.iter().any(|request| matches!(request, Request::PlayAside(..)));
        if view.playback.aside_time.is_none() && self.heard != Heard::CuedLoop && !is_starting {
            self.heard = Heard::Nothing;
        }
        let Some(part) = part.filter(|_| swoop.mach > 0.0) else {
            self.worker.cancel();
            self.last_request = None;
            self.steady = None;
            if self.hears_loop() {
                self.stop(view);
            }
            return;
        };
        let is_asked = |last: &LoopRequest| last.swoop == swoop && last.part == part;
        if !self.last_request.as_ref().is_some_and(is_asked) {
            let request = LoopRequest { recording: recording.clone(), swoop, part };
            self.worker.send(request.clone());
            self.last_request = Some(request);
        }
        if let Some(result) = self.worker.poll() {
            self.steady = Some(result.map(Arc::new));
            if self.heard == Heard::Loop {
                self.heard = Heard::CuedLoop;
            }
            view.ctx.request_repaint();
        }
        if self.heard == Heard::CuedLoop && !self.is_busy() && view.ctx.dragged_id().is_none() {
            self.play_loop(view);
        }
    }

    fn play_loop(&mut self, view: &mut View) {
        let Some(Ok(sound)) = &self.steady else { return self.stop(view) };
        let time = Seconds((sound.duration().0 - SEAM_LEAD_IN).max(0.0));
        view.request(Request::PlayAside(Audition::Loop(FinishedSound(sound.clone())), time));
        self.heard = Heard::Loop;
    }

    pub fn play_recording(&mut self, view: &mut View, recording: &PassRecording, time: Seconds) {
        let audition = Audition::Finished(FinishedSound(recording.sound.clone()));
        view.request(Request::PlayAside(audition, time));
        self.heard = Heard::Recording;
    }

    pub fn stop(&mut self, view: &mut View) {
        view.request(Request::EndAside);
        self.heard = Heard::Nothing;
    }

    fn hears_loop(&self) -> bool {
        matches!(self.heard, Heard::CuedLoop | Heard::Loop)
    }

    /// Returns the time in the recording that is being heard, in seconds.
    pub fn playhead(&self, view: &View) -> Option<f64> {
        let time = view.playback.aside_time?.0;
        if self.heard != Heard::Loop {
            return (self.heard == Heard::Recording).then_some(time);
        }
        let LoopRequest { swoop, part, .. } = self.last_request.as_ref()?;
        let length = self.loop_length()?.0;
        let start = swoop.steady_time(part.region.end) - length;
        Some(swoop.heard_time_of_steady(start + time % length))
    }

    /// Space is for the loop while there is one, and otherwise for the recording.
    pub fn recording_button(&mut self, ui: &mut Ui, view: &mut View, recording: &PassRecording) {
        let is_playing = self.heard == Heard::Recording;
        let has_space = self.last_request.is_none();
        let help = "Plays the recording. A click on the waveform plays from there.";
        let button = play_button(ui, is_playing, "recording", help);
        if button.clicked() || has_space && play_key::take_press(ui) {
            let start = Seconds(recording.survey.span().start);
            if is_playing { self.stop(view) } else { self.play_recording(view, recording, start) }
        }
    }

    pub fn loop_button(&mut self, ui: &mut Ui, view: &mut View) -> Response {
        let help = "Plays exactly what will be written, from just before the seam (Space).";
        let button = play_button(ui, self.hears_loop(), "loop", help);
        if button.clicked() || play_key::take_press(ui) {
            if self.hears_loop() { self.stop(view) } else { self.heard = Heard::CuedLoop }
        }
        button
    }
}

fn play_button(ui: &mut Ui, is_playing: bool, subject: &str, help: &str) -> Response {
    let (icon, verb) = if is_playing { (Icon::Stop, "Stop") } else { (Icon::Play, "Play") };
    icon_button(ui, icon, is_playing, &format!("{verb} the {subject}"), help)
}
