//! Problems with profiles and shots.

use strum::EnumMessage;

use super::position_log::{Finding, findings, heard_finding, wrong_units};
use super::sound::sound_warnings;
use super::{Place, Problem, ProblemCode};
use crate::audio::{DEFAULT_RATE, Source};
use crate::doppler::{HeardFault, Model, Pass, Profile, Survey, Target};
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::files::{self, FileError};
use crate::ops::{Link, Staging};
use crate::project::{Emitter, LogLink, Motion, Shot};
use crate::units::{Cents, Seconds};

/// A check lists this many findings of one log. `diagnose` lists them all.
const MAX_LOG_FINDINGS: usize = 20;

pub fn check_profile(id: Id<Profile>, profile: &Profile) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |code, message| {
        let place = format!("profile \"{}\"", profile.name);
        problems.push(Problem::new(code, Place::Profile(id), place, message));
    };
    if let Some(at_rest) = profile.curve.detune() {
        let message = format!(
            "the curve detunes a source at rest by {at_rest:+}; shift it to zero at rest, or lock the rest point"
        );
        report(ProblemCode::DetunedAtRest, message);
    }
    let curve = &profile.curve;
    let pitches = curve.points().iter().map(|point| curve.at(point.x).abs());
    let reach = Cents(pitches.fold(0.0, f64::max));
    let limit = *Target::Wwise.documented_range().end();
    if profile.target == Target::Wwise && reach > limit {
        let message = format!(
            "the curve reaches {reach}, and Wwise documents pitch only up to {limit} either way; \
             cap the curve there"
        );
        report(ProblemCode::BeyondTargetRange, message);
    }
    problems
}

/// Returns the problems of the reference, of the listener, and then of each emitter.
pub fn check_shot(id: Id<Shot>, staging: Staging) -> Vec<Problem> {
    let shot = staging.shot;
    let place = format!("shot \"{}\", reference", shot.name);
    let mut report = ShotReport { shot: id, emitter: None, place, problems: Vec::new() };
    if let Some(error) = Link::to_reference(shot).and_then(|link| staging.library.error(&link)) {
        report.add_file_error(error);
    }
    report.place = format!("shot \"{}\", listener", shot.name);
    report.check_motion(staging, &shot.listener.motion, Party::Listener);
    for (emitter_id, emitter) in shot.emitters.iter() {
        report.emitter = Some(emitter_id);
        report.place = format!("shot \"{}\", emitter \"{}\"", shot.name, emitter.name);
        if let Some(error) = staging.sound_error(emitter) {
            report.add_file_error(&error);
        }
        if let Some(sound) = staging.library.sound(&emitter.sound_link()) {
            for warning in sound_warnings(emitter, sound) {
                report.add(warning.code, None, warning.message(emitter));
            }
        }
        report.check_motion(staging, &emitter.motion, Party::Emitter);
        if emitter.start >= shot.duration {
            let message = format!("it starts at {}, after the shot has ended", emitter.start);
            report.add(ProblemCode::NeverStarts, None, message);
        }
        // A source has its pass, but there is none without a sound, and a check reads no built-in one.
        match staging.source(emitter_id, Model::Game) {
            Some(source) => {
                let survey = report.check_pass(staging, emitter, &source.pass);
                report.check_playback(&source, &survey, shot.duration);
            }
            None => {
                if let Some(pass) = staging.pass(emitter, Model::Game) {
                    report.check_pass(staging, emitter, &pass);
                }
            }
        }
    }
    report.problems
}

/// Collects the problems of a shot, one party at a time.
struct ShotReport {
    shot: Id<Shot>,
    /// The emitter that is being checked, or `None` for the listener.
    emitter: Option<Id<Emitter>>,
    /// The same party in words.
    place: String,
    problems: Vec<Problem>,
}

impl ShotReport {
    fn add(&mut self, code: ProblemCode, time: Option<Seconds>, message: String) {
        let cause = Place::Shot { shot: self.shot, emitter: self.emitter, time };
        self.problems.push(Problem::new(code, cause, self.place.clone(), message));
    }

    fn add_file_error(&mut self, error: &FileError) {
        self.add(ProblemCode::of_file_error(error), None, error.to_string());
    }

