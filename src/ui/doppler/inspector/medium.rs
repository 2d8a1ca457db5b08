//! The rows of a medium, for the project and for a shot.

use crate::doppler::{Air, Medium, NamedMedium, World};
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::Unit;

pub fn project_rows(form: &mut Form, medium: &mut Medium, speed_unit: Unit) {
    let help = "What sound travels in, unless a shot has a medium of its own.";
    if let Some(named) = form.pick("Medium", medium.name(), named_items(speed_unit), help) {
        *medium = named.in_place_of(*medium);
    }
    sound_speed_row(form, medium, speed_unit);
}

/// Shows the choice between the project's medium and one of the shot's own.
pub fn shot_rows(form: &mut Form, own: &mut Option<Medium>, project: Medium, speed_unit: Unit) {
    const INHERITED: &str = "As the project";
    let named = named_items(speed_unit).map(|item| item.map(Some));
    let items = [DropDownItem::new(None, INHERITED)].into_iter().chain(named);
    let current = own.as_ref().map_or(INHERITED, Medium::name);
    let help = "What sound travels in here, such as water in one level. The game must then set \
        that speed of sound while the level plays.";
    if let Some(picked) = form.pick("Shot's medium", current, items, help) {
        *own = picked.map(|named| named.in_place_of(own.unwrap_or(project)));
    }
    if let Some(medium) = own {
        sound_speed_row(form, medium, speed_unit);
        air_rows(form, medium);
    }
}

fn named_items(speed_unit: Unit) -> impl Iterator<Item = DropDownItem<NamedMedium>> {
    let item = move |named: NamedMedium| {
        DropDownItem::new(named, named.name).with_help(speed_unit.format(named.sound_speed.0, 1))
    };
    NamedMedium::ALL.into_iter().map(item)
}

fn sound_speed_row(form: &mut Form, medium: &mut Medium, speed_unit: Unit) {
    let help = "The slower sound travels, the more every motion shifts it.";
    let field = NumberField::new(World::SOUND_SPEED, 1.0).shown_in(speed_unit.without_mach());
    form.number(field, &mut medium.sound_speed, help);
}

pub fn air_rows(form: &mut Form, medium: &mut Medium) {
    if let Some(air) = &mut medium.air {
        let help = "The air sets how much treble the physical model loses with distance.";
        form.number(NumberField::new(Air::TEMPERATURE, 0.2), &mut air.temperature, help);
        form.number(NumberField::new(Air::HUMIDITY, 0.5), &mut air.humidity, help);
    }
}
