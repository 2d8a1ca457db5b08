//! Moving and stretching motion in time.

use crate::units::Seconds;

/// A change of clock, after which time `t` shows what used to happen at `offset + pace·t`.
#[derive(Clone, Copy, Debug)]
pub struct Retiming {
    pub offset: Seconds,
    /// How many times faster the motion becomes.
    pub pace: f64,
}

impl Retiming {
    pub(super) const NONE: Self = Self { offset: Seconds(0.0), pace: 1.0 };

    /// Makes everything happen sooner, at the same speed.
    pub fn earlier(by: Seconds) -> Self {
        Self { offset: by, pace: 1.0 }
    }

    /// Changes the speed, while what happens at `pivot` keeps its time.
    pub fn paced(pace: f64, pivot: Seconds) -> Self {
        Self { offset: pivot * (1.0 - pace), pace }
    }

    /// Returns the one retiming that does the same as this one followed by `next`.
    pub(super) fn then(self, next: Self) -> Self {
        Self { offset: self.old_time(next.offset), pace: self.pace * next.pace }
    }

    /// Converts a time on the new clock to the old one.
    pub(super) fn old_time(self, new: Seconds) -> Seconds {
        self.offset + new * self.pace
    }

    /// Converts a time on the old clock to the new one.
    pub fn new_time(self, old: Seconds) -> Seconds {
        Seconds((old - self.offset).0 / self.pace)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_pace_keeps_its_pivot() {
        let twice_as_fast = Retiming::paced(2.0, Seconds(3.0));
        assert_eq!(twice_as_fast.new_time(Seconds(3.0)), Seconds(3.0));
        assert_eq!(twice_as_fast.new_time(Seconds(5.0)), Seconds(4.0));
    }

    #[test]
    fn retimings_apply_in_order() {
        let both = Retiming::paced(2.0, Seconds(3.0)).then(Retiming::earlier(Seconds(1.0)));
        assert_eq!(both.new_time(Seconds(5.0)), Seconds(3.0));
    }
}