    fn check_motion(&mut self, staging: Staging, motion: &Motion, party: Party) {
        if let Some(error) = staging.motion_error(motion, party) {
            self.add_file_error(&error);
        }
        let Motion::Log(link) = motion else { return };
        let library = staging.library;
        let Some((file, log)) = library.log_file(link).zip(library.log(link)) else { return };
        let guesses = file.guesses.iter().filter(|_| !link.is_reviewed);
        let guesses = guesses.chain(&file.omissions).map(|guess| Finding {
            code: ProblemCode::LogGuess,
            time: None,
            message: guess.clone(),
        });
        // Whether these two are problems depends on each emitter's profile.
        let may_be_cured =
            |code| matches!(code, ProblemCode::LogTeleport | ProblemCode::LogStepped);
        let findings = findings(log, &staging.world()).into_iter();
        let findings = findings.filter(|finding| !may_be_cured(finding.code));
        for Finding { code, time, message } in guesses {
            self.add_once(code, time, format!("{}: {message}", files::file_name(&link.file)));
        }
        for Finding { code, time, message } in findings.take(MAX_LOG_FINDINGS) {
            self.add_once(code, time, format!("{}: {message}", log_name(link)));
        }
    }

    /// One log can serve several parties, and is reported once.
    fn add_once(&mut self, code: ProblemCode, time: Option<Seconds>, message: String) {
        if self.problems.iter().all(|problem| problem.message != message) {
            self.add(code, time, message);
        }
    }

    /// Reports the teleports and warbles in either party's log that the emitter's profile lets through.
    fn check_cures(&mut self, staging: Staging, emitter: &Emitter, pass: &Pass) {
        let shot = staging.shot;
        let finding = |heard: HeardFault| {
            let (motion, party) = if heard.is_listeners {
                (&shot.listener.motion, Party::Listener)
            } else {
                (shot.lead_motion(&emitter.motion), Party::Emitter)
            };
            let Motion::Log(link) = motion else { return None };
            let subject = staging.library.log(link)?.subject_of(party);
            Some((link, heard_finding(subject, &heard, &pass.world)?))
        };
        let findings = pass.heard_faults(shot.duration).into_iter().filter_map(finding);
        for (link, Finding { code, time, message }) in findings.take(MAX_LOG_FINDINGS) {
            self.add_once(code, time, format!("{}: {message}", log_name(link)));
        }
    }

    /// Walks the updates again only if the survey's highest pitch is beyond what can be played.
    fn check_playback(&mut self, source: &Source, survey: &Survey, duration: Seconds) {
        if survey.cents.high + source.pass.base_pitch > source.highest_pitch(DEFAULT_RATE)
            && let Some(overspeed) = source.first_overspeed(duration, DEFAULT_RATE)
        {
            self.add(ProblemCode::PlaybackLimit, Some(overspeed.time), overspeed.to_string());
        }
    }

    fn check_pass(&mut self, staging: Staging, emitter: &Emitter, pass: &Pass) -> Survey {
        self.check_cures(staging, emitter, pass);
        let survey = Survey::new(pass, staging.shot.duration);
        let speed = survey.top_speed.0 * pass.world.units_per_metre / pass.scale;
        if let Some(Finding { code, time, message }) = wrong_units(speed, pass.scale, &pass.world) {
            self.add(code, time, message);
        }
        if let Some(stretch) = survey.supersonic.first() {
            // This says more than the log's own finding for the same party.
            self.problems.retain(|problem| {
                let is_same_party =
                    matches!(problem.cause, Place::Shot { emitter, .. } if emitter == self.emitter);
                !(problem.code == ProblemCode::LogSupersonic && is_same_party)
            });
            let message = format!(
                "supersonic: bake this. From {:.2} to {:.2} it is faster than sound, so the game \
                 holds the pitch at the end of the curve",
                stretch.start(),
                stretch.end()
            );
            // A shot that keeps a bake has taken this advice.
            if staging.shot.bake.is_none() {
                self.add(ProblemCode::Supersonic, Some(*stretch.start()), message);
            }
        }
        if let Some(time) = survey.first_clamped {
            let target = pass.profile.target.get_message().unwrap_or_default();
            let message = format!(
                "from {time:.2} the pitch goes beyond what {target} plays; cap the curve, or \
                 lower the intensity"
            );
            self.add(ProblemCode::TargetClamp, Some(time), message);
        }
        survey
    }
}

/// Names the file, and the object in it if it holds several.
fn log_name(link: &LogLink) -> String {
    let file = files::file_name(&link.file);
    link.object.as_ref().map_or(file.clone(), |object| format!("{file}, \"{object}\""))
}
