//! Layers, attenuations and media in the window.

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use passby::project::{Motion, Project, Shot};

use super::Window;
use crate::support::wwise::Wwise;
use crate::support::{Sandbox, assert_near};

fn shot(window: &Window) -> &Shot {
    window.project().shots.values().next().unwrap()
}

fn names(window: &Window) -> Vec<&str> {
    shot(window).emitters.values().map(|emitter| emitter.name.as_str()).collect()
}

/// Folds a section of the inspector, whose title comes before any field of the same name.
fn fold(window: &mut Window, title: &str) {
    window.harness.get_all_by_label(title).next().unwrap().click();
    window.settle();
}

fn choose_from_row(window: &mut Window, row: &str, item: &str) {
    window.click_at(window.rect(row).center(), PointerButton::Secondary, Modifiers::NONE, 1);
    window.click(item);
}

#[test]
fn a_layer_is_added_under_its_vehicle_and_is_copied_and_deleted_with_it() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Add emitter");
    fold(&mut window, "Profile");
    window.type_text("Name", "Car");
    window.click("Add layer");
    window.type_number("Offset y", "-2");
    let (car, _) = shot(&window).emitters.find("Car").unwrap();
    let Motion::Follow(link) = shot(&window).emitters.find("Layer").unwrap().1.motion else {
        panic!()
    };
    assert_eq!(link.leader, car);
    assert_eq!(link.offset.to_array(), [0.0, -2.0, 0.0]);

    choose_from_row(&mut window, "Car", "Duplicate");
    assert_eq!(names(&window), ["Emitter", "Car", "Layer", "Car 2", "Layer 2"]);
    choose_from_row(&mut window, "Car", "Delete");
    assert_eq!(names(&window), ["Emitter", "Car 2", "Layer 2"]);
    window.command(Key::Z);
    assert_eq!(names(&window).len(), 5);
}

#[test]
fn an_attenuation_is_made_given_to_an_emitter_exported_and_pushed() {
    let sandbox = Sandbox::new();
    let wwise = Wwise::start();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Add attenuation");
    window.click("Use on this emitter");
    window.type_number("Pan width", "60");
    window.click("Low-pass");
    window.click("Draw the game's low-pass curve");
    // The middle of a logarithmic axis from 2 to 20 kHz is their geometric mean.
    window.click_at(window.rect("Curve").center(), PointerButton::Primary, Modifiers::NONE, 2);
    let id = shot(&window).emitters.values().next().unwrap().attenuation;
    let attenuation = window.project().attenuations.get(id).unwrap().clone();
    assert_eq!(attenuation.name, "attenuation");
    assert_eq!(attenuation.pan_width, 60.0);
    assert_near(attenuation.low_pass.as_ref().unwrap().points()[1].y, 6325.0, 900.0);

    window.menu("File", "Export attenuation…");
    window.click("Export…");
    window.give_path(&sandbox.path("dull.csv"));
    assert!(sandbox.read("dull.csv").starts_with("metres,hz\n0,20000\n"));

    window.menu("File", "Export attenuation…");
    window.choose("Format", "Wwise");
    window.click("Push to Wwise…");
    window.type_text("Address", &wwise.url);
    window.click("Show changes");
    window.assert_shows("Create the attenuation");
    window.click("Push");
    window.assert_shows("Pushed the low-pass");
    assert_eq!(wwise.state().of_type("Attenuation")[0]["@RadiusMax"], 500.0);
}

#[test]
fn a_shot_under_water_leaves_the_project_in_air_and_has_no_humidity() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.toggle_every_setting();
    fold(&mut window, "Profile");
    fold(&mut window, "Emitter");
    window.choose("Shot's medium", "Water");
    assert_eq!(shot(&window).medium.unwrap().sound_speed.0, 1481.0);
    assert_eq!(window.project().world.sound_speed.0, 340.0);
    window.assert_shows("Humidity");
    window.choose("Medium", "Water");
    assert!(!window.shows("Humidity") && !window.shows("Temperature"));
}
