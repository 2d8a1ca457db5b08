//! The dialog that shows how a log is read, and takes the user's answers.

use std::sync::Arc;

use egui::{ScrollArea, vec2};

use super::purpose::LogUse;
use super::reading::{Reading, Track};
use super::{columns, plot};
use crate::doppler::World;
use crate::exchange::position_log::{LogError, LogFile, LogTable, PositionLog, Question};
use crate::files;
use crate::ops::import::{PartyLinks, links_to_every_object};
use crate::ops::{Latest, Library, Link, doubt_units};
use crate::project::{LogLink, LogMapping};
use crate::ui::dialogs::report;
use crate::ui::state::{Choices, Dialog, TaskKind, View};
use crate::ui::widgets::{self, Answer, Buttons, DropDownItem, Form, NumberField, modal};
use crate::units::counted;

/// Unreal's unit of length is the centimetre.
const UNREAL_UNITS_PER_METRE: f64 = 100.0;
const PLOT_HEIGHT: f32 = 150.0;
/// The height in points of all that is in the dialog, or around it, beside the rows.
const HEIGHT_BESIDE_ROWS: f32 = PLOT_HEIGHT + 200.0;

/// The mapping step of a position log.
pub struct LogReview {
    table: Arc<LogTable>,
    link: LogLink,
    purpose: LogUse,
    /// Whether each object but the listener becomes an emitter, in place of the link's one.
    takes_every_object: bool,
    listener_object: Option<String>,
    /// The project's units as they will be, once the user or the log has suggested others.
    units_per_metre: Option<f64>,
    /// Whether the dialog has switched y to be the height, because of the shape of the paths.
    suggests_y_up: bool,
    reader: Latest<LogMapping, Reading>,
    /// It is behind the link's mapping while the reader is busy.
    reading: Reading,
}

impl Dialog for LogReview {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        match self.reader.poll() {
            Some(Ok(reading)) => self.take(reading, view),
            Some(Err(error)) => {
                report::task_failed(view, TaskKind::Read, &error);
                return None;
            }
            None => {}
        }
        let mapping = self.link.mapping.clone();
        let title = format!("Position log {}", files::file_name(&self.link.file));
        let answer = modal(view.ctx, &title, |ui| {
            let size = vec2(ui.available_width(), PLOT_HEIGHT);
            ui.allocate_ui(size, |ui| plot::show(ui, &self.reading.tracks, self.followed()));
            let height = view.ctx.content_rect().height() - HEIGHT_BESIDE_ROWS;
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            area.auto_shrink([false, true])
                .show(ui, |ui| Form::show(ui, |form| self.rows(form, view)));
            let is_ready =
                self.log().is_ok() && self.link.mapping == mapping && !self.reader.is_busy();
            Buttons::confirm(self.purpose.verb()).enabled_if(is_ready).show(ui)
        });
        if self.link.mapping != mapping {
            self.reader.send(self.link.mapping.clone());
        }
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => self.accept(view),
            Answer::Cancelled => {}
        }
        None
    }

    fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }
}

impl LogReview {
    pub fn open(
        view: &mut View,
        table: LogTable,
        link: LogLink,
        reading: Reading,
        purpose: LogUse,
    ) {
        let table = Arc::new(table);
        let reader = Latest::spawn("Reading the log", view.waker, {
            let table = table.clone();
            move |mapping, _| Ok(Reading::new(&table, &mapping))
        });
        let mut review = Self {
            table,
            link,
            purpose,
            takes_every_object: false,
            listener_object: None,
            units_per_metre: None,
            suggests_y_up: false,
            reader,
            reading,
        };
        review.follow_reading(view);
        view.show(review);
    }

    fn take(&mut self, reading: Reading, view: &View) {
        self.reading = reading;
        self.follow_reading(view);
    }

    /// Keeps the choice of objects among those that there are, and suggests the log's height and units.
    fn follow_reading(&mut self, view: &View) {
        let Ok(file) = &self.reading.file else { return };
        if file.seems_y_up && self.link.mapping.y_up.is_none() {
            self.suggests_y_up = true;
            self.link.mapping.y_up = Some(true);
            self.reader.send(self.link.mapping.clone());
        }
        let has_several = file.objects().len() > 1;
        let is_known = |name: &String| has_several && file.object(Some(name)).is_ok();
        self.listener_object.take_if(|name| !is_known(name));
        self.link.object.take_if(|name| !is_known(name));
        if has_several && self.link.object.is_none() {
            let by_speed = |a: &&Track, b: &&Track| a.usual_speed.total_cmp(&b.usual_speed);
            let fastest = self.reading.tracks.iter().max_by(by_speed);
            self.link.object = fastest.map(|track| track.object.clone());
        }
        self.takes_every_object &= has_several;
        // Other logs keep their numbers, so new units would change how those sound.
        let has_logs = view.project.shots.values().any(|shot| shot.logs().next().is_some());
        if let (None, false, Ok(log)) = (self.units_per_metre, has_logs, self.log()) {
            let doubt = doubt_units(log, &view.project.world);
            let unreal = doubt.filter(|_| file.is_from_unreal).map(|_| UNREAL_UNITS_PER_METRE);
            self.units_per_metre = log.units_per_metre.or(unreal);
        }
    }

