//! Whether the inspected profile is the one that is heard, and what it is compared with.

use crate::doppler::Profile;
use crate::entity::Id;
use crate::ops::Place;
use crate::ops::preview::SideB;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{DropDownItem, Form};

#[derive(Clone, Copy)]
enum SideChoice {
    Physics,
    Pin,
    Profile(Id<Profile>),
}

/// Says so if the selected emitter plays another profile than `shown`, and offers to show that one.
pub fn unheard_rows(form: &mut Form, view: &mut View, shown: Id<Profile>) {
    let Some(emitter) = view.emitter().filter(|emitter| emitter.profile != shown) else { return };
    if view.editor.heard_profile() == Some(shown) {
        return form.note("You hear this profile as side B.");
    }
    let played = view.project.profiles.name_of(emitter.profile);
    form.warning(&format!("Not heard: {} plays \"{played}\".", emitter.name));
    if form.button("Show that profile", "Shows the profile that the selected emitter plays.") {
        view.request(Request::GoTo(Place::Profile(emitter.profile)));
    }
}

pub fn side_b_row(form: &mut Form, view: &mut View) {
    let profiles = &view.project.profiles;
    let fixed = [
        DropDownItem::new(SideChoice::Physics, "Physics")
            .with_help("The true pitch, at the same update rate."),
        DropDownItem::new(SideChoice::Pin, "Pinned")
            .with_help("Every profile as it is at this moment."),
    ];
    let named = profiles.iter();
    let named =
        named.map(|(id, profile)| DropDownItem::new(SideChoice::Profile(id), &profile.name));
    let help = "Side B, which the A/B button plays in place of this profile on the selected \
        emitter and its layers. The timeline shows both sides.";
    let current = view.editor.side_b.name(view.project);
    if let Some(choice) = form.pick("Compare with", current, fixed.into_iter().chain(named), help) {
        view.request(Request::CompareWith(match choice {
            SideChoice::Physics => SideB::Physics,
            SideChoice::Pin => SideB::Pinned(profiles.clone()),
            SideChoice::Profile(id) => SideB::Profile(id),
        }));
    }
}
