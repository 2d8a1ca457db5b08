//! Icons, drawn so that they need no font and stay sharp at any scale.

use egui::{Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

/// A small picture for a button or a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Play,
    Stop,
    Rewind,
    Loop,
    Add,
    Pointer,
    Pencil,
    Frame,
    Logarithmic,
    Curve,
    Attenuation,
    Shot,
    Emitter,
    Warning,
    Error,
    Person,
    Settings,
    ChevronUp,
    ChevronDown,
    ChevronRight,
}

impl Icon {
    /// Returns the chevron that shows whether a fold is open.
    pub(super) fn of_fold(is_open: bool) -> Self {
        if is_open { Self::ChevronDown } else { Self::ChevronRight }
    }

    /// Paints the icon, about 12 points across.
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let pen = Pen { painter, centre, stroke: Stroke::new(1.4, colour) };
        match self {
            Self::Play => pen.solid(&[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)]),
            Self::Stop => {
                painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(10.0)), 1.0, colour);
            }
            Self::Rewind => {
                pen.line(&[(-4.5, -5.0), (-4.5, 5.0)]);
                pen.solid(&[(5.0, -5.0), (5.0, 5.0), (-3.0, 0.0)]);
            }
            Self::Loop => {
                pen.line(&[(-6.0, 1.0), (-6.0, -2.0), (-4.5, -3.5), (3.0, -3.5)]);
                pen.solid(&[(3.0, -6.5), (7.0, -3.5), (3.0, -0.5)]);
                pen.line(&[(6.0, -1.0), (6.0, 2.0), (4.5, 3.5), (-3.0, 3.5)]);
                pen.solid(&[(-3.0, 6.5), (-7.0, 3.5), (-3.0, 0.5)]);
            }
            Self::Add => {
                pen.line(&[(-4.5, 0.0), (4.5, 0.0)]);
                pen.line(&[(0.0, -4.5), (0.0, 4.5)]);
            }
            Self::Pointer => pen.outline(&[(-4.0, -6.0), (5.0, 1.5), (0.0, 2.0), (-3.0, 6.0)]),
            Self::Pencil => {
                pen.outline(&[(-5.5, 5.5), (-4.5, 1.5), (2.5, -5.5), (5.5, -2.5), (-1.5, 4.5)])
            }
            Self::Frame => {
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                    pen.line(&[(2.0 * x, 5.5 * y), (5.5 * x, 5.5 * y), (5.5 * x, 2.0 * y)]);
                }
            }
            Self::Logarithmic => {
                pen.line(&[(-7.0, 4.5), (7.0, 4.5)]);
                for x in [-6.3, -0.5, 3.5, 6.3] {
                    pen.line(&[(x, -4.5), (x, 4.5)]);
                }
            }
            Self::Curve => pen.line(&[
                (-5.5, 4.5),
                (-3.0, 4.0),
                (-1.0, 2.0),
                (1.0, -2.0),
                (3.0, -4.0),
                (5.5, -4.5),
            ]),
            Self::Attenuation => {
                pen.outline(&[(-5.5, -4.5), (-2.5, -4.5), (0.5, 1.0), (5.5, 4.5), (-5.5, 4.5)])
            }
            Self::Shot => {
                pen.line(&[(-6.0, -2.5), (4.0, -2.5)]);
                pen.solid(&[(2.5, -5.5), (6.5, -2.5), (2.5, 0.5)]);
                pen.dot((-0.5, 3.5), 2.0);
            }
            Self::Emitter => {
                pen.dot((0.0, 0.0), 2.0);
                painter.circle_stroke(centre, 5.0, Stroke::new(1.0, colour));
            }
            Self::Warning => {
                pen.outline(&[(0.0, -5.0), (5.5, 5.0), (-5.5, 5.0)]);
                pen.line(&[(0.0, -1.0), (0.0, 3.0)]);
            }
            Self::Error => {
                painter.circle_stroke(centre, 5.5, pen.stroke);
                pen.line(&[(-2.2, -2.2), (2.2, 2.2)]);
                pen.line(&[(-2.2, 2.2), (2.2, -2.2)]);
            }
            Self::Person => {
                painter.circle_stroke(centre - vec2(0.0, 2.8), 2.4, pen.stroke);
                pen.line(&[(-4.5, 5.5), (-3.5, 2.8), (0.0, 1.6), (3.5, 2.8), (4.5, 5.5)]);
            }
            Self::Settings => {
                for (y, knob) in [(-3.0, -2.0), (3.0, 2.0)] {
                    pen.line(&[(-5.5, y), (5.5, y)]);
                    pen.dot((knob, y), 2.2);
                }
            }
            Self::ChevronUp => pen.line(&[(-3.5, 1.5), (0.0, -2.0), (3.5, 1.5)]),
            Self::ChevronDown => pen.line(&[(-3.5, -1.5), (0.0, 2.0), (3.5, -1.5)]),
            Self::ChevronRight => pen.line(&[(-1.5, -3.5), (2.0, 0.0), (-1.5, 3.5)]),
        }
    }

    /// Adds the icon to a layout, as a label would be.
    pub fn show(self, ui: &mut Ui, colour: Color32) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
        self.paint(ui.painter(), rect.center(), colour);
    }
}

/// Draws with coordinates that start at an icon's centre.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    stroke: Stroke,
}

impl Pen<'_> {
    fn points(&self, path: &[(f32, f32)]) -> Vec<Pos2> {
        path.iter().map(|&(x, y)| self.centre + vec2(x, y)).collect()
    }

    fn line(&self, path: &[(f32, f32)]) {
        self.painter.add(Shape::line(self.points(path), self.stroke));
    }

    fn outline(&self, path: &[(f32, f32)]) {
        self.painter.add(Shape::closed_line(self.points(path), self.stroke));
    }

    fn solid(&self, path: &[(f32, f32)]) {
        self.painter.add(Shape::convex_polygon(self.points(path), self.stroke.color, Stroke::NONE));
    }

    fn dot(&self, (x, y): (f32, f32), radius: f32) {
        self.painter.circle_filled(self.centre + vec2(x, y), radius, self.stroke.color);
    }
}