    /// Returns the log of the chosen object, or what stands in the way of using it.
    fn log(&self) -> Result<&PositionLog, LogError> {
        let file = self.reading.file.as_ref().map_err(LogError::clone)?;
        Ok(self.purpose.log_in(file, &self.link)?)
    }

    /// Returns the object that is followed, or `None` for all of them.
    fn followed(&self) -> Option<&str> {
        self.link.object.as_deref().filter(|_| !self.takes_every_object)
    }

    fn rows(&mut self, form: &mut Form, view: &View) {
        self.verdict_row(form);
        columns::rows(form, &self.table, &self.reading, &mut self.link.mapping);
        let Ok(file) = self.reading.file.clone() else { return };
        if file.objects().len() > 1 {
            self.object_rows(form, &file);
        }
        self.unit_rows(form, view);
        for omission in &file.omissions {
            form.warning(&widgets::sentence(omission));
        }
        if self.suggests_y_up && file.y_up {
            form.note("Took y for the height, because it changes far less than z");
        }
        for guess in &file.guesses {
            form.note(&widgets::sentence(guess));
        }
    }

    fn verdict_row(&self, form: &mut Form) {
        let text = match self.log() {
            Ok(_) => return,
            Err(LogError { question: Some(Question::Position), .. }) => {
                "Choose the columns that hold the position.".to_owned()
            }
            Err(LogError { question: Some(Question::Time), .. }) => {
                "Choose the column of times, or set a frame rate if each row is one frame."
                    .to_owned()
            }
            Err(LogError { question: Some(Question::FrameRate), .. }) => {
                "The log counts frames. Set the rate at which the game ran.".to_owned()
            }
            Err(LogError { error, question: None }) => match error.place {
                Some(place) => widgets::sentence(&format!("{place}: {}", error.cause)),
                None => widgets::sentence(&error.cause),
            },
        };
        form.warning(&text);
    }

    fn object_rows(&mut self, form: &mut Form, file: &LogFile) {
        let label = |name: &str| if name.is_empty() { "Unnamed" } else { name }.to_owned();
        let objects = || {
            let names = file.objects().iter().map(|object| &object.name);
            names.map(|name| DropDownItem::new(Some(name), label(name)))
        };
        let makes_shot = matches!(self.purpose, LogUse::NewShot(_));
        let all = format!("All {}, as emitters", counted(file.objects().len(), "object"));
        let current = self.followed().map_or(all.clone(), label);
        let items = makes_shot.then(|| DropDownItem::new(None, all)).into_iter().chain(objects());
        let help = "The log holds several objects. The path is taken from this one.";
        if let Some(name) = form.pick("Object", &current, items, help) {
            self.takes_every_object = name.is_none();
            self.link.object = name.cloned().or(self.link.object.take());
        }
        if makes_shot && !file.objects()[0].has_listener_columns() {
            let still = "Still, at 0, 0, 0";
            let current = self.listener_object.as_deref().map_or(still.to_owned(), label);
            let items = [DropDownItem::new(None, still)].into_iter().chain(objects());
            let help = "The listener follows this object.";
            if let Some(name) = form.pick("Heard by", &current, items, help) {
                self.listener_object = name.cloned();
            }
        }
    }

    fn unit_rows(&mut self, form: &mut Form, view: &View) {
        let present = view.project.world;
        let mut units_per_metre = self.units_per_metre.unwrap_or(present.units_per_metre);
        let help =
            "Sets the game's unit of length for the whole project. For centimetres, it is 100.";
        if form.number(NumberField::new(World::UNITS_PER_METRE, 0.1), &mut units_per_metre, help) {
            self.units_per_metre = Some(units_per_metre);
        }
        let world = World { units_per_metre, ..present };
        let Ok(log) = self.log() else { return };
        let speed = world.speed(log.paths().next().map_or(0.0, |(_, path)| path.median_speed()));
        let speed = view.speed_unit().format(speed.0, 1);
        let length = log.duration - log.start;
        let help = "Check these against the game. The speed is the usual one while it moves.";
        form.fact("It moves", &format!("For {length:.2}, at about {speed}"), help);
        if let Some(doubt) = doubt_units(log, &world) {
            form.warning(&widgets::sentence(&doubt));
        }
        if world != present {
            form.note(
                "The project changes to these units. Its paths are converted, \
                 and its other logs keep their numbers.",
            );
        }
    }

    /// Reads the file once more as the project will, since it may have changed in the meantime.
    fn accept(self, view: &mut View) {
        let Self { purpose, units_per_metre, takes_every_object, .. } = self;
        let link = LogLink { is_reviewed: true, ..self.link };
        let listener =
            self.listener_object.map(|name| LogLink { object: Some(name), ..link.clone() });
        let name = format!("Reading {}", files::file_name(&link.file));
        let read = move |_: &_| {
            let mut library = Library::default();
            library.require(&[Link::to_log(&link)])?;
            let emitters = if takes_every_object {
                links_to_every_object(&link, listener.as_ref(), &library)
            } else {
                vec![link]
            };
            Ok((PartyLinks { emitters, listener }, library))
        };
        view.start(TaskKind::Read, name, read, move |(links, library), view| {
            purpose.apply(view, links, library, units_per_metre);
        });
    }
}
