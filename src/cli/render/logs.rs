//! The flags that give a render's parties their paths from position logs.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use crate::cli::log_flags::LogFlags;
use crate::cli::output::Failure;
use crate::exchange::position_log::LogTable;
use crate::ops::import::{PartyLinks, links_to_every_object};
use crate::ops::{Library, Link};
use crate::project::{LogLink, LogMapping, Shot};

/// The logs that `--sound` and the listener follow, and how they are read.
#[derive(Args)]
#[command(group(ArgGroup::new("log_mapping").multiple(true).args(["column", "frame_rate", "time_unit"]).conflicts_with_all(["shot", "speed", "scene"])))]
pub struct PathFlags {
    /// A position log (such as t,x,y,z in game units). Repeat it for more emitters
    #[arg(long, value_name = "LOG", conflicts_with = "shot")]
    emitter_path: Vec<PathBuf>,
    /// A position log for the listener [default: the emitter log's listener columns, or still at 0,0,0]
    #[arg(long, value_name = "LOG", conflicts_with_all = ["shot", "speed"])]
    listener_path: Option<PathBuf>,
    /// In the logs, y is height and z is ahead
    #[arg(long, conflicts_with_all = ["shot", "speed"])]
    y_up: bool,
    /// In the logs, z is height, even in cells like (1, 2, 3)
    #[arg(long, conflicts_with_all = ["shot", "speed", "scene", "y_up"])]
    z_up: bool,
    #[command(flatten)]
    columns: LogFlags,
    /// Which object to follow, in a log that holds several. Repeat it for more emitters
    #[arg(long, value_name = "NAME", conflicts_with_all = ["shot", "speed", "scene"])]
    object: Vec<String>,
    /// Make an emitter of every object in the log but the listener
    #[arg(long, conflicts_with_all = ["shot", "speed", "scene", "object"])]
    all_objects: bool,
    /// Which object is the listener, in its own log or else in the emitter's
    #[arg(long, value_name = "NAME", conflicts_with_all = ["shot", "speed", "scene"])]
    listener_object: Option<String>,
}

impl PathFlags {
    /// Reads the logs into `library`. Of several logs, each takes the flags that fit it.
    pub fn links(&self, library: &mut Library) -> Result<PartyLinks, Failure> {
        Shot::check_emitter_count(self.emitter_path.len())?;
        let files: Vec<_> = self.emitter_path.iter().chain(&self.listener_path).collect();
        let mut links = self.mapped_links(&files)?;
        library.require(&Vec::from_iter(links.iter().map(Link::to_log)))?;
        let has_several =
            |link: &LogLink| library.log_file(link).is_some_and(|file| file.objects().len() > 1);
        // If no log has a choice of objects, a name is checked against each, which then says so.
        let has_choice = links.iter().any(has_several);
        let takes_object = |link: &LogLink| has_several(link) || !has_choice;

        let own_listener = self.listener_path.as_ref().and_then(|_| links.pop());
        let listener = match (own_listener, &self.listener_object, links.first()) {
            (Some(link), None, _) if has_several(&link) && !links.iter().any(has_several) => {
                Some(LogLink { object: self.object.first().cloned(), ..link })
            }
            (Some(link), name, _) => Some(LogLink { object: name.clone(), ..link }),
            (None, Some(name), Some(first)) => {
                Some(LogLink { object: Some(name.clone()), ..first.clone() })
            }
            (None, ..) => None,
        };
        if let Some(link @ LogLink { object: None, .. }) = &listener
            && has_several(link)
        {
            let log = link.file.display();
            return Err(format!(
                "{log}: say which of its objects is the listener (--listener-object NAME)"
            )
            .into());
        }
        let mut emitters = Vec::new();
        for link in links {
            if self.all_objects {
                emitters.extend(links_to_every_object(&link, listener.as_ref(), library));
            } else if !self.object.is_empty() && takes_object(&link) {
                let of_object =
                    |name: &String| LogLink { object: Some(name.clone()), ..link.clone() };
                emitters.extend(self.object.iter().map(of_object));
            } else {
                emitters.push(link);
            }
        }
        Ok(PartyLinks { emitters, listener })
    }

    /// A column that only some of the logs have is named in those alone.
    fn mapped_links(&self, files: &[&PathBuf]) -> Result<Vec<LogLink>, Failure> {
        let y_up = (self.y_up || self.z_up).then_some(self.y_up);
        let mapping = LogMapping { y_up, ..self.columns.mapping() };
        let link = |file: &&PathBuf| LogLink { mapping: mapping.clone(), ..LogLink::to(*file) };
        let mut links: Vec<_> = files.iter().map(link).collect();
        if files.len() > 1 && !mapping.columns.is_empty() {
            for link in &mut links {
                keep_present_columns(&mut link.mapping, &link.file)?;
            }
            for (role, header) in &mapping.columns {
                if links.iter().all(|link| !link.mapping.columns.contains_key(role)) {
                    links[0].mapping.columns.insert(*role, header.clone());
                }
            }
        }
        Ok(links)
    }
}

fn keep_present_columns(mapping: &mut LogMapping, file: &Path) -> Result<(), Failure> {
    let table = LogTable::open(file)?;
    mapping.columns.retain(|_, header| header.is_empty() || table.column_named(header).is_ok());
    Ok(())
}
