//! What the games have said since the link was switched on.

use std::time::{Duration, Instant};

use super::audit::differing_ratio;
use super::connection::Hangup;
use super::offers::Offers;
use super::status::{DialogueRequest, LiveStatus, live_emitters};
use super::tracks::{MAX_EMITTERS, Report, Tracks};
use super::warnings::{Topic, Warnings};
use crate::exchange::link::{EmitterLine, Hello, Message, Say};
use crate::exchange::position_log::GameUpdate;
use crate::motion::MotionState;
use crate::project::Project;
use crate::units::{Degrees, Seconds, format_number};

/// This many requests for dialogue are kept.
const MAX_REQUESTS: usize = 200;
/// A game's clock has been reset if it goes back by more than this. Its clocks for physics and for
/// frames differ by less. The same time is left between two runs.
const CLOCK_RESET: Seconds = Seconds(1.0);
/// The game counts as standing still once no emitter has been reported for this long.
const STILLNESS: Duration = Duration::from_millis(300);

/// The link without its sockets. Its memory is bounded, whatever a game sends.
#[derive(Default)]
pub struct Session {
    pub offers: Offers,
    pub warnings: Warnings,
    /// The game that is linked, or else the last that was.
    game: Option<Hello>,
    is_linked: bool,
    link_count: u64,
    clock: Clock,
    listener: MotionState,
    facing: Degrees,
    tracks: Tracks,
    last_report: Option<Instant>,
    /// The name of the profile that the project was last warned to lack.
    unknown_profile: String,
    requests: imbl::Vector<DialogueRequest>,
}

/// Joins the clocks of all runs of the game into one, which starts at 0.
#[derive(Default)]
struct Clock {
    /// What is added to the game's times. It is unknown until a run's first frame.
    offset: Option<Seconds>,
    time: Seconds,
    delta: Seconds,
    /// The latest time so far, if there has been a frame.
    latest: Option<Seconds>,
}

impl Clock {
    fn set(&mut self, game_time: Seconds, delta: Seconds) {
        let restart = self.latest.map_or(Seconds(0.0), |latest| latest + CLOCK_RESET) - game_time;
        let goes_on = |offset: &Seconds| game_time + *offset > self.time - CLOCK_RESET;
        let offset = self.offset.filter(goes_on).unwrap_or(restart);
        let time = game_time + offset;
        let latest = self.latest.filter(|&latest| latest > time).unwrap_or(time);
        *self = Self { offset: Some(offset), time, delta, latest: Some(latest) };
    }
}

impl Session {
    pub fn new(project: &Project) -> Self {
        let mut session = Self::default();
        session.offers.follow(project);
        session
    }

    /// Starts on a game that has been welcomed.
    pub fn begin(&mut self, hello: Hello) {
        self.game = Some(hello);
        self.is_linked = true;
        self.link_count += 1;
        self.clock.offset = None;
        self.listener = MotionState::default();
        self.offers.restart();
        self.warnings.clear(&Topic::SecondGame);
        self.warnings.clear(&Topic::UnknownProfile);
    }

    pub fn end(&mut self, hangup: Hangup, now: Instant) {
        self.is_linked = false;
        self.tracks.end_all();
        if hangup != Hangup::Closed {
            let warning = || format!("the link to the game was closed, as {hangup}");
            self.warnings.raise(Topic::Dropped, now, warning);
        }
    }

    /// Takes in one line of the game's. Returns the update that it reports, if it is one.
    pub fn receive(&mut self, line: &[u8], now: Instant) -> Option<Report> {
        match Message::parse(line, self.game.as_ref()?.axes) {
            Ok(Message::Frame { time, delta }) => self.clock.set(time, delta),
            Ok(Message::Listener { state, facing }) => {
                self.listener = state;
                self.facing = facing;
            }
            Ok(Message::Emitter(line)) => return self.report(line, now),
            Ok(Message::Gone { id }) => self.tracks.end(&id),
            Ok(Message::Say(say)) => self.add_request(say),
            Ok(Message::Answer { revision, is_applied }) => {
                // Until now the game has been working with the settings from before.
                if let Some(profile) = self.offers.answer(revision, is_applied) {
                    self.warnings.clear(&Topic::Ratio(profile.to_owned()));
                }
            }
            Ok(Message::Unknown) => {}
            Err(cause) => {
                let warning = || format!("a line from the game was skipped, as {cause}");
                self.warnings.raise(Topic::Garbled, now, warning);
            }
        }
        None
    }

