//! The copy of the curve that one frame's gestures change.

use crate::curve::Curve;

/// What the editor asks its owner to do.
pub enum CurveAction {
    /// Replace the curve. `name` is what Undo calls the edit.
    Edit { name: &'static str, curve: Curve },
    /// Take back the drag that was in progress.
    CancelDrag,
}

/// This frame's copy of the curve, and what has been done to it.
pub(super) struct Draft {
    pub curve: Curve,
    edit_name: Option<&'static str>,
    is_cancelled: bool,
}

impl Draft {
    pub fn new(curve: &Curve) -> Self {
        Self { curve: curve.clone(), edit_name: None, is_cancelled: false }
    }

    /// Names the edit, and returns the curve to make it on.
    pub fn edit(&mut self, name: &'static str) -> &mut Curve {
        self.edit_name = Some(name);
        &mut self.curve
    }

    pub fn cancel_drag(&mut self) {
        self.is_cancelled = true;
    }

    /// Returns what the owner must do. An edit that leaves the curve as it was is no action.
    pub fn into_action(self, original: &Curve) -> Option<CurveAction> {
        if self.is_cancelled {
            return Some(CurveAction::CancelDrag);
        }
        let name = self.edit_name?;
        (self.curve != *original).then_some(CurveAction::Edit { name, curve: self.curve })
    }
}
