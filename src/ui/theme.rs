//! Every colour, font and spacing. Panels name a role and never a value.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, Theme,
    vec2,
};

use crate::dialogue::{Coverage, Rank};
use crate::doppler::Model;

/// The height of a field, a button or a row of a list. Like every size here, it is in points.
pub const ROW_HEIGHT: f32 = 22.0;
pub const BAR_HEIGHT: f32 = 32.0;
/// The space at each side of a panel's content.
pub const PADDING: i8 = 10;
/// The radius of a widget's corners.
pub const RADIUS: u8 = 4;

/// The colours of one theme, named for their roles.
pub struct Palette {
    /// The background of plots and maps.
    pub canvas: Color32,
    pub panel: Color32,
    /// The background of bars, section headers, menus and dialogs.
    pub bar: Color32,
    /// The fill of a field or a button at rest.
    pub field: Color32,
    /// The fill of a field or a button under the pointer.
    pub hover: Color32,
    pub divider: Color32,
    pub grid: Color32,
    // The next four are for text and lines, from the least prominent to the most.
    pub faint: Color32,
    pub subdued: Color32,
    pub text: Color32,
    pub strong: Color32,
    /// The fill of the main button, and of a switch that is on.
    pub accent: Color32,
    /// The colour of text on top of `accent`.
    pub on_accent: Color32,
    /// The background of a selected row or tab.
    pub selected: Color32,
    pub warning: Color32,
    pub error: Color32,
    // The plot colours are Okabe and Ito's, which stay apart in every common colour blindness.
    pub blue: Color32,
    pub orange: Color32,
    pub green: Color32,
    pub purple: Color32,
}

#[expect(clippy::disallowed_methods, reason = "the one place that names colours")]
const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    canvas: rgb(0x0b0d10),
    panel: rgb(0x14171b),
    bar: rgb(0x1a1e23),
    field: rgb(0x242930),
    hover: rgb(0x30363f),
    divider: rgb(0x272c33),
    grid: rgb(0x1e232a),
    faint: rgb(0x525b68),
    subdued: rgb(0x929ba8),
    text: rgb(0xcfd5de),
    strong: rgb(0xffffff),
    accent: rgb(0x2374d9),
    on_accent: rgb(0xffffff),
    selected: rgb(0x1d3a5f),
    warning: rgb(0xf0c04a),
    error: rgb(0xff7461),
    blue: rgb(0x56b4e9),
    orange: rgb(0xe69f00),
    green: rgb(0x1fbf92),
    purple: rgb(0xcc79a7),
};

const LIGHT: Palette = Palette {
    canvas: rgb(0xffffff),
    panel: rgb(0xf4f5f7),
    bar: rgb(0xeaecf0),
    field: rgb(0xdfe3e8),
    hover: rgb(0xd0d5dc),
    divider: rgb(0xd5d9df),
    grid: rgb(0xe6e9ed),
    faint: rgb(0xa0a8b3),
    subdued: rgb(0x59626e),
    text: rgb(0x242a32),
    strong: rgb(0x000000),
    accent: rgb(0x1a66c7),
    on_accent: rgb(0xffffff),
    selected: rgb(0xc5dbf7),
    warning: rgb(0x946200),
    error: rgb(0xc4321c),
    blue: rgb(0x0072b2),
    orange: rgb(0xd55e00),
    green: rgb(0x009e73),
    purple: rgb(0xb85c93),
};

/// Returns the colours of the theme that is in use.
pub fn palette(ctx: &egui::Context) -> &'static Palette {
    if ctx.theme() == egui::Theme::Dark { &DARK } else { &LIGHT }
}

impl Palette {
    /// Returns the colour of the speaker who has this lane of the timeline.
    pub fn lane(&self, index: usize) -> Color32 {
        [self.blue, self.green, self.purple, self.orange][index % 4]
    }

    pub fn rank(&self, rank: Rank) -> Color32 {
        match rank {
            Rank::Exact => self.green,
            Rank::Covers => self.blue,
            Rank::Tags => self.purple,
            Rank::Anyone => self.subdued,
        }
    }

    pub fn coverage(&self, coverage: Coverage) -> Color32 {
        match coverage {
            Coverage::Missing => self.error,
            Coverage::Stale => self.warning,
            Coverage::Recorded => self.green,
            Coverage::NotNeeded => self.subdued,
        }
    }

    pub fn model(&self, model: Model) -> Color32 {
        match model {
            Model::Off => self.subdued,
            Model::Game => self.blue,
            Model::Unreal => self.orange,
            Model::Godot => self.purple,
            Model::Physical => self.strong,
        }
    }
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn body() -> FontId {
    FontId::proportional(12.5)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Returns the frame of a panel with padding at its sides.
///
/// It has no fill. The window is cleared in the panels' colour, and painting that again for each
/// nested panel would be most of a frame's work.
pub fn padded() -> egui::Frame {
    egui::Frame::new().inner_margin(Margin::symmetric(PADDING, 0))
}

/// Returns the frame of a bar, which is padded and filled.
pub fn bar(ui: &egui::Ui) -> egui::Frame {
    padded().fill(palette(ui).bar)
}

/// Gives egui the fonts, and the styles of both themes.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

/// Returns Inter in two weights, each backed by egui's own fonts for the letters that it lacks.
fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let mut add = |name: &str, family: FontFamily, bytes: &'static [u8]| {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    };
    add(
        "Inter Medium",
        FontFamily::Proportional,
        include_bytes!("../../assets/fonts/Inter-Medium.otf"),
    );
    add(
        "Inter SemiBold",
        bold(0.0).family,
        include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
    );
    fonts
}

fn apply(style: &mut egui::Style, colours: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, small()),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Heading, bold(15.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 400.0;
    spacing.slider_rail_height = 4.0;
    spacing.scroll = egui::style::ScrollStyle::thin();

    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.bar;
    visuals.window_stroke = Stroke::new(1.0, colours.hover);
    visuals.extreme_bg_color = colours.canvas;
    visuals.faint_bg_color = colours.bar;
    visuals.text_edit_bg_color = Some(colours.field);
    visuals.weak_text_color = Some(colours.subdued);
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.hyperlink_color = colours.blue;
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, colours.strong);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(6);
    visuals.popup_shadow =
        Shadow { offset: [0, 8], blur: 24, spread: 0, color: Color32::from_black_alpha(90) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, colours.panel, colours.text),
        (&mut widgets.inactive, colours.field, colours.text),
        (&mut widgets.hovered, colours.hover, colours.strong),
        (&mut widgets.active, colours.hover, colours.strong),
        (&mut widgets.open, colours.hover, colours.strong),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.0, text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.divider);
}
