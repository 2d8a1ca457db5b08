//! The flags that direct a scene.

use clap::Args;

use crate::cli::output::Failure;
use crate::cli::values::choice;
use crate::dialogue::{Actor, Dialogue, Direction, Scene, StandIn};
use crate::entity::Id;

/// The flags that choose how a scene is heard.
#[derive(Args)]
#[command(next_help_heading = "Direction of --scene")]
#[group(conflicts_with_all = ["shot", "sound"])]
pub struct DirectionFlags {
    /// The language to hear the scene in [default: the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// The actor to listen through [default: the first of the scene's cast]
    #[arg(long, value_name = "ACTOR")]
    ears: Option<String>,
    /// The voice that an actor starts with. Repeatable
    #[arg(long, value_name = "ACTOR=VOICE")]
    state: Vec<String>,
    /// What plays for a line that has no take in the language [default: source]
    #[arg(long, value_parser = choice::<StandIn>())]
    stand_in: Option<StandIn>,
}

impl DirectionFlags {
    /// Looks up the names in the flags.
    pub fn resolve(&self, dialogue: &Dialogue, scene: &Scene) -> Result<Direction, Failure> {
        let mut direction = Direction {
            language: dialogue.language(self.language.as_deref())?.to_owned(),
            stand_in: self.stand_in.unwrap_or_default(),
            ..Direction::default()
        };
        if let Some(name) = &self.ears {
            direction.ears = Some(actor_in_scene(name, dialogue, scene)?);
        }
        for state in &self.state {
            let Some((actor_name, voice_name)) = state.split_once('=') else {
                return Err(format!("write the state \"{state}\" as ACTOR=VOICE").into());
            };
            let actor = actor_in_scene(actor_name, dialogue, scene)?;
            let (voice, _) = dialogue.voices.find(voice_name)?;
            if !dialogue.actors.get(actor).is_some_and(|actor| actor.voices.contains(&voice)) {
                return Err(format!("{actor_name} does not have the voice \"{voice_name}\"").into());
            }
            direction.states.insert(actor, voice);
        }
        Ok(direction)
    }
}

fn actor_in_scene(name: &str, dialogue: &Dialogue, scene: &Scene) -> Result<Id<Actor>, Failure> {
    let (actor, _) = dialogue.actors.find(name)?;
    match scene.placement(actor) {
        Some(_) => Ok(actor),
        None => Err(format!("{name} is not in the scene \"{}\"", scene.name).into()),
    }
}
