//! Problems with profiles and shots.

use super::log::{Finding, findings, wrong_units};
use super::{Place, Problem, Severity};
use crate::doppler::{Model, Pass, Profile, Survey, Target};
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::files::{self, FileError};
use crate::ops::Staging;
use crate::project::{Emitter, Motion, Shot};
use crate::units::{Cents, Seconds};

/// Of one log. `diagnose` lists them all.
const MAX_FINDINGS: usize = 20;

pub(super) fn check_profile(id: Id<Profile>, profile: &Profile) -> Vec<Problem> {
    let warning = |code, message| Problem {
        severity: Severity::Warning,
        code,
        place: format!("profile \"{}\"", profile.name),
        message,
        cause: Place::Profile(id),
    };
    let mut problems = Vec::new();
    if let Some(at_rest) = profile.curve.detune() {
        let message =
            format!("the curve detunes a source at rest by {at_rest:+}; lock the rest point");
        problems.push(warning("detuned-at-rest", message));
    }
    let reach = profile.curve.points().iter().map(|point| point.y.abs()).fold(0.0, f64::max);
    let most = *Target::Wwise.documented_range().end();
    if profile.target == Target::Wwise && reach > most.0 {
        let message = format!(
            "the curve reaches {}, and Wwise documents pitch only up to {most} either way",
            Cents(reach)
        );
        problems.push(warning("beyond-target-range", message));
    }
    problems
}

pub(super) fn check_shot(id: Id<Shot>, staging: Staging) -> Vec<Problem> {
    let shot = staging.shot;
    let mut problems = Vec::new();
    let mut report =
        Report { shot: id, emitter: None, place: String::new(), problems: &mut problems };
    report.place = format!("shot \"{}\", listener", shot.name);
    report.motion(staging, &shot.listener.motion, Party::Listener);
    for (emitter_id, emitter) in shot.emitters.iter() {
        report.emitter = Some(emitter_id);
        report.place = format!("shot \"{}\", emitter \"{}\"", shot.name, emitter.name);
        report.bad_file(staging.sound_error(emitter));
        report.motion(staging, &emitter.motion, Party::Emitter);
        if emitter.start >= shot.duration {
            report.warn(
                "never-starts",
                None,
                format!("it starts at {}, after the shot has ended", emitter.start),
            );
        }
        if let Some(pass) = staging.pass(emitter, Model::Game) {
            report.pass(&pass, shot.duration);
        }
    }
    problems
}

/// Collects the problems of one party of a shot.
struct Report<'a> {
    shot: Id<Shot>,
    emitter: Option<Id<Emitter>>,
    place: String,
    problems: &'a mut Vec<Problem>,
}

impl Report<'_> {
    fn add(
        &mut self,
        severity: Severity,
        code: &'static str,
        time: Option<Seconds>,
        message: String,
    ) {
        // One log can serve both parties.
        if code.starts_with("log") && self.problems.iter().any(|problem| problem.message == message)
        {
            return;
        }
        let cause = Place::Shot { shot: self.shot, emitter: self.emitter, time };
        self.problems.push(Problem { severity, code, place: self.place.clone(), message, cause });
    }

    fn warn(&mut self, code: &'static str, time: Option<Seconds>, message: String) {
        self.add(Severity::Warning, code, time, message);
    }

    fn bad_file(&mut self, error: Option<FileError>) {
        if let Some(error) = error {
            let code = if error.path.exists() { "unreadable-file" } else { "missing-file" };
            self.add(Severity::Error, code, None, error.to_string());
        }
    }

    fn motion(&mut self, staging: Staging, motion: &Motion, party: Party) {
        self.bad_file(staging.motion_error(motion, party));
        let Motion::Log(link) = motion else { return };
        let Some(log) = staging.library.log(link) else { return };
        let name = files::file_name(&link.file);
        for guess in &log.guesses {
            self.warn("log-guess", None, format!("{name}: {guess}"));
        }
        for Finding { code, time, message } in
            findings(log, &staging.project.world).into_iter().take(MAX_FINDINGS)
        {
            self.warn(code, time, format!("{name}: {message}"));
        }
    }

    fn pass(&mut self, pass: &Pass, duration: Seconds) {
        let survey = Survey::new(pass, duration);
        let speed = survey.top_speed.0 * pass.world.units_per_metre / pass.scale;
        if let Some(Finding { code, time, message }) = wrong_units(speed, pass.scale, &pass.world) {
            self.warn(code, time, message);
        }
        if let Some(stretch) = survey.supersonic.first() {
            let (from, to) = (*stretch.start(), *stretch.end());
            let message = format!(
                "supersonic: bake this. From {from:.2} to {to:.2} the formula fails and the pitch holds the end of the curve"
            );
            let same_party =
                |cause| matches!(cause, Place::Shot { emitter, .. } if emitter == self.emitter);
            self.problems.retain(|it| it.code != "log-supersonic" || !same_party(it.cause));
            self.warn("supersonic", Some(from), message);
        }
        if let Some(time) = survey.first_clamped {
            let target = strum::EnumMessage::get_message(&pass.profile.target).unwrap_or_default();
            self.warn(
                "target-clamp",
                Some(time),
                format!("from {time:.2} the pitch goes beyond what {target} plays"),
            );
        }
    }
}
