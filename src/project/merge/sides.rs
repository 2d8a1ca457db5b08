//! The three versions that a merge starts from.

use crate::project::model::Project;

/// One of the two branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }
}

/// One thing, as the common ancestor and each branch have it.
#[derive(Clone, Copy)]
pub struct Sides<T> {
    /// The ancestor's version is `None` for something that both branches have added.
    pub base: Option<T>,
    pub ours: T,
    pub theirs: T,
}

/// Picks the same field from each of the three sides.
macro_rules! field {
    ($sides:expr, $name:ident) => {
        $sides.map(|side| &side.$name)
    };
}

pub(super) use field;

impl<T> Sides<T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Sides<U> {
        Sides {
            base: self.base.map(&mut convert),
            ours: convert(self.ours),
            theirs: convert(self.theirs),
        }
    }

    pub fn as_ref(&self) -> Sides<&T> {
        Sides { base: self.base.as_ref(), ours: &self.ours, theirs: &self.theirs }
    }

    pub fn of(self, side: Side) -> T {
        match side {
            Side::Ours => self.ours,
            Side::Theirs => self.theirs,
        }
    }
}

impl<T: PartialEq> Sides<T> {
    /// Returns the side whose version holds every change, or `None` if each has a change of its own.
    pub fn up_to_date(&self) -> Option<Side> {
        if self.ours == self.theirs || self.base.as_ref() == Some(&self.theirs) {
            Some(Side::Ours)
        } else if self.base.as_ref() == Some(&self.ours) {
            Some(Side::Theirs)
        } else {
            None
        }
    }
}

/// Copies of the three projects, which are rewritten in the same terms before they are merged.
pub struct Branches {
    pub base: Project,
    pub ours: Project,
    pub theirs: Project,
}

impl Branches {
    pub fn sides(&self) -> Sides<&Project> {
        Sides { base: Some(&self.base), ours: &self.ours, theirs: &self.theirs }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut Project {
        match side {
            Side::Ours => &mut self.ours,
            Side::Theirs => &mut self.theirs,
        }
    }

    /// Returns the ancestor, ours and theirs, in that order.
    pub fn each_mut(&mut self) -> [&mut Project; 3] {
        [&mut self.base, &mut self.ours, &mut self.theirs]
    }
}