    fn report(&mut self, line: EmitterLine, now: Instant) -> Option<Report> {
        let EmitterLine { id, name, profile, state, ratio, cents, scale, sound_speed } = line;
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Emitter");
        let Some(identity) = self.tracks.identify(&id, name, &profile) else {
            let warning = || {
                format!("the game plays over {MAX_EMITTERS} emitters, and the rest are left out")
            };
            self.warnings.raise(Topic::Crowded, now, warning);
            return None;
        };
        let time = self.clock.time;
        let update = GameUpdate { time, emitter: state, listener: self.listener, ratio, cents };
        let report = Report { identity, update, facing: self.facing, scale, sound_speed };
        self.audit(&id, &report, now);
        // An emitter that changes from one of the game's clocks to the other may step back in time.
        if self.tracks.latest(&id).is_some_and(|latest| latest.update.time >= time) {
            return None;
        }
        self.tracks.add(id, &report);
        self.last_report = Some(now);
        Some(report)
    }

    fn audit(&mut self, id: &str, report: &Report, now: Instant) {
        let name = &report.identity.name;
        let Some(profile) = self.offers.profile(&report.identity.profile) else {
            return self.warnings.raise(Topic::UnknownProfile, now, || {
                let profile = &report.identity.profile;
                self.unknown_profile.clone_from(profile);
                format!("\"{name}\" plays a profile \"{profile}\", which the project does not have")
            });
        };
        let previous = self.tracks.latest(id);
        let world = self.offers.world();
        if let Some(own) = differing_ratio(report, previous, self.clock.delta, profile, world) {
            self.warnings.raise(Topic::Ratio(profile.name.clone()), now, || {
                format!(
                    "the game's ratio differs: \"{name}\" had {:.4} where the profile \"{}\" gives {:.4}",
                    report.update.ratio.0, profile.name, own.0
                )
            });
        }
    }

    fn add_request(&mut self, say: Say) {
        let number = self.requests.back().map_or(1, |last| last.number + 1);
        self.requests.push_back(DialogueRequest { number, say });
        if self.requests.len() > MAX_REQUESTS {
            self.requests.pop_front();
        }
    }

    /// Forgets what is too old, and returns the rest.
    pub fn status(&mut self, now: Instant) -> LiveStatus {
        let time = self.clock.latest.unwrap_or_default();
        self.tracks.expire(time);
        if self.offers.profile(&self.unknown_profile).is_some() {
            self.warnings.clear(&Topic::UnknownProfile);
        }
        let mut warnings = Vec::from_iter(self.units_warning());
        if self.is_linked {
            warnings.extend(self.offers.warnings(now));
        }
        warnings.extend(self.warnings.current(now, self.is_linked));
        LiveStatus {
            game: self.game.clone(),
            is_linked: self.is_linked,
            link_count: self.link_count,
            has_latest_edit: self.offers.are_applied(),
            is_moving: self.last_report.is_some_and(|last| now - last < STILLNESS),
            time,
            listener: self.listener.position,
            facing: self.facing,
            emitters: live_emitters(&self.tracks),
            requests: self.requests.clone(),
            warnings,
        }
    }

    fn units_warning(&self) -> Option<String> {
        let of_game = self.game.as_ref()?.units_per_metre;
        let of_project = self.offers.world().units_per_metre;
        ((of_game / of_project - 1.0).abs() > 0.001).then(|| {
            format!(
                "the units differ: a metre is {} units in the game, and {} in the project",
                format_number(of_game, 4),
                format_number(of_project, 4)
            )
        })
    }
}
