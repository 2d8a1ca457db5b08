//! The operation that puts an imported curve into a profile, and the audit of such a curve.

use super::Candidate;
use crate::curve::Curve;
use crate::doppler::Profile;
use crate::entity::Id;
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};
use crate::project::Edit;
use crate::units::{Cents, Ratio, counted};

/// Gives a profile a new curve. Its other settings stay, and it is made if there is none.
pub struct CurveImport {
    pub source: Candidate,
    /// The source as a pitch curve, after any remapping.
    pub curve: Curve,
    pub profile_name: String,
    /// The id that the profile gets if it is new.
    pub new_id: Id<Profile>,
}

impl Operation for CurveImport {
    fn perform(self, inputs: &Inputs, _: &Progress, outcome: &mut Outcome) -> Result<(), Error> {
        let Self { source, curve, profile_name: name, new_id } = self;
        if let Some((_, old)) = inputs.project.profiles.named(&name) {
            let points = counted(old.curve.points().len(), "point");
            outcome.notes.push(format!("Replaced the {points} that \"{name}\" had"));
        }
        outcome.results.push(format!("Imported {source} into \"{name}\": {}", source.describe()));
        outcome.results.extend(audit(&curve).map(|finding| finding.text));
        outcome.edit = Some(Edit::checked("Import curve", move |project| {
            let (id, mut profile) = match project.profiles.named(&name) {
                Some((id, old)) => (id, Profile::clone(old)),
                None => (new_id, Profile::new(&name)),
            };
            profile.curve = curve;
            if profile.parameter.is_empty() {
                profile.parameter = source.0.parameter;
            }
            project.profiles.put_named(id, profile)
        }));
        Ok(())
    }
}

/// One sentence of an audit.
pub struct AuditFinding {
    pub text: String,
    /// Whether it is something to put right.
    pub is_fault: bool,
}

/// Says how far a curve detunes a source at rest, and how far it is from physics.
pub fn audit(curve: &Curve) -> [AuditFinding; 2] {
    let detune = curve.detune();
    let at_rest = match detune {
        Some(cents) => format!("At rest it detunes a source by {cents:+}"),
        None => "At rest it is in tune: 0 ct".to_owned(),
    };
    let against_physics = format!(
        "It is up to {:.0} from physics at ratios 0.9 to 1.1, and {:.0} at 0.5 to 2",
        distance_from_physics(curve, 0.9, 1.1),
        distance_from_physics(curve, 0.5, 2.0)
    );
    [
        AuditFinding { text: at_rest, is_fault: detune.is_some() },
        AuditFinding { text: against_physics, is_fault: false },
    ]
}

/// Returns the largest difference from the true pitch between two ratios.
fn distance_from_physics(curve: &Curve, low: f64, high: f64) -> Cents {
    const STEPS: u32 = 2000;
    let ratios =
        (0..=STEPS).map(|step| Ratio(low + (high - low) * f64::from(step) / f64::from(STEPS)));
    Cents(ratios.map(|ratio| (curve.cents(ratio) - ratio.cents()).0.abs()).fold(0.0, f64::max))
}
